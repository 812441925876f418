import type { Duplex } from 'node:stream'
import { isFailure, messageOf } from '../../core/failure.ts'
import { CLOSE, encodeFrames, type Frame, OPCODE, type Role } from './frames.ts'
import { FrameReader } from './reader.ts'

export const MAX_MESSAGE_BYTES = 4 * 2 ** 20
/** With this much unsent we stop reading, so a peer that never reads cannot ask for more. */
export const MAX_BACKLOG_BYTES = 2 ** 20
const CLOSE_TIMEOUT_MS = 2000

/** A connection whose HTTP upgrade is done. `head` is what arrived together with it. */
export interface Upgraded {
  readonly stream: Duplex
  readonly head: Buffer
  readonly role: Role
}

export interface Ending {
  /** `peer` and `us` sent the first close frame; `fault` is the peer breaking the protocol; `lost` had no close frame. */
  readonly by: 'peer' | 'us' | 'fault' | 'silence' | 'lost'
  readonly code: number
  readonly reason: string
  /** What `onMessage` threw, if that ended the connection. */
  readonly error?: unknown
}

/** One RFC 6455 connection, in either role, with no extensions. It never throws or emits an error: it ends. */
export class Socket {
  /** Resolves once the TCP connection is gone. */
  readonly closed: Promise<Ending>
  readonly #stream: Duplex
  readonly #role: Role
  readonly #reader: FrameReader
  #ending: Ending | undefined
  #queue: Frame[] = []
  #onSent: (() => void)[] = []
  #check: { readonly answer: PromiseWithResolvers<boolean>; readonly timer: NodeJS.Timeout } | undefined
  #heartbeat: { readonly everyMs: number; readonly timer: NodeJS.Timeout } | undefined
  #closeTimer: NodeJS.Timeout | undefined

  /** `onMessage` is first called in a later tick. */
  constructor(
    { stream, head, role }: Upgraded,
    onMessage: (data: Buffer, binary: boolean) => void,
    maxBytes = MAX_MESSAGE_BYTES,
  ) {
    this.#stream = stream
    this.#role = role
    this.#reader = new FrameReader(role, maxBytes, {
      message: (data, binary) => {
        if (!this.#ending) onMessage(data, binary)
      },
      ping: payload => this.#enqueue(OPCODE.pong, payload),
      close: (code, reason) => {
        this.#sendClose({ by: 'peer', code, reason }, '')
        stream.end()
      },
    })
    const { promise, resolve } = Promise.withResolvers<Ending>()
    this.closed = promise
    const finish = () => {
      clearTimeout(this.#closeTimer)
      clearInterval(this.#heartbeat?.timer)
      this.#settleCheck(false)
      resolve(this.#lose(''))
    }
    stream.on('error', error => this.#lose(messageOf(error)))
    stream.on('close', finish)
    if (stream.closed) finish()
    stream.on('end', () => {
      this.#lose('')
      this.#closeTimer ??= setTimeout(() => stream.destroy(), CLOSE_TIMEOUT_MS)
      stream.end()
    })
    stream.on('drain', () => stream.resume())
    if (head.length > 0) stream.unshift(head)
    stream.on('data', chunk => this.#receive(chunk))
  }

  get open(): boolean {
    return !this.#ending
  }

  /** A string goes as text. `onSent` runs once the frame was written to a peer that is still there, or never. */
  send(data: string | Buffer, onSent?: () => void): void {
    if (this.#ending) return
    if (onSent) this.#onSent.push(onSent)
    this.#enqueue(typeof data === 'string' ? OPCODE.text : OPCODE.binary, data)
  }

  /** Pings, and drops the connection unless some byte arrives within `graceMs`. Resolves with whether one did. */
  check(graceMs: number): Promise<boolean> {
    if (this.#ending) return Promise.resolve(false)
    if (!this.#check) {
      // If our own process was stalled, the answer may be waiting unread: let the event loop poll once first.
      const timer: NodeJS.Timeout = setTimeout(() => setImmediate(() => this.#dropIfSilent(timer)), graceMs)
      this.#check = { answer: Promise.withResolvers(), timer }
      this.#enqueue(OPCODE.ping, '')
    }
    return this.#check.answer.promise
  }

  /** Repeats `check`. Calling it again with the same interval changes nothing. */
  keepAlive(everyMs: number, graceMs: number): void {
    if (this.#ending || this.#heartbeat?.everyMs === everyMs) return
    clearInterval(this.#heartbeat?.timer)
    this.#heartbeat = { everyMs, timer: setInterval(() => void this.check(graceMs), everyMs) }
  }

  /** Sends what is queued and starts the close handshake. Messages that still arrive are dropped. */
  close(code: number = CLOSE.normal, reason = ''): Promise<Ending> {
    this.#sendClose({ by: 'us', code, reason }, reason)
    return this.closed
  }

  #receive(chunk: Buffer): void {
    if (this.#check) this.#settleCheck(true)
    // After a fault the rest is read and dropped, because closing with unread bytes would reset our close frame away.
    if (this.#stream.writableEnded) return
    try {
      this.#reader.push(chunk)
    } catch (error) {
      const ending = isFailure(error, 'linkBadFrame')
        ? { code: error.values.closeCode, reason: error.values.reason }
        : { code: CLOSE.internalError, reason: 'internal error', error }
      this.#sendClose({ by: 'fault', ...ending }, ending.reason)
      this.#stream.end()
    }
  }

  #enqueue(opcode: number, payload: string | Buffer): void {
    if (this.#ending) return
    // The tick ends after its promise jobs, so the replies to one chunk of requests share one write.
    if (this.#queue.push({ opcode, payload, size: Buffer.byteLength(payload) }) === 1) process.nextTick(this.#flush)
  }

  readonly #flush = (): void => {
    const frames = this.#queue
    const callbacks = this.#onSent
    this.#queue = []
    if (callbacks.length > 0) this.#onSent = []
    const stream = this.#stream
    if (frames.length === 0 || !stream.writable) return
    stream.write(encodeFrames(frames, this.#role), callbacks.length > 0 ? this.#confirm(callbacks) : undefined)
    if (stream.writableLength > MAX_BACKLOG_BYTES) stream.pause()
  }

  #confirm(callbacks: readonly (() => void)[]): (error?: Error | null) => void {
    return error => {
      // Node reports no error for a write that was cut off by `destroy`.
      if (error || this.#stream.destroyed || (this.#ending && this.#ending.by !== 'us')) return
      for (const callback of callbacks) callback()
    }
  }

  #sendClose(ending: Ending, reason: string): void {
    if (this.#ending) return
    const payload = Buffer.from(`..${reason}`)
    payload.writeUInt16BE(ending.code)
    this.#enqueue(OPCODE.close, ending.code === CLOSE.noStatus ? '' : payload)
    this.#ending = ending
    this.#flush()
    this.#closeTimer = setTimeout(() => this.#stream.destroy(), CLOSE_TIMEOUT_MS)
  }

  #lose(reason: string): Ending {
    this.#ending ??= { by: 'lost', code: CLOSE.abnormal, reason }
    return this.#ending
  }

  #settleCheck(alive: boolean): void {
    clearTimeout(this.#check?.timer)
    this.#check?.answer.resolve(alive)
    this.#check = undefined
  }

  #dropIfSilent(expired: NodeJS.Timeout): void {
    if (this.#check?.timer !== expired) return
    this.#ending ??= { by: 'silence', code: CLOSE.abnormal, reason: '' }
    this.#stream.destroy()
  }
}
