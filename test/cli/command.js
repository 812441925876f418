import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { stageLinkable } from '../../scripts/build.js'
import { firstListing, folder, toy } from '../bridge/rig.js'
import { startAccessPoint } from '../support/access-point.js'
import { NODE_COMPILE_CACHE, temporaryFolder } from '../support/dsh.js'
import { until } from '../support/wait.js'

// The built command starts several times faster than its sources.
const MAIN = path.join(await stageLinkable(temporaryFolder('command')), 'lib/cli.js')
const PRIVATE_VARIABLE = /^(DSH_|MCP_|XIAOZHI_|MODELSCOPE_|LC_|NODE_TEST_CONTEXT$)|_PROXY$/i

/** The command in a folder of its own that holds `files`, with a home of its own. Objects are written as JSON. */
export function shell(t, files = {}, { main = MAIN, ...shared } = {}) {
  const stops = []
  t.after(() => Promise.all(stops.map(stop => stop())))
  const cwd = folder(t)
  const inherited = Object.entries(process.env).filter(([name]) => !PRIVATE_VARIABLE.test(name))
  const home = path.join(cwd, 'user')
  const env = {
    ...Object.fromEntries(inherited),
    LANG: 'en_US.UTF-8',
    HOME: home,
    USERPROFILE: home,
    NODE_COMPILE_CACHE,
    ...shared.env,
  }
  const write = (name, content) => {
    const file = path.join(cwd, name)
    fs.mkdirSync(path.dirname(file), { recursive: true })
    fs.writeFileSync(file, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content))
  }
  for (const [name, content] of Object.entries(files)) write(name, content)

  /** `out` and `err` grow as it runs; `ended` resolves with them and the exit code. */
  function start(args, more, below = '') {
    const child = spawn(process.execPath, [main, ...args], { cwd: path.join(cwd, below), env: { ...env, ...more } })
    const running = { child, out: '', err: '' }
    child.stdout.setEncoding('utf8').on('data', text => {
      running.out += text
    })
    child.stderr.setEncoding('utf8').on('data', text => {
      running.err += text
    })
    running.ended = once(child, 'close').then(([code]) => ({ code, out: running.out, err: running.err }))
    running.stop = signal => {
      child.kill(signal)
      return running.ended
    }
    stops.push(running.stop)
    return running
  }

  /** What an editor puts in its config to have the command as a server. */
  const asServer = (...args) => ({ command: process.execPath, args: [main, ...args], cwd, env, stderr: 'ignore' })

  return {
    cwd,
    write,
    read: name => fs.readFileSync(path.join(cwd, name), 'utf8'),
    /** Runs before the folder is deleted. */
    atEnd: stop => stops.push(stop),
    start,
    settingsFile: path.join(home, '.dsh/dsh-xiaozhi/settings.json'),
    run(args, { input, env, from } = {}) {
      const running = start(typeof args === 'string' ? args.split(' ') : args, env, from)
      running.child.stdin.end(input)
      return running.ended
    },
    asServer,
    /** The official MCP client, with the command as its server. */
    async editor(...args) {
      const client = new Client({ name: 'editor', version: '0' })
      stops.push(() => client.close())
      await client.connect(new StdioClientTransport(asServer(...args)))
      return client
    },
  }
}

/** A server with the one tool `who`, which answers with `name`. */
export const named = (name, more) => toy({ env: { TOY_NAME: name }, tools: { allow: ['who'] }, ...more })

export async function accessPoint(t) {
  const point = await startAccessPoint()
  t.after(() => point.close())
  return point
}

/** A server that is slow to start on a crowded machine redials its devices, so ask until the list is whole. */
export const lists = (point, names) =>
  until(async () => {
    assert.deepEqual(await firstListing(point), names)
    return true
  })

/** The output holds `pattern`, and neither a test address's token nor a stack. */
export function expect({ code, out, err }, expectedCode, pattern) {
  assert.match(out + err, pattern)
  assert.equal(code, expectedCode, out + err)
  assert.doesNotMatch(out + err, /0123456789|\n\s+at /)
}
