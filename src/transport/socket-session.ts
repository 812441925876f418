import { causeOf } from '../messages/failures/index.ts'
import { linkLog } from '../messages/transport.ts'
import { McpSession, type SessionOptions } from './session.ts'
import { Socket, type Upgraded } from './websocket/socket.ts'

export interface SocketSession {
  readonly socket: Socket
  readonly session: McpSession
}

/** An MCP session on a WebSocket, dialled or accepted. Each socket has its own, so a reply cannot cross to another. */
export function openSocketSession(upgraded: Upgraded, options: Omit<SessionOptions, 'send'>): SocketSession {
  const socket = new Socket(upgraded, data => session.receive(data.toString()))
  const session = new McpSession({ ...options, announces: true, send: (json, onSent) => socket.send(json, onSent) })
  void socket.closed.then(({ error }) => {
    session.close()
    if (error) options.log?.add('error', linkLog.fault(causeOf(error)))
  })
  return { socket, session }
}
