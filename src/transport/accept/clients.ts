import type { IncomingMessage } from 'node:http'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Caller } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import { linkLog } from '../../messages/transport.ts'
import type { Services } from '../dialler.ts'
import { isOutdated, type Listing, listingOf } from '../listing.ts'
import type { McpSession, Methods, SessionOptions } from '../session.ts'
import type { ClientStatus } from '../status.ts'

export const MAX_CLIENTS = 1000

/** A WebSocket, an SSE stream, or one Streamable HTTP request while it is being answered. */
export interface Connection {
  readonly transport: ClientStatus['transport'] | 'http'
  /** The routes of the listener that it came through. */
  readonly routes: object
  readonly session: McpSession
  readonly closed: Promise<unknown>
  end(): void
}

interface Client extends Connection {
  readonly remote: string
  readonly since: number
  /** The listing that was found to be out of date. A new listing is another array, which clears this. */
  outdated?: Listing
}

/** Everyone who is connected to us, on any listener. */
export class Clients {
  readonly #services: Services
  readonly #methods: Methods | undefined
  readonly #all = new Set<Client>()
  /** Stateless callers leave no connection to look at, so the last one to list tools stands for them. */
  #stateless: { readonly caller: Caller; readonly listing: Listing; outdated: boolean } | undefined

  constructor(services: Services, methods: Methods | undefined) {
    this.#services = services
    this.#methods = methods
  }

  /** What a new connection's session needs. Throws when there is no room for one. */
  admit(caller: Caller): Omit<SessionOptions, 'send'> {
    if (this.#all.size >= MAX_CLIENTS) throw new Failure('mcpTooManyClients', { limit: MAX_CLIENTS })
    const { config, toolbox, log } = this.#services
    return { config, toolbox, log, caller, methods: this.#methods }
  }

  add(req: IncomingMessage, connection: Connection): void {
    const client = { ...connection, remote: req.socket.remoteAddress?.replace(/^::ffff:/, '') ?? '', since: Date.now() }
    const { session, transport, remote } = client
    const { caller } = session
    const note = (line: Text) => {
      if (transport === 'http' || caller.kind === 'cli') return
      this.#services.log.add('info', line, { device: caller.id || caller.kind })
    }
    this.#all.add(client)
    note(linkLog.clientCame(remote))
    void connection.closed.then(() => {
      this.#all.delete(client)
      note(linkLog.clientLeft(remote))
      if (transport === 'http' && caller.kind === 'accepted' && session.listed) {
        this.#stateless = { caller, listing: session.listed, outdated: false }
      }
    })
  }

  statuses(): ClientStatus[] {
    return [...this.#all].flatMap(({ transport, session, remote, since, outdated }) => {
      const { caller, initialized, listed } = session
      if (transport === 'http' || caller.kind === 'cli') return []
      return { transport, remote, device: caller.id, since, initialized, staleTools: !!listed && outdated === listed }
    })
  }

  get staleTools(): boolean {
    return this.#stateless?.outdated || this.statuses().some(({ staleTools }) => staleTools)
  }

  async followTools(): Promise<void> {
    const { toolbox } = this.#services
    const last = this.#stateless
    if (last) last.outdated = isOutdated(last.listing, listingOf(toolbox, last.caller))
    for (const client of [...this.#all]) {
      const { listed, caller } = client.session
      if (!listed) continue
      client.outdated = isOutdated(listed, listingOf(toolbox, caller)) ? listed : undefined
      await nextTurn()
    }
  }

  /** Ends the connections of one listener, each after its calls in flight are answered. */
  async retire(routes: object): Promise<void> {
    const leaving = [...this.#all].filter(client => client.routes === routes)
    await Promise.all(
      leaving.map(async client => {
        await client.session.retire(0)
        client.end()
        await client.closed
      }),
    )
  }

  /** Ends every connection now. */
  async close(): Promise<void> {
    for (const client of this.#all) client.end()
    await Promise.all([...this.#all].map(client => client.closed))
  }
}
