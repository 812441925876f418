import { randomUUID } from 'node:crypto'
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http'
import { type Caller, identityOf } from '../../core/caller.ts'
import { within } from '../../core/deadline.ts'
import { Failure } from '../../core/failure.ts'
import { readBody } from '../../core/http.ts'
import { decodeHeader, META, RPC_ERROR, STATELESS_VERSION } from '../../core/mcp.ts'
import { rpc } from '../../messages/transport.ts'
import type { Services } from '../dialler.ts'
import { type Incoming, invalid, readMessage, unsupportedVersion, VERSIONS } from '../rpc.ts'
import { McpSession } from '../session.ts'
import { MAX_BACKLOG_BYTES, MAX_MESSAGE_BYTES } from '../websocket/socket.ts'
import type { Clients } from './clients.ts'
import { refuseRequest, sendEvent, sendJson, writeToStream } from './responses.ts'

/** Proxies and the SDKs give up on an event stream that stays silent. */
const COMMENT_EVERY_MS = 15_000
/** How long the rest of a response may take to leave once we have ended it. */
const LINGER_MS = 2000
/** How long a message waits for the body of one whose request began before it. */
const TURN_MS = 1000

async function readLimited(req: IncomingMessage): Promise<string> {
  const body = await readBody(req, MAX_MESSAGE_BYTES)
  if (body === undefined) throw new Failure('mcpTooLarge', { mib: MAX_MESSAGE_BYTES / 2 ** 20 })
  return body
}

/** The message, or its refusal if the headers name an unknown revision or disagree with the body. */
function checkHeaders(message: Incoming, headers: IncomingHttpHeaders): Incoming {
  if (message.kind !== 'request') return message
  const { id, method, params, stateless } = message
  const version = headers['mcp-protocol-version']
  if (!stateless) {
    if (version === STATELESS_VERSION) return invalid(id, RPC_ERROR.params, rpc.metaMissing(META.version))
    return typeof version === 'string' && !VERSIONS.includes(version) ? unsupportedVersion(id, version) : message
  }
  const mirrored = {
    'MCP-Protocol-Version': STATELESS_VERSION,
    'Mcp-Method': method,
    ...(method === 'tools/call' && { 'Mcp-Name': params.name }),
  }
  const wrong = Object.entries(mirrored).find(
    ([name, value]) => decodeHeader(String(headers[name.toLowerCase()] ?? '')) !== value,
  )
  return wrong ? invalid(id, RPC_ERROR.headers, rpc.headerMismatch(wrong[0])) : message
}

/** MCP over plain HTTP on one listener: Streamable HTTP, and the older SSE transport. */
export class HttpTransports {
  readonly #services: Services
  readonly #clients: Clients
  readonly #routes: object
  readonly #streams = new Map<string, { readonly session: McpSession; readonly res: ServerResponse }>()
  /** The Streamable HTTP requests that are being answered, each with the client that sent it. */
  readonly #answering = new Set<{
    readonly client: string
    readonly session: McpSession
    readonly res: ServerResponse
  }>()
  /** For each caller, the last message that is still being read. */
  readonly #reading = new Map<string, Promise<unknown>>()

  constructor(services: Services, clients: Clients, routes: object) {
    this.#services = services
    this.#clients = clients
    this.#routes = routes
  }

  /** One Streamable HTTP request. Its reply is plain JSON, unless a notification had to go before it. */
  async answer(req: IncomingMessage, res: ServerResponse, caller: Caller): Promise<void> {
    const { promise: reply, resolve } = Promise.withResolvers<[string, (() => void) | undefined] | undefined>()
    const session = new McpSession({
      ...this.#clients.admit(caller),
      send: (json, onSent) => resolve([json, onSent]),
      notify: json => req.headers.accept?.includes('text/event-stream') && sendEvent(res, json),
    })
    // Nothing is kept for a session id. It only tells apart clients whose request ids are the same.
    const client = `${identityOf(caller)} ${req.headers['mcp-session-id']}`
    const entry = { client, session, res }
    let message: Incoming | undefined
    this.#answering.add(entry)
    this.#track(req, res, 'http', session, () => {
      // In the stateless revision, a client cancels by hanging up.
      if (message?.kind === 'request' && message.stateless) session.cancel(message.id)
      this.#answering.delete(entry)
      resolve(undefined)
    })

    message = checkHeaders(readMessage(await this.#readInTurn(req, caller)), req.headers)
    if (message.kind === 'cancel') this.#cancel(client, message.id)
    if (message.kind === 'cancel' || message.kind === 'ignored') {
      if (!res.headersSent) res.writeHead(202).end()
      return
    }
    const known = session.handle(message)
    const answer = await reply
    if (!answer) return
    if (res.headersSent) {
      sendEvent(res, ...answer)
      res.end()
    } else if (message.kind === 'invalid') sendJson(res, 400, ...answer)
    else {
      if (known && message.method === 'initialize') res.setHeader('Mcp-Session-Id', randomUUID())
      sendJson(res, !known && message.stateless ? 404 : 200, ...answer)
    }
  }

  /** The stream's random id stands in for the token on the posts that follow, since clients do not repeat a query. */
  openStream(req: IncomingMessage, res: ServerResponse, caller: Caller, postPath: string): void {
    const session = new McpSession({
      ...this.#clients.admit(caller),
      send: (json, onSent) => sendEvent(res, json, onSent),
    })
    const id = randomUUID()
    const comments = setInterval(() => writeToStream(res, ':\n\n'), COMMENT_EVERY_MS)
    this.#streams.set(id, { session, res })
    this.#track(req, res, 'sse', session, () => {
      clearInterval(comments)
      this.#streams.delete(id)
    })
    writeToStream(res, `event: endpoint\ndata: ${postPath}?sessionId=${id}\n\n`)
  }

  async post(req: IncomingMessage, res: ServerResponse, id: string): Promise<void> {
    const stream = this.#streams.get(id)
    if (!stream) throw new Failure('mcpNoStream')
    const body = await this.#readInTurn(req, stream.session.caller)
    if (stream.res.writableLength > MAX_BACKLOG_BYTES)
      throw new Failure('mcpStreamUnread', { mib: MAX_BACKLOG_BYTES / 2 ** 20 })
    stream.session.receive(body)
    res.writeHead(202).end()
  }

  /** The cancelled request ends as an event stream with no reply in it. */
  #cancel(client: string, id: unknown): void {
    for (const request of this.#answering) {
      if (request.client !== client || !request.session.cancel(id)) continue
      writeToStream(request.res, '')
      request.res.end()
      return
    }
  }

  /** Requests on separate sockets can finish out of order, and calls must run in the order in which they began. */
  #readInTurn(req: IncomingMessage, caller: Caller): Promise<string> {
    const identity = identityOf(caller)
    const earlier = this.#reading.get(identity)
    const body = Promise.all([readLimited(req), earlier && within(earlier, TURN_MS)]).then(([text]) => text)
    const forget = () => this.#reading.get(identity) === read && this.#reading.delete(identity)
    const read: Promise<unknown> = body.then(forget, forget)
    this.#reading.set(identity, read)
    return body
  }

  /** Counts the response among the clients, and closes its session when either side ends it. */
  #track(
    req: IncomingMessage,
    res: ServerResponse,
    transport: 'http' | 'sse',
    session: McpSession,
    onClose: () => void,
  ): void {
    const { promise: closed, resolve } = Promise.withResolvers<void>()
    const finish = () => {
      onClose()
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
      else refuseRequest(res, new Failure('mcpListenerEnded'), this.#services)
    }
    this.#clients.add(req, { transport, routes: this.#routes, session, closed, end })
  }
}
