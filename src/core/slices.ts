import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 4

/** Visits every item, letting the event loop turn every few milliseconds. The first slice runs before this returns. */
export async function inSlices<T>(items: Iterable<T>, visit: (item: T) => void): Promise<void> {
  let deadline = performance.now() + SLICE_MS
  for (const item of items) {
    visit(item)
    if (performance.now() < deadline) continue
    await setImmediate()
    deadline = performance.now() + SLICE_MS
  }
}
