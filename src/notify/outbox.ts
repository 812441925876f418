import { mkdir, readFile, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { messageOf, systemCode } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import { Serial } from '../core/serial.ts'
import type { Text } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import { problems } from '../messages/notify.ts'
import type { NoticeEvent } from './types.ts'

const VERSION = 1
const MAX_FOLLOWED = 200

/** It only points at what happened. Its words are made when it is sent, so they are current, and never stored. */
export interface Notice {
  readonly event: NoticeEvent
  readonly sessionId: string
  /** A result's number, or a request's id. */
  readonly subject: number | string
  /** It is not sent before then, and its time for retries counts from then. */
  readonly dueAt: number
  /** The destinations that have not accepted it yet. */
  to: readonly string[]
}

interface State {
  /** The number of the last result that was looked at. */
  lastResult: number
  /** Tasks that get notices whoever started them, and sessions that owe one when their sub-agents end. */
  followed: readonly string[]
  notices: readonly Notice[]
}

function parseState(json: string): State {
  const { version, lastResult, followed, notices } = JSON.parse(json)
  const isNotice = (notice: unknown) => isRecord(notice) && Array.isArray(notice.to) && Number.isFinite(notice.dueAt)
  const sound = Number.isFinite(lastResult) && Array.isArray(followed) && notices?.every?.(isNotice)
  if (version !== VERSION || !sound) throw new Error('unknown format')
  return { lastResult, followed, notices }
}

/** The notices that wait to be accepted, kept in `notices.json`. Each change is written at once. */
export class Outbox {
  readonly #file: string
  readonly #log: Log
  readonly #writes = new Serial()
  #state: State = { lastResult: 0, followed: [], notices: [] }
  #writeQueued = false
  /** Why the last write failed. The outbox goes on in memory, and the next change tries again. */
  problem: Text | undefined

  constructor(homeDir: string, log: Log) {
    this.#file = join(homeDir, 'notices.json')
    this.#log = log
  }

  /** Never rejects. A file that cannot be read is moved aside. */
  async load(): Promise<void> {
    try {
      this.#state = parseState(await readFile(this.#file, 'utf8'))
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return
      const aside = `${this.#file}.unreadable-${Date.now()}`
      this.#log.add('warn', problems.unreadable(messageOf(error), aside))
      await rename(this.#file, aside).catch(cause => this.#reportNotSaved(cause))
    }
  }

  get lastResult(): number {
    return this.#state.lastResult
  }

  set lastResult(lastResult: number) {
    this.#change({ lastResult })
  }

  /** Oldest first. */
  get notices(): readonly Notice[] {
    return this.#state.notices
  }

  waitingFor(destination: string): Notice[] {
    return this.notices.filter(notice => notice.to.includes(destination))
  }

  add(notice: Notice): void {
    this.#change({ notices: [...this.notices, notice] })
  }

  /** Takes notices away from one destination, or from all. */
  remove(notices: readonly Notice[], destination?: string): void {
    if (notices.length === 0) return
    for (const notice of notices) notice.to = destination ? notice.to.filter(id => id !== destination) : []
    this.#change({ notices: this.notices.filter(notice => notice.to.length > 0) })
  }

  isFollowed(id: string): boolean {
    return this.#state.followed.includes(id)
  }

  setFollowed(id: string, on: boolean): void {
    if (on === this.isFollowed(id)) return
    const { followed } = this.#state
    this.#change({ followed: on ? [...followed, id].slice(-MAX_FOLLOWED) : followed.filter(other => other !== id) })
  }

  async flush(): Promise<void> {
    if (this.problem) this.#change({})
    await this.#writes.idle
  }

  #change(part: Partial<State>): void {
    this.#state = { ...this.#state, ...part }
    if (this.#writeQueued) return
    this.#writeQueued = true
    this.#writes.run(() => this.#write()).catch(error => this.#reportNotSaved(error))
  }

  async #write(): Promise<void> {
    this.#writeQueued = false
    await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 })
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION, ...this.#state })}\n`)
    this.problem = undefined
  }

  #reportNotSaved(error: unknown): void {
    const problem = problems.notSaved(messageOf(error), this.#file)
    if (!this.problem) this.#log.add('warn', problem)
    this.problem = problem
  }
}
