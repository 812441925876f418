// A real DSH with the plugin installed, and the ways in which users reach it.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, before, describe } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { Serial } from '../../src/core/serial.ts'
import { dialProvider, startAccessPoint } from './access-point.js'
import { startDsh } from './dsh.js'
import { until } from './wait.js'

export const API_KEY = 'rest-Zq81xk40Lm27pw'
export const SERVER_TOKEN = 'mcp-Tn53vb90Rd16hs'
export const API = '/dsh-xiaozhi/api/v1'
/** The silence that a confirmation needs, and a little more. */
export const pause = () => sleep(4150)

export function codeIn(text) {
  assert.match(text, /confirm=\d{4}/)
  return text.match(/confirm=(\d{4})/)[1]
}

/** Both calls of a two-step change. Resolves with the second reply. */
export async function confirmed(speaker, tool, args) {
  const confirm = codeIn(await speaker.say(tool, args))
  await pause()
  return speaker.say(tool, { ...args, confirm })
}

/** A reply and every page after it. */
export async function readOn(speaker, first, tool = 'dsh_session_history') {
  const pages = [first]
  while (pages.at(-1).includes('page=next')) pages.push(await speaker.say(tool, { page: 'next' }))
  return pages
}

/** `devices` maps an id to its settings; each gets an access point, as `world.devices[id]`. */
export async function startWorld(host, { settings, devices = {}, keys = true, ...options } = {}) {
  const points = Object.fromEntries(
    await Promise.all(Object.keys(devices).map(async id => [id, await startAccessPoint()])),
  )
  const endpoints = Object.entries(devices).map(([id, device]) => ({ id, url: points[id].url, ...device }))
  const secrets = keys ? { apiKey: API_KEY, serverToken: SERVER_TOKEN } : {}
  const dsh = await startDsh({ host, settings: { ...secrets, endpoints, ...settings }, ...options })
  const sockets = []
  const saves = new Serial()
  let count = 0

  const world = {
    dsh,
    llm: dsh.llm,
    devices: points,
    /** The raw response. An object body is sent as JSON. */
    http(method, route, body, headers) {
      const json = body?.constructor === Object
      return fetch(new URL(API + route, dsh.url), {
        method,
        headers: {
          authorization: `Bearer ${API_KEY}`,
          ...(json && { 'content-type': 'application/json' }),
          ...headers,
        },
        body: json ? JSON.stringify(body) : body,
        duplex: 'half',
      })
    },
    /** The `data` of a request that must succeed. */
    async rest(...request) {
      const reply = await (await world.http(...request)).json()
      assert.ok(reply.ok, `${request[0]} ${request[1]}: ${reply.error}`)
      return reply.data
    },
    async admin(method, route, body) {
      const headers = { 'x-dsh-xiaozhi-admin': '1', 'content-type': 'application/json' }
      const reply = await (
        await dsh.fetch(`/dsh-xiaozhi/admin${route}`, { method, headers, body: JSON.stringify(body) })
      ).json()
      assert.ok(reply.ok, `${method} ${route}: ${reply.error}`)
      return reply.data
    },
    save: patch => world.admin('PATCH', '/config', patch),
    /** An accepted connection with a dialogue of its own. */
    async speaker(query = `device=speaker${++count}`) {
      const speaker = await dialProvider(
        `${dsh.url.replace('http', 'ws').replace(/\/$/, '')}/mcp/xiaozhi?token=${SERVER_TOKEN}&${query}`,
      )
      sockets.push(speaker)
      return speaker
    },
    /** One more dialled device, with these settings. Resolves with its access point once it has connected. */
    async device(settings) {
      const id = `device${++count}`
      points[id] = await startAccessPoint()
      endpoints.push({ id, url: points[id].url, ...settings })
      await saves.run(() => world.save({ endpoints }))
      await points[id].provider()
      return points[id]
    },
    /** Restarts DSH as `dsh.restart` does, and waits until every device has been dialled again. */
    async restart(options) {
      await dsh.restart(options)
      await Promise.all(Object.values(points).map(point => point.provider()))
    },
    /** A method of `witness.js`, in a world that runs it. */
    async witness(method, ...args) {
      const response = await dsh.fetch('/witness', { method: 'POST', body: JSON.stringify({ method, args }) })
      assert.ok(response.ok, dsh.output())
      return (await response.json()).value
    },
    /** What DSH itself says is at work in a session. */
    async atWork(id) {
      const { turn, subagents, jobs, goal } = await world.witness('activity', id)
      return { turn, subagents, jobs, goal }
    },
    /** A session's events of one type, from DSH's own log. */
    events: async (id, type) => (await dsh.api.history(id)).filter(event => event.type === type),
    /** Whether DSH's own log of a session holds these words. */
    logHas: async (id, words) => JSON.stringify(await dsh.api.history(id)).includes(words),
    folder(name = `folder${++count}`, files = {}) {
      const folder = path.join(dsh.scratch, name)
      fs.mkdirSync(folder, { recursive: true })
      for (const [file, content] of Object.entries(files)) {
        fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true })
        fs.writeFileSync(path.join(folder, file), content)
      }
      return folder
    },
    workspace: (title, files) => world.rest('POST', '/workspaces', { path: world.folder(undefined, files), title }),
    /** The id of a new session, in a folder of its own unless `where` says otherwise. */
    session: async (title, where = { cwd: world.folder() }) =>
      (await world.rest('POST', '/sessions', { title, ...where })).sessionId,
    /** A speaker whose current session is a new one. */
    async inSession(title, where) {
      const id = await world.session(title, where)
      const speaker = await world.speaker()
      await speaker.say('dsh_sessions', { action: 'get', id })
      return { speaker, id }
    },
    titleOf: async id => (await world.rest('GET', `/sessions/${id}`)).title,
    /** How many turns began with a prompt that holds these words. */
    timesAsked: words =>
      dsh.llm.requests.filter(({ kind, prompt }) => kind === 'text' && prompt.includes(words)).length,
    idle: id => until(async () => (await world.rest('GET', `/sessions/${id}`)).status === 'idle', 'the turn to end'),
    /** Resolves once the session waits for an answer or an approval. */
    waiting: id =>
      until(async () => {
        const { batches, approvals } = await world.rest('GET', `/sessions/${id}/questions`)
        return batches[0] ?? approvals[0]
      }, 'a question'),
    async stop() {
      await Promise.all([...sockets.map(socket => socket.drop()), ...Object.values(points).map(point => point.close())])
      await dsh.stop()
    },
  }
  return world
}

/** Tests that share one DSH. `world` is filled in before the first of them. */
export function onDsh(name, { setUp, host = 'current', ...options }, define, { concurrency = false } = {}) {
  describe(name, { concurrency }, () => {
    const world = { host }
    before(async () => {
      Object.assign(world, await startWorld(host, options))
      await setUp?.(world)
    })
    after(() => world.stop?.())
    define(world)
  })
}
