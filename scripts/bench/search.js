import fs from 'node:fs'
import { startDsh } from '../../test/support/dsh.js'
import { until } from '../../test/support/wait.js'
import { seedSessions } from '../dsh/seed-sessions.js'
import { bounded, median } from './measure.js'
import { sampleSessions } from './names.js'

const MIB = 2 ** 20
/** Every answer repeats 回答 a hundred times, which is the most work that a word can make. */
const QUERIES = { 'a word of a few sessions': '登录 超时', 'a word of every answer': '回答', 'no match': '布隆过滤器' }

const stated = (work, value, unit) => ({ ...bounded(work, value, unit, 0), goal: '', met: '' })

/** Search of content in a real DSH whose sessions each hold five turns, about 4,000 characters. */
async function measure(count) {
  const samples = sampleSessions(count)
  const dsh = await startDsh({
    plugin: { entry: 'scripts/bench/search-probe.js' },
    prepare: ({ host, home, scratch: cwd }) =>
      seedSessions({ host, home, cwd, count, turns: 5, chunksPerTurn: 100, title: at => samples[at].title }),
  })
  try {
    const ask = async query => (await dsh.fetch(`/search?${new URLSearchParams(query)}`)).json()
    await until(async () => (await ask({})).listed === count, 'the list', { timeoutMs: 180_000 })
    const before = await ask({})
    const start = performance.now()
    const replies = []
    while (!replies.at(-1)?.complete) replies.push(await ask({ words: '回答' }))
    if (replies.at(-1).total !== count) throw new Error(`found ${replies.at(-1).total} of ${count} sessions`)

    const label = work => `${count.toLocaleString('en')} sessions: ${work}`
    const ms = (work, value) =>
      count <= 1000 ? bounded(label(work), value, 'ms', 50) : stated(label(work), value, 'ms')
    const most = field => Math.max(...replies.map(reply => reply[field]))
    const rows = [stated(label('first index'), (performance.now() - start) / 1000, 's')]
    for (const [kind, words] of Object.entries(QUERIES)) {
      for (let round = 0; round < 21; round++) replies.push(await ask({ words }))
      rows.push(ms(`median search, ${kind}`, median(replies.slice(-21).map(reply => reply.ms))))
    }
    return [
      ...rows,
      ms('longest stall of DSH, indexing included', most('stallMs')),
      stated(label("most growth of DSH's memory"), (most('rss') - before.rss) / MIB, 'MiB'),
      stated(label('index file'), fs.statSync(`${dsh.homeDir}/search-1.sqlite`).size / MIB, 'MiB'),
    ]
  } finally {
    await dsh.stop()
  }
}

export async function search(counts = [1000, 10_000]) {
  const rows = []
  for (const count of counts) rows.push(...(await measure(count)))
  return rows
}
