import { identityOf } from '../../core/caller.ts'
import { Failure, isFailure } from '../../core/failure.ts'
import type { Host, SessionRow } from '../../host/types.ts'
import { confirmations, fields, summaries } from '../../messages/capabilities/sessions.ts'
import { type Context, capability } from '../capability.ts'
import { prepareMode, showModes } from '../modes.ts'
import { activeIn } from '../periods.ts'
import { placeOf } from '../places.ts'
import { array, boolean, filled, integer, number, object, oneOf, type Static, string } from '../schema.ts'
import { requestedSelection } from '../selection.ts'
import * as shapes from '../shapes.ts'

const { bySession, modelFields, selection, sessionId, showSession } = shapes

const newSession = object(
  {},
  {
    workspaceId: string(fields.workspace),
    cwd: string(fields.cwd),
    title: string(fields.title),
    ...modelFields,
    agentPreset: string(fields.agentPreset),
    sessionId: string(fields.ownId, { pattern: '^[A-Za-z0-9][\\w-]{0,127}$' }),
  },
)

// The host gives the same array until a row changes, so a spoken list of 10,000 sessions does not copy them all each time.
const shownLists = new WeakMap<readonly SessionRow[], readonly Static<typeof shapes.session>[]>()

function showAll(rows: readonly SessionRow[]) {
  const shown = shownLists.get(rows) ?? rows.map(showSession)
  shownLists.set(rows, shown)
  return shown
}

/** DSH deletes a session's reminders with it, and a restore does not bring them back. DSH 0.1.0 has none. */
async function remindersIn({ details }: Host, id: string): Promise<string[]> {
  const all = await details
    .reminders()
    .catch(error => (isFailure(error, 'needsNewerDsh', 'dshFeatureOff') ? [] : Promise.reject(error)))
  return all.flatMap(({ sessionId, title }) => (sessionId === id ? title : []))
}

/** Everything is checked first, so that bad input leaves no session behind. */
export async function createSession({ scope, host }: Context, input: Static<typeof newSession>) {
  const agentPreset = input.agentPreset || undefined
  if (agentPreset) {
    const ids = (await host.models.presets()).map(({ id }) => id)
    if (!ids.includes(agentPreset)) {
      throw new Failure('unknownPreset', { id: agentPreset, ids })
    }
  }
  const setup = await host.sessions.defaults(agentPreset)
  const model = await requestedSelection(host, input, async () => host.models.default())
  const { cwd, workspaceId } = await placeOf(scope, input)
  await scope.demandForAgent(cwd, setup)

  const place = workspaceId ? { workspaceId } : { cwd }
  const { id } = await host.sessions.create({ ...place, agentPreset, sessionId: input.sessionId })
  const title = input.title?.trim() ? await host.sessions.rename(id, input.title.trim()) : shapes.UNTITLED
  if (model) await host.sessions.selectModel(id, model)
  return { sessionId: id, title, workspaceId, cwd }
}

export const sessions = [
  capability({
    id: 'sessions.list',
    route: 'GET /sessions',
    summary: summaries.list,
    input: object(
      {},
      {
        search: string(fields.search),
        workspaceId: string(fields.onlyWorkspace),
        when: string(fields.when),
        limit: integer(fields.limit, 1),
      },
    ),
    output: array(shapes.session),
    async handler({ search, workspaceId, when, limit }, context) {
      const { scope } = context
      let rows = workspaceId ? scope.sessionsIn(scope.workspace(workspaceId, 'workspaceId').id) : scope.sessions()
      const words = search?.trim().toLowerCase()
      if (words) rows = rows.filter(({ id, title }) => id.includes(words) || title?.toLowerCase().includes(words))
      if (when) rows = await activeIn(context, rows, when)
      return showAll(limit ? rows.slice(0, limit) : rows)
    },
  }),
  capability({
    id: 'sessions.get',
    route: 'GET /sessions/:id',
    summary: summaries.get,
    input: bySession,
    output: object(
      { ...shapes.sessionFields, eventCount: number() },
      { ...shapes.sessionExtras, model: selection, cwd: string() },
    ),
    async handler({ id }, { scope, host }) {
      const row = await scope.session(id)
      const [model, { eventCount }] = await Promise.all([host.sessions.model(id), host.sessions.progress(id)])
      const { lastActivityAt: _, ...session } = showSession(row)
      return { ...session, model, eventCount, cwd: row.cwd }
    },
  }),
  capability({
    id: 'sessions.create',
    route: 'POST /sessions',
    summary: summaries.create,
    input: newSession,
    restOnly: ['sessionId'],
    output: object({ sessionId: string(), title: string(), cwd: string() }, { workspaceId: string() }),
    created: () => true,
    handler: (input, context) => createSession(context, input),
  }),
  capability({
    id: 'sessions.update',
    route: 'PUT /sessions/:id',
    summary: summaries.update,
    input: object(
      { id: sessionId },
      { title: filled(fields.title), ...modelFields, mode: oneOf(['plan', 'read-only', 'normal'], fields.mode) },
    ),
    output: object(
      { sessionId: string() },
      {
        title: string(),
        model: object({ selected: selection }),
        modes: object({ plan: boolean(), sandbox: string(), unsandboxed: boolean() }),
      },
    ),
    async handler(input, context) {
      const { scope, host } = context
      const row = await scope.session(input.id)
      const { id } = row
      const { sessions } = host
      const model = await requestedSelection(host, input, () => sessions.model(id))
      if (!model && !input.title && !input.mode) throw new Failure('nothingToUpdate')
      const changeMode = input.mode && (await prepareMode(context, row, input.mode))
      await changeMode?.()
      const modes = changeMode && (await showModes(host, id))
      return {
        sessionId: id,
        title: input.title && (await sessions.rename(id, input.title.trim())),
        model: model && { selected: await sessions.selectModel(id, model) },
        modes,
      }
    },
  }),
  capability({
    id: 'sessions.delete',
    route: 'DELETE /sessions/:id',
    summary: summaries.delete,
    input: bySession,
    output: object({ deleted: boolean(), sessionId: string() }),
    async handler({ id }, { scope, host, confirm }) {
      const row = await scope.session(id)
      confirm(confirmations.delete(row, await remindersIn(host, id)), id)
      await host.sessions.archive(id, identityOf(scope.caller))
      return { deleted: true, sessionId: id }
    },
  }),
  capability({
    id: 'sessions.show',
    partOf: 'sessions.get',
    route: 'POST /sessions/:id/show',
    summary: summaries.show,
    input: bySession,
    output: object({ sessionId: string(), shown: boolean() }),
    async handler({ id }, { scope, plugin }) {
      await scope.session(id)
      return { sessionId: id, shown: await plugin.notices.show(id) }
    },
  }),
] as const
