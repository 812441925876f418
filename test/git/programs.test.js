import assert from 'node:assert/strict'
import fs from 'node:fs'
import { delimiter, join } from 'node:path'
import { test } from 'node:test'
import { projectFiles } from '../../src/git/listing.ts'
import { repoStatus } from '../../src/git/status.ts'
import { folderAt, readTree, scratch } from './project.js'
import { openRig } from './rig.js'

/** Programs that only leave a mark with their name. */
function markers(base) {
  const marks = folderAt(join(base, 'marks'))
  const script = name => `#!/bin/sh\n: > '${marks.at(name)}'\nexit 1\n`
  return {
    ran: () => fs.readdirSync(marks.root).sort(),
    program(name, file = join(base, name)) {
      fs.mkdirSync(join(file, '..'), { recursive: true })
      fs.writeFileSync(file, script(name), { mode: 0o755 })
      return file
    },
  }
}

function tryGit(folder, ...args) {
  try {
    folder.git(...args)
  } catch {
    // The programs fail on purpose, and Git with them.
  }
}

test('nothing that a project or its submodule names is run, though plain Git runs it', async t => {
  const { base, project, homeDir } = scratch(t)
  const { program, ran } = markers(base)
  const attributes = '*.txt filter=one diff=one\n*.md filter=two\n'
  const module = folderAt(project.at('module'))
  module.commit({ '.gitattributes': attributes, 'm.txt': 'old' })
  project.commit({ '.gitattributes': attributes, 'a.txt': 'old', 'b.md': 'old' })
  project.write({ 'a.txt': 'new', 'b.md': 'new', 'module/m.txt': 'new' })
  for (const hook of ['post-index-change', 'post-checkout', 'reference-transaction']) {
    program('hook', project.at(`.git/hooks/${hook}`))
  }
  project.write({ '.git/more': `[filter "two"]\nclean = ${program('included')}\n` })
  const settings = {
    'include.path': 'more',
    'core.fsmonitor': program('fsmonitor'),
    'core.pager': program('pager'),
    'filter.one.clean': program('clean'),
    'filter.one.smudge': program('smudge'),
    'diff.one.textconv': program('textconv'),
    'diff.external': program('external'),
  }
  for (const setting of Object.entries(settings)) project.git('config', ...setting)
  module.git('config', 'filter.one.clean', program('module'))
  module.git('config', 'core.fsmonitor', program('module-fsmonitor'))
  const before = readTree(project.root)

  const { uncommitted } = await repoStatus(project.root, homeDir)
  assert.deepEqual(
    uncommitted.map(({ path }) => path),
    ['a.txt', 'b.md', 'module/m.txt'],
  )
  assert.equal((await projectFiles(project.root, homeDir)).length, 5)
  const rig = openRig(homeDir, { main: project.root })
  await rig.run(() => project.write({ 'a.txt': 'newer', 'module/m.txt': 'newer' }))
  await rig.undo()
  await rig.snapshots.close()
  assert.deepEqual(readTree(project.root), before)
  assert.deepEqual(ran(), [])

  for (const args of [['status'], ['diff'], ['diff', '--no-ext-diff'], ['add', '-A']]) tryGit(project, ...args)
  assert.deepEqual(ran(), [
    'clean',
    'external',
    'fsmonitor',
    'hook',
    'included',
    'module',
    'module-fsmonitor',
    'smudge',
    'textconv',
  ])
})

test('a partial clone that lacks an object does not fetch it', async t => {
  const { base, project, homeDir } = scratch(t)
  const { program, ran } = markers(base)
  project.commit({ 'a.txt': 'old' })
  const id = project.git('rev-parse', 'HEAD:a.txt').trim()
  project.remove(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`)
  project.write({ 'a.txt': 'changed' })
  const remote = { url: base, promisor: 'true', uploadpack: program('fetch') }
  for (const [key, value] of Object.entries(remote)) project.git('config', `remote.origin.${key}`, value)
  await assert.rejects(repoStatus(project.root, homeDir), { code: 'gitFailed' })
  assert.deepEqual(ran(), [])
})

test("a git in the project is not run, and DSH's own Git variables are not passed on", async t => {
  const { base, project, homeDir } = scratch(t)
  const { program, ran } = markers(base)
  project.commit({ '.gitignore': 'git\n' })
  for (const path of ['git', 'bin/git', '../node_modules/.bin/git']) program('git', project.at(path))
  const { PATH } = process.env
  t.after(() => {
    process.env.PATH = PATH
    delete process.env.GIT_DIR
  })
  process.env.PATH = ['', '.', project.at('bin'), join(base, 'node_modules/.bin'), PATH].join(delimiter)
  process.env.GIT_DIR = base
  assert.equal((await repoStatus(project.root, homeDir)).branch, 'main')
  assert.deepEqual(ran(), [])
})
