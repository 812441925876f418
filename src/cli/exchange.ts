// JSON-RPC from the command to the plugin or to a bridge.
import type { IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { finished } from 'node:stream/promises'
import { readLines } from '../bridge/lines.ts'
import type { ServerStatus } from '../bridge/status.ts'
import type { Announcement } from '../config/running.ts'
import { Failure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import type { DeviceStatus } from '../transport/status.ts'

// An `import` of this module also loads Node's `fetch`, which is a quarter of a short command's time.
const { request } = process.getBuiltinModule('node:http')

/** For questions that the other process answers from memory. */
export const ANSWER_WITHIN_MS = 15_000
const NO_REPLY = 202
/** A message that is malformed, or names no known method, gets its JSON-RPC error with 400 or 404. */
const WITH_REPLY = [200, 400, 404]

/** The result of `dsh-xiaozhi/status`. */
export interface Status {
  readonly version: string
  readonly problems: readonly Text[]
  readonly devices: readonly DeviceStatus[]
  readonly servers: readonly ServerStatus[]
}

interface Sending {
  readonly signal?: AbortSignal
  readonly headers?: Readonly<Record<string, string>>
  /** Takes each message when the other side answers with a stream, as it does to tell of progress. */
  readonly onStreamed?: (message: string) => void
}

/** Sends one JSON-RPC message and gives the reply, which is empty for a notification and after a stream. */
export type Exchange = (message: string, sending?: Sending) => Promise<string>

/** What an exchange throws when the other process cannot be reached, or answers with something other than JSON-RPC. */
interface Failures {
  unreachable(error: unknown): Failure
  refused(status: number): Failure
}

async function post(url: string, token: string, message: string, sending: Sending): Promise<[number, string]> {
  const { signal, onStreamed } = sending
  const headers = {
    ...sending.headers,
    authorization: `Bearer ${token}`,
    'content-type': 'application/json',
    accept: onStreamed ? 'application/json, text/event-stream' : 'application/json',
  }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    // An agent of its own never goes through a proxy, and unlike `fetch` it waits as long as a prompt may take.
    request(url, { method: 'POST', headers, signal, agent: false }, resolve).on('error', reject).end(message)
  })
  if (response.headers['content-type'] !== 'text/event-stream') return [response.statusCode ?? 0, await text(response)]
  const onLine = (line: string) => line.startsWith('data: ') && onStreamed?.(line.slice('data: '.length))
  readLines(response, { maxChars: Number.POSITIVE_INFINITY, onLine, onOverflow() {} })
  await finished(response)
  return [NO_REPLY, '']
}

export function exchangeOverHttp({ url, token }: Announcement, query: string, failures: Failures): Exchange {
  return async (message, sending = {}) => {
    const [status, body] = await post(`${url}?${query}`, token, message, sending).catch(error => {
      throw failures.unreachable(error)
    })
    if (status === NO_REPLY || (WITH_REPLY.includes(status) && body.startsWith('{"jsonrpc"'))) return body
    throw status === 413 ? new Failure('commandRequestTooLarge') : failures.refused(status)
  }
}

export async function ask<T>(exchange: Exchange, method: string, params = {}, signal?: AbortSignal): Promise<T> {
  const { result, error } = JSON.parse(
    await exchange(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }), { signal }),
  )
  if (error) throw new Error(error.message)
  return result
}

export function askStatus(exchange: Exchange): Promise<Status> {
  return ask(exchange, 'dsh-xiaozhi/status', {}, AbortSignal.timeout(ANSWER_WITHIN_MS))
}
