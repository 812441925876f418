import { troubleOf } from '../dshapi/prompting.ts'
import type { Host, Turn } from '../host/types.ts'
import type { Dialogue, Task } from '../voice/dialogue.ts'
import type { Memory } from '../voice/memory.ts'

/** Follows every caller's tasks to their end, whether or not anyone is still waiting. */
export class Tracker<Context> {
  readonly #host: Host
  readonly #memory: Memory<Context>
  readonly #turns = new WeakMap<Task, Turn>()
  readonly #stopping = new WeakSet<Task>()
  readonly #undos: (() => void)[]
  #closed = false

  constructor(host: Host, memory: Memory<Context>) {
    this.#host = host
    this.#memory = memory
    this.#undos = [
      host.turns.onForeignPrompt(id => this.#drop(task => task.sessionId === id && task.end !== undefined)),
      host.sessions.onListed((id, row) => row || host.sessions.get(id) || this.#drop(task => task.sessionId === id)),
    ]
  }

  /** Finds out what became of the tasks that were running when the plugin last stopped. */
  async resume(): Promise<void> {
    for (const dialogue of this.#memory.all()) {
      for (const task of dialogue.tasks.filter(({ end }) => !end)) {
        const turn = await this.turnOf(task).catch(() => undefined)
        if (turn) this.follow(dialogue, task, turn)
        else dialogue.finish(task, { at: Date.now(), trouble: troubleOf({ kind: 'interrupted' }) })
      }
    }
  }

  follow(dialogue: Dialogue<Context>, task: Task, turn: Turn): void {
    this.#turns.set(task, turn)
    void turn.done.then(outcome => {
      // The host calls every open turn interrupted when the plugin unloads, though it may well go on.
      if (this.#closed) return
      const asked = this.#stopping.has(task) && (outcome.kind === 'cancelled' || outcome.kind === 'dropped')
      if (asked) dialogue.drop(other => other === task)
      else dialogue.finish(task, { at: Date.now(), seq: outcome.seq, trouble: troubleOf(outcome) })
    })
  }

  /** The caller is stopping these tasks, so their end is no news. */
  expectStop(tasks: readonly Task[]): void {
    for (const task of tasks) this.#stopping.add(task)
  }

  async turnOf(task: Task): Promise<Turn | undefined> {
    return this.#turns.get(task) ?? this.#host.turns.find(task.sessionId, task.requestId)
  }

  close(): void {
    this.#closed = true
    for (const undo of this.#undos) undo()
  }

  #drop(which: (task: Task) => boolean): void {
    for (const dialogue of this.#memory.all()) dialogue.drop(which)
  }
}
