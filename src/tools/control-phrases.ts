import { isSpeaker } from '../core/caller.ts'
import type { Decision } from '../dshapi/capabilities/requests.ts'
import { needOf } from '../dshapi/invoker.ts'
import {
  agreement,
  type Control,
  controlPhrase,
  earlierQuestion,
  exactOption,
  pinIn,
} from '../voice/understand/index.ts'
import type { Action } from './calling/definition.ts'
import { acceptsOffer, history } from './history.ts'
import { answer } from './questions.ts'
import { notify } from './sessions.ts'
import { status } from './status.ts'
import { cancel } from './stopping.ts'
import { ASKED_FOR_PIN, isPlan, nextQuestion } from './talking/asking.ts'
import { labelsOf } from './talking/choices.ts'
import type { Naming } from './talking/find-session.ts'
import type { AnswerArgs } from './talking/requests.ts'
import type { Agreed, Said, Talk } from './talking/talk.ts'

/** Runs another action for this call, behind that action's own gate. */
export function runInstead<A>(talk: Talk, action: Action<A>, args: A): Promise<Said> {
  talk.scope.demand(needOf(action.capabilities[0]))
  return action.run(talk, args)
}

interface Given extends Naming, Agreed {
  readonly prompt: string
}

type Run = (talk: Talk, naming: Naming, agreed: Agreed) => Promise<Said>

const ACTIONS: Record<Exclude<Control, 'allow' | 'reject'>, Run> = {
  stop: (talk, naming) => runInstead(talk, cancel, naming),
  'stop-all': (talk, naming, { confirm }) => runInstead(talk, cancel, { ...naming, what: 'all', confirm }),
  withdraw: (talk, naming) => runInstead(talk, cancel, { ...naming, what: 'queued' }),
  status: talk => runInstead(talk, status, {}),
  dismiss: (talk, naming) => runInstead(talk, status, { ...naming, dismiss: true }),
  'read-on': talk => runInstead(talk, history, { page: 'next' }),
  again: talk => runInstead(talk, history, { page: 'again' }),
  'call-me': (talk, naming) => runInstead(talk, notify, naming),
}

/** The answer that a whole prompt is to the request that was just read out. */
function answerIn(talk: Talk, prompt: string, decision: Decision | undefined): AnswerArgs | undefined {
  const { scope, dialogue } = talk
  const request = scope.pending().find(({ id }) => id === dialogue.asking?.id)
  const question = request && nextQuestion(talk, request)
  const pin = pinIn(prompt)
  // Words that hold a PIN never go to the agent, even when the request that they were for has closed.
  if (pin && (decision || request?.kind === 'approval' || dialogue.steps.get(ASKED_FOR_PIN))) {
    return { pin, decision: question && question.intent?.kind !== 'approval' ? undefined : 'allow' }
  }
  const takesDecision = question ? question.intent?.approve : scope.pending()[0]
  if (decision && takesDecision) return { decision }
  if (!question || dialogue.asking?.current !== dialogue.current) return undefined
  const fits = isPlan(question)
    ? agreement(prompt) === 'yes'
    : (exactOption(prompt, labelsOf(question)) ?? earlierQuestion(prompt))
  return fits ? { choice: prompt } : undefined
}

/** Some voice models send everything to `dsh_say`. Where the whole prompt is meant for the speaker, this does it. */
export function runControlPhrase(talk: Talk, given: Given): Promise<Said> | undefined {
  if (!isSpeaker(talk.scope.caller)) return undefined
  const { prompt, id, workspaceId, confirm, pin } = given
  const control = !id && !workspaceId && acceptsOffer(talk, prompt) ? 'read-on' : controlPhrase(prompt)
  if (control && control !== 'allow' && control !== 'reject')
    return ACTIONS[control](talk, { id, workspaceId }, { confirm })
  const args = answerIn(talk, prompt, control)
  return args && runInstead(talk, answer, { id, workspaceId, pin, ...args })
}
