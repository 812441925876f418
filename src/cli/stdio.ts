import { finished } from 'node:stream/promises'
import { readLines } from '../bridge/lines.ts'
import { Failure } from '../core/failure.ts'
import { encodeHeader, RPC_ERROR, STATELESS_VERSION } from '../core/mcp.ts'
import { causeOf } from '../messages/failures/index.ts'
import { errorMessage, type Id, type Incoming, readMessage } from '../transport/rpc.ts'
import { MAX_MESSAGE_BYTES } from '../transport/websocket/socket.ts'
import { askStatus } from './exchange.ts'
import type { Action } from './options.ts'
import { pluginExchange, withSettings } from './plugin.ts'
import { local } from './terminal.ts'

export function writeMessage(json: string, onSent?: () => void): void {
  process.stdout.write(`${json}\n`, error => !error && onSent?.())
}

function writeError(id: Id | null, error: unknown): void {
  writeMessage(errorMessage(id, RPC_ERROR.server, local(causeOf(error))))
}

/** Hands over each line of standard input. Resolves when the editor closes it. */
export function readMessages(onLine: (line: string) => void): Promise<unknown> {
  const onOverflow = () => writeError(null, new Failure('commandRequestTooLarge'))
  // Trimming also takes off the byte-order mark that PowerShell puts into a pipe.
  readLines(process.stdin, { maxChars: MAX_MESSAGE_BYTES, onLine: line => onLine(line.trim()), onOverflow })
  // An input that breaks off means the same as one that ends: the editor has gone.
  return finished(process.stdin, { writable: false }).catch(() => {})
}

/** Over HTTP, the revision without a handshake wants parts of each request repeated in headers. */
function mirroredHeaders(message: Incoming): Record<string, string> {
  if (message.kind !== 'request' || !message.stateless) return {}
  const { name } = message.params
  return {
    'mcp-protocol-version': STATELESS_VERSION,
    'mcp-method': encodeHeader(message.method),
    ...(typeof name === 'string' && { 'mcp-name': encodeHeader(name) }),
  }
}

export const stdio: Action = (_, options) =>
  withSettings(options, async settings => {
    await askStatus(pluginExchange(settings))
    const exchange = pluginExchange(settings, `device=stdio&voice=${options.voice ? 1 : 0}`)
    // Two editors use the same request ids. This keeps one from cancelling the other's call.
    const session = { 'mcp-session-id': crypto.randomUUID() }
    const inFlight = new Map<Promise<void>, { message: Incoming; abort: AbortController }>()

    async function relay(line: string, message: Incoming, signal: AbortSignal): Promise<void> {
      try {
        const headers = { ...session, ...mirroredHeaders(message) }
        const reply = await exchange(line, { signal, headers, onStreamed: writeMessage })
        if (reply) writeMessage(reply)
      } catch (error) {
        // A notification, and a request that was cancelled, are owed no answer.
        if (message.kind === 'request' && !signal.aborted) writeError(message.id, error)
      }
      if (message.kind !== 'cancel') return
      // The cancellation may have overtaken its request, which then ends only when we hang up.
      for (const { message: other, abort } of inFlight.values()) {
        if (other.kind === 'request' && other.id === message.id) abort.abort()
      }
    }

    await readMessages(line => {
      const [message, abort] = [readMessage(line), new AbortController()]
      const done: Promise<void> = relay(line, message, abort.signal).then(() => void inFlight.delete(done))
      inFlight.set(done, { message, abort })
    })
    await Promise.all(inFlight.keys())
    return 0
  })
