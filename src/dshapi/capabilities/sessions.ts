import { Failure } from '../../core/failure.ts'
import { capability } from '../capability.ts'
import { placeOf } from '../places.ts'
import { array, boolean, integer, number, object, type Static, string } from '../schema.ts'
import type { Scope } from '../scope.ts'
import { requestedSelection } from '../selection.ts'
import * as shapes from '../shapes.ts'

const { bySession, modelFields, selection, sessionId, sessionOf } = shapes

const newSession = object(
  {},
  {
    workspaceId: string('所在的工作区'),
    cwd: string('工作目录的绝对路径'),
    title: string('会话的名字'),
    ...modelFields,
    agentPreset: string('Agent 预设'),
    sessionId: string('自己指定的会话 id', { pattern: '^[A-Za-z0-9][\\w-]{0,127}$' }),
  },
)

/** Everything is checked first, so that bad input leaves no session behind. */
export async function createSession(scope: Scope, input: Static<typeof newSession>) {
  const { host } = scope
  const agentPreset = input.agentPreset || undefined
  if (agentPreset) {
    const ids = (await host.models.presets()).map(({ id }) => id)
    if (!ids.includes(agentPreset)) {
      throw new Failure('unworded', {
        kind: 'BAD_REQUEST',
        message: `agentPreset 里没有 ${agentPreset}，没有执行。可选：${ids.join('、')}。`,
      })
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
    summary: { zh: '列出或搜索会话，最近的在前', en: 'List or search the sessions, newest first' },
    input: object(
      {},
      { search: string('名字或 id 里的字'), workspaceId: string('只看这个工作区'), limit: integer('最多几个', 1) },
    ),
    output: array(shapes.session),
    handler({ search, workspaceId, limit }, { scope }) {
      let rows = workspaceId ? scope.sessionsIn(scope.workspace(workspaceId, 'workspaceId').id) : scope.sessions()
      const words = search?.trim().toLowerCase()
      if (words) rows = rows.filter(({ id, title }) => id.includes(words) || title?.toLowerCase().includes(words))
      return rows.slice(0, limit).map(sessionOf)
    },
  }),
  capability({
    id: 'sessions.get',
    route: 'GET /sessions/:id',
    summary: { zh: '查看一个会话', en: 'Read one session' },
    input: bySession,
    output: object(
      { ...shapes.sessionFields, eventCount: number() },
      { ...shapes.sessionExtras, model: selection, cwd: string() },
    ),
    async handler({ id }, { scope }) {
      const row = await scope.session(id)
      const [model, { eventCount }] = await Promise.all([
        scope.host.sessions.model(id),
        scope.host.sessions.progress(id),
      ])
      const { lastActivityAt: _, ...session } = sessionOf(row)
      return { ...session, model, eventCount, cwd: row.cwd }
    },
  }),
  capability({
    id: 'sessions.create',
    route: 'POST /sessions',
    summary: { zh: '新建会话', en: 'Create a session' },
    input: newSession,
    restOnly: ['sessionId'],
    output: object({ sessionId: string(), title: string(), cwd: string() }, { workspaceId: string() }),
    created: () => true,
    handler: (input, { scope }) => createSession(scope, input),
  }),
  capability({
    id: 'sessions.update',
    route: 'PUT /sessions/:id',
    summary: { zh: '给会话改名或换模型', en: 'Rename a session or change its model' },
    input: object({ id: sessionId }, { title: string('新名字', { pattern: '\\S' }), ...modelFields }),
    output: object({ sessionId: string() }, { title: string(), model: object({ selected: selection }) }),
    async handler(input, { scope }) {
      const { id } = await scope.session(input.id)
      const { sessions } = scope.host
      const model = await requestedSelection(scope.host, input, () => sessions.model(id))
      if (!model && !input.title)
        throw new Failure('unworded', { kind: 'BAD_REQUEST', message: '没有说要改什么。请给出 title 或 model。' })
      return {
        sessionId: id,
        title: input.title && (await sessions.rename(id, input.title.trim())),
        model: model && { selected: await sessions.selectModel(id, model) },
      }
    },
  }),
  capability({
    id: 'sessions.delete',
    route: 'DELETE /sessions/:id',
    summary: { zh: '删除（归档）会话', en: 'Delete a session by archiving it' },
    input: bySession,
    output: object({ deleted: boolean(), sessionId: string() }),
    async handler({ id }, { scope, confirm }) {
      const row = await scope.session(id)
      confirm(`${row.running ? '停止并' : ''}删除会话${shapes.nameOf(row)}`, id)
      await scope.host.sessions.archive(id)
      return { deleted: true, sessionId: id }
    },
  }),
  capability({
    id: 'sessions.cancel',
    route: 'POST /sessions/:id/cancel',
    summary: { zh: '停止会话正在做的事', en: 'Stop what a session is doing' },
    input: bySession,
    output: object({
      accepted: boolean(),
      sessionId: string(),
      wasRunning: boolean(),
      dropped: array(string(), '本插件排了队、现在不会再执行的话'),
    }),
    async handler({ id }, { scope }) {
      await scope.session(id)
      return { accepted: true, sessionId: id, ...(await scope.host.turns.cancel(id)) }
    },
  }),
] as const
