import assert from 'node:assert/strict'
import { once } from 'node:events'
import { request } from 'node:http'
import { createServer } from 'node:net'
import { describe, test } from 'node:test'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { WebSocketClientTransport } from '@modelcontextprotocol/sdk/client/websocket.js'
import { dialProvider } from '../support/access-point.js'
import { withOwnClock } from '../support/own-clock.js'
import { until } from '../support/wait.js'
import { BEARER, freePort, rig, serving, TOKEN, tool } from './rig.js'

const PING = '{"jsonrpc":"2.0","id":1,"method":"ping"}'
const callOf = (name, args) => JSON.stringify({ id: 1, method: 'tools/call', params: { name, arguments: args } })

/** An SSE stream that the test reads by hand, and the URL to post to. */
async function eventStream(at) {
  const [res] = await once(request(`http://${at()}/sse`, { headers: BEARER }).end(), 'response')
  const [first] = await once(
    res.on('error', () => {}),
    'data',
  )
  return { res, url: `http://${at(String(first).match(/data: (\S+)/)[1])}` }
}

describe('accepted connections', { concurrency: true }, () => {
  for (const [name, transportFor] of [
    [
      'Streamable HTTP',
      at =>
        new StreamableHTTPClientTransport(new URL(`http://${at()}?voice=0&device=editor`), {
          requestInit: { headers: BEARER },
        }),
    ],
    ['SSE', at => new SSEClientTransport(new URL(`http://${at()}/sse?token=${TOKEN}&voice=0&device=editor`))],
    ['WebSocket', at => new WebSocketClientTransport(new URL(`ws://${at()}?token=${TOKEN}&voice=0&device=editor`))],
  ]) {
    test(`the official SDK client works over ${name}`, async t => {
      const { at, held } = await serving(t, { mode: 'endpoint' })
      const client = new Client({ name: 'editor', version: '1' })
      const errors = []
      client.onerror = error => errors.push(error)
      await client.connect(transportFor(at))
      t.after(() => client.close())
      await client.ping()
      assert.equal((await client.listTools()).tools.length, 5)
      const { content } = await client.callTool({ name: 'whoami' })
      assert.deepEqual(JSON.parse(content[0].text), { kind: 'accepted', id: 'editor', voice: false })
      assert.equal((await client.callTool({ name: 'missing' })).isError, true)
      const slow = client.callTool({ name: 'hold' })
      ;(await until(() => held[0])).release()
      await slow
      await until(() => held[0].sent === 1)
      assert.deepEqual(errors, [])
    })
  }

  test('a self-hosted server connects at the /call/ twin and shows in the status', async t => {
    const { at, transport } = await serving(t)
    assert.partialDeepStrictEqual(transport.status(), { state: 'waiting', listenUrls: [`ws://${at()}`] })
    const speaker = await dialProvider(`ws://${at('/call/xiaozhi')}?token=${TOKEN}`)
    assert.equal((await speaker.handshake('self-hosted')).server.protocolVersion, '2024-11-05')
    assert.deepEqual(JSON.parse(await speaker.say('whoami')), { kind: 'accepted', id: '', voice: true })
    const sessions = [{ transport: 'websocket', remote: '127.0.0.1', initialized: true }]
    assert.partialDeepStrictEqual(transport.status(), {
      mode: 'server',
      state: 'connected',
      connectedClients: 1,
      sessions,
    })
    assert.partialDeepStrictEqual(await transport.test(), { ok: true, connectedClients: 1 })
    await speaker.close()
    await until(() => transport.status().connectedClients === 0)
  })

  test('the command line has its own identity and the extra methods', async t => {
    const { socket, transport } = await serving(
      t,
      {},
      { methods: { 'x/status': (params, caller) => ({ params, caller }) } },
    )
    const cli = await socket('&as=cli&device=ignored')
    assert.deepEqual((await cli.request('x/status', { a: 1 })).result, {
      params: { a: 1 },
      caller: { kind: 'cli', id: '', voice: true },
    })
    assert.equal(transport.status().connectedClients, 0)
    await assert.rejects(socket(`&device=${'x'.repeat(65)}`), /400/)
  })

  test('the token is taken in three ways, and nothing is served without it', async t => {
    const { at, post } = await serving(t)
    for (const headers of [BEARER, { 'x-dsh-xiaozhi-token': TOKEN }]) {
      assert.equal(await (await dialProvider(`ws://${at()}`, { headers })).say('write'), 'written')
      assert.equal((await post(PING, { headers })).status, 200)
    }
    for (const query of ['', '?token=', '?token=wrong', '?token=test-rest-secret', '?as=cli']) {
      await assert.rejects(dialProvider(`ws://${at()}${query}`), /401/)
      assert.equal((await fetch(`http://${at()}${query}`, { method: 'POST', body: PING })).status, 401)
      assert.equal((await fetch(`http://${at()}/sse${query}`)).status, 401)
    }
    assert.equal((await fetch(`http://${at()}/messages?sessionId=guess`, { method: 'POST', body: PING })).status, 404)
  })

  test('the port serves nothing else, and no page of another site', async t => {
    const { at, post } = await serving(t)
    for (const path of ['/', '/dsh-xiaozhi/admin/status', '/mcp/xiaozhix', '//mcp/xiaozhi']) {
      assert.equal((await fetch(`http://${at(path)}`, { headers: BEARER })).status, 404)
      await assert.rejects(dialProvider(`ws://${at(path)}?token=${TOKEN}`), /404/)
    }
    for (const headers of [{ Origin: 'https://other.example' }, { Origin: 'null' }, { Host: 'other.example' }]) {
      await assert.rejects(dialProvider(`ws://${at()}?token=${TOKEN}`, { headers }), /403/)
    }
    assert.equal((await post(PING, { headers: { ...BEARER, Origin: 'https://other.example' } })).status, 403)
  })

  test('a POST gets 202 for a notification and 400 for junk, and a GET gets 405', async t => {
    const { post } = await serving(t)
    assert.equal((await post('{"jsonrpc":"2.0","method":"notifications/initialized"}')).status, 202)
    const junk = await post('{')
    assert.deepEqual([junk.status, (await junk.json()).error.code], [400, -32700])
    assert.equal((await post(`\uFEFF${PING}`)).status, 200)
    assert.equal((await post(PING, { headers: { ...BEARER, 'MCP-Protocol-Version': '1999-01-01' } })).status, 400)
    const get = await post(undefined, { method: 'GET' })
    assert.deepEqual([get.status, get.headers.get('allow')], [405, 'POST'])
  })

  test('a POST whose client has left aborts its call and counts as unheard', async t => {
    const { post, held } = await serving(t)
    const leaving = new AbortController()
    const left = assert.rejects(post(callOf('hold'), { signal: leaving.signal }))
    await until(() => held.length === 1)
    leaving.abort()
    await Promise.all([left, until(() => held[0].signal.aborted)])
    held[0].release()
    await post(PING)
    assert.equal(held[0].sent, 0)
  })
})

describe('the limits', { concurrency: true }, () => {
  test('a request of 4 MiB passes and a larger one is refused, announced or not', async t => {
    const { post } = await serving(t)
    const body = PING.padEnd(4 * 2 ** 20)
    assert.equal((await post(body)).status, 200)
    for (const tooLarge of [`${body} `, ReadableStream.from([Buffer.from(body), Buffer.from(body)])]) {
      const response = await post(tooLarge, { duplex: 'half' })
      assert.equal(response.status, 413)
      assert.match(await response.text(), /4 MiB/)
    }
  })

  test('connection 1,001 is refused until one leaves', async t => {
    const { socket, post, transport } = await serving(t)
    const open = []
    while (open.length < 1000) open.push(...(await Promise.all(Array.from({ length: 100 }, () => socket()))))
    await assert.rejects(socket(), /503/)
    assert.match(await (await post(PING)).text(), /上限 1000/)
    await open[0].close()
    await until(() => transport.status().connectedClients === 999)
    assert.equal(await (await socket()).say('write'), 'written')
  })

  test('an event stream that is not read takes no more requests', async t => {
    const { at } = await serving(t)
    const { res, url } = await eventStream(at)
    const status = async () => (await fetch(url, { method: 'POST', body: callOf('large', { bytes: 2 ** 20 }) })).status
    res.pause()
    await until(async () => (await status()) === 429)
    res.resume()
    await until(async () => (await status()) === 202)
  })
})

describe('a change of settings', { concurrency: true }, () => {
  test('leaves sockets open, applies at the next call, and says when to start a new conversation', async t => {
    const { socket, config, transport } = await serving(t)
    const speaker = await socket()
    await speaker.handshake()
    assert.equal(transport.status().notice, undefined)
    config.set({ serverAccess: 'read', mode: 'endpoint' })
    assert.match((await until(() => transport.status().notice)).en, /new one/)
    assert.equal(transport.status().sessions[0].staleTools, true)
    assert.match(await speaker.say('write'), /权限不够/)
    assert.equal((await speaker.tools()).length, 4)
    assert.equal(transport.status().notice, undefined)
    config.set({ enabled: false })
    assert.match(await speaker.say('echo'), /已停用/)
  })

  test('of tools is noticed for a stateless client too', async t => {
    const { post, changeTools, transport } = await serving(t)
    const list = async () => (await post('{"id":1,"method":"tools/list"}')).json()
    await list()
    changeTools(tools => [...tools, tool('extra')])
    await until(() => transport.status().notice)
    await list()
    await until(() => !transport.status().notice)
  })

  test('of the token ends every kind of connection at once', async t => {
    const { socket, at, post, config, held } = await serving(t)
    const [speaker, { res, url }] = await Promise.all([socket(), eventStream(at)])
    const waiting = post(callOf('hold'))
    await until(() => held.length === 1)
    config.set({ serverToken: 'another+secret' })
    await Promise.all([speaker.closed, once(res, 'end')])
    assert.equal((await waiting).status, 503)
    assert.equal((await fetch(url, { method: 'POST', body: PING })).status, 404)
    await assert.rejects(socket(), /401/)
    await dialProvider(`ws://${at()}?token=another+secret`)
  })

  test('of the path or the port moves the listener, after the calls in flight', async t => {
    const { socket, at, config, transport, held } = await serving(t)
    const speaker = await socket()
    const slow = speaker.say('hold')
    await until(() => held.length === 1)
    config.set({ serverPath: '/voice/mcp' })
    await transport.ready()
    const moved = await dialProvider(`ws://${at('/voice/call/')}?token=${TOKEN}`)
    await assert.rejects(socket(), /404/)
    held[0].release()
    assert.equal(await slow, 'released')
    await speaker.closed
    config.set({ serverPort: 0 })
    await moved.closed
    await assert.rejects(socket(), { code: 'ECONNREFUSED' })
    assert.partialDeepStrictEqual(await transport.test(), { ok: false, listenUrls: [] })
  })

  test('a taken path is a problem that leaves nothing half mounted, until the path changes', async t => {
    const mounted = new Set(['socket /call/xiaozhi'])
    const claim = kind => path => {
      if (mounted.has(`${kind} ${path}`)) throw new Error('taken')
      mounted.add(`${kind} ${path}`)
      return () => mounted.delete(`${kind} ${path}`)
    }
    const web = {
      host: '127.0.0.1',
      port: 3080,
      origin: 'http://127.0.0.1:3080',
      route: claim('route'),
      upgrade: claim('socket'),
    }
    const { transport, config } = rig(t, {}, { web })
    assert.match(transport.problems()[0].en, /\/mcp\/xiaozhi is taken/)
    assert.equal(mounted.size, 1)
    config.set({ serverPath: '/mcp/dsh' })
    assert.deepEqual([transport.problems(), transport.status().listenUrls], [[], ['ws://127.0.0.1:3080/mcp/dsh']])
    assert.ok(mounted.has('socket /call/dsh'))
    await transport.close()
    assert.equal(mounted.size, 1)
  })

  test(
    'a taken port is a problem until it is free',
    withOwnClock(async (t, skip) => {
      const port = await freePort()
      const squatter = createServer()
      await once(squatter.listen(port, '127.0.0.1'), 'listening')
      const { transport, log } = await serving(t, { serverPort: port })
      assert.match(transport.problems()[0].en, new RegExp(`Port ${port} is taken`))
      assert.deepEqual(
        [transport.status().state, (await transport.test()).ok, log.entries().length],
        ['disconnected', false, 1],
      )
      await once(squatter.close(), 'close')
      skip(5000)
      await until(() => transport.problems().length === 0)
      await dialProvider(`${transport.status().listenUrls[0]}?token=${TOKEN}`)
    }),
  )
})
