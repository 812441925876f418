import type { LogEvent } from './dsh.ts'
import type { GoalSnapshot } from './dsh-work.ts'
import { argumentOf, type CallLog } from './fold-calls.ts'
import type { Goal } from './types.ts'

/** A sub-agent, job or goal. Its id is the one that DSH gives in the message with which it wakes the agent. */
export type Piece = { readonly id: string; readonly startedAt: number } & (
  | { readonly kind: 'subagent'; readonly label: string; readonly external?: boolean; readonly nested?: boolean }
  | {
      readonly kind: 'job'
      readonly label: string
      readonly seq: number
      readonly callId?: string
      readonly stopping?: boolean
    }
  | ({ readonly kind: 'goal' } & Goal)
)

/** The work that a session's log shows as begun and not ended. After a crash, that includes work which is gone. */
export class WorkLog {
  /** By id. */
  readonly unfinished = new Map<string, Piece>()
  /** The last that each of its children had, because a finished child can be given more work. */
  readonly childLabels = new Map<string, string>()
  /** The children that have a session in this DSH, oldest first. */
  readonly childSessions: string[] = []
  goal: GoalSnapshot | undefined

  apply(event: LogEvent, calls: CallLog): void {
    const { time: startedAt, seq } = event
    switch (event.type) {
      case 'subagent/catalog': {
        const { childId: id, label = '', mode } = event.data
        if (mode !== 'external' && !this.childLabels.has(id)) this.childSessions.push(id)
        this.childLabels.set(id, label)
        this.unfinished.set(id, { kind: 'subagent', id, label, startedAt, external: mode === 'external' })
        break
      }
      case 'agent/inbox/spliced':
        for (const { source } of event.data.inserted) {
          if (source.kind === 'subagent-settled') this.unfinished.delete(source.senderSessionId ?? '')
        }
        break
      case 'job/registered': {
        const { jobId: id, toolCall: { callId } = {} } = event.data
        const label = argumentOf(calls.open.get(callId ?? ''), 'description') ?? event.data.label
        this.unfinished.set(id, { kind: 'job', id, label, startedAt, seq, callId })
        break
      }
      case 'job/settled':
        this.unfinished.delete(event.data.jobId)
        break
      case 'goal/change': {
        const { goal, roundsStarted: round = 0 } = event.data
        if (this.goal) this.unfinished.delete(this.goal.id)
        this.goal = goal
        if (goal?.phase !== 'active') break
        const { id, objective, maxGoalRounds: maxRounds } = goal
        this.unfinished.set(id, { kind: 'goal', id, startedAt, objective, round, maxRounds })
      }
    }
  }
}
