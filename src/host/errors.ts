import { Failure } from '../core/failure.ts'
import { redactForeignError } from '../core/secrets/index.ts'
import { type Text, text } from '../core/text.ts'
import { causeOf } from '../messages/failures/index.ts'
import type { LogEvent } from './dsh.ts'
import type { SessionEvent } from './types.ts'

/** DSH passes on what a model provider says, and providers quote the key or the URL that they were sent. */
export function reasonOf(error: unknown): Text {
  const { zh, en } = causeOf(error)
  return text(redactForeignError(zh), redactForeignError(en))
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
    key === 'message' && typeof value === 'string' ? redactForeignError(value) : value
  return { seq, type, time, data: JSON.parse(JSON.stringify(data, clean)) }
}

/** The first match wins. The generations spell a code `session-not-found` and `session/not-found`. */
const REFUSALS = [
  [/^agent-preset.(not-found|invalid)$/, 'dshHasNoPreset'],
  [/^workspace.not-found$/, 'dshHasNoWorkspace'],
  [/not-found$/, 'dshHasNoSession'],
  [/writer-held$/, 'sessionHeldElsewhere'],
  [/(conflict|agent-busy)$/, 'dshRefusedNow'],
  [/attachment-(error|invalid)$/, 'dshRefusedImage'],
  [/model-unavailable$/, 'dshRefusedModel'],
  [/title-invalid$/, 'dshRefusedTitle'],
  [/bad-request$/, 'dshRefusedRequest'],
] as const

export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error
  const dshCode = String((error as { code?: unknown } | undefined)?.code)
  if (dshCode.endsWith('fork-unavailable')) return new Failure('nothingToFork')
  const code = REFUSALS.find(([pattern]) => pattern.test(dshCode))?.[1] ?? 'dshFault'
  return new Failure(code, { reason: reasonOf(error) })
}

/** Throws one of DSH's errors as a `Failure`. */
export function rethrow(error: unknown): never {
  throw failureOf(error)
}

/** For a service that throws plain errors at bad input. */
export function refuseAs(code: 'dshRefusedFolder' | 'dshRefusedSetting'): (error: unknown) => never {
  return error => {
    throw new Failure(code, { reason: reasonOf(error) })
  }
}
