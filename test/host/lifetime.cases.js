import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { until } from '../support/wait.js'

function writeSkill(root, name, more = '') {
  fs.mkdirSync(path.join(root, 'skills', name), { recursive: true })
  fs.writeFileSync(
    path.join(root, 'skills', name, 'SKILL.md'),
    `---\nname: ${name}\ndescription: A skill.\n${more}---\nText.\n`,
  )
}

/** These change all of DSH, so they run one by one, in this order. */
export function lifetimeCases(dsh) {
  it('tracks running and queued prompts again after the plugin reloads', async () => {
    const id = await dsh.session()
    const requests = [await dsh.send(id, 'one [[hold reload]]'), await dsh.send(id, 'two')]
    await dsh.llm.held('reload')
    const stopped = await dsh.session()
    const cancelled = await dsh.send(stopped, '[[hold unlogged]] [[http 401]]')
    await dsh.llm.held('unlogged')
    await dsh.api.cancel(stopped)
    await dsh.call('done', cancelled)
    await dsh.call('reopen')
    assert.deepEqual(await dsh.story(cancelled), ['prompt cancelled '])
    for (const request of requests) assert.equal((await dsh.call('done', request)).kind, 'interrupted')
    assert.equal((await dsh.call('sessions.get', id)).running, true)
    dsh.llm.release('reload')
    assert.deepEqual(await Promise.all(requests.map(dsh.story)), [
      ['prompt completed echo: one'],
      ['prompt completed echo: two'],
    ])
  })

  it('hears a question while another agent talks, and leaves it open when the plugin reloads', async () => {
    const talking = await dsh.send(await dsh.session(), '[[hold talk]]')
    await dsh.llm.held('talk')
    const id = await dsh.session()
    await dsh.send(id, '[[ask]]')
    const before = await until(() => dsh.pendingIn(id))
    dsh.llm.release('talk')
    await dsh.call('done', talking)
    await dsh.call('reopen')
    // Only the proxy generation replays a waiting question.
    if (dsh.host === 'legacy') assert.equal((await until(() => dsh.pendingIn(id))).id, before.id)
    assert.equal((await dsh.call('sessions.progress', id)).activeTool, 'ask_user_question')
    await dsh.call('tasks.stop', id, 'rest')
  })

  it("survives DSH's session service going away and coming back", async () => {
    const id = await dsh.session()
    const request = await dsh.send(id, '[[hold away]] [[http 401]]')
    await dsh.llm.held('away')
    // The controller cannot start twice on the same upload service, so it is restarted through that.
    const services = dsh.host === 'legacy' ? ['apiProxy'] : ['sessionController', 'fileUploads']
    assert.equal(await dsh.call('restartService', ...services), 'SERVICE_UNAVAILABLE')
    assert.equal((await dsh.call('done', request)).kind, 'interrupted')
    const asking = await until(() => dsh.send(id, '[[ask]]'))
    const pending = await until(() => dsh.pendingIn(id))
    await dsh.call('pending.answer', pending.id, [{ id: 'db', selected: ['PostgreSQL'] }])
    assert.match((await dsh.call('done', asking)).text, /PostgreSQL/)
  })

  it('sets the default model', async () => {
    const before = await dsh.call('models.default')
    const { models } = (await dsh.call('models.catalogue')).find(({ id }) => id === before.provider)
    const next = { provider: before.provider, model: models.find(({ id }) => id !== before.model).id }
    await dsh.call('models.setDefault', next)
    assert.deepEqual(await dsh.call('models.default'), next)
  })

  it('reads sessions that are not loaded after a crash, with no projection cache and no model key', async () => {
    const cwd = dsh.folder()
    writeSkill(path.join(cwd, '.dsh'), 'local', 'user-invocable: false\n')
    writeSkill(dsh.home, 'mine')
    const [finished, killed, blank] = [await dsh.session({ cwd }), await dsh.session(), await dsh.session()]
    await dsh.call('sessions.rename', finished, '修好登录')
    const answered = await dsh.send(finished, '[[todos]] [[say 修好了]]')
    const answer = await dsh.call('done', answered)
    const [cut, parked] = [await dsh.send(killed, '[[hold crash]]'), await dsh.send(killed, 'parked by a crash')]
    await dsh.llm.held('crash')
    await dsh.api.prompt(killed, 'typed before a crash')
    const permit = defaultPreset => dsh.call('settings.update', 'permission', { defaultPreset })
    await permit('danger-full-access')
    assert.equal((await dsh.call('sessions.defaults')).unsandboxed, true)
    const open = await dsh.session()
    await dsh.say(open, 'hello')
    await permit('workspace-write')
    const reads = id =>
      Promise.all(['progress', 'setup', 'skills', 'model'].map(read => dsh.call(`sessions.${read}`, id)))
    const whileLoaded = await reads(finished)
    for (const id of [finished, killed, blank, open]) await dsh.call('flush', id)

    dsh.env.DEEPSEEK_API_KEY = undefined
    const storages = path.join(dsh.home, 'storages')
    const caches = () => fs.readdirSync(storages).filter(name => name.includes('proj'))
    await dsh.restart({
      signal: 'SIGKILL',
      whileStopped: () => caches().map(name => fs.rmSync(path.join(storages, name), { recursive: true })),
    })
    await until(async () => (await dsh.call('sessions.titlesPending')) === 0)
    await dsh.call('sessions.refresh')
    assert.ok(!(await dsh.api.sessions()).find(row => row.sessionId === finished).title)
    assert.equal((await dsh.call('sessions.get', finished)).title, '修好登录')
    assert.ok(await dsh.call('sessions.get', blank))
    assert.ok(!(await dsh.call('sessions.list')).some(({ id }) => id === blank))

    assert.deepEqual(await reads(finished), whileLoaded)
    const skills = whileLoaded[2].filter(({ root }) => root !== 'bundled')
    assert.deepEqual(
      skills.map(({ name, root, userInvocable }) => [name, root, userInvocable]),
      [
        ['local', 'project', false],
        ['mine', 'user-dsh', true],
      ],
    )
    assert.equal(whileLoaded[1].unsandboxed, false)
    assert.equal((await dsh.call('sessions.setup', open)).unsandboxed, true)
    assert.deepEqual(await dsh.call('turns.latest', finished), answer)
    assert.deepEqual(await dsh.call('tasks.outcome', (await dsh.results(answered))[0]), answer)
    assert.equal((await dsh.call('turns.latest', killed)).kind, 'interrupted')
    assert.equal((await dsh.results(cut))[0].kind, 'interrupted')
    assert.equal((await dsh.results(parked))[0].kind, 'dropped')
    assert.equal((await dsh.call('tasks.stop', killed, 'rest')).turn, false)
    for (const id of [finished, killed, open]) assert.equal(await dsh.call('isLoaded', id), false)

    await dsh.api.rename(killed, 'loaded by the browser')
    assert.deepEqual(
      (await dsh.call('queued', killed)).map(({ content }) => content[0].text),
      ['typed before a crash'],
    )
    const keyless = await dsh.say(finished, 'hello')
    assert.deepEqual([keyless.kind, keyless.text, keyless.error.code], ['error', '', 'MISSING_CREDENTIAL'])
    assert.deepEqual(await dsh.call('log'), [])
  })

  it('takes rows from its cache unless their logs have changed or gone, and lists again when it is damaged', async () => {
    const file = path.join(dsh.homeDir, 'titles.json')
    await dsh.call('reopen')
    const saved = JSON.parse(fs.readFileSync(file, 'utf8'))
    const [shown, gone] = (await dsh.call('sessions.list')).filter(row => row.title).reverse()
    const titleWith = async text => {
      await dsh.call('close')
      fs.writeFileSync(file, text)
      // Asked in the same call, before DSH's listing can have put anything right.
      assert.equal(await dsh.call('openAndGet', gone.id), undefined)
      await until(async () => (await dsh.call('sessions.titlesPending')) === 0)
      return (await dsh.call('sessions.get', shown.id)).title
    }
    for (const log of fs.globSync(`sessions/*/${gone.id}/*`, { cwd: dsh.home })) fs.rmSync(path.join(dsh.home, log))
    const rows = saved.rows.map(row => (row.id === shown.id ? { ...row, title: 'cached' } : row))
    assert.equal(await titleWith(JSON.stringify({ ...saved, rows })), 'cached')
    assert.equal(await titleWith(JSON.stringify({ ...saved, rows, savedAt: 0 })), shown.title)
    assert.equal(await titleWith('{"cut'), shown.title)
  })

  if (dsh.host === 'legacy') return
  it('names a service that DSH started without', async () => {
    const patch = path.join(profileFolder(dsh.home), 'cordis.patch.yml')
    await dsh.restart({ whileStopped: () => fs.writeFileSync(patch, '[{ id: workspace, disabled: true }]') })
    for (const method of ['check', 'sessions.refresh']) {
      await assert.rejects(dsh.call(method), { failure: 'dshServiceMissing', message: /workspaceRegistry/ })
    }
    assert.match((await dsh.call('problems'))[0], /does not provide workspaceRegistry/)
  })
}
