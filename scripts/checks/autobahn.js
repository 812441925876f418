// Runs the Autobahn suite against our WebSocket layer in both roles, without the compression cases.
//   node scripts/checks/autobahn.js PYTHON     where PYTHON is a Python 2.7 that has `autobahntestsuite`
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtemp, readFile, writeFile } from 'node:fs/promises'
import { createServer } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dial } from '../../src/transport/websocket/dial.ts'
import { Socket } from '../../src/transport/websocket/socket.ts'
import { acceptUpgrade } from '../../src/transport/websocket/upgrade.ts'
import { until } from '../../test/support/wait.js'

const python = process.argv[2]
if (!python) throw new Error('usage: node scripts/checks/autobahn.js PYTHON')

const AGENT = 'dsh-xiaozhi'
// The suite echoes messages of up to 16 MiB, four times the product's limit.
const MAX_BYTES = 16 * 2 ** 20
// wstest has no option for the address that it listens on.
const ON_LOOPBACK = `
import functools
from autobahntestsuite import fuzzing, wstest
fuzzing.listenWS = functools.partial(fuzzing.listenWS, interface='127.0.0.1')
wstest.run()`
const folder = await mkdtemp(join(tmpdir(), 'autobahn-'))

function echo(upgraded) {
  const socket = new Socket(upgraded, (data, binary) => socket.send(binary ? data : data.toString()), MAX_BYTES)
  return socket.closed
}

async function wstest(mode, role, spec) {
  const file = join(folder, `${role}.json`)
  await writeFile(
    file,
    JSON.stringify({ outdir: join(folder, role), cases: ['*'], 'exclude-cases': ['12.*', '13.*'], ...spec }),
  )
  return spawn(python, ['-c', ON_LOOPBACK, '-m', mode, '-s', file, '--webport', '0'], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'inherit'],
  })
}

async function verdict(role) {
  const cases = Object.entries(JSON.parse(await readFile(join(folder, role, 'index.json'), 'utf8'))[AGENT])
  const tally = {}
  for (const [, { behavior }] of cases) tally[behavior] = (tally[behavior] ?? 0) + 1
  const sound = result => result === 'OK' || result === 'INFORMATIONAL'
  const failed = cases.filter(([, { behavior, behaviorClose }]) => !sound(behavior) || !sound(behaviorClose))
  console.log(
    `${role}: ${cases.length} cases`,
    tally,
    `not strictly passed: ${failed.map(([id]) => id).join(' ') || 'none'}`,
  )
  if (failed.length > 0 || cases.length === 0) process.exitCode = 1
}

const server = createServer().on('upgrade', (req, stream, head) => {
  const upgraded = acceptUpgrade(req, stream, head)
  if (upgraded) void echo(upgraded)
})
await once(server.listen(0, '127.0.0.1'), 'listening')
const url = `ws://127.0.0.1:${server.address().port}`
await once(await wstest('fuzzingclient', 'server', { servers: [{ agent: AGENT, url }] }), 'exit')
await once(server.close(), 'close')
await verdict('server')

const suite = await wstest('fuzzingserver', 'client', { url })
try {
  let count = 0
  await new Socket(await until(() => dial(`${url}/getCaseCount`, {})), data => {
    count = Number(data)
  }).closed
  for (let id = 1; id <= count; id++) await echo(await dial(`${url}/runCase?case=${id}&agent=${AGENT}`, {}))
  await echo(await dial(`${url}/updateReports?agent=${AGENT}`, {}))
} finally {
  suite.kill()
}
await verdict('client')
console.log(`Reports: ${folder}`)
