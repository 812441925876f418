import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import { SERVER_FIELDS, type ServerConfig, settle } from '../../config/index.ts'
import { type Fields, isRecord, mapValues } from '../../core/values.ts'
import { importing } from '../../messages/import.ts'
import { fieldsIn, isPythonBridgeFile, translateServer } from './dialects.ts'
import { type Placeholders, variablesIn } from './placeholders.ts'
import type { ImportSource, Report, Variables } from './types.ts'

export interface FoundServer {
  readonly name: string
  readonly server: ServerConfig
  /** Its own access point, as the file gives it. */
  readonly endpoint: unknown
}

export interface Reading {
  readonly file: Fields
  readonly source: ImportSource
  readonly placeholders: Placeholders
  readonly report: Report
}

const KNOWN = new Set<string>(SERVER_FIELDS.map(({ key }) => key))
/** Variables that were meant for the bridge. A server has no business with an access point's token. */
const BRIDGE_VARIABLE = /^(MCP_ENDPOINT|MCP_CONFIG$|XIAOZHI_CONFIG_DIR$|DSH_XIAOZHI_)/i
/** A larger `timeout` is in milliseconds, and limits a call where ours limits the start. */
const MAX_TIMEOUT_S = 999

const isRelative = (word: string) => !isAbsolute(word) && /^\.\.?[/\\]|^[^-@~:][^:]*\.(py|[cm]?js|ts)$/.test(word)

/** VS Code reads a leading `~` as the home folder, and no shell will do that here. */
const fromHome = (path: string) => path.replace(/^~(?=$|[/\\])/, () => homedir())

/** The Python bridges hand their whole `.env` to each server. No other program does. */
export function sharedVariables(servers: Fields, { file, source, placeholders }: Reading): Variables {
  if (!isPythonBridgeFile(source)) return {}
  const addresses = [file.mcpEndpoint, ...Object.values(servers).map(server => fieldsIn(server).endpoint)]
  const inAddresses = variablesIn(addresses.join())
  const isShared = (name: string) => /^\w+$/.test(name) && !BRIDGE_VARIABLE.test(name) && !inAddresses.includes(name)
  return mapValues(source.dotenv ?? {}, (_, name) =>
    isShared(name) ? placeholders.fill(`.env ${name}`, `\${${name}}`) : undefined,
  )
}

function envFileVariables(name: string, envFile: unknown, { source, placeholders, report }: Reading): Variables {
  const path = typeof envFile === 'string' ? placeholders.fill(`mcpServers.${name}.envFile`, envFile) : undefined
  if (!path) return {}
  const variables = source.readEnvFile?.(resolve(source.baseDir ?? '', path))
  if (!variables) report.reject(importing.envFileUnread(name, path))
  return mapValues(variables ?? {}, (value, key) => placeholders.fill(`${path} ${key}`, value))
}

/** Without one of its variables a server may still run. Without any other part it would be another server. */
function fillServer(name: string, given: Fields, placeholders: Placeholders): Fields | undefined {
  const where = `mcpServers.${name}`
  const { env, ...rest } = given
  const filledEnv: Fields = {}
  for (const [key, value] of Object.entries(fieldsIn(env))) {
    Object.assign(filledEnv, placeholders.fill(`${where}.env.${key}`, { [key]: value }))
  }
  // The instructions of mcp-remote put a token in `env`, and its placeholder in `args`.
  const own = mapValues(filledEnv, value => (value === null ? undefined : String(value)))
  const filled = placeholders.fill(where, rest, own)
  return filled && { ...filled, env: isRecord(env) ? filledEnv : env }
}

function unusedKeys(given: Fields): string[] {
  return Object.keys(given).filter(key => {
    if (key !== 'timeout' && key !== 'sse_read_timeout') return !KNOWN.has(key)
    // The other programs apply these to addresses only. Here a few seconds would cut a first npx download short.
    return Boolean(given.command) || (key === 'timeout' && Number(given.timeout) > MAX_TIMEOUT_S)
  })
}

/** One usable server, with what its old program gave it implicitly written out. */
export function readServer(name: string, raw: unknown, shared: Variables, reading: Reading): FoundServer | undefined {
  const { file, source, placeholders, report } = reading
  const { endpoint, envFile, ...given } = isRecord(raw) ? translateServer(name, raw, file, source) : {}
  if (given.type === 'inMemory') {
    report.skip(importing.serverIsBuiltIn(name))
    return undefined
  }
  const unused = unusedKeys(given)
  const usable = mapValues(given, (value, key) => (unused.includes(key) ? undefined : value))
  const filled = fillServer(name, usable, placeholders)
  if (!filled) return undefined
  const { written, mistakes } = settle({ file: { mcpServers: { [name]: filled } } })
  let [server] = Object.values(written.mcpServers)
  if (mistakes[0]) report.reject(mistakes[0].text)
  if (mistakes[0] || !server) return undefined

  if (source.only) server = { ...server, disabled: false }
  if (server.type === 'stdio') {
    const cwd = source.baseDir ? resolve(source.baseDir, fromHome(server.cwd ?? '')) : fromHome(server.cwd ?? '')
    const env = { ...shared, ...envFileVariables(name, envFile, reading), ...server.env }
    server = { ...server, command: fromHome(server.command), env, ...(cwd && { cwd }) }
    if (!server.cwd && [server.command, ...server.args].some(isRelative)) report.skip(importing.serverNeedsFolder(name))
  }
  if (unused.length > 0) report.skip(importing.serverKeysUnused(name, unused))
  return { name, server, endpoint }
}
