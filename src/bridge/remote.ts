import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js'
import type { JSONRPCMessage } from '@modelcontextprotocol/sdk/types.js'
import { within } from '../core/deadline.ts'
import { messageOf } from '../core/failure.ts'
import { isRecord } from '../core/values.ts'
import type { Channel, ChannelEvents, Message } from './client.ts'
import { Fault, SessionExpired } from './fault.ts'

const GOODBYE_MS = 500

export interface Remote {
  readonly type: 'sse' | 'http'
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
}

function statusFault(status: number): Fault {
  if (status === 401 || status === 403) {
    return new Fault(
      `服务拒绝了凭据（HTTP ${status}）。请检查 headers 里的令牌。`,
      `It refused the credentials (HTTP ${status}). Check the token in its headers.`,
    )
  }
  const wrongPlace = status === 400 || status === 404 || status === 405
  return new Fault(
    `服务返回了 HTTP ${status}。${wrongPlace ? '请检查 url，以及 type 应该是 sse 还是 http。' : ''}`,
    `It answered HTTP ${status}.${wrongPlace ? ' Check its url, and whether its type is sse or http.' : ''}`,
  )
}

function causeOf(error: unknown): unknown {
  return error instanceof Error && isRecord(error.cause) ? (error.cause.code ?? error.cause.message) : messageOf(error)
}

function networkFault(error: unknown): Fault {
  const why = causeOf(error)
  return new Fault(
    `连不上服务（${why}）。请确认它在运行，并检查 url。`,
    `It cannot be reached (${why}). Check that it is running, and its url.`,
  )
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

const cutOff = () => new Fault('连接中断了。', 'The connection was cut.')

/** The SDK's SSE and Streamable HTTP transports, watched at `fetch` because they keep quiet about a lost stream. */
export class RemoteChannel implements Channel {
  readonly #remote: Remote
  /** Requests whose stream the SDK can resume. */
  readonly #resumable = new Set<unknown>()
  #transport: (Transport & { terminateSession?(): Promise<void> }) | undefined
  #events: ChannelEvents | undefined
  #greeted = false
  #closed = false

  constructor(remote: Remote) {
    this.#remote = remote
  }

  async start(events: ChannelEvents): Promise<void> {
    const Remote =
      this.#remote.type === 'sse'
        ? (await import('@modelcontextprotocol/sdk/client/sse.js')).SSEClientTransport
        : (await import('@modelcontextprotocol/sdk/client/streamableHttp.js')).StreamableHTTPClientTransport
    if (this.#closed) return
    const { address, headers } = requestOf(this.#remote)
    this.#events = events
    this.#transport = new Remote(address, { requestInit: { headers }, fetch: (url, init) => this.#fetch(url, init) })
    this.#transport.onmessage = message => events.message(message)
    await this.#transport.start()
  }

  send(message: Message): Promise<void> | undefined {
    const id = message.method === undefined ? undefined : message.id
    // Progress reports keep a long call's stream, and its time limit, alive.
    const progress = message.method === 'tools/call' && isRecord(message.params)
    const sent = progress ? { ...message, params: { ...message.params, _meta: { progressToken: id } } } : message
    let streaming = id !== undefined
    const onresumptiontoken = () => {
      if (streaming) this.#resumable.add(id)
      streaming = false
    }
    return this.#transport
      ?.send(sent as JSONRPCMessage, { onresumptiontoken })
      .catch(error => this.#events?.failed(id, error))
  }

  setProtocolVersion(version: string): void {
    this.#greeted = true
    this.#transport?.setProtocolVersion?.(version)
  }

  async close(): Promise<void> {
    this.#closed = true
    // A courtesy: a server that does not hear it drops the session by itself.
    const goodbye = this.#transport?.terminateSession?.().catch(() => {})
    if (goodbye) await within(goodbye, GOODBYE_MS)
    await this.#transport?.close()
  }

  async #fetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const sse = this.#remote.type === 'sse'
    const post = init.method === 'POST'
    // Streamable HTTP works without its GET stream, unless a call is being resumed on it.
    const resumed = new Headers(init.headers).has('last-event-id')
    const needed = post || sse || resumed
    const response = await fetch(url, init).catch(error => {
      if (needed || causeOf(error) === 'ECONNREFUSED') this.#lose(networkFault(error))
      throw error
    })
    if (response.status >= 400 && needed) {
      await response.body?.cancel()
      // The standard says 404 for an unknown session, and many servers say 400.
      const expired = this.#greeted && (response.status === 404 || response.status === 400)
      if (post) throw expired ? new SessionExpired(response.status) : statusFault(response.status)
      if (sse || expired) this.#lose(expired ? cutOff() : statusFault(response.status))
    }
    if (!response.body || !response.headers.get('content-type')?.includes('text/event-stream')) return response
    if (!sse && !post) return response
    const { readable, writable } = new TransformStream()
    // The SDK reads what is left of the stream first.
    const ended = () => setImmediate(() => this.#streamEnded(sse, init.body))
    response.body.pipeTo(writable).then(ended, ended)
    return new Response(readable, response)
  }

  #streamEnded(sse: boolean, request: unknown): void {
    if (sse) this.#events?.lost(cutOff())
    else {
      const { id } = JSON.parse(String(request))
      if (!this.#resumable.delete(id)) this.#events?.failed(id, cutOff())
    }
  }

  #lose(fault: Fault): never {
    this.#events?.lost(fault)
    throw fault
  }
}
