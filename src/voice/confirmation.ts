import { randomInt } from 'node:crypto'

const LIFETIME_MS = 120_000
// A voice model chains its calls faster than this. A person who hears a question and answers it is slower.
const QUIET_MS = 4000

export type Verdict =
  { readonly ok: true } | { readonly ok: false; readonly code: string; readonly why?: 'early' | 'wrong' }

/** One caller's single-use code for one exact action. A new request replaces it. */
export class Confirmation {
  #open: { readonly action: string; readonly code: string; readonly expiresAt: number } | undefined

  check(action: string, given: string | undefined, quietMs: number, now = Date.now()): Verdict {
    const open = this.#open
    if (open && open.code === given?.trim() && open.action === action && now <= open.expiresAt) {
      if (quietMs < QUIET_MS) return { ok: false, code: open.code, why: 'early' }
      this.#open = undefined
      return { ok: true }
    }
    let code: string
    do code = String(randomInt(1000, 10_000))
    while (code === open?.code || code === given)
    this.#open = { action, code, expiresAt: now + LIFETIME_MS }
    return { ok: false, code, why: given ? 'wrong' : undefined }
  }
}
