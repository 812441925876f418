import { type Cause, dialCause, endingCause } from './causes.ts'
import { type Channel, openChannel } from './channel.ts'
import type { SessionOptions } from './session.ts'
import type { TokenLocks } from './token-locks.ts'
import { DialError, dial } from './websocket/dial.ts'
import { CLOSE } from './websocket/frames.ts'

export const PONG_WITHIN_MS = 5000
/** Shorter pieces of an address are words such as `mcp`, not secrets. */
const MIN_SECRET_CHARS = 6

export interface Target {
  readonly url: string
  readonly headers: Readonly<Record<string, string>>
}

/** One attempt to reach an access point: its turn on the token, the dial, and the socket until it closes. */
export class Link {
  channel: Channel | undefined
  openedAt: number | undefined
  /** Resolves with the channel, or with nothing if the link ended without one. */
  readonly opened: Promise<Channel | undefined>
  /** Resolves once the tools were listed, or the link ended. */
  readonly listed: Promise<void>
  /** Resolves when nothing of the link is left: with the cause, or with nothing if we ended it. */
  readonly ended: Promise<Cause | undefined>
  readonly #options: Omit<SessionOptions, 'send'>
  readonly #cancel = new AbortController()

  constructor(target: Target, locks: TokenLocks, options: Omit<SessionOptions, 'send'>) {
    const opened = Promise.withResolvers<Channel | undefined>()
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
    return this.channel?.socket.open ?? false
  }

  /** Starts the pings, or follows a change of `heartbeatMs`. */
  keepAlive(): void {
    this.channel?.socket.keepAlive(this.#options.config.current.heartbeatMs, PONG_WITHIN_MS)
  }

  /** Closes once the calls in flight are answered. New calls still run for `graceMs`. */
  async retire(graceMs: number): Promise<void> {
    this.#cancel.abort()
    await this.channel?.session.retire(graceMs)
    await this.close(CLOSE.normal)
  }

  async close(code: number = CLOSE.goingAway): Promise<void> {
    this.#cancel.abort()
    void this.channel?.socket.close(code)
    await this.ended
  }

  async #run(target: Target, locks: TokenLocks, onOpen: (channel: Channel) => void): Promise<Cause | undefined> {
    const { signal } = this.#cancel
    const release = await locks.acquire(target.url)
    const dials = !signal.aborted
    try {
      if (!dials) return undefined
      const channel = openChannel(await dial(target.url, target.headers, signal), this.#options)
      this.channel = channel
      this.openedAt = Date.now()
      this.keepAlive()
      if (signal.aborted) void channel.socket.close()
      else onOpen(channel)
      const ending = await channel.socket.closed
      return signal.aborted ? undefined : endingCause(ending, text => this.#scrub(text, target.url))
    } catch (error) {
      return signal.aborted ? undefined : dialCause(error instanceof DialError ? error.fault : { kind: 'address' })
    } finally {
      release(dials)
    }
  }

  /** The config does not know the secrets of an address that is only being tested, and a reason may cut one short. */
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
