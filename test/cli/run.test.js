import assert from 'node:assert/strict'
import fs from 'node:fs'
import { describe, test } from 'node:test'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { freePort, isAlive, TOY, toy } from '../bridge/rig.js'
import { until } from '../support/wait.js'
import { accessPoint, lists, named, shell } from './command.js'

const only = name => ({ mcpServers: { a: named(name) } })

describe('run', { concurrency: 3 }, () => {
  test('each access point of an mcp_config.json gets one socket with its own servers', async t => {
    const [own, variable, shared] = await Promise.all([accessPoint(t), accessPoint(t), accessPoint(t)])
    const mcpServers = {
      a: named('A', { endpoint: own.url }),
      b: named('B', { endpoint: own.url }),
      'my-c': named('C'),
      d: named('D'),
      e: named('E', { disabled: true }),
    }
    const env = `MCP_ENDPOINT=${shared.url}\nMCP_ENDPOINT_MY_C=${variable.url}\n`
    const { start, settingsFile } = shell(t, { 'mcp_config.json': { mcpServers }, '.env': env })
    const port = await freePort()
    const running = start(['run', '--all', '--metrics-port', port])
    await Promise.all([lists(own, ['a__who', 'b__who']), lists(variable, ['my-c__who']), lists(shared, ['d__who'])])
    assert.equal(await own.say('b__who'), 'B')
    assert.match(await shared.say('b__who'), /不能使用/)
    assert.equal(own.mostOpen, 1)

    const get = path => fetch(`http://127.0.0.1:${port}${path}`)
    assert.equal((await (await get('/health')).json()).status, 'ok')
    const metrics = await (await get('/metrics')).text()
    assert.match(metrics, /^dsh_xiaozhi_tool_calls_total\{server="b",tool="who"\} 1$/m)
    assert.match(metrics, /^dsh_xiaozhi_server_up\{server="e"\} 0$/m)
    await shared.close()
    await until(async () => (await get('/health')).status === 503)
    const { out, err } = await running.stop()
    assert.equal(out, '')
    for (const { token } of [own, variable, shared]) assert.ok(!(err + metrics).includes(token))
    assert.equal(fs.existsSync(settingsFile), false)
  })

  test('an xiaozhi.config.json offers its servers to every address, from its own folder', async t => {
    const points = await Promise.all([accessPoint(t), accessPoint(t)])
    const { start } = shell(t, {
      'conf/toy.mjs': fs.readFileSync(TOY),
      'conf/xiaozhi.config.json': {
        mcpEndpoint: points.map(({ url }) => url),
        mcpServers: { a: { command: process.execPath, args: ['./toy.mjs'], tools: { allow: ['who', 'crash'] } } },
        mcpServerConfig: { a: { tools: { crash: { enable: false } } } },
      },
      'mcp_config.json': only('the working directory'),
    })
    start(['run'], { XIAOZHI_CONFIG_DIR: 'conf' })
    for (const point of points) {
      await lists(point, ['a__who'])
      assert.match(await point.say('a__crash'), /没有名为/)
      assert.equal(await point.say('a__who'), 'toy')
    }
  })

  test('the file is found in the order of --config, MCP_CONFIG, the working directory and the home', async t => {
    const { run, write } = shell(t, {
      'flag.json': {},
      'variable.json': {},
      'user/.xiaozhi-client/xiaozhi.config.json': {},
    })
    const used = async (args, env) => (await run(args, { env })).err.match(/Using .*[/\\](.*)/)[1]
    assert.equal(await used('run'), 'xiaozhi.config.json')
    write('mcp_config.json', {})
    assert.equal(await used('run'), 'mcp_config.json')
    write('.env', 'MCP_CONFIG=variable.json')
    assert.equal(await used('run'), 'variable.json')
    assert.equal(await used('run --config flag.json', { MCP_CONFIG: 'variable.json' }), 'flag.json')
  })

  test('a name, even a disabled one, or a script runs alone, on the address that is given', async t => {
    const [first, second] = await Promise.all([accessPoint(t), accessPoint(t)])
    const servers = { a: named('A'), b: named('B', { disabled: true, endpoint: 'ws://127.0.0.1:1/?token=unused' }) }
    const { start } = shell(t, {
      'mcp_config.json': { servers },
      'mine.mjs': fs.readFileSync(TOY),
      '.env': 'TOY_NAME=dotenv',
    })
    start(['run', 'b', '--endpoint', first.url])
    start(['run', 'mine.mjs'], { MCP_ENDPOINT: second.url })
    await lists(first, ['b__who'])
    await until(async () => (await second.say('mine__who')) === 'dotenv')
  })

  test('with nothing to do it says what is missing', async t => {
    const { run, write } = shell(t)
    const fails = async (args, pattern, code = 1) => {
      const result = await run(args)
      assert.match(result.err, pattern)
      assert.equal(result.code, code)
    }
    await fails('run', /No xiaozhi\.config\.json or mcp_config\.json/)
    write('mcp_config.json', only('A'))
    await fails('run', /no access point address/)
    await fails('run b', /no server b\. It has a\./)
    await fails('run --port http', /from 1 to 65535/, 2)
    await fails(`run --port ${(await accessPoint(t)).port}`, /Choose another --port/)
  })

  test('--stdio serves an editor, and ends when its input does', async t => {
    const { editor, run } = shell(t, { 'mcp_config.json': only('A') })
    const client = await editor('run', '--stdio')
    await until(async () => (await client.listTools()).tools[0].annotations.readOnlyHint)
    assert.deepEqual((await client.callTool({ name: 'a__who' })).content, [{ type: 'text', text: 'A' }])
    const { code, out } = await run('run --stdio', { input: '\ufeff{"jsonrpc":"2.0","id":7,"method":"tools/list"}' })
    assert.deepEqual([code, JSON.parse(out).id], [0, 7])
  })

  test("--stdio leaves the speaker's access point alone unless it is asked", async t => {
    const point = await accessPoint(t)
    const { editor, run } = shell(t, { 'xiaozhi.config.json': { mcpEndpoint: point.url, ...only('A') } })
    const client = await editor('run', '--stdio')
    await until(async () => (await client.callTool({ name: 'a__who' })).content[0].text === 'A')
    assert.equal((await run('stop')).code, 1, "an editor's bridge is not the command's to stop")
    await client.close()
    assert.equal(point.mostOpen, 0)
    await editor('run', '--stdio', '--dial')
    await lists(point, ['a__who'])
  })

  test('--voice shapes results, and --log-level chooses what is told', async t => {
    const { start } = shell(t, { 'mcp_config.json': { mcpServers: { a: toy() } } })
    const params = { name: 'a__typed', arguments: { n: '3' } }
    const answer = async (...options) => {
      const running = start(['run', '--stdio', ...options])
      await until(() => {
        running.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`)
        return running.out.includes('\\"n')
      })
      running.child.stdin.end()
      return running.ended
    }
    const [loud, quiet] = await Promise.all([
      answer('--voice', '--log-level', 'DEBUG'),
      answer('--log-level', 'warning'),
    ])
    assert.ok(loud.out.includes(JSON.stringify('{"n":3}')) && quiet.out.includes(JSON.stringify('{"n":"3"}')))
    assert.match(loud.err, /a__typed \(ok, /)
    assert.doesNotMatch(quiet.err, / info /)
  })

  test('--port prints its token and lets nobody in without it', async t => {
    const { start, run } = shell(t, { 'mcp_config.json': only('A') })
    const running = start(['run', '--port', await freePort()])
    const url = new URL(await until(() => running.err.match(/(http:\/\/127\.0\.0\.1\S+)\n/)[1]))
    assert.equal((await fetch(url.origin + url.pathname, { method: 'POST', body: '{}' })).status, 401)
    const client = new Client({ name: 'editor', version: '0' })
    t.after(() => client.close())
    await client.connect(new StreamableHTTPClientTransport(url))
    await until(async () => (await client.callTool({ name: 'a__who' })).content[0].text === 'A')
    const older = new Client({ name: 'older editor', version: '0' })
    t.after(() => older.close())
    await older.connect(
      new SSEClientTransport(new URL(await until(() => running.err.match(/SSE address: (\S+)\n/)[1]))),
    )
    assert.equal((await older.callTool({ name: 'a__who' })).content[0].text, 'A')
    const stop = { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"dsh-xiaozhi/stop"}' }
    assert.equal((await (await fetch(url, stop)).json()).error.code, -32601)

    const own = start(['run', '--port', await freePort(), '--host', 'localhost'], {
      DSH_XIAOZHI_TOKEN: 'my-own-secret',
    })
    const address = await until(() => own.err.match(/(http:\S+token=)\$DSH_XIAOZHI_TOKEN/)[1])
    const ping = { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"ping"}' }
    assert.equal((await fetch(`${address}my-own-secret`, ping)).status, 200)
    assert.doesNotMatch(own.err, /my-own-secret/)
    assert.equal(new URL(address).hostname, 'localhost')
    assert.match((await run(['run', '--port', url.port, '--host', url.host])).err, /--host must be an IP address/)
  })

  // Windows has no signals to catch: there both are a kill, which reaches only the direct child.
  for (const signal of process.platform === 'win32' ? [] : ['SIGTERM', 'SIGKILL']) {
    test(`no process survives ${signal}`, async t => {
      const point = await accessPoint(t)
      const { start } = shell(t, { 'mcp_config.json': { mcpServers: { a: toy({}, 'stubborn') } } })
      const running = start(['run'], { MCP_ENDPOINT: point.url })
      const pids = await until(async () => JSON.parse(await point.say('a__offspring')))
      assert.deepEqual(pids.map(isAlive), [true, true])
      assert.equal((await running.stop(signal)).code, signal === 'SIGTERM' ? 0 : null)
      await until(() => !pids.some(isAlive))
    })
  }
})
