import type { Status } from '../../src/admin/types.ts'
import type { Device, Key, MaskedConfig } from '../../src/config/index.ts'
import { isRecord } from '../../src/core/values.ts'
import type { Translate } from '../locales/zh.ts'

/** Unsaved edits, with the settings that they started from. A change of `null` resets its key. */
export interface Draft {
  readonly revision: string
  readonly base: MaskedConfig
  readonly changes: Partial<Record<Key, unknown>>
}

/** Equal as settings, where the order of an object's keys means nothing. */
export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]))
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every(key => same(a[key], b[key]))
  return a === b
}

/** No draft is left once every change has been undone. */
export function draftOf(revision: string, base: MaskedConfig, changes: Draft['changes']): Draft | undefined {
  const real = Object.entries(changes).filter(([key, value]) => !same(value, base[key as Key]))
  return real.length > 0 ? { revision, base, changes: Object.fromEntries(real) } : undefined
}

function mergeMaps(base: Map<unknown, unknown>, mine: Map<unknown, unknown>, theirs: Map<unknown, unknown>) {
  return [...new Set([...theirs.keys(), ...mine.keys()])]
    .map(key => [key, merge(base.get(key), mine.get(key), theirs.get(key))] as const)
    .filter(([, value]) => value !== undefined)
}

/** Both sides' changes to `base`. Where both changed one value `mine` wins, and an edit wins over a removal. */
function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(base, mine) || (mine === undefined && !same(base, theirs))) return theirs
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return mine
  const byKey = (record: object) => new Map(Object.entries(record))
  return Object.fromEntries(mergeMaps(byKey(base), byKey(mine), byKey(theirs)))
}

function mergeLists(base: readonly unknown[], mine: readonly unknown[], theirs: readonly unknown[]): unknown[] {
  const byId = (list: readonly unknown[]) => new Map(list.map(item => [isRecord(item) ? item.id : item, item]))
  return mergeMaps(byId(base), byId(mine), byId(theirs)).map(([, item]) => item)
}

/** The draft's edits on top of newer settings. Devices and groups merge one by one, so neither side's are lost. */
export function rebased({ base, changes }: Draft, { revision, config }: Status): Draft | undefined {
  const merged = Object.entries(changes).map(([key, mine]) => {
    const [before, theirs] = [base[key as Key], config[key as Key]]
    const lists = Array.isArray(before) && Array.isArray(mine) && Array.isArray(theirs)
    return [key, lists ? mergeLists(before, mine, theirs) : merge(before, mine, theirs)]
  })
  return draftOf(revision, config, Object.fromEntries(merged))
}

export function newDevice(others: readonly Device[], t: Translate): Device {
  let n = others.length + 1
  while (others.some(({ name }) => name === t('newDevice', { n }))) n++
  const [random = 0] = crypto.getRandomValues(new Uint32Array(1))
  const id = `ep-${random.toString(16).padStart(8, '0')}`
  return { id, name: t('newDevice', { n }), url: '', headers: {}, access: 'write', disabled: false }
}
