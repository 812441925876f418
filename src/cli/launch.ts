// From what was typed after `run` to the bridge's config. Nothing here starts anything.
import { existsSync } from 'node:fs'
import { isIP } from 'node:net'
import { extname, parse, resolve } from 'node:path'
import { Failure } from '../core/failure.ts'
import { demandAddress } from './address.ts'
import {
  type ConfigFile,
  findConfig,
  ownSurroundings,
  readConfigFile,
  readDotenv,
  type Surroundings,
} from './config-file.ts'
import type { Options } from './options.ts'
import { standaloneConfig } from './standalone.ts'

const INTERPRETERS = new Map([
  ['.py', process.platform === 'win32' ? 'python' : 'python3'],
  ...['.js', '.mjs', '.cjs'].map(kind => [kind, process.execPath] as const),
])

/** All that a bridge is started from. A running one hands it out, so that another command can read its file as it does. */
export interface Launch extends Surroundings {
  readonly name?: string
  readonly options: Options
}

export const launchHere = (name: string | undefined, options: Options): Launch => ({
  ...ownSurroundings(),
  name,
  options,
})

function portOf(options: Options, option: 'port' | 'metrics-port'): number {
  const given = options[option]
  if (given === undefined) return 0
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= 65_535) return Number(given)
  throw new Failure('optionNotPort', { flag: `--${option}` })
}

function hostOf({ host, port }: Options): string {
  if (host === undefined) return '127.0.0.1'
  if (port === undefined) throw new Failure('optionHostNeedsPort')
  if (host === 'localhost' || isIP(host)) return host
  throw new Failure('optionHostNotIp')
}

/** The first of `allowed` is the default. */
function oneOf<T extends string>(given: string | undefined, flag: string, allowed: readonly T[]): T {
  const chosen = given === undefined ? allowed[0] : allowed.find(value => value === given.toLowerCase())
  if (!chosen) throw new Failure('optionNotListed', { flag, allowed })
  return chosen
}

function checkedOptions({ name, options }: Launch) {
  if (name !== undefined && options.all) throw new Failure('optionsClash', { first: 'NAME', second: '--all' })
  return {
    serverPort: portOf(options, 'port'),
    metricsPort: portOf(options, 'metrics-port'),
    listenHost: hostOf(options),
    language: oneOf(options.language, '--language', ['zh', 'en']),
    logLevel: oneOf(options['log-level'], '--log-level', ['info', 'debug', 'warning', 'warn', 'error']),
    // An access point takes one provider, so an editor that dialled would take the speaker's tools away.
    dials: !options.stdio || Boolean(options.dial || options.endpoint),
  }
}

/** mcp_pipe also takes the path of a script in place of a config. */
function scriptAsFile(
  { name = '', options, cwd, env }: Launch,
  dotenv: Record<string, string>,
): ConfigFile | undefined {
  const script = resolve(cwd, name)
  const command = INTERPRETERS.get(extname(name))
  if (options.config !== undefined || !command || !existsSync(script)) return undefined
  const mcpServers = { [parse(script).name]: { command, args: [script] } }
  // The script stands in for mcp_pipe's config, so it gets the whole `.env` as that file's servers do.
  return {
    name: script,
    content: { mcpServers },
    dotenv,
    env: { ...env, MCP_CONFIG: script },
    baseDir: cwd,
    isScript: true,
  }
}

/** The file that a launch runs, and the launch with that file written into it: a later search could find another. */
export function readLaunch(launch: Launch): { launch: Launch; file: ConfigFile } {
  const { name, options, cwd, env } = launch
  const endpoint = options.endpoint === undefined ? undefined : demandAddress(options.endpoint)
  const dotenv = readDotenv(cwd)
  const script = scriptAsFile(launch, dotenv)
  if (script) return { launch, file: { ...script, endpoint } }
  const path = options.config ?? findConfig({ cwd, env: { ...dotenv, ...env } })
  if (path === undefined) throw new Failure('bridgeFileNotFound')
  const file = { ...readConfigFile(path, launch, dotenv), only: name, endpoint }
  return { launch: { ...launch, options: { ...options, config: file.name } }, file }
}

/** Reads and checks all that a bridge needs. `generatedToken` guards `--port` unless DSH_XIAOZHI_TOKEN is set. */
export function prepareLaunch(given: Launch, generatedToken = '') {
  const checked = checkedOptions(given)
  const { serverPort, language, logLevel, dials } = checked
  const { launch, file } = readLaunch(given)
  const { config, skipped, names, variables } = standaloneConfig(file, {
    serverPort,
    serverToken: generatedToken,
    language,
    logToolCalls: logLevel === 'debug',
    ...(!dials && { endpoints: [] }),
  })
  if (file.only !== undefined && !names.includes(file.only)) {
    throw new Failure('runServerUnknown', { file: file.name, name: file.only, names: names.join(', ') })
  }
  return { ...checked, launch, file, config, skipped, variables }
}

export type Prepared = ReturnType<typeof prepareLaunch>

/** Why the bridge would have nothing to do; undefined if it has. */
export function idleReason({ config: { current }, file, launch, serverPort }: Prepared): Failure | undefined {
  if (Object.values(current.mcpServers).every(({ disabled }) => disabled)) {
    return new Failure('runNoServer', { file: file.name })
  }
  const served = launch.options.stdio || serverPort > 0 || current.endpoints.some(({ disabled }) => !disabled)
  return served ? undefined : new Failure('runNoAddress')
}
