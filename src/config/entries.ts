import { hash } from 'node:crypto'
import type { Text } from '../core/text.ts'
import { type Fields, isRecord, mapValues } from '../core/values.ts'
import { allowed, effects, mistakes } from '../messages/config.ts'
import { parseAddress } from './address.ts'
import type { ListKey } from './edits.ts'
import { keyPlace, listPlace, type Place, placeWithin, serverPlace } from './place.ts'
import { defaultsOf, type Mistake, mustBe, read } from './read.ts'
import { CHANNEL, DEVICE, MAX_CHANNELS, MAX_DEVICES, MAX_SERVERS, SERVER, type Shape } from './schema.ts'
import type { ChannelConfig, Device, ServerConfig } from './types.ts'

/** Collects the devices, servers and channels that must not run as they are written. */
export type Halted = Set<Device | ServerConfig | ChannelConfig>

/** The id of an entry that has none written. */
export function idFor(key: ListKey, url: string): string {
  return `${key === 'notify' ? 'ch' : 'ep'}-${url ? hash('sha256', url).slice(0, 8) : 'new'}`
}

/** A bare address in a list is an entry too. */
export function entryFields(raw: unknown): unknown {
  return typeof raw === 'string' ? { url: raw } : raw
}

function claimId(wanted: string, taken: Set<string>): string {
  let id = wanted
  for (let repeat = 2; taken.has(id); repeat++) id = `${wanted}-${repeat}`
  taken.add(id)
  return id
}

function readEntry(shape: Shape, raw: unknown, place: Place, out: Mistake[]): Fields {
  return (read(shape, raw, place, out) as Fields | undefined) ?? defaultsOf(shape.properties ?? {})
}

function checkCount(key: string, count: number, limit: number, out: Mistake[]): void {
  if (count <= limit) return
  out.push({
    path: key,
    found: count,
    text: mistakes.tooMany(keyPlace(key).name, count, limit),
    effect: effects.pastLimit,
  })
}

function checkHttpAddress(url: string, place: Place, out: Mistake[]): void {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? '')) return
  out.push(mustBe(placeWithin(place, 'url', SERVER.properties.url), allowed.httpAddress, url))
}

const withEffect = (found: readonly Mistake[], effect: Text) => found.map(mistake => ({ ...mistake, effect }))

/** One device for each item, in order. `lone` says that the only item is `endpointUrl`. */
export function readDevices(list: readonly unknown[], lone: boolean, halted: Halted, out: Mistake[]): Device[] {
  checkCount('endpoints', list.length, MAX_DEVICES, out)
  const ids = new Set<string>()
  return list.map((raw, index) => {
    const place = listPlace('endpoints', index, raw)
    const given = readEntry(DEVICE, entryFields(raw), place, out) as Device
    const address = parseAddress(given.url)
    const url = address.ok ? address.url : given.url
    const device = { ...given, id: claimId(given.id || idFor('endpoints', url), ids), url }
    if (!address.ok || index >= MAX_DEVICES) halted.add(device)
    // A row that is still waiting for its address is no mistake.
    if (!address.ok && address.reason !== 'empty') {
      const { path, name } = lone ? keyPlace('endpointUrl') : placeWithin(place, 'url', DEVICE.properties.url)
      out.push({ path, found: url, text: mistakes.at(name, address.text), effect: effects.notDialled })
    }
    return device
  })
}

export function readServer(raw: unknown, place: Place, out: Mistake[]): ServerConfig {
  const before = out.length
  const named = isRecord(raw) ? { ...raw, type: raw.type ?? raw.transportType } : raw
  const given = readEntry(SERVER, named, place, out) as Partial<ServerConfig>
  const { command = '', url = '' } = given
  if (command || !url) {
    if (!command && out.length === before) {
      out.push({ path: place.path, found: raw, text: mistakes.noCommandOrUrl(place.name) })
    } else if ([command, given.cwd, given.args].join().includes('\0')) {
      out.push(mustBe(place, allowed.command, raw))
    }
    return { ...given, type: 'stdio', command } as ServerConfig
  }
  checkHttpAddress(url, place, out)
  const implied = /\/sse\/?$/.test(URL.parse(url)?.pathname ?? '') ? 'sse' : 'http'
  return { ...given, type: given.type && given.type !== 'stdio' ? given.type : implied } as ServerConfig
}

export function readServers(servers: Fields, halted: Halted, out: Mistake[]): Record<string, ServerConfig> {
  const names = Object.keys(servers)
  checkCount('mcpServers', names.length, MAX_SERVERS, out)
  return mapValues(servers, (raw, name) => {
    const found: Mistake[] = []
    const server = readServer(raw, serverPlace(name), found)
    if (!name.trim()) found.push(mustBe(keyPlace('mcpServers'), allowed.namedServers, name))
    if (found.length > 0 || names.indexOf(name) >= MAX_SERVERS) halted.add(server)
    out.push(...withEffect(found, effects.notStarted))
    return server
  })
}

export function readChannels(list: readonly unknown[], halted: Halted, out: Mistake[]): ChannelConfig[] {
  checkCount('notify', list.length, MAX_CHANNELS, out)
  const ids = new Set<string>()
  return list.map((raw, index) => {
    const found: Mistake[] = []
    const place = listPlace('notify', index, raw)
    const given = readEntry(CHANNEL, entryFields(raw), place, found) as ChannelConfig
    checkHttpAddress(given.url, place, found)
    const channel = { ...given, id: claimId(given.id || idFor('notify', given.url), ids) }
    if (found.length > 0 || index >= MAX_CHANNELS) halted.add(channel)
    out.push(...withEffect(found, effects.noNotices))
    return channel
  })
}
