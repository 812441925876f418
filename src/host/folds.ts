import { Failure } from '../core/failure.ts'
import { Listeners } from '../core/listeners.ts'
import { inSlices } from '../core/slices.ts'
import { hostLog } from '../messages/host.ts'
import type { Agent, LiveSession, LogEvent, Services, StoredLog } from './dsh.ts'
import { reasonOf } from './errors.ts'
import { Fold } from './fold.ts'
import type { Link } from './link.ts'

const MAX_COLD_FOLDS = 200
const MAX_COLD_WEIGHT = 4_000_000
/** Another DSH process on the same home can extend a log, and no event tells us. */
const COLD_TRUST_MS = 60_000

interface Live {
  readonly fold: Fold
  /** Set while the fold catches up with the events that the session was loaded with. */
  behind?: Promise<void>
  /** The open turn's. Its reason says who stopped the turn. */
  signal?: AbortSignal
}

function eventsOf(session: LiveSession): readonly LogEvent[] {
  return 'snapshotEvents' in session ? session.snapshotEvents() : session.events
}

/** Opens just this session's file. DSH's history calls list every session first, or build an agent's state. */
async function readLog(persistence: Services['sessionPersistence'], id: string): Promise<StoredLog> {
  if ('inspect' in persistence) return persistence.inspect(id)
  const handle = await persistence.open(id, 'read')
  try {
    return { meta: handle.header, events: (await handle.read()).events }
  } finally {
    await handle.close()
  }
}

/** A fold for each session that DSH has loaded, kept current by events, and a bounded cache of the others. */
export class Folds {
  /** A loaded session's fold took a new event, or (with none) caught up with its log or its agent. */
  readonly changed = new Listeners<[fold: Fold, event?: LogEvent]>()
  /** With its last fold. */
  readonly unloaded = new Listeners<[fold: Fold]>()
  /** An agent's turn was told to end, and may take a while to. */
  readonly cancelled = new Listeners<[agent: Agent]>()
  readonly #link: Link
  readonly #live = new Map<string, Live>()
  /** Least recently used first. */
  readonly #cold = new Map<string, { fold: Fold; readAt: number }>()
  readonly #reading = new Map<string, Promise<Fold>>()
  readonly #apply: (fold: Fold, event: LogEvent, isNew: boolean) => void

  constructor(link: Link) {
    this.#link = link
    this.#apply = link.guard((fold, event, isNew) => {
      fold.apply(event)
      if (isNew) this.changed.emit(fold, event)
    })
    link.on('session/created', session => this.#follow(session))
    link.on('session/event', (session, event) => {
      const live = this.#live.get(session.id)
      if (live && !live.behind) this.#apply(live.fold, event, true)
    })
    link.intercept('agent/pre-step', ({ agent, signal }, next) => {
      const live = this.#live.get(agent.id)
      if (live && live.signal !== signal) {
        live.signal = signal
        signal.addEventListener(
          'abort',
          link.guard(() => link.closed || this.cancelled.emit(agent)),
        )
      }
      return next()
    })
    link.on('agent/status', ({ agent, status }) => {
      const live = this.#live.get(agent.id)
      if (status === 'idle' && live?.fold.openTurn && !live.behind) this.#settle(live)
    })
    link.on('session/disposed', ({ id }) => {
      const live = this.#live.get(id)
      this.#live.delete(id)
      if (live) this.unloaded.emit(live.fold)
    })
  }

  /** Takes up the sessions that DSH loaded before the plugin. */
  followLoaded(): Promise<void> {
    return inSlices(this.#link.get('sessions').list(), session => {
      if (!this.#live.has(session.id) && this.#link.find('sessions')?.get(session.id)) this.#follow(session)
    })
  }

  /** A loaded session's fold. */
  live(id: string): Fold | undefined {
    return this.#live.get(id)?.fold
  }

  /** The same, once it has caught up with the session's log. */
  current(id: string): Fold | undefined {
    const live = this.#live.get(id)
    return live?.behind ? undefined : live?.fold
  }

  async get(id: string): Promise<Fold> {
    const live = this.#live.get(id)
    if (live) {
      await live.behind
      return live.fold
    }
    const cold = this.#cold.get(id)
    this.#cold.delete(id)
    if (cold && Date.now() - cold.readAt < COLD_TRUST_MS) {
      this.#cold.set(id, cold)
      return cold.fold
    }
    const reading = this.#reading.get(id) ?? this.read(id).finally(() => this.#reading.delete(id))
    this.#reading.set(id, reading)
    const fold = await reading
    if (this.#live.has(id)) return this.get(id)
    this.#remember(id, fold)
    return fold
  }

  /** From disk, past the cache. */
  async read(id: string): Promise<Fold> {
    const { meta, events } = await readLog(this.#link.get('sessionPersistence'), id).catch(error => {
      throw new Failure('sessionLogUnreadable', { reason: reasonOf(error) })
    })
    const fold = new Fold(meta)
    await inSlices(events, event => this.#apply(fold, event, false))
    return fold
  }

  #follow(session: LiveSession): void {
    const { id, seq: loadedWith } = session
    const fold = new Fold(session.header)
    const { promise, resolve } = Promise.withResolvers<void>()
    const live: Live = { fold, behind: promise }
    this.#cold.delete(id)
    this.#live.set(id, live)
    const caughtUp = () => {
      live.behind = undefined
      if (this.#live.get(id) === live) this.#settle(live)
    }
    // The listener takes over in the same tick as this finds the end, so no event falls between the two.
    function* backlog() {
      while (fold.eventCount < session.seq) yield* eventsOf(session).slice(fold.eventCount)
      caughtUp()
    }
    inSlices(backlog(), event => this.#apply(fold, event, event.seq >= loadedWith))
      .catch(error => this.#link.warn(hostLog.lostEvent, error))
      .finally(resolve)
  }

  #settle({ fold, signal }: Live): void {
    if (this.#link.find('agents')?.get(fold.header.id)?.status !== 'running') fold.abortTurn(signal?.reason)
    this.changed.emit(fold)
  }

  #remember(id: string, fold: Fold): void {
    this.#cold.set(id, { fold, readAt: Date.now() })
    let weight = 0
    for (const cold of this.#cold.values()) weight += cold.fold.weight
    for (const [oldest, cold] of this.#cold) {
      if (oldest === id || (this.#cold.size <= MAX_COLD_FOLDS && weight <= MAX_COLD_WEIGHT)) break
      this.#cold.delete(oldest)
      weight -= cold.fold.weight
    }
  }
}
