import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parseAddress, tokenIdentity } from '../../src/config/index.ts'
import { maskUrl } from '../../src/core/secrets/index.ts'
import { cloudUrl } from './home.js'

const CLOUD = cloudUrl('agent_1')
const BROKER = 'ws://192.168.1.5:8004/mcp_endpoint/mcp/?token=ab%2Bcd/ef%3D'

test('an address is read as people paste it, and is otherwise unchanged', () => {
  for (const url of [CLOUD, BROKER, 'ws://[::1]:8080/mcp?token=t&back=ws://h', 'wss://h.example/mcp']) {
    for (const pasted of [
      `  ${url}\r\n`,
      `"${url}",`,
      `“${url}”`,
      `<${url}>`,
      `\u200b${url}\u00a0`,
      `export MCP_ENDPOINT=${url}\npython mcp_pipe.py calculator.py`,
      `export MCP_ENDPOINT='${url}'`,
      `$env:MCP_ENDPOINT = "${url}"`,
      `MCP_ENDPOINT=${url} # study\nLOG_LEVEL=info`,
      `接入点地址：${url}。`,
      `${url.slice(0, -2)}\n  ${url.slice(-2)}`,
      `http://h:8004/mcp_endpoint/health?key=abc\n${url}`,
    ]) {
      assert.deepEqual(parseAddress(pasted), { ok: true, url }, pasted)
    }
  }
})

test('each kind of wrong address has its own message, which quotes nothing', () => {
  const messages = new Set()
  for (const [reason, samples] of Object.entries({
    empty: ['', ' \n'],
    console: ['https://xiaozhi.me/console/agents/12/config', 'https://api.xiaozhi.me/mcp/?token=hush'],
    health: ['http://h:8004/mcp_endpoint/health?key=hush', 'ws://h:8004/mcp_endpoint/health?key=hush'],
    placeholder: [
      ...['', '<your token>', 'YOUR_TOKEN', 'your-token-here', 'xxx', '…', 'eyJ...', '$TOKEN', '你的令牌', '***'].map(
        token => `wss://h.example/mcp/?token=${token}`,
      ),
      'wss://api.xiaozhi.me/mcp/',
      'wss://api.xiaozhi.me/mcp/your-endpoint-id',
      '<请填写你的接入点地址>',
    ],
    several: [`${CLOUD}\n${BROKER}`],
    malformed: ['api.xiaozhi.me/mcp/?token=hush', 'wss://', 'ws://h:99999/?token=hush', 'ws://h/?token=hush hush'],
  })) {
    for (const sample of samples) {
      const parsed = parseAddress(sample)
      assert.equal(parsed.reason, reason, sample)
      assert.doesNotMatch(JSON.stringify(parsed), /hush/)
      messages.add(parsed.text.zh)
    }
  }
  assert.equal(messages.size, 6)
})

test('a duplicate names the device that it repeats', () => {
  const others = [{ id: 'a', name: 'Study', url: CLOUD }]
  const parsed = parseAddress(cloudUrl('agent_1', 2), others)
  assert.equal(parsed.reason, 'duplicate')
  assert.match(parsed.text.en, /Study/)
  assert.equal(parseAddress(cloudUrl('agent_2'), others).ok, true)
})

test('the token decides which addresses are one access point', () => {
  assert.equal(tokenIdentity(BROKER), tokenIdentity('ws://broker.lan:8004/mcp_endpoint/mcp/?x=1&token=ab%2bcd%2Fef='))
  assert.equal(tokenIdentity(CLOUD), tokenIdentity(cloudUrl('agent_1', 9)))
  assert.notEqual(tokenIdentity(CLOUD), tokenIdentity(cloudUrl('agent_2')))
  assert.notEqual(tokenIdentity(cloudUrl(undefined, 1)), tokenIdentity(cloudUrl(undefined, 2)))
  assert.equal(tokenIdentity('ws://H:80/a'), tokenIdentity('ws://h/a'))
  assert.notEqual(tokenIdentity('ws://h/a'), tokenIdentity('ws://h/b'))
})

test('a cloud address may have its token in the path', () => {
  const url = CLOUD.replace('?token=', '')
  assert.deepEqual(parseAddress(url), { ok: true, url })
  assert.equal(maskUrl(url), 'wss://api.xiaozhi.me/mcp/***')
  assert.equal(tokenIdentity(url), tokenIdentity(CLOUD))
})
