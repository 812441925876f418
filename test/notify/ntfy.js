import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import { createServer } from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { capture, findProgram, fromCondaForge } from '../../scripts/system.js'
import { until } from '../support/wait.js'
import { listen } from './stand-ins.js'

export const NTFY_LOGIN = 'owner:Rk48xw72pq'

/** The real ntfy server on loopback. Topics that start with `open` need no login. */
export async function startNtfy() {
  const installed = findProgram('ntfy') ? path.dirname(findProgram('ntfy')) : await fromCondaForge('ntfy=2')
  if (!installed) throw new Error('This test needs the ntfy server. Install it, or micromamba to fetch it.')
  const program = path.join(installed, 'ntfy')
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'xz-ntfy-'))
  const { port, close } = await listen(createServer())
  await close()
  const origin = `http://127.0.0.1:${port}`
  const file = path.join(folder, 'server.yml')
  const settings = { 'listen-http': `127.0.0.1:${port}`, 'auth-file': path.join(folder, 'users.db') }
  fs.writeFileSync(file, JSON.stringify({ ...settings, 'auth-default-access': 'deny-all' }))
  const [user, password] = NTFY_LOGIN.split(':')
  const env = { NTFY_CONFIG_FILE: file, NTFY_PASSWORD: password }
  const server = spawn(program, ['serve'], { env, stdio: 'ignore' })
  const exited = once(server, 'exit')
  process.once('exit', () => server.kill())
  await until(async () => (await fetch(`${origin}/v1/health`)).ok, 'ntfy to start')
  await capture(program, ['user', 'add', '--role=admin', user], { env })
  await capture(program, ['access', 'everyone', 'open*', 'read-write'], { env })
  const [token] = (await capture(program, ['token', 'add', user], { env })).match(/tk_\w+/)
  return {
    origin,
    token,
    /** What a phone that subscribes to the topic gets. */
    async messages(topic) {
      const reply = await fetch(`${origin}/${topic}/json?poll=1`, { headers: { authorization: `Bearer ${token}` } })
      if (!reply.ok) throw new Error(await reply.text())
      return (await reply.text()).split('\n').flatMap(line => (line ? [JSON.parse(line)] : []))
    },
    async close() {
      server.kill()
      await exited
      fs.rmSync(folder, { recursive: true })
    },
  }
}
