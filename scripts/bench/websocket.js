// Text echoed over loopback, with the same library on both ends.
import { once } from 'node:events'
import http from 'node:http'
import { WebSocket, WebSocketServer } from 'ws'
import { dial } from '../../src/transport/websocket/dial.ts'
import { Socket } from '../../src/transport/websocket/socket.ts'
import { acceptUpgrade } from '../../src/transport/websocket/upgrade.ts'
import { compared, interleaved, median, throughput } from './measure.js'

const LIBRARIES = {
  async ours(server, url, onReply) {
    server.on('upgrade', (...request) => {
      const socket = new Socket(acceptUpgrade(...request), data => socket.send(String(data)))
    })
    return new Socket(await dial(url, {}), onReply)
  },
  async ws(server, url, onReply) {
    new WebSocketServer({ server }).on('connection', socket => socket.on('message', data => socket.send(String(data))))
    const client = new WebSocket(url, { perMessageDeflate: false }).on('message', onReply)
    await once(client, 'open')
    return client
  },
}

async function echoRate(connect, bytes, width) {
  const server = http.createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const waiting = []
  const client = await connect(server, `ws://127.0.0.1:${server.address().port}/`, data => waiting.shift()(data))
  const text = 'x'.repeat(bytes)
  const echo = async () => {
    client.send(text)
    const reply = await new Promise(resolve => waiting.push(resolve))
    if (reply.length !== bytes) throw new Error(`an echo of ${bytes} bytes had ${reply.length}`)
  }
  const rate = await throughput(echo, width, 400)
  client.close()
  await once(server.close(), 'close')
  return rate
}

export async function websocket() {
  const rows = []
  for (const [name, bytes] of [
    ['200 B', 200],
    ['64 KiB', 65_536],
  ]) {
    for (const width of [1, 8]) {
      const subject = library => () => echoRate(LIBRARIES[library], bytes, width)
      const { ours, ws } = await interleaved(9, { ours: subject('ours'), ws: subject('ws') })
      rows.push(
        compared(`${name}, ${width} in flight`, median(ours), median(ws), 'echoes/s', 1, { higherIsBetter: true }),
      )
    }
  }
  return rows
}
