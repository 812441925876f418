// A task can move a file in from where no snapshot sees it: an ignored folder, or outside the project. Such a file
// looks new, and an undo would delete the only copy. What gives it away is that it is older than the task.
import type { Stats } from 'node:fs'
import type { Store } from './store.ts'

/** Git's index keeps the low 32 bits. */
const inodeOf = ({ ino }: Stats) => ino % 2 ** 32

/**
 * Of the files that a snapshot is about to read, those that were born before the task and that no snapshot has seen
 * under any name. Call it while the store's index is still that of the last snapshot.
 * @param mayBeRenamed For where the index has no inode numbers, as on Windows: whether a file could be a known one.
 */
export async function findMovedIn(
  { git }: Store,
  files: ReadonlyMap<string, Stats>,
  taskBeganAt: number,
  mayBeRenamed: (path: string) => boolean,
): Promise<string[]> {
  const older = [...files].filter(([, { birthtimeMs }]) => birthtimeMs > 0 && birthtimeMs < taskBeganAt)
  if (older.length === 0) return []
  const index = await git(['ls-files', '--debug'])
  const known = new Set(Array.from(index.matchAll(/\tino: ([1-9]\d*)$/gm), ([, ino]) => Number(ino)))
  return older.flatMap(([path, stats]) =>
    (known.size > 0 ? known.has(inodeOf(stats)) : mayBeRenamed(path)) ? [] : path,
  )
}
