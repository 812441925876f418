import assert from 'node:assert/strict'
import fs from 'node:fs'
import path from 'node:path'
import { test } from 'node:test'
import { Context } from '@deepseek-ai/cordis'
import { claimHome } from '../../src/core/home-lock.ts'
import { Log } from '../../src/core/log.ts'
import { openHost } from '../../src/host/index.ts'
import { isConfinedPreset } from '../../src/host/sandbox.ts'
import { TaskRecords } from '../../src/host/task-records.ts'
import { temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'

test('a service that is still missing when DSH has started is named', async t => {
  const ctx = new Context()
  const loading = Promise.withResolvers()
  ctx.provide('loader', { await: () => loading.promise })
  for (const name of ['agentDefaultModel', 'agents', 'llm', 'sessionPersistence', 'sessions', 'shell'])
    ctx.provide(name, {})
  const log = new Log(text => text)
  const host = openHost(ctx, { log, homeDir: temporaryFolder('home') })
  t.after(() => host.close())
  assert.throws(() => host.check(), { code: 'dshStarting' })
  assert.deepEqual(host.problems(), [])
  loading.resolve()
  await host.ready
  await assert.rejects(host.sessions.create({}), { code: 'dshServiceMissing', values: { names: 'workspaceRegistry' } })
  assert.match(host.problems()[0].en, /does not provide workspaceRegistry/)
  assert.deepEqual(
    log.entries().map(({ level, text }) => [level, text]),
    [['error', host.problems()[0]]],
  )
})

test('a preset counts as sandboxed only if every plugin in it is known to be', async () => {
  const bash = "- name: '@deepseek-ai/dsh-tool-bash'\n  disabled: !!js process.platform === 'win32'\n"
  const cases = [
    [bash, true],
    [`${bash}- name: some-executor\n  disabled: true`, true],
    [`${bash}- name: some-executor`, false],
    [`${bash}- name: some-executor\n  disabled: !!js "true"`, false],
    [`${bash}- {name: 'cordis:group', config: [{name: '@deepseek-ai/dsh-bash-local'}]}`, false],
    ['name: not a list', false],
  ]
  for (const [source, expected] of cases) assert.equal(await isConfinedPreset(source), expected, source)
})

test("the record is bounded, and keeps a speaker's tasks and open ones longest", () => {
  const records = new TaskRecords()
  const settle = task => {
    records.addResult(task, { kind: 'completed' })
    records.setState(task, 'settled')
  }
  const open = records.create('s', 0, { typed: true })
  settle(records.create('s', 0, { requestId: 'spoken', caller: 'kitchen', spoken: true, waiting: false }))
  for (let count = 0; count < 1000; count++) settle(records.create('s', count, { typed: true }))
  assert.deepEqual([records.all.length, records.resultsAfter(0).length], [400, 399])
  assert.deepEqual(
    records.all.slice(0, 2).map(({ id }) => id),
    [open.id, 'spoken'],
  )
})

test('a home folder has one holder within a process too, and one that cannot be locked is used anyway', async t => {
  const home = temporaryFolder('home')
  const [first, second] = [await claimHome(home), await claimHome(home)]
  t.after(() => second.close())
  assert.deepEqual([first.held, second.held], [true, false])
  first.close()
  await until(() => second.held)
  fs.writeFileSync(path.join(home, 'file'), '')
  const { held, fault } = await claimHome(path.join(home, 'file', 'home'))
  assert.deepEqual([held, fault.code], [true, 'ENOTDIR'])
})
