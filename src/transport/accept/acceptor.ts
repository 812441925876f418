import type { Web } from '../../core/http.ts'
import { isLoopback } from '../../core/http.ts'
import type { Text } from '../../core/text.ts'
import type { Services } from '../dialler.ts'
import type { Methods } from '../session.ts'
import { Clients } from './clients.ts'
import { type Listener, listenOnPort, mountOnWeb, type Opened, urlsOf } from './listeners.ts'
import { McpRoutes } from './routes.ts'

/** The program that holds a port is often our own last run, on its way out. */
const RETRY_MS = 5000

export interface AcceptOptions {
  /** DSH's web server. The standalone bridge has none. */
  readonly web?: Web
  /** Extra JSON-RPC methods, for callers that hold `serverToken`. */
  readonly methods?: Methods
  /** Where `serverPort` listens; `0.0.0.0` unless given. */
  readonly listenHost?: string
}

interface Slot {
  /** The settings that it was opened for. */
  readonly key: string
  readonly opened: Opened
}

/** Keeps the MCP routes on DSH's web server and on `serverPort` in step with the config. */
export class Acceptor {
  readonly clients: Clients
  /** Resolves once the listeners match the config as it was last followed. */
  ready: Promise<void> = Promise.resolve()
  readonly #services: Services
  readonly #options: AcceptOptions
  readonly #slots = new Map<'web' | 'port', Slot>()
  #token: string
  #retry: NodeJS.Timeout | undefined
  #closed = false

  constructor(services: Services, options: AcceptOptions) {
    this.#services = services
    this.#options = options
    this.#token = services.config.current.serverToken
    this.clients = new Clients(services, options.methods)
  }

  followConfig(): void {
    if (this.#closed) return
    const { config } = this.#services
    const { web } = this.#options
    const { serverToken, serverPath } = config.current
    if (serverToken !== this.#token) void this.clients.close()
    this.#token = serverToken
    if (web && this.#stopIfOutdated('web', serverPath))
      this.#record('web', serverPath, mountOnWeb(web, new McpRoutes(this.#services, this.clients)))
    // Binding takes a moment, so changes of the port wait for one another.
    this.ready = this.ready.then(() => this.#followPort())
  }

  problems(): Text[] {
    return [...this.#slots.values()].flatMap(({ opened }) => ('problem' in opened ? [opened.problem] : []))
  }

  /** Those of `serverPort` first, since other machines can reach them. */
  urls(): string[] {
    return [this.#slots.get('port'), this.#slots.get('web')].flatMap(slot =>
      slot && 'routes' in slot.opened ? urlsOf(slot.opened) : [],
    )
  }

  async close(): Promise<void> {
    this.#closed = true
    await this.ready
    clearTimeout(this.#retry)
    const listeners = [...this.#slots.values()].flatMap(({ opened }) => ('routes' in opened ? [opened] : []))
    this.#slots.clear()
    await Promise.all([...listeners.map(listener => this.#stop(listener)), this.clients.close()])
  }

  async #followPort(): Promise<void> {
    const { config } = this.#services
    const { serverPort, serverPath } = config.current
    const { listenHost = '0.0.0.0' } = this.#options
    const key = `${serverPort} ${serverPath}`
    if (this.#closed || !this.#stopIfOutdated('port', key) || serverPort === 0) return
    this.#record(
      'port',
      key,
      await listenOnPort(
        listenHost,
        serverPort,
        new McpRoutes(this.#services, this.clients, isLoopback(listenHost)),
        this.#services.log,
      ),
    )
  }

  /** Stops a listener that was opened for other settings. Returns whether one has to be opened. */
  #stopIfOutdated(name: 'web' | 'port', key: string): boolean {
    const slot = this.#slots.get(name)
    if (!slot) return true
    if (slot.key === key) return 'problem' in slot.opened
    this.#slots.delete(name)
    if ('routes' in slot.opened) void this.#stop(slot.opened)
    return true
  }

  #record(name: 'web' | 'port', key: string, opened: Opened): void {
    const again = this.#slots.has(name)
    this.#slots.set(name, { key, opened })
    if (!('problem' in opened)) return
    if (!again) this.#services.log.add('warn', opened.problem)
    clearTimeout(this.#retry)
    this.#retry = setTimeout(() => this.followConfig(), RETRY_MS)
  }

  async #stop(listener: Listener): Promise<void> {
    listener.stop()
    await this.clients.retire(listener.routes)
    listener.release?.()
  }
}
