// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the placeholders of config files
import assert from 'node:assert/strict'
import os from 'node:os'
import path from 'node:path'
import { test } from 'node:test'
import { planImport } from '../../src/bridge/import.ts'
import { explain } from '../../src/messages/failures/index.ts'
import { liveConfig } from '../support/config.js'

const address = name => `wss://broker.example/mcp/?token=${name}-0123456789`
const baseDir = path.resolve('/home/me/bridge')

/** Imports into `keys`, and checks that doing it again would change nothing. */
function imported(content, { keys, ...source } = {}) {
  const config = liveConfig(keys)
  const text = typeof content === 'string' ? content : JSON.stringify(content, null, 2)
  const plan = () => planImport({ content: text, baseDir, ...source }, config.current)
  const { patch, added, skipped, notes, missing, names } = plan()
  config.set(patch)
  assert.deepEqual([plan().patch, plan().added], [{}, []])
  assert.doesNotMatch(JSON.stringify([added, skipped, notes]), /0123456789/)
  const english = lines => lines.map(({ en }) => en).join('\n')
  return { ...config.current, skipped: english(skipped), notes: english(notes), missing, names }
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
  const config = imported(
    { mcpServers },
    { name: path.join(baseDir, 'mcp_config.json'), dotenv, env: { MCP_ENDPOINT: address('c'), PRIVATE: 'x' } },
  )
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
  assert.match(config.notes, /go to own, twin, rest, off: CITY, UNITS\.$/)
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
  const snippets = [
    entry,
    `// mine\r\n${entry}`,
    `{${entry}}`,
    `"mcpServers": {${entry}},`,
    `\`\`\`json\n{"servers": {${entry}}}\n\`\`\``,
  ]
  for (const snippet of snippets) {
    const { mcpServers, skipped } = imported(snippet)
    assert.deepEqual([mcpServers.time.args, skipped], [['mcp-server-time'], ''])
  }
})

test('a faulty server is skipped with its reason, and a broken text names its line', () => {
  const servers = { bare: {}, loose: { command: 'x', tools: { deny: 'rm' } }, good: { command: 'x' } }
  const { mcpServers, skipped } = imported({ mcpServers: servers })
  assert.deepEqual(Object.keys(mcpServers), ['good'])
  assert.match(skipped, /"bare" needs a command or a url.*\n.*"loose".*deny must be a list/)
  for (const [text, cause] of [
    ['{\n"mcpServers": {\n"a": {"command": "x" "args": []}}}', /line 3: a comma/],
    ["{\nmcpServers: {\na: {command: 'x' args: []}}}", /line 3: .*JSON5/],
    ['{\n"mcpServers": {\n"a": {"command": "C:\\Python\\python.exe"}}}', /line 3: a backslash/],
    ["{\nmcpServers: {\na: {command: 'C:\\Python\\python.exe'}}}", /line 3: a backslash/],
    ['{\n"mcpServers": {\n"a": {"command": "D:\\tools\\node.exe"}}}', /line 3: a backslash/],
    ['{\n"mcpServers": {\n"a": {"command": "node", "args": [".\\build\\tool.js"]}}}', /line 3: a backslash/],
    ['{\n"mcpServers": {\n"a": {"command": "node", "args": ["dist\\run.js"]}}}', /line 3: a backslash/],
  ]) {
    assert.throws(
      () => imported(text),
      error => cause.test((error.text ?? explain(error).text).en),
    )
  }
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

const at = (...parts) => path.join(baseDir, ...parts)
const RUN = { command: 'node', args: ['server.js'] }

test("only the Python bridge's own file hands its .env to servers", () => {
  const mcpServers = { theirs: { ...RUN, env: { CITY: '${CITY}' } } }
  const dotenv = { CITY: 'Springfield', DB_PASSWORD: 'private' }
  for (const name of ['.mcp.json', '.cursor/mcp.json', 'xiaozhi.config.json', '.codeium/windsurf/mcp_config.json']) {
    const config = imported({ mcpServers }, { name: at(name), dotenv, env: { PRIVATE: 'x' } })
    assert.deepEqual([config.mcpServers.theirs.env, config.notes], [{ CITY: 'Springfield' }, ''], name)
  }
  const chosen = imported({ mcpServers }, { name: at('mine.json'), dotenv, env: { MCP_CONFIG: at('mine.json') } })
  assert.deepEqual(chosen.mcpServers.theirs.env, dotenv)
})

test("each program's keys for the address, the transport and being switched off", () => {
  const url = 'http://127.0.0.1:9/x'
  const read = (server, file, name) => {
    const config = imported({ mcpServers: { a: server }, ...file }, { name: name && at(name) })
    assert.equal(config.skipped, '')
    return config.mcpServers.a
  }
  for (const [server, type, name] of [
    [{ serverUrl: url }, 'http'],
    [{ httpUrl: `${url}/sse` }, 'http'],
    [{ baseUrl: url, type: 'streamableHttp', command: '', args: [], isActive: true }, 'http'],
    [{ url: 'http://127.0.0.1:9/sse', httpUrl: url }, 'http'],
    [{ baseUrl: url, type: 'sse', command: 'typed-earlier', args: ['${NONE}'], tags: [], isActive: true }, 'sse'],
    [{ url, transport: 'sse' }, 'sse'],
    [{ url: `${url}/sse`, transport: 'streamable-http' }, 'http'],
    [{ url, des: 'a map', link: url }, 'sse', '.mcp_server_settings.json'],
  ]) {
    const found = read(server, {}, name)
    assert.deepEqual([found.type, found.url.startsWith(url), found.disabled], [type, true, false])
  }
  for (const off of [
    { disabled: true },
    { enabled: false },
    { isActive: false },
    { enable: 'false' },
    { includeTools: [] },
  ]) {
    assert.equal(read({ ...RUN, ...off }).disabled, true)
  }
  for (const file of [{ mcp: { excluded: ['a'] } }, { mcp: { allowed: ['b'] } }, { disabledMcpServers: ['a'] }]) {
    assert.equal(read(RUN, file).disabled, true)
  }
  const tools = { includeTools: ['x', 'y'], excludeTools: ['y'], disabledTools: ['z'] }
  assert.deepEqual(read({ ...RUN, ...tools }).tools, { allow: ['x', 'y'], deny: ['z', 'y'] })
  assert.deepEqual(read({ url, API_ACCESS_TOKEN: 'abc' }).headers, { Authorization: 'Bearer abc' })
  assert.equal(imported({ mcpServers: { a: { httpUrl: url, timeout: 30_000 } } }).mcpServers.a.timeout, undefined)
})

test("VS Code's servers and inputs are found in each of its files", () => {
  const mcp = {
    inputs: [{ id: 'k', default: 'eu' }],
    servers: { a: { command: '~/a', args: ['${input:k}'], cwd: '~' } },
  }
  const flat = { 'mcp.inputs': mcp.inputs, 'mcp.servers': mcp.servers }
  const beside = { ...mcp, mcpServers: {} }
  for (const file of [{ mcp }, flat, beside, { settings: { mcp } }, { customizations: { vscode: { mcp } } }]) {
    const { mcpServers, skipped } = imported(file)
    const { command, args, cwd } = mcpServers.a
    assert.deepEqual([command, args, cwd, skipped], [`${os.homedir()}/a`, ['eu'], os.homedir(), ''])
  }
  assert.deepEqual(imported({ a: RUN, mcpEndpoint: address('a') }).names, ['a'])
})

test("Claude Code's servers of a project run in that project", () => {
  const docs = { type: 'http', url: 'https://example.com/mcp' }
  const projects = {
    [at('shop')]: { mcpServers: { db: RUN, docs } },
    [at('blog')]: { mcpServers: { db: RUN, docs }, disabledMcpServers: ['db'] },
    [at('bare')]: { history: ['Q:\nwhy', 'c:\nthe third choice'] },
  }
  const { mcpServers } = imported({ mcpServers: { time: RUN }, projects }, { name: at('.claude.json') })
  assert.deepEqual(
    Object.entries(mcpServers).map(([name, { cwd, disabled }]) => [name, cwd, disabled]),
    [
      ['time', baseDir, false],
      ['db', at('shop'), false],
      ['docs', undefined, false],
      ['db-blog', at('blog'), true],
    ],
  )
})

test("Cherry Studio's names, mirrors and built-in servers", () => {
  const registryUrl = 'https://mirror.example/'
  const { mcpServers, skipped } = imported({
    mcpServers: {
      Zx81: { name: '高德地图', command: 'npx', registryUrl, isActive: true },
      Zx82: { name: 'time', type: 'stdio', command: 'uvx', registryUrl, baseUrl: '${NONE}', isActive: true },
      Zx83: { name: '@cherry/fetch', type: 'inMemory', isActive: true },
    },
  })
  assert.deepEqual(
    Object.entries(mcpServers).map(([name, { env }]) => [name, env]),
    [
      ['高德地图', { NPM_CONFIG_REGISTRY: registryUrl }],
      ['time', { UV_DEFAULT_INDEX: registryUrl }],
    ],
  )
  assert.match(skipped, /^Server @cherry\/fetch: it is built into Cherry Studio[^\n]*$/)
})

test("an editor's entry for this plugin is left out, but a bridge alone may use it", () => {
  const keys = { serverToken: 'ours-0123456789' }
  const url = 'http://127.0.0.1:9/mcp/xiaozhi'
  const mcpServers = {
    command: { command: '/home/me/.bin/dsh-xiaozhi', args: ['stdio'] },
    address: { url, headers: { Authorization: `Bearer ${keys.serverToken}` } },
    other: { url: `${url}?token=theirs` },
  }
  const config = imported({ mcpServers }, { keys })
  assert.deepEqual(Object.keys(config.mcpServers), ['other'])
  assert.match(config.skipped, /command: it is this plugin.*\n.*address: it is this plugin/)
  assert.equal(imported({ mcpServers }, { keys, standalone: true }).skipped, '')
})

test("the Python bridge's .env yields to the environment, and no access point's token is passed on", () => {
  const content = { mcpEndpoint: '${POINT}', mcpServers: { a: { ...RUN, endpoint: address('${env:OWN}') } } }
  const dotenv = { POINT: address('a'), OWN: 'b', CITY: 'Paris', NOTES: '${BASE}/notes', BASE: '/srv', BAD: '${NONE}' }
  const config = imported(content, { name: at('mcp_config.json'), dotenv, env: { CITY: 'Rome' } })
  assert.deepEqual(config.mcpServers.a.env, { CITY: 'Rome', NOTES: '/srv/notes', BASE: '/srv' })
  assert.match(config.skipped, /^\.env BAD: there is no value for \$\{NONE\}\. Set NONE /)
})

test('placeholders are filled in names, lists of tools, the type and the times too', () => {
  const a = {
    url: 'https://example.com/x',
    type: '${TYPE}',
    timeout: '${SECONDS}',
    disabled: '${OFF}',
    headers: { '${NAME}': 'x' },
    tools: { deny: ['${NAME}'] },
    description: '${NOT_READ}',
  }
  const values = { TYPE: 'sse', SECONDS: '5', OFF: 'true', NAME: 'rm' }
  const { mcpServers } = imported({ mcpServers: { a, b: { ...RUN, env: { '${NAME}': 'x' } } } }, { values })
  const { type, timeout, disabled, headers, tools } = mcpServers.a
  assert.deepEqual([type, timeout, disabled, headers, tools.deny], ['sse', 5, true, { rm: 'x' }, ['rm']])
  assert.deepEqual(mcpServers.b.env, { rm: 'x' })
})

test("a placeholder in a server's arguments takes that server's own variable first", () => {
  const args = ['mcp-remote', '--header', 'Authorization:${AUTH}']
  const mcpServers = { a: { command: 'npx', args, env: { AUTH: 'Bearer a$b' } }, b: { command: 'npx', args } }
  const headers = source => Object.values(imported({ mcpServers }, source).mcpServers).map(({ args }) => args[2])
  assert.deepEqual(headers({}), ['Authorization:Bearer a$b'])
  assert.deepEqual(headers({ env: { AUTH: 'shell' } }), ['Authorization:Bearer a$b', 'Authorization:shell'])
})

test("Gemini's variables are asked for in pasted text too, and a shell's are left alone", () => {
  const missingIn = word => imported({ a: { command: 'x', args: [word] } }).missing.map(({ name }) => name)
  for (const word of ['$TOKEN', '%TOKEN%', '--key=$TOKEN', 'token $TOKEN', 'https://example.com/?key=$TOKEN&a=b']) {
    assert.deepEqual(missingIn(word), ['TOKEN'], word)
  }
  for (const word of ['echo $TOKEN', 'pa$WORD', '$5', '${1:-a}', 'https://example.com/%E4%B8%AD?$top=1']) {
    assert.deepEqual(missingIn(word), [], word)
  }
})

test('JSON5 reads as JSON does', () => {
  const text = "// mine\n{ mcpServers: { demo: { command: 'C:\\\\node.exe', args: ['it\\'s', \"a: b\",] } }, }"
  assert.deepEqual(
    imported(text),
    imported({ mcpServers: { demo: { command: 'C:\\node.exe', args: ["it's", 'a: b'] } } }),
  )
})

test('placeholders are filled wherever they stand, and nothing else is touched', () => {
  const content = {
    mcpEndpoint: ['${POINT}'],
    modelscope: { apiKey: '${env:SCOPE}' },
    mcpServers: {
      program: {
        command: '${BASE}/node',
        args: [
          '${workspaceFolder}${/}x.js',
          '${PORT:-80}',
          '${NONE:-${CITY}}',
          '${CITY:-${NONE}}',
          'C:\\${CITY}',
          '$HOME ${1}',
        ],
        cwd: '${workspaceFolderBasename}',
        env: { NOTES: '${NOTES}', PASSWORD: '${PASSWORD}', EMPTY: '${EMPTY}', KEY: '$MY_KEY' },
      },
      remote: { url: 'https://example.com/${env:CITY}', headers: { Authorization: 'Bearer ${MY_KEY}' } },
    },
  }
  const PASSWORD = 'pa$word$&\\$(id)${CITY}'
  const dotenv = { CITY: 'Shelbyville', BASE: '/srv', NOTES: '${BASE}/notes', POINT: address('a'), EMPTY: '' }
  const config = imported(content, {
    name: at('x.json'),
    dotenv,
    env: { CITY: 'Paris', PASSWORD, SCOPE: 'ms-1', MY_KEY: 'k' },
  })
  const { program, remote } = config.mcpServers
  assert.deepEqual([config.skipped, config.endpoints[0].url, config.modelscope.apiKey], ['', address('a'), 'ms-1'])
  assert.deepEqual([program.command, program.cwd], ['/srv/node', at('bridge')])
  assert.deepEqual(program.args, [at('x.js'), '80', 'Paris', 'Paris', 'C:\\Paris', '$HOME ${1}'])
  assert.deepEqual(program.env, { NOTES: '/srv/notes', PASSWORD, EMPTY: '', KEY: 'k' })
  assert.deepEqual([remote.url, remote.headers], ['https://example.com/Paris', { Authorization: 'Bearer k' }])
  const gemini = imported(
    { mcpServers: { a: { command: 'x', args: ['--in=$CITY'] } } },
    { name: at('.gemini/settings.json'), dotenv },
  )
  assert.deepEqual(gemini.mcpServers.a.args, ['--in=Shelbyville'])
})

test('a placeholder with no value is named and never saved, and a later import adds it', () => {
  const content = {
    inputs: [
      { id: 'api-token', description: 'Your token' },
      { id: 'region', default: 'eu' },
    ],
    servers: {
      program: { ...RUN, env: { TOKEN: '${input:api-token}', REGION: '${input:region}' } },
      remote: { url: 'https://example.com/mcp', headers: { Authorization: 'Bearer ${env:PATH}' } },
    },
  }
  const pasted = imported(content)
  assert.deepEqual([pasted.names, Object.keys(pasted.mcpServers)], [['program', 'remote'], ['program']])
  assert.deepEqual(pasted.mcpServers.program.env, { REGION: 'eu' })
  assert.deepEqual(pasted.missing, [
    { name: 'INPUT_API_TOKEN', placeholder: '${input:api-token}', description: 'Your token' },
    { name: 'PATH', placeholder: '${PATH}', description: undefined },
  ])
  assert.match(
    imported(content, { name: at('.vscode/mcp.json') }).skipped,
    /env\.TOKEN: .*\$\{input:api-token\}\. Set INPUT_API_TOKEN/,
  )
  const again = imported(content, {
    keys: { mcpServers: pasted.mcpServers },
    values: { INPUT_API_TOKEN: 't', PATH: 'p' },
  })
  assert.deepEqual([again.mcpServers.program.env, again.missing], [{ REGION: 'eu', TOKEN: 't' }, []])
  assert.equal(again.mcpServers.remote.headers.Authorization, 'Bearer p')
})

test('a placeholder of an unknown form is named, and not guessed at', () => {
  for (const placeholder of [
    '${api-key}',
    '${config:my.key}',
    '${file:~/key.txt}',
    '${OPTIONS:-{}}',
    '${1PASSWORD}',
    '${{ secrets.KEY }}',
  ]) {
    const { mcpServers, missing } = imported({ mcpServers: { a: { command: 'x', args: [placeholder] } } })
    assert.deepEqual([mcpServers, missing.map(each => each.placeholder)], [{}, [placeholder]])
  }
})

test("a server's envFile is read from disk only", () => {
  const content = { servers: { a: { ...RUN, envFile: '${workspaceFolder}/keys.env', env: { B: 'own' } } } }
  const readEnvFile = file => (file === at('keys.env') ? { A: '1', B: '2' } : undefined)
  assert.deepEqual(imported(content, { readEnvFile }).mcpServers.a.env, { A: '1', B: 'own' })
  assert.match(imported(content).skipped, /keys\.env was not read/)
})

test('one server is planned alone, switched on, for one access point', () => {
  const servers = { wanted: { ...RUN, disabled: true, endpoint: address('a') }, unwanted: { url: '${NONE}' } }
  const config = imported({ servers, mcpEndpoint: address('b') }, { only: 'wanted', endpoint: address('c') })
  assert.deepEqual(
    [Object.keys(config.mcpServers), config.mcpServers.wanted.disabled, config.skipped],
    [['wanted'], false, ''],
  )
  assert.deepEqual(
    config.endpoints.map(({ url, disabled }) => [url, disabled]),
    [[address('c'), false]],
  )
})

test('an import says which devices its servers will not reach', () => {
  const endpoints = [
    { url: address('a'), name: 'study', workspaces: ['w1'] },
    { url: address('b'), name: 'kitchen', servers: ['maps'] },
    { url: address('c'), name: 'hall', access: 'read' },
    { url: address('d'), name: 'office' },
  ]
  const { notes } = imported({ mcpServers: { maps: RUN, clock: RUN } }, { keys: { endpoints } })
  assert.match(notes, /^.*study .* not get maps, clock\..*\n.*kitchen .* not get clock\..*\n.*hall may only read.*$/)
})
