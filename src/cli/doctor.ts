import { setTimeout as sleep } from 'node:timers/promises'
import type { ServerStatus } from '../bridge/status.ts'
import type { Config, LiveConfig, Settings } from '../config/index.ts'
import { PRODUCT } from '../core/product.ts'
import type { Text } from '../core/text.ts'
import { STATES } from '../messages/cli.ts'
import { findings, OUTCOMES, subjects, verdict } from '../messages/doctor.ts'
import { causeOf } from '../messages/failures/index.ts'
import { channelProblems, nameOf } from '../notify/check.ts'
import type { DeviceStatus } from '../transport/status.ts'
import { askBridge, chooseBridgesOverPlugin, type RunningBridge } from './bridges.ts'
import { type ConfigFile, readConfigFile } from './config-file.ts'
import { askStatus, type Status } from './exchange.ts'
import { readLaunch } from './launch.ts'
import type { Action, Options } from './options.ts'
import { pluginExchange, withSettings } from './plugin.ts'
import { PATIENCE_MS, standaloneConfig, withServers } from './standalone.ts'
import { local, print, printJson, printTable, type Words } from './terminal.ts'

interface Check {
  readonly outcome: keyof typeof OUTCOMES
  readonly subject: string
  readonly message: string
}

function check(outcome: Check['outcome'], subject: Text, message: Words): Check {
  return { outcome, subject: local(subject), message: local(message) }
}

const deviceSubject = ({ id, name }: { id: string; name?: string }) => subjects.device(name || id)

function deviceCheck(device: DeviceStatus): Check {
  const { state, lastError } = device
  const subject = deviceSubject(device)
  if (state === 'connected') return check('ok', subject, STATES[state])
  if (state === 'waiting') return check('ok', subject, findings.waiting)
  if (lastError) return check('fix', subject, lastError)
  return check(state === 'disabled' ? 'note' : 'fix', subject, STATES[state])
}

function serverCheck({ name, state, tools, lastError }: ServerStatus): Check {
  const subject = subjects.server(name)
  if (state === 'disabled') return check('note', subject, STATES[state])
  if (state !== 'ready') return check('fix', subject, lastError ?? findings.stillStarting)
  const count = `${tools.filter(tool => tool.enabled).length}/${tools.length}`
  return lastError
    ? check('note', subject, findings.readyAgain(count, lastError))
    : check('ok', subject, findings.ready(count))
}

function serverChecks(server: ServerStatus): Check[] {
  return [serverCheck(server), ...server.warnings.map(warning => check('note', subjects.server(server.name), warning))]
}

/** Settings that the config accepts, and that then quietly do nothing. */
function uselessSettings({ endpoints, mcpServers, approvalPin }: Config, servers: readonly ServerStatus[]): Check[] {
  const checks: Check[] = []
  for (const device of endpoints) {
    const unknown = device.servers?.filter(name => !Object.hasOwn(mcpServers, name)).join(', ')
    if (unknown) checks.push(check('fix', deviceSubject(device), findings.unknownServers(unknown)))
    if (device.access === 'approve' && !device.disabled && !approvalPin) {
      checks.push(check('fix', deviceSubject(device), findings.noPin))
    }
  }
  for (const { name, tools } of servers.filter(({ state }) => state === 'ready')) {
    const known = tools.flatMap(({ aliases }) => aliases)
    const { allow = [], deny = [] } = mcpServers[name]?.tools ?? {}
    const unknown = [...allow, ...deny].filter(tool => !known.includes(tool)).join(', ')
    if (unknown) checks.push(check('fix', subjects.server(name), findings.unknownTools(unknown)))
  }
  return checks
}

/** Nothing is sent. A channel that the config has refused has no events, and is among the config's problems. */
function channelChecks(config: Config): Check[] {
  const problems = channelProblems(config)
  if (problems.length > 0) return problems.map(problem => check('fix', subjects.notices, problem))
  const inUse = config.notify.filter(({ on }) => on.length > 0)
  return inUse.map(channel => check('ok', subjects.notices, findings.channelFine(nameOf(channel))))
}

/** Servers are started for a moment. Devices are not dialled: that would throw out a program that holds their token. */
async function checksAtRest(config: LiveConfig): Promise<Check[]> {
  const servers = await withServers(config, async bridge => bridge.states())
  return [
    ...config.current.endpoints.map(device =>
      check('note', deviceSubject(device), device.disabled ? STATES.disabled : findings.notDialled),
    ),
    ...servers.flatMap(serverChecks),
    ...uselessSettings(config.current, servers),
  ]
}

/** The status once nothing is on its first attempt any more. */
async function steadyStatus(readStatus: () => Promise<Status>): Promise<Status> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(200)) {
    const status = await readStatus()
    const busy = [...status.devices, ...status.servers].some(
      ({ state, lastError }) => (state === 'connecting' || state === 'starting') && !lastError,
    )
    if (!busy || Date.now() > deadline) return status
  }
}

/** `told` are the problems that other lines already give. */
function checksOfProcess(subject: Text, status: Status, config: Config, told: readonly Text[]): Check[] {
  const { version, devices, servers } = status
  const problems = status.problems.filter(problem => !told.some(({ en }) => en === problem.en))
  const faults = problems.map(problem => check('fix', subject, problem))
  if (version !== PRODUCT.version) faults.push(check('note', subject, findings.otherVersion(version, PRODUCT.version)))
  return [
    ...(faults.length > 0 ? faults : [check('ok', subject, findings.running(version))]),
    ...devices.map(deviceCheck),
    ...servers.flatMap(serverChecks),
    ...uselessSettings(config, servers),
  ]
}

function configChecks(file: string, { enabled }: Config, problems: readonly Text[]): Check[] {
  if (problems.length > 0) return problems.map(problem => check('fix', subjects.config, problem))
  return [enabled ? check('ok', subjects.config, file) : check('fix', subjects.config, findings.pluginOff)]
}

async function pluginChecks(settings: Settings): Promise<Check[]> {
  const { file, current } = settings
  const told = [...settings.problems(), ...channelProblems(current)]
  const ofProcess = await steadyStatus(() => askStatus(pluginExchange(settings))).then(
    status => checksOfProcess(subjects.dsh, status, current, told),
    async error => [check('fix', subjects.dsh, causeOf(error)), ...(await checksAtRest(settings))],
  )
  const noDevices = current.mode === 'endpoint' && current.endpoints.length === 0
  return [
    ...configChecks(file, current, settings.problems()),
    ...ofProcess,
    ...(noDevices ? [check('note', subjects.devices, findings.noDevices)] : []),
    ...channelChecks(current),
  ]
}

async function fileChecks(file: ConfigFile, bridge?: RunningBridge): Promise<Check[]> {
  const { config, skipped } = standaloneConfig(file)
  const status = bridge && (await steadyStatus(() => askBridge(bridge, 'status')))
  return [
    ...configChecks(file.name, config.current, config.problems()),
    ...skipped.map(reason => check(reason.mistake ? 'fix' : 'note', subjects.config, reason)),
    ...(status
      ? checksOfProcess(subjects.bridge, status, config.current, config.problems())
      : await checksAtRest(config)),
  ]
}

async function runChecks(options: Options): Promise<Check[]> {
  const bridges = await chooseBridgesOverPlugin(options)
  if (bridges.length > 0) {
    const each = bridges.map(async bridge => fileChecks(readLaunch(await askBridge(bridge, 'launch')).file, bridge))
    return (await Promise.all(each)).flat()
  }
  return options.config === undefined ? withSettings(options, pluginChecks) : fileChecks(readConfigFile(options.config))
}

export const doctor: Action = async (_, options) => {
  const checks = await runChecks(options)
  const toFix = checks.filter(({ outcome }) => outcome === 'fix').length
  if (options.json) printJson({ ok: toFix === 0, checks })
  else {
    printTable(checks.map(({ outcome, subject, message }) => [OUTCOMES[outcome], subject, message]))
    print(`\n${local(verdict(toFix))}`)
  }
  return toFix > 0 ? 1 : 0
}
