import { within } from '../core/deadline.ts'
import { inSlices } from '../core/slices.ts'
import type { ListItem, LogEvent } from './dsh.ts'
import type { Fold } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { Rows } from './rows.ts'
import { summaryOf, type Titles } from './titles.ts'
import type { WorkspaceMirror } from './workspaces.ts'

const TITLE_WAIT_MS = 5000
const ROW_EVENTS = new Set<LogEvent['type']>(['session/title', 'turn/start', 'user/message'])

export interface IndexParts {
  readonly link: Link
  readonly folds: Folds
  readonly rows: Rows
  readonly titles: Titles
  readonly workspaces: WorkspaceMirror
}

/** Fills the index from DSH's listing, and keeps it current from events. */
export class Indexer {
  readonly #parts: IndexParts
  #listing: Promise<void> | undefined

  constructor(parts: IndexParts) {
    this.#parts = parts
    const { link, folds, rows } = parts
    folds.changed.add((fold, event) => {
      if (!event) this.#takeLoaded(fold)
      else if (ROW_EVENTS.has(event.type)) rows.patch(fold.header.id, summaryOf(fold))
    })
    folds.unloaded.add(id => rows.patch(id, { running: false }))
    link.on('agent/status', ({ agent, status }) => rows.patch(agent.id, { running: status === 'running' }))
  }

  async refresh(): Promise<void> {
    await this.list()
    await within(this.#parts.titles.fill(), TITLE_WAIT_MS)
  }

  /** Calls at the same time share one listing. */
  list(): Promise<void> {
    this.#listing ??= this.#list().finally(() => {
      this.#listing = undefined
    })
    return this.#listing
  }

  async #list(): Promise<void> {
    const { link, folds, rows, workspaces } = this.#parts
    const unseen = new Set(rows.ids())
    await workspaces.sync()
    const { items } = await link.call('list', {})
    await inSlices(items, item => {
      unseen.delete(item.sessionId)
      this.#takeListed(item)
    })
    await inSlices(unseen, id => {
      if (!folds.live(id)) rows.delete(id)
    })
  }

  #takeLoaded(fold: Fold): void {
    const { link, rows, workspaces } = this.#parts
    const { id, cwd, origin } = fold.header
    const running = link.find('agents')?.get(id)?.status === 'running'
    rows.put({ id, cwd, running, subagent: origin === 'subagent', ...summaryOf(fold), ...workspaces.placeOf(id) })
  }

  #takeListed({ sessionId: id, cwd, origin, blank, updatedAt, projections }: ListItem): void {
    const { folds, rows, titles, workspaces } = this.#parts
    // The listing comes from a cache that lags behind the log, so it adds only what is news to us.
    const known = rows.facts(id)
    if (known && (known.updatedAt >= updatedAt || folds.live(id))) return
    const title = projections?.values.title
    const subagent = origin === 'subagent'
    const place = workspaces.placeOf(id)
    rows.put({ id, cwd, title: title ?? known?.title, updatedAt, running: false, blank, subagent, ...place })
    if (!subagent && !title) titles.want(id)
  }
}
