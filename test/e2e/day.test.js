// A working day with no screen and no id. test/day holds its sentences.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, before, describe, it } from 'node:test'
import { forThePerson, play, SCENES, startDay } from '../day/play.js'
import { until } from '../support/wait.js'
import { onDsh, pause, readOn } from '../support/world.js'

const NEVER_HEARD = {
  'a hex id': /\b(?=\d*[a-f])[\da-f]{8}\b(?!）：|\):)/,
  'an address': /https?:\/\//,
  'an absolute path': /(?<![\w.])\/\w+\//,
  JSON: /\{\s*"/,
  'a backtick or a marker': /`|\[\[/,
  "one of DSH's own words": /空闲|未命名|Untitled|Scripted|Approve|escalate|configured limit/,
  'a line with no stop, which the server would join to the next': /[^。！？：.!?:;\s] ?\n/,
}

function faultsOf({ step, replies, missing, broken }) {
  const faults = [...missing.map(fact => `misses ${fact}`), ...broken]
  for (const reply of replies) {
    const heard = forThePerson(reply)
    if (!step.asWritten) faults.push(...Object.keys(NEVER_HEARD).filter(name => NEVER_HEARD[name].test(heard)))
    if (!/^(\n（不要念出：.*）|\n\(Do not read aloud: .*\))?$/.test(reply.slice(heard.length)))
      faults.push('words for the model outside the last line')
  }
  return faults[0] ? [{ says: step.says, replies, faults }] : []
}

describe('days', { concurrency: true }, () => {
  describe('a day with two speakers and the browser', { concurrency: false }, () => {
    let day
    before(async () => {
      day = await startDay({ isPatient: true })
    })
    after(() => day?.stop())

    for (const [name, steps] of Object.entries(SCENES)) {
      it(name, async () => {
        const faults = []
        for (const step of steps) {
          const sentence = await play(day, step)
          if (sentence) faults.push(...faultsOf(sentence))
        }
        assert.deepEqual(faults, [])
      })
    }
  })

  const settings = { toolMode: 'flat', approvalPin: '4821' }
  onDsh('a short day with flat tools', { settings, devices: { desk: { access: 'approve' } } }, world => {
    it('outlasts a dropped link and a restart', async () => {
      const { desk } = world.devices
      const shop = await world.workspace('商城项目')
      await world.workspace('博客')
      await (await desk.provider()).handshake('cloud')
      const digest = () => desk.say('dsh_system_status')
      const sentences = Array.from({ length: 150 }, (_, at) => `这是报告的第${at}句话，后面还有别的内容。`)
      const work = '[[bash while [ ! -e go ]; do sleep 0.1; done]] [[ask]] [[approve touch made]]'
      world.llm.scripts.set('做报表', `${work} [[say ${sentences.join('')}]]`)

      const task = { prompt: '做报表', new: true, workspaceId: '伤城项目', wait: false }
      assert.match(await desk.say('dsh_conversation_prompt', task), /已提交“做报表”.*商城项目/)
      assert.match(await desk.say('dsh_conversation_prompt', task), /没有重复发送/)
      const { sessionIds } = await world.rest('GET', `/workspaces/${shop.id}`)
      assert.equal(sessionIds.length, 1)

      // The question opens while the link is down.
      const redialled = desk.nextProvider()
      await (await desk.provider()).drop()
      fs.writeFileSync(path.join(shop.path, 'go'), '')
      await world.waiting(sessionIds[0])
      await (await redialled).handshake('cloud')
      assert.match(await digest(), /用哪个数据库.*PostgreSQL/s)
      assert.match(await desk.say('dsh_sessions_answers', { choice: '第二个' }), /已回答.*PostgreSQL/)

      await until(async () => (await desk.say('dsh_sessions_questions')).includes('touch made'))
      await pause()
      assert.equal(fs.existsSync(path.join(shop.path, 'made')), false)
      assert.match(await desk.say('dsh_sessions_answers', { decision: 'allow', pin: '4821' }), /已批准/)
      await until(async () => (await digest()).includes('回答还没听'))
      assert.equal(fs.existsSync(path.join(shop.path, 'made')), true)
      assert.equal(world.timesAsked('做报表'), 1)

      const restarted = desk.nextProvider()
      await world.dsh.restart()
      await (await restarted).handshake('self-hosted')
      await until(async () => /做完了，回答还没听/.test(await digest()))
      const pages = await readOn(desk, await desk.say('dsh_sessions_history'), 'dsh_sessions_history')
      assert.ok(pages.every(page => page.length <= 700))
      assert.deepEqual(pages.join('').match(/这是报告的第\d+句话，后面还有别的内容。/g), sentences)
      assert.match(await digest(), /^没有在等你的事/)
    })
  })
})
