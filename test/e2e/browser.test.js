// A browser and a speaker on the same session: either can answer, and the other is told.

import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { after, it } from 'node:test'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { launchBrowser } from '../support/browser.js'
import { until } from '../support/wait.js'
import { onDsh, pause, startWorld } from '../support/world.js'

const browser = await launchBrowser()
after(() => browser.close())

const PIN = '4821'
/** A slow machine must not end a prompt's wait before its question has come. */
const PATIENT = { replyWithinMs: 90_000 }
const options = { settings: { ...PATIENT, approvalPin: PIN }, devices: { desk: { access: 'approve' } } }

onDsh('beside the browser', options, world => {
  it('lets the first answer win, from either side', async () => {
    const { desk } = world.devices
    const workspace = await world.workspace('商城')
    const id = await world.session('共用', { workspaceId: workspace.id })
    const answer = args => desk.say('dsh_questions', { action: 'answer', ...args })
    const hear = words => until(async () => (await desk.say('dsh_questions', { action: 'list' })).includes(words))
    const prompt = '[[ask]] [[approve touch by-voice]] [[ask]] [[approve touch by-browser]]'
    assert.match(await desk.say('dsh_say', { id: '共用', prompt, timeoutSeconds: 60 }), /用哪个数据库/)
    const { page } = await browser.openSession(world.dsh, id)
    const question = page.getByRole('region', { name: '用哪个数据库？' })
    const approval = page.getByRole('group', { name: '审批详情' })

    await question.waitFor()
    assert.match(await answer({ choice: '第二个' }), /已回答/)
    await question.waitFor({ state: 'detached' })
    await page.getByRole('button', { name: /1\/1 已回答/ }).waitFor()

    await approval.getByText('touch by-voice').waitFor()
    await hear('touch by-voice')
    await pause()
    assert.match(await answer({ decision: 'allow', pin: PIN }), /已批准/)
    await approval.waitFor({ state: 'detached' })

    await hear('用哪个数据库')
    await question.getByRole('radio', { name: 'PostgreSQL' }).click()
    await question.getByRole('button', { name: '提交' }).click()
    await approval.getByText('touch by-browser').waitFor()
    assert.match(await answer({ choice: '第一个' }), /已经在网页上处理了.*没有生效.*touch by-browser/s)

    await page.getByRole('button', { name: '允许一次' }).click()
    await world.idle(id)
    assert.match(await answer({ decision: 'reject' }), /已经在网页上处理了/)
    assert.deepEqual(fs.readdirSync(workspace.path).sort(), ['by-browser', 'by-voice'])
    assert.doesNotMatch(
      JSON.stringify((await world.dsh.api.history(id)).filter(({ type }) => type === 'tool/result')),
      /SQLite/,
    )
  })
})

// A page passes a request on while it is still loading, or when its cards failed to load. DSH then gives up on it.
it('keeps a spoken task waiting when the open page cannot show its question or approval', async t => {
  const withoutCards = JSON.stringify(['ui-user-questions', 'ui-approval'].map(id => ({ id, disabled: true })))
  const prepare = ({ home }) => fs.writeFileSync(path.join(profileFolder(home), 'cordis.patch.yml'), withoutCards)
  const world = await startWorld('current', { prepare, settings: PATIENT })
  t.after(() => world.stop())
  const { speaker, id } = await world.inSession('没有卡片', { workspaceId: (await world.workspace('商城')).id })
  await browser.open(world.dsh)
  /** The page has had its say on every earlier request once it has declined one that nobody else waits for. */
  async function pageHasDeclined() {
    const other = await world.session('网页的')
    await world.dsh.api.prompt(other, '[[ask]]')
    await until(async () => JSON.stringify(await world.dsh.api.history(other)).includes('no user-questions answerer'))
  }

  await speaker.say('dsh_say', { prompt: '[[ask]] [[approve echo x]] [[ask]]', timeoutSeconds: 60 })
  await pageHasDeclined()
  assert.match(await speaker.say('dsh_questions', { action: 'answer', choice: '2' }), /已回答「没有卡片」：PostgreSQL/)
  await until(async () => (await world.waiting(id)).command)
  await pageHasDeclined()
  assert.match(await speaker.say('dsh_questions', { action: 'answer', decision: 'reject' }), /已拒绝「没有卡片」/)
  await until(async () => (await world.waiting(id)).questions)
  await pageHasDeclined()
  assert.match(await speaker.say('dsh_sessions', { action: 'cancel' }), /已停止/)
  await world.idle(id)
})
