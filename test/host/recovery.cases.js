import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { browserApi, logIn } from '../../scripts/dsh/browser-api.js'
import { launchDsh } from '../../scripts/dsh/launch.js'
import { until } from '../support/wait.js'
import { callerOf, KITCHEN, waitFor } from './support.js'

/** Reloads, crashes and faults of DSH 0.2. They change all of DSH, so they run one by one. */
export function recoveryCases(dsh) {
  const { story, settled, results } = dsh
  const file = path.join(dsh.homeDir, 'tasks.json')
  const folderOf = id => path.join(dsh.home, fs.globSync(`sessions/*/${id}`, { cwd: dsh.home })[0])

  /** One task each that waits in its turn, for its sub-agent, for its job, and in a round of its goal. */
  async function fourTasks(name) {
    const cwd = dsh.folder()
    const prompts = {
      prompt: `[[hold ${name} turn]] [[say 好了]]`,
      subagent: `[[subagent [[hold ${name} child]]]] [[say 开始]] [[woken [[say 好了]]]]`,
      job: `[[job ${waitFor('go')}]] [[say 开始]] [[woken [[say 好了]]]]`,
      goal: `[[goal 不该存下的话 [[round [[hold ${name} round]] [[say 好了]]]]]] [[say 开始]]`,
    }
    const tasks = []
    for (const [after, text] of Object.entries(prompts)) {
      const id = await dsh.session({ cwd })
      const task = await dsh.send(id, text, KITCHEN)
      assert.ok(fs.readFileSync(file, 'utf8').includes(task))
      if (after !== 'prompt') await results(task, 1)
      tasks.push({ id, task, after, earlier: after === 'prompt' ? [] : ['prompt completed 开始'] })
    }
    const holds = ['turn', 'child', 'round'].map(part => `${name} ${part}`)
    await Promise.all(holds.map(dsh.llm.held))
    const release = () => {
      for (const hold of holds) dsh.llm.release(hold)
      fs.writeFileSync(path.join(cwd, 'go'), '')
    }
    return { tasks, release }
  }

  it('goes on tracking work over a reload, and tells what ended while it was away', async () => {
    const [outlives, endsAway] = [await fourTasks('outlives'), await fourTasks('away')]
    await dsh.call('close')
    endsAway.release()
    for (const { id } of endsAway.tasks) {
      await until(async () =>
        /好了"(?!.*"turn\/start").*"turn\/end"/s.test(JSON.stringify((await dsh.api.history(id)).slice(-4))),
      )
    }
    await dsh.call('open')
    for (const { id } of outlives.tasks) assert.equal((await dsh.call('sessions.get', id)).running, true)
    outlives.release()
    for (const { task, after, earlier } of [...outlives.tasks, ...endsAway.tasks]) {
      assert.deepEqual(await story(task), [...earlier, `${after} completed 好了`])
    }
  })

  for (const signal of ['SIGKILL', 'SIGTERM']) {
    it(`tells once of each task that ${signal} cut off`, async () => {
      const { tasks, release } = await fourTasks(signal)
      const parked = await dsh.send(tasks[0].id, 'parked by a restart', KITCHEN)
      const damaged = await dsh.session()
      const unreadable = await dsh.send(damaged, `[[hold ${signal} damaged]]`, KITCHEN)
      await dsh.llm.held(`${signal} damaged`)
      for (const { id } of tasks) await dsh.call('flush', id)
      const { number } = (await dsh.call('tasks.resultsAfter', 0)).at(-1)
      assert.doesNotMatch(fs.readFileSync(file, 'utf8'), /不该存下的话|parked by|开始/)
      if (process.platform !== 'win32') assert.equal(fs.statSync(file).mode & 0o077, 0)
      await dsh.restart({ signal, whileStopped: () => fs.rmSync(folderOf(damaged), { recursive: true }) })
      release()

      assert.equal(await dsh.call('sessions.get', damaged), undefined)
      // A stop that is still on its way to a session that DSH must first load.
      const prompt = dsh.promptOf(tasks[1].id, `withdrawn after ${signal}`, KITCHEN)
      assert.deepEqual((await dsh.call('startAndStop', prompt, 20)).dropped, [prompt.text])
      await dsh.call('reopen')
      for (const { id, task, after, earlier } of tasks) {
        const told = (await story(task)).map(line => line.replace(/(?<=interrupted).*/, ''))
        assert.deepEqual(told, [...earlier, `${after} interrupted`])
        assert.ok((await results(task)).at(-1).number > number)
        assert.equal(await dsh.call('sessions.lastOutcome', id), 'interrupted')
      }
      assert.deepEqual(await story(parked), ['prompt dropped '])
      const [lost, ...more] = (await settled(unreadable)).results
      assert.deepEqual(more, [])
      if (signal === 'SIGKILL') assert.deepEqual([lost.kind, lost.error.code], ['error', 'LOG_UNREADABLE'])
      assert.equal((await dsh.say(tasks[1].id, 'next')).text, 'echo: next')
      assert.equal(dsh.modelSaw(prompt.text), false)
    })
  }

  it('sets an unreadable record aside, goes on with higher numbers, and adopts a prompt from the log', async () => {
    const id = await dsh.session()
    const old = await dsh.send(id, 'before the loss')
    const [{ number }] = await results(old, 1)
    await dsh.call('close')
    fs.writeFileSync(file, '{"version":1,"savedAt":1,"tasks":[{"id":"cut')
    await dsh.call('open')
    assert.match(fs.readFileSync(`${file}.unreadable`, 'utf8'), /"cut$/)
    assert.match((await dsh.call('log')).at(-1), /was unreadable/)
    await dsh.call('tasks.adopt', id, 'never-sent', 'kitchen')
    await dsh.call('tasks.adopt', 'session-none', 'no-log', 'kitchen')
    assert.deepEqual([await story('never-sent'), await story('no-log')], [['prompt interrupted '], ['prompt error ']])
    const adopted = await dsh.call('tasks.adopt', id, old, 'kitchen')
    assert.deepEqual([adopted.owners, await story(old)], [['kitchen'], ['prompt completed echo: before the loss']])
    assert.ok(adopted.results[0].number > number)
  })

  it('leaves the state files to the first DSH, whose index still finds what the second adds', async () => {
    const id = await dsh.session()
    const task = await dsh.send(id, '[[hold first dsh]]', KITCHEN)
    await dsh.llm.held('first dsh')
    const second = await launchDsh({ host: dsh.host, env: dsh.env, cwd: dsh.scratch })
    try {
      const fetchAsOwner = await logIn(second.loginUrl)
      const call = callerOf(fetchAsOwner, second)
      assert.deepEqual([await dsh.call('holdsHome'), await call('holdsHome')], [true, false])
      const added = await browserApi(dsh.host, fetchAsOwner).createSession({ cwd: dsh.scratch })
      const prompt = dsh.promptOf(added, 'in the second', KITCHEN)
      await call('start', prompt)
      await call('done', prompt.requestId)
      await call('flush', added)
      await call('reopen')
      for (const name of ['tasks.json', 'titles.json']) {
        assert.ok(!fs.readFileSync(path.join(dsh.homeDir, name), 'utf8').includes(added), name)
      }
      await dsh.call('sessions.refresh')
      assert.ok(await dsh.call('sessions.get', added))

      await dsh.restart({
        signal: 'SIGKILL',
        async whileStopped() {
          await until(async () => (await call('tasks.get', task))?.results[0].kind === 'interrupted')
          await second.stop()
        },
      })
      assert.deepEqual([await dsh.call('holdsHome'), (await results(task)).length], [true, 1])
    } finally {
      await second.stop()
    }
  })

  it('does not list again for a name that matches nothing, and drops a session that is gone', async () => {
    await dsh.call('sessions.refresh')
    await dsh.call('breakService', 'sessionController', 'list', 'listed again')
    await dsh.call('sessions.refresh')
    const { id } = (await dsh.call('sessions.list')).at(-1)
    fs.rmSync(folderOf(id), { recursive: true })
    await assert.rejects(dsh.call('sessions.refresh'), /listed again/)
    assert.match((await dsh.call('problems')).join(), /could not list its sessions.*listed again/)
    await dsh.call('breakService', 'sessionController', 'list')
    await dsh.call('sessions.refresh')
    assert.deepEqual([await dsh.call('sessions.get', id), await dsh.call('problems')], [undefined, []])
  })

  it('reports a preset that DSH cannot read as a fault, and can leave the listening note out', async () => {
    await dsh.call('breakService', 'agentPresets', 'readDocument', 'the scan broke')
    await assert.rejects(dsh.call('sessions.defaults'), { failure: 'sandboxUnknown', message: /the scan broke/ })
    assert.match((await dsh.call('problems')).join(), /the scan broke/)
    await dsh.call('breakService', 'agentPresets', 'readDocument')
    assert.equal((await dsh.call('sessions.defaults')).unsandboxed, false)
    assert.deepEqual(await dsh.call('problems'), [])

    await dsh.call('set', { spokenBriefs: false })
    assert.equal((await dsh.say(await dsh.session(), 'no note', KITCHEN)).briefed, undefined)
  })
}
