import { once } from 'node:events'
import { createServer } from 'node:http'
import { networkInterfaces } from 'node:os'
import type { Web } from '../../core/http.ts'
import type { Text } from '../../core/text.ts'
import { MAX_CLIENTS } from './clients.ts'
import type { Door } from './door.ts'

/** A door on a port. */
export interface Listener {
  readonly door: Door
  readonly host: string
  readonly port: number
  /** Whether it speaks TLS. */
  readonly secure?: boolean
  /** Takes no new connections from now on, which frees the port or path. */
  stop(): void
  /** Called once the door's own connections are gone, to end those that never got that far. */
  release?(): void
}

/** A listener, or why there is none. */
export type Opened = Listener | { readonly problem: Text }

export function mountOnWeb(web: Web, door: Door): Opened {
  const undos: (() => void)[] = []
  const stop = () => {
    for (const undo of undos.splice(0)) undo()
  }
  try {
    undos.push(web.route(door.path, door.onRequest))
    for (const path of door.socketPaths) undos.push(web.upgrade(path, door.onUpgrade))
  } catch {
    stop()
    return {
      problem: {
        zh: `路径 ${door.path} 已被 DSH 或其他插件占用，客户端无法通过 DSH 的端口连入。请换一个 serverPath。`,
        en: `The path ${door.path} is taken by DSH or another plugin, so clients cannot connect on DSH's port. Choose another serverPath.`,
      },
    }
  }
  return {
    door,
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

export async function listenOnPort(host: string, port: number, door: Door): Promise<Opened> {
  const server = createServer((req, res) => void door.onRequest(req, res)).on('upgrade', door.onUpgrade)
  // Sockets that never show a token must not use up DSH's file descriptors.
  server.maxConnections = 2 * MAX_CLIENTS
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const why =
      code === 'EADDRINUSE'
        ? { zh: '已被其他程序占用', en: 'is taken by another program' }
        : { zh: `无法监听（${code}）`, en: `cannot be opened (${code})` }
    return {
      problem: {
        zh: `端口 ${port} ${why.zh}，客户端无法从这个端口连入。请释放它或换一个端口。`,
        en: `Port ${port} ${why.en}, so clients cannot connect on it. Free it or choose another port.`,
      },
    }
  }
  // From here on an error is a failed accept, which costs only that connection.
  server.on('error', () => {})
  return { door, host, port, stop: () => void server.close(), release: () => server.closeAllConnections() }
}

/** The `ws://` addresses at which a listener can be reached, without the token. */
export function urlsOf({ host, port, secure, door }: Listener): string[] {
  const everywhere = host === '0.0.0.0' || host === '::'
  const cards = everywhere ? Object.values(networkInterfaces()).flatMap(addresses => addresses ?? []) : []
  const external = cards.filter(({ family, internal }) => family === 'IPv4' && !internal).map(({ address }) => address)
  const hosts = everywhere ? [...external, '127.0.0.1'] : [host.includes(':') ? `[${host}]` : host]
  return hosts.map(name => `${secure ? 'wss' : 'ws'}://${name}:${port}${door.path}`)
}
