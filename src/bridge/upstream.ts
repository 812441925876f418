import { setTimeout as sleep } from 'node:timers/promises'
import { isDeepStrictEqual } from 'node:util'
import { LATE, within } from '../core/deadline.ts'
import { Failure, isFailure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import type { Arguments, ToolListing } from '../core/tool.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { causeOf } from '../messages/failures/index.ts'
import { Client, type RequestOptions } from './client.ts'
import { RemoteConnection } from './remote.ts'
import { callTool, greet, listTools } from './requests.ts'
import type { ServerStatus } from './status.ts'
import { StdioConnection } from './stdio.ts'
import type { Target } from './target.ts'

const FIRST_RETRY_MS = 250
const LAST_RETRY_MS = 30_000
const HEALTHY_MS = 10_000
/** A call waits for a restart that is due this soon. */
const SOON_MS = 2000
/** After a session has expired, its other calls get this long to be turned away too, so that they are sent again. */
const EXPIRY_MS = 2000
/** Together these two find a mute remote server within two minutes. */
const CHECK_EVERY_MS = 45_000
const CHECK_WITHIN_S = 60
/** A subscription to changes of the tools is renewed after this long, or this soon after it has ended. */
const SUBSCRIPTION_S = 86_400
const RESUBSCRIBE_MS = 5000

export interface UpstreamEvents {
  ready(tools: readonly ToolListing[]): void
  /** The tools of a server that is up, which need not have changed. */
  listed(tools: readonly ToolListing[]): void
  listFailed(cause: Text): void
  failed(cause: Text): void
  output(line: string): void
}

/** How a server of the older SSE transport answers a POST to its stream's address. */
const refusesPosts = (error: unknown) => isFailure(error, 'serverStatus') && [404, 405].includes(error.values.status)

/** Keeps one server up. Each attempt has a client of its own, and the events of older ones are ignored. */
export class Upstream {
  readonly target: Target
  /** Resolves when the first attempt is over, however it went. */
  readonly tried: Promise<unknown>
  readonly #events: UpstreamEvents
  /** The current client, and older ones that are still closing. */
  readonly #clients = new Set<Client>()
  readonly #stopped = new AbortController()
  #client: Client | undefined
  /** The current client, once its tools are listed. */
  #ready: Client | undefined
  /** The client whose health is being checked. */
  #checking: Client | undefined
  #offersTools = true
  #attempt: Promise<unknown>
  /** Resolves once earlier processes are gone. */
  #released: Promise<unknown>
  /** The next attempt while down, and the health checks while up. */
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

  async call(tool: ToolListing, args: Arguments, options: RequestOptions): Promise<Fields> {
    for (let mayRepeat = true; ; mayRepeat = false) {
      const client = this.#ready ?? (await this.#waitForClient())
      try {
        return await callTool(client, tool, args, this.target.answerWithin, options)
      } catch (error) {
        if (mayRepeat && isFailure(error, 'serverSessionExpired')) this.#lose(client, error)
        else {
          // The error may be a server's own way of saying that it has forgotten the session.
          if (this.target.type !== 'stdio' && !isFailure(error, 'serverCallAbandoned')) void this.#check(client)
          throw error
        }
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

  async #waitForClient(): Promise<Client> {
    // Trying an address costs nothing, where starting a program that keeps crashing does.
    const due = this.target.type !== 'stdio' || (this.#retryAt ?? 0) - Date.now() <= SOON_MS
    if (!this.#client && due && !this.#stopped.signal.aborted) this.#attempt = this.#connect()
    await this.#attempt
    if (this.#ready) return this.#ready
    throw new Failure('serverNotRunning', { cause: this.#failure?.lastError })
  }

  /** Never rejects. */
  async #connect(target = this.target): Promise<void> {
    const output = (line: string) => {
      // The same crash report at every attempt would push all else out of the log. Its last line is in `lastError`.
      if (this.#ready || this.#failures < 2) this.#events.output(line)
    }
    const client = new Client(
      target.type === 'stdio' ? new StdioConnection(target, output) : new RemoteConnection(target),
    )
    clearTimeout(this.#timer)
    this.#retryAt = undefined
    this.#client = client
    this.#clients.add(client)
    try {
      await this.#released
      if (this.#client !== client) return
      const tools = await within(this.#start(client), target.startWithin * 1000, this.#stopped.signal)
      if (tools === LATE) throw new Failure('serverSlowToStart', { seconds: target.startWithin })
      if (this.#client !== client) return
      this.#ready = client
      this.#upAt = Date.now()
      this.#ups++
      if (target.type !== 'stdio') this.#timer = setInterval(() => void this.#check(client), CHECK_EVERY_MS)
      this.#events.ready(tools)
    } catch (error) {
      if (target.type !== 'http' || this.#client !== client || !refusesPosts(error)) return this.#lose(client, error)
      // MCP asks clients to try SSE next. Editors do, so their configs often give such a server no type.
      void client.close().then(() => this.#clients.delete(client))
      return this.#connect({ ...target, type: 'sse' })
    }
  }

  /** Starts the client and returns its first list of tools. Later lists go to `events.listed`. */
  async #start(client: Client): Promise<ToolListing[]> {
    // The limit on the whole start comes first, with its better message.
    const seconds = this.target.startWithin + 1
    let changedMeanwhile = false
    let listing = true
    const list = async () => {
      listing = true
      try {
        for (let round = 0; ; round++) {
          changedMeanwhile = false
          const tools = await this.#list(client, seconds)
          if (!changedMeanwhile || round === 2) return tools
        }
      } finally {
        listing = false
      }
    }
    const toolsChanged = () => {
      changedMeanwhile = true
      if (listing) return
      list()
        .then(tools => this.#client === client && this.#events.listed(tools))
        .catch(error => this.#client === client && this.#events.listFailed(causeOf(error)))
    }
    const { promise: lost, reject } = Promise.withResolvers<never>()
    const started = client.start({
      toolsChanged,
      lost: error => {
        reject(error)
        this.#lose(client, error)
      },
    })
    await Promise.race([started, lost])
    const { tools } = await greet(client, seconds)
    this.#offersTools = tools !== undefined
    if (client.stateless && isRecord(tools) && tools.listChanged) this.#subscribe(client, toolsChanged)
    return list()
  }

  /** A server with only prompts or resources may refuse the request. It is healthy, and has nothing for us. */
  async #list(client: Client, seconds: number): Promise<ToolListing[]> {
    try {
      const tools = await listTools(client, seconds)
      this.#offersTools = true
      return tools
    } catch (error) {
      if (this.#offersTools || !isFailure(error, 'serverError')) throw error
      return []
    }
  }

  /** A stateless server tells of changed tools only while a request for that is open. */
  #subscribe(client: Client, toolsChanged: () => void): void {
    const renew = () => {
      if (this.#client !== client) return
      this.#subscribe(client, toolsChanged)
      toolsChanged()
    }
    const later = () => void setTimeout(renew, RESUBSCRIBE_MS).unref()
    client
      .request('subscriptions/listen', { notifications: { toolsListChanged: true } }, SUBSCRIPTION_S)
      .then(later, error => {
        if (!isFailure(error, 'serverError')) later()
        else if (this.#client === client) this.#events.listFailed(causeOf(error))
      })
  }

  /**
   * Finds a remote server that has gone mute or has forgotten the session. It lists the tools, because servers answer a
   * ping without a session, and the stateless revision has none. Never rejects.
   */
  async #check(client: Client): Promise<void> {
    if (this.#ready !== client || this.#checking === client) return
    this.#checking = client
    const { progressReports } = client
    try {
      const tools = await this.#list(client, CHECK_WITHIN_S)
      if (this.#ready === client) this.#events.listed(tools)
    } catch (error) {
      const atWork = isFailure(error, 'serverSilent') && client.progressReports > progressReports
      const rateLimited = isFailure(error, 'serverStatus') && error.values.status === 429
      if (!atWork && !rateLimited) this.#lose(client, error)
    } finally {
      if (this.#checking === client) this.#checking = undefined
    }
  }

  #lose(client: Client, error: unknown): void {
    if (this.#client !== client) return
    const wasReady = this.#ready === client
    if (this.#healthy) this.#failures = 0
    this.#client = undefined
    this.#ready = undefined
    const expired = isFailure(error, 'serverSessionExpired')
    // A call that was not itself turned away may have run, so it must not fail with the error that has it sent again.
    const release = () =>
      client.close(expired ? new Failure('serverCutOff') : error).then(() => this.#clients.delete(client))
    if (expired) void sleep(EXPIRY_MS, 0, { signal: this.#stopped.signal }).then(release, release)
    else this.#released = Promise.all([this.#released, release()]).then(() => {})

    const lastError = causeOf(error)
    // Every logged start gets its end logged. Attempts that keep failing in the same way are logged once.
    if (wasReady || !isDeepStrictEqual(lastError, this.#failure?.lastError)) this.#events.failed(lastError)
    this.#failure = { lastError, lastErrorAt: Date.now() }
    const delay = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS)
    this.#retryAt = Date.now() + delay
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#attempt = this.#connect()
    }, delay)
  }
}
