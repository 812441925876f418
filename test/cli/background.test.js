// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders of config files
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { trimLog } from '../../src/cli/log-file.ts'
import { freePort, isAlive, toy } from '../bridge/rig.js'
import { until } from '../support/wait.js'
import { accessPoint, expect, lists, named, shell } from './command.js'

const address = name => `wss://broker.example/mcp/?token=${name}-0123456789`
const bridgesFolder = cli => path.join(path.dirname(cli.settingsFile), 'bridges')

/** Starts a background bridge that the test's end will kill, and resolves with what was printed and its pid. */
async function inBackground(cli, args, options) {
  const result = await cli.run(args, options)
  expect(result, 0, /runs in the background/)
  const pid = Number(result.out.match(/process (\d+)\) and logs/)[1])
  cli.atEnd(() => isAlive(pid) && process.kill(pid, 'SIGKILL'))
  return { ...result, pid }
}

async function inForeground(cli, ...args) {
  const running = cli.start(['run', ...args])
  await until(() => fs.existsSync(path.join(bridgesFolder(cli), `${running.child.pid}.json`)))
  return running
}

describe('a running bridge', { concurrency: 3 }, () => {
  test('start -d, attach, restart and stop', async t => {
    const point = await accessPoint(t)
    const cli = shell(t, { 'mine/mcp_config.json': { mcpServers: { a: toy({}, 'stubborn') } } })
    const { run, write } = cli
    const first = await inBackground(cli, 'start -d --log-level debug', {
      from: 'mine',
      env: { MCP_ENDPOINT: point.url },
    })
    const server = await until(async () => Number(await point.say('a__pid')))
    for (const again of ['start -d', 'start']) expect(await run(again, { from: 'mine' }), 1, /already running/)

    const attached = cli.start(['attach'])
    await until(() => attached.out.includes('Using'))
    await point.say('a__who')
    await until(() => attached.out.includes('a__who (ok'))
    const log = fs.readFileSync(first.out.match(/logs to (.*\.log)/)[1], 'utf8')
    assert.match(log, /a__who \(ok/)
    assert.ok(!(log + attached.out).includes(point.token))

    write('mine/mcp_config.json', '{"mcpServers": {')
    expect(await run('restart'), 1, /line 1/)
    assert.equal(Number(await point.say('a__pid')), server, 'a broken file does not cost the bridge')

    // From another folder, in a shell whose own address must not count.
    write('mine/mcp_config.json', { mcpServers: { b: toy() } })
    const second = await inBackground(cli, 'restart', { env: { MCP_ENDPOINT: 'ws://127.0.0.1:1/?token=another' } })
    assert.equal(isAlive(server), false)
    expect(await attached.ended, 0, /has stopped/)
    const next = await until(async () => Number(await point.say('b__pid')))
    assert.equal(point.mostOpen, 1)
    assert.equal(JSON.parse((await run('status --json')).out).bridges[0].pid, second.pid)

    expect(await run('stop'), 0, /Stopped/)
    assert.equal(isAlive(next), false)
    for (const command of ['stop', 'attach']) expect(await run(command), 1, /No such bridge is running/)
  })

  test('start -d reports why a bridge did not start, and the address of one that did', async t => {
    const cli = shell(t, { 'mcp_config.json': { mcpServers: { a: named('A') } }, '.env': 'DSH_XIAOZHI_TOKEN=${UNSET}' })
    expect(
      await cli.run(`start -d --port ${(await accessPoint(t)).port}`),
      1,
      /Choose another --port.*\n.*did not start/,
    )
    const { err, pid } = await inBackground(cli, `start --daemon --port ${await freePort()}`)
    const ping = { method: 'POST', body: '{"jsonrpc":"2.0","id":1,"method":"ping"}' }
    assert.equal((await fetch(err.match(/HTTP address: (\S+)/)[1], ping)).status, 200)
    const unfilled = `${err.match(/HTTP address: (\S+token=)/)[1]}\${UNSET}`
    assert.equal((await fetch(unfilled, ping)).status, 401, 'a placeholder is no token')

    const file = path.join(bridgesFolder(cli), `${pid}.json`)
    const announced = JSON.parse(fs.readFileSync(file, 'utf8'))
    assert.equal((await fetch(announced.url, ping)).status, 401)
    expect(await cli.run('stop'), 0, /Stopped/)
    // As after a reboot: the file is left over, and its process id is someone else's.
    fs.writeFileSync(file, JSON.stringify({ ...announced, pid: process.pid }))
    expect(await cli.run('stop'), 1, /No such bridge/)
    assert.equal(fs.existsSync(file), false)
  })

  test('status, tools, call, doctor and endpoint work on the bridge and its file', async t => {
    const [first, second] = await Promise.all([accessPoint(t), accessPoint(t)])
    const servers = `  mcpServers: ${JSON.stringify({ a: toy() })}, // mine\r\n`
    const cli = shell(t, { 'xiaozhi.config.json5': `{\r\n  mcpEndpoint: '${first.url}',\r\n${servers}}\r\n` })
    const { run } = cli
    await inForeground(cli)
    const server = await until(async () => Number(await first.say('a__pid')))
    expect(await run('status'), 0, /running .*xiaozhi\.config\.json5[\s\S]*connected[\s\S]*a +stdio +ready/)
    expect(await run('tools'), 0, /^a__who /m)
    expect(await run('call a__pid'), 0, new RegExp(`^${server}\n$`))
    expect(await run('doctor'), 0, /ok +bridge[\s\S]*ok +device .*connected/)
    expect(await run('restart'), 1, /in a terminal or under a service manager/)

    expect(await run(['endpoint', 'add', second.url]), 0, /Added .*\nSaved to .*xiaozhi\.config\.json5/)
    assert.equal(Number(await second.say('a__pid')), server, 'the servers are not restarted')
    expect(await run(['endpoint', 'set', first.url, '--access', 'read']), 1, /only a device's address/)
    const link = await first.provider()
    expect(await run(['endpoint', 'remove', first.url]), 0, /Removed/)
    await link.closed
    const text = cli.read('xiaozhi.config.json5')
    assert.ok(text.includes(second.url) && !text.includes(first.url) && text.includes(servers), text)
    assert.equal(fs.existsSync(cli.settingsFile), false)
  })

  test('endpoint keeps the address of a .env there, and does not claim to remove it', async t => {
    const mcpServers = { a: { command: 'node' } }
    const cli = shell(t, { 'mcp_config.json': { mcpServers }, '.env': `MCP_ENDPOINT=${address('env')}` })
    const endpoint = (...args) => cli.run(['endpoint', ...args, '--config', '.'])
    expect(await endpoint('add', address('new')), 0, /^Added [^\n]*\nSaved/)
    const after = cli.read('mcp_config.json')
    assert.deepEqual(JSON.parse(after), { mcpServers, mcpEndpoint: ['${MCP_ENDPOINT}', address('new')] })
    assert.equal(JSON.parse((await endpoint('list', '--json')).out).length, 2)
    expect(await endpoint('remove', address('env')), 1, /Nothing was changed.*MCP_ENDPOINT/)
    assert.equal(cli.read('mcp_config.json'), after)
    expect(await cli.run('endpoint list'), 0, /devices of the DSH plugin.*mcp_config\.json/)
  })

  test('endpoint changes nothing else in the file, and each address keeps its comment', async t => {
    const rest = '  "id": 12345678901234567890,\n  "name": "\\u4e2d",\n  "mcpServers": {"a": {"command": "node"}}\n}\n'
    const [study, hall] = ['study', 'hall'].map(name => `    "${address(name)}", // ${name}\n`)
    const cli = shell(t, { 'xiaozhi.config.json': `{\n  "mcpEndpoint": [\n${study}${hall}  ],\n${rest}` })
    expect(await cli.run(['endpoint', 'remove', address('study'), '--config', '.']), 0, /Removed/)
    const text = cli.read('xiaozhi.config.json')
    assert.ok(
      /hall-0123456789",? \/\/ hall\n/.test(text) && text.endsWith(rest) && !text.includes(address('study')),
      text,
    )
  })

  test('endpoint add leaves a file with no wrapper its servers', async t => {
    const { run } = shell(t, { 'mcp_config.json': { a: named('A') } })
    expect(await run(['endpoint', 'add', address('a'), '--config', '.']), 0, /Added/)
    expect(await run('call a__who --config .'), 0, /^A\n$/)
  })

  test('with several bridges, a command never guesses', async t => {
    const points = await Promise.all([accessPoint(t), accessPoint(t)])
    const cli = shell(t, {
      'one/mcp_config.json': {
        mcpEndpoint: points[1].url,
        mcpServers: { a: named('A', { endpoint: points[0].url }), b: named('B') },
      },
      'two/mcp_config.json': { mcpServers: { c: named('C') } },
      'idle/mcp_config.json': {},
    })
    await Promise.all([
      inBackground(cli, 'start -d a', { from: 'one' }),
      inBackground(cli, 'start -d b', { from: 'one' }),
    ])
    expect(await cli.run('stop', { from: 'idle' }), 1, /No such bridge/)
    const other = await inForeground(cli, '--config', 'two', '--port', await freePort())
    expect(await cli.run('stop', { from: 'user' }), 1, /More than one bridge[\s\S]*mcp_config[\s\S]*mcp_config/)
    await lists(points[1], ['b__who'])
    expect(await cli.run('call b__who', { from: 'one' }), 0, /^B\n$/)
    expect(await cli.run(['endpoint', 'add', address('x')], { from: 'one' }), 1, /takes only one/)
    expect(await cli.run('stop a --config one'), 0, /Stopped/)
    assert.equal(await points[1].say('b__who'), 'B')
    assert.equal(points[1].mostOpen, 1, 'a bridge dials no access point that would get none of its tools')
    expect(await cli.run('stop', { from: 'two' }), 0, /Stopped/)
    assert.equal((await other.ended).code, 0)
  })

  test('a full log is set aside, and writing goes on from its start', t => {
    const { cwd, write, read } = shell(t)
    write('bridge.log', 'x'.repeat(5 * 2 ** 20 - 1))
    const file = path.join(cwd, 'bridge.log')
    const output = fs.openSync(file, 'a')
    for (const line of ['a', 'b']) {
      trimLog(file)
      fs.writeSync(output, line)
    }
    fs.closeSync(output)
    assert.deepEqual([read('bridge.log'), read('bridge.log.1').slice(-2)], ['b', 'xa'])
  })
})
