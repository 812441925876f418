import { Failure } from '../core/failure.ts'
import { publicEvent, rethrow } from './errors.ts'
import { lastOutcomeOf } from './fold.ts'
import type { Indexer, IndexParts } from './indexer.ts'
import type { ModelService } from './models.ts'
import { isUnsandboxed } from './sandbox.ts'
import { skillsOf } from './skills.ts'
import { stopSession } from './stop.ts'
import type { TaskParts } from './task-tracker.ts'
import type { NewSession, SessionRow, Sessions } from './types.ts'

interface Parts extends IndexParts, TaskParts {
  readonly indexer: Indexer
  readonly models: ModelService
}

export function openSessions(parts: Parts): Sessions {
  const { link, folds, rows, titles, workspaces, indexer, models } = parts

  async function create(session: NewSession): Promise<SessionRow> {
    // Given a taken id, one generation hands over that session and the other makes up a new id.
    if (session.sessionId !== undefined) {
      if (!rows.facts(session.sessionId)) await indexer.refresh()
      if (rows.facts(session.sessionId)) throw new Failure('sessionIdTaken', { id: session.sessionId })
    }
    const { sessionId } = await link.call('create', session.workspaceId ? { ...session, cwd: undefined } : session)
    await folds.get(sessionId)
    await workspaces.sync()
    const row = rows.get(sessionId)
    if (!row) throw new Failure('sessionGoneAtOnce')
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

    async archive(id, caller) {
      await stopSession(parts, id, caller, true)
      await link.get('workspaceRegistry').archiveSession(id, { stopActivity: true }).catch(rethrow)
      await workspaces.sync()
    },

    archived: () => workspaces.archivedIds().flatMap(id => (rows.facts(id)?.subagent ? [] : (rows.row(id) ?? []))),

    async restore(id) {
      const registry = link.get('workspaceRegistry')
      if (!registry.unarchiveSession) throw new Failure('needsNewerDsh')
      await registry.unarchiveSession(id).catch(rethrow)
      await workspaces.sync()
    },

    async lastOutcome(id) {
      if (!rows.row(id)?.lastOutcome && !folds.live(id))
        rows.setLastOutcome(id, lastOutcomeOf(await folds.get(id), false))
      return rows.row(id)?.lastOutcome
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
      return { preset, unsandboxed: await isUnsandboxed(link, fold.modes.permission.sandbox, preset) }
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
