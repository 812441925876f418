// What other programs call the things that this plugin has keys for.
import { basename, resolve } from 'node:path'
import { coerce } from '../../core/coerce.ts'
import { type Fields, isRecord, mapValues, own } from '../../core/values.ts'
import type { ImportSource } from './types.ts'

/** Gemini's, which it prefers to its `url`, then ours, Windsurf's and Cherry Studio's. */
const ADDRESS_KEYS = ['httpUrl', 'url', 'serverUrl', 'baseUrl']
const TYPE_KEYS = ['type', 'transport', 'transportType']
const ON_KEYS = ['enabled', 'enable', 'isActive']
const DENY_KEYS = ['disabledTools', 'excludeTools']
/** These only describe a server, so the report does not list them as unused. */
const LABEL_KEYS = [
  ...['name', 'description', 'des', 'link', 'gallery', 'version', 'provider', 'providerUrl', 'logoUrl', 'tags'],
  ...['installSource', 'installedAt', 'isTrusted', 'trustedAt'],
]
const TRANSLATED = [
  ...ADDRESS_KEYS,
  ...TYPE_KEYS,
  ...ON_KEYS,
  ...DENY_KEYS,
  ...LABEL_KEYS,
  'includeTools',
  'registryUrl',
  'API_ACCESS_TOKEN',
]
const PROGRAM_KEYS = ['command', 'args', 'cwd']

const GEMINI_VARIABLE = /\$([A-Za-z_]\w*)/g
/** A whole value, a credential, or the value of an option or a query parameter. Any other `$` may be a shell's. */
const PLAIN_VARIABLE = /(?<=^|^(?:Bearer|Basic|[Tt]oken) |^\S+=)\$([A-Z][A-Z\d_]{2,})(?=$|&)/g
/** Only as a whole value, because an address has `%E4%B8` in it. */
const WINDOWS_VARIABLE = /^%([A-Za-z_]\w+)%$/

export const fieldsIn = (value: unknown): Fields => (isRecord(value) ? value : {})
export const itemsIn = (...lists: unknown[]): unknown[] => lists.flatMap(list => list ?? [])
export const isServer = (value: unknown) =>
  isRecord(value) && ['command', ...ADDRESS_KEYS].some(key => typeof value[key] === 'string')
const isOff = (flag: unknown) => flag !== undefined && flag !== null && coerce({ type: 'boolean' }, flag) !== true
const isUnder = ({ name = '' }: ImportSource, folder: RegExp) => name.split(/[/\\]/).some(part => folder.test(part))

/** Whether this is the file of mcp_pipe or mcp2xiaozhi. Windsurf and Gemini have one of the same name. */
export function isPythonBridgeFile(source: ImportSource): boolean {
  const { name, env, dotenv } = source
  if (!name) return false
  const chosen = env?.MCP_CONFIG ?? dotenv?.MCP_CONFIG
  if (chosen && resolve(chosen) === resolve(name)) return true
  return basename(name) === 'mcp_config.json' && !isUnder(source, /^\.(codeium|windsurf|gemini)$/)
}

function isSwitchedOff(name: string, raw: Fields, file: Fields, { switchedOff }: ImportSource): boolean {
  const { excluded, allowed = file.allowMCPServers } = fieldsIn(file.mcp)
  return (
    ON_KEYS.some(key => isOff(raw[key])) ||
    itemsIn(excluded, file.excludeMCPServers, file.disabledMcpServers, switchedOff).includes(name) ||
    (Array.isArray(allowed) && !allowed.includes(name)) ||
    // To Gemini an empty list means no tools, where our empty `allow` means all.
    (Array.isArray(raw.includeTools) && raw.includeTools.length === 0)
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

/** Cherry Studio's `registryUrl` is the mirror that a server is downloaded from. */
function envOf({ env, command, registryUrl }: Fields): unknown {
  if (!registryUrl) return env
  const variable = /\buvx?(\.exe)?$/.test(String(command)) ? 'UV_DEFAULT_INDEX' : 'NPM_CONFIG_REGISTRY'
  return { [variable]: registryUrl, ...fieldsIn(env) }
}

/** Gemini also fills `$NAME` and `%NAME%`. In a text of unknown origin, only what is plainly a variable counts as one. */
function withBraces(value: unknown, variable: RegExp): unknown {
  if (Array.isArray(value)) return value.map(item => withBraces(item, variable))
  if (isRecord(value)) return mapValues(value, item => withBraces(item, variable))
  const braced = (_: string, name: string) => `\${${name}}`
  return typeof value === 'string' ? value.replace(variable, braced).replace(WINDOWS_VARIABLE, braced) : value
}

/** One server in this plugin's keys. Keys that no program is known to write are left in. */
export function translateServer(name: string, raw: Fields, file: Fields, source: ImportSource): Fields {
  const first = (keys: readonly string[]) => keys.map(key => raw[key]).find(Boolean)
  const [url, type] = [first(ADDRESS_KEYS), first(TYPE_KEYS)]
  // When its user changes a server's type, Cherry Studio keeps what was typed for the other one.
  const isRemote = url && (!raw.command || (type && type !== 'stdio'))
  // Xiaozhi's server takes an address for SSE unless it is told otherwise.
  const assumed = raw.httpUrl ? 'http' : source.name?.endsWith('mcp_server_settings.json') ? 'sse' : undefined
  const isDropped = (key: string) => TRANSLATED.includes(key) || (isRemote && PROGRAM_KEYS.includes(key))
  const server = {
    ...mapValues(raw, (value, key) => (isDropped(key) ? undefined : value)),
    ...(isRemote ? { url, type: type ?? assumed } : { type, env: envOf(raw) }),
    tools: toolsOf(name, raw, file),
    ...(isSwitchedOff(name, raw, file, source) && { disabled: true }),
    ...(Boolean(raw.API_ACCESS_TOKEN) && {
      headers: { ...fieldsIn(raw.headers), Authorization: `Bearer ${raw.API_ACCESS_TOKEN}` },
    }),
  }
  return withBraces(server, isUnder(source, /^\.gemini$/) ? GEMINI_VARIABLE : PLAIN_VARIABLE) as Fields
}
