import {
  MATCH_MARK,
  passagesOf,
  restored
} from "./chunk-KFSOX5UT.js";
import {
  inSlices
} from "./chunk-5BKEC765.js";
import "./chunk-WSFCRVEQ.js";

// src/search/store.ts
import { appendFile, mkdir, rm } from "node:fs/promises";
import { dirname } from "node:path";

// src/search/database.ts
import { Worker } from "node:worker_threads";
var PROGRAM = `
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
  const database = new DatabaseSync(workerData.file)
  database.exec(workerData.setUp)
  parentPort.on('message', statements =>
    parentPort.postMessage(statements.map(([sql, ...values]) => database.prepare(sql).all(...values))),
  )
`;
var Database = class {
  #worker;
  #waiting = [];
  #error;
  constructor(file, setUp) {
    this.#worker = new Worker(PROGRAM, { eval: true, workerData: { file, setUp }, execArgv: ["--no-warnings"] }).on("message", (rows) => this.#waiting.shift()?.resolve(rows)).on("error", (error) => this.#fail(error)).on("exit", () => this.#fail(new Error("the index was closed")));
  }
  /** Runs the statements in order, with no other caller's between them. Resolves to the rows of each. */
  run(statements) {
    if (this.#error) return Promise.reject(this.#error);
    const reply = Promise.withResolvers();
    this.#waiting.push(reply);
    this.#worker.postMessage(statements);
    return reply.promise;
  }
  async close() {
    await this.#worker.terminate();
  }
  #fail(error) {
    this.#error ??= error;
    for (const reply of this.#waiting.splice(0)) reply.reject(this.#error);
  }
};

// src/search/store.ts
var SHIFT = 20;
var FIRST_PASSAGE = `(SELECT key << ${SHIFT} FROM sessions WHERE id = $id)`;
var LAST_PASSAGE = `${FIRST_PASSAGE} + ${2 ** SHIFT - 1}`;
var PASSAGES_AT_ONCE = 50;
var DAMAGE = { wrongTables: 1, corrupt: 11, notADatabase: 26 };
var SET_UP = `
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
`;
var Store = class _Store {
  #database;
  #dataVersion;
  constructor(file) {
    this.#database = new Database(file, SET_UP);
  }
  static async open(file) {
    await mkdir(dirname(file), { recursive: true, mode: 448 });
    await appendFile(file, "", { mode: 384 });
    return new _Store(file);
  }
  /** Only damage removes the file. After another fault it may be one that a second DSH has just made anew. */
  static async removeIfDamaged(file, error) {
    const { errcode = 0 } = error;
    if (!Object.values(DAMAGE).includes(errcode & 255)) return;
    for (const name of [file, `${file}-journal`]) await rm(name, { force: true });
  }
  /** Whether another connection has written since this was last asked. True the first time. */
  async changedElsewhere() {
    const known = this.#dataVersion;
    this.#dataVersion = await this.#json("SELECT data_version AS json FROM pragma_data_version");
    return known !== this.#dataVersion;
  }
  /** When each stored session had last changed, as its text was read. */
  async versions() {
    return new Map(
      Object.entries(await this.#json("SELECT json_group_object(id, updatedAt) AS json FROM sessions"))
    );
  }
  /** Rewrites only the passages that differ. */
  async put(id, updatedAt, text) {
    const writes = [];
    let count = 0;
    await inSlices(passagesOf(text), (passage) => {
      const values = { id, place: count++, text: passage };
      writes.push(
        [`DELETE FROM passages WHERE id = ${FIRST_PASSAGE} + $place AND text <> $text`, values],
        [`INSERT OR IGNORE INTO passages VALUES (${FIRST_PASSAGE} + $place, $text)`, values]
      );
    });
    await this.#write([
      [
        "INSERT INTO sessions (id, updatedAt) VALUES ($id, $updatedAt) ON CONFLICT DO UPDATE SET updatedAt = $updatedAt",
        { id, updatedAt }
      ],
      ...writes,
      deletePassages(id, count)
    ]);
  }
  delete(id) {
    return this.#write([deletePassages(id, 0), ["DELETE FROM sessions WHERE id = ?", id]]);
  }
  /** Deletes each session that has a passage of which `isUnwanted` holds. */
  async deleteHolding(isUnwanted, signal) {
    const sql = `SELECT passages.id AS place, sessions.id, text FROM passages
      JOIN sessions ON key = passages.id >> ${SHIFT} WHERE passages.id > ? ORDER BY passages.id LIMIT ${PASSAGES_AT_ONCE}`;
    for (let after = 0; after !== void 0 && !signal.aborted; ) {
      const [rows = []] = await this.#database.run([[sql, after]]);
      const unwanted = /* @__PURE__ */ new Set();
      await inSlices(rows, ({ id, text }) => isUnwanted(restored(text)) && unwanted.add(id));
      for (const id of unwanted) await this.delete(id);
      after = rows.at(-1)?.place;
    }
  }
  /** The sessions that match every query, each in any of their passages. */
  async matching(queries) {
    const keys = queries.map(() => `SELECT rowid >> ${SHIFT} FROM words WHERE words MATCH ?`).join(" INTERSECT ");
    const sql = `SELECT json_group_array(id) AS json FROM sessions WHERE key IN (${keys})`;
    return new Set(await this.#json(sql, ...queries));
  }
  /** For each session, its first passage that matches the query, with `MATCH_MARK` before each match. */
  async passages(ids, query) {
    const sql = `SELECT highlight(words, 0, $mark, '') AS text FROM words
      WHERE words MATCH $query AND rowid BETWEEN ${FIRST_PASSAGE} AND ${LAST_PASSAGE} LIMIT 1`;
    const found = await this.#database.run(ids.map((id) => [sql, { id, query, mark: MATCH_MARK }]));
    return found.map(([row]) => restored(row?.text ?? ""));
  }
  close() {
    return this.#database.close();
  }
  /** Thousands of rows cross between threads much faster as one JSON text. */
  async #json(...statement) {
    const [rows] = await this.#database.run([statement]);
    return JSON.parse(rows?.[0]?.json ?? "");
  }
  async #write(statements) {
    await this.#database.run([["BEGIN IMMEDIATE"], ...statements, ["COMMIT"]]);
  }
};
function deletePassages(id, from) {
  return [`DELETE FROM passages WHERE id BETWEEN ${FIRST_PASSAGE} + $from AND ${LAST_PASSAGE}`, { id, from }];
}
export {
  Store
};
