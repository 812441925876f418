import type { Pending, Task, TaskResult } from '../host/types.ts'
import type { Destination } from './dispatcher.ts'
import type { Notice, Outbox } from './outbox.ts'
import type { NoticeEvent } from './types.ts'

/** Someone who typed a task is likely to watch it for this long. */
const WATCHED_MS = 60_000

const hasAgentsAtWork = ({ left }: TaskResult) => left.subagents.length > 0 || left.goal !== undefined

/** Nothing for a stop, which is the person's own act, or for an answer that more work will follow. */
function eventOfResult(result: TaskResult): NoticeEvent | undefined {
  if (result.stoppedBy || result.kind === 'cancelled') return undefined
  if (result.kind !== 'completed' || (result.goalEnd && result.goalEnd.phase !== 'complete')) return 'failed'
  return hasAgentsAtWork(result) ? undefined : 'finished'
}

function eventOfRequest(request: Pending): NoticeEvent {
  const isApproval = request.kind === 'approval' || request.questions.some(({ intent }) => intent?.kind === 'approval')
  return isApproval ? 'approval' : 'question'
}

/** Decides which results and requests become notices, and where they go. */
export class Rules {
  readonly #outbox: Outbox
  readonly #destinations: () => readonly Destination[]

  constructor(outbox: Outbox, destinations: () => readonly Destination[]) {
    this.#outbox = outbox
    this.#destinations = destinations
  }

  onResult(task: Task, result: TaskResult): void {
    const { sessionId, number: subject } = result
    const wanted = this.#isWanted(task) || this.#outbox.isFollowed(sessionId)
    // The sub-agents that this answer waits for may be another task's, so it is the session that owes the notice.
    this.#outbox.setFollowed(sessionId, wanted && result.kind === 'completed' && hasAgentsAtWork(result))
    const event = eventOfResult(result)
    const ranLong = task.typed && result.at - task.startedAt > WATCHED_MS
    if (event && (wanted || ranLong)) this.#add({ event, sessionId, subject, dueAt: Date.now() }, wanted)
  }

  /** `open` are the session's open tasks. Any of them may be the one that asks, or be queued behind it. */
  onRequest(task: Task, request: Pending, open: readonly Task[]): void {
    const wanted = [task, ...open].some(each => this.#isWanted(each))
    if (!wanted && !task.typed) return
    // A typed task's early question is sent if it is still open when the task's first minute is over.
    const dueAt = Math.max(Date.now(), wanted ? 0 : task.startedAt + WATCHED_MS)
    this.#add({ event: eventOfRequest(request), sessionId: request.sessionId, subject: request.id, dueAt }, wanted)
  }

  /** A speaker that steers a task is promised a notice, like one that starts it. */
  #isWanted(task: Task): boolean {
    return task.spoken || task.prompts.some(({ spoken }) => spoken) || this.#outbox.isFollowed(task.id)
  }

  #add(notice: Omit<Notice, 'to'>, wanted: boolean): void {
    const takers = this.#destinations().filter(
      ({ on, typedTasks }) => on.includes(notice.event) && (wanted || typedTasks),
    )
    if (takers.length > 0) this.#outbox.add({ ...notice, to: takers.map(({ id }) => id) })
  }
}
