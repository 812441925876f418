import { readFileSync, renameSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { systemCode } from '../core/failure.ts'
import { Serial } from '../core/serial.ts'
import { isRecord } from '../core/values.ts'
import { hostLog } from '../messages/host.ts'
import { reasonOf } from './errors.ts'
import type { Link } from './link.ts'
import type { TaskRecord, TaskRecords } from './task-records.ts'

const VERSION = 1
const LISTS = ['owners', 'results', 'prompts', 'turns', 'spawned', 'awaits']

function isTask(task: unknown): task is TaskRecord {
  if (!isRecord(task) || typeof task.id !== 'string' || typeof task.sessionId !== 'string') return false
  if (!LISTS.every(key => Array.isArray(task[key]))) return false
  const { results, prompts } = task as Record<'results' | 'prompts', unknown[]>
  const isResult = (result: unknown) => isRecord(result) && typeof result.number === 'number' && isRecord(result.left)
  return results.every(isResult) && prompts.every(isRecord)
}

/** A goal's objective is often the prompt itself, and the reason that it is blocked is part of an answer. */
function withoutWords(key: string, value: unknown): unknown {
  if (key === 'objective') return ''
  return key === 'reason' ? undefined : value
}

/** `tasks.json`. It is neither read nor written until `load`, because another DSH may have it. */
export class TaskFile {
  /** The file accounts for every turn that began before this. */
  savedAt = Date.now()
  readonly #link: Link
  readonly #records: TaskRecords
  readonly #path: string
  readonly #writes = new Serial()
  #loaded = false
  #next: Promise<void> | undefined

  constructor(link: Link, records: TaskRecords, homeDir: string) {
    this.#link = link
    this.#records = records
    this.#path = join(homeDir, 'tasks.json')
  }

  get idle(): Promise<unknown> {
    return this.#writes.idle
  }

  /** Blocks, so that no event from DSH can come before the tasks that it belongs to. The file is small. */
  load(): void {
    this.#loaded = true
    try {
      const { version, savedAt, tasks } = JSON.parse(readFileSync(this.#path, 'utf8'))
      if (version !== VERSION || !Array.isArray(tasks) || !tasks.every(isTask) || typeof savedAt !== 'number') {
        throw new TypeError(`not a task file of version ${VERSION}`)
      }
      this.#records.restore(tasks)
      this.savedAt = savedAt
    } catch (error) {
      if (systemCode(error) !== 'ENOENT') this.#setAside(error)
    }
  }

  /** Changes made before the write begins share it. */
  save(): void {
    void this.flush()
  }

  /** Resolves when the records as they are now are on disk. A failure is reported, and never rejects. */
  flush(): Promise<void> {
    if (!this.#loaded) return Promise.resolve()
    this.#next ??= this.#writes.run(() => this.#write())
    return this.#next
  }

  async #write(): Promise<void> {
    try {
      await mkdir(dirname(this.#path), { recursive: true, mode: 0o700 }).finally(() => {
        this.#next = undefined
      })
      const content = { version: VERSION, savedAt: Date.now(), tasks: this.#records.all }
      await writeWhole(this.#path, JSON.stringify(content, withoutWords))
      this.#link.solved('tasks')
    } catch (error) {
      this.#link.problem('tasks', hostLog.tasksNotSaved(this.#path, reasonOf(error)))
    }
  }

  #setAside(error: unknown): void {
    const aside = `${this.#path}.unreadable`
    try {
      renameSync(this.#path, aside)
      this.#link.warn(reason => hostLog.tasksSetAside(aside, reason), error)
    } catch (renameError) {
      // What cannot be moved must not be written over.
      this.#loaded = false
      this.#link.problem('tasks', hostLog.tasksNotSaved(this.#path, reasonOf(renameError)))
    }
  }
}
