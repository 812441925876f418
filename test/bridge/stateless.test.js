// MCP revision 2026-07-28, with the bridge as the client.
import assert from 'node:assert/strict'
import path from 'node:path'
import { describe, test } from 'node:test'
import { getRequestListener } from '@hono/node-server'
import { createMcpHandler } from '@modelcontextprotocol/server'
import { until } from '../support/wait.js'
import { listen, node, openRig, readyRig } from './rig.js'
import { buildServer } from './stateless-server.js'

async function overHttp(t) {
  const state = { cancelled: 0, rounds: 0, onGrown: () => handler.notify.toolsChanged() }
  const handler = createMcpHandler(() => buildServer(state), { legacy: 'reject' })
  return { url: `${await listen(t, getRequestListener(handler.fetch, { overrideGlobalObjects: false }))}/mcp` }
}

describe('a server that speaks only revision 2026-07-28', { concurrency: true }, () => {
  for (const [name, serve] of [
    ['stdio', () => node(path.join(import.meta.dirname, 'stateless-server.js'))],
    ['Streamable HTTP', overHttp],
  ]) {
    test(`is called, followed and cancelled over ${name}`, async t => {
      const { speaker, point, callWhole, state, bridge } = await readyRig(t, { a: await serve(t) })
      assert.equal(await speaker.say('a__weather', { city: '杭州' }), '杭州: sunny')
      assert.deepEqual(await callWhole('a__weather', { city: 'Oslo' }), {
        content: [{ type: 'text', text: 'Oslo: sunny' }],
      })
      assert.doesNotMatch(JSON.stringify(bridge.tools({ voice: false })), /x-mcp-header/)
      assert.equal(await speaker.say('a__twice'), 'second round')

      speaker.send({ id: 'slow', method: 'tools/call', params: { name: 'a__hold', _meta: { progressToken: 'mine' } } })
      const { params } = await speaker.frame(({ method }) => method === 'notifications/progress')
      assert.deepEqual(params, { progressToken: 'mine', progress: 3, total: 9, message: 'holding' })
      speaker.send({ method: 'notifications/cancelled', params: { requestId: 'slow' } })
      await until(async () => (await speaker.say('a__cancelled')) === '1')
      assert.ok(!speaker.frames.some(frame => JSON.parse(frame).id === 'slow'))

      const next = point.nextProvider()
      await speaker.say('a__grow')
      assert.equal(await (await next).say('a__grown'), 'grown')
      assert.equal(state('a').restarts, 0)
    })
  }

  test('one that speaks only a later revision is named as too new', async t => {
    const url = await listen(t, (_, res) => {
      const error = { code: -32022, message: 'Unsupported', data: { supported: ['2099-01-01'] } }
      res.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ jsonrpc: '2.0', id: 1, error }))
    })
    const { state } = await openRig(t, { a: { url } })
    assert.match((await until(() => state('a').lastError)).en, /Update the plugin/)
  })
})
