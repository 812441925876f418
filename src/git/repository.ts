import { copyFile, mkdir, mkdtemp, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { isFailure } from '../core/failure.ts'
import { decode } from './raw-path.ts'
import { fields, type Git, gitAt, type Place, privateGit } from './run.ts'

/** The only settings of a project that we follow. They say how to read its files, and none names a program. */
const HARMLESS = '^core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile)$'

export interface Head {
  /** Absent before the first commit. */
  readonly commit?: string
  /** Absent when HEAD is detached. */
  readonly branch?: string
}

export interface Repository {
  readonly top: string
  readonly gitDir: string
  /** What the work trees of one repository share. */
  readonly commonDir: string
  readonly objectFormat: string
  readonly head: Head
  readonly settings: readonly (readonly string[])[]
}

/**
 * The repository around a folder. These three commands are the only ones that see the project's config. They read
 * neither the index nor an object nor a file's content, which is when Git starts what a config names.
 */
export async function findRepository(place: Place): Promise<Repository | undefined> {
  const git = gitAt(place)
  const ask = async (...args: string[]) => decode(await git(args, { tolerate: 1 }))
  const at = place.at ?? place.project
  const folders = ['--show-toplevel', '--absolute-git-dir', '--git-common-dir']
  try {
    const [found, branch, settings] = await Promise.all([
      ask('rev-parse', ...folders, '--show-object-format', '--quiet', '--verify', 'HEAD'),
      git(['symbolic-ref', '--quiet', 'HEAD'], { tolerate: 1 }),
      ask('config', '-z', '--get-regexp', HARMLESS),
    ])
    const [top = '', gitDir = '', commonDir = '', objectFormat = '', commit] = found.split('\n')
    // `core.worktree` can point anywhere.
    if (!contains(top, at)) return undefined
    return {
      top: resolve(top),
      gitDir,
      commonDir: resolve(at, commonDir),
      objectFormat,
      head: { commit: commit || undefined, branch: decode(branch).replace(/^refs\/heads\/|\n$/g, '') || undefined },
      settings: fields(settings).map(entry => entry.split('\n')),
    }
  } catch (error) {
    // Git has one exit code for every fault, so only its words tell this one.
    if (isFailure(error, 'gitFailed') && /^not a git repository|run in a work tree/.test(error.values.detail)) return
    throw error
  }
}

/** Makes an empty repository folder, without `git init` and the templates that it copies. */
export async function writeGitDir(gitDir: string, config: string): Promise<void> {
  await Promise.all(
    ['objects', 'refs', 'info'].map(name => mkdir(join(gitDir, name), { recursive: true, mode: 0o700 })),
  )
  await writeFile(join(gitDir, 'config'), config)
  await writeFile(join(gitDir, 'HEAD'), 'ref: refs/heads/unused\n')
}

/** Git trusts an entry's size and time only if the index is newer, so the copy keeps the original's time. */
async function copyRegular(from: string, to: string): Promise<void> {
  const stats = await ifPresent(stat(from))
  if (!stats?.isFile()) return
  await copyFile(from, to)
  await utimes(to, stats.atime, stats.mtime)
}

async function copyState({ gitDir, commonDir }: Repository, view: string): Promise<void> {
  const indexes = (await readdir(gitDir)).filter(name => name === 'index' || name.startsWith('sharedindex.'))
  await Promise.all([
    ...indexes.map(name => copyRegular(join(gitDir, name), join(view, name))),
    ...['info/exclude', 'info/attributes'].map(name => copyRegular(join(commonDir, name), join(view, name))),
  ])
}

export interface Site extends Place {
  /** The plugin's own folder. Scratch goes there and not in the system's, which a sandboxed agent may write. */
  readonly homeDir: string
}

export const scratchFolder = (homeDir: string): string => join(homeDir, 'git-scratch')

/**
 * Gives `work` a Git that sees the project's files, objects and a copy of its index through a repository folder of our
 * own. The project's hooks, filters, remotes and includes do not exist there. Without a repository, it sees the files.
 */
export async function withView<T>(
  site: Site,
  repository: Repository | undefined,
  work: (git: Git) => Promise<T>,
): Promise<T> {
  await mkdir(scratchFolder(site.homeDir), { recursive: true, mode: 0o700 })
  const view = await mkdtemp(join(scratchFolder(site.homeDir), 'view-'))
  try {
    const sha256 = repository?.objectFormat === 'sha256'
    await writeGitDir(view, sha256 ? '[core]\nrepositoryformatversion=1\n[extensions]\nobjectformat=sha256\n' : '')
    if (repository) await copyState(repository, view)
    const git = privateGit(
      site,
      view,
      repository && { GIT_WORK_TREE: repository.top, GIT_OBJECT_DIRECTORY: join(repository.commonDir, 'objects') },
    )
    // The view has a home of its own, so the person's ignore file needs its whole path.
    const usualIgnores = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git', 'ignore')
    const settings = [['core.excludesfile', usualIgnores], ['core.longpaths'], ...(repository?.settings ?? [])]
    const flags = settings.flatMap(([key, value = 'true']) => ['-c', `${key}=${value.replace(/^~(?=\/)/, homedir)}`])
    return await work((args, options) => git([...flags, ...args], options))
  } finally {
    await rm(view, { recursive: true, force: true })
  }
}
