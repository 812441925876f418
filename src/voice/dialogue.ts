import type { Text } from '../core/text.ts'
import { CallOrder } from './call-order.ts'
import { Confirmation } from './confirmation.ts'
import { PinCheck, type PinTries } from './pin.ts'
import { type Bookmark, Reader, type Speech } from './reader.ts'
import { Recent } from './recent.ts'

/** The last prompt that this caller sent to a session. */
export interface SentPrompt {
  readonly sessionId: string
  readonly requestId: string
  /** Of the prompt's words, to know a repeat. */
  readonly hash: string
  /** Set when the prompt began its session: the workspace that was named, or empty. */
  readonly startedIn?: string
  /** The number of the newest result when it was sent. Its own answer is a later one. */
  readonly sentAfter: number
  readonly how: 'started' | 'joined' | 'queued'
  readonly plan?: boolean
  usedTool(): boolean
}

export interface Asking {
  readonly id: string
  readonly sessionId: string
  /** The session that was current when it was read. */
  readonly current: string | undefined
  /** A later reply has asked something else, so a bare yes or number may not be meant for this. */
  readonly overtaken?: boolean
  readonly answers: readonly { readonly id: string; readonly selected: readonly string[]; readonly custom?: string }[]
}

/** What a reply leaves for the caller's very next call, and for no later one. */
export interface ForNextCall<Context> {
  /** Answers that went out so late that Xiaozhi may have stopped waiting for them. */
  readonly maybeLost?: { readonly results: readonly number[]; readonly at: number }
  /** The one session whose news the digest told. "What did it say?" then means that one. */
  readonly onlyNews?: string
  /** When the reply asked whether to read on, as a time of `performance.now()`. A bare yes then means that. */
  readonly offeredAt?: number
  /** Our own question back. `answer` finishes the call that asked it, unless the words are no answer to it. */
  readonly question?: {
    readonly at: number
    answer(context: Context, said: string): Promise<Speech<Context> | Bookmark<Context> | undefined>
  }
  /** The id of the agent's question or approval that the reply read out. */
  readonly requestRead?: string
  /** A name that matched no workspace. The workspace in which the same request comes again gets it. */
  readonly unknownWorkspace?: { readonly name: string; readonly request: string }
}

/** The part of a dialogue that outlives a restart. It holds no prompt and no answer. */
export interface Lasting {
  current?: { readonly id: string; readonly at: number }
  previous?: string
  chat?: string
  /** The number of the newest result that `unheard` takes into account. */
  seen: number
  unheard: readonly number[]
  /** The result that the caller began to hear last and has not heard to its end. */
  halfHeard?: number
  /** The caller's own names for workspaces, as [name, workspace id]. */
  aliases: readonly (readonly [string, string])[]
  pinTries: PinTries
  /** Unheard prompts from format 1, until their tasks have been found. */
  earlierPrompts?: readonly { readonly sessionId: string; readonly requestId: string }[]
}

export const blankLasting = (): Lasting => ({
  seen: 0,
  unheard: [],
  aliases: [],
  pinTries: { wrong: 0, lockedUntil: 0 },
})

const IDLE_MS = 30 * 60_000
const TOUCH_SAVE_MS = 60_000
const MAX_LATE_FAILURES = 10
const MAX_ALIASES = 50

/** What one caller has said and heard. */
export class Dialogue<Context> {
  readonly order = new CallOrder()
  readonly confirmation = new Confirmation()
  readonly pin: PinCheck
  /** By session. */
  readonly prompts = new Recent<SentPrompt>()
  /** The replies of calls that made something, by their arguments. `toldAt` is when the reply went out. */
  readonly creations = new Recent<{ readonly speech: Speech<Context>; toldAt?: number }>()
  /** Steps whose repeat would do more than the caller meant. */
  readonly steps = new Recent()
  /** Writes that failed after their call had been answered. */
  readonly lateFailures: Text[] = []
  /** The results, by number, and the requests, by id, that the caller has been told are waiting. */
  announced: ReadonlySet<number | string> = new Set()
  /** The question or approval that was last read out, with the answers given so far. */
  asking: Asking | undefined
  forNextCall: ForNextCall<Context> = {}
  /** When a call last spoke of the current session. Exact, unlike the time that is saved. */
  focusedAt = 0
  readonly #lasting: Lasting
  readonly #save: () => void
  readonly #lists = new Map<string, readonly string[]>()
  #lastList: string | undefined
  #reader = new Reader<Context>()
  #rights = ''

  constructor(lasting: Lasting, save: () => void) {
    this.#lasting = lasting
    this.#save = save
    this.pin = new PinCheck(lasting.pinTries, save)
  }

  get lasting(): Readonly<Lasting> {
    return this.#lasting
  }

  remember(changes: Partial<Omit<Lasting, 'pinTries'>>): void {
    Object.assign(this.#lasting, changes)
    this.#save()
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
    this.focusedAt = Date.now()
    const { current, previous } = this.#lasting
    if (current?.id === id && Date.now() - current.at < TOUCH_SAVE_MS) return
    this.remember({ current: { id, at: Date.now() }, previous: current?.id === id ? previous : current?.id })
  }

  leaveForNextCall(more: ForNextCall<Context>): void {
    this.forNextCall = { ...this.forNextCall, ...more }
  }

  /** The result that "read on" begins again once the reader has no place. */
  leaveOffAt(halfHeard: number | undefined): void {
    if (halfHeard !== this.#lasting.halfHeard) this.remember({ halfHeard })
  }

  /** These results are news no longer. They stay in their sessions' history. */
  markHeard(results: readonly number[]): void {
    const unheard = this.#lasting.unheard.filter(number => !results.includes(number))
    if (unheard.length < this.#lasting.unheard.length) this.remember({ unheard })
  }

  nameWorkspace(name: string, workspaceId: string): void {
    const others = this.#lasting.aliases.filter(([other]) => other !== name)
    this.remember({ aliases: [...others, [name, workspaceId] as const].slice(-MAX_ALIASES) })
  }

  failedLate(why: Text): void {
    if (this.lateFailures.push(why) > MAX_LATE_FAILURES) this.lateFailures.shift()
  }
}
