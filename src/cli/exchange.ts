// JSON-RPC from the command to the plugin or to a bridge.
import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import type { ServerStatus } from '../bridge/status.ts'
import type { Announcement } from '../config/running.ts'
import { Failure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import type { DeviceStatus } from '../transport/status.ts'

/** For questions that the other process answers from memory. */
export const ANSWER_WITHIN_MS = 15_000

/** The result of `dsh-xiaozhi/status`. */
export interface Status {
  readonly version: string
  readonly problems: readonly Text[]
  readonly devices: readonly DeviceStatus[]
  readonly servers: readonly ServerStatus[]
}

/** Sends one JSON-RPC message and gives the reply, which is empty for a notification. */
export type Exchange = (message: string, signal?: AbortSignal) => Promise<string>

/** What an exchange throws when the other process cannot be reached, or answers with something other than JSON-RPC. */
interface Failures {
  unreachable(error: unknown): Failure
  refused(status: number): Failure
}

export function exchangeOverHttp({ url, token }: Announcement, query: string, failures: Failures): Exchange {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept: 'application/json' }
  return async (message, signal) => {
    const [status, body] = await new Promise<[number, string]>((resolve, reject) => {
      // An agent of its own never goes through a proxy, and unlike `fetch` it waits as long as a prompt may take.
      request(`${url}?${query}`, { method: 'POST', headers, signal, agent: false }, response => {
        text(response).then(body => resolve([response.statusCode ?? 0, body]), reject)
      })
        .on('error', reject)
        .end(message)
    }).catch(error => Promise.reject(failures.unreachable(error)))
    if (status === 202 || ((status === 200 || status === 400) && body.startsWith('{"jsonrpc"'))) return body
    throw status === 413 ? new Failure('commandRequestTooLarge') : failures.refused(status)
  }
}

export async function ask<T>(exchange: Exchange, method: string, params = {}, signal?: AbortSignal): Promise<T> {
  const { result, error } = JSON.parse(
    await exchange(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }), signal),
  )
  if (error) throw new Error(error.message)
  return result
}

export function askStatus(exchange: Exchange): Promise<Status> {
  return ask(exchange, 'dsh-xiaozhi/status', {}, AbortSignal.timeout(ANSWER_WITHIN_MS))
}
