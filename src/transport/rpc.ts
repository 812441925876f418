// Reading and writing the JSON-RPC messages of an MCP server.
import { HANDSHAKE_VERSIONS, META, RPC_ERROR, STATELESS_VERSION } from '../core/mcp.ts'
import type { Text } from '../core/text.ts'
import { type Fields, isRecord, parseJson } from '../core/values.ts'
import { rpc } from '../messages/transport.ts'

export type Id = string | number

export interface Request {
  readonly kind: 'request'
  readonly id: Id
  readonly method: string
  readonly params: Fields
  /** It follows the revision without a handshake, and so must its reply. */
  readonly stateless: boolean
}

/** A message that gets an error and nothing else. */
export interface Invalid {
  readonly kind: 'invalid'
  readonly id: Id | null
  readonly code: number
  readonly text: Text
  readonly data?: unknown
}

export type Incoming =
  Request | Invalid | { readonly kind: 'cancel'; readonly id: unknown } | { readonly kind: 'ignored' }

export const VERSIONS = [STATELESS_VERSION, ...HANDSHAKE_VERSIONS.toReversed()]

export function invalid(id: Id | null, code: number, text: Text, data?: unknown): Invalid {
  return { kind: 'invalid', id, code, text, data }
}

export function unsupportedVersion(id: Id | null, requested: unknown): Invalid {
  return invalid(id, RPC_ERROR.version, rpc.badVersion(VERSIONS), { supported: VERSIONS, requested })
}

function readRequest(id: Id, method: string, params: Fields): Request | Invalid {
  const meta = isRecord(params._meta) ? params._meta : undefined
  const version = meta?.[META.version]
  const stateless = version === STATELESS_VERSION
  if (typeof version === 'string' && !VERSIONS.includes(version)) return unsupportedVersion(id, version)
  if (!stateless && method === 'server/discover') return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.version))
  if (stateless && !isRecord(meta?.[META.capabilities]))
    return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.capabilities))
  return { kind: 'request', id, method, params, stateless }
}

export function readMessage(json: string): Incoming {
  const message = parseJson(json)
  if (message === undefined) return invalid(null, RPC_ERROR.parse, rpc.notJson)
  if (!isRecord(message)) return invalid(null, RPC_ERROR.request, rpc.notObject)
  const { id: given = null, method } = message
  const id = typeof given === 'string' || typeof given === 'number' ? given : null
  const params = isRecord(message.params) ? message.params : {}
  if (typeof method !== 'string') {
    // A broker greets and complains with responses. Answering one could start an endless exchange.
    return 'result' in message || 'error' in message
      ? { kind: 'ignored' }
      : invalid(id, RPC_ERROR.request, rpc.badMethod)
  }
  if (method === 'notifications/cancelled') return { kind: 'cancel', id: params.requestId }
  // Older brokers give notifications an id.
  if (given === null || method.startsWith('notifications/')) return { kind: 'ignored' }
  return id === null ? invalid(null, RPC_ERROR.request, rpc.badId) : readRequest(id, method, params)
}

export function errorMessage(id: Id | null, code: number, message: string, data?: unknown): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message, data } })
}

export function resultMessage(id: Id, resultJson: string): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`
}

export function notification(method: string, params?: object): string {
  return JSON.stringify({ jsonrpc: '2.0', method, params })
}
