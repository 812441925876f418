// Runs an action, and lets a short reply to its question back finish it, whichever tool the model gives that reply to.
import type { Arguments } from '../../core/tool.ts'
import { needOf } from '../../dshapi/invoker.ts'
import { confirming as words } from '../../messages/replies/common.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import { agreement } from '../../voice/understand/index.ts'
import { matchWorkspace } from '../talking/find-workspace.ts'
import { Ask, type Awaited, type Said, type Talk } from '../talking/talk.ts'
import type { Action } from './definition.ts'

/** The arguments that can name a row of a list. A list of any other kind is one of files. */
const NAMED_BY: Readonly<Record<string, readonly string[]>> = {
  session: ['id', 'sessionId'],
  deleted: ['id'],
  workspace: ['workspaceId', 'id'],
  provider: ['provider'],
  model: ['model'],
  skill: ['skill'],
}

/** The words as an argument's value, if they pick a row of the list that was just read. */
async function rowPicked(talk: Talk, kind: string, said: string): Promise<string | undefined> {
  const offered = talk.dialogue.list(kind)
  if (offered.length === 1 && agreement(said) === 'yes') return '1'
  if (ordinalOf(said)) return said
  if (kind !== 'workspace' && kind !== 'session') return undefined
  const found = await (kind === 'workspace'
    ? matchWorkspace(talk, said)
    : talk.sessionNames.match(said, id => offered.includes(id)))
  return found.kind === 'one' ? found.id : undefined
}

async function argumentsFrom(talk: Talk, action: Action, awaits: Awaited, said: string): Promise<Arguments | false> {
  if ('confirm' in awaits) return agreement(said) === 'yes' && awaits
  const name = (NAMED_BY[awaits.rowOf] ?? ['path']).find(each => each in action.args)
  const value = name && (await rowPicked(talk, awaits.rowOf, said))
  return name && value ? { [name]: value } : false
}

/** Runs an action behind its own gate. */
export async function runAction<A>(talk: Talk, action: Action<A>, args: A): Promise<Said> {
  talk.scope.demand(needOf(action.capabilities[0]))
  try {
    return await action.run(talk, args)
  } catch (error) {
    if (!(error instanceof Ask)) throw error
    // Without `awaits` from here on, an action that only passed the call to this one is not run again as well.
    const { awaits, ...speech } = error.speech
    if (!awaits) throw error
    const finish = async (later: Talk, said: string) => {
      if (agreement(said) === 'no') return { text: later.say(words.declined) }
      const more = await argumentsFrom(later, action, awaits, said)
      return more ? runAction({ ...later, request: talk.request }, action, { ...args, ...more }) : undefined
    }
    const onHeard = () => {
      speech.onHeard?.()
      talk.dialogue.leaveForNextCall({ question: { at: performance.now(), answer: finish } })
    }
    throw new Ask({ ...speech, onHeard })
  }
}
