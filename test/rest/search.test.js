import assert from 'node:assert/strict'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { test } from 'node:test'
import { findFiles } from '../../src/dshapi/files/list.ts'
import { writtenFileName } from '../../src/voice/file-name.ts'

test('with no Git, a search walks the project itself, past libraries, links and DSH’s home', async t => {
  const top = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'xz-search-')))
  const { PATH } = process.env
  t.after(() => {
    process.env.PATH = PATH
    fs.rmSync(top, { recursive: true })
  })
  const root = path.join(top, 'project')
  for (const folder of ['project/src/deep', 'project/node_modules/x', 'project/home', 'outside']) {
    fs.mkdirSync(path.join(top, folder), { recursive: true })
    fs.writeFileSync(path.join(top, folder, 'index.js'), '')
  }
  fs.symlinkSync(path.join(top, 'outside'), path.join(root, 'link'), 'junction')
  const homeDir = path.join(root, 'home')
  const scope = { config: { homeDir }, homes: async () => [homeDir], reaches: () => true }
  process.env.PATH = top
  // A walk is cut short after 1.5 s, which a stalled machine must not use up.
  t.mock.method(performance, 'now', () => 0)
  const { entries, complete } = await findFiles({ scope }, { cwd: root, root }, root, 'index js')
  assert.deepEqual([entries.map(entry => entry.path), complete], [['src/deep/index.js'], true])
})

test('spoken punctuation leaves a file name, and the same characters stay where they are part of it', () => {
  const said = [
    'main 点 py 那个文件',
    'the package dash lock dot json file',
    '点 gitignore',
    '要点.md',
    '埋点方案',
    'dot',
  ]
  const written = ['main py', 'package lock json', 'gitignore', '要点.md', '埋点方案', 'dot']
  assert.deepEqual(said.map(writtenFileName), written)
})
