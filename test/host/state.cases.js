import assert from 'node:assert/strict'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { request, UPGRADE } from './support.js'

export function stateCases(dsh) {
  const listed = async id => (await dsh.call('sessions.list')).find(row => row.id === id)

  it('follows what the browser does to sessions and workspaces', async () => {
    const cwd = dsh.folder()
    const workspaceId = await dsh.api.createWorkspace(cwd)
    const id = await dsh.api.createSession({ workspaceId })
    await until(async () => (await dsh.call('sessions.get', id)).workspaceId === workspaceId)
    assert.equal(await listed(id), undefined)
    await dsh.api.rename(id, '登录超时')
    assert.deepEqual([(await listed(id)).title, (await listed(id)).cwd], ['登录超时', cwd])

    const other = await dsh.api.createSession({ workspaceId })
    await dsh.api.call('workspace', 'insertSessionBefore', { workspaceId, sessionId: id, beforeSessionId: other })
    const members = async () => (await dsh.call('workspaces.list')).find(each => each.id === workspaceId).sessionIds
    await until(async () => String(await members()) === `${id},${other}`)
    await dsh.api.archive(id)
    await until(async () => String(await members()) === other)
    assert.equal(await dsh.call('sessions.get', id), undefined)
    assert.deepEqual(
      (await dsh.call('heard')).listed.filter(each => each.id === id),
      [
        { id, title: '登录超时', gone: false },
        { id, gone: true },
      ],
    )
    await dsh.api.call('workspace', 'delete', { workspaceId })
    await until(async () => (await dsh.call('sessions.get', other)).workspaceId === undefined)
  })

  it('keeps the list newest first', async () => {
    const ids = [await dsh.session(), await dsh.session()]
    for (const id of [...ids, ids[0]]) await dsh.say(id, 'hello')
    await dsh.call('sessions.refresh')
    assert.deepEqual(
      (await dsh.call('sessions.list')).map(({ id }) => id).filter(id => ids.includes(id)),
      ids,
    )
    assert.equal(await dsh.call('sameList'), true)
  })

  it('creates, renames and deletes, and refuses what DSH would quietly accept', async () => {
    const [cwd, otherCwd] = [dsh.folder(), dsh.folder()]
    const { workspace, created } = await dsh.call('workspaces.create', cwd)
    assert.deepEqual([created, (await dsh.call('workspaces.create', cwd)).created], [true, false])
    await assert.rejects(dsh.call('workspaces.create', path.join(cwd, 'none')), { code: 'BAD_REQUEST' })
    assert.equal((await dsh.call('workspaces.rename', workspace.id, '商城')).title, '商城')
    const other = (await dsh.call('workspaces.create', otherCwd)).workspace
    await assert.rejects(dsh.call('workspaces.rename', other.id, '商城'), { code: 'CONFLICT' })
    await dsh.call('workspaces.delete', other.id)
    await assert.rejects(dsh.call('workspaces.delete', other.id), { code: 'NOT_FOUND' })
    await assert.rejects(dsh.session({ workspaceId: other.id }), { code: 'NOT_FOUND' })
    await assert.rejects(dsh.session({ agentPreset: 'none' }), { code: 'BAD_REQUEST' })

    const session = { workspaceId: workspace.id, sessionId: 'session-chosen' }
    const row = await dsh.call('sessions.create', session)
    assert.deepEqual([row.id, row.workspaceId, row.cwd], ['session-chosen', workspace.id, cwd])
    const title = await dsh.call('sessions.rename', row.id, '长'.repeat(200))
    assert.ok(title.length < 200 && (await listed(row.id)).title === title)
    const running = await dsh.send(row.id, '[[hold archive]]')
    await dsh.llm.held('archive')
    await dsh.call('sessions.archive', row.id)
    assert.equal(await listed(row.id), undefined)
    assert.equal((await dsh.call('done', running)).kind, 'cancelled')
    await assert.rejects(dsh.session(session), { code: 'CONFLICT' })
  })

  it('pages history without injected context', async () => {
    const id = await dsh.session()
    for (const text of ['one', 'two']) await dsh.say(id, text)
    const page = async range => {
      const { messages, hasMore, totalMessages } = await dsh.call('sessions.history', id, range)
      return [messages.map(({ content }) => content), hasMore, totalMessages]
    }
    const { seq } = (await dsh.call('sessions.history', id, { maxMessages: 2 })).messages[0]
    assert.deepEqual(await page({ maxMessages: 3 }), [['echo: one', 'two', 'echo: two'], true, 4])
    assert.deepEqual(await page({ maxMessages: 9, beforeSeq: seq }), [['one', 'echo: one'], false, 4])
    assert.deepEqual(await page({ maxMessages: 1, throughSeq: seq }), [['two'], true, 4])
  })

  it('never writes the default while a session chooses its model', async () => {
    const before = await dsh.call('models.default')
    const { models } = (await dsh.call('models.catalogue')).find(({ id }) => id === before.provider)
    const other = { provider: before.provider, model: models.find(({ id }) => id !== before.model).id }
    const revision = async () =>
      (await dsh.call('settings.describe')).namespaces.find(({ ns }) => ns === 'agent-default-model').revision
    const first = await revision()
    await dsh.call('sessions.selectModel', await dsh.session(), other)
    assert.deepEqual([await revision(), await dsh.call('models.default')], [first, before])
  })

  it('leaves the default model alone when sessions choose theirs at once', async () => {
    const before = await dsh.call('models.default')
    const { models } = (await dsh.call('models.catalogue')).find(({ id }) => id === before.provider)
    assert.ok((await dsh.call('models.providerIds')).includes(before.provider))
    const other = { provider: before.provider, model: models.find(({ id }) => id !== before.model).id }
    const ids = [await dsh.session(), await dsh.session(), await dsh.session()]
    const prompts = ids.map(id => `model of ${id}`)
    await Promise.all(
      ids.map(async (id, at) => {
        if (at < 2) await dsh.call('sessions.selectModel', id, other)
        assert.equal((await dsh.call('sessions.model', id)).model, at < 2 ? other.model : before.model)
        await dsh.say(id, prompts[at])
      }),
    )
    const used = prompts.map(prompt => dsh.llm.requests.find(each => each.prompt === prompt).body.model)
    assert.deepEqual(used, [other.model, other.model, before.model])
    const { namespaces } = await dsh.call('settings.describe')
    assert.deepEqual(namespaces.find(({ ns }) => ns === 'agent-default-model').value, before)
    const unknown = { provider: 'none', model: 'sk-0123456789abcdef' }
    await assert.rejects(dsh.call('sessions.selectModel', ids[0], unknown), { code: 'BAD_REQUEST' })
  })

  it('counts a preset that leaves the sandbox as unsandboxed', async () => {
    const presets = await dsh.call('models.presets')
    assert.equal(presets.find(({ isDefault }) => isDefault).id, 'standard')
    // The proxy generation's `minimal` edits files through a bare file system.
    const expected = {
      standard: false,
      cordis: true,
      minimal: dsh.host === 'legacy',
      [dsh.host === 'legacy' ? 'code' : 'ptc']: false,
    }
    for (const [agentPreset, unsandboxed] of Object.entries(expected)) {
      const setup = await dsh.call('sessions.setup', await dsh.session({ agentPreset }))
      assert.deepEqual([setup.preset, setup.unsandboxed], [agentPreset, unsandboxed])
      assert.equal((await dsh.call('sessions.defaults', agentPreset)).unsandboxed, unsandboxed)
    }
    await assert.rejects(dsh.call('sessions.defaults', 'none'), { failure: 'dshHasNoPreset' })
  })

  it('patches settings, and refuses a bad value or namespace', async () => {
    const update = (...args) => dsh.call('settings.update', ...args)
    assert.equal((await update('agent-loop', { maxParallelToolCalls: 3 })).value.maxParallelToolCalls, 3)
    await assert.rejects(update('agent-loop', { maxParallelToolCalls: 'many' }), { code: 'BAD_REQUEST' })
    await assert.rejects(update('none', {}), { code: 'NOT_FOUND' })
    assert.deepEqual(await dsh.call('folders'), { home: dsh.home, cwd: dsh.scratch })
  })

  it('guards its routes', async () => {
    const get = (target, headers) => request(new URL(target, dsh.url), headers)
    const foreign = { host: 'rebound.invalid', cookie: dsh.cookie }
    assert.deepEqual(await get('/open'), { status: 200, body: new URL(dsh.url).host })
    assert.equal((await get('/socket', UPGRADE)).status, 418)
    for (const reply of [get('/open', foreign), get('/probe', foreign), get('/socket', { ...foreign, ...UPGRADE })]) {
      const { status, body } = await reply
      assert.deepEqual([status, JSON.parse(body).code], [403, 'FORBIDDEN_HOST'])
    }
    if (dsh.host === 'current') assert.equal((await get('/probe')).status, 401)
    const broken = await get('/broken')
    assert.deepEqual([broken.status, broken.body.includes('log alone')], [500, false])
    assert.ok((await dsh.call('log')).includes('A request to /broken failed: a cause for the log alone'))
  })
}
