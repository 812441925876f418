import { Failure } from '../core/failure.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { addressFaults } from '../messages/config.ts'
import { parseAddress } from './address.ts'
import { type ListKey, same } from './edits.ts'
import { entryFields, idFor, readServer } from './entries.ts'
import { KEYS } from './keys.ts'
import { mask } from './mask.ts'
import { invalidAt, listPlace, type Place, placeWithin, serverPlace } from './place.ts'
import { mustBe, readOrRefuse } from './read.ts'
import { allowedBy } from './rules.ts'
import { SERVER, type Shape } from './schema.ts'
import type { Settled } from './settle.ts'
import { unmaskEntry } from './unmask.ts'

/** `raw` with the properties in which `wanted` differs from `old`. The rest stay as written, unknown ones included. */
export function patchObject(
  shape: Shape,
  raw: unknown,
  old: object | undefined,
  wanted: unknown,
  place: Place,
): Fields {
  if (!isRecord(wanted)) return readOrRefuse(shape, wanted, place) as never
  return mapValues({ ...(isRecord(raw) && raw), ...wanted }, (value, key) => {
    const property = own(shape.properties, key)
    if (!property) return value
    const [written, before] = [isRecord(raw) ? raw[key] : undefined, old ? (old as Fields)[key] : property.default]
    const given = wanted[key] ?? property.default
    if (same(given, before)) return written
    const inner = placeWithin(place, key, property)
    const settled = given === undefined ? given : readOrRefuse(property, given, inner)
    if (typeof settled === 'number' && settled !== Number(given)) {
      throw new Failure('settingInvalid', mustBe(inner, allowedBy(property), given))
    }
    // With nothing written, `before` came from a misspelt key, which only the right one overrules.
    return same(settled, property.default) && written !== undefined ? undefined : settled
  })
}

/** Devices and channels are matched by id. One with no id is matched by its address, if that is unambiguous. */
export function patchList(key: ListKey, list: readonly unknown[], now: Settled): unknown[] {
  const shape = KEYS[key].items
  const stored: readonly (Fields & { id: string; url: string })[] = now.written[key]
  const ids = new Set(list.map(item => isRecord(item) && item.id))
  const free = new Set(stored)
  return list.map(entryFields).map((sent, index) => {
    const { id: sentId, url: sentUrl } = isRecord(sent) ? sent : ({} as Fields)
    const matches = [...free].filter(({ id, url }) =>
      sentId ? id === sentId : !ids.has(id) && [url, mask(shape.properties.url, url)].includes(sentUrl),
    )
    const old = matches.length === 1 ? matches[0] : undefined
    if (old) free.delete(old)
    const place = listPlace(key, index, sent)
    const raw = old && now.raw[key][stored.indexOf(old)]
    const wanted = unmaskEntry(shape, sent, old, place)
    const entry = patchObject(shape, entryFields(raw), old, wanted, place)
    // An id that comes from the address must be written down before the address can change.
    const keepsId = entry.id || (old?.id === idFor(key, old?.url ?? '') && !(now.lone && key === 'endpoints'))
    if (old && same(wanted, old) && keepsId) return raw

    const address = key === 'endpoints' ? parseAddress(String(entry.url ?? '')) : undefined
    if (address?.ok === false && address.reason === 'empty' && old?.url) {
      throw invalidAt(placeWithin(place, 'url', shape.properties.url), addressFaults.empty)
    }
    const url = address?.ok ? address.url : String(entry.url ?? '')
    const { id = old?.id ?? idFor(key, url), ...rest } = entry
    return { id, ...rest, url }
  })
}

/** Servers are matched by name. One that was only renamed is matched by all the rest. */
export function patchServers(servers: Fields, now: Settled): Fields {
  const stored = now.written.mcpServers
  const removed = Object.keys(stored).filter(name => !Object.hasOwn(servers, name))
  return mapValues(servers, (sent, name) => {
    if (sent === null) return undefined
    const renamed = removed.filter(other => same(mask(SERVER, stored[other]), sent))
    const oldName = Object.hasOwn(stored, name) || renamed.length !== 1 ? name : String(renamed[0])
    const [old, raw] = [own(stored, oldName), own(now.raw.mcpServers, oldName)]
    const place = serverPlace(name)
    const wanted = unmaskEntry(SERVER, sent, old, place)
    if (old && same(wanted, old)) return raw
    const server = patchObject(SERVER, raw, old, wanted, place)
    const { type } = readServer(wanted, place, [])
    return readServer(server, place, []).type === type ? server : { ...server, type }
  })
}
