import { setTimeout as sleep } from 'node:timers/promises'
import { within } from '../core/deadline.ts'
import { Serial } from '../core/serial.ts'
import { inSlices } from '../core/slices.ts'
import type { Message, SessionRow } from '../host/types.ts'
import { causeOf } from '../messages/failures/index.ts'
import { SEARCH } from '../messages/search.ts'
import type { Store } from './store.ts'
import type { Found, SearchParts } from './types.ts'
import { excerptOf, MATCH_MARK, queriesOf } from './words.ts'

/** How long a search waits for unread sessions before it answers with what it has. */
const PATIENCE_MS = 1500
/** The rest between two sessions that are only being checked, which leaves the processor to DSH. */
const RECHECK_PAUSE_MS = 20

/** One open index, kept in step with DSH's sessions. After an error it is of no more use. */
export class Indexer {
  readonly #parts: SearchParts
  readonly #store: Store
  /** Each stored session's `updatedAt`. That moves with a prompt, but not with an answer. */
  #versions = new Map<string, number>()
  /** Sessions that have said something since they were read. The owner adds to it. */
  readonly #changed: Set<string>
  readonly #unreadable = new Set<string>()
  /** Sessions whose stored text is missing or known to be old, the most wanted first. */
  #unread = new Set<string>()
  /** Sessions read by this run with these settings. Any other may lack a late answer, or hold a new secret. */
  readonly #checked = new Set<string>()
  readonly #updates = new Serial()
  readonly #loads = new Serial()
  #reading: Promise<void> | undefined
  #checking: Promise<void> | undefined
  #closed = false

  constructor(parts: SearchParts, store: Store, changed: Set<string>) {
    this.#parts = parts
    this.#store = store
    this.#changed = changed
  }

  async find(words: string, allow: (sessionId: string) => boolean, limit: number): Promise<Found> {
    const { config, host } = this.#parts
    const queries = queriesOf(words)
    if (!queries[0]) return { hits: [], total: 0, complete: true }

    await this.#loadVersions()
    const listed = host.sessions.list()
    const allowed = listed.filter(({ id }) => allow(id))
    for (const { id } of host.sessions.running()) this.#changed.add(id)
    const idsOfStale = (rows: readonly SessionRow[]) => rows.filter(row => this.#isStale(row)).map(({ id }) => id)
    this.#unread = new Set([...idsOfStale(allowed), ...this.#unread, ...idsOfStale(listed)])
    this.#reading ??= this.#readUnread().finally(() => {
      this.#reading = undefined
    })
    await within(this.#reading, PATIENCE_MS)

    const complete = allowed.every(({ id }) => !this.#unread.has(id) && !this.#unreadable.has(id))
    const matching = await this.#store.matching(queries)
    const ids = allowed.filter(({ id }) => matching.has(id)).map(({ id }) => id)
    const passages = await this.#store.passages(ids.slice(0, limit), queries[0])
    const hits = passages.map((passage, at) => {
      // A passage may hold a secret that was set after it was stored, and an excerpt could show a part of that.
      const text = passage.replaceAll(MATCH_MARK, '')
      return { sessionId: ids[at] as string, excerpt: config.redactContent(text) === text ? excerptOf(passage) : '' }
    })
    return { hits, total: ids.length, complete }
  }

  /** Marks every stored session to be compared with its log again by `check`. */
  distrust(): void {
    this.#checked.clear()
  }

  /** Slowly corrects the stored text, and drops that of deleted sessions. Searches need not wait for it. */
  check(): Promise<void> {
    this.#checking ??= this.#checkStored().finally(() => {
      this.#checking = undefined
    })
    return this.#checking
  }

  close(): Promise<void> {
    this.#closed = true
    return this.#store.close()
  }

  /** A second DSH on the same home may drop or rewrite sessions, since its list can differ from ours. */
  #loadVersions(): Promise<void> {
    return this.#loads.run(async () => {
      if (await this.#store.changedElsewhere()) this.#versions = await this.#store.versions()
    })
  }

  #isStale({ id, updatedAt }: SessionRow): boolean {
    return this.#versions.get(id) !== updatedAt || this.#changed.has(id)
  }

  async #readUnread(): Promise<void> {
    // A later search replaces the set to put its own sessions first, so each round takes the head afresh.
    for (let [id] = this.#unread; id && !this.#closed; [id] = this.#unread) {
      await this.#update(id)
      this.#unread.delete(id)
    }
  }

  async #checkStored(): Promise<void> {
    await this.#reading
    const isDoubtful = (id: string) => !this.#checked.has(id) || !this.#parts.host.sessions.get(id)
    for (const id of new Set([...this.#unreadable, ...[...this.#versions.keys()].filter(isDoubtful)])) {
      await sleep(RECHECK_PAUSE_MS)
      if (this.#closed) return
      await this.#update(id)
    }
  }

  /** Updates take turns, so that an older reading of a session never overwrites a newer one. */
  #update(id: string): Promise<void> {
    return this.#updates.run(async () => {
      const { config, host } = this.#parts
      this.#changed.delete(id)
      this.#checked.add(id)
      const row = host.sessions.get(id)
      if (!row) {
        this.#versions.delete(id)
        return this.#store.delete(id)
      }
      const messages = await this.#messagesOf(id)
      const texts: string[] = []
      await inSlices(messages ?? [], ({ content }) => texts.push(config.redactContent(content)))
      // With no version, the next run of DSH reads the session again before it calls a search complete.
      await this.#store.put(id, messages && !row.running ? row.updatedAt : -1, texts.join('\n'))
      this.#versions.set(id, row.updatedAt)
    })
  }

  /** One log that cannot be read must not end the search of all the others. */
  async #messagesOf(id: string): Promise<readonly Message[] | undefined> {
    try {
      const messages = await this.#parts.host.sessions.messages(id)
      this.#unreadable.delete(id)
      return messages
    } catch (error) {
      if (!this.#unreadable.has(id)) this.#parts.log.add('warn', SEARCH.sessionUnreadable(id, causeOf(error)))
      this.#unreadable.add(id)
      return undefined
    }
  }
}
