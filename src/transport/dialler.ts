import { isDeepStrictEqual } from 'node:util'
import type { Config, Device, LiveConfig } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { Failure } from '../core/failure.ts'
import type { Level, Log } from '../core/log.ts'
import { LARGE_LIST_BYTES } from '../core/mcp.ts'
import { maskUrl } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { linkLog } from '../messages/transport.ts'
import type { Toolbox } from '../toolbox/index.ts'
import { type Cause, toCause } from './causes.ts'
import { Link, REFUSAL_WITHIN_MS, type Target } from './link.ts'
import { isOutdated, type Listing, listingOf } from './listing.ts'
import type { SessionEvent } from './session.ts'
import type { DeviceStatus, LastCall, LinkState } from './status.ts'
import type { TokenLocks } from './token-locks.ts'
import { ToolRedials } from './tool-redials.ts'

const HEALTHY_AFTER_MS = 10_000
/**
 * If the broker still holds an older socket on a token, removing it also unregisters the new one, which stays open and
 * gets no requests. The broker takes up to 20 s for that, so a link that is silent for this long is dialled once more.
 */
const UNREGISTERED_AFTER_MS = 30_000
const JITTER = 0.2
const MAX_TOOL_NAME_CHARS = 64

export interface Services {
  readonly config: LiveConfig
  readonly toolbox: Toolbox
  readonly log: Log
}

/** What the config wants of a device. */
export type Plan =
  | { readonly kind: 'off' }
  | { readonly kind: 'duplicate'; readonly of: string }
  | ({ readonly kind: 'dial' | 'held' } & Target)

/** The wait after `step` earlier waits in a row. `random` is in [0, 1). */
export function backoffMs(
  config: Pick<Config, 'reconnectMinMs' | 'reconnectMaxMs'>,
  step: number,
  random: number,
): number {
  return Math.min(config.reconnectMinMs * 2 ** step, config.reconnectMaxMs) * (1 + JITTER * (2 * random - 1))
}

/** Keeps one device connected. It makes a new link for each attempt and ignores all but the newest. */
export class Dialler {
  device: Device
  plan: Plan = { kind: 'off' }
  /** The tools changed after this access point last listed them, on this socket or an earlier one. */
  staleTools = false
  readonly #services: Services
  readonly #locks: TokenLocks
  readonly #caller: Caller
  /** The current link, and older ones that are still answering their calls. */
  readonly #links = new Set<Link>()
  readonly #toolRedials = new ToolRedials()
  #link: Link | undefined
  /** The access point has accepted the current link: it sent a request, or let the time for a refusal pass. */
  #accepted = false
  /** The next dial, or the checks that are due on an open link. */
  #timers: NodeJS.Timeout[] = []
  /** A redial for changed tools that has been put off. */
  #toolsTimer: NodeJS.Timeout | undefined
  #retryAt: number | undefined
  /** Waits since the last healthy link; absent if there has been no trouble since. */
  #step: number | undefined
  #failure: (Cause & { readonly at: number }) | undefined
  /** The access point may have held another socket on this token when we dialled. */
  #mayBeUnregistered = false
  #listed: Listing | undefined
  #opens = 0
  #calls = 0
  #lastCall: LastCall | undefined

  constructor(device: Device, services: Services, locks: TokenLocks) {
    this.device = device
    this.#services = services
    this.#locks = locks
    this.#caller = { kind: 'device', id: device.id, voice: true }
  }

  /** Leaves the link alone unless the plan has changed. */
  follow(device: Device, plan: Plan): void {
    this.device = device
    this.#link?.keepAlive()
    // The owner's own change takes effect at once, however restless a server is.
    this.#toolRedials.reset()
    clearTimeout(this.#toolsTimer)
    this.#toolsTimer = undefined
    if (isDeepStrictEqual(plan, this.plan)) return
    this.plan = plan
    this.#listed = undefined
    this.staleTools = false
    this.#failure = undefined
    if (plan.kind === 'duplicate') this.#recordFailure(toCause(new Failure('linkDuplicate', { first: plan.of })))
    if (plan.kind === 'held') this.#recordFailure(toCause(new Failure('linkHeld')))
    // The old address has lost this device's rights, so it gets no new call.
    this.#restart(linkLog.closedForSettings, 0)
  }

  /** Xiaozhi lists tools once per handshake, so other tools need a new socket. */
  followTools(): void {
    if (!this.#listed) return
    const now = listingOf(this.#services.toolbox, this.#caller)
    this.staleTools = isOutdated(this.#listed, now)
    if (!isOutdated(this.#link?.peer?.session.listed, now)) return
    const waitMs = this.#toolRedials.waitMs(Date.now())
    if (waitMs === 0) {
      this.#toolRedials.record(Date.now())
      this.#restart(linkLog.closedForTools)
    } else if (!this.#toolsTimer) {
      this.#note('warn', linkLog.toolsKeepChanging(Math.ceil(waitMs / 1000)))
      this.#toolsTimer = setTimeout(() => {
        this.#toolsTimer = undefined
        this.followTools()
      }, waitMs + 1)
    }
  }

  reconnect(): void {
    this.#restart(linkLog.closedOnRequest)
  }

  /** The link that is open or being dialled. A device that waits to retry is dialled now. */
  linkNow(): Link | undefined {
    if (!this.#link) this.#dial()
    return this.#link
  }

  status(): DeviceStatus {
    const link = this.#accepted && this.#link?.open ? this.#link : undefined
    const last = this.#lastCall
    return {
      mode: 'endpoint',
      id: this.device.id,
      name: this.device.name || undefined,
      state: this.#state(),
      connected: link !== undefined,
      endpointUrl: maskUrl(this.device.url),
      connectedAt: link?.openedAt,
      reconnects: Math.max(0, this.#opens - 1),
      calls: this.#calls,
      lastCall: last && { ...last, tool: this.#services.config.redact(last.tool) },
      toolsListed: link?.peer?.session.listed?.length,
      lastError: this.#failure?.text,
      lastErrorCode: this.#failure?.code,
      lastErrorAt: this.#failure?.at,
      retryAt: this.#retryAt,
    }
  }

  /** For a device that was removed: resolves once its calls are answered and its sockets are gone. */
  async retire(): Promise<void> {
    this.follow(this.device, { kind: 'off' })
    await Promise.all([...this.#links].map(link => link.ended))
  }

  async close(): Promise<void> {
    this.#accepted = false
    for (const link of this.#links) void link.close()
    await this.retire()
  }

  #state(): LinkState {
    if (this.plan.kind === 'off') return 'disabled'
    if (!this.#link) return 'disconnected'
    if (!this.#accepted || !this.#link.open) return 'connecting'
    return this.#link.peer?.session.asked ? 'connected' : 'waiting'
  }

  #restart(why: Text, graceMs = this.#services.config.current.replyWithinMs): void {
    if (this.#accepted) this.#note('info', why)
    this.#accepted = false
    for (const link of this.#links) void link.retire(graceMs)
    this.#link = undefined
    this.#step = undefined
    this.#dial()
  }

  #dial(): void {
    this.#clearTimers()
    this.#retryAt = undefined
    if (this.plan.kind !== 'dial') return
    const link: Link = new Link(this.plan, this.#locks, {
      ...this.#services,
      caller: this.#caller,
      onEvent: event => this.#onEvent(event, link),
    })
    this.#link = link
    this.#links.add(link)
    void link.opened.then(peer => {
      if (peer && link === this.#link) this.#onOpen()
    })
    void link.ended.then(cause => {
      this.#links.delete(link)
      if (cause && link === this.#link) this.#onEnd(cause, link.peer !== undefined)
    })
  }

  #onOpen(): void {
    // A token that was refused last time gets longer to be refused again.
    this.#after(this.#failure?.code === 'token' ? HEALTHY_AFTER_MS : REFUSAL_WITHIN_MS, () => this.#onAccepted())
    this.#after(HEALTHY_AFTER_MS, () => {
      this.#step = undefined
      this.#failure = undefined
    })
    if (!this.#mayBeUnregistered) return
    this.#after(UNREGISTERED_AFTER_MS, () => {
      this.#mayBeUnregistered = false
      if (this.#state() === 'waiting') this.#restart(linkLog.closedForSilence)
    })
  }

  #onAccepted(): void {
    if (this.#accepted || !this.#link?.open) return
    this.#accepted = true
    this.#opens++
    this.#note('info', linkLog.connected)
  }

  #onEvent(event: SessionEvent, link: Link): void {
    if (event.kind === 'call') {
      this.#calls++
      this.#lastCall = { tool: event.tool.length > MAX_TOOL_NAME_CHARS ? '…' : event.tool, at: Date.now() }
    } else if (link !== this.#link) return
    else if (event.kind === 'firstRequest') this.#onAccepted()
    else {
      this.#listed = event.listing
      this.staleTools = false
      this.#note('info', linkLog.listed(event.listing.length))
      const bytes = Buffer.byteLength(event.listing.join())
      if (bytes > LARGE_LIST_BYTES) this.#note('warn', linkLog.listTooLarge(Math.round(bytes / 1024)))
    }
  }

  #onEnd(cause: Cause, wasOpen: boolean): void {
    this.#clearTimers()
    this.#link = undefined
    this.#recordFailure(cause)
    this.#accepted = false
    this.#mayBeUnregistered ||= cause.code === 'silent' || cause.code === 'lost' || cause.code === 'replaced'
    const waitMs = this.#nextWait(cause, wasOpen)
    this.#retryAt = Date.now() + Math.round(waitMs)
    this.#after(waitMs, () => this.#dial())
  }

  #nextWait({ code }: Cause, wasOpen: boolean): number {
    if (code === 'replaced') this.#step = Number.POSITIVE_INFINITY
    const step = this.#step
    if (step === undefined && wasOpen && code !== 'token') {
      this.#step = 0
      // No wait is needed here, because `TokenLocks` already leaves 250 ms after a socket.
      return 0
    }
    this.#step = (step ?? 0) + 1
    return backoffMs(this.#services.config.current, step ?? 0, Math.random())
  }

  /** Every logged connection gets its drop logged. Attempts that keep failing in the same way are logged once. */
  #recordFailure(cause: Cause): void {
    if (this.#accepted || cause.text.en !== this.#failure?.text.en) this.#note('warn', cause.text)
    this.#failure = { ...cause, at: Date.now() }
  }

  #after(ms: number, action: () => void): void {
    this.#timers.push(setTimeout(action, ms))
  }

  #clearTimers(): void {
    for (const timer of this.#timers.splice(0)) clearTimeout(timer)
  }

  #note(level: Level, text: Text): void {
    this.#services.log.add(level, text, { device: this.device.id })
  }
}
