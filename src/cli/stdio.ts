import { finished } from 'node:stream/promises'
import { readLines } from '../bridge/lines.ts'
import { Failure } from '../core/failure.ts'
import { isRecord } from '../core/values.ts'
import { causeOf } from '../messages/failures/index.ts'
import { errorMessage, SERVER_ERROR } from '../transport/session.ts'
import { MAX_MESSAGE_BYTES } from '../transport/websocket/socket.ts'
import { askStatus } from './exchange.ts'
import type { Action } from './options.ts'
import { pluginExchange, withSettings } from './plugin.ts'
import { local } from './terminal.ts'

export function writeMessage(json: string, onSent?: () => void): void {
  process.stdout.write(`${json}\n`, error => !error && onSent?.())
}

/** Hands over each line of standard input. Resolves when the editor closes it. */
export function readMessages(onLine: (line: string) => void): Promise<unknown> {
  const tooLarge = local(causeOf(new Failure('commandRequestTooLarge')))
  const onOverflow = () => writeMessage(errorMessage(null, SERVER_ERROR, tooLarge))
  // Trimming also takes off the byte-order mark that PowerShell puts into a pipe.
  readLines(process.stdin, { maxChars: MAX_MESSAGE_BYTES, onLine: line => onLine(line.trim()), onOverflow })
  // An input that breaks off means the same as one that ends: the editor has gone.
  return finished(process.stdin, { writable: false }).catch(() => {})
}

function peek(line: string): Record<string, unknown> {
  try {
    const message: unknown = JSON.parse(line)
    return isRecord(message) ? message : {}
  } catch {
    // The plugin answers this with the proper error.
    return {}
  }
}

export const stdio: Action = (_, options) =>
  withSettings(options, async settings => {
    await askStatus(pluginExchange(settings))
    const exchange = pluginExchange(settings, `device=stdio&voice=${options.voice ? 1 : 0}`)
    const inFlight = new Map<Promise<void>, { id: unknown; abort: AbortController }>()

    async function relay(line: string, id: unknown, signal: AbortSignal): Promise<void> {
      try {
        const reply = await exchange(line, signal)
        if (reply) writeMessage(reply)
      } catch (error) {
        const owed = (typeof id === 'string' || typeof id === 'number') && !signal.aborted
        if (owed) writeMessage(errorMessage(id, SERVER_ERROR, local(causeOf(error))))
      }
    }

    await readMessages(line => {
      const { id, method, params } = peek(line)
      if (method === 'notifications/cancelled' && isRecord(params)) {
        for (const request of inFlight.values()) if (request.id === params.requestId) request.abort.abort()
        return
      }
      const abort = new AbortController()
      const done: Promise<void> = relay(line, method && id, abort.signal).then(() => void inFlight.delete(done))
      inFlight.set(done, { id, abort })
    })
    await Promise.all(inFlight.keys())
    return 0
  })
