import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import type { Env } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { type Fields, freeze, isRecord, mapValues } from '../core/values.ts'
import { allowed, effects, problems } from '../messages/config.ts'
import { type Halted, readChannels, readDevices, readServers } from './entries.ts'
import { KEYS } from './keys.ts'
import { keyPlace } from './place.ts'
import { defaultsOf, type Mistake, mustBe, readGiven } from './read.ts'
import { overlap } from './rules.ts'
import type { Config, GeneratedKey } from './types.ts'

export interface Layers {
  /** The `config` of the plugin's entry in DSH's `cordis.patch.yml`, as it came. */
  readonly row?: unknown
  readonly file?: Fields
  readonly env?: Env
  readonly generated?: Readonly<Record<GeneratedKey, string>>
}

export interface Settled {
  /** What applies. */
  readonly config: Config
  /** What was written: no generated secret is filled in, and nothing is switched off for a mistake elsewhere. */
  readonly written: Config
  /** The items that `endpoints`, `notify` and `mcpServers` were read from. */
  readonly raw: {
    readonly endpoints: readonly unknown[]
    readonly notify: readonly unknown[]
    readonly mcpServers: Fields
  }
  /** Whether the only device comes from `endpointUrl`. */
  readonly lone: boolean
  readonly mistakes: readonly Mistake[]
  readonly problems: Text[]
}

function expandHome(path: string): string {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path
}

function homeDirOf(given: string, env: Env): string {
  const dshHome = env.DSH_HOME?.trim() || '~/.dsh'
  return resolve(expandHome(given || env.DSH_XIAOZHI_HOME?.trim() || join(dshHome, 'dsh-xiaozhi')))
}

/** The file's headers go over the row's by name, in any letter case, and `null` takes one away. */
function mergeHeaders(below: unknown, above: unknown, raw: unknown): Fields {
  const named = new Set(Object.keys(isRecord(raw) ? raw : {}).map(name => name.toLowerCase()))
  const kept = mapValues(isRecord(below) ? below : {}, (value, name) =>
    named.has(name.toLowerCase()) ? undefined : value,
  )
  return { ...kept, ...(isRecord(above) ? above : {}) }
}

/** Defaults, then the row, then the file. It never throws: a mistake is reported and settles to what grants least. */
export function settle({ row, file = {}, env = {}, generated }: Layers): Settled {
  const inRow: Mistake[] = []
  const mistakes: Mistake[] = []
  const below = readGiven(KEYS, isRecord(row) ? row : {}, undefined, inRow)
  const above = readGiven(KEYS, { ...file, homeDir: null }, undefined, mistakes)
  if (!isRecord(row ?? {})) inRow.push(mustBe(keyPlace('config'), allowed.keysAndValues, row))
  for (const mistake of inRow) {
    const [key = ''] = mistake.path.split('.')
    if (key === 'endpointHeaders' || !Object.hasOwn(above, key)) mistakes.push(mistake)
  }
  // With the row or its homeDir unread, the limits that the owner set are unknown.
  const limitsUnknown = inRow.find(({ path }) => path === 'config' || path === 'homeDir')

  const merged = { ...defaultsOf(KEYS), ...below, ...above } as Config
  const listed = merged.endpoints.length > 0 || mistakes.some(({ path }) => path === 'endpoints')
  const lone = !listed && merged.endpointUrl !== ''
  const raw = {
    endpoints: lone ? [{ url: merged.endpointUrl }] : merged.endpoints,
    notify: merged.notify,
    mcpServers: merged.mcpServers,
  }
  const clash = overlap(merged.serverPath, `${merged.apiPathPrefix}/v1`)
  if (clash) {
    const mistake = mustBe(keyPlace('serverPath'), allowed.apartFromApi, [merged.serverPath, merged.apiPathPrefix])
    mistakes.push({ ...mistake, effect: effects.defaultPaths })
  }
  const halted: Halted = new Set()
  const written = freeze({
    ...merged,
    ...(clash && { serverPath: KEYS.serverPath.default, apiPathPrefix: KEYS.apiPathPrefix.default }),
    endpoints: readDevices(raw.endpoints, lone, halted, mistakes),
    endpointUrl: '',
    endpointHeaders: mergeHeaders(below.endpointHeaders, above.endpointHeaders, file.endpointHeaders),
    mcpServers: readServers(raw.mcpServers, halted, mistakes),
    notify: readChannels(raw.notify, halted, mistakes),
    homeDir: homeDirOf(merged.homeDir, env),
  } as Config)

  const config = freeze({
    ...written,
    enabled: written.enabled && !limitsUnknown,
    endpoints: written.endpoints.map(device => (halted.has(device) ? { ...device, disabled: true } : device)),
    mcpServers: mapValues(written.mcpServers, server => (halted.has(server) ? { ...server, disabled: true } : server)),
    notify: written.notify.map(channel => (halted.has(channel) ? { ...channel, on: [] } : channel)),
    apiKey: written.apiKey || (generated?.apiKey ?? ''),
    serverToken: written.serverToken || (generated?.serverToken ?? ''),
    modelscope: { apiKey: written.modelscope.apiKey || (env.MODELSCOPE_API_TOKEN?.trim() ?? '') },
    reconnectMaxMs: Math.max(written.reconnectMaxMs, written.reconnectMinMs),
    defaultCwd: expandHome(written.defaultCwd),
  })
  const warnings = mistakes.map(mistake => {
    const effect = mistake === limitsUnknown ? effects.pluginOff : (mistake.effect ?? effects.ignored)
    return problems[inRow.includes(mistake) ? 'inRow' : 'inFile'](mistake.text, effect)
  })
  if (!config.serverPath.includes('/mcp/')) warnings.push(problems.pathWithoutMcp)
  return { config, written, raw, lone, mistakes, problems: warnings }
}
