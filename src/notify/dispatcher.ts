import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import { causeOf } from '../messages/failures/index.ts'
import { problems } from '../messages/notify.ts'
import type { Notice, Outbox } from './outbox.ts'
import type { ChannelStatus, NoticeEvent } from './types.ts'

/** A notice waits this long for others that fall together with it. */
const GATHER_MS = 500
/** How long a channel's notice is retried. */
export const KEEP_MS = 3_600_000
const FIRST_RETRY_MS = 2000
const LONGEST_RETRY_MS = 60_000
/** A service that has read a message and refused it this often in a row may be filtering its words. */
const REFUSALS_WITH_GIST = 6

/** How one try at sending went. */
export interface Attempt {
  /** Absent when the message was accepted. */
  readonly error?: Text
  /** The service asked for no request within this time. */
  readonly pauseMs?: number
  /** The service read the message and said no, perhaps because of its words. */
  readonly refused?: boolean
}

/** A channel, or one of the page's two ways to tell. */
export interface Destination {
  readonly id: string
  readonly on: readonly NoticeEvent[]
  /** It also takes long tasks from the keyboard. */
  readonly typedTasks: boolean
  /** How long a notice is tried for. */
  readonly keepMs: number
  /** For the log. The page has none, since it is normal for no tab to be open. */
  readonly name?: Text
  /** False while no tab is open that could do it. */
  isThere(): boolean
  /** The earliest time for its next message. */
  readyAt(): number
  /** Sends one message, which `holds` as many of the notices as fit. */
  send(notices: readonly Notice[], withGist: boolean): Promise<Attempt & { readonly holds: readonly Notice[] }>
}

type History = { -readonly [Key in 'lastSentAt' | 'lastError' | 'lastErrorAt']?: ChannelStatus[Key] }

interface Progress {
  sending?: Promise<void>
  /** In a row. */
  failures: number
  retryAt: number
  pausedUntil: number
  readonly tried: WeakMap<Notice, Attempt>
  readonly history: History
}

interface Options {
  readonly outbox: Outbox
  readonly log: Log
  destinations(): readonly Destination[]
  isHeld(notice: Notice): boolean
  isStale(notice: Notice): boolean
}

/** Empties the outbox. Each destination has one message under way at most, and waits for no other destination. */
export class Dispatcher {
  readonly #options: Options
  readonly #progress = new Map<string, Progress>()
  #timer: NodeJS.Timeout | undefined
  #closed = false

  constructor(options: Options) {
    this.#options = options
  }

  /** Sends what is due, and sets the timer for the rest. Call it after any change that could make something due. */
  run(): void {
    clearTimeout(this.#timer)
    const { outbox, isStale } = this.#options
    if (this.#closed || outbox.notices.length === 0) return
    outbox.remove(outbox.notices.filter(isStale))
    const destinations = this.#options.destinations()
    for (const id of new Set(outbox.notices.flatMap(({ to }) => to))) {
      // One that is gone may only have a mistake in its settings, so its notices get the usual time.
      if (!destinations.some(destination => destination.id === id)) this.#expire({ id, keepMs: KEEP_MS })
    }
    const next = Math.min(...destinations.map(destination => this.#advance(destination)))
    if (outbox.notices.length === 0) return
    this.#timer = setTimeout(() => this.run(), Math.min(next - Date.now(), LONGEST_RETRY_MS))
  }

  /** Records how a message went, whether it held notices or was a test. */
  record(id: string, { error, pauseMs = 0 }: Attempt): void {
    const progress = this.#progressOf(id)
    const now = Date.now()
    progress.failures = error ? progress.failures + 1 : 0
    progress.retryAt = error ? now + Math.min(FIRST_RETRY_MS * 2 ** (progress.failures - 1), LONGEST_RETRY_MS) : 0
    progress.pausedUntil = now + pauseMs
    Object.assign(progress.history, error ? { lastError: error, lastErrorAt: now } : { lastSentAt: now })
  }

  /** After its settings have changed, a destination's past says nothing about it. */
  forget(id: string): void {
    Object.assign(this.#progressOf(id), { failures: 0, retryAt: 0, pausedUntil: 0, history: {} })
  }

  status(id: string): Omit<ChannelStatus, 'id' | 'name'> {
    const { failures, retryAt, pausedUntil, history } = this.#progressOf(id)
    const waiting = this.#options.outbox.waitingFor(id).length
    const failing = failures > 0
    return { waiting, failing, ...history, retryAt: failing && waiting ? Math.max(retryAt, pausedUntil) : undefined }
  }

  /** Resolves when the messages under way have been recorded. */
  async close(): Promise<void> {
    this.#closed = true
    clearTimeout(this.#timer)
    await Promise.all([...this.#progress.values()].map(({ sending }) => sending))
  }

  #progressOf(id: string): Progress {
    const progress = this.#progress.get(id) ?? {
      failures: 0,
      retryAt: 0,
      pausedUntil: 0,
      tried: new WeakMap(),
      history: {},
    }
    this.#progress.set(id, progress)
    return progress
  }

  #expire({ id, keepMs, name }: Pick<Destination, 'id' | 'keepMs' | 'name'>): void {
    const { outbox, log } = this.#options
    const expired = outbox.waitingFor(id).filter(({ dueAt }) => dueAt + keepMs < Date.now())
    outbox.remove(expired, id)
    if (name && expired.length > 0) log.add('error', problems.gaveUp(name, expired.length))
  }

  /** Starts a message if one is due. Returns when to look again. */
  #advance(destination: Destination): number {
    const { outbox, isHeld } = this.#options
    const progress = this.#progressOf(destination.id)
    if (progress.sending) return Infinity
    this.#expire(destination)
    if (!destination.isThere()) return Infinity
    const { tried, retryAt, pausedUntil } = progress
    const waiting = outbox.waitingFor(destination.id).filter(notice => !isHeld(notice))
    // A new notice does not wait for the next retry, since the service may be back.
    const firstDue = Math.min(...waiting.map(notice => (tried.has(notice) ? retryAt : notice.dueAt + GATHER_MS)))
    const sendAt = Math.max(firstDue, pausedUntil, destination.readyAt())
    if (sendAt > Date.now()) return sendAt

    const due = waiting.filter(({ dueAt }) => dueAt <= Date.now())
    // Words that a service's filter refuses must not take later notices down with them.
    const batch = due.every(notice => tried.has(notice)) ? due : due.filter(notice => !tried.get(notice)?.refused)
    progress.sending = this.#send(destination, batch).finally(() => {
      progress.sending = undefined
      this.run()
    })
    return Infinity
  }

  async #send(destination: Destination, notices: readonly Notice[]): Promise<void> {
    const { outbox, log } = this.#options
    const { id, name } = destination
    const progress = this.#progressOf(id)
    const isFiltered =
      progress.failures >= REFUSALS_WITH_GIST && notices.some(notice => progress.tried.get(notice)?.refused)
    const { holds, ...attempt } = await destination.send(notices, !isFiltered).catch(error => {
      log.add('error', problems.unexpected(causeOf(error)))
      return { holds: notices, error: causeOf(error) }
    })
    if (holds.length === 0) return
    if (name && attempt.error && progress.failures === 0) log.add('warn', problems.failing(name, attempt.error))
    this.record(id, attempt)
    if (!attempt.error) return outbox.remove(holds, id)
    // Those that did not fit wait for the retry too.
    for (const notice of notices) progress.tried.set(notice, holds.includes(notice) ? attempt : {})
  }
}
