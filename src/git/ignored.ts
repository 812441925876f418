// No snapshot holds an ignored file. If a task moves one to where no rule matches it, it looks new, and an undo would
// delete the only copy. So we note what each ignored file and folder is on disk, and know it again under another name.
import { lstat } from 'node:fs/promises'
import { ifPresent } from '../core/absent.ts'
import { inSlices } from '../core/slices.ts'
import { onDisk, parentOf } from './raw-path.ts'
import type { Details } from './store.ts'

/** A build that leaves an ignored file beside each source must not slow every snapshot. */
const MAX_WATCHED = 1000

/** Survives a rename. The time of birth is part of it, since a disk gives a deleted file's number to the next one. */
async function identityOf(project: string, path: string): Promise<string | undefined> {
  const stats = await ifPresent(lstat(onDisk(project, path), { bigint: true }))
  return stats && `${stats.ino} ${stats.birthtimeNs}`
}

/** The ignored paths to watch, those nearest the top first. */
export async function identifyIgnored(project: string, ignored: readonly string[]): Promise<Details['identities']> {
  const byDepth = Map.groupBy(ignored, path => path.split('/').length)
  const sorted = [...byDepth].sort(([one], [other]) => one - other).flatMap(([, paths]) => paths)
  const identities: [string, string][] = []
  for (const path of sorted.slice(0, MAX_WATCHED)) {
    const identity = await identityOf(project, path)
    if (identity) identities.push([path, identity])
  }
  return identities
}

interface Added {
  readonly files: readonly string[]
  readonly isNew: (path: string) => boolean
  /** What is ignored now. */
  readonly ignored: Details['identities']
}

/** Each watched path that was deleted or moved, with where it is now if that is ignored, new, or above a new file. */
export async function findVanished(
  project: string,
  identities: Details['identities'],
  { files, isNew, ignored }: Added,
): Promise<Details['vanished']> {
  const gone: { path: string; identity: string; isReplaced: boolean }[] = []
  const stillIgnored = new Map(ignored)
  for (const [path, identity] of identities) {
    const now = stillIgnored.get(path) ?? (await identityOf(project, path))
    if (now !== identity) gone.push({ path, identity, isReplaced: now !== undefined })
  }
  if (gone.length === 0) return []
  const candidates = new Set<string>()
  await inSlices(files, file => {
    if (isNew(file)) for (let path = file; path; path = parentOf(path)) candidates.add(path)
  })
  const places = new Map<string | undefined, string>(ignored.map(([path, identity]) => [identity, path]))
  for (const path of candidates) places.set(await identityOf(project, path), path)
  return gone.flatMap(({ path, identity, isReplaced }) => {
    // A disk that keeps no time of birth cannot tell a moved file from a new one.
    const movedTo = identity.endsWith(' 0') ? undefined : places.get(identity)
    return isReplaced && !movedTo ? [] : { path, movedTo }
  })
}
