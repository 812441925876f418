import { Failure } from '../core/failure.ts'
import { type Text, verbatim } from '../core/text.ts'
import { isRecord, own } from '../core/values.ts'
import { mistakes, places } from '../messages/config.ts'
import type { ListKey } from './edits.ts'
import { KEYS } from './keys.ts'
import type { Shape } from './schema.ts'

/** Where in the config a value is: `path` for programs, such as `endpoints[2].url`, and `name` for people. */
export interface Place {
  readonly path: string
  readonly name: Text
}

/** The refusal of a save for what is wrong at a place. */
export function invalidAt({ path, name }: Place, fault: Text): Failure {
  return new Failure('settingInvalid', { path, text: mistakes.at(name, fault) })
}

/** The place of a property or a map's entry. With no `outer`, that of a key. */
export function placeWithin(outer: Place | undefined, key: string, shape?: Shape): Place {
  const name = shape?.label ? places.setting(shape.label, key) : verbatim(key)
  return outer ? { path: `${outer.path}.${key}`, name: places.within(outer.name, name) } : { path: key, name }
}

export function keyPlace(key: string): Place {
  return placeWithin(undefined, key, own<Shape>(KEYS, key))
}

/** A device goes by its name or else its id, and a channel by its host. With none of these, by its number. */
export function listPlace(key: ListKey, index: number, entry: unknown): Place {
  const { name, id, url } = isRecord(entry) ? entry : { url: entry, name: '', id: '' }
  const names = key === 'notify' ? [URL.parse(String(url))?.host] : [name, id]
  const known = names.find(candidate => typeof candidate === 'string' && candidate.trim())
  return { path: `${key}[${index}]`, name: places[key](String(known ?? `#${index + 1}`)) }
}

export function serverPlace(name: string): Place {
  return { path: `mcpServers.${name}`, name: places.mcpServers(name) }
}
