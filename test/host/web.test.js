// Builds newer than the pinned ones authenticate routes themselves. This holds `openWeb` to their contract: a route's
// `auth` is `required` unless it says `anonymous`, a required route gets the admitted peer as its handler's last
// argument, and `connection.requestRejection` is gone.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import http from 'node:http'
import { test } from 'node:test'
import { Context } from '@deepseek-ai/cordis'
import { Log } from '../../src/core/log.ts'
import { openWeb } from '../../src/host/index.ts'
import { request, UPGRADE } from './support.js'

async function serve(t, services, { authenticates = false, host = '127.0.0.1' } = {}) {
  const routes = new Map()
  function register(route) {
    routes.set(route.path, route)
    return () => routes.delete(route.path)
  }
  function dispatch(req, out, ...rest) {
    const { auth = 'required', handler } = routes.get(req.url)
    if (!authenticates || auth === 'anonymous') return handler(req, out, ...rest)
    const kind = req.headers.cookie
    if (kind) return handler(req, out, ...rest, { principal: { kind } })
    req.socket.end('HTTP/1.1 401 Unauthorized\r\n\r\n')
  }
  const server = http.createServer(dispatch).on('upgrade', dispatch)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  const { port } = server.address()

  const ctx = new Context()
  const webServer = { host, port, register, registerUpgrade: register }
  for (const [name, service] of Object.entries({ webServer, ...services })) ctx.provide(name, service)
  const web = openWeb(ctx, new Log(text => text))
  web.route('/open', (_, res) => res.end())
  web.ownerRoute('/owner', (_, res) => res.end())
  web.upgrade('/socket', (_, socket) => socket.end('HTTP/1.1 200 OK\r\n\r\n'))
  const status = async (path, headers) => (await request(`http://127.0.0.1:${port}${path}`, headers)).status
  return { web, status }
}

test('a build that authenticates routes lets keys through, and only the owner to the owner route', async t => {
  const { status } = await serve(t, { sessionController: {}, connection: {} }, { authenticates: true })
  assert.equal(await status('/open'), 200)
  assert.equal(await status('/socket', UPGRADE), 200)
  assert.equal(await status('/owner'), 401)
  assert.equal(await status('/owner', { cookie: 'guest' }), 403)
  assert.equal(await status('/owner', { cookie: 'owner' }), 200)
})

test('the owner route refuses when it cannot tell who asks', async t => {
  const broken = { requestRejection: () => assert.fail('broken') }
  for (const services of [{}, { sessionController: {}, connection: {} }, { apiProxy: {}, connection: broken }]) {
    assert.equal(await (await serve(t, services)).status('/owner'), 403)
  }
})

test('with no login, trusted hosts reach keyed routes and only loopback reaches the owner route', async t => {
  const connection = { trustedHosts: ['dsh.test', 'proxy.test:8443'] }
  const { status } = await serve(t, { apiProxy: {}, connection }, { host: '192.0.2.7' })
  const hosts = {
    'localhost:1': [200, 200],
    '[::1]:1': [200, 200],
    '127.0.0.2': [200, 200],
    '192.0.2.7:1': [200, 403],
    'DSH.test:1': [200, 403],
    'proxy.test:8443': [200, 403],
    'proxy.test:1': [403, 403],
    '127.0.0.1.rebound.test': [403, 403],
    'rebound.test@localhost': [403, 403],
    '0.0.0.0:1': [403, 403],
    '[': [403, 403],
  }
  for (const [host, expected] of Object.entries(hosts)) {
    assert.deepEqual([await status('/open', { host }), await status('/owner', { host })], expected, host)
  }
})

test('an undo called twice leaves the next route on that path alone', async t => {
  const { web, status } = await serve(t, {})
  const undo = web.route('/again', (_, res) => res.writeHead(201).end())
  undo()
  web.route('/again', (_, res) => res.writeHead(202).end())
  undo()
  assert.equal(await status('/again'), 202)
})
