// Questions, approvals and confirmations, each with a speaker of its own.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { codeIn, confirmed, onBothHosts, pause } from '../support/world.js'

onBothHosts(
  'deciding',
  {},
  world => {
    it('returns early for a question, holds back prompts, and sends a batch after its last question', async () => {
      const { speaker, id } = await world.inSession('多选')
      const answer = args => speaker.say('dsh_questions', { action: 'answer', ...args })
      assert.match(
        await speaker.say('dsh_say', { prompt: '[[ask multi]]' }),
        /第 1 个问题，共 2 个：要构建哪些平台.*可以多选/s,
      )
      assert.match(await speaker.say('dsh_say', { prompt: '插进来的话' }), /没有发送.*要构建哪些平台/)
      assert.match(await answer({ choice: '安卓' }), /没对上“安卓”.*没有提交/)
      assert.match(await answer({ choice: '第五个' }), /没有提交/)
      assert.match(await answer({ choice: '一和三' }), /记下了：Linux、Windows.*发布名称是什么/)
      assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)
      assert.match(await answer({ custom: '春节版' }), /已回答「多选」：Linux、Windows；春节版/)
      await world.idle(id)
      assert.match(await speaker.say('dsh_session_history', { id }), /Linux.*Windows.*春节版/)
      assert.equal(world.timesAsked('插进来的话'), 0)
    })

    for (const [args, sent] of [
      [{ choice: 'sqlite' }, /"selected":\["SQLite \(Recommended\)"\]/],
      [{ choice: '推荐的' }, /"selected":\["SQLite \(Recommended\)"\]/],
      [{ choice: 2 }, /"selected":\["PostgreSQL"\]/],
      [{ choice: '都不要', custom: '用 MySQL' }, /"selected":\[\],"custom":"都不要，用 MySQL"/],
    ]) {
      it(`answers a single choice with ${JSON.stringify(args)}`, async () => {
        const { speaker, id } = await world.inSession('单选')
        await speaker.say('dsh_say', { prompt: '[[ask]]' })
        for (const choice of ['不要 SQLite', '别用PostgreSQL', '一和二']) {
          assert.match(await speaker.say('dsh_questions', { action: 'answer', choice }), /没有提交/)
        }
        await speaker.say('dsh_questions', { action: 'answer', ...args })
        await until(async () => sent.test((await world.rest('GET', `/sessions/${id}/history`)).messages.at(-1).content))
      })
    }

    it('never gives an answer to a question that the speaker has not heard', async () => {
      const { speaker, id } = await world.inSession('连问')
      await speaker.say('dsh_say', { prompt: '[[ask]] [[ask]]' })
      const { batchId } = await world.waiting(id)
      await world.rest('POST', `/sessions/${id}/answers`, { answers: [{ id: 'db', selected: ['PostgreSQL'] }] })
      await until(async () => (await world.waiting(id)).batchId !== batchId)
      assert.match(await speaker.say('dsh_questions', { action: 'answer', choice: '1' }), /已经有人回答过了.*没有生效/)
      assert.equal((await world.rest('GET', `/sessions/${id}/questions`)).count, 1)
      await world.rest('POST', `/sessions/${id}/cancel`)
    })

    it('lets a write device reject an approval in one step', async () => {
      const cwd = world.folder()
      const { speaker, id } = await world.inSession('拒绝', { cwd })
      assert.match(await speaker.say('dsh_say', { prompt: '[[approve touch never]]' }), /在等你批准.*touch never/)
      assert.match(await speaker.say('dsh_questions', { action: 'answer', decision: 'reject' }), /已拒绝「拒绝」/)
      await world.idle(id)
      assert.deepEqual(fs.readdirSync(cwd), [])
    })

    it('binds a confirmation to its device, its target and one use', async () => {
      const { speaker, id } = await world.inSession('确认甲')
      const other = await world.session('确认乙')
      const stranger = await world.speaker()
      const confirm = codeIn(await speaker.say('dsh_sessions', { action: 'delete', id }))
      await stranger.say('dsh_presets')
      await pause()
      assert.match(await stranger.say('dsh_sessions', { action: 'delete', id, confirm }), /确认码不对/)
      assert.match(await speaker.say('dsh_sessions', { action: 'delete', id: other, confirm }), /确认码不对/)
      assert.deepEqual([await world.titleOf(id), await world.titleOf(other)], ['确认甲', '确认乙'])
    })

    it('does not count a long call as silence', async () => {
      const { speaker, id } = await world.inSession('自己确认')
      const confirm = codeIn(await speaker.say('dsh_sessions', { action: 'delete' }))
      await speaker.say('dsh_session_watch', { seconds: 5 })
      assert.match(await speaker.say('dsh_sessions', { action: 'delete', confirm }), /太快/)
      assert.equal(await world.titleOf(id), '自己确认')
    })

    it('takes a code once', async () => {
      const speaker = await world.speaker()
      const patch = { action: 'patch', namespace: 'locale', patch: '{"preference":"en"}' }
      assert.match(await confirmed(speaker, 'dsh_settings', patch), /已把设置 locale/)
      const confirm = codeIn(speaker.frames.at(-2))
      await pause()
      assert.match(await speaker.say('dsh_settings', { ...patch, confirm }), /确认码不对、用过/)
    })

    it('takes a repeated or corrected answer for no later question', async () => {
      const { speaker, id } = await world.inSession('两问')
      const answer = args => speaker.say('dsh_questions', { action: 'answer', ...args })
      await speaker.say('dsh_say', { prompt: '[[ask]] [[ask multi]]' })
      const { batchId } = await world.waiting(id)
      assert.match(await answer({ choice: '第二个', answers: '[{"id":"db"}]' }), /已回答「两问」：PostgreSQL/)
      await until(async () => (await world.waiting(id)).batchId !== batchId)
      assert.match(await answer({ id, choice: '第一个' }), /没有提交回答.*要构建哪些平台/)
      assert.match(await answer({ choice: '一和三' }), /记下了/)
      assert.match(await answer({ choice: '一和三' }), /没有提交.*发布名称/)
      const answers = [{ selected: ['linux'] }, { custom: '春节版' }]
      assert.match(await answer({ answers }), /已回答「两问」：Linux；春节版/)
    })

    it('decides no approval of a session that the speaker has turned from', async () => {
      const { speaker, id } = await world.inSession('先听的')
      const other = await world.session('后看的')
      await speaker.say('dsh_say', { prompt: '[[approve touch first]]' })
      await world.dsh.api.prompt(other, '[[approve touch second]]')
      await world.waiting(other)
      await speaker.say('dsh_session_progress', { id: other })
      const reject = args => speaker.say('dsh_questions', { action: 'answer', decision: '拒绝', ...args })
      assert.match(await reject(), /没有提交回答.*touch second/)
      assert.match(await reject({ custom: '改用别的' }), /已拒绝「后看的」.*“改用别的”这句话没有发给它/)
      assert.match((await world.waiting(id)).command, /touch first/)
      await world.rest('POST', `/sessions/${id}/cancel`)
    })
  },
  { concurrency: 8 },
)
