import { isDeepStrictEqual as same } from 'node:util'
import { text } from '../core/text.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { duplicateOf, parseAddress, tokenIdentity } from './address.ts'
import { deviceFields, idOf, readServer } from './entries.ts'
import { ConfigError } from './error.ts'
import { KEYS, type Key } from './keys.ts'
import { mask } from './mask.ts'
import { type Mistake, read, readGiven } from './read.ts'
import { DEVICE, SERVER, type Shape } from './schema.ts'
import { type Env, type Settled, settle } from './settle.ts'
import type { Device, Patch } from './types.ts'
import { guardGlobalHeaders, unmask, unmaskDevices, unmaskServers } from './unmask.ts'

const SHAPES: Readonly<Record<string, Shape>> = KEYS
/** They come back with a masked config, and the file holds neither. */
const SHOWN_ONLY = ['homeDir', '_secrets']

/** The value as it is stored, or a refusal. */
function checked(shape: Shape, value: unknown, path: string): unknown {
  const mistakes: Mistake[] = []
  const settled = read(shape, value, path, mistakes)
  if (mistakes[0]) throw new ConfigError('INVALID', mistakes[0].path, mistakes[0].text)
  return settled
}

/** `raw` with the properties in which `wanted` differs from `old`. The rest stay as written, unknown ones included. */
function merge(shape: Shape, raw: unknown, old: object | undefined, wanted: unknown, path: string): Fields {
  if (!isRecord(wanted)) return checked(shape, wanted, path) as never
  const properties = shape.properties ?? {}
  const merged = { ...(isRecord(raw) && raw), ...wanted }
  return mapValues(merged, (value, key) => {
    const property = own(properties, key)
    if (!property) return value
    const [written, before] = [isRecord(raw) ? raw[key] : undefined, old ? (old as Fields)[key] : property.default]
    const given = wanted[key] ?? property.default
    if (same(given, before)) return written
    const settled = given === undefined ? given : checked(property, given, `${path}.${key}`)
    // With nothing written, `before` came from a misspelt key, which only the right one overrules.
    return same(settled, property.default) && written !== undefined ? undefined : settled
  })
}

function editDevices(list: readonly unknown[], now: Settled): unknown[] {
  return unmaskDevices(list, now.written.endpoints).map(({ wanted, old }, index) => {
    const raw = old && now.raw.endpoints[now.written.endpoints.indexOf(old)]
    const device = merge(DEVICE, deviceFields(raw), old, wanted, `endpoints[${index}]`)
    // An id that comes from the address must be written down before the address can change.
    if (old && same(wanted, old) && (device.id || (!now.lone && old.id === idOf(old.url)))) return raw
    const address = parseAddress(String(device.url ?? ''))
    const url = address.ok ? address.url : (device.url ?? '')
    const { id = old?.id ?? idOf(String(url)), ...rest } = device
    return { id, ...rest, url }
  })
}

function editServers(servers: Fields, now: Settled): Fields {
  const raws = new Map(Object.entries(now.written.mcpServers).map(([name, old]) => [old, now.raw.mcpServers[name]]))
  return mapValues(unmaskServers(servers, now.written.mcpServers), ({ wanted, old }, name) => {
    const raw = old && raws.get(old)
    if (old && same(wanted, old)) return raw
    const server = merge(SERVER, raw, old, wanted, `mcpServers.${name}`)
    const { type } = readServer(wanted, name, [])
    return readServer(server, name, []).type === type ? server : { ...server, type }
  })
}

/** The headers that differ from the row's, with `null` for each of the row's that is gone. */
function headerChanges(wanted: Fields, below: Fields): Fields {
  const names = Object.keys(wanted).map(name => name.toLowerCase())
  return {
    ...mapValues(wanted, (value, name) => (own(below, name) === value ? undefined : value)),
    ...mapValues(below, (_, name) => (names.includes(name.toLowerCase()) ? undefined : null)),
  }
}

function edit(key: Key, sent: unknown, file: Fields, now: Settled, below: Settled): unknown {
  const shape: Shape = KEYS[key]
  const old = now.written[key]
  if (key === 'endpoints' || key === 'mcpServers') {
    const entries = checked(shape, sent, key)
    // Entries of the wrong shape show as none. Writing over them would lose what the owner typed.
    const mistake = now.mistakes.find(({ path, found }) => path === key && found === file[key])
    if (mistake && same(entries, old)) return file[key]
    if (mistake) throw new ConfigError('INVALID', key, mistake.text)
    return Array.isArray(entries) ? editDevices(entries, now) : editServers(entries as Fields, now)
  }
  const wanted = unmask(shape, sent, old, key)
  if (shape.properties) return merge(shape, file[key], old as object, wanted, key)
  if (key !== 'endpointHeaders')
    return wanted === '' && shape.rule === 'route' ? undefined : checked(shape, wanted, key)
  return same(wanted, old) ? file[key] : headerChanges(checked(shape, wanted, key) as Fields, below.written[key])
}

/** Turns `endpointUrl`, in the patch or alone in the file, into a change of the device list. */
function withDeviceList({ endpointUrl, ...patch }: Patch, file: Fields, now: Settled): Patch {
  const devices = now.written.endpoints
  if (endpointUrl && !(Array.isArray(patch.endpoints) && patch.endpoints.length > 0)) {
    const url = checked(KEYS.endpointUrl, endpointUrl, 'endpointUrl')
    if (devices.length < 2) return { ...patch, endpoints: [{ ...devices[0], headers: maskedHeaders(devices[0]), url }] }
    const message = text(
      '已经有多台设备，请修改 endpoints。',
      'There are several devices, so change endpoints instead.',
    )
    throw new ConfigError('INVALID', 'endpointUrl', message)
  }
  if (!now.lone || !file.endpointUrl || patch.endpoints !== undefined) return patch
  return { ...patch, endpoints: endpointUrl === null ? null : devices }
}

/** Masked, so that they are refused for another host like any that the page sends back. */
function maskedHeaders(device: Device | undefined): unknown {
  return mask(DEVICE.properties.headers, device?.headers ?? {})
}

/** Leaves out each key that says what the layers below say. */
function differences(file: Fields, next: Settled, below: Settled, row: unknown): Fields {
  const known = Object.keys({ ...DEVICE.properties, ...SERVER.properties })
  const isIdle = (key: string) => {
    if (!Object.hasOwn(KEYS, key) || key === 'homeDir') return false
    if (next.mistakes.some(({ path }) => path.split(/[.[]/)[0] === key)) return false
    // What is written shows as the default while the two paths clash, and a list may be hiding an address.
    if (key === 'apiPathPrefix' && file[key] && file[key] !== below.written[key]) return false
    if (key === 'endpoints' && file.endpointUrl) return false
    if (key === 'endpointUrl') {
      return !file[key] && (next.written.endpoints.length > 0 || !(isRecord(row) && row[key]))
    }
    // Keys of someone else's may lie within these.
    if (key === 'endpoints' || key === 'mcpServers') {
      const plain = (entry: unknown) => Object.keys(entry ?? {}).every(name => known.includes(name))
      if (!same(next.raw[key], below.raw[key]) && !Object.values(next.raw[key]).every(plain)) return false
    } else if (key === 'modelscope' && Object.keys(file[key] ?? {}).some(name => name !== 'apiKey')) return false
    return same(next.written[key as Key], below.written[key as Key])
  }
  const kept = mapValues(file, (value, key) => (isIdle(key) ? undefined : value))
  // Without the key itself, a misspelling of it would count again.
  const needed = readGiven(KEYS, kept, '', [])
  return mapValues(file, (value, key) => (Object.hasOwn(kept, key) || Object.hasOwn(needed, key) ? value : undefined))
}

function refuseNewMistakes(now: Settled, next: Settled, below: Settled): void {
  // Devices move up when one is removed.
  const keyOf = ({ path, found }: Mistake) =>
    JSON.stringify([path.replace('endpointUrl', 'endpoints.url').replace(/\[\d+\]/, ''), found])
  const known = new Set([...now.mistakes, ...below.mistakes].map(keyOf))
  const mistake = next.mistakes.find(candidate => !known.has(keyOf(candidate)))
  if (mistake) throw new ConfigError('INVALID', mistake.path, mistake.text)

  const urls = new Map(now.written.endpoints.map(({ id, url }) => [id, url]))
  const devices = next.written.endpoints
  const twins = Map.groupBy(devices, ({ url }) => tokenIdentity(url))
  for (const [index, device] of [...devices.entries()].reverse()) {
    if (!device.url || urls.get(device.id) === device.url) continue
    const twin = twins.get(tokenIdentity(device.url))?.find(other => other !== device)
    if (twin) throw new ConfigError('INVALID', `endpoints[${index}].url`, duplicateOf(twin))
  }
}

/**
 * What settings.json holds after a patch. A new mistake is refused; one that was there stays as it was written, so
 * that it neither blocks other changes nor is settled for good.
 */
export function applyPatch(sent: Patch, file: Fields, layers: { row: unknown; env: Env }): Fields {
  if (!isRecord(sent)) {
    throw new ConfigError('INVALID', '', text('要保存的内容必须是一个对象。', 'The changes must be an object.'))
  }
  const below = settle(layers)
  const now = settle({ ...layers, file })
  const patch = withDeviceList(JSON.parse(JSON.stringify(sent)), file, now)
  const changed = { ...file }
  for (const [key, value] of Object.entries(patch)) {
    if (SHOWN_ONLY.includes(key)) continue
    if (!own(SHAPES, key))
      throw new ConfigError('INVALID', key, text(`没有 ${key} 这一项。`, `There is no key ${key}.`))
    changed[key] = value === null ? undefined : edit(key as Key, value, file, now, below)
  }
  if (patch.endpoints === null) changed.endpointUrl = undefined
  else if (same(changed.endpoints, []) && patch.endpoints) changed.endpointUrl = ''
  else if (patch.endpoints && !(Array.isArray(file.endpoints) && file.endpoints.length > 0))
    changed.endpointUrl = undefined

  const whole = mapValues(changed, value => value)
  const next = settle({ ...layers, file: whole })
  refuseNewMistakes(now, next, below)
  if (patch.endpoints) guardGlobalHeaders(now.written, next.written, patch.endpointHeaders)
  return differences(whole, next, below, layers.row)
}
