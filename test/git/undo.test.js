import assert from 'node:assert/strict'
import fs from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { prune } from '../../src/git/prune.ts'
import { Stores } from '../../src/git/store.ts'
import { folderAt, readTree, scratch } from './project.js'
import { occupyStore, openRig } from './rig.js'

const paths = ({ files }) => files.map(({ path }) => path)

function setUp(t, files = { a: 'a1', b: 'b1' }, home = undefined) {
  const { base, project, homeDir } = scratch(t)
  project.commit(files)
  const folders = { main: project.root, inner: project.at('inner'), apart: join(base, 'apart') }
  const rig = openRig(home ? project.at(home) : homeDir, folders)
  t.after(() => rig.snapshots.close())
  /** Asserts the refusal, that the person was not asked first, and that nothing changed. */
  async function refuses(direction, expected) {
    const before = readTree(project.root)
    await assert.rejects(rig[direction](assert.fail), expected)
    assert.deepEqual(readTree(project.root), before)
  }
  return { base, project, homeDir, rig, refuses }
}

test('undo asks first, tells the agent, and a second one goes further back and never forward', async t => {
  const { project, rig, refuses } = setUp(t)
  await refuses('undo', { values: { reason: 'notKept' } })
  await rig.run(() => {})
  await refuses('undo', { code: 'nothingToUndo' })
  await rig.run(() => project.write({ a: 'a2' }))
  project.write({ byHand: 'between the tasks' })
  await rig.run(() => project.write({ b: 'b2' }), { queued: true })
  await rig.run(() => {})
  await refuses('redo', { code: 'nothingToRedo' })
  const { files, earlier } = await rig.snapshots.changes('main')
  assert.deepEqual([files, earlier], [[{ path: 'b', kind: 'modified', added: 1, removed: 1 }], true])

  await assert.rejects(
    rig.undo(() => assert.fail('not yet')),
    /not yet/,
  )
  assert.equal(project.read('b'), 'b2')
  assert.equal((await rig.undo()).earlier, 'laterUnchanged')
  assert.match(rig.notes[0].words, /undid.*\["b"\]/)
  assert.equal((await rig.snapshots.changes('main')).state, 'undone')
  const second = await rig.undo()
  assert.deepEqual([paths(second), second.earlier], [['a'], 'laterUndone'])
  await refuses('undo', { code: 'undoneAlready' })
  assert.deepEqual(['a', 'b', 'byHand'].map(project.read), ['a1', 'b1', 'between the tasks'])
  assert.deepEqual(paths(await rig.redo()), ['a'])
  project.write({ b: 'by hand' })
  await refuses('redo', { values: { paths: ['b'] } })
})

test('a file that changed since is named, and other later work is kept', async t => {
  const { base, project, rig, refuses } = setUp(t, { a: 'a1', 'src/b': 'b1', gone: 'g', swap: 'file' })
  await rig.run(() => {
    for (const path of ['gone', 'swap']) project.remove(path)
    project.write({ a: 'a2', 'src/b': 'b2', 'new/c': 'c', 'swap/d': 'd' })
  })
  const conflict = (...paths) => refuses('undo', { code: 'undoFilesChanged', values: { paths } })
  const { mtime } = fs.statSync(project.at('a'))
  project.write({ a: 'a3', gone: 'made again', 'swap/mine': '' })
  fs.utimesSync(project.at('a'), mtime, mtime)
  await conflict('a', 'gone', 'swap/mine')
  for (const path of ['gone', 'swap/mine']) project.remove(path)
  project.write({ a: 'a2' })

  // The same content, but behind a link that leads out of the project.
  fs.renameSync(project.at('src'), join(base, 'outside'))
  fs.symlinkSync(join(base, 'outside'), project.at('src'))
  await conflict('src/b', 'src')
  fs.unlinkSync(project.at('src'))
  fs.renameSync(join(base, 'outside'), project.at('src'))

  project.write({ 'new/mine': 'later' })
  await rig.undo()
  assert.deepEqual([project.has('new/c'), project.read('new/mine'), project.read('swap')], [false, 'later', 'file'])
})

test('refuses once HEAD has moved, here or in a nested repository that holds one of the files', async t => {
  const { project, rig, refuses } = setUp(t)
  const [used, unused] = ['used', 'unused'].map(name => folderAt(project.at(name)))
  for (const nested of [used, unused]) nested.commit({ n: 'n1' })
  await rig.run(() => {
    project.git('checkout', '-qb', 'fix')
    project.write({ a: 'a2', 'used/n': 'n2' })
  })
  project.git('checkout', '-q', 'main')
  await refuses('undo', { code: 'undoHeadMoved' })
  project.git('checkout', '-q', 'fix')
  used.commit()
  await refuses('undo', { code: 'undoHeadMoved' })
  used.git('reset', '-q', 'HEAD~')
  unused.commit()
  assert.deepEqual(paths(await rig.undo()), ['a', 'used/n'])
  await rig.run(() => project.commit({ a: 'committed by the task' }))
  await refuses('undo', { code: 'undoHeadMoved' })
})

test('refuses while a task runs, and when another session shared the folder', async t => {
  const { project, rig, refuses } = setUp(t)
  const settle = await rig.start()
  project.write({ a: 'a2' })
  await refuses('undo', { code: 'undoStillRunning' })
  const soFar = await rig.snapshots.changes('main')
  assert.deepEqual([paths(soFar), soFar.state], [['a'], 'running'])
  await rig.run(() => {}, { sessionId: 'apart', spoken: false })
  await rig.run(() => {}, { sessionId: 'inner', spoken: false, tools: false })
  await rig.run(() => project.write({ b: 'b2' }), { queued: true })
  settle()
  const settleOther = await rig.start({ sessionId: 'inner', spoken: false })
  await refuses('undo', { code: 'undoRivalRunning' })
  settleOther()
  const both = await rig.undo()
  assert.deepEqual([paths(both), both.tasks], [['a', 'b'], 2])

  await rig.run(() => rig.run(() => project.write({ 'inner/x': '' }), { sessionId: 'inner', spoken: false }))
  await refuses('undo', { code: 'undoRivalWorked' })
  assert.equal((await rig.snapshots.changes('main')).shared, true)
  await rig.run(() => rig.run(() => project.write({ a: 'a3' })), { sessionId: 'inner', spoken: false })
  await refuses('undo', { code: 'undoRivalWorked' })
})

test('a later task from the keyboard is stepped over only if it left the project as it was', async t => {
  const { project, rig, refuses } = setUp(t)
  await rig.run(() => project.write({ a: 'a2' }))
  await rig.run(() => project.write({ b: 'b2' }), { spoken: false })
  await refuses('undo', { values: { reason: 'notSpoken' } })
  assert.equal(await rig.snapshots.changes('main'), 'notSpoken')
  project.write({ b: 'b1' })
  assert.deepEqual(paths(await rig.undo()), ['a'])
})

test('ignored files stay, whatever the task does to the rules, and tracked ones come back', async t => {
  const { project, rig } = setUp(t, { 'dist/tracked': 't1' })
  project.write({ '.gitignore': '.env\ndist/\n*.log\n', '.env': 'KEY=1', 'dist/out': 'o1', 'old.log': '' })
  project.write({ 'logs/a.log': '', notes: 'n1' })
  await rig.run(() => {
    project.write({ '.gitignore': 'notes\n*.log\n', notes: 'n2', 'dist/tracked': 't2', 'dist/out': 'o2' })
    project.write({ 'logs/readme': '', 'made/b.log': '', 'made/c': '' })
    project.remove('old.log')
  })
  const undone = await rig.undo()
  assert.deepEqual(paths(undone), ['.gitignore', 'dist/tracked', 'logs/readme', 'made/c', 'notes'])
  assert.deepEqual(undone.notKept, ['old.log'])
  assert.deepEqual(['.env', 'dist/out', 'dist/tracked', 'notes'].map(project.read), ['KEY=1', 'o2', 't1', 'n1'])
  assert.deepEqual(fs.readdirSync(project.at('made')), ['b.log'])
})

test('an ignored file or folder that the task moved is not deleted as if it were new', async t => {
  const { project, rig } = setUp(t, { a: 'a1', '.gitignore': '.env\n/data\n/cache\n' })
  project.write({ '.env': 'KEY=1', 'data/deep/db': 'the only copy', 'cache/x': '' })
  await rig.run(() => {
    project.remove('cache')
    project.write({ a: 'a2', 'made/new': '' })
    fs.renameSync(project.at('.env'), project.at('env.txt'))
    fs.renameSync(project.at('data'), project.at('made/store'))
  })
  assert.deepEqual((await rig.snapshots.changes('main')).files.slice(2), [
    { path: 'env.txt', kind: 'renamed', from: '.env' },
    { path: 'cache', kind: 'deleted' },
    { path: 'made/store', kind: 'renamed', from: 'data' },
  ])
  const undone = await rig.undo()
  assert.deepEqual(
    [paths(undone), undone.notKept],
    [
      ['a', 'made/new'],
      ['.env', 'cache', 'data'],
    ],
  )
  assert.deepEqual(['env.txt', 'made/store/deep/db'].map(project.read), ['KEY=1', 'the only copy'])
})

test('no undo removes the only copy of a file that the task moved in', async t => {
  const { project, rig } = setUp(t, { a: 'a1', old: 'o1', 'app/x': '', '.gitignore': '.env\n/data\n' })
  project.write({ '.env': 'KEY=1', 'app/.env': 'KEY=2', 'data/app.db': 'rows', '../outside': 'mine' })
  const move = (from, to) => fs.renameSync(project.at(from), project.at(to))
  await rig.run(() => {
    move('.env', '.env.bak')
    move('data/app.db', 'app.db')
    move('../outside', 'inside')
    move('app', 'web')
    move('old', 'renamed')
    project.write({ a: 'a2', '.env': 'KEY=', renamed: 'nothing like the old one' })
  })
  const { files } = await rig.snapshots.changes('main')
  assert.deepEqual(files.at(-1), { path: 'web/.env', kind: 'renamed', from: 'app/.env' })
  assert.deepEqual((await rig.undo()).notKept.toSorted(), ['.env', 'app.db', 'app/.env', 'inside'])
  assert.deepEqual(['.env.bak', 'app.db', 'inside', 'a', 'old'].map(project.read), [
    'KEY=1',
    'rows',
    'mine',
    'a1',
    'o1',
  ])
  assert.equal(project.has('renamed'), false)

  await rig.run(async () => {
    move('.env', 'a')
    await rig.snapshots.changes('main')
  })
  await assert.rejects(rig.undo(), { code: 'undoOnlyCopy' })
  assert.equal(project.read('a'), 'KEY=')
})

test('a task that only touched what no snapshot holds is not said to have changed nothing', async t => {
  const { project, rig } = setUp(t, { a: 'a1', '.gitignore': '.env' })
  project.write({ '.env': 'KEY=1' })
  await rig.run(() => project.write({ a: 'a2' }))
  await rig.run(() => {
    project.remove('.env')
    project.write({ big: '' })
    fs.truncateSync(project.at('big'), 33 << 20)
  })
  const { files, earlier, notKept } = await rig.snapshots.changes('main')
  assert.deepEqual(files, [
    { path: 'big', kind: 'added' },
    { path: '.env', kind: 'deleted' },
  ])
  assert.deepEqual([earlier, notKept], [false, 2])
  const undone = await rig.undo()
  assert.deepEqual([paths(undone), undone.earlier, undone.notKept], [['a'], 'laterUnchanged', []])
})

test("a session in the plugin's own folder gets no snapshot", async t => {
  const { project, rig } = setUp(t, { a: 'a1' }, '.')
  await rig.run(() => project.write({ a: 'a2' }))
  assert.equal(project.has('snapshots'), false)
  await assert.rejects(rig.undo(), { values: { reason: 'dshFolder' } })
})

test('tells of large files and of repositories that it cannot take back', async t => {
  const { project, rig } = setUp(t)
  project.write({ big: '', still: '' })
  for (const path of ['big', 'still']) fs.truncateSync(project.at(path), 33 << 20)
  folderAt(project.at('lib')).commit({ l: 'l1' })
  await rig.run(() => {
    project.write({ big: 'small now' })
    project.remove('lib')
    folderAt(project.at('clone')).commit({ c: 'c1' })
  })
  const undone = await rig.undo()
  assert.deepEqual(
    [paths(undone), undone.notKept, undone.repositories],
    [['clone/c', 'lib/l'], ['big'], ['lib', 'clone']],
  )
  assert.deepEqual([project.read('big'), project.read('lib/l')], ['small now', 'l1'])
  assert.deepEqual(fs.readdirSync(project.at('clone')), ['.git'])
})

test("the store is private, and leaves out the plugin's own folder when that lies in the project", async t => {
  const { project, rig } = setUp(t, { a: 'a1' }, '.home')
  await rig.run(() => project.write({ a: 'a2', '.home/settings.json': '{}' }))
  assert.deepEqual(paths(await rig.undo()), ['a'])
  assert.equal(fs.statSync(project.at('.home/snapshots')).mode & 0o777, 0o700)
})

test('with snapshots off, in a home folder, with no Git, or too large a project, the task runs and undo says why', async t => {
  const { project, homeDir, rig, refuses } = setUp(t)
  const task = () => rig.run(() => project.write({ a: `${Math.random()}` }))
  rig.config.current.snapshots = false
  await task()
  await refuses('undo', { values: { reason: 'off' } })
  rig.config.current.snapshots = true
  const { PATH, HOME } = process.env
  process.env.HOME = project.at('me')
  await task()
  assert.equal(fs.existsSync(join(homeDir, 'snapshots')), false)
  await refuses('undo', { values: { reason: 'homeFolder' } }).finally(() => Object.assign(process.env, { HOME }))

  process.env.PATH = homeDir
  await task().finally(() => Object.assign(process.env, { PATH }))
  await refuses('undo', { values: { reason: 'noGit' } })

  project.write({ '.git/config': 'not a config' })
  await task()
  await refuses('undo', { values: { reason: 'failed' } })
  assert.match(rig.warnings().at(-1), /cannot be undone.*bad config/)
  project.write({ '.git/config': '' })

  for (let number = 0; number < 17; number++) {
    project.write({ [`part${number}`]: '' })
    fs.truncateSync(project.at(`part${number}`), 32 << 20)
  }
  await task()
  await assert.rejects(rig.undo(), { values: { reason: 'tooLarge' } })
})

test('an edit between the end of a task and its last snapshot is not undone with it', async t => {
  const { project, homeDir, rig, refuses } = setUp(t)
  const settle = await rig.start()
  project.write({ a: 'a2', b: 'b2' })
  const release = await occupyStore(homeDir, project)
  settle()
  // A file's time moves in steps of some milliseconds.
  await sleep(30)
  project.write({ b: 'by hand' })
  await release()
  await refuses('undo', { code: 'undoFilesChanged', values: { paths: ['b'] } })
})

test('a snapshot that takes too long holds neither the prompt nor the tools for good, and costs the undo', async t => {
  const { project, homeDir, rig, refuses } = setUp(t)
  const release = await occupyStore(homeDir, project)
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const clock = setInterval(() => t.mock.timers.tick(1000), 5)
  const settle = await rig.start().finally(() => clearInterval(clock))
  t.mock.timers.reset()
  project.write({ a: 'a2' })
  await release()
  settle()
  await refuses('undo', { values: { reason: 'slow' } })
})

test('pruning drops the oldest tasks first, for age and for size, and keeps the rest whole', async t => {
  const { project, homeDir, rig, refuses } = setUp(t)
  const noise = () => crypto.getRandomValues(Buffer.alloc(65_536)).toString('hex')
  for (const name of ['week', 'day', 'now']) {
    await rig.run(() => project.write({ [name]: noise() }))
    if (name !== 'now') project.remove(name)
  }
  const stores = new Stores(homeDir, new AbortController().signal)
  const store = stores.of(project.root)
  const days = [8, 1, 0]
  await store.saveEntries(
    (await store.entries()).map((entry, at) => ({ ...entry, usedAt: Date.now() - days[at] * 864e5 })),
  )
  const bytes = async () => Number((await store.git(['count-objects'])).match(/(\d+) kilo/)[1]) * 1024
  const full = await bytes()
  await prune(stores, assert.ifError)
  assert.equal((await store.entries()).length, 2)
  assert.ok((await bytes()) < full - 60_000)
  await prune(stores, assert.ifError, { ageMs: 7 * 864e5, bytes: (await bytes()) - 1 })
  assert.equal((await store.entries()).length, 1)
  const content = project.read('now')
  await rig.undo()
  await rig.redo()
  assert.equal(project.read('now'), content)
  await prune(stores, assert.ifError, { ageMs: 1000, bytes: 0 })
  assert.deepEqual(fs.readdirSync(join(homeDir, 'snapshots')), [])
  await refuses('undo', { values: { reason: 'notKept' } })
})
