// Reviewing, steering and naming sessions, in both tool modes and over REST. The sentences are model-labelled.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { before, describe, it } from 'node:test'
import { seedSessions } from '../../scripts/dsh/seed-sessions.js'
import { noonZone } from '../day/projects.js'
import { HOSTS } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { onDsh } from '../support/world.js'
import { abilityCases, PIN, restCases } from './steering/abilities.cases.js'
import { pointingCases } from './steering/pointing.cases.js'

const DAY = 86_400_000
const OLDER = [
  { title: '缓存穿透', createdAt: Date.now() - DAY, answer: '可以用布隆过滤器挡住。' },
  { title: '布隆调参', createdAt: Date.now() - 2 * DAY, answer: '误判率降下来了。' },
]

function prepare({ host, home, scratch }) {
  const cwd = path.join(scratch, 'archive')
  fs.mkdirSync(cwd)
  seedSessions({
    host,
    home,
    cwd,
    count: OLDER.length,
    turns: 1,
    title: at => OLDER[at].title,
    details: at => OLDER[at],
  })
}

const options = {
  prepare,
  env: { TZ: noonZone() },
  settings: { approvalPin: PIN, snapshots: false },
  devices: { owner: { access: 'approve' }, guest: { access: 'read' } },
}

describe('steering', { concurrency: true }, () => {
  onDsh('DSH 0.2', options, world => {
    describe('pointing at sessions and projects', () => pointingCases(world))
    describe('over REST', () => restCases(world))
    for (const toolMode of ['grouped', 'flat']) {
      describe(`with ${toolMode} tools`, () => {
        before(() => world.save({ toolMode }))
        abilityCases(world, toolMode)
      })
    }
  })

  if (!HOSTS.includes('legacy')) return
  onDsh('DSH 0.1.0', { host: 'legacy' }, world => {
    it('says which abilities need DSH 0.2, and has the others', async () => {
      const { speaker, id } = await world.inSession('旧主机')
      await speaker.say('dsh_say', { prompt: '[[bash echo 12 passed]]', timeoutSeconds: 20 })
      await world.idle(id)
      const about = topic => speaker.say('dsh_session_progress', { about: topic })
      const change = (action, args) => speaker.say('dsh_sessions', { action, ...args })
      assert.match(await about('now'), /做完了/)
      assert.match(await about('output'), /成功了.*12 passed/)
      assert.match(await about('queue'), /没有排队/)
      assert.match(await about('usage'), /需要 DSH 0\.2.*token/)
      assert.match(await change('list', { when: '今天', search: '旧主机' }), /旧主机.*做完了/)
      assert.match(await change('update', { mode: 'read-only' }), /需要 DSH 0\.2/)
      await world.dsh.api.archive(await world.session('删掉的'))
      await until(async () => /需要 DSH 0\.2/.test(await change('restore')))
      assert.match(await change('fork'), /已分叉/)
      assert.match(await change('compact', { id }), /还很短/)
      assert.match(await change('update', { id, mode: 'plan' }), /进入计划模式/)
      await speaker.say('dsh_say', { prompt: '[[plan]]', wait: false })
      assert.equal((await world.waiting(id)).questions[0].intent.kind, 'plan-review')
    })
  })
})
