import { Failure } from '../../core/failure.ts'
import { fields, summaries } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { carryModes } from '../modes.ts'
import { array, filled, number, object, string } from '../schema.ts'
import { bySession, session, sessionId, showSession } from '../shapes.ts'

/** What else can be done to a session as a whole. */
export const lifecycle = [
  capability({
    id: 'sessions.compact',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/compact',
    summary: summaries.compact,
    input: bySession,
    output: object({ sessionId: string(), tokens: number(fields.compacted) }),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      return { sessionId: id, tokens: await host.controls.compact(id) }
    },
  }),
  capability({
    id: 'sessions.fork',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/fork',
    summary: summaries.fork,
    input: object({ id: sessionId }, { title: filled(fields.title) }),
    output: object({ sessionId: string() }),
    created: () => true,
    async handler({ id, title }, { scope, host }) {
      await scope.demandForSession(await scope.session(id))
      const sessionId = await host.controls.fork(id)
      await carryModes(host, id, sessionId)
      if (title) await host.sessions.rename(sessionId, title.trim())
      return { sessionId }
    },
  }),
  capability({
    id: 'sessions.deleted',
    partOf: 'sessions.list',
    route: 'GET /deleted-sessions',
    summary: summaries.deleted,
    input: object({}, { workspaceId: string(fields.onlyWorkspace) }),
    output: array(session),
    handler: ({ workspaceId }, { scope, host }) =>
      host.sessions
        .archived()
        .filter(row => scope.reaches(row) && (workspaceId || row.workspaceId) === row.workspaceId)
        .map(showSession),
  }),
  capability({
    id: 'sessions.restore',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/restore',
    summary: summaries.restore,
    input: bySession,
    output: object({ sessionId: string() }),
    async handler({ id }, { scope, host }) {
      if (!host.sessions.archived().some(row => row.id === id && scope.reaches(row))) {
        throw new Failure('unknownSessionId', { field: 'id', id })
      }
      await host.sessions.restore(id)
      return { sessionId: id }
    },
  }),
] as const
