/** Runs tasks one after another, in the order given. */
export class Serial {
  #tail: Promise<unknown> = Promise.resolve()

  /** Resolves when the tasks given so far have ended. Never rejects. */
  get idle(): Promise<unknown> {
    return this.#tail
  }

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#tail.then(task)
    // The caller gets the error through `result`. The next task only needs to know that this one is over.
    this.#tail = result.catch(() => {})
    return result
  }
}
