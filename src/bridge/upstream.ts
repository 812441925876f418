import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { LATE, within } from '../core/deadline.ts'
import type { Level } from '../core/log.ts'
import { PRODUCT } from '../core/product.ts'
import type { Text } from '../core/text.ts'
import type { Arguments, ToolListing } from '../core/tool.ts'
import { isRecord } from '../core/values.ts'
import { Client, RpcError, type Watch } from './client.ts'
import { Fault, SessionExpired, textOf } from './fault.ts'
import { RemoteChannel } from './remote.ts'
import type { ServerStatus } from './status.ts'
import { StdioChannel } from './stdio.ts'
import type { Target } from './target.ts'

const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 30_000
const HEALTHY_MS = 10_000
/** A call waits for a restart that is due this soon. */
const SOON_MS = 2000
/** How long the calls of an expired session get to be turned away too, and so be sent again. */
const EXPIRY_MS = 2000
const PING_MS = 30_000
const MAX_PAGES = 100

export interface UpstreamEvents {
  listed(tools: readonly ToolListing[]): void
  report(level: Level, text: Text): void
  output(line: string): void
}

async function listTools(client: Client, seconds: number): Promise<ToolListing[]> {
  const tools = new Map<string, ToolListing>()
  let cursor: unknown
  for (let page = 0; page === 0 || (cursor && page < MAX_PAGES); page++) {
    const result = await client.request('tools/list', cursor ? { cursor } : {}, seconds)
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

/** Keeps one server up. Each attempt has a client of its own, and the events of older ones are ignored. */
export class Upstream {
  readonly target: Target
  /** Resolves when the first attempt is over, however it went. */
  readonly tried: Promise<unknown>
  readonly #events: UpstreamEvents
  readonly #clients = new Set<Client>()
  readonly #stopped = new AbortController()
  #client: Client | undefined
  #ready: Client | undefined
  #attempt: Promise<unknown>
  #released: Promise<unknown>
  /** The next attempt while down, and the next ping while up. */
  #timer: NodeJS.Timeout | undefined
  #failures = 0
  #ups = 0
  #upAt = 0
  #retryAt: number | undefined
  #failure: { lastError: Text; lastErrorAt: number } | undefined

  /** Starts once `after` is done: the process that it replaces may hold a port or a lock. */
  constructor(target: Target, events: UpstreamEvents, after: Promise<unknown>) {
    this.target = target
    this.#events = events
    this.#released = after
    this.#attempt = this.#connect()
    this.tried = this.#attempt
  }

  status(): Pick<ServerStatus, 'state' | 'lastError' | 'lastErrorAt' | 'retryAt' | 'restarts'> {
    const state = this.#ready ? 'ready' : this.#client ? 'starting' : 'failed'
    return { state, ...(!this.#healthy && this.#failure), retryAt: this.#retryAt, restarts: Math.max(0, this.#ups - 1) }
  }

  async call(name: string, args: Arguments, watch: Watch): Promise<Record<string, unknown>> {
    for (let again = true; ; again = false) {
      const client = this.#ready ?? (await this.#awaited())
      try {
        return await client.request('tools/call', { name, arguments: args }, this.target.answerWithin, watch)
      } catch (error) {
        if (!(again && error instanceof SessionExpired)) throw error
        this.#lose(client, error)
      }
    }
  }

  async close(): Promise<void> {
    this.#stopped.abort()
    clearTimeout(this.#timer)
    this.#client = undefined
    this.#ready = undefined
    await Promise.all([this.#released, ...[...this.#clients].map(client => client.close())])
  }

  get #healthy(): boolean {
    return this.#ready !== undefined && Date.now() - this.#upAt >= HEALTHY_MS
  }

  async #awaited(): Promise<Client> {
    // Trying an address costs nothing, where starting a program that keeps crashing does.
    const due = this.target.type !== 'stdio' || (this.#retryAt ?? 0) - Date.now() <= SOON_MS
    if (!this.#client && due && !this.#stopped.signal.aborted) this.#attempt = this.#connect()
    await this.#attempt
    if (this.#ready) return this.#ready
    const { zh = '', en = '' } = this.#failure?.lastError ?? {}
    throw new Fault(`服务没有在运行，没有执行。${zh}`, `It is not running, so nothing was done. ${en}`)
  }

  /** Never rejects. */
  async #connect(): Promise<void> {
    const { target } = this
    const output = (line: string) => {
      // The same crash report at every attempt would push all else out of the log. Its last line is in `lastError`.
      if (this.#ready || this.#failures < 2) this.#events.output(line)
    }
    const client = new Client(target.type === 'stdio' ? new StdioChannel(target, output) : new RemoteChannel(target))
    clearTimeout(this.#timer)
    this.#retryAt = undefined
    this.#client = client
    this.#clients.add(client)
    try {
      await this.#released
      if (this.#client !== client) return
      const tools = await within(this.#greet(client), target.startWithin * 1000, this.#stopped.signal)
      if (tools === LATE) {
        throw new Fault(
          `${target.startWithin} 秒内没有完成 MCP 握手。请确认它是 MCP 服务，或者调大 timeout。`,
          `It did not finish the MCP handshake in ${target.startWithin} s. Check that it is an MCP server, or raise its timeout.`,
        )
      }
      if (this.#client !== client) return
      this.#ready = client
      this.#upAt = Date.now()
      this.#ups++
      if (target.type !== 'stdio') this.#timer = setInterval(() => this.#ping(client), PING_MS)
      this.#events.report('info', { zh: `已就绪，有 ${tools.length} 个工具。`, en: `Ready; tools: ${tools.length}.` })
      this.#events.listed(tools)
    } catch (error) {
      this.#lose(client, error)
    }
  }

  async #greet(client: Client): Promise<ToolListing[]> {
    // The limit on the whole handshake comes first, with its better message.
    const seconds = this.target.startWithin + 1
    let stale = false
    let listing = true
    const list = async () => {
      listing = true
      try {
        for (let round = 0; ; round++) {
          stale = false
          const tools = await listTools(client, seconds)
          if (!stale || round === 2) return tools
        }
      } finally {
        listing = false
      }
    }
    const relist = async () => {
      const tools = await list()
      if (this.#client === client) this.#events.listed(tools)
    }
    const { promise: lost, reject } = Promise.withResolvers<never>()
    const started = client.start({
      toolsChanged: () => {
        stale = true
        if (!listing) relist().catch(error => this.#client === client && this.#events.report('warn', textOf(error)))
      },
      lost: error => {
        reject(error)
        this.#lose(client, error)
      },
    })
    await Promise.race([started, lost])
    const greeting = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: PRODUCT }
    const { protocolVersion, capabilities } = await client.request('initialize', greeting, seconds)
    client.channel.setProtocolVersion?.(String(protocolVersion))
    await client.notify('notifications/initialized')
    // A server with only prompts or resources is healthy, and has nothing for us.
    const offersTools = isRecord(capabilities) && 'tools' in capabilities
    return list().catch(error => (error instanceof RpcError && !offersTools ? [] : Promise.reject(error)))
  }

  /** Finds a half-open link or a forgotten session. A server at work may be unable to answer, so it is left alone. */
  #ping(client: Client): void {
    if (client.busy) return
    client.request('ping', {}, this.target.startWithin).catch(error => {
      if (!(error instanceof RpcError || client.busy)) this.#lose(client, error)
    })
  }

  #lose(client: Client, error: unknown): void {
    if (this.#client !== client) return
    if (this.#healthy) this.#failures = 0
    this.#client = undefined
    this.#ready = undefined
    const release = () => client.close(error).then(() => this.#clients.delete(client))
    if (error instanceof SessionExpired)
      void sleep(EXPIRY_MS, 0, { signal: this.#stopped.signal }).then(release, release)
    else this.#released = Promise.all([this.#released, release()]).then(() => {})

    const lastError = textOf(error)
    if (this.#failures === 0 || !isDeepStrictEqual(lastError, this.#failure?.lastError)) {
      this.#events.report('error', {
        zh: `${lastError.zh} 会自动重试。`,
        en: `${lastError.en} It will be tried again.`,
      })
    }
    this.#failure = { lastError, lastErrorAt: Date.now() }
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS)
    this.#retryAt = Date.now() + delay
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#attempt = this.#connect()
    }, delay)
  }
}
