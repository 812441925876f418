import { type Cause, endingFailure, toCause } from './causes.ts'
import type { SessionOptions } from './session.ts'
import { openSocketSession, type SocketSession } from './socket-session.ts'
import type { TokenLocks } from './token-locks.ts'
import { dial } from './websocket/dial.ts'
import { CLOSE } from './websocket/frames.ts'

export const PONG_WITHIN_MS = 5000
/** A broker opens the socket before it checks the token, so a new socket proves nothing for this long. */
export const REFUSAL_WITHIN_MS = 2000
/** Shorter pieces of an address are words such as `mcp`, not secrets. */
const MIN_SECRET_CHARS = 6

export interface Target {
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
}

/** One attempt to reach an access point: it waits until its token is free, dials, and lasts until the socket closes. */
export class Link {
  /** Set once the socket has opened. */
  peer: SocketSession | undefined
  openedAt: number | undefined
  /** Resolves when the socket opens, or with nothing if the link ended before that. */
  readonly opened: Promise<SocketSession | undefined>
  /** Resolves once the tools were listed, or the link ended. */
  readonly listed: Promise<void>
  /** Resolves when nothing of the link is left: with the cause, or with nothing if we ended it. */
  readonly ended: Promise<Cause | undefined>
  readonly #options: Omit<SessionOptions, 'send'>
  readonly #cancel = new AbortController()

  constructor(target: Target, locks: TokenLocks, options: Omit<SessionOptions, 'send'>) {
    const opened = Promise.withResolvers<SocketSession | undefined>()
    const listed = Promise.withResolvers<void>()
    this.opened = opened.promise
    this.listed = listed.promise
    this.#options = {
      ...options,
      onEvent: event => {
        if (event.kind === 'listed') listed.resolve()
        options.onEvent?.(event)
      },
    }
    this.ended = this.#run(target, locks, opened.resolve).finally(() => {
      opened.resolve(undefined)
      listed.resolve()
    })
  }

  get open(): boolean {
    return this.peer?.socket.open ?? false
  }

  /** Starts the pings, or follows a change of `heartbeatMs`. */
  keepAlive(): void {
    this.peer?.socket.keepAlive(this.#options.config.current.heartbeatMs, PONG_WITHIN_MS)
  }

  /** Closes once the calls in flight are answered. New calls still run for `graceMs`. */
  async retire(graceMs: number): Promise<void> {
    this.#cancel.abort()
    await this.peer?.session.retire(graceMs)
    await this.close(CLOSE.normal)
  }

  async close(code: number = CLOSE.goingAway): Promise<void> {
    this.#cancel.abort()
    void this.peer?.socket.close(code)
    await this.ended
  }

  async #run(target: Target, locks: TokenLocks, onOpen: (peer: SocketSession) => void): Promise<Cause | undefined> {
    const { signal } = this.#cancel
    const release = await locks.acquire(target.url)
    const dials = !signal.aborted
    try {
      if (!dials) return undefined
      const peer = openSocketSession(await dial(target.url, target.headers, signal), this.#options)
      this.peer = peer
      this.openedAt = Date.now()
      this.keepAlive()
      if (signal.aborted) void peer.socket.close()
      else onOpen(peer)
      const ending = await peer.socket.closed
      return signal.aborted ? undefined : toCause(endingFailure(ending, text => this.#scrub(text, target.url)))
    } catch (error) {
      return signal.aborted ? undefined : toCause(error)
    } finally {
      release(dials)
    }
  }

  /**
   * Cuts a close reason where it begins to quote the address. The config's own redaction would miss an address that is
   * only being tested, and a token that the peer cut short.
   */
  #scrub(reason: string, url: string): string {
    const { pathname, search, searchParams, username, password } = new URL(url)
    const secrets = [pathname, search, ...searchParams.values(), username, password].join(' ')
    for (let at = 0; at + MIN_SECRET_CHARS <= reason.length; at++) {
      if (secrets.includes(reason.slice(at, at + MIN_SECRET_CHARS)))
        return `${this.#options.config.redact(reason.slice(0, at))}***`
    }
    return this.#options.config.redact(reason)
  }
}
