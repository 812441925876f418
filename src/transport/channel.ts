import { McpSession, type SessionOptions } from './session.ts'
import { Socket, type Upgraded } from './websocket/socket.ts'

export interface Channel {
  readonly socket: Socket
  readonly session: McpSession
}

/** An MCP session on a WebSocket, dialled or accepted. Each socket has its own, so a reply cannot cross to another. */
export function openChannel(upgraded: Upgraded, options: Omit<SessionOptions, 'send'>): Channel {
  const socket = new Socket(upgraded, data => session.receive(data.toString()))
  const session = new McpSession({ ...options, announces: true, send: (json, onSent) => socket.send(json, onSent) })
  void socket.closed.then(() => session.close())
  return { socket, session }
}
