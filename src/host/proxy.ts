import { randomUUID } from 'node:crypto'
import { Failure } from '../core/failure.ts'
import type { Adapter, AskedQuestion, Commands } from './dsh.ts'
import type { Link } from './link.ts'
import type { PendingDesk } from './pending.ts'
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

function unwrap<Value>({ result }: { result: Result<Value> }): Value {
  if (result.ok) return result.value
  throw Object.assign(new Error(result.error.message), { code: result.error.code })
}

/** Questions have one provider here, the proxy itself, so we follow its stream as one more browser. */
async function followQuestions(api: ApiProxy, desk: PendingDesk, signal: AbortSignal): Promise<void> {
  const open = new Map<string, { id: string; answering: boolean }>()
  try {
    for await (const { rpcId, payload: frame } of api.events.mux({ rpcId: randomUUID(), payload: {} }, signal)) {
      if (frame.type === 'question/requested') {
        const { sessionId, questions } = frame
        const batch = desk.batch(sessionId, questions, rpcId)
        const state = { id: batch.id, answering: false }
        open.set(rpcId, state)
        desk.open(batch, async answer => {
          state.answering = true
          const result = { ok: true as const, value: { sessionId, answer } }
          const { accepted, reason } = await api.respond({ type: 'client-response', rpcId, result })
          if (accepted) desk.close(batch.id, 'plugin')
          state.answering = false
          if (reason !== 'bad-response') return accepted
          throw new Failure('BAD_REQUEST', 'DSH 没有接受这个回答：选项要和原文一致，单选题只能选一项或只写自己的答案。')
        })
      } else if (frame.type === 'question/resolved') {
        const state = open.get(frame.questionRpcId)
        open.delete(frame.questionRpcId)
        const answerer = state?.answering ? 'plugin' : 'browser'
        if (state) desk.close(state.id, frame.outcome === 'answered' ? answerer : 'cancelled')
      }
    }
  } finally {
    for (const { id } of open.values()) desk.close(id, 'cancelled')
  }
}

/** DSH 0.1.0 and 0.1.1. */
export function proxyAdapter(api: ApiProxy, signal: AbortSignal, link: Link, desk: PendingDesk): Adapter {
  followQuestions(api, desk, signal).catch(error => {
    const zh = '收不到 DSH 的提问了，重启 DSH 之前请在网页里回答'
    link.warn({ zh, en: 'Questions no longer reach the plugin; answer in the browser until DSH restarts' }, error)
  })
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
