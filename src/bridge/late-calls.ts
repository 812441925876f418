import { isDeepStrictEqual } from 'node:util'
import { isFailure } from '../core/failure.ts'
import type { Language } from '../core/text.ts'
import { type Arguments, type Call, type Reply, textResult } from '../core/tool.ts'
import { bridged } from '../messages/bridge.ts'

const KEEP_MS = 120_000
/** Left of `replyWithinMs` for sending the reply. */
const MARGIN_MS = 100

export interface Asked {
  readonly tool: string
  readonly args: Arguments
  readonly call: Call
  readonly withinMs: number
  readonly language: Language
}

/** One run of a tool, from its start until its result has been sent. */
interface Run {
  readonly first: Asked
  readonly reply: Promise<Reply>
  /** The call that last asked for it. */
  call: Call
  /** Its caller was told that it is still running. */
  late: boolean
  endedAt?: number
}

/** A speaker cannot be woken, so a result that it has not had is kept until it repeats the call. */
export class LateCalls {
  readonly #runs = new Set<Run>()

  /** Joins an earlier run of the same call, or starts one. `start` must not reject. */
  reply(asked: Asked, start: () => Promise<Reply>): Promise<Reply> {
    const { tool, call, withinMs, language } = asked
    const earlier = this.#findUnheard(asked)
    const run = earlier ?? { first: asked, reply: start(), call, late: false }
    run.call = call
    this.#runs.add(run)
    return new Promise(resolve => {
      const timer = setTimeout(() => {
        run.late = true
        resolve({ result: textResult((earlier ? bridged.stillRunningOnce : bridged.stillRunning)(tool)[language]) })
      }, withinMs - MARGIN_MS)
      void run.reply.then(({ result, problem }) => {
        clearTimeout(timer)
        run.endedAt ??= Date.now()
        resolve({ result, problem, onSent: () => this.#runs.delete(run) })
      })
    })
  }

  clear(): void {
    this.#runs.clear()
  }

  /** A run whose caller still waits for it is not joined: the same call twice in a row is meant twice. */
  #findUnheard({ tool, args, call: { caller } }: Asked): Run | undefined {
    const expired = Date.now() - KEEP_MS
    for (const run of this.#runs) {
      const { first, endedAt, late, call } = run
      if (endedAt !== undefined && endedAt < expired) this.#runs.delete(run)
      else if (first.tool !== tool || !(late || call.signal.aborted)) continue
      // Cancelling the first call stopped the tool, so there is no result to come back for.
      else if (isFailure(first.call.signal.reason, 'callCancelled')) this.#runs.delete(run)
      else if (call.caller.kind === caller.kind && call.caller.id === caller.id && isDeepStrictEqual(first.args, args))
        return run
    }
    return undefined
  }
}
