// Voice reads through a device's socket, beside what DSH itself takes for the same knowledge.
import { startHome } from './home.js'
import { bounded, compared, interleaved, median, timed } from './measure.js'

const ROUNDS = 5
const CALLS = 200
const LONG_SESSIONS = 32

const progressOf = ({ device, samples, ids }, at) =>
  device.say('dsh_session_progress', { id: ids.at(at) }, `${samples.at(at).title}」`)

/** The calls go round 50 sessions, as a person comes back to a few. `firstReads` times one that is new to the plugin. */
function readsOf({ device, samples, ids }) {
  const counts = Map.groupBy(samples, ({ title }) => title)
  const named = samples.filter(({ title, said }) => said.homophone && counts.get(title).length === 1)
  let next = 0
  return {
    Status: () => device.say('dsh_status', {}, '没有在等你的事'),
    List: () => device.say('dsh_sessions', { action: 'list' }, '10. '),
    'Find by a misheard name'() {
      const { title, said } = named[next++ % 50]
      return device.say('dsh_sessions', { action: 'get', id: said.homophone }, title)
    },
    Progress: () => progressOf({ device, samples, ids }, next++ % 50),
  }
}

async function sample(read) {
  const times = []
  for (let call = 0; call < CALLS; call++) times.push(await timed(read))
  return median(times)
}

async function warmReads(small, large) {
  const [few, many] = [readsOf(small), readsOf(large)]
  const subjects = { dsh: () => small.probe('list') }
  for (const name of Object.keys(few)) {
    subjects[name] = () => sample(few[name])
    subjects[`${name}, large`] = () => sample(many[name])
  }
  const times = await interleaved(ROUNDS, subjects)
  const of = name => median(times[name])
  return [
    ...Object.keys(few).map(name => compared(`${name}, 1,000 sessions`, of(name), of('dsh'), 'ms', 500)),
    ...Object.keys(few).map(name =>
      compared(`${name}, 10,000 beside 1,000`, of(`${name}, large`), of(name), 'ms', 1 / 3),
    ),
  ]
}

/** Every session is read once, by one side only, so neither is helped by a cache. */
async function coldReads({ dsh, device }, ids, name, turns, goal) {
  const unread = [...ids]
  const lastSeq = (await dsh.api.history(unread.pop(), 1)).at(-1).seq
  const theirs = sessionId =>
    dsh.host === 'legacy'
      ? dsh.api.call('session', 'history', { sessionId, maxMessages: 2 })
      : dsh.api.call('session', 'page', {
          address: { kind: 'session', sessionId },
          throughSeq: lastSeq,
          maxMessages: 2,
        })
  const ours = id => device.say('dsh_session_history', { id }, `回答${turns}.19`)
  await ours(unread.pop())
  const times = await interleaved(unread.length >> 1, {
    ours: () => timed(() => ours(unread.pop())),
    theirs: () => timed(() => theirs(unread.pop())),
  })
  return compared(`Latest answer, ${name}, not loaded`, median(times.ours), median(times.theirs), 'ms', goal)
}

async function firstReads(home) {
  const times = []
  for (let at = -100; at < -50; at++) times.push(await timed(() => progressOf(home, at)))
  return compared('Progress, first read of that session', median(times), await home.probe('list'), 'ms', 500)
}

async function replyDelay({ device, probe, ids }) {
  const delays = []
  for (let turn = 0; turn < 21; turn++) {
    await device.say('dsh_say', { id: ids[0], prompt: `[[long 2]] ${turn}` }, '全部完成')
    const arrived = Number(process.hrtime.bigint()) / 1e6
    delays.push(arrived - (await probe('turn'))['turn/end'])
  }
  return bounded('From the end of a turn to the reply', median(delays), 'ms', 5)
}

export async function reads(host) {
  const small = await startHome(host, { count: 1000, long: LONG_SESSIONS })
  const large = await startHome(host, { count: 10_000 })
  try {
    const rows = await warmReads(small, large)
    await large.stop()
    rows.push(await firstReads(small))
    rows.push(await coldReads(small, small.ids.slice(-32), 'short', 3, 10))
    rows.push(await coldReads(small, small.longIds, '500 turns', 500, 1))
    return [...rows, await replyDelay(small)]
  } finally {
    await Promise.all([small.stop(), large.stop()])
  }
}
