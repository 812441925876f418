import { setTimeout as sleep } from 'node:timers/promises'

/**
 * Resolves with the first truthy result of `condition()`, which may be async. A throw counts as "not yet", so an
 * assertion can be the condition; the last one becomes the cause of the time-out.
 */
export async function until(condition, what = String(condition), { timeoutMs = 60_000 } = {}) {
  const deadline = Date.now() + timeoutMs
  for (let pause = 5; ; pause = Math.min(pause * 2, 100)) {
    let cause
    try {
      const result = await condition()
      if (result) return result
    } catch (error) {
      cause = error
    }
    if (Date.now() > deadline) throw new Error(`gave up after ${timeoutMs} ms waiting for ${what}`, { cause })
    await sleep(pause)
  }
}
