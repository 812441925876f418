import type { ServerResponse } from 'node:http'
import { Failure, type FailureCode } from '../../core/failure.ts'
import { RPC_ERROR } from '../../core/mcp.ts'
import { explain } from '../../messages/failures/index.ts'
import { linkLog } from '../../messages/transport.ts'
import type { Services } from '../dialler.ts'
import { errorMessage } from '../rpc.ts'

/** The statuses that only these routes use. */
const OWN_STATUS: Partial<Record<FailureCode, number>> = {
  mcpWrongMethod: 405,
  mcpSocketVersion: 426,
  mcpStreamUnread: 429,
}

function confirm({ socket }: ServerResponse, onSent?: () => void): (error?: Error | null) => void {
  return error => {
    if (!error && !socket?.destroyed) onSent?.()
  }
}

export function sendJson(res: ServerResponse, status: number, json: string, onSent?: () => void): void {
  if (res.headersSent) return
  res.writeHead(status, {
    'Content-Type': 'application/json',
    'Content-Length': Buffer.byteLength(json),
    'Cache-Control': 'no-store',
  })
  res.write(json, confirm(res, onSent))
  res.end()
}

/** Writes to an event stream. The first write makes the response one. */
export function writeToStream(res: ServerResponse, text: string, onSent?: () => void): void {
  if (!res.headersSent) {
    res.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store, no-transform',
      'X-Accel-Buffering': 'no',
    })
  }
  if (!res.writableEnded) res.write(text, confirm(res, onSent))
}

export function sendEvent(res: ServerResponse, json: string, onSent?: () => void): void {
  writeToStream(res, `event: message\ndata: ${json}\n\n`, onSent)
}

/** The status and the words for a request that is turned away. An error that nobody expected is logged too. */
export function reportRefusal(error: unknown, { config, log }: Services): { status: number; message: string } {
  const { status, text } = explain(error)
  if (!(error instanceof Failure)) log.add('error', linkLog.fault(text))
  const own = error instanceof Failure ? OWN_STATUS[(error as Failure).code] : undefined
  return { status: own ?? status, message: config.redact(text[config.current.language]) }
}

export function refuseRequest(res: ServerResponse, error: unknown, services: Services): void {
  const { status, message } = reportRefusal(error, services)
  if (status === 405 && !res.headersSent) res.setHeader('Allow', res.req.method === 'POST' ? 'GET' : 'POST')
  sendJson(res, status, errorMessage(null, RPC_ERROR.server, message))
}
