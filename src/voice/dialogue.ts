import { causeOf } from '../messages/failures/index.ts'
import { Confirmation } from './confirmation.ts'
import { Reader, type Speech } from './reader.ts'

/** A prompt that this caller sent, kept until its outcome has been heard. */
export interface Task {
  readonly sessionId: string
  readonly requestId: string
  /** Of the prompt's text, to know a repeat. */
  readonly hash: string
  /** Set when the prompt began its session: the workspace that was named, or empty. */
  readonly startedIn?: string
  /** Prompts that one turn answered together share its `seq`. `trouble` says why there is no whole answer. */
  end?: { readonly at: number; readonly seq?: number; readonly trouble?: string }
}

export interface Asking {
  readonly id: string
  readonly sessionId: string
  /** The session that was current when it was read. */
  readonly current: string | undefined
  readonly answers: readonly { readonly id: string; readonly selected: readonly string[]; readonly custom?: string }[]
}

/** The part of a dialogue that outlives a restart. */
export interface Lasting {
  current?: { readonly id: string; readonly at: number }
  chat?: string
  tasks: Task[]
}

const IDLE_MS = 30 * 60_000
const TOUCH_SAVE_MS = 60_000
const MAX_TASKS = 500
const MAX_MISHAPS = 10
export const JOIN_MS = 120_000

/** What one caller has said and heard. */
export class Dialogue<Context> {
  readonly confirmation = new Confirmation()
  /** What recent calls have made, by their arguments. */
  readonly creations = new Map<
    string,
    { readonly at: number; readonly heard: boolean; readonly speech: Speech<Context> }
  >()
  /** Writes that failed after their call had been answered. */
  readonly mishaps: string[] = []
  /** The ids of the tasks and requests that the caller has been told are waiting. */
  announced: ReadonlySet<string> = new Set()
  /** The question or approval that was last read out, with the answers given so far. */
  asking: Asking | undefined
  readonly #lasting: Lasting
  readonly #save: () => void
  readonly #queues = new Map<string, Promise<unknown>>()
  readonly #lists = new Map<string, readonly string[]>()
  #lastList: string | undefined
  readonly #deeds = new Map<string, number>()
  #reader = new Reader<Context>()
  #rights = ''

  constructor(lasting: Lasting, save: () => void) {
    this.#lasting = lasting
    this.#save = save
  }

  /** What was cut under other rights is not read on. */
  readerFor(rights: string): Reader<Context> {
    if (rights !== this.#rights) this.#reader = new Reader()
    this.#rights = rights
    return this.#reader
  }

  /** The ids of a kind's list as last spoken. */
  list(kind: string): readonly string[] {
    return this.#lists.get(kind) ?? []
  }

  /** The kind of the list that was spoken last of all. */
  get lastList(): string | undefined {
    return this.#lastList
  }

  heardList(kind: string, ids: readonly string[]): void {
    this.#lists.set(kind, ids)
    this.#lastList = kind
  }

  get current(): string | undefined {
    return this.#lasting.current?.id
  }

  get idle(): boolean {
    return Date.now() - (this.#lasting.current?.at ?? 0) > IDLE_MS
  }

  focus(id: string): void {
    const { current } = this.#lasting
    if (current?.id === id && Date.now() - current.at < TOUCH_SAVE_MS) return
    this.#lasting.current = { id, at: Date.now() }
    this.#save()
  }

  get chat(): string | undefined {
    return this.#lasting.chat
  }

  set chat(id: string) {
    this.#lasting.chat = id
    this.#save()
  }

  /** Oldest first. */
  get tasks(): readonly Task[] {
    return this.#lasting.tasks
  }

  /** A new prompt means that the caller has moved on from that session's failures. */
  add(task: Task): void {
    this.drop(({ sessionId, end }) => sessionId === task.sessionId && end?.trouble !== undefined)
    this.#lasting.tasks = [...this.tasks, task].slice(-MAX_TASKS)
    this.#save()
  }

  finish(task: Task, end: NonNullable<Task['end']>): void {
    task.end = end
    this.#save()
  }

  drop(which: (task: Task) => boolean): void {
    if (!this.tasks.some(which)) return
    this.#lasting.tasks = this.tasks.filter(task => !which(task))
    this.#save()
  }

  /** Notes something whose repeat would do more than the caller meant. */
  did(deed: string): void {
    for (const other of this.#deeds.keys()) if (!this.didRecently(other)) this.#deeds.delete(other)
    this.#deeds.set(deed, Date.now())
  }

  didRecently(deed: string): boolean {
    return Date.now() - (this.#deeds.get(deed) ?? 0) <= JOIN_MS
  }

  /**
   * The task that a repeat of its text joins: one that runs, or that ended unheard a moment ago. A caller who has been
   * told of a failure means to try again.
   */
  repeated(hash: string, where: { sessionId?: string; startedIn?: string }): Task | undefined {
    return this.tasks.findLast(
      task =>
        task.hash === hash &&
        (where.sessionId ? task.sessionId === where.sessionId : task.startedIn === where.startedIn) &&
        (!task.end || Date.now() - task.end.at <= JOIN_MS) &&
        !(task.end?.trouble && this.announced.has(task.requestId)),
    )
  }

  /** Runs work after all earlier work under the same key, so that a repeat sees what the first one did. */
  inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#queues.get(key) ?? Promise.resolve()).then(work, work)
    const leave = () => this.#queues.get(key) === result && this.#queues.delete(key)
    this.#queues.set(key, result)
    result.then(leave, leave)
    return result
  }

  isBusy(key: string): boolean {
    return this.#queues.has(key)
  }

  /** The call that began this write has been answered, so a failure can only be told in the digest. */
  watchLate(write: Promise<unknown>): void {
    write.catch(error => this.mishaps.push(causeOf(error).zh) > MAX_MISHAPS && this.mishaps.shift())
  }
}
