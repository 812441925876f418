// The requests that the bridge makes of a server, in either kind of revision.
import { setTimeout as sleep } from 'node:timers/promises'
import { Failure, isFailure } from '../core/failure.ts'
import { META, RPC_ERROR, STATELESS_VERSION } from '../core/mcp.ts'
import { PRODUCT } from '../core/product.ts'
import type { Arguments, ToolListing } from '../core/tool.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { type Client, type RequestOptions, rpcFailure } from './client.ts'
import { resultText } from './results.ts'
import { argumentHeaders } from './schema.ts'

const MAX_PAGES = 100
/** How often, and how soon, a call is sent again for a server that asks to be called back with its state. */
const MAX_ROUNDS = 20
const ROUND_PAUSE_MS = 250

const isVersionError = (error: unknown) => isFailure(error, 'serverError') && error.values.rpcCode === RPC_ERROR.version

async function discover(client: Client, seconds: number, refusal: unknown): Promise<Fields> {
  client.stateless = true
  const result = await client.request('server/discover', {}, seconds).catch(error => {
    // Unless it is the revision that is wrong, why the handshake failed says more.
    throw isVersionError(error) ? new Failure('serverTooNew') : refusal
  })
  if (!Array.isArray(result.supportedVersions)) throw refusal
  if (!result.supportedVersions.includes(STATELESS_VERSION)) throw new Failure('serverTooNew')
  return { ...result, protocolVersion: STATELESS_VERSION }
}

/**
 * Settles the revision and returns the server's capabilities. The handshake is tried first, because some older servers
 * end their process when anything else comes before it.
 */
export async function greet(client: Client, seconds: number): Promise<Fields> {
  const greeting = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: PRODUCT }
  const { protocolVersion, capabilities } = await client.request('initialize', greeting, seconds).catch(error => {
    if (isFailure(error, 'serverError', 'serverStatus')) return discover(client, seconds, error)
    throw error
  })
  client.connection.setProtocolVersion?.(String(protocolVersion))
  if (!client.stateless) await client.notify('notifications/initialized')
  return isRecord(capabilities) ? capabilities : {}
}

export async function listTools(client: Client, seconds: number): Promise<ToolListing[]> {
  const tools = new Map<string, ToolListing>()
  let cursor: unknown
  for (let page = 0; page === 0 || (cursor && page < MAX_PAGES); page++) {
    const result = await client.request('tools/list', cursor ? { cursor } : {}, seconds)
    // Some servers say this way that they have forgotten the session. It must not pass for an empty list.
    if (result.isError) throw rpcFailure(resultText(result, 'en'))
    for (const tool of Array.isArray(result.tools) ? result.tools : []) {
      if (!isRecord(tool) || typeof tool.name !== 'string') continue
      const inputSchema = isRecord(tool.inputSchema) ? tool.inputSchema : { type: 'object' }
      const description = typeof tool.description === 'string' ? tool.description : undefined
      tools.set(tool.name, { ...tool, name: tool.name, description, inputSchema })
    }
    cursor = result.nextCursor
  }
  return [...tools.values()]
}

async function callStateless(
  client: Client,
  tool: ToolListing,
  args: Arguments,
  seconds: number,
  options: RequestOptions,
): Promise<Fields> {
  const headers = Object.fromEntries(argumentHeaders(tool.inputSchema, args))
  let requestState: unknown
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const params = { name: tool.name, arguments: args, requestState }
    const { resultType, _meta, ...result } = await client.request('tools/call', params, seconds, {
      ...options,
      headers,
    })
    if (resultType !== 'input_required') {
      const { [META.server]: _, ...rest } = isRecord(_meta) ? _meta : {}
      return Object.keys(rest).length > 0 ? { ...result, _meta: rest } : result
    }
    if (isRecord(result.inputRequests) && Object.keys(result.inputRequests).length > 0) break
    requestState = result.requestState
    await sleep(ROUND_PAUSE_MS)
  }
  throw new Failure('serverWantsInput')
}

export function callTool(
  client: Client,
  tool: ToolListing,
  args: Arguments,
  seconds: number,
  options: RequestOptions,
): Promise<Fields> {
  if (client.stateless) return callStateless(client, tool, args, seconds, options)
  return client.request('tools/call', { name: tool.name, arguments: args }, seconds, options)
}
