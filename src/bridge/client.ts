import { Failure, isFailure } from '../core/failure.ts'
import { META, RPC_ERROR, STATELESS_VERSION } from '../core/mcp.ts'
import { PRODUCT } from '../core/product.ts'
import type { Call } from '../core/tool.ts'
import { type Fields, isRecord } from '../core/values.ts'

export interface Message {
  readonly jsonrpc?: '2.0'
  readonly id?: number | string
  readonly method?: string
  readonly params?: unknown
  readonly result?: unknown
  readonly error?: unknown
}

export interface ConnectionEvents {
  message(message: Message): void
  /** One request will get no reply. */
  failed(id: unknown, error: unknown): void
  /** No request will. */
  lost(error: unknown): void
}

/** A way to one server. After `start`, it reports through its events and never throws. */
export interface ServerConnection {
  start(events: ConnectionEvents): Promise<void>
  /** Where messages can overtake each other, the promise tells when this one has arrived. */
  send(message: Message, headers?: Readonly<Record<string, string>>): Promise<void> | undefined
  setProtocolVersion?(version: string): void
  /** Hangs up on one request. Returns whether that is all it takes to cancel it. */
  hangUp?(id: number): boolean
  close(): Promise<void>
}

export interface RequestOptions {
  /** When it aborts, the request is given up and the server is told. */
  readonly signal?: AbortSignal
  /** Only a cancellation counts, and not the loss of the caller's connection. */
  readonly outlivesCaller?: boolean
  readonly onProgress?: Call['onProgress']
  readonly headers?: Readonly<Record<string, string>>
}

interface Pending {
  readonly method: string
  readonly options: RequestOptions
  readonly resolve: (result: Fields) => void
  readonly reject: (error: unknown) => void
  readonly timer: NodeJS.Timeout
  readonly onAbort: () => void
}

interface ClientEvents {
  toolsChanged(): void
  lost(error: unknown): void
}

const STATELESS_META = { [META.version]: STATELESS_VERSION, [META.capabilities]: {}, [META.client]: PRODUCT }

/** A server's JSON-RPC error. */
export function rpcFailure(error: unknown): Failure {
  const { code, message } = isRecord(error) ? error : { code: undefined, message: error }
  return new Failure('serverError', {
    rpcCode: code,
    message: typeof message === 'string' ? message : 'JSON-RPC error',
  })
}

function isAbandoned({ signal, outlivesCaller }: RequestOptions): boolean {
  return signal?.aborted === true && (!outlivesCaller || isFailure(signal.reason, 'callCancelled'))
}

/** JSON-RPC over one connection, for one life of it. The SDK's client validates each message at three times this cost. */
export class Client {
  readonly connection: ServerConnection
  /** Set for a server that follows the revision without a handshake. */
  stateless = false
  /** Counts the progress reports, which show that a server is alive though it answers nothing. */
  progressReports = 0
  readonly #pending = new Map<unknown, Pending>()
  #nextId = 1
  #ended: unknown
  #closing: Promise<void> | undefined

  constructor(connection: ServerConnection) {
    this.connection = connection
  }

  start(events: ClientEvents): Promise<void> {
    return this.connection.start({
      message: message => this.#receive(message, events),
      failed: (id, error) => this.#take(id)?.reject(error),
      lost: error => {
        if (this.#ended) return
        this.#end(error)
        events.lost(error)
      },
    })
  }

  /** Gives up after `seconds` with neither a reply nor a progress report, and tells the server. */
  request(method: string, params: object, seconds: number, options: RequestOptions = {}): Promise<Fields> {
    return new Promise((resolve, reject) => {
      if (this.#ended) throw this.#ended
      if (isAbandoned(options)) throw new Failure('serverCallAbandoned')
      const id = this.#nextId++
      const wantsMeta = this.stateless || options.onProgress
      const _meta = wantsMeta && {
        ...(this.stateless && STATELESS_META),
        ...(options.onProgress && { progressToken: id }),
      }
      // First, because arguments that cannot be written out throw, and must leave nothing pending.
      void this.connection.send(
        { jsonrpc: '2.0', id, method, params: _meta ? { ...params, _meta } : params },
        options.headers,
      )
      const timer = setTimeout(() => this.#giveUp(id, new Failure('serverSilent', { seconds })), seconds * 1000)
      const onAbort = () => isAbandoned(options) && this.#giveUp(id, new Failure('serverCallAbandoned'))
      options.signal?.addEventListener('abort', onAbort)
      this.#pending.set(id, { method, options, resolve, reject, timer, onAbort })
    })
  }

  notify(method: string, params?: object): Promise<void> | undefined {
    return this.connection.send({ jsonrpc: '2.0', method, params })
  }

  close(error: unknown = new Failure('serverStopped')): Promise<void> {
    this.#end(error)
    this.#closing ??= this.connection.close()
    return this.#closing
  }

  #giveUp(id: number, error: Failure): void {
    const pending = this.#take(id)
    if (!pending) return
    const told = this.connection.hangUp?.(id)
    if (!told && pending.method !== 'initialize') void this.notify('notifications/cancelled', { requestId: id })
    pending.reject(error)
  }

  #end(error: unknown): void {
    this.#ended ??= error
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error)
  }

  #take(id: unknown): Pending | undefined {
    const pending = this.#pending.get(id)
    if (!pending) return undefined
    this.#pending.delete(id)
    clearTimeout(pending.timer)
    pending.options.signal?.removeEventListener('abort', pending.onAbort)
    return pending
  }

  #receive({ id, method, params, result, error }: Message, events: ClientEvents): void {
    if (this.#ended) return
    if (method === undefined) {
      const pending = this.#take(typeof id === 'string' ? Number(id) : id)
      if (!error) pending?.resolve(isRecord(result) ? result : {})
      else pending?.reject(rpcFailure(error))
    } else if (typeof id === 'string' || typeof id === 'number') {
      const answer =
        method === 'ping' ? { result: {} } : { error: { code: RPC_ERROR.method, message: 'Method not found' } }
      void this.connection.send({ jsonrpc: '2.0', id, ...answer })
    } else if (method === 'notifications/tools/list_changed') events.toolsChanged()
    else if (method === 'notifications/progress' && isRecord(params)) this.#onProgress(params)
    else if (method === 'notifications/cancelled' && isRecord(params)) {
      // This is how a server ends a subscription.
      if (this.#pending.get(params.requestId)?.method === 'subscriptions/listen')
        this.#take(params.requestId)?.resolve({})
    }
  }

  #onProgress({ progressToken, message, progress, total }: Fields): void {
    const pending = this.#pending.get(progressToken)
    if (!pending) return
    this.progressReports++
    pending.timer.refresh()
    const amount =
      typeof progress === 'number' ? { progress, total: typeof total === 'number' ? total : undefined } : undefined
    pending.options.onProgress?.(typeof message === 'string' ? message : '', amount)
  }
}
