import { once } from 'node:events'
import { createServer } from 'node:http'
import { networkInterfaces } from 'node:os'
import { messageOf, systemCode } from '../../core/failure.ts'
import type { Web } from '../../core/http.ts'
import type { Log } from '../../core/log.ts'
import type { Text } from '../../core/text.ts'
import { causeOf } from '../../messages/failures/index.ts'
import { linkLog, listening } from '../../messages/transport.ts'
import { MAX_CLIENTS } from './clients.ts'
import type { McpRoutes } from './routes.ts'

/** The MCP routes on one port. */
export interface Listener {
  readonly routes: McpRoutes
  readonly host: string
  readonly port: number
  /** Whether it speaks TLS. */
  readonly secure?: boolean
  /** Takes no new connections from now on, which frees the port or path. */
  stop(): void
  /** Called once its clients are gone, to end the sockets that never became one. */
  release?(): void
}

/** A listener, or why there is none. */
export type Opened = Listener | { readonly problem: Text }

export function mountOnWeb(web: Web, routes: McpRoutes): Opened {
  const undos: (() => void)[] = []
  const stop = () => {
    for (const undo of undos.splice(0)) undo()
  }
  try {
    undos.push(web.route(routes.path, routes.onRequest))
    for (const path of routes.socketPaths) undos.push(web.upgrade(path, routes.onUpgrade))
  } catch (error) {
    stop()
    return { problem: listening.pathTaken(routes.path, messageOf(error)) }
  }
  return {
    routes,
    stop,
    // DSH may not have bound its port yet.
    get host() {
      return web.host
    },
    get port() {
      return web.port
    },
    get secure() {
      return web.origin.startsWith('https:')
    },
  }
}

export async function listenOnPort(host: string, port: number, routes: McpRoutes, log: Log): Promise<Opened> {
  const server = createServer((req, res) => void routes.onRequest(req, res)).on('upgrade', routes.onUpgrade)
  // Sockets that never show a token must not use up DSH's file descriptors.
  server.maxConnections = 2 * MAX_CLIENTS
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const code = systemCode(error)
    return { problem: code === 'EADDRINUSE' ? listening.portTaken(port) : listening.portUnusable(port, code) }
  }
  // From here on an error is a failed accept, which costs only that connection.
  server.on('error', error => log.add('warn', linkLog.fault(causeOf(error))))
  return { routes, host, port, stop: () => void server.close(), release: () => server.closeAllConnections() }
}

/** The `ws://` addresses at which a listener can be reached, without the token. */
export function urlsOf({ host, port, secure, routes }: Listener): string[] {
  const everywhere = host === '0.0.0.0' || host === '::'
  const cards = everywhere ? Object.values(networkInterfaces()).flatMap(addresses => addresses ?? []) : []
  const external = cards.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address)
  const hosts = everywhere ? [...external, '127.0.0.1'] : [host.includes(':') ? `[${host}]` : host]
  return hosts.map(name => `${secure ? 'wss' : 'ws'}://${name}:${port}${routes.path}`)
}
