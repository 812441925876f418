import { isDeepStrictEqual } from 'node:util'
import { type Config, MAX_SERVERS, type ServerConfig, settle } from '../config/index.ts'
import { PRODUCT } from '../core/product.ts'
import { type Text, verbatim } from '../core/text.ts'
import { type Fields, isRecord, own } from '../core/values.ts'
import { importing, KEYS_LEFT_OUT } from '../messages/import.ts'
import { planDevices } from './import/devices.ts'
import { hasNoWrapper, inputsIn, SERVER_LIST_KEYS, serversIn } from './import/layouts.ts'
import { parseConfig } from './import/parse.ts'
import { Placeholders } from './import/placeholders.ts'
import { type FoundServer, type Reading, readServer, sharedVariables } from './import/servers.ts'
import type { ImportPlan, ImportSource, Missing, Report, Skipped } from './import/types.ts'

export { type ImportPlan, type ImportSource, type Missing, parseConfig }

/** Comments, and the keys that `planKeys` and `planDevices` read. */
const READ = /^(\$.*|\/\/.*|_.*|des|link|mcpEndpoint|modelscope|connection)$/
const TIMES = new Map<string, 'heartbeatMs' | 'reconnectMinMs'>([
  ['heartbeatInterval', 'heartbeatMs'],
  ['reconnectInterval', 'reconnectMinMs'],
])

function planKeys({ file, placeholders, report }: Reading, current: Config): Fields {
  const patch: Fields = {}
  const defaults = settle({}).config
  for (const [key, value] of Object.entries(isRecord(file.connection) ? file.connection : {})) {
    const ours = TIMES.get(key)
    const wanted = ours && settle({ file: { [ours]: placeholders.fill(`connection.${key}`, value) } })
    if (!ours || !wanted) report.skip(importing.connectionKeyUnused(key))
    else if (wanted.mistakes.length > 0) report.reject(importing.connectionKeyNotNumber(key))
    else if (wanted.config[ours] !== current[ours]) {
      if (current[ours] !== defaults[ours]) report.skip(importing.keyKept(ours))
      else patch[ours] = wanted.config[ours]
    }
  }
  for (const [key, value] of Object.entries(patch)) report.add(verbatim(`${key} = ${value}`))

  const inFile = isRecord(file.modelscope) && placeholders.fill('modelscope.apiKey', file.modelscope.apiKey)
  const keys = [inFile, placeholders.dotenv.MODELSCOPE_API_TOKEN]
  // The templates hold words in angle brackets or in Chinese here.
  const apiKey = keys.map(key => (typeof key === 'string' ? key.trim() : '')).find(key => /^[\w.+/=-]+$/.test(key))
  if (apiKey && !current.modelscope.apiKey) {
    patch.modelscope = { apiKey }
    report.add(importing.modelscopeKey)
  } else if (apiKey && apiKey !== current.modelscope.apiKey) report.skip(importing.keyKept('modelscope.apiKey'))
  return patch
}

/**
 * An editor's config often lists this plugin. Bridged, it would list its own tools again without end, and give each
 * device the editor's rights.
 */
function isThisPlugin(server: ServerConfig, { serverToken }: Config): boolean {
  if (server.type !== 'stdio') return serverToken !== '' && JSON.stringify(server).includes(serverToken)
  const words = [server.command, ...server.args]
  return words.some((word, index) => word.includes(PRODUCT.name) && words[index + 1] === 'stdio')
}

/** `kept` are the servers that the config will have, `fresh` the new ones, and `entries` what has to be written. */
function planServers(found: readonly FoundServer[], current: Config, written: Config, report: Report) {
  const entries = new Map<string, unknown>()
  const fresh: string[] = []
  const kept = found.filter(({ name, server }) => {
    const old = own(current.mcpServers, name)
    const same = isDeepStrictEqual([old?.command, old?.args, old?.url], [server.command, server.args, server.url])
    if (old && same) {
      // An earlier import may have had no value for these.
      const absent = Object.entries(server.env).filter(([key]) => !Object.hasOwn(old.env, key))
      const entry = written.mcpServers[name]
      if (absent.length === 0) report.skip(importing.serverPresent(name))
      else {
        entries.set(name, { ...entry, env: { ...entry?.env, ...Object.fromEntries(absent) } })
        report.add(
          importing.variablesAdded(
            name,
            absent.map(([key]) => key),
          ),
        )
      }
    } else if (old) report.skip(importing.serverNameTaken(name))
    else if (Object.keys(current.mcpServers).length + fresh.length >= MAX_SERVERS) {
      report.skip(importing.tooManyServers(name, MAX_SERVERS))
    } else {
      entries.set(name, server)
      fresh.push(name)
      report.add(importing.serverAdded(name, server.type, server.disabled))
    }
    return same || entries.has(name)
  })
  return { kept, fresh, entries }
}

function reportOtherKeys({ file, report }: Reading): void {
  const keys = Object.keys(file).filter(key => !READ.test(key) && !SERVER_LIST_KEYS.includes(key))
  const unknown: string[] = []
  for (const key of keys) {
    const why = own(KEYS_LEFT_OUT, key)
    if (why) report.skip(why(key))
    else unknown.push(key)
  }
  if (unknown.length > 0) report.skip(importing.unknownKeys(unknown))
}

/**
 * What another program's config would add to `current`. It replaces nothing, so a second import is empty. For a broken
 * text it throws an error that names the line.
 *
 * For saved settings pass `settings.masked()` as `written`: the patch repeats its entries as the owner wrote them.
 */
export function planImport(source: ImportSource, current: Config, written: Config = current): ImportPlan {
  const added: Text[] = []
  const notes: Text[] = []
  const skipped: Skipped[] = []
  const report: Report = {
    add: line => added.push(line),
    note: line => notes.push(line),
    skip: line => skipped.push(line),
    reject: line => skipped.push({ ...line, mistake: true }),
  }
  const file = typeof source.content === 'string' ? parseConfig(source.content, source.name) : source.content
  const placeholders = new Placeholders(source, inputsIn(file), report)
  const reading = { file, source, placeholders, report }

  const all = serversIn(file)
  const isMisshapen = Boolean(file.mcpServers) && !isRecord(file.mcpServers)
  if (isMisshapen || (Object.keys(all).length === 0 && !file.mcpEndpoint)) report.reject(importing.noServers)
  const shared = sharedVariables(all, reading)
  const found = Object.entries(all)
    .filter(([name]) => source.only === undefined || name === source.only)
    .flatMap(([name, raw]) => readServer(name, raw, shared, reading) ?? [])
    .filter(({ name, server }) => {
      if (source.standalone || !isThisPlugin(server, current)) return true
      report.skip(importing.serverIsThisPlugin(name))
      return false
    })
  const { kept, fresh, entries } = planServers(found, current, written, report)
  const programs = kept
    .filter(({ name, server }) => entries.has(name) && server.type === 'stdio')
    .map(({ name }) => name)
  if (programs.length > 0 && Object.keys(shared).length > 0)
    report.note(importing.dotenvPassedOn(Object.keys(shared), programs))

  const endpoints = planDevices({ servers: kept, fresh, current, written }, reading)
  const patch = {
    ...(entries.size > 0 && { mcpServers: { ...written.mcpServers, ...Object.fromEntries(entries) } }),
    ...(endpoints && { endpoints }),
    ...planKeys(reading, current),
  }
  if (!hasNoWrapper(file)) reportOtherKeys(reading)
  const { missing, dotenv } = placeholders
  return { patch, added, skipped, notes, missing: [...missing.values()], names: Object.keys(all), dotenv }
}
