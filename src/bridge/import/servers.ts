import { isAbsolute, resolve } from 'node:path'
import { SERVER_FIELDS, type ServerConfig, settle } from '../../config/index.ts'
import { type Fields, isRecord, mapValues } from '../../core/values.ts'
import { importing } from '../../messages/import.ts'
import { isPythonBridgeFile, translateServer } from './dialects.ts'
import type { Placeholders } from './placeholders.ts'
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

/** The Python bridges hand their whole `.env` to each server. No other program does. */
export function sharedVariables({ source, placeholders }: Reading): Variables {
  if (!isPythonBridgeFile(source)) return {}
  const isShared = (name: string) => /^\w+$/.test(name) && !BRIDGE_VARIABLE.test(name)
  return mapValues(source.dotenv ?? {}, (raw, name) =>
    isShared(name) ? (placeholders.dotenv[name] ?? placeholders.fill(`.env ${name}`, raw)) : undefined,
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
  const { env, command, args, cwd, url, headers } = given
  const filledEnv = isRecord(env)
    ? mapValues(env, (value, key) => placeholders.fill(`${where}.env.${key}`, value))
    : env
  const filled = placeholders.fill(where, { command, args, cwd, url, headers })
  return filled && { ...given, ...filled, env: filledEnv }
}

/** One usable server, with what its old program gave it implicitly written out. */
export function readServer(name: string, raw: unknown, shared: Variables, reading: Reading): FoundServer | undefined {
  const { file, source, placeholders, report } = reading
  const { endpoint, envFile, ...given } = isRecord(raw) ? translateServer(name, raw, file, source) : {}
  // The other programs apply these to addresses only. Here a few seconds would cut a first npx download short.
  const times = given.command
    ? ['timeout', 'sse_read_timeout']
    : Number(given.timeout) > MAX_TIMEOUT_S
      ? ['timeout']
      : []
  const usable = mapValues(given, (value, key) => (times.includes(key) ? undefined : value))
  const filled = fillServer(name, usable, placeholders)
  if (!filled) return undefined
  const { written, mistakes } = settle({ file: { mcpServers: { [name]: filled } } })
  let [server] = Object.values(written.mcpServers)
  if (mistakes[0]) report.reject(mistakes[0].text)
  if (mistakes[0] || !server) return undefined

  if (source.only) server = { ...server, disabled: false }
  if (server.type === 'stdio') {
    const cwd = source.baseDir && resolve(source.baseDir, server.cwd ?? '')
    const env = { ...shared, ...envFileVariables(name, envFile, reading), ...server.env }
    server = { ...server, env, ...(cwd && { cwd }) }
    if (!server.cwd && [server.command, ...server.args].some(isRelative)) report.skip(importing.serverNeedsFolder(name))
  }
  const unused = Object.keys(given).filter(key => !KNOWN.has(key) || times.includes(key))
  if (unused.length > 0) report.skip(importing.serverKeysUnused(name, unused))
  return { name, server, endpoint }
}
