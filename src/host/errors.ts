import { Failure } from '../core/failure.ts'
import { causeOf } from '../messages/failures/index.ts'
import type { Kind } from '../messages/failures/kinds.ts'
import type { LogEvent } from './dsh.ts'
import type { SessionEvent } from './types.ts'

const MAX_REASON_CHARS = 2000
const SECRET_VARIABLE = /KEY|TOKEN|SECRET|PASSWORD/i
const MIN_SECRET_CHARS = 8
const URLS = /\b([a-z][a-z\d+.-]{1,15}:\/\/)(?:[^\s/"']*@)?([^\s/?#"']*)[^\s"']*/gi
const LABELLED =
  /((?:key|token|secret|password|authorization)(?: provided)?["']?\s*[:=]\s*["']?)(?:bearer\s+|basic\s+)?[^\s"',;]+/gi
const OPAQUE = /(?<=")bearer [^"]+|\bbearer\s+[^\s"',;]+|\b(?:sk|pk|ak)-[\w*.-]{4,}|\b(?=[a-z]*\d)[a-z\d]{24,}\b/gi

/** DSH passes on what a model provider says, and providers quote the key or the URL that they were sent. */
export function withoutCredentials(text: string): string {
  let safe = text
  for (const [name, value = ''] of Object.entries(process.env)) {
    if (value.length >= MIN_SECRET_CHARS && SECRET_VARIABLE.test(name)) safe = safe.replaceAll(value, '***')
  }
  return safe.slice(0, MAX_REASON_CHARS).replace(URLS, '$1$2').replace(LABELLED, '$1***').replace(OPAQUE, '***')
}

export function reasonOf(error: unknown): string {
  return withoutCredentials(causeOf(error).zh)
}

/** The event for an outside reader. Only the types that can carry a provider's error are copied. */
export function publicEvent(event: LogEvent): SessionEvent {
  const { seq, type, time, data } = event
  const mayQuoteProvider =
    type === 'turn/end' ||
    type === 'llm/retry' ||
    type === 'assistant/attempt' ||
    (event.type === 'assistant/chunk' && event.data.chunk.type === 'finish')
  if (!mayQuoteProvider) return { seq, type, time, data }
  const clean = (key: string, value: unknown) =>
    key === 'message' && typeof value === 'string' ? withoutCredentials(value) : value
  return { seq, type, time, data: JSON.parse(JSON.stringify(data, clean)) }
}

/** The first match wins. The generations spell a code `session-not-found` and `session/not-found`. */
const REFUSALS: readonly (readonly [RegExp, Kind, string])[] = [
  [/^agent-preset.(not-found|invalid)$/, 'BAD_REQUEST', '这个预设不存在或不能用'],
  [/^workspace.not-found$/, 'NOT_FOUND', '没有这个工作区'],
  [/not-found$/, 'NOT_FOUND', '没有这个会话'],
  [/writer-held$/, 'CONFLICT', '这个会话正被另一个 DSH 进程使用'],
  [/(conflict|agent-busy)$/, 'CONFLICT', 'DSH 现在不能对这个会话这样做'],
  [/attachment-(error|invalid)$/, 'BAD_REQUEST', 'DSH 没有接受图片'],
  [/model-unavailable$/, 'BAD_REQUEST', '这个模型不能用'],
  [/title-invalid$/, 'BAD_REQUEST', 'DSH 没有接受这个标题'],
  [/bad-request$/, 'BAD_REQUEST', 'DSH 没有接受这个请求'],
]

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error
  const dshCode = String((error as { code?: unknown } | undefined)?.code)
  const [, code = 'INTERNAL_ERROR', what = 'DSH 出错了'] = REFUSALS.find(([pattern]) => pattern.test(dshCode)) ?? []
  return new Failure('unworded', { kind: code, message: `${what}：${reasonOf(error)}` })
}

/** For a service that throws plain errors at bad input. */
export function refusal(what: string): (error: unknown) => never {
  return error => {
    throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `${what}：${reasonOf(error)}` })
  }
}
