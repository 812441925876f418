import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as fc from 'fast-check'
import { matchName, NameIndex, shortId } from '../../src/voice/names/index.ts'

const itemsOf = titles => titles.map((title, at) => ({ id: `item-${at}`, title }))

function indexOf(titles) {
  const index = new NameIndex()
  for (const [id, title] of Object.entries(titles)) index.set(id, title)
  return index
}

/** The title picked, the titles offered, or null. */
async function outcome(said, titles) {
  const items = itemsOf(titles)
  const titleOf = id => items.find(item => item.id === id).title
  const match = await matchName(said, items)
  return match.kind === 'one' ? titleOf(match.id) : (match.ids?.map(titleOf) ?? null)
}

for (const file of ['', '-2', '-3', '-4', '-5'].map(set => `spoken-names${set}.json`)) {
  test(`${file}: at least 97% right and never wrong`, async t => {
    const { titles, cases } = JSON.parse(readFileSync(new URL(`../fixtures/${file}`, import.meta.url), 'utf8'))
    const missed = []
    for (const { said, want, candidates } of cases) {
      const got = await outcome(said, titles)
      if (typeof got === 'string') assert.equal(got, want, said)
      else if (want) missed.push(said)
      else if (candidates) assert.deepEqual(got?.toSorted(), candidates.toSorted(), said)
    }
    const named = cases.filter(({ want }) => want).length
    t.diagnostic(`${named - missed.length} of ${named} right`)
    assert.ok(missed.length <= named * 0.03, missed.join(', '))
  })
}

const MODELS = ['deepseek-v4-flash', 'deepseek-v4-pro', 'deepseek-v3.2', 'claude-3-5-sonnet']
const RULES = {
  'models are found by a part, with numbers spoken': [
    ['flash', MODELS, MODELS[0]],
    ['V四 pro', MODELS, MODELS[1]],
    ['换成 flash 模型', MODELS, MODELS[0]],
    ['deep seek V三点二', MODELS, MODELS[2]],
    ['claude 三点五', MODELS, MODELS[3]],
    ['V4', MODELS, MODELS.slice(0, 2)],
    ['V五 pro', MODELS, null],
  ],
  'workspaces and files': [
    ['伤城项目', ['商城', '博客'], '商城'],
    ['在商城项目里', ['商城前端', '博客'], '商城前端'],
    ['小智项目', ['dsh-xiaozhi', 'blog'], 'dsh-xiaozhi'],
    ['package 点 json', ['package.json', 'package-lock.json'], 'package.json'],
    ['C加加', ['C++ 示例', 'C# 示例', 'C 示例'], 'C++ 示例'],
  ],
  'a filler counts where the title has it': [
    ['那个商城项目', ['商城', '商城项目'], '商城项目'],
    ['定时任务', ['定时器', '定时任务重复执行'], '定时任务重复执行'],
    ['登录的会话', ['登录会话过期', '登录页面'], ['登录会话过期', '登录页面']],
    ['改密码的那个', ['重置密码'], '重置密码'],
    ['用户的会话过期', ['用户画像'], null],
    ['那个会话', ['会话过期'], null],
    ['用户列表', ['客户列表'], null],
  ],
  'numbers agree': [
    ['第十季度', ['第四季度'], null],
    ['二十', ['第二十一章'], null],
    ['v1.2', ['v1.20', 'v12'], null],
    ['1 23', ['12 3'], null],
    ['2', ['第 2 章'], null],
  ],
  'thin evidence is a question': [
    ['红', ['红色主题', '蓝色主题'], ['红色主题']],
    ['删除', ['不删除', '归档'], ['不删除']],
    ['java 打包', ['JavaScript 打包'], ['JavaScript 打包']],
    ['install', ['uninstall script'], ['uninstall script']],
    ['配置文件', ['日志轮转配置'], ['日志轮转配置']],
    ['修改密码', ['重置密码'], ['重置密码']],
    ['项目管理', ['用户管理'], ['用户管理']],
    ['事件', ['时间', '事件总线'], ['时间', '事件总线']],
    ['迁移到 MySQL', ['MySQL 迁移到 Redis'], ['MySQL 迁移到 Redis']],
    ['不用 SQLite', ['SQLite', 'Redis'], null],
  ],
  'titles may be any text': [
    ['🎉', ['🎉', '🚀'], '🎉'],
    ['！', ['？', ''], null],
    ['', [''], null],
    ['constructor', ['__proto__', 'constructor'], 'constructor'],
    ['ОТЧЁТ', ['Годовой отчёт', 'План'], 'Годовой отчёт'],
    ['ログイン', ['ログインの修正', '検索'], 'ログインの修正'],
    ['长'.repeat(5000), ['长'.repeat(5000), '长'.repeat(5001)], '长'.repeat(5000)],
    ['登录'.repeat(1e6), ['登录'], null],
  ],
}
for (const [rule, cases] of Object.entries(RULES)) {
  test(rule, async () => {
    for (const [said, titles, want] of cases) assert.deepEqual(await outcome(said, titles), want, said.slice(0, 40))
  })
}

test('an id or a short id comes first, and a part of one never matches', async () => {
  const id = 'session-2f9c01ab-1111-4222-8333-444455556666'
  const index = indexOf({ [id]: '登录', 'session-2': '注册', 'deepseek-chat': '对话', other: '2f9c01ab' })
  assert.equal(shortId(id), '2f9c01ab')
  for (const said of [id, '2f9c01ab', '2F9C 01AB', 'session-2f9c01ab']) {
    assert.partialDeepStrictEqual(await index.match(said), { kind: 'one', id, exact: true })
  }
  for (const said of ['2', '1111', 'deepseek']) assert.deepEqual(await index.match(said), { kind: 'none' })
})

test('only an id or the spelled title is exact, and a part of a title is not whole', async () => {
  const index = indexOf({ a: '升级到 Vue 3' })
  const exact = { '升级到 Vue 3': true, 升级到vue三: true, '生级到 Vue 3': false, vue: false }
  for (const said in exact) {
    assert.deepEqual(await index.match(said), { kind: 'one', id: 'a', exact: exact[said], whole: said !== 'vue' })
  }
})

test('identical titles tie, most recently set first, and `allow` hides the rest', async () => {
  const index = indexOf({ a: '周报', b: '周报', c: '周报', d: '周报', e: '周报模板' })
  index.set('a', '周报')
  for (const said of ['周报', '州报']) {
    assert.deepEqual(await index.match(said), { kind: 'many', ids: ['a', 'd', 'c'], total: 4 })
    assert.equal((await index.match(said, id => id === 'e')).id, 'e')
  }
  assert.deepEqual(await index.match('a', id => id !== 'a'), { kind: 'none' })
})

test('search gives every title with the words', async () => {
  const index = indexOf({ a: '登录', b: '修复登陆超时', c: 'OAuth 登录 128', d: '注册 12', e: '🎉 发布' })
  assert.deepEqual(await index.search('登录'), ['a', 'c', 'b'])
  assert.deepEqual(await index.search('登录', id => id !== 'a'), ['c', 'b'])
  assert.deepEqual(await index.search('128 aut'), ['c'])
  assert.deepEqual(await index.search('12'), ['d'])
  assert.deepEqual(await index.search('🎉'), ['e'])
  assert.deepEqual(await index.search('支付'), [])
})

test('changes made while 10,000 titles are being indexed are seen, and the event loop turns', async () => {
  const index = new NameIndex()
  for (let number = 0; number < 10_000; number++) index.set(`s${number}`, `工单 ${number} 退款失败`)
  const matches = Promise.all(['公单九千九百九十九', '公单 5', '蓝牙'].map(said => index.match(said)))
  setImmediate(() => {
    index.delete('s5')
    index.set('s0', '蓝牙配网')
  })
  assert.deepEqual(
    (await matches).map(match => match.id),
    ['s9999', undefined, 's0'],
  )
  assert.equal((await index.match('退款')).total, 9998)
})

test('an index that was edited answers as a fresh one does', async () => {
  const title = fc.constantFrom('登录超时', '登陆页面', '订单 12', '订单十二', 'web socket', 'WebSocket 重连')
  const edit = fc.tuple(fc.constantFrom(...'abcd'), fc.option(title), fc.constantFrom('登路', '定单12', 'websocket'))
  const property = fc.asyncProperty(fc.array(edit, { minLength: 5 }), async edits => {
    const index = new NameIndex()
    const titles = {}
    for (const [id, text, said] of edits) {
      delete titles[id]
      if (text) titles[id] = text
      if (text) index.set(id, text)
      else index.delete(id)
      assert.deepEqual(await index.match(said), await indexOf(titles).match(said))
    }
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})

test('any title is found by itself, and any text can be asked for', async () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'一十百万点零两的那个会话 .-#+0a', 'one ', 'hundred ') }),
  )
  const property = fc.asyncProperty(text, text, async (title, said) => {
    fc.pre(title.trim() !== '')
    assert.equal(await outcome(title, [title]), title)
    await assert.doesNotReject(outcome(said, [title]))
  })
  await fc.assert(property, { seed: 2, numRuns: 500 })
})

test('a file or a skill is found by its spoken name, and never by its ending alone', async () => {
  const titles = ['session.js', 'session.test.js', 'index.d.ts', 'release-notes', '.env.example', 'Fix login timeout']
  const items = titles.map(title => ({ id: `#${title}`, title }))
  const want = {
    'session.js': ['session 点 js', 'session dot j s', 'the session dot js file'],
    'session.test.js': ['session 点 test 点 js'],
    'release-notes': ['release notes', 'release notes 技能', 'the release notes skill'],
    '.env.example': ['点 env 点 example', 'dot env dot example'],
    'Fix login timeout': ['the login one'],
  }
  for (const [title, ways] of Object.entries(want)) {
    for (const said of ways) assert.equal((await matchName(said, items)).id, `#${title}`, said)
  }
  for (const said of ['session 点 ts', 'session.ts']) assert.equal((await matchName(said, items)).kind, 'none', said)
})
