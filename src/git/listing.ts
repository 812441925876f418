import { realpath } from 'node:fs/promises'
import { join } from 'node:path'
import { Failure } from '../core/failure.ts'
import { inSlices } from '../core/slices.ts'
import { decode, rawPathIn } from './raw-path.ts'
import { findRepository, type Head, type Repository, type Site, scratchFolder, withView } from './repository.ts'
import { fields, type Git } from './run.ts'

const MAX_FILES = 100_000

/** Raw paths from the project's folder. */
export interface Listing {
  /** Files and links that are on disk and not ignored, those of nested repositories included. */
  readonly files: string[]
  /** Files and whole folders that an ignore rule matches. */
  readonly ignored: string[]
  /** Tracked although ignored. They come from an index, so they may not be on disk. */
  readonly forced: string[]
  /** By each repository's folder. The one around the project has the empty path. */
  readonly heads: Map<string, Head>
}

/** With no index, `status` names every file. Unlike `ls-files`, it tells an ignored folder from one of ignored files. */
function walk(git: Git, homeDir: string): Promise<string> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--ignored=matching', '--', '.']
  const env = { GIT_INDEX_FILE: join(scratchFolder(homeDir), 'no-index') }
  return git(['-c', 'core.precomposeunicode=false', ...args], { env })
}

async function addFolder(site: Site, folder: string, repository: Repository | undefined, listing: Listing) {
  const at = join(site.project, decode(folder))
  const [found, forced] = await withView({ ...site, at }, repository, git =>
    Promise.all([
      walk(git, site.homeDir),
      repository ? git(['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']) : '',
    ]),
  )
  // `status` gives paths from the repository's top, and `ls-files` from where it runs.
  const below = repository && at !== repository.top ? `${rawPathIn(repository.top, at)}/` : ''
  const prefix = folder && `${folder}/`
  const nested: string[] = []
  const ignored = new Set<string>()
  await inSlices(fields(found), entry => {
    const isFolder = entry.endsWith('/')
    const path = entry.slice('?? '.length + below.length, isFolder ? -1 : undefined)
    if (entry.startsWith('!')) ignored.add(path)
    else (isFolder ? nested : listing.files).push(prefix + path)
  })
  // A folder that the repository around it ignores, as one of dotfiles does, is a project of its own.
  if (ignored.has('')) return addFolder(site, folder, undefined, listing)
  if (listing.files.length + ignored.size > MAX_FILES) throw new Failure('projectTooLarge')
  if (repository) listing.heads.set(folder, repository.head)
  for (const path of ignored) listing.ignored.push(prefix + path)
  await inSlices(fields(forced), path => listing.forced.push(prefix + path))
  for (const path of nested) {
    const top = join(site.project, decode(path))
    const inner = await findRepository({ ...site, at: top })
    await addFolder(site, path, inner?.top === top ? inner : undefined, listing)
  }
}

/** What is in a project, whether or not it is a repository. `site.project` has its links resolved. */
export async function listProject(site: Site): Promise<Listing> {
  const listing: Listing = { files: [], ignored: [], forced: [], heads: new Map() }
  await addFolder(site, '', await findRepository(site), listing)
  return listing
}

/**
 * A folder's files and links that are not ignored, from that folder and with forward slashes. Rejects with
 * `gitMissing`, `projectTooLarge` or `gitFailed`.
 */
export async function projectFiles(folder: string, homeDir: string, signal?: AbortSignal): Promise<string[]> {
  const { files } = await listProject({ project: await realpath(folder), homeDir, signal })
  const paths: string[] = []
  await inSlices(files, path => paths.push(decode(path)))
  return paths
}
