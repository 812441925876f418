// Lets one test keep the time-outs in its own process from expiring, however long the machine stalls.
import { AsyncLocalStorage } from 'node:async_hooks'

/** Shorter timers are pauses that a test waits out, such as the one before a redial. */
const SHORTEST_MS = 500
const holds = new AsyncLocalStorage()
const start = globalThis.setTimeout

globalThis.setTimeout = (callback, ms, ...args) => {
  const hold = holds.getStore()
  if (!hold || !(ms >= SHORTEST_MS)) return start(callback, ms, ...args)
  const timer = start(() => (hold.released ? callback(...args) : timer.refresh()), ms)
  return timer
}

/** A test's body whose time-outs start over instead of firing, until it ends or calls its second argument. */
export const withHeldTimeouts = body => t => {
  const hold = { released: false }
  const release = () => {
    hold.released = true
  }
  return holds.run(hold, () => body(t, release)).finally(release)
}
