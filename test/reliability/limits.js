// node test/reliability/limits.js: under a memory cap, each limit is refused by name, and a deaf peer costs little.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { dialProvider, startAccessPoint } from '../support/access-point.js'
import { until } from '../support/wait.js'
import { API, API_KEY, SERVER_TOKEN } from '../support/world.js'
import { inMib, MIB, runOnHosts, TOY } from './probed.js'
import { upload } from './uploads.js'

const QUICK_MS = 2000
const UNREAD_MIB = 24
const MAX_COST = 32 * MIB
const TOOLS_LIST = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' })

const mcpUrl = (world, route = '') => new URL(`/mcp/xiaozhi${route}?token=${SERVER_TOKEN}`, world.dsh.url)
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const textOf = async response => `${(await response).status} ${await (await response).text()}`
const messageOf = work => work.then(String, error => error.message)

async function* unannounced(mib) {
  yield* times(mib, () => Buffer.alloc(MIB, ' '))
}

async function withDevice(world, work) {
  const point = await startAccessPoint()
  try {
    await world.save({ endpoints: [{ id: 'limited', url: point.url }] })
    return await work(await point.provider())
  } finally {
    await world.save({ endpoints: [] })
    await point.close()
  }
}

/** Gives the milliseconds that each refusal took. */
export async function limits(world) {
  const took = {}
  async function refused(name, words, attempt) {
    const startedAt = performance.now()
    assert.match(await attempt(), words, name)
    took[name] = Math.round(performance.now() - startedAt)
  }
  const oversize = async link => {
    link.send(Buffer.alloc(4 * MIB + 1, ' '))
    return Object.values(await link.closed).join(' ')
  }
  const accepted = await world.speaker()
  await refused('message, accepted', /^1009 .*(4 MiB|4194304)/, () => oversize(accepted))
  await withDevice(world, link => refused('message, dialled', /^1009 .*(4 MiB|4194304)/, () => oversize(link)))

  const id = await world.session('Limited')
  // DSH is busy for a while after its first session.
  await world.steadyHoldings()
  for (const [how, body] of [
    ['announced', mib => Buffer.alloc(mib * MIB, ' ')],
    ['chunked', unannounced],
  ]) {
    const post = { method: 'POST', body: body(5), duplex: 'half' }
    await refused(`MCP request, ${how}`, /^413 .*4 MiB/, () => textOf(fetch(mcpUrl(world), post)))
    await refused(`JSON body, ${how}`, /^413 .*10 MiB/, () => textOf(world.http('POST', '/sessions', body(11))))
  }
  await world.save({ maxUploadBytes: MIB, mcpServers: { toy: TOY } })
  for (const kind of ['raw', 'multipart'])
    await refused(`upload, ${kind}`, /^413 .*maxUploadBytes/, () => textOf(upload(world, id, kind, 8)))

  await world.toyReady()
  const busy = await world.speaker()
  await busy.tools()
  const held = Promise.allSettled(times(256, index => busy.say('toy__hold', { index })))
  await refused('calls in flight', /256/, () => busy.say('dsh_status'))
  await busy.drop()
  await held

  const endpoints = times(201, index => ({ id: `d${index}`, url: `ws://127.0.0.1/?token=t${index}`, disabled: true }))
  await refused('devices', /endpoints.*200/, () => messageOf(world.save({ endpoints })))
  const mcpServers = Object.fromEntries(times(65, index => [`s${index}`, { ...TOY, disabled: true }]))
  await refused('servers', /mcpServers.*64/, () => messageOf(world.save({ mcpServers })))
  await world.save({ maxUploadBytes: null, mcpServers: null })

  const crowd = []
  while (crowd.length < 1000) crowd.push(...(await Promise.all(times(100, () => dialProvider(mcpUrl(world))))))
  await refused('connections, socket', /503/, () => messageOf(dialProvider(mcpUrl(world))))
  await refused('connections, HTTP', /^503 .*1000/, () => textOf(fetch(mcpUrl(world, '/sse'))))
  await crowd[0].request('tools/call', { name: 'x'.repeat(MIB) })
  const logs = await world.admin('GET', '/logs')
  assert.equal((logs.entries ?? logs).length, 300)
  assert.ok(JSON.stringify(logs).length < MIB / 2)
  await Promise.all(crowd.map(link => link.drop()))
  return took
}

async function openUnread(url, headers) {
  const [response] = await once(http.get(url, { headers, agent: false }), 'response')
  assert.equal(response.statusCode, 200)
  return response.on('error', () => {})
}

/** Each deaf peer is owed about `mib` MiB. Gives what DSH holds for it meanwhile. */
export async function deafPeers(world, mib) {
  const cost = {}
  async function costs(name, provoke) {
    const before = await world.liveBytes()
    await provoke()
    const added = (await world.liveBytes()) - before
    cost[name] = inMib(added)
    await world.rest('GET', '/system/status')
    assert.ok(added < MAX_COST, JSON.stringify(cost))
  }
  const listings = mib * 100
  const flood = async (name, link) => {
    await link.tools()
    link.socket.pause()
    await costs(name, async () => {
      for (let sent = 0; sent < listings; sent++) {
        link.send(TOOLS_LIST)
        if (sent % 200 === 0) await sleep(2)
      }
    })
    await link.drop()
  }
  await withDevice(world, link => flood('dialled', link))
  await flood('accepted', await world.speaker())

  const sse = await openUnread(mcpUrl(world, '/sse'))
  await once(sse, 'readable')
  const postUrl = new URL(String(sse.read()).match(/data: (\S+)/)[1], world.dsh.url)
  await costs('MCP SSE', async () => {
    // The reply repeats the id.
    const post = { method: 'POST', body: JSON.stringify({ jsonrpc: '2.0', id: 'x'.repeat(MIB), method: 'ping' }) }
    let last
    for (let sent = 0; sent < mib; sent++) last = await textOf(fetch(postUrl, post))
    assert.match(last, /^429 .*1 MiB/)
  })
  sse.destroy()

  const cwd = world.folder(undefined, { 'large.bin': '' })
  fs.truncateSync(path.join(cwd, 'large.bin'), 10 * mib * MIB)
  const id = await world.session('Deaf', { cwd })
  const openRest = route =>
    openUnread(new URL(`${API}/sessions/${id}${route}`, world.dsh.url), { 'x-api-key': API_KEY })
  let download
  await costs('REST download', async () => {
    download = await openRest('/files/download?path=large.bin')
    await sleep(mib * 5)
  })
  download.destroy()
  return cost
}

/** DSH keeps the prompts itself, so here the bound shows as the stream being cut. */
export async function deafEventStream(world) {
  const id = await world.session('Deaf events')
  const events = await openUnread(new URL(`${API}/sessions/${id}/events`, world.dsh.url), { 'x-api-key': API_KEY })
  for (let mib = 0; mib < UNREAD_MIB; mib++) {
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: `[[say ok]] ${'word '.repeat(MIB / 5)}` })
  }
  events.resume()
  await until(() => events.destroyed, 'the stream to end')
  assert.equal(events.complete, false)
}

if (import.meta.main) {
  await runOnHosts(async world => {
    const refusedInMs = await limits(world)
    assert.ok(Math.max(...Object.values(refusedInMs)) < QUICK_MS, JSON.stringify(refusedInMs))
    const deafCostMib = await deafPeers(world, 400)
    await deafEventStream(world)
    return { refusedInMs, deafCostMib }
  })
}
