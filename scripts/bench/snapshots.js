// What snapshots cost a spoken prompt in a repository of 20,000 files, on a real DSH.
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { folderAt } from '../../test/git/project.js'
import { until } from '../../test/support/wait.js'
import { startWorld } from '../../test/support/world.js'
import { bounded, median } from './measure.js'

const FILES = 20_000
const ROUNDS = 9

const pathOf = number => `packages/p${number % 40}/src/m${number % 1000}/file${number}.ts`
const source = (number, version) => `export const value${number} = ${version}\n`.repeat(60)
const now = () => Number(process.hrtime.bigint()) / 1e6

/** The CPU time of DSH and of the programs that it has waited for. Only Linux tells the second. */
function cpuMs(pid) {
  if (process.platform !== 'linux') return Number.NaN
  const ticks = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 15)
  return ticks.reduce((sum, count) => sum + count * 10, 0)
}

async function measure(snapshots) {
  const plugin = { entry: 'scripts/bench/probe.js' }
  const world = await startWorld('current', { plugin, settings: { snapshots } })
  const { dsh } = world
  const probe = async measure => (await dsh.fetch(`/bench/${measure}`)).json()
  try {
    const project = folderAt(world.folder())
    project.git('init', '-q')
    project.git('config', 'gc.auto', '0')
    project.commit(Object.fromEntries(Array.from({ length: FILES }, (_, at) => [pathOf(at), source(at, 0)])))
    const { speaker, id } = await world.inSession('大项目', { cwd: project.root })
    const rounds = []
    for (let round = 0; round <= ROUNDS; round++) {
      // Between prompts the person edits ten files.
      for (let at = round * 10; at < round * 10 + 10; at++) project.write({ [pathOf(at)]: source(at, round + 1) })
      await sleep(2500)
      await probe('stall')
      const [start, cpu] = [now(), cpuMs(dsh.pid)]
      await speaker.say('dsh_say', { prompt: `[[bash echo ${round} > made.txt]] [[say 好了]]` })
      await until(async () => (await probe('turn'))['turn/end'] > start, 'the turn', { timeoutMs: 120_000 })
      const turn = await probe('turn')
      const [delay, whole] = [turn['turn/start'] - start, turn['turn/end'] - start]
      // Long enough for the snapshot after the task.
      await sleep(1500)
      rounds.push({ delay, whole, cpu: cpuMs(dsh.pid) - cpu, stall: await probe('stall') })
    }
    const { source: from, files } = (await world.rest('GET', `/sessions/${id}/changes`)).task
    if (snapshots && (from !== 'snapshots' || files.length !== 1)) throw new Error('The last task has no snapshots.')
    const [first, ...later] = rounds
    const typical = name => median(later.map(round => round[name]))
    return { first, delay: typical('delay'), whole: typical('whole'), cpu: typical('cpu'), stall: typical('stall') }
  } finally {
    await world.stop()
  }
}

export async function snapshots() {
  const [on, off] = [await measure(true), await measure(false)]
  const row = (work, pick, most) => ({
    ...bounded(work, pick(on), 'ms', most),
    beside: `${Math.round(pick(off))} ms off`,
  })
  const noGoal = (work, pick) => ({ ...row(work, pick, 0), goal: '', met: '' })
  return [
    row('From dsh_say to the turn, 20,000 files', ({ delay }) => delay, 300),
    row('The same for the first prompt', ({ first }) => first.delay, 500),
    row('Longest event-loop hold in a task', ({ stall }) => stall, 50),
    noGoal('A whole one-tool task with an instant model, which shows the rest of the snapshot', ({ whole }) => whole),
    noGoal('The same for the first task', ({ first }) => first.whole),
    noGoal('CPU time of a task, with its Git processes', ({ cpu }) => cpu),
  ]
}
