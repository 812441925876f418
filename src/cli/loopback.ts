import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'

/** Serves on 127.0.0.1. Port 0 takes a free one. */
export async function listenOnLoopback(port: number, answer: RequestListener): Promise<{ url: string; close(): void }> {
  const server = createServer(answer)
  await once(server.listen(port, '127.0.0.1'), 'listening')
  // From here on an error is a failed accept, which costs only that connection.
  server.on('error', () => {})
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    close: () => server.close().closeAllConnections(),
  }
}
