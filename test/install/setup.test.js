import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { stagePackage } from '../../scripts/build.js'
import { CACHE, cached, capture, ROOT, remove } from '../../scripts/system.js'
import { temporaryFolder } from '../support/dsh.js'

function cacheName(t) {
  const name = `test-${randomUUID()}`
  t.after(() => remove(path.join(CACHE, name)))
  return name
}

const filling = text => folder => fs.promises.writeFile(path.join(folder, 'content'), text)
const contentOf = folder => fs.readFileSync(path.join(folder, 'content'), 'utf8')
const entriesOf = name => fs.readdirSync(path.join(CACHE, name)).sort()

test('set-ups that race agree on one folder, and it is not filled again', async t => {
  const name = cacheName(t)
  const folders = await Promise.all(['a', 'b', 'c'].map(text => cached(name, filling(text))))
  assert.equal(new Set(folders).size, 1)
  assert.deepEqual(entriesOf(name), [path.basename(folders[0]), 'ready'])
  assert.equal(await cached(name, filling('again')), folders[0])
  assert.match(contentOf(folders[0]), /^[abc]$/)
})

test('a set-up that failed or was killed is neither used nor left behind', async t => {
  const name = cacheName(t)
  const system = new URL('../../scripts/system.js', import.meta.url)
  const dying = `(await import('${system}')).cached('${name}', () => process.kill(process.pid, 'SIGKILL'))`
  await assert.rejects(capture(process.execPath, ['--input-type=module', '--eval', dying]))
  assert.equal(entriesOf(name).length, 1)
  await assert.rejects(
    cached(name, () => Promise.reject(new Error('no network'))),
    /no network/,
  )
  const folder = await cached(name, filling('whole'))
  assert.equal(contentOf(folder), 'whole')
  assert.deepEqual(entriesOf(name), [path.basename(folder), 'ready'])
})

test('the build holds our own code alone, and imports only what an install provides', async () => {
  const folder = await stagePackage(temporaryFolder('package'))
  const { dependencies } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'))
  const files = new Map(
    fs
      .globSync('lib/**/*.js', { cwd: folder })
      .map(name => [path.basename(name), fs.readFileSync(path.join(folder, name), 'utf8')]),
  )
  for (const [name, text] of files) {
    for (const unwanted of [ROOT, 'devDependencies', '// node_modules/']) {
      assert.ok(!text.includes(unwanted), `${name} holds ${unwanted}`)
    }
  }
  const namesIn = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, name]) => name))].sort()
  const imported = namesIn(
    [...files.values()].join('\n'),
    /(?:^import |^[^\s/].* from |\bimport\()"((?!node:)(?:@[\w-]+\/)?[\w-]+)/gm,
  )
  assert.deepEqual(imported, Object.keys(dependencies).sort())
  assert.deepEqual(namesIn(files.get('client.js'), /\brequire\("([^"]+)"\)/g), ['react', 'react/jsx-runtime'])
  assert.match(files.get('cli.js'), /^#!\/usr\/bin\/env node\n(?!#!)/)
})
