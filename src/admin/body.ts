import type { IncomingMessage } from 'node:http'
import { readBody } from '../core/http.ts'
import { isRecord } from '../core/values.ts'
import { AdminError, badRequest } from './error.ts'

export type Body = Record<string, unknown>

/** Several times a config with the most devices and servers allowed, and parsed in a few milliseconds. */
const MAX_BODY_BYTES = 2 ** 20

const TOO_LARGE = new AdminError(413, 'PAYLOAD_TOO_LARGE', {
  zh: '请求体超过 1 MiB 的上限，没有执行。',
  en: 'The body is over the limit of 1 MiB. Nothing was done.',
})

/** An empty body counts as `{}`. */
export async function bodyOf(request: IncomingMessage): Promise<Body> {
  const text = await readBody(request, MAX_BODY_BYTES)
  if (text === undefined) throw TOO_LARGE
  let body: unknown
  try {
    body = JSON.parse(text.trim() || '{}')
  } catch {
    // The parser's message quotes the input, which may hold a secret.
    throw badRequest('请求体不是有效的 JSON，没有执行。', 'The body is not valid JSON. Nothing was done.')
  }
  if (isRecord(body)) return body
  throw badRequest('请求体要是一个 JSON 对象，没有执行。', 'The body must be a JSON object. Nothing was done.')
}

const KINDS = {
  string: { zh: '字符串', en: 'a string', fits: (value: unknown) => typeof value === 'string' },
  boolean: { zh: ' true 或 false', en: 'true or false', fits: (value: unknown) => typeof value === 'boolean' },
  object: { zh: '对象', en: 'an object', fits: isRecord },
  objects: {
    zh: '对象列表',
    en: 'a list of objects',
    fits: (value: unknown) => Array.isArray(value) && value.every(isRecord),
  },
}

interface Kinds {
  string: string
  boolean: boolean
  object: Body
  objects: Body[]
}

export function required<Kind extends keyof Kinds>(body: Body, name: string, kind: Kind): Kinds[Kind] {
  const { zh, en, fits } = KINDS[kind]
  if (fits(body[name])) return body[name] as Kinds[Kind]
  throw badRequest(`${name} 要是${zh}，没有执行。`, `${name} must be ${en}. Nothing was done.`)
}

export function optional<Kind extends keyof Kinds>(body: Body, name: string, kind: Kind): Kinds[Kind] | undefined {
  return body[name] === undefined || body[name] === null ? undefined : required(body, name, kind)
}
