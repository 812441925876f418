import { setImmediate as nextTurn } from 'node:timers/promises'
import type { LiveConfig } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { coerce } from '../core/coerce.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import { languageOf } from '../core/gate.ts'
import type { Log } from '../core/log.ts'
import { HANDSHAKE_VERSIONS, META, RPC_ERROR, STATELESS_VERSION } from '../core/mcp.ts'
import { PRODUCT } from '../core/product.ts'
import type { Text } from '../core/text.ts'
import { type Arguments, type Call, type Reply, textResult } from '../core/tool.ts'
import { type Fields, isRecord } from '../core/values.ts'
import { causeOf } from '../messages/failures/index.ts'
import { linkLog, rpc } from '../messages/transport.ts'
import type { Toolbox } from '../toolbox/index.ts'
import { type Listing, listingOf } from './listing.ts'
import { errorMessage, type Incoming, notification, type Request, readMessage, resultMessage } from './rpc.ts'
import { type RunningCall, RunningCalls } from './running-calls.ts'

const MAX_IN_FLIGHT = 256
const XIAOZHI_VERSION = '2024-11-05'
const CAPABILITIES = {
  experimental: {},
  prompts: { listChanged: false },
  resources: { subscribe: false, listChanged: false },
  tools: { listChanged: false },
}
const EMPTY_LISTS = new Map([
  ['resources/list', { resources: [] }],
  ['resources/templates/list', { resourceTemplates: [] }],
  ['prompts/list', { prompts: [] }],
])
/** A list depends on the caller's rights, which can change at any moment. */
const NO_CACHING = { ttlMs: 0, cacheScope: 'private' }
/** What a call gets beyond `replyWithinMs` before its connection stops waiting for it. */
const RETIRE_SLACK_MS = 5000
/** Requests come in bursts, and one that crosses our close frame gets no reply. This much silence ends a burst. */
const QUIET_MS = 1000
/** The silence that is enough once half of the grace period is over. */
const HURRIED_QUIET_MS = 200
/** How long after the grace period a connection still waits for that silence. */
const QUIET_WITHIN_MS = 1000

/** Extra JSON-RPC methods by name. What one returns is the `result`. */
export type Methods = Readonly<Record<string, (params: Arguments, caller: Caller) => unknown>>

export type SessionEvent =
  | { readonly kind: 'firstRequest' }
  | { readonly kind: 'listed'; readonly listing: Listing }
  | { readonly kind: 'call'; readonly tool: string }

export interface SessionOptions {
  readonly config: LiveConfig
  readonly toolbox: Pick<Toolbox, 'list' | 'settled' | 'call'>
  /** Takes the errors that nobody expected. */
  readonly log?: Log
  readonly caller: Caller
  /** Writes one JSON message, which has no line break. It calls `onSent` only if the message really went out. */
  readonly send: (json: string, onSent?: () => void) => void
  /** Writes a notification about a request that is not answered yet. Without it, `send` does. */
  readonly notify?: (json: string) => void
  readonly methods?: Methods
  /** Set on WebSockets, the only place where `sendInitializedNotification` applies. */
  readonly announces?: boolean
  readonly onEvent?: (event: SessionEvent) => void
}

function argumentsOf(given: unknown): Arguments | undefined {
  if (isRecord(given)) return given
  if (given === undefined || given === null || (Array.isArray(given) && given.length === 0)) return {}
  if (typeof given === 'string' && /^(null)?$/.test(given.trim())) return {}
  const read = coerce({ type: 'object' }, given)
  return isRecord(read) ? read : undefined
}

/**
 * The tool provider's side of MCP on one connection of any kind. It expects no order of messages, because a broker
 * interleaves many conversations on one socket: ids repeat, handshakes repeat, and a call needs no handshake.
 */
export class McpSession {
  /** Whether any request has arrived. */
  asked = false
  /** Whether the client has shaken hands, or follows the revision that needs no handshake. */
  initialized = false
  /** The tools that this connection was last given. */
  listed: Listing | undefined
  readonly #options: SessionOptions
  readonly #closed = new AbortController()
  readonly #calls = new RunningCalls()
  #open = true
  #inFlight = 0
  #idle: PromiseWithResolvers<void> | undefined
  #refuseCallsFrom = Number.POSITIVE_INFINITY
  /** When a request last arrived or was answered. */
  #activeAt = Number.NEGATIVE_INFINITY

  constructor(options: SessionOptions) {
    this.#options = options
  }

  get caller(): Caller {
    return this.#options.caller
  }

  /** Takes one message and never throws. A call reaches the toolbox before this returns, so calls keep their order. */
  receive(json: string): void {
    this.handle(readMessage(json))
  }

  /** As `receive`, for a message that is read already. Returns false for a request whose method does not exist. */
  handle(message: Incoming): boolean {
    if (!this.#open || message.kind === 'ignored') return true
    if (message.kind === 'cancel') this.cancel(message.id)
    else if (message.kind === 'invalid') {
      this.#options.send(errorMessage(message.id, message.code, this.#inLanguage(message.text), message.data))
    } else {
      if (!this.asked) this.#options.onEvent?.({ kind: 'firstRequest' })
      this.asked = true
      this.initialized ||= message.stateless
      this.#activeAt = performance.now()
      return this.#dispatch(message)
    }
    return true
  }

  /** Aborts a running call, which then gets no reply. Returns whether there was one. */
  cancel(requestId: unknown): boolean {
    const found = this.#calls.cancel(requestId)
    if (found) this.#countAnswered()
    return found
  }

  /** Resolves once no request is unanswered, or the session is closed. */
  idle(): Promise<void> {
    if (this.#inFlight === 0 || !this.#open) return Promise.resolve()
    this.#idle ??= Promise.withResolvers()
    return this.#idle.promise
  }

  /** Waits for a quiet moment, at which the connection can close with nothing lost. New calls run for `graceMs` more. */
  async retire(graceMs: number): Promise<void> {
    this.#refuseCallsFrom = Math.min(this.#refuseCallsFrom, performance.now() + graceMs)
    const { replyWithinMs, promptTimeoutMs } = this.#options.config.current
    const deadline = this.#refuseCallsFrom + (this.caller.voice ? replyWithinMs : promptTimeoutMs) + RETIRE_SLACK_MS
    // A peer that never pauses is told for a while that its calls did not run, and is then closed on all the same.
    const lastChance = this.#refuseCallsFrom + QUIET_WITHIN_MS
    while (this.#open) {
      if ((await within(this.idle(), deadline - performance.now())) === LATE) return
      const now = performance.now()
      const quietMs = now < this.#refuseCallsFrom - graceMs / 2 ? QUIET_MS : HURRIED_QUIET_MS
      const waitMs = Math.min(this.#activeAt + quietMs, lastChance) - now
      if (waitMs <= 0) return
      await within(new Promise(() => {}), waitMs, this.#closed.signal)
      // Timers run before sockets are read, so a request may be waiting.
      await nextTurn()
    }
  }

  /** The connection is gone: calls in flight see their signal abort, and their replies are dropped. */
  close(): void {
    this.#open = false
    this.#idle?.resolve()
    this.#closed.abort()
    this.#calls.abortAll()
  }

  #dispatch(request: Request): boolean {
    const { methods, send, notify = send, caller } = this.#options
    const { id, method, params, stateless } = request
    const answer = (result: Fields) => send(this.#reply(request, result))
    const extra = methods && Object.hasOwn(methods, method) ? methods[method] : undefined
    if (method === 'tools/call') this.#callTool(request)
    else if (method === 'tools/list') this.#answerLater(request, () => this.#list(request))
    else if (EMPTY_LISTS.has(method)) answer({ ...EMPTY_LISTS.get(method), ...(stateless && NO_CACHING) })
    else if (!stateless && method === 'initialize') this.#initialize(request)
    else if (!stateless && method === 'ping') answer({})
    else if (stateless && method === 'server/discover') {
      answer({ supportedVersions: [STATELESS_VERSION], capabilities: CAPABILITIES, ...NO_CACHING })
    } else if (stateless && method === 'subscriptions/listen') {
      // No notifications are on offer, so the subscription is acknowledged as empty and ends at once.
      const _meta = { [META.subscription]: id }
      notify(notification('notifications/subscriptions/acknowledged', { _meta, notifications: {} }))
      answer({ _meta })
    } else if (extra) {
      this.#answerLater(request, async () => resultMessage(id, JSON.stringify((await extra(params, caller)) ?? {})))
    } else {
      send(errorMessage(id, RPC_ERROR.method, this.#inLanguage(rpc.noSuchMethod)))
      return false
    }
    return true
  }

  #reply({ id, stateless }: Request, result: Fields): string {
    if (!stateless) return resultMessage(id, JSON.stringify(result))
    const _meta = { ...(isRecord(result._meta) && result._meta), [META.server]: this.#serverInfo }
    return resultMessage(id, JSON.stringify({ ...result, resultType: 'complete', _meta }))
  }

  get #serverInfo() {
    return { name: this.#options.config.current.serverName, version: PRODUCT.version }
  }

  #initialize(request: Request): void {
    const { config, send, announces } = this.#options
    const asked = request.params.protocolVersion
    const negotiates = this.caller.kind !== 'device' && typeof asked === 'string' && asked > XIAOZHI_VERSION
    const protocolVersion = !negotiates
      ? XIAOZHI_VERSION
      : HANDSHAKE_VERSIONS.includes(asked)
        ? asked
        : HANDSHAKE_VERSIONS.at(-1)
    send(this.#reply(request, { protocolVersion, capabilities: CAPABILITIES, serverInfo: this.#serverInfo }))
    if (announces && config.current.sendInitializedNotification) send(notification('notifications/initialized'))
    this.initialized = true
  }

  async #list(request: Request): Promise<string> {
    const { toolbox, onEvent } = this.#options
    await toolbox.settled()
    const listing = listingOf(toolbox, this.caller)
    if (this.#open) {
      this.listed = listing
      onEvent?.({ kind: 'listed', listing })
    }
    const tools = `[${listing.join(',')}]`
    if (request.stateless) return this.#reply(request, { tools: JSON.parse(tools), ...NO_CACHING })
    return resultMessage(request.id, `{"tools":${tools}}`)
  }

  #callTool(request: Request): void {
    const { toolbox, send, onEvent, caller } = this.#options
    const { name, arguments: given, _meta: meta } = request.params
    if (typeof name !== 'string' || name === '') {
      send(errorMessage(request.id, RPC_ERROR.params, this.#inLanguage(rpc.noToolName)))
      return
    }
    const args = argumentsOf(given)
    const retiring = this.#activeAt >= this.#refuseCallsFrom
    if (!args || retiring || this.#inFlight >= MAX_IN_FLIGHT) {
      const why = !args ? rpc.badArguments : retiring ? rpc.reconnecting : rpc.busy(MAX_IN_FLIGHT)
      // These are results, because after a JSON-RPC error Xiaozhi either gives up or sends the same call again.
      send(this.#reply(request, textResult(this.#inLanguage(why))))
      return
    }
    this.#inFlight++
    onEvent?.({ kind: 'call', tool: name })
    const running = this.#calls.start(request.id)
    const onProgress = isRecord(meta) ? this.#progressReporter(running, meta.progressToken) : undefined
    toolbox.call(name, args, { caller, signal: running.controller.signal, onProgress }).then(
      reply => this.#answerCall(request, running, reply),
      error => this.#failCall(request, running, error),
    )
  }

  #progressReporter(running: RunningCall, progressToken: unknown): Call['onProgress'] {
    if (typeof progressToken !== 'string' && typeof progressToken !== 'number') return undefined
    const { config, send, notify = send } = this.#options
    let progress = 0
    return (words, amount) => {
      if (running.state !== 'running') return
      progress = amount?.progress ?? progress + 1
      const message = config.redactContent(words) || undefined
      notify(notification('notifications/progress', { progressToken, progress, total: amount?.total, message }))
    }
  }

  #answerCall(request: Request, running: RunningCall, { result, onSent }: Reply): void {
    if (running.state === 'aborted') return
    let json: string
    try {
      json = this.#reply(request, result)
    } catch (error) {
      this.#failCall(request, running, error)
      return
    }
    running.state = 'answered'
    // With an `onSent` the call stays on record until its reply has left, so that a lost connection still aborts it.
    if (!onSent) this.#calls.forget(running)
    this.#finish(json, onSent && (() => this.#confirmSent(running, onSent)))
  }

  /** Runs inside a stream's callback, where a throw would end the process. */
  #confirmSent(running: RunningCall, onSent: () => void): void {
    this.#calls.forget(running)
    try {
      if (!running.maybeCancelled) onSent()
    } catch (error) {
      this.#options.log?.add('error', linkLog.fault(causeOf(error)))
    }
  }

  #failCall(request: Request, running: RunningCall, error: unknown): void {
    if (running.state === 'aborted') return
    running.state = 'answered'
    this.#calls.forget(running)
    this.#fail(request, error)
  }

  #answerLater(request: Request, makeReply: () => Promise<string>): void {
    if (this.#inFlight >= MAX_IN_FLIGHT) {
      this.#options.send(errorMessage(request.id, RPC_ERROR.server, this.#inLanguage(rpc.busy(MAX_IN_FLIGHT))))
      return
    }
    this.#inFlight++
    makeReply().then(
      json => this.#finish(json),
      error => this.#fail(request, error),
    )
  }

  #fail({ id }: Request, error: unknown): void {
    const { config, log } = this.#options
    const cause = causeOf(error)
    if (!(error instanceof Failure)) log?.add('error', linkLog.fault(cause))
    this.#finish(errorMessage(id, RPC_ERROR.internal, config.redact(this.#inLanguage(cause))))
  }

  #finish(json: string, onSent?: () => void): void {
    if (this.#open) this.#options.send(json, onSent)
    this.#countAnswered()
  }

  #countAnswered(): void {
    this.#activeAt = performance.now()
    if (--this.#inFlight > 0 || !this.#idle) return
    this.#idle.resolve()
    this.#idle = undefined
  }

  #inLanguage(text: Text): string {
    return text[languageOf(this.#options.config.current, this.caller)]
  }
}
