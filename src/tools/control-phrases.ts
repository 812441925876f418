import { isSpeaker } from '../core/caller.ts'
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
import { history } from './history.ts'
import { answer } from './questions.ts'
import { notify } from './sessions.ts'
import { status } from './status.ts'
import { cancel } from './stopping.ts'
import { isPlan, nextQuestion } from './talking/asking.ts'
import { labelsOf } from './talking/choices.ts'
import type { Naming } from './talking/find-session.ts'
import type { Said, Talk } from './talking/talk.ts'

/** Runs another action for this call, behind that action's own gate. */
export function runInstead<A>(talk: Talk, action: Action<A>, args: A): Promise<Said> {
  talk.scope.demand(needOf(action.capabilities[0]))
  return action.run(talk, args)
}

const ACTIONS: Record<Exclude<Control, 'allow' | 'reject'>, (talk: Talk, naming: Naming) => Promise<Said>> = {
  stop: (talk, naming) => runInstead(talk, cancel, naming),
  'stop-all': talk => runInstead(talk, cancel, { what: 'all' }),
  withdraw: (talk, naming) => runInstead(talk, cancel, { ...naming, what: 'queued' }),
  status: talk => runInstead(talk, status, {}),
  dismiss: (talk, naming) => runInstead(talk, status, { ...naming, dismiss: true }),
  'read-on': talk => runInstead(talk, history, { page: 'next' }),
  again: talk => runInstead(talk, history, { page: 'again' }),
  'call-me': (talk, naming) => runInstead(talk, notify, naming),
}

/** The answer that a whole prompt is to the request that was just read out. */
function answerIn(talk: Talk, prompt: string, control: Control | undefined) {
  const { scope, dialogue } = talk
  const request = scope.pending().find(({ id }) => id === dialogue.asking?.id)
  const pin = pinIn(prompt)
  // Words that hold a PIN never go to the agent, even when the request that they were for has closed.
  const wantsPin =
    request?.kind === 'approval' || (control === 'allow' && pin) || dialogue.steps.get('asked for the PIN')
  if (pin && wantsPin) return { decision: 'allow', pin } as const
  const question = request && nextQuestion(talk, request)
  const isDecision = question ? question.intent?.approve : (request ?? scope.pending()[0])
  if (control === 'allow' || control === 'reject') return isDecision ? { decision: control } : undefined
  if (!request || dialogue.asking?.current !== dialogue.current) return undefined
  if (!question) return undefined
  const fits = isPlan(question)
    ? agreement(prompt) === 'yes'
    : (exactOption(prompt, labelsOf(question)) ?? earlierQuestion(prompt))
  return fits ? { choice: prompt } : undefined
}

/** Some voice models send everything to `dsh_say`. Where the whole prompt is meant for the speaker, this does it. */
export function controlIn(talk: Talk, prompt: string, naming: Naming): Promise<Said> | undefined {
  if (!isSpeaker(talk.scope.caller)) return undefined
  const control = controlPhrase(prompt)
  if (control && control !== 'allow' && control !== 'reject') return ACTIONS[control](talk, naming)
  const given = answerIn(talk, prompt, control)
  return given && runInstead(talk, answer, { ...naming, ...given })
}
