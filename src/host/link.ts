import type { Context } from '@deepseek-ai/cordis'
import { Failure } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import { hostLog } from '../messages/host.ts'
import type { Adapter, Commands, Notices, Services, Waterfalls } from './dsh.ts'
import { reasonOf, rethrow } from './errors.ts'
import type { Undo } from './types.ts'

/** Cordis types its events by declarations in DSH's packages, which we do not import. */
interface Emitter {
  on(name: string, listener: (...args: never[]) => unknown, options: { global: true; prepend?: true }): Undo
}

/** Without any of these, no prompt can run. */
const REQUIRED = [
  'agentDefaultModel',
  'agents',
  'llm',
  'sessionPersistence',
  'sessions',
  'shell',
  'workspaceRegistry',
] as const
/** DSH restarts its services when their settings change. One that stays away for longer is a fault. */
const RELOAD_MS = 30_000

/** The plugin's hold on DSH: its services, its events, the adapter of the moment, and what is wrong with them. */
export class Link {
  readonly #ctx: Context
  readonly #log: Log
  readonly #undos = new Set<Undo>()
  readonly #closing = new AbortController()
  /** By subject. */
  readonly #problems = new Map<string, Text>()
  /** Asking Cordis for a service takes a tenth of a spoken read. It says when one comes, goes or is replaced. */
  readonly #found = new Map<string, unknown>()
  #adapter: Adapter | undefined
  /** Until then, a missing service is expected to appear. */
  #startingUntil = Infinity

  constructor(ctx: Context, log: Log) {
    this.#ctx = ctx
    this.#log = log
    this.on('internal/service', name => this.#found.delete(name))
  }

  get adapter(): Adapter | undefined {
    return this.#adapter
  }

  get closed(): boolean {
    return this.#closing.signal.aborted
  }

  /** Aborts when the plugin closes. */
  get signal(): AbortSignal {
    return this.#closing.signal
  }

  attach(adapter: Adapter): Undo {
    this.#adapter = adapter
    return () => {
      if (this.#adapter !== adapter) return
      this.#adapter = undefined
      this.#startingUntil = Date.now() + RELOAD_MS
    }
  }

  /** DSH has started all that it is going to. */
  markStarted(): void {
    if (this.#startingUntil === Infinity) this.#startingUntil = 0
    const names = this.#missing()
    if (names) this.#log.add('error', hostLog.servicesMissing(names))
  }

  /** Call it on each use, because DSH can replace a service at any time. */
  find<Name extends keyof Services>(name: Name): Services[Name] | undefined {
    if (this.closed) return undefined
    const service = this.#found.get(name) ?? this.#ctx.get(name)
    this.#found.set(name, service)
    return service
  }

  /** For a service that every DSH has. */
  get<Name extends keyof Services>(name: Name): Services[Name] {
    const service = this.find(name)
    if (service) return service
    throw this.#isStarting ? new Failure('dshStarting') : new Failure('dshServiceMissing', { names: name })
  }

  /** For a service that only some have. */
  need<Name extends keyof Services>(name: Name): Services[Name] {
    const service = this.find(name)
    if (service) return service
    this.check()
    throw this.find('sessionController') ? new Failure('dshFeatureOff', { name }) : new Failure('needsNewerDsh')
  }

  /** Throws unless sessions can be used. */
  check(): Adapter {
    const names = this.#missing()
    if (names) throw new Failure('dshServiceMissing', { names })
    if (!this.#adapter) throw new Failure('dshStarting')
    return this.#adapter
  }

  async call<Name extends keyof Commands>(name: Name, payload: Commands[Name][0]): Promise<Commands[Name][1]> {
    return (this.#adapter ?? this.check()).call(name, payload).catch(rethrow)
  }

  on<Name extends keyof Notices>(name: Name, listener: (...args: Notices[Name]) => void): Undo {
    return this.#listen(name, this.guard(listener), { global: true })
  }

  /** Goes first, because a listener that holds a request, as the browser's does, hides it from later ones. */
  intercept<Name extends keyof Waterfalls>(
    name: Name,
    listener: (request: Waterfalls[Name][0], next: () => Promise<Waterfalls[Name][1]>) => Promise<Waterfalls[Name][1]>,
  ): void {
    this.#listen(name, listener, { global: true, prepend: true })
  }

  /** The callback, made safe to hand to DSH or to a timer. */
  guard<Args extends unknown[]>(callback: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        callback(...args)
      } catch (error) {
        this.warn(hostLog.lostEvent, error)
      }
    }
  }

  warn(sentence: (reason: Text) => Text, error: unknown): void {
    if (!this.closed) this.#log.add('warn', sentence(reasonOf(error)))
  }

  /** Shown until it is `solved`, and logged once. */
  problem(subject: string, sentence: Text): void {
    if (this.closed) return
    if (!this.#problems.has(subject)) this.#log.add('error', sentence)
    this.#problems.set(subject, sentence)
  }

  solved(subject: string): void {
    this.#problems.delete(subject)
  }

  problems(): Text[] {
    const names = this.#missing()
    return [...(names ? [hostLog.servicesMissing(names)] : []), ...this.#problems.values()]
  }

  close(): void {
    this.#closing.abort()
    this.#adapter = undefined
    for (const undo of this.#undos) undo()
  }

  get #isStarting(): boolean {
    return this.closed || Date.now() < this.#startingUntil
  }

  /** The session service waits for the others, so it is named only when it is the cause. */
  #missing(): string | undefined {
    if (this.#isStarting) return undefined
    return REQUIRED.filter(name => !this.find(name)).join(', ') || (this.#adapter ? undefined : 'sessionController')
  }

  #listen(...args: Parameters<Emitter['on']>): Undo {
    const remove = (this.#ctx as unknown as Emitter).on(...args)
    const undo = () => this.#undos.delete(undo) && remove()
    this.#undos.add(undo)
    return undo
  }
}
