import { Listeners } from '../core/listeners.ts'
import { Serial } from '../core/serial.ts'
import { hostLog } from '../messages/host.ts'
import { reasonOf } from './errors.ts'
import type { Link } from './link.ts'
import type { Undo } from './types.ts'

type Stored = Record<string, unknown>

/** What DSH keeps in its credentials file, so that it can be kept out of what the plugin says. */
export class Credentials {
  readonly #link: Link
  readonly #changed = new Listeners<[Stored]>()
  readonly #reads = new Serial()
  #stored: Stored | undefined

  constructor(link: Link) {
    this.#link = link
    for (const name of [
      'credentials/updated',
      'credentials/reference-updated',
      'credentials/record-updated',
    ] as const) {
      link.on(name, () => this.read())
    }
  }

  onChange(listener: (stored: Stored) => void): Undo {
    const guarded = this.#link.guard(listener)
    if (this.#stored) guarded(this.#stored)
    return this.#changed.add(guarded)
  }

  /** Never rejects. */
  read(): Promise<void> {
    return this.#reads
      .run(async () => {
        const service = this.#link.find('credentials')
        if (!service) return
        const stored: Stored = Object.fromEntries(service.values ?? [])
        for (const { key } of (await service.listRecords?.()) ?? []) stored[key] = await service.readRecord(key)
        this.#stored = stored
        this.#changed.emit(stored)
        if (!service.values) throw new TypeError('the credentials service does not list its values')
        this.#link.solved('credentials')
      })
      .catch(error => this.#link.problem('credentials', hostLog.credentialsUnread(reasonOf(error))))
  }
}
