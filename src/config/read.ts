import { Failure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import { unquoted } from '../core/unquoted.ts'
import { type Fields, isRecord, mapValues, own } from '../core/values.ts'
import { effects, mistakes } from '../messages/config.ts'
import { type Place, placeWithin } from './place.ts'
import { allowedBy, RULES } from './rules.ts'
import type { Shape } from './schema.ts'

export interface Mistake {
  /** Such as `endpoints[2].access`. */
  readonly path: string
  /** What is wrong and what is allowed. It never repeats the value, which may be a secret. */
  readonly text: Text
  readonly found: unknown
  /** What applies until it is mended, where that is not simply the layer below. */
  readonly effect?: Text
}

export function mustBe({ path, name }: Place, allowed: Text, found: unknown): Mistake {
  return { path, found, text: mistakes.mustBe(name, allowed) }
}

/** No Windows path holds a quote, so an argument like this was pasted from "Copy as path". */
const QUOTED_WINDOWS_PATH = /^"([a-z]:\\|\\\\)[^"]*"$/i
const NUMBER = /^\s*-?\d+(\.\d+)?\s*$/

function readScalar(shape: Shape, raw: unknown, name: string): unknown {
  if (shape.type === 'boolean') {
    const word = typeof raw === 'string' ? raw.trim().toLowerCase() : raw
    return word === true || word === 'true' ? true : word === false || word === 'false' ? false : undefined
  }
  if (shape.type === 'integer' || shape.type === 'number') {
    const number = typeof raw === 'string' && NUMBER.test(raw) ? Number(raw) : raw
    if (typeof number !== 'number' || Number.isNaN(number)) return undefined
    const clamped = Math.min(Math.max(number, shape.minimum ?? number), shape.maximum ?? number)
    return shape.type === 'integer' ? Math.round(clamped) : clamped
  }
  if (shape.rule === 'pin' && typeof raw === 'number') return RULES.pin.read(String(raw), name)
  if (shape.rule === 'template' && typeof raw === 'object') return JSON.stringify(raw)
  if (shape.type !== 'string' || typeof raw !== 'string') return undefined
  if (shape.rule) return RULES[shape.rule].read(raw, name)
  return shape.enum ? shape.enum.find(option => option === raw.trim().toLowerCase()) : raw.trim()
}

/** An item of a list or a map. People leave the quotes off `8080` and `true` there. */
function readItem(shape: Shape, raw: unknown): string | undefined {
  if (shape.enum) return readScalar(shape, raw, '') as string | undefined
  return ['string', 'number', 'boolean'].includes(typeof raw) ? String(raw) : undefined
}

/** Whether two names differ only in case, punctuation or one slip of the fingers. */
function resembles(given: string, key: string): boolean {
  const [a = '', b = ''] = [given, key].map(name => name.toLowerCase().replace(/[-_\s]/g, ''))
  if (a === b) return true
  if (b.length < 6) return false
  let at = 0
  while (a[at] === b[at]) at++
  const same = (i: number, j: number) => a.slice(at + i) === b.slice(at + j)
  return same(1, 0) || same(0, 1) || same(1, 1) || (a[at] === b[at + 1] && a[at + 1] === b[at] && same(2, 2))
}

/** How other programs say `disabled`. */
const ON_SWITCH = /^(enabled|isActive)$/

/** The properties that are given, each settled or, after a mistake, closed. `null` counts as absent. */
export function readGiven(
  shapes: Readonly<Record<string, Shape>>,
  raw: Fields,
  outer: Place | undefined,
  out: Mistake[],
): Fields {
  const strangers = Object.keys(raw).filter(name => !Object.hasOwn(shapes, name))
  return mapValues(shapes, (shape, key) => {
    const place = placeWithin(outer, key, shape)
    const given = own(raw, key)
    if (given === null || (given === '' && (shape.rule === 'route' || shape.rule === 'transport'))) return undefined
    const before = out.length
    // An ignored "acess": "read" would leave the device able to write.
    const switchesOff = (name: string) => key === 'disabled' && ON_SWITCH.test(name) && String(raw[name]) !== 'true'
    const typo = given === undefined && strangers.find(name => resembles(name, key) || switchesOff(name))
    if (typo) {
      const text = mistakes.misspelt(typo, key)
      out.push({ path: place.path, found: typo, text: outer ? mistakes.at(outer.name, text) : text })
    }
    const value = given === undefined ? undefined : read(shape, given, place, out)
    const mistake = out[before]
    if (value !== undefined || !mistake || shape.closed === undefined) return value
    out[before] = { ...mistake, effect: effects.countsAs(JSON.stringify(shape.closed)) }
    return shape.closed
  })
}

export function defaultsOf(shapes: Readonly<Record<string, Shape>>): Fields {
  return mapValues(shapes, shape => shape.default)
}

/**
 * The settled value, or undefined with a mistake added to `out`. Devices, servers and channels are left as they are, for
 * entries.ts to read one by one.
 */
export function read(shape: Shape, raw: unknown, place: Place, out: Mistake[]): unknown {
  const refuse = (found = raw, at = place) => void out.push(mustBe(at, allowedBy(shape), found))
  const { items, properties, additionalProperties: entry, rule } = shape
  if (items) {
    if (!Array.isArray(raw)) return refuse()
    if (items.properties) return raw
    const list = raw.map(item => readItem(items, item))
    if (list.includes(undefined)) return refuse()
    return shape.secret === 'args' ? list.map(arg => arg?.replace(QUOTED_WINDOWS_PATH, unquoted)) : list
  }
  if (!properties && !entry) return readScalar(shape, raw, place.path) ?? refuse()
  if (!isRecord(raw)) return refuse()
  if (properties) return { ...defaultsOf(properties), ...readGiven(properties, raw, place, out) }
  if (!entry || !rule) return raw
  return mapValues(raw, (value, name) => {
    if (value === null) return undefined
    const item = readItem(entry, value)
    // A malformed name may be a whole header line, secret and all.
    const at = /^[\w.-]+$/.test(name) ? placeWithin(place, name) : place
    return (item === undefined ? item : RULES[rule].read(item, name)) ?? refuse([name, value], at)
  })
}

/** The value as it is stored, for a save, which must add no mistake. */
export function readOrRefuse(shape: Shape, raw: unknown, place: Place): unknown {
  const found: Mistake[] = []
  const value = read(shape, raw, place, found)
  if (found[0]) throw new Failure('settingInvalid', found[0])
  return value
}
