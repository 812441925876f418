import { mkdir, readFile, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { messageOf, systemCode } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import { Serial } from '../core/serial.ts'
import { isRecord, mapValues } from '../core/values.ts'
import { logs } from '../messages/plugin.ts'
import { blankLasting, Dialogue, type Lasting } from './dialogue.ts'

const VERSION = 2
const SAVE_DELAY_MS = 50
const RETRY_MS = 10_000
const MAX_CALLERS = 2000

function checked(lasting: Lasting): Lasting {
  const { seen, unheard, aliases, pinTries, earlierPrompts = [] } = lasting
  const sound = typeof seen === 'number' && Array.isArray(unheard) && aliases.every(Array.isArray) && isRecord(pinTries)
  if (!sound || !earlierPrompts.every(isRecord)) throw new Error('unknown format')
  return lasting
}

/** Format 1 listed each unheard prompt in `tasks`. */
function fromFormat1({ current, chat, tasks }: Lasting & { tasks: NonNullable<Lasting['earlierPrompts']> }): Lasting {
  const earlierPrompts = tasks.map(({ sessionId, requestId }) => ({ sessionId, requestId }))
  return { ...blankLasting(), current, chat, earlierPrompts }
}

function callersIn(text: string): Record<string, Lasting> {
  const { version, callers } = JSON.parse(text)
  if (version !== 1 && version !== VERSION) throw new Error('unknown format')
  return mapValues<Lasting, Lasting>(version === 1 ? mapValues(callers, fromFormat1) : callers, checked)
}

/** Every caller's dialogue. From `load` on, the lasting part is kept in `dialogues.json`. */
export class Memory<Context> {
  readonly #file: string
  readonly #log: Log
  readonly #dialogues = new Map<string, Dialogue<Context>>()
  #timer: NodeJS.Timeout | undefined
  readonly #writes = new Serial()
  #saving = false

  constructor(homeDir: string, log: Log) {
    this.#file = join(homeDir, 'dialogues.json')
    this.#log = log
  }

  /** Never rejects. A file that cannot be read is moved aside, never overwritten. */
  async load(): Promise<void> {
    try {
      const callers = callersIn(await readFile(this.#file, 'utf8'))
      for (const [identity, lasting] of Object.entries(callers)) this.#add(identity, lasting)
    } catch (error) {
      if (systemCode(error) !== 'ENOENT' && !(await this.#moveAside(error))) return
    }
    this.#saving = true
  }

  of(identity: string): Dialogue<Context> {
    return this.#dialogues.get(identity) ?? this.#add(identity, blankLasting())
  }

  all(): ReadonlyMap<string, Dialogue<Context>> {
    return this.#dialogues
  }

  async close(): Promise<void> {
    this.#saving = false
    if (this.#timer) this.#flush()
    await this.#writes.idle
  }

  async #moveAside(why: unknown): Promise<boolean> {
    const aside = `${this.#file}.unreadable-${Date.now()}`
    try {
      await rename(this.#file, aside)
      this.#log.add('warn', logs.dialoguesUnreadable(messageOf(why), aside))
      return true
    } catch (error) {
      this.#log.add('warn', logs.dialoguesUnsaved(messageOf(error), this.#file))
      return false
    }
  }

  #add(identity: string, lasting: Lasting): Dialogue<Context> {
    if (this.#dialogues.size >= MAX_CALLERS) {
      // Accepted callers name themselves, so there is no end to their names. Their tasks are kept elsewhere.
      const spare = [...this.#dialogues.keys()].find(name => name.startsWith('accepted:'))
      if (spare) this.#dialogues.delete(spare)
    }
    const dialogue = new Dialogue<Context>(lasting, () => this.#saveIn(SAVE_DELAY_MS))
    this.#dialogues.set(identity, dialogue)
    return dialogue
  }

  #saveIn(ms: number): void {
    if (this.#saving) this.#timer ??= setTimeout(() => this.#flush(), ms)
  }

  #flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#writes
      .run(() => this.#write())
      .catch(error => {
        this.#log.add('warn', logs.dialoguesUnsaved(messageOf(error), this.#file))
        this.#saveIn(RETRY_MS)
      })
  }

  async #write(): Promise<void> {
    const callers = Object.fromEntries([...this.#dialogues].map(([identity, { lasting }]) => [identity, lasting]))
    await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 })
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION, callers })}\n`)
  }
}
