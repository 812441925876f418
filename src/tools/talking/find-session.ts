import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { SessionRow, Workspace } from '../../host/types.ts'
import { nouns, picking } from '../../messages/replies/naming.ts'
import type { Match } from '../../voice/names/index.ts'
import { namesWorkspace } from '../../voice/prompt-shapes.ts'
import { pointerOf, splitPointer } from '../../voice/understand/index.ts'
import { nameOf, projectOf, sessionLine } from './describing.ts'
import { findWorkspace, matchWorkspace } from './find-workspace.ts'
import { offer, pick } from './pick.ts'
import { type Fits, pointedAt } from './pointing.ts'
import { Ask, type Talk } from './talk.ts'

const OFFERED = 3

/** A session as a call names it. `workspaceId` narrows every way of naming one. */
export interface Naming {
  readonly id?: string
  readonly workspaceId?: string
}

export function currentSession({ scope, dialogue }: Talk): SessionRow | undefined {
  return dialogue.current ? scope.peek(dialogue.current) : undefined
}

/** Whether the words leave the choice to the current session. */
export function isImplicit(said: string | undefined): boolean {
  return said === undefined || pointerOf(said)?.kind === 'current'
}

function asMatch(rows: readonly SessionRow[]): Match {
  const [first, second] = rows
  if (!first) return { kind: 'none' }
  if (!second) return { kind: 'one', id: first.id, exact: false }
  return { kind: 'many', ids: rows.slice(0, OFFERED).map(({ id }) => id), total: rows.length }
}

function candidates(talk: Talk) {
  const lineOf = (id: string, offered: readonly string[]) => {
    const row = talk.scope.peek(id)
    const withTime = offered.some(other => other !== id && talk.scope.peek(other)?.title === row?.title)
    return row && sessionLine(talk, row, { withTime })
  }
  return { kind: 'session', lineOf }
}

export async function askWhichSession(talk: Talk, lead: Text, rows: readonly SessionRow[]): Promise<Ask> {
  const ids = rows.slice(0, talk.scope.config.listLimit).map(({ id }) => id)
  return new Ask(await offer(talk, lead, ids, candidates(talk)))
}

/** One way of naming a session, within the caller's reach and the workspace that the call gave. */
class Search {
  readonly #talk: Talk
  readonly #workspace: Workspace | undefined
  readonly #fits: Fits | undefined

  constructor(talk: Talk, workspace: Workspace | undefined, fits: Fits | undefined) {
    this.#talk = talk
    this.#workspace = workspace
    this.#fits = fits
  }

  allows(id: string, also?: Fits): boolean {
    const row = this.#talk.scope.peek(id)
    return row !== undefined && (this.#workspace?.id ?? row.workspaceId) === row.workspaceId && (also?.(row) ?? true)
  }

  rowsIn(workspaceId = this.#workspace?.id): readonly SessionRow[] {
    return workspaceId ? this.#talk.scope.sessionsIn(workspaceId) : this.#talk.scope.sessions()
  }

  async match(words: string): Promise<Match> {
    const talk = this.#talk
    const byTitle = await this.#byTitle(words)
    if (byTitle.kind === 'one' && byTitle.exact) return byTitle
    const { name, kind: pointer } = splitPointer(words)
    if (!name) return asMatch(pointedAt(talk, pointer, this.rowsIn(), this.#fits))

    const project = await matchWorkspace(talk, name)
    const saysProject = namesWorkspace(words) || byTitle.kind === 'none'
    if (
      project.kind === 'one' &&
      (this.#workspace?.id ?? project.id) === project.id &&
      (saysProject || project.exact)
    ) {
      const inProject = pointedAt(talk, pointer, this.rowsIn(project.id), this.#fits)
      // A project and a title that both fit the words are a tie, unless they are the same session.
      const titled = !saysProject && !pointer && byTitle.kind === 'one' ? talk.scope.peek(byTitle.id) : undefined
      return asMatch(titled && !inProject.includes(titled) ? [titled, ...inProject] : inProject)
    }
    if (!pointer || byTitle.kind === 'one') return byTitle
    const titled = new Set(await talk.sessionNames.search(name, id => this.allows(id)))
    const pointed = pointedAt(
      talk,
      pointer,
      this.rowsIn().filter(({ id }) => titled.has(id)),
      this.#fits,
    )
    return pointed[0] ? asMatch(pointed) : byTitle
  }

  /** A tie is no tie when the request makes sense for only one of the sessions. */
  async #byTitle(words: string): Promise<Match> {
    const { sessionNames } = this.#talk
    const found = await sessionNames.match(words, id => this.allows(id))
    if (found.kind !== 'many' || found.total < 2 || !this.#fits) return found
    const fitting = await sessionNames.match(words, id => this.allows(id, this.#fits))
    const wasInTie = fitting.kind === 'one' && (found.ids.includes(fitting.id) || found.total > found.ids.length)
    return wasInTie ? fitting : found
  }
}

function refuseOutside(talk: Talk, row: SessionRow, workspace: Workspace): never {
  throw new Failure('sessionElsewhere', {
    name: nameOf(talk, row),
    actual: projectOf(talk, row),
    asked: workspace.title,
  })
}

/** As `findSession`, when the workspace has been looked up already. */
export async function findSessionIn(
  talk: Talk,
  said: string | undefined,
  workspace?: Workspace,
  fits?: Fits,
): Promise<SessionRow> {
  const { scope, sessionNames } = talk
  const search = new Search(talk, workspace, fits)
  if (said === undefined || isImplicit(said)) {
    const current = currentSession(talk)
    if (current && search.allows(current.id)) return current
    const likely = workspace
      ? pointedAt(talk, undefined, search.rowsIn(), fits)
      : fits
        ? search.rowsIn().filter(fits)
        : []
    if (likely[1]) throw await askWhichSession(talk, picking.which(likely.length), likely.slice(0, OFFERED))
    if (likely[0]) return likely[0]
    throw workspace ? new Failure('workspaceEmpty', workspace) : new Failure('noCurrentSession')
  }
  const id =
    scope.peek(said)?.id ??
    (await pick(talk, said, {
      ...candidates(talk),
      noun: nouns.session,
      async match(words) {
        const found = await search.match(words)
        if (found.kind !== 'none' || pointerOf(words)) return found
        await scope.refresh()
        return search.match(words)
      },
      async nearest(words) {
        if (splitPointer(words).kind) throw new Failure('pointerUnmatched', { said: brief(words, 40) })
        if (scope.titlesPending) throw new Failure('titlesPending')
        if (workspace) {
          const elsewhere = await sessionNames.match(words, id => scope.peek(id) !== undefined)
          if (elsewhere.kind === 'one') refuseOutside(talk, await scope.session(elsewhere.id), workspace)
        }
        return sessionNames.nearest(words, id => search.allows(id))
      },
    }))
  const row = await scope.session(id)
  return workspace && !search.allows(id) ? refuseOutside(talk, row, workspace) : row
}

/** The session that the words mean. It does not become current. */
export async function findSession(talk: Talk, { id, workspaceId }: Naming, fits?: Fits): Promise<SessionRow> {
  return findSessionIn(talk, id, workspaceId ? await findWorkspace(talk, workspaceId) : undefined, fits)
}

/** After half an hour the person may not remember which session is current, so a change asks first. */
export function askIfIdle(talk: Talk, said: string | undefined, row: SessionRow): void {
  if (!isImplicit(said) || !talk.dialogue.idle) return
  throw new Ask({
    text: talk.say(picking.stillThatOne(nameOf(talk, row))),
    hint: talk.say(picking.stillThatOneHint),
    onSpoken: () => talk.dialogue.heardList('session', [row.id]),
  })
}

/** The session that the words mean, which becomes current. */
export async function selectSession(
  talk: Talk,
  naming: Naming,
  { changing = false, fits }: { changing?: boolean; fits?: Fits } = {},
): Promise<SessionRow> {
  const row = await findSession(talk, naming, fits)
  if (changing) askIfIdle(talk, naming.id, row)
  talk.dialogue.focus(row.id)
  return row
}
