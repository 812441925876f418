// What other programs call the things that this plugin has keys for.
import { basename, resolve } from 'node:path'
import { coerce } from '../../core/coerce.ts'
import { type Fields, isRecord, mapValues, own } from '../../core/values.ts'
import type { ImportSource } from './types.ts'

/** Ours, then Windsurf's, Gemini's and Cherry Studio's. */
const ADDRESS_KEYS = ['url', 'serverUrl', 'httpUrl', 'baseUrl']
const TYPE_KEYS = ['type', 'transport', 'transportType']
const ON_KEYS = ['enabled', 'enable', 'isActive']
const DENY_KEYS = ['disabledTools', 'excludeTools']
const LABEL_KEYS = ['name', 'description', 'des', 'link']
const TRANSLATED = [
  ...ADDRESS_KEYS,
  ...TYPE_KEYS,
  ...ON_KEYS,
  ...DENY_KEYS,
  ...LABEL_KEYS,
  'includeTools',
  'API_ACCESS_TOKEN',
]
/** The keys of a whole file that say which servers it has, and which are on. */
export const SERVER_LIST_KEYS = [
  'mcpServers',
  'servers',
  'mcp',
  'inputs',
  'mcpServerConfig',
  'excludeMCPServers',
  'allowMCPServers',
  'disabledMcpServers',
  'disabledMcpjsonServers',
]

const isServer = (value: unknown) => isRecord(value) && ['command', ...ADDRESS_KEYS].some(key => key in value)
const isOff = (flag: unknown) => flag !== undefined && flag !== null && coerce({ type: 'boolean' }, flag) !== true
const fieldsIn = (value: unknown): Fields => (isRecord(value) ? value : {})
const itemsIn = (...lists: unknown[]) => lists.flatMap(list => list ?? [])
const isUnder = ({ name = '' }: ImportSource, folder: RegExp) => name.split(/[/\\]/).some(part => folder.test(part))

/** Whether this is the file of mcp_pipe or mcp2xiaozhi. Windsurf and Gemini have one of the same name. */
export function isPythonBridgeFile(source: ImportSource): boolean {
  const { name, env, dotenv } = source
  if (!name) return false
  const chosen = env?.MCP_CONFIG ?? dotenv?.MCP_CONFIG
  if (chosen && resolve(chosen) === resolve(name)) return true
  return basename(name) === 'mcp_config.json' && !isUnder(source, /^\.(codeium|windsurf|gemini)$/)
}

/** Under `mcpServers`, under VS Code's `servers`, or with no wrapper at all. */
export function serversIn(file: Fields): Fields | undefined {
  const values = Object.values(file)
  const bare = values.length > 0 && values.every(isServer) ? file : undefined
  const servers = bare ?? file.mcpServers ?? file.servers ?? fieldsIn(file.mcp).servers
  return isRecord(servers) ? servers : undefined
}

/** Cherry Studio keeps each server under a random id, with its name inside. */
export function withOwnNames(servers: Fields): Fields {
  const named = new Map<string, unknown>()
  for (const [key, server] of Object.entries(servers)) {
    const { name, isActive } = fieldsIn(server)
    const free = typeof name === 'string' && name.trim() && !named.has(name) && !Object.hasOwn(servers, name)
    named.set(free && isActive !== undefined ? name : key, server)
  }
  return Object.fromEntries(named)
}

function isSwitchedOff(name: string, raw: Fields, file: Fields): boolean {
  const { excluded, allowed = file.allowMCPServers } = fieldsIn(file.mcp)
  const off = itemsIn(excluded, file.excludeMCPServers, file.disabledMcpServers, file.disabledMcpjsonServers)
  return (
    ON_KEYS.some(key => isOff(raw[key])) || off.includes(name) || (Array.isArray(allowed) && !allowed.includes(name))
  )
}

/** A list that is not one stays as it is, for the config's reader to refuse. */
function toolsOf(name: string, raw: Fields, { mcpServerConfig }: Fields): unknown {
  if (raw.tools !== undefined && !isRecord(raw.tools)) return raw.tools
  const switches = Object.entries(fieldsIn(fieldsIn(own(fieldsIn(mcpServerConfig), name)).tools))
  const off = switches.filter(([, tool]) => ON_KEYS.some(key => isOff(fieldsIn(tool)[key]))).map(([tool]) => tool)
  const { allow = raw.includeTools, deny = [], ...rest } = fieldsIn(raw.tools)
  const denied = Array.isArray(deny) ? [...new Set(itemsIn(deny, off, ...DENY_KEYS.map(key => raw[key])))] : deny
  return { ...rest, allow, deny: denied }
}

/** Gemini also fills `$NAME`. In a text of unknown origin, only a value that is plainly a variable counts as one. */
function withBraces(value: unknown, isGemini: boolean): unknown {
  if (Array.isArray(value)) return value.map(item => withBraces(item, isGemini))
  if (isRecord(value)) return mapValues(value, item => withBraces(item, isGemini))
  if (typeof value !== 'string') return value
  const bare = isGemini ? /\$([A-Za-z_]\w*)/g : /(?<=^|^Bearer )\$([A-Z][A-Z\d]*_[A-Z\d_]+)$/
  return value.replace(bare, (_, name) => `\${${name}}`)
}

/** One server in this plugin's keys. Keys that no program is known to write are left in. */
export function translateServer(name: string, raw: Fields, file: Fields, source: ImportSource): Fields {
  const first = (keys: readonly string[]) => keys.map(key => raw[key]).find(Boolean)
  const url = first(ADDRESS_KEYS)
  // Xiaozhi's server takes an address for SSE unless it is told otherwise.
  const assumed = raw.httpUrl ? 'http' : url && source.name?.endsWith('.mcp_server_settings.json') ? 'sse' : undefined
  const server = {
    ...mapValues(raw, (value, key) => (TRANSLATED.includes(key) ? undefined : value)),
    url,
    type: first(TYPE_KEYS) ?? assumed,
    tools: toolsOf(name, raw, file),
    ...(isSwitchedOff(name, raw, file) && { disabled: true }),
    ...(Boolean(raw.API_ACCESS_TOKEN) && {
      headers: { ...fieldsIn(raw.headers), Authorization: `Bearer ${raw.API_ACCESS_TOKEN}` },
    }),
  }
  return withBraces(server, isUnder(source, /^\.gemini$/)) as Fields
}
