/** Servers that are slow to start each cause a redial, so the first few wait for nothing. */
const FREE_REDIALS = 3
const FIRST_GAP_MS = 10_000
const LONGEST_GAP_MS = 300_000

/** Spaces out the redials for changed tools, since a speaker is offline during each. */
export class ToolRedials {
  #count = 0
  #lastAt = 0

  /** How long the next one has to wait. */
  waitMs(now: number): number {
    if (now - this.#lastAt > 2 * LONGEST_GAP_MS) this.reset()
    if (this.#count < FREE_REDIALS) return 0
    return Math.max(0, this.#lastAt + Math.min(FIRST_GAP_MS * 2 ** (this.#count - FREE_REDIALS), LONGEST_GAP_MS) - now)
  }

  record(now: number): void {
    this.#count++
    this.#lastAt = now
  }

  reset(): void {
    this.#count = 0
  }
}
