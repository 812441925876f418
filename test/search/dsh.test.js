import assert from 'node:assert/strict'
import fs from 'node:fs'
import { test } from 'node:test'
import { seedSessions } from '../../scripts/dsh/seed-sessions.js'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'

test('inside DSH, stored and new sessions are found by their prompts and answers', async t => {
  let stored
  const dsh = await startDsh({
    plugin: { entry: 'scripts/bench/search-probe.js' },
    prepare({ host, home, scratch: cwd }) {
      stored = seedSessions({ host, home, cwd, count: 3, title: at => ['布隆过滤器', '登录超时', '发票导出'][at] })
    },
  })
  t.after(() => dsh.stop())
  const find = async words => (await dsh.fetch(`/search?${new URLSearchParams({ words })}`)).json()
  /** A search that runs out of patience answers with less, and says so. */
  const idsOf = words =>
    until(async () => {
      const { complete, hits } = await find(words)
      return complete && hits.map(hit => hit.sessionId)
    }, 'a whole search')

  await until(async () => (await find('布隆')).complete, 'the index')
  assert.deepEqual((await find('布隆')).hits, [{ sessionId: stored[0], excerpt: '问题 1：布隆过滤器' }])
  assert.deepEqual(await idsOf('回答'), stored.toReversed())

  // Only the answer holds "echo", and it comes after the prompt was indexed.
  const id = await dsh.api.createSession({ cwd: dsh.scratch })
  await dsh.api.prompt(id, '限流 [[hold answer]]')
  await dsh.llm.held('answer')
  assert.deepEqual([await idsOf('限流'), await idsOf('echo')], [[id], []])
  dsh.llm.release('answer')
  await until(async () => (await idsOf('echo'))[0] === id, 'the answer')

  await dsh.api.archive(stored[0])
  await until(async () => (await find('布隆')).total === 0, 'the archived session to go')
  assert.deepEqual((await find('布隆')).log, [])
  assert.ok(fs.existsSync(`${dsh.homeDir}/search-1.sqlite`))
  assert.doesNotMatch(dsh.output(), /ExperimentalWarning: SQLite/)
})
