// Runs an action, and lets a short reply to its question back finish it, whichever tool the model gives that reply to.
import type { Arguments } from '../../core/tool.ts'
import { needOf } from '../../dshapi/invoker.ts'
import { confirming as words } from '../../messages/replies/common.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import {
  agreement,
  confirms,
  controlPhrase,
  declines,
  pinIn,
  pointerOf,
  soundsLikeReply,
} from '../../voice/understand/index.ts'
import { matchWorkspace } from '../talking/find-workspace.ts'
import { Ask, type Awaited, after, type Said, type Speech, type Talk } from '../talking/talk.ts'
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
async function rowPicked(talk: Talk, { rowOf, byYes }: Extract<Awaited, { rowOf: string }>, said: string) {
  const offered = talk.dialogue.list(rowOf)
  if (byYes && agreement(said) === 'yes') return '1'
  const place = ordinalOf(said)
  if (place) return Math.abs(place) <= offered.length ? said : undefined
  if (rowOf === 'session' && pointerOf(said)) return said
  if (rowOf !== 'workspace' && rowOf !== 'session') return undefined
  const found = await (rowOf === 'workspace'
    ? matchWorkspace(talk, said)
    : talk.sessionNames.match(said, id => offered.includes(id)))
  return found.kind === 'one' ? found.id : undefined
}

/** What the words add to the call that asked, if they are the answer that it waits for. */
async function argumentsFrom(
  talk: Talk,
  action: Action,
  awaits: Awaited,
  said: string,
): Promise<Arguments | undefined> {
  const control = controlPhrase(said)
  if ('pin' in awaits) return pinIn(said) ? { pin: pinIn(said) } : undefined
  if ('confirm' in awaits) {
    const isYes = control ? awaits.orControls?.includes(control) : confirms(said)
    return isYes ? { confirm: awaits.confirm } : undefined
  }
  const name = (NAMED_BY[awaits.rowOf] ?? ['path']).find(each => each in action.args)
  const value = name && !control && (await rowPicked(talk, awaits, said))
  return name && value ? { [name]: value } : undefined
}

interface Asked<A> {
  readonly talk: Talk
  readonly action: Action<A>
  readonly args: A
  readonly awaits: Awaited
  readonly speech: Speech
}

/** `unclear` are words that were not understood as an answer. Said once more, they count as something else. */
function awaitingReply<A>(asked: Asked<A>, unclear?: string): Speech {
  const { talk, action, args, awaits, speech } = asked
  async function answer(later: Talk, said: string): Promise<Said | undefined> {
    const more = await argumentsFrom(later, action, awaits, said)
    if (more) {
      const fromLastReply = { unknownWorkspace: later.fromLastReply.unknownWorkspace }
      return runAction({ ...later, request: talk.request, fromLastReply }, action, { ...args, ...more })
    }
    const control = controlPhrase(said)
    // A no to a grant is a rejection, which is for the caller of this to carry out.
    if ('pin' in awaits && (control || agreement(said)) && later.scope.pending()[0]) return undefined
    if (control ? control === 'reject' : declines(said)) return { text: later.say(words.declined) }
    if (control || said === unclear || !soundsLikeReply(said)) return undefined
    return after(later, words.unclear, awaitingReply(asked, said))
  }
  function onHeard(): void {
    speech.onHeard?.()
    talk.dialogue.leaveForNextCall({ question: { at: performance.now(), answer } })
  }
  return { ...speech, onHeard }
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
    throw awaits ? new Ask(awaitingReply({ talk, action, args, awaits, speech })) : error
  }
}
