import assert from 'node:assert/strict'
import { createHash } from 'node:crypto'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { test } from 'node:test'
import * as fc from 'fast-check'
import {
  CHANNEL_FIELDS,
  DEVICE_FIELDS,
  FIELDS,
  fixedConfig,
  GROUPS,
  SERVER_FIELDS,
  settle,
} from '../../src/config/index.ts'

const URL_A = 'wss://a.example/mcp/?token=aaaa1111'
const URL_B = 'wss://b.example/mcp/?token=bbbb2222'
const configOf = file => settle({ file }).config

test('the defaults are those of the interface, frozen all the way down', () => {
  const { config, problems } = settle({})
  assert.deepEqual(problems, [])
  assert.deepEqual(config, {
    enabled: true,
    language: 'zh',
    approvalPin: '',
    spokenBriefs: true,
    snapshots: true,
    notify: [],
    notifyInPage: 'speak',
    mode: 'endpoint',
    endpoints: [],
    endpointUrl: '',
    endpointHeaders: {},
    serverPath: '/mcp/xiaozhi',
    serverPort: 0,
    serverToken: '',
    serverAccess: 'write',
    toolMode: 'grouped',
    disabledGroups: [],
    allowWriteTools: true,
    logToolCalls: true,
    sendInitializedNotification: true,
    serverName: 'DSH',
    replyWithinMs: 20_000,
    promptTimeoutMs: 120_000,
    maxVoiceChars: 700,
    listLimit: 10,
    heartbeatMs: 30_000,
    reconnectMinMs: 1000,
    reconnectMaxMs: 30_000,
    apiPathPrefix: '/dsh-xiaozhi/api',
    exposeDshApi: true,
    apiKey: '',
    cors: false,
    defaultCwd: '',
    maxUploadBytes: 104_857_600,
    mcpServers: {},
    modelscope: { apiKey: '' },
    homeDir: join(homedir(), '.dsh', 'dsh-xiaozhi'),
  })
  assert.throws(
    () => configOf({ endpoints: [{ url: URL_A, workspaces: [] }] }).endpoints[0].workspaces.push('w'),
    TypeError,
  )
})

test('the file goes over the row, and headers merge by name in any case', () => {
  const { config } = settle({
    row: { listLimit: 5, serverName: 'row', endpointHeaders: { A: '1', B: '2', C: '3' } },
    file: { listLimit: 7, endpointHeaders: { b: '4', C: null, D: 5 } },
  })
  assert.deepEqual([config.listLimit, config.serverName], [7, 'row'])
  assert.deepEqual(config.endpointHeaders, { A: '1', b: '4', D: '5' })
})

test('homeDir comes from the row, then from the environment, and never from the file', () => {
  const env = { DSH_XIAOZHI_HOME: '/x', DSH_HOME: '/d' }
  assert.equal(settle({ row: { homeDir: '~/r' }, env }).config.homeDir, join(homedir(), 'r'))
  assert.equal(settle({ file: { homeDir: '/f' }, env }).config.homeDir, resolve('/x'))
  assert.equal(settle({ env: { DSH_HOME: '/d' } }).config.homeDir, resolve('/d/dsh-xiaozhi'))
})

test('numbers are clamped, and values in quotes are read', () => {
  const file = {
    maxVoiceChars: 1,
    listLimit: '7',
    heartbeatMs: 1e12,
    replyWithinMs: 1500.6,
    cors: 'TRUE',
    toolMode: 'Flat',
  }
  const { config, problems } = settle({ file: { ...file, reconnectMinMs: 50_000 } })
  assert.deepEqual(problems, [])
  assert.deepEqual(
    [...Object.keys(file), 'reconnectMaxMs'].map(key => config[key]),
    [120, 7, 600_000, 1501, true, 'flat', 50_000],
  )
})

for (const [given, key, closed, message] of [
  [{ allowWriteTools: 'no' }, 'allowWriteTools', false, /allowWriteTools\) must be true or false/],
  [{ allowWriteTool: false }, 'allowWriteTools', false, /no key allowWriteTool; write allowWriteTools/],
  [{ allow_write_tools: false }, 'allowWriteTools', false, /write allowWriteTools/],
  [{ enabled: 0 }, 'enabled', false, /enabled\) must be true or false/],
  [{ disabledGroups: 'files' }, 'disabledGroups', GROUPS, /disabledGroups\) must be a list.*system, workspaces/],
  [{ disabledGroups: ['flies'] }, 'disabledGroups', GROUPS, /disabledGroups\) must be/],
  [{ serverAccess: 'raed' }, 'serverAccess', 'read', /one of read, write, approve/],
  [{ exposeDshApi: 'off' }, 'exposeDshApi', false, /exposeDshApi/],
  [{ mode: 'sever' }, 'mode', 'server', /one of endpoint, server/],
  [{ serverPort: 'eighty' }, 'serverPort', 0, /a number from 0 to 65535/],
  [{ apiKey: false }, 'apiKey', '', /apiKey\) must be/],
  [{ serverToken: '••••••' }, 'serverToken', '', /not a mask/],
  [{ endpoints: { url: URL_A }, endpointUrl: URL_B }, 'endpoints', [], /endpoints\) must be a list/],
  [{ listLimit: 'many' }, 'listLimit', 10, /listLimit\) must be a number from 1 to 50/],
]) {
  test(`${JSON.stringify(given).slice(0, 40)} grants nothing and is named, in either layer`, () => {
    for (const layers of [{ row: given }, { file: given }]) {
      const { config, problems } = settle(layers)
      assert.deepEqual(config[key], closed)
      assert.equal(problems.length, 1)
      assert.match(problems[0].en, message)
      assert.ok(problems[0].zh.includes(key))
    }
  })
}

test('a mistake in the file does not fall back on a more open row', () => {
  assert.equal(settle({ row: { serverAccess: 'approve' }, file: { serverAccess: 1 } }).config.serverAccess, 'read')
})

test('a row that cannot be understood keeps the plugin closed, whatever the file says', () => {
  for (const row of ['enabled', [], { homeDir: 5 }]) {
    const { config, problems } = settle({ row, file: { enabled: true } })
    assert.equal(config.enabled, false)
    assert.match(problems[0].en, /cordis.patch.yml.*stays disabled/)
  }
})

test('a mistake in one device narrows that device and leaves the others', () => {
  const endpoints = [
    { url: URL_A, access: 'raed', workspaces: 'shop', servers: {} },
    { url: 'https://xiaozhi.me/console?secret=hush', name: 'Kitchen' },
    { url: `${URL_B}1`, acess: 'read', disabled: 'yes' },
    7,
    ` "${URL_B}" `,
  ]
  const { config, problems } = settle({ file: { endpoints } })
  assert.deepEqual(
    config.endpoints.map(({ access, disabled, workspaces, servers }) => [access, disabled, workspaces, servers]),
    [
      ['read', false, [], []],
      ['write', true, undefined, undefined],
      ['read', true, undefined, undefined],
      ['write', true, undefined, undefined],
      ['write', false, undefined, undefined],
    ],
  )
  assert.equal(config.endpoints[4].url, URL_B)
  assert.ok(problems.some(({ en }) => /Device "Kitchen" → Access point address.*web link/.test(en)))
  assert.doesNotMatch(JSON.stringify(problems), /hush|aaaa1111/)
})

test('ids come from the address and never repeat', () => {
  const id = `ep-${createHash('sha256').update(URL_A).digest('hex').slice(0, 8)}`
  const { endpoints } = configOf({ endpoints: [{ url: URL_A }, { url: URL_A }, { url: '' }, { id: 'ep-new' }] })
  assert.deepEqual(
    endpoints.map(device => device.id),
    [id, `${id}-2`, 'ep-new', 'ep-new-2'],
  )
  assert.equal(configOf({ endpointUrl: URL_A }).endpoints[0].id, id)
  assert.deepEqual(
    configOf({ endpointUrl: URL_A, endpoints: [URL_B] }).endpoints.map(({ url }) => url),
    [URL_B],
  )
})

test('entries past the limits are off and the limit is named', () => {
  const endpoints = Array.from({ length: 201 }, (_, n) => `${URL_A}${n}`)
  const mcpServers = Object.fromEntries(Array.from({ length: 65 }, (_, n) => [`s${n}`, { command: 'node' }]))
  const { config, problems } = settle({ file: { endpoints, mcpServers } })
  assert.equal(config.endpoints.filter(({ disabled }) => !disabled).length, 200)
  assert.equal(Object.values(config.mcpServers).filter(({ disabled }) => !disabled).length, 64)
  assert.match(problems.map(({ en }) => en).join(), /limit is 200.*limit is 64/)
})

test('every spelling of a server type settles to one of three', () => {
  const typeOf = server => configOf({ mcpServers: { s: server } }).mcpServers.s.type
  const url = 'https://h.example/x'
  for (const type of ['http', 'streamable-http', 'streamableHttp', 'streamable_http', 'streamablehttp', 'streamable']) {
    assert.equal(typeOf({ type, url: `${url}/sse` }), 'http')
  }
  for (const type of ['sse', 's_se', 's-se', 'SSE']) assert.equal(typeOf({ type, url }), 'sse')
  assert.equal(typeOf({ transportType: 'sse', url }), 'sse')
  assert.equal(typeOf({ url: `${url}/sse?key=1` }), 'sse')
  assert.equal(typeOf({ url }), 'http')
  assert.equal(typeOf({ type: 'sse', command: 'node', url }), 'stdio')
})

test('a server keeps its arguments as they are, and any mistake stops it', () => {
  const good = { command: 'node', args: [' a ', 8080], env: { N: 1, E: '' }, timeout: 2.5, tools: { deny: ['rm'] } }
  assert.deepEqual(configOf({ mcpServers: { good } }).mcpServers.good, {
    ...good,
    type: 'stdio',
    args: [' a ', '8080'],
    env: { N: '1', E: '' },
    headers: {},
    disabled: false,
    tools: { allow: [], deny: ['rm'] },
  })
  for (const bad of [
    {},
    'node',
    { command: 'node', tools: { deny: 'rm' } },
    { command: 'node', tool: {}, disable: true },
    { command: 'node', args: '-v' },
    { command: 'node', env: { 'A=B': '' } },
    { url: 'ws://h.example' },
    { url: 'https://h.example', type: 'grpc' },
    { url: 'https://h.example', headers: { A: 'x\r\nB: y' } },
  ]) {
    const { config, problems } = settle({ file: { mcpServers: { bad, good } } })
    assert.deepEqual([config.mcpServers.bad.disabled, config.mcpServers.good.disabled], [true, false])
    assert.match(problems[0].en, /Server "bad".*not started/)
  }
})

test('a header that cannot be sent is left out and not quoted', () => {
  const endpointHeaders = { 'Authorization: hush': 'x', A: '中文', B: 'a\nb', Upgrade: 'h2c', Good: ' ok ' }
  const { config, problems } = settle({ file: { endpointHeaders } })
  assert.deepEqual(config.endpointHeaders, { Good: 'ok' })
  assert.equal(problems.length, 4)
  assert.match(problems[1].en, /endpointHeaders\) → A must be/)
  assert.doesNotMatch(JSON.stringify(problems), /hush/)
})

test('paths are normalised and may not shadow DSH, the admin API or each other', () => {
  assert.equal(configOf({ serverPath: 'my/mcp//' }).serverPath, '/my/mcp')
  assert.equal(configOf({ apiPathPrefix: '/dsh-xiaozhi' }).apiPathPrefix, '/dsh-xiaozhi')
  for (const key of ['serverPath', 'apiPathPrefix']) {
    for (const path of ['/', '/api', '/API/x', '/dsh-xiaozhi/admin/x', '/a/../api', '/a b', '/a?b', '/:id']) {
      const { config, problems } = settle({ file: { [key]: path } })
      assert.equal(config[key], settle({}).config[key], path)
      assert.match(problems[0].en, new RegExp(`${key}\\) must be a path`))
    }
  }
  assert.match(settle({ file: { serverPath: '/x', apiPathPrefix: '/x' } }).problems[0].en, /overlap/)
})

test('a serverPath without /mcp/ is used, with a warning', () => {
  for (const serverPath of ['/xiaozhi', '/mcp']) {
    const { config, problems } = settle({ file: { serverPath } })
    assert.equal(config.serverPath, serverPath)
    assert.match(problems[0].en, /no \/mcp\/ in it/)
  }
  assert.deepEqual(settle({ file: { serverPath: '/my/mcp/x' } }).problems, [])
})

test('a PIN is 4 to 8 digits, as text or as a number, and any other value leaves none', () => {
  const pins = ['0042', 4821, ' 12345678 ', '１２３４', '123', 123_456_789, '12a4', -1234, true]
  assert.deepEqual(
    pins.map(approvalPin => settle({ row: { approvalPin: '9999' }, file: { approvalPin } }).config.approvalPin),
    ['0042', '4821', '12345678', '1234', '', '', '', '', ''],
  )
})

test('a channel has its defaults, and one with a mistake gets no notices', () => {
  const url = 'https://h.example/hush'
  const { config, problems } = settle({ file: { notify: [url, { url, body: { a: 1 } }, { url, type: 'fax' }] } })
  const { id, ...first } = config.notify[0]
  const on = ['finished', 'failed', 'question', 'approval']
  assert.deepEqual(first, { url, secret: '', headers: {}, on, browser: false, gist: true })
  assert.deepEqual([config.notify[1].id, config.notify[1].body, config.notify[2].on], [`${id}-2`, '{"a":1}', []])
  assert.match(problems[0].en, /Notice channel "h.example" → Service.*no notices/)
  assert.doesNotMatch(JSON.stringify(problems), /hush/)
})

test('MODELSCOPE_API_TOKEN stands in for an unset key', () => {
  const env = { MODELSCOPE_API_TOKEN: 'from-env' }
  assert.equal(fixedConfig({}, env).current.modelscope.apiKey, 'from-env')
  assert.equal(fixedConfig({ modelscope: { apiKey: 'set' } }, env).current.modelscope.apiKey, 'set')
})

test('the form fields cover every key, in both languages, as plain JSON', () => {
  assert.deepEqual(FIELDS.map(({ key }) => key).sort(), Object.keys(settle({}).config).sort())
  for (const field of [...FIELDS, ...DEVICE_FIELDS, ...SERVER_FIELDS, ...CHANNEL_FIELDS]) {
    assert.deepEqual(JSON.parse(JSON.stringify(field)), field)
    assert.match(field.help.zh, /\p{Script=Han}/u)
    assert.doesNotMatch(field.label.en + field.help.en, /\p{Script=Han}/u)
  }
})

test('no JSON value makes it throw', async () => {
  const objectOf = (fields, value) => fc.dictionary(fc.constantFrom(...fields.map(({ key }) => key)), value)
  const device = objectOf(DEVICE_FIELDS, fc.jsonValue())
  const servers = fc.dictionary(fc.string(), objectOf(SERVER_FIELDS, fc.jsonValue()))
  const layer = objectOf(FIELDS, fc.oneof(fc.jsonValue(), fc.array(device), servers))
  await fc.assert(
    fc.property(layer, file => {
      assert.equal(typeof settle({ row: file }).config.enabled, 'boolean')
      assert.equal(typeof fixedConfig(file).redact('text'), 'string')
    }),
    { seed: 1, numRuns: 150 },
  )
})
