import assert from 'node:assert/strict'
import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { join } from 'node:path'
import { test } from 'node:test'
import { until } from '../support/wait.js'
import { readTree, scratch } from './project.js'
import { openRig } from './rig.js'

async function afterTask(t) {
  const { project, homeDir } = scratch(t)
  project.commit({ a: 'a1', b: 'b1', swap: 'a file', 'gone/c': 'c1' })
  project.write({ b: 'b1, not committed' })
  const before = readTree(project.root)
  const open = () => {
    const rig = openRig(homeDir, { main: project.root })
    t.after(() => rig.snapshots.close())
    return rig
  }
  const rig = open()
  await rig.run(() => {
    for (const path of ['swap', 'gone']) project.remove(path)
    project.write({ a: 'a2', b: 'b2', 'swap/inner': 'now a folder', new: 'n' })
  })
  const after = readTree(project.root)
  async function killAt(write) {
    await rig.snapshots.close()
    const args = [join(import.meta.dirname, 'killed-child.js'), homeDir, project.root, write]
    assert.equal(spawnSync(process.execPath, args, { stdio: 'inherit' }).signal, 'SIGKILL')
    const halfway = readTree(project.root)
    for (const state of [before, after]) assert.notDeepEqual(halfway, state)
  }
  return { project, homeDir, rig, open, before, after, killAt }
}

// Among the removals, between a folder and the file that takes its place, and among the replacements.
for (const write of [2, 4, 6]) {
  test(`killed before write ${write} of an undo, it finishes at the next start, and redo still works`, async t => {
    const { project, open, before, after, killAt } = await afterTask(t)
    await killAt(write)
    const rig = open()
    await until(() => rig.notes.length === 1, 'the note to the agent')
    assert.deepEqual(readTree(project.root), before)
    await rig.redo()
    assert.deepEqual(readTree(project.root), after)
  })
}

test('a file edited after the crash is not overwritten, and the way back stays open', async t => {
  const { project, open, after, killAt } = await afterTask(t)
  await killAt(5)
  project.write({ b: 'edited by hand' })
  const rig = open()
  await until(() => rig.warnings().length > 0, 'the warning')
  assert.match(rig.warnings()[0], /half done.* b changed afterwards/)
  assert.equal(project.read('b'), 'edited by hand')
  project.write({ b: 'b2' })
  await rig.redo()
  assert.deepEqual(readTree(project.root), after)
})

test('a write that fails halfway puts everything back', async t => {
  const { project, rig, before, after } = await afterTask(t)
  const { rename } = fs.promises
  const failing = t.mock.method(fs.promises, 'rename', async (from, to) => {
    if (`${to}` === project.at('swap')) throw Object.assign(new Error('busy'), { code: 'EBUSY' })
    return rename(from, to)
  })
  syncBuiltinESMExports()
  await assert.rejects(rig.undo(), { code: 'EBUSY' })
  failing.mock.restore()
  syncBuiltinESMExports()
  assert.deepEqual(readTree(project.root), after)
  await assert.rejects(rig.redo(), { code: 'nothingToRedo' })
  await rig.undo()
  assert.deepEqual(readTree(project.root), before)
})

test('a store that has lost what redo would need touches nothing', async t => {
  const { project, homeDir, rig, after } = await afterTask(t)
  const id = project.git('hash-object', 'b').trim()
  fs.rmSync(fs.globSync(join(homeDir, 'snapshots/*/objects', id.slice(0, 2), id.slice(2)))[0])
  await assert.rejects(rig.undo(), { code: 'gitFailed' })
  assert.deepEqual(readTree(project.root), after)
})

test('a task that DSH did not see to its end cannot be undone, and the next one can', async t => {
  const { project, homeDir, rig, open } = await afterTask(t)
  await rig.start()
  project.write({ other: 'written by the task' })
  await rig.snapshots.close()
  // As a kill in the middle of a snapshot leaves it.
  const [store] = fs.globSync(join(homeDir, 'snapshots/*'))
  fs.renameSync(join(store, 'cache.json'), join(store, 'index.lock'))
  const next = open()
  await assert.rejects(next.undo(), { values: { reason: 'interrupted' } })
  await next.run(() => project.write({ other: 'again' }))
  await next.undo()
  assert.equal(project.read('other'), 'written by the task')
})
