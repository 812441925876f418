import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { isFailure } from '../core/failure.ts'
import { scratchFolder } from './repository.ts'
import { privateGit } from './run.ts'
import { isHalfway, type Store, type Stores } from './store.ts'

const HOUR_MS = 3_600_000
const LIMITS = { ageMs: 7 * 24 * HOUR_MS, bytes: 2 * 2 ** 30 }

/** Drops the entries last used before `oldest`, and what only they held. Resolves to the bytes that are left. */
function pruneStore(store: Store, oldest: number): Promise<number> {
  return store.exclusive(async () => {
    const all = await store.entries()
    // A project that is halfway through an undo has some of its files only here.
    const entries = all.filter(entry => entry.usedAt > oldest || isHalfway(entry))
    store.addedBytes = 0
    if (entries.length === 0) {
      await rm(store.gitDir, { recursive: true, force: true })
      return 0
    }
    if (entries.length < all.length) await store.saveEntries(entries)
    await store.initialize()
    const snapshots = entries.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())
    // The project's folder may be gone.
    const git = privateGit({ ...store.site, at: store.gitDir }, store.gitDir)
    await git(['prune', '--expire=now', ...snapshots.flatMap(({ tree, details }) => [tree, details])])
    return Number((await git(['count-objects'])).match(/(\d+) kilobytes/)?.[1]) * 1024
  })
}

/** Removes what a killed process left of its views. */
async function clearScratch(homeDir: string): Promise<void> {
  for (const name of (await ifPresent(readdir(scratchFolder(homeDir)))) ?? []) {
    const view = join(scratchFolder(homeDir), name)
    const stats = await ifPresent(stat(view))
    if (stats && stats.mtimeMs < Date.now() - HOUR_MS) await rm(view, { recursive: true, force: true })
  }
}

/** Keeps the stores within their limits. While they are too large, the age that an entry may reach is halved. */
export async function prune(stores: Stores, onFault: (error: unknown) => void, limits = LIMITS): Promise<void> {
  await clearScratch(stores.homeDir)
  for (let ageMs = limits.ageMs; ageMs >= 1; ageMs /= 2) {
    let bytes = 0
    for (const store of await stores.onDisk()) {
      try {
        bytes += await pruneStore(store, Date.now() - ageMs)
      } catch (error) {
        // Without Git a store does not grow, and it still goes when its entries are too old.
        if (!isFailure(error, 'gitMissing')) onFault(error)
      }
    }
    if (bytes <= limits.bytes) return
  }
}
