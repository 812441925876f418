import assert from 'node:assert/strict'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { addEdit, afterSave, keepMine } from '../../client/config/draft.ts'
import { fromLines, toLines } from '../../client/config/line-format.ts'
import { applyEdits, findConflicts } from '../../src/config/edits.ts'

const savedAs = config => ({ config, baseline: config })
const SAVED = savedAs({ listLimit: 5, endpoints: [{ id: 'a', name: 'A', workspaces: ['shop'] }] })
const draftOf = (...edits) =>
  edits.reduce((draft, [path, to]) => addEdit(draft, SAVED, { path: path.split('/'), to }), [])

test('an edit that is undone leaves no draft', () => {
  assert.deepEqual(draftOf(['listLimit', 6], ['listLimit', 5]), [])
  assert.deepEqual(draftOf(['endpoints/b', { id: 'b' }], ['endpoints/b/name', 'B'], ['endpoints/b']), [])
})

test('edits of a new device join it in its place, and a removal replaces the edits within it', () => {
  const draft = draftOf(
    ['endpoints/b', { id: 'b' }],
    ['endpoints/c', { id: 'c' }],
    ['endpoints/b/name', 'B'],
    ['endpoints/a/name', 'Z'],
    ['endpoints/a'],
  )
  assert.deepEqual(applyEdits(SAVED.config, draft).endpoints, [{ id: 'b', name: 'B' }, { id: 'c' }])
  assert.deepEqual([draft.length, findConflicts(SAVED.baseline, draft)], [3, []])
})

test('keeping mine brings back a limit that was lifted elsewhere', () => {
  const draft = draftOf(['endpoints/a/workspaces/blog', true])
  const now = savedAs({ endpoints: [{ id: 'a', name: 'Theirs' }] })
  const kept = keepMine(draft, now, findConflicts(now.baseline, draft)[0])
  assert.deepEqual(findConflicts(now.baseline, kept), [])
  assert.deepEqual(applyEdits(now.config, kept).endpoints, [{ id: 'a', name: 'Theirs', workspaces: ['shop', 'blog'] }])
})

test('what is typed during a save stays, and is no conflict with it', () => {
  const sent = draftOf(['listLimit', 6])
  const now = savedAs({ listLimit: 6 })
  const left = afterSave(addEdit(sent, SAVED, { path: ['listLimit'], to: 7 }), sent, now)
  assert.deepEqual([applyEdits(now.config, left), findConflicts(now.baseline, left)], [{ listLimit: 7 }, []])
})

test('any arguments read back from their lines, and a quoted Windows path keeps its backslashes', async () => {
  const arg = fc.string({ unit: fc.constantFrom('"', '\\', '\n', '\r', ' ', 'C:', 'n', '\u2028') })
  await fc.assert(
    fc.property(fc.array(arg), args => assert.deepEqual(fromLines(toLines(args)), [...args])),
    { seed: 1, numRuns: 500 },
  )
  assert.deepEqual(fromLines('"C:\\temp\\new"\n\n'), ['"C:\\temp\\new"'])
})
