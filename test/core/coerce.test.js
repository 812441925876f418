import assert from 'node:assert/strict'
import { test } from 'node:test'
import { coerce } from '../../src/core/coerce.ts'

const schema = {
  type: 'object',
  properties: {
    count: { type: 'integer' },
    flag: { type: 'boolean' },
    name: { type: 'string' },
    kind: { type: 'string', enum: ['camelCase', 'other'] },
    list: { type: 'array', items: { type: 'number' } },
    nested: { type: 'object', properties: { on: { type: 'boolean' } } },
    maybe: { anyOf: [{ type: 'number' }, { type: 'null' }] },
    either: { type: ['string', 'number'] },
  },
}

test('reads values as a model types them', () => {
  const given = {
    count: '3',
    flag: 'False',
    name: 7,
    kind: ' CAMELCASE',
    list: '["1", 2]',
    nested: '{"on":"true"}',
    maybe: '1.5',
  }
  const read = { count: 3, flag: false, name: '7', kind: 'camelCase', list: [1, 2], nested: { on: true }, maybe: 1.5 }
  assert.deepEqual(coerce(schema, given), read)
  assert.deepEqual(coerce(schema, { list: '4' }), { list: [4] })
})

test('drops a blank that the schema has no place for, and keeps one that it has', () => {
  assert.deepEqual(coerce(schema, { count: null, flag: '', name: '', maybe: null }), { name: '', maybe: null })
})

test('leaves alone what already fits, what it cannot read and what it does not know', () => {
  const given = { either: '3', name: '{"a":1}', count: 'many', flag: 'perhaps', kind: 'third', unknown: '1' }
  assert.deepEqual(coerce(schema, given), given)
})

test('keeps a key named __proto__ as data', () => {
  assert.equal(coerce(schema, JSON.parse('{"__proto__":{"count":1}}')).count, undefined)
})
