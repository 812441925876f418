import assert from 'node:assert/strict'
import { once } from 'node:events'
import { describe, test } from 'node:test'
import { ToolRedials } from '../../src/transport/tool-redials.ts'
import { withOwnClock } from '../support/own-clock.js'
import { until } from '../support/wait.js'
import { withHeldTimeouts } from './held-timeouts.js'
import { accessPoint, dialled, freePort, rig, tool } from './rig.js'

function cloudToken(endpointId, iat) {
  const part = value => Buffer.from(JSON.stringify(value)).toString('base64url')
  return `${part({ alg: 'ES256' })}.${part({ endpointId, iat })}.signature${iat}`
}

const stepsOf = ({ devices }) => devices[0].steps.map(({ step, outcome }) => `${step} ${outcome}`)

describe('one socket per token', { concurrency: true }, () => {
  test('the same URL twice, or two cloud tokens of one endpoint, dial once until the first row goes', async t => {
    const point = await accessPoint(t, { token: '' })
    const [first, second] = [1, 2].map(iat => point.url + cloudToken('agent_7', iat))
    const endpoints = [
      { id: 'a', name: '书房', url: first },
      { id: 'b', url: first },
      { id: 'c', url: second },
    ]
    const { config, transport, device } = rig(t, { endpoints })
    assert.equal(JSON.parse(await point.say('whoami')).id, 'a')
    for (const row of [device(1), device(2)]) {
      assert.deepEqual([row.state, row.lastErrorCode], ['disconnected', 'duplicate'])
      assert.match(row.lastError.zh, /书房/)
    }
    assert.deepEqual(stepsOf(await transport.test({ id: 'b' })), ['socket failed'])
    const next = point.nextProvider()
    config.set({ endpoints: endpoints.slice(2) })
    assert.equal(JSON.parse(await (await next).say('whoami')).id, 'c')
    assert.deepEqual([point.mostOpen, point.providers.length], [1, 2])
  })

  test('a storm of reconnects waits for the close and then 250 ms', async t => {
    const { point, speaker, transport } = await dialled(t)
    await speaker.handshake()
    const next = point.nextProvider()
    const askedAt = performance.now()
    for (let count = 0; count < 20; count++) transport.reconnect(count % 2 ? 'study' : undefined)
    assert.equal(await (await next).say('write'), 'written')
    assert.ok(performance.now() - askedAt >= 245)
    assert.deepEqual([(await speaker.closed).code, point.mostOpen, point.providers.length], [1000, 1, 2])
    assert.throws(() => transport.reconnect('nobody'), { code: 'linkNoSuchDevice' })
  })
})

describe('a save', { concurrency: true }, () => {
  test('redials only the devices whose address, headers or listed tools changed', async t => {
    const points = await Promise.all(Array.from({ length: 5 }, () => accessPoint(t)))
    const endpoints = points.map(({ url }, index) => ({ id: `d${index}`, url }))
    const { config, transport } = rig(t, { endpoints })
    for (const point of points.slice(0, 4)) await (await point.provider()).handshake()
    await points[4].provider()
    const redialled = Promise.all(points.slice(0, 3).map(point => point.nextProvider()))
    const changes = [
      { url: `${points[0].url}2` },
      { headers: { 'X-New': 'yes' } },
      { access: 'read' },
      { name: 'renamed', access: 'approve' },
      { access: 'read' },
    ]
    config.set({
      endpoints: endpoints.map((row, index) => ({ ...row, ...changes[index] })).reverse(),
      listLimit: 3,
      heartbeatMs: 9000,
    })
    const [, withHeader, reader] = await redialled
    assert.equal(withHeader.upgrade.headers['x-new'], 'yes')
    assert.match(transport.status().notice.en, /new one/)
    assert.equal((await reader.handshake()).tools.length, 4)
    assert.equal(transport.status().notice, undefined)
    assert.match(await points[4].say('write'), /权限不够/)
    assert.deepEqual(
      points.map(({ providers }) => providers.length),
      [2, 2, 2, 1, 1],
    )
  })

  test('new tools redial once the calls in flight are answered, and equal tools do not', async t => {
    const { point, speaker, held, changeTools, device } = await dialled(t)
    await speaker.handshake()
    changeTools(tools => tools.map(each => ({ ...each, listing: structuredClone(each.listing) })))
    const slow = speaker.say('hold')
    await until(() => held.length === 1)
    assert.equal(device().state, 'connected')
    const next = point.nextProvider()
    changeTools(tools => [...tools, tool('extra')])
    await until(() => device().state === 'connecting')
    assert.equal(await speaker.say('write'), 'written')
    held[0].release()
    assert.equal(await slow, 'released')
    assert.equal((await (await next).handshake()).tools.at(-1).name, 'extra')
    assert.deepEqual([held[0].sent, point.mostOpen, device().lastError], [1, 1, undefined])
  })

  test(
    'tools that keep changing are redialled for ever more rarely, but a save still counts at once',
    withOwnClock(async (t, skip) => {
      const { point, speaker, changeTools, config, device, log } = await dialled(t)
      await speaker.handshake()
      const handshakes = []
      point.on('provider', provider => handshakes.push(provider.handshake()))
      const listed = count => until(() => device().toolsListed === count)
      const grow = () => changeTools(tools => [...tools, tool(`extra${tools.length}`)])
      for (const count of [6, 7, 8]) {
        grow()
        await listed(count)
      }
      grow()
      await until(() => log.entries().some(({ text }) => /keep changing/.test(text.en)))
      grow()
      assert.equal(await point.say('write'), 'written')
      assert.deepEqual([device().state, point.providers.length], ['connected', 4])
      skip(10_001)
      await listed(10)
      grow()
      await until(() => log.entries().filter(({ text }) => /keep changing/.test(text.en)).length === 2)
      const savedAt = Date.now()
      config.set({ allowWriteTools: false })
      await until(() => point.providers.length === 6)
      assert.ok(Date.now() - savedAt < 15_000)
      await Promise.all(handshakes)
    }),
  )

  test('a server whose tools change every second costs 18 redials in an hour', () => {
    const redials = new ToolRedials()
    let count = 0
    for (let now = 0; now < 3_600_000; now += 1000) {
      if (redials.waitMs(now) > 0) continue
      redials.record(now)
      count++
    }
    assert.equal(count, 18)
    assert.equal(redials.waitMs(4_500_000), 0)
  })

  test(
    'a redial lets a run of calls end, so that none crosses the close frame',
    withHeldTimeouts(async (t, release) => {
      const { point, speaker, held, transport } = await dialled(t)
      const first = speaker.say('hold')
      await until(() => held.length === 1)
      const next = point.nextProvider()
      transport.reconnect()
      held[0].release()
      await first
      for (let call = 0; call < 20; call++) assert.equal(await speaker.say('write'), 'written')
      release()
      await next
      assert.equal((await speaker.closed).code, 1000)
    }),
  )

  test('a peer that never pauses cannot keep a removed device open', async t => {
    const { speaker, config } = await dialled(t)
    await speaker.handshake()
    config.set({ endpoints: [] })
    await until(async () => !(await speaker.request('ping').catch(() => false)))
    assert.equal((await speaker.closed).code, 1000)
  })

  test('a replaced address answers its call in flight and runs no new one', async t => {
    const { speaker, held, config } = await dialled(t)
    const slow = speaker.say('hold')
    await until(() => held.length === 1)
    const other = await accessPoint(t)
    config.set({ endpoints: [{ id: 'study', url: other.url }] })
    assert.equal(await other.say('write'), 'written')
    assert.match(await speaker.say('write'), /没有执行/)
    held[0].release()
    assert.equal(await slow, 'released')
    await speaker.closed
  })

  for (const [name, off, on] of [
    ['enabled: false', () => ({ enabled: false }), () => ({ enabled: true })],
    ['mode: server', () => ({ mode: 'server' }), () => ({ mode: 'endpoint' })],
    [
      'a paused device',
      url => ({ endpoints: [{ id: 'study', url, disabled: true }] }),
      url => ({ endpoints: [{ id: 'study', url }] }),
    ],
  ]) {
    test(`${name} hangs up and dials nothing, even when told to`, async t => {
      const { point, speaker, config, transport, device } = await dialled(t)
      config.set(off(point.url))
      await speaker.closed
      transport.reconnect()
      assert.equal((await transport.test({ id: 'study' })).ok, false)
      assert.deepEqual([device().state, device().lastError], ['disabled', undefined])
      config.set(on(point.url))
      assert.equal(await point.say('write'), 'written')
      assert.equal(point.providers.length, 2)
    })
  }

  test('200 devices are all served, each as itself', async t => {
    const point = await accessPoint(t)
    rig(t, {
      endpoints: Array.from({ length: 200 }, (_, index) => ({ id: `d${index}`, url: `${point.url}-d${index}` })),
    })
    await until(() => point.providers.length === 200)
    for (const provider of point.providers)
      assert.ok(provider.upgrade.url.endsWith(`-${JSON.parse(await provider.say('whoami')).id}`))
  })
})

describe('the connection test', { concurrency: true }, () => {
  test('reuses a live link, by id or by address, and reports only what happened', async t => {
    const { point, speaker, transport, device } = await dialled(t)
    await until(() => device().connected)
    const quiet = await transport.test()
    assert.deepEqual([quiet.ok, stepsOf(quiet)], [true, ['socket ok', 'handshake pending']])
    await speaker.request('initialize')
    assert.deepEqual(stepsOf(await transport.test()), ['socket ok', 'handshake ok', 'tools pending'])
    await speaker.tools()
    for (const target of [{ id: 'study', url: 'ws://127.0.0.1:1/' }, { url: point.url }]) {
      const report = await transport.test(target)
      assert.deepEqual([report.devices[0].reused, stepsOf(report)], [true, ['socket ok', 'handshake ok', 'tools ok']])
      assert.match(report.message.en, /5 tools/)
    }
    assert.equal(point.providers.length, 1)
    await assert.rejects(transport.test({ id: 'nobody' }), { code: 'linkNoSuchDevice' })
  })

  test(
    'finds out a link that only looks open',
    withOwnClock(async (t, skip) => {
      const { transport, speaker } = await dialled(t, {}, { autoPong: false })
      await speaker.request('ping')
      const testing = transport.test()
      await once(speaker.socket, 'ping')
      skip(5000)
      const report = await testing
      assert.deepEqual([report.ok, stepsOf(report)], [false, ['socket failed']])
      assert.match(report.message.en, /pings/)
    }),
  )

  test(
    'an address that is not saved gets no tools and no saved headers, one socket at a time',
    withHeldTimeouts(async t => {
      const point = await accessPoint(t)
      const { transport, held } = rig(t, { endpointHeaders: { Authorization: 'Bearer saved' } })
      const seen = []
      point.on('provider', async provider => {
        const call = await provider.request('tools/call', { name: 'hold' })
        seen.push([provider.upgrade.headers.authorization, 'error' in call, (await provider.handshake()).tools])
      })
      for (const report of await Promise.all([1, 2].map(() => transport.test({ url: point.url })))) {
        assert.deepEqual(stepsOf(report), ['socket ok', 'handshake ok', 'tools ok'])
      }
      await Promise.all(point.providers.map(({ closed }) => closed))
      assert.deepEqual(seen, Array(2).fill([undefined, true, []]))
      assert.deepEqual([held.length, point.mostOpen, transport.devices()], [0, 1, []])
    }),
  )

  test(
    'names the step that failed, without the token of an address that is not saved',
    withHeldTimeouts(async t => {
      const { transport } = rig(t)
      const point = await accessPoint(t)
      point.on('provider', provider => provider.close(4001, `unknown ${point.token}`))
      const closed = await transport.test({ url: point.url })
      assert.deepEqual([closed.ok, stepsOf(closed)], [false, ['socket ok', 'handshake failed']])
      assert.ok(!JSON.stringify(closed).includes(point.token.slice(0, 8)))
      assert.match((await transport.test({ url: `ws://127.0.0.1:${await freePort()}/` })).message.en, /refused/)
      assert.match((await transport.test({ url: 'not an address' })).message.en, /ws:\/\//)
      assert.partialDeepStrictEqual(await transport.test(), { ok: false, devices: [] })
    }),
  )
})
