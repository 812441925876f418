import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { waitFor } from './support.js'

/** What a person asks about a session, and the ways to steer it, on DSH 0.2. */
export function detailCases(dsh) {
  const projections = async sessionId => (await dsh.api.call('session', 'projections', { sessionId })).values

  it('says what the agent is doing, and forgets to-dos at the next prompt', async () => {
    const cwd = dsh.folder()
    const id = await dsh.session({ cwd })
    const request = await dsh.send(id, `[[todos]] [[bash echo half; ${waitFor('go')} # 跑测试]]`)
    await until(async () => (await dsh.call('details.lastCommand', id))?.output === 'half\n')
    assert.equal((await dsh.call('details.lastCommand', id)).state, 'running')
    const { calls, todos, turnStartedAt } = await dsh.call('details.doing', id)
    assert.deepEqual(
      [calls.map(({ tool, description }) => `${tool} ${description}`), todos.length],
      [['bash 跑测试'], 3],
    )
    assert.ok(calls[0].startedAt >= turnStartedAt)
    assert.deepEqual((await dsh.call('tasks.activity', id)).jobs, [])
    fs.writeFileSync(path.join(cwd, 'go'), '')
    await dsh.call('done', request)
    await dsh.say(id, 'something else')
    assert.deepEqual(await dsh.call('details.doing', id), { calls: [], todos: [], hasOpenGoal: false })
  })

  it('gives the last command with its verdict and output, from a job too', async () => {
    const id = await dsh.session()
    const cases = {
      '[[bash true]]': ['succeeded', 0, ''],
      '[[bash echo 1 failed; echo oh >&2; exit 3]]': ['failed', 3, '1 failed\noh'],
      '[[job echo 12 passed; exit 1]]': ['failed', 1, '12 passed'],
    }
    for (const [prompt, expected] of Object.entries(cases)) {
      await dsh.settled(await dsh.send(id, prompt))
      const { state, exitCode, output, background } = await dsh.call('details.lastCommand', id)
      assert.deepEqual([state, exitCode, output.trim(), background], [...expected, prompt.includes('job')])
    }
  })

  it("gives DSH's record of a task's changes, and the agent's directory", async () => {
    const cwd = dsh.folder()
    execFileSync('git', ['init', '-q'], { cwd })
    const id = await dsh.session({ cwd })
    await dsh.say(id, '[[bash mkdir sub; echo earlier > earlier.txt]]')
    const task = await dsh.send(id, '[[bash seq 3 > sub/new.txt]] [[tool working_directory {"cd":"sub"}]]')
    await dsh.settled(task)
    const files = [{ path: path.join(cwd, 'sub', 'new.txt'), added: 3, deleted: 0, binary: false }]
    assert.deepEqual(await dsh.call('details.changes', task), { files, truncated: false })
    assert.equal(await dsh.call('sessions.directory', id), path.join(cwd, 'sub'))
  })

  it('gives reminders, the context that is used, the balance and the time zone', async () => {
    const id = await dsh.session()
    assert.equal(await dsh.call('details.context', id), undefined)
    await dsh.say(
      id,
      '[[remind 7200 站起来]] [[tool schedule_create {"title":"看构建","prompt":"x","every_seconds":3600}]]',
    )
    const reminders = (await dsh.call('details.reminders')).filter(({ sessionId }) => sessionId === id)
    assert.deepEqual(
      reminders.map(({ title, repeats }) => [title, repeats]),
      [
        ['看构建', true],
        ['站起来', false],
      ],
    )
    const { projectedTokens: usedTokens, contextWindow: windowTokens } = (await projections(id)).contextPressure
    assert.deepEqual(await dsh.call('details.context', id), { usedTokens, windowTokens })
    assert.equal(await dsh.call('details.balance'), undefined)
    const wallet = balance => [{ currency: 'CNY', balance }]
    await dsh.call('setBalance', { status: 'ready', value: wallet('10.50'), bonusWallets: wallet('2') })
    assert.deepEqual(await dsh.call('details.balance'), [{ currency: 'CNY', amount: 12.5 }])
    await dsh.call('setBalance', { status: 'failed' })
    await assert.rejects(dsh.call('details.balance'), { failure: 'balanceUnavailable' })
    const sent = (await dsh.api.history(id)).find(({ type, data }) => type === 'user/message' && data.source.rpcId)
    assert.equal(sent.data.source.clientTimeZone, new Intl.DateTimeFormat().resolvedOptions().timeZone)
  })

  it("sets modes, and tells its own changes from the browser's, in a fork too", async () => {
    const id = await dsh.session()
    await assert.rejects(dsh.call('controls.fork', id), { failure: 'nothingToFork' })
    await assert.rejects(dsh.call('controls.setPermission', id, 'none'), { failure: 'dshHasNoPermission' })
    const [writes, reads] = ['workspace-write', 'read-only'].map(name => ({ name, sandbox: name }))
    await dsh.call('controls.setPlan', id, true)
    await dsh.call('controls.setPermission', id, 'read-only')
    await dsh.say(id, 'hello')
    const values = await projections(id)
    assert.deepEqual([values.plan.active, values.permissions.currentValue], [true, 'read-only'])
    const modes = {
      plan: true,
      permission: reads,
      startedWith: writes,
      setByPlugin: { plan: true, permissionBefore: writes },
    }
    const fork = await dsh.call('controls.fork', id)
    for (const each of [id, fork]) assert.deepEqual(await dsh.call('controls.modes', each), modes)
    assert.deepEqual(
      [(await dsh.call('turns.latest', fork)).text, await dsh.call('tasks.latest', fork)],
      ['echo: hello', undefined],
    )

    await dsh.call('controls.setPermission', fork, 'workspace-write')
    assert.deepEqual((await dsh.call('controls.modes', fork)).setByPlugin, { plan: true })
    for (const line of ['/plan off', '/plan', '/permission workspace-write', '/permission read-only'])
      await dsh.call('command', id, line)
    await dsh.call('controls.setPermission', id, 'read-only')
    assert.deepEqual(await dsh.call('controls.modes', id), { ...modes, setByPlugin: { plan: false } })
    assert.ok((await dsh.call('controls.commands', id)).includes('compact'))
  })

  it('compacts an idle session, and gives the agent a note that starts no turn', async () => {
    const id = await dsh.session()
    assert.equal(await dsh.call('controls.compact', id), 0)
    await dsh.say(id, '[[long 60]]')
    const request = await dsh.send(id, '[[hold compact]]')
    await dsh.llm.held('compact')
    await assert.rejects(dsh.call('controls.compact', id), { failure: 'busyCannotCompact' })
    dsh.llm.release('compact')
    await dsh.settled(request)
    assert.ok((await dsh.call('controls.compact', id)) > 0)

    await dsh.call('controls.note', id, 'The files were put back.')
    assert.deepEqual([(await dsh.call('sessions.get', id)).running, await dsh.call('details.queue', id)], [false, []])
    assert.equal((await dsh.say(id, 'go on')).text, 'echo: go on')
    assert.ok(dsh.modelSaw('The files were put back.'))
    assert.doesNotMatch(JSON.stringify(await dsh.call('sessions.messages', id)), /put back/)
  })

  it('lists archived sessions in the order of their deletion, and restores one', async () => {
    const ids = [await dsh.session(), await dsh.session()]
    for (const id of ids.toReversed()) {
      await dsh.call('sessions.rename', id, `title of ${id}`)
      await dsh.call('sessions.archive', id)
    }
    const archived = (await dsh.call('sessions.archived')).filter(({ id }) => ids.includes(id))
    assert.deepEqual(
      archived.map(({ title }) => title),
      ids.map(id => `title of ${id}`),
    )
    await dsh.call('sessions.restore', ids[0])
    assert.ok((await dsh.call('sessions.list')).some(({ id }) => id === ids[0]))
    assert.equal((await dsh.say(ids[0], 'back')).text, 'echo: back')
  })

  it('hears of a credential that is stored in DSH', async () => {
    await dsh.call('storeCredential', 'STAGING_KEY', 'st-93Jd81kQz0')
    await until(async () => (await dsh.call('credentials')).STAGING_KEY === 'st-93Jd81kQz0')
  })
}
