import { basename } from 'node:path'
import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { Workspace } from '../../host/types.ts'
import { nouns, picking } from '../../messages/replies/naming.ts'
import { type Match, matchName } from '../../voice/names/index.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import { bareWorkspaceName, isThisWorkspace } from '../../voice/prompt-shapes.ts'
import { series } from './describing.ts'
import { among, listed } from './lists.ts'
import { pick } from './pick.ts'
import { Ask, type Speech, type Talk } from './talk.ts'

const MAX_ALIAS_CHARS = 40

async function matchAlias({ scope, dialogue }: Talk, name: string): Promise<Match> {
  const aliases = dialogue.lasting.aliases.filter(([, id]) => scope.workspaces().some(other => other.id === id))
  const items = aliases.map(([title, workspaceId], at) => ({ id: `alias:${at}`, title, workspaceId }))
  const found = await matchName(name, items)
  const alias = found.kind === 'one' && items.find(({ id }) => id === found.id)
  return alias ? { ...found, id: alias.workspaceId } : { kind: 'none' }
}

/** A whole title, then the caller's own name for it, then a part or the sound of either, then its folder. */
export async function matchWorkspace(talk: Talk, said: string): Promise<Match> {
  const all = talk.scope.workspaces()
  const name = bareWorkspaceName(said)
  const asSaid = await matchName(said, all)
  if (asSaid.kind === 'one' && asSaid.exact) return asSaid
  const byTitle = name === said ? asSaid : await matchName(name, all)
  const matches = [byTitle, asSaid, await matchAlias(talk, name)].filter(match => match.kind === 'one')
  const best = matches.find(({ exact }) => exact) ?? matches[0]
  if (best) return best
  if (byTitle.kind === 'many') return byTitle
  const folders = all.map(({ id, path }) => ({ id, title: basename(path) }))
  return matchName(name, folders)
}

export async function askForWorkspace(talk: Talk, lead: Text): Promise<Speech> {
  const all = talk.scope.workspaces()
  const rows = { ...among(all), idOf: ({ id }: Workspace) => id, lineOf: ({ title }: Workspace) => title }
  return { ...(await listed(talk, { kind: 'workspace', lead, ...rows })), awaits: { rowOf: 'workspace' } }
}

/** Says so, and remembers the name only once that has been heard. */
export async function learnAlias(talk: Talk, said: string, { id, title }: Pick<Workspace, 'id' | 'title'>) {
  const name = brief(bareWorkspaceName(said), MAX_ALIAS_CHARS)
  const titled = await matchName(name, talk.scope.workspaces())
  if (titled.kind === 'one' && titled.exact && titled.id !== id) talk.note(picking.aliasIsTitle(name))
  else talk.note(picking.aliasLearned(name, title), () => talk.dialogue.nameWorkspace(name, id))
}

export async function findWorkspace(talk: Talk, said: string | undefined): Promise<Workspace> {
  const { scope, dialogue } = talk
  const all = scope.workspaces()
  if (!all[0]) throw new Failure('noWorkspaces')
  if (said === undefined) throw new Ask(await askForWorkspace(talk, picking.whichWorkspace))

  const pointsAtCurrent = isThisWorkspace(said)
  const current = pointsAtCurrent && dialogue.current ? scope.peek(dialogue.current)?.workspaceId : undefined
  const direct = all.find(({ id, path }) => id === current || path === said)
  const id =
    direct?.id ??
    (await pick(talk, said, {
      kind: 'workspace',
      noun: nouns.workspace,
      match: words => matchWorkspace(talk, words),
      async nearest(words) {
        const speech = await askForWorkspace(talk, picking.noSuchWorkspace(brief(words, MAX_ALIAS_CHARS)))
        const onSpoken = () => {
          speech.onSpoken?.()
          if (!pointsAtCurrent) dialogue.leaveForNextCall({ unknownWorkspace: { name: words, request: talk.request } })
        }
        throw new Ask({ ...speech, onSpoken })
      },
      lineOf(id) {
        const workspace = all.find(other => other.id === id)
        return workspace && series(talk, [workspace.title, !talk.terse && workspace.path])
      },
    }))
  const workspace = scope.workspace(id)
  const { unknownWorkspace } = talk.fromLastReply
  const isChoice = unknownWorkspace && (unknownWorkspace.request === talk.request || ordinalOf(said))
  if (isChoice) await learnAlias(talk, unknownWorkspace.name, workspace)
  return workspace
}
