import assert from 'node:assert/strict'
import path from 'node:path'
import { test } from 'node:test'
import { planImport } from '../../src/bridge/import.ts'
import { liveConfig } from '../support/config.js'

const address = name => `wss://broker.example/mcp/?token=${name}-0123456789`
const baseDir = path.resolve('/home/me/bridge')

/** Imports into `keys`, and checks that doing it again would change nothing. */
function imported(content, { keys, ...source } = {}) {
  const config = liveConfig(keys)
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2)
  const plan = () => planImport({ content: text, baseDir, ...source }, config.current)
  const { patch, added, skipped } = plan()
  config.set(patch)
  assert.deepEqual([plan().patch, plan().added], [{}, []])
  assert.doesNotMatch(JSON.stringify([added, skipped]), /0123456789/)
  return { ...config.current, skipped: skipped.map(({ en }) => en).join('\n') }
}

const XIAOZHI = {
  mcpEndpoint: [address('a'), '', '<请填写你的接入点地址>', address('b'), address('a')],
  mcpServers: {
    calc: { command: 'node', args: ['./calc.js'], type: 'sse' },
    scope: { url: 'https://mcp.modelscope.net/x/sse' },
    web: { type: 'streamable-http', url: 'https://example.com/sse', headers: { 'X-Team': 'blue' } },
  },
  mcpServerConfig: { calc: { tools: { add: { enable: true }, wipe: { enable: false, usageCount: 2 } } } },
  modelscope: { apiKey: 'ms-0123456789' },
  connection: { heartbeatInterval: 20_000, heartbeatTimeout: 10_000 },
  customMCP: { tools: [] },
  webUI: { port: 9999 },
}

test('an xiaozhi.config.json', () => {
  const { endpoints, mcpServers, modelscope, heartbeatMs, skipped } = imported(XIAOZHI, { dotenv: { OTHER: 'x' } })
  assert.deepEqual(
    endpoints.map(({ url, servers }) => [url, servers]),
    [address('a'), address('b')].map(url => [url, undefined]),
  )
  const { calc, scope, web } = mcpServers
  assert.deepEqual([calc.type, calc.cwd, calc.env, calc.tools.deny], ['stdio', baseDir, {}, ['wipe']])
  assert.deepEqual([scope.type, web.type, web.headers], ['sse', 'http', { 'X-Team': 'blue' }])
  assert.deepEqual([modelscope.apiKey, heartbeatMs], ['ms-0123456789', 20_000])
  for (const reason of [/mcpEndpoint: .*example/, /customMCP: Coze/, /webUI: /, /heartbeatTimeout: /]) {
    assert.match(skipped, reason)
  }
})

test('an mcp_config.json gives each access point its own servers', () => {
  const run = { command: 'python', args: ['x.py'] }
  const mcpServers = {
    own: { ...run, endpoint: address('a'), env: { PORT: 8080, CITY: 'mine' } },
    twin: { ...run, endpoint: address('a') },
    'by-name': { transportType: 'sse', url: 'http://example.com/x', timeout: 7, sse_read_timeout: 90 },
    rest: { ...run, tools: { allow: ['a'], deny: ['b'] } },
    off: { ...run, disabled: true, endpoint: address('d') },
  }
  const dotenv = { MCP_ENDPOINT: address('old'), MCP_ENDPOINT_BY_NAME: address('b'), CITY: '杭州', UNITS: 'metric' }
  const config = imported({ mcpServers }, { dotenv, env: { MCP_ENDPOINT: address('c'), PRIVATE: 'x' } })
  assert.deepEqual(
    config.endpoints.map(({ url, servers, disabled }) => [url, servers, disabled]),
    [
      [address('a'), ['own', 'twin'], false],
      [address('b'), ['by-name'], false],
      [address('d'), ['off'], true],
      [address('c'), ['rest'], false],
    ],
  )
  assert.deepEqual(config.mcpServers.own.env, { CITY: 'mine', UNITS: 'metric', PORT: '8080' })
  const { type, timeout, sse_read_timeout } = config.mcpServers['by-name']
  assert.deepEqual([type, timeout, sse_read_timeout], ['sse', 7, 90])
  assert.deepEqual(config.mcpServers.rest.tools, { allow: ['a'], deny: ['b'] })
})

test('what is there is kept, and a limited device gains only its new servers', () => {
  const keys = {
    endpoints: [
      { url: address('a'), access: 'read', servers: [] },
      { url: address('z'), name: 'hall' },
    ],
    mcpServers: { taken: { command: 'mine' } },
  }
  const mcpServers = {
    taken: { command: 'theirs', endpoint: address('a') },
    fresh: { command: 'x', endpoint: address('a') },
  }
  const config = imported({ mcpServers }, { keys })
  assert.equal(config.mcpServers.taken.command, 'mine')
  assert.deepEqual(
    [config.endpoints.length, config.endpoints[0].access, config.endpoints[0].servers],
    [2, 'read', ['fresh']],
  )
  assert.match(config.skipped, /taken: a different server/)
  assert.match(config.skipped, /hall had no list/)
})

test('a file as people save it reads the same as a clean one', () => {
  const clean = JSON.stringify(XIAOZHI, null, 2)
  const saved = `\ufeff// mine\n${clean}`.replaceAll('\n', '\r\n').replace('"port": 9999', '/* ui */ "port": 9999,')
  assert.deepEqual(imported(saved), imported(clean))
  for (const type of ['http', 'streamableHttp', 'streamable_http', 'Streamable-HTTP', 'streamable', 's_se', 'SSE']) {
    const { mcpServers } = imported({ mcpServers: { a: { type, url: 'http://example.com/x' } } })
    assert.equal(mcpServers.a.type, /^s_?se$/i.test(type) ? 'sse' : 'http')
  }
})

test('a snippet is read with or without its wrappers', () => {
  const entry = '"time": {"command": "uvx", "args": ["mcp-server-time"]}'
  const snippets = [entry, `{${entry}}`, `"mcpServers": {${entry}},`, `\`\`\`json\n{"servers": {${entry}}}\n\`\`\``]
  for (const snippet of snippets) {
    const { mcpServers, skipped } = imported(snippet)
    assert.deepEqual([mcpServers.time.args, skipped], [['mcp-server-time'], ''])
  }
})

test('a faulty server is skipped with its reason, and a broken text names its line', () => {
  const servers = { bare: {}, loose: { command: 'x', tools: { deny: 'rm' } }, good: { command: 'x' } }
  const { mcpServers, skipped } = imported({ mcpServers: servers })
  assert.deepEqual(Object.keys(mcpServers), ['good'])
  assert.match(skipped, /bare must be an object with a command or a url.*\n.*tools\.deny must be a list/)
  assert.throws(() => imported('{\n"mcpServers": {\n"a": {"command": "x" "args": []}}}'), /line 3/)
})

test('a server whose own address is unusable is not handed to the shared device', () => {
  const mcpServers = {
    private: { command: 'x', endpoint: 'wss://broker.example/?token=<TOKEN>' },
    open: { command: 'x' },
  }
  const { endpoints } = imported({ mcpServers }, { env: { MCP_ENDPOINT: address('a') } })
  assert.deepEqual(endpoints[0].servers, ['open'])
})

test('pasted text says which servers need their folder', () => {
  const mcpServers = {
    js: { command: 'node', args: ['./servers/time.js'] },
    py: { command: 'python', args: ['calculator.py'], enabled: false },
    placed: { command: 'python', args: ['calculator.py'], cwd: baseDir },
    full: { command: 'node', args: [path.join(baseDir, 'time.js')] },
    npm: { command: 'npx', args: ['-y', '@scope/server.js'] },
  }
  const pasted = imported({ mcpServers }, { baseDir: undefined })
  assert.deepEqual(pasted.skipped.match(/(?<=The folder of server )\w+/g), ['js', 'py'])
  assert.equal(pasted.mcpServers.py.disabled, true)
  assert.equal(imported({ mcpServers }).skipped, '')
})
