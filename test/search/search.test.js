// The real index on disk, over a small stand-in for DSH. dsh.test.js runs it inside DSH.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { test } from 'node:test'
import { Listeners } from '../../src/core/listeners.ts'
import { Log } from '../../src/core/log.ts'
import { openSearch } from '../../src/search/index.ts'
import { liveConfig } from '../support/config.js'
import { until } from '../support/wait.js'

const KEY = 'rest-zq81xk40lm27pw'

/** `texts` maps ids, newest first, to their messages, or to a function that reads them. */
function startHome(t, texts, settings) {
  // A search answers with what it has after 1.5 s. Here that time passes only when a test says so.
  t.mock.timers.enable({ apis: ['setTimeout'] })
  const homeDir = fs.mkdtempSync(path.join(os.tmpdir(), 'xz-search-'))
  const config = liveConfig({ homeDir, ...settings })
  const log = new Log(text => text)
  const credentials = new Listeners()
  const results = []
  const answer = sessionId => results.push({ number: results.length + 1, sessionId, at: 1_800_000_000_500 })
  const rows = new Map(Object.keys(texts).map(id => [id, { id, updatedAt: 1_800_000_000_001, running: false }]))
  const reads = []
  const sessions = {
    list: () => [...rows.values()],
    get: id => rows.get(id),
    async messages(id) {
      reads.push(id)
      return (typeof texts[id] === 'function' ? await texts[id]() : texts[id]).map(content => ({ content }))
    },
  }
  const host = {
    ready: Promise.resolve(),
    sessions,
    tasks: { resultsAfter: number => results.slice(number) },
    onCredentials: listener => credentials.add(listener),
  }
  const opened = []
  t.after(async () => {
    await Promise.all(opened.map(search => search.close()))
    fs.rmSync(homeDir, { recursive: true, force: true })
  })
  function open() {
    const search = openSearch({ config, host, log })
    opened.push(search)
    const find = (words, allow = () => true, limit = 10) => search.find(words, allow, limit)
    return { find, ids: async words => (await find(words)).hits.map(hit => hit.sessionId), close: search.close }
  }
  return { homeDir, file: path.join(homeDir, 'search-1.sqlite'), config, log, credentials, answer, rows, reads, open }
}

test('words are found in Chinese and English, and nothing is built before the first search', async t => {
  const home = startHome(t, {
    dedupe: ['去重太慢了', `${'铺垫。'.repeat(2000)}\n## 方案\n先查了文档。改用**布隆过滤器**，内存省了一半。就这样。`],
    launch: ['发布，隆重一点', '用Redis缓存了 𠮷野家 的菜单'],
    socket: ['The WebSocket drops. We added two retries to the PostgreSQL client in user_id_map. Done.'],
  })
  const search = home.open()
  assert.deepEqual([fs.readdirSync(home.homeDir), home.reads], [[], []])

  const want = {
    dedupe: ['布隆', '隆过', '布隆过滤器。', '去重 布隆', '慢'],
    launch: ['redis 缓存', 'ＲＥＤＩＳ', '𠮷野'],
    socket: ['web socket', 'retry', 'postgres', 'user_id', '"client" (*'],
  }
  for (const [id, queries] of Object.entries(want)) {
    for (const words of queries) assert.deepEqual(await search.ids(words), [id], words)
  }
  for (const words of [
    '',
    '？',
    '隆布',
    '布隆 redis',
    'redis OR postgres',
    'so',
    'x'.repeat(1e5),
    'a b '.repeat(999),
  ]) {
    assert.deepEqual(await search.find(words), { hits: [], total: 0, complete: true }, words.slice(0, 20))
  }
  const excerpt = async words => (await search.find(words)).hits[0].excerpt
  assert.equal(await excerpt('布隆'), '改用布隆过滤器，内存省了一半')
  assert.equal(await excerpt('retry'), 'We added two retries to the PostgreSQL client in user_id_map')
  assert.deepEqual(home.reads, ['dedupe', 'launch', 'socket'])
  if (process.platform !== 'win32') assert.equal(fs.statSync(home.file).mode & 0o777, 0o600)
})

test('a session that the caller may not see is neither found, counted nor waited for', async t => {
  const slow = Promise.withResolvers()
  const home = startHome(t, { other: () => slow.promise, a: ['缓存'], b: ['缓存'], c: ['缓存'] })
  const search = home.open()
  const [narrow, wide] = [
    search.find('缓存', id => id !== 'other', 2),
    until(() => home.reads[3], 'reads').then(() => search.find('缓存')),
  ]
  let answered = 0
  for (const searching of [narrow, wide]) searching.then(() => answered++)
  await until(() => home.reads[3], 'reads')
  await until(() => {
    t.mock.timers.tick(1500)
    return answered === 2
  }, 'both searches to give up on the slow session')
  const hits = ['a', 'b'].map(sessionId => ({ sessionId, excerpt: '缓存' }))
  assert.deepEqual(await narrow, { hits, total: 3, complete: true })
  assert.deepEqual({ ...(await wide), hits }, { hits, total: 3, complete: false })

  slow.resolve(['缓存'])
  assert.deepEqual(await search.ids('缓存'), ['other', 'a', 'b', 'c'])
  assert.deepEqual(await search.find('缓存', id => id !== 'other', 2), { hits, total: 3, complete: true })
})

test('new prompts, late answers and running turns are found, and a deleted session is wiped', async t => {
  const texts = { a: ['开始'], b: ['开始'], c: ['开始'], d: ['开始 zebrafish'] }
  const home = startHome(t, texts)
  const search = home.open()
  assert.deepEqual(await search.ids('后来'), [])
  for (const id in texts) texts[id].push('后来')
  home.rows.get('a').updatedAt++
  home.answer('b')
  home.rows.get('c').running = true
  home.rows.delete('d')
  assert.deepEqual(await search.ids('后来'), ['a', 'b', 'c'])
  assert.deepEqual(await search.ids('开始'), ['a', 'b', 'c'])
  await until(() => !fs.readFileSync(home.file).includes('zebrafish'), 'the text to go')
})

test('the next run answers from the stored index, and then corrects it', async t => {
  const texts = { a: ['开始'] }
  const home = startHome(t, texts)
  const first = home.open()
  await first.find('开始')
  await first.close()

  texts.a.push('提醒触发了')
  const second = home.open()
  assert.deepEqual(await second.ids('开始'), ['a'])
  assert.deepEqual(home.reads, ['a'])
  await until(async () => (await second.ids('提醒'))[0], 'the late answer')
})

test('an answer that came with no prompt just before a restart is in the first search', async t => {
  const texts = { a: ['开始'], b: ['开始'] }
  const home = startHome(t, texts)
  const first = home.open()
  await first.find('开始')
  texts.b.push('提醒触发了')
  home.answer('b')
  await first.close()
  assert.deepEqual(await home.open().ids('提醒'), ['b'])
})

test('no secret is stored or quoted, even one that is set later', async t => {
  const later = 'mcp-tn53vb90rd16hs'
  const home = startHome(t, { a: [`密钥是 ${KEY}`], b: [`令牌是 ${later}`] }, { apiKey: KEY })
  const search = home.open()
  const holds = secret => fs.readFileSync(home.file).includes(secret.split('-')[1].slice(2, -1))
  assert.deepEqual(await search.ids(KEY), [])
  assert.deepEqual([holds(KEY), holds(later)], [false, true])

  home.config.set({ serverToken: later })
  assert.doesNotMatch(JSON.stringify(await search.find('令牌')), /tn53/)
  await until(() => !holds(later), 'the secret to go')
  assert.match((await search.find('令牌')).hits[0].excerpt, /^令牌是/)
})

test('a new secret leaves the file with no search, also if it was set while DSH was stopped', async t => {
  const [saved, stopped] = ['mcp-tn53vb90rd16hs', 'rest-wm27pq48zk31xd']
  const home = startHome(t, { long: ['铺垫。'.repeat(50_000), `令牌是${saved}`], b: [`密钥 ${stopped}`], c: ['别的'] })
  const holds = secret => fs.readFileSync(home.file).includes(secret.slice(-10))
  const first = home.open()
  await until(async () => (await first.find('令牌')).complete, 'the index')
  home.config.set({ serverToken: saved })
  await until(() => !holds(saved), 'the saved secret to go')
  await first.close()
  home.config.set({ apiKey: stopped })
  assert.ok(holds(stopped))
  const second = home.open()
  home.credentials.emit({})
  await until(() => !holds(stopped), 'the other secret to go')
  assert.deepEqual([home.reads, home.log.entries()], [['long', 'b', 'c'], []])
  assert.deepEqual(await second.ids('密钥'), ['b'])
})

test('an index that is corrupt or deleted is built again', async t => {
  const texts = { a: ['缓存'] }
  const home = startHome(t, texts)
  fs.writeFileSync(home.file, 'not a database'.repeat(999))
  const search = home.open()
  assert.deepEqual(await Promise.all([search.ids('缓存'), search.ids('缓存')]), [['a'], ['a']])
  assert.match(home.log.entries()[0].text.en, /not a database/)

  const overwrite = () => fs.writeFileSync(home.file, Buffer.alloc(fs.statSync(home.file).size, 7))
  const remove = () => fs.rmSync(home.homeDir, { recursive: true })
  for (const damage of process.platform === 'win32' ? [overwrite] : [overwrite, remove]) {
    damage()
    texts.a.push(damage.name)
    home.rows.get('a').updatedAt++
    assert.deepEqual(await search.ids(`缓存 ${damage.name}`), ['a'])
  }
  assert.ok(fs.existsSync(home.file))
})

test('an index that cannot be made is an error, not an empty result', async t => {
  const home = startHome(t, { a: ['缓存'] })
  fs.mkdirSync(home.file)
  await assert.rejects(home.open().find('缓存'), /EISDIR|EPERM/)
})

test('a log that cannot be read is told once, and leaves the search incomplete until it can', async t => {
  const texts = { a: () => Promise.reject(new Error('bad frame')), b: ['缓存'] }
  const home = startHome(t, texts)
  const search = home.open()
  for (const _ of [1, 2])
    assert.deepEqual({ ...(await search.find('缓存')), hits: [] }, { hits: [], total: 1, complete: false })
  assert.equal(home.log.entries().filter(({ text }) => text.en.includes('bad frame')).length, 1)
  texts.a = ['缓存']
  await until(async () => (await search.find('缓存')).complete, 'another try')
  assert.deepEqual(await search.ids('缓存'), ['a', 'b'])
})

test('two at once share one file', async t => {
  const home = startHome(
    t,
    Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`session-${at}-`, [`缓存 ${at}`]])),
  )
  const totalOf = async search => {
    await until(async () => (await search.find('缓存')).complete, 'the index')
    return (await search.find('缓存')).total
  }
  const [one, other] = [home.open(), home.open()]
  assert.deepEqual(await Promise.all([one, other].map(totalOf)), [100, 100])

  // The other drops a session that it does not know.
  const row = home.rows.get('session-0-')
  home.rows.delete('session-0-')
  await other.find('缓存')
  await until(() => !fs.readFileSync(home.file).includes('session-0-'), 'the session to go')
  home.rows.set('session-0-', row)
  assert.equal(await totalOf(one), 100)
  assert.deepEqual(home.log.entries(), [])
})
