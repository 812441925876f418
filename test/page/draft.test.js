import assert from 'node:assert/strict'
import { test } from 'node:test'
import { draftOf, rebased } from '../../client/config/draft.ts'

function merged(key, base, mine, theirs) {
  const draft = draftOf('old', { [key]: base }, { [key]: mine })
  return rebased(draft, { revision: 'new', config: { [key]: theirs } })?.changes[key]
}

const [a, b, c, d] = ['a', 'b', 'c', 'd'].map(id => ({ id, name: id }))

test('devices that either side added stay, and those that either side removed go', () => {
  assert.deepEqual(merged('endpoints', [a, b], [b, c], [a, d]), [d, c])
})

test('an edited device outlives its removal elsewhere', () => {
  assert.deepEqual(merged('endpoints', [a], [{ ...a, name: 'mine' }], []), [{ id: 'a', name: 'mine' }])
})

test('a device that was changed elsewhere outlives its removal here', () => {
  assert.deepEqual(merged('endpoints', [a, b], [], [{ ...a, name: 'theirs' }, b]), [{ id: 'a', name: 'theirs' }])
})

test('groups merge as a set', () => {
  assert.deepEqual(merged('disabledGroups', ['docs'], ['files'], ['docs', 'models']), ['models', 'files'])
})

test('servers merge field by field, but a list of arguments stays whole', () => {
  const base = { s: { args: ['-v', '-v'], env: { A: '1' } } }
  const mine = { s: { args: ['-v', 'x', '-v'], env: { A: '1' } } }
  const theirs = { s: { args: ['-q'], env: { B: '2' } } }
  assert.deepEqual(merged('mcpServers', base, mine, theirs), { s: { args: ['-v', 'x', '-v'], env: { B: '2' } } })
})

test('a reset stays a reset, and an edit that was also made elsewhere is no edit', () => {
  assert.equal(merged('listLimit', 5, null, 6), null)
  assert.equal(merged('listLimit', 5, 6, 6), undefined)
})
