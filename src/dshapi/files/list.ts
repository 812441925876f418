import { lstat, readdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { isAbsent, isDenied } from '../../core/absent.ts'
import { isFailure } from '../../core/failure.ts'
import { inSlices } from '../../core/slices.ts'
import type { Context } from '../capability.ts'
import { boundsOf, type Project, pathWithin } from './confine.ts'
import { fitOf, lettersOf } from './names.ts'

const STATS_AT_ONCE = 256
/** For Git's listing, and again for our own. */
const LISTING_MS = 1500
const MAX_WALKED_FILES = 100_000
const MAX_MATCHES = 2000
/** Where libraries and builds usually go, for a project whose ignore rules we cannot ask Git about. */
const GENERATED = /^(\.git|node_modules|\.?venv|__pycache__|dist|build|target)$/

/** For a `catch`: swallows the error of an entry that has gone since it was listed, or that the system guards. */
function skipUnreadable(error: unknown): undefined {
  if (!isAbsent(error) && !isDenied(error)) throw error
}

async function entryOf(project: Project, real: string) {
  const stats = await lstat(real).catch(skipUnreadable)
  const type = stats?.isDirectory() ? 'dir' : stats?.isSymbolicLink() ? 'link' : 'file'
  const mtime = Math.round(stats?.mtimeMs ?? 0)
  return { name: basename(real), type, size: stats?.size ?? 0, mtime, path: pathWithin(project, real) } as const
}

export async function entriesOf(project: Project, paths: readonly string[]) {
  const entries = []
  for (let at = 0; at < paths.length; at += STATS_AT_ONCE) {
    entries.push(...(await Promise.all(paths.slice(at, at + STATS_AT_ONCE).map(real => entryOf(project, real)))))
  }
  return entries
}

/** The names in a folder: those of folders first, and in each group the hidden ones last. */
export async function namesIn(folder: string): Promise<string[]> {
  const groups: string[][] = [[], [], [], []]
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    groups[(entry.isDirectory() ? 0 : 2) + (entry.name.startsWith('.') ? 1 : 0)]?.push(entry.name)
  }
  return groups.flat()
}

/** Level by level, so that a walk that is cut short has the files nearest the top. It follows no link. */
async function walk(top: string) {
  const deadline = performance.now() + LISTING_MS
  const files: string[] = []
  const folders = ['']
  for (const folder of folders) {
    if (files.length > MAX_WALKED_FILES || performance.now() > deadline) return { files, complete: false }
    for (const entry of (await readdir(join(top, folder), { withFileTypes: true }).catch(skipUnreadable)) ?? []) {
      if (!entry.isDirectory()) files.push(folder + entry.name)
      else if (!GENERATED.test(entry.name)) folders.push(`${folder}${entry.name}/`)
    }
  }
  return { files, complete: true }
}

/** Paths from `top`, with forward slashes. */
async function filesUnder(top: string, homeDir: string) {
  const { projectFiles } = await import('../../git/listing.ts')
  const signal = AbortSignal.timeout(LISTING_MS)
  try {
    return { files: await projectFiles(top, homeDir, signal), complete: true }
  } catch (error) {
    if (!signal.aborted && !isFailure(error, 'gitMissing', 'gitFailed', 'projectTooLarge')) throw error
    return walk(top)
  }
}

/**
 * The files under `top` that a name fits best, recently changed first. A name with no letter or digit, such as `*`,
 * fits them all. `complete` is false if the project is too large for every file to be considered.
 */
export async function findFiles(context: Context, project: Project, top: string, name: string) {
  const { files, complete } = await filesUnder(top, context.scope.config.homeDir)
  const refusalOf = await boundsOf(context, project)
  const wanted = lettersOf(name)
  const byFit: string[][] = []
  await inSlices(files, file => {
    const real = lettersOf(file).includes(wanted) && join(top, file)
    if (!real || refusalOf(real)) return
    const fit = wanted ? fitOf(wanted, pathWithin(project, real)) : 0
    byFit[fit] ??= []
    byFit[fit].push(real)
  })
  const best = byFit.find(Boolean) ?? []
  const entries = await entriesOf(project, best.slice(0, MAX_MATCHES))
  return { entries: entries.sort((a, b) => b.mtime - a.mtime), complete: complete && best.length <= MAX_MATCHES }
}
