// The two pinned DSH builds. Each is installed under .cache on first use.
import fs from 'node:fs'
import path from 'node:path'
import { cached, capture, digest, findProgram, fromCondaForge, ROOT, WINDOWS, withPath } from '../system.js'

const WHEEL = 'deepseek-harness-runtime-bin==0.2.1rc2'
const LEGACY = path.join(import.meta.dirname, 'legacy')
const PNPM = path.join(ROOT, 'node_modules/pnpm/bin/pnpm.cjs')

const INSTALLERS = {
  async current() {
    const folder = await cached(`dsh-current-${digest(WHEEL)}`, async target => {
      const python = findProgram(WINDOWS ? 'py' : 'python3', 'python')
      if (!python) throw new Error('The current DSH host is a Python wheel. Install Python 3 with pip.')
      console.error(`Installing ${WHEEL} into .cache (once)…`)
      await capture(python, ['-m', 'pip', 'install', '--no-deps', '--only-binary=:all:', '--target', target, WHEEL])
    })
    // The wheel's `dsh` command only hands over to this executable, so Python is not needed again.
    const runtime = path.join(folder, 'deepseek_harness_runtime/runtime')
    const program = fs.readdirSync(runtime).find(name => /^deepseek-harness-sdk-runtime-\w+-\w+(\.exe)?$/.test(name))
    return [path.join(runtime, program)]
  },

  async legacy() {
    const lock = fs.readFileSync(path.join(LEGACY, 'pnpm-lock.yaml'))
    const folder = await cached(`dsh-legacy-${digest(lock)}`, async cwd => {
      console.error('Installing @deepseek-ai/dsh 0.1.0-rc.8 into .cache (once)…')
      fs.cpSync(LEGACY, cwd, { recursive: true })
      await capture(process.execPath, [PNPM, 'install', '--frozen-lockfile', '--ignore-scripts'], { cwd })
    })
    return [process.execPath, fs.realpathSync(path.join(folder, 'node_modules/@deepseek-ai/dsh/lib/bin.js'))]
  },
}

/** The host's `dsh` command, as `[program, ...arguments]`. */
export function dshCommand(host) {
  if (!Object.hasOwn(INSTALLERS, host)) throw new Error(`There is no DSH host "${host}": use current or legacy.`)
  return INSTALLERS[host]()
}

/** The wheel lacks DSH's Landlock launcher, so on Linux it runs shell commands only with bubblewrap. */
async function bubblewrapFolders() {
  if (process.platform !== 'linux' || findProgram('bwrap')) return []
  const folder = await fromCondaForge('bubblewrap')
  if (!folder) console.error('The current DSH host will refuse shell commands until you install bubblewrap.')
  return folder ? [folder] : []
}

/** `env` with what the host needs to be whole. */
export async function hostEnvironment(host, env) {
  if (host !== 'current') return env
  const preload = `--require ${JSON.stringify(path.join(import.meta.dirname, 'wheel-preload.cjs'))}`
  return { ...withPath(env, ...(await bubblewrapFolders())), NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} ${preload}` }
}

/** The hosts that were asked for, newest first: those in DSH_HOSTS, else both. */
const wantedHosts = () => process.env.DSH_HOSTS?.match(/[^\s,]+/g) ?? Object.keys(INSTALLERS)

/** Installs the wanted hosts in turn and yields their names. Outside CI a wheel that cannot be had is left out. */
export async function* availableHosts() {
  const wanted = wantedHosts()
  for (const host of wanted) {
    try {
      await dshCommand(host)
    } catch (error) {
      if (host !== 'current' || wanted.length === 1 || process.env.CI === 'true') throw error
      console.error(`Leaving out ${WHEEL}. ${error.message}`)
      continue
    }
    yield host
  }
}
