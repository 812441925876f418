import assert from 'node:assert/strict'
import { once } from 'node:events'
import { test } from 'node:test'
import { dialProvider } from '../support/access-point.js'
import { until } from '../support/wait.js'
import { freePort, rig } from './rig.js'

async function listening(t, raw, options) {
  const serverPort = await freePort()
  const { transport, config } = rig(t, { mode: 'server', serverPort, ...raw }, options)
  await transport.ready()
  const url = `ws://127.0.0.1:${serverPort}/mcp/xiaozhi`
  return { transport, url, dial: init => dialProvider(`${url}?token=${config.current.serverToken}`, init) }
}

test('serverPort listens on every address by default, under any host name, and still needs the token', async t => {
  const { transport, url, dial } = await listening(t, {}, { listenHost: undefined })
  const server = process._getActiveHandles().find(handle => handle.listening)
  assert.equal(server.address().address, '0.0.0.0')
  assert.equal(transport.status().listenUrls.at(-1), url)
  assert.equal(await (await dial({ headers: { host: 'desk.lan' } })).say('write'), 'written')
  await assert.rejects(dialProvider(url), /401/)
  await assert.rejects(dial({ origin: 'http://elsewhere.example' }), /403/)
})

test('an accepted socket is dropped after 60 s with no pong, and one that answers is kept', async t => {
  t.mock.timers.enable({ apis: ['setTimeout', 'setInterval'] })
  const { transport, dial } = await listening(t, { heartbeatMs: 100_000 })
  const [silent, alive] = [await dial({ autoPong: false }), await dial()]
  const pinged = Promise.all([silent, alive].map(({ socket }) => once(socket, 'ping')))
  t.mock.timers.tick(100_000)
  await pinged
  await alive.request('ping')
  t.mock.timers.tick(59_999)
  for (let trip = 0; trip < 3; trip++) await alive.request('ping')
  assert.equal(transport.status().connectedClients, 2)
  t.mock.timers.tick(1)
  assert.equal((await silent.closed).code, 1006)
  await until(() => transport.status().connectedClients === 1)
  assert.equal(await alive.say('write'), 'written')
})
