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
