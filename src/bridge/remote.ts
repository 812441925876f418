import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import { within } from '../core/deadline.ts'
import { Failure, messageOf } from '../core/failure.ts'
import { STATELESS_VERSION } from '../core/mcp.ts'
import { type Fields, isRecord, parseJson } from '../core/values.ts'
import { type ConnectionEvents, type Message, rpcFailure, type ServerConnection } from './client.ts'

const GOODBYE_MS = 500

export interface Remote {
  readonly type: 'sse' | 'http'
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
function reasonOf(error: unknown): string {
  return error instanceof Error && isRecord(error.cause)
    ? String(error.cause.code ?? error.cause.message)
    : messageOf(error)
}

/** `fetch` refuses an address with a user name, so that moves to the header that it stands for. */
function requestOf({ url, headers }: Remote): { address: URL; headers: Headers } {
  const address = new URL(url)
  const all = new Headers(headers)
  if (address.username && !all.has('authorization')) {
    const login = Buffer.from(decodeURIComponent(`${address.username}:${address.password}`))
    all.set('authorization', `Basic ${login.toString('base64')}`)
  }
  address.username = ''
  address.password = ''
  return { address, headers: all }
}

/** The JSON-RPC error message in a body, if that is what it holds. */
function errorIn(body: string): Fields | undefined {
  const message = body.includes('"error"') ? parseJson(body) : undefined
  return isRecord(message) && message.error ? message : undefined
}

/** The SDK's SSE and Streamable HTTP transports. Their `fetch` is watched, since they keep quiet about lost streams. */
export class RemoteConnection implements ServerConnection {
  readonly #remote: Remote
  /** The requests that have no reply yet, each with the means to hang up on it. */
  readonly #open = new Map<unknown, AbortController>()
  #transport: (Transport & { terminateSession?(): Promise<void> }) | undefined
  #events: ConnectionEvents | undefined
  /** Set once the revision is settled. */
  #version: string | undefined
  #closed = false

  constructor(remote: Remote) {
    this.#remote = remote
  }

  async start(events: ConnectionEvents): Promise<void> {
    const { SSEClientTransport, StreamableHTTPClientTransport } = await import('@modelcontextprotocol/client')
    if (this.#closed) return
    const Remote = this.#remote.type === 'sse' ? SSEClientTransport : StreamableHTTPClientTransport
    const { address, headers } = requestOf(this.#remote)
    this.#events = events
    this.#transport = new Remote(address, { requestInit: { headers }, fetch: (url, init) => this.#fetch(url, init) })
    this.#transport.onmessage = (message: Message) => {
      if (message.method === undefined) this.#open.delete(message.id)
      events.message(message)
    }
    await this.#transport.start()
  }

  send(message: Message, headers?: Readonly<Record<string, string>>): Promise<void> | undefined {
    const id = message.method === undefined ? undefined : message.id
    const request = new AbortController()
    if (id !== undefined) this.#open.set(id, request)
    const fail = (error: unknown) => {
      this.#open.delete(id)
      this.#events?.failed(id, error)
    }
    // Progress reports keep a long call's stream, and its time limit, alive, so every call asks for them.
    const params = message.method === 'tools/call' ? (message.params as { _meta?: object }) : undefined
    const sent = params ? { ...message, params: { ...params, _meta: { ...params._meta, progressToken: id } } } : message
    const onRequestStreamEnd = () => this.#open.has(id) && fail(new Failure('serverCutOff'))
    return this.#transport
      ?.send(sent as JSONRPCMessage, { headers, requestSignal: request.signal, onRequestStreamEnd })
      .catch(fail)
  }

  setProtocolVersion(version: string): void {
    this.#version = version
    this.#transport?.setProtocolVersion?.(version)
  }

  hangUp(id: number): boolean {
    this.#open.get(id)?.abort()
    this.#open.delete(id)
    return this.#remote.type === 'http' && this.#version === STATELESS_VERSION
  }

  async close(): Promise<void> {
    this.#closed = true
    // Only a courtesy, so it may fail: a server that does not hear it drops the session by itself.
    const goodbye = this.#transport?.terminateSession?.().catch(() => {})
    if (goodbye) await within(goodbye, GOODBYE_MS)
    await this.#transport?.close()
  }

  async #fetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const sse = this.#remote.type === 'sse'
    const post = init.method === 'POST'
    // Streamable HTTP works without its GET stream, unless a call is being resumed on it.
    const needed = post || sse || new Headers(init.headers).has('last-event-id')
    const response = await fetch(url, init).catch(error => {
      const cause = reasonOf(error)
      if (!init.signal?.aborted && (needed || cause === 'ECONNREFUSED'))
        this.#lose(new Failure('serverUnreachable', { cause }))
      throw error
    })
    const { status, body, headers } = response
    const isStream = headers.get('content-type')?.includes('text/event-stream')
    if (post && (status >= 400 || (status === 200 && !isStream))) return this.#readReply(response)
    if (status >= 400 && needed) {
      await body?.cancel()
      if (this.#hasExpired(status)) this.#lose(new Failure('serverCutOff'))
      if (sse) this.#lose(new Failure('serverStatus', { status }))
    }
    if (!sse || post || !body || !isStream) return response
    const { readable, writable } = new TransformStream()
    // The SDK reads what is left of the stream first.
    const ended = () => setImmediate(() => this.#events?.lost(new Failure('serverCutOff')))
    body.pipeTo(writable).then(ended, ended)
    return new Response(readable, response)
  }

  /** The standard says 404 for an unknown session, and many servers say 400. */
  #hasExpired(status: number): boolean {
    return this.#version !== undefined && this.#version !== STATELESS_VERSION && (status === 404 || status === 400)
  }

  /** Throws what a reply says went wrong. The SDK would drop an error that names no request, and leave its call waiting. */
  async #readReply(response: Response): Promise<Response> {
    const { status } = response
    const body = await response.text()
    if (this.#hasExpired(status)) throw new Failure('serverSessionExpired', { status })
    const message = errorIn(body)
    const isAnswer = status === 200 || ((status === 400 || status === 404) && typeof message?.id === 'number')
    if (message && isAnswer) throw rpcFailure(message.error)
    if (status >= 400) throw new Failure('serverStatus', { status })
    // A gateway's own JSON. The SDK would answer it with pages of its validator's findings.
    if (this.#remote.type === 'http' && body.startsWith('{') && !body.includes('"jsonrpc"')) throw rpcFailure(body)
    return new Response(body, response)
  }

  #lose(failure: Failure): never {
    this.#events?.lost(failure)
    throw failure
  }
}
