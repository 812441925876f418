// A bare yes, no or number answers the question that was asked last, whoever asked it, and nothing else.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { startRoom } from '../../support/room.js'
import { pause } from '../../support/world.js'
import { lastResult } from './questions.cases.js'

export function replyCases(world) {
  const stillWaits = async id => assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)

  it('takes a yes after its own confirmation for that, and not for the plan that waits', async () => {
    const { id, say, sessions, addSession } = await startRoom(world, '等着的方案')
    const doomed = await addSession('周报')
    await say('[[plan]]', { plan: true })
    await sessions('delete', { id: doomed })
    assert.equal(await say('不要'), '好，没有执行。')
    await sessions('delete', { id: doomed })
    assert.match(await say('确认'), /^确认来得太快/)
    await pause()
    assert.equal(await say('确认'), '已删除「周报」。')
    await stillWaits(id)
  })

  it('sends the agent no words that were meant for a confirmation, unless they come again', async () => {
    const { say, sessions, addSession } = await startRoom(world, '别转发')
    const id = await addSession('要删的')
    for (const no of ['先不删了', '拒绝']) {
      await sessions('delete', { id })
      assert.equal(await say(no), '好，没有执行。')
    }
    await sessions('delete', { id })
    assert.match(await say('删吧'), /^没听明白，这句话没有发送。确定要删除「要删的」吗/)
    assert.match(await say('删吧'), /echo: 删吧/)
    await sessions('delete', { id })
    await pause()
    assert.equal(await say('确认删除'), '已删除「要删的」。')
  })

  it('takes an "all right" to a name that was not found for no choice, and keeps the question open', async () => {
    const { say } = await startRoom(world, '库存同步')
    assert.match(await say('把旧表删了', { id: '库存同步脚本' }), /相近的有/)
    for (const reply of ['好吧', '第九个']) assert.match(await say(reply), /^没听明白.*相近的有/)
    assert.equal(world.timesAsked('把旧表删了'), 0)
    assert.match(await say('第一个'), /^「库存同步」说：echo: 把旧表删了/)
  })

  it('neither approves nor rejects a plan for a yes or a no to reading on', async () => {
    const { id, say, answer, tool } = await startRoom(world, '念到一半')
    const plan = JSON.stringify({ plan: `# 方案\n\n${'这是方案里的一步。'.repeat(250)}` })
    await say(`[[tool exit_plan_mode ${plan}]]`, { plan: true })
    assert.match(await say('对'), /^接着念/)
    assert.equal(await answer({ choice: '不用了' }), '好，不念了。')
    await stillWaits(id)
    await tool('dsh_questions', { action: 'list' })
    assert.match(await say('可以，开始吧'), /^已同意方案/)
  })

  it('does not call a yes withdrawn that has approved a plan', async () => {
    const { id, say } = await startRoom(world, '又反悔')
    await say('[[plan]]', { plan: true })
    const [, withdrawal] = await Promise.all([say('可以'), say('刚才那句撤回')])
    const { count } = await world.rest('GET', `/sessions/${id}/questions`)
    assert.equal(count, withdrawal.startsWith('撤下了') ? 1 : 0, withdrawal)
  })

  it('names the session of a later question, goes back by number, and takes 对 for 是', async () => {
    const { id, say, answer, status } = await startRoom(world, '三问')
    const choice = (id, ...labels) => ({ id, question: `${id}？`, options: labels.map(label => ({ label })) })
    const questions = [choice('删表', '是', '否'), choice('端口', '3000', '8080'), { id: 'name', question: '叫什么？' }]
    await say(`[[tool ask_user_question ${JSON.stringify({ questions })} ]]`)
    assert.match(await say('对'), /^记下了：是。第 2 个：/)
    assert.match(await status(), /^「三问」的第 2 个问题：端口/)
    await answer({ choice: '8080' })
    assert.match(await answer({ choice: '第一题改成否' }), /^第 1 题改成：否。第 3 个：叫什么/)
    await answer({ custom: '春节版' })
    assert.match(await lastResult(world, id), /\["否"\].*\["8080"\].*春节版/)
  })

  it('asks again about a plan when another agent has asked something since', async () => {
    const { id, say, tool, answer } = await startRoom(world, '被打岔的')
    await say('[[plan]]', { plan: true })
    for (const agree of [() => say('好的'), () => answer({ decision: 'allow' })]) {
      await tool('dsh_chat', { prompt: '[[say 要不要举个例子？]]' })
      assert.match(await agree(), /^没有提交回答。「被打岔的」的方案可以开始吗？/)
      await stillWaits(id)
    }
    assert.match(await say('同意这个方案'), /^已同意方案/)
  })

  it('takes a number after a list for no option, and after "which one?" for that row', async () => {
    const { id, say, submit, sessions, addSession } = await startRoom(world, '有选项的')
    await say('[[ask]]')
    await sessions('list')
    assert.match(await say('第二个'), /^没有提交回答。.*用哪个数据库/)
    await stillWaits(id)
    await say('第二个')
    await world.idle(id)

    const running = [await addSession('压测'), await addSession('构建')]
    for (const each of running) await submit(`[[hold ${each}]]`, { id: each })
    for (const each of running) await world.llm.held(each)
    await sessions('get', { id })
    const [, first] = (await say('停')).match(/要停哪一个？\n1\. (..)/)
    assert.match(await say('第一个'), new RegExp(`^已停止「${first}」`))
  })

  it("sends the answer to another session's request to no other session", async () => {
    const { say, news, addSession, has } = await startRoom(world, '文档')
    const crawler = await addSession('爬虫')
    await world.dsh.api.prompt(crawler, '[[approve touch outside]]')
    await news(/touch outside/)
    assert.match(await say('不行，写到别的目录里'), /^这句话没有发送。是回答「爬虫」吗/)
    assert.equal(await say('不行'), '已拒绝「爬虫」。')
    await world.idle(crawler)
    assert.deepEqual([world.timesAsked('写到别的目录里'), has('outside')], [0, false])
  })

  it('takes an option that sounds like a control phrase for the option', async () => {
    const { id, say } = await startRoom(world, '旧容器')
    const options = [{ label: '全部停止' }, { label: '保留' }]
    await say(
      `[[tool ask_user_question ${JSON.stringify({ questions: [{ id: 'q', question: '怎么处理？', options }] })} ]]`,
    )
    assert.match(await say('再说一遍'), /怎么处理/)
    assert.equal(await say('全部停止'), '已回答「旧容器」：全部停止。')
    assert.match(await lastResult(world, id), /"selected":\["全部停止"\]/)
  })

  it('sends a plan neither a control phrase nor what may be a yes as feedback', async () => {
    const { id, say, answer } = await startRoom(world, '像是同意')
    await say('[[plan]]', { plan: true })
    assert.match(await answer({ custom: '再说一遍' }), /的方案：/)
    for (const custom of ['停', '那就照办好了', 'I guess I agree'])
      assert.match(await answer({ custom }), /^还没有提交/, custom)
    await stillWaits(id)
    assert.match(await answer({ custom: '没问题你开始写吧' }), /^已同意方案/)
  })
}
