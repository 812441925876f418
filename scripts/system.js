// Child processes and the set-up cache. The launcher imports this on Node 20, before any package is installed.
import { spawn, spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))
export const CACHE = path.join(ROOT, '.cache')
export const WINDOWS = process.platform === 'win32'
export const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

export const digest = content => createHash('sha256').update(content).digest('hex').slice(0, 12)

export const remove = target => fs.rmSync(target, { recursive: true, force: true, maxRetries: 5 })

/** The first of these programs that is on PATH. */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean)
  return names
    .flatMap(name => folders.map(folder => path.join(folder, WINDOWS ? `${name}.exe` : name)))
    .find(file => fs.existsSync(file))
}

/** A copy of `env` whose PATH starts with `folders`. Windows spells the name in any case. */
export function withPath(env, ...folders) {
  const key = Object.keys(env).find(name => name.toUpperCase() === 'PATH') ?? 'PATH'
  return { ...env, [key]: [...folders, env[key]].join(path.delimiter) }
}

/** Runs a program to its end and resolves with all that it printed. A failure carries `status` and `output`. */
export async function capture(command, args, options) {
  const child = spawn(command, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', text => {
      output += text
    })
  }
  const [code, signal] = await once(child, 'close')
  if (code === 0) return output
  const message = `${[command, ...args].join(' ')} ended with ${code ?? signal}:\n${output.slice(-4000)}`
  throw Object.assign(new Error(message), { status: code, output })
}

/** Runs a program on this terminal and resolves with its exit code. The child decides what a signal means. */
export async function runAttached(command, args, options) {
  const child = spawn(command, args, { cwd: ROOT, stdio: 'inherit', ...options })
  // Windows has no signals to forward: its console gives Ctrl-C to the child as well.
  const forward = signal => WINDOWS || child.kill(signal)
  for (const signal of STOP_SIGNALS) process.on(signal, forward)
  const [code] = await once(child, 'exit')
  for (const signal of STOP_SIGNALS) process.off(signal, forward)
  return code ?? 1
}

/** Ends a child that was spawned with `detached: !WINDOWS`, and everything that it started. */
export function killTree(child) {
  if (WINDOWS) return void spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'])
  try {
    process.kill(-child.pid, 'SIGKILL')
  } catch {
    // The whole group has already gone.
  }
}

export function isAlive(pid) {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return error.code === 'EPERM'
  }
}

/**
 * The folder that `fill(folder)` set up under this name, now or earlier.
 *
 * There is no lock to go stale. Each process fills a folder of its own, and the first to finish publishes it by
 * linking `ready`. Folders are never moved, because conda and pnpm write absolute paths into them.
 */
export async function cached(name, fill) {
  const base = path.join(CACHE, name)
  const pointer = path.join(base, 'ready')
  const published = () => (fs.existsSync(pointer) ? fs.readFileSync(pointer, 'utf8') : undefined)
  if (!published()) {
    fs.mkdirSync(base, { recursive: true })
    for (const attempt of fs.readdirSync(base).filter(entry => /^\d+-/.test(entry))) {
      if (!isAlive(Number.parseInt(attempt, 10)) && attempt !== published()) remove(path.join(base, attempt))
    }
    const folder = fs.mkdtempSync(path.join(base, `${process.pid}-`))
    try {
      await fill(folder)
      fs.writeFileSync(path.join(folder, '.name'), path.basename(folder))
      fs.linkSync(path.join(folder, '.name'), pointer)
    } catch (error) {
      remove(folder)
      if (!published()) throw error
    }
  }
  return path.join(base, published())
}

/** The folder of programs of one conda-forge package, installed on first use. Undefined without micromamba. */
export async function fromCondaForge(spec) {
  const name = `${spec.replace(/\W.*/, '')}-${digest(spec)}`
  const micromamba = findProgram('micromamba')
  if (!micromamba && !fs.existsSync(path.join(CACHE, name, 'ready'))) return undefined
  const folder = await cached(name, async target => {
    console.error(`Installing ${spec} from conda-forge into .cache (once)…`)
    const prefix = path.join(target, 'env')
    await capture(micromamba, ['create', '--yes', '--prefix', prefix, '--override-channels', '-c', 'conda-forge', spec])
  })
  return path.join(folder, 'env', WINDOWS ? '' : 'bin')
}
