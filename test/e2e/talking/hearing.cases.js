// Xiaozhi does not tell whether a reply was heard. No answer may be lost by that, and no prompt run twice.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { NO_NEWS, personAt, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'

export function hearingCases(world) {
  const turnsIn = async id => (await world.events(id, 'turn/start')).length

  /** A room whose first prompt was answered over two seconds after its call began. */
  async function answeredLate(title, words = '跑测试') {
    const room = await startRoom(world, title)
    const prompt = `${words} [[say 迟到的回答]] [[hold ${room.id}]]`
    const reply = room.say(prompt)
    await world.llm.held(room.id)
    await sleep(2100)
    world.llm.release(room.id)
    assert.equal(await reply, `「${title}」说：迟到的回答。`)
    return { ...room, prompt }
  }

  it('names a late answer in the very next digest, and in no later one', async () => {
    const [next, later] = await Promise.all([answeredLate('紧接着'), answeredLate('隔一句')])
    assert.match(await next.status(), /^「紧接着」.*刚才回答了/)
    assert.equal(await next.status(), NO_NEWS)
    await later.sessions('list')
    assert.equal(await later.status(), NO_NEWS)
  })

  it('gives the same prompt its late answer and says that nothing ran; said once more, it runs', async () => {
    const { id, prompt, say } = await answeredLate('重说')
    assert.match(await say(prompt), /^这是刚才的回答，没有重复发送；要重做就再说一遍。「重说」说：迟到的回答/)
    assert.equal(await turnsIn(id), 1)
    assert.equal(await say(prompt), '「重说」说：迟到的回答。')
    assert.equal(await turnsIn(id), 2)
  })

  it('always runs a go-ahead', async () => {
    const { id, hear, submit } = await startRoom(world, '接着来')
    await hear('先做一点')
    for (const [at, words] of ['继续', '继续', '再试一次', '再试一次'].entries()) {
      assert.doesNotMatch(await submit(words), /没有重复/)
      await until(async () => (await world.events(id, 'turn/end')).length === at + 2)
    }
  })

  it('runs the tests again after a fix, though their first answer is unheard', async () => {
    const { id, submit, say } = await startRoom(world, '先修再测')
    const test = '[[bash ls]]'
    for (const [at, prompt] of [test, '[[bash touch fixed]]'].entries()) {
      await submit(prompt)
      await until(async () => (await world.events(id, 'turn/end')).length > at)
    }
    assert.match(await say(test), /^「先修再测」说：tool result: fixed/)
  })

  it('runs two copies of a prompt once, and the same text again after its answer was heard', async () => {
    const { id, say, history } = await startRoom(world, '再来')
    const replies = await Promise.all([1, 2].map(() => say('同一句话')))
    assert.deepEqual([replies.filter(reply => reply.includes('没有重复发送')).length, await turnsIn(id)], [1, 1])
    await history()
    await say('同一句话')
    assert.equal(await turnsIn(id), 2)
  })

  it('says that a repeat which asks for a plan has not changed the queued prompt', async () => {
    const { submit } = await startRoom(world, '后来要方案')
    await submit('[[hold ahead of a repeat]]')
    await submit('重构库存')
    assert.match(await submit('重构库存', { plan: true }), /没有重复发送。它还是照第一次说的做/)
  })

  it('takes the same words with another skill for a new prompt', async () => {
    const skill = name => [`.dsh/skills/${name}/SKILL.md`, `---\nname: ${name}\ndescription: A skill\n---\nDo it.\n`]
    const { submit } = await startRoom(world, '换技能', { files: Object.fromEntries(['lint', 'review'].map(skill)) })
    await submit('[[hold skills]]')
    for (const name of ['lint', 'review']) assert.match(await submit('看看这个', { skill: name }), /已提交“看看这个”/)
  })

  it('sends progress to a client that asks, and keeps the answer of a cancelled call unheard', async () => {
    const { connection, news, history } = await startRoom(world, '取消')
    const socket = await connection.provider()
    const params = {
      name: 'dsh_say',
      arguments: { prompt: '[[say 没人等的回答]] [[hold given up]]', timeoutSeconds: 60 },
    }
    socket.send({
      jsonrpc: '2.0',
      id: 'slow',
      method: 'tools/call',
      params: { ...params, _meta: { progressToken: 7 } },
    })
    const progress = await socket.frame(({ method }) => method === 'notifications/progress')
    assert.deepEqual([progress.params.progressToken, progress.params.message], [7, 'DSH 还在做。'])
    await world.llm.held('given up')
    socket.send({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 'slow' } })
    await socket.request('ping')
    world.llm.release('given up')
    await news(/做完了，回答还没听/)
    assert.doesNotMatch(socket.frames.join(''), /没人等的回答|"id":"slow"/)
    assert.equal(await history(), '「取消」说：没人等的回答。')
  })

  it('counts a reply that could not be sent as unheard, and never sends it elsewhere', async () => {
    const id = await world.session('断线')
    const prompt = '[[say 没送到的回答]] [[hold drop]]'
    const first = await world.speaker('device=dropped')
    const lost = assert.rejects(personAt(first).say(prompt, { id }))
    await world.llm.held('drop')
    await first.drop()
    await lost
    const second = await world.speaker('device=dropped')
    const { tool, say } = personAt(second)
    world.llm.release('drop')
    await until(async () => /做完了，回答还没听/.test(await tool('dsh_session_progress')))
    assert.doesNotMatch(second.frames.join(''), /没送到的回答/)
    assert.match(await say(prompt), /没有重复发送.*没送到的回答/)
    assert.doesNotMatch(await tool('dsh_session_progress'), /回答还没听。/)
  })

  it('drops an answer from the news once it was begun, and keeps it in the history', async () => {
    const { say, sessions, status, history } = await startRoom(world, '听一半')
    assert.match(await say('[[long 30]]'), /要接着听吗/)
    await sessions('list')
    assert.equal(await status(), NO_NEWS)
    assert.match(await history(), /^「听一半」说：报告/)
  })

  it('dismisses what it was told of, or a session by name, and keeps news that came since', async () => {
    const { id, submit, news, status, history, addSession } = await startRoom(world, '烦人的')
    const later = await addSession('后来的')
    await submit('[[http 401]] [[hold annoying]]')
    await submit('[[say 新回答]] [[hold since]]', { id: later })
    world.llm.release('annoying')
    await news(/「烦人的」.*失败了/)
    world.llm.release('since')
    await world.idle(later)
    assert.equal(await status({ dismiss: true }), '好，不再提「烦人的」。\n另外，「后来的」有回答还没听。')
    assert.doesNotMatch(await status(), /烦人的/)
    assert.equal(await status({ dismiss: true, id: '后来的' }), '好，不再提「后来的」。')
    assert.equal(await status(), NO_NEWS)
    assert.match(await history({ id }), /失败了/)
    assert.match(await history({ id: later }), /新回答/)
  })

  it('gives a prompt sent during another turn its own answer', async () => {
    const { id, submit, say } = await startRoom(world, '排队')
    await world.dsh.api.prompt(id, '[[say 浏览器的回答]] [[hold queue]]')
    await world.llm.held('queue')
    assert.match(await submit('[[say 语音的回答]]', { wait: 'false' }), /已提交.*排队/)
    const joined = say('[[say 语音的回答]]')
    world.llm.release('queue')
    assert.match(await joined, /没有重复发送.*「排队」说：语音的回答/)
  })

  it('hears one answer for a prompt and the one that steered it', async () => {
    const { submit, hear, status } = await startRoom(world, '插话')
    await submit('[[hold steer]]')
    await world.llm.held('steer')
    assert.match(await submit('改成蓝色', { mode: 'steer' }), /已提交/)
    world.llm.release('steer')
    assert.match(await hear('改成蓝色', { mode: 'steer' }), /没有重复发送.*说：echo: 改成蓝色/)
    assert.equal(await status(), NO_NEWS)
  })

  it('adds one clause when something new is waiting, once', async () => {
    const { submit, tool } = await startRoom(world, '另一件')
    await submit('[[hold news]]')
    await world.llm.held('news')
    assert.doesNotMatch(await tool('dsh_providers'), /另外/)
    world.llm.release('news')
    await until(async () => (await tool('dsh_providers')).endsWith('\n另外，「另一件」有回答还没听。'))
    assert.doesNotMatch(await tool('dsh_providers'), /另外/)
  })

  it('repeats a refusal when asked again, and not the success before it', async () => {
    const { sessions, history } = await startRoom(world, '旧名')
    await sessions('update', { title: '新名' })
    const refusal = await sessions('update', { id: '火星探测', title: '别的' })
    assert.match(refusal, /没有执行/)
    assert.equal(await history({ page: 'again' }), refusal)
  })
}
