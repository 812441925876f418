import { randomUUID } from 'node:crypto'
import type { Task, TaskResult } from './types.ts'

const MAX_TASKS = 400
/** A reminder can repeat for ever, so each list in a task has a limit. */
const MAX_PER_TASK = 100

export interface PromptRecord {
  readonly requestId: string
  readonly caller?: string
  readonly spoken: boolean
  /** Until a turn takes it or it is dropped. */
  waiting: boolean
}

export interface ResultRecord extends TaskResult {
  /** The key of the turn that holds its words. */
  readonly turn?: string
}

export interface TaskRecord extends Task {
  owners: string[]
  state: Task['state']
  settledAt?: number
  results: ResultRecord[]
  /** Ours only. */
  prompts: PromptRecord[]
  /** The keys of the turns that it took part in. */
  turns: string[]
  /** The ids of its sub-agents, jobs, goals and reminders. */
  spawned: string[]
  /** What still owes it a result: the key of an open turn, and the ids of the work that its last turn left. */
  awaits: string[]
  /** Set from a stop until its work has ended. */
  stop?: { readonly by?: string }
}

/** Adds an item once, and lets the oldest go when the list is full. */
export function remember<T>(list: T[], item: T): void {
  if (!list.includes(item) && list.push(item) > MAX_PER_TASK) list.shift()
}

/** The recent tasks in memory, with the lookups that must not walk them all. */
export class TaskRecords {
  /** Oldest first. */
  readonly #byId = new Map<string, TaskRecord>()
  readonly #bySession = new Map<string, TaskRecord[]>()
  readonly #byPrompt = new Map<string, TaskRecord>()
  readonly #open = new Set<TaskRecord>()
  /** By number. */
  #results: ResultRecord[] = []
  /** Starting from the clock keeps the numbers growing even if the file is lost. */
  #lastNumber = Date.now()

  get all(): TaskRecord[] {
    return [...this.#byId.values()]
  }

  /** A queued task that joined another is found by its old id, which is its prompt's. */
  get(id: string): TaskRecord | undefined {
    return this.#byId.get(id) ?? this.#byPrompt.get(id)
  }

  ofPrompt(requestId: string): TaskRecord | undefined {
    return this.#byPrompt.get(requestId)
  }

  prompt(requestId: string): PromptRecord | undefined {
    return this.#byPrompt.get(requestId)?.prompts.find(prompt => prompt.requestId === requestId)
  }

  /** Oldest first. */
  in(sessionId: string): readonly TaskRecord[] {
    return this.#bySession.get(sessionId) ?? []
  }

  open(): TaskRecord[] {
    return [...this.#open].sort((a, b) => a.startedAt - b.startedAt)
  }

  resultsAfter(number: number): ResultRecord[] {
    return this.#results.slice(this.#results.findLastIndex(result => result.number <= number) + 1)
  }

  result(number: number): ResultRecord | undefined {
    return this.#results.findLast(result => result.number === number)
  }

  /** A queued task, with one of our prompts or with none. */
  create(sessionId: string, startedAt: number, origin: PromptRecord | Pick<Task, 'typed' | 'sentAt'>): TaskRecord {
    const prompt = 'requestId' in origin ? origin : undefined
    const task: TaskRecord = {
      id: prompt?.requestId ?? randomUUID(),
      sessionId,
      startedAt,
      owners: [],
      spoken: prompt?.spoken ?? false,
      typed: 'typed' in origin && origin.typed,
      sentAt: 'typed' in origin ? origin.sentAt : undefined,
      state: 'queued',
      results: [],
      prompts: [],
      turns: [],
      spawned: [],
      awaits: [],
    }
    this.#index(task)
    if (prompt) this.attach(task, prompt)
    this.#trim()
    return task
  }

  /** Takes in the tasks of a file. */
  restore(tasks: readonly TaskRecord[]): void {
    for (const task of tasks) {
      this.#index(task)
      this.#results.push(...task.results)
    }
    this.#results.sort((a, b) => a.number - b.number)
    this.#lastNumber = Math.max(this.#lastNumber, this.#results.at(-1)?.number ?? 0)
  }

  /** Moves a prompt into a task, whose owner its caller becomes. */
  attach(task: TaskRecord, prompt: PromptRecord): void {
    if (this.#byPrompt.get(prompt.requestId) !== task) this.detach(prompt.requestId)
    this.#byPrompt.set(prompt.requestId, task)
    if (!task.prompts.includes(prompt)) task.prompts.push(prompt)
    if (prompt.caller !== undefined) remember(task.owners, prompt.caller)
  }

  /** Forgets a prompt, and the task if that was only waiting for it. */
  detach(requestId: string): void {
    const task = this.#byPrompt.get(requestId)
    if (!task) return
    this.#byPrompt.delete(requestId)
    task.prompts = task.prompts.filter(prompt => prompt.requestId !== requestId)
    if (task.state === 'queued' && task.prompts.length === 0) this.#delete(task)
  }

  setState(task: TaskRecord, state: 'running' | 'settled'): void {
    task.state = state
    task.settledAt = state === 'settled' ? Date.now() : undefined
    if (state === 'settled') this.#open.delete(task)
    else this.#open.add(task)
  }

  addResult(task: TaskRecord, fields: Omit<ResultRecord, 'number' | 'taskId' | 'sessionId'>): ResultRecord {
    const result = { number: ++this.#lastNumber, taskId: task.id, sessionId: task.sessionId, ...fields }
    const [oldest] = task.results
    remember(task.results, result)
    if (oldest && task.results[0] !== oldest) this.#results.splice(this.#results.indexOf(oldest), 1)
    this.#results.push(result)
    return result
  }

  #index(task: TaskRecord): void {
    this.#byId.set(task.id, task)
    this.#bySession.set(task.sessionId, [...this.in(task.sessionId), task])
    for (const { requestId } of task.prompts) this.#byPrompt.set(requestId, task)
    if (task.state !== 'settled') this.#open.add(task)
  }

  /** A task that somebody owns may hold an answer that they have not heard, or a reminder of theirs. */
  #trim(): void {
    if (this.#byId.size <= MAX_TASKS) return
    const settled = this.all.filter(task => task.settledAt !== undefined)
    settled.sort((a, b) => (a.settledAt ?? 0) - (b.settledAt ?? 0))
    // The newest quarter stays, or owned tasks would in time leave no room for those from the keyboard.
    const older = settled.slice(0, -MAX_TASKS / 4)
    const victim = older.find(task => task.owners.length === 0) ?? older.find(task => !task.spoken) ?? older[0]
    if (victim) this.#delete(victim)
  }

  #delete(task: TaskRecord): void {
    this.#byId.delete(task.id)
    this.#open.delete(task)
    const others = this.in(task.sessionId).filter(other => other !== task)
    if (others.length > 0) this.#bySession.set(task.sessionId, others)
    else this.#bySession.delete(task.sessionId)
    for (const { requestId } of task.prompts) this.#byPrompt.delete(requestId)
    if (task.results.length > 0) this.#results = this.#results.filter(result => result.taskId !== task.id)
  }
}
