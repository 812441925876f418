import { Failure } from '../core/failure.ts'

import type { Id } from './rpc.ts'

/** A tool call, from its arrival until its reply has left. */
export interface RunningCall {
  readonly id: Id
  readonly controller: AbortController
  state: 'running' | 'answered' | 'aborted'
  /** A cancellation named its id and was given to another call, so this may be the one that nobody waits for. */
  maybeCancelled: boolean
}

/** The calls of one connection. Their ids can repeat, because a broker puts many conversations on one socket. */
export class RunningCalls {
  readonly #calls = new Set<RunningCall>()

  start(id: Id): RunningCall {
    const call: RunningCall = { id, controller: new AbortController(), state: 'running', maybeCancelled: false }
    this.#calls.add(call)
    return call
  }

  forget(call: RunningCall): void {
    this.#calls.delete(call)
  }

  /** Cancels the oldest call with this id, which a client gives up on first. Returns whether there was one. */
  cancel(id: unknown): boolean {
    const [oldest, ...others] = [...this.#calls].filter(call => call.id === id && call.state === 'running')
    if (!oldest) return false
    for (const other of others) other.maybeCancelled = true
    this.#abort(oldest, new Failure('callCancelled'))
    return true
  }

  abortAll(): void {
    for (const call of this.#calls) this.#abort(call)
  }

  #abort(call: RunningCall, reason?: Failure): void {
    this.#calls.delete(call)
    call.state = 'aborted'
    call.controller.abort(reason)
  }
}
