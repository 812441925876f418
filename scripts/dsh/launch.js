import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { stripVTControlCharacters } from 'node:util'
import { killTree, WINDOWS } from '../system.js'
import { dshCommand, hostEnvironment } from './hosts.js'

const BOOT_MS = 180_000
const SHUTDOWN_MS = 10_000
const ADDRESS = /dsh web: (http:\/\/\S+)\s/

/**
 * Runs `dsh web` on loopback until `stop()`, or until this process exits.
 * `loginUrl` is the address that DSH prints, which holds the login token on hosts that have one.
 */
export async function launchDsh({ host, env, cwd, port = 0 }) {
  const [program, ...args] = await dshCommand(host)
  const child = spawn(program, [...args, 'web', '--port', String(port), '--no-open'], {
    cwd,
    env: { ...(await hostEnvironment(host, env)), DSH_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', 'pipe', 'pipe'],
    detached: !WINDOWS,
  })
  await once(child, 'spawn')
  const kill = () => killTree(child)
  // First in line, so that DSH is gone before other exit listeners delete its folders.
  process.prependListener('exit', kill)
  const exited = once(child, 'exit').then(([code, signal]) => {
    process.off('exit', kill)
    kill()
    return code ?? signal
  })

  let printed = ''
  const output = () => stripVTControlCharacters(printed)
  const ready = Promise.withResolvers()
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', text => {
      printed += text
      const address = ADDRESS.exec(output())
      if (address) ready.resolve(address[1])
    })
  }
  child.once('close', (code, signal) => {
    ready.reject(new Error(`DSH (${host}) ended with ${code ?? signal} before it was ready:\n${output()}`))
  })
  const deadline = setTimeout(kill, BOOT_MS)
  const loginUrl = await ready.promise.finally(() => clearTimeout(deadline))

  return {
    pid: child.pid,
    url: new URL(loginUrl).origin,
    loginUrl,
    output,
    /** Resolves with the exit code or the signal's name. */
    exited,
    async stop(signal = 'SIGTERM') {
      const deadline = setTimeout(kill, WINDOWS ? 0 : SHUTDOWN_MS)
      if (!WINDOWS) child.kill(signal)
      await exited
      clearTimeout(deadline)
    },
  }
}
