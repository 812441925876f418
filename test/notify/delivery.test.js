import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { until } from '../support/wait.js'
import { startRig } from './rig.js'

const MINUTE = 60_000
const TYPED = { spoken: false, typed: true }
const webhook = more => services => ({ notify: [services.channel('webhook', more)] })
const outage = (_request, res) => res.writeHead(503).end()

/** Ends one more task. Its notice comes alone only if nothing before it was to be sent. */
async function assertNothingElse(rig) {
  rig.start('标记').end()
  assert.deepEqual(await rig.delivered(), ['shop 的「标记」有结果了\n好了。'])
}

test('notices that fall together are one message, with the most urgent first', async t => {
  const rig = await startRig(t, services => ({ ...webhook()(services), language: 'en' }))
  rig.start('A').end('Fixed it. Also tidied up.\n\nThe details are long.\n\nShall I commit?')
  rig.start('B').end('', { kind: 'error', error: { code: 'AUTH', message: 'bad key' } })
  rig.start('C').ask({ kind: 'question', questions: [{ question: 'Which one?' }, { question: 'Why?' }] })
  rig.start('D').ask({
    kind: 'approval',
    toolName: 'bash',
    command: 'npm publish',
    reason: 'escalate sandbox to danger-full-access: needs the network',
  })
  rig.start('E').end('Started.', { left: { jobs: [{ id: 'job' }] } })
  rig.start('F').end('', { goalEnd: { phase: 'blocked', reason: 'No access.' } })
  const lines = [
    '6 notices',
    '“D” in shop is waiting for your approval',
    'It wants to run: npm publish (its reason: needs the network)',
    '“C” in shop has a question for you',
    'The first of 2: Which one?',
    '“B” in shop failed',
    "The cause (AUTH): the model service refused the API key. Check it in DSH's settings",
    '“F” in shop is stuck on its goal',
    'No access.',
    '“A” in shop has a result',
    'Fixed it. Shall I commit?',
    '“E” in shop has answered, and its job is still running',
    'Started.',
  ]
  assert.deepEqual(await rig.delivered(), [lines.join('\n')])
  assert.equal(rig.services.messages[0].json.event, 'approval')
})

test('a plan is told by its own opening, and an error that has no sentence of ours by its words', async t => {
  const rig = await startRig(t, services => ({ ...webhook()(services), apiKey: 'rest-Zq81xk40Lm27pw' }))
  const review = {
    question: 'Approve this plan?',
    detail: '先**建表**。再迁移。最后删旧表。',
    intent: { kind: 'plan-review' },
  }
  rig.start('A').ask({ kind: 'question', questions: [review] })
  rig.start('B').end('', { kind: 'error', error: { code: 'ODD', message: `${'x'.repeat(105)} rest-Zq81xk40Lm27pw` } })
  const [shown] = await rig.delivered()
  assert.match(shown, /有个计划等你确认\n先建表。再迁移。\n.*失败了\n原因（ODD）：出错了，x+ /)
  assert.doesNotMatch(shown, /Zq81/)
})

test('nothing is sent for a stop, an answered request, unfinished work, or a task that no speaker started', async t => {
  const rig = await startRig(t)
  rig.start('stopped').end('', { kind: 'dropped', stoppedBy: 'device:a' })
  rig.start('stopped in the page').end('', { kind: 'cancelled' })
  rig.start('answered').ask().answer()
  rig.start('delegating').end('', { left: { subagents: [{ id: 'child' }] } })
  rig.start('in a goal').end('', { left: { goal: { round: 1 } } })
  rig.start('typed', { ...TYPED, startedAt: Date.now() - 2 * MINUTE }).end()
  await assertNothingElse(rig)
})

test("an answer that waited for another task's sub-agent is told when that ends", async t => {
  const rig = await startRig(t)
  const earlier = rig.start('会话', TYPED)
  rig.start('会话').end('还在查。', { left: { subagents: [{ id: 'child' }] } })
  earlier.end('查完了。')
  rig.start('会话', TYPED).end('与音箱无关。')
  assert.deepEqual(await rig.delivered(), ['shop 的「会话」有结果了\n查完了。'])
})

test('a request that is answered, or an answer that is told, while the message is being worded is left out', async t => {
  const rig = await startRig(t)
  const question = rig.start('answered').ask()
  const told = rig.start('told').end()
  rig.start('slow').end(async () => {
    await setImmediate()
    question.answer()
    rig.notices.told({ results: [told] })
    return '好了。'
  })
  assert.deepEqual(await rig.delivered(), ['shop 的「slow」有结果了\n好了。'])
})

test('a typed task is told once a speaker steers it, and so is its question when a spoken task waits on it', async t => {
  const rig = await startRig(t, webhook({ gist: false }))
  rig.start('steered', { ...TYPED, prompts: [{ spoken: true }] }).end()
  rig.start('shared', { state: 'queued' })
  rig.start('shared', TYPED).ask()
  rig.start('typed', TYPED).ask()
  assert.deepEqual(await rig.delivered(), ['有 2 条通知\nshop 的「shared」有问题要问你\nshop 的「steered」有结果了'])
})

test('a call holds back its session, and what it told is never sent', async t => {
  const rig = await startRig(t)
  const [heard, missed] = [rig.notices.hold('heard'), rig.notices.hold('missed')]
  const told = { results: [rig.start('heard').end()], requests: [rig.start('heard').ask().id] }
  rig.start('missed').end()
  await rig.skip(5000)
  rig.start('other').end()
  await rig.gathered(() => rig.services.messages.length > 0)
  rig.notices.told(told)
  heard()
  missed()
  assert.deepEqual(await rig.delivered(2), ['shop 的「other」有结果了\n好了。', 'shop 的「missed」有结果了\n好了。'])
})

test('`on` picks the events, and `gist: false` sends titles only', async t => {
  const rig = await startRig(t, webhook({ on: ['question'], gist: false }))
  assert.equal(rig.notices.canDeliver(), false)
  rig.start('A').end()
  rig.start('B').ask()
  assert.deepEqual(await rig.delivered(), ['shop 的「B」有问题要问你'])
})

test('`browser: true` adds typed tasks after their first minute, and no task of a program', async t => {
  const rig = await startRig(t, webhook({ browser: true, gist: false }))
  const long = { startedAt: Date.now() - 61_000 }
  rig.start('short', TYPED).end()
  rig.start('program', { spoken: false, ...long }).end()
  rig.start('long', { ...TYPED, ...long }).end()
  rig.start('asking', TYPED).ask()
  await rig.gathered(() => rig.services.messages.length > 0)
  await rig.skip(MINUTE)
  assert.deepEqual(await rig.delivered(2), ['shop 的「long」有结果了', 'shop 的「asking」有问题要问你'])
})

test('a followed task is told even after a restart, as is a result from while the plugin was stopped', async t => {
  const rig = await startRig(t)
  const task = rig.start('typed', TYPED)
  rig.notices.follow(task.id)
  await until(() => fs.existsSync(rig.file))
  await rig.restart(() => task.end('', { kind: 'interrupted' }))
  assert.deepEqual(await rig.delivered(), ['shop 的「typed」因为 DSH 退出而中断了'])
})

test("a notice holds none of the config's secrets, and the file holds none of the agent's words", async t => {
  const rig = await startRig(t, services => ({ ...webhook()(services), apiKey: 'rest-Zq81xk40Lm27pw' }))
  rig.services.intercept = outage
  rig.start('A').end('密钥是 rest-Zq81xk40Lm27pw。')
  await rig.failing()
  assert.match(rig.services.requests[0].json.text, /密钥是/)
  assert.doesNotMatch(rig.services.requests[0].raw, /Zq81/)
  await until(() => fs.readFileSync(rig.file, 'utf8').includes('finished'))
  assert.doesNotMatch(fs.readFileSync(rig.file, 'utf8'), /密钥|Hs83kd72Lq0x/)
})

test('through an outage and a restart a notice is retried, and each channel accepts it once', async t => {
  const rig = await startRig(t, services => ({ notify: [services.channel('webhook'), services.channel('wecom')] }))
  rig.services.intercept = (request, res) => request.service === 'wecom' && outage(request, res)
  const question = rig.start('answered meanwhile').ask()
  rig.start('A').end()
  assert.match((await rig.failing()).lastError.en, /HTTP 503/)
  assert.match(rig.notices.problems()[0].en, /WeCom \(127\.0\.0\.1:\d+\) was not delivered/)
  question.answer()
  await rig.restart(() => rig.skip(59 * MINUTE))
  await rig.failing()
  rig.services.intercept = undefined
  await rig.skip(10_000)
  await rig.delivered(2)
  assert.deepEqual(rig.services.shown('wecom'), ['[DSH] shop 的「A」有结果了\n好了。'])
  assert.deepEqual(rig.notices.problems(), [])

  await rig.restart()
  rig.start('B').end()
  assert.deepEqual(
    (await rig.delivered(4)).map(shown => shown.includes('「A」')),
    [true, true, false, false],
  )
})

test('after an hour a notice is given up, the log says so, and no more are promised until one gets through', async t => {
  const rig = await startRig(t)
  assert.equal(rig.notices.canDeliver(), true)
  rig.services.intercept = outage
  rig.start('A').end()
  await rig.failing()
  await rig.skip(61 * MINUTE)
  assert.match(rig.logged().at(-1), /Gave up after an hour/)
  assert.equal(rig.notices.canDeliver(), false)
  rig.services.intercept = undefined
  await assertNothingElse(rig)
  assert.equal(rig.notices.canDeliver(), true)
})

test('a channel that never answers delays no other', async t => {
  const rig = await startRig(t, services => ({ notify: [services.channel('wecom'), services.channel('webhook')] }))
  rig.services.intercept = ({ service }) => service === 'wecom'
  for (const count of [1, 2]) {
    rig.start(`第${count}个`).end()
    await rig.gathered(() => rig.services.shown().length === count)
  }
  const { waiting, failing } = rig.notices.channels()[0]
  assert.deepEqual({ waiting, failing }, { waiting: 2, failing: false })
})

test('words that a service refuses do not hold up the next notice', async t => {
  const rig = await startRig(t)
  rig.services.intercept = ({ raw }, res) => raw.includes('敏感') && res.end('{"errcode":430104}')
  rig.start('敏感').end()
  await rig.failing()
  rig.start('平常').end()
  assert.equal(await rig.gathered(() => rig.services.shown()[0]), 'shop 的「平常」有结果了\n好了。')
})

test('a message whose words are refused again and again gets through with its titles', async t => {
  const rig = await startRig(t)
  rig.services.intercept = ({ raw }, res) => raw.includes('敏感') && res.end('{"errcode":430104}')
  rig.start('A').end('敏感的回答。')
  rig.start('B').end()
  for (let tries = 1; tries <= 6; tries++) {
    await rig.gathered(() => rig.services.requests.length === tries && rig.notices.channels()[0].retryAt > Date.now())
    await rig.skip(MINUTE)
  }
  assert.deepEqual(await rig.delivered(), ['有 2 条通知\nshop 的「A」有结果了\nshop 的「B」有结果了'])
})

test('DingTalk never gets 20 messages in a minute, and is left alone when it says so', async t => {
  const rig = await startRig(t, services => ({ notify: [services.channel('dingtalk')] }))
  const { requests } = rig.services
  for (let count = 1; count <= 25; count++) {
    rig.start(`第${count}号`).end()
    await rig.skip(800)
    if (count <= 18) await rig.delivered(count)
  }
  assert.match((await rig.notices.test(rig.config.current.notify[0])).error.en, /rate limit/)
  await rig.skip(MINUTE)
  assert.match((await rig.delivered(19))[18], /有 7 条通知/)
  assert.ok(requests[18].at - requests[0].at >= MINUTE)

  rig.services.intercept = (_request, res) => res.end('{"errcode":410100,"errmsg":"send too fast"}')
  rig.start('A').end()
  assert.ok((await rig.failing()).retryAt > Date.now() + 9 * MINUTE)
})

test('correcting a channel sends what waited for it at once', async t => {
  const rig = await startRig(t, services => ({ notify: [services.channel('feishu', { secret: 'wrong' })] }))
  rig.start('A').end()
  await rig.failing()
  rig.config.set({ notify: [rig.services.channel('feishu')] })
  assert.equal(rig.notices.channels()[0].failing, false)
  assert.match((await rig.delivered())[0], /「A」/)
})

test('a plugin that is switched off sends nothing', async t => {
  const rig = await startRig(t, services => ({ ...webhook()(services), enabled: false }))
  assert.equal(rig.notices.canDeliver(), false)
  rig.start('A').end()
  await until(() => fs.existsSync(rig.file))
  rig.config.set({ enabled: true })
  await assertNothingElse(rig)
})

test('a second DSH on the same home sends and writes nothing until the folder is its own', async t => {
  const { promise: acquired, resolve } = Promise.withResolvers()
  const home = { held: false, acquired }
  const rig = await startRig(t, undefined, { home })
  rig.start('A').ask()
  rig.notices.follow('task0')
  await rig.skip(5000)
  assert.deepEqual([rig.notices.canDeliver(), fs.existsSync(rig.file)], [false, false])
  home.held = true
  resolve()
  await assertNothingElse(rig)
})

test('an unreadable file is kept aside, and a folder that takes no file stops no notice', async t => {
  const rig = await startRig(t)
  await rig.restart(() => fs.writeFileSync(rig.file, '{"version":1,"notices":[nu'))
  const aside = await until(() => rig.logged()[0].match(/The file is now (.*)\.$/)[1])
  await until(() => fs.readFileSync(aside, 'utf8').endsWith('[nu'))
  fs.mkdirSync(rig.file)
  await assertNothingElse(rig)
  await until(() => /could not be saved/.test(rig.notices.problems()[0].en))
})

/** Polls as the page does, and carries out every order. */
function openTab(t, rig, tab, report) {
  const closed = new AbortController()
  const orders = []
  void (async () => {
    let done
    while (!closed.signal.aborted) {
      const { order } = await rig.notices.poll(
        { tab, idleMs: 0, desktop: true, speaks: ['zh'], done, ...report },
        closed.signal,
      )
      if (order) orders.push(order)
      done = order && { id: order.id, ok: report?.able ?? true }
    }
  })()
  t.after(() => closed.abort())
  return { orders, types: () => orders.map(({ type }) => type), close: () => closed.abort() }
}

test('of several browsers the one used last is told, and it speaks 30 s after the last call', async t => {
  const rig = await startRig(t, () => ({}))
  assert.deepEqual([rig.notices.canDeliver(), await rig.notices.show('A')], [false, false])
  const unready = openTab(t, rig, 'unready', { desktop: false, speaks: ['en'] })
  assert.deepEqual([rig.notices.canDeliver(), await rig.notices.show('A')], [false, true])
  const [idle, used] = [openTab(t, rig, 'idle', { idleMs: 9 * MINUTE }), openTab(t, rig, 'used', { idleMs: MINUTE })]
  assert.equal(rig.notices.canDeliver(), true)

  rig.notices.speakerCalled()
  rig.start('A').end('不该念的要点。')
  await rig.gathered(() => used.orders.length > 0)
  await rig.skip(25_000)
  await rig.skip(0)
  assert.deepEqual(used.types(), ['desktop'])
  await rig.skip(5000)
  assert.equal((await until(() => used.orders[1])).text, '「A」有结果了。')
  assert.deepEqual([idle.types(), unready.types()], [[], ['show']])

  for (const tab of [idle, used]) tab.close()
  await until(() => !rig.notices.canDeliver())
})

test('an order is given again if the tab had given up the poll that carried it', async t => {
  const rig = await startRig(t, () => ({}))
  const poll = done => rig.notices.poll({ tab: 'tab', idleMs: 0, desktop: true, speaks: [], done }, t.signal)
  await poll()
  const givenUp = poll()
  const shown = rig.notices.show('A')
  const { order } = await givenUp
  assert.deepEqual((await poll()).order, order)
  void poll({ id: order.id, ok: true })
  assert.equal(await shown, true)
})

test('a tab that has no way to open a session is not mistaken for no tab', async t => {
  const rig = await startRig(t, () => ({}))
  openTab(t, rig, 'tab', { able: false })
  await assert.rejects(rig.notices.show('A'), { code: 'needsNewerDsh' })
})

test('`silent` only shows, and `off` does neither but still opens a session', async t => {
  const rig = await startRig(t, () => ({ notifyInPage: 'off' }))
  const tab = openTab(t, rig, 'tab')
  assert.deepEqual([rig.notices.canDeliver(), await rig.notices.show('A')], [false, true])
  rig.start('A').end()
  await until(() => fs.existsSync(rig.file))
  rig.config.set({ notifyInPage: 'silent' })
  rig.start('B').end()
  await rig.gathered(() => tab.orders[1])
  await rig.notices.show('B')
  assert.deepEqual(tab.types(), ['show', 'desktop', 'show'])
  assert.equal(tab.orders[1].message.heading, 'shop 的「B」有结果了')
})
