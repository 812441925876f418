import { Listeners } from '../core/listeners.ts'
import { hostLog } from '../messages/host.ts'
import { outcomeOf } from './fold.ts'
import { stopSession } from './stop.ts'
import { remember, type TaskRecord } from './task-records.ts'
import type { TaskParts } from './task-tracker.ts'
import type { PendingRequests, Prompt, Tasks, Turn } from './types.ts'
import { asBackground, isOlderJob, jobsAmong } from './work.ts'

/** Records a prompt's task, and sends the prompt. */
export async function startTask({ records, file, tracker, sender }: TaskParts, prompt: Prompt): Promise<Turn> {
  const { sessionId, requestId, from } = prompt
  const record = { requestId, caller: from?.caller, spoken: from?.spoken ?? false, waiting: true }
  tracker.update(sessionId)
  const joined = prompt.mode === 'steer' && tracker.running(sessionId)
  if (joined) records.attach(joined, record)
  else records.create(sessionId, Date.now(), record)
  const saved = file.flush()
  try {
    const turn = await sender.send(prompt)
    if (from) await saved
    return turn
  } catch (error) {
    if (record.waiting) records.detach(requestId)
    file.save()
    throw error
  } finally {
    tracker.update(sessionId)
  }
}

export function openTasks(parts: TaskParts, pending: PendingRequests): Tasks {
  const { link, folds, work, records, file, tracker, sender } = parts
  const beforeTool = new Listeners<[sessionId: string, waits: unknown[]]>()

  function latest(sessionId: string): TaskRecord | undefined {
    const tasks = records.in(sessionId)
    const lastAt = (task: TaskRecord) => task.results.findLast(({ kind }) => kind !== 'dropped')?.at ?? 0
    return (
      tracker.inTurn(sessionId) ??
      tasks.findLast(({ state }) => state === 'running') ??
      tasks.find(({ state }) => state === 'queued') ??
      tasks.toSorted((a, b) => lastAt(a) - lastAt(b)).at(-1)
    )
  }

  function addOwner(task: TaskRecord | undefined, caller: string): void {
    if (!task) return
    remember(task.owners, caller)
    file.save()
  }

  pending.onOpened(request => {
    tracker.update(request.sessionId)
    const task = latest(request.sessionId)
    if (task) tracker.events.emit({ type: 'needs-person', task, request })
  })

  link.intercept('tools/pre-execute', async ({ agent }, next) => {
    const waits: unknown[] = []
    if (agent) beforeTool.emit(work.rootOf(agent.id), waits)
    await Promise.all(waits).catch(error => link.warn(hostLog.lostEvent, error))
    return next()
  })

  return {
    activity(sessionId) {
      const fold = folds.live(sessionId)
      const pieces = fold ? work.in(fold) : []
      const older = pieces.filter(piece => fold && isOlderJob(piece, fold))
      const current = pieces.filter(piece => !older.includes(piece))
      return { ...asBackground(current), turn: fold?.openTurn !== undefined, olderJobs: jobsAmong(older) }
    },
    get: id => records.get(id),
    latest,
    ofPrompt: requestId => records.ofPrompt(requestId),
    open: () => records.open(),
    result: number => records.result(number),
    resultsAfter: number => records.resultsAfter(number),

    async outcome({ number, sessionId, kind, error, seq }) {
      const key = records.result(number)?.turn
      const turn = key === undefined ? undefined : (await folds.get(sessionId)).turns.findLast(each => each.key === key)
      return { text: '', toolCalls: [], ...(turn && outcomeOf(turn)), kind, error, seq }
    },

    claim: (sessionId, caller) => addOwner(latest(sessionId), caller),

    async adopt(sessionId, requestId, caller) {
      await tracker.adopt(sessionId, requestId, caller)
      addOwner(records.ofPrompt(requestId), caller)
      return records.ofPrompt(requestId)
    },

    stop: (sessionId, caller, options) => stopSession(parts, sessionId, caller, options?.olderJobs === true),

    async withdraw(sessionId, caller) {
      const last = sender.waiting(sessionId).findLast(({ requestId }) => records.prompt(requestId)?.caller === caller)
      if (!last) return undefined
      tracker.drop(last.requestId, caller)
      sender.withdraw(sessionId, last.requestId)
      return last.text
    },

    onEvent: listener => tracker.events.add(link.guard(listener)),
    beforeTool: listener => beforeTool.add(link.guard((sessionId, waits) => waits.push(listener(sessionId)))),
  }
}
