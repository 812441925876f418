/**
 * A change to the settings as small edits, so that two people can save without undoing each other's work. The page
 * and the server both run this file, so it imports nothing of Node's.
 */
import { isRecord, own } from '../core/values.ts'

/** The keys that hold a list of entries with ids. */
export type ListKey = 'endpoints' | 'notify'

/** The keys that hold devices, channels or servers. */
const ENTRY_KEYS = ['endpoints', 'notify', 'mcpServers'] as const

export function isEntryKey(key: unknown): key is (typeof ENTRY_KEYS)[number] {
  return ENTRY_KEYS.some(other => other === key)
}

/**
 * A key, then each step within it: an entry by its id or name, a property, a header or variable, or an item of a set.
 * `['endpoints', 'study', 'workspaces', 'shop']` is `true` while that device has that workspace.
 */
export type Path = readonly string[]

export interface Edit {
  readonly path: Path
  /** What the baseline held here when the edit was made. The baseline has a fingerprint for each secret. */
  readonly from?: unknown
  /** Absent for a removal. */
  readonly to?: unknown
  /** Takes the key out of the file, so that the layer below applies. */
  readonly reset?: boolean
}

/** Equal as settings, where the order of an object's keys means nothing. */
export function same(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]))
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every(key => same(own(a, key), own(b, key)))
  return a === b
}

export function isWithin(path: Path, outer: Path): boolean {
  return outer.every((step, at) => step === path[at])
}

/** What a value holds, by the step that leads to each. */
function childrenOf(value: unknown): Map<string, unknown> | undefined {
  if (Array.isArray(value))
    return new Map<string, unknown>(value.map(item => (isRecord(item) ? [String(item.id), item] : [item, true])))
  return isRecord(value) ? new Map(Object.entries(value)) : undefined
}

export function valueAt(value: unknown, path: Path): unknown {
  return path.reduce((outer, step) => childrenOf(outer)?.get(step), value)
}

/** A copy with `to` at the path. Nothing changes if what should hold it is gone. */
export function withValue(value: unknown, [step, ...rest]: Path, to: unknown): unknown {
  if (step === undefined) return to
  const children = childrenOf(value)
  if (!children) return value
  const child = withValue(children.get(step), rest, to)
  if (child === undefined || (child === false && Array.isArray(value))) children.delete(step)
  else children.set(step, child)
  if (!Array.isArray(value)) return Object.fromEntries(children)
  return [...children].map(([name, item]) => (item === true ? name : item))
}

export function applyEdits<T>(config: T, edits: readonly Edit[]): T {
  return edits.reduce((edited, { path, to }) => withValue(edited, path, to) as T, config)
}

const isArgs = (path: Path) => path[0] === 'mcpServers' && path[2] === 'args'
/** An empty `allow` permits every tool, so it is more than the sum of the removals that emptied it. */
const isEmptyAllow = (path: Path, value: unknown) => path[2] === 'tools' && path[3] === 'allow' && same(value, [])

/** The fields that a server of this kind has no use for. */
export function unusedFields(server: unknown): readonly string[] {
  return valueAt(server, ['type']) === 'stdio' ? ['url', 'headers'] : ['command', 'args', 'env', 'cwd']
}

/** Such a change drops the fields of the other kind, so it must not be merged with someone's edit of those. */
function changesKind(path: Path, before: unknown, after: unknown): boolean {
  return path[0] === 'mcpServers' && path.length === 2 && !same(unusedFields(before), unusedFields(after))
}

/** The smallest edits that turn `before` into `after`. Arguments are one value, since their order matters. */
export function diff(before: unknown, after: unknown, path: Path = []): Edit[] {
  if (same(before, after)) return []
  const [old, next] = [childrenOf(before), childrenOf(after)]
  const isOneValue = isArgs(path) || isEmptyAllow(path, after) || changesKind(path, before, after)
  if (!old || !next || isOneValue) return [{ path, to: after }]
  const steps = new Set([...old.keys(), ...next.keys()])
  return [...steps].flatMap(step => diff(old.get(step), next.get(step), [...path, step]))
}

/** The paths of the devices, channels and servers that only `before` has. */
export function removedEntries(before: unknown, after: unknown): Path[] {
  return ENTRY_KEYS.flatMap(key => {
    const [old, next] = [before, after].map(config => childrenOf(valueAt(config, [key])))
    return [...(old?.keys() ?? [])].filter(id => !next?.has(id)).map(id => [key, id])
  })
}

/** Where edits cannot be kept without undoing a change that was saved after they were made. */
export function findConflicts(baseline: unknown, edits: readonly Edit[]): Path[] {
  const edited = applyEdits(baseline, edits)
  const paths = edits.flatMap(({ path, from, to }) => {
    const outers = path.slice(1).map((_, at) => path.slice(0, at + 1))
    const gone = outers.find(outer => !childrenOf(valueAt(baseline, outer)))
    if (gone) return [gone]
    const [key, , field = ''] = path
    const entry = path.slice(0, 2)
    if (key === 'mcpServers' && to !== undefined && unusedFields(valueAt(edited, entry)).includes(field)) return [entry]
    const now = valueAt(baseline, path)
    if (same(now, to)) return []
    if (!same(now, from)) return [path]
    return outers.filter(outer => isEmptyAllow(outer, valueAt(edited, outer)))
  })
  return paths.filter((path, at) => paths.findIndex(other => same(other, path)) === at)
}
