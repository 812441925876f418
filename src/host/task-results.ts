/** Which ends of turns and of work are results of a task, and what those say. No effects. */
import type { Input } from './content.ts'
import type { GoalSnapshot } from './dsh-work.ts'
import { reasonOf } from './errors.ts'
import { type Fold, outcomeOf, type TurnState } from './fold.ts'
import type { Piece } from './fold-work.ts'
import type { ResultRecord, TaskRecord } from './task-records.ts'
import type { TaskResult } from './types.ts'
import { asBackground, DSH_STARTED_AT } from './work.ts'

export type NewResult = Omit<ResultRecord, 'number' | 'taskId' | 'sessionId'>

export const WITHOUT_TURN = { after: 'prompt', seq: -1, left: asBackground([]) } as const

export function unreadableResult(error: unknown): NewResult {
  return {
    ...WITHOUT_TURN,
    at: Date.now(),
    kind: 'error',
    error: { code: 'LOG_UNREADABLE', message: reasonOf(error).en },
  }
}

/** For a task whose work reported during another's turn, it is that work. */
function afterOf(task: TaskRecord, { cause, inputs }: TurnState): TaskResult['after'] {
  const isOwn = (input: Input | undefined) =>
    task.spawned.includes(input?.id ?? '') || task.prompts.some(({ requestId }) => requestId === input?.id)
  const report = inputs.find(({ kind, id = '' }) => kind !== 'prompt' && task.awaits.includes(id))
  const { kind = 'other' } = (isOwn(cause) ? cause : (report ?? cause)) ?? {}
  return kind === 'other' ? 'prompt' : kind
}

/** A goal that is still active and gets no more rounds is as good as paused. */
function goalEndOf({ phase, blockedReason, maxGoalRounds }: GoalSnapshot): TaskResult['goalEnd'] {
  if (blockedReason?.code === 'round-limit') return { phase: 'blocked', roundLimit: maxGoalRounds }
  return { phase: phase === 'active' ? 'paused' : phase, reason: blockedReason?.message }
}

/** `pieces` is what was at work when the turn ended. Also gives what the task awaits from then on. */
export function resultOfTurn(
  task: TaskRecord,
  turn: TurnState,
  pieces: readonly Piece[],
): { result?: NewResult; awaits: string[] } {
  const { kind, error, seq } = outcomeOf(turn)
  const after = afterOf(task, turn)
  // DSH opened the turn and then let nothing in, as for a goal round that a prompt overtook.
  const isEmpty = !turn.stepped && turn.cause?.kind !== 'prompt' && (kind === 'blocked' || kind === 'completed')
  if (isEmpty) return { awaits: task.awaits.filter(id => id !== turn.key) }

  // DSH gives a goal no further round after a turn that did not complete, though it may not show that yet.
  const goesOn = (piece: Piece) =>
    piece.kind === 'goal' ? kind === 'completed' : kind !== 'interrupted' && !(piece.kind === 'job' && piece.stopping)
  const left = pieces.filter(goesOn)
  const awaits = left.map(({ id }) => id).filter(id => task.spawned.includes(id))
  const goal = turn.end?.goal
  const hadGoal = goal && task.spawned.includes(goal.id) && (task.awaits.includes(goal.id) || after === 'goal')
  const isMidGoal = after === 'goal' && awaits.includes(goal?.id ?? '')
  // As DSH shuts down, work that it ends can wake the agent for one more turn that is cut off.
  const isToldAlready =
    kind === 'interrupted' && task.results.at(-1)?.kind === kind && (after === 'subagent' || after === 'job')
  if (isMidGoal || isToldAlready) return { awaits }

  const goalEnd = hadGoal && (goal.phase !== 'active' || kind === 'cancelled') ? goalEndOf(goal) : undefined
  const at = turn.end?.time ?? Date.now()
  return { awaits, result: { turn: turn.key, at, after, kind, error, seq, goalEnd, left: asBackground(left) } }
}

/** For a task with nothing left at work. `lost` is what it awaited that ended without a turn to tell of it. */
export function resultOfEnd(
  task: TaskRecord,
  fold: Fold,
  lost: readonly string[],
  isArchived: boolean,
): NewResult | undefined {
  if (!task.stop && lost.length === 0) return undefined
  const last = fold.turns.findLast(turn => turn.key === task.turns.at(-1))
  const isUntold = last !== undefined && !task.results.some(result => result.turn === last.key)
  const { goal } = fold.work
  const goalId = lost.find(id => id.startsWith('goal-'))
  const hasGoal = goal !== undefined && task.spawned.includes(goal.id)
  const isJob = task.results.at(-1)?.left.jobs.some(job => lost.includes(job.id))
  const isChild = lost.some(id => fold.work.childLabels.has(id))
  const background = goalId ? 'goal' : isChild ? 'subagent' : isJob ? 'job' : 'prompt'
  const base = { ...WITHOUT_TURN, at: Date.now(), after: isUntold ? afterOf(task, last) : background } as const
  const words = isUntold ? { turn: last.key, seq: last.end?.seq ?? -1 } : {}

  if (task.stop || isArchived) {
    const goalEnd = hasGoal && goal.phase === 'paused' ? goalEndOf(goal) : undefined
    return { ...base, ...words, kind: 'cancelled', stoppedBy: task.stop?.by, goalEnd }
  }
  const isFromEarlierDsh = (fold.work.unfinished.get(goalId ?? '')?.startedAt ?? Infinity) < DSH_STARTED_AT
  if (!goalId || lost.length > 1 || isFromEarlierDsh) return { ...base, kind: 'interrupted' }
  // Between two rounds, DSH blocked the goal at its limit of rounds, or a person paused, finished or cleared it.
  const goalEnd = hasGoal ? goalEndOf(goal) : undefined
  return { ...base, ...words, kind: goalEnd && goalEnd.phase !== 'paused' ? 'completed' : 'cancelled', goalEnd }
}
