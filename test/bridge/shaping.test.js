import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { LateCalls } from '../../src/bridge/late-calls.ts'
import { exposedNames, prefixesOf } from '../../src/bridge/names.ts'
import { resultText, speakable } from '../../src/bridge/results.ts'
import { argumentReader, speakerSchema } from '../../src/bridge/schema.ts'
import { MAX_RESULT_BYTES, textResult } from '../../src/core/tool.ts'

const spoken = (result, language = 'zh') => speakable(resultText(result, language), language, text => text)
const said = (...content) => spoken({ content })
const text = words => ({ type: 'text', text: words })
const allNames = (servers, tools) =>
  [...prefixesOf(servers).values()].flatMap(prefix =>
    [...exposedNames(prefix, tools).values()].map(({ ascii }) => ascii),
  )

test('names are ASCII, with Chinese as pinyin', () => {
  assert.deepEqual(allNames(['my.server', '天气', '重庆旅行', 'dsh'], ['get-time']), [
    'my_server__get-time',
    'tianqi__get-time',
    'chongqinglvxing__get-time',
    'dsh__get-time',
  ])
  assert.equal(exposedNames({ ascii: 's', former: 's' }, ['a.b', 'a_b']).get('a_b').ascii, 's__a_b')
})

test('any names come out short, distinct and independent of order and of later servers', () => {
  const name = fc.string({
    unit: fc.constantFrom('a', 'A', '_', '-', '.', ' ', '汉', '汗', 'han', '😀', 'x'.repeat(30)),
    maxLength: 5,
  })
  const names = fc.uniqueArray(name, { minLength: 1, maxLength: 8 })
  return fc.assert(
    fc.property(names, names, (servers, tools) => {
      const all = allNames(servers, tools)
      for (const one of all) assert.match(one, /^(?=.+__.)[\w-]{1,64}$/)
      assert.equal(new Set(all.map(one => one.toLowerCase().replaceAll('-', '_'))).size, servers.length * tools.length)
      assert.deepEqual(allNames(servers, tools.toReversed()), all)
      assert.deepEqual(allNames(servers.slice(0, -1), tools), all.slice(0, -tools.length))
    }),
    { seed: 1 },
  )
})

test('references are written out, and a recursive one ends in its type', () => {
  const Node = { type: 'object', properties: { next: { $ref: '#/definitions/a~1b' }, $ref: { type: 'string' } } }
  const schema = { definitions: { 'a/b': Node }, properties: { head: { $ref: '#/definitions/a~1b', title: 'Head' } } }
  const head = { type: 'object', title: 'Head', properties: { next: { type: 'object' }, $ref: { type: 'string' } } }
  assert.deepEqual(speakerSchema(schema), { type: 'object', properties: { head } })
})

test('a top level that is a reference or a union becomes properties', () => {
  const args = { properties: { a: { type: 'string' } }, required: ['a'] }
  assert.deepEqual(speakerSchema({ $ref: '#/$defs/args', $defs: { args } }), { type: 'object', ...args })
  const other = { properties: { a: { type: 'number' }, b: {} }, required: ['a', 'b'] }
  assert.deepEqual(speakerSchema({ oneOf: [args, other] }), {
    type: 'object',
    properties: { a: { anyOf: [{ type: 'string' }, { type: 'number' }] }, b: {} },
    required: ['a'],
  })
})

test('references that double at each level stay small', () => {
  const level = n => ({ properties: { l: { $ref: `#/$defs/${n + 1}` }, r: { $ref: `#/$defs/${n + 1}` } } })
  const $defs = Array.from({ length: 40 }, (_, n) => level(n))
  assert.ok(JSON.stringify(speakerSchema({ ...level(-1), $defs })).length < 20_000)
})

test("a speaker's result is one block in the server's own words", () => {
  assert.equal(said(text('**a**'), text(''), { type: 'resource', resource: { text: 'b' } }), '**a**\nb')
  assert.equal(said({ type: 'resource_link', name: 'notes', uri: 'file:///n' }), 'notes file:///n')
  assert.equal(said(text('{"result": 3}')), '{"result": 3}')
  assert.equal(said(text(' {"action": "RESPONSE"}')), '结果： {"action": "RESPONSE"}')
})

test('data beside a text is kept, unless the text already says it', () => {
  const beside = (structuredContent, ...words) => spoken({ content: words.map(text), structuredContent })
  assert.equal(beside({ n: 1 }), '{"n":1}')
  assert.equal(beside({ id: 1, city: 'Oslo' }, 'Found 1 in Oslo'), 'Found 1 in Oslo\n{"id":1,"city":"Oslo"}')
  assert.equal(beside({ n: 1 }, '{ "n": 1 }'), '{ "n": 1 }')
  assert.equal(beside({ result: 42 }, '42'), '42')
  assert.equal(beside({ result: [{ a: 1 }, 'b'] }, '{"a": 1}', 'b'), '{"a": 1}\nb')
})

test('a picture is announced wherever it stands', () => {
  const data = `iVBORw0KGgo${'A'.repeat(7600)}`
  const image = { type: 'image', mimeType: 'image/png', data }
  const announced = '(a picture, which cannot be read aloud)'
  assert.equal(spoken({ content: [image], structuredContent: { content: [image] } }, 'en'), announced)
  assert.equal(spoken({ structuredContent: { width: 2, png: data } }, 'en'), `{"width":2,"png":"${announced}"}`)
  assert.equal(spoken({ content: [text(`See data:image/png;base64,${data}.`)] }, 'en'), `See ${announced}.`)
})

test('base64 of any kind is announced, and other long runs are kept', () => {
  const data = 'Qk/b9A'.repeat(1300)
  for (const json of [JSON.stringify({ data }), JSON.stringify({ data }).replaceAll('/', '\\/')]) {
    assert.match(spoken({ content: [text(json)] }, 'en'), /^\{"data":"\([^"]{1,50}\)"\}$/)
  }
  for (const start of ['iVBORw0KGgo', 'Qk'])
    assert.ok(spoken({ content: [text(start + data.repeat(1500))] }).length < 50)
  assert.equal(spoken({ content: [text('31415'.repeat(400))] }), '31415'.repeat(400))
  assert.match(spoken({ content: [text('20'), text('30')], structuredContent: { low: 20, high: 30 } }), /"low":20/)
})

test('a blank argument is dropped only where it is optional and not a choice', () => {
  const string = { type: 'string' }
  const inner = { properties: { a: string } }
  const properties = {
    needed: string,
    sortBy: { enum: ['name'] },
    mode: { enum: ['', 'x'] },
    gap: string,
    list: { items: inner },
    order: { type: 'string', enum: ['up'] },
    filter: { anyOf: [{ type: 'object', ...inner }, { type: 'null' }] },
  }
  const args = {
    needed: '',
    sortBy: '',
    mode: '',
    gap: ' ',
    list: [{ a: '' }, ''],
    unknown: '',
    order: ' ',
    filter: { a: '' },
  }
  const kept = { needed: '', mode: '', gap: ' ', list: [{}, ''], unknown: '', filter: {} }
  assert.deepEqual(argumentReader({ properties, required: ['needed'] })(args), kept)
})

test('whatever a server sends fits a frame', () => {
  const unit = fc.constantFrom('a', '汉', '😀', '\u0001', '"', '\ud800')
  const long = fc.tuple(unit, fc.integer({ min: 0, max: 9000 })).map(([text, times]) => ({ text: text.repeat(times) }))
  return fc.assert(
    fc.property(fc.array(fc.oneof(long, fc.jsonValue())), fc.jsonValue(), (content, structuredContent) => {
      const result = textResult(spoken({ content, structuredContent }))
      assert.ok(Buffer.byteLength(JSON.stringify(result)) <= MAX_RESULT_BYTES)
      assert.ok(result.content[0].text.isWellFormed())
    }),
    { seed: 1 },
  )
})

test('a late result is kept for 120 s from its end, until it has been sent', async t => {
  t.mock.timers.enable({ apis: ['setTimeout', 'Date'] })
  const late = new LateCalls()
  const work = Promise.withResolvers()
  const call = { caller: { kind: 'device', id: 'd', voice: true }, signal: new AbortController().signal }
  const ask = async (run, args = {}) =>
    (await late.reply({ tool: 't', args, call, withinMs: 20_000, language: 'zh' }, run)).result.content[0].text
  const anew = async () => ({ result: textResult('ran again') })
  const first = ask(() => work.promise)
  t.mock.timers.tick(35_000)
  assert.match(await first, /还在运行/)
  work.resolve({ result: textResult('done') })
  await new Promise(setImmediate)
  t.mock.timers.tick(119_000)
  assert.equal(await ask(anew, { other: 1 }), 'ran again')
  assert.equal(await ask(anew), 'done')
  assert.equal(await ask(anew), 'done')
  t.mock.timers.tick(2000)
  assert.equal(await ask(anew), 'ran again')
})
