// What DSH pays for having the plugin: at its start, when idle, and while an agent streams.
import { setTimeout as sleep } from 'node:timers/promises'
import { startDsh } from '../../test/support/dsh.js'
import { until } from '../../test/support/wait.js'
import { startHome } from './home.js'
import { bounded, compared, interleaved, leanAccessPoint, median, treeMiB } from './measure.js'

// Long enough for the heap that a start leaves behind to be collected.
const SETTLE_MS = 12_000

async function idle(host) {
  const device = await leanAccessPoint('idle')
  const env = { NODE_COMPILE_CACHE: undefined }
  const subjects = {
    ours: await startDsh({ host, env, settings: { endpointUrl: device.url } }),
    alone: await startDsh({ host, env, plugin: false }),
  }
  const each = run => Object.fromEntries(Object.entries(subjects).map(([name, dsh]) => [name, () => run(dsh)]))
  async function boot(dsh) {
    let start
    const whileStopped = async () => {
      // Lets the other one finish what follows its own start.
      await sleep(500)
      start = performance.now()
    }
    await dsh.restart({ whileStopped })
    return performance.now() - start
  }
  try {
    const boots = await interleaved(9, each(boot))
    const extraMiB = []
    for (let round = 0; round < 3; round++) {
      await interleaved(1, each(boot))
      await sleep(SETTLE_MS)
      extraMiB.push(treeMiB(subjects.ours.pid) - treeMiB(subjects.alone.pid))
    }
    return [
      bounded('Added to the start of DSH', median(boots.ours) - median(boots.alone), 'ms', 150),
      bounded('Added to an idle DSH', median(extraMiB), 'MiB', 25),
    ]
  } finally {
    device.close()
    await Promise.all(Object.values(subjects).map(dsh => dsh.stop()))
  }
}

async function streaming(host) {
  const homes = {
    ours: await startHome(host, { count: 1 }),
    alone: await startHome(host, { count: 1, env: { BENCH_WITHOUT_PLUGIN: '1' } }),
  }
  const turn = home => async () => {
    const asked = Number(process.hrtime.bigint()) / 1e6
    await home.dsh.api.prompt(await home.dsh.api.createSession({ cwd: home.dsh.scratch }), '[[long 300]]')
    const marks = await until(async () => {
      const now = await home.probe('turn')
      return now['turn/end'] > asked && now
    })
    return marks['turn/end'] - marks['turn/start']
  }
  try {
    const times = await interleaved(11, { ours: turn(homes.ours), alone: turn(homes.alone) })
    // The median moves by several percent from run to run, so the goal leaves that much room.
    return compared('A turn of 6,000 chunks, beside DSH alone', median(times.ours), median(times.alone), 'ms', 0.9)
  } finally {
    await Promise.all(Object.values(homes).map(home => home.stop()))
  }
}

export async function cost(host) {
  return [...(await idle(host)), await streaming(host)]
}
