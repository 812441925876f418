import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Caller } from '../../core/caller.ts'
import { readBody } from '../../core/http.ts'
import { errorMessage, McpSession, PROTOCOL_VERSIONS, SERVER_ERROR } from '../session.ts'
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES } from '../websocket/socket.ts'
import { Refusal } from './admission.ts'
import type { Clients } from './clients.ts'

/** Proxies and the SDKs give up on an event stream that stays silent. */
const COMMENT_EVERY_MS = 15_000
/** How long the rest of a response may take to leave once we have ended it. */
const LINGER_MS = 2000

function sendJson(res: ServerResponse, status: number, json: string, onSent?: () => void): void {
  if (res.headersSent) return
  res.writeHead(status, {
    'Content-Type': 'application/json',
    'Content-Length': Buffer.byteLength(json),
    'Cache-Control': 'no-store',
  })
  res.write(json, confirm(res, onSent))
  res.end()
}

function confirm({ socket }: ServerResponse, onSent?: () => void): (error?: Error | null) => void {
  return error => {
    if (!error && !socket?.destroyed) onSent?.()
  }
}

export function refuseRequest(res: ServerResponse, { status, message }: Refusal): void {
  if (status === 405 && !res.headersSent) res.setHeader('Allow', res.req.method === 'POST' ? 'GET' : 'POST')
  sendJson(res, status, errorMessage(null, SERVER_ERROR, message))
}

async function messageIn(req: IncomingMessage): Promise<string> {
  const body = await readBody(req, MAX_MESSAGE_BYTES)
  if (body === undefined) throw new Refusal(413, `请求超过了 ${MAX_MESSAGE_BYTES / 2 ** 20} MiB 的上限。`)
  return body
}

/** MCP over plain HTTP on one listener: stateless Streamable HTTP, and the older SSE transport. */
export class HttpTransports {
  readonly #clients: Clients
  readonly #door: object
  readonly #streams = new Map<string, { readonly session: McpSession; readonly res: ServerResponse }>()

  constructor(clients: Clients, door: object) {
    this.#clients = clients
    this.#door = door
  }

  async answer(req: IncomingMessage, res: ServerResponse, caller: Caller): Promise<void> {
    const version = req.headers['mcp-protocol-version']
    if (typeof version === 'string' && !PROTOCOL_VERSIONS.includes(version)) {
      throw new Refusal(400, `不支持这个 MCP-Protocol-Version。支持的版本：${PROTOCOL_VERSIONS.join('、')}。`)
    }
    const { promise: reply, resolve } = Promise.withResolvers<[string, (() => void) | undefined] | undefined>()
    const session = new McpSession({ ...this.#clients.admit(caller), send: (json, onSent) => resolve([json, onSent]) })
    const closed = this.#track(req, res, 'http', session)
    void closed.then(() => resolve(undefined))
    const kind = session.receive(await messageIn(req))
    if (kind === 'none') {
      if (!res.headersSent) res.writeHead(202).end()
      return
    }
    const answer = await reply
    if (answer) sendJson(res, kind === 'invalid' ? 400 : 200, ...answer)
  }

  /** The stream's random id stands in for the token on the posts that follow, since clients do not repeat a query. */
  openStream(req: IncomingMessage, res: ServerResponse, caller: Caller, postPath: string): void {
    const write = (text: string, onSent?: () => void) => {
      if (!res.writableEnded) res.write(text, confirm(res, onSent))
    }
    const send = (json: string, onSent?: () => void) => write(`event: message\ndata: ${json}\n\n`, onSent)
    const session = new McpSession({ ...this.#clients.admit(caller), send })
    const id = randomUUID()
    const comments = setInterval(() => write(':\n\n'), COMMENT_EVERY_MS)
    this.#streams.set(id, { session, res })
    void this.#track(req, res, 'sse', session).then(() => {
      clearInterval(comments)
      this.#streams.delete(id)
    })
    res.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store, no-transform',
      'X-Accel-Buffering': 'no',
    })
    write(`event: endpoint\ndata: ${postPath}?sessionId=${id}\n\n`)
  }

  async post(req: IncomingMessage, res: ServerResponse, id: string): Promise<void> {
    const stream = this.#streams.get(id)
    if (!stream) throw new Refusal(404, '没有这个 SSE 会话，它可能已经断开。请重新连接。')
    const body = await messageIn(req)
    if (stream.res.writableLength > MAX_BACKLOG_BYTES) {
      throw new Refusal(429, `事件流里还有超过 ${MAX_BACKLOG_BYTES / 2 ** 20} MiB 的回复没有被读取。请先读取再发送。`)
    }
    stream.session.receive(body)
    res.writeHead(202).end()
  }

  #track(req: IncomingMessage, res: ServerResponse, transport: 'http' | 'sse', session: McpSession): Promise<void> {
    const { promise: closed, resolve } = Promise.withResolvers<void>()
    const finish = () => {
      session.close()
      req.socket.off('close', finish)
      resolve()
    }
    // A response that waits behind another on its socket is never told that the socket closed.
    req.socket.on('close', finish)
    res.on('close', finish)
    if (req.socket.destroyed) finish()
    const end = () => {
      session.close()
      const linger = setTimeout(() => req.socket.destroy(), LINGER_MS)
      void closed.then(() => clearTimeout(linger))
      if (transport === 'sse') res.end()
      else refuseRequest(res, new Refusal(503, '令牌或监听设置变了，或者服务正在停止，这次请求没有完成。请重新连接。'))
    }
    this.#clients.add(req, { transport, door: this.#door, session, closed, end })
    return closed
  }
}
