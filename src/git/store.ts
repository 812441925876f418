import { createHash } from 'node:crypto'
import { readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { withLock, writeWhole } from '../core/disk.ts'
import { Serial } from '../core/serial.ts'
import type { NoSnapshot } from '../messages/failures/git.ts'
import { decode, encode } from './raw-path.ts'
import { type Head, type Site, writeGitDir } from './repository.ts'
import { type Git, privateGit } from './run.ts'

const MAX_ENTRIES = 200
const CONFIG = `[core]
autocrlf=false
filemode=${process.platform !== 'win32'}
longpaths=true
compression=1
`
/** This file outranks the project's `.gitattributes`, so bytes go in and come out unconverted. */
const ATTRIBUTES = '* -text -ident !eol !filter !working-tree-encoding !diff\n'

/** A project at one moment: the ids of a tree of its files, and of a blob that holds its `Details`. */
export interface Snapshot {
  readonly tree: string
  readonly details: string
  /** By the clock that stamps files. */
  readonly takenAt: number
}

/** What a Git tree cannot hold. Paths are raw. */
export interface Details {
  /** Permissions, where they are not the usual ones. */
  readonly modes: readonly (readonly [string, number])[]
  /** Folders that hold none of the tree's files. */
  readonly folders: readonly string[]
  readonly ignored: readonly string[]
  /** What ignored files and folders are on disk, whatever their names. See `ignored.ts`. */
  readonly identities: readonly (readonly [string, string])[]
  /** In the snapshot after a task: the ignored files and folders that it deleted or moved. */
  readonly vanished: readonly { readonly path: string; readonly movedTo?: string }[]
  /** In the snapshot after a task: files written between its end and the moment when the snapshot read them. */
  readonly late: readonly string[]
  /** In the snapshot after a task: files that it replaced with one that no snapshot held. See `moved-in.ts`. */
  readonly movedOnto: readonly string[]
  /** Files too large to keep, not readable or moved in, each with its size and time. */
  readonly skipped: readonly (readonly [string, string])[]
  readonly heads: readonly (readonly [string, Head])[]
}

/** A stretch of work in one session: a task, or several that overlapped. */
export interface Entry {
  readonly id: string
  readonly sessionId: string
  taskIds: string[]
  /** When it was last written, undone or redone. Its age counts from here. */
  usedAt: number
  before?: Snapshot
  after?: Snapshot
  /** Why it has no snapshots. With neither this nor `after`, DSH stopped before the task ended. */
  missing?: NoSnapshot
  /** Another session that worked in the folder at the same time. */
  rival?: string
  /** Absent while the task's changes stand. The last two are written before the first file is touched. */
  state?: 'undone' | 'undoing' | 'redoing'
}

export const isHalfway = ({ state }: Entry): boolean => state === 'undoing' || state === 'redoing'

/** Undefined for a file that is absent, or that a power cut left in pieces. */
export async function readJson<T>(file: string): Promise<T | undefined> {
  const json = await ifPresent(readFile(file, 'utf8'))
  try {
    return json === undefined ? undefined : JSON.parse(json)
  } catch {
    // A syntax error. Both of the store's JSON files can be done without.
    return undefined
  }
}

/** One project's private repository, and the list of what was done there. */
export class Store {
  readonly site: Site
  readonly gitDir: string
  /** Its work tree is the project. */
  readonly git: Git
  /** The size of the files that were added since the last pruning. */
  addedBytes = 0
  readonly #serial = new Serial()

  constructor(site: Site, gitDir: string) {
    this.site = site
    this.gitDir = gitDir
    this.git = privateGit(site, gitDir)
  }

  /** Runs `work` after all that was asked before it, and while no other DSH uses this store. */
  exclusive<T>(work: () => Promise<T>): Promise<T> {
    return this.#serial.run(() => withLock(this.gitDir, work))
  }

  /** Oldest first. */
  async entries(): Promise<Entry[]> {
    return (await readJson<{ entries: Entry[] }>(join(this.gitDir, 'entries.json')))?.entries ?? []
  }

  saveEntries(entries: readonly Entry[]): Promise<void> {
    return writeWhole(join(this.gitDir, 'entries.json'), JSON.stringify({ project: this.site.project, entries }))
  }

  /** Adds the entry, or replaces the one with its id. */
  async saveEntry(entry: Entry): Promise<void> {
    const byId = new Map([...(await this.entries()), entry].map(each => [each.id, each]))
    await this.saveEntries([...byId.values()].slice(-MAX_ENTRIES))
  }

  /** Makes the repository if it is new. Resolves to the permissions that a new file gets, as the umask has it. */
  async initialize(): Promise<number> {
    // Written last, so a repository that has it is whole.
    const attributes = join(this.gitDir, 'info', 'attributes')
    if (!(await ifPresent(stat(attributes)))?.size) {
      await writeGitDir(this.gitDir, CONFIG)
      await writeFile(attributes, ATTRIBUTES)
    }
    return (await stat(attributes)).mode & 0o666
  }

  async writeDetails(details: Details): Promise<string> {
    return (await this.git(['hash-object', '-w', '--stdin'], { input: encode(JSON.stringify(details)) })).trim()
  }

  async readDetails({ details }: Snapshot): Promise<Details> {
    return JSON.parse(decode(await this.git(['cat-file', 'blob', details])))
  }
}

/** Every project's store. Each has one `Store`, so that work on it takes turns. */
export class Stores {
  readonly homeDir: string
  readonly #root: string
  readonly #signal: AbortSignal
  readonly #byGitDir = new Map<string, Store>()

  constructor(homeDir: string, signal: AbortSignal) {
    this.homeDir = homeDir
    this.#root = join(homeDir, 'snapshots')
    this.#signal = signal
  }

  /** `project` has its links resolved. Nothing is written until the store is used. */
  of(project: string): Store {
    const gitDir = join(this.#root, createHash('sha256').update(project).digest('hex').slice(0, 20))
    const store =
      this.#byGitDir.get(gitDir) ?? new Store({ project, homeDir: this.homeDir, signal: this.#signal }, gitDir)
    this.#byGitDir.set(gitDir, store)
    return store
  }

  async onDisk(): Promise<Store[]> {
    const stores: Store[] = []
    for (const name of (await ifPresent(readdir(this.#root))) ?? []) {
      const gitDir = join(this.#root, name)
      const project = (await readJson<{ project: string }>(join(gitDir, 'entries.json')))?.project
      // One whose list is lost has no entries, so pruning removes it.
      const nameless = () => this.#byGitDir.get(gitDir) ?? new Store({ project: gitDir, homeDir: this.homeDir }, gitDir)
      stores.push(project ? this.of(project) : nameless())
    }
    return stores
  }
}

/** The permissions that go without saying, for a Git mode. */
export function usualMode(plain: number, executable: boolean): number {
  return executable && process.platform !== 'win32' ? plain | ((plain & 0o444) >> 2) : plain
}
