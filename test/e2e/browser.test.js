// A browser and a speaker on the same session: either can answer, and the other is told.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import { after, it } from 'node:test'
import { launchBrowser } from '../support/browser.js'
import { until } from '../support/wait.js'
import { codeIn, onBothHosts, pause } from '../support/world.js'

const browser = await launchBrowser()
after(() => browser.close())

onBothHosts('beside the browser', { devices: { desk: { access: 'approve' } } }, world => {
  it('lets the first answer win, from either side', async () => {
    const { desk } = world.devices
    const workspace = await world.workspace('商城')
    const id = await world.session('共用', { workspaceId: workspace.id })
    const answer = args => desk.say('dsh_questions', { action: 'answer', ...args })
    const hear = words => until(async () => (await desk.say('dsh_questions', { action: 'list' })).includes(words))
    const prompt = '[[ask]] [[approve touch by-voice]] [[ask]] [[approve touch by-browser]]'
    assert.match(await desk.say('dsh_say', { id: '共用', prompt }), /用哪个数据库/)
    const { page } = await browser.openSession(world.dsh, id)
    const question = page.getByRole('region', { name: '用哪个数据库？' })
    const approval = page.getByRole('group', { name: '审批详情' })

    await question.waitFor()
    assert.match(await answer({ choice: '第二个' }), /已回答/)
    await question.waitFor({ state: 'detached' })
    await page.getByRole('button', { name: /1\/1 已回答/ }).waitFor()

    await approval.getByText('touch by-voice').waitFor()
    await hear('touch by-voice')
    const confirm = codeIn(await answer({ decision: 'allow' }))
    await pause()
    assert.match(await answer({ decision: 'allow', confirm }), /已批准/)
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
