import type { IncomingMessage } from 'node:http'
import type { Caller } from '../../core/caller.ts'
import { bearerOf, isLoopback, matchesSecret } from '../../core/http.ts'

const MAX_DEVICE_CHARS = 64
const FALSE = /^(0|false)$/i

/** A request that is turned away before any MCP is spoken. */
export class Refusal extends Error {
  readonly status: number

  constructor(status: number, message: string) {
    super(message)
    this.status = status
  }
}

export function urlOf(req: IncomingMessage): URL {
  // Joined, not resolved: a path that starts with two slashes is still a path.
  return URL.parse(`http://plugin${req.url}`) ?? new URL('http://plugin')
}

/** Keeps other sites' pages out. A listener on loopback also refuses a foreign `Host`, which is DNS rebinding. */
export function demandOwnOrigin({ headers: { origin, host } }: IncomingMessage, loopbackOnly: boolean): void {
  const page = origin === undefined ? undefined : URL.parse(origin)
  if (page !== undefined && !(page && (page.host === host || isLoopback(page.hostname)))) {
    throw new Refusal(403, '不接受来自其他网站的请求（Origin）。')
  }
  if (loopbackOnly && !isLoopback(URL.parse(`http://${host}`)?.hostname)) {
    throw new Refusal(403, '这个端口只接受用 localhost 或 127.0.0.1 访问（Host）。')
  }
}

/** Who holds the token. Throws a `Refusal` for anyone who does not. */
export function callerOf({ headers }: IncomingMessage, { searchParams }: URL, serverToken: string): Caller {
  const inQuery = searchParams.get('token')
  // A `+` in a token that was pasted into a URL arrives as a space.
  const offered = [
    inQuery,
    inQuery?.replaceAll(' ', '+'),
    String(headers['x-dsh-xiaozhi-token'] ?? ''),
    bearerOf(headers.authorization),
  ]
  if (!offered.some(token => matchesSecret(token, serverToken))) {
    throw new Refusal(
      401,
      '缺少 serverToken 或它不正确。请用 ?token=、x-dsh-xiaozhi-token 或 Authorization: Bearer 提供。',
    )
  }
  const voice = !FALSE.test(searchParams.get('voice') ?? '')
  if (searchParams.get('as') === 'cli') return { kind: 'cli', id: '', voice }
  const id = searchParams.get('device')?.trim() ?? ''
  // Cutting a long name could give two callers one identity.
  if (id.length > MAX_DEVICE_CHARS || /\p{Cc}/u.test(id)) {
    throw new Refusal(400, `device 最多 ${MAX_DEVICE_CHARS} 个字符，且不能含控制字符。`)
  }
  return { kind: 'accepted', id, voice }
}
