// `npm start`: a private DSH with the plugin built from this checkout, and a real or a practice speaker.
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { parseArgs } from 'node:util'
import { openSettings } from '../src/config/index.ts'
import { findRunning } from '../src/config/running.ts'
import { causeOf } from '../src/messages/failures/index.ts'
import { startAccessPoint } from '../test/support/access-point.js'
import { stageLinkable } from './build.js'
import { browserApi, logIn } from './dsh/browser-api.js'
import { availableHosts } from './dsh/hosts.js'
import { launchDsh } from './dsh/launch.js'
import { linkPlugins } from './dsh/profile.js'
import { startScriptedLlm } from './dsh/scripted-llm.js'
import { holdDialogue, takeTypedCalls } from './practice.js'
import { CACHE, STOP_SIGNALS } from './system.js'

const DEVICE_ID = 'npm-start'
const OPTIONS = { once: { type: 'boolean' }, home: { type: 'string' }, port: { type: 'string', default: '0' } }

/** Puts this run's speaker in place of the last run's, beside any devices that were added on the page. */
async function saveDevice(env, device) {
  const settings = await openSettings({ env })
  try {
    const { homeDir } = settings.current
    if (await findRunning(homeDir)) {
      throw new Error(`A DSH is already running from ${env.DSH_HOME}. Stop it, or add: -- --home FOLDER`)
    }
    await settings.save(({ endpoints }) => ({
      endpoints: [...endpoints.filter(({ id }) => id !== DEVICE_ID), { id: DEVICE_ID, ...device }],
    }))
  } catch (error) {
    throw new Error(`The speaker could not be added: ${causeOf(error).en}`)
  } finally {
    await settings.close()
  }
}

/** Prints each change of the real speaker's link. With `once`, the first dial's outcome ends it. */
async function followLink(fetchAsOwner, once) {
  const headers = { 'x-dsh-xiaozhi-admin': '1', 'accept-language': 'en' }
  for (let shown; ; await sleep(500)) {
    const { data } = await (await fetchAsOwner('/dsh-xiaozhi/admin/status', { headers })).json()
    const device = data.devices.find(({ id }) => id === DEVICE_ID)
    if (!device || device.state === 'connecting') continue
    const line = device.connected
      ? `is connected: ${device.endpointUrl}`
      : `is ${device.state}. ${device.lastError ?? ''}`
    if (once && !device.connected) throw new Error(`The speaker ${line}`)
    if (line !== shown) console.log(`The speaker ${line}`)
    if (once) return
    shown = line
  }
}

async function main(undos) {
  const { values: options } = parseArgs({ options: OPTIONS })
  const { value: host } = await availableHosts().next()
  // npm runs scripts in the checkout, and INIT_CWD is where the command was typed.
  const folder = options.home ? path.resolve(process.env.INIT_CWD ?? '', options.home) : path.join(CACHE, 'start', host)
  const workspace = path.join(folder, 'practice')
  fs.mkdirSync(workspace, { recursive: true })
  const { MCP_ENDPOINT, ...inherited } = process.env
  const env = { ...inherited, DSH_HOME: path.join(folder, 'dsh-home'), DSH_XIAOZHI_HOME: undefined }

  const point = MCP_ENDPOINT ? undefined : await startAccessPoint()
  if (point) {
    undos.push(() => point.close())
    env.NO_PROXY = env.no_proxy = [env.no_proxy ?? env.NO_PROXY, '127.0.0.1'].filter(Boolean).join()
  }
  await saveDevice(env, point ? { name: '练习音箱', url: point.url } : { name: 'MCP_ENDPOINT', url: MCP_ENDPOINT })

  if (!env.DEEPSEEK_API_KEY) {
    const llm = await startScriptedLlm()
    undos.push(() => llm.close())
    Object.assign(env, llm.env)
    console.log('DEEPSEEK_API_KEY is not set, so a scripted model stands in: it only echoes each prompt.')
  }

  linkPlugins(env.DSH_HOME, [await stageLinkable(path.join(folder, 'plugin'))])
  const dsh = await launchDsh({ host, env, cwd: workspace, port: options.port })
  undos.push(() => dsh.stop())
  console.log(`DSH (${host}) is running: ${dsh.loginUrl}`)
  console.log(`The plugin's page is Settings → 小智接入. This DSH keeps its data in ${folder}`)

  const fetchAsOwner = await logIn(dsh.loginUrl)
  const api = browserApi(host, fetchAsOwner)
  const workspaceId = await api.createWorkspace(workspace)
  async function practise() {
    await holdDialogue(point, api, workspaceId).catch(error => {
      const failure = new Error(`\nThe dialogue failed: ${error.message}`)
      if (options.once) throw failure
      console.error(failure.message)
    })
    if (!options.once) await takeTypedCalls(point)
  }
  await Promise.race([
    point ? practise() : followLink(fetchAsOwner, options.once),
    dsh.exited.then(end => Promise.reject(new Error(`DSH ended with ${end}:\n${dsh.output()}`))),
  ])
}

const undos = []
const interrupted = new Promise(resolve => {
  for (const signal of STOP_SIGNALS) process.on(signal, resolve)
})
try {
  const signal = await Promise.race([main(undos), interrupted])
  // A check that was cut short has not passed.
  if (signal && process.argv.includes('--once')) process.exitCode = 1
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
for (const undo of undos.reverse()) await undo()
process.exit()
