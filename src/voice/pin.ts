import { matchesSecret } from '../core/http.ts'
import { QUIET_MS } from './confirmation.ts'

const MAX_WRONG = 3
const LOCK_MS = 10 * 60_000

/** Kept on disk, so that a restart gives no fresh tries. */
export interface PinTries {
  wrong: number
  lockedUntil: number
}

export type PinVerdict =
  | { readonly is: 'right' }
  | { readonly is: 'unread' | 'missing' | 'early' }
  | { readonly is: 'wrong'; readonly triesLeft: number }
  | { readonly is: 'locked'; readonly minutes: number }

/** One caller's use of the approval PIN. It grants only what was last read out to that caller. */
export class PinCheck {
  readonly #tries: PinTries
  readonly #save: () => void
  #readOut: string | undefined

  constructor(tries: PinTries, save: () => void) {
    this.#tries = tries
    this.#save = save
  }

  heard(target: unknown): void {
    this.#readOut = JSON.stringify(target)
  }

  check(
    target: unknown,
    { given, pin }: { given?: string; pin: string },
    quietMs: number,
    now = Date.now(),
  ): PinVerdict {
    const tries = this.#tries
    if (now < tries.lockedUntil) return { is: 'locked', minutes: Math.ceil((tries.lockedUntil - now) / 60_000) }
    if (this.#readOut !== JSON.stringify(target)) return { is: 'unread' }
    if (!given) return { is: 'missing' }
    // Without a pause the PIN is not even compared, so a model that guesses in a burst learns nothing and costs no try.
    if (quietMs < QUIET_MS) return { is: 'early' }
    const right = matchesSecret(given, pin)
    const wrong = right ? 0 : tries.wrong + 1
    Object.assign(tries, wrong < MAX_WRONG ? { wrong } : { wrong: 0, lockedUntil: now + LOCK_MS })
    this.#save()
    if (right) {
      this.#readOut = undefined
      return { is: 'right' }
    }
    return wrong < MAX_WRONG
      ? { is: 'wrong', triesLeft: MAX_WRONG - wrong }
      : { is: 'locked', minutes: LOCK_MS / 60_000 }
  }
}
