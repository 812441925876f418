import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { Listeners } from '../../src/core/listeners.ts'
import { Log } from '../../src/core/log.ts'
import { textResult } from '../../src/core/tool.ts'
import { Toolbox } from '../../src/toolbox/index.ts'
import { openTransport } from '../../src/transport/index.ts'
import { acceptOf } from '../../src/transport/websocket/upgrade.ts'
import { dialProvider, startAccessPoint } from '../support/access-point.js'
import { liveConfig } from '../support/config.js'
import { until } from '../support/wait.js'

export function tool(name, call, writes = 'none') {
  return { listing: { name, description: name, inputSchema: { type: 'object' } }, writes, call }
}

/** A real toolbox of small tools. `hold` answers once the test calls `held[n].release()`. */
export function services(raw = {}) {
  const config = liveConfig(raw)
  const log = new Log(config.redact)
  const changes = new Listeners()
  const held = []
  const said = text => ({ result: textResult(text) })
  let tools = [
    tool('echo', async args => said(JSON.stringify(args))),
    tool('whoami', async (_, { caller }) => said(JSON.stringify(caller))),
    tool('large', async ({ bytes }) => said('x'.repeat(bytes))),
    tool('write', async () => said('written'), 'all'),
    tool('hold', (_, { signal, onProgress }) => {
      const { promise, resolve } = Promise.withResolvers()
      const call = {
        signal,
        onProgress,
        sent: 0,
        release: () => resolve({ ...said('released'), onSent: () => call.sent++ }),
      }
      held.push(call)
      return promise
    }),
  ]
  const source = { tools: () => tools, onChange: listener => changes.add(listener) }
  const changeTools = change => {
    tools = change(tools)
    changes.emit()
  }
  return { config, log, held, source, changeTools, toolbox: new Toolbox(config, log, [source]) }
}

/** A transport over `services`, closed with the test. */
export function rig(t, raw, options) {
  const parts = services(raw)
  const transport = openTransport({ ...parts, listenHost: '127.0.0.1', ...options })
  t.after(() => transport.close())
  const device = (index = 0) => transport.devices()[index]
  const failure = (index = 0) => until(() => device(index).lastError && device(index))
  return { ...parts, transport, device, failure }
}

export const TOKEN = 'test-mcp-secret'
export const BEARER = { Authorization: `Bearer ${TOKEN}` }

/** A transport that listens on a port of its own. */
export async function serving(t, raw, options) {
  const port = await freePort()
  const parts = rig(t, { mode: 'server', serverPort: port, ...raw }, options)
  await parts.transport.ready()
  const at = (path = '/mcp/xiaozhi') => `127.0.0.1:${port}${path}`
  const url = (scheme, route = '') => new URL(`${scheme}://${at()}${route}?token=${TOKEN}`)
  const socket = (query = '') => dialProvider(`${url('ws')}${query}`)
  const post = (body, init) => fetch(`http://${at()}`, { method: 'POST', body, headers: BEARER, ...init })
  return { ...parts, port, at, url, socket, post }
}

export async function accessPoint(t, options) {
  const point = await startAccessPoint(options)
  t.after(() => point.close())
  return point
}

/** One device that is connected to its own access point. */
export async function dialled(t, raw, pointOptions) {
  const point = await accessPoint(t, pointOptions)
  const parts = rig(t, { endpoints: [{ id: 'study', url: point.url }], ...raw })
  return { ...parts, point, speaker: await point.provider() }
}

/** Resolves once the plugin's own end of the socket is open, which is when it answers a ping. No request is sent. */
export function isOpen({ socket }) {
  socket.ping()
  return once(socket, 'pong')
}

/** Puts any server on a loopback port until the test ends. */
export async function listen(t, server) {
  const sockets = new Set()
  server.on('connection', socket => sockets.add(socket.on('error', () => {})))
  t.after(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return server.address().port
}

/** A TCP server that reads an upgrade request and hands over the 101 that would answer it. */
export function rawPeer(t, onRequest) {
  const server = createServer(socket =>
    socket.once('data', request => {
      const accept = acceptOf(String(request).match(/sec-websocket-key: (\S+)/i)?.[1])
      const head = `HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`
      onRequest(socket, head)
    }),
  )
  return listen(t, server)
}

/** A loopback port that nothing listens on. It lies below the ports that the system hands to other tests. */
export async function freePort() {
  for (;;) {
    // `fetch` refuses port 10080.
    const port = 11_000 + Math.floor(Math.random() * 20_000)
    const server = createServer().listen(port, '127.0.0.1')
    if (await once(server, 'listening').catch(() => false)) return once(server.close(), 'close').then(() => port)
  }
}

/** One frame, written by the letter of RFC 6455 and with none of the product's code. */
export function frame(opcode, payload, { final = true, key } = {}) {
  const data = Buffer.from(payload)
  const length = Buffer.alloc(8)
  length.writeBigUInt64BE(BigInt(data.length))
  const [short, extended] =
    data.length < 126 ? [data.length, []] : data.length < 65536 ? [126, length.subarray(6)] : [127, length]
  const head = Buffer.from([(final ? 0x80 : 0) | opcode, (key ? 0x80 : 0) | short, ...extended, ...(key ?? [])])
  return Buffer.concat([head, key ? data.map((byte, index) => byte ^ key[index % 4]) : data])
}

/** A fresh self-signed certificate for 127.0.0.1. Node can read X.509 but not write it. */
export function selfSigned() {
  const der = (tag, ...parts) => {
    const body = Buffer.concat(parts.map(part => Buffer.from(part)))
    const size =
      body.length < 128
        ? [body.length]
        : body.length < 256
          ? [0x81, body.length]
          : [0x82, body.length >> 8, body.length]
    return Buffer.from([tag, ...size, ...body])
  }
  const sequence = (...parts) => der(0x30, ...parts)
  const oid = hex => der(6, Buffer.from(hex, 'hex'))
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  const ecdsaWithSha256 = sequence(oid('2a8648ce3d040302'))
  const name = sequence(der(0x31, sequence(oid('550403'), der(12, `test ${Math.random()}`))))
  const validity = sequence(der(0x17, '200101000000Z'), der(0x18, '20990101000000Z'))
  const altName = der(0xa3, sequence(sequence(oid('551d11'), der(4, sequence(der(0x87, [127, 0, 0, 1]))))))
  const key = publicKey.export({ type: 'spki', format: 'der' })
  const body = sequence(der(0xa0, der(2, [2])), der(2, [1]), ecdsaWithSha256, name, validity, name, key, altName)
  const cert = sequence(body, ecdsaWithSha256, der(3, [0], sign('sha256', body, privateKey)))
  return { key: privateKey.export({ type: 'pkcs8', format: 'pem' }), cert: new X509Certificate(cert).toString() }
}
