import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { stageLinkable } from '../../scripts/build.js'
import { browserApi, logIn } from '../../scripts/dsh/browser-api.js'
import { availableHosts } from '../../scripts/dsh/hosts.js'
import { launchDsh } from '../../scripts/dsh/launch.js'
import { linkPlugins, profileFolder } from '../../scripts/dsh/profile.js'
import { startScriptedLlm } from '../../scripts/dsh/scripted-llm.js'
import { CACHE, remove, STOP_SIGNALS } from '../../scripts/system.js'

/**
 * `current` and `legacy`, or those that DSH_HOSTS names. Only the host contract, the install and the main job loop over
 * these. Every other test names no host, and gets `current`.
 */
export const HOSTS = await Array.fromAsync(availableHosts())

/** What the developer's shell must not pass on: keys, proxies, and folders outside the private home. */
const PRIVATE_VARIABLE = /^(DSH_|DEEPSEEK_|MODELSCOPE_|XDG_|MCP_ENDPOINT$|NODE_TEST_CONTEXT$)|_PROXY$/i

/** Shared by every program that the tests start, so that each library is compiled once. */
export const NODE_COMPILE_CACHE = path.join(CACHE, 'compiled')

let temporary
/** A new folder that is gone when this process ends. */
export function temporaryFolder(prefix) {
  if (!temporary) {
    temporary = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'xz-')))
    process.once('exit', () => remove(temporary))
    // Dying of a signal would skip the exit listeners, which also end every DSH.
    for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(1))
  }
  return fs.mkdtempSync(path.join(temporary, `${prefix}-`))
}

/** An environment in which DSH, or our command, touches nothing of the developer's. */
export function privateEnvironment(home, userHome) {
  const tmp = temporaryFolder('tmp')
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !PRIVATE_VARIABLE.test(name))),
    DSH_HOME: home,
    DSH_TELEMETRY_DISABLED: '1',
    HOME: userHome,
    USERPROFILE: userHome,
    TMPDIR: tmp,
    TEMP: tmp,
    TMP: tmp,
    NODE_COMPILE_CACHE,
  }
}

const builds = new Map()
function builtPlugin({ entry }) {
  if (!builds.has(entry)) builds.set(entry, stageLinkable(temporaryFolder('plugin'), { entry }))
  return builds.get(entry)
}

/**
 * Starts a real DSH with a home of its own and the scripted model.
 *
 *     const dsh = await startDsh({ settings: { endpointUrl: point.url } })
 *     t.after(() => dsh.stop())
 *
 * @param {object} [options]
 * @param {'current' | 'legacy'} [options.host]
 * @param {object | string} [options.settings] The plugin's settings.json. A string is written as it is.
 * @param {unknown} [options.row] The `config` of the plugin's row in the profile.
 * @param {Record<string, string | undefined>} [options.env] Added to DSH's environment; `undefined` removes one.
 * @param {false | {entry: string}} [options.plugin] By default ours, built from the working tree. `entry` (absolute,
 *   or relative to the checkout) is a test plugin to install under our name instead. `false` is DSH alone.
 * @param {(dsh: object) => unknown} [options.prepare] Runs before the first boot, with the folders, `env` and `llm`.
 */
export async function startDsh({ host = 'current', settings, row, env, plugin = {}, prepare } = {}) {
  const root = temporaryFolder(host)
  const [home, userHome, scratch] = ['dsh-home', 'user', 'scratch'].map(name => path.join(root, name))
  for (const folder of [home, userHome, scratch]) fs.mkdirSync(folder)
  const homeDir = row?.homeDir ?? path.join(home, 'dsh-xiaozhi')
  const llm = await startScriptedLlm()
  let running
  let fetchAsOwner
  let earlierOutput = ''

  async function boot(port) {
    running = await launchDsh({ host, env: dsh.env, cwd: scratch, port })
    const { pid, url, loginUrl, exited } = running
    fetchAsOwner = await logIn(loginUrl)
    Object.assign(dsh, { pid, url, loginUrl, exited, cookie: fetchAsOwner.cookie })
  }

  const dsh = {
    host,
    /** DSH_HOME. */
    home,
    /** The plugin's folder, which holds settings.json. */
    homeDir,
    /** HOME and USERPROFILE. */
    userHome,
    /** An empty folder for workspaces, outside both homes. It is DSH's working directory. */
    scratch,
    llm,
    /** DSH's whole environment. A change applies at the next restart. */
    env: { ...privateEnvironment(home, userHome), ...llm.env, ...env },
    /** All that DSH has printed, across restarts. */
    output: () => earlierOutput + running.output(),
    /** `fetch` for a path on DSH's server, with the owner's login cookie. */
    fetch: (target, init) => fetchAsOwner(target, init),
    /** DSH's own browser API: sessions, history, prompt and more. */
    api: browserApi(host, (target, init) => dsh.fetch(target, init)),
    /** Stops DSH, runs `whileStopped`, and boots it on the same home and port. `signal: 'SIGKILL'` is a crash. */
    async restart({ signal, whileStopped } = {}) {
      await running.stop(signal)
      await whileStopped?.(dsh)
      earlierOutput = dsh.output()
      await boot(new URL(dsh.url).port)
    },
    /** Ends DSH and the model, and deletes every folder. */
    async stop() {
      await running?.stop()
      await llm.close()
      remove(root)
    },
  }

  try {
    linkPlugins(home, plugin ? [await builtPlugin(plugin)] : [])
    if (row !== undefined) {
      const patch = JSON.stringify([{ id: 'dsh-xiaozhi', config: row }])
      fs.writeFileSync(path.join(profileFolder(home), 'cordis.patch.yml'), patch)
    }
    if (settings !== undefined) {
      fs.mkdirSync(homeDir, { recursive: true })
      const text = typeof settings === 'string' ? settings : JSON.stringify(settings, null, 2)
      fs.writeFileSync(path.join(homeDir, 'settings.json'), text)
    }
    await prepare?.(dsh)
    await boot()
  } catch (error) {
    await dsh.stop()
    throw error
  }
  return dsh
}
