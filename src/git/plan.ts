import { lstat } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { Failure } from '../core/failure.ts'
import { type Difference, differing, type Side, summarize } from './compare.ts'
import type { FileChange } from './diff.ts'
import { decode } from './raw-path.ts'
import { findRepository } from './repository.ts'
import type { Store } from './store.ts'
import { verify } from './verify.ts'

/** What an undo or a redo will do, and what it cannot. Paths are from the session's folder. */
export interface Plan {
  /** The task's changes, also when they are being undone. */
  readonly files: readonly FileChange[]
  /** Ignored files that the task removed or moved, and files that it changed which were too large to keep, not readable or moved in. */
  readonly notKept: readonly string[]
  /** The folders in which the task made or removed a repository. A `.git` is never written or removed. */
  readonly repositories: readonly string[]
}

/** Refuses if a repository that holds one of the files is at another commit than before the task, or on another branch. */
async function checkHeads({ site }: Store, { details, changes }: Difference): Promise<void> {
  const [before, after] = [new Map(details.before.heads), new Map(details.after.heads)]
  for (const folder of new Set(['', ...before.keys(), ...after.keys()])) {
    const at = join(site.project, decode(folder))
    if (folder && !changes.some(({ path }) => path.startsWith(`${folder}/`))) continue
    if (folder && !(await ifPresent(lstat(join(at, '.git'))))) continue
    const now = (await findRepository({ ...site, at }))?.head
    // A project that the repository around it ignores has no HEAD of its own.
    if (!now || !(before.has(folder) || after.has(folder) || (await ifPresent(lstat(join(at, '.git')))))) continue
    const { commit } = before.get(folder) ?? after.get(folder) ?? {}
    // A branch that the task itself made at the same commit changes no file.
    const { branch } = after.get(folder) ?? now
    if (now.commit !== commit || now.branch !== branch) throw new Failure('undoHeadMoved')
  }
}

/** The closing snapshot takes a moment, and an edit in that moment is not the task's to take back. */
function checkLateEdits({ details, changes }: Difference): void {
  const late = new Set(details.after.late)
  const paths = changes.filter(({ path }) => late.has(path)).map(({ path }) => decode(path))
  if (paths.length > 0) throw new Failure('undoFilesChanged', { paths })
}

/** Throws the reason if the project cannot safely be brought to that side. Changes nothing. */
export async function plan(store: Store, difference: Difference, to: Side, resuming: boolean): Promise<Plan> {
  await checkHeads(store, difference)
  checkLateEdits(difference)
  const onlyCopies = difference.details.after.movedOnto.map(decode)
  if (to === 'before' && onlyCopies[0]) throw new Failure('undoOnlyCopy', { paths: onlyCopies })
  await verify(store.site.project, difference, to, resuming)
  const existing = (side: Side) => difference.details[side].heads.map(([folder]) => [folder, true] as const)
  return {
    files: await summarize(store, difference),
    notKept: difference.notKept.map(({ path, from }) => from ?? path),
    repositories: [...differing(existing('before'), existing('after'))].map(folder => decode(folder) || '.'),
  }
}
