import { hash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import { isIPv4 } from 'node:net'
import type { Duplex } from 'node:stream'
import { finished } from 'node:stream/promises'

export type RequestHandler = (req: IncomingMessage, res: ServerResponse) => void | Promise<void>
export type UpgradeHandler = (req: IncomingMessage, socket: Duplex, head: Buffer) => void | Promise<void>

/**
 * DSH's web server. Each method returns its undo and throws if the path is taken. Every route refuses a `Host` that
 * DSH does not trust, and a handler that throws or rejects costs only its own request.
 */
export interface Web {
  readonly port: number
  readonly host: string
  /** Where a program on this machine reaches it, such as `http://127.0.0.1:3080`. */
  readonly origin: string
  /** A path prefix that is open to DSH's login, so the handler must check a key of its own. */
  route(prefix: string, handler: RequestHandler): () => void
  /** An exact path, likewise. */
  upgrade(path: string, handler: UpgradeHandler): () => void
  /** A path prefix behind DSH's login or, on a host that has none, a loopback `Host`. Refuses with `FORBIDDEN_HOST`. */
  ownerRoute(prefix: string, handler: RequestHandler): () => void
}

/** Compares in constant time. An empty secret matches nothing. */
export function matchesSecret(given: string | null | undefined, secret: string): boolean {
  if (!given || !secret) return false
  return timingSafeEqual(hash('sha256', given, 'buffer'), hash('sha256', secret, 'buffer'))
}

export function isLoopback(hostname = ''): boolean {
  return ['localhost', '::1', '[::1]'].includes(hostname) || (isIPv4(hostname) && hostname.startsWith('127.'))
}

export function bearerOf(authorization: string | undefined): string | undefined {
  return authorization?.match(/^Bearer\s+(.+)$/i)?.[1]
}

export function successBody<T>(data: T) {
  return { ok: true as const, data, timestamp: Date.now() }
}

export function failureBody({ message, code }: { message: string; code: string }) {
  return { ok: false as const, error: message, code, timestamp: Date.now() }
}

/** Loads a handler on its first request, so that an idle plugin does not pay for the HTTP framework. */
export function lazyHandler(load: () => Promise<RequestHandler>): RequestHandler {
  let handler: Promise<RequestHandler> | undefined
  return async (req, res) => {
    // A load that failed, as while an update replaces the files, is tried again by the next request.
    handler ??= load().catch(error => {
      handler = undefined
      throw error
    })
    await (await handler)(req, res)
  }
}

/**
 * A request's body, or undefined as soon as it passes the limit. The rest is then read and dropped: left unread, it
 * would cost the client the refusal, or its next request on the same connection.
 */
export function readBody(req: IncomingMessage, maxBytes: number): Promise<string | undefined> {
  const { promise, resolve, reject } = Promise.withResolvers<string | undefined>()
  const chunks: Buffer[] = []
  const announced = Number(req.headers['content-length'])
  let size = announced > maxBytes ? announced : 0
  if (size > maxBytes) resolve(undefined)
  req.on('data', (chunk: Buffer) => {
    size += chunk.length
    if (size <= maxBytes) return void chunks.push(chunk)
    chunks.length = 0
    resolve(undefined)
  })
  finished(req).then(() => resolve(new TextDecoder().decode(Buffer.concat(chunks))), reject)
  return promise
}
