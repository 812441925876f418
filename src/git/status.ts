import { lstat, readFile, realpath } from 'node:fs/promises'
import { ifPresent } from '../core/absent.ts'
import { CHANGE_FORMAT, type FileChange, parseChanges } from './diff.ts'
import { decode, onDisk } from './raw-path.ts'
import { findRepository, type Head, withView } from './repository.ts'
import { fields } from './run.ts'

/** Git gives no count for an untracked file, so we read it. */
const COUNTED_FILES = 200
const COUNTED_BYTES = 1 << 20

export interface RepoStatus extends Head {
  /** What differs from HEAD within the folder, staged or not, and then the untracked files. */
  readonly uncommitted: readonly FileChange[]
}

async function countLines(file: Buffer): Promise<{ added: number; removed: number } | undefined> {
  const stats = await ifPresent(lstat(file))
  if (!stats?.isFile() || stats.size > COUNTED_BYTES) return undefined
  // A file that we may not read is still worth naming.
  const content = await readFile(file, 'latin1').catch(() => undefined)
  if (content === undefined || content.includes('\0')) return undefined
  return { added: content ? content.replace(/\n$/, '').split('\n').length : 0, removed: 0 }
}

/** Undefined if the folder is in no repository. Rejects with `gitMissing`, `projectTooLarge` or `gitFailed`. */
export async function repoStatus(folder: string, homeDir: string): Promise<RepoStatus | undefined> {
  const site = { project: await realpath(folder), homeDir }
  const repository = await findRepository(site)
  if (!repository) return undefined
  const [changed, untracked] = await withView(site, repository, async git => {
    const base = repository.head.commit ?? (await git(['hash-object', '-t', 'tree', '--stdin'])).trim()
    // To see whether a submodule is dirty, Git would run inside it, with the submodule's own config.
    const diff = git(['diff', ...CHANGE_FORMAT, '--relative', '--ignore-submodules=dirty', base, '--'])
    return Promise.all([diff, git(['ls-files', '-z', '--others', '--exclude-standard'])])
  })
  const uncommitted = parseChanges(changed)
  for (const [index, path] of fields(untracked).entries()) {
    const lines = index < COUNTED_FILES ? await countLines(onDisk(site.project, path)) : undefined
    uncommitted.push({ path: decode(path).replace(/\/$/, ''), kind: 'added', ...lines })
  }
  return { ...repository.head, uncommitted }
}
