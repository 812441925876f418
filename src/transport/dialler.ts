import { isDeepStrictEqual } from 'node:util'
import { type Config, type Device, type LiveConfig, maskUrl } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import type { Level, Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import type { Toolbox } from '../toolbox/index.ts'
import { type Cause, duplicateCause, HELD } from './causes.ts'
import { Link, type Target } from './link.ts'
import { isOutdated, type Listing, listingOf } from './listing.ts'
import type { SessionEvent } from './session.ts'
import type { DeviceStatus, LastCall, LinkState } from './status.ts'
import type { TokenLocks } from './token-locks.ts'

const HEALTHY_AFTER_MS = 10_000
/**
 * When the broker still holds an older socket on a token, getting rid of it also unregisters the new one, which then
 * stays open and is never asked anything. That takes the broker up to 20 s, and only a clean redial after it helps.
 */
const DOUBT_MS = 30_000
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
  #link: Link | undefined
  /** Counts down to the next dial, or to the next judgement of an open link. */
  #timer: NodeJS.Timeout | undefined
  #retryAt: number | undefined
  /** Waits since the last healthy link; absent if there has been no trouble since. */
  #step: number | undefined
  #failure: (Cause & { readonly at: number }) | undefined
  /** The access point may have held another socket on this token when we dialled. */
  #doubtful = false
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
    if (isDeepStrictEqual(plan, this.plan)) return
    this.plan = plan
    this.#listed = undefined
    this.staleTools = false
    this.#failure = undefined
    if (plan.kind === 'duplicate') this.#fail(duplicateCause(plan.of))
    if (plan.kind === 'held') this.#fail(HELD)
    // The old address has lost this device's rights, so it gets no new call.
    this.#restart(0)
  }

  /** Xiaozhi lists tools once per handshake, so other tools need a new socket. */
  followTools(): void {
    if (!this.#listed) return
    const now = listingOf(this.#services.toolbox, this.#caller)
    this.staleTools = isOutdated(this.#listed, now)
    if (!isOutdated(this.#link?.channel?.session.listed, now)) return
    this.#note('info', {
      zh: '工具有变化，重新连接以更新小智的列表。',
      en: 'The tools changed; redialling so that Xiaozhi lists them again.',
    })
    this.reconnect()
  }

  reconnect(): void {
    this.#restart(this.#services.config.current.replyWithinMs)
  }

  /** The link that is open or being dialled. A device that waits to retry is dialled now. */
  linkNow(): Link | undefined {
    if (!this.#link) this.#dial()
    return this.#link
  }

  status(): DeviceStatus {
    const link = this.#link?.open ? this.#link : undefined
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
      toolsListed: link?.channel?.session.listed?.length,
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
    for (const link of this.#links) void link.close()
    await this.retire()
  }

  #state(): LinkState {
    if (this.plan.kind === 'off') return 'disabled'
    if (!this.#link) return 'disconnected'
    if (!this.#link.open) return 'connecting'
    return this.#link.channel?.session.asked ? 'connected' : 'waiting'
  }

  #restart(graceMs: number): void {
    for (const link of this.#links) void link.retire(graceMs)
    this.#link = undefined
    this.#step = undefined
    this.#dial()
  }

  #dial(): void {
    clearTimeout(this.#timer)
    this.#retryAt = undefined
    if (this.plan.kind !== 'dial') return
    const { config, toolbox } = this.#services
    const link: Link = new Link(this.plan, this.#locks, {
      config,
      toolbox,
      caller: this.#caller,
      onEvent: event => this.#onEvent(event, link),
    })
    this.#link = link
    this.#links.add(link)
    void link.opened.then(channel => {
      if (channel && link === this.#link) this.#onOpen()
    })
    void link.ended.then(cause => {
      this.#links.delete(link)
      if (cause && link === this.#link) this.#onEnd(cause, link.channel !== undefined)
    })
  }

  #onOpen(): void {
    this.#opens++
    this.#timer = setTimeout(() => {
      this.#step = undefined
      this.#failure = undefined
      if (this.#doubtful) this.#timer = setTimeout(() => this.#settleDoubt(), DOUBT_MS - HEALTHY_AFTER_MS)
    }, HEALTHY_AFTER_MS)
    // A bad token opens and closes at every retry, which would push everything else out of the log.
    if (this.#failure?.code !== 'token')
      this.#note('info', { zh: '已连上接入点。', en: 'Connected to the access point.' })
  }

  #settleDoubt(): void {
    this.#doubtful = false
    if (this.#state() === 'waiting') this.reconnect()
  }

  #onEvent(event: SessionEvent, link: Link): void {
    if (event.kind === 'call') {
      this.#calls++
      this.#lastCall = { tool: event.tool.length > MAX_TOOL_NAME_CHARS ? '…' : event.tool, at: Date.now() }
    } else if (link === this.#link) {
      this.#listed = event.listing
      this.staleTools = false
      const count = event.listing.length
      this.#note('info', { zh: `小智获取了 ${count} 个工具。`, en: `Xiaozhi listed ${count} tools.` })
    }
  }

  #onEnd(cause: Cause, wasOpen: boolean): void {
    clearTimeout(this.#timer)
    this.#link = undefined
    this.#fail(cause)
    this.#doubtful ||= cause.code === 'silent' || cause.code === 'lost' || cause.code === 'replaced'
    const waitMs = this.#nextWait(cause, wasOpen)
    this.#retryAt = Date.now() + Math.round(waitMs)
    this.#timer = setTimeout(() => this.#dial(), waitMs)
  }

  #nextWait({ code }: Cause, wasOpen: boolean): number {
    if (code === 'replaced') this.#step = Number.POSITIVE_INFINITY
    const step = this.#step
    if (step === undefined && wasOpen && code !== 'token') {
      this.#step = 0
      // The token's lock supplies the 250 ms.
      return 0
    }
    this.#step = (step ?? 0) + 1
    return backoffMs(this.#services.config.current, step ?? 0, Math.random())
  }

  #fail(cause: Cause): void {
    if (cause.text.en !== this.#failure?.text.en) this.#note('warn', cause.text)
    this.#failure = { ...cause, at: Date.now() }
  }

  #note(level: Level, text: Text): void {
    this.#services.log.add(level, text, { device: this.device.id })
  }
}
