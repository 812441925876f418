import { randomBytes } from 'node:crypto'
import { type Agent, type IncomingMessage, request as requestPlain } from 'node:http'
import { Failure, systemCode } from '../../core/failure.ts'
import type { Upgraded } from './socket.ts'
import { acceptOf } from './upgrade.ts'

export const DIAL_TIMEOUT_MS = 10_000

/** Only Node's code is used, since some of its messages quote the address. */
function networkFailure(code: string): Failure {
  if (code === 'ECONNREFUSED') return new Failure('dialRefused')
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN') return new Failure('dialUnknownHost')
  if (code === 'EPROTO' || code.startsWith('ERR_SSL_')) return new Failure('dialTls')
  return code.startsWith('HPE_') ? new Failure('dialHandshake') : new Failure('dialNetwork', { code })
}

async function proxyFor(target: URL, signal: AbortSignal): Promise<Agent | undefined> {
  const named = process.env.https_proxy || process.env.HTTPS_PROXY
  if (!named) return undefined
  const { getProxyForUrl } = await import('proxy-from-env')
  // HTTPS_PROXY serves ws:// too, so the library is asked only whether NO_PROXY exempts this host and port.
  const port = target.port || (target.protocol === 'https:' ? 443 : 80)
  if (!getProxyForUrl(`https://${target.hostname}:${port}`)) return undefined
  const proxy = URL.parse(named.includes('://') ? named : `http://${named}`)
  if (!proxy || !/^https?:$/.test(proxy.protocol)) throw new Failure('dialProxyKind')
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  return new HttpsProxyAgent(proxy, { signal })
}

function isSound({ headers }: IncomingMessage, key: string): boolean {
  const upgraded = headers.upgrade?.toLowerCase() === 'websocket'
  return upgraded && headers['sec-websocket-accept'] === acceptOf(key) && !headers['sec-websocket-extensions']
}

async function upgrade(url: string, headers: Readonly<Record<string, string>>, signal: AbortSignal): Promise<Upgraded> {
  const target = /^wss?:\/\//i.test(url) ? URL.parse(url.replace(/^ws/i, 'http')) : null
  if (!target) throw new Failure('dialAddress')
  const request = target.protocol === 'https:' ? (await import('node:https')).request : requestPlain
  const agent = await proxyFor(target, signal)
  signal.throwIfAborted()
  const key = randomBytes(16).toString('base64')
  const ours = { Connection: 'Upgrade', Upgrade: 'websocket', 'Sec-WebSocket-Version': 13, 'Sec-WebSocket-Key': key }
  const req = request(target, { agent: agent ?? false, signal, headers: { ...headers, ...ours } })

  const { promise, resolve, reject } = Promise.withResolvers<Upgraded>()
  let beforeTunnel = agent !== undefined
  signal.addEventListener('abort', () => reject(signal.reason))
  req.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    beforeTunnel = false
    if (statusCode !== 200) reject(new Failure('dialProxy', { detail: `HTTP ${statusCode}` }))
  })
  req.on('error', ({ code = 'EIO' }: NodeJS.ErrnoException) => {
    const untrusted = req.socket && 'authorizationError' in req.socket && req.socket.authorizationError
    if (beforeTunnel) reject(new Failure('dialProxy', { detail: code }))
    else reject(untrusted ? new Failure('dialCertificate', { code }) : networkFailure(code))
  })
  req.on('response', ({ statusCode = 0 }) =>
    reject(statusCode === 101 ? new Failure('dialHandshake') : new Failure('dialStatus', { status: statusCode })),
  )
  req.on('upgrade', (response, stream, head) => {
    // Until a `Socket` takes the stream over, an error must not end the process. It then finds the stream closed.
    stream.on('error', () => {}).setNoDelay()
    if (isSound(response, key)) return resolve({ stream, head, role: 'client' })
    stream.destroy()
    reject(new Failure('dialHandshake'))
  })
  req.end()
  return promise
}

/** Opens a `ws://` or `wss://` URL as it is. Rejects with a `Failure`, also when `signal` aborts, leaving no socket. */
export async function dial(
  url: string,
  headers: Readonly<Record<string, string>>,
  signal?: AbortSignal,
): Promise<Upgraded> {
  // The attempt has a signal of its own, which never aborts once the socket belongs to the caller.
  const attempt = new AbortController()
  const giveUp = () => attempt.abort(new Failure('dialTimeout', { seconds: DIAL_TIMEOUT_MS / 1000 }))
  const timer = setTimeout(giveUp, DIAL_TIMEOUT_MS)
  signal?.addEventListener('abort', giveUp)
  if (signal?.aborted) giveUp()
  try {
    return await upgrade(url, headers, attempt.signal)
  } catch (error) {
    attempt.abort()
    if (error instanceof Failure) throw error
    // Node refuses a header or a part of the address with one of these.
    const unusable = error instanceof TypeError || error instanceof URIError
    throw unusable ? new Failure('dialAddress') : new Failure('dialNetwork', { code: systemCode(error) })
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', giveUp)
  }
}
