// A task is all the work that a prompt starts, and the listener is told the truth about it throughout.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { waitFor } from '../../host/support.js'
import { AT_REST, NO_NEWS, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'

export function taskCases(world) {
  it('runs while its sub-agent does, is not called done, and tells the later answer', async () => {
    const { id, hear, status, news, history, sessions, tool, has } = await startRoom(world, '委派')
    const first = await hear(
      '[[subagent 查日志 [[bash touch found]] [[hold child]]]] [[say 派了]] [[woken [[say 查完了]]]]',
    )
    assert.match(first, /^「委派」说：派了。\n子任务「查日志」还在做。$/)
    await world.llm.held('child')
    assert.deepEqual([await world.atWork(id), has('found')], [{ ...AT_REST, subagents: 1 }, true])
    for (const reply of [await status(), await tool('dsh_session_progress')]) {
      assert.match(reply, /「委派」.*还在运行。子任务「查日志」还在做。$/)
    }
    assert.match(await sessions('list'), /委派.*在运行/)

    world.llm.release('child')
    await news(/^「委派」.*做完了，回答还没听。$/)
    assert.deepEqual(await world.atWork(id), AT_REST)
    assert.equal(await history(), '「委派」说：查完了。')
    assert.equal(await status(), NO_NEWS)
  })

  it('tells an answer that leaves a job behind without calling it done, and then what came of the job', async () => {
    const { id, submit, news, history, touch, status } = await startRoom(world, '后台')
    await submit(`[[job ${waitFor('go')} # 跑全量测试]] [[say 在跑了]] [[woken [[http 401]]]]`)
    const digest = await news(/有回答还没听。它还在运行/)
    assert.match(digest, /后台命令「跑全量测试」还在跑。$/)
    assert.doesNotMatch(digest, /做完/)
    assert.deepEqual(await world.atWork(id), { ...AT_REST, jobs: 1 })
    assert.equal(await history(), '「后台」说：在跑了。\n后台命令「跑全量测试」还在跑。')
    touch('go')
    await news(/^「后台」.*失败了：模型服务不接受这个 API 密钥/)
    assert.match(await history(), /^「后台」失败了/)
    assert.equal(await status(), NO_NEWS)
  })

  it("does not count an earlier task's dev server as running, and tells when it ends", async () => {
    const { id, hear, status, news, history, tool, touch } = await startRoom(world, '服务')
    await hear(`[[job ${waitFor('go')} # 开发服务器]] [[say 起来了]] [[woken [[say 它退出了]]]]`)
    assert.equal(await hear('[[say 改好了]]'), '「服务」说：改好了。')
    assert.deepEqual([await status(), await world.atWork(id)], [NO_NEWS, { ...AT_REST, jobs: 1 }])
    assert.match(await tool('dsh_session_progress'), /之前的后台命令「开发服务器」还在跑/)
    touch('go')
    await news(/回答还没听/)
    assert.equal(await history(), '「服务」说：它退出了。')
  })

  it("runs through a goal's rounds, and tells only its end", async () => {
    const { id, hear, status, news, history } = await startRoom(world, '目标')
    const first = await hear(
      '[[goal 修好测试 [[round]] [[round [[hold round]]]] [[round [[say 全过了]]]]]] [[say 开始]]',
    )
    assert.match(first, /^「目标」说：开始。\n目标还在做/)
    await world.llm.held('round')
    assert.equal((await world.atWork(id)).goal, true)
    const digest = await status()
    assert.match(digest, /目标还在做，第 2 轮/)
    assert.doesNotMatch(digest, /做完|没听/)
    world.llm.release('round')
    await news(/做完了，回答还没听/)
    assert.equal((await world.witness('activity', id)).goalPhase, 'complete')
    assert.equal(await history(), '「目标」的目标完成了。它最后说：全过了。')
  })

  it('tells a blocked goal as a failure, with its reason', async () => {
    const { id, hear, news, sessions } = await startRoom(world, '受阻')
    await hear(
      '[[goal [[round]] [[round [[hold blocked]]]] [[round [[blocked 缺少密钥]] [[say 卡住了]]]]]] [[say 开始]]',
    )
    world.llm.release('blocked')
    assert.doesNotMatch(await news(/「受阻」.*的目标卡住了：缺少密钥。/), /做完/)
    assert.equal((await world.witness('activity', id)).goalPhase, 'blocked')
    assert.match(await sessions('list'), /受阻.*卡住了/)
  })

  it('says in its own words that a goal has used up its rounds', async () => {
    const { hear, news } = await startRoom(world, '轮数')
    await hear(
      '[[tool create_goal {"objective":"x","max_goal_rounds":1}]] [[goal [[round [[hold last round]]]] [[round]]]] [[say 开始]]',
    )
    world.llm.release('last round')
    await news(/的目标卡住了：1 轮用完了，还没有达到。$/)
  })

  it('counts a lone task from elsewhere, whose answer is then the one meant', async () => {
    const { status, history, addSession } = await startRoom(world, '闲着')
    await world.rest('POST', `/sessions/${await addSession('检查死链')}/prompt`, { prompt: '[[say 没有死链]]' })
    assert.match(await status(), /^别处开的任务做完了 1 个。\n.*\n.*page=next/)
    assert.equal(await history(), '「检查死链」说：没有死链。')
  })

  it("tells a reminder's answer", async () => {
    const { hear, news, history, has } = await startRoom(world, '提醒')
    await hear('[[remind 1 [[bash touch rang]] [[hold reminder]] [[say 该喝水了]]]] [[say 记下了]]')
    world.llm.release('reminder')
    await news(/「提醒」.*的定时任务跑过了，回答还没听/)
    assert.deepEqual([await history(), has('rang')], ['「提醒」说：该喝水了。', true])
  })

  it("tells of others' tasks once and after its own: failures by name, successes as a count", async () => {
    const { submit, status, history, addSession, addPerson, id } = await startRoom(world, '自己的')
    const [typed, spoken, broken] = [
      await addSession('网页做的'),
      await addSession('别人说的'),
      await addSession('坏掉的'),
    ]
    await world.dsh.api.prompt(typed, '[[say 网页的回答]]')
    const third = await addSession('程序发的')
    await world.rest('POST', `/sessions/${third}/prompt`, { prompt: '好了' })
    await world.dsh.api.prompt(broken, '[[http 401]]')
    await (await addPerson()).say('[[say 别人的回答]]', { id: spoken })
    await submit('[[say 自己的回答]] [[hold own]]')
    world.llm.release('own')
    for (const each of [typed, broken, id]) await until(async () => (await world.events(each, 'turn/end'))[0])

    assert.match(
      await status(),
      /^1\. 「自己的」.*回答还没听。\n2\. 「坏掉的」.*失败了.*\n别处开的任务做完了 3 个。\n.*\n.*page=next/,
    )
    const finished = await history({ page: 'next' })
    assert.deepEqual(finished.match(/网页做的|别人说的|程序发的|坏掉的/g).sort(), ['别人说的', '程序发的', '网页做的'])
    assert.match(await history({ page: 'next' }), /「自己的」说：自己的回答/)
    assert.equal(await history({ page: 'next' }), '已经念完了。')
    assert.equal(await status(), NO_NEWS)
    assert.equal(await history({ id: '网页做的' }), '「网页做的」说：网页的回答。')
  })

  it('keeps an answer unheard when the browser had queued its prompt before there was one', async () => {
    const { id, submit, status, history } = await startRoom(world, '先排上的')
    await submit('[[say 我的答案]] [[hold typed behind]]')
    await world.llm.held('typed behind')
    await world.dsh.api.prompt(id, '[[say 网页的回答]]')
    world.llm.release('typed behind')
    await until(async () => (await world.events(id, 'turn/end')).length === 2)
    assert.match(await status(), /「先排上的」.*回答还没听/)
    assert.match(await history(), /我的答案.*网页的回答/s)
  })

  it("reads a sub-agent's command as the last one, and says when the last is an earlier task's", async () => {
    const { id, hear, tool } = await startRoom(world, '谁跑的')
    const output = () => tool('dsh_session_progress', { about: 'output' })
    await hear('[[bash echo 5 failed; exit 1]] [[subagent 修 [[bash echo 9 passed]]]] [[say 派了]]')
    await world.idle(id)
    assert.match(await output(), /^子任务的 echo 9 passed 成功了。输出：9 passed/)
    await hear('没有命令')
    assert.match(await output(), /^这是更早的任务跑的：子任务的 echo 9 passed/)
  })

  it('names the reminders that a delete would lose', async () => {
    const { hear, sessions } = await startRoom(world, '有提醒的')
    await hear('[[remind 3600 备份]] [[say 记下了]]')
    assert.match(await sessions('delete'), /^定时任务“备份”会一起删掉，找不回来。确定要删除/)
  })

  it('counts a task that it answered or steered as its own', async () => {
    const { id, status, news, answer, submit, addSession } = await startRoom(world, '答过的')
    const steered = await addSession('插过话的')
    await world.dsh.api.prompt(id, '[[ask]]')
    await world.waiting(id)
    assert.doesNotMatch(await status(), /运行|在思考/)
    await answer({ choice: '第二个' })
    await world.dsh.api.prompt(steered, '[[hold owned]]')
    await world.llm.held('owned')
    assert.match(await submit('改成蓝色', { id: steered, mode: 'steer' }), /已提交“改成蓝色”，插进了「插过话的」/)
    world.llm.release('owned')
    assert.doesNotMatch(await news(/(做完了，回答还没听.*){2}/s), /别处/)
    assert.equal((await world.events(steered, 'turn/start')).length, 1)
  })

  it('calls a failed session failed and a waiting one waiting, wherever it is named', async () => {
    const { id, say, sessions, tool, addSession } = await startRoom(world, '失败的')
    await say('[[http 401]]')
    const asking = await addSession('在问的')
    await say('[[ask]]', { id: asking })
    for (const [session, state] of [
      [id, /失败了/],
      [asking, /等你回答/],
    ]) {
      for (const reply of [await sessions('get', { id: session }), await tool('dsh_session_progress')]) {
        assert.match(reply, state)
        assert.doesNotMatch(reply, /空闲|在运行|做完/)
      }
    }
    assert.match(await sessions('list'), /在问的.*等你回答。\n.*失败的.*失败了。/)
  })

  it('reports a model error as a failure, now and in the digest until the browser takes over', async () => {
    const { id, connection, submit, news, status } = await startRoom(world, '出错')
    const result = await connection.call('dsh_say', { prompt: '[[http 401]]', timeoutSeconds: 60 })
    assert.deepEqual([result.isError, result.error], [true, result.content[0].text])
    assert.match(result.error, /「出错」失败了：模型服务不接受这个 API 密钥/)

    await submit('[[http 401]] [[hold failing]]')
    world.llm.release('failing')
    await news(/失败了/)
    assert.match(await status(), /失败了/)
    await world.dsh.api.prompt(id, '[[hold taken over]]')
    await world.llm.held('taken over')
    assert.doesNotMatch(await status(), /失败/)
  })

  it('reports a turn that the browser cancelled, and one that hit the length limit', async () => {
    const { id, say } = await startRoom(world, '被停')
    const reply = say('[[hold cancelled]]')
    await world.llm.held('cancelled')
    await world.dsh.api.cancel(id)
    assert.match(await reply, /「被停」被停止了，没有做完/)
    assert.match(await say('半句 [[truncate]]'), /长度上限.*半句/)
  })
}
