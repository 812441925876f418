import { Failure } from '../../core/failure.ts'
import { addingOne, confirmations, fields, summaries } from '../../messages/capabilities/workspaces.ts'
import { capability } from '../capability.ts'
import { folderOf } from '../paths.ts'
import { demandFolder } from '../places.ts'
import { array, boolean, filled, object, string } from '../schema.ts'
import { session, showSession, showWorkspace, workspace, workspaceFields } from '../shapes.ts'

const id = filled(fields.id)
const byId = object({ id })

export const workspaces = [
  capability({
    id: 'workspaces.list',
    route: 'GET /workspaces',
    summary: summaries.list,
    input: object({}),
    output: array(workspace),
    handler: (_input, { scope }) => scope.workspaces().map(showWorkspace),
  }),
  capability({
    id: 'workspaces.get',
    route: 'GET /workspaces/:id',
    summary: summaries.get,
    input: byId,
    output: workspace,
    handler: (input, { scope }) => showWorkspace(scope.workspace(input.id)),
  }),
  capability({
    id: 'workspaces.create',
    route: 'POST /workspaces',
    summary: summaries.create,
    input: object({ path: filled(fields.path) }, { title: string(fields.title) }),
    output: object({ ...workspaceFields, created: boolean(fields.created) }),
    created: ({ created }) => created,
    async handler(input, { scope, host, confirm }) {
      scope.demandUnconfined(addingOne)
      const path = await folderOf(input.path, 'path')
      await demandFolder(path, 'path')
      const title = input.title?.trim()
      if (title && scope.workspaces().some(other => other.title === title && other.path !== path)) {
        throw new Failure('workspaceTitleTaken', { title })
      }
      confirm(confirmations.add(path), { path, title }, 'if-set')
      const { workspaces } = host
      const { workspace: added, created } = await workspaces.create(path)
      return { ...showWorkspace(created && title ? await workspaces.rename(added.id, title) : added), created }
    },
  }),
  capability({
    id: 'workspaces.update',
    route: 'PUT /workspaces/:id',
    summary: summaries.update,
    input: object({ id, title: filled(fields.title) }),
    output: workspace,
    handler: async (input, { scope, host }) =>
      showWorkspace(await host.workspaces.rename(scope.workspace(input.id).id, input.title.trim())),
  }),
  capability({
    id: 'workspaces.delete',
    route: 'DELETE /workspaces/:id',
    summary: summaries.delete,
    input: byId,
    output: object({ deleted: boolean(), id: string() }),
    async handler(input, { scope, host, confirm }) {
      const { title } = scope.workspace(input.id)
      confirm(confirmations.remove(title), input.id)
      await host.workspaces.delete(input.id)
      return { deleted: true, id: input.id }
    },
  }),
  capability({
    id: 'workspaces.sessions',
    route: 'GET /workspaces/:id/sessions',
    summary: summaries.sessions,
    input: byId,
    output: object({ workspaceId: string(), workspaceTitle: string(), sessions: array(session) }),
    handler: (input, { scope }) => ({
      workspaceId: input.id,
      workspaceTitle: scope.workspace(input.id).title,
      sessions: scope.sessionsIn(input.id).map(showSession),
    }),
  }),
] as const
