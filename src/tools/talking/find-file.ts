import { posix } from 'node:path'
import { Failure, isFailure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import { isNamed, lettersOf } from '../../dshapi/files/names.ts'
import type { Workspace } from '../../host/types.ts'
import { rows } from '../../messages/replies/common.ts'
import { files as words } from '../../messages/replies/files.ts'
import { nouns } from '../../messages/replies/naming.ts'
import { writtenFileName } from '../../voice/file-name.ts'
import { type Match, matchName } from '../../voice/names/index.ts'
import { namesWorkspace } from '../../voice/prompt-shapes.ts'
import { nameOf } from './describing.ts'
import { currentSession, isImplicit, type Naming, selectSession } from './find-session.ts'
import { findWorkspace, matchWorkspace } from './find-workspace.ts'
import { pick } from './pick.ts'
import type { Talk } from './talk.ts'

const MATCHED_NAMES = 2000
const OFFERED = 3
/** For this long after looking into a workspace, "read the second one" is about it, unless a session came up since. */
const BROWSING_MS = 10 * 60_000

type Entry = OutputOf<'files.list'>['entries'][number]

/** The session or workspace whose files a call is about. */
export interface Owner {
  readonly id: string
  /** As it stands in a sentence. */
  readonly name: string
}

const browsed = new WeakMap<Talk['dialogue'], { readonly workspaceId: string; readonly at: number }>()

/** The workspace that a call means when it names nothing, if that is not the current session. */
function impliedWorkspace(talk: Talk): Workspace | undefined {
  const all = talk.scope.workspaces()
  const last = browsed.get(talk.dialogue)
  const since = Math.max(talk.dialogue.focusedAt, Date.now() - BROWSING_MS)
  if (last && last.at >= since) return all.find(({ id }) => id === last.workspaceId)
  return all.length === 1 && !currentSession(talk) ? all[0] : undefined
}

async function meantWorkspace(talk: Talk, { id, workspaceId }: Naming): Promise<Workspace | undefined> {
  if (workspaceId) return isImplicit(id) ? findWorkspace(talk, workspaceId) : undefined
  if (id === undefined) return impliedWorkspace(talk)
  if (isImplicit(id) || talk.scope.peek(id)) return undefined
  // A model puts a project's name in `id` too. Only a session with exactly that title comes before the project.
  const [project, session] = await Promise.all([
    matchWorkspace(talk, id),
    talk.sessionNames.match(id, other => talk.scope.peek(other) !== undefined),
  ])
  if (project.kind !== 'one' || (session.kind === 'one' && session.exact)) return undefined
  return project.exact || namesWorkspace(id) ? talk.scope.workspace(project.id) : undefined
}

/** A session becomes current. A workspace leaves the current session alone. */
export async function selectOwner(talk: Talk, naming: Naming, changing = false): Promise<Owner> {
  const workspace = await meantWorkspace(talk, naming)
  if (workspace) {
    browsed.set(talk.dialogue, { workspaceId: workspace.id, at: Date.now() })
    return { id: workspace.id, name: talk.say(rows.quoted(workspace.title)) }
  }
  const row = await selectSession(talk, naming, { changing })
  browsed.delete(talk.dialogue)
  return { id: row.id, name: nameOf(talk, row) }
}

export function listKind(owner: Owner): string {
  return `file:${owner.id}`
}

/** A listener hears a file's name and the folder that it is in, and no path. */
export function fileWords(talk: Talk, path: string): string {
  if (!talk.terse) return path
  const folder = posix.basename(posix.dirname(path)).replace(/^\.\.?$/, '')
  return talk.say(words.inFolder(posix.basename(path), folder))
}

function pickPath(talk: Talk, owner: Owner, said: string, match: () => Promise<Match>): Promise<string> {
  return pick(talk, said, { kind: listKind(owner), noun: nouns.file, match, lineOf: path => fileWords(talk, path) })
}

function byName(said: string, entries: readonly Entry[]): Promise<Match> {
  return matchName(
    said,
    entries.map(({ path, name }) => ({ id: path, title: name })),
  )
}

function offered(entries: readonly Entry[]): Match {
  const ids = entries.slice(0, OFFERED).map(({ path }) => path)
  return ids[0] ? { kind: 'many', ids, total: entries.length } : { kind: 'none' }
}

async function search(talk: Talk, { id }: Owner, name: string) {
  const { entries, complete } = await talk.invoke('files.list', { id, search: name })
  return { entries, complete }
}

/** A folder by its spoken name or its number in the last list. */
export function findFolder(talk: Talk, owner: Owner, said: string): Promise<string> {
  return pickPath(talk, owner, said, async () => {
    const { entries } = await talk.invoke('files.list', {
      id: owner.id,
      path: posix.dirname(said),
      limit: MATCHED_NAMES,
    })
    return byName(posix.basename(said), entries)
  })
}

/** A file anywhere in the project. Of several with one name it takes the latest changed, and `remark` says so. */
export async function findFileToRead(talk: Talk, owner: Owner, said: string): Promise<{ path: string; remark?: Text }> {
  const name = writtenFileName(said)
  let remark: Text | undefined
  const path = await pickPath(talk, owner, said, async () => {
    if (!lettersOf(name)) return { kind: 'none' }
    const { entries, complete } = await search(talk, owner, name)
    const [first] = entries
    if (first && entries.some(other => other.name !== first.name)) return offered(entries)
    if (first) {
      remark = entries[1] && words.latestOf(entries.length)
      return { kind: 'one', id: first.path, exact: false }
    }
    if (!complete) throw new Failure('fileSearchIncomplete')
    // Speech recognition may have written the name with other characters.
    return byName(said, (await search(talk, owner, '*')).entries)
  })
  return { path, remark }
}

/** The one file that is called so, or undefined if none is. A change is never made to a file that only comes close. */
export async function findFileToChange(talk: Talk, owner: Owner, said: string): Promise<string | undefined> {
  const name = writtenFileName(said)
  const match = async (): Promise<Match> => {
    const named = (await search(talk, owner, name || '*')).entries.filter(({ path }) => isNamed(path, name))
    return named[0] && !named[1] ? { kind: 'one', id: named[0].path, exact: false } : offered(named)
  }
  return pickPath(talk, owner, said, match).catch(error => {
    if (!isFailure(error, 'nameUnknown')) throw error
    return undefined
  })
}
