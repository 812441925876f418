import { inSlices } from '../core/slices.ts'
import { CHANGE_FORMAT, type FileChange, parseChanges } from './diff.ts'
import { decode } from './raw-path.ts'
import { fields } from './run.ts'
import { type Details, type Snapshot, type Store, usualMode } from './store.ts'

const [ABSENT, FOLDER, EXECUTABLE] = ['000000', '040000', '100755']
export const LINK = '120000'

export type Side = 'before' | 'after'
export const opposite = (side: Side): Side => (side === 'before' ? 'after' : 'before')

/** A file or link as a snapshot holds it. */
export interface Version {
  readonly id: string
  readonly gitMode: string
  readonly permissions: number
}

/** A raw path that differs. A side is absent where there is nothing, or a folder. */
export type Change = { readonly path: string } & Partial<Record<Side, Version>>

export interface Difference {
  readonly snapshots: Record<Side, Snapshot>
  readonly details: Record<Side, Details>
  readonly changes: readonly Change[]
  /** The folders that only that side has. */
  readonly folders: Record<Side, readonly string[]>
  /** Changes that cannot be taken back: to files too large to keep or not readable, and ignored ones that are gone. */
  readonly notKept: readonly FileChange[]
}

/** The paths whose value is not the same in both lists. */
export function differing<T>(...lists: readonly (readonly (readonly [string, T])[])[]): Set<string> {
  const [one, other] = lists.map(list => new Map(list))
  return new Set(lists.flat().flatMap(([path]) => (one?.get(path) === other?.get(path) ? [] : [path])))
}

function findNotKept(before: Details, after: Details): FileChange[] {
  const [was, is] = [new Map(before.skipped), new Map(after.skipped)]
  const kindOf = (path: string) => (!was.has(path) ? 'added' : is.has(path) ? 'modified' : 'deleted')
  return [
    ...[...differing(before.skipped, after.skipped)].map(
      (path): FileChange => ({ path: decode(path), kind: kindOf(path) }),
    ),
    ...after.vanished.map(
      ({ path, movedTo }): FileChange =>
        movedTo
          ? { path: decode(movedTo), kind: 'renamed', from: decode(path) }
          : { path: decode(path), kind: 'deleted' },
    ),
  ]
}

export async function compare(store: Store, before: Snapshot, after: Snapshot): Promise<Difference> {
  const [plainMode, old, now, raw] = await Promise.all([
    store.initialize(),
    store.readDetails(before),
    store.readDetails(after),
    store.git(['diff-tree', '-r', '-t', '-z', '--no-renames', before.tree, after.tree]),
  ])
  const modes = { before: new Map(old.modes), after: new Map(now.modes) }
  const folders = { before: new Set(old.folders), after: new Set(now.folders) }
  const changes = new Map<string, Change>()
  function note(side: Side, path: string, gitMode = ABSENT, id = ''): void {
    if (gitMode === FOLDER) folders[side].add(path)
    if (gitMode === FOLDER || gitMode === ABSENT) return
    const permissions = modes[side].get(path) ?? usualMode(plainMode, gitMode === EXECUTABLE)
    changes.set(path, { ...changes.get(path), path, [side]: { id, gitMode, permissions } })
  }
  await inSlices(
    raw.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w\0([^\0]+)\0/g),
    ([, oldMode, newMode, oldId, newId, path = '']) => {
      note('before', path, oldMode, oldId)
      note('after', path, newMode, newId)
    },
  )
  // A change of permissions alone may not show in the trees.
  const chmodded = new Set([...differing(old.modes, now.modes)].filter(path => !changes.has(path)))
  if (chmodded.size > 0) {
    await inSlices(fields(await store.git(['ls-tree', '-r', '-z', after.tree])), line => {
      const [, gitMode, id, path = ''] = line.match(/^(\d+) blob (\w+)\t(.*)$/s) ?? []
      if (chmodded.has(path)) for (const side of ['before', 'after'] as const) note(side, path, gitMode, id)
    })
  }
  const only = (side: Side) => [...folders[side]].filter(path => !folders[opposite(side)].has(path))
  return {
    snapshots: { before, after },
    details: { before: old, after: now },
    changes: [...changes.values()],
    folders: { before: only('before'), after: only('after') },
    notKept: findNotKept(old, now),
  }
}

/** The changes as a person thinks of them, with renames and counts of lines. */
export async function summarize(store: Store, { snapshots, changes }: Difference): Promise<FileChange[]> {
  const files = parseChanges(
    await store.git(['diff-tree', '-r', ...CHANGE_FORMAT, snapshots.before.tree, snapshots.after.tree]),
  )
  for (const { path, before, after } of changes) {
    const chmodded = before?.id === after?.id && before?.gitMode === after?.gitMode
    if (chmodded) files.push({ path: decode(path), kind: 'modified', added: 0, removed: 0 })
  }
  return files
}
