import type { Context } from '@deepseek-ai/cordis'
import { Failure } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import type { Adapter, Commands, Notices, Services, Waterfalls } from './dsh.ts'
import { failureOf, reasonOf } from './errors.ts'
import type { Undo } from './types.ts'

/** Cordis types its events by declarations in DSH's packages, which we do not import. */
interface Emitter {
  on(name: string, listener: (...args: never[]) => unknown, options: { global: true; prepend?: true }): Undo
}

const STARTING = 'DSH 正在启动或重新加载，请稍后再试。'
export const LOST_EVENT: Text = {
  zh: '有一条 DSH 事件没能处理，会话状态可能暂时不准',
  en: 'An event from DSH could not be handled, so a session may look out of date',
}

/** The plugin's hold on DSH: its services, its events and the adapter of the moment. */
export class Link {
  adapter: Adapter | undefined
  readonly #ctx: Context
  readonly #log: Log
  readonly #undos = new Set<Undo>()
  #closed = false

  constructor(ctx: Context, log: Log) {
    this.#ctx = ctx
    this.#log = log
  }

  get closed(): boolean {
    return this.#closed
  }

  /** Looked up on each use, because DSH can replace a service at any time. */
  find<Name extends keyof Services>(name: Name): Services[Name] | undefined {
    return this.#closed ? undefined : this.#ctx.get(name)
  }

  get<Name extends keyof Services>(name: Name): Services[Name] {
    const service = this.find(name)
    if (!service) throw new Failure('unworded', { kind: 'SERVICE_UNAVAILABLE', message: STARTING })
    return service
  }

  async call<Name extends keyof Commands>(name: Name, payload: Commands[Name][0]): Promise<Commands[Name][1]> {
    if (!this.adapter) throw new Failure('unworded', { kind: 'SERVICE_UNAVAILABLE', message: STARTING })
    try {
      return await this.adapter.call(name, payload)
    } catch (error) {
      throw failureOf(error)
    }
  }

  on<Name extends keyof Notices>(name: Name, listener: (...args: Notices[Name]) => void): Undo {
    return this.#listen(name, this.guard(listener), { global: true })
  }

  /** Goes first, because a listener that holds a request, as the browser's does, hides it from later ones. */
  intercept<Name extends keyof Waterfalls>(
    name: Name,
    listener: (request: Waterfalls[Name], next: () => Promise<unknown>) => Promise<unknown>,
  ): void {
    this.#listen(name, listener, { global: true, prepend: true })
  }

  /** The callback, made safe to hand to DSH or to a timer. */
  guard<Args extends unknown[]>(callback: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        callback(...args)
      } catch (error) {
        this.warn(LOST_EVENT, error)
      }
    }
  }

  warn(what: Text, error: unknown): void {
    if (this.#closed) return
    const reason = reasonOf(error)
    this.#log.add('warn', { zh: `${what.zh}：${reason}`, en: `${what.en}: ${reason}` })
  }

  close(): void {
    this.#closed = true
    this.adapter = undefined
    for (const undo of this.#undos) undo()
  }

  #listen(...args: Parameters<Emitter['on']>): Undo {
    const remove = (this.#ctx as unknown as Emitter).on(...args)
    const undo = () => this.#undos.delete(undo) && remove()
    this.#undos.add(undo)
    return undo
  }
}
