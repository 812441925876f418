import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { folderAt, readTree, scratch } from './project.js'
import { openRig } from './rig.js'

const SEED = Number(process.env.UNDO_SEED ?? 20_260_214)
const RUNS = Number(process.env.UNDO_RUNS ?? 12)

const raw = name => Buffer.from(name).toString('latin1')
// Few names, so that files, links and folders often take each other's places. The last is 中文 in GBK.
const NAMES = ['a', 'src', 'b.txt', raw('说明 文档.md'), '-x *"\n\t', 'c.utf16', '\xd6\xd0\xce\xc4']
const ATTRIBUTES = '* text=auto eol=crlf ident\n*.utf16 working-tree-encoding=UTF-16\n'
const LONG_AGO = new Date(2001, 0)

const path = fc
  .tuple(fc.constantFrom('', '', 'vendor/lib/'), fc.array(fc.constantFrom(...NAMES), { minLength: 1, maxLength: 3 }))
  .map(([folder, names]) => folder + names.join('/'))
const content = fc.oneof(
  fc.constantFrom('', 'one\r\ntwo\r\n', 'one\ntwo\n', 'two\none\n', 'mixed\r\nends\n\r', '$Id: kept $\n', '你好\n'),
  fc.uint8Array({ minLength: 1, maxLength: 200 }).map(bytes => Buffer.from([0, ...bytes])),
)
const existing = fc.nat()
const step = (kind, parts) => fc.record({ kind: fc.constant(kind), ...parts })
const steps = minLength =>
  fc.array(
    fc.oneof(
      step('create', { path, content }),
      step('create', { path, content }),
      step('edit', { existing, content }),
      step('remove', { existing }),
      step('rename', { existing, path }),
      step('chmod', { existing, mode: fc.constantFrom(0o755, 0o644, 0o600, 0o700, 0o664) }),
      step('link', { path, target: fc.constantFrom('a', 'nowhere', '../outside', '说明') }),
      step('folder', { path }),
    ),
    { minLength, maxLength: minLength + 8 },
  )

/** Makes each step, first clearing whatever is in its way. `seen` gathers the kinds that took effect. */
function perform(root, list, seen = new Set()) {
  const at = name => Buffer.concat([Buffer.from(`${root}/`), Buffer.from(name, 'latin1')])
  function remove(name) {
    if (!fs.lstatSync(at(name), { throwIfNoEntry: false })?.isDirectory()) {
      if (fs.lstatSync(at(name), { throwIfNoEntry: false })) fs.unlinkSync(at(name))
      return
    }
    for (const child of fs.readdirSync(at(name), 'latin1')) remove(`${name}/${child}`)
    fs.rmdirSync(at(name))
  }
  function clear(name) {
    const parts = name.split('/')
    for (let depth = 1; depth < parts.length; depth++) {
      const parent = parts.slice(0, depth).join('/')
      if (fs.lstatSync(at(parent), { throwIfNoEntry: false })?.isDirectory()) continue
      remove(parent)
      fs.mkdirSync(at(parent))
    }
    remove(name)
    return at(name)
  }
  for (const { kind, path, content, existing, mode, target } of list) {
    const filesOnly = kind === 'edit' || kind === 'chmod'
    const choices = Object.entries(readTree(root))
      .filter(([name, value]) => !/(^|\/)\.git|^vendor(\/lib)?$/.test(name) && (!filesOnly || /^\d/.test(value)))
      .map(([name]) => name)
    const chosen = choices[existing % choices.length]
    if (existing !== undefined && !chosen) continue
    if (kind === 'create') fs.writeFileSync(clear(path), content)
    if (kind === 'link') fs.symlinkSync(target, clear(path))
    if (kind === 'folder') fs.mkdirSync(clear(path))
    if (kind === 'remove') remove(chosen)
    if (kind === 'chmod') fs.chmodSync(at(chosen), mode)
    if (kind === 'edit') fs.writeFileSync(at(chosen), content)
    if (kind === 'rename') {
      fs.renameSync(at(chosen), at('moving'))
      fs.renameSync(at('moving'), clear(path))
    }
    // With one time on every file, only the content can tell that it changed.
    if (kind === 'edit' || kind === 'create') fs.utimesSync(at(chosen ?? path), LONG_AGO, LONG_AGO)
    seen.add(kind)
  }
}

test('undo and redo give back the tree byte for byte, with .git untouched', async t => {
  const seen = new Set()
  const scenario = fc.record({
    place: fc.constantFrom('top', 'top', 'subfolder', 'no repository'),
    committed: steps(6),
    staged: steps(1),
    dirty: steps(2),
    tasks: fc.array(steps(5), { minLength: 1, maxLength: 2 }),
  })
  const property = fc.asyncProperty(scenario, async ({ place, committed, staged, dirty, tasks }) => {
    const { base, homeDir, project } = scratch(t)
    const session = folderAt(project.at(place === 'subfolder' ? '应用' : '.'))
    folderAt(`${base}/outside`).write({ a: 'not ours' })
    folderAt(session.at('vendor/lib')).commit({ 'b.txt': 'nested\n' })
    perform(session.root, committed)
    if (place !== 'no repository') {
      project.commit()
      perform(session.root, staged)
      project.git('add', '-A')
      project.git('config', 'core.autocrlf', 'true')
    }
    session.write({ '.gitattributes': ATTRIBUTES })
    perform(session.root, dirty)

    const rig = openRig(homeDir, { main: session.root })
    const everything = () => ({ project: readTree(project.root), outside: readTree(`${base}/outside`) })
    const states = [everything()]
    for (const [number, task] of tasks.entries()) {
      await rig.run(() => {
        perform(session.root, task, seen)
        session.write({ '.git-task': `${number}` })
      })
      states.push(everything())
    }
    for (const state of states.slice(0, -1).reverse()) {
      await rig.undo()
      assert.deepEqual(everything(), state)
    }
    for (const state of states.slice(1)) {
      await rig.redo()
      assert.deepEqual(everything(), state)
    }
    await rig.snapshots.close()
    assert.deepEqual(rig.warnings(), [])
    seen.add(place)
  })
  await fc.assert(property, { seed: SEED, numRuns: RUNS, endOnFailure: true })
  assert.equal(seen.size, 10, `every kind of step and place came up: ${[...seen]}`)
})
