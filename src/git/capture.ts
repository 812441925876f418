import { constants, type Stats } from 'node:fs'
import { access, lstat, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { Failure } from '../core/failure.ts'
import { inSlices } from '../core/slices.ts'
import { findVanished, identifyIgnored } from './ignored.ts'
import { type Listing, listProject } from './listing.ts'
import { findMovedIn } from './moved-in.ts'
import { hasRealParents, isUnder, onDisk, rawPathIn, readFolder } from './raw-path.ts'
import { fields, terminated } from './run.ts'
import { type Details, readJson, type Snapshot, type Store, usualMode } from './store.ts'

const MAX_FILE_BYTES = 32 << 20
const MAX_NEW_BYTES = 512 << 20
/** Git compares times in whole seconds, and FAT keeps them in twos. */
const CLOCK_STEP_MS = 2000
/** More at once would keep DSH's own reads waiting in Node's thread pool. */
const STATS_AT_ONCE = 64

/** What goes with the store's index from one snapshot to the next. */
interface Cache {
  readonly modes: Details['modes']
  /** Files so new when they were read that a further change might not show in their times. They are read again. */
  readonly recent: readonly string[]
  /** As in `Details`, for the task that began then. Once in the index, those files would pass for known ones. */
  readonly movedOnto?: { readonly since?: number; readonly paths: readonly string[] }
}

/** The snapshot from before a task, as it bears on the one after. */
interface Earlier {
  readonly files: ReadonlySet<string>
  readonly ignored: ReadonlySet<string>
  readonly skipped: ReadonlySet<string>
  readonly vanished: Details['vanished']
}

async function readEarlier(
  store: Store,
  snapshot: Snapshot | undefined,
  listing: Listing,
  ignoredNow: Details['identities'],
): Promise<Earlier> {
  const files = new Set<string>()
  if (!snapshot) return { files, ignored: new Set(), skipped: new Set(), vanished: [] }
  const [{ ignored, skipped, identities }, names] = await Promise.all([
    store.readDetails(snapshot),
    store.git(['ls-tree', '-r', '-z', '--name-only', snapshot.tree]),
  ])
  await inSlices(fields(names), path => files.add(path))
  const added = { files: listing.files, isNew: (path: string) => !files.has(path), ignored: ignoredNow }
  const vanished = await findVanished(store.site.project, identities, added)
  const moved = vanished.flatMap(({ movedTo }) => movedTo ?? [])
  return { files, ignored: new Set([...ignored, ...moved]), skipped: new Set(skipped.map(([path]) => path)), vanished }
}

/**
 * The paths to keep, each with whether the listing saw it on disk. Both snapshots of a task cover the same files,
 * whatever it does to the ignore rules: or else undo would delete a `.env` that the task merely stopped ignoring.
 */
async function choose(listing: Listing, earlier: Earlier, homes: ReadonlySet<string>): Promise<Map<string, boolean>> {
  const chosen = new Map<string, boolean>()
  const excluded = new Set([...earlier.ignored, ...homes])
  const consider = (seen: boolean) => (path: string) => {
    if (earlier.files.has(path) || excluded.size === 0 || !isUnder(excluded, path)) chosen.set(path, seen)
  }
  const ignored = new Set(listing.ignored)
  await inSlices(listing.files, consider(true))
  await inSlices(listing.forced, consider(false))
  await inSlices(earlier.files, path => {
    if (!chosen.has(path) && isUnder(ignored, path)) chosen.set(path, false)
  })
  return chosen
}

async function isReadable(file: Buffer, stats: Stats): Promise<boolean> {
  if (stats.mode & constants.S_IROTH) return true
  return access(file, constants.R_OK).then(
    () => true,
    () => false,
  )
}

const stampOf = ({ size, mtimeMs }: Stats) => `${size} ${mtimeMs}`

/** Sorts the files that are new or may have changed into those to store and those to skip. */
async function examine(store: Store, paths: readonly (readonly [string, boolean])[], earlier: Earlier) {
  const { project } = store.site
  const kept = new Map<string, Stats>()
  const skipped: [string, string][] = []
  let bytes = 0
  async function examineOne([path, seen]: readonly [string, boolean]): Promise<void> {
    if (!seen && !(await hasRealParents(project, path))) return
    const file = onDisk(project, path)
    const stats = await ifPresent(lstat(file))
    if (!stats?.isFile() && !stats?.isSymbolicLink()) return
    const fits = stats.size <= MAX_FILE_BYTES && (stats.isSymbolicLink() || (await isReadable(file, stats)))
    if (earlier.files.has(path) || (fits && !earlier.skipped.has(path))) {
      kept.set(path, stats)
      bytes += stats.size
    } else skipped.push([path, stampOf(stats)])
  }
  for (let start = 0; start < paths.length; start += STATS_AT_ONCE) {
    await Promise.all(paths.slice(start, start + STATS_AT_ONCE).map(examineOne))
    if (bytes > MAX_NEW_BYTES) throw new Failure('projectTooLarge')
  }
  store.addedBytes += bytes
  return { kept, skipped }
}

/** Skips the files that the task moved in under a new name. Resolves to those that it moved onto an old one. */
async function skipMovedIn(
  store: Store,
  { kept, skipped }: Awaited<ReturnType<typeof examine>>,
  { since, earlier, listing }: { since: Snapshot; earlier: Earlier; listing: Listing },
): Promise<string[]> {
  let anyGone: boolean | undefined
  function mayBeRenamed(path: string): boolean {
    anyGone ??= listing.files.filter(file => earlier.files.has(file)).length < earlier.files.size
    return anyGone || earlier.files.has(path)
  }
  const movedIn = new Set(await findMovedIn(store, kept, since.takenAt, mayBeRenamed))
  for (const [path, stats] of kept) {
    if (!movedIn.has(path) || earlier.files.has(path)) continue
    kept.delete(path)
    skipped.push([path, stampOf(stats)])
  }
  return [...movedIn].filter(path => earlier.files.has(path))
}

/** The folders in which the store's index has no file. Git names the topmost of them. */
async function findBareFolders({ git, site }: Store, excluded: ReadonlySet<string>): Promise<string[]> {
  const others = fields(await git(['ls-files', '-z', '--others', '--directory']))
  const waiting = others.filter(path => path.endsWith('/')).map(path => path.slice(0, -1))
  const folders: string[] = []
  for (const folder of waiting) {
    if (isUnder(excluded, folder)) continue
    folders.push(folder)
    for (const entry of await readFolder(site.project, folder)) {
      if (entry.isDirectory() && entry.name !== '.git') waiting.push(`${folder}/${entry.name}`)
    }
  }
  return folders
}

/**
 * Stores the project as it is now. Call it inside `store.exclusive`.
 * @param homes DSH's folder and the plugin's, which are left out if they lie in the project.
 * @param since The snapshot from before the task, when this is the one after it.
 * @param endedAt When that task settled.
 */
export async function capture(
  store: Store,
  homes: readonly string[],
  since?: Snapshot,
  endedAt = Infinity,
): Promise<Snapshot> {
  const { git, gitDir, site } = store
  const startedAt = Date.now()
  const plainMode = await store.initialize()
  const cacheFile = join(gitDir, 'cache.json')
  const cache = await readJson<Cache>(cacheFile)
  // The cache is absent while the index changes, so after a crash both start afresh.
  if (!cache) await Promise.all(['index', 'index.lock'].map(name => rm(join(gitDir, name), { force: true })))
  const [listing, indexed, touched] = await Promise.all([
    listProject(site),
    git(['ls-files', '-z']),
    git(['diff-files', '-z', '--name-only']),
  ])
  const identities = await identifyIgnored(site.project, listing.ignored)
  const earlier = await readEarlier(store, since, listing, identities)
  const ownHomes = new Set(
    homes.filter(home => contains(site.project, home)).map(home => rawPathIn(site.project, home)),
  )
  const unread = await choose(listing, earlier, ownHomes)
  const doubtful = new Set([...fields(touched), ...(cache?.recent ?? []), ...earlier.skipped])
  const dropped: string[] = []
  await inSlices(fields(indexed), path => {
    if (doubtful.has(path) || !unread.delete(path)) dropped.push(path)
  })
  const examined = await examine(store, [...unread], earlier)
  const { kept, skipped } = examined
  const movedOnto = [
    ...(cache?.movedOnto?.since === since?.takenAt ? (cache?.movedOnto?.paths ?? []) : []),
    ...(since ? await skipMovedIn(store, examined, { since, earlier, listing }) : []),
  ]

  const modes = new Map(cache?.modes)
  const recent: string[] = []
  const late: string[] = []
  for (const path of dropped) modes.delete(path)
  await inSlices(kept, ([path, stats]) => {
    const mode = stats.mode & 0o7777
    if (stats.isFile() && mode !== usualMode(plainMode, (mode & 0o100) !== 0)) modes.set(path, mode)
    if (Math.max(stats.ctimeMs, stats.mtimeMs) > startedAt - CLOCK_STEP_MS) recent.push(path)
    // A time in the future comes from a network disk with a clock of its own, and tells nothing.
    if (Math.floor(stats.ctimeMs) > endedAt && stats.ctimeMs < Date.now() + 1) late.push(path)
  })
  const update = async (paths: string[], ...flags: string[]) => {
    if (paths.length > 0) await git(['update-index', ...flags, '-z', '--stdin'], { input: terminated(paths) })
  }
  await rm(cacheFile, { force: true })
  await update(dropped, '--force-remove')
  await update([...kept.keys()], '--add', '--remove')

  const ignored = [...new Set([...listing.ignored, ...earlier.ignored])]
  const [tree, folders] = await Promise.all([
    git(['write-tree']),
    findBareFolders(store, new Set([...ignored, ...ownHomes])),
  ])
  const { vanished } = earlier
  const heads = [...listing.heads]
  const details = await store.writeDetails({
    modes: [...modes],
    folders,
    ignored,
    identities,
    vanished,
    late,
    movedOnto,
    skipped,
    heads,
  })
  const next: Cache = { modes: [...modes], recent, movedOnto: { since: since?.takenAt, paths: movedOnto } }
  await writeFile(cacheFile, JSON.stringify(next))
  return { tree: tree.trim(), details, takenAt: (await lstat(cacheFile)).mtimeMs }
}
