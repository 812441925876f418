import { randomUUID } from 'node:crypto'
import { Failure } from '../core/failure.ts'
import { hostLog } from '../messages/host.ts'
import type { Adapter, AskedQuestion, Commands } from './dsh.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { OpenRequests } from './pending.ts'
import type { Selection } from './types.ts'

interface Envelope<Payload> {
  readonly rpcId: string
  readonly payload: Payload
}

type Result<Value> = { ok: true; value: Value } | { ok: false; error: { code: string; message: string } }
type Method<Payload, Value> = (request: Envelope<Payload>) => Promise<{ result: Result<Value> }>
type Methods = { [Name in keyof Commands]: Method<Commands[Name][0], Commands[Name][1]> }

type Frame =
  | { type: 'question/requested'; sessionId: string; questions: readonly AskedQuestion[] }
  | { type: 'question/resolved'; questionRpcId: string; outcome: 'answered' | 'cancelled' }

export interface ApiProxy {
  readonly sessions: Methods & { models: Method<{ sessionId: string }, { current: Selection }> }
  readonly events: { mux(request: Envelope<object>, signal: AbortSignal): AsyncIterable<Envelope<Frame>> }
  respond(response: {
    type: 'client-response'
    rpcId: string
    result: Result<unknown>
  }): Promise<{ accepted: boolean; reason?: string }>
}

interface Parts {
  readonly link: Link
  readonly folds: Folds
  readonly pending: OpenRequests
}

function unwrap<Value>({ result }: { result: Result<Value> }): Value {
  if (result.ok) return result.value
  throw Object.assign(new Error(result.error.message), { code: result.error.code })
}

/**
 * Questions have one provider here, the proxy itself, so we follow its stream as one more browser. That stream also
 * carries every token, at a price, so it is shut while agents only talk. Opening it again replays what is waiting.
 */
function followQuestions(api: ApiProxy, detached: AbortSignal, { link, folds, pending }: Parts): void {
  const waiting = new Map<string, { id: string; answering: boolean }>()
  /** For each session with an open turn, whether it is running a tool. */
  const inTool = new Map<string, boolean>()
  let stream: AbortController | undefined

  function asked(rpcId: string, sessionId: string, questions: readonly AskedQuestion[]): void {
    const batch = pending.batch(sessionId, questions, rpcId)
    const state = { id: batch.id, answering: false }
    waiting.set(rpcId, state)
    pending.open(batch, async answer => {
      state.answering = true
      const result = { ok: true as const, value: { sessionId, answer } }
      const { accepted, reason } = await api.respond({ type: 'client-response', rpcId, result })
      if (accepted) pending.close(batch.id, 'plugin')
      state.answering = false
      if (reason !== 'bad-response') return accepted
      throw new Failure('dshRefusedAnswer')
    })
  }

  async function read(signal: AbortSignal): Promise<void> {
    for await (const { rpcId, payload: frame } of api.events.mux({ rpcId: randomUUID(), payload: {} }, signal)) {
      if (frame.type === 'question/requested' && !waiting.has(rpcId) && !signal.aborted) {
        asked(rpcId, frame.sessionId, frame.questions)
      } else if (frame.type === 'question/resolved') {
        const state = waiting.get(frame.questionRpcId)
        waiting.delete(frame.questionRpcId)
        const answerer = state?.answering ? 'plugin' : 'browser'
        if (state) pending.close(state.id, frame.outcome === 'answered' ? answerer : 'cancelled')
      }
    }
  }

  function adjust(): void {
    const onlyTalk = waiting.size === 0 && inTool.size > 0 && ![...inTool.values()].includes(true)
    if (onlyTalk || detached.aborted) {
      stream?.abort()
      stream = undefined
    } else if (!stream) {
      stream = new AbortController()
      read(stream.signal).catch(error => link.warn(hostLog.noQuestions, error))
    }
  }

  const unfollow = folds.changed.add(({ header, openTurn, stats }, event) => {
    if (event?.type === 'assistant/chunk') return
    if (openTurn) inTool.set(header.id, stats.activeTool !== undefined)
    else inTool.delete(header.id)
    adjust()
  })
  detached.addEventListener('abort', () => {
    unfollow()
    adjust()
    for (const { id } of waiting.values()) pending.close(id, 'cancelled')
  })
  adjust()
}

/** DSH 0.1.0 and 0.1.1. */
export function proxyAdapter(api: ApiProxy, detached: AbortSignal, parts: Parts): Adapter {
  followQuestions(api, detached, parts)
  const methods: Methods = api.sessions
  return {
    async call(name, payload) {
      const rpcId = 'requestId' in payload ? payload.requestId : randomUUID()
      return unwrap(await methods[name]({ rpcId, payload }))
    },
    async unloggedModel(sessionId) {
      return unwrap(await api.sessions.models({ rpcId: randomUUID(), payload: { sessionId } })).current
    },
  }
}
