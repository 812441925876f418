// A working day through one device's socket, with no screen and no id.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { codeIn, onBothHosts, pause, readOn } from '../support/world.js'

const SENTENCES = Array.from(
  { length: 150 },
  (_, at) => `这是报告的第${String(at).padStart(3, '0')}句话，后面还有别的内容。`,
)
const ANSWER = SENTENCES.join('')

for (const toolMode of ['grouped', 'flat']) {
  const flat = { say: 'dsh_conversation_prompt', status: 'dsh_system_status', history: 'dsh_sessions_history' }
  const grouped = { say: 'dsh_say', status: 'dsh_status', history: 'dsh_session_history' }
  const tools =
    toolMode === 'flat'
      ? { ...flat, ask: 'dsh_sessions_questions', answer: 'dsh_sessions_answers', remove: 'dsh_sessions_delete' }
      : { ...grouped, ask: 'dsh_questions', answer: 'dsh_questions', remove: 'dsh_sessions' }

  onBothHosts(
    `a day with ${toolMode} tools`,
    { settings: { toolMode, replyWithinMs: 3000 }, devices: { desk: {} } },
    world => {
      it('gets the work done', async () => {
        const { desk } = world.devices
        const shop = await world.workspace('商城项目')
        await world.workspace('博客')
        await (await desk.provider()).handshake('cloud')
        const digest = () => desk.say(tools.status)

        // The task outlives the deadline, and the same call comes again.
        const prompt = `做报表 [[bash while [ ! -e go ]; do sleep 0.1; done]] [[ask]] [[approve touch made]] [[say ${ANSWER}]]`
        const task = { prompt, new: true, workspaceId: '伤城项目' }
        assert.match(await desk.say(tools.say, task), /工作区「商城项目」.*还在运行|仍在发送/)
        assert.match(
          await until(async () => (await desk.say(tools.say, task)).match(/.*还在运行.*/)?.[0]),
          /没有重复发送/,
        )
        const { sessionIds } = await world.rest('GET', `/workspaces/${shop.id}`)
        assert.equal(sessionIds.length, 1)

        // The question opens while the link is down.
        const redialled = desk.nextProvider()
        await (await desk.provider()).drop()
        fs.writeFileSync(path.join(shop.path, 'go'), '')
        await world.waiting(sessionIds[0])
        await (await redialled).handshake('cloud')
        assert.match(await digest(), /1\. .*在等你回答.*用哪个数据库.*（2）PostgreSQL/s)
        assert.match(await desk.say(tools.answer, { action: 'answer', choice: '第二个' }), /已回答.*PostgreSQL/)

        await until(async () => (await desk.say(tools.ask, { action: 'list' })).includes('touch made'))
        const allow = { action: 'answer', decision: 'allow' }
        assert.match(await desk.say(tools.answer, allow), /没有批准.*设置 → 小智接入.*approve/)
        await world.save({ endpoints: [{ id: 'desk', url: desk.url, access: 'approve' }] })
        const asked = await desk.say(tools.answer, allow)
        assert.match(asked, /还没有执行.*touch made/)
        await pause()
        assert.equal(fs.existsSync(path.join(shop.path, 'made')), false)
        assert.match(await desk.say(tools.answer, { ...allow, confirm: codeIn(asked) }), /已批准/)
        await until(async () => (await digest()).includes('回答还没听'))
        assert.equal(fs.existsSync(path.join(shop.path, 'made')), true)
        const log = await world.dsh.api.history(sessionIds[0])
        assert.equal(
          log.filter(event => event.type === 'user/message' && JSON.stringify(event).includes('做报表')).length,
          1,
        )
        assert.equal(world.timesAsked('做报表'), 1)
        assert.match(JSON.stringify(log.filter(({ type }) => type === 'tool/result')), /PostgreSQL/)

        const restarted = desk.nextProvider()
        await world.dsh.restart()
        await (await restarted).handshake('self-hosted')
        await until(async () => !(await digest()).includes('还在启动'))
        assert.match(await digest(), /1\. .*做完了，回答还没听/)
        const first = await desk.say(tools.history)
        assert.match(await digest(), /回答还没听/)
        const pages = await readOn(desk, first, tools.history)
        assert.ok(ANSWER.length >= 3000 && pages.every(page => page.length <= 700))
        assert.deepEqual(pages.join('').match(/这是报告的第\d+句话，后面还有别的内容。/g), SENTENCES)
        assert.match(await digest(), /^没有在等你的事/)

        const remove = { action: 'delete' }
        const confirm = codeIn(await desk.say(tools.remove, remove))
        assert.match(await desk.say(tools.remove, { ...remove, confirm }), /太快，没有执行/)
        assert.equal((await world.rest('GET', '/sessions')).length, 1)
        await pause()
        assert.match(await desk.say(tools.remove, { ...remove, confirm }), /已删除/)
        assert.deepEqual(await world.rest('GET', '/sessions'), [])
      })
    },
  )
}
