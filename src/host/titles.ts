import { mkdir, readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { inSlices } from '../core/slices.ts'
import type { Fold } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { Facts, Rows } from './rows.ts'

const READERS = 4
const SAVE_EVERY_MS = 10_000

type Summary = Pick<Facts, 'title' | 'blank' | 'updatedAt' | 'createdAt'>

export function summaryOf(fold: Fold): Summary {
  const { title, updatedAt, turnStartedAt, header } = fold
  return { title, updatedAt, blank: turnStartedAt === null, createdAt: header.createdAt }
}

/**
 * Titles that DSH's listing lacks, read from the logs in the background. They are kept in a file, because DSH lacks
 * them again at each start, and reading one log of an older format makes it list every session.
 */
export class Titles {
  readonly #link: Link
  readonly #folds: Folds
  readonly #rows: Rows
  readonly #file: string
  readonly #wanted = new Set<string>()
  readonly #found = new Map<string, Summary>()
  #work: Promise<void> | undefined
  #unsaved = false

  constructor(link: Link, folds: Folds, rows: Rows, homeDir: string) {
    this.#link = link
    this.#folds = folds
    this.#rows = rows
    this.#file = join(homeDir, 'titles.json')
  }

  get pending(): number {
    return this.#wanted.size
  }

  want(id: string): void {
    this.#wanted.add(id)
  }

  /** Resolves when no title is wanted any more, or the link has closed. Never rejects. */
  fill(): Promise<void> {
    if (this.#wanted.size === 0 || this.#link.closed) return this.#work ?? Promise.resolve()
    this.#work ??= this.#fill()
      .catch(error => {
        this.#wanted.clear()
        this.#link.warn({ zh: '有些会话的标题没能读出', en: 'Some sessions are listed without their titles' }, error)
      })
      .then(() => {
        this.#work = undefined
        return this.fill()
      })
    return this.#work
  }

  async #fill(): Promise<void> {
    const saved = await this.#load()
    await inSlices(this.#wanted, id => {
      const summary = saved[id]
      const listedAt = this.#rows.facts(id)?.updatedAt ?? 0
      const isWhole = typeof summary?.updatedAt === 'number' && typeof (summary.title ?? '') === 'string'
      if (isWhole && summary.updatedAt >= listedAt) this.#take(id, summary)
    })
    // The readers share one iterator, which follows the listing: newest first.
    const queue = this.#wanted.values()
    let savedAt = Date.now()
    const reader = async () => {
      for (const id of queue) {
        if (this.#link.closed) return
        await this.#read(id)
        if (Date.now() - savedAt < SAVE_EVERY_MS) continue
        savedAt = Date.now()
        await this.#save()
      }
    }
    await Promise.all(Array.from({ length: READERS }, reader))
    await this.#save()
  }

  async #read(id: string): Promise<void> {
    try {
      this.#take(id, summaryOf(await this.#folds.read(id)))
      this.#unsaved ||= this.#found.has(id)
    } catch (error) {
      this.#wanted.delete(id)
      this.#link.warn({ zh: `会话 ${id} 暂时没有标题`, en: `Session ${id} is listed without a title` }, error)
    }
  }

  #take(id: string, { title, blank, updatedAt, createdAt }: Summary): void {
    const summary = { title, blank, updatedAt, createdAt }
    this.#wanted.delete(id)
    // A blank log is short, and after a crash DSH's listing may not show that it has grown.
    if (!blank) this.#found.set(id, summary)
    if (!this.#folds.live(id)) this.#rows.patch(id, summary)
  }

  async #load(): Promise<Record<string, Summary | undefined>> {
    try {
      return { ...JSON.parse(await readFile(this.#file, 'utf8')) }
    } catch {
      // A missing or damaged cache only means reading the logs again.
      return {}
    }
  }

  async #save(): Promise<void> {
    if (!this.#unsaved) return
    this.#unsaved = false
    try {
      await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 })
      await writeWhole(this.#file, JSON.stringify(Object.fromEntries(this.#found)))
    } catch (error) {
      this.#link.warn(
        { zh: '会话标题没能存下，下次启动会重新读取', en: 'Session titles were not cached and will be read again' },
        error,
      )
    }
  }
}
