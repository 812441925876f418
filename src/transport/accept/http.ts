import { randomUUID } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { type Caller, identityOf } from '../../core/caller.ts'
import { within } from '../../core/deadline.ts'
import { readBody } from '../../core/http.ts'
import { errorMessage, McpSession, PROTOCOL_VERSIONS, SERVER_ERROR } from '../session.ts'
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES } from '../websocket/socket.ts'
import { Refusal } from './admission.ts'
import type { Clients } from './clients.ts'

/** Proxies and the SDKs give up on an event stream that stays silent. */
const COMMENT_EVERY_MS = 15_000
/** How long the rest of a response may take to leave once we have ended it. */
const LINGER_MS = 2000
/** How long a message waits for the body of one whose request began before it. */
const TURN_MS = 1000
const EVENT_STREAM = {
  'Content-Type': 'text/event-stream',
  'Cache-Control': 'no-store, no-transform',
  'X-Accel-Buffering': 'no',
}

const eventOf = (json: string) => `event: message\ndata: ${json}\n\n`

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
  /** The Streamable HTTP requests that are being answered, each with the client that sent it. */
  readonly #answering = new Set<{ readonly client: string; cancel(requestId: unknown): boolean }>()
  /** For each caller, the last message that is still being read. */
  readonly #reading = new Map<string, Promise<unknown>>()

  constructor(clients: Clients, door: object) {
    this.#clients = clients
    this.#door = door
  }

  async answer(req: IncomingMessage, res: ServerResponse, caller: Caller): Promise<void> {
    const version = req.headers['mcp-protocol-version']
    if (typeof version === 'string' && !PROTOCOL_VERSIONS.includes(version)) {
      throw new Refusal(400, `不支持这个 MCP-Protocol-Version。支持的版本：${PROTOCOL_VERSIONS.join('、')}。`)
    }
    // Nothing is kept for a session id. It only tells apart clients whose request ids are the same.
    const client = `${identityOf(caller)} ${req.headers['mcp-session-id']}`
    const { promise: reply, resolve } = Promise.withResolvers<[string, (() => void) | undefined] | undefined>()
    const stream = (text: string, onSent?: () => void) => {
      if (!res.headersSent) res.writeHead(200, EVENT_STREAM)
      if (!res.writableEnded) res.write(text, confirm(res, onSent))
    }
    const session = new McpSession({
      ...this.#clients.admit(caller),
      send: (json, onSent) => resolve([json, onSent]),
      notify: json => req.headers.accept?.includes('text/event-stream') && stream(eventOf(json)),
      onCancel: id => [...this.#answering].some(other => other.client === client && other.cancel(id)),
    })
    const cancel = (id: unknown) => {
      if (!session.cancel(id)) return false
      stream('')
      res.end()
      return true
    }
    const request = { client, cancel }
    this.#answering.add(request)
    void this.#track(req, res, 'http', session).then(() => {
      this.#answering.delete(request)
      resolve(undefined)
    })
    const kind = session.receive(await this.#readInTurn(req, caller))
    if (kind === 'none') {
      if (!res.headersSent) res.writeHead(202).end()
      return
    }
    const answer = await reply
    if (!answer) return
    if (res.headersSent) {
      stream(eventOf(answer[0]), answer[1])
      res.end()
      return
    }
    if (session.initialized) res.setHeader('Mcp-Session-Id', randomUUID())
    sendJson(res, kind === 'invalid' ? 400 : 200, ...answer)
  }

  /** The stream's random id stands in for the token on the posts that follow, since clients do not repeat a query. */
  openStream(req: IncomingMessage, res: ServerResponse, caller: Caller, postPath: string): void {
    const write = (text: string, onSent?: () => void) => {
      if (!res.writableEnded) res.write(text, confirm(res, onSent))
    }
    const send = (json: string, onSent?: () => void) => write(eventOf(json), onSent)
    const session = new McpSession({ ...this.#clients.admit(caller), send })
    const id = randomUUID()
    const comments = setInterval(() => write(':\n\n'), COMMENT_EVERY_MS)
    this.#streams.set(id, { session, res })
    void this.#track(req, res, 'sse', session).then(() => {
      clearInterval(comments)
      this.#streams.delete(id)
    })
    res.writeHead(200, EVENT_STREAM)
    write(`event: endpoint\ndata: ${postPath}?sessionId=${id}\n\n`)
  }

  async post(req: IncomingMessage, res: ServerResponse, id: string): Promise<void> {
    const stream = this.#streams.get(id)
    if (!stream) throw new Refusal(404, '没有这个 SSE 会话，它可能已经断开。请重新连接。')
    const body = await this.#readInTurn(req, stream.session.caller)
    if (stream.res.writableLength > MAX_BACKLOG_BYTES) {
      throw new Refusal(429, `事件流里还有超过 ${MAX_BACKLOG_BYTES / 2 ** 20} MiB 的回复没有被读取。请先读取再发送。`)
    }
    stream.session.receive(body)
    res.writeHead(202).end()
  }

  /** Requests on separate sockets can finish out of order, and calls must run in the order in which they began. */
  #readInTurn(req: IncomingMessage, caller: Caller): Promise<string> {
    const identity = identityOf(caller)
    const earlier = this.#reading.get(identity)
    const body = Promise.all([messageIn(req), earlier && within(earlier, TURN_MS)]).then(([text]) => text)
    const done = () => this.#reading.get(identity) === read && this.#reading.delete(identity)
    const read: Promise<unknown> = body.then(done, done)
    this.#reading.set(identity, read)
    return body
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
      if (res.headersSent) res.end()
      else refuseRequest(res, new Refusal(503, '令牌或监听设置变了，或者服务正在停止，这次请求没有完成。请重新连接。'))
    }
    this.#clients.add(req, { transport, door: this.#door, session, closed, end })
    return closed
  }
}
