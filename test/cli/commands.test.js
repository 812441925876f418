// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders of config files
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { readConfigFile, readDotenv } from '../../src/cli/config-file.ts'
import { listenOnLoopback } from '../../src/cli/loopback.ts'
import { standaloneConfig } from '../../src/cli/standalone.ts'
import { openSettings } from '../../src/config/index.ts'
import { announce, findRunning, pluginFile } from '../../src/config/running.ts'
import { PRODUCT } from '../../src/core/product.ts'
import { folder, toy } from '../bridge/rig.js'
import { expect, shell } from './command.js'

const address = name => `wss://broker.example/mcp/?token=${name}-0123456789`
const SETTINGS = 'user/.dsh/dsh-xiaozhi/settings.json'
const saved = ({ settingsFile }) => JSON.parse(fs.readFileSync(settingsFile, 'utf8'))

describe('the command with no plugin running', { concurrency: 3 }, () => {
  test('help and version, in the language of the locale', async t => {
    const { run } = shell(t)
    expect(await run('--version'), 0, new RegExp(`^${PRODUCT.version}\n$`))
    expect(await run('--help'), 0, /Usage:[\s\S]*doctor[\s\S]*run \[NAME\]/)
    expect(await run('run -h', { env: { LANG: 'zh_CN.UTF-8' } }), 0, /用法[\s\S]*--metrics-port/)
  })

  test('misuse exits with 2 and says why', async t => {
    const { run } = shell(t)
    expect(await run('frobnicate'), 2, /no such command/)
    expect(await run('status --port 1'), 2, /no option --port/)
    expect(await run('run --config'), 2, /--config needs a value/)
    expect(await run('start -d --stdio'), 2, /either --daemon or --stdio/)
    expect(await run('call'), 2, /call NAME/)
    expect(await run('call x [1]'), 2, /one JSON object/)
  })

  test('what needs the plugin exits with 1 and says how to start it', async t => {
    const { run } = shell(t)
    for (const command of ['tools', 'stdio']) expect(await run(command), 1, /not running.*Start dsh web/)
    const { code, out } = await run('status --json')
    assert.deepEqual([code, JSON.parse(out).running], [1, false])
  })

  test('endpoint adds, changes, lists and removes devices', async t => {
    const cli = shell(t, { [SETTINGS]: { mcpServers: { a: toy() } } })
    const { run } = cli
    expect(await run('endpoint add - --name 客厅 --access read', { input: `${address('a')}\r\n` }), 0, /Added 客厅/)
    expect(await run(['endpoint', 'add', address('a')]), 1, /same access point/)
    expect(await run('endpoint set 客厅 --access root'), 1, /one of read, write, approve/)
    expect(await run('endpoint set 客厅 --servers a --pause'), 0, /Saved/)
    expect(
      await run(['endpoint', 'set', address('b'), address('a')]),
      0,
      /^Added ep-\w+ \S+\nSaved to .*settings\.json/,
    )
    const [added, { id, ...kept }] = saved(cli).endpoints
    assert.deepEqual(kept, { name: '客厅', url: address('a'), access: 'read', servers: ['a'], disabled: true })
    expect(await run('endpoint list'), 0, /客厅 +read \(paused\) +a +all/)
    expect(await run('endpoint remove nobody'), 1, /no such device/)
    const { out } = await run(['endpoint', 'remove', id, '--json'])
    assert.deepEqual(
      JSON.parse(out).map(({ url }) => url),
      ['wss://broker.example/mcp/?token=***'],
    )
    assert.deepEqual(saved(cli).endpoints, [added])
  })

  test('--workspaces takes only ids, and --servers all holds beside it', async t => {
    const endpoints = [{ id: 'x', url: address('a') }]
    const cli = shell(t, { [SETTINGS]: { mcpServers: { a: toy() }, endpoints } })
    expect(await cli.run('endpoint set x --workspaces Shop'), 1, /not a whole workspace id/)
    const id = crypto.randomUUID()
    expect(await cli.run(`endpoint set x --workspaces ${id}`), 0, /Saved/)
    expect(await cli.run('endpoint set x --servers all'), 0, /Saved/)
    assert.deepEqual(saved(cli).endpoints, [{ ...endpoints[0], workspaces: [id], servers: ['a'] }])
  })

  test("endpoint add keeps the devices of the running plugin's row", async t => {
    const cli = shell(t)
    await announce(pluginFile(path.dirname(cli.settingsFile)), {
      url: 'http://127.0.0.1:1/',
      row: { endpointUrl: address('row') },
    })
    expect(await cli.run(['endpoint', 'add', address('a')]), 0, /Added/)
    assert.deepEqual(
      saved(cli).endpoints.map(device => device.url),
      [address('row'), address('a')],
    )
  })

  test('a broken settings.json is named by line and left alone', async t => {
    const broken = '{\n  "mode": "server"\n  "cors": true\n}'
    const { run, settingsFile } = shell(t, { [SETTINGS]: broken })
    expect(await run(['endpoint', 'add', address('a')]), 1, /line 3/)
    expect(await run('doctor'), 1, /FIX +config .*line 3/)
    assert.equal(fs.readFileSync(settingsFile, 'utf8'), broken)
  })

  test('import reads the file and its .env as Windows saves them, once', async t => {
    const cli = shell(t, {
      'old/mcp_config.json':
        '\ufeff{\r\n// mine\r\n"mcpServers": {"calc": {"command": "python", "args": ["calc.py"],},},\r\n"asr": {}}',
      'old/.env': `\ufeffMCP_ENDPOINT="${address('a')}"\r\n# note\r\nexport CITY=杭州\r\n`,
    })
    expect(await cli.run('import old --dry-run'), 0, /To add +Server calc/)
    assert.equal(fs.existsSync(cli.settingsFile), false)
    expect(
      await cli.run('import old/mcp_config.json'),
      0,
      /Added +Server calc.*\nAdded +Device.*\nSkipped +asr: .*\nNote .*CITY/,
    )
    const { mcpServers, endpoints } = saved(cli)
    assert.deepEqual([mcpServers.calc.cwd, mcpServers.calc.env], [path.join(cli.cwd, 'old'), { CITY: '杭州' }])
    assert.equal(endpoints[0].url, address('a'))
    const before = fs.readFileSync(cli.settingsFile, 'utf8')
    expect(await cli.run('import old/mcp_config.json'), 0, /Nothing was changed/)
    assert.equal(fs.readFileSync(cli.settingsFile, 'utf8'), before)
  })

  test("import fills an editor's placeholders, names the rest, and says which devices miss out", async t => {
    const servers = {
      town: { command: 'node', args: ['${workspaceFolder}/server.js'], env: { NOTES: '${NOTES}', KEY: '${env:KEY}' } },
      asks: { url: 'https://tools.example/${input:team}/mcp' },
      listed: { command: 'node', args: ['tools/server.js'], envFile: '${workspaceFolder}/listed.env' },
    }
    const cli = shell(t, {
      [SETTINGS]: { endpoints: [{ name: 'kitchen', url: address('a'), servers: [] }] },
      'my app/.vscode/mcp.json': { servers },
      'my app/.env': 'BASE=/srv\nNOTES=${BASE}/notes\nDATABASE_PASSWORD=not-for-them',
      'my app/listed.env': 'CITY=Springfield',
    })
    const copiedAsPath = `"${path.join(cli.cwd, 'my app/.vscode/mcp.json')}"`
    const result = await cli.run(['import', copiedAsPath], { env: { KEY: 'from-the-shell' } })
    for (const line of [/Skipped .*asks.*\$\{input:team\}/, /Note .*kitchen.*town/]) expect(result, 0, line)
    const { town, listed, asks } = saved(cli).mcpServers
    const project = path.join(cli.cwd, 'my app')
    assert.deepEqual([town.cwd, listed.cwd, town.args], [project, project, [`${project}/server.js`]])
    assert.deepEqual(town.env, { NOTES: '/srv/notes', KEY: 'from-the-shell' })
    assert.deepEqual([listed.env, asks], [{ CITY: 'Springfield' }, undefined])
  })

  test('a server that was refused in Claude Code stays off', t => {
    const { cwd } = shell(t, {
      '.mcp.json': { mcpServers: { wanted: toy(), refused: toy() } },
      '.claude/settings.local.json': { disabledMcpjsonServers: ['refused'] },
    })
    const { wanted, refused } = standaloneConfig(readConfigFile('.mcp.json', { cwd, env: {} })).config.current
      .mcpServers
    assert.deepEqual([wanted.disabled, refused.disabled], [false, true])
  })

  test('a .env keeps the values that the Python bridges read, with any line end', async t => {
    const lines = [
      'HASH=ab#cd',
      'NOTE = two words # a comment',
      'EMPTY= # a comment',
      '# OFF=1',
      'a stray line',
      'QUOTE="a\\"b # c" # a comment',
      "export DIR='C:\\new'",
      'PEM="one',
      'X=two\\nthree"',
    ]
    const values = { HASH: 'ab#cd', NOTE: 'two words', EMPTY: '', QUOTE: 'a"b # c', DIR: 'C:\\new' }
    const { cwd, write } = shell(t)
    for (const end of ['\n', '\r\n', '\r']) {
      write('.env', lines.join(end))
      assert.deepEqual(readDotenv(cwd), { ...values, PEM: 'one\nX=two\nthree' })
    }
  })

  test('import refuses what it cannot read, and changes nothing', async t => {
    const { run, settingsFile } = shell(t, {
      'broken.json': '{"mcpServers": {\n"a": {"command": "C:\\Python\\python.exe"}}}',
      'other.json': { name: 'a package' },
      'wide/mcp_config.json': { mcpServers: { a: toy() } },
      'gbk/.mcp.json': '{"mcpServers": {}}',
      'gbk/.env': Buffer.from('# \xc5\xe4\xd6\xc3\r\nA=1', 'latin1'),
      'wide/.env': Buffer.from('\ufeffMCP_ENDPOINT=x', 'utf16le'),
    })
    expect(await run('import broken.json'), 1, /broken\.json, line 2: a backslash/)
    expect(await run('import other.json'), 1, /No servers were found/)
    expect(await run('import wide'), 1, /\.env is not UTF-8/)
    expect(await run('import gbk/.mcp.json'), 1, /No servers were found/)
    expect(await run('import absent.json'), 1, /no file .*absent\.json/)
    assert.equal(fs.existsSync(settingsFile), false)
  })

  test('init writes a config whose example works, and overwrites nothing', async t => {
    const { run } = shell(t)
    expect(await run('init mine'), 0, /run --config/)
    expect(await run('tools --config mine'), 0, /^example__now .*\nexample__add /)
    expect(await run('call example__add - --config mine', { input: '{"a": "3", "b": 4}' }), 0, /^7\n$/)
    expect(await run('call example__add --config mine'), 1, /must both be numbers/)
    expect(await run('init mine'), 1, /exists, so nothing was written/)
  })

  test('doctor tries the servers itself and finds settings that do nothing, and sends no notice', async t => {
    const mcpServers = { good: toy({ tools: { deny: ['crahs'] } }), bad: { command: 'no-such-program-anywhere' } }
    const received = []
    const service = await listenOnLoopback(0, (request, response) => response.end(received.push(request.url) && '{}'))
    t.after(service.close)
    const url = `${service.url}0123456789`
    const endpoints = [{ name: 'study', url: address('a'), servers: ['god'], access: 'approve' }]
    const { run, write } = shell(t, {
      [SETTINGS]: { mcpServers, endpoints, notify: [{ type: 'ntfy', url, body: '{}' }] },
      'mcp_config.json': { mcpServers: { good: toy() } },
    })
    const result = await run('doctor')
    for (const line of [/FIX +DSH/, /ok +server good/, /FIX +server bad .*not found/, /names crahs/, /names god/]) {
      expect(result, 1, line)
    }
    for (const line of [/FIX +device study .*approvalPin/, /FIX +notices .*body/]) expect(result, 1, line)
    write(SETTINGS, { endpoints, approvalPin: '4821', notify: [{ type: 'ntfy', url }] })
    const mended = await run('doctor')
    expect(mended, 1, /ok +notices .*nothing was sent/)
    assert.doesNotMatch(mended.out, /approvalPin|4821/)
    assert.deepEqual(received, [])
    const { code, out } = await run('doctor --config mcp_config.json --json')
    assert.deepEqual([code, JSON.parse(out).ok], [0, true])
  })

  test("doctor gives each of the running plugin's problems once, under its subject", async t => {
    const cli = shell(t, { [SETTINGS]: { maxVoiceChars: 'many' } })
    const homeDir = path.dirname(cli.settingsFile)
    const settings = await openSettings({ row: { homeDir }, env: {} })
    t.after(() => settings.close())
    const problems = [...settings.problems(), { zh: '', en: 'DSH lacks a service.' }]
    const result = { version: PRODUCT.version, problems, devices: [], servers: [] }
    const plugin = await listenOnLoopback(0, (_, response) => response.end(JSON.stringify({ jsonrpc: '2.0', result })))
    t.after(plugin.close)
    await announce(pluginFile(homeDir), { url: plugin.url, token: 'any' })
    expect(await cli.run('doctor'), 1, /^FIX +config .*maxVoiceChars.*\nFIX +DSH +DSH lacks a service\.\nnote/)
  })

  test("the running plugin's file is private, and means nothing once its process is gone", async t => {
    const home = folder(t)
    const file = path.join(home, 'running.json')
    const withdrawFirst = await announce(file, { url: 'http://127.0.0.1:1/old' })
    const withdraw = await announce(file, { url: 'http://127.0.0.1:1/new' })
    await withdrawFirst()
    assert.equal((await findRunning(home)).url, 'http://127.0.0.1:1/new')
    assert.ok(process.platform === 'win32' || (fs.statSync(file).mode & 0o777) === 0o600)
    await withdraw()
    assert.equal(fs.existsSync(file), false)
    const gone = shell(t).start(['--version'])
    await gone.ended
    fs.writeFileSync(file, JSON.stringify({ url: 'http://127.0.0.1:1/', pid: gone.child.pid }))
    assert.equal(await findRunning(home), undefined)
  })
})
