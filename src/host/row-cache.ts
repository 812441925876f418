import { mkdir, readFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { Serial } from '../core/serial.ts'
import { inSlices } from '../core/slices.ts'
import { hostLog } from '../messages/host.ts'
import type { Link } from './link.ts'
import type { Facts } from './rows.ts'

const VERSION = 2

export type CachedRow = Omit<Facts, 'workspaceId' | 'archived'>

function isRow(row: Partial<CachedRow> | null): row is CachedRow {
  return (
    typeof row?.id === 'string' &&
    typeof row.updatedAt === 'number' &&
    typeof (row.title ?? '') === 'string' &&
    typeof (row.cwd ?? '') === 'string'
  )
}

/** `titles.json`: the index as it was, so that a restart need not wait for DSH's listing or read logs for titles. */
export class RowCache {
  readonly #link: Link
  readonly #file: string
  readonly #mayWrite: () => boolean
  readonly #writes = new Serial()

  constructor(link: Link, homeDir: string, mayWrite: () => boolean) {
    this.#link = link
    this.#file = join(homeDir, 'titles.json')
    this.#mayWrite = mayWrite
  }

  /** A row holds for as long as its log has not been written since `savedAt`. */
  async load(): Promise<{ savedAt: number; rows: CachedRow[] } | undefined> {
    try {
      const { version, savedAt, rows } = JSON.parse(await readFile(this.#file, 'utf8'))
      return version === VERSION && typeof savedAt === 'number' ? { savedAt, rows: rows.filter(isRow) } : undefined
    } catch {
      // A missing or damaged cache only means waiting for DSH's listing.
      return undefined
    }
  }

  /** Never rejects. */
  save(rows: readonly Facts[]): Promise<void> {
    if (!this.#mayWrite()) return Promise.resolve()
    const savedAt = Date.now()
    return this.#writes
      .run(async () => {
        const lines: string[] = []
        await inSlices(rows, ({ workspaceId, archived, ...row }) => lines.push(JSON.stringify(row)))
        await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 })
        await writeWhole(this.#file, `{"version":${VERSION},"savedAt":${savedAt},"rows":[${lines.join(',\n')}]}`)
      })
      .catch(error => this.#link.warn(hostLog.indexNotSaved, error))
  }
}
