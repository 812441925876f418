import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer as createHttpServer } from 'node:http'
import { createServer } from 'node:net'
import { describe, test } from 'node:test'
import { backoffMs } from '../../src/transport/dialler.ts'
import { withOwnClock } from '../support/own-clock.js'
import { until } from '../support/wait.js'
import { withHeldTimeouts } from './held-timeouts.js'
import { accessPoint, dialled, frame, freePort, isOpen, listen, rawPeer, rig, selfSigned } from './rig.js'

const TOKEN = 'Zq8distinctive7Token'
const urlAt = (port, scheme = 'ws') => `${scheme}://127.0.0.1:${port}/mcp/?token=${TOKEN}`
const endpointsOf = urls => urls.map((url, index) => ({ id: `d${index}`, url }))
/** The wait that a device has set itself. Reading it needs no stopwatch. */
const waitOf = ({ retryAt, lastErrorAt }) => retryAt - lastErrorAt
const near = (actual, wanted) =>
  assert.ok(actual >= wanted * 0.8 && actual <= wanted * 1.2 + 200, `${actual} is not about ${wanted}`)

describe('a dialled device', { concurrency: true }, () => {
  test(
    'replays the cloud handshake, and its row follows',
    withOwnClock(async (t, skip) => {
      const { speaker, device, transport } = await dialled(t, { serverName: '书房' })
      await isOpen(speaker)
      skip(2000)
      assert.equal(device().state, 'waiting')
      const { server, tools } = await speaker.handshake('cloud')
      assert.deepEqual([server.protocolVersion, server.serverInfo.name, tools.length], ['2024-11-05', '书房', 5])
      assert.deepEqual(
        speaker.frames.map(text => JSON.parse(text)).map(({ id, method }) => id ?? method),
        [0, 'notifications/initialized', 1],
      )
      assert.deepEqual(JSON.parse(await speaker.say('whoami')), { kind: 'device', id: 'study', voice: true })
      const { state, connected, endpointUrl, toolsListed, lastCall, calls, reconnects, connectedAt } = device()
      assert.deepEqual(
        [state, connected, toolsListed, lastCall.tool, calls, reconnects],
        ['connected', true, 5, 'whoami', 1, 0],
      )
      assert.match(endpointUrl, /token=\*\*\*$/)
      assert.partialDeepStrictEqual(transport.status(), {
        mode: 'endpoint',
        state,
        connected,
        connectedAt,
        deviceCount: 1,
      })
    }),
  )

  test('serves interleaved self-hosted conversations, with repeated ids and null params', async t => {
    const { speaker, held } = await dialled(t, { sendInitializedNotification: false })
    for (const { tools } of await Promise.all([speaker.handshake('self-hosted'), speaker.handshake('self-hosted')]))
      assert.equal(tools.length, 5)
    assert.equal((await speaker.request('tools/list', null, 2)).result.tools.length, 5)
    const twice = [1, 2].map(() => speaker.request('tools/call', { name: 'hold' }, 'same'))
    await until(() => held.length === 2)
    for (const { release } of held) release()
    await Promise.all(twice)
    assert.ok(speaker.frames.every(text => 'result' in JSON.parse(text)))
  })

  test('survives malformed and binary frames, and keeps the extra methods to itself', async t => {
    const point = await accessPoint(t)
    rig(t, { endpointUrl: point.url }, { methods: { 'x/status': () => ({}) } })
    const speaker = await point.provider()
    for (const junk of ['{', 'null', '[]', '{}', Buffer.from([0xff, 0xfe])]) speaker.send(junk)
    assert.equal((await speaker.request('x/status')).error.code, -32601)
    assert.equal(await speaker.say('echo', { a: 1 }), '{"a":1}')
    assert.equal(point.providers.length, 1)
  })

  test('sends the URL unchanged, and lets its own headers override the shared ones', async t => {
    const point = await accessPoint(t, { token: 'a%2Bb/c=%3D' })
    const endpoints = [{ url: point.url, headers: { 'x-tenant': 'mine' } }]
    rig(t, { endpoints, endpointHeaders: { 'X-Tenant': 'shared', 'X-Other': 'kept' } })
    const { url, headers } = (await point.provider()).upgrade
    assert.deepEqual([url, headers['x-tenant'], headers['x-other']], ['/mcp/?token=a%2Bb/c=%3D', 'mine', 'kept'])
  })

  test('answers a first frame that arrives together with the 101', async t => {
    const reply = Promise.withResolvers()
    const port = await rawPeer(t, (socket, head) => {
      socket.write(Buffer.concat([Buffer.from(head), frame(1, '{"id":0,"method":"ping"}')]))
      socket.once('data', reply.resolve)
    })
    rig(t, { endpointUrl: urlAt(port) })
    const bytes = await reply.promise
    assert.deepEqual(bytes, frame(1, '{"jsonrpc":"2.0","id":0,"result":{}}', { key: bytes.subarray(2, 6) }))
  })

  test('a reply goes only to the socket that asked, and is unheard if that is gone', async t => {
    const { speaker, point, held } = await dialled(t)
    const lost = assert.rejects(speaker.call('hold'))
    await until(() => held.length === 1)
    const next = point.nextProvider()
    await Promise.all([speaker.drop(), lost])
    const successor = await next
    assert.ok(held[0].signal.aborted)
    held[0].release()
    const heard = successor.call('hold')
    await until(() => held.length === 2)
    assert.deepEqual([held[1].sent, successor.frames], [0, []])
    held[1].release()
    await heard
    await until(() => held[1].sent === 1)
    assert.equal(held[0].sent, 0)
  })
})

describe('a link that fails', { concurrency: true }, () => {
  test('has a message of its own for each cause, and none holds the token', async t => {
    const answering = status =>
      listen(
        t,
        createHttpServer((req, res) => res.writeHead(status).end(req.url)),
      )
    const closing = async (code, reason) => {
      const point = await accessPoint(t)
      return point.on('provider', provider => provider.close(code, reason)).port
    }
    const cases = [
      ['refused', urlAt(await freePort())],
      ['http', urlAt(await answering(403))],
      ['http', urlAt(await answering(502))],
      ['http', urlAt(await answering(200))],
      ['certificate', urlAt((await accessPoint(t, { tls: selfSigned() })).port, 'wss')],
      ['tls', urlAt(await answering(200), 'wss')],
      ['token', urlAt(await closing(1008, `bad token ${TOKEN}`))],
      ['replaced', urlAt(await closing(1000, '新连接替换'))],
      ['closed', urlAt(await closing(4004, `Internal server error at ${TOKEN.slice(0, -3)}`))],
      ['protocol', urlAt(await rawPeer(t, socket => socket.write('SSH-2.0-OpenSSH\r\n')))],
      [
        'protocol',
        urlAt(await rawPeer(t, (socket, head) => socket.end(Buffer.concat([Buffer.from(head), frame(1, [0xff])])))),
      ],
    ]
    const { failure, log, transport } = rig(t, { endpoints: endpointsOf(cases.map(([, url], index) => url + index)) })
    const rows = await Promise.all(cases.map((_, index) => failure(index)))
    assert.deepEqual(
      rows.map(row => row.lastErrorCode),
      cases.map(([code]) => code),
    )
    for (const language of ['zh', 'en'])
      assert.equal(new Set(rows.map(row => row.lastError[language])).size, cases.length)
    assert.match(rows[1].lastError.en, /HTTP 403/)
    assert.match(rows[8].lastError.en, /4004 Internal server error/)
    assert.doesNotMatch(JSON.stringify([rows, log.entries(), transport.status()]), /distinctive/)
  })

  test('close 4004 on three of eight devices redials those three alone', async t => {
    const points = await Promise.all(Array.from({ length: 8 }, () => accessPoint(t)))
    const { transport } = rig(t, { endpoints: endpointsOf(points.map(({ url }) => url)) })
    const speakers = await Promise.all(points.map(point => point.provider()))
    await Promise.all(speakers.map(speaker => speaker.request('ping')))
    await Promise.all([1, 4, 6].map(index => speakers[index].close(4004, 'Internal server error')))
    for (const [index, point] of points.entries()) assert.equal(JSON.parse(await point.say('whoami')).id, `d${index}`)
    assert.deepEqual(
      transport.devices().map(row => row.reconnects),
      [0, 1, 0, 0, 1, 0, 1, 0],
    )
  })

  test(
    'a peer that accepts TCP and never answers times out, and holds up no other',
    withOwnClock(async (t, skip) => {
      const server = createServer(socket => socket.resume())
      const reached = once(server, 'connection')
      const abandoned = reached.then(([socket]) => once(socket, 'close'))
      const good = await accessPoint(t)
      const { device, failure } = rig(t, { endpoints: endpointsOf([urlAt(await listen(t, server)), good.url]) })
      assert.equal(device().state, 'connecting')
      assert.equal(await good.say('write'), 'written')
      await reached
      skip(10_000)
      assert.equal((await failure()).lastErrorCode, 'timeout')
      await abandoned
    }),
  )

  test(
    'a link that goes silent is dropped and redialled, and one that answers pings is kept',
    withOwnClock(async (t, skip) => {
      const [silent, quiet] = await Promise.all([
        dialled(t, {}, { autoPong: false }),
        dialled(t, { heartbeatMs: 5000 }),
      ])
      const pinged = once(quiet.speaker.socket, 'ping')
      const next = silent.point.nextProvider()
      await Promise.all([isOpen(silent.speaker), isOpen(quiet.speaker)])
      silent.config.set({ heartbeatMs: 5000 })
      skip(5000)
      await pinged
      // This exchange follows the quiet link's answer to the ping, so that answer has arrived.
      await isOpen(quiet.speaker)
      skip(5000)
      await next
      assert.equal(silent.device().lastErrorCode, 'silent')
      assert.deepEqual([quiet.device().state, quiet.point.providers.length], ['waiting', 1])
    }),
  )

  test(
    'redials after 250 ms, then backs off, and starts afresh only after 10 s of health',
    withOwnClock(async (t, skip) => {
      const { point, speaker, device, transport } = await dialled(t, {
        reconnectMinMs: 60_000,
        reconnectMaxMs: 300_000,
      })
      const dropAndWait = async () => {
        await (await point.provider()).drop()
        return waitOf(await until(() => device().retryAt && device()))
      }
      const next = point.nextProvider()
      const droppedAt = performance.now()
      await speaker.drop()
      await next
      assert.ok(performance.now() - droppedAt >= 245)
      near(await dropAndWait(), 60_000)
      assert.deepEqual([device().state, device().connected], ['disconnected', false])
      // A test dials at once and leaves the back-off as it is.
      void transport.test()
      near(await dropAndWait(), 120_000)
      void transport.test()
      await isOpen(await point.provider())
      await until(() => {
        skip(500)
        return device().connected && !device().lastError
      })
      assert.ok(Date.now() - device().connectedAt >= 9990)
      await Promise.all([point.nextProvider(30_000), (await point.provider()).drop()])
    }),
  )

  test('the back-off doubles from the minimum to the maximum, give or take a fifth', () => {
    const config = { reconnectMinMs: 1000, reconnectMaxMs: 30_000 }
    assert.deepEqual(
      [0, 1, 2, 4, 5, 2000].map(step => backoffMs(config, step, 0.5)),
      [1000, 2000, 4000, 16_000, 30_000, 30_000],
    )
    assert.deepEqual([backoffMs(config, 0, 0), backoffMs(config, 0, 1)], [800, 1200])
  })

  test('a takeover backs off fully, and a bad token gets no quick redial', async t => {
    for (const [code, reason, waitMs] of [
      [1000, '新连接替换', 300_000],
      [1008, '', 60_000],
    ]) {
      const { speaker, failure } = await dialled(t, { reconnectMinMs: 60_000, reconnectMaxMs: 300_000 })
      await speaker.close(code, reason)
      near(waitOf(await failure()), waitMs)
    }
  })

  test(
    'a refused token never shows as a link that is up, and is logged once',
    withHeldTimeouts(async t => {
      const point = await accessPoint(t)
      const { device, log } = rig(t, { endpointUrl: point.url, reconnectMinMs: 200, reconnectMaxMs: 200 })
      const seen = new Set()
      for (let attempt = 0; attempt < 3; attempt++) {
        const provider = await point.provider()
        await isOpen(provider)
        seen.add(`${device().state} ${device().connected}`)
        await provider.close(1008)
      }
      assert.deepEqual([...seen], ['connecting false'])
      assert.deepEqual(
        log.entries().map(({ text }) => /token/.test(text.en)),
        [true],
      )
    }),
  )

  test('the log has a line for each drop and each reconnect', async t => {
    const { point, log, transport } = await dialled(t, { reconnectMinMs: 200, reconnectMaxMs: 200 })
    for (const end of [peer => peer.drop(), peer => peer.drop(), () => transport.reconnect()]) {
      const provider = await point.provider()
      await provider.request('ping')
      await Promise.all([point.nextProvider(), end(provider)])
    }
    const lines = log.entries().map(({ text }) => text.en.match(/Connected|cut|on request/)[0])
    assert.deepEqual(lines, ['Connected', 'cut', 'Connected', 'cut', 'Connected', 'on request'])
  })

  test('an access point that comes up late is reached, and its absence is logged once', async t => {
    const port = await freePort()
    const { failure, device, log } = rig(t, { endpointUrl: urlAt(port), reconnectMinMs: 200, reconnectMaxMs: 200 })
    const { lastErrorAt } = await failure()
    await until(() => device().lastErrorAt > lastErrorAt)
    assert.equal(await (await accessPoint(t, { port })).say('write'), 'written')
    assert.equal(log.entries().filter(({ level }) => level === 'warn').length, 1)
  })
})
