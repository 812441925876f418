import { within } from '../core/deadline.ts'
import { inSlices } from '../core/slices.ts'
import { hostLog } from '../messages/host.ts'
import type { ListItem, LogEvent } from './dsh.ts'
import { reasonOf } from './errors.ts'
import type { Fold } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import { logWrittenAt, scanLogFolders } from './log-folders.ts'
import type { RowCache } from './row-cache.ts'
import type { Rows } from './rows.ts'
import { summaryOf, type Titles } from './titles.ts'
import type { WorkspaceMirror } from './workspaces.ts'

const TITLE_WAIT_MS = 5000
const SAVE_AFTER_MS = 10_000
/** With more logs changed than this since the cache was saved, DSH's listing is the quicker way. */
const MAX_CHANGED_LOGS = 50
const CHANGED_LOGS_WAIT_MS = 1000
/** Folders do not show that another process has renamed a session, so now and then we list again anyway. */
const RELIST_AFTER_MS = 600_000
const ROW_EVENTS = new Set<LogEvent['type']>(['session/title', 'turn/start', 'user/message'])

export interface IndexParts {
  readonly link: Link
  readonly folds: Folds
  readonly rows: Rows
  readonly titles: Titles
  readonly workspaces: WorkspaceMirror
}

/** Fills the index from its cache and from DSH's listing, and keeps it current from events. */
export class Indexer {
  readonly #parts: IndexParts
  readonly #cache: RowCache
  /** Folders that DSH's last listing left out, such as a damaged session's, with their logs' times then. */
  #unlisted = new Map<string, number | undefined>()
  #listing: Promise<void> | undefined
  #listedAt: number | undefined
  #saveDue: NodeJS.Timeout | undefined

  constructor(parts: IndexParts, cache: RowCache) {
    this.#parts = parts
    this.#cache = cache
    const { folds, rows } = parts
    folds.changed.add((fold, event) => {
      if (!event) this.#takeFold(fold)
      else if (ROW_EVENTS.has(event.type)) rows.patch(fold.header.id, summaryOf(fold))
    })
    rows.changed.add(() => this.#saveSoon())
  }

  /** Resolves when the index can be used. If the cache was enough for that, DSH's listing follows. Never rejects. */
  async start(): Promise<void> {
    const restoring = this.#restore().catch(error => this.#parts.link.warn(hostLog.notListed, error))
    const isComplete = await restoring
    // A failure has been reported as a problem.
    const listed = this.#listWithTitles().catch(() => {})
    if (!isComplete) await listed
  }

  /** Catches up with other processes. It has DSH list its sessions only if the folders on disk differ from the index. */
  async refresh(): Promise<void> {
    if (this.#listedAt === undefined || !(await this.#matchesDisk())) return this.#listWithTitles()
    // A failure has been reported as a problem.
    if (Date.now() - this.#listedAt > RELIST_AFTER_MS) this.#listWithTitles().catch(() => {})
  }

  /** Takes these rows from their logs. One that cannot be read is left to DSH's listing, which reports it or leaves it out. */
  readLogs(ids: readonly string[]): Promise<unknown> {
    return Promise.allSettled(ids.map(async id => this.#takeFold(await this.#parts.folds.get(id))))
  }

  async close(): Promise<void> {
    clearTimeout(this.#saveDue)
    await this.#save()
  }

  async #listWithTitles(): Promise<void> {
    const { link, titles } = this.#parts
    // Calls at the same time share one listing.
    this.#listing ??= this.#list()
      .catch(error => {
        link.problem('list', hostLog.notListed(reasonOf(error)))
        throw error
      })
      .finally(() => {
        this.#listing = undefined
      })
    await this.#listing
    await within(titles.fill(), TITLE_WAIT_MS)
  }

  async #list(): Promise<void> {
    const { link, folds, rows, workspaces } = this.#parts
    const unseen = new Set(rows.ids())
    const startedAt = Date.now()
    const [folders] = await Promise.all([scanLogFolders(link), workspaces.sync()])
    const { items } = await link.call('list', {})
    await inSlices(items, item => {
      unseen.delete(item.sessionId)
      this.#takeListed(item)
    })
    await inSlices(unseen, id => {
      if (!folds.live(id)) rows.delete(id)
    })
    this.#unlisted = new Map()
    await inSlices(folders ?? [], ([id, folder]) => {
      const writtenAt = rows.facts(id) ? Infinity : logWrittenAt(folder)
      // A log that was being written during the listing deserves another.
      if ((writtenAt ?? 0) < startedAt) this.#unlisted.set(id, writtenAt)
    })
    this.#listedAt = Date.now()
    link.solved('list')
    this.#saveSoon()
  }

  async #matchesDisk(): Promise<boolean> {
    const { link, folds, rows } = this.#parts
    const folders = await scanLogFolders(link)
    if (!folders) return false
    let known = 0
    for (const [id, folder] of folders) {
      if (rows.facts(id)) known++
      else if (!this.#unlisted.has(id) || this.#unlisted.get(id) !== logWrittenAt(folder)) return false
    }
    // A new session has no folder until it is first saved.
    return known === rows.size || rows.ids().every(id => folders.has(id) || folds.live(id))
  }

  /** Takes the cached rows whose logs are still there and unchanged, and reads the rest. True if none is missing. */
  async #restore(): Promise<boolean> {
    const { link, folds, rows, workspaces } = this.#parts
    if (this.#listedAt !== undefined) return true
    const [cached, folders] = await Promise.all([this.#cache.load(), scanLogFolders(link)])
    if (!cached || !folders) return false
    await inSlices(cached.rows, row => {
      const folder = folders.get(row.id)
      const writtenAt = folder === undefined ? undefined : logWrittenAt(folder)
      if (writtenAt !== undefined && writtenAt >= cached.savedAt) return
      folders.delete(row.id)
      if (writtenAt !== undefined && !rows.facts(row.id)) rows.put({ ...row, ...workspaces.placeOf(row.id) })
    })
    const changed = [...folders.keys()].filter(id => !folds.live(id))
    if (changed.length > MAX_CHANGED_LOGS) return false
    return Array.isArray(await within(this.readLogs(changed), CHANGED_LOGS_WAIT_MS))
  }

  #takeFold(fold: Fold): void {
    const { rows, workspaces } = this.#parts
    const { id, cwd, origin } = fold.header
    rows.put({ id, cwd, subagent: origin === 'subagent', ...summaryOf(fold), ...workspaces.placeOf(id) })
  }

  #takeListed({ sessionId: id, cwd, origin, blank, updatedAt, projections }: ListItem): void {
    const { folds, rows, titles, workspaces } = this.#parts
    // The listing comes from a cache that lags behind the log, so it adds only what is news to us.
    const known = rows.facts(id)
    if (known && (known.updatedAt >= updatedAt || folds.live(id))) return
    const title = projections?.values.title
    const subagent = origin === 'subagent'
    rows.put({ id, cwd, title: title ?? known?.title, updatedAt, blank, subagent, ...workspaces.placeOf(id) })
    if (!subagent && !title) titles.want(id)
  }

  #saveSoon(): void {
    if (!this.#parts.link.closed) this.#saveDue ??= setTimeout(() => this.#save(), SAVE_AFTER_MS).unref()
  }

  async #save(): Promise<void> {
    const { rows, titles } = this.#parts
    this.#saveDue = undefined
    if (this.#listedAt === undefined) return
    await this.#cache.save(rows.ids().flatMap(id => (titles.isUnknown(id) ? [] : (rows.facts(id) ?? []))))
  }
}
