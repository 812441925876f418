import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createServer } from 'node:http'
import path from 'node:path'
import { describe, test } from 'node:test'
import { ROOT, WINDOWS } from '../../scripts/system.js'
import { startAccessPoint } from '../support/access-point.js'
import { HOSTS, privateEnvironment, temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'

/** What `npm start -- …args` runs, as a user who has a DSH home of their own. */
function start(t, { args = [], env, home = temporaryFolder('start') } = {}) {
  const userHome = temporaryFolder('user')
  const child = spawn(process.execPath, ['scripts/run.js', 'start', '--home', home, ...args], {
    cwd: ROOT,
    env: { ...privateEnvironment(path.join(userHome, '.dsh'), userHome), DSH_HOSTS: HOSTS.join(), ...env },
  })
  const run = { child, home, userHome, output: '', exited: once(child, 'close').then(([code]) => code) }
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', text => {
      run.output += text
    })
  }
  run.printed = async pattern => {
    // The wait may cover a build, a boot of DSH and a dialogue.
    await until(() => pattern.test(run.output) || child.exitCode !== null, String(pattern), { timeoutMs: 180_000 })
    assert.match(run.output, pattern)
    return pattern.exec(run.output)
  }
  t.after(() => child.kill() && run.exited)
  return run
}

describe('npm start', { concurrency: 2 }, () => {
  test('--once holds the dialogue and exits 0; the next start has that session and takes typed calls', async t => {
    const first = start(t, { args: ['--once'] })
    assert.equal(await first.exited, 0, first.output)
    assert.match(first.output, /scripted model/)
    assert.match(first.output, new RegExp(`DSH \\(${HOSTS[0]}\\) is running`))
    // The practice speaker waits 8 s, as a real one does, and after that only hears its prompt read back.
    assert.match(first.output, /→ dsh_say[\s\S]*(echo: |已提交“)你好[\s\S]*→ dsh_session_history[\s\S]*echo: 你好/)
    assert.deepEqual(
      fs.readdirSync(first.userHome).filter(name => /dsh|xiaozhi/.test(name)),
      [],
    )

    const second = start(t, { home: first.home })
    await second.printed(/Type a tool call/)
    assert.match(second.output, /→ dsh_sessions[\s\S]*2 个/)
    second.child.stdin.write('dsh_say {oops\ntools\ndsh_say {"prompt": "[[say 打字也行]]", "timeoutSeconds": 60}\n')
    await second.printed(/not JSON[\s\S]*dsh_questions \{[\s\S]*←[\s\S]*打字也行/)

    const third = start(t, { home: first.home })
    assert.equal(await third.exited, 1)
    assert.match(third.output, /already running/)

    const [url] = await second.printed(/http:\/\/127\.0\.0\.1:\d+/)
    if (WINDOWS) second.child.stdin.write('exit\n')
    else second.child.kill('SIGINT')
    assert.equal(await second.exited, 0, second.output)
    await assert.rejects(fetch(url), 'DSH has stopped too')
  })

  test('--once exits non-zero when the model refuses the key', async t => {
    const model = createServer((_request, response) => response.writeHead(401).end('{"error":{"message":"bad key"}}'))
    await once(model.listen(0, '127.0.0.1'), 'listening')
    t.after(() => model.close())
    const env = { DEEPSEEK_API_KEY: 'wrong', DEEPSEEK_BASE_URL: `http://127.0.0.1:${model.address().port}` }
    const run = start(t, { args: ['--once'], env })
    assert.equal(await run.exited, 1, run.output)
    assert.match(run.output, /→ dsh_say[\s\S]*The dialogue failed/)
    assert.doesNotMatch(run.output, /scripted model/)
  })

  test('MCP_ENDPOINT is dialled, and its token is not printed', async t => {
    const point = await startAccessPoint()
    t.after(() => point.close())
    const run = start(t, { env: { MCP_ENDPOINT: point.url, DSH_HOSTS: HOSTS.at(-1) } })
    await run.printed(/The speaker is connected/)
    assert.match(await point.say('dsh_say', { new: true, prompt: '[[say 真音箱]]', timeoutSeconds: 60 }), /真音箱/)
    assert.doesNotMatch(run.output, new RegExp(`${point.token}|practice speaker`))
  })

  test('an MCP_ENDPOINT that is no address is refused with the reason', async t => {
    const run = start(t, { env: { MCP_ENDPOINT: 'not an address' } })
    assert.equal(await run.exited, 1)
    assert.match(run.output, /could not be added.*wss?:/)
  })
})
