import assert from 'node:assert/strict'
import { it } from 'node:test'
import { isDeepStrictEqual } from 'node:util'
import * as fc from 'fast-check'
import { waitFor } from '../../host/support.js'
import { AT_REST, NO_NEWS, startRoom } from '../../support/room.js'
import { until } from '../../support/wait.js'
import { readOn } from '../../support/world.js'

const SEED = Number(process.env.SEED ?? 20_270_102)
const STEPS = Number(process.env.STEPS ?? 40)
const TITLES = ['东边', '西边', '南边']

/** What a digest says is at work in one session. */
function claimsIn(digest, title) {
  const row = digest.split('\n').find(line => line.includes(`「${title}」`)) ?? ''
  return {
    running: /已经运行|还在运行/.test(row),
    turn: row.includes('已经运行'),
    subagents: row.includes('子任务'),
    goal: row.includes('目标还在做'),
    jobs: row.includes('后台命令'),
    done: row.includes('做完了，'),
  }
}

/** What DSH says of a session. A job counts as the latest task's if the last prompt in the log asked for it. */
async function stateInDsh(world, id) {
  const [events, { jobsInWords, ...activity }] = await Promise.all([
    world.dsh.api.history(id),
    world.witness('activity', id),
  ])
  const lastPrompt = events.findLast(({ type, data }) => type === 'user/message' && data.source.kind === 'user')
  const [gate] = JSON.stringify(lastPrompt ?? '').match(/gate\d+ /) ?? []
  // A turn that has just opened may have taken a prompt that is not in the log yet.
  const isOpening =
    events.findLast(({ type }) => type === 'turn/start' || type === 'user/message')?.type === 'turn/start'
  const hasOwnJob = gate !== undefined && !isOpening && jobsInWords.includes(gate)
  return { ...activity, seq: events.at(-1)?.seq, hasOwnJob }
}

/** Speakers, the browser, sub-agents, jobs, goals, stops and a crash in a seeded order. Timing still varies. */
export function randomDayCase(world) {
  it(`says what DSH says through a random day (SEED=${SEED})`, async t => {
    const room = await startRoom(world, TITLES[0])
    const ids = [room.id, await room.addSession(TITLES[1]), await room.addSession(TITLES[2])]
    const people = [room, await room.addPerson()]
    const draws = await fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: STEPS * 8 })
    const pick = items => items[draws.pop() % items.length]
    const gates = []
    let gateCount = 0
    const gate = () => gates[gates.push(`gate${++gateCount}`) - 1]
    const open = name => {
      world.llm.release(name)
      room.touch(name)
    }
    const scripts = [
      () => `plain ${gateCount}`,
      () => '[[http 401]]',
      () => `[[hold ${gate()}]]`,
      () => `[[subagent [[hold ${gate()}]]]]`,
      () => `[[job ${waitFor(gate())}]]`,
      () => `[[goal [[round]] [[round [[hold ${gate()}]]]]]]`,
    ]
    const speak = id => pick(people).submit(pick(scripts)(), { id, mode: pick(['normal', 'normal', 'steer']) })
    const type = id => world.dsh.api.prompt(id, pick(scripts)())
    const release = () => gates[0] && open(gates.splice(pick([...gates.keys()]), 1)[0])
    async function stop(id) {
      const reply = await pick(people).stop({ id })
      const isAtRest = async () => {
        const tail = (await world.dsh.api.history(id))
          .slice(-25)
          .map(({ type, data }) => `${type} ${JSON.stringify(data).slice(0, 200)}`)
        assert.deepEqual({ ...(await world.atWork(id)), jobs: 0 }, AT_REST, [reply, ...tail].join('\n'))
        return true
      }
      await until(isAtRest, 'the stop', { timeoutMs: 30_000 })
      await world.idle(id)
    }
    const listen = id => pick(people).history({ id })
    const moves = [speak, speak, speak, speak, type, type, release, release, stop, listen]

    const seen = { turn: 0, subagents: 0, hasOwnJob: 0, goal: 0, done: 0 }
    /** DSH is asked before and after the digest, and its log's length shows that nothing happened in between. */
    async function compare(person) {
      const ask = () => Promise.all(ids.map(id => stateInDsh(world, id)))
      const { truth, digest } = await until(async () => {
        const truth = await ask()
        const digest = (await readOn(person.connection, await person.status())).join('')
        return isDeepStrictEqual(truth, await ask()) && { truth, digest }
      }, 'a quiet moment')
      for (const [at, { turn, subagents, jobs, goal, hasOwnJob }] of truth.entries()) {
        const said = claimsIn(digest, TITLES[at])
        const view = `${TITLES[at]} ${JSON.stringify(truth[at])}\n${digest}`
        assert.deepEqual([said.turn, said.goal], [turn, goal], view)
        // DSH drops a child that has finished a moment before its report wakes the parent.
        if (subagents) assert.ok(said.subagents, view)
        if (hasOwnJob) assert.ok(said.jobs, view)
        if (said.jobs) assert.ok(jobs, view)
        assert.equal(said.running, said.turn || said.subagents || said.goal || said.jobs, view)
        assert.ok(!(said.done && said.running), view)
        for (const kind of Object.keys(seen)) seen[kind] += { ...said, hasOwnJob }[kind]
      }
    }

    // Every kind of work comes up, whatever the seed.
    await room.submit('[[hold opening]]', { id: room.id })
    await world.llm.held('opening')
    world.llm.release('opening')
    await world.idle(room.id)
    await compare(room)
    for (const [at, script] of scripts.slice(-3).entries()) await room.say(script(), { id: ids[at] })
    await world.llm.held(gates.at(-1))
    await compare(room)

    const crashAt = STEPS / 2 + pick([-5, 0, 5])
    for (let step = 0; step < STEPS; step++) {
      await (step === crashAt ? world.restart({ signal: 'SIGKILL' }) : pick(moves)(pick(ids)))
      await compare(pick(people))
    }
    t.diagnostic(`claims compared: ${JSON.stringify(seen)}`)
    assert.ok(Object.values(seen).every(Boolean), `some kind of claim never came up: ${JSON.stringify(seen)}`)

    gates.forEach(open)
    for (const person of people) {
      await until(async () => {
        await person.status({ dismiss: true })
        return (await person.status()) === NO_NEWS
      })
    }
    for (const id of ids) assert.deepEqual(await world.atWork(id), AT_REST)
  })
}
