import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { CACHE } from '../../scripts/system.js'
import { folder } from '../bridge/rig.js'

const MAIN = path.join(import.meta.dirname, '../../src/cli/main.ts')
const NODE_COMPILE_CACHE = path.join(CACHE, 'compiled')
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
  function start(args, more) {
    const child = spawn(process.execPath, [main, ...args], { cwd, env: { ...env, ...more } })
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

  return {
    cwd,
    write,
    start,
    settingsFile: path.join(home, '.dsh/dsh-xiaozhi/settings.json'),
    run(args, { input, env } = {}) {
      const running = start(typeof args === 'string' ? args.split(' ') : args, env)
      running.child.stdin.end(input)
      return running.ended
    },
    /** The official MCP client, with the command as its server. */
    async editor(...args) {
      const client = new Client({ name: 'editor', version: '0' })
      stops.push(() => client.close())
      const options = { command: process.execPath, args: [main, ...args], cwd, env, stderr: 'ignore' }
      await client.connect(new StdioClientTransport(options))
      return client
    },
  }
}
