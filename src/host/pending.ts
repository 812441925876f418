import { randomUUID } from 'node:crypto'
import { Listeners } from '../core/listeners.ts'
import type { ApprovalRequest, AskedQuestion, Interaction } from './dsh.ts'
import { argumentOf, SHELLS } from './fold-calls.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { TaskTracker } from './task-tracker.ts'
import type { Answer, Approval, Pending, PendingRequests, QuestionBatch, Undo } from './types.ts'
import type { Work } from './work.ts'

const REMEMBERED = 100

export type Closer = NonNullable<ReturnType<PendingRequests['closedBy']>>
/** Hands DSH its answer. False if DSH no longer waits for one. */
type Reply = (value: unknown) => Promise<boolean>

function isUnanswerable(asked: Promise<unknown>): Promise<boolean> {
  return asked.then(
    outcome => outcome === 'unavailable',
    error => error?.code === 'NO_PROVIDER',
  )
}

export class OpenRequests implements PendingRequests {
  readonly #folds: Folds
  readonly #link: Link
  readonly #work: Work
  readonly #tracker: TaskTracker
  readonly #open = new Map<string, { pending: Pending; reply: Reply }>()
  readonly #closed = new Map<string, Closer>()
  readonly #opened = new Listeners<[Pending]>()

  constructor(link: Link, folds: Folds, work: Work, tracker: TaskTracker) {
    this.#work = work
    this.#tracker = tracker
    this.#link = link
    this.#folds = folds
    link.intercept('approval/request', (request, next) => this.#share(request, next, id => this.#approval(id, request)))
    link.intercept('user-questions/request', (request, next) =>
      this.#share(request, next, id => this.batch(id, request.questions)),
    )
  }

  list(): readonly Pending[] {
    return [...this.#open.values()].map(({ pending }) => pending)
  }

  answer(id: string, answers: readonly Answer[]): Promise<boolean> {
    const plain = answers.map(({ id, selected, custom }) => ({ id, selected, ...(custom?.trim() && { custom }) }))
    return this.#reply(id, 'question', { answers: plain })
  }

  decide(id: string, allow: boolean): Promise<boolean> {
    return this.#reply(id, 'approval', allow ? 'allowed-once' : 'rejected')
  }

  closedBy(id: string): Closer | undefined {
    return this.#closed.get(id)
  }

  onOpened(listener: (pending: Pending) => void): Undo {
    return this.#opened.add(this.#link.guard(listener))
  }

  batch(sessionId: string, asked: readonly AskedQuestion[], uuid: string = randomUUID()): QuestionBatch {
    const questions = asked.map(question => ({ ...question, multiSelect: question.multiSelect === true }))
    return { kind: 'question', id: `batch-${uuid}`, sessionId: this.#work.rootOf(sessionId), at: Date.now(), questions }
  }

  open(pending: Pending, reply: Reply): void {
    this.#open.set(pending.id, { pending, reply })
    this.#opened.emit(pending)
  }

  /** The first to close a request is the one remembered. */
  close(id: string, by: Closer): void {
    if (!this.#open.delete(id)) return
    this.#closed.set(id, by)
    const [oldest = id] = this.#closed.keys()
    if (this.#closed.size > REMEMBERED) this.#closed.delete(oldest)
  }

  async #reply(id: string, kind: Pending['kind'], value: unknown): Promise<boolean> {
    const open = this.#open.get(id)
    return open?.pending.kind === kind && open.reply(value)
  }

  /** Races the browser for a request. When we win, the signal that the browser got aborts and its card closes. */
  async #share(request: Interaction, next: () => Promise<unknown>, describe: (sessionId: string) => Pending) {
    const { agent, signal } = request
    if (!agent || signal?.aborted) return next()
    const pending = describe(agent.id)
    const ours = Promise.withResolvers<unknown>()
    const withdraw = new AbortController()
    const stopped = Promise.withResolvers<void>()
    const cancelled = () => {
      this.close(pending.id, 'cancelled')
      stopped.resolve()
    }
    signal?.addEventListener('abort', cancelled)
    this.#link.signal.addEventListener('abort', () => stopped.resolve(), { signal: withdraw.signal })
    request.signal = signal ? AbortSignal.any([signal, withdraw.signal]) : withdraw.signal
    try {
      const asked = Promise.resolve(next())
      // A page that is still loading passes the request on, and DSH would give up. A speaker can still answer.
      const theirs = isUnanswerable(asked).then(async unanswerable => {
        const task = this.#tracker.running(pending.sessionId)
        if (unanswerable && task && task.prompts.length + task.owners.length > 0) await stopped.promise
        return asked
      })
      this.open(pending, async value => {
        this.close(pending.id, 'plugin')
        ours.resolve(value)
        return true
      })
      return await Promise.race([ours.promise, theirs])
    } finally {
      this.close(pending.id, 'browser')
      signal?.removeEventListener('abort', cancelled)
      request.signal = signal
      withdraw.abort()
    }
  }

  #approval(sessionId: string, { toolName, callId = '', reason }: ApprovalRequest): Approval {
    const call = this.#folds.live(sessionId)?.calls.open.get(callId)
    const command = (SHELLS.has(toolName) ? argumentOf(call, 'command') : undefined) ?? call?.arguments
    const base = { id: `approval-${randomUUID()}`, sessionId: this.#work.rootOf(sessionId), at: Date.now() }
    return { kind: 'approval', ...base, toolName, command, reason, description: argumentOf(call, 'description') }
  }
}
