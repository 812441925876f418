import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { textResult } from '../../src/core/tool.ts'
import { McpSession } from '../../src/transport/index.ts'
import { services, tool } from './rig.js'

const CALLER = { kind: 'accepted', id: '', voice: true }

function open(options = {}, parts = services()) {
  const sent = []
  const send = (json, onSent) => {
    assert.doesNotMatch(json, /[\r\n]/)
    sent.push(JSON.parse(json))
    onSent?.()
  }
  const session = new McpSession({ ...parts, caller: CALLER, send, ...options })
  /** Everything that is sent in answer to one message. */
  const exchange = async message => {
    session.receive(typeof message === 'string' ? message : JSON.stringify(message))
    await session.idle()
    return sent.splice(0)
  }
  const ask = async (method, params) => (await exchange({ jsonrpc: '2.0', id: 0, method, params }))[0]
  return { ...parts, session, sent, exchange, ask }
}

test('Xiaozhi gets 2024-11-05, and other clients the version that they asked for', async () => {
  const versionFor = async (caller, protocolVersion) =>
    (await open({ caller }).ask('initialize', { protocolVersion })).result.protocolVersion
  assert.equal(await versionFor({ ...CALLER, kind: 'device' }, '2025-06-18'), '2024-11-05')
  assert.equal(await versionFor(CALLER, '2024-11-05'), '2024-11-05')
  assert.equal(await versionFor(CALLER, undefined), '2024-11-05')
  assert.equal(await versionFor(CALLER, '2025-06-18'), '2025-06-18')
  assert.equal(await versionFor(CALLER, '2099-01-01'), '2025-11-25')
})

test('every method is answered with no handshake, id 0 and null params', async () => {
  const { ask } = open()
  assert.deepEqual(await ask('ping', null), { jsonrpc: '2.0', id: 0, result: {} })
  assert.deepEqual((await ask('resources/list', null)).result, { resources: [] })
  assert.deepEqual((await ask('prompts/list', null)).result, { prompts: [] })
  assert.equal((await ask('tools/list', null)).result.tools.length, 5)
  assert.equal((await ask('initialize', null)).result.serverInfo.name, 'DSH')
  assert.equal((await ask('tools/call', null)).error.code, -32602)
  for (const method of ['sampling/createMessage', 'constructor', ''])
    assert.equal((await ask(method)).error.code, -32601)
})

test('notifications and responses get no answer, and run nothing', async () => {
  const { exchange, held } = open()
  for (const message of [
    { method: 'notifications/initialized', params: {} },
    { id: null, method: 'notifications/initialized' },
    { id: '8661facc_s_null', method: 'notifications/initialized' },
    { method: 'tools/call', params: { name: 'hold' } },
    { id: null, result: { type: 'connection_established' } },
    { id: 7, error: { code: -32001, message: 'no provider' } },
  ]) {
    assert.deepEqual(await exchange({ jsonrpc: '2.0', ...message }), [])
  }
  assert.equal(held.length, 0)
})

test('a malformed message gets the error that names it', async () => {
  const { exchange } = open()
  for (const [text, id, code] of [
    ['{"id":1,', null, -32700],
    ['', null, -32700],
    ['null', null, -32600],
    ['[]', null, -32600],
    ['{"id":4}', 4, -32600],
    ['{"id":{},"method":"ping"}', null, -32600],
  ]) {
    assert.deepEqual(
      (await exchange(text)).map(reply => [reply.id, reply.error.code]),
      [[id, code]],
      text,
    )
  }
})

test('arguments become an object, and their values are left for the tool', async () => {
  const { ask } = open()
  const echoed = async args => (await ask('tools/call', { name: 'echo', arguments: args })).result.content[0].text
  for (const none of [undefined, null, '', ' ', 'null', '{}', []]) assert.equal(await echoed(none), '{}')
  assert.equal(await echoed({ n: '3', b: 'false', z: null }), '{"n":"3","b":"false","z":null}')
  assert.equal(await echoed('{"n":"3"}'), '{"n":"3"}')
  for (const bad of ['{"n":', [1], 3]) assert.match(await echoed(bad), /JSON 对象.*没有执行/)
})

test('a listing waits for tools that are still starting', async () => {
  const { source, changeTools, ask } = open()
  const started = Promise.withResolvers()
  source.settled = () => started.promise
  const listing = ask('tools/list')
  await new Promise(setImmediate)
  changeTools(tools => [...tools, tool('late')])
  started.resolve()
  assert.equal((await listing).result.tools.at(-1).name, 'late')
})

test('the 257th call in flight is refused with the limit, while pings still pass', async () => {
  const { session, sent, held } = open()
  const send = (id, method) => session.receive(JSON.stringify({ id, method, params: { name: 'hold' } }))
  for (let id = 1; id <= 257; id++) send(id, 'tools/call')
  send('list', 'tools/list')
  send('ping', 'ping')
  const [call, list, ping] = sent.splice(0)
  assert.equal(call.id, 257)
  assert.match(call.result.content[0].text, /上限 256/)
  assert.match(list.error.message, /上限 256/)
  assert.deepEqual(ping.result, {})
  for (const { release } of held) release()
  await session.idle()
  assert.equal(new Set(sent.map(({ id }) => id)).size, 256)
  send(258, 'tools/call')
  assert.equal(held.length, 257)
})

test('a result that is not JSON, a method that throws and an onSent that throws each cost one request', async () => {
  const methods = { broken: () => Promise.reject(new Error('failed with test-mcp-secret')) }
  const { ask, changeTools, log } = open({ methods })
  const onSent = () => assert.fail('thrown on purpose')
  changeTools(() => [
    tool('big', async () => ({ result: { content: [], n: 1n } })),
    tool('fussy', async () => ({ result: textResult('ok'), onSent })),
  ])
  assert.equal((await ask('tools/call', { name: 'big' })).error.code, -32603)
  assert.match((await ask('broken')).error.message, /^failed with (?!test-mcp-secret)/)
  assert.equal((await ask('tools/call', { name: 'fussy' })).result.content[0].text, 'ok')
  assert.match(JSON.stringify(log.entries()), /BigInt.*failed with.*thrown on purpose/)
})

test('an English caller is refused in English', async () => {
  const { ask, exchange } = open({}, services({ language: 'en' }))
  const replies = [await ask('tools/call', { name: 'echo', arguments: 3 }), await ask('nothing'), await exchange('{')]
  assert.match(JSON.stringify(replies), /^[ -~]*did not run[ -~]*$/)
})

test('any request gets exactly one well-formed reply, and anything else at most an error', async () => {
  const { exchange } = open()
  const method = fc.oneof(
    fc.constantFrom('initialize', 'ping', 'tools/list', 'tools/call', 'tools/call', '__proto__'),
    fc.string(),
  )
  const name = fc.oneof(fc.constantFrom('echo', 'ECHO', 'whoami', 'toString'), fc.jsonValue())
  const params = fc.oneof(
    fc.jsonValue(),
    fc.record({ name, arguments: fc.oneof(fc.jsonValue(), fc.json()), protocolVersion: fc.jsonValue() }),
  )
  const id = fc.oneof(fc.nat(), fc.string({ unit: 'binary' }))
  const answered = fc.asyncProperty(fc.record({ id, method, params }), async request => {
    const [reply, ...more] = await exchange(request)
    assert.deepEqual([reply.jsonrpc, reply.id, more], ['2.0', request.id, []])
    assert.notEqual('result' in reply, 'error' in reply)
    assert.notEqual(reply.error?.code, -32603)
  })
  await fc.assert(answered, { seed: 2024, numRuns: 1500 })
  const survived = fc.asyncProperty(fc.oneof(fc.string(), fc.json()), async text => {
    assert.match(String((await exchange(text)).map(({ error }) => error.code)), /^(-32700|-32600)?$/)
  })
  await fc.assert(survived, { seed: 2024, numRuns: 1500 })
})
