// What both of the plugin's roles in MCP need to know of its revisions.

/** From this revision on there is no handshake: each request names its revision in `_meta`. */
export const STATELESS_VERSION = '2026-07-28'
/** The revisions that begin with `initialize`, oldest first. */
export const HANDSHAKE_VERSIONS = ['2024-11-05', '2025-03-26', '2025-06-18', '2025-11-25']

/** A tool list goes into every request to the speaker's model. One this large slows it down, or is refused. */
export const LARGE_LIST_BYTES = 64 * 1024

export const META = {
  version: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  client: 'io.modelcontextprotocol/clientInfo',
  server: 'io.modelcontextprotocol/serverInfo',
  subscription: 'io.modelcontextprotocol/subscriptionId',
} as const

export const RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
  server: -32000,
  headers: -32020,
  version: -32022,
} as const

const WRAPPED = /^=\?base64\?(.*)\?=$/

/** A value for `Mcp-Name` or `Mcp-Param-*`. What a header cannot carry goes as base64. */
export function encodeHeader(value: string): string {
  const plain = /^[!-~]([\t -~]*[!-~])?$/.test(value) && !WRAPPED.test(value)
  return plain ? value : `=?base64?${Buffer.from(value).toString('base64')}?=`
}

export function decodeHeader(value: string): string {
  const base64 = WRAPPED.exec(value)?.[1]
  return base64 === undefined ? value : Buffer.from(base64, 'base64').toString()
}
