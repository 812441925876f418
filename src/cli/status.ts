import { Failure } from '../core/failure.ts'
import { STATES, statusWords } from '../messages/cli.ts'
import { causeOf } from '../messages/failures/index.ts'
import { chooseBridgesOverPlugin, type RunningBridge, statusOfBridges } from './bridges.ts'
import { askStatus, type Status } from './exchange.ts'
import type { Action, Options } from './options.ts'
import { pluginExchange, withSettings } from './plugin.ts'
import { local, print, printJson, printTable } from './terminal.ts'

async function readStatus(options: Options): Promise<[Status, RunningBridge[]]> {
  const bridges = await chooseBridgesOverPlugin(options)
  if (bridges.length > 0) return [await statusOfBridges(bridges), bridges]
  if (options.config !== undefined) throw new Failure('runNotRunning')
  return [await withSettings(options, settings => askStatus(pluginExchange(settings))), []]
}

function printStatus({ problems, devices, servers }: Status): void {
  if (devices.length === 0) print(statusWords.noDevices)
  else {
    printTable([
      statusWords.deviceColumns,
      ...devices.map(({ id, name, state, calls, reconnects, lastError }) => [
        name || id,
        STATES[state],
        String(calls),
        String(reconnects),
        lastError ?? '',
      ]),
    ])
  }
  if (servers.length > 0) {
    print('')
    printTable([
      statusWords.serverColumns,
      ...servers.map(({ name, type, state, tools, restarts, lastError }) => [
        name,
        type,
        STATES[state],
        String(tools.filter(tool => tool.enabled).length),
        String(tools.reduce((sum, tool) => sum + tool.uses, 0)),
        String(restarts),
        lastError ?? '',
      ]),
    ])
  }
  for (const problem of problems) print(`\n! ${local(problem)}`)
  for (const { name, warnings } of servers) for (const warning of warnings) print(`\n! ${name}: ${local(warning)}`)
}

export const status: Action = async (_, options) => {
  const [found, bridges] = await readStatus(options).catch(error => {
    if (options.json) printJson({ running: false, error: local(causeOf(error)) })
    throw error
  })
  if (options.json) {
    const processes = bridges.map(({ file, name, pid, background }) => ({ file, name, pid, background }))
    printJson({ running: true, ...(bridges.length > 0 && { bridges: processes }), ...found })
    return 0
  }
  if (bridges.length === 0) print(statusWords.pluginRuns(found.version))
  for (const { file, pid } of bridges) print(statusWords.bridgeRuns(file, pid))
  print('')
  printStatus(found)
  return 0
}
