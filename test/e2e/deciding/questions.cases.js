// An answer reaches the question that it was meant for, as it was meant.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'

/** What the agent was given as the result of its last tool call. */
export async function lastResult(world, id) {
  await world.idle(id)
  return (await world.rest('GET', `/sessions/${id}/history`)).messages.at(-1).content
}

export function questionCases(world) {
  it('returns early for a question, holds back prompts, and sends a batch after its last question', async () => {
    const { id, say, answer } = await startRoom(world, '多选')
    assert.match(await say('[[ask multi]]'), /有 2 个问题。第 1 个：要构建哪些平台.*可以多选/s)
    assert.match(await say('插进来的话'), /没有发送.*还在等你回答/)
    assert.match(await answer({ choice: '安卓' }), /没对上“安卓”.*没有提交/)
    assert.match(await answer({ choice: '第五个' }), /没有提交/)
    assert.match(await answer({ choice: '一和三' }), /记下了：Linux，Windows.*发布名称是什么/)
    assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)
    assert.match(await answer({ custom: '春节版' }), /已回答「多选」：Linux，Windows；春节版/)
    assert.match(await lastResult(world, id), /\["Linux","Windows"\].*春节版/)
    assert.equal(world.timesAsked('插进来的话'), 0)
  })

  it('answers a single choice by name, place, recommendation or free text, and never by a negation', async () => {
    const { id, say, answer } = await startRoom(world, '单选')
    for (const [at, [args, sent]] of [
      [{ choice: 'sqlite' }, /"selected":\["SQLite \(Recommended\)"\]/],
      [{ choice: '推荐的' }, /"selected":\["SQLite \(Recommended\)"\]/],
      [{ choice: 2 }, /"selected":\["PostgreSQL"\]/],
      [{ choice: '都不要', custom: '用 MySQL' }, /"selected":\[\],"custom":"都不要，用 MySQL"/],
    ].entries()) {
      await say(`第 ${at} 次 [[ask]]`)
      for (const choice of ['不要 SQLite', '别用PostgreSQL', '一和二'])
        assert.match(await answer({ choice }), /没有提交/)
      await answer(args)
      assert.match(await lastResult(world, id), sent)
    }
  })

  it('understands "except", and goes back within a batch', async () => {
    const { id, say, answer } = await startRoom(world, '改主意')
    await say('[[ask multi]]')
    assert.match(await answer({ choice: '上一题改一下' }), /^前面没有还能改的题/)
    assert.match(await answer({ choice: '除了 Windows 都要' }), /^记下了：Linux，macOS。第 2 个/)
    assert.match(await say('上一题改一下'), /要构建哪些平台/)
    assert.match(await answer({ choice: '除了 Linux 都要' }), /^记下了：macOS，Windows。/)
    assert.match(await answer({ choice: '上一题不要 macOS' }), /^上一题改成：Windows。第 2 个/)
    await answer({ custom: '春节版' })
    assert.match(await lastResult(world, id), /"selected":\["Windows"\].*春节版/)
  })

  it('takes an option said to dsh_say as the answer', async () => {
    const { id, say } = await startRoom(world, '直接说')
    await say('[[ask]]')
    assert.match(await say('PostgreSQL 是不是太重了'), /没有发送/)
    assert.equal(await say('选第二个'), '已回答「直接说」：PostgreSQL。')
    assert.match(await lastResult(world, id), /"selected":\["PostgreSQL"\]/)
  })

  it('never gives an answer to a question that the speaker has not heard', async () => {
    const { id, say, answer } = await startRoom(world, '连问')
    await say('[[ask]] [[ask]]')
    const { batchId } = await world.waiting(id)
    await world.rest('POST', `/sessions/${id}/answers`, { answers: [{ id: 'db', selected: ['PostgreSQL'] }] })
    await until(async () => (await world.waiting(id)).batchId !== batchId)
    assert.match(await answer({ choice: '1' }), /已经有人回答过了.*没有生效/)
    assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)
  })

  it('takes a repeated or corrected answer for no later question', async () => {
    const { id, say, answer } = await startRoom(world, '两问')
    await say('[[ask]] [[bash sleep .3]] [[ask multi]]')
    const { batchId } = await world.waiting(id)
    assert.match(await answer({ choice: '第二个', answers: '[{"id":"db"}]' }), /已回答「两问」：PostgreSQL/)
    await until(async () => (await world.waiting(id)).batchId !== batchId)
    assert.match(await answer({ id, choice: '第一个' }), /没有提交回答.*要构建哪些平台/)
    assert.match(await answer({ choice: '一和三' }), /记下了/)
    assert.match(await answer({ choice: '一和三' }), /没有提交.*发布名称/)
    const answers = [{ selected: ['linux'] }, { custom: '春节版' }]
    assert.match(await answer({ answers }), /已回答「两问」：Linux；春节版/)
  })

  for (const [way, agree] of [
    ['choice', ({ answer }) => answer({ choice: '可以，开始吧' })],
    ['custom', ({ answer }) => answer({ custom: '可以，开始吧' })],
    ['answers', ({ answer }) => answer({ answers: [{ custom: '好的' }] })],
    ['dsh_say', ({ say }) => say('可以，开始吧')],
  ]) {
    it(`plans first when asked, and takes a plain yes in ${way} as approval`, async () => {
      const room = await startRoom(world, '方案')
      assert.match(await room.say('[[plan]]', { plan: true }), /^「方案」的方案：.*运行测试。可以开始吗？/s)
      assert.match(await agree(room), /^已同意方案/)
      assert.match(await lastResult(world, room.id), /approved/i)
    })
  }

  it('asks when a yes to a plan is unclear, and sends a change back as feedback', async () => {
    const { id, say, answer } = await startRoom(world, '再想想')
    await say('/plan [[plan]]')
    const { batchId } = await world.waiting(id)
    for (const args of [
      { custom: '可以，但是先别动数据库' },
      { custom: '继续' },
      { choice: '嗯' },
      { decision: 'allow', custom: '不行' },
    ]) {
      assert.match(await answer(args), /^还没有提交。是照这个方案开始，还是先改方案？/, JSON.stringify(args))
    }
    assert.equal((await world.waiting(id)).batchId, batchId)
    assert.match(await answer({ custom: '先补测试再改代码' }), /^没有同意方案，让它照这个改/)
    assert.match(await lastResult(world, id), /keep planning.*先补测试再改代码/is)
  })

  it('reads a lone question last in the digest, where the next sentence answers it', async () => {
    const { id, submit, news, say, addSession } = await startRoom(world, '有问题的')
    assert.match(
      await submit('[[hold beside a question]]', { id: await addSession('在忙的'), plan: true }),
      /它会先出方案/,
    )
    await world.dsh.api.prompt(id, '[[ask]]')
    assert.match(await news(/数据库/), /^「在忙的」[^\n]*\n「有问题的」问：.*PostgreSQL。\n（不要念出：[^\n]*）$/s)
    await say('第二个')
    assert.match(await lastResult(world, id), /"selected":\["PostgreSQL"\]/)
  })

  it('takes a bare yes to "shall I read on?" for that, and approves the plan only once it has asked', async () => {
    const { id, say, answer } = await startRoom(world, '别急着开始')
    const plan = JSON.stringify({ plan: `# 方案\n\n${'这是方案里的一步。'.repeat(180)}` })
    assert.match(await say(`[[tool exit_plan_mode ${plan}]]`, { plan: true }), /要接着听吗？/)
    assert.match(await say('好的'), /^接着念：.*要接着听吗？/s)
    assert.match(await answer({ choice: '可以' }), /^接着念：.*可以开始吗？/s)
    assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)
    assert.match(await say('好的'), /^已同意方案/)
  })

  it('never shortens a plan', async () => {
    const { say, history, status } = await startRoom(world, '长方案')
    const steps = Array.from({ length: 150 }, (_, at) => `步骤${at}号。`)
    const plan = JSON.stringify({ plan: `# 方案\n\n${steps.join('')}` })
    const pages = [await say(`[[tool exit_plan_mode ${plan}]]`, { plan: true })]
    while (pages.at(-1).includes('page=next')) pages.push(await history({ page: 'next' }))
    assert.deepEqual(pages.join('').match(/步骤\d+号。/g), steps)
    assert.match(pages[0], /步骤50号/)
    assert.match(pages.at(-1), /可以开始吗？\n（不要念出：[^\n]*）$/)
    assert.match(await status(), /^「长方案」.*的方案出来了，等你听。$/)
  })
}
