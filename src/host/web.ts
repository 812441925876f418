import { type IncomingMessage, type ServerResponse, STATUS_CODES } from 'node:http'
import { isIPv6 } from 'node:net'
import type { Context } from '@deepseek-ai/cordis'
import { failureBody, isLoopback, type RequestHandler, type UpgradeHandler, type Web } from '../core/http.ts'
import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import { hostLog, routeRefusals } from '../messages/host.ts'
import { reasonOf } from './errors.ts'

interface Peer {
  readonly principal?: { readonly kind: string }
}

/** Older builds ignore `auth` and pass no `peer`. Newer ones take `required` when it is left out. */
type Auth = 'anonymous' | 'required'

interface WebServer {
  readonly port: number
  readonly host: string
  readonly protocol?: string
  register(route: {
    kind: 'prefix'
    path: string
    auth: Auth
    handler(req: IncomingMessage, res: ServerResponse, peer?: Peer): Promise<void>
  }): () => void
  registerUpgrade(route: { path: string; auth: Auth; handler: UpgradeHandler }): () => void
}

interface Connection {
  readonly trustedHosts?: readonly string[]
  requestRejection?(req: IncomingMessage): number | undefined
}

interface Refusal {
  readonly status: number
  readonly code: string
  readonly message: string
}

/** In both languages, because a refusal here comes before anything says who asks. */
const refusal = (status: number, code: string, { zh, en }: Text): Refusal => ({ status, code, message: `${zh} ${en}` })
const UNTRUSTED = refusal(403, 'FORBIDDEN_HOST', routeRefusals.untrustedHost)
const NOT_LOGGED_IN = refusal(401, 'FORBIDDEN_HOST', routeRefusals.notLoggedIn)
const NOT_OWNER = refusal(403, 'FORBIDDEN_HOST', routeRefusals.notOwner)
const FAULT = refusal(500, 'INTERNAL_ERROR', routeRefusals.fault)
const JSON_TYPE = 'application/json; charset=utf-8'

function authorityOf(text: string | undefined): URL | null {
  return text && !/[@/\\?#]/.test(text) ? URL.parse(`http://${text}`) : null
}

function bracketed(address: string): string {
  return isIPv6(address) ? `[${address}]` : address
}

/** As in DSH, an entry with no port trusts its name on every port. */
function matches(entry: string, host: URL): boolean {
  const trusted = authorityOf(entry)
  return /:\d+$/.test(entry) ? trusted?.host === host.host : trusted?.hostname === host.hostname
}

function send(res: ServerResponse, refusal: Refusal): void {
  res.writeHead(refusal.status, { 'content-type': JSON_TYPE, 'cache-control': 'no-store' })
  res.end(JSON.stringify(failureBody(refusal)))
}

function rawResponse(refusal: Refusal): string {
  const body = JSON.stringify(failureBody(refusal))
  const headers = `content-type: ${JSON_TYPE}\r\ncontent-length: ${Buffer.byteLength(body)}\r\nconnection: close`
  return `HTTP/1.1 ${refusal.status} ${STATUS_CODES[refusal.status]}\r\n${headers}\r\n\r\n${body}`
}

/** DSH's undo deletes by path, so a second call would remove whichever route has taken the path since. */
function once(undo: () => void): () => void {
  let pending: (() => void) | undefined = undo
  return () => {
    pending?.()
    pending = undefined
  }
}

/** The plugin must inject `webServer`. There is no log when the plugin itself could not start. */
export function openWeb(ctx: Context, log?: Log): Web {
  /** Names the route and not the request's own address, which may hold a key. */
  const report = (path: string, error: unknown) => log?.add('error', hostLog.routeFailed(path, reasonOf(error)))
  const server = (): WebServer => ctx.get('webServer')
  const connection = (): Connection | undefined => ctx.get('connection')

  function isTrusted(host: URL): boolean {
    const bound = server().host
    const listed: readonly string[] = connection()?.trustedHosts ?? ctx.get('webStartup')?.trustedHosts ?? []
    // On a wildcard bind, `0.0.0.0` is a name by which a foreign page can reach this machine.
    const own = bound === '0.0.0.0' ? [] : [bracketed(bound)]
    return [...own, ...listed].some(entry => matches(entry, host))
  }

  function ownerRefusal(req: IncomingMessage, host: URL, peer: Peer | undefined): Refusal | undefined {
    if (peer) return peer.principal?.kind === 'owner' ? undefined : NOT_OWNER
    const login = connection()
    if (login?.requestRejection) {
      const status = login.requestRejection(req)
      if (status === undefined) return undefined
      return status === 401 ? NOT_LOGGED_IN : NOT_OWNER
    }
    // Only the proxy generation is known to have no login.
    return ctx.get('apiProxy') && !ctx.get('sessionController') && isLoopback(host.hostname) ? undefined : NOT_OWNER
  }

  function refusalOf(path: string, req: IncomingMessage, auth: Auth, peer?: Peer): Refusal | undefined {
    try {
      const host = authorityOf(req.headers.host)
      if (!host || !(isLoopback(host.hostname) || isTrusted(host))) return UNTRUSTED
      return auth === 'required' ? ownerRefusal(req, host, peer) : undefined
    } catch (error) {
      report(path, error)
      return auth === 'required' ? NOT_OWNER : UNTRUSTED
    }
  }

  function mount(path: string, auth: Auth, handle: RequestHandler): () => void {
    async function handler(req: IncomingMessage, res: ServerResponse, peer?: Peer) {
      const refusal = refusalOf(path, req, auth, peer)
      if (refusal) return send(res, refusal)
      try {
        await handle(req, res)
      } catch (error) {
        report(path, error)
        if (res.headersSent) res.destroy()
        else send(res, FAULT)
      }
    }
    return once(server().register({ kind: 'prefix', path, auth, handler }))
  }

  return {
    get port() {
      return server().port
    },
    get host() {
      return server().host
    },
    get origin() {
      const { protocol = 'http:', host, port } = server()
      return `${protocol}//${host === '0.0.0.0' ? '127.0.0.1' : bracketed(host)}:${port}`
    },
    route: (prefix, handle) => mount(prefix, 'anonymous', handle),
    ownerRoute: (prefix, handle) => mount(prefix, 'required', handle),
    upgrade(path, handle) {
      // DSH keeps an error listener on the socket for as long as it is open.
      const handler: UpgradeHandler = async (req, socket, head) => {
        const refusal = refusalOf(path, req, 'anonymous')
        try {
          if (refusal) socket.end(rawResponse(refusal), () => socket.destroy())
          else await handle(req, socket, head)
        } catch (error) {
          report(path, error)
          socket.destroy()
        }
      }
      return once(server().registerUpgrade({ path, auth: 'anonymous', handler }))
    },
  }
}
