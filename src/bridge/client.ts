import { isRecord } from '../core/values.ts'
import { Fault } from './fault.ts'

export interface Message {
  readonly jsonrpc?: '2.0'
  readonly id?: number | string
  readonly method?: string
  readonly params?: unknown
  readonly result?: unknown
  readonly error?: unknown
}

export interface ChannelEvents {
  message(message: Message): void
  /** One request will get no reply. */
  failed(id: unknown, error: unknown): void
  /** No request will. */
  lost(error: unknown): void
}

/** A way to one server. After `start`, it reports through its events and never throws. */
export interface Channel {
  start(events: ChannelEvents): Promise<void>
  /** Where messages can overtake each other, the promise tells when this one has arrived. */
  send(message: Message): Promise<void> | undefined
  setProtocolVersion?(version: string): void
  close(): Promise<void>
}

/** The server answered with a JSON-RPC error. */
export class RpcError extends Error {
  constructor(error: unknown) {
    const words = isRecord(error) ? error.message : error
    super(typeof words === 'string' ? words : 'JSON-RPC error')
  }
}

interface Pending {
  readonly resolve: (result: Record<string, unknown>) => void
  readonly reject: (error: unknown) => void
  readonly timer: NodeJS.Timeout
  readonly onProgress: Watch['onProgress']
}

/** How the asker follows one request. */
export interface Watch {
  readonly signal?: AbortSignal
  readonly onProgress?: (message: string, amount?: { progress: number; total?: number }) => void
}

interface ClientEvents {
  toolsChanged(): void
  lost(error: unknown): void
}

/** JSON-RPC over one channel, for one life of it. The SDK's client validates each message at three times this cost. */
export class Client {
  readonly channel: Channel
  readonly #pending = new Map<unknown, Pending>()
  #nextId = 1
  #ended: unknown
  #closing: Promise<void> | undefined

  constructor(channel: Channel) {
    this.channel = channel
  }

  get busy(): boolean {
    return this.#pending.size > 0
  }

  start(events: ClientEvents): Promise<void> {
    return this.channel.start({
      message: message => this.#receive(message, events),
      failed: (id, error) => this.#take(id)?.reject(error),
      lost: error => {
        if (this.#ended) return
        this.#end(error)
        events.lost(error)
      },
    })
  }

  /** Gives up after `seconds` with no word about this request, or when the signal aborts, and tells the server. */
  request(
    method: string,
    params: object,
    seconds: number,
    { signal, onProgress }: Watch = {},
  ): Promise<Record<string, unknown>> {
    if (signal?.aborted) return Promise.reject(signal.reason)
    if (this.#ended) return Promise.reject(this.#ended)
    const id = this.#nextId++
    // First, because arguments that cannot be written out throw, and must leave nothing pending.
    void this.channel.send({
      jsonrpc: '2.0',
      id,
      method,
      params: onProgress ? { ...params, _meta: { progressToken: id } } : params,
    })
    const cancel = (error: Fault) => {
      const pending = this.#take(id)
      if (pending && method === 'tools/call') void this.notify('notifications/cancelled', { requestId: id })
      pending?.reject(error)
    }
    const reply = new Promise<Record<string, unknown>>((resolve, reject) => {
      const silent = () => cancel(new Fault(`${seconds} 秒内没有回应。`, `It gave no answer within ${seconds} s.`))
      this.#pending.set(id, { resolve, reject, onProgress, timer: setTimeout(silent, seconds * 1000) })
    })
    if (!signal) return reply
    const abandon = () => cancel(new Fault('调用方已断开。', 'The caller has gone.'))
    signal.addEventListener('abort', abandon)
    return reply.finally(() => signal.removeEventListener('abort', abandon))
  }

  notify(method: string, params?: object): Promise<void> | undefined {
    return this.channel.send({ jsonrpc: '2.0', method, params })
  }

  close(error: unknown = new Fault('服务已停止。', 'It was stopped.')): Promise<void> {
    this.#end(error)
    this.#closing ??= this.channel.close()
    return this.#closing
  }

  #end(error: unknown): void {
    this.#ended ??= error
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error)
  }

  #take(id: unknown): Pending | undefined {
    const pending = this.#pending.get(id)
    this.#pending.delete(id)
    clearTimeout(pending?.timer)
    return pending
  }

  #receive({ id, method, params, result, error }: Message, events: ClientEvents): void {
    if (this.#ended) return
    if (method === undefined) {
      const pending = this.#take(typeof id === 'string' ? Number(id) : id)
      if (!error) pending?.resolve(isRecord(result) ? result : {})
      else pending?.reject(new RpcError(error))
    } else if (typeof id === 'string' || typeof id === 'number') {
      const answer = method === 'ping' ? { result: {} } : { error: { code: -32601, message: 'Method not found' } }
      void this.channel.send({ jsonrpc: '2.0', id, ...answer })
    } else if (method === 'notifications/tools/list_changed') events.toolsChanged()
    else if (method === 'notifications/progress' && isRecord(params)) {
      const { progressToken, message, progress, total } = params
      const pending = this.#pending.get(progressToken)
      pending?.timer.refresh()
      const amount =
        typeof progress === 'number' ? { progress, total: typeof total === 'number' ? total : undefined } : undefined
      pending?.onProgress?.(typeof message === 'string' ? message : '', amount)
    }
  }
}
