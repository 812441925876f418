import type { SessionRow, Workspace } from '../../host/types.ts'
import type { Match } from '../../voice/names/index.ts'
import { mentionedIn, namesWorkspace, topicIn } from '../../voice/prompt-shapes.ts'
import { type Pointer, periodOf, splitPointer } from '../../voice/understand/index.ts'
import { matchWorkspace } from './find-workspace.ts'
import { type Fits, firstFilled, isRunning, pointedAt } from './pointing.ts'
import type { Talk } from './talk.ts'

/** How many candidates of a tie are read out. */
export const OFFERED = 3

function asMatch(rows: readonly Pick<SessionRow, 'id'>[]): Match {
  const [first, second] = rows
  if (!first) return { kind: 'none' }
  if (!second) return { kind: 'one', id: first.id, exact: false }
  return { kind: 'many', ids: rows.slice(0, OFFERED).map(({ id }) => id), total: rows.length }
}

/** Which sessions some words mean, within the caller's reach and the workspace that the call gave. */
export class SessionSearch {
  readonly #talk: Talk
  readonly #workspaceId: string | undefined
  readonly #fits: readonly Fits[]

  constructor(talk: Talk, workspace: Workspace | undefined, fits: readonly Fits[]) {
    this.#talk = talk
    this.#workspaceId = workspace?.id
    this.#fits = fits
  }

  allows(id: string, also?: Fits): boolean {
    const row = this.#talk.scope.peek(id)
    return row !== undefined && (this.#workspaceId ?? row.workspaceId) === row.workspaceId && (also?.(row) ?? true)
  }

  /** For a call that names no session, when the current one will not do. */
  likely(): readonly SessionRow[] {
    return this.#workspaceId ? this.#pointedAt(undefined, this.#rows()) : firstFilled(this.#rows(), this.#fits)
  }

  /** A whole title comes first, since a title may look like any other way of naming a session. */
  async match(words: string): Promise<Match> {
    const byTitle = await this.#byTitle(words)
    if (byTitle.kind === 'one' && byTitle.exact) return byTitle
    const { name, kind: pointer } = splitPointer(words)
    if (byTitle.kind === 'one' && byTitle.whole && name === words.trim() && !namesWorkspace(words)) return byTitle
    if (!name) return asMatch(this.#pointedAt(pointer, this.#rows()))
    const mentioned = mentionedIn(words)
    if (mentioned) return this.#byContent(mentioned)
    const when = [name, words].find(said => periodOf(said))
    if (when) return this.#byPeriod(when, pointer)

    const byProject = await this.#byProject(words, byTitle)
    if (byProject) return byProject
    const topic = byTitle.kind === 'none' && topicIn(words)
    if (topic) return this.#byContent(topic)
    if (!pointer || byTitle.kind === 'one') return byTitle
    const titled = await this.#talk.sessionNames.search(name, id => this.allows(id))
    const pointed = this.#pointedAt(pointer, this.#rowsAmong(titled))
    return pointed[0] ? asMatch(pointed) : byTitle
  }

  #rows(workspaceId = this.#workspaceId): readonly SessionRow[] {
    return workspaceId ? this.#talk.scope.sessionsIn(workspaceId) : this.#talk.scope.sessions()
  }

  #rowsAmong(ids: readonly string[]): readonly SessionRow[] {
    const wanted = new Set(ids)
    return this.#rows().filter(({ id }) => wanted.has(id))
  }

  #pointedAt(pointer: Pointer | undefined, rows: readonly SessionRow[]): readonly SessionRow[] {
    return pointedAt(this.#talk, pointer, rows, this.#fits)
  }

  /** A tie is no tie when the request makes sense for only one of the sessions. */
  async #byTitle(words: string): Promise<Match> {
    const { sessionNames } = this.#talk
    const found = await sessionNames.match(words, id => this.allows(id))
    if (found.kind !== 'many' || found.total < 2) return found
    for (const fits of this.#fits) {
      const fitting = await sessionNames.match(words, id => this.allows(id, fits))
      if (fitting.kind === 'none') continue
      const wasInTie = fitting.kind === 'one' && (found.ids.includes(fitting.id) || found.total > found.ids.length)
      return wasInTie ? fitting : found
    }
    return found
  }

  /** A lone hit of a search that has not covered everything yet is only a candidate. */
  async #byContent(words: string): Promise<Match> {
    const input = { words, workspaceId: this.#workspaceId, limit: OFFERED }
    const { hits, total, complete } = await this.#talk.invoke('sessions.search', input)
    const ids = hits.map(({ sessionId }) => sessionId)
    if (!ids[0]) return { kind: 'none' }
    return total === 1 && complete ? { kind: 'one', id: ids[0], exact: false } : { kind: 'many', ids, total }
  }

  async #byPeriod(when: string, pointer: Pointer | undefined): Promise<Match> {
    const then = await this.#talk.invoke('sessions.list', { when, workspaceId: this.#workspaceId })
    const rows = this.#rowsAmong(then.map(({ id }) => id))
    return asMatch(pointer ? this.#pointedAt(pointer, rows) : firstFilled(rows, [...this.#fits, () => true]))
  }

  /** Undefined if the words name no project. */
  async #byProject(words: string, byTitle: Match): Promise<Match | undefined> {
    const { name, kind: pointer } = splitPointer(words)
    const project = await matchWorkspace(this.#talk, name)
    if (project.kind !== 'one' || (this.#workspaceId ?? project.id) !== project.id) return undefined
    const isOnlyProject = namesWorkspace(words) || byTitle.kind === 'none'
    if (!isOnlyProject && !project.exact) return undefined

    const inProject = this.#pointedAt(pointer, this.#rows(project.id))
    const isGoingOn = firstFilled(inProject, [...this.#fits, isRunning])[0] !== undefined
    if (isOnlyProject || pointer || isGoingOn) return asMatch(inProject)
    // With nothing going on in the project, the words may as well be part of a title.
    const titled = byTitle.kind === 'one' ? [byTitle.id] : byTitle.ids
    const ids = new Set([...titled, ...inProject.map(({ id }) => id)])
    return asMatch([...ids].map(id => ({ id })))
  }
}
