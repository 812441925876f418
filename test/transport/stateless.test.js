// MCP revision 2026-07-28, with the plugin as the server.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { META } from '../../src/core/mcp.ts'
import { textResult } from '../../src/core/tool.ts'
import { until } from '../support/wait.js'
import { BEARER, serving, tool } from './rig.js'

const VERSION = '2026-07-28'
const _meta = { [META.version]: VERSION, [META.capabilities]: {} }

describe('revision 2026-07-28', { concurrency: true }, () => {
  for (const mode of [{ pin: VERSION }, 'auto']) {
    test(`the official client lists, calls, hears progress and cancels, in the mode ${JSON.stringify(mode)}`, async t => {
      const { url, held, changeTools } = await serving(t)
      changeTools(tools => [...tools, tool('天气', async () => ({ result: textResult('晴') }))])
      const client = new Client({ name: 'editor', version: '1' }, { versionNegotiation: { mode } })
      const errors = []
      client.onerror = error => errors.push(error)
      await client.connect(new StreamableHTTPClientTransport(url('http')))
      t.after(() => client.close())
      assert.deepEqual([client.getNegotiatedProtocolVersion(), client.getServerVersion().name], [VERSION, 'DSH'])
      assert.equal((await client.listTools()).tools.length, 6)
      assert.deepEqual([(await client.listPrompts()).prompts, (await client.listResources()).resources], [[], []])
      assert.equal((await client.callTool({ name: '天气' })).content[0].text, '晴')
      assert.deepEqual((await client.listen({ toolsListChanged: true })).honoredFilter, {})

      const giveUp = new AbortController()
      const call = client.callTool({ name: 'hold' }, { signal: giveUp.signal, onprogress: () => giveUp.abort() })
      ;(await until(() => held[0])).onProgress('reading')
      await assert.rejects(call)
      assert.equal((await until(() => held[0].signal.reason)).code, 'callCancelled')
      assert.deepEqual(errors, [])
    })
  }

  test('one WebSocket serves both revisions', async t => {
    const speaker = await (await serving(t)).socket()
    assert.deepEqual((await speaker.request('server/discover', { _meta })).result.supportedVersions, [VERSION])
    assert.equal((await speaker.request('tools/call', { name: 'write', _meta })).result.resultType, 'complete')
    assert.deepEqual(await speaker.call('write'), textResult('written'))
  })

  test('a request that breaks its rules gets the status and the error that they name, and does not run', async t => {
    const { post, held } = await serving(t)
    const sound = { 'MCP-Protocol-Version': VERSION, 'Mcp-Method': 'tools/call', 'Mcp-Name': 'hold' }
    const send = async (headers, meta = _meta, method = 'tools/call') => {
      const body = JSON.stringify({ id: 7, method, params: { name: 'hold', _meta: meta } })
      const response = await post(body, { headers: { ...BEARER, ...headers } })
      const { id, error } = await response.json()
      assert.equal(id, 7)
      return [response.status, error.code, error.data?.supported[0]].filter(Boolean)
    }
    assert.deepEqual(await send({}), [400, -32020])
    for (const name of Object.keys(sound))
      assert.deepEqual(await send({ ...sound, [name]: '2025-11-25' }), [400, -32020])
    assert.deepEqual(await send(sound, {}), [400, -32602])
    assert.deepEqual(await send(sound, { [META.version]: VERSION }), [400, -32602])
    assert.deepEqual(await send(sound, { ..._meta, [META.version]: '2099-01-01' }), [400, -32022, VERSION])
    assert.deepEqual(await send({ ...sound, 'Mcp-Method': 'ping' }, _meta, 'ping'), [404, -32601])
    assert.equal(held.length, 0)
  })
})
