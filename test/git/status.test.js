import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { projectFiles } from '../../src/git/listing.ts'
import { repoStatus } from '../../src/git/status.ts'
import { folderAt, readTree, scratch } from './project.js'

const LONG_AGO = new Date(2001, 0)

test('gives the branch and each uncommitted file with its lines, and leaves .git as it was', async t => {
  const { project, homeDir } = scratch(t)
  const moved = 'one\ntwo\nthree\n'
  project.commit({
    '.gitignore': '*.log\n',
    'a.txt': '1\n2\n',
    gone: 'x\n',
    old: moved,
    'same.bin': '\0',
    'b.bin': '\0',
  })
  project.git('checkout', '-qb', '功能/登录')
  project.git('mv', 'old', 'new')
  project.git('update-index', '--split-index')
  project.remove('gone')
  project.write({ 'a.txt': '1\n3\n4\n', '文档/说明.md': '一\n二', 'b.bin': '\0\0', 'debug.log': '' })
  fs.utimesSync(project.at('same.bin'), LONG_AGO, LONG_AGO)
  const before = readTree(project.root)

  const { branch, uncommitted } = await repoStatus(project.root, homeDir)
  assert.equal(branch, '功能/登录')
  assert.deepEqual(uncommitted, [
    { path: 'a.txt', kind: 'modified', added: 2, removed: 1 },
    { path: 'b.bin', kind: 'modified' },
    { path: 'gone', kind: 'deleted', added: 0, removed: 1 },
    { path: 'new', kind: 'renamed', from: 'old', added: 0, removed: 0 },
    { path: '文档/说明.md', kind: 'added', added: 2, removed: 0 },
  ])
  assert.deepEqual(readTree(project.root), before)
  assert.deepEqual(fs.readdirSync(join(homeDir, 'git-scratch')), [])
})

test('tells of no repository, no commit, a detached HEAD, a linked work tree and a subfolder', async t => {
  const { base, project, homeDir } = scratch(t)
  const status = folder => repoStatus(folder, homeDir)
  assert.equal(await status(project.root), undefined)
  project.git('init', '-q', '-b', 'main', '--object-format=sha256')
  project.write({ '.gitignore': '*' })
  assert.equal((await status(project.root)).branch, 'main')
  project.remove('.gitignore')
  project.write({ 'app/a': '1\n', 'other/b': '1\n' })
  project.git('add', 'app')
  const unborn = await status(project.root)
  assert.deepEqual([unborn.branch, unborn.commit, unborn.uncommitted.length], ['main', undefined, 2])

  project.commit()
  project.write({ 'app/a': '2\n', 'app/c': '', 'other/b': '2\n', 'other/d': '' })
  const paths = async folder => (await status(folder)).uncommitted.map(({ path }) => path)
  assert.deepEqual(await paths(project.at('app')), ['a', 'c'])
  project.git('worktree', 'add', '-q', '--detach', join(base, 'linked'))
  const commit = project.git('rev-parse', 'HEAD').trim()
  assert.deepEqual(await status(join(base, 'linked')), { commit, branch: undefined, uncommitted: [] })
})

test('never calls it clean while the index or a submodule holds a change, or Git ignores the folder', async t => {
  const { base, project, homeDir } = scratch(t)
  const module = folderAt(project.at('模块'))
  for (const folder of [module, folderAt(project.at('linked')), folderAt(join(base, 'outside'))])
    folder.commit({ m: '1\n' })
  project.commit({ a: '1\n', '.gitignore': 'play\n' })
  project.write({ a: '2\n', 'play/x': '', '../outside/private': '' })
  project.git('add', 'a')
  project.write({ a: '1\n', '模块/m': '2\n' })
  project.remove('linked')
  fs.symlinkSync(join(base, 'outside'), project.at('linked'))
  assert.deepEqual(
    (await repoStatus(project.root, homeDir)).uncommitted.map(({ path }) => path),
    ['linked', 'a', '模块/m'],
  )
  assert.equal(await repoStatus(project.at('play'), homeDir), undefined)
})

test("follows the project's autocrlf, so a touched file is not called changed", async t => {
  const { project, homeDir } = scratch(t)
  project.commit({ 'a.txt': '1\n' })
  project.git('config', 'core.autocrlf', 'true')
  project.remove('a.txt')
  project.git('checkout', 'a.txt')
  fs.utimesSync(project.at('a.txt'), LONG_AGO, LONG_AGO)
  assert.deepEqual((await repoStatus(project.root, homeDir)).uncommitted, [])
})

test('lists files in nested repositories, subfolders and plain folders, without the ignored ones', async t => {
  const { base, project, homeDir } = scratch(t)
  const list = async folder => (await projectFiles(folder, homeDir)).sort()
  project.commit({ '.gitignore': '*.log\nplay/\n', 'app/登录.js': '', 'app/gone.js': '' })
  project.remove('app/gone.js')
  project.write({ 'app/new.js': '', 'app/a.log': '', 'play/deep/x.js': '', '.git/info/exclude': 'mine\n', mine: '' })
  folderAt(project.at('app/lib')).commit({ '.gitignore': 'out\n', 'b.js': '', out: '' })
  assert.deepEqual(await list(project.at('app')), ['lib/.gitignore', 'lib/b.js', 'new.js', '登录.js'])
  assert.equal((await list(project.root)).length, 5)
  assert.deepEqual(await list(project.at('play')), ['deep/x.js'])
  assert.deepEqual(await list(project.at('play/deep')), ['x.js'])
  folderAt(join(base, 'plain')).write({ '.gitignore': 'b', a: '', b: '' })
  assert.deepEqual(await list(join(base, 'plain')), ['.gitignore', 'a'])
})
