// Lets one test skip a wait in the code of its own process. Unlike `mock.timers`, time also passes by itself, and the
// tests that run beside it are not touched.
import { AsyncLocalStorage } from 'node:async_hooks'

const clocks = new AsyncLocalStorage()
const realNow = Date.now
/** The timers that tests with a clock have started, and that can still fire. */
const pending = new Map()

Date.now = () => realNow() + (clocks.getStore()?.skipped ?? 0)

for (const [start, clear] of [
  ['setTimeout', 'clearTimeout'],
  ['setInterval', 'clearInterval'],
]) {
  const [realStart, realClear] = [globalThis[start], globalThis[clear]]
  globalThis[start] = (callback, ms = 0, ...args) => {
    const clock = clocks.getStore()
    if (!clock) return realStart(callback, ms, ...args)
    function fire() {
      if (start === 'setTimeout') clearTimeout(timer)
      else pending.get(timer).dueAt += ms
      callback(...args)
    }
    const timer = realStart(fire, ms)
    pending.set(timer, { clock, fire, dueAt: Date.now() + ms })
    return timer
  }
  globalThis[clear] = timer => {
    pending.delete(timer)
    realClear(timer)
  }
}

/** A test's body that also gets `skip(ms)`, which moves its `Date.now` on and fires its timers that are then due. */
export const withOwnClock = body => t => {
  const clock = { skipped: 0 }
  function skip(ms) {
    clock.skipped += ms
    for (const [timer, entry] of [...pending]) {
      if (entry.clock === clock && entry.dueAt <= Date.now() && pending.has(timer)) entry.fire()
    }
  }
  return clocks.run(clock, () => body(t, skip))
}
