import type { IncomingMessage } from 'node:http'
import type { Caller } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import { bearerOf, isLoopback, matchesSecret } from '../../core/http.ts'

const MAX_DEVICE_CHARS = 64
const FALSE = /^(0|false)$/i

export function urlOf(req: IncomingMessage): URL {
  // Joined, not resolved: a path that starts with two slashes is still a path.
  return URL.parse(`http://plugin${req.url}`) ?? new URL('http://plugin')
}

/** Keeps other sites' pages out. A listener on loopback also refuses a foreign `Host`, which is DNS rebinding. */
export function demandOwnOrigin({ headers: { origin, host } }: IncomingMessage, loopbackOnly: boolean): void {
  const page = origin === undefined ? undefined : URL.parse(origin)
  if (page !== undefined && !(page && (page.host === host || isLoopback(page.hostname)))) {
    throw new Failure('mcpForeignOrigin')
  }
  if (loopbackOnly && !isLoopback(URL.parse(`http://${host}`)?.hostname)) {
    throw new Failure('mcpForeignHost')
  }
}

/** Who holds the token. Throws for anyone who does not. */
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
    throw new Failure('mcpBadToken')
  }
  const voice = !FALSE.test(searchParams.get('voice') ?? '')
  if (searchParams.get('as') === 'cli') return { kind: 'cli', id: '', voice }
  const id = searchParams.get('device')?.trim() ?? ''
  // Cutting a long name could give two callers one identity.
  if (id.length > MAX_DEVICE_CHARS || /\p{Cc}/u.test(id)) {
    throw new Failure('mcpBadDeviceName', { limit: MAX_DEVICE_CHARS })
  }
  return { kind: 'accepted', id, voice }
}
