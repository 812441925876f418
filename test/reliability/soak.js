// node test/reliability/soak.js [seed] [prompts]: many devices call, drop and redial while the settings are saved.
import assert from 'node:assert/strict'
import { setTimeout as sleep } from 'node:timers/promises'
import { startAccessPoint } from '../support/access-point.js'
import { inMib, MIB, runOnHosts, TOY } from './probed.js'

const FULL = { devices: 100, calls: 100_000, drops: 1000, saves: 100, prompts: 300, seed: 1 }
const BURST = 10
const FILES = 20
const REPLY_MS = 30_000
const DEADLINE_MS = 600_000
/** DSH keeps every turn of a loaded session. */
const BYTES_PER_TURN = 24 * 1024
/** We keep a dialogue for each device, a record of each recent task, and the turns of each loaded session. */
const OUR_BYTES_PER_DEVICE_OR_TURN = 16 * 1024
const HEAP_SLACK = 2 * MIB

/** Whole numbers below `limit`, the same for the same seed. */
function seeded(seed) {
  let state = seed
  return limit => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0
    return Math.floor((state / 2 ** 32) * limit)
  }
}

class Speaker {
  #greeted = new WeakSet()
  #dropped = new WeakSet()

  constructor(world, id, point, random, counts) {
    Object.assign(this, { world, id, point, random, counts })
  }

  async link() {
    for (;;) {
      const link = await this.point.provider()
      if (this.#greeted.has(link)) return link
      this.#greeted.add(link)
      await link.handshake(this.random(2) ? 'cloud' : 'self-hosted').catch(error => assert.ok(!link.open, error))
    }
  }

  drop(link) {
    this.#dropped.add(link)
    this.counts.drops++
    return link.drop()
  }

  /** The reply, or nothing if the link closed first or the plugin said that it did not run the call. */
  async say(link, tool, args, followsUp = false) {
    const missing = setTimeout(() => this.counts.missing++, REPLY_MS)
    const text = await link.say(tool, args).catch(error => assert.ok(!link.open, error))
    clearTimeout(missing)
    const refused = text?.startsWith('设置刚刚更新')
    const lost = this.#dropped.has(link) ? 'cut' : followsUp ? 'crossedInRun' : 'crossedAfterPause'
    this.counts[refused ? 'refused' : text ? 'answered' : lost]++
    return refused ? undefined : text
  }

  async insist(tool, args) {
    for (;;) {
      const text = await this.say(await this.link(), tool, args)
      if (text) return text
      await sleep(300)
    }
  }

  /** A read names no session, so only this device's own dialogue leads to this device's file. */
  async call(link, followsUp) {
    const file = this.random(2 * FILES)
    const mark = file < FILES ? `<${this.id} ${file}>` : `<${this.id} ${this.counts.marks++}>`
    const text = await (file < FILES
      ? this.say(link, 'dsh_session_files', { action: 'read', path: `${file}.txt` }, followsUp)
      : this.say(link, 'toy__typed', { s: mark }, followsUp))
    if (text) assert.ok(text.includes(mark), `${mark} got ${text}`)
  }

  async burst(drops) {
    const link = await this.link()
    const chain = async () => {
      await this.call(link, false)
      await this.call(link.open ? link : await this.link(), link.open)
    }
    const calls = Array.from({ length: BURST / 2 }, chain)
    await Promise.all([...calls, drops && sleep(this.random(10)).then(() => this.drop(link))])
  }

  async prompt(drops) {
    const { llm } = this.world
    const mark = `${this.id}x${this.counts.prompts++}x`
    const prompt = `[[say ${mark}]]${drops ? ` [[hold ${mark}]]` : ''}`
    if (drops) {
      const reply = this.insist('dsh_say', { prompt })
      await llm.held(mark)
      await this.drop(await this.link())
      await this.link()
      llm.release(mark)
      assert.match(await reply, /没有重复发送/)
      await this.#hear(await reply, prompt, mark)
      this.counts.repeated++
    } else await this.#hear(await this.insist('dsh_say', { prompt }), prompt, mark)
    assert.equal(this.world.timesAsked(mark), 1, mark)
  }

  async #hear(first, prompt, mark) {
    let text = first
    // A prompt that is read back holds its mark too, so only the agent's saying it counts.
    while (!text.includes(`说：${mark}`)) {
      assert.match(text, /已提交|没有重复发送|还在发送/, `${mark} got ${text}`)
      assert.doesNotMatch(text, /说：/, `${mark} got ${text}`)
      text = await this.insist('dsh_say', { prompt })
    }
  }
}

/** Each speaker's steps in order. A third of the prompts take one of the drops. */
function scripts({ devices, calls, drops, prompts }, random) {
  const repeated = Math.min(Math.floor(prompts / 3), drops)
  const steps = [
    ...Array.from({ length: prompts }, (_, index) => ['prompt', index < repeated]),
    ...Array.from({ length: calls / BURST }, (_, index) => ['burst', index < drops - repeated]),
  ].map(step => ({ step, order: random(2 ** 30) }))
  const shuffled = steps.sort((a, b) => a.order - b.order).map(({ step }) => step)
  return Array.from({ length: devices }, (_, device) => shuffled.filter((_, index) => index % devices === device))
}

async function play(world, speakers, endpoints, size, random) {
  const all = scripts(size, random)
  const total = all.flat().length
  const deadline = Date.now() + DEADLINE_MS
  let done = 0
  let failed = false
  const talk = async (speaker, index) => {
    for (const [kind, drops] of all[index]) {
      assert.ok(!failed && Date.now() < deadline, 'the soak ran out of time')
      await speaker[kind](drops)
      done++
      await sleep(speaker.random(size.pauseMs ?? 500))
    }
  }
  const save = async () => {
    for (let count = 0; count < size.saves; count++) {
      while (done < (total * count) / size.saves && !failed) await sleep(10)
      if (count % 5 === 0) await world.save({ disabledGroups: count % 10 ? [] : ['docs'] })
      else if (count % 2) await world.save({ listLimit: 1 + random(10) })
      else {
        endpoints[random(endpoints.length)].headers = { 'X-Save': `save-${random(1e9)}` }
        await world.save({ endpoints })
      }
      speakers[0].counts.saves++
    }
  }
  await Promise.all([...speakers.map(talk), save()]).finally(() => {
    failed = true
  })
  await world.save({ disabledGroups: [] })
}

export async function soak(world, size) {
  const random = seeded(size.seed)
  const kinds = 'answered cut crossedInRun crossedAfterPause refused missing drops saves prompts repeated'.split(' ')
  const zeros = Object.fromEntries(kinds.map(kind => [kind, 0]))
  const counts = { ...zeros, marks: 0 }
  const idle = await world.steadyHoldings()
  const points = await Promise.all(Array.from({ length: size.devices }, () => startAccessPoint()))
  try {
    const speakers = points.map(
      (point, index) => new Speaker(world, `d${index}`, point, seeded(random(2 ** 31)), counts),
    )
    const endpoints = speakers.map(({ id, point }) => ({ id, url: point.url }))
    await world.save({ endpoints, mcpServers: { toy: TOY } })
    await world.toyReady()
    for (const speaker of speakers) {
      const files = Array.from({ length: FILES }, (_, file) => [`${file}.txt`, `<${speaker.id} ${file}>`])
      const id = await world.session(speaker.id, { cwd: world.folder(undefined, Object.fromEntries(files)) })
      await speaker.insist('dsh_sessions', { action: 'get', id })
      await speaker.prompt(false)
    }
    // Libraries load, and DSH builds each session's agent, on first use.
    const warmUp = {
      calls: size.calls / 10,
      drops: size.drops / 10,
      saves: 3,
      prompts: 0,
    }
    await play(world, speakers, endpoints, { ...size, ...warmUp }, random)
    const settled = async () => {
      // A redial waits for a second of silence.
      await sleep(1000)
      await world.steadyHoldings()
      await Promise.all(speakers.map(speaker => speaker.link()))
      return world.steadyHoldings()
    }
    const baseline = await settled()
    const before = await world.liveBytes()
    const warmPrompts = counts.prompts
    Object.assign(counts, zeros, { prompts: warmPrompts })

    const startedAt = Date.now()
    await play(world, speakers, endpoints, size, random)
    const seconds = (Date.now() - startedAt) / 1000
    await settled()
    const grown = (await world.liveBytes()) - before
    const { marks, ...figures } = { ...counts, prompts: counts.prompts - warmPrompts, seconds, grownMib: inMib(grown) }
    const shown = JSON.stringify(figures)
    assert.equal(counts.missing, 0, shown)
    assert.deepEqual(new Set(points.map(({ mostOpen }) => mostOpen)), new Set([1]))
    // No one can foresee a request that comes after a pause, and none may be answered after a close frame. A run of
    // calls is cut only when this process stalls, or when a changed header has used up its second of waiting.
    assert.ok(counts.crossedInRun <= BURST + size.calls / 2000, shown)
    assert.ok(grown < HEAP_SLACK + size.prompts * BYTES_PER_TURN, shown)
    // Each link sets one timer until it has been healthy for 10 s, and one until 30 s after a drop.
    await world.backAt({ ...baseline, timers: baseline.timers + size.devices })
    await world.save({ endpoints: [], mcpServers: null })
    const end = await world.backAt({ ...baseline, timers: idle.timers, children: idle.children, sockets: idle.sockets })
    // What an unload frees was ours, and the rest of the growth is DSH's.
    const loaded = await world.liveBytes()
    await world.setLoaded(false)
    const ours = loaded - (await world.liveBytes())
    await world.setLoaded(true)
    assert.ok(
      ours < HEAP_SLACK + (size.devices + size.prompts) * OUR_BYTES_PER_DEVICE_OR_TURN,
      `the plugin held ${inMib(ours)} MiB`,
    )
    return { ...figures, beforeMib: inMib(before), pluginHeldMib: inMib(ours), baseline, end }
  } finally {
    await Promise.all(points.map(point => point.close()))
  }
}

if (import.meta.main) {
  const [seed = FULL.seed, prompts = FULL.prompts] = process.argv.slice(2).map(Number)
  await runOnHosts(world => soak(world, { ...FULL, seed, prompts }))
}
