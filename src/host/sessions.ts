import { Failure } from '../core/failure.ts'
import { failureOf, publicEvent } from './errors.ts'
import type { Indexer, IndexParts } from './indexer.ts'
import type { ModelDesk } from './models.ts'
import { isUnsandboxed, skillsOf } from './setup.ts'
import type { NewSession, SessionRow, Sessions, Turns } from './types.ts'

interface Parts extends IndexParts {
  readonly indexer: Indexer
  readonly models: ModelDesk
  readonly turns: Turns
}

export function openSessions({ link, folds, rows, titles, workspaces, indexer, models, turns }: Parts): Sessions {
  async function create(session: NewSession): Promise<SessionRow> {
    // Given a taken id, one generation hands over that session and the other makes up a new id.
    if (session.sessionId !== undefined) {
      if (!rows.facts(session.sessionId)) await indexer.list()
      if (rows.facts(session.sessionId))
        throw new Failure('unworded', { kind: 'CONFLICT', message: `会话 ID ${session.sessionId} 已被占用。` })
    }
    const { sessionId } = await link.call('create', session.workspaceId ? { ...session, cwd: undefined } : session)
    await folds.get(sessionId)
    await workspaces.sync()
    const row = rows.get(sessionId)
    if (!row) throw new Failure('unworded', { kind: 'NOT_FOUND', message: '会话刚建好就被删除了。' })
    return row
  }

  return {
    list: () => rows.list(),
    running: () => rows.running(),
    get: id => rows.get(id),
    titlesPending: () => titles.pending,
    refresh: () => indexer.refresh(),
    onListed: listener => rows.listed.add(link.guard(listener)),
    create,

    async rename(id, title) {
      const stored = await link.call('rename', { sessionId: id, title })
      await folds.get(id)
      return stored.title
    },

    selectModel: (id, selection) => models.select(id, selection),

    async archive(id) {
      await turns.cancel(id)
      const registry = link.get('workspaceRegistry')
      await registry.archiveSession(id, { stopActivity: true }).catch(error => Promise.reject(failureOf(error)))
      await workspaces.sync()
    },

    async progress(id) {
      const fold = await folds.get(id)
      const { stats, usage, todos, todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt, eventCount } = fold
      const activeTool = folds.live(id) && stats.activeTool
      const times = { todosUpdatedAt, turnStartedAt, turnEndedAt, lastEventAt }
      return { stats: { ...stats.totals }, usage, todos, ...times, eventCount, activeTool }
    },

    model: async id => models.of(await folds.get(id)),

    async setup(id) {
      const fold = await folds.get(id)
      const preset = fold.preset ?? link.find('agentPresets')?.defaultId
      return { preset, unsandboxed: await isUnsandboxed(link, fold.sandbox, preset) }
    },

    async defaults(preset = link.find('agentPresets')?.defaultId) {
      return { preset, unsandboxed: await isUnsandboxed(link, undefined, preset) }
    },

    async history(id, { maxMessages, beforeSeq = Infinity, throughSeq = Infinity }) {
      const { messages, eventCount } = await folds.get(id)
      const end = messages.findLastIndex(({ seq }) => seq < beforeSeq && seq <= throughSeq) + 1
      const start = Math.max(0, end - maxMessages)
      const totals = { totalMessages: messages.length, totalEvents: eventCount }
      return { messages: messages.slice(start, end), hasMore: start > 0, ...totals }
    },

    messages: async id => (await (folds.live(id) ? folds.get(id) : folds.read(id))).messages.slice(),
    directory: async id => (await folds.get(id)).directory,
    skills: async id => skillsOf(link, await folds.get(id)),

    watch(id, listener) {
      const notify = link.guard(listener)
      return folds.changed.add((fold, event) => {
        if (event && fold.header.id === id) notify(publicEvent(event))
      })
    },
  }
}
