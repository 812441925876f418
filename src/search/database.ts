import { Worker } from 'node:worker_threads'

type Value = string | number
/** Values fill each `?` in order, or each `$name` from an object. Node 22.19 cannot fill `?1`. */
export type Statement = readonly [sql: string, ...values: (Value | Record<string, Value>)[]]

/** The thread's whole program. It is text so that it runs the same from the source and from the bundle. */
const PROGRAM = `
  const { parentPort, workerData } = process.getBuiltinModule('node:worker_threads')
  const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
  const database = new DatabaseSync(workerData.file)
  database.exec(workerData.setUp)
  parentPort.on('message', statements =>
    parentPort.postMessage(statements.map(([sql, ...values]) => database.prepare(sql).all(...values))),
  )
`

/**
 * SQLite on a thread of its own, because `node:sqlite` blocks its caller and DSH must not wait for a disk.
 * Any error ends the thread, which rolls back an open transaction. Every later call then rejects with that error.
 */
export class Database {
  readonly #worker: Worker
  readonly #waiting: PromiseWithResolvers<unknown[][]>[] = []
  #error: unknown

  constructor(file: string, setUp: string) {
    // Node 22 would print that `node:sqlite` is experimental. The flag silences this thread alone.
    this.#worker = new Worker(PROGRAM, { eval: true, workerData: { file, setUp }, execArgv: ['--no-warnings'] })
      .on('message', rows => this.#waiting.shift()?.resolve(rows))
      .on('error', error => this.#fail(error))
      .on('exit', () => this.#fail(new Error('the index was closed')))
  }

  /** Runs the statements in order, with no other caller's between them. Resolves to the rows of each. */
  run<Row>(statements: readonly Statement[]): Promise<Row[][]> {
    if (this.#error) return Promise.reject(this.#error)
    const reply = Promise.withResolvers<unknown[][]>()
    this.#waiting.push(reply)
    this.#worker.postMessage(statements)
    return reply.promise as Promise<Row[][]>
  }

  async close(): Promise<void> {
    await this.#worker.terminate()
  }

  #fail(error: unknown): void {
    this.#error ??= error
    for (const reply of this.#waiting.splice(0)) reply.reject(this.#error)
  }
}
