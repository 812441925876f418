import type { Task } from '../host/types.ts'
import type { NoSnapshot } from '../messages/failures/git.ts'
import { compare, type Difference } from './compare.ts'
import type { Entry, Store } from './store.ts'

/** One session's entries, oldest first, and the task that DSH knows as its latest. */
export interface History {
  readonly store: Store
  readonly entries: readonly Entry[]
  readonly latest: Task | undefined
  /** Why no task in this folder gets snapshots. */
  readonly excluded?: NoSnapshot
}

export interface Found {
  readonly entry: Entry
  readonly difference: Difference
}

/** Where a walk back through a session's tasks stopped, and what it passed on the way. */
export interface Walk {
  found?: Found
  /** Why the first task passed without snapshots has none. What it changed is not known. */
  gap?: NoSnapshot
  /** These two tell of the tasks later than the gap. */
  passedUndone?: true
  passedUnchanged?: true
}

/** Undefined if the entry has no snapshots, or they are the same. */
export async function findChanges(store: Store, entry: Entry): Promise<Found | undefined> {
  const { before, after, missing } = entry
  if (!before || !after || missing) return undefined
  if (before.tree === after.tree && before.details === after.details) return undefined
  return { entry, difference: await compare(store, before, after) }
}

/**
 * Walks back from a session's latest task to the last one that changed files. To undo, that is one whose changes the
 * snapshots hold and that is not undone yet.
 */
export async function findLastChange(
  { store, entries, latest, excluded }: History,
  purpose: 'undo' | 'tell',
): Promise<Walk> {
  const walk: Walk = {}
  const recorded = latest ? entries.some(({ taskIds }) => taskIds.includes(latest.id)) : entries.length > 0
  if (!recorded) walk.gap = excluded ?? (latest?.spoken === false ? 'notSpoken' : 'notKept')
  for (const entry of entries.toReversed()) {
    if (entry.missing || !entry.after) {
      walk.gap ??= entry.missing ?? 'interrupted'
      continue
    }
    const skipped = purpose === 'undo' && entry.state === 'undone'
    const found = skipped ? undefined : await findChanges(store, entry)
    if (found?.difference.changes[0] || (purpose === 'tell' && found?.difference.notKept[0])) return { ...walk, found }
    if (!walk.gap) walk[skipped ? 'passedUndone' : 'passedUnchanged'] = true
  }
  return walk
}
