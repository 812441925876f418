import { Failure } from '../core/failure.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { addressFaults } from '../messages/config.ts'
import {
  applyEdits,
  type Edit,
  findConflicts,
  isEntryKey,
  type Path,
  same,
  unusedFields,
  valueAt,
  withValue,
} from './edits.ts'
import { KEYS } from './keys.ts'
import { shapeWithin } from './mask.ts'
import { invalidAt, keyPlace, listPlace, type Place, placeWithin, serverPlace } from './place.ts'
import { DEVICE, type Shape } from './schema.ts'
import type { Config, Patch } from './types.ts'
import { unmaskEntry } from './unmask.ts'

interface Saved {
  readonly masked: Config
  readonly baseline: Config
  /** A device, channel or server that was removed since the plugin started, with its secrets. */
  removed(path: Path): Fields | undefined
}

/** The place and the shape of what an edit's path leads to. `configs` are searched for an entry's name. */
function locate([key = '', ...steps]: Path, configs: readonly Config[]): { place: Place; shape?: Shape } {
  let shape = own<Shape>(KEYS, key)
  let place = keyPlace(key)
  for (const [depth, step] of steps.entries()) {
    shape = shape?.items ?? shapeWithin(shape, step)
    if (depth === 0 && key === 'mcpServers') place = serverPlace(step)
    else if (depth === 0 && (key === 'endpoints' || key === 'notify')) {
      const entries = configs.flatMap<{ id: string }>(config => config[key])
      const index = entries.findIndex(entry => entry?.id === step)
      place = listPlace(key, Math.max(index, 0), entries[index] ?? { id: step })
    } else place = placeWithin(place, step, shape)
  }
  return { place, shape }
}

/**
 * The page keeps the fields of both kinds of server until the save, so that switching there and back loses nothing.
 * Those of the kind that was not chosen are dropped here or, if the kind is the saved one, put back as they were.
 */
function withOneKind(server: Fields, saved: unknown): Fields {
  const unused = unusedFields(server)
  const kept = isRecord(saved) && same(unused, unusedFields(saved)) ? saved : {}
  return mapValues(server, (value, name) => (unused.includes(name) ? kept[name] : value))
}

/** The patch that makes these edits, and no other change, to the settings as they are now. */
export function patchFor(edits: readonly Edit[], { masked, baseline, removed }: Saved): Patch {
  const conflicts = findConflicts(baseline, edits)
  if (conflicts.length > 0) {
    throw new Failure('editsConflict', { places: conflicts.map(path => locate(path, [masked]).place) })
  }

  let edited = applyEdits(masked, edits)
  for (const { path } of edits) {
    const [key, , property] = path
    const entryPath = path.slice(0, 2)
    let entry = valueAt(edited, entryPath)
    if (!isRecord(entry) || path.length < 2 || !isEntryKey(key)) continue
    const { place, shape } = locate(entryPath, [edited])
    const isNew = property === undefined
    if (key === 'endpoints' && isNew && !String(entry.url ?? '').trim()) {
      throw invalidAt(placeWithin(place, 'url', DEVICE.properties.url), addressFaults.empty)
    }
    if (key === 'mcpServers' && entry.type) entry = withOneKind(entry, valueAt(masked, entryPath))
    // Someone who keeps an entry that was removed elsewhere has only the masks of its secrets.
    if (isNew && shape && !valueAt(masked, entryPath)) entry = unmaskEntry(shape, entry, removed(entryPath), place)
    edited = withValue(edited, entryPath, entry) as Config
  }
  const isReset = (key: string) => edits.some(({ path, reset }) => reset && same(path, [key]))
  const keys = edits.map(({ path: [key = ''] }) => key)
  return Object.fromEntries(keys.map(key => [key, isReset(key) ? null : (valueAt(edited, [key]) ?? null)]))
}
