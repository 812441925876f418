import { lstat, readFile, realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent, isAbsent, isDenied } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { CHANGE_FORMAT, type FileChange, parseChanges } from './diff.ts'
import { decode, onDisk } from './raw-path.ts'
import { findRepository, type Head, type Repository, type Site, withView } from './repository.ts'
import { fields, type Git } from './run.ts'

/** Git gives no count for an untracked file, so we read it. */
const COUNTED_FILES = 200
const COUNTED_BYTES = 1 << 20

export interface RepoStatus extends Head {
  /** What differs from HEAD within the folder, staged or not, then the untracked files, then those in submodules. */
  readonly uncommitted: readonly FileChange[]
}

async function countLines(file: Buffer): Promise<{ added: number; removed: number } | undefined> {
  const stats = await ifPresent(lstat(file))
  if (!stats?.isFile() || stats.size > COUNTED_BYTES) return undefined
  const content = await readFile(file, 'latin1').catch(error => {
    // A file that we may not read is still worth naming.
    if (!isDenied(error) && !isAbsent(error)) throw error
  })
  if (content === undefined || content.includes('\0')) return undefined
  return { added: content ? content.replace(/\n$/, '').split('\n').length : 0, removed: 0 }
}

/** The folders of the submodules, which the index lists with this mode. */
const submodulesIn = (index: string) =>
  [...index.matchAll(/(?<=^|\0)160000 \w+ \d\t([^\0]+)/g)].map(([, path = '']) => decode(path))

async function askGit(git: Git, { head, top }: Repository, at: string) {
  const base = head.commit ?? (await git(['hash-object', '-t', 'tree', '--stdin'])).trim()
  // To see whether a submodule is dirty, Git would run inside it, with the submodule's own config.
  const diff = (...flags: string[]) =>
    git(['diff', ...flags, ...CHANGE_FORMAT, '--relative', '--ignore-submodules=dirty', base, '--']).then(parseChanges)
  const [changed, staged, untracked, index] = await Promise.all([
    diff(),
    diff('--cached'),
    git(['ls-files', '-z', '--others', '--exclude-standard']),
    git(['ls-files', '-z', '--stage']),
  ])
  // After an undo a file can be as HEAD has it, while the next commit would still take what the task staged.
  const named = new Set(changed.flatMap(({ path, from }) => [path, from]))
  const tracked = [...changed, ...staged.filter(({ path }) => !named.has(path))]
  // A folder that the repository around it ignores, and has no file of, is no part of it.
  const isOutside = at !== top && !index && (await git(['check-ignore', '.'], { tolerate: 1 })) !== ''
  return isOutside ? undefined : { tracked, untracked: fields(untracked), submodules: submodulesIn(index) }
}

/** Paths are from `site.at`. */
async function listUncommitted(site: Site & { at: string }, repository: Repository): Promise<FileChange[] | undefined> {
  const found = await withView(site, repository, git => askGit(git, repository, site.at))
  if (!found) return undefined
  const uncommitted = found.tracked
  for (const [index, path] of found.untracked.entries()) {
    const lines = index < COUNTED_FILES ? await countLines(onDisk(site.at, path)) : undefined
    uncommitted.push({ path: decode(path).replace(/\/$/, ''), kind: 'added', ...lines })
  }
  for (const folder of new Set(found.submodules)) {
    const inner = { ...site, at: join(site.at, folder) }
    const submodule = (await ifPresent(lstat(join(inner.at, '.git')))) && (await findRepository(inner))
    // The path may be a link out of the project, and an index that the agent wrote may name any folder.
    if (submodule?.top !== inner.at || !contains(site.at, inner.at) || inner.at === site.at) continue
    for (const { path, from, ...change } of (await listUncommitted(inner, submodule)) ?? []) {
      uncommitted.push({ path: `${folder}/${path}`, ...change, ...(from && { from: `${folder}/${from}` }) })
    }
  }
  return uncommitted
}

/** Undefined if the folder is in no repository. Rejects with `gitMissing`, `projectTooLarge` or `gitFailed`. */
export async function repoStatus(folder: string, homeDir: string): Promise<RepoStatus | undefined> {
  const project = await realpath(folder)
  const site = { project, at: project, homeDir }
  const repository = await findRepository(site)
  const uncommitted = repository && (await listUncommitted(site, repository))
  return uncommitted && { ...repository.head, uncommitted }
}
