import { hash } from 'node:crypto'
import { type IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { Failure } from '../../core/failure.ts'
import type { Upgraded } from './socket.ts'

/** The `Sec-WebSocket-Accept` that answers a key. */
export function acceptOf(key: string): string {
  return hash('sha1', `${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64')
}

function responseHead(status: number, headers: readonly string[]): string {
  return [`HTTP/1.1 ${status} ${STATUS_CODES[status]}`, ...headers, '', ''].join('\r\n')
}

export function refuseUpgrade(stream: Duplex, status: number, message: string): void {
  const headers = [
    'Connection: close',
    'Sec-WebSocket-Version: 13',
    'Content-Type: text/plain; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(message)}`,
  ]
  // A client that has gone already needs no refusal.
  stream.on('error', () => {})
  stream.end(responseHead(status, headers) + message, () => stream.destroy())
}

/** Answers an upgrade request. For an unsound one it throws, and has written nothing. */
export function acceptUpgrade(req: IncomingMessage, stream: Duplex, head: Buffer): Upgraded {
  const { upgrade, 'sec-websocket-key': key = '', 'sec-websocket-version': version } = req.headers
  if (req.method !== 'GET' || upgrade?.toLowerCase() !== 'websocket' || !/^[\w+/]{22}==$/.test(key)) {
    throw new Failure('mcpNotUpgrade')
  }
  if (version !== '13') throw new Failure('mcpSocketVersion')
  const headers = ['Upgrade: websocket', 'Connection: Upgrade', `Sec-WebSocket-Accept: ${acceptOf(key)}`]
  // The MCP SDKs' WebSocket clients ask for this subprotocol and hang up unless they get it.
  if (/(^|,)\s*mcp\s*(,|$)/.test(req.headers['sec-websocket-protocol'] ?? ''))
    headers.push('Sec-WebSocket-Protocol: mcp')
  req.socket.setNoDelay().setTimeout(0)
  stream.write(responseHead(101, headers))
  return { stream, head, role: 'server' }
}
