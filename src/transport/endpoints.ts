import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Config, type Device, tokenIdentity } from '../config/index.ts'
import { Failure } from '../core/failure.ts'
import { Dialler, type Plan, type Services } from './dialler.ts'
import { Link } from './link.ts'
import { TokenLocks } from './token-locks.ts'

function headersOf(config: Config, device: Device): Record<string, string> {
  const given = [...Object.entries(config.endpointHeaders), ...Object.entries(device.headers ?? {})]
  // Header names ignore case, so a device's `authorization` overrides a shared `Authorization`.
  return Object.fromEntries(new Map(given.map(header => [header[0].toLowerCase(), header])).values())
}

/** The devices of the config, each with its dialler. */
export class Endpoints {
  /** While set, no device is dialled. Call `followConfig` after changing it. */
  held = false
  readonly #services: Services
  readonly #locks = new TokenLocks()
  /** Removed devices that still answer their calls, and the links of tests. */
  readonly #temporary = new Set<Dialler | Link>()
  #diallers = new Map<string, Dialler>()
  #closed = false

  constructor(services: Services) {
    this.#services = services
  }

  /** In the config's order; with an id, that device alone. */
  select(id?: string): Dialler[] {
    if (!id) return [...this.#diallers.values()]
    const dialler = this.#diallers.get(id)
    if (!dialler) throw new Failure('linkNoSuchDevice')
    return [dialler]
  }

  /** The device that dials this URL's token. */
  holderOf(url: string): Dialler | undefined {
    const token = tokenIdentity(url)
    return this.select().find(({ plan }) => 'url' in plan && tokenIdentity(plan.url) === token)
  }

  followConfig(): void {
    if (this.#closed) return
    const config = this.#services.config.current
    const previous = this.#diallers
    const holders = new Map<string, Device>()
    const planOf = (device: Device): Plan => {
      if (!config.enabled || config.mode !== 'endpoint' || device.disabled) return { kind: 'off' }
      const token = tokenIdentity(device.url)
      const holder = holders.get(token)
      if (holder) return { kind: 'duplicate', of: holder.name || holder.id }
      holders.set(token, device)
      return { kind: this.held ? 'held' : 'dial', url: device.url, headers: headersOf(config, device) }
    }
    this.#diallers = new Map()
    for (const device of config.endpoints) {
      const dialler = previous.get(device.id) ?? new Dialler(device, this.#services, this.#locks)
      previous.delete(device.id)
      this.#diallers.set(device.id, dialler)
      dialler.follow(device, planOf(device))
    }
    for (const removed of previous.values()) this.#keepUntil(removed, removed.retire())
  }

  async followTools(): Promise<void> {
    for (const dialler of this.select()) {
      dialler.followTools()
      await nextTurn()
    }
  }

  /** A link to an address that no device dials. It lists no tools, runs none, and sends none of the saved headers. */
  probe(url: string): Link {
    const toolbox = {
      list: () => [],
      settled: async () => {},
      call: () => Promise.reject(new Failure('linkOnlyTested')),
    }
    const caller = { kind: 'device', id: '', voice: true } as const
    const link = new Link({ url, headers: {} }, this.#locks, { ...this.#services, toolbox, caller })
    this.#keepUntil(link, link.ended)
    if (this.#closed) void link.close()
    return link
  }

  async close(): Promise<void> {
    this.#closed = true
    await Promise.all([...this.select(), ...this.#temporary].map(part => part.close()))
    await this.#locks.rested()
  }

  #keepUntil(part: Dialler | Link, gone: Promise<unknown>): void {
    this.#temporary.add(part)
    void gone.then(() => this.#temporary.delete(part))
  }
}
