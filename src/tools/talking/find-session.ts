import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { SessionRow, Workspace } from '../../host/types.ts'
import { nouns, picking } from '../../messages/replies/naming.ts'
import { mentionedIn, namesWorkspace } from '../../voice/prompt-shapes.ts'
import { periodOf, pointerOf, splitPointer } from '../../voice/understand/index.ts'
import { nameOf, projectOf, series, sessionLine } from './describing.ts'
import { findWorkspace, matchWorkspace } from './find-workspace.ts'
import { offer, pick } from './pick.ts'
import type { Preference } from './pointing.ts'
import { OFFERED, SessionSearch } from './session-search.ts'
import { Ask, type Talk } from './talk.ts'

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

function candidates(talk: Talk) {
  const lineOf = (id: string, offered: readonly string[]) => {
    const row = talk.scope.peek(id)
    return row && sessionLine(talk, row, { beside: offered })
  }
  return { kind: 'session', lineOf }
}

export async function askWhichSession(talk: Talk, lead: Text, rows: readonly SessionRow[]): Promise<Ask> {
  const ids = rows.slice(0, talk.scope.config.listLimit).map(({ id }) => id)
  return new Ask(await offer(talk, lead, ids, candidates(talk)))
}

function refuseOutside(talk: Talk, row: SessionRow, workspace: Workspace): never {
  throw new Failure('sessionElsewhere', {
    name: nameOf(talk, row),
    actual: projectOf(talk, row),
    asked: workspace.title,
  })
}

/** Throws the best explanation of why the words match nothing, or else gives the titles that come nearest. */
async function nearestTo(talk: Talk, words: string, search: SessionSearch, workspace?: Workspace): Promise<string[]> {
  const { scope, sessionNames } = talk
  const said = brief(words, 40)
  const { name, kind: pointer } = splitPointer(words)
  if (namesWorkspace(words) && scope.workspaces()[0] && (await matchWorkspace(talk, name)).kind === 'none') {
    const titles = scope.workspaces().map(({ title }) => title)
    // Unnumbered, or "the first" would next be taken for a session.
    throw new Ask({
      text: talk.say(picking.noSuchProject(said, series(talk, titles.slice(0, scope.config.listLimit)))),
    })
  }
  if (pointer || periodOf(name) || mentionedIn(words)) throw new Failure('pointerUnmatched', { said })
  if (scope.titlesPending) throw new Failure('titlesPending')
  if (workspace) {
    const elsewhere = await sessionNames.match(words, id => scope.peek(id) !== undefined)
    if (elsewhere.kind === 'one') refuseOutside(talk, await scope.session(elsewhere.id), workspace)
  }
  return sessionNames.nearest(words, id => search.allows(id))
}

async function unnamedSession(talk: Talk, search: SessionSearch, workspace?: Workspace): Promise<SessionRow> {
  const current = currentSession(talk)
  if (current && search.allows(current.id)) return current
  const likely = search.likely()
  if (likely[1]) throw await askWhichSession(talk, picking.which(likely.length), likely.slice(0, OFFERED))
  if (likely[0]) return likely[0]
  throw workspace ? new Failure('workspaceEmpty', workspace) : new Failure('noCurrentSession')
}

/** As `findSession`, when the workspace has been looked up already. */
export async function findSessionIn(
  talk: Talk,
  said: string | undefined,
  workspace?: Workspace,
  fits: Preference = [],
): Promise<SessionRow> {
  const { scope } = talk
  const search = new SessionSearch(talk, workspace, [fits].flat())
  if (said === undefined || isImplicit(said)) return unnamedSession(talk, search, workspace)
  async function match(words: string) {
    const found = await search.match(words)
    if (found.kind !== 'none' || pointerOf(words)) return found
    const known = scope.sessions()
    await scope.refresh()
    return scope.sessions() === known ? found : search.match(words)
  }
  const nearest = (words: string) => nearestTo(talk, words, search, workspace)
  const id =
    scope.peek(said)?.id ?? (await pick(talk, said, { ...candidates(talk), noun: nouns.session, match, nearest }))
  const row = await scope.session(id)
  return workspace && !search.allows(id) ? refuseOutside(talk, row, workspace) : row
}

/** The session that the words mean. It does not become current. */
export async function findSession(talk: Talk, { id, workspaceId }: Naming, fits?: Preference): Promise<SessionRow> {
  const known = !workspaceId && (id === undefined ? currentSession(talk) : talk.scope.peek(id))
  return known || findSessionIn(talk, id, workspaceId ? await findWorkspace(talk, workspaceId) : undefined, fits)
}

/** After half an hour the person may not remember which session is current, so a change asks first. */
export function askIfIdle(talk: Talk, said: string | undefined, row: SessionRow): void {
  if (!isImplicit(said) || !talk.dialogue.idle) return
  throw new Ask({
    text: talk.say(picking.stillThatOne(nameOf(talk, row))),
    hint: talk.say(picking.stillThatOneHint),
    awaits: { rowOf: 'session', byYes: true },
    onSpoken: () => talk.dialogue.heardList('session', [row.id]),
  })
}

/** The session that the words mean, which becomes current. */
export async function selectSession(
  talk: Talk,
  naming: Naming,
  { changing = false, fits }: { changing?: boolean; fits?: Preference } = {},
): Promise<SessionRow> {
  const row = await findSession(talk, naming, fits)
  if (changing) askIfIdle(talk, naming.id, row)
  talk.dialogue.focus(row.id)
  return row
}
