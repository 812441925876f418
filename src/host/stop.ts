import { within } from '../core/deadline.ts'
import { hostLog } from '../messages/host.ts'
import { noteOf } from './content.ts'
import type { Agent } from './dsh.ts'
import { argumentOf } from './fold-calls.ts'
import type { Piece } from './fold-work.ts'
import type { TaskParts } from './task-tracker.ts'
import type { Stopped } from './types.ts'
import { asBackground, isOlderJob, jobsAmong } from './work.ts'

/** A person is waiting to hear that it stopped. */
const STOP_WAIT_MS = 1500

const labelOf = (piece: Piece) => (piece.kind === 'goal' ? piece.objective : piece.label)

/** DSH's own `workspace/session-stop` will not do: it deletes reminders, and what it ends wakes the agent. */
function endPieces({ link, mute }: TaskParts, agent: Agent, pieces: readonly Piece[]): void {
  async function end(piece: Piece): Promise<unknown> {
    if (piece.kind === 'goal') {
      const goals = link.get('goals')
      const goal = goals.get(agent)
      return goal && goals.pause(agent, { id: goal.id, revision: goal.revision })
    }
    // A child takes its own children and its jobs with it.
    if (piece.kind === 'subagent' && piece.nested) return undefined
    mute.add(piece.id)
    if (piece.kind === 'job') return link.get('jobs').kill(piece.id, agent.id, 'stopped by the user')
    return link.get('subagents').drainChildren(agent, [piece.id])
  }
  for (const piece of pieces) end(piece).catch(error => link.warn(hostLog.notStopped, error))
  // Without DSH's reports, the agent would go on believing that they run.
  const ids = pieces.filter(({ kind }) => kind !== 'goal').map(({ kind, id }) => `${kind} ${id}`)
  if (ids.length > 0) agent.inject(noteOf(`The user stopped this work, which will not report back: ${ids.join(', ')}.`))
}

/** Everything is told to end before the first `await`, so nothing can start in between. */
export async function stopSession(
  parts: TaskParts,
  sessionId: string,
  caller: string | undefined,
  withOlderJobs: boolean,
): Promise<Stopped> {
  const { link, folds, work, records, file, tracker, sender, mute } = parts
  tracker.update(sessionId)
  const waiting = sender.waiting(sessionId)
  const dropped = waiting
    .filter(({ requestId }) => records.prompt(requestId)?.caller === caller)
    .map(({ text }) => text)
  const agent = link.get('agents').get(sessionId)
  const fold = folds.live(sessionId)
  const turn = fold?.openTurn
  const before = fold ? work.in(fold) : []
  const ending = before.filter(piece => withOlderJobs || !(fold && isOlderJob(piece, fold)))
  for (const task of records.in(sessionId)) if (task.state === 'running') task.stop ??= { by: caller }
  for (const { requestId } of waiting) {
    tracker.drop(requestId, caller)
    sender.withdraw(sessionId, requestId)
  }
  file.save()
  if (!agent || !fold) return { ...asBackground([]), turn: false, dropped, olderJobs: [], unconfirmed: [] }

  mute.keepAsleep(agent)
  // The goal is paused first. A cancel would only disarm it, and DSH's page would still show it as active.
  endPieces(parts, agent, ending)
  if (agent.status === 'running') agent.cancel({ kind: 'user' }, { keepInbox: true })

  const remaining = () => work.in(fold).filter(piece => ending.some(({ id }) => id === piece.id))
  const ended = Promise.withResolvers<void>()
  const unfollow = tracker.updated.add(id => {
    if (id === sessionId && (!turn || turn.end) && remaining().length === 0) ended.resolve()
  })
  tracker.update(sessionId)
  await within(ended.promise, STOP_WAIT_MS).finally(unfollow)

  const left = remaining()
  const stuckCalls = turn && !turn.end ? [...fold.calls.open.values()] : []
  return {
    ...asBackground(ending.filter(({ id }) => !left.some(piece => piece.id === id))),
    turn: turn !== undefined && stuckCalls.length === 0,
    dropped,
    olderJobs: jobsAmong(before.filter(piece => !ending.includes(piece))),
    unconfirmed: [...stuckCalls.map(call => argumentOf(call, 'description') ?? call.name), ...left.map(labelOf)],
  }
}
