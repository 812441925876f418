// A stop ends what it says that it ended, and nothing else.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { beat, isBeating } from '../../host/support.js'
import { AT_REST, NO_NEWS, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'
import { codeIn, pause } from '../../support/world.js'

export function stoppingCases(world) {
  /** Resolves once the prompt's turn is under way and will stay so. */
  async function busy({ submit }, id) {
    await submit(`[[hold ${id}]]`, { id })
    await world.llm.held(id)
  }
  const inTurn = (...ids) => Promise.all(ids.map(async id => (await world.atWork(id)).turn))

  it('ends a sub-agent and a job, pauses the goal, keeps the reminder, and nothing wakes the parent', async () => {
    const { id, hear, stop, status, file, say } = await startRoom(world, '全套')
    await hear(`[[remind 3600 喝水]] [[job ${beat('job')} # 构建]] [[subagent 写文件 [[bash ${beat('child')}]]]]
      [[goal 做完 [[round [[hold paused round]]]] [[round]]]] [[say 都派了]]`)
    const beating = () => Promise.all(['job', 'child'].map(name => isBeating(file(name))))
    await until(async () => !(await beating()).includes(false))

    const reply = await stop()
    // On a loaded machine the reply may truly say that something has not ended yet.
    assert.match(reply, /^已停止「全套」，包括子任务「写文件」，后台命令「构建」。目标暂停了|还没有停。目标暂停了/)
    await until(async () => !(await beating()).includes(true))
    const { reminders, goalPhase } = await world.witness('activity', id)
    assert.deepEqual([await world.atWork(id), reminders, goalPhase], [AT_REST, 1, 'paused'])
    assert.deepEqual([await status(), (await world.events(id, 'turn/start')).length], [NO_NEWS, 1])

    assert.equal(await say('继续'), '「全套」接着做它的目标了。')
    await world.llm.held('paused round')
    assert.match(await stop(), /^已停止「全套」。目标暂停了/)
  })

  it('is not woken by the round that a failed goal was keeping for when its sub-agent ends', async () => {
    const { id, hear, stop, say } = await startRoom(world, '别再醒')
    await hear('[[subagent [[hold waited for]]]] [[goal [[round]] [[round]]]] [[say 开始]]')
    await world.llm.held('waited for')
    await hear('[[http 401]]')
    assert.match(await stop(), /子任务|还没有停/)
    await world.idle(id)
    assert.match(await say('下一句'), /echo: 下一句/)
    assert.equal((await world.events(id, 'turn/start')).length, 3)
  })

  it('stops a turn at once, and drops and names what it had queued', async () => {
    const room = await startRoom(world, '叫停')
    await busy(room, room.id)
    assert.match(await room.submit('排在后面的话'), /^已提交“排在后面的话”，在「叫停」排队/)
    assert.equal(await room.stop(), '已停止「叫停」。撤下了「排在后面的话」，不会执行。')
    await world.idle(room.id)
    assert.equal(await room.status(), NO_NEWS)
    assert.match(await room.say('新的话'), /echo: 新的话/)
    assert.equal(world.timesAsked('排在后面的话'), 0)
  })

  it('names an older job, ends it at a second stop, and never picks another task meanwhile', async () => {
    const room = await startRoom(world, '有服务的')
    const { id, hear, stop, file } = room
    const other = await room.addSession('另一个任务')
    await busy(room, other)
    await hear(`[[job ${beat('server')} # 开发服务器]] [[say 起来了]]`, { id })
    await hear('别的事')
    await until(() => isBeating(file('server')))

    const sentAt = performance.now()
    for (const reply of await Promise.all([stop(), stop()])) {
      assert.match(reply, /^「有服务的」没有在做的任务。之前的后台命令「开发服务器」还在跑，再说“停”/)
    }
    assert.ok(performance.now() - sentAt > 150, 'the reply leaves no time for a twin that the network delayed')
    assert.equal((await world.atWork(id)).jobs, 1)
    assert.match(await stop(), /^已停止「有服务的」，包括后台命令「开发服务器」。$|还没有停/)
    await until(async () => !(await isBeating(file('server'))))
    assert.deepEqual([await inTurn(other), (await world.events(id, 'turn/start')).length], [[true], 2])
  })

  it('stops one task for a stop that comes twice, and runs a withdrawn prompt when asked again', async () => {
    const room = await startRoom(world, '任务甲')
    const [first, second] = [room.id, await room.addSession('任务乙')]
    for (const id of [first, second]) await busy(room, id)
    assert.match(await room.stop(), /已停止「任务乙」/)
    await world.idle(second)
    assert.match(await room.stop(), /^没有停止任何事/)
    assert.deepEqual(await inTurn(first), [true])

    assert.match(await room.submit('发版', { id: first }), /已提交/)
    assert.match(await room.submit('发版。'), /还在「任务甲」排队，没有重复发送/)
    await world.dsh.api.cancel(first)
    await room.news(/被停止了.*撤下|撤下.*被停止了/)
    assert.match(await room.say('发版'), /^「任务甲」说：echo: 发版/)
  })

  it("moves on to its own only running task, and asks before another's", async () => {
    const room = await startRoom(world, '闲着的')
    const [own, typed] = [await room.addSession('自己的活'), await room.addSession('网页的活')]
    await world.dsh.api.prompt(typed, `[[hold ${typed}]]`)
    await world.llm.held(typed)
    assert.match(await room.stop(), /^没有停止任何事。要停哪一个？\n1\. 网页的活/)
    await busy(room, own)
    await room.sessions('get', { id: room.id })
    assert.equal(await room.stop(), '已停止「自己的活」。')
    await world.idle(own)
    assert.deepEqual(await inTurn(typed), [true])
  })

  it('withdraws the last queued prompt and lets the task go on', async () => {
    const room = await startRoom(world, '撤回')
    const other = await room.addPerson()
    await busy(room, room.id)
    await room.submit('[[bash touch kept]]')
    await room.submit('touch misheard [[bash touch misheard]]')
    assert.equal(await other.stop({ id: room.id, what: 'queued' }), '「撤回」没有你排队的话可以撤回。')
    assert.match(await room.stop({ what: 'queued' }), /^撤下了「touch misheard.*」，不会执行。$/)
    assert.deepEqual(await inTurn(room.id), [true])
    world.llm.release(room.id)
    await until(() => room.has('kept'))
    await world.idle(room.id)
    assert.deepEqual([room.has('misheard'), (await world.events(room.id, 'turn/start')).length], [false, 2])

    await room.submit('[[hold taken up]]')
    await world.llm.held('taken up')
    assert.match(await room.stop({ what: 'queued' }), /^没有撤回/)
  })

  for (const [way, stopAll] of [
    ['dsh_sessions', (room, confirm) => room.stop({ what: 'all', confirm })],
    ['dsh_say', (room, confirm) => room.say('全都停下', { confirm })],
  ]) {
    it(`stops all of its own through ${way}, and others' only after a yes`, async () => {
      const room = await startRoom(world, '甲')
      const [second, shared] = [await room.addSession('乙'), await room.addSession('合用的')]
      for (const id of [room.id, second]) await busy(room, id)
      // Its own sub-agent works in this one, but so does a turn from the keyboard.
      await room.hear(`[[subagent [[hold child of ${shared}]]]] [[say 派了]]`, { id: shared })
      await world.dsh.api.prompt(shared, `[[hold ${shared}]]`)
      await world.llm.held(shared)
      await room.submit(`排在别人后面 ${way}`)

      const asked = await stopAll(room)
      assert.deepEqual(asked.match(/(?<=已停止「)./g).sort(), ['乙', '甲'])
      assert.match(asked, /撤下了「排在别人后面.*合用的。也停掉吗？\n（不要念出：.*confirm=\d{4}/)
      for (const id of [room.id, second]) await world.idle(id)
      assert.deepEqual(await inTurn(shared), [true])
      await pause()
      assert.match(await stopAll(room, codeIn(asked)), /^已停止「合用的」|还没有停/)
      await world.idle(shared)
      assert.equal(world.timesAsked(`排在别人后面 ${way}`), 0)
    })
  }

  it('stops all of its tasks in one project, and none in another', async () => {
    const room = await startRoom(world, '甲', { workspaces: undefined })
    const [second, elsewhere] = [await room.addSession('乙'), await world.session('别的项目的')]
    for (const id of [room.id, second, elsewhere]) await busy(room, id)
    const reply = await room.stop({ what: 'all', workspaceId: room.project.id })
    assert.deepEqual(reply.match(/(?<=已停止「)[^」]+/g).sort(), ['乙', '甲'])
    for (const id of [room.id, second]) await world.idle(id)
    assert.deepEqual(await inTurn(elsewhere), [true])
  })

  it('leaves a goal paused when a stop comes with the words that take it up', async () => {
    const { id, hear, stop, say } = await startRoom(world, '又停了')
    await hear('[[goal [[round [[hold before the stop]]]] [[round [[hold after the stop]]]] [[round]]]] [[say 开始]]')
    await world.llm.held('before the stop')
    await stop()
    await world.idle(id)
    await Promise.all([say('继续', { id }), stop({ id })])
    await world.idle(id)
    assert.equal((await world.witness('activity', id)).goalPhase, 'paused')
  })

  it('tells of a paused goal after other work, and takes it up by name', async () => {
    const { id, hear, stop, say, tool } = await startRoom(world, '搁下的')
    await hear('[[goal [[round [[hold left aside]]]] [[round [[hold taken up again]]]]]] [[say 开始]]')
    await world.llm.held('left aside')
    await stop()
    await world.idle(id)
    await hear('别的事')
    assert.match(await tool('dsh_session_progress'), /目标还没做完，说“继续目标”/)
    assert.match(await say('继续'), /echo: 继续/)
    assert.equal(await say('继续做那个目标'), '「搁下的」接着做它的目标了。')
    assert.equal((await world.witness('activity', id)).goalPhase, 'active')
  })

  it('says that a prompt is queued when one that the browser left waiting at a stop goes first', async () => {
    const room = await startRoom(world, '还有人排着')
    await busy(room, room.id)
    await world.dsh.api.prompt(room.id, '[[hold left waiting]]')
    await room.stop()
    await world.idle(room.id)
    assert.match(await room.say('停了以后的话', { timeoutSeconds: 5 }), /^已提交“停了以后的话”，在「还有人排着」排队/)
    await world.llm.held('left waiting')
  })

  it('does not run a parked prompt when the browser cancels and prompts again, and says so', async () => {
    const room = await startRoom(world, '被插队')
    await busy(room, room.id)
    await room.submit('[[bash touch parked]]')
    await world.dsh.api.cancel(room.id)
    await world.dsh.api.prompt(room.id, '[[say 网页的话]]')
    await until(async () => (await world.events(room.id, 'turn/end')).length === 2)
    await world.idle(room.id)
    assert.equal(room.has('parked'), false)
    assert.match(await room.status(), /没有执行排队的那句话/)
  })
}
