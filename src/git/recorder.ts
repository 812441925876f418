import { randomUUID } from 'node:crypto'
import { homedir } from 'node:os'
import { resolved } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { LATE, within } from '../core/deadline.ts'
import { isFailure, systemCode } from '../core/failure.ts'
import type { Host, Task } from '../host/types.ts'
import type { NoSnapshot } from '../messages/failures/git.ts'
import { capture } from './capture.ts'
import type { Side } from './compare.ts'
import type { History } from './history.ts'
import type { Entry, Snapshot, Store, Stores } from './store.ts'

/** Only a tool changes files, so a slower snapshot goes on while the model thinks, and the first tool waits for it. */
const PROMPT_WAIT_MS = 200
const TOOL_WAIT_MS = 10_000
/** A project that was too large is not listed again for this long, so that its prompts do not wait. */
const TOO_LARGE_FOR_MS = 10 * 60_000

/** An entry whose tasks have not all settled. */
interface Open {
  readonly entry: Entry
  readonly folder: string
  /** Resolves when the first snapshot is taken or given up. Undefined if nothing of this entry is stored. */
  readonly store: Promise<Store | undefined>
  /** The prompt that it was opened for, ahead of its task. */
  readonly requestId?: string
}

/** Work on a folder that tools must not disturb. */
interface Hold {
  readonly folder: string
  readonly done: Promise<unknown>
  readonly onLate: () => void
  late?: boolean
}

export interface RecorderParts {
  readonly host: Host
  readonly stores: Stores
  isOn(): boolean
  onFault(error: unknown): void
  onStored(store: Store): void
}

/** Takes a snapshot before each spoken task and another when it settles. */
export class Recorder {
  readonly #parts: RecorderParts
  /** By session. */
  readonly #open = new Map<string, Open>()
  readonly #holds = new Set<Hold>()
  readonly #tooLargeAt = new Map<Store, number>()

  constructor(parts: RecorderParts) {
    this.#parts = parts
  }

  /** Resolves when the work under way has ended. */
  get idle(): Promise<unknown> {
    return Promise.allSettled([...this.#holds].map(({ done }) => done))
  }

  #folderOf(sessionId: string): string {
    const { host } = this.#parts
    return host.sessions.get(sessionId)?.cwd ?? host.cwd
  }

  async storeOf(sessionId: string): Promise<Store> {
    return this.#parts.stores.of(await resolved(this.#folderOf(sessionId)))
  }

  /** Resolves when no snapshot of the session's folder is under way. */
  async whenStored(sessionId: string): Promise<void> {
    await Promise.allSettled((await this.#holdsOn(sessionId)).map(({ done }) => done))
  }

  /** Another session whose task runs in this one's folder, or in one around or inside it. */
  async findRival(sessionId: string): Promise<string | undefined> {
    const folder = this.#folderOf(sessionId)
    for (const task of this.#running().filter(task => task.sessionId !== sessionId)) {
      if (await shareFiles(folder, this.#folderOf(task.sessionId))) return task.sessionId
    }
  }

  runningEntry(sessionId: string): Entry | undefined {
    const entry = this.#open.get(sessionId)?.entry
    return entry?.taskIds.length ? entry : undefined
  }

  async history(sessionId: string): Promise<History> {
    const store = await this.storeOf(sessionId)
    const openId = this.#open.get(sessionId)?.entry.id
    const entries = (await store.entries()).filter(entry => entry.sessionId === sessionId && entry.id !== openId)
    return {
      store,
      entries,
      latest: this.#parts.host.tasks.latest(sessionId),
      excluded: await this.#exclusionOf(store),
    }
  }

  isRunning(sessionId: string): boolean {
    return this.#running().some(task => task.sessionId === sessionId)
  }

  async capture(store: Store, since?: Snapshot, endedAt?: number): Promise<Snapshot> {
    return capture(store, await this.#dataFolders(), since, endedAt)
  }

  /** Keeps tools in the folder waiting while `done` is pending. `onLate` is called if one had to be let through. */
  hold<T>(folder: string, done: Promise<T>, onLate = () => {}): Promise<T> {
    const hold = { folder, done, onLate }
    this.#holds.add(hold)
    return done.finally(() => this.#holds.delete(hold))
  }

  async beforePrompt(sessionId: string, requestId: string): Promise<void> {
    // A prompt that must queue gets its snapshot when its task starts.
    if (!this.#parts.isOn() || this.#parts.host.tasks.open().some(task => task.sessionId === sessionId)) return
    await within(this.#begin(sessionId, true, requestId).store, PROMPT_WAIT_MS)
  }

  /** A session that only talks changes no file, so it becomes another's rival with its first tool call. */
  async beforeTool(sessionId: string): Promise<void> {
    const others = [...this.#open.values()].filter(({ entry }) => entry.sessionId !== sessionId && !entry.rival)
    const marks = others.map(other => this.#markRival(other, sessionId))
    await Promise.all([...marks, this.#waitForHolds(sessionId)]).catch(this.#parts.onFault)
  }

  started(task: Task): void {
    const { sessionId } = task
    let open = this.#open.get(sessionId)
    const prompted = open?.requestId && this.#parts.host.tasks.ofPrompt(open.requestId)?.id === task.id
    // A task that starts while another of its session is at work joins that one's entry.
    const joins = this.runningEntry(sessionId)
    if (!open || !(prompted || joins)) open = this.#begin(sessionId, task.spoken)
    if (!open.entry.taskIds.includes(task.id)) open.entry.taskIds.push(task.id)
  }

  settled({ sessionId }: Task): void {
    const open = this.#open.get(sessionId)
    if (!open?.entry.taskIds.length || this.isRunning(sessionId)) return
    this.#open.delete(sessionId)
    const endedAt = Date.now()
    const finish = async () => {
      const store = await open.store
      if (store) await this.#record(store, open.entry, 'after', endedAt)
    }
    void this.hold(open.folder, finish(), () => giveUp(open.entry, 'slow')).catch(this.#parts.onFault)
  }

  #dataFolders(): Promise<string[]> {
    return Promise.all([this.#parts.host.home, this.#parts.stores.homeDir].map(resolved))
  }

  /** A home folder holds keys and private files. In DSH's own folder, an undo would also cut back the sessions' logs. */
  async #exclusionOf({ site }: Store): Promise<NoSnapshot | undefined> {
    if (contains(site.project, await resolved(homedir()))) return 'homeFolder'
    return (await this.#dataFolders()).includes(site.project) ? 'dshFolder' : undefined
  }

  #running(): Task[] {
    return this.#parts.host.tasks.open().filter(({ state }) => state === 'running')
  }

  async #markRival({ entry, folder }: Open, rival: string): Promise<void> {
    if (await shareFiles(folder, this.#folderOf(rival))) entry.rival ??= rival
  }

  #begin(sessionId: string, spoken: boolean, requestId?: string): Open {
    // An entry still open here was for a prompt that never became the next task. This one takes its place.
    const id = this.#open.get(sessionId)?.entry.id ?? randomUUID()
    const entry: Entry = { id, sessionId, taskIds: [], usedAt: Date.now() }
    if (!spoken) giveUp(entry, 'notSpoken')
    if (!this.#parts.isOn()) giveUp(entry, 'off')
    const folder = this.#folderOf(sessionId)
    const start = async () => {
      const [store, rival] = await Promise.all([this.storeOf(sessionId), this.findRival(sessionId)])
      entry.rival ??= rival
      const excluded = await this.#exclusionOf(store)
      if (excluded) giveUp(entry, excluded)
      // A task that is to have no snapshot matters only as what came after one that has.
      if (entry.missing && !(await store.entries()).some(other => other.sessionId === sessionId)) return undefined
      await this.#record(store, entry, 'before')
      return store
    }
    const done = start().catch(error => void this.#parts.onFault(error))
    const open = { entry, folder, requestId, store: this.hold(folder, done, () => giveUp(entry, 'slow')) }
    this.#open.set(sessionId, open)
    return open
  }

  /** Takes one of an entry's snapshots, and saves the entry with it or with the reason why there is none. */
  async #record(store: Store, entry: Entry, side: Side, endedAt?: number): Promise<void> {
    await store.exclusive(async () => {
      if (!this.#parts.isOn()) giveUp(entry, 'off')
      if (Date.now() - (this.#tooLargeAt.get(store) ?? 0) < TOO_LARGE_FOR_MS) giveUp(entry, 'tooLarge')
      try {
        if (!entry.missing) entry[side] = await this.capture(store, entry.before, endedAt)
      } catch (error) {
        giveUp(entry, reasonFor(error))
        if (isFailure(error, 'projectTooLarge')) this.#tooLargeAt.set(store, Date.now())
        this.#parts.onFault(error)
      }
      // Half a pair is of no use, and pruning would keep it.
      if (entry.missing) entry.before = entry.after = undefined
      entry.usedAt = Date.now()
      await store.saveEntry(entry)
    })
    this.#parts.onStored(store)
  }

  async #holdsOn(sessionId: string): Promise<Hold[]> {
    const holds = [...this.#holds]
    const shared = await Promise.all(holds.map(({ folder }) => shareFiles(folder, this.#folderOf(sessionId))))
    return holds.filter((_hold, index) => shared[index])
  }

  async #waitForHolds(sessionId: string): Promise<void> {
    const wait = async (hold: Hold) => {
      if (hold.late || (await within(Promise.allSettled([hold.done]), TOOL_WAIT_MS)) !== LATE) return
      hold.late = true
      hold.onLate()
    }
    await Promise.all((await this.#holdsOn(sessionId)).map(wait))
  }
}

function giveUp(entry: Entry, reason: NoSnapshot): void {
  entry.missing ??= reason
}

function reasonFor(error: unknown): NoSnapshot {
  if (isFailure(error, 'gitMissing')) return 'noGit'
  if (systemCode(error) === 'ABORT_ERR') return 'interrupted'
  return isFailure(error, 'projectTooLarge') ? 'tooLarge' : 'failed'
}

async function shareFiles(...folders: [string, string]): Promise<boolean> {
  const [one, other] = await Promise.all([resolved(folders[0]), resolved(folders[1])])
  return contains(one, other) || contains(other, one)
}
