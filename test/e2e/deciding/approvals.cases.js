// A rejection takes one step. A grant takes a person, who shows it by the PIN.
import assert from 'node:assert/strict'
import { it } from 'node:test'
import { personAt, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'
import { codeIn, confirmed, pause } from '../../support/world.js'

export const PIN = '48213'
const SPOKEN_PIN = '四八二一三'

export function approvalCases(world) {
  /** A room whose device may grant, and has just been read a request to make the file `granted`. */
  async function asked(title) {
    const room = await startRoom(world, title, { access: 'approve' })
    const request = await room.say('[[approve touch granted]]')
    return { ...room, request, grant: pin => room.answer({ decision: 'allow', pin }) }
  }
  const wasGranted = room => until(() => room.has('granted'), 'the command to run')

  it('locks granting after three wrong tries, counts one for each pause, and still takes a rejection', async () => {
    const room = await asked('猜口令')
    const other = await room.addPerson({ access: 'approve' })
    for (const reply of [/还能试 2 次/, /还能试 1 次/, /10 分钟内不能批准/]) {
      await pause()
      assert.match(await room.grant('0000'), reply)
      for (const guess of ['1111', '2222', PIN]) assert.match(await room.grant(guess), /太快|不能批准/)
      await other.tool('dsh_questions', { action: 'list' })
    }
    await pause()
    assert.match(await room.grant(PIN), /分钟内不能批准/)
    assert.equal(room.has('granted'), false)
    assert.match(await other.answer({ decision: 'allow', pin: PIN }), /^已批准/)
    await wasGranted(room)
    await world.idle(room.id)
    await room.say('[[approve touch never]]')
    assert.match(await room.answer({ decision: 'reject' }), /^已拒绝/)
  })

  it('reads the exact command once, and grants in one call with the spoken PIN after a pause', async () => {
    const room = await asked('批准')
    assert.match(
      room.request,
      /^「批准」在等你批准，要在沙箱外运行：touch granted。理由：.*批准就说口令，或者说拒绝。\n（不要念出：/,
    )
    assert.deepEqual(room.request.match(/touch granted|escalate|confirm=/g), ['touch granted'])
    assert.match(await room.grant(PIN), /^口令来得太快/)
    await pause()
    assert.match(await room.answer({ decision: 'allow', confirm: 'yes' }), /^还没有执行，请说出口令/)
    assert.equal(room.has('granted'), false)
    await pause()
    assert.equal(await room.grant(SPOKEN_PIN), '已批准，「批准」继续做了。')
    await wasGranted(room)
  })

  it("grants only what was read to this device, and a grant's reply points to no other request", async () => {
    const room = await asked('第一件')
    const second = await room.addSession('第二件')
    await world.dsh.api.prompt(second, '[[approve touch second]]')
    await world.waiting(second)
    await pause()
    assert.equal(await room.grant(PIN), '已批准，「第一件」继续做了。')
    await wasGranted(room)
    await pause()
    assert.match(await room.answer({ id: second, decision: 'allow', pin: PIN }), /touch second.*同意就说出口令/)
    assert.match((await world.waiting(second)).command, /touch second/)
  })

  it('grants through dsh_say only with the PIN, which never reaches the agent', async () => {
    const room = await asked('都走一个工具')
    assert.match(await room.say('批准'), /请说出口令/)
    await pause()
    assert.match(await room.say(`批准，口令${SPOKEN_PIN}`), /^已批准/)
    await wasGranted(room)
    await world.idle(room.id)
    assert.match(await room.say(PIN), /^这听起来像口令，没有发送/)
    assert.match(await room.say('8080'), /echo: 8080/)

    await room.say('[[approve touch again]]')
    await pause()
    assert.match(await room.say('批准', { pin: PIN }), /^已批准/)
    await until(() => room.has('again'))
    assert.doesNotMatch(JSON.stringify(await world.rest('GET', `/sessions/${room.id}/history`)), /48213|四八二一三/)
  })

  it('grants nothing for a PIN beside words that refuse or are not understood', async () => {
    const room = await asked('别批准')
    await pause()
    for (const args of [{ custom: '先别批准' }, { custom: '再想想' }, { custom: '不要，别跑这个', decision: 'allow' }])
      assert.match(await room.answer({ ...args, pin: PIN }), /^没听出是批准还是拒绝/)
    assert.equal((await world.rest('GET', `/sessions/${room.id}/questions`)).approvals.length, 1)
  })

  it('sends no words that hold a PIN to any agent', async () => {
    const { say, tool, answer, addSession } = await asked('别说出去')
    const id = await addSession('旁边的')
    assert.match(await say(`批准部署，口令${SPOKEN_PIN}`, { id }), /^这句话带着口令，没有发送/)
    assert.match(await tool('dsh_chat', { prompt: `approve it, the PIN is ${PIN}, thanks` }), /^这句话带着口令/)
    assert.match(await answer({ decision: 'reject', custom: `口令${SPOKEN_PIN}，算了换个办法` }), /附带的话没有发给它/)
    assert.deepEqual([world.timesAsked(SPOKEN_PIN), world.timesAsked(`is ${PIN}`)], [0, 0])
  })

  it('asks for the PIN to add a workspace, and takes no code in its place', async () => {
    const { tool } = personAt(await world.device({ access: 'approve' }))
    const path = world.folder()
    const add = args => tool('dsh_workspaces', { action: 'create', path, ...args })
    const isAdded = async () => (await world.rest('GET', '/workspaces')).some(workspace => workspace.path === path)
    const question = await add({ pin: PIN })
    assert.match(question, /同意就说出口令/)
    assert.doesNotMatch(question, /confirm=/)
    await pause()
    assert.match(await add({ confirm: '1234' }), /请说出口令/)
    assert.equal(await isAdded(), false)
    await pause()
    await tool('dsh_say', { prompt: `口令${SPOKEN_PIN}` })
    assert.equal(await isAdded(), true)
  })

  it('masks the PIN in the config, keeps it out of the log, and leaves it in content', async () => {
    const room = await asked('遮不遮')
    await room.grant(PIN)
    await room.answer({ decision: 'maybe', pin: PIN })
    await room.answer({ decision: 'reject' })
    await world.idle(room.id)
    assert.match(await room.say(`[[say 端口是 ${PIN}]]`), new RegExp(`端口是 ${PIN}`))
    const [status, { lines }] = [await world.admin('GET', '/status'), await world.admin('GET', '/logs')]
    assert.match(status.config.approvalPin, /^[^\d]+$/)
    assert.match(JSON.stringify(lines), /dsh_questions/)
    assert.doesNotMatch(
      JSON.stringify([status.config, status.overrides, lines, world.dsh.output()]),
      new RegExp(`\\b${PIN}\\b`),
    )
  })

  it('needs no PIN over REST, and from ?voice=0 only a confirmation', async () => {
    const [overRest, typed] = await Promise.all([asked('程序批准'), asked('编辑器批准')])
    await world.rest('POST', `/sessions/${overRest.id}/answers`, { decision: 'allow' })
    const editor = await world.speaker('device=editor&voice=0')
    await confirmed(editor, 'dsh_questions', { action: 'answer', id: typed.id, decision: 'allow' })
    await Promise.all([overRest, typed].map(wasGranted))
  })

  it('lets a write device reject in one step, and grant not even with the PIN', async () => {
    const { id, say, answer, has } = await startRoom(world, '拒绝')
    assert.match(await say('[[approve touch never]]'), /在等你批准.*touch never.*这里只能拒绝/)
    assert.match(await answer({ decision: 'allow', pin: PIN }), /没有执行.*approve/)
    assert.match(await answer({ decision: 'allow', custom: '不行' }), /^没听出是批准还是拒绝/)
    assert.equal(await say('拒绝'), '已拒绝「拒绝」。')
    await world.idle(id)
    assert.equal(has('never'), false)
    assert.match(await say('3000'), /echo: 3000/)
  })

  for (const field of ['custom', 'choice']) {
    it(`passes a rejection's reason in ${field} to the agent, within the same turn`, async () => {
      const { id, say, answer, has } = await startRoom(world, '有理由')
      await say('[[approve touch never]]')
      assert.match(
        await answer({ decision: 'reject', [field]: '先备份再说' }),
        /^已拒绝「有理由」。也告诉它了：“先备份再说”/,
      )
      await world.idle(id)
      const { messages } = await world.rest('GET', `/sessions/${id}/history`)
      assert.deepEqual(
        [messages.at(-1).content, has('never'), (await world.events(id, 'turn/start')).length],
        ['echo: 先备份再说', false, 1],
      )
    })
  }

  it('decides no approval of a session that the speaker has turned from', async () => {
    const { id, say, tool, answer, addSession } = await startRoom(world, '先听的')
    const other = await addSession('后看的')
    await say('[[approve touch first]]')
    await world.dsh.api.prompt(other, '[[approve touch second]]')
    await world.waiting(other)
    await tool('dsh_session_progress', { id: other })
    assert.match(await answer({ decision: '拒绝' }), /没有提交回答.*touch second/)
    assert.match(await answer({ decision: '拒绝' }), /^已拒绝「后看的」/)
    assert.match((await world.waiting(id)).command, /touch first/)
  })

  it('binds a confirmation to its device and its target', async () => {
    const { id, sessions, addSession, addPerson } = await startRoom(world, '确认甲')
    const [other, stranger] = [await addSession('确认乙'), await addPerson()]
    const confirm = codeIn(await sessions('delete', { id }))
    await stranger.status()
    await pause()
    assert.match(await stranger.sessions('delete', { id, confirm }), /确认码不对/)
    assert.match(await sessions('delete', { id: other, confirm }), /确认码不对/)
    assert.deepEqual([await world.titleOf(id), await world.titleOf(other)], ['确认甲', '确认乙'])
  })

  it('does not count a long call as silence', async () => {
    const { id, submit, sessions, tool } = await startRoom(world, '自己确认')
    await submit('[[hold watched]]')
    const confirm = codeIn(await sessions('delete'))
    await tool('dsh_session_watch', { seconds: 5 })
    assert.match(await sessions('delete', { confirm }), /太快/)
    assert.equal(await world.titleOf(id), '自己确认')
  })

  it('takes a code once', async () => {
    const speaker = await world.speaker()
    const patch = { action: 'patch', namespace: 'ui-theme', patch: '{"preference":"dark"}' }
    await confirmed(speaker, 'dsh_settings', patch)
    const { namespaces } = await world.rest('GET', '/settings')
    assert.equal(namespaces.find(({ ns }) => ns === 'ui-theme').value.preference, 'dark')
    const confirm = codeIn(speaker.frames.at(-2))
    await pause()
    assert.match(await speaker.say('dsh_settings', { ...patch, confirm }), /确认码不对、用过/)
  })
}
