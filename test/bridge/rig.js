import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { json } from 'node:stream/consumers'
import { openBridge } from '../../src/bridge/index.ts'
import { Log } from '../../src/core/log.ts'
import { Toolbox } from '../../src/toolbox/index.ts'
import { openTransport } from '../../src/transport/index.ts'
import { startAccessPoint } from '../support/access-point.js'
import { liveConfig } from '../support/config.js'
import { until } from '../support/wait.js'

export { freePort } from '../transport/rig.js'

const installed = name =>
  path.join(import.meta.dirname, `../../node_modules/@modelcontextprotocol/${name}/dist/index.js`)
export const EVERYTHING = installed('server-everything')
export const FILESYSTEM = installed('server-filesystem')
export const TOY = path.join(import.meta.dirname, 'toy-server.js')

export const node = (...args) => ({ command: process.execPath, args })
export const toy = (more = {}, ...habits) => ({ ...node(TOY, ...habits), ...more })

export function folder(t) {
  const made = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'xz-bridge-')))
  t.after(() => fs.promises.rm(made, { recursive: true, force: true, maxRetries: 5 }))
  return made
}

export async function listen(t, handler) {
  const server = http.createServer(handler).listen(0, '127.0.0.1')
  await once(server, 'listening')
  t.after(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** Streamable HTTP with one session, which the test can forget. It can also go `mute`, or send its own `refusal`. */
export async function sessionServer(t) {
  const state = { session: 0, known: false, runs: 0, headers: [] }
  const origin = await listen(t, async (req, res) => {
    if (req.method !== 'POST') return res.writeHead(405).end()
    state.headers.push(req.headers)
    const { id, method, params } = await json(req)
    if (state.mute) return
    const answer = result =>
      res
        .writeHead(200, { 'content-type': 'application/json', 'mcp-session-id': state.session })
        .end(JSON.stringify({ jsonrpc: '2.0', id, result }))
    if (method === 'initialize') {
      Object.assign(state, { session: state.session + 1, known: true })
      return answer({ protocolVersion: '2025-03-26', capabilities: { tools: {} } })
    }
    if (!state.known || req.headers['mcp-session-id'] !== String(state.session)) {
      if (!state.refusal) return res.writeHead(404).end()
      return res.writeHead(200, { 'content-type': 'application/json' }).end(state.refusal(id))
    }
    if (id === undefined) return res.writeHead(202).end()
    if (method === 'tools/list') return answer({ tools: [{ name: 'count' }, { name: 'cut' }] })
    if (params.name === 'count') return answer({ content: [{ type: 'text', text: String(++state.runs) }] })
    res.writeHead(200, { 'content-type': 'text/event-stream' }).end(': nothing more\n\n')
  })
  return Object.assign(state, { url: `${origin}/mcp` })
}

export function isAlive(pid) {
  try {
    process.kill(pid, 0)
    // In a container nobody may collect a dead orphan.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

/** server-everything on a port, as `sse` or `streamableHttp`. Resolves with the function that kills it. */
export async function serveEverything(t, transport, port) {
  const child = spawn(process.execPath, [EVERYTHING, transport], { env: { PORT: port }, stdio: 'ignore' })
  const exited = once(child, 'exit')
  const stop = () => {
    child.kill('SIGKILL')
    return exited
  }
  t.after(stop)
  await until(() => fetch(`http://127.0.0.1:${port}/nothing`))
  return stop
}

const firstListings = new WeakMap()

/**
 * The names that the newest socket was first given. A server that is slow to start redials the devices that have
 * listed without it, so a socket is there to stay only if its first list was whole.
 */
export async function firstListing(point) {
  const speaker = await point.provider()
  if (!firstListings.has(speaker)) firstListings.set(speaker, speaker.handshake())
  return (await firstListings.get(speaker)).tools.map(({ name }) => name)
}

/** The bridge behind real sockets, with a simulated access point for each of `devices`. */
export async function openRig(t, mcpServers, { devices = [{}], env, ...keys } = {}) {
  const points = await Promise.all(devices.map(() => startAccessPoint()))
  const endpoints = devices.map((device, index) => ({ ...device, url: points[index].url }))
  // A slow machine must not turn a result into "still running".
  const config = liveConfig({ mcpServers, endpoints, replyWithinMs: 120_000, ...keys }, env)
  const log = new Log(config.redact)
  const bridge = openBridge({ config, log })
  const toolbox = new Toolbox(config, log, [bridge])
  const state = name => bridge.states().find(server => server.name === name)
  let transport
  t.after(async () => {
    await Promise.all([transport?.close(), bridge.close()])
    await Promise.all(points.map(point => point.close()))
  })
  const rig = {
    config,
    log,
    bridge,
    points,
    point: points[0],
    state,
    logged: () => JSON.stringify(log.entries()),
    ready: (...names) => until(() => names.every(name => state(name).state === 'ready'), `${names} to be ready`),
    /** Dials the devices, and gives each one's socket after its handshake. */
    dial() {
      transport = openTransport({ config, toolbox, log })
      return Promise.all(
        points.map(async point => {
          const speaker = await point.provider()
          const { tools } = await speaker.handshake()
          return Object.assign(speaker, { listed: tools, names: tools.map(({ name }) => name) })
        }),
      )
    },
    /** A call as an editor makes it, with `?voice=0`. */
    async callWhole(name, args = {}, signal = new AbortController().signal) {
      return (await toolbox.call(name, args, { caller: { kind: 'accepted', id: '', voice: false }, signal })).result
    },
  }
  return rig
}

/** As `openRig`, with every server up before the devices are dialled, so that a slow machine causes no redial. */
export async function readyRig(t, mcpServers, options) {
  const rig = await openRig(t, mcpServers, options)
  await rig.ready(...Object.keys(mcpServers).filter(name => !mcpServers[name].disabled))
  const speakers = await rig.dial()
  return { ...rig, speakers, speaker: speakers[0] }
}
