import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'

export function pendingCases(dsh, browser) {
  async function ask(id, text) {
    const request = await dsh.send(id, text)
    return { request, pending: await until(() => dsh.pendingIn(id)) }
  }
  const answerOf = async request => (await dsh.call('done', request)).text

  it('shares questions and approvals with the browser, and the first answer wins', async () => {
    const cwd = dsh.folder()
    const id = await dsh.session({ workspaceId: (await dsh.call('workspaces.create', cwd)).workspace.id })
    await dsh.say(id, 'hello')
    const { page, close } = await browser.openSession(dsh, id)
    const option = page.getByRole('radio', { name: /PostgreSQL/ })
    const allow = page.getByRole('button', { name: /^允许一次/ })

    let { request, pending } = await ask(id, '[[ask]]')
    const answers = [{ id: 'db', selected: ['SQLite (Recommended)'] }]
    await option.waitFor()
    assert.equal(await dsh.call('pending.decide', pending.id, true), false)
    assert.equal(await dsh.call('pending.answer', pending.id, answers), true)
    await option.waitFor({ state: 'hidden' })
    assert.match(await answerOf(request), /SQLite/)
    assert.equal(await dsh.call('pending.closedBy', pending.id), 'plugin')
    ;({ request, pending } = await ask(id, '[[ask]]'))
    await option.click()
    await page.getByRole('button', { name: /^提交/ }).click()
    assert.match(await answerOf(request), /PostgreSQL/)
    assert.equal(await dsh.call('pending.answer', pending.id, answers), false)
    assert.equal(await dsh.call('pending.closedBy', pending.id), 'browser')
    ;({ request, pending } = await ask(id, '[[approve echo > ours]]'))
    assert.deepEqual([pending.kind, pending.toolName, pending.command], ['approval', 'bash', 'echo > ours'])
    assert.equal((await dsh.call('sessions.progress', id)).activeTool, 'bash')
    await allow.waitFor()
    assert.equal(await dsh.call('pending.decide', pending.id, true), true)
    await allow.waitFor({ state: 'hidden' })
    await answerOf(request)
    assert.equal(await dsh.call('pending.closedBy', pending.id), 'plugin')
    ;({ request, pending } = await ask(id, '[[approve echo > theirs]]'))
    await allow.click()
    await answerOf(request)
    assert.equal(await dsh.call('pending.decide', pending.id, false), false)
    assert.equal(await dsh.call('pending.closedBy', pending.id), 'browser')
    assert.deepEqual(fs.readdirSync(cwd).sort(), ['ours', 'theirs'])
    await close()
  })

  it('answers a batch and rejects an approval with no page on the session', async () => {
    const cwd = dsh.folder()
    const id = await dsh.session({ cwd })
    const batch = await ask(id, '[[ask multi]]')
    assert.match(batch.pending.id, /^batch-[\da-f-]{36}$/)
    assert.deepEqual(
      batch.pending.questions.map(({ multiSelect }) => multiSelect),
      [true, false],
    )
    assert.ok((await dsh.call('heard')).opened.includes(batch.pending.id))
    const answers = [
      { id: 'targets', selected: ['Linux', 'Windows'], custom: ' ' },
      { id: 'name', selected: [], custom: '春分' },
    ]
    assert.equal(await dsh.call('pending.answer', batch.pending.id, answers), true)
    assert.match(await answerOf(batch.request), /Linux.*Windows.*春分/s)

    const approval = await ask(id, '[[approve echo > never]]')
    assert.equal(await dsh.call('pending.decide', approval.pending.id, false), true)
    assert.match(await answerOf(approval.request), /reject/i)
    assert.equal(fs.existsSync(path.join(cwd, 'never')), false)
  })

  for (const marker of ['ask', 'approve']) {
    it(`closes a request with its cancelled turn: ${marker}`, async () => {
      const id = await dsh.session()
      const { request, pending } = await ask(id, `[[${marker}]]`)
      await dsh.api.cancel(id)
      assert.equal((await dsh.call('done', request)).kind, 'cancelled')
      assert.equal(await dsh.pendingIn(id), undefined)
      assert.equal(await dsh.call('pending.closedBy', pending.id), 'cancelled')
    })
  }
}
