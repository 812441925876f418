// A real DSH, under a memory cap, that can be asked what it holds.
import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { profileFolder } from '../../scripts/dsh/profile.js'
import { ROOT } from '../../scripts/system.js'
import { HOSTS } from '../support/dsh.js'
import { until } from '../support/wait.js'
import { startWorld } from '../support/world.js'

export const MIB = 2 ** 20
export const TOY = { command: process.execPath, args: [path.join(ROOT, 'test/bridge/toy-server.js')] }
const HEAP_CAP_MIB = 320

export const inMib = bytes => Number((bytes / MIB).toFixed(2))

/** `direct` reloads through DSH's loader, which spares the seconds that DSH takes to notice an edited profile. */
export async function startProbed(host, { direct = false } = {}) {
  const world = await startWorld(host, {
    plugin: { entry: path.join(import.meta.dirname, 'probe-plugin.js') },
    env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_CAP_MIB}` },
    settings: { reconnectMinMs: 200, reconnectMaxMs: 400 },
  })
  const { home } = world.dsh
  const port = await until(() => fs.readFileSync(path.join(home, 'probe-port'), 'utf8'), 'the probe')
  async function probe(question) {
    const answer = await (await fetch(`http://127.0.0.1:${port}/${question}`)).json()
    // Counting closes idle connections, which `fetch` must notice before it reuses one.
    if (question === 'holdings') await sleep(10)
    return answer
  }
  const { heapLimit } = await until(async () => (await probe('state')).loads && probe('state'), 'the plugin')
  // The limit includes the young generation.
  assert.ok(heapLimit < 2 * HEAP_CAP_MIB * MIB, `the memory cap did not apply: ${heapLimit}`)

  return Object.assign(world, {
    probe,
    /** A listing waits only 3 s for a server, and one that takes longer redials the devices. */
    toyReady: () => until(async () => (await world.admin('GET', '/status')).servers[0].state === 'ready', 'the server'),
    /** Live data after a full collection: the heap without compiled code, plus buffers. */
    async liveBytes() {
      const { heapUsed, code, arrayBuffers } = await probe('memory')
      return heapUsed - code + arrayBuffers
    },
    /** What the process holds, once that has stopped changing. */
    async steadyHoldings() {
      let last
      let since
      await until(async () => {
        const now = JSON.stringify(await probe('holdings'))
        if (now !== last) [last, since] = [now, Date.now()]
        return Date.now() - since > 400
      }, 'a steady process')
      return JSON.parse(last)
    },
    /** Waits until the process holds no more of anything than `baseline`. */
    backAt: baseline =>
      until(
        async () => {
          const now = await probe('holdings')
          const more = Object.keys(now).filter(kind => now[kind] > baseline[kind])
          assert.deepEqual(more, [], JSON.stringify({ baseline, now }))
          return now
        },
        'the baseline',
        { timeoutMs: 20_000 },
      ),
    /** Loads or unloads the plugin as a user does, by editing the profile. */
    async setLoaded(loaded) {
      const counter = loaded ? 'loads' : 'unloads'
      const before = (await probe('state'))[counter]
      const patch = JSON.stringify([{ id: 'dsh-xiaozhi', disabled: !loaded }])
      if (direct) await probe(loaded ? 'load' : 'unload')
      else {
        // DSH's watcher ignores an edit that comes right after another, even the write that follows a truncation.
        await sleep(200)
        fs.writeFileSync(path.join(home, 'patch.yml'), patch)
        fs.renameSync(path.join(home, 'patch.yml'), path.join(profileFolder(home), 'cordis.patch.yml'))
      }
      await until(async () => {
        const state = await probe('state')
        return assert.ok(state[counter] > before, JSON.stringify(state)) ?? true
      }, `one more of the ${counter}`)
    },
  })
}

/** Runs a check on each host in turn and prints its figures. */
export async function runOnHosts(check) {
  for (const host of HOSTS) {
    const world = await startProbed(host)
    try {
      console.log(host, JSON.stringify(await check(world)))
    } catch (error) {
      console.error(host, error, world.dsh.output().slice(-1000))
      process.exitCode = 1
    } finally {
      await world.stop()
    }
  }
}
