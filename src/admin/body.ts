import type { IncomingMessage } from 'node:http'
import { Failure } from '../core/failure.ts'
import { readBody } from '../core/http.ts'
import { isRecord } from '../core/values.ts'

export type Body = Record<string, unknown>

/** Several times a config with the most devices and servers allowed, and parsed in a few milliseconds. */
const MAX_BODY_BYTES = 2 ** 20

/** An empty body counts as `{}`. */
export async function readJsonBody(request: IncomingMessage): Promise<Body> {
  const text = await readBody(request, MAX_BODY_BYTES)
  if (text === undefined) throw new Failure('adminBodyTooLarge')
  let body: unknown
  try {
    body = JSON.parse(text.trim() || '{}')
  } catch {
    // The parser's message quotes the input, which may hold a secret.
    throw new Failure('adminBodyNotJson')
  }
  if (isRecord(body)) return body
  throw new Failure('adminBodyNotObject')
}

const isString = (value: unknown) => typeof value === 'string'

const KINDS = {
  string: isString,
  strings: (value: unknown): value is string[] => Array.isArray(value) && value.every(isString),
  boolean: (value: unknown) => typeof value === 'boolean',
  object: isRecord,
  objects: (value: unknown): value is Body[] => Array.isArray(value) && value.every(isRecord),
  generatedKey: (value: unknown) => value === 'apiKey' || value === 'serverToken',
}

type Kind = keyof typeof KINDS
type Checked<K extends Kind> = (typeof KINDS)[K] extends (value: unknown) => value is infer T ? T : never

export function required<K extends Kind>(body: Body, name: string, kind: K): Checked<K> {
  if (KINDS[kind](body[name])) return body[name] as Checked<K>
  throw new Failure('adminFieldInvalid', { name, kind })
}

export function optional<K extends Kind>(body: Body, name: string, kind: K): Checked<K> | undefined {
  return body[name] === undefined || body[name] === null ? undefined : required(body, name, kind)
}
