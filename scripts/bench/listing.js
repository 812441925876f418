// The paths that once listed every session or read a whole history at once, beside DSH's own list.
import { startDsh } from '../../test/support/dsh.js'
import { seedSessions } from '../dsh/seed-sessions.js'
import { API_KEY, startHome } from './home.js'
import { bounded, compared, interleaved, median, timed } from './measure.js'

const COUNT = 3000
const RESTARTS = 3
const LONG_TURNS = 10_000

/** DSH's list is timed once it has gone quiet, which favours it. */
async function firstList(host) {
  const prepare = ({ home, scratch: cwd }) => seedSessions({ host, home, cwd, count: COUNT })
  const dsh = await startDsh({ host, plugin: { entry: 'scripts/bench/listing-probe.js' }, prepare })
  const probe = async measure => (await dsh.fetch(`/bench/${measure}`)).json()
  const [ours, theirs] = [[], []]
  try {
    await probe('firstList')
    for (let round = 0; round < RESTARTS; round++) {
      await dsh.restart()
      const { ms, count } = await probe('firstList')
      if (count !== COUNT) throw new Error(`the first list had ${count} sessions, not ${COUNT}`)
      await probe('refresh')
      ours.push(ms)
      theirs.push(await probe('list'))
    }
    return compared('First list after a restart, 3,000 sessions', median(ours), median(theirs), 'ms', 5)
  } finally {
    await dsh.stop()
  }
}

async function unknownName({ device, probe }) {
  const ours = round => timed(() => device.say('dsh_sessions', { action: 'get', id: `饕餮貔貅${round}` }, '饕餮貔貅'))
  const times = await interleaved(7, { ours, theirs: () => probe('list') })
  return compared('A name that matches nothing, 3,000 sessions', median(times.ours), median(times.theirs), 'ms', 100)
}

/** The log is read beforehand: DSH decodes it in long slices of its own, whoever asks. */
async function hugeHistory({ dsh, device, probe }) {
  const [id] = seedSessions({
    host: dsh.host,
    home: dsh.home,
    cwd: dsh.scratch,
    count: 1,
    turns: LONG_TURNS,
    listed: false,
  })
  async function overRest(maxMessages) {
    const target = `/dsh-xiaozhi/api/v1/sessions/${id}/history?maxMessages=${maxMessages}`
    const body = await (await dsh.fetch(target, { headers: { authorization: `Bearer ${API_KEY}` } })).text()
    if (!body.includes(`回答${LONG_TURNS}.19`)) throw new Error(`the history gave ${body.slice(0, 200)}`)
  }
  const aloud = maxMessages => device.say('dsh_session_history', { id, maxMessages }, '回答')
  const rows = []
  for (const [name, read] of Object.entries({ 'over REST': overRest, aloud })) {
    await read(2)
    await probe('stall')
    await probe('stall')
    await read(100_000)
    rows.push(bounded(`Longest stall, maxMessages 100000 of 20,000 messages, ${name}`, await probe('stall'), 'ms', 50))
  }
  return rows
}

export async function listing(host) {
  const rows = [await firstList(host)]
  const home = await startHome(host, { count: COUNT })
  try {
    return [...rows, await unknownName(home), ...(await hugeHistory(home))]
  } finally {
    await home.stop()
  }
}
