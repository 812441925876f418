import { setTimeout as sleep } from 'node:timers/promises'
import { tokenIdentity } from '../config/index.ts'

/** The broker's clean-up of an old socket also unregisters a new one on the same token, so it must finish first. */
const REST_MS = 250

/** Keeps every token to one socket at a time, whoever wants it: a device, its successor after a save, or a test. */
export class TokenLocks {
  readonly #last = new Map<string, Promise<void>>()

  /** Waits its turn. Gives the release, which is told whether the access point was really contacted. */
  async acquire(url: string): Promise<(dialled: boolean) => void> {
    const token = tokenIdentity(url)
    const previous = this.#last.get(token)
    const released = Promise.withResolvers<boolean>()
    const free = released.promise.then(async dialled => {
      if (dialled) await sleep(REST_MS)
      if (this.#last.get(token) === free) this.#last.delete(token)
    })
    this.#last.set(token, free)
    await previous
    return released.resolve
  }

  /** Once this resolves, a reloaded plugin or a restarted process may dial at once. */
  async rested(): Promise<void> {
    await Promise.all(this.#last.values())
  }
}
