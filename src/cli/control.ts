// The side of a running bridge that the other commands talk to.
import { randomBytes } from 'node:crypto'
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Announcement } from '../config/running.ts'
import { bearerOf, matchesSecret, readBody } from '../core/http.ts'
import type { Arguments } from '../core/tool.ts'
import { McpSession, type SessionOptions } from '../transport/index.ts'
import { MAX_MESSAGE_BYTES } from '../transport/websocket/socket.ts'
import type { Control } from './bridges.ts'
import type { Exchange } from './exchange.ts'
import { listenOnLoopback } from './loopback.ts'

type Parts = Pick<SessionOptions, 'config' | 'toolbox' | 'log' | 'methods'>
export type Answers = { [Name in keyof Control]: (params: Arguments) => Control[Name] | Promise<Control[Name]> }

/** An exchange with the tools of this process, for requests only: a notification would never be answered. */
export function localExchange(parts: Parts, voice: boolean): Exchange {
  const caller = { kind: 'cli', id: '', voice } as const
  return message => new Promise(send => new McpSession({ ...parts, caller, send }).receive(message))
}

/**
 * Serves MCP and `answers` on a free loopback port. Its token is its own and not that of `--port`, so that an editor
 * can neither stop the bridge nor read its environment.
 */
export async function serveControl(parts: Parts, answers: Answers): Promise<Announcement & { close(): void }> {
  const token = randomBytes(24).toString('hex')
  const methods = Object.fromEntries(Object.entries(answers).map(([name, answer]) => [`dsh-xiaozhi/${name}`, answer]))
  async function answer(req: IncomingMessage, res: ServerResponse): Promise<unknown> {
    if (!matchesSecret(bearerOf(req.headers.authorization), token)) return res.writeHead(401).end()
    const message = await readBody(req, MAX_MESSAGE_BYTES)
    if (message === undefined) return res.writeHead(413).end()
    return res.end(await localExchange({ ...parts, methods }, !req.url?.includes('voice=0'))(message))
  }
  // Only reading the request can fail, when the command that sent it has gone.
  return { token, ...(await listenOnLoopback(0, (req, res) => void answer(req, res).catch(() => res.destroy()))) }
}
