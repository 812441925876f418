import { brief } from '../core/brief.ts'
import type { Text } from '../core/text.ts'
import { number, string } from '../dshapi/schema.ts'
import type { Workspace } from '../host/types.ts'
import { tool, listing as words } from '../messages/replies/sessions.ts'
import { alsoCalled, clamp, WORKSPACE } from './calling/arguments.ts'
import { action } from './calling/definition.ts'
import { series, sessionLine } from './talking/describing.ts'
import { findWorkspace } from './talking/find-workspace.ts'
import { among, listed } from './talking/lists.ts'
import { after, type Speech, type Talk } from './talking/talk.ts'

const MAX_HITS = 50

interface Found {
  readonly id: string
  readonly title?: string
}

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
  async function lineOf({ id, title }: Found, later: Talk): Promise<string> {
    const row = later.scope.peek(id)
    if (!row) return later.say(words.gone)
    const outcome = withOutcome ? (await later.invoke('sessions.answer', { id })).ended : undefined
    const withTime = found.slice(0, 2 * pageSize).some(other => other.id !== id && other.title === title)
    return sessionLine(later, row, { withProject: !workspace, withTime, outcome })
  }
  return listed(talk, { kind: 'session', lead, ...among(found), idOf: ({ id }) => id, lineOf, pageSize })
}

/** Titles first, then prompts and answers. */
async function search(
  talk: Talk,
  said: string,
  all: readonly Found[],
  filter: { workspaceId?: string; when?: string },
) {
  const titled = new Set(await talk.sessionNames.search(said))
  const byTitle = all.filter(({ id }) => titled.has(id))
  const { hits, complete } = await talk.invoke('sessions.search', { words: said, limit: MAX_HITS, ...filter })
  const byContent = hits.flatMap(({ sessionId }) => (titled.has(sessionId) ? [] : (talk.scope.peek(sessionId) ?? [])))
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
    const workspace = args.workspaceId ? await findWorkspace(talk, args.workspaceId) : undefined
    const filter = { workspaceId: workspace?.id, when }
    const all = await talk.invoke('sessions.list', filter)
    const { found, complete, more } = args.search
      ? await search(talk, args.search, all, filter)
      : { found: all, complete: true, more: false }
    const scope = series(talk, [
      workspace?.title,
      when && brief(when, 20),
      args.search && `“${brief(args.search, 30)}”`,
    ])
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
