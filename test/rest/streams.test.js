import assert from 'node:assert/strict'
import { test } from 'node:test'
import { createRedactor } from '../../src/core/secrets/index.ts'
import { safeJson } from '../../src/dshapi/rest/json.ts'
import { redactEvents, redactUpdates } from '../../src/dshapi/streams.ts'

const SECRET = 'Vq7xK2mP9wLr4TzB'
const QUOTED = 'Zp4"Hn8sW1dF6gJ3'
const redactor = createRedactor([SECRET, QUOTED].map(value => ({ value, certain: true })))
const TEXT = `use ${SECRET}${SECRET} or Vq7x, V${SECRET} and Vq`
const SAFE = 'use ****** or Vq7x, V*** and Vq'
const SIZES = Array.from(TEXT, (_, at) => at + 1)
const cut = size => TEXT.match(new RegExp(`.{1,${size}}`, 'g'))

function through(events) {
  const sent = []
  const push = redactEvents(redactor, event => sent.push(structuredClone(event)))
  for (const [seq, [type, data]] of events.entries()) push({ seq, type, time: 0, data: Object.freeze(data) })
  return sent
}

test("a turn's deltas hold no secret, wherever they are cut", () => {
  for (const size of SIZES) {
    const sent = []
    const { push, flush } = redactUpdates(redactor, update => sent.push(update.delta ?? '|'))
    for (const delta of cut(size)) push({ type: 'reasoning', delta })
    push({ type: 'usage' })
    for (const delta of cut(size)) push({ type: 'delta', delta })
    flush()
    assert.equal(sent.join(''), `${SAFE}|${SAFE}`)
  }
})

test("the runs of a logged reply hold no secret, keep their length, and stay as they are in DSH's own log", () => {
  for (const size of SIZES) {
    const [first, ...others] = cut(size)
    const stream = [
      { type: 'text-chunks', index: 0, texts: cut(size) },
      { type: 'chunk', chunk: { type: 'tool-call-delta', index: 1, argumentsDelta: first } },
      { type: 'tool-call-chunks', index: 1, args: others },
    ]
    const [text, start, call] = through([['assistant/message', { stream }]])[0].data.stream
    assert.deepEqual([text.texts.join(''), start.chunk.argumentsDelta + call.args.join('')], [SAFE, SAFE])
    assert.deepEqual([text.texts.length, stream[0].texts], [cut(size).length, cut(size)])
  }
})

test('chunk events hold no secret and keep their order, with other blocks and events between them', () => {
  for (const size of SIZES) {
    const events = cut(size).flatMap(piece => [
      ['assistant/chunk', { chunk: { type: 'text-delta', index: 0, text: piece } }],
      ['session/title', { title: 'x' }],
      ['assistant/chunk', { chunk: { type: 'tool-call-delta', index: 1, argumentsDelta: piece } }],
    ])
    const sent = through([...events, ['step/end', {}]])
    const joined = field => sent.map(({ data }) => data.chunk?.[field] ?? '').join('')
    assert.deepEqual([joined('text'), joined('argumentsDelta')], [SAFE, SAFE])
    assert.deepEqual(
      sent.map(({ seq }) => seq),
      [...events.keys(), events.length],
    )
  }
})

test('a secret with a quote is found inside JSON that is inside JSON', () => {
  const call = password => ({ arguments: JSON.stringify({ password }) })
  assert.deepEqual(JSON.parse(safeJson(redactor, call(QUOTED))), call('***'))
})
