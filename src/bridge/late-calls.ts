import { isDeepStrictEqual } from 'node:util'
import { identityOf } from '../core/caller.ts'
import { isFailure } from '../core/failure.ts'
import { type Arguments, type Call, type CallResult, errorResult, type Reply, textResult } from '../core/tool.ts'
import type { Watch } from './client.ts'

const KEEP_MS = 120_000
/** Left of `replyWithinMs` for sending the reply. */
const MARGIN_MS = 100

const failed = () => errorResult('工具已执行，但它的结果无法读取。')

interface Flight {
  readonly tool: string
  readonly identity: string
  readonly args: Arguments
  readonly result: Promise<CallResult>
  readonly stop: AbortController
  /** Of the connection that last asked for it. */
  signal: AbortSignal
  late: boolean
  endedAt?: number
}

/** A speaker cannot be woken, so a result that it has not had is kept until it repeats the call. */
export class LateCalls {
  readonly #flights = new Set<Flight>()

  reply(
    tool: string,
    args: Arguments,
    call: Call,
    withinMs: number,
    run: (watch: Watch) => Promise<CallResult>,
  ): Promise<Reply> {
    const identity = identityOf(call.caller)
    const earlier = this.#unheard(tool, identity, args)
    const stop = earlier?.stop ?? new AbortController()
    const flight: Flight = earlier ?? {
      tool,
      identity,
      args,
      stop,
      result: run({ signal: stop.signal, onProgress: call.onProgress }).catch(failed),
      signal: call.signal,
      late: false,
    }
    flight.signal = call.signal
    this.#flights.add(flight)
    const forget = () => void this.#flights.delete(flight)
    // A lost connection leaves the tool running, since the speaker may come back for its result.
    call.signal.addEventListener('abort', () => {
      if (!isFailure(call.signal.reason, 'callCancelled') || flight.endedAt !== undefined) return
      forget()
      stop.abort()
    })
    return new Promise(resolve => {
      const timer = setTimeout(() => {
        flight.late = true
        const still = earlier ? '还在运行，没有重复执行' : '还在运行'
        resolve({ result: textResult(`${tool} ${still}。稍后用同样的参数再调用一次就能取到结果，不会重复执行。`) })
      }, withinMs - MARGIN_MS)
      void flight.result.then(result => {
        clearTimeout(timer)
        flight.endedAt ??= Date.now()
        resolve({ result, onSent: forget })
      })
    })
  }

  clear(): void {
    this.#flights.clear()
  }

  /** A call that its asker still waits for is not joined: the same call twice in a row is meant twice. */
  #unheard(tool: string, identity: string, args: Arguments): Flight | undefined {
    const expired = Date.now() - KEEP_MS
    for (const flight of this.#flights) {
      if (flight.endedAt !== undefined && flight.endedAt < expired) this.#flights.delete(flight)
      else if (flight.tool === tool && (flight.late || flight.signal.aborted) && flight.identity === identity) {
        if (isDeepStrictEqual(flight.args, args)) return flight
      }
    }
    return undefined
  }
}
