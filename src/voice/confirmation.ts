import { randomInt } from 'node:crypto'

const LIFETIME_MS = 120_000
/** A person who hears a question and answers it takes longer than this. A slow voice model can too, so it is no proof. */
export const QUIET_MS = 4000
const MAX_OPEN = 16

export type Verdict =
  { readonly ok: true } | { readonly ok: false; readonly code: string; readonly why?: 'early' | 'wrong' }

interface Open {
  readonly code: string
  readonly expiresAt: number
  /** Until then, the silence before another code's use counts for this one too. */
  agreedUntil: number
}

/** One caller's single-use codes, each for one exact action. */
export class Confirmation {
  readonly #open = new Map<string, Open>()

  check(action: string, given: string | undefined, quietMs: number, now = Date.now()): Verdict {
    const open = this.#open.get(action)
    if (open && open.code === given?.trim() && now <= open.expiresAt) {
      if (quietMs < QUIET_MS && now >= open.agreedUntil) return { ok: false, code: open.code, why: 'early' }
      this.#open.delete(action)
      // One "yes" to "delete these two?" comes as two calls in a row.
      if (quietMs >= QUIET_MS) for (const other of this.#open.values()) other.agreedUntil = now + QUIET_MS
      return { ok: true }
    }
    const taken = [given, ...[...this.#open.values()].map(({ code }) => code)]
    let code: string
    do code = String(randomInt(1000, 10_000))
    while (taken.includes(code))
    this.#open.delete(action)
    this.#open.set(action, { code, expiresAt: now + LIFETIME_MS, agreedUntil: 0 })
    for (const oldest of [...this.#open.keys()].slice(0, -MAX_OPEN)) this.#open.delete(oldest)
    return { ok: false, code, why: given ? 'wrong' : undefined }
  }
}
