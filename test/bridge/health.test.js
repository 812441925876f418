// These tests hold the clock or the module loader, so they run one after another.
import assert from 'node:assert/strict'
import { registerHooks } from 'node:module'
import { mock, test } from 'node:test'
import { until } from '../support/wait.js'
import { openRig, sessionServer } from './rig.js'

// One clock for the whole file: `fetch` keeps timers from test to test, and clearing one on a later clock upsets it.
mock.timers.enable({ apis: ['setTimeout', 'setInterval'] })

test('a library that failed to load is loaded again at the next attempt', async t => {
  let broken = true
  const hooks = registerHooks({
    resolve(name, context, next) {
      if (broken && name === '@modelcontextprotocol/client') throw new Error('the library is being updated')
      return next(name, context)
    },
  })
  t.after(() => hooks.deregister())
  const { state, ready } = await openRig(t, { a: { url: (await sessionServer(t)).url } })
  assert.match((await until(() => state('a').lastError)).en, /being updated/)
  broken = false
  mock.timers.tick(1000)
  await ready('a')
})

async function readyServer(t) {
  const server = await sessionServer(t)
  const rig = await openRig(t, { a: { url: server.url } })
  await rig.ready('a')
  /** Lets a stretch of time pass, and waits for the request that falls due in it. */
  const untilChecked = async ms => {
    const before = server.headers.length
    mock.timers.tick(ms)
    await until(() => server.headers.length > before)
  }
  return { ...rig, server, untilChecked }
}

test('a remote server that goes mute with a call pending is reconnected within two minutes', async t => {
  const { server, state, ready, callWhole, untilChecked, log } = await readyServer(t)
  server.mute = true
  const before = server.headers.length
  const pending = callWhole('a__count')
  await until(() => server.headers.length > before)
  await untilChecked(45_000)
  mock.timers.tick(60_000)
  assert.match((await pending).error, /60 秒内没有回应/)
  await until(() => state('a').state === 'failed')
  assert.ok(
    log.entries().some(({ server, text }) => server === 'a' && /server a failed: It gave no answer/.test(text.en)),
  )
  server.mute = false
  mock.timers.tick(1000)
  await ready('a')
  assert.equal((await callWhole('a__count')).content[0].text, '1')
})

const error = { code: -32000, message: 'No such session' }
for (const [name, refusal] of [
  ['an error that names its request', id => ({ jsonrpc: '2.0', id, error })],
  ['an error that names no request', () => ({ jsonrpc: '2.0', id: null, error })],
  ["a gateway's own JSON", () => error],
]) {
  test(`a session that is forgotten with HTTP 200, in ${name}, is opened again`, async t => {
    const { server, state, ready, callWhole, untilChecked } = await readyServer(t)
    const reopened = async session => {
      await until(() => state('a').state === 'failed')
      mock.timers.tick(1000)
      await ready('a')
      assert.equal(server.session, session)
    }
    server.refusal = id => JSON.stringify(refusal(id))
    server.known = false
    await untilChecked(45_000)
    await reopened(2)
    server.known = false
    assert.match((await callWhole('a__count')).error, /No such session/)
    await reopened(3)
    assert.equal((await callWhole('a__count')).content[0].text, '1')
  })
}

test("a refusal that is dressed as a tool's result does not pass for an empty list of tools", async t => {
  const { server, state, untilChecked } = await readyServer(t)
  const result = { isError: true, content: [{ type: 'text', text: error.message }] }
  Object.assign(server, { known: false, refusal: id => JSON.stringify({ jsonrpc: '2.0', id, result }) })
  await untilChecked(45_000)
  assert.match((await until(() => state('a').lastError)).en, /No such session/)
  assert.equal(state('a').tools.length, 2)
})
