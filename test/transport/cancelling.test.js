import assert from 'node:assert/strict'
import { once } from 'node:events'
import { request } from 'node:http'
import { describe, test } from 'node:test'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { WebSocketClientTransport } from '@modelcontextprotocol/sdk/client/websocket.js'
import { textResult } from '../../src/core/tool.ts'
import { until } from '../support/wait.js'
import { withHeldTimeouts } from './held-timeouts.js'
import { accessPoint, dialled, rig, serving, tool } from './rig.js'

describe('calls in flight', { concurrency: true }, () => {
  for (const [name, transportFor] of [
    ['Streamable HTTP', url => new StreamableHTTPClientTransport(url('http'))],
    ['SSE', url => new SSEClientTransport(url('http', '/sse'))],
    ['WebSocket', url => new WebSocketClientTransport(url('ws'))],
  ]) {
    test(`over ${name}, a client hears progress and cancels its own call only`, async t => {
      const { url, held } = await serving(t)
      const errors = []
      const connect = async () => {
        const client = new Client({ name: 'editor', version: '1' })
        client.onerror = error => errors.push(error)
        await client.connect(transportFor(url))
        t.after(() => client.close())
        return client
      }
      // Both number their requests alike.
      const [patient, hasty] = [await connect(), await connect()]
      const heard = []
      const answer = patient.callTool({ name: 'hold' }, undefined, { onprogress: report => heard.push(report) })
      await until(() => held[0])
      const giveUp = new AbortController()
      const abandoned = assert.rejects(hasty.callTool({ name: 'hold' }, undefined, { signal: giveUp.signal }))
      await until(() => held[1])
      assert.equal(held[1].onProgress, undefined)
      giveUp.abort()
      await abandoned
      await until(() => held[1].signal.aborted)
      assert.equal(held[0].signal.aborted, false)

      held[0].onProgress('reading')
      held[0].onProgress('testing')
      await until(() => heard.length === 2)
      assert.deepEqual(heard, [
        { progress: 1, message: 'reading' },
        { progress: 2, message: 'testing' },
      ])
      for (const call of held) call.release()
      assert.equal((await answer).content[0].text, 'released')
      await until(() => held[0].sent)
      held[0].onProgress('too late')
      await Promise.all([patient.ping(), hasty.ping()])
      assert.deepEqual([held[1].sent, heard.length, errors], [0, 2, []])
    })
  }

  test('a cancellation ends one call though ids repeat, and no later one', async t => {
    const { speaker, held } = await dialled(t)
    const call = () => speaker.send({ id: 3, method: 'tools/call', params: { name: 'hold' } })
    const cancel = () => speaker.send({ method: 'notifications/cancelled', params: { requestId: 3 } })
    cancel()
    call()
    call()
    cancel()
    call()
    await until(() => held[2])
    assert.deepEqual(
      held.map(({ signal }) => signal.reason?.code),
      ['callCancelled', undefined, undefined],
    )
    for (const { release } of held) release()
    await until(() => held[2].sent)
    await speaker.request('ping')
    assert.equal(speaker.frames.filter(frame => JSON.parse(frame).id === 3).length, 2)
    // The cancellation may have meant the second call, so its answer does not count as heard.
    assert.deepEqual(
      held.map(({ sent }) => sent),
      [0, 0, 1],
    )
  })

  test(
    'HTTP calls run in the order in which they began, though the first body comes last',
    withHeldTimeouts(async t => {
      const { url, changeTools } = await serving(t)
      const order = []
      changeTools(() => [tool('note', async ({ n }) => ({ result: textResult(String(order.push(n))) }))])
      const body = n => JSON.stringify({ id: n, method: 'tools/call', params: { name: 'note', arguments: { n } } })
      const begin = async () => {
        const req = request(url('http'), { method: 'POST', headers: { Expect: '100-continue' } })
        await once(req, 'continue')
        return req
      }
      const [first, second] = [await begin(), await begin()]
      const answered = [first, second].map(req => once(req, 'response').then(([res]) => res.resume()))
      await once(second.end(body(2)), 'finish')
      await new Promise(resolve => setTimeout(resolve, 20))
      first.end(body(1))
      await Promise.all(answered)
      assert.deepEqual(order, [1, 2])
    }),
  )
})

test('while dialling is held, neither a device nor a test reaches the access point', async t => {
  const point = await accessPoint(t)
  const { transport, device } = rig(t, { endpoints: [{ id: 'study', url: point.url }] }, { holdDialling: true })
  transport.reconnect()
  for (const target of [{}, { url: point.url }]) assert.match((await transport.test(target)).message.en, /Another DSH/)
  assert.deepEqual([device().lastErrorCode, point.providers.length], ['held', 0])
  transport.releaseDialling()
  await point.provider()
  assert.equal(device().lastError, undefined)
})

test('a change of language redials the device whose tools it changes', async t => {
  const { config, source, point, speaker } = await dialled(t)
  const lists = { zh: [tool('中文')], en: [tool('english')] }
  source.tools = () => lists[config.current.language]
  await speaker.handshake()
  const next = point.nextProvider()
  config.set({ language: 'en' })
  assert.equal((await (await next).tools())[0].name, 'english')
})
