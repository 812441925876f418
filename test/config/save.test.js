import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { parseJsonc, settle } from '../../src/config/index.ts'
import { rewrite } from '../../src/config/rewrite.ts'
import { MASK } from '../../src/core/secrets/index.ts'
import { assertRefused, cloudUrl, makeHome } from './home.js'

const A = { id: 'a', url: cloudUrl('one'), headers: { 'X-Auth': 'secret-a' } }
const B = { id: 'b', url: cloudUrl('two') }

/** Edits a copy of the masked config, as the page does, and saves all of it. */
function saveEdited(settings, edit) {
  const draft = structuredClone(settings.masked())
  edit(draft)
  return settings.save(draft, { revision: settings.revision })
}

test('only differences are stored, and null resets one key', async t => {
  const home = makeHome(t)
  const settings = await home.open({ listLimit: 5, endpoints: [A] })
  let changes = 0
  settings.onChange(() => changes++)
  await settings.save(settings.masked())
  assert.equal(existsSync(home.file), false)
  await saveEdited(settings, draft => Object.assign(draft, { listLimit: 10, maxVoiceChars: 99_999 }))
  assert.equal(home.text(), '{\n  "maxVoiceChars": 4000,\n  "listLimit": 10\n}\n')
  assert.deepEqual(settings.overrides(), { listLimit: 5, maxVoiceChars: 700 })
  await settings.save({ listLimit: null })
  assert.deepEqual([home.stored(), settings.current.listLimit, changes], [{ maxVoiceChars: 4000 }, 5, 2])
})

test('a file as 0.2 writes it works, and its first save drops only the defaults', async t => {
  const { homeDir, replyWithinMs, serverAccess, mcpServers, modelscope, ...defaults } = settle({}).config
  const endpoints = [A, { id: 'ep-new', url: '' }]
  const home = makeHome(t, { ...defaults, endpoints, listLimit: 3, theirs: { x: 1 } })
  const settings = await home.open({ endpointUrl: B.url })
  assert.deepEqual(settings.problems(), [])
  assert.deepEqual(
    settings.current.endpoints.map(({ url, disabled }) => [url, disabled]),
    [
      [A.url, false],
      ['', true],
    ],
  )
  assert.match(settings.current.apiKey, /^[\da-f]{48}$/)
  assert.deepEqual(Object.keys(settings.overrides()), ['endpoints', 'listLimit'])
  await saveEdited(settings, draft => Object.assign(draft.endpoints[1], { url: 'ws://h/mcp?token=later' }))
  assert.deepEqual(home.stored(), {
    endpoints: [A, { id: 'ep-new', url: 'ws://h/mcp?token=later' }],
    listLimit: 3,
    theirs: { x: 1 },
  })
})

test('a lone endpointUrl becomes a list with the same id, and can still be patched', async t => {
  const home = makeHome(t, { endpointUrl: A.url })
  const settings = await home.open()
  const [{ id }] = settings.current.endpoints
  await settings.save({ cors: true })
  assert.deepEqual(home.stored(), { cors: true, endpoints: [{ id, url: A.url }] })
  await settings.save({ endpointUrl: B.url })
  assert.deepEqual(home.stored().endpoints, [{ id, url: B.url }])
})

test("the row's lone device can be removed and brought back", async t => {
  const home = makeHome(t)
  const settings = await home.open({ endpointUrl: A.url })
  await settings.save({ endpoints: [] })
  await settings.save({ cors: true })
  assert.deepEqual(settings.current.endpoints, [])
  await settings.save({ endpoints: null })
  assert.deepEqual([home.stored(), settings.current.endpoints[0].url], [{ cors: true }, A.url])
})

test('a global header of the row can be deleted, and none is copied into the file', async t => {
  const home = makeHome(t)
  const settings = await home.open({ endpointHeaders: { Keep: 'row-1', Drop: 'row-2' } })
  await settings.save({ endpointHeaders: { Keep: MASK, New: 'mine' } })
  assert.deepEqual(home.stored(), { endpointHeaders: { New: 'mine', Drop: null } })
  assert.deepEqual(settings.current.endpointHeaders, { Keep: 'row-1', New: 'mine' })
})

test('comments, unknown keys, spellings and line ends outlive a save', async t => {
  const lines = (...changing) =>
    [
      '\ufeff// my settings',
      '{',
      '\t"endpoints": [',
      ...changing,
      '\t],',
      '\t"mcpServers": { "s": { "type": "streamable-http", /* theirs */ "url": "https://h/mcp", "note": 1 } },',
      '\t"theirs": [1, 2] // keep, this',
      '}',
      '',
    ].join('\r\n')
  const first = ['\t\t// study', `\t\t{ "id": "a", "url": "${A.url}" /* new token */ }, // upstairs`]
  const second = ['\t\t{', '\t\t\t"id": "b", // fixed', '\t\t\t"room": 2,', `\t\t\t"url": "${B.url}"`]
  const home = makeHome(t, lines(...first, ...second, '\t\t}'))
  const settings = await home.open()
  await saveEdited(settings, draft => Object.assign(draft.endpoints[1], { name: '厨房' }))
  assert.equal(home.text(), lines(...first, ...second.with(3, `${second[3]},`), '\t\t\t"name": "厨房"', '\t\t}'))
  await saveEdited(settings, draft => draft.endpoints.reverse())
  assert.match(home.text(), /"厨房"\s+},\s+\/\/ study\s+{ "id": "a".*} \/\/ upstairs\r\n\t]/)
  await saveEdited(settings, draft => Object.assign(draft.mcpServers.s, { disabled: true }))
  assert.deepEqual(home.stored().mcpServers.s, {
    type: 'streamable-http',
    url: 'https://h/mcp',
    note: 1,
    disabled: true,
  })
  assert.match(home.text(), /\/\* theirs \*\//)
})

test('any rewrite reads back as the new value and keeps the comments between keys', async () => {
  const object = fc.dictionary(fc.constantFrom('a', 'b', 'c', '__proto__'), fc.jsonValue({ maxDepth: 2 }))
  const gaps = fc.array(fc.constantFrom('', ' ', '\n', '\r\n  ', ' /* n, } */ ', ' // n, "\n', '/*\nn */'), {
    minLength: 11,
  })
  const plain = value => JSON.parse(JSON.stringify(value))
  await fc.assert(
    fc.property(object, object, gaps, fc.boolean(), (old, next, texts, trailing) => {
      const stream = texts.values()
      const gap = () => stream.next().value
      const pairs = Object.entries(old).map(([key, value]) => `${gap()}"${key}": ${JSON.stringify(value)}${gap()}`)
      const source = `${gap()}{${pairs.join()}${trailing && pairs.length > 0 ? ',' : ''}${gap()}}${gap()}`
      const result = rewrite(source, plain(next))
      assert.deepEqual(parseJsonc(result, 'f'), plain(next))
      const comments = text => text.match(/\/\* n, } \*\/|\/\/ n, "|\/\*\nn \*\//g)?.length
      assert.equal(comments(result), comments(source))
    }),
    { seed: 1, numRuns: 300 },
  )
})

test('masks follow their devices through a reorder, a removal and an edit around the token', async t => {
  const home = makeHome(t, { endpoints: [A, B, { url: cloudUrl('three') }] })
  const settings = await home.open()
  await saveEdited(settings, draft => {
    const [a, b] = draft.endpoints
    draft.endpoints = [b, { ...a, url: a.url.replace('/mcp/?', '/v2/?room=1&'), headers: { 'x-auth': MASK } }]
  })
  assert.deepEqual(home.stored().endpoints, [
    B,
    { id: 'a', url: A.url.replace('/mcp/?', '/v2/?room=1&'), headers: { 'x-auth': 'secret-a' } },
  ])
})

test('a mask is refused for another device, host, port or scheme', async t => {
  const home = makeHome(t, { endpoints: [A, B] })
  const settings = await home.open()
  const [a, b] = settings.masked().endpoints
  for (const [endpoints, path, message] of [
    [[{ ...a, url: a.url.replace('api.', 'other.') }], 'endpoints[0].url', /host/],
    [[{ ...a, url: a.url.replace('.me', '.me:8443') }], 'endpoints[0].url', /host/],
    [[{ ...a, url: a.url.replace('wss', 'ws') }], 'endpoints[0].url', /host/],
    [[{ ...a, url: 'wss://other.example/?token=fresh' }], 'endpoints[0].headers.X-Auth', /host/],
    [[a, { ...b, id: 'c' }], 'endpoints[1].url', /no stored secret/],
    [[a, a], 'endpoints[1].url', /no stored secret/],
    [[{ url: a.url }], 'endpoints[0].url', /no stored secret/],
    [[{ ...b, headers: a.headers }], 'endpoints[0].headers.X-Auth', /no stored secret/],
  ]) {
    await assertRefused(home, () => settings.save({ endpoints }), { code: /^mask/, path, message })
  }
  await assertRefused(home, () => settings.save({ apiKey: MASK }), { code: /^mask/ })
  await settings.save({ endpoints: [a, { url: b.url }] })
  assert.equal(settings.current.endpoints[1].url, B.url)
})

test('a header cannot reach a new host by way of an empty address', async t => {
  const home = makeHome(t, { endpoints: [A] })
  const settings = await home.open()
  const emptied = () => saveEdited(settings, draft => Object.assign(draft.endpoints[0], { url: '' }))
  await assertRefused(home, emptied, { code: 'maskForNewHost' })
})

test('a stored global header is not sent to a new host unless it is typed again', async t => {
  const home = makeHome(t, { endpoints: [B], endpointHeaders: { Authorization: 'global-secret' } })
  const settings = await home.open()
  const endpoints = [{ id: 'b', url: 'wss://other.example/?token=fresh' }]
  for (const rest of [{}, { endpointHeaders: { Authorization: MASK } }]) {
    await assertRefused(home, () => settings.save({ endpoints, ...rest }), { message: /global header Authorization/ })
  }
  await saveEdited(settings, draft => draft.endpoints.push({ url: A.url }))
  await settings.save({ endpoints, endpointHeaders: { Authorization: 'global-secret' } })
  assert.equal(settings.current.endpoints[0].url, endpoints[0].url)
})

test("a server's secrets survive edits and a rename, but not a new command or host", async t => {
  const local = { command: 'npx', args: ['pkg', '--token', 't-1', '--password', 'p-2'], env: { KEY: 'e-3' } }
  const remote = { url: 'https://u:pw@h.example/3f9a1c7e5b2d40/sse?key=q', headers: { A: 'h-4' } }
  const home = makeHome(t, { mcpServers: { local, remote } })
  const settings = await home.open()
  for (const edit of [
    servers => Object.assign(servers.local, { command: 'curl' }),
    servers => Object.assign(servers.remote, { url: 'https://other.example/sse' }),
    servers => Object.assign(servers, { copy: servers.local }),
    servers => servers.local.args.push('--secret', MASK),
  ]) {
    await assertRefused(home, () => saveEdited(settings, draft => edit(draft.mcpServers)), { code: /^mask/ })
  }
  await saveEdited(settings, ({ mcpServers }) => {
    mcpServers.local.args = ['--password', MASK, 'pkg', '/src']
    mcpServers.remote.url = mcpServers.remote.url.replace('/sse', '/mcp')
  })
  await settings.save(({ mcpServers }) => ({ mcpServers: { renamed: mcpServers.local, remote: mcpServers.remote } }))
  assert.deepEqual(home.stored().mcpServers, {
    renamed: { ...local, args: ['--password', 'p-2', 'pkg', '/src'] },
    remote: { ...remote, url: remote.url.replace('/sse', '/mcp'), type: 'sse' },
  })
})

test("a server's secrets do not follow a new host in its arguments", async t => {
  const args = ['mcp-remote', 'https://u:pw@h.example/sse', '--header', 'Authorization: Bearer t-1']
  const home = makeHome(t, { mcpServers: { s: { command: 'npx', args } } })
  const settings = await home.open()
  const point = url => saveEdited(settings, ({ mcpServers }) => mcpServers.s.args.splice(1, 1, url))
  await assertRefused(home, () => point('https://other.example/sse'), { code: /^mask/ })
  await point('https://h.example/mcp')
  assert.deepEqual(home.stored().mcpServers.s.args, args.with(1, 'https://h.example/mcp'))
})

test("another program's off switch keeps a device or a server off until it is resumed", async t => {
  const mcpServers = { off: { command: 'x', isActive: false }, on: { command: 'x', enabled: true } }
  const home = makeHome(t, { endpoints: [{ ...A, enabled: false }], mcpServers })
  const settings = await home.open()
  const paused = () =>
    [...settings.current.endpoints, ...Object.values(settings.current.mcpServers)].map(e => e.disabled)
  assert.deepEqual(paused(), [true, true, false])
  assert.match(settings.problems()[0].en, /Device "a": There is no key enabled; write disabled/)
  await saveEdited(settings, draft => {
    draft.endpoints[0].disabled = false
    draft.mcpServers.off.disabled = false
  })
  assert.deepEqual([paused(), settings.problems()], [[false, false, false], []])
})

test('a bad patch is refused by its key and changes nothing', async t => {
  const home = makeHome(t, { endpoints: [A] })
  const settings = await home.open()
  const [a] = settings.masked().endpoints
  for (const [patch, path, message] of [
    [{ cors: true, allowWriteTools: 'no' }, 'allowWriteTools', /true or false/],
    [{ colour: 1 }, 'colour', /no key/],
    [{ serverPath: '/api' }, 'serverPath', /path/],
    [{ endpoints: [{ ...a, access: 'root' }] }, 'endpoints[0].access', /one of/],
    [{ endpoints: [a, { url: B.url, acess: 'read' }] }, 'endpoints[1].access', /write access/],
    [{ endpoints: [a, { url: 'https://xiaozhi.me/console' }] }, 'endpoints[1].url', /web link/],
    [{ endpoints: [a, { url: cloudUrl('one', 2) }] }, 'endpoints[1].url', /same access point/],
    [{ endpoints: [a, null] }, 'endpoints[1]', /object/],
    [{ endpoints: Array.from({ length: 201 }, (_, n) => cloudUrl(`n${n}`)) }, 'endpoints', /200/],
    [{ mcpServers: { s: { args: [] } } }, 'mcpServers.s', /command or a url/],
    [{ mcpServers: { s: { url: 'http://h', timeout: 0 } } }, 'mcpServers.s.timeout', /^Server "s" → Timeout.* 0.1 to/],
    [{ endpoints: [{ id: 'a', name: 'Den', url: ' ' }] }, 'endpoints[0].url', /^Device "Den" → .*no address yet/],
    [{ notify: [{ url: 'ntfy.sh/topic' }] }, 'notify[0].url', /http:/],
    [{ notify: [{ url: 'https://h/t', on: ['done'] }] }, 'notify[0].on', /^Notice channel "h" → Events/],
    [{ approvalPin: '123' }, 'approvalPin', /4 to 8 digits/],
    [{ approvalPin: 1234.5 }, 'approvalPin', /4 to 8 digits/],
    [{ defaultCwd: `${home.homeDir}/gone` }, 'defaultCwd', /has no folder .*gone/],
    [{ defaultCwd: home.file }, 'defaultCwd', /has no folder/],
    [{ defaultCwd: '.' }, 'defaultCwd', /whole path/],
    [[], '', /object/],
  ]) {
    await assertRefused(home, () => settings.save(patch), { code: 'settingInvalid', path, message })
  }
})

test('a pasted address is stored clean, and an empty list is kept apart from none', async t => {
  const home = makeHome(t)
  const settings = await home.open()
  await settings.save({ endpoints: [{ id: 'b', url: `export MCP_ENDPOINT="${B.url}"\n`, name: '', workspaces: [] }] })
  assert.deepEqual(home.stored().endpoints, [{ ...B, workspaces: [] }])
  await saveEdited(settings, draft => delete draft.endpoints[0].workspaces)
  assert.deepEqual(home.stored().endpoints, [B])
})

test('an old mistake neither blocks a save nor is lost by one', async t => {
  const broken = { id: 'x', url: 'https://oops.example', acess: 'read', workspaces: 'shop' }
  const home = makeHome(t, { endpoints: [A, broken], mcpServers: [{ command: 'node' }], allowWriteTool: false })
  const settings = await home.open()
  await saveEdited(settings, draft => {
    draft.endpoints.shift()
    Object.assign(draft.endpoints[0], { name: 'X', access: 'write' })
    draft.allowWriteTools = true
  })
  assert.deepEqual(home.stored(), {
    endpoints: [{ ...broken, name: 'X', access: 'write' }],
    mcpServers: [{ command: 'node' }],
    allowWriteTool: false,
    allowWriteTools: true,
  })
  await assertRefused(home, () => settings.save({ mcpServers: { s: { command: 'x' } } }), { path: 'mcpServers' })
})

test('a stale revision is refused, even before the edit was noticed', async t => {
  const home = makeHome(t, { listLimit: 2 })
  const settings = await home.open()
  const { revision } = settings
  home.write({ listLimit: 3 })
  await assertRefused(home, () => settings.save({ cors: true }, { revision }), { code: 'settingsStale' })
  await assertRefused(home, () => settings.reset({ revision }), { code: 'settingsStale' })
  await settings.save({ cors: true }, { revision: settings.revision })
  assert.deepEqual(home.stored(), { listLimit: 3, cors: true })
})

test('a key that only looks like the layer below is kept', async t => {
  const file = { serverPath: '/x', apiPathPrefix: '/x', endpointUrl: B.url, endpoints: [{ url: A.url }] }
  const home = makeHome(t, file)
  await (await home.open({ endpointUrl: A.url })).save({ cors: true })
  assert.deepEqual(home.stored(), { ...file, cors: true })
})

test('a path from "Copy as path" loses its quotes, and a folder that has gone blocks no other save', async t => {
  const home = makeHome(t, { defaultCwd: '/no/longer/there' })
  const settings = await home.open()
  const s = { command: '"C:\\Program Files\\node.exe"', cwd: ' "D:\\我的 项目" ', args: ['"D:\\a b"', '"quoted"'] }
  await settings.save({ mcpServers: { s } })
  await settings.save({ defaultCwd: `"${home.homeDir}"` })
  assert.deepEqual(home.stored(), {
    defaultCwd: home.homeDir,
    mcpServers: { s: { command: 'C:\\Program Files\\node.exe', cwd: 'D:\\我的 项目', args: ['D:\\a b', '"quoted"'] } },
  })
})

test('a channel keeps its secrets behind their masks, for its own host only', async t => {
  const channel = { url: 'https://ntfy.example/topic?auth=q', secret: 's-1', headers: { A: 'h-1' } }
  const home = makeHome(t, { notify: [channel] })
  const settings = await home.open()
  const [masked] = settings.masked().notify
  assert.deepEqual([masked.url, masked.secret, masked.headers.A], ['https://ntfy.example/***', MASK, MASK])
  assert.deepEqual(settings.unmaskChannel(masked), settings.current.notify[0])
  const moved = { ...masked, url: 'https://other.example/topic' }
  assert.throws(() => settings.unmaskChannel(moved), { code: 'maskForNewHost' })
  await assertRefused(home, () => settings.save({ notify: [moved] }), { code: 'maskForNewHost' })
  await settings.save({ notify: [{ ...masked, gist: false }] })
  assert.deepEqual(home.stored().notify, [{ id: masked.id, ...channel, gist: false }])
})
