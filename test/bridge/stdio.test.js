import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { describe, test } from 'node:test'
import { windowsTree } from '../../src/bridge/process-tree.ts'
import { textResult } from '../../src/core/tool.ts'
import { withOwnClock } from '../support/own-clock.js'
import { until } from '../support/wait.js'
import { folder, isAlive, openRig, readyRig, TOY, toy } from './rig.js'

const named = name => toy({ env: { TOY_NAME: name } })
const heldBy = async speaker => JSON.parse(await speaker.say('a__held'))

describe('stdio servers', { concurrency: 6 }, () => {
  test('four servers with the same tool names share one socket', async t => {
    const { speaker, point } = await readyRig(t, { a: named('A'), b: named('B'), c: named('C'), 'd.e': named('D') })
    const answers = await Promise.all(['a', 'b', 'c', 'd_e'].map(server => speaker.say(`${server}__who`)))
    assert.deepEqual(answers, ['A', 'B', 'C', 'D'])
    assert.equal(new Set(speaker.names).size, 4 * 15)
    assert.equal(point.providers.length, 1)
  })

  test('one child serves every device and outlasts their sockets', async t => {
    const { speakers, point, state } = await readyRig(t, { a: toy() }, { devices: [{}, {}] })
    assert.equal(await speakers[0].say('a__count'), '1')
    assert.equal(await speakers[1].say('a__count'), '2')
    const next = point.nextProvider()
    await speakers[0].drop()
    assert.equal(await (await next).say('a__count'), '3')
    const count = state('a').tools.find(({ name }) => name === 'count')
    assert.deepEqual([count.exposedName, count.uses, typeof count.lastUsedAt], ['a__count', 3, 'number'])
  })

  test('a crash fails the calls in flight, and the restart costs no redial', async t => {
    const { speaker, point, bridge, state } = await readyRig(t, { a: toy() })
    const tools = bridge.tools({ voice: true })
    const pid = await speaker.say('a__pid')
    for (const result of await Promise.all([speaker.call('a__hold'), speaker.call('a__crash')])) {
      assert.equal(result.isError, false)
      assert.match(result.content[0].text, /进程已退出（3）.*out of cheese/)
    }
    assert.match(await speaker.say('a__pid'), new RegExp(`^(?!${pid}$)\\d+$`))
    assert.equal(state('a').restarts, 1)
    assert.match(state('a').lastError.en, /ended \(3\)/)
    assert.equal(bridge.tools({ voice: true }), tools)
    assert.equal(point.providers.length, 1)
  })

  test('a server that keeps crashing is started ever more slowly', async t => {
    const file = path.join(folder(t), 'starts')
    const { state, log } = await openRig(t, { a: toy({ env: { TOY_STARTS: file } }, 'stillborn') })
    const waits = new Set()
    await until(() => {
      const { retryAt, lastErrorAt } = state('a')
      if (retryAt) waits.add(Math.round((retryAt - lastErrorAt) / 250) * 250)
      return [...waits].some(wait => wait >= 2000)
    })
    const starts = fs.readFileSync(file, 'utf8').trim().split('\n').map(Number)
    assert.ok(starts[3] - starts[2] >= 1000)
    assert.equal(log.entries().filter(({ level }) => level === 'error').length, 1)
    assert.equal(log.entries().filter(({ text }) => text.en === 'Error: out of cheese').length, 2)
  })

  test('junk on stdout is skipped and never reaches the access point', async t => {
    const { speaker, logged } = await readyRig(t, { a: toy({}, 'junk') })
    assert.equal(await speaker.say('a__who'), 'toy')
    assert.doesNotMatch(speaker.frames.join(), /Starting up|log line|line break/)
    assert.match(logged(), /Starting up/)
  })

  test('a huge result is cut for a speaker, whole for an editor, and refused past the limit', async t => {
    const { speaker, callWhole, logged, state } = await readyRig(t, { a: toy() })
    for (const isError of [false, true]) {
      const { content } = await speaker.call('a__big', { unit: '汉"', times: 2 ** 18, isError })
      assert.match(content[0].text, isError ? /^调用 a 的 big 失败：汉"/ : /^汉"汉".*\n……（结果共 524288 字/)
      const bytes = Buffer.byteLength(speaker.frames.at(-1))
      assert.ok(bytes < 8192 && bytes > 7000, `${bytes} bytes`)
    }
    assert.equal((await callWhole('a__big', { unit: 'x', times: 2 ** 20 })).content[0].text.length, 2 ** 20)
    assert.ok(logged().length < 10_000)
    assert.match(await speaker.say('a__big', { unit: 'x', times: 17 * 2 ** 20 }), /16 MiB/)
    assert.equal(await speaker.say('a__who'), 'toy')
    assert.equal(state('a').restarts, 0)
  })

  test('filters, access and device lists hold for calls as well as listings', async t => {
    const servers = {
      a: toy({ tools: { allow: ['who', 'count', 'pid'], deny: ['pid'] } }),
      b: toy({ tools: { allow: ['count'] } }),
      off: toy({ disabled: true }),
    }
    const devices = [{}, { access: 'read' }, { servers: ['b'] }]
    const { speakers, state, config, point } = await readyRig(t, servers, { devices })
    const [all, reader, limited] = speakers
    assert.deepEqual(all.names, ['a__who', 'a__count', 'b__count'])
    assert.deepEqual(reader.names, ['a__who'])
    assert.deepEqual(limited.names, ['b__count'])
    for (const name of ['a__pid', 'A__PID', 'a__crash', 'off__who']) assert.match(await all.say(name), /没有名为/)
    assert.match(await reader.say('a__count'), /权限不够/)
    assert.match(await limited.say('a__count'), /不能使用/)
    assert.equal(await all.say('a__count'), '1')
    assert.equal(state('off').state, 'disabled')
    assert.equal(state('a').tools.find(({ name }) => name === 'pid').enabled, false)

    const next = point.nextProvider()
    config.set({ allowWriteTools: false })
    assert.deepEqual(
      (await (await next).tools()).map(({ name }) => name),
      ['a__who'],
    )
    assert.match(await point.say('b__count'), /写操作已关闭/)
  })

  test('a filter edit keeps the child, a launch edit replaces it, and disabling stops it', async t => {
    const { point, config, bridge } = await readyRig(t, { a: toy() })
    const pid = Number(await point.say('a__pid'))
    const next = point.nextProvider()
    const tools = { deny: ['a__crash'] }
    config.set({ mcpServers: { a: toy({ tools }) } })
    assert.ok(!(await (await next).tools()).some(({ name }) => name === 'a__crash'))
    assert.equal(Number(await point.say('a__pid')), pid)

    const listed = bridge.tools({ voice: true })
    config.set({ mcpServers: { a: toy({ tools, env: { TOY_NAME: 'new' } }) } })
    assert.equal(await point.say('a__who'), 'new')
    assert.equal(isAlive(pid), false)
    assert.equal(bridge.tools({ voice: true }), listed)

    const second = Number(await point.say('a__pid'))
    config.set({ enabled: false })
    await until(() => !isAlive(second))
    assert.deepEqual(bridge.tools({ voice: true }), [])
  })

  test(
    'dead and slow servers hold nobody up, and a late one redials only its devices',
    withOwnClock(async (t, skip) => {
      const gate = path.join(folder(t), 'gate')
      const servers = {
        good: toy(),
        slow: toy({ env: { TOY_GATE: gate } }),
        mute: toy({ timeout: 1 }, 'mute'),
        missing: { command: 'no-such-program-anywhere' },
        lost: toy({ cwd: path.join(gate, 'nowhere') }),
      }
      const rig = await openRig(t, servers, { devices: [{}, { servers: ['good'] }] })
      await rig.ready('good')
      skip(3000)
      const [speaker] = await rig.dial()
      assert.ok(speaker.names.length > 0 && speaker.names.every(name => name.startsWith('good__')))
      assert.match((await until(() => rig.state('missing').lastError)).en, /no-such-program-anywhere was not found/)
      assert.match((await until(() => rig.state('lost').lastError)).en, /nowhere does not exist/)
      assert.match((await until(() => rig.state('mute').lastError)).en, /handshake in 1 s/)

      const next = rig.point.nextProvider()
      fs.writeFileSync(gate, '')
      assert.ok((await (await next).tools()).some(({ name }) => name === 'slow__who'))
      assert.equal(rig.points[1].providers.length, 1)
    }),
  )

  test('the first listing waits for a server that is starting', async t => {
    const began = Date.now()
    const [speaker] = await (await openRig(t, { a: toy() })).dial()
    // On a crowded machine the server may outlast the whole wait.
    assert.ok(speaker.names.includes('a__who') || Date.now() - began > 2900)
  })

  test('replies that no program should send cost only their call', async t => {
    const { speaker, state } = await readyRig(t, { a: toy() })
    const odd = '{"toString":1,"valueOf":1}'
    const deep = `${'['.repeat(50_000)}${']'.repeat(50_000)}`
    for (const members of [
      `"error":{"message":${odd}}`,
      `"result":{"content":[{"type":${odd}}]}`,
      `"result":{"content":${deep}}`,
    ]) {
      const raw = `{"jsonrpc":"2.0","id":${odd},"result":{}}\n{"jsonrpc":"2.0","id":ID,${members}}`
      assert.ok(await speaker.say('a__result', { raw }))
    }
    assert.equal(await speaker.say('a__who'), 'toy')
    assert.equal(state('a').restarts, 0)
  })

  test('a server that announces a new tool gets it listed', async t => {
    const { speaker, point } = await readyRig(t, { a: toy() })
    const next = point.nextProvider()
    await speaker.say('a__grow')
    assert.equal(await (await next).say('a__grown'), 'grown')
  })

  test('a slow call says so, is joined by its repeat, and is collected once, by its own device', async t => {
    const { speakers, config } = await readyRig(t, { a: toy() }, { replyWithinMs: 1000, devices: [{}, {}] })
    const [speaker, other] = speakers
    assert.match(await speaker.say('a__hold', { x: 1, y: 2 }), /a__hold 还在运行。/)
    const [again, others] = await Promise.all([
      speaker.say('a__hold', { y: 2, x: 1 }),
      other.say('a__hold', { x: 1, y: 2 }),
    ])
    assert.match(again, /没有重复执行/)
    assert.match(others, /还在运行。/)
    // The calls from here on must not run out of time.
    config.set({ replyWithinMs: 60_000 })
    assert.equal(await speaker.say('a__release'), '2')
    assert.equal(await speaker.say('a__hold', { x: 1, y: 2 }), 'held run 1')
    assert.equal(await other.say('a__hold', { x: 1, y: 2 }), 'held run 2')
    const fresh = speaker.say('a__hold', { x: 1, y: 2 })
    await until(async () => (await heldBy(speaker)).held === 1)
    await Promise.all([speaker.say('a__release'), fresh])
  })

  test('a result whose socket dropped is kept, while two quick equal calls both run', async t => {
    const { speaker, point } = await readyRig(t, { a: toy() })
    assert.deepEqual(await Promise.all([speaker.say('a__count'), speaker.say('a__count')]), ['1', '2'])
    const lost = assert.rejects(speaker.call('a__hold'))
    await until(async () => (await heldBy(speaker)).held === 1)
    const next = point.nextProvider()
    await Promise.all([speaker.drop(), lost])
    assert.equal(await (await next).say('a__release'), '1')
    assert.equal(await point.say('a__hold'), 'held run 3')
  })

  test("an editor's call is cancelled when it leaves, and any call after sse_read_timeout", async t => {
    const { speaker, callWhole } = await readyRig(t, { a: toy(), b: toy({ sse_read_timeout: 0.2 }) })
    const leaving = new AbortController()
    const call = callWhole('a__hold', {}, leaving.signal)
    await until(async () => (await heldBy(speaker)).held === 1)
    leaving.abort()
    assert.equal((await call).isError, true)
    assert.equal((await heldBy(speaker)).cancelled, 1)
    assert.match(await speaker.say('b__hold'), /0\.2 秒内没有回应/)
  })

  test("a speaker's arguments are read by the schema, and an editor's pass as they are", async t => {
    const { speaker, callWhole, bridge } = await readyRig(t, { a: toy() })
    const args = { n: '3', on: 'false', s: null, at: '{"x": "1.5"}' }
    assert.deepEqual(JSON.parse(await speaker.say('a__typed', args)), { n: 3, on: false, at: { x: 1.5 } })
    assert.deepEqual(JSON.parse((await callWhole('a__typed', args)).content[0].text), args)
    assert.doesNotMatch(JSON.stringify(speaker.listed), /\$ref|\$defs/)
    assert.match(JSON.stringify(bridge.tools({ voice: false }).map(({ listing }) => listing)), /\$defs/)
    const result = { content: [{ type: 'image', data: 'AAAA', mimeType: 'image/png' }], structuredContent: { a: 1 } }
    assert.deepEqual(await callWhole('a__result', { result }), result)
  })

  test('a child gets its own variables and none of ours, and its secret never comes back', async t => {
    process.env.DEEPSEEK_API_KEY = 'of-the-host'
    t.after(() => delete process.env.DEEPSEEK_API_KEY)
    const TOY_SECRET = 'sk-0123456789abcdef'
    const { speaker, callWhole, logged } = await readyRig(t, { a: toy({ env: { TOY_SECRET, COLOUR: 'teal' } }) })
    const env = JSON.parse((await callWhole('a__env')).content[0].text)
    assert.deepEqual([env.COLOUR, env.DEEPSEEK_API_KEY, env.PATH], ['teal', undefined, process.env.PATH])
    assert.equal(await speaker.say('a__leak'), 'it is ***')
    assert.equal((await callWhole('a__leak')).content[0].text, 'it is ***')
    assert.match(await speaker.say('a__fail'), /the key \*\*\* was refused/)
    await until(() => logged().includes('using ***'))
    assert.ok(!logged().includes(TOY_SECRET))
  })

  test("a server's error is an ordinary result in the speaker's language, and is logged with its name", async t => {
    const { speakers, callWhole, log } = await readyRig(t, { a: toy() }, { devices: [{}, { language: 'en' }] })
    const result = { content: [{ type: 'text', text: 'no such city' }], isError: true }
    assert.deepEqual(await speakers[0].call('a__result', { result }), textResult('调用 a 的 result 失败：no such city'))
    assert.deepEqual(
      await speakers[1].call('a__result', { result }),
      textResult('Calling result of a failed: no such city'),
    )
    assert.deepEqual(await callWhole('a__result', { result }), result)
    const failures = log.entries().filter(({ outcome }) => outcome === 'failed')
    assert.deepEqual(
      failures.map(({ server, text }) => [server, text.en]),
      Array(3).fill(['a', 'Calling result of a failed: no such city']),
    )
  })

  test("a speaker's cancellation reaches the server, and the same call then runs anew", async t => {
    const { speaker } = await readyRig(t, { a: toy() })
    speaker.send({ id: 'x', method: 'tools/call', params: { name: 'a__hold' } })
    speaker.send({ method: 'notifications/cancelled', params: { requestId: 'x' } })
    const again = speaker.say('a__hold')
    assert.deepEqual(await heldBy(speaker), { held: 2, cancelled: 1 })
    await speaker.say('a__release')
    assert.equal(await again, 'held run 2')
  })

  test('Chinese names are offered in pinyin, and lists with any of their spellings still match', async t => {
    const env = { TOY_MORE: '查天气' }
    const deny = ['高德地图__crash', 'gaodeditu__fail']
    const allow = ['who', '高德地图__查天气', 'crash', 'fail']
    const { speaker, state } = await readyRig(t, { 高德地图: toy({ env, tools: { allow, deny } }) })
    assert.deepEqual(
      speaker.listed.map(({ name, description }) => [name, description]),
      [
        ['gaodeditu__who', '[高德地图] The who tool'],
        ['gaodeditu__chatianqi', '[高德地图 查天气] The 查天气 tool'],
      ],
    )
    assert.equal(await speaker.say('gaodeditu__chatianqi'), '查天气')
    assert.deepEqual(state('高德地图').tools[0].aliases, ['who', 'gaodeditu__who', '高德地图__who'])
  })

  test('a list that is too large for a speaker is warned about, until it is narrowed', async t => {
    const env = { TOY_MORE: Array.from({ length: 900 }, (_, n) => `tool${n}`).join() }
    const { state, config, log } = await readyRig(t, { a: toy({ env }) })
    assert.match(state('a').warnings[0].en, /takes \d\d KB.*tools\.allow/)
    const warned = log.entries().filter(({ level }) => level === 'warn')
    assert.deepEqual(
      warned.map(({ server, device }) => server ?? typeof device),
      ['a', 'string'],
    )
    config.set({ mcpServers: { a: toy({ env, tools: { allow: ['who'] } }) } })
    assert.deepEqual(state('a').warnings, [])
  })

  test('a Python server gets UTF-8 for its pipes and its files', async t => {
    const script = 'import sys; sys.exit(f"{sys.flags.utf8_mode} {sys.stdin.encoding} {sys.stdout.encoding}")'
    const { state } = await openRig(t, { a: { command: 'python3', args: ['-c', script], env: { LC_ALL: 'C.UTF-8' } } })
    assert.match((await until(() => state('a').lastError)).en, /Last output: 1 utf-8 utf-8$/)
  })

  test("Windows's way of stopping ends the server where taskkill cannot run", async t => {
    const child = spawn(process.execPath, [TOY, 'stubborn'])
    const { SystemRoot = '' } = process.env
    await once(child, 'spawn')
    const exited = once(child, 'exit')
    process.env.SystemRoot = folder(t)
    const stopped = windowsTree(child)()
    process.env.SystemRoot = SystemRoot
    await Promise.all([stopped, exited])
    assert.equal(isAlive(child.pid), false)
  })

  test('closing takes the whole tree, even one that ignores SIGTERM', async t => {
    const { speaker, bridge } = await readyRig(t, { a: toy({}, 'stubborn') })
    const pids = JSON.parse(await speaker.say('a__offspring'))
    assert.deepEqual(pids.map(isAlive), [true, true])
    await bridge.close()
    assert.equal(isAlive(pids[0]), false)
    await until(() => !isAlive(pids[1]))
  })
})
