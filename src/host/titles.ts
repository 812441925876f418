import { hostLog } from '../messages/host.ts'
import type { Fold } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { Facts, Rows } from './rows.ts'

const READERS = 4

export function summaryOf(fold: Fold): Pick<Facts, 'title' | 'blank' | 'updatedAt' | 'createdAt'> {
  const { title, updatedAt, turnStartedAt, header } = fold
  return { title, updatedAt, blank: turnStartedAt === null, createdAt: header.createdAt }
}

/** Titles that DSH's listing lacks, read from the logs in the background. */
export class Titles {
  readonly #link: Link
  readonly #folds: Folds
  readonly #rows: Rows
  readonly #wanted = new Set<string>()
  readonly #unreadable = new Set<string>()
  #work: Promise<void> | undefined

  constructor(link: Link, folds: Folds, rows: Rows) {
    this.#link = link
    this.#folds = folds
    this.#rows = rows
  }

  get pending(): number {
    return this.#wanted.size
  }

  /** Whether a row with no title may yet turn out to have one. */
  isUnknown(id: string): boolean {
    return this.#wanted.has(id) || this.#unreadable.has(id)
  }

  want(id: string): void {
    this.#wanted.add(id)
  }

  /** Resolves when no title is wanted any more, or the link has closed. Never rejects. */
  fill(): Promise<void> {
    if (this.#wanted.size === 0 || this.#link.closed) return this.#work ?? Promise.resolve()
    // The readers share one iterator, which follows the listing: newest first.
    const queue = this.#wanted.values()
    const reader = async () => {
      for (const id of queue) if (!this.#link.closed) await this.#read(id)
    }
    this.#work ??= Promise.all(Array.from({ length: READERS }, reader)).then(() => {
      this.#work = undefined
      return this.fill()
    })
    return this.#work
  }

  async #read(id: string): Promise<void> {
    try {
      const summary = summaryOf(await this.#folds.read(id))
      if (!this.#folds.live(id)) this.#rows.patch(id, summary)
      this.#unreadable.delete(id)
    } catch (error) {
      this.#unreadable.add(id)
      this.#link.warn(reason => hostLog.titleUnread(id, reason), error)
    }
    this.#wanted.delete(id)
  }
}
