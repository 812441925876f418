import { TextEncoderStream, ReadableStream as WebStream } from 'node:stream/web'
import { setImmediate } from 'node:timers/promises'
import type { Redactor } from '../../core/secrets/index.ts'
import { isRecord } from '../../core/values.ts'

const ITEMS_PER_PIECE = 2000

/** JSON without secrets. They are taken out of the strings, since one that looks like a number could break the text. */
export function safeJson({ redactContent }: Redactor, data: unknown): string {
  const text = JSON.stringify(data)
  // In a string that is JSON itself, as a tool call's arguments are, a secret is escaped twice and looks different.
  if (!text.includes('\\\\') && redactContent(text) === text) return text
  return JSON.stringify(data, (_key, value) => (typeof value === 'string' ? redactContent(value) : value))
}

function isLong(value: unknown): boolean {
  if (Array.isArray(value)) return value.length > ITEMS_PER_PIECE
  return isRecord(value) && Object.values(value).some(isLong)
}

async function* piecesOf(redactor: Redactor, value: unknown): AsyncIterable<string> {
  if (!isLong(value)) {
    yield safeJson(redactor, value)
  } else if (Array.isArray(value)) {
    for (let at = 0; at < value.length; at += ITEMS_PER_PIECE) {
      yield (at ? ',' : '[') + safeJson(redactor, value.slice(at, at + ITEMS_PER_PIECE)).slice(1, -1)
      await setImmediate()
    }
    yield ']'
  } else {
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined)
    for (const [at, [key, field]] of fields.entries()) {
      yield `${at ? ',' : '{'}${JSON.stringify(key)}:`
      yield* piecesOf(redactor, field)
    }
    yield '}'
  }
}

/** A reply's body. A long list is written a piece at a time, so that it does not hold up DSH. */
export function jsonBody(redactor: Redactor, data: unknown): string | ReadableStream {
  if (!isLong(data)) return safeJson(redactor, data)
  return WebStream.from(piecesOf(redactor, data)).pipeThrough(new TextEncoderStream()) as ReadableStream
}
