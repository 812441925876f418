import { mkdir, readFile, rename } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { messageOf } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import { Serial } from '../core/serial.ts'
import { isRecord } from '../core/values.ts'
import { Dialogue, type Lasting } from './dialogue.ts'

const VERSION = 1
const SAVE_DELAY_MS = 50
const RETRY_MS = 10_000
const MAX_CALLERS = 2000

function isLasting(value: unknown): value is Lasting {
  return isRecord(value) && Array.isArray(value.tasks) && value.tasks.every(isRecord)
}

function callersIn(text: string): Record<string, Lasting> {
  const { version, callers } = JSON.parse(text)
  if (version !== VERSION || !Object.values(callers).every(isLasting)) throw new Error('unknown format')
  return callers
}

/** Every caller's dialogue, with the lasting part kept in `dialogues.json`. */
export class Memory<Context> {
  readonly #file: string
  readonly #log: Log
  readonly #callers = new Map<string, { lasting: Lasting; dialogue: Dialogue<Context> }>()
  #timer: NodeJS.Timeout | undefined
  readonly #writes = new Serial()
  #closed = false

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
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return
      const aside = `${this.#file}.unreadable-${Date.now()}`
      // If the folder allows no move, it allows no overwriting either.
      await rename(this.#file, aside).catch(() => {})
      this.#log.add('warn', {
        zh: `读不了对话记录（${messageOf(error)}），当前会话和未听的提醒从头记起。回答都还在 DSH 里。原文件在 ${aside}。`,
        en: `The dialogue state is unreadable (${messageOf(error)}), so current sessions and reminders start afresh. The answers are still in DSH. The file is now ${aside}.`,
      })
    }
  }

  of(identity: string): Dialogue<Context> {
    return this.#callers.get(identity)?.dialogue ?? this.#add(identity, { tasks: [] })
  }

  all(): Dialogue<Context>[] {
    return [...this.#callers.values()].map(({ dialogue }) => dialogue)
  }

  async close(): Promise<void> {
    this.#closed = true
    if (this.#timer) this.#flush()
    await this.#writes.idle
  }

  #add(identity: string, lasting: Lasting): Dialogue<Context> {
    if (this.#callers.size >= MAX_CALLERS) {
      // Accepted callers name themselves, so there is no end to their names.
      const spare = [...this.#callers].find(([name, other]) => name.startsWith('accepted:') && !other.lasting.tasks[0])
      if (spare) this.#callers.delete(spare[0])
    }
    const dialogue = new Dialogue<Context>(lasting, () => this.#saveIn(SAVE_DELAY_MS))
    this.#callers.set(identity, { lasting, dialogue })
    return dialogue
  }

  #saveIn(ms: number): void {
    if (!this.#closed) this.#timer ??= setTimeout(() => this.#flush(), ms)
  }

  #flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#writes
      .run(() => this.#write())
      .catch(error => {
        this.#log.add('warn', {
          zh: `没能保存对话记录（${messageOf(error)}），重启后可能少了提醒。请检查磁盘空间和 ${this.#file} 的权限。`,
          en: `Could not save the dialogue state (${messageOf(error)}), so reminders may be missing after a restart. Check the disk space and the rights on ${this.#file}.`,
        })
        this.#saveIn(RETRY_MS)
      })
  }

  async #write(): Promise<void> {
    const callers = Object.fromEntries([...this.#callers].map(([identity, { lasting }]) => [identity, lasting]))
    await mkdir(dirname(this.#file), { recursive: true, mode: 0o700 })
    await writeWhole(this.#file, `${JSON.stringify({ version: VERSION, callers })}\n`)
  }
}
