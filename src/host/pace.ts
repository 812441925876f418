import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 8
const ITEMS_PER_CLOCK_READ = 32

/** Visits the items, giving the event loop a turn after each slice. The first slice runs before this returns. */
export async function inSlices<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS
  let count = 0
  for (const item of items) {
    visit(item)
    if (++count % ITEMS_PER_CLOCK_READ === 0 && performance.now() > deadline) {
      await setImmediate()
      deadline = performance.now() + SLICE_MS
    }
  }
}

/** Runs tasks one after another, in the order given. */
export class Serial {
  #tail: Promise<unknown> = Promise.resolve()

  /** Resolves when the tasks given so far have ended. Never rejects. */
  get idle(): Promise<unknown> {
    return this.#tail
  }

  run<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#tail.then(task)
    this.#tail = result.catch(() => {})
    return result
  }
}
