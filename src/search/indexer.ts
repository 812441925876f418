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
/** Older than any version, so the session is read again before a search is called complete. */
const NO_VERSION = -1

/** One open index, kept in step with DSH's sessions. After an error it is of no more use. */
export class Indexer {
  readonly #parts: SearchParts
  readonly #store: Store
  /** By session, what `#versionOf` gave when its text was stored. */
  #versions = new Map<string, number>()
  /** By session, the time of its last answer. */
  readonly #answeredAt = new Map<string, number>()
  #lastResult = 0
  readonly #unreadable = new Set<string>()
  /** Sessions whose stored text is missing, known to be old, or to be deleted, the most wanted first. */
  #unread = new Set<string>()
  /** Sessions read by this run. Any other may lack an answer that the host no longer remembers, or never saw. */
  readonly #checked = new Set<string>()
  readonly #updates = new Serial()
  readonly #loads = new Serial()
  #reading: Promise<void> | undefined
  #checking: Promise<void> | undefined
  #closed = false

  constructor(parts: SearchParts, store: Store) {
    this.#parts = parts
    this.#store = store
  }

  async find(words: string, allow: (sessionId: string) => boolean, limit: number): Promise<Found> {
    const { config, host } = this.#parts
    const queries = queriesOf(words)
    if (!queries[0]) return { hits: [], total: 0, complete: true }

    await this.#loadVersions()
    const listed = host.sessions.list()
    const allowed = listed.filter(({ id }) => allow(id))
    for (const { number, sessionId, at } of host.tasks.resultsAfter(this.#lastResult)) {
      this.#answeredAt.set(sessionId, at)
      this.#lastResult = number
    }
    const idsOfStale = (rows: readonly SessionRow[]) => rows.filter(row => this.#isStale(row)).map(({ id }) => id)
    const deleted = [...this.#versions.keys()].filter(id => !host.sessions.get(id))
    this.#unread = new Set([...idsOfStale(allowed), ...this.#unread, ...idsOfStale(listed), ...deleted])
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

  /** Slowly compares the stored text with the logs. Searches need not wait for it. */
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

  /** A purge of secrets may have dropped sessions, and so may a second DSH on the same home, whose list can differ. */
  #loadVersions(): Promise<void> {
    return this.#loads.run(async () => {
      if (await this.#store.changedElsewhere()) this.#versions = await this.#store.versions()
    })
  }

  /** `updatedAt` moves with a prompt, but not with an answer that a reminder or a job brings. */
  #versionOf({ id, updatedAt }: SessionRow): number {
    return Math.max(updatedAt, this.#answeredAt.get(id) ?? 0)
  }

  #isStale(row: SessionRow): boolean {
    return row.running || (this.#versions.get(row.id) ?? NO_VERSION) < this.#versionOf(row)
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
    const unchecked = [...this.#versions.keys()].filter(id => !this.#checked.has(id))
    for (const id of new Set([...this.#unreadable, ...unchecked])) {
      await sleep(RECHECK_PAUSE_MS)
      if (this.#closed) return
      await this.#update(id)
    }
  }

  /** Updates take turns, so that an older reading of a session never overwrites a newer one. */
  #update(id: string): Promise<void> {
    return this.#updates.run(async () => {
      const { config, host } = this.#parts
      this.#checked.add(id)
      const row = host.sessions.get(id)
      if (!row) {
        this.#versions.delete(id)
        return this.#store.delete(id)
      }
      const version = row.running ? NO_VERSION : this.#versionOf(row)
      const messages = await this.#messagesOf(id)
      const texts: string[] = []
      await inSlices(messages ?? [], ({ content }) => texts.push(config.redactContent(content)))
      // A log that could not be read is tried again by `check`, and by the next run's first search.
      await this.#store.put(id, messages ? version : NO_VERSION, texts.join('\n'))
      this.#versions.set(id, version)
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
