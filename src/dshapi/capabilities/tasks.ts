import { basename } from 'node:path'
import { identityOf } from '../../core/caller.ts'
import type { Stopped } from '../../host/types.ts'
import { confirmations, fields, summaries } from '../../messages/capabilities/sessions.ts'
import { type Context, capability } from '../capability.ts'
import { array, boolean, number, object, string } from '../schema.ts'
import type { Scope } from '../scope.ts'
import { activity, backgroundFields, bySession, job, runningCall, sessionId } from '../shapes.ts'

const stoppedFields = {
  sessionId: string(),
  wasRunning: boolean(),
  turn: boolean(),
  subagents: backgroundFields.subagents,
  jobs: backgroundFields.jobs,
  dropped: array(string(), fields.dropped),
  olderJobs: array(job),
  unconfirmed: array(string()),
}
const { goal } = backgroundFields

function endedAnything({ turn, subagents, jobs, goal }: Stopped): boolean {
  return turn || subagents.length > 0 || jobs.length > 0 || goal !== undefined
}

async function stop({ host, scope }: Context, id: string, olderJobs?: boolean) {
  const ended = await host.tasks.stop(id, identityOf(scope.caller), { olderJobs })
  return { sessionId: id, wasRunning: endedAnything(ended), ...ended }
}

async function withdrawAll({ host, scope }: Context, id: string) {
  const withdraw = () => host.tasks.withdraw(id, identityOf(scope.caller))
  const dropped: string[] = []
  for (let text = await withdraw(); text !== undefined; text = await withdraw()) dropped.unshift(text)
  const nothing = { wasRunning: false, turn: false, subagents: [], jobs: [], olderJobs: [], unconfirmed: [] }
  return dropped[0] === undefined ? [] : [{ sessionId: id, ...nothing, dropped }]
}

/** Whether a stop of the session would end only the caller's work. A prompt just sent has not begun its task yet. */
function isAllOwn(scope: Scope, sessionId: string): boolean {
  const open = scope.openTasks(sessionId)
  const running = open.filter(({ state }) => state === 'running')
  return running[0] ? running.every(task => scope.owns(task)) : scope.owns(open[0])
}

export const tasks = [
  capability({
    id: 'sessions.tasks',
    partOf: 'sessions.list',
    route: 'GET /tasks',
    summary: summaries.tasks,
    input: object({}),
    output: array(
      object({ sessionId: string(), startedAt: number(), own: boolean(), activity, calls: array(runningCall) }),
    ),
    handler: (_input, { scope, host }) =>
      Promise.all(
        scope.running().map(async ({ id, updatedAt }) => ({
          sessionId: id,
          startedAt: scope.latestTask(id)?.startedAt ?? updatedAt,
          own: scope.worksIn(id),
          activity: scope.activity(id),
          calls: (await host.details.doing(id)).calls,
        })),
      ),
  }),
  capability({
    id: 'sessions.cancel',
    route: 'POST /sessions/:id/cancel',
    summary: summaries.cancel,
    input: object({ id: sessionId }, { olderJobs: boolean(fields.olderJobs) }),
    restOnly: ['olderJobs'],
    output: object({ accepted: boolean(), ...stoppedFields }, { goal }),
    async handler({ id, olderJobs }, context) {
      await context.scope.session(id)
      return { accepted: true, ...(await stop(context, id, olderJobs)) }
    },
  }),
  capability({
    id: 'sessions.withdraw',
    partOf: 'sessions.cancel',
    route: 'POST /sessions/:id/withdraw',
    summary: summaries.withdraw,
    input: bySession,
    output: object({ sessionId: string() }, { withdrawn: string() }),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      return { sessionId: id, withdrawn: await host.tasks.withdraw(id, identityOf(scope.caller)) }
    },
  }),
  capability({
    id: 'sessions.cancelAll',
    partOf: 'sessions.cancel',
    route: 'POST /tasks/cancel',
    summary: summaries.cancelAll,
    input: object({}, { others: boolean(fields.others), workspaceId: string(fields.onlyWorkspace) }),
    output: object({ stopped: array(object(stoppedFields, { goal })), othersRunning: array(string()) }),
    async handler(input, context) {
      const { scope, confirm } = context
      const workspace = input.workspaceId && scope.workspace(input.workspaceId, 'workspaceId')
      const anywhere = [...scope.running().map(({ id }) => id), ...scope.openTasks().map(task => task.sessionId)]
      const busy = new Set(anywhere.filter(id => !workspace || scope.peek(id)?.workspaceId === workspace.id))
      const own = [...busy].filter(id => isAllOwn(scope, id))
      const others = [...busy].filter(id => !own.includes(id))
      if (input.others) {
        const titles = others.flatMap(id => scope.peek(id) ?? []).map(({ title, cwd = '' }) => title ?? basename(cwd))
        if (others[0]) confirm(confirmations.stopOthers(titles), others.toSorted())
        return { stopped: await Promise.all([...busy].map(id => stop(context, id))), othersRunning: [] }
      }
      // A prompt that waits behind someone else's task is the caller's to take back, though that task is not.
      const ending = [...own.map(id => stop(context, id)), ...others.map(id => withdrawAll(context, id))]
      return { stopped: (await Promise.all(ending)).flat(), othersRunning: others }
    },
  }),
  capability({
    id: 'sessions.notify',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/notify',
    summary: summaries.notify,
    input: bySession,
    output: object({ sessionId: string(), running: boolean(), deliverable: boolean() }),
    async handler({ id }, { scope, host, plugin }) {
      const { running } = await scope.session(id)
      for (const task of host.tasks.open()) if (task.sessionId === id) plugin.notices.follow(task.id)
      // Whoever asks to be told wants the answer in their digest too.
      if (running) host.tasks.claim(id, identityOf(scope.caller))
      return { sessionId: id, running, deliverable: plugin.notices.canDeliver() }
    },
  }),
] as const
