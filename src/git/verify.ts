import { createHash } from 'node:crypto'
import { createReadStream, type Dirent } from 'node:fs'
import { lstat, readlink } from 'node:fs/promises'
import { Failure } from '../core/failure.ts'
import { type Change, type Difference, LINK, opposite, type Side, type Version } from './compare.ts'
import { decode, onDisk, parentOf, readFolder } from './raw-path.ts'

/** A project's folders, each read once. Names match exactly, even on a disk that ignores case, and no link is followed. */
class Folders {
  readonly #project: string
  readonly #read = new Map<string, ReadonlyMap<string, Dirent>>()

  constructor(project: string) {
    this.#project = project
  }

  /** By raw path. Empty if `folder` is no real folder. */
  async children(folder: string): Promise<ReadonlyMap<string, Dirent>> {
    const known = this.#read.get(folder)
    if (known) return known
    const isReal = !folder || (await this.find(folder))?.isDirectory()
    const entries = isReal ? await readFolder(this.#project, folder) : []
    const children = new Map(entries.map(entry => [folder ? `${folder}/${entry.name}` : entry.name, entry]))
    this.#read.set(folder, children)
    return children
  }

  async find(path: string): Promise<Dirent | undefined> {
    return (await this.children(parentOf(path))).get(path)
  }
}

/** The id that Git would give the content. */
async function blobId(size: number, content: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha1').update(`blob ${size}\0`)
  for await (const chunk of content) hash.update(chunk)
  return hash.digest('hex')
}

/** Goes by content, never by times. */
async function holds(file: Buffer, found: Dirent | undefined, version: Version | undefined): Promise<boolean> {
  if (!found || found.isDirectory()) return !version
  if (version?.gitMode === LINK) {
    const target = found.isSymbolicLink() && (await readlink(file, 'buffer'))
    return target && (await blobId(target.length, [target])) === version.id
  }
  if (!version || !found.isFile()) return false
  const { mode, size } = await lstat(file)
  return (mode & 0o7777) === version.permissions && (await blobId(size, createReadStream(file))) === version.id
}

/**
 * The changes that remain to be made to reach one side. Throws `undoFilesChanged` if that would cost anything that the
 * other side's snapshot does not hold.
 * @param resuming An earlier attempt was cut off, so a file may be at either side.
 */
export async function verify(project: string, difference: Difference, to: Side, resuming: boolean): Promise<Change[]> {
  const folders = new Folders(project)
  const leaving = new Set(difference.changes.filter(change => !change[to]).map(({ path }) => path))
  const leavingFolders = new Set(difference.folders[opposite(to)])
  const conflicts = new Set<string>()

  /** A file is to take this folder's place, so all that it holds must be leaving. */
  async function checkEmptied(folder: string): Promise<void> {
    if (!leavingFolders.has(folder)) return void conflicts.add(folder)
    for (const [path, entry] of await folders.children(folder)) {
      if (entry.isDirectory()) await checkEmptied(path)
      else if (!leaving.has(path)) conflicts.add(path)
    }
  }
  /** A link or a file where a folder is needed must be leaving. */
  async function checkFolder(folder: string): Promise<void> {
    for (let path = folder; path; path = parentOf(path)) {
      if ((await folders.find(path))?.isDirectory() === false && !leaving.has(path)) conflicts.add(path)
    }
  }

  const remaining: Change[] = []
  for (const change of difference.changes) {
    const { path } = change
    const found = await folders.find(path)
    const isAt = (side: Side) => holds(onDisk(project, path), found, change[side])
    if (await isAt(opposite(to))) remaining.push(change)
    else if (!resuming || !(await isAt(to))) conflicts.add(path)
    if (!change[to]) continue
    await checkFolder(parentOf(path))
    if (found?.isDirectory()) await checkEmptied(path)
  }
  for (const folder of difference.folders[to]) await checkFolder(folder)
  if (conflicts.size > 0) throw new Failure('undoFilesChanged', { paths: [...conflicts].map(decode) })
  return remaining
}
