import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import { WebSocket, WebSocketServer } from 'ws'

const DEADLINE_MS = 60_000

/** Resolves with the first truthy `find()`, which is tried now and at each `change` of the emitter. */
async function when(emitter, find, what, timeoutMs = DEADLINE_MS) {
  let signal
  for (;;) {
    const found = find()
    if (found) return found
    signal ??= AbortSignal.timeout(timeoutMs)
    await once(emitter, 'change', { signal }).catch(() => {
      throw new Error(`no ${what} within ${timeoutMs} ms`)
    })
  }
}

/** Xiaozhi's end of one socket to a tool provider. Xiaozhi is the MCP client, whichever side dialled. */
export class Provider extends EventEmitter {
  /** Every text frame that the provider sent, as it came. */
  frames = []
  /** Resolves with `{code, reason}`. */
  closed
  #pending = new Map()
  #nextId = 0
  #idPrefix

  constructor(socket, request) {
    super().setMaxListeners(0)
    this.socket = socket
    /** The upgrade request, when the provider dialled. */
    this.upgrade = request
    socket.on('error', () => {})
    socket.on('message', data => this.#receive(String(data)))
    this.closed = new Promise(resolve => {
      socket.on('close', (code, reason) => {
        for (const { reject } of [...this.#pending.values()].flat()) reject(new Error(`the socket closed with ${code}`))
        this.#pending.clear()
        resolve({ code, reason: String(reason) })
      })
    })
  }

  get open() {
    return this.socket.readyState === WebSocket.OPEN
  }

  /** Sends a string or a Buffer as it is, and anything else as JSON. */
  send(frame) {
    this.socket.send(typeof frame === 'string' || Buffer.isBuffer(frame) ? frame : JSON.stringify(frame))
  }

  /** The whole JSON-RPC reply. Rejects if the socket closes first. */
  request(method, params, id = this.#newId()) {
    if (!this.open) return Promise.reject(new Error('the socket is closed'))
    return new Promise((resolve, reject) => {
      this.#pending.set(id, [...(this.#pending.get(id) ?? []), { resolve, reject }])
      this.send({ jsonrpc: '2.0', id, method, params })
    })
  }

  /** The first frame, parsed, that `matches`; frames that came earlier count too. */
  frame(matches, timeoutMs) {
    return when(this, () => this.frames.map(text => JSON.parse(text)).find(matches), 'such frame', timeoutMs)
  }

  /**
   * `cloud` counts ids from 0 and waits for each reply. `self-hosted` uses string ids and waits for none.
   * Resolves with `{server, tools}`, the result of `initialize` and the listed tools.
   */
  async handshake(style = 'cloud') {
    const cloud = style === 'cloud'
    this.#idPrefix = cloud ? undefined : `${randomUUID()}_n_`
    if (!cloud) this.#nextId = 1
    const greeting = this.request('initialize', {
      protocolVersion: '2024-11-05',
      capabilities: cloud ? {} : { roots: { listChanged: true }, sampling: {} },
      clientInfo: { name: cloud ? 'xz-mcp-broker' : 'XiaozhiMCPEndpointClient', version: '1.0.0' },
    })
    if (cloud) await greeting
    this.send({ jsonrpc: '2.0', method: 'notifications/initialized', params: {} })
    const [{ result: server }, tools] = await Promise.all([greeting, this.tools()])
    return { server, tools }
  }

  async tools() {
    return (await this.#result('tools/list')).tools
  }

  /**
   * The MCP result of a tool call. Calls that are made together leave in one write, so that they arrive together as
   * those of one model reply do, however busy this machine is.
   */
  call(name, args = {}) {
    const wire = this.socket._socket
    wire.cork()
    process.nextTick(() => wire.uncork())
    return this.#result('tools/call', { name, arguments: args })
  }

  /** What the speaker's model would be told: the first block's text. */
  async say(name, args) {
    return (await this.call(name, args)).content[0].text
  }

  /** Cuts the connection with no close frame. */
  drop() {
    this.socket.terminate()
    return this.closed
  }

  close(code = 1000, reason = '') {
    this.socket.close(code, reason)
    return this.closed
  }

  #newId() {
    const count = this.#nextId++
    return this.#idPrefix ? this.#idPrefix + count : count
  }

  async #result(method, params) {
    const { result, error } = await this.request(method, params)
    if (error) throw Object.assign(new Error(error.message), { code: error.code })
    return result
  }

  #receive(text) {
    this.frames.push(text)
    const message = JSON.parse(text)
    const waiting = message.method ? undefined : this.#pending.get(message.id)
    waiting?.shift().resolve(message)
    if (waiting?.length === 0) this.#pending.delete(message.id)
    this.emit('change')
  }
}

/**
 * A simulated Xiaozhi access point on loopback.
 *
 *     const point = await startAccessPoint()        // put point.url in the config
 *     const speaker = await point.provider()
 *     await speaker.handshake('cloud')
 *     await speaker.say('dsh_status')
 *     await point.close()
 *
 * `tls` is `{key, cert}`. Other options go to `ws`, such as `autoPong: false`.
 */
export async function startAccessPoint({ token = `tok${randomUUID()}`, port = 0, tls, ...options } = {}) {
  const server = tls ? https.createServer(tls) : http.createServer()
  const sockets = new WebSocketServer({ server, ...options })
  const point = Object.assign(new EventEmitter().setMaxListeners(0), {
    token,
    /** Every socket that was ever opened, oldest first. */
    providers: [],
    /** The most sockets that were open at once. */
    mostOpen: 0,
    /** The newest open socket, as soon as there is one. */
    provider: timeoutMs => when(point, () => point.providers.findLast(({ open }) => open), 'provider', timeoutMs),
    /** The next socket to open after this call. */
    nextProvider(timeoutMs) {
      const index = point.providers.length
      return when(point, () => point.providers[index], 'new provider', timeoutMs)
    },
    /** Calls on the newest open socket. */
    call: async (name, args) => (await point.provider()).call(name, args),
    say: async (name, args) => (await point.provider()).say(name, args),
    async close() {
      const stopped = new Promise(resolve => server.close(resolve))
      server.closeAllConnections()
      await Promise.all([stopped, ...point.providers.map(provider => provider.drop())])
    },
  })
  sockets.on('connection', (socket, request) => {
    const provider = new Provider(socket, request)
    point.providers.push(provider)
    point.mostOpen = Math.max(point.mostOpen, sockets.clients.size)
    point.emit('provider', provider)
    point.emit('change')
  })
  await once(server.listen(port, '127.0.0.1'), 'listening')
  point.port = server.address().port
  point.url = `${tls ? 'wss' : 'ws'}://127.0.0.1:${point.port}/mcp/?token=${token}`
  return point
}

/** Dials the plugin, as a self-hosted server does. Rejects with `Unexpected server response: 401` and the like. */
export async function dialProvider(url, options) {
  const socket = new WebSocket(url, options)
  const provider = new Provider(socket)
  await once(socket, 'open')
  return provider
}
