import { setImmediate as nextTurn } from 'node:timers/promises'
import type { LiveConfig } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { coerce } from '../core/coerce.ts'
import { LATE, within } from '../core/deadline.ts'
import { messageOf } from '../core/failure.ts'
import { PRODUCT } from '../core/product.ts'
import { type Arguments, type Call, type Reply, textResult } from '../core/tool.ts'
import { isRecord } from '../core/values.ts'
import type { Toolbox } from '../toolbox/index.ts'
import { type Listing, listingOf } from './listing.ts'
import { type RunningCall, RunningCalls } from './running-calls.ts'

export const SERVER_ERROR = -32000
const MAX_IN_FLIGHT = 256
const XIAOZHI_VERSION = '2024-11-05'
const NEWEST_VERSION = '2025-11-25'
export const PROTOCOL_VERSIONS = [XIAOZHI_VERSION, '2025-03-26', '2025-06-18', NEWEST_VERSION]

const ERROR = { parse: -32700, request: -32600, method: -32601, params: -32602, internal: -32603, busy: -32000 }
const CAPABILITIES = {
  experimental: {},
  prompts: { listChanged: false },
  resources: { subscribe: false, listChanged: false },
  tools: { listChanged: false },
}
const FIXED_RESULTS = new Map([
  ['ping', '{}'],
  ['resources/list', '{"resources":[]}'],
  ['resources/templates/list', '{"resourceTemplates":[]}'],
  ['prompts/list', '{"prompts":[]}'],
])
const BUSY = `这个连接上同时进行的调用已到上限 ${MAX_IN_FLIGHT} 个，这一次没有执行。请稍后再试。`
const RETIRING = '设置刚刚更新，正在重新连接，这一次没有执行。请过几秒再说一次。'
const BAD_ARGUMENTS = '参数 arguments 必须是 JSON 对象，这一次没有执行。请按工具的参数说明再调用一次。'
/** What a call gets beyond `replyWithinMs` before its connection stops waiting for it. */
const RETIRE_SLACK_MS = 5000
/** Requests come in runs, and one that crosses our close frame can get no reply. This much silence ends a run. */
const QUIET_MS = 1000
/** The pause that will do once half of the grace is used up. */
const HURRIED_QUIET_MS = 200
const QUIET_WITHIN_MS = 1000

/** Extra JSON-RPC methods by name. What one returns is the `result`. */
export type Methods = Readonly<Record<string, (params: Arguments, caller: Caller) => unknown>>

export type SessionEvent =
  { readonly kind: 'listed'; readonly listing: Listing } | { readonly kind: 'call'; readonly tool: string }

export interface SessionOptions {
  readonly config: LiveConfig
  readonly toolbox: Pick<Toolbox, 'list' | 'settled' | 'call'>
  readonly caller: Caller
  /** Writes one JSON message, which has no line break. It calls `onSent` only if the message really went out. */
  readonly send: (json: string, onSent?: () => void) => void
  /** Writes a notification about a call that is still running. Without it, `send` does. */
  readonly notify?: (json: string) => void
  /** Takes a cancellation in place of this session, where each message has a session of its own. */
  readonly onCancel?: (requestId: unknown) => void
  readonly methods?: Methods
  /** Set on WebSockets, the only place where `sendInitializedNotification` applies. */
  readonly announces?: boolean
  readonly onEvent?: (event: SessionEvent) => void
}

type Id = string | number | null

export function errorMessage(id: Id, code: number, message: string): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message } })
}

function resultMessage(id: Id, resultJson: string): string {
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${resultJson}}`
}

/** `onSent` runs inside a stream's callback, where a throw would end the process. */
function harmless(onSent: () => void): () => void {
  return () => {
    try {
      onSent()
    } catch {
      // The reply has left, so there is nobody to tell. At worst it counts as unheard.
    }
  }
}

function argumentsOf(given: unknown): Arguments | undefined {
  if (isRecord(given)) return given
  if (given === undefined || given === null || (Array.isArray(given) && given.length === 0)) return {}
  if (typeof given === 'string' && /^(null)?$/.test(given.trim())) return {}
  const read = coerce({ type: 'object' }, given)
  return isRecord(read) ? read : undefined
}

/**
 * The tool provider's side of MCP on one connection of any kind. It keeps no order of messages, because a broker
 * interleaves many conversations on one socket: ids repeat, handshakes repeat, and a call needs no handshake.
 */
export class McpSession {
  /** Whether any request has arrived. */
  asked = false
  initialized = false
  /** The tools that this connection was last given. */
  listed: Listing | undefined
  readonly #options: SessionOptions
  readonly #gone = new AbortController()
  readonly #calls = new RunningCalls()
  #closed = false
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

  /** Takes one message and never throws. `request` gets one reply, `invalid` has had its error, `none` gets nothing. */
  receive(text: string): 'request' | 'invalid' | 'none' {
    if (this.#closed) return 'none'
    let message: unknown
    try {
      message = JSON.parse(text)
    } catch {
      return this.#reject(null, ERROR.parse, 'Parse error: the message is not JSON')
    }
    if (!isRecord(message))
      return this.#reject(null, ERROR.request, 'Invalid request: send one JSON object, not a batch')
    const { id: given = null, method, params } = message
    const id = typeof given === 'string' || typeof given === 'number' ? given : null
    if (typeof method !== 'string') {
      // A broker greets and complains with responses. Answering one could start an endless exchange.
      if ('result' in message || 'error' in message) return 'none'
      return this.#reject(id, ERROR.request, 'Invalid request: method must be a string')
    }
    if (method === 'notifications/cancelled' && isRecord(params)) {
      if (this.#options.onCancel) this.#options.onCancel(params.requestId)
      else this.cancel(params.requestId)
    }
    // Older brokers give notifications an id.
    if (given === null || method.startsWith('notifications/')) return 'none'
    if (id === null) return this.#reject(null, ERROR.request, 'Invalid request: id must be a string or a number')
    this.asked = true
    this.#activeAt = performance.now()
    this.#dispatch(id, method, isRecord(params) ? params : {})
    return 'request'
  }

  /** Aborts a running call, which then gets no reply. Returns whether there was one. */
  cancel(requestId: unknown): boolean {
    const found = this.#calls.cancel(requestId)
    if (found) this.#leave()
    return found
  }

  /** Resolves once no request is unanswered, or the session is closed. */
  idle(): Promise<void> {
    if (this.#inFlight === 0 || this.#closed) return Promise.resolve()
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
    while (!this.#closed) {
      if ((await within(this.idle(), deadline - performance.now())) === LATE) return
      const now = performance.now()
      const quietMs = now < this.#refuseCallsFrom - graceMs / 2 ? QUIET_MS : HURRIED_QUIET_MS
      const waitMs = Math.min(this.#activeAt + quietMs, lastChance) - now
      if (waitMs <= 0) return
      await within(new Promise(() => {}), waitMs, this.#gone.signal)
      // Timers run before sockets are read, so a request may be waiting.
      await nextTurn()
    }
  }

  /** The connection is gone: calls in flight see their signal abort, and their replies are dropped. */
  close(): void {
    this.#closed = true
    this.#idle?.resolve()
    this.#gone.abort()
    this.#calls.cancelAll()
  }

  #dispatch(id: string | number, method: string, params: Arguments): void {
    const { methods, send, caller } = this.#options
    const fixed = FIXED_RESULTS.get(method)
    const extra = methods && Object.hasOwn(methods, method) ? methods[method] : undefined
    if (method === 'tools/call') this.#callTool(id, params)
    else if (method === 'initialize') this.#initialize(id, params.protocolVersion)
    else if (method === 'tools/list') this.#answerLater(id, () => this.#list())
    else if (fixed) send(resultMessage(id, fixed))
    else if (extra) this.#answerLater(id, async () => JSON.stringify((await extra(params, caller)) ?? {}))
    else this.#reject(id, ERROR.method, 'Method not found')
  }

  #initialize(id: Id, asked: unknown): void {
    const { config, send, announces } = this.#options
    const { serverName, sendInitializedNotification } = config.current
    const negotiates = this.caller.kind !== 'device' && typeof asked === 'string' && asked > XIAOZHI_VERSION
    const protocolVersion = !negotiates ? XIAOZHI_VERSION : PROTOCOL_VERSIONS.includes(asked) ? asked : NEWEST_VERSION
    const serverInfo = { name: serverName, version: PRODUCT.version }
    send(resultMessage(id, JSON.stringify({ protocolVersion, capabilities: CAPABILITIES, serverInfo })))
    if (announces && sendInitializedNotification) send('{"jsonrpc":"2.0","method":"notifications/initialized"}')
    this.initialized = true
  }

  async #list(): Promise<string> {
    const { toolbox, onEvent } = this.#options
    await toolbox.settled()
    const listing = listingOf(toolbox, this.caller)
    if (!this.#closed) {
      this.listed = listing
      onEvent?.({ kind: 'listed', listing })
    }
    return `{"tools":[${listing.join(',')}]}`
  }

  #callTool(id: string | number, { name, arguments: given, _meta: meta }: Arguments): void {
    if (typeof name !== 'string' || name === '') {
      this.#reject(id, ERROR.params, 'Invalid params: name must be the name of a tool')
      return
    }
    const { toolbox, send, onEvent } = this.#options
    const args = argumentsOf(given)
    const retiring = this.#refuseCallsFrom !== Number.POSITIVE_INFINITY && performance.now() >= this.#refuseCallsFrom
    if (!args || retiring || this.#inFlight >= MAX_IN_FLIGHT) {
      // These are results, because after a JSON-RPC error Xiaozhi either gives up or sends the same call again.
      send(resultMessage(id, JSON.stringify(textResult(!args ? BAD_ARGUMENTS : retiring ? RETIRING : BUSY))))
      return
    }
    this.#inFlight++
    onEvent?.({ kind: 'call', tool: name })
    const running = this.#calls.start(id)
    const onProgress = isRecord(meta) ? this.#progressReporter(running, meta.progressToken) : undefined
    toolbox.call(name, args, { caller: this.caller, signal: running.controller.signal, onProgress }).then(
      reply => this.#answerCall(running, reply),
      error => this.#failCall(running, error),
    )
  }

  #progressReporter(running: RunningCall, progressToken: unknown): Call['onProgress'] {
    if (typeof progressToken !== 'string' && typeof progressToken !== 'number') return undefined
    const { config, send, notify = send } = this.#options
    let last = 0
    return (message: string, amount?: { progress: number; total?: number }) => {
      if (running.state !== 'running') return
      last = amount?.progress ?? last + 1
      const params = {
        progressToken,
        progress: last,
        total: amount?.total,
        message: config.redact(message) || undefined,
      }
      notify(JSON.stringify({ jsonrpc: '2.0', method: 'notifications/progress', params }))
    }
  }

  #answerCall(running: RunningCall, { result, onSent }: Reply): void {
    if (running.state === 'cancelled') return
    let json: string
    try {
      json = JSON.stringify(result)
    } catch (error) {
      this.#failCall(running, error)
      return
    }
    running.state = 'answered'
    // Until the reply has left, a lost connection must still abort the call's signal.
    const sent = () => {
      this.#calls.forget(running)
      if (!running.maybeCancelled) onSent?.()
    }
    if (!onSent) this.#calls.forget(running)
    this.#finish(resultMessage(running.id, json), onSent && harmless(sent))
  }

  #failCall(running: RunningCall, error: unknown): void {
    if (running.state === 'cancelled') return
    running.state = 'answered'
    this.#calls.forget(running)
    this.#fail(running.id, error)
  }

  #answerLater(id: Id, resultJson: () => Promise<string>): void {
    if (this.#inFlight >= MAX_IN_FLIGHT) {
      this.#reject(id, ERROR.busy, BUSY)
      return
    }
    this.#inFlight++
    resultJson().then(
      json => this.#finish(resultMessage(id, json)),
      error => this.#fail(id, error),
    )
  }

  #fail(id: Id, error: unknown): void {
    this.#finish(errorMessage(id, ERROR.internal, this.#options.config.redact(messageOf(error))))
  }

  #finish(json: string, onSent?: () => void): void {
    if (!this.#closed) this.#options.send(json, onSent)
    this.#leave()
  }

  #leave(): void {
    this.#activeAt = performance.now()
    if (--this.#inFlight > 0 || !this.#idle) return
    this.#idle.resolve()
    this.#idle = undefined
  }

  #reject(id: Id, code: number, message: string): 'invalid' {
    this.#options.send(errorMessage(id, code, message))
    return 'invalid'
  }
}
