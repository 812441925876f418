import { isDeepStrictEqual } from 'node:util'
import {
  flagBefore,
  hasMask,
  joinUrl,
  MASK,
  maskArgs,
  maskText,
  maskUrl,
  splitPair,
  splitUrl,
  URL_IN_TEXT,
  URL_MASK,
} from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { text } from '../core/text.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { parseAddress } from './address.ts'
import { deviceFields } from './entries.ts'
import { ConfigError } from './error.ts'
import { KEYS } from './keys.ts'
import { mask, shapeWithin } from './mask.ts'
import { DEVICE, SERVER, type Shape } from './schema.ts'
import type { Config, Device, ServerConfig } from './types.ts'

const NOT_STORED = text('没有与它对应的已存密钥', 'no stored secret belongs to it')
const MOVED = text(
  '主机或命令变了，已存的密钥不会交给新的一方',
  'the host or the command has changed, and a stored secret is not handed to a new one',
)

function refusal(path: string, why: Text): ConfigError {
  const message = text(
    `${path} 里还是掩码，但${why.zh}。请重新填写完整的值。`,
    `${path} still holds a mask, but ${why.en}. Enter the whole value again.`,
  )
  return new ConfigError('MASK', path, message)
}

/** The scheme counts too: a secret for wss:// must not go out over ws://. */
function originOf(url: unknown): string {
  const { scheme, host } = splitUrl(String(url ?? '').trim())
  return URL.parse(scheme + host)?.origin ?? scheme + host
}

/** The stored text of each masked part, so that a path or a query can be edited around its secret. */
function restoreUrl(sent: string, stored: string): string {
  if (sent === maskUrl(stored)) return stored
  const [parts, old] = [splitUrl(sent), splitUrl(stored)]
  const hidden = splitUrl(maskUrl(stored)).segments
  const segments = old.segments.filter((_, at) => hidden[at] === URL_MASK)
  const pairs = Map.groupBy(old.pairs, pair => splitPair(pair)[0] + URL_MASK)
  return joinUrl({
    ...parts,
    user: (parts.user === `${URL_MASK}@` && old.user) || parts.user,
    segments: parts.segments.map(segment => (segment === URL_MASK && segments.shift()) || segment),
    pairs: parts.pairs.map(pair => pairs.get(pair)?.shift() ?? pair),
    fragment: (parts.fragment === `#${URL_MASK}` && old.fragment) || parts.fragment,
  })
}

/** A masked argument stands for the stored one that looks the same behind the same flag. */
function restoreArgs(sent: readonly unknown[], stored: readonly string[]): unknown[] {
  const keyOf = (args: readonly string[], at: number) => `${args[at] === MASK ? flagBefore(args, at) : ''} ${args[at]}`
  const [shown, given] = [maskArgs(stored), sent.map(String)]
  const originals = Map.groupBy(stored, (_, at) => keyOf(shown, at))
  const places = Map.groupBy([...given.keys()], at => keyOf(given, at))
  return sent.map((arg, at) => {
    const [olds, ats = []] = [originals.get(keyOf(given, at)), places.get(keyOf(given, at))]
    // With one of two equal masks gone, there is no telling which secret is meant.
    return olds?.length === ats.length ? olds[ats.indexOf(at)] : arg
  })
}

/** `sent` with each mask replaced by what it stands for in `stored`. With no `stored`, a mask is refused for `why`. */
export function unmask(
  shape: Shape | undefined,
  sent: unknown,
  stored: unknown,
  path: string,
  why = NOT_STORED,
): unknown {
  if ((shape?.secret === 'value' || shape?.secret === 'pin') && typeof sent === 'string' && sent.includes(MASK)) {
    if (sent.trim() === MASK && stored) return stored
    throw refusal(path, why)
  }
  if (shape?.secret === 'url' && typeof sent === 'string' && hasMask(sent)) {
    const url = restoreUrl(sent.trim(), String(stored ?? ''))
    if (url === stored || !hasMask(url)) return url
    throw refusal(path, why)
  }
  if ((shape?.secret === 'webhook' || shape?.secret === 'text') && typeof sent === 'string' && hasMask(sent)) {
    if (stored && sent.trim() === mask(shape, stored)) return stored
    throw refusal(path, why)
  }
  if (shape?.items?.properties && Array.isArray(sent)) {
    const olds = (stored ?? []) as Fields[]
    return sent.map((item, index) => {
      const old = olds.find(({ id, url }) => id === item?.id && originOf(url) === originOf(item.url))
      return unmask(shape.items, item, old, `${path}[${index}]`, why)
    })
  }
  if (shape?.secret === 'args' && Array.isArray(sent)) {
    const old = (stored ?? []) as string[]
    const args = restoreArgs(sent, old)
    const masked = (arg: string) => arg.includes(MASK) || (arg.includes('://') && hasMask(arg))
    if (!args.some(arg => typeof arg === 'string' && masked(arg) && !old.includes(arg))) return args
    throw refusal(path, why)
  }
  if (!shape || !isRecord(sent)) return sent
  const olds = isRecord(stored) ? stored : {}
  return mapValues(sent, (value, name) => {
    const twin = shape.rule === 'headers' && Object.keys(olds).find(old => old.toLowerCase() === name.toLowerCase())
    const old = own(olds, name) ?? own(olds, twin || name)
    return unmask(shapeWithin(shape, name), value, old, `${path}.${name}`, why)
  })
}

/** An entry of a patch with its secrets in clear, and the stored entry that it changes. */
export interface Edit<T> {
  readonly wanted: unknown
  readonly old?: T
}

/** Devices are matched by id. One with no id is matched by its address, masked or whole, if that is unambiguous. */
export function unmaskDevices(list: readonly unknown[], stored: readonly Device[]): Edit<Device>[] {
  const items = list.map(deviceFields)
  const ids = new Set(items.map(item => isRecord(item) && item.id))
  const free = new Set(stored)
  return items.map((sent, index) => {
    if (!isRecord(sent)) return { wanted: sent }
    const matches = [...free].filter(({ id, url }) =>
      sent.id ? id === sent.id : !ids.has(id) && (url === sent.url || maskUrl(url) === sent.url),
    )
    const old = matches.length === 1 ? matches[0] : undefined
    if (old) free.delete(old)
    const pasted = parseAddress(String(sent.url))
    const moved = old && originOf(pasted.ok ? pasted.url : sent.url) !== originOf(old.url)
    // A row that had no address yet has no host to be tied to.
    const usable = moved && old.url && sent.url !== maskUrl(old.url) ? undefined : old
    return { old, wanted: unmask(DEVICE, sent, usable, `endpoints[${index}]`, moved ? MOVED : NOT_STORED) }
  })
}

/** A program such as mcp-remote passes its secrets on to the address in its arguments. */
function namesNewHost(sent: unknown, stored: readonly string[]): boolean {
  const hostsIn = (args: readonly unknown[]) =>
    (args.join(' ').match(URL_IN_TEXT) ?? []).map(splitUrl).map(({ scheme, host }) => scheme + host)
  const known = hostsIn([...stored, ...maskArgs(stored)])
  return Array.isArray(sent) && hostsIn(sent).some(host => !known.includes(host))
}

/** Servers are matched by name. One that was only renamed is matched by all the rest. */
export function unmaskServers(servers: Fields, stored: Config['mcpServers']): Record<string, Edit<ServerConfig>> {
  const removed = Object.entries(stored).filter(([name]) => !Object.hasOwn(servers, name))
  const peerOf = ({ command, url }: { command?: unknown; url?: unknown }) => command || originOf(url)
  return mapValues(servers, (sent, name) => {
    if (sent === null) return undefined
    const renamed = removed.filter(([, server]) => isDeepStrictEqual(mask(SERVER, server), sent))
    const old = own(stored, name) ?? (renamed.length === 1 ? renamed[0]?.[1] : undefined)
    const moved =
      old &&
      isRecord(sent) &&
      (peerOf(sent) !== peerOf({ command: maskText(old.command ?? ''), url: maskUrl(old.url ?? '') }) ||
        namesNewHost(sent.args, old.args))
    return {
      old,
      wanted: unmask(SERVER, sent, moved ? undefined : old, `mcpServers.${name}`, moved ? MOVED : NOT_STORED),
    }
  })
}

/** Global headers go to every device, so a host that no device had gets only those that this save spells out. */
export function guardGlobalHeaders(before: Config, after: Config, sent: unknown): void {
  const origins = new Set(before.endpoints.filter(({ url }) => url).map(({ url }) => originOf(url)))
  const shown = mask(KEYS.endpointHeaders, after.endpointHeaders) as Fields
  const kept = Object.keys(shown).filter(name => {
    const given = isRecord(sent) ? own(sent, name) : undefined
    return shown[name] && (given === undefined || String(given).includes(MASK))
  })
  for (const { url, headers } of after.endpoints) {
    if (!url || origins.size === 0 || origins.has(originOf(url))) continue
    const replaced = Object.keys(headers).map(name => name.toLowerCase())
    const name = kept.find(header => !replaced.includes(header.toLowerCase()))
    if (!name) continue
    const message = text(
      `全局请求头 ${name} 已存的值会发给新的主机 ${originOf(url)}，所以没有保存。请在设置页添加这台设备，并在同一次保存里重新填写或删除这个请求头。`,
      `The stored value of the global header ${name} would go to the new host ${originOf(url)}, so nothing was saved. Add the device on the settings page, and in the same save enter the header again or delete it.`,
    )
    throw new ConfigError('MASK', `endpointHeaders.${name}`, message)
  }
}
