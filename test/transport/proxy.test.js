import assert from 'node:assert/strict'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { connect } from 'node:net'
import { afterEach, test } from 'node:test'
import { setDefaultCACertificates } from 'node:tls'
import { accessPoint, dialled, freePort, listen, rig, selfSigned } from './rig.js'

const tls = selfSigned()
setDefaultCACertificates([tls.cert])

function clearProxy() {
  for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name]
}
clearProxy()
afterEach(clearProxy)

/** A CONNECT proxy to loopback that wants a password. */
async function startProxy(t) {
  const tunnels = []
  const server = createServer().on('connect', (req, socket) => {
    if (req.headers['proxy-authorization'] !== `Basic ${btoa('me:proxysecret')}`)
      return socket.end('HTTP/1.1 407 No\r\n\r\n')
    tunnels.push(req.url)
    const onward = connect(req.url.split(':')[1], '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'))
    socket.pipe(onward.on('error', () => socket.destroy())).pipe(socket)
  })
  return { tunnels, address: `127.0.0.1:${await listen(t, server)}` }
}

test('wss:// works with a trusted certificate', async t => {
  const { speaker } = await dialled(t, {}, { tls })
  assert.equal(await speaker.say('write'), 'written')
})

test('both ws:// and wss:// go through HTTPS_PROXY, written with or without its scheme', async t => {
  const { tunnels, address } = await startProxy(t)
  for (const [scheme, options] of [
    ['http://', { tls }],
    ['', {}],
  ]) {
    process.env.HTTPS_PROXY = `${scheme}me:proxysecret@${address}`
    const { speaker, point } = await dialled(t, {}, options)
    assert.equal(await speaker.say('write'), 'written')
    assert.deepEqual(tunnels.splice(0), [`127.0.0.1:${point.port}`])
  }
})

test('NO_PROXY exempts a host', async t => {
  const { tunnels, address } = await startProxy(t)
  Object.assign(process.env, { HTTPS_PROXY: `http://me:proxysecret@${address}`, NO_PROXY: 'localhost,127.0.0.1' })
  await dialled(t)
  assert.deepEqual(tunnels, [])
})

test('a fault of the proxy is told from one of the access point, without its password', async t => {
  const { address } = await startProxy(t)
  const { url } = await accessPoint(t, { tls: selfSigned() })
  for (const [proxy, code, words] of [
    [`http://me:wrongsecret@${address}`, 'proxy', /HTTP 407/],
    [`http://me:proxysecret@127.0.0.1:${await freePort()}`, 'proxy', /ECONNREFUSED/],
    [`socks5://me:proxysecret@${address}`, 'proxy', /HTTP proxy/],
    [`http://me:proxysecret@${address}`, 'certificate', /not trusted/],
  ]) {
    process.env.HTTPS_PROXY = proxy
    const { failure, transport } = rig(t, { endpointUrl: url })
    const { lastError, lastErrorCode } = await failure()
    await transport.close()
    assert.equal(lastErrorCode, code)
    assert.match(lastError.en, words)
    assert.doesNotMatch(JSON.stringify(lastError), /secret/)
  }
})

test('closing ends a connection to a proxy that never answers', async t => {
  const server = createServer()
  process.env.HTTPS_PROXY = `http://127.0.0.1:${await listen(t, server)}`
  const { transport } = rig(t, { endpointUrl: (await accessPoint(t)).url })
  const [, socket] = await once(server, 'connect')
  await Promise.all([once(socket.resume(), 'end'), transport.close()])
})
