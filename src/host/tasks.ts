import { randomUUID } from 'node:crypto'
import { Listeners } from '../core/listeners.ts'
import { outcomeOf } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { TurnTracker } from './turns.ts'
import type { Outcome, PendingRequests, Task, TaskEvent, TaskResult, Tasks } from './types.ts'

type Mutable = { -readonly [Key in keyof Task]: Task[Key] }
const NOTHING = { subagents: [], jobs: [] }

/** Tasks of one turn each, in memory. */
export function openTasks(link: Link, folds: Folds, turns: TurnTracker, pending: PendingRequests): Tasks {
  const tasks: Mutable[] = []
  const prompts = new Map<string, Mutable>()
  const outcomes = new Map<TaskResult, Outcome>()
  const events = new Listeners<[TaskEvent]>()
  const latest = (sessionId: string) => tasks.findLast(task => task.sessionId === sessionId)
  const results = () => [...outcomes.keys()]
  let number = Date.now()

  function claim(sessionId: string, caller: string): void {
    const task = latest(sessionId)
    if (task && !task.owners.includes(caller)) task.owners = [...task.owners, caller]
  }

  folds.changed.add((fold, event) => {
    const { id: sessionId, origin } = fold.header
    if (!event || origin === 'subagent') return
    const task = latest(sessionId)
    if (event.type === 'turn/start') {
      const begun = { id: randomUUID(), sessionId, startedAt: event.time, owners: [], spoken: false, results: [] }
      tasks.push({ ...begun, state: 'running' })
      events.emit({ type: 'started', task: tasks.at(-1) as Task })
    } else if (task && event.type === 'user/message') {
      const from = turns.senders.get(event.data.source.rpcId ?? '')
      if (!from) return
      prompts.set(from.requestId, task)
      task.spoken ||= from.spoken
      claim(sessionId, from.caller)
    } else if (task && event.type === 'turn/end' && fold.lastTurn) {
      const outcome = outcomeOf(fold.lastTurn)
      const { kind, error, seq } = outcome
      const where = { number: ++number, taskId: task.id, sessionId, at: event.time }
      const result: TaskResult = { ...where, after: 'prompt', kind, error, seq, left: NOTHING }
      outcomes.set(result, outcome)
      Object.assign(task, { state: 'settled', settledAt: event.time, results: [result] })
      events.emit({ type: kind === 'completed' ? 'answered' : 'failed', task, result })
      events.emit({ type: 'settled', task })
    }
  })
  pending.onOpened(request => {
    const task = latest(request.sessionId)
    if (task) events.emit({ type: 'needs-person', task, request })
  })

  return {
    activity: id => ({ ...NOTHING, olderJobs: [], turn: latest(id)?.state === 'running' }),
    get: id => tasks.find(task => task.id === id),
    latest,
    ofPrompt: requestId => prompts.get(requestId),
    open: () => tasks.filter(task => task.state !== 'settled'),
    result: wanted => results().find(result => result.number === wanted),
    resultsAfter: after => results().filter(result => result.number > after),
    outcome: async result => outcomes.get(result) ?? { ...result, text: '', toolCalls: [] },
    claim,
    adopt: async (_sessionId, requestId) => prompts.get(requestId),
    async stop(sessionId) {
      const { wasRunning, dropped } = await turns.cancel(sessionId)
      return { ...NOTHING, turn: wasRunning, dropped, olderJobs: [], unconfirmed: [] }
    },
    withdraw: async () => undefined,
    onEvent: listener => events.add(link.guard(listener)),
  }
}
