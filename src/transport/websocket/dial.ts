import { randomBytes } from 'node:crypto'
import { type Agent, type IncomingMessage, request as requestPlain } from 'node:http'
import type { Upgraded } from './socket.ts'
import { acceptOf } from './upgrade.ts'

export const DIAL_TIMEOUT_MS = 10_000

export type DialFault =
  | { readonly kind: 'address' | 'timeout' | 'handshake' | 'proxy-address' }
  | { readonly kind: 'http' | 'proxy-http'; readonly status: number }
  /** `code` is Node's, such as `ECONNREFUSED`. Node's messages are left out, since some quote the address. */
  | { readonly kind: 'network' | 'certificate' | 'proxy-network'; readonly code: string }

export class DialError extends Error {
  readonly fault: DialFault

  constructor(fault: DialFault) {
    super(`the dial failed: ${fault.kind}`)
    this.fault = fault
  }
}

async function proxyFor(target: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const named = process.env.https_proxy || process.env.HTTPS_PROXY
  if (!named) return undefined
  const { getProxyForUrl } = await import('proxy-from-env')
  // HTTPS_PROXY serves ws:// too, so the library is asked only whether NO_PROXY exempts this host and port.
  const port = target.port || (target.protocol === 'https:' ? 443 : 80)
  if (!getProxyForUrl(`https://${target.hostname}:${port}`)) return undefined
  const proxy = URL.parse(named.includes('://') ? named : `http://${named}`)
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new DialError({ kind: 'proxy-address' })
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  return new HttpsProxyAgent(proxy, { signal })
}

function isSound({ headers }: IncomingMessage, key: string): boolean {
  const upgraded = headers.upgrade?.toLowerCase() === 'websocket'
  return upgraded && headers['sec-websocket-accept'] === acceptOf(key) && !headers['sec-websocket-extensions']
}

async function upgrade(url: string, headers: Readonly<Record<string, string>>, signal: AbortSignal): Promise<Upgraded> {
  const target = /^wss?:\/\//i.test(url) ? URL.parse(url.replace(/^ws/i, 'http')) : null
  if (!target) throw new DialError({ kind: 'address' })
  const request = target.protocol === 'https:' ? (await import('node:https')).request : requestPlain
  const agent = await proxyFor(target, signal)
  signal.throwIfAborted()
  const key = randomBytes(16).toString('base64')
  const ours = { Connection: 'Upgrade', Upgrade: 'websocket', 'Sec-WebSocket-Version': 13, 'Sec-WebSocket-Key': key }
  const req = request(target, { agent: agent ?? false, signal, headers: { ...headers, ...ours } })

  const { promise, resolve, reject } = Promise.withResolvers<Upgraded>()
  const fail = (fault: DialFault) => reject(new DialError(fault))
  let beforeTunnel = agent !== undefined
  signal.addEventListener('abort', () => reject(signal.reason))
  req.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    beforeTunnel = false
    if (statusCode !== 200) fail({ kind: 'proxy-http', status: statusCode })
  })
  req.on('error', ({ code = 'EIO' }: NodeJS.ErrnoException) => {
    const untrusted = req.socket && 'authorizationError' in req.socket && req.socket.authorizationError
    fail({ kind: beforeTunnel ? 'proxy-network' : untrusted ? 'certificate' : 'network', code })
  })
  req.on('response', ({ statusCode = 0 }) =>
    fail(statusCode === 101 ? { kind: 'handshake' } : { kind: 'http', status: statusCode }),
  )
  req.on('upgrade', (response, stream, head) => {
    stream.on('error', () => {}).setNoDelay()
    if (isSound(response, key)) return resolve({ stream, head, role: 'client' })
    stream.destroy()
    fail({ kind: 'handshake' })
  })
  req.end()
  return promise
}

/** Opens a `ws://` or `wss://` URL as it is. Rejects with a `DialError`, also when `signal` aborts, leaving no socket. */
export async function dial(
  url: string,
  headers: Readonly<Record<string, string>>,
  signal?: AbortSignal,
): Promise<Upgraded> {
  // The attempt has a signal of its own, which never aborts once the socket belongs to the caller.
  const attempt = new AbortController()
  const giveUp = () => attempt.abort(new DialError({ kind: 'timeout' }))
  const timer = setTimeout(giveUp, DIAL_TIMEOUT_MS)
  signal?.addEventListener('abort', giveUp)
  if (signal?.aborted) giveUp()
  try {
    return await upgrade(url, headers, attempt.signal)
  } catch (error) {
    attempt.abort()
    // Anything else is Node refusing a header or a part of the address.
    throw error instanceof DialError ? error : new DialError({ kind: 'address' })
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', giveUp)
  }
}
