import type { Scope } from '../../dshapi/scope.ts'
import type { Pending, TaskResult, Tasks } from '../../host/types.ts'
import type { Dialogue } from '../../voice/dialogue.ts'

const OTHERS_MS = 12 * 3_600_000

/** What a speech `covers` when it tells of the writes that failed late. */
export const LATE_FAILURES = 'late failures'

/** What waits for one caller. Each list is oldest first. */
export interface News {
  /** Questions and approvals, whoever's task asks. */
  readonly requests: readonly Pending[]
  /** The unheard answers and failures of the caller's own tasks. */
  readonly own: readonly TaskResult[]
  /** Those of tasks from the browser or another speaker that the digest has not told of yet. */
  readonly others: readonly TaskResult[]
}

export function wentWrong({ kind, goalEnd }: TaskResult): boolean {
  return (kind !== 'completed' && kind !== 'max-tokens') || goalEnd?.phase === 'blocked'
}

/** Takes the host's newest results into the dialogue, and lets go of those that are news no longer. */
export function gatherNews<Context>(tasks: Tasks, scope: Scope, dialogue: Dialogue<Context>, caller: string): News {
  const { seen, unheard } = dialogue.lasting
  const arrived = tasks.resultsAfter(seen)
  const own: TaskResult[] = []
  const others: TaskResult[] = []
  for (const result of [...unheard.map(number => tasks.result(number)), ...arrived]) {
    if (!result || result.stoppedBy === caller) continue
    const latest = tasks.latest(result.sessionId)
    const laterTask = latest && latest.id !== result.taskId && latest.startedAt > result.at ? latest : undefined
    if (scope.owns(tasks.get(result.taskId))) {
      // Whoever prompts a session at the keyboard has its answers before their eyes, though not a prompt that never ran.
      const typedSince = laterTask?.typed && !laterTask.owners[0] && (laterTask.sentAt ?? Infinity) > result.at
      const seenOnScreen = typedSince && result.kind !== 'dropped'
      const triedAgain = laterTask && wentWrong(result) && dialogue.announced.has(result.number)
      if (!seenOnScreen && !triedAgain) own.push(result)
    } else {
      const stoppedOnPurpose = result.kind === 'cancelled' || result.kind === 'dropped'
      const overtaken = laterTask && wentWrong(result)
      if (!stoppedOnPurpose && !overtaken && Date.now() - result.at < OTHERS_MS) others.push(result)
    }
  }
  if (arrived[0] || own.length + others.length < unheard.length) {
    const kept = [...own, ...others].map(({ number }) => number).sort((a, b) => a - b)
    dialogue.remember({ seen: arrived.at(-1)?.number ?? seen, unheard: kept })
  }

  // What is out of reach now is kept all the same, since rights can come back.
  if (!scope.may({ access: 'read', group: 'sessions' })) return { requests: [], own: [], others: [] }
  const inReach = ({ sessionId }: TaskResult) => scope.peek(sessionId) !== undefined
  return { requests: scope.pending(), own: own.filter(inReach), others: others.filter(inReach) }
}
