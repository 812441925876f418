// The file routes: where they look, what they find, and what they may change.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../../support/wait.js'

/** 你好 in GBK. */
const GBK = Buffer.from('c4e3bac3', 'hex')

export function fileCases(world, secret) {
  const text = async (route, name) =>
    (await world.http('GET', `${route}/download?path=${encodeURIComponent(name)}`)).text()
  const paths = async route => (await world.rest('GET', route)).entries.map(entry => entry.path)
  async function project(files) {
    const { id, path: root } = await world.workspace(undefined, files)
    return { root, id, route: `/workspaces/${id}/files` }
  }

  it("follows the agent's working directory", async () => {
    const cwd = world.folder(undefined, { 'notes.txt': 'top', 'sub/notes.txt': 'inner' })
    const id = await world.session('移动', { cwd })
    const route = `/sessions/${id}/files`
    await world.rest('POST', `/sessions/${id}/prompt`, { prompt: '[[tool working_directory {"cd":"sub"}]]' })
    assert.deepEqual([await text(route, 'notes.txt'), await text(route, '../notes.txt')], ['inner', 'top'])
    assert.deepEqual(await paths(`${route}?search=notes`), ['notes.txt'])
    assert.equal((await world.http('GET', `${route}?path=../..`)).status, 400)
    await world.rest('POST', `${route}?filename=new.json`, { kept: true })
    assert.equal(fs.readFileSync(path.join(cwd, 'sub/new.json'), 'utf8'), '{"kept":true}')
    fs.rmSync(path.join(cwd, 'sub'), { recursive: true })
    assert.equal(await text(route, 'notes.txt'), 'top')
    fs.rmSync(cwd, { recursive: true })
    assert.match((await (await world.http('GET', route)).json()).error, /目录不存在/)
  })

  it('opens every path that it lists, whatever the secrets are', async () => {
    const { route, root } = await project({ 'test/test.js': 'plain', [`${secret}/${secret}.log`]: 'named' })
    assert.deepEqual((await paths(route)).sort(), ['***', 'test'])
    for (const [folder, content] of [
      ['test', 'plain'],
      ['***', 'named'],
    ]) {
      assert.equal(await text(route, (await paths(`${route}?path=${folder}`))[0]), content)
    }
    assert.equal(await text(route, `"${path.join(root, 'test/test.js')}"`), 'plain')
    assert.equal((await world.rest('POST', '/workspaces', { path: `"${root}"` })).created, false)
  })

  it('finds a file by name, the best fit and the latest first, without what Git ignores', async () => {
    const names = [
      'a/session.js',
      'b/session.js',
      'b/session.json',
      'c/old-session.js',
      'out/session.js',
      'README.md',
      'a/README.md',
    ]
    const { route, root } = await project({
      '.gitignore': 'out',
      ...Object.fromEntries(names.map(name => [name, 'x'])),
    })
    execFileSync('git', ['init', '-q'], { cwd: root })
    for (const [at, name] of names.entries()) fs.utimesSync(path.join(root, name), 1000 + at, 1000 + at)
    // A search that has waited 1.5 s for Git goes on without it, and so without its ignore rules.
    const find = name =>
      until(async () => {
        const found = await paths(`${route}?search=${name}`)
        return !found.includes('out/session.js') && found
      }, 'a search without the ignored file')
    assert.deepEqual(await find('Session js'), ['b/session.js', 'a/session.js'])
    assert.deepEqual(await find('a/session.js'), ['a/session.js'])
    assert.deepEqual(await find('session'), ['b/session.json', 'b/session.js', 'a/session.js'])
    assert.deepEqual(
      [await find('readme'), await find('old'), await find('absent')],
      [['README.md'], ['c/old-session.js'], []],
    )
  })

  it('says so when too many files fit for all to be compared', async () => {
    const { route } = await project(Object.fromEntries(Array.from({ length: 2001 }, (_, at) => [`log${at}`, ''])))
    const find = name => world.rest('GET', `${route}?search=${name}&limit=1`)
    assert.deepEqual([(await find('log')).complete, (await find('log2000')).complete], [false, true])
  })

  it("adds lines to a text file in the file's own style, and to nothing else", async () => {
    const files = {
      'a.md': 'one',
      'win.txt': 'one\r\n',
      'gbk.txt': GBK,
      'late.txt': Buffer.concat([Buffer.alloc(200_000, 'a '), GBK]),
      'a.png': Buffer.from([0, 1]),
      '.git/config': '',
    }
    const { route, root } = await project(files)
    const outside = path.join(world.folder(undefined, { 'x.txt': 'x' }), 'x.txt')
    fs.symlinkSync(outside, path.join(root, 'link.txt'))
    const add = async (name, content = 'two') =>
      (await world.http('POST', `${route}/append`, { path: name, content })).status
    const read = name => fs.readFileSync(path.join(root, name))
    assert.deepEqual(await Promise.all([add('a.md'), add('a.md'), add('win.txt', 'two\n三')]), [200, 200, 200])
    assert.deepEqual([String(read('a.md')), String(read('win.txt'))], ['one\ntwo\ntwo\n', 'one\r\ntwo\r\n三\r\n'])
    const refused = ['gbk.txt', 'late.txt', 'a.png', '.git/config', 'link.txt', 'absent.txt']
    assert.deepEqual(await Promise.all(refused.map(name => add(name))), [400, 400, 400, 403, 400, 404])
    assert.deepEqual([read('gbk.txt'), read('.git/config').length, String(read('link.txt'))], [GBK, 0, 'x'])
  })

  it('calls no file UTF-8 that is not', async () => {
    const { route } = await project({ 'gbk.txt': GBK, 'utf8.txt': '你好' })
    const typeOf = async name => (await world.http('GET', `${route}/download?path=${name}`)).headers.get('content-type')
    assert.deepEqual([await typeOf('gbk.txt'), await typeOf('utf8.txt')], ['text/plain', 'text/plain; charset=utf-8'])
  })
}
