import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { json } from 'node:stream/consumers'
import { after, before, describe, test } from 'node:test'
import { guard } from '../../src/admin/guard.ts'
import { startAccessPoint } from '../support/access-point.js'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { ADMIN, adminOf, filesystemServer } from './client.js'

const MASK = '••••••'
const ENGLISH = { 'accept-language': 'fr, en-GB;q=0.8, zh;q=0.5' }
const SECRETS = { header: 'hdr-9f2c41d07be3', apiKey: 'rest-51b7e0a9c2d4', env: 'env-77aa03c19e5f' }

describe('the admin API', () => {
  let dsh, point, admin
  const status = headers => admin.ask('GET /status', undefined, headers)
  const restStatus = async key =>
    (await dsh.fetch('/dsh-xiaozhi/api/v1/system/status', { headers: { 'x-api-key': key } })).status

  /** `fetch` may not set `Host`, and adds headers of its own. */
  async function rawPatch(headers) {
    const request = http.request(`${new URL(dsh.url).origin}${ADMIN}/config`, { method: 'PATCH', headers })
    const [response] = await once(request.end('{"listLimit": 3}'), 'response')
    return [response.statusCode, (await json(response).catch(() => ({}))).code]
  }

  before(async () => {
    point = await startAccessPoint()
    const endpoints = [{ id: 'study', name: 'Study', url: point.url, headers: { 'X-Tenant': SECRETS.header } }]
    dsh = await startDsh({ row: { maxVoiceChars: 500 }, settings: { endpoints, apiKey: SECRETS.apiKey } })
    admin = adminOf(dsh)
  })
  after(() => Promise.all([dsh?.stop(), point?.close()]))

  test('only the owner’s own page gets through, and a refusal changes nothing', async () => {
    const own = { cookie: dsh.cookie, 'x-dsh-xiaozhi-admin': '1' }
    const { origin, hostname } = new URL(dsh.url)
    assert.deepEqual(await rawPatch({ cookie: dsh.cookie, 'content-type': 'text/plain' }), [403, 'FORBIDDEN_CSRF'])
    assert.deepEqual(await rawPatch({ ...own, 'x-dsh-xiaozhi-admin': '0' }), [403, 'FORBIDDEN_CSRF'])
    const foreign = [
      { origin: 'https://other.example' },
      { origin: 'null' },
      { origin: `http://${hostname}:1` },
      { origin, 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
      { host: 'other.example' },
    ]
    for (const headers of foreign) {
      // DSH refuses some of these before the plugin sees them, in words of its own.
      const [code] = await rawPatch({ ...own, ...headers })
      assert.ok(code === 403 || (headers.host && code === 401), `${JSON.stringify(headers)} gave ${code}`)
    }
    assert.equal((await rawPatch({ 'x-dsh-xiaozhi-admin': '1' }))[0], 401)
    assert.equal(admin.stored().listLimit, undefined)

    assert.equal((await rawPatch({ ...own, origin, 'sec-fetch-site': 'same-origin' }))[0], 200)
    assert.equal(admin.stored().listLimit, 3)
  })

  test('bad input is refused with its cause, in the language asked for', async () => {
    const before = admin.stored()
    const cases = [
      ['PATCH /config', '{"apiKey": oops', 400, /not valid JSON/],
      ['PATCH /config', '[]', 400, /JSON object/],
      ['PATCH /config', { toolMode: 'sideways' }, 400, /toolMode/],
      ['PATCH /config', { noSuchKey: 1 }, 400, /noSuchKey/],
      ['PATCH /config', { serverName: 'x'.repeat(2 ** 20) }, 413, /1 MiB/],
      ['POST /config/edits', { edits: [{ path: 'cors' }] }, 400, /path must be a list of strings/],
      ['POST /config/edits', { edits: [{ path: ['cors'], from: true, to: 'x' }] }, 409, /elsewhere: .*cors/],
      ['POST /secrets/reveal', { key: 'endpoints' }, 400, /apiKey or serverToken/],
      ['POST /reconnect', { id: 7 }, 400, /id must be a string/],
      ['POST /reconnect', { id: 'nobody' }, 404, /No device/],
      ['POST /test', { url: 'https://xiaozhi.me/console' }, 400, /web link/],
      ['POST /tools/call', { name: 'dsh_status', arguments: 3 }, 400, /arguments must be an object/],
      ['POST /servers/tool', { server: 'constructor', tool: 'a', enabled: true }, 404, /no such server/],
      ['POST /import', { text: '{\n"mcpServers": {\n  "a": ]' }, 400, /line 3/i],
      ['GET /secrets/reveal', undefined, 404, /no such path/],
    ]
    for (const [route, body, code, message] of cases) {
      const reply = await admin.send(route, body, ENGLISH)
      assert.deepEqual([route, reply.ok, reply.status], [route, false, code])
      assert.match(reply.error, message)
    }
    assert.match((await admin.send('PATCH /config', '[]')).error, /请求体/)
    assert.deepEqual(admin.stored(), before)
  })

  test('status, tools and capabilities describe what a device really gets', async () => {
    const speaker = await point.provider()
    const { tools } = await speaker.handshake()
    const names = tools.map(tool => tool.name)
    const now = await status()
    assert.deepEqual(now.tools, { mode: 'grouped', count: 16, names })
    assert.deepEqual([now.devices[0].state, now.transport.deviceCount, now.warnings], ['connected', 1, []])
    assert.deepEqual([now.groups[0].label, (await status(ENGLISH)).groups[0].label], ['系统', 'System'])
    assert.equal(
      (await fetch(now.paths.origin + now.paths.openApiUrl, { headers: { 'x-api-key': SECRETS.apiKey } })).status,
      200,
    )

    const list = await admin.ask('GET /tools?device=study')
    assert.equal(list.bytes, Buffer.byteLength(speaker.frames.find(frame => frame.includes('"inputSchema"'))))
    assert.deepEqual([list.coveredCapabilities, list.totalCapabilities], [35, 35])
    const { groups } = await admin.ask('GET /capabilities')
    assert.deepEqual(
      groups.map(group => group.capabilities.length),
      [1, 6, 13, 3, 3, 5, 2, 2],
    )
  })

  test('a test reuses the live link, and a reconnect replaces it', async () => {
    const sockets = point.providers.length
    const { endpointUrl } = (await status()).devices[0]
    for (const target of [{}, { id: 'study' }, { url: `"${point.url}"\n` }, { url: endpointUrl }]) {
      const { ok, devices } = await admin.ask('POST /test', target)
      assert.deepEqual([ok, devices[0].reused, devices[0].steps.length], [true, true, 3])
    }
    assert.equal(point.providers.length, sockets)
    const next = point.nextProvider()
    await admin.ask('POST /reconnect', { id: 'study' })
    await next
    assert.equal(point.mostOpen, 1)
  })

  test('a pasted address is checked against the form’s rows, saved or not', async () => {
    const check = (url, others) => admin.ask('POST /address/check', { url, others })
    const { endpoints } = (await status()).config
    const fresh = 'ws://127.0.0.1:9/mcp/?token=abcdef123456'
    assert.deepEqual(await check(`MCP_ENDPOINT='${fresh}'`), { ok: true, url: 'ws://127.0.0.1:9/mcp/?token=***' })
    assert.equal((await check(point.url)).code, 'duplicate')
    assert.equal((await check(point.url, endpoints)).code, 'duplicate')
    assert.equal((await check(point.url, [])).ok, true)
    assert.equal((await check(fresh, [{ id: 'new', url: ` "${fresh}" ` }])).code, 'duplicate')
  })

  test('a tried tool has its effect, passes the gate and is logged', async () => {
    const folder = fs.mkdtempSync(path.join(dsh.scratch, 'shop-'))
    const id = await dsh.api.createWorkspace(folder)
    const rename = title =>
      admin.ask('POST /tools/call', { name: 'dsh_workspaces', arguments: { action: 'rename', id, title } })
    assert.match((await rename('商城')).text, /商城/)
    await admin.ask('PATCH /config', { serverAccess: 'read' })
    assert.match((await rename('别的')).text, /权限不够/)
    await admin.ask('PATCH /config', { serverAccess: null })
    const workspace = (await admin.ask('GET /workspaces')).find(row => row.id === id)
    assert.deepEqual(workspace, { id, title: '商城', path: folder })

    const { lines, entries } = await admin.ask('GET /logs')
    const calls = entries.filter(entry => entry.tool).map(({ device, outcome }) => `${device} ${outcome}`)
    assert.deepEqual(calls, ['console ok', 'console refused'])
    assert.equal(lines.length, entries.length)
    assert.ok(lines.some(line => /^\[\d{4}-.+Z\] info console dsh_workspaces ok [\d.]+ ms$/.test(line)))
  })

  test('a mask keeps its secret, but not for a new host', async () => {
    const { config } = await status()
    const [device] = config.endpoints
    assert.deepEqual([config.apiKey, device.headers['X-Tenant']], [MASK, MASK])
    await admin.ask('PATCH /config', { ...config, endpoints: [{ ...device, name: 'Den' }] })
    const stored = admin.stored()
    const { name, url, headers } = stored.endpoints[0]
    assert.deepEqual(
      [name, url, headers['X-Tenant'], stored.apiKey],
      ['Den', point.url, SECRETS.header, SECRETS.apiKey],
    )

    const moved = await admin.send('PATCH /config', {
      endpoints: [{ ...device, url: 'ws://127.0.0.1:9/mcp/?token=***' }],
    })
    assert.deepEqual([moved.status, admin.stored()], [400, stored])
  })

  test('a key is reset alone, and a stale save or reset is refused', async () => {
    const { revision } = await status()
    const saved = await admin.ask(`PATCH /config?revision=${revision}`, { maxVoiceChars: 900 })
    assert.deepEqual([saved.config.maxVoiceChars, saved.overrides.maxVoiceChars], [900, 500])
    for (const route of ['PATCH /config', 'POST /config/reset']) {
      assert.equal((await admin.send(`${route}?revision=${revision}`, { listLimit: 9 })).code, 'CONFLICT')
    }
    const { config, overrides } = await admin.ask('PATCH /config', { maxVoiceChars: null })
    assert.deepEqual([config.maxVoiceChars, overrides.maxVoiceChars, config.listLimit], [500, undefined, 3])
  })

  test('an imported server runs, and its tools are switched one by one', async () => {
    const files = { ...filesystemServer(dsh.scratch), env: { TOKEN: SECRETS.env } }
    const text = JSON.stringify({ mcpServers: { files }, webUI: { port: 9999 } })
    const first = await admin.ask('POST /import', { text }, ENGLISH)
    assert.deepEqual(first.added, ['Server files (stdio)'])
    assert.match(first.skipped.join(), /webUI/)
    assert.deepEqual((await admin.ask('POST /import', { text })).added, [])
    await until(async () => (await status()).servers[0].state === 'ready')

    fs.writeFileSync(path.join(dsh.scratch, 'note.txt'), 'one\ntwo\n')
    const typed = { path: path.join(dsh.scratch, 'note.txt'), head: '1' }
    const read = await admin.ask('POST /tools/call', { name: 'files__read_text_file', arguments: typed })
    assert.deepEqual([read.text, read.isError], ['one', false])

    const { mcpServers } = (await status()).config
    await admin.ask('PATCH /config', {
      mcpServers: { files: { ...mcpServers.files, tools: { allow: ['read_file'] } } },
    })
    const offeredAfter = async (tool, enabled) =>
      (await admin.ask('POST /servers/tool', { server: 'files', tool, enabled })).tools.names.slice(16).sort()
    assert.deepEqual(await offeredAfter('read_file', false), [])
    assert.deepEqual(await offeredAfter('move_file', true), ['files__move_file'])
    assert.deepEqual(await offeredAfter('read_file', true), ['files__move_file', 'files__read_file'])
    assert.equal(admin.stored().mcpServers.files.env.TOKEN, SECRETS.env)
  })

  test('secrets come only from a reveal, and regenerating retires the old one', async () => {
    const reveal = async key => (await admin.ask('POST /secrets/reveal', { key })).value
    assert.equal(await reveal('apiKey'), SECRETS.apiKey)
    const secrets = [...Object.values(SECRETS), point.token, await reveal('serverToken')]
    await admin.ask('POST /tools/call', { name: SECRETS.header })
    const reads = ['status', 'form', 'tools', 'capabilities', 'logs', 'report', 'workspaces']
    const replies = await Promise.all(reads.map(name => admin.ask(`GET /${name}`)))
    replies.push(await admin.send('PATCH /config', { toolMode: SECRETS.env }))
    replies.push(await admin.ask('POST /secrets/regenerate', { key: 'apiKey' }))
    const fresh = await reveal('apiKey')
    for (const secret of [...secrets, fresh]) assert.ok(!JSON.stringify(replies).includes(secret), secret)
    assert.deepEqual([await restStatus(SECRETS.apiKey), await restStatus(fresh)], [401, 200])
    assert.match((await admin.ask('GET /report')).text, /^\S+ \d.+Node v[\s\S]+"name": "Den"[\s\S]+dsh_workspaces ok/)
  })

  test('it works while the plugin is off and while the file is corrupt', async () => {
    const off = await admin.ask('PATCH /config', { enabled: false })
    assert.deepEqual([off.tools.count, off.groups.some(group => group.exposed)], [0, false])

    const broken = '{\n  "enabled": true\n  "mode"'
    fs.writeFileSync(admin.file, broken)
    assert.match(await until(async () => (await status(ENGLISH)).warnings[0]), /line 3/i)
    assert.equal((await admin.send('PATCH /config', { listLimit: 4 })).status, 409)
    assert.equal(fs.readFileSync(admin.file, 'utf8'), broken)

    const { backup, config, warnings } = await admin.ask('POST /config/reset')
    assert.equal(fs.readFileSync(backup, 'utf8'), broken)
    assert.deepEqual([config.enabled, config.endpoints, config.maxVoiceChars, warnings], [true, [], 500, []])
  })
})

test("the plugin's own guard names what it refuses, for a DSH that has no login", () => {
  const own = { host: 'localhost:3080', 'x-dsh-xiaozhi-admin': '1' }
  for (const headers of [{ origin: 'null' }, { origin: 'http://localhost:1' }, { 'sec-fetch-site': 'same-site' }]) {
    assert.throws(() => guard({ ...own, ...headers }), { code: 'adminForeignOrigin' })
  }
  guard({ ...own, origin: 'https://localhost:3080' })
})
