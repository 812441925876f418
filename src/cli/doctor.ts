import { setTimeout as sleep } from 'node:timers/promises'
import type { ServerStatus } from '../bridge/status.ts'
import type { Config, LiveConfig, Settings } from '../config/index.ts'
import { messageOf } from '../core/failure.ts'
import { PRODUCT } from '../core/product.ts'
import type { Text } from '../core/text.ts'
import type { DeviceStatus } from '../transport/status.ts'
import type { Action } from './commands.ts'
import { readConfigFile } from './config-file.ts'
import { type PluginStatus, pluginStatus, withSettings } from './plugin.ts'
import { PATIENCE_MS, standaloneConfig, withServers } from './standalone.ts'
import { STATES } from './status.ts'
import { local, pick, print, printJson, printTable } from './terminal.ts'

interface Check {
  readonly outcome: 'ok' | 'note' | 'fix'
  readonly subject: string
  readonly message: string
}

const OUTCOMES = { ok: pick('正常', 'ok'), note: pick('提示', 'note'), fix: pick('待修', 'FIX') }
const CONFIG = pick('配置', 'config')
const STILL_STARTING: Text = {
  zh: '还没有完成 MCP 握手。如果它是第一次下载，请稍后再试；否则请确认它是 MCP 服务。',
  en: 'It has not finished the MCP handshake. If this is its first download, try later. Otherwise check that it is an MCP server.',
}
const check = (outcome: Check['outcome'], subject: string, message: string): Check => ({ outcome, subject, message })
const deviceLabel = ({ id, name }: { id: string; name?: string }) => `${pick('设备', 'device')} ${name || id}`

function deviceCheck(device: DeviceStatus): Check {
  const { state, lastError } = device
  const subject = deviceLabel(device)
  if (state === 'connected') return check('ok', subject, STATES[state])
  if (state === 'waiting') {
    const message = pick(
      '已连上，小智还没来取工具。请唤醒音箱。',
      'Linked; Xiaozhi has not asked for tools yet. Wake the speaker.',
    )
    return check('ok', subject, message)
  }
  if (lastError) return check('fix', subject, local(lastError))
  return check(state === 'disabled' ? 'note' : 'fix', subject, STATES[state])
}

function serverCheck({ name, state, tools, lastError }: ServerStatus): Check {
  const subject = `${pick('服务', 'server')} ${name}`
  if (state === 'disabled') return check('note', subject, STATES[state])
  if (state !== 'ready') return check('fix', subject, local(lastError ?? STILL_STARTING))
  const count = `${tools.filter(tool => tool.enabled).length}/${tools.length}`
  const summary = pick(`已就绪，启用的工具：${count}。`, `Ready; tools enabled: ${count}.`)
  if (!lastError) return check('ok', subject, summary)
  return check(
    'note',
    subject,
    pick(`${summary}刚刚重启过：${lastError.zh}`, `${summary} Just restarted: ${lastError.en}`),
  )
}

/** Names that match nothing are accepted by the config, and quietly do nothing. */
function strayNames({ endpoints, mcpServers }: Config, servers: readonly ServerStatus[]): Check[] {
  const stray = (key: string, names: readonly string[]) => {
    const list = names.join(', ')
    const message = pick(
      `${key} 里的 ${list} 不存在，请检查拼写。`,
      `${key} names ${list}, which does not exist. Check the spelling.`,
    )
    return names.length > 0 ? [check('fix', CONFIG, message)] : []
  }
  const ofDevices = endpoints.flatMap(({ servers = [] }, index) =>
    stray(
      `endpoints[${index}].servers`,
      servers.filter(name => !Object.hasOwn(mcpServers, name)),
    ),
  )
  const ofServers = servers.flatMap(({ name, state, tools }) => {
    const known = tools.flatMap(tool => [tool.name, tool.exposedName])
    const { allow = [], deny = [] } = (state === 'ready' && mcpServers[name]?.tools) || {}
    return stray(
      `mcpServers.${name}.tools`,
      [...allow, ...deny].filter(tool => !known.includes(tool)),
    )
  })
  return [...ofDevices, ...ofServers]
}

/** Servers are started for a moment. Devices are not dialled: that would throw out a program that holds their token. */
async function checksWithoutPlugin(config: LiveConfig): Promise<Check[]> {
  const servers = await withServers(config, async bridge => bridge.states())
  const untried = pick('地址格式正确；没有尝试连接。', 'The address is well formed; it was not dialled.')
  return [
    ...config.current.endpoints.map(device =>
      check('note', deviceLabel(device), device.disabled ? STATES.disabled : untried),
    ),
    ...servers.map(serverCheck),
    ...strayNames(config.current, servers),
  ]
}

async function steadyStatus(settings: Settings): Promise<PluginStatus> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(200)) {
    const status = await pluginStatus(settings)
    const busy = [...status.devices, ...status.servers].some(
      ({ state, lastError }) => (state === 'connecting' || state === 'starting') && !lastError,
    )
    if (!busy || Date.now() > deadline) return status
  }
}

function configChecks(file: string, config: Config, problems: readonly Text[]): Check[] {
  if (problems.length > 0) return problems.map(problem => check('fix', CONFIG, local(problem)))
  if (!config.enabled) {
    return [
      check(
        'fix',
        CONFIG,
        pick('小智接入已停用。请把 enabled 设为 true。', 'The plugin is disabled. Set enabled to true.'),
      ),
    ]
  }
  return [check('ok', CONFIG, file)]
}

async function pluginChecks(settings: Settings): Promise<Check[]> {
  const { file, current } = settings
  const none = pick(
    '还没有设备。请运行 endpoint add 地址。',
    'There are none yet. Run endpoint add with an access point address.',
  )
  const lonely = current.mode === 'endpoint' && current.endpoints.length === 0
  const noDevices = lonely ? [check('note', pick('设备', 'devices'), none)] : []
  let status: PluginStatus
  try {
    status = await steadyStatus(settings)
  } catch (error) {
    const down = check('fix', 'DSH', messageOf(error))
    return [
      ...configChecks(file, current, settings.problems()),
      down,
      ...noDevices,
      ...(await checksWithoutPlugin(settings)),
    ]
  }
  const { version, problems, devices, servers } = status
  const running = pick(`插件 ${version} 正在运行。`, `The plugin ${version} is running.`)
  const differs = pick(
    `运行的是 ${version}，这个命令是 ${PRODUCT.version}。升级后请重启 dsh web。`,
    `It runs ${version} and this command is ${PRODUCT.version}. Restart dsh web after an upgrade.`,
  )
  return [
    ...configChecks(file, current, problems),
    version === PRODUCT.version ? check('ok', 'DSH', running) : check('note', 'DSH', differs),
    ...noDevices,
    ...devices.map(deviceCheck),
    ...servers.map(serverCheck),
    ...strayNames(current, servers),
  ]
}

async function fileChecks(path: string): Promise<Check[]> {
  const file = await readConfigFile(path)
  const { config, skipped } = standaloneConfig(file)
  return [
    ...configChecks(file.name, config.current, config.problems()),
    ...skipped.map(reason => check(reason.mistake ? 'fix' : 'note', CONFIG, local(reason))),
    ...(await checksWithoutPlugin(config)),
  ]
}

export const doctor: Action = async (_, options) => {
  const checks = await (options.config === undefined ? withSettings(options, pluginChecks) : fileChecks(options.config))
  const toFix = checks.filter(({ outcome }) => outcome === 'fix').length
  if (options.json) printJson({ ok: toFix === 0, checks })
  else {
    printTable(checks.map(({ outcome, subject, message }) => [OUTCOMES[outcome], subject, message]))
    print(
      toFix > 0 ? pick(`\n有 ${toFix} 项要修。`, `\nTo fix: ${toFix}.`) : pick('\n没有要修的。', '\nNothing to fix.'),
    )
  }
  return toFix > 0 ? 1 : 0
}
