import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Log } from '../../src/core/log.ts'
import { textResult } from '../../src/core/tool.ts'
import { Toolbox } from '../../src/toolbox/index.ts'
import { liveConfig } from '../support/config.js'

const SECRET = 'sk-Zq81xk40Lm27pwAb'
const url = id => `ws://127.0.0.1:9/mcp/?token=${id}Tn53vb90Rd16hs`

function setUp(settings) {
  const config = liveConfig({ apiKey: SECRET, ...settings })
  const log = new Log(config.redact)
  const tool = (name, call, more) => ({ listing: { name, inputSchema: {} }, writes: 'none', call, ...more })
  const tools = [
    tool('notes__read', async () => ({ result: textResult('read') }), { server: 'notes' }),
    tool('broken', async () => assert.fail(`${SECRET} ${'长'.repeat(9000)}`)),
  ]
  const toolbox = new Toolbox(config, log, [{ tools: () => tools }])
  const call = async (name, id) => {
    const caller = { kind: id ? 'device' : 'accepted', id: id ?? '', voice: true }
    return (await toolbox.call(name, {}, { caller, signal: new AbortController().signal })).result
  }
  return { config, log, call }
}

test('a fault becomes a bounded failure with no secret, and is logged even with logToolCalls off', async () => {
  const { log, call } = setUp({ logToolCalls: false, maxVoiceChars: 4000 })
  await call('notes__read')
  const result = await call('broken')
  assert.deepEqual([result.isError, result.error], [true, result.content[0].text])
  assert.ok(Buffer.byteLength(JSON.stringify(result)) < 8000)
  assert.deepEqual(
    log.entries().map(({ tool, outcome }) => [tool, outcome]),
    [['broken', 'failed']],
  )
  assert.ok(log.entries()[0].text.zh.length <= 501)
  assert.doesNotMatch(JSON.stringify([result, log.entries()]), new RegExp(SECRET))
})

test('the log keeps the last 300 calls', async () => {
  const { log, call } = setUp()
  for (let count = 0; count < 310; count++) await call('notes__read')
  assert.deepEqual(
    log.entries().map(({ seq }) => seq),
    Array.from({ length: 300 }, (_, at) => at + 10),
  )
})

test('a device that is limited to workspaces gets only the servers that it names', async () => {
  const endpoints = [
    { id: 'free', url: url('a') },
    { id: 'confined', url: url('b'), workspaces: ['w'] },
    { id: 'naming', url: url('c'), workspaces: ['w'], servers: ['notes'] },
    { id: 'paused', url: url('d'), disabled: true },
  ]
  const { call } = setUp({ endpoints })
  const said = async id => (await call('notes__read', id)).content[0].text
  assert.deepEqual([await said('free'), await said('naming')], ['read', 'read'])
  assert.match(await said('confined'), /不能使用 notes/)
  for (const id of ['paused', 'removed']) assert.match(await said(id), /已暂停或移除/)
})

test("an unknown bridged name is an ordinary result, so that a speaker's model can correct it", async () => {
  const { call } = setUp()
  assert.deepEqual([(await call('笔记__read')).isError, (await call('dsh_nothing')).isError], [false, true])
})
