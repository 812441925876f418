import { randomUUID } from 'node:crypto'
import { Listeners } from '../core/listeners.ts'
import type { ApprovalRequest, AskedQuestion, Interaction } from './dsh.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { TurnTracker } from './turns.ts'
import type { Answer, Approval, Pending, PendingRequests, QuestionBatch, Undo } from './types.ts'

const REMEMBERED = 100
const SHELLS = new Set(['bash', 'pwsh'])

export type Closer = NonNullable<ReturnType<PendingRequests['closedBy']>>
/** Hands DSH its answer. False if DSH no longer waits for one. */
type Reply = (value: unknown) => Promise<boolean>

function commandOf(toolName: string, args: string | undefined): string | undefined {
  if (!args || !SHELLS.has(toolName)) return args
  try {
    const { command } = JSON.parse(args)
    return typeof command === 'string' ? command : args
  } catch {
    // The arguments are as the model wrote them, and a hook can ask before DSH has checked them.
    return args
  }
}

function isUnanswerable(asked: Promise<unknown>): Promise<boolean> {
  return asked.then(
    outcome => outcome === 'unavailable',
    error => error?.code === 'NO_PROVIDER',
  )
}

export class PendingDesk implements PendingRequests {
  readonly #folds: Folds
  readonly #link: Link
  readonly #turns: TurnTracker
  readonly #open = new Map<string, { pending: Pending; reply: Reply }>()
  readonly #closed = new Map<string, Closer>()
  readonly #opened = new Listeners<[Pending]>()

  constructor(link: Link, folds: Folds, turns: TurnTracker) {
    this.#turns = turns
    this.#link = link
    this.#folds = folds
    link.intercept('approval/request', (request, next) => this.#share(request, next, id => this.#approval(id, request)))
    link.intercept('user-questions/request', (request, next) =>
      this.#share(request, next, id => this.batch(id, request.questions)),
    )
  }

  list(): readonly Pending[] {
    return Array.from(this.#open.values(), ({ pending }) => pending)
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
    return { kind: 'question', id: `batch-${uuid}`, sessionId: this.#rootOf(sessionId), at: Date.now(), questions }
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
    request.signal = signal ? AbortSignal.any([signal, withdraw.signal]) : withdraw.signal
    try {
      const asked = Promise.resolve(next())
      // A page that is still loading passes the request on, and DSH would give up. A speaker can still answer.
      const theirs = isUnanswerable(asked).then(async unanswerable => {
        if (unanswerable) await Promise.race([this.#turns.ended(pending.sessionId), stopped.promise])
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
    const command = commandOf(toolName, this.#folds.live(sessionId)?.callArguments.get(callId))
    const base = { id: `approval-${randomUUID()}`, sessionId: this.#rootOf(sessionId), at: Date.now() }
    return { kind: 'approval', ...base, toolName, command, reason }
  }

  #rootOf(sessionId: string): string {
    const header = this.#folds.live(sessionId)?.header
    return header?.origin === 'subagent' && header.parentSession ? this.#rootOf(header.parentSession) : sessionId
  }
}
