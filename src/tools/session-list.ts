import { brief } from '../core/brief.ts'
import type { Text } from '../core/text.ts'
import { number, string } from '../dshapi/schema.ts'
import type { SessionRow, Workspace } from '../host/types.ts'
import { tool, listing as words } from '../messages/replies/sessions.ts'
import { mentionedIn } from '../voice/prompt-shapes.ts'
import { pointerOf } from '../voice/understand/index.ts'
import { alsoCalled, clamp, WORKSPACE } from './calling/arguments.ts'
import { action } from './calling/definition.ts'
import { series, sessionLine } from './talking/describing.ts'
import { findWorkspace } from './talking/find-workspace.ts'
import { among, listed } from './talking/lists.ts'
import { type Fits, hasFailed, isRunning, isWaiting } from './talking/pointing.ts'
import { after, type Speech, type Talk } from './talking/talk.ts'

const MAX_HITS = 50

type Found = Pick<SessionRow, 'id'>

interface Shown {
  readonly lead: Text
  readonly workspace?: Workspace
  /** Says how each one's last task ended, which takes a read of its log. */
  readonly withOutcome?: boolean
  readonly limit?: number
}

export function listSessions(
  talk: Talk,
  found: readonly Found[],
  { lead, workspace, withOutcome, limit }: Shown,
): Promise<Speech> {
  const pageSize = limit ? clamp(Math.ceil(limit), 1, 50) : talk.scope.config.listLimit
  async function lineOf({ id }: Found, later: Talk): Promise<string> {
    const row = later.scope.peek(id)
    if (!row) return later.say(words.gone)
    const outcome = withOutcome ? (await later.invoke('sessions.answer', { id })).ended : undefined
    const at = found.findIndex(other => other.id === id)
    const beside = found.slice(Math.max(0, at - pageSize), at + pageSize).map(other => other.id)
    return sessionLine(later, row, { withProject: !workspace, beside, outcome })
  }
  return listed(talk, { kind: 'session', lead, ...among(found), idOf: ({ id }) => id, lineOf, pageSize })
}

/** A model gives "which ones failed?" as a search, having no other argument for it. */
function inState(talk: Talk, said: string): Fits | undefined {
  const kind = pointerOf(said)?.kind
  if (kind === 'running') return isRunning
  if (kind === 'failed') return hasFailed(talk)
  return kind === 'waiting' ? isWaiting(talk) : undefined
}

/** Titles first, then prompts and answers. */
async function search(
  talk: Talk,
  said: string,
  all: readonly Found[],
  filter: { workspaceId?: string; when?: string },
) {
  const fits = inState(talk, said)
  const fitting = new Set(
    fits &&
      talk.scope
        .sessions()
        .filter(fits)
        .map(({ id }) => id),
  )
  const titled = new Set([...fitting, ...(await talk.sessionNames.search(said))])
  const byTitle = all.filter(({ id }) => titled.has(id))
  const { hits, complete } = await talk.invoke('sessions.search', { words: said, limit: MAX_HITS, ...filter })
  const byContent = hits.map(({ sessionId }) => ({ id: sessionId })).filter(({ id }) => !titled.has(id))
  return { found: [...byTitle, ...byContent], complete, more: hits.length === MAX_HITS }
}

export const list = action({
  capabilities: ['sessions.list', 'sessions.search'],
  args: {
    search: alsoCalled(string(tool.search), 'query', 'keyword', 'title', 'id'),
    workspaceId: WORKSPACE,
    when: alsoCalled(string(tool.when), 'date', 'day', 'time'),
    limit: number(tool.limit),
  },
  async run(talk, { when, limit, ...args }) {
    const sought = args.search && (mentionedIn(args.search) ?? args.search)
    const workspace = args.workspaceId ? await findWorkspace(talk, args.workspaceId) : undefined
    const filter = { workspaceId: workspace?.id, when }
    const all = await talk.invoke('sessions.list', filter)
    const { found, complete, more } = sought
      ? await search(talk, sought, all, filter)
      : { found: all, complete: true, more: false }
    const scope = series(talk, [workspace?.title, when && brief(when, 20), sought && `“${brief(sought, 30)}”`])
    const partial = !complete && words.partial
    if (!found[0]) return { text: talk.say(scope ? words.noneIn(scope) : words.none, partial) }
    const lead = words.count(found.length, scope, more)
    return after(
      talk,
      partial,
      await listSessions(talk, found, { lead, workspace, limit, withOutcome: when !== undefined }),
    )
  },
})
