import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js'
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js'
import { toy } from '../bridge/rig.js'
import { dialProvider } from '../support/access-point.js'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'

const TOKEN = 'mounted-secret'

test("on DSH's own web server, every transport works with the token and no login, and none without", async t => {
  const mcpServers = { 天气: toy({ tools: { allow: ['天气__who'] } }) }
  const dsh = await startDsh({ settings: { serverToken: TOKEN, mcpServers } })
  t.after(() => dsh.stop())
  const at = (path, token = TOKEN) => new URL(`${path}?token=${token}`, dsh.url)

  for (const path of ['/mcp/xiaozhi', '/call/xiaozhi']) {
    const speaker = await until(() => dialProvider(at(path)))
    await until(async () => (await speaker.handshake('self-hosted')).tools.length === 16 + 1)
    assert.equal(await speaker.say('tianqi__who'), 'toy')
    await speaker.close()
    await assert.rejects(dialProvider(at(path, 'wrong')), /401/)
  }
  for (const transport of [
    new StreamableHTTPClientTransport(at('/mcp/xiaozhi')),
    new SSEClientTransport(at('/mcp/xiaozhi/sse')),
  ]) {
    const client = new Client({ name: 'editor', version: '1' })
    await client.connect(transport)
    assert.equal((await client.callTool({ name: 'dsh_status' })).isError, false)
    await client.close()
  }
  assert.equal((await fetch(at('/mcp/xiaozhi', 'wrong'), { method: 'POST', body: '{}' })).status, 401)
})
