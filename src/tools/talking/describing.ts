import { basename } from 'node:path'
import type { Outcome, Selection, SessionRow } from '../../host/types.ts'
import { measures, rows } from '../../messages/replies/common.ts'
import { picking } from '../../messages/replies/naming.ts'
import { shortId } from '../../voice/names/index.ts'
import { toSpeech } from '../../voice/speech.ts'
import type { Talk } from './talk.ts'

const UNITS = [
  [86_400_000, 'day'],
  [3_600_000, 'hour'],
  [60_000, 'minute'],
] as const

/** Rounded, in the largest unit of which there are at least one and a half: 80 minutes, but 2 hours. */
export function span(talk: Talk, ms: number): string {
  const [size, unit] = UNITS.find(([size]) => ms >= 1.5 * size) ?? [1000, 'second']
  return talk.say(measures.span(Math.max(1, Math.round(ms / size)), unit))
}

export function ago(talk: Talk, time: number): string {
  const ms = Date.now() - time
  return talk.say(ms < 60_000 ? measures.justNow : measures.ago(span(talk, ms)))
}

export function size(talk: Talk, bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10))
  const amount = Number((bytes / 1024 ** power).toFixed(1))
  return power ? `${amount} ${['KB', 'MB', 'GB'][power - 1]}` : talk.say(measures.bytes(amount))
}

/** Words that are told apart by commas. Falsy ones are left out. */
export function series(talk: Talk, parts: readonly (string | false | 0 | undefined)[]): string {
  return parts.filter(Boolean).join(talk.say(rows.comma))
}

export function modelWords(talk: Talk, { provider, model, reasoningEffort }: Selection): string {
  return talk.say(
    rows.model(
      model,
      series(talk, [!talk.terse && provider, reasoningEffort && talk.say(rows.effort(reasoningEffort))]),
    ),
  )
}

/** An agent's Markdown, as this caller wants it. Secrets go first, since speech could break one into pieces. */
export async function spoken({ scope, redact }: Talk, markdown: string, fullCode = false): Promise<string> {
  return scope.caller.voice ? toSpeech(redact(markdown), { language: scope.language, fullCode }) : markdown
}

type Placed = Pick<SessionRow, 'workspaceId' | 'cwd'>

/** The title of a session's workspace, or else the name of its folder. */
export function projectOf({ scope }: Talk, { workspaceId, cwd = '' }: Placed): string {
  return scope.workspaces().find(({ id }) => id === workspaceId)?.title ?? basename(cwd)
}

/** A session's name in a sentence. One that has no title yet goes by its project. */
export function nameOf(talk: Talk, row: Placed & Pick<SessionRow, 'title'>): string {
  return talk.say(row.title ? rows.quoted(row.title) : rows.newSessionIn(projectOf(talk, row)))
}

export function nameWithProject(talk: Talk, row: SessionRow): string {
  return row.title ? talk.say(rows.inProject(nameOf(talk, row), projectOf(talk, row))) : nameOf(talk, row)
}

export function endedBadly(kind: Outcome['kind'] | undefined): boolean {
  return kind === 'error' || kind === 'blocked' || kind === 'interrupted'
}

/** A word or two for a list. Nothing for a session that is simply not running, unless its `outcome` is given. */
export function stateOf(talk: Talk, row: SessionRow, outcome?: Outcome['kind']): string {
  const [request] = talk.scope.pending(row.id)
  if (request) return talk.say(rows.waitingFor[request.kind])
  if (row.running) return talk.say(rows.running)
  const last = talk.scope.latestTask(row.id)?.results.at(-1)
  if (last?.goalEnd?.phase === 'blocked') return talk.say(rows.goalBlocked)
  const told = outcome ?? (endedBadly(row.lastOutcome) ? row.lastOutcome : undefined)
  return talk.say(told && rows.outcome[told])
}

/** What tells a session from the others of its title and project that are read out with it, such as its forks. */
function twinWords(talk: Talk, row: SessionRow, beside: readonly string[]): string {
  const isTwin = (other: SessionRow | undefined) =>
    other && other.id !== row.id && other.title === row.title && other.workspaceId === row.workspaceId
  if (!beside.some(id => isTwin(talk.scope.peek(id)))) return ''
  // Counted among all of them, so that a session is called the same in every list.
  const twins = talk.scope.sessions().filter(isTwin)
  const when = ago(talk, row.updatedAt)
  if (twins.every(({ updatedAt }) => ago(talk, updatedAt) !== when)) return when
  const opened = ({ createdAt, updatedAt }: SessionRow) => createdAt ?? updatedAt
  const earlier = twins.filter(twin => opened(twin) < opened(row)).length
  return talk.say(picking.opened(earlier + 1, twins.length + 1))
}

interface LineOptions {
  readonly withProject?: boolean
  /** The ids of the sessions that are read out with it. */
  readonly beside?: readonly string[]
  readonly outcome?: Outcome['kind']
}

export function sessionLine(
  talk: Talk,
  row: SessionRow,
  { withProject = true, beside = [], outcome }: LineOptions = {},
): string {
  const title = row.title ?? talk.say(rows.emptySession)
  return series(talk, [
    talk.terse ? title : talk.say(rows.inProject(title, shortId(row.id))),
    withProject && projectOf(talk, row),
    stateOf(talk, row, outcome),
    talk.terse ? twinWords(talk, row, beside) : ago(talk, row.updatedAt),
  ])
}
