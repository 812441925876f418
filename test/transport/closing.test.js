import assert from 'node:assert/strict'
import { fork } from 'node:child_process'
import { once } from 'node:events'
import { connect } from 'node:net'
import { test } from 'node:test'
import { dialProvider } from '../support/access-point.js'
import { until } from '../support/wait.js'
import { accessPoint, freePort, rawPeer } from './rig.js'

test('after close() no socket or timer is left, whatever was under way', async t => {
  const [live, removed, probed] = await Promise.all([1, 2, 3].map(() => accessPoint(t)))
  const [refusing, mute, serverPort] = await Promise.all([freePort(), rawPeer(t, () => {}), freePort()])
  const urls = [
    removed.url,
    live.url,
    `ws://127.0.0.1:${refusing}/mcp/?token=refusing`,
    `ws://127.0.0.1:${mute}/mcp/?token=mute`,
  ]
  const settings = { serverPort, endpoints: urls.map((url, index) => ({ id: `d${index}`, url })) }
  const child = fork(new URL('closing-child.js', import.meta.url), [JSON.stringify(settings), probed.url], {
    execArgv: [],
  })
  t.after(() => child.kill())
  await once(child, 'message')

  const base = `127.0.0.1:${serverPort}/mcp/xiaozhi`
  const callers = [
    await live.provider(),
    await removed.provider(),
    await dialProvider(`ws://${base}?token=test-mcp-secret`),
  ]
  const cutOff = callers.map(caller => assert.rejects(caller.call('hold')))
  await Promise.all(callers.map(caller => caller.request('ping')))
  const stream = await fetch(`http://${base}/sse?token=test-mcp-secret`)
  const idle = connect(serverPort, '127.0.0.1').on('error', () => {})
  await once(idle, 'connect')
  child.send('close')

  const [[left], [code]] = await Promise.all([once(child, 'message'), once(child, 'exit'), ...cutOff, stream.text()])
  assert.deepEqual([left, code], [[], 0])
  await until(() => idle.resume().closed)
})
