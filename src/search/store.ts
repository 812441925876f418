import { appendFile, mkdir, rm } from 'node:fs/promises'
import { dirname } from 'node:path'
import { inSlices } from '../core/slices.ts'
import { Database, type Statement } from './database.ts'
import { MATCH_MARK, passagesOf, restored } from './words.ts'

/** A passage's id is its session's key, shifted by this many bits, plus its place in the session. */
const SHIFT = 20
const FIRST_PASSAGE = `(SELECT key << ${SHIFT} FROM sessions WHERE id = $id)`
const LAST_PASSAGE = `${FIRST_PASSAGE} + ${2 ** SHIFT - 1}`

const PASSAGES_AT_ONCE = 50

interface Passage {
  readonly place: number
  /** Its session's. */
  readonly id: string
  readonly text: string
}

/** SQLite's result codes for a file that is not the index that we wrote. */
const DAMAGE = { wrongTables: 1, corrupt: 11, notADatabase: 26 }

// A cache need not survive a power cut, so nothing waits for the disk. Text that is deleted is overwritten, since it
// may be a secret that was set later. The timeout lets a second DSH on the same home finish its own write.
const SET_UP = `
  PRAGMA busy_timeout = 5000; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;
  BEGIN IMMEDIATE;
  CREATE TABLE IF NOT EXISTS sessions (key INTEGER PRIMARY KEY, id TEXT UNIQUE, updatedAt REAL);
  CREATE TABLE IF NOT EXISTS passages (id INTEGER PRIMARY KEY, text TEXT);
  CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (text, content = passages, content_rowid = id, tokenize = porter);
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER IF NOT EXISTS added AFTER INSERT ON passages BEGIN
    INSERT INTO words (rowid, text) VALUES (new.id, new.text);
  END;
  CREATE TRIGGER IF NOT EXISTS removed AFTER DELETE ON passages BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, old.text);
  END;
  COMMIT;
`

/** The text of sessions and its full-text index, in one file. Each write is a transaction, so processes may share it. */
export class Store {
  readonly #database: Database
  #dataVersion: number | undefined

  private constructor(file: string) {
    this.#database = new Database(file, SET_UP)
  }

  static async open(file: string): Promise<Store> {
    await mkdir(dirname(file), { recursive: true, mode: 0o700 })
    // SQLite would let everybody read a file that it makes.
    await appendFile(file, '', { mode: 0o600 })
    return new Store(file)
  }

  /** Only damage removes the file. After another fault it may be one that a second DSH has just made anew. */
  static async removeIfDamaged(file: string, error: unknown): Promise<void> {
    const { errcode = 0 } = error as { errcode?: number }
    if (!Object.values(DAMAGE).includes(errcode & 0xff)) return
    for (const name of [file, `${file}-journal`]) await rm(name, { force: true })
  }

  /** Whether another connection has written since this was last asked. True the first time. */
  async changedElsewhere(): Promise<boolean> {
    const known = this.#dataVersion
    this.#dataVersion = await this.#json<number>('SELECT data_version AS json FROM pragma_data_version')
    return known !== this.#dataVersion
  }

  /** When each stored session had last changed, as its text was read. */
  async versions(): Promise<Map<string, number>> {
    return new Map(
      Object.entries(await this.#json<object>('SELECT json_group_object(id, updatedAt) AS json FROM sessions')),
    )
  }

  /** Rewrites only the passages that differ. */
  async put(id: string, updatedAt: number, text: string): Promise<void> {
    const writes: Statement[] = []
    let count = 0
    await inSlices(passagesOf(text), passage => {
      const values = { id, place: count++, text: passage }
      writes.push(
        [`DELETE FROM passages WHERE id = ${FIRST_PASSAGE} + $place AND text <> $text`, values],
        [`INSERT OR IGNORE INTO passages VALUES (${FIRST_PASSAGE} + $place, $text)`, values],
      )
    })
    await this.#write([
      [
        'INSERT INTO sessions (id, updatedAt) VALUES ($id, $updatedAt) ON CONFLICT DO UPDATE SET updatedAt = $updatedAt',
        { id, updatedAt },
      ],
      ...writes,
      deletePassages(id, count),
    ])
  }

  delete(id: string): Promise<void> {
    return this.#write([deletePassages(id, 0), ['DELETE FROM sessions WHERE id = ?', id]])
  }

  /** Deletes each session that has a passage of which `isUnwanted` holds. */
  async deleteHolding(isUnwanted: (text: string) => boolean, signal: AbortSignal): Promise<void> {
    const sql = `SELECT passages.id AS place, sessions.id, text FROM passages
      JOIN sessions ON key = passages.id >> ${SHIFT} WHERE passages.id > ? ORDER BY passages.id LIMIT ${PASSAGES_AT_ONCE}`
    for (let after: number | undefined = 0; after !== undefined && !signal.aborted; ) {
      const [rows = []]: Passage[][] = await this.#database.run<Passage>([[sql, after]])
      const unwanted = new Set<string>()
      await inSlices(rows, ({ id, text }) => isUnwanted(restored(text)) && unwanted.add(id))
      for (const id of unwanted) await this.delete(id)
      after = rows.at(-1)?.place
    }
  }

  /** The sessions that match every query, each in any of their passages. */
  async matching(queries: readonly string[]): Promise<Set<string>> {
    const keys = queries.map(() => `SELECT rowid >> ${SHIFT} FROM words WHERE words MATCH ?`).join(' INTERSECT ')
    const sql = `SELECT json_group_array(id) AS json FROM sessions WHERE key IN (${keys})`
    return new Set(await this.#json<string[]>(sql, ...queries))
  }

  /** For each session, its first passage that matches the query, with `MATCH_MARK` before each match. */
  async passages(ids: readonly string[], query: string): Promise<string[]> {
    const sql = `SELECT highlight(words, 0, $mark, '') AS text FROM words
      WHERE words MATCH $query AND rowid BETWEEN ${FIRST_PASSAGE} AND ${LAST_PASSAGE} LIMIT 1`
    const found = await this.#database.run<{ text: string }>(ids.map(id => [sql, { id, query, mark: MATCH_MARK }]))
    return found.map(([row]) => restored(row?.text ?? ''))
  }

  close(): Promise<void> {
    return this.#database.close()
  }

  /** Thousands of rows cross between threads much faster as one JSON text. */
  async #json<Value>(...statement: Statement): Promise<Value> {
    const [rows] = await this.#database.run<{ json: string }>([statement])
    return JSON.parse(rows?.[0]?.json ?? '')
  }

  async #write(statements: Statement[]): Promise<void> {
    await this.#database.run([['BEGIN IMMEDIATE'], ...statements, ['COMMIT']])
  }
}

function deletePassages(id: string, from: number): Statement {
  return [`DELETE FROM passages WHERE id BETWEEN ${FIRST_PASSAGE} + $from AND ${LAST_PASSAGE}`, { id, from }]
}
