import { basename } from 'node:path'
import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { Workspace } from '../../host/types.ts'
import { nouns, picking } from '../../messages/replies/naming.ts'
import { type Match, matchName } from '../../voice/names/index.ts'
import { bareWorkspaceName, isThisWorkspace } from '../../voice/prompt-shapes.ts'
import { series } from './describing.ts'
import { among, listed } from './lists.ts'
import { pick } from './pick.ts'
import { Ask, type Talk } from './talk.ts'

const MAX_ALIAS_CHARS = 40

/** By title, then by the caller's own name for it, then by its folder. */
export async function matchWorkspace({ scope, dialogue }: Talk, said: string): Promise<Match> {
  const all = scope.workspaces()
  const name = bareWorkspaceName(said)
  const byTitle = await matchName(said, all)
  if (byTitle.kind === 'one' && byTitle.exact) return byTitle
  const byBareTitle = name === said ? byTitle : await matchName(name, all)
  if (byBareTitle.kind === 'one') return byBareTitle
  if (byTitle.kind === 'one') return byTitle

  const aliases = dialogue.lasting.aliases.filter(([, id]) => all.some(workspace => workspace.id === id))
  const byAlias = await matchName(
    name,
    aliases.map(([title], at) => ({ id: `alias:${at}`, title })),
  )
  const aliased = byAlias.kind === 'one' && aliases.find((_alias, at) => `alias:${at}` === byAlias.id)
  if (aliased) return { ...byAlias, id: aliased[1] }
  if (byBareTitle.kind === 'many') return byBareTitle
  return matchName(
    name,
    all.map(({ id, path }) => ({ id, title: basename(path) })),
  )
}

export function askForWorkspace(talk: Talk, lead: Text) {
  const all = talk.scope.workspaces()
  return listed(talk, { kind: 'workspace', lead, ...among(all), idOf: ({ id }) => id, lineOf: ({ title }) => title })
}

/** Says so, and remembers the name only once that has been heard. */
export function learnAlias(talk: Talk, said: string, { id, title }: Pick<Workspace, 'id' | 'title'>): void {
  const name = brief(bareWorkspaceName(said), MAX_ALIAS_CHARS)
  talk.note(picking.aliasLearned(name, title), () => talk.dialogue.nameWorkspace(name, id))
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
          if (!pointsAtCurrent) dialogue.forNextCall = { unknownWorkspace: { name: words, tool: talk.tool } }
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
  if (unknownWorkspace?.tool === talk.tool) learnAlias(talk, unknownWorkspace.name, workspace)
  return workspace
}
