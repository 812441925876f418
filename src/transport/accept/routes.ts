import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import { Failure } from '../../core/failure.ts'
import type { Services } from '../dialler.ts'
import { openSocketSession } from '../socket-session.ts'
import { CLOSE } from '../websocket/frames.ts'
import { acceptUpgrade, refuseUpgrade } from '../websocket/upgrade.ts'
import { callerOf, demandOwnOrigin, urlOf } from './admission.ts'
import type { Clients } from './clients.ts'
import { HttpTransports } from './http.ts'
import { refuseRequest, reportRefusal } from './responses.ts'

/** A self-hosted server never redials, so it is given long to answer a ping. */
const PONG_WITHIN_MS = 60_000

/** The MCP routes of one listener, at the `serverPath` that was set when it opened. */
export class McpRoutes {
  readonly path: string
  /** A self-hosted server turns every `/mcp/` of its configured URL into `/call/` before it dials. */
  readonly socketPaths: readonly string[]
  readonly #services: Services
  readonly #clients: Clients
  readonly #http: HttpTransports
  readonly #loopbackOnly: boolean

  constructor(services: Services, clients: Clients, loopbackOnly = false) {
    this.#services = services
    this.#clients = clients
    this.#http = new HttpTransports(services, clients, this)
    this.#loopbackOnly = loopbackOnly
    this.path = services.config.current.serverPath
    const spellings = [this.path, `${this.path}/`]
    this.socketPaths = [...new Set([...spellings, ...spellings.map(path => path.replaceAll('/mcp/', '/call/'))])]
  }

  readonly onRequest = async (req: IncomingMessage, res: ServerResponse): Promise<void> => {
    try {
      await this.#route(req, res)
    } catch (error) {
      // A client that hung up in the middle of its request is no fault, and cannot be told anything.
      if (!req.readableAborted) refuseRequest(res, error, this.#services)
    }
  }

  readonly onUpgrade = (req: IncomingMessage, stream: Duplex, head: Buffer): void => {
    try {
      const url = urlOf(req)
      if (!this.socketPaths.includes(url.pathname)) throw new Failure('mcpNoRoute')
      demandOwnOrigin(req, this.#loopbackOnly)
      const { serverToken, heartbeatMs } = this.#services.config.current
      const options = this.#clients.admit(callerOf(req, url, serverToken))
      const { socket, session } = openSocketSession(acceptUpgrade(req, stream, head), options)
      socket.keepAlive(heartbeatMs, PONG_WITHIN_MS)
      const end = () => void socket.close(CLOSE.goingAway)
      this.#clients.add(req, { transport: 'websocket', routes: this, session, closed: socket.closed, end })
    } catch (error) {
      const { status, message } = reportRefusal(error, this.#services)
      refuseUpgrade(stream, status, message)
    }
  }

  async #route(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const url = urlOf(req)
    const route = url.pathname.startsWith(this.path)
      ? url.pathname.slice(this.path.length).replace(/\/$/, '')
      : undefined
    if (route !== '' && route !== '/sse' && route !== '/messages') throw new Failure('mcpNoRoute')
    demandOwnOrigin(req, this.#loopbackOnly)
    if (route === '/messages' && req.method === 'POST') {
      return this.#http.post(req, res, url.searchParams.get('sessionId') ?? '')
    }
    const caller = callerOf(req, url, this.#services.config.current.serverToken)
    if (route === '' && req.method === 'POST') return this.#http.answer(req, res, caller)
    if (route === '/sse' && req.method === 'GET')
      return this.#http.openStream(req, res, caller, `${this.path}/messages`)
    throw new Failure('mcpWrongMethod', { path: this.path })
  }
}
