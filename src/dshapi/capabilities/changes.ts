import { relative, sep } from 'node:path'
import { resolved } from '../../core/absent.ts'
import { contains } from '../../core/contains.ts'
import { isFailure } from '../../core/failure.ts'
import type { Direction } from '../../git/index.ts'
import { repoStatus } from '../../git/status.ts'
import { confirmReversal, fields, summaries } from '../../messages/capabilities/changes.ts'
import { NO_SNAPSHOT_REASONS } from '../../messages/failures/git.ts'
import { explain } from '../../messages/failures/index.ts'
import { type Context, capability } from '../capability.ts'
import { array, boolean, number, object, oneOf, type Static, string } from '../schema.ts'
import { bySession } from '../shapes.ts'

const file = object(
  { path: string(fields.path) },
  {
    kind: oneOf(['added', 'modified', 'deleted', 'renamed'], fields.kind),
    from: string(fields.from),
    added: number(fields.lines),
    removed: number(fields.lines),
  },
)

const task = object(
  { source: oneOf(['snapshots', 'dsh', 'none'], fields.source), files: array(file) },
  {
    state: oneOf(['running', 'done', 'undone']),
    notKept: number(fields.notKeptCount),
    earlier: boolean(fields.earlier),
    shared: boolean(fields.shared),
    truncated: boolean(fields.truncated),
    noSnapshot: oneOf(NO_SNAPSHOT_REASONS, fields.noSnapshot),
  },
)

const git = object(
  { state: oneOf(['read', 'noRepository', 'failed']), uncommitted: array(file) },
  { branch: string(fields.branch), commit: string(), error: string() },
)

const reversal = object({
  sessionId: string(),
  files: array(file, fields.reversed),
  notKept: array(string(), fields.notKept),
  repositories: array(string(), fields.repositories),
  agentTold: boolean(),
})

/** From our snapshots, or else from DSH's own record. */
async function readTask({ plugin, host }: Context, id: string, folder: string): Promise<Static<typeof task>> {
  const changes = await plugin.snapshots.changes(id)
  if (typeof changes !== 'string') return { source: 'snapshots', ...changes }
  const latest = host.tasks.latest(id)
  const record = latest && host.details.changes(latest.id)
  if (!record) return { source: 'none', files: [], noSnapshot: changes }
  // DSH looks at the whole repository, which may hold other workspaces.
  const files = record.files
    .filter(({ path }) => contains(folder, path))
    .map(({ path, added, deleted, binary }) => ({
      path: relative(folder, path).replaceAll(sep, '/'),
      ...(!binary && { added, removed: deleted }),
    }))
  const state = latest.state === 'settled' ? 'done' : 'running'
  return { source: 'dsh', files, state, truncated: record.truncated, noSnapshot: changes }
}

async function readGit({ scope }: Context, folder: string): Promise<Static<typeof git>> {
  try {
    const status = await repoStatus(folder, scope.config.homeDir)
    return status ? { state: 'read', ...status } : { state: 'noRepository', uncommitted: [] }
  } catch (error) {
    // The task's own changes are still worth telling.
    if (!isFailure(error, 'gitMissing', 'gitFailed', 'projectTooLarge')) throw error
    return { state: 'failed', uncommitted: [], error: explain(error).text[scope.language] }
  }
}

async function reverse({ scope, plugin, confirm }: Context, id: string, direction: Direction) {
  const row = await scope.session(id)
  await scope.demandForSession(row)
  const { files, notKept, repositories, agentTold } = await plugin.snapshots.reverse(id, direction, plan =>
    confirm(confirmReversal[direction](row.title, plan), plan.id),
  )
  return { sessionId: id, files, notKept, repositories, agentTold }
}

export const changes = [
  capability({
    id: 'sessions.changes',
    partOf: 'sessions.todos',
    route: 'GET /sessions/:id/changes',
    summary: summaries.changes,
    input: bySession,
    output: object({ sessionId: string(), task, git }),
    async handler({ id }, context) {
      const folder = await resolved((await context.scope.session(id)).cwd ?? context.host.cwd)
      const [task, git] = await Promise.all([readTask(context, id, folder), readGit(context, folder)])
      return { sessionId: id, task, git }
    },
  }),
  capability({
    id: 'sessions.undo',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/undo',
    summary: summaries.undo,
    input: bySession,
    output: reversal,
    handler: ({ id }, context) => reverse(context, id, 'undo'),
  }),
  capability({
    id: 'sessions.redo',
    partOf: 'sessions.update',
    route: 'POST /sessions/:id/redo',
    summary: summaries.redo,
    input: bySession,
    output: reversal,
    handler: ({ id }, context) => reverse(context, id, 'redo'),
  }),
] as const
