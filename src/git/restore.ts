import { chmod, lstat, mkdir, rename, rm, rmdir, unlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { Failure, systemCode } from '../core/failure.ts'
import { type Change, type Difference, LINK, opposite, type Side } from './compare.ts'
import { decode, hasRealParents, onDisk, parentOf } from './raw-path.ts'
import { terminated } from './run.ts'
import type { Store } from './store.ts'
import { verify } from './verify.ts'

/** In the project, since only a rename within one disk replaces a file whole. */
const STAGE = '.dsh-xiaozhi-undo'
const SIDES = ['before', 'after'] as const

type StagedFile = (change: Change, side: Side) => string

/**
 * Writes out both versions of every file. A full disk or a damaged store then shows before anything is touched, and
 * going back after a fault needs only renames.
 */
async function stage(store: Store, folder: string, changes: readonly Change[]): Promise<StagedFile> {
  await mkdir(folder, { mode: 0o700 })
  await writeFile(join(folder, '.gitignore'), '*\n', { flag: 'wx' })
  const numbers = new Map(changes.map((change, number) => [change, number]))
  const nameOf = (change: Change, side: Side) => `${side}-${numbers.get(change)}`
  const versions = changes.flatMap(change =>
    SIDES.flatMap(side => (change[side] ? [{ ...change[side], name: nameOf(change, side) }] : [])),
  )
  const index = join(store.gitDir, 'stage-index')
  await Promise.all([index, `${index}.lock`].map(file => rm(file, { force: true })))
  const env = { GIT_INDEX_FILE: index }
  const input = terminated(versions.map(({ gitMode, id, name }) => `${gitMode} ${id}\t${STAGE}/${name}`))
  await store.git(['update-index', '-z', '--index-info'], { env, input })
  await store.git(['checkout-index', '--all'], { env })
  for (const { gitMode, name, permissions } of versions) {
    if (gitMode !== LINK) await chmod(join(folder, name), permissions)
  }
  return (change, side) => join(folder, nameOf(change, side))
}

const changedMeanwhile = (path: string) => new Failure('undoFilesChanged', { paths: [decode(path)] })

/** Unlike a recursive `mkdir`, it follows no link. */
async function makeFolder(project: string, folder: string): Promise<void> {
  if (!folder) return
  await makeFolder(project, parentOf(folder))
  const stats = await ifPresent(lstat(onDisk(project, folder)))
  if (!stats) await mkdir(onDisk(project, folder))
  else if (!stats.isDirectory()) throw changedMeanwhile(folder)
}

async function removeIfEmpty(project: string, folder: string): Promise<void> {
  if (!(await hasRealParents(project, folder))) return
  await ifPresent(rmdir(onDisk(project, folder))).catch(error => {
    // It holds ignored files, or newer ones.
    if (systemCode(error) !== 'ENOTEMPTY') throw error
  })
}

interface Move {
  readonly project: string
  readonly folders: Difference['folders']
  readonly staged: StagedFile
}

/** At every moment each path is at one side or the other. `done` gathers the changes that were made. */
async function apply({ project, folders, staged }: Move, changes: readonly Change[], to: Side, done: Change[] = []) {
  for (const change of changes.filter(change => !change[to])) {
    if (!(await hasRealParents(project, change.path))) throw changedMeanwhile(change.path)
    await unlink(onDisk(project, change.path))
    done.push(change)
  }
  for (const folder of folders[opposite(to)].toSorted().reverse()) await removeIfEmpty(project, folder)
  for (const change of changes.filter(change => change[to])) {
    const file = onDisk(project, change.path)
    await makeFolder(project, parentOf(change.path))
    // On a disk that ignores case, a file of a slightly different name may be there.
    if (!change[opposite(to)] && (await ifPresent(lstat(file)))) throw changedMeanwhile(change.path)
    await rename(staged(change, to), file)
    done.push(change)
  }
  for (const folder of folders[to]) await makeFolder(project, folder)
}

function removeStage(project: string): Promise<void> {
  return rm(join(project, STAGE), { recursive: true, force: true })
}

/**
 * Brings the project to one side of a difference. If it throws, the project is as it was, unless the error is
 * `undoHalfway`. Call it inside `store.exclusive`.
 */
export async function restore(store: Store, difference: Difference, to: Side, resuming: boolean): Promise<void> {
  const { project } = store.site
  try {
    await removeStage(project)
    const staged = await stage(store, join(project, STAGE), difference.changes)
    const move = { project, folders: difference.folders, staged }
    const remaining = await verify(project, difference, to, resuming)
    const done: Change[] = []
    await apply(move, remaining, to, done).catch(async error => {
      await apply(move, done, opposite(to)).catch(() => {
        // The first fault is the cause worth telling.
        throw new Failure('undoHalfway', { code: systemCode(error) })
      })
      throw error
    })
  } finally {
    await removeStage(project)
  }
}
