import { Failure } from '../core/failure.ts'
import type { Env } from '../core/secrets/index.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { duplicateAddress, mistakes } from '../messages/config.ts'
import { tokenIdentity } from './address.ts'
import { isEntryKey, same } from './edits.ts'
import { KEYS, type Key } from './keys.ts'
import { mask } from './mask.ts'
import { patchList, patchObject, patchServers } from './patch-entries.ts'
import { invalidAt, keyPlace, listPlace } from './place.ts'
import { type Mistake, readGiven, readOrRefuse } from './read.ts'
import { CHANNEL, DEVICE, SERVER, type Shape } from './schema.ts'
import { type Settled, settle } from './settle.ts'
import type { Patch } from './types.ts'
import { guardGlobalHeaders, unmask } from './unmask.ts'

/** They come back with a masked config, and the file holds neither. */
const SHOWN_ONLY = ['homeDir', '_secrets']

/** The headers that differ from the row's, with `null` for each of the row's that is gone. */
function headerChanges(wanted: Fields, below: Fields): Fields {
  const names = Object.keys(wanted).map(name => name.toLowerCase())
  return {
    ...mapValues(wanted, (value, name) => (own(below, name) === value ? undefined : value)),
    ...mapValues(below, (_, name) => (names.includes(name.toLowerCase()) ? undefined : null)),
  }
}

function patchKey(key: Key, sent: unknown, file: Fields, now: Settled, below: Settled): unknown {
  const shape: Shape = KEYS[key]
  const place = keyPlace(key)
  const old = now.written[key]
  if (isEntryKey(key)) {
    const entries = readOrRefuse(shape, sent, place)
    // Entries of the wrong shape show as none. Writing over them would lose what the owner typed.
    const mistake = now.mistakes.find(({ path, found }) => path === key && found === file[key])
    if (mistake && same(entries, old)) return file[key]
    if (mistake) throw new Failure('settingInvalid', mistake)
    return key === 'mcpServers' ? patchServers(entries as Fields, now) : patchList(key, entries as unknown[], now)
  }
  const wanted = unmask(shape, sent, old, place)
  if (shape.properties) return patchObject(shape, file[key], old as object, wanted, place)
  if (wanted === '' && shape.rule === 'route') return undefined
  if (key !== 'endpointHeaders') return readOrRefuse(shape, wanted, place)
  return same(wanted, old) ? file[key] : headerChanges(readOrRefuse(shape, wanted, place) as Fields, below.written[key])
}

/** Turns `endpointUrl`, in the patch or alone in the file, into a change of the device list. */
function withDeviceList({ endpointUrl, ...patch }: Patch, file: Fields, now: Settled): Patch {
  const devices = now.written.endpoints
  if (endpointUrl && !(Array.isArray(patch.endpoints) && patch.endpoints.length > 0)) {
    const url = readOrRefuse(KEYS.endpointUrl, endpointUrl, keyPlace('endpointUrl'))
    if (devices.length > 1) throw new Failure('settingInvalid', { path: 'endpointUrl', text: mistakes.severalDevices })
    // Masked, so that its headers are refused for another host like any that the page sends back.
    return { ...patch, endpoints: [{ ...(mask(DEVICE, devices[0]) as Fields), url }] }
  }
  if (!now.lone || !file.endpointUrl || patch.endpoints !== undefined) return patch
  return { ...patch, endpoints: endpointUrl === null ? null : devices }
}

/** Leaves out each key that says what the layers below say. */
function withoutRedundantKeys(file: Fields, next: Settled, below: Settled, row: unknown): Fields {
  const known = Object.keys({ ...DEVICE.properties, ...SERVER.properties, ...CHANNEL.properties })
  const isRedundant = (key: string) => {
    if (!Object.hasOwn(KEYS, key) || key === 'homeDir') return false
    if (next.mistakes.some(({ path }) => path.split(/[.[]/)[0] === key)) return false
    // What is written shows as the default while the two paths clash, and a list may be hiding an address.
    if (key === 'apiPathPrefix' && file[key] && file[key] !== below.written[key]) return false
    if (key === 'endpoints' && file.endpointUrl) return false
    if (key === 'endpointUrl') {
      return !file[key] && (next.written.endpoints.length > 0 || !(isRecord(row) && row[key]))
    }
    // Keys of someone else's may lie within these.
    if (isEntryKey(key)) {
      const plain = (entry: unknown) => Object.keys(entry ?? {}).every(name => known.includes(name))
      if (!same(next.raw[key], below.raw[key]) && !Object.values(next.raw[key]).every(plain)) return false
    } else if (key === 'modelscope' && Object.keys(file[key] ?? {}).some(name => name !== 'apiKey')) return false
    return same(next.written[key as Key], below.written[key as Key])
  }
  const kept = mapValues(file, (value, key) => (isRedundant(key) ? undefined : value))
  // Without the key itself, a misspelling of it would count again.
  const needed = readGiven(KEYS, kept, undefined, [])
  return mapValues(file, (value, key) => (Object.hasOwn(kept, key) || Object.hasOwn(needed, key) ? value : undefined))
}

/** Throws for a mistake that the file did not have before. */
function refuseNewMistakes(now: Settled, next: Settled, below: Settled): void {
  // Devices move up when one is removed.
  const keyOf = ({ path, found }: Mistake) =>
    JSON.stringify([path.replace('endpointUrl', 'endpoints.url').replace(/\[\d+\]/, ''), found])
  const known = new Set([...now.mistakes, ...below.mistakes].map(keyOf))
  const mistake = next.mistakes.find(candidate => !known.has(keyOf(candidate)))
  if (mistake) throw new Failure('settingInvalid', mistake)
}

/** Throws if a new or changed address is the access point of another device. */
function refuseNewDuplicates(now: Settled, next: Settled): void {
  const urls = new Map(now.written.endpoints.map(({ id, url }) => [id, url]))
  const devices = next.written.endpoints
  const twins = Map.groupBy(devices, ({ url }) => tokenIdentity(url))
  for (const [index, device] of [...devices.entries()].reverse()) {
    if (!device.url || urls.get(device.id) === device.url) continue
    const twin = twins.get(tokenIdentity(device.url))?.find(other => other !== device)
    if (!twin) continue
    const { path, name } = listPlace('endpoints', index, device)
    throw invalidAt({ path: `${path}.url`, name }, duplicateAddress(twin.name || twin.id))
  }
}

/**
 * What settings.json holds after a patch. A new mistake is refused; one that was there stays as it was written, so
 * that it neither blocks other changes nor is settled for good.
 */
export function applyPatch(sent: Patch, file: Fields, layers: { row: unknown; env: Env }): Fields {
  if (!isRecord(sent)) throw new Failure('settingInvalid', { path: '', text: mistakes.notAnObject })
  const below = settle(layers)
  const now = settle({ ...layers, file })
  const patch = withDeviceList(JSON.parse(JSON.stringify(sent)), file, now)
  const changed = { ...file }
  for (const [key, value] of Object.entries(patch)) {
    if (SHOWN_ONLY.includes(key)) continue
    if (!Object.hasOwn(KEYS, key)) throw new Failure('settingInvalid', { path: key, text: mistakes.unknownKey(key) })
    changed[key] = value === null ? undefined : patchKey(key as Key, value, file, now, below)
  }
  // An empty list falls back on `endpointUrl`, so removing the last device must blank an address in a layer below.
  if (patch.endpoints === null) changed.endpointUrl = undefined
  else if (same(changed.endpoints, []) && patch.endpoints) changed.endpointUrl = ''
  else if (patch.endpoints && !(Array.isArray(file.endpoints) && file.endpoints.length > 0))
    changed.endpointUrl = undefined

  const whole = mapValues(changed, value => value)
  const next = settle({ ...layers, file: whole })
  refuseNewMistakes(now, next, below)
  refuseNewDuplicates(now, next)
  if (patch.endpoints) guardGlobalHeaders(now.written, next.written, patch.endpointHeaders)
  return withoutRedundantKeys(whole, next, below, layers.row)
}
