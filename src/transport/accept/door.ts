import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Duplex } from 'node:stream'
import type { LiveConfig } from '../../config/index.ts'
import { openChannel } from '../channel.ts'
import { CLOSE } from '../websocket/frames.ts'
import { acceptUpgrade, refuseUpgrade } from '../websocket/upgrade.ts'
import { callerOf, demandOwnOrigin, Refusal, urlOf } from './admission.ts'
import type { Clients } from './clients.ts'
import { HttpTransports, refuseRequest } from './http.ts'

/** A self-hosted server never redials, so it is given long to answer a ping. */
const PONG_WITHIN_MS = 60_000

function asRefusal(error: unknown): Refusal {
  return error instanceof Refusal ? error : new Refusal(500, '处理请求时出错。')
}

/** The MCP routes of one listener, at the `serverPath` that was set when it opened. */
export class Door {
  readonly path: string
  /** A self-hosted server turns every `/mcp/` of its configured URL into `/call/` before it dials. */
  readonly socketPaths: readonly string[]
  readonly #config: LiveConfig
  readonly #clients: Clients
  readonly #http: HttpTransports
  readonly #loopbackOnly: boolean

  constructor(config: LiveConfig, clients: Clients, loopbackOnly = false) {
    this.#config = config
    this.#clients = clients
    this.#http = new HttpTransports(clients, this)
    this.#loopbackOnly = loopbackOnly
    this.path = config.current.serverPath
    const spellings = [this.path, `${this.path}/`]
    this.socketPaths = [...new Set([...spellings, ...spellings.map(path => path.replaceAll('/mcp/', '/call/'))])]
  }

  readonly onRequest = async (req: IncomingMessage, res: ServerResponse): Promise<void> => {
    try {
      await this.#route(req, res)
    } catch (error) {
      refuseRequest(res, asRefusal(error))
    }
  }

  readonly onUpgrade = (req: IncomingMessage, stream: Duplex, head: Buffer): void => {
    try {
      const url = urlOf(req)
      if (!this.socketPaths.includes(url.pathname)) throw new Refusal(404, '这个路径上没有 MCP 服务。')
      demandOwnOrigin(req, this.#loopbackOnly)
      const { serverToken, heartbeatMs } = this.#config.current
      const options = this.#clients.admit(callerOf(req, url, serverToken))
      const upgraded = acceptUpgrade(req, stream, head)
      if (!upgraded) return
      const { socket, session } = openChannel(upgraded, options)
      socket.keepAlive(heartbeatMs, PONG_WITHIN_MS)
      const end = () => void socket.close(CLOSE.goingAway)
      this.#clients.add(req, { transport: 'websocket', door: this, session, closed: socket.closed, end })
    } catch (error) {
      const { status, message } = asRefusal(error)
      refuseUpgrade(stream, status, message)
    }
  }

  async #route(req: IncomingMessage, res: ServerResponse): Promise<void> {
    const url = urlOf(req)
    const route = url.pathname.startsWith(this.path)
      ? url.pathname.slice(this.path.length).replace(/\/$/, '')
      : undefined
    if (route !== '' && route !== '/sse' && route !== '/messages') throw new Refusal(404, '这个路径上没有 MCP 服务。')
    demandOwnOrigin(req, this.#loopbackOnly)
    if (route === '/messages' && req.method === 'POST') {
      return this.#http.post(req, res, url.searchParams.get('sessionId') ?? '')
    }
    const caller = callerOf(req, url, this.#config.current.serverToken)
    if (route === '' && req.method === 'POST') return this.#http.answer(req, res, caller)
    if (route === '/sse' && req.method === 'GET')
      return this.#http.openStream(req, res, caller, `${this.path}/messages`)
    throw new Refusal(405, `Streamable HTTP 请用 POST ${this.path}，SSE 请用 GET ${this.path}/sse。`)
  }
}
