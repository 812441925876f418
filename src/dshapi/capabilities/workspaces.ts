import { Failure } from '../../core/failure.ts'
import { capability } from '../capability.ts'
import { folderOf } from '../paths.ts'
import { demandFolder } from '../places.ts'
import { array, boolean, filled, object, string } from '../schema.ts'
import { session, sessionOf, workspace, workspaceFields, workspaceOf } from '../shapes.ts'

const id = filled('工作区的完整 id')
const byId = object({ id })

export const workspaces = [
  capability({
    id: 'workspaces.list',
    route: 'GET /workspaces',
    summary: { zh: '列出工作区', en: 'List the workspaces' },
    input: object({}),
    output: array(workspace),
    handler: (_input, { scope }) => scope.workspaces().map(workspaceOf),
  }),
  capability({
    id: 'workspaces.get',
    route: 'GET /workspaces/:id',
    summary: { zh: '查看一个工作区', en: 'Read one workspace' },
    input: byId,
    output: workspace,
    handler: (input, { scope }) => workspaceOf(scope.workspace(input.id)),
  }),
  capability({
    id: 'workspaces.create',
    route: 'POST /workspaces',
    summary: { zh: '把已有的目录加为工作区', en: 'Add an existing directory as a workspace' },
    input: object({ path: filled('目录的绝对路径') }, { title: string('工作区的名字') }),
    output: object({ ...workspaceFields, created: boolean('目录原来已是工作区时为 false') }),
    created: ({ created }) => created,
    async handler(input, { scope, confirm }) {
      scope.demandUnconfined('新建工作区')
      const path = await folderOf(input.path, 'path')
      await demandFolder(path, 'path')
      const title = input.title?.trim()
      if (scope.workspaces().some(other => other.title === title && other.path !== path)) {
        throw new Failure('unworded', { kind: 'CONFLICT', message: `title「${title}」已经有工作区在用，没有执行。` })
      }
      confirm(`把目录 ${path} 加为工作区${title ? `「${title}」` : ''}`, { path, title })
      const { workspaces } = scope.host
      const { workspace: added, created } = await workspaces.create(path)
      return { ...workspaceOf(created && title ? await workspaces.rename(added.id, title) : added), created }
    },
  }),
  capability({
    id: 'workspaces.update',
    route: 'PUT /workspaces/:id',
    summary: { zh: '给工作区改名', en: 'Rename a workspace' },
    input: object({ id, title: filled('新名字') }),
    output: workspace,
    handler: async (input, { scope }) =>
      workspaceOf(await scope.host.workspaces.rename(scope.workspace(input.id).id, input.title.trim())),
  }),
  capability({
    id: 'workspaces.delete',
    route: 'DELETE /workspaces/:id',
    summary: { zh: '移除工作区，目录和会话保留', en: 'Remove a workspace; its directory and sessions stay' },
    input: byId,
    output: object({ deleted: boolean(), id: string() }),
    async handler(input, { scope, confirm }) {
      const { title, path } = scope.workspace(input.id)
      confirm(`移除工作区「${title}」（${path}），目录和会话会保留`, input.id)
      await scope.host.workspaces.delete(input.id)
      return { deleted: true, id: input.id }
    },
  }),
  capability({
    id: 'workspaces.sessions',
    route: 'GET /workspaces/:id/sessions',
    summary: { zh: '列出工作区里的会话', en: 'List the sessions of a workspace' },
    input: byId,
    output: object({ workspaceId: string(), workspaceTitle: string(), sessions: array(session) }),
    handler: (input, { scope }) => ({
      workspaceId: input.id,
      workspaceTitle: scope.workspace(input.id).title,
      sessions: scope.sessionsIn(input.id).map(sessionOf),
    }),
  }),
] as const
