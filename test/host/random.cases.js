import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { it } from 'node:test'
import { until } from '../support/wait.js'
import { GARAGE, KITCHEN, waitFor } from './support.js'

const SEED = Number(process.env.SEED ?? 20_260_214)
const STEPS = Number(process.env.STEPS ?? 60)

/** Park and Miller's generator, so that a failure can be run again. Timing still varies from run to run. */
function picker(seed) {
  let state = seed
  return items => {
    state = (state * 48_271) % 2_147_483_647
    return items[state % items.length]
  }
}

export function randomCases(dsh) {
  /** Both views are from one tick. */
  async function agreesWithDsh(id) {
    const { ours, dsh: theirs } = await dsh.call('compare', id)
    const view = JSON.stringify({ ours, theirs })
    const ids = list => list.map(each => each.id).sort()
    const hasGoal = theirs.goal?.phase === 'active' && theirs.goal.activation === 'armed'
    const jobs = theirs.jobs.filter(job => !ids(ours.olderJobs).includes(job))
    // DSH leaves out a child that has finished and not yet reported. Never may we be idle while it is at work.
    assert.equal(ours.running, theirs.turn || hasGoal || jobs.length > 0 || ours.subagents.length > 0, view)
    assert.deepEqual([ours.turn, ours.goal !== undefined], [theirs.turn, hasGoal], view)
    assert.deepEqual(ids([...ours.jobs, ...ours.olderJobs]), theirs.jobs.sort(), view)
    assert.ok(
      theirs.subagents.every(child => ids(ours.subagents).includes(child)),
      view,
    )
    return ours.subagents.length === theirs.subagents.length
  }

  it(`agrees with DSH through a random day (SEED=${SEED})`, async () => {
    const pick = picker(SEED)
    const cwd = dsh.folder()
    const sessions = [await dsh.session({ cwd }), await dsh.session({ cwd }), await dsh.session({ cwd })]
    for (const id of sessions) await dsh.say(id, 'hello')
    const gates = []
    const sent = []
    let gateCount = 0
    const gate = () => {
      gates.push(`gate${++gateCount}`)
      return gates.at(-1)
    }
    const open = name => {
      dsh.llm.release(name)
      fs.writeFileSync(path.join(cwd, name), '')
    }
    const script = () =>
      pick([
        () => 'plain',
        () => '[[http 401]]',
        () => `[[hold ${gate()}]]`,
        () => '[[subagent quick]]',
        () => `[[subagent [[hold ${gate()}]]]]`,
        () => '[[job true]]',
        () => `[[job ${waitFor(gate())}]]`,
        () => `[[goal [[round]] [[round [[hold ${gate()}]]]]]]`,
      ])()
    const speak = async id =>
      sent.push(await dsh.send(id, script(), { ...pick([KITCHEN, GARAGE]), mode: pick(['queue', 'queue', 'steer']) }))
    const release = () => gates.length > 0 && open(gates.splice(pick([...gates.keys()]), 1)[0])
    async function stop(id) {
      await dsh.call('tasks.stop', id, pick(['kitchen', 'garage']), { olderJobs: pick([true, false]) })
      await until(async () => !(await dsh.call('sessions.get', id)).running, 'the stop')
    }
    const cancel = async id => (await dsh.call('isLoaded', id)) && dsh.api.cancel(id)
    const type = id => dsh.api.prompt(id, script())
    const moves = [
      speak,
      speak,
      speak,
      speak,
      type,
      type,
      release,
      release,
      release,
      stop,
      cancel,
      () => dsh.call('reopen'),
    ]
    const crashAt = STEPS / 2 + pick([-10, -5, 0, 5, 10])

    for (let step = 0; step < STEPS; step++) {
      await (step === crashAt ? dsh.restart({ signal: 'SIGKILL' }) : pick(moves)(pick(sessions)))
      // A wrong status fails at once, which it would not inside `until`.
      for (const id of sessions) for (let tries = 0; !(await agreesWithDsh(id)); tries++) assert.ok(tries < 5000)
    }

    gates.forEach(open)
    await until(async () => !(await dsh.call('tasks.open')).some(task => sessions.includes(task.sessionId)), 'the end')
    for (const id of sessions) await agreesWithDsh(id)
    for (const request of sent) {
      const { results, owners } = await dsh.call('tasks.ofPrompt', request)
      const told = results.map(({ kind }) => kind)
      assert.ok(told.length > 0 && owners.length > 0, `${request} has no result`)
      assert.doesNotMatch(told.join(), /interrupted,interrupted/)
    }
    assert.deepEqual(await dsh.call('log'), [])
  })
}
