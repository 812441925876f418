import { isSpeaker } from '../core/caller.ts'
import {
  agreement,
  type Control,
  controlPhrase,
  earlierQuestion,
  exactOption,
  isBareReply,
  pinIn,
} from '../voice/understand/index.ts'
import { runAction } from './calling/running.ts'
import { history } from './history.ts'
import { answer } from './questions.ts'
import { notify } from './sessions.ts'
import { answerOurQuestion } from './short-replies.ts'
import { status } from './status.ts'
import { cancel } from './stopping.ts'
import { isPlan, nextQuestion } from './talking/asking.ts'
import { labelsOf } from './talking/choices.ts'
import type { Naming } from './talking/find-session.ts'
import type { AnswerArgs } from './talking/requests.ts'
import type { Agreed, Said, Talk } from './talking/talk.ts'

interface Given extends Naming, Agreed {
  readonly prompt: string
}

type Run = (talk: Talk, naming: Naming, agreed: Agreed) => Promise<Said>

const ACTIONS: Record<Exclude<Control, 'allow' | 'reject'>, Run> = {
  stop: (talk, naming) => runAction(talk, cancel, naming),
  'stop-all': (talk, naming, { confirm }) => runAction(talk, cancel, { ...naming, what: 'all', confirm }),
  withdraw: (talk, naming) => runAction(talk, cancel, { ...naming, what: 'queued' }),
  status: talk => runAction(talk, status, {}),
  dismiss: (talk, naming) => runAction(talk, status, { ...naming, dismiss: true }),
  'read-on': talk => runAction(talk, history, { page: 'next' }),
  again: talk => runAction(talk, history, { page: 'again' }),
  'call-me': (talk, naming) => runAction(talk, notify, naming),
}

/** The answer that a whole prompt is to the request that was just read out. */
function answerIn(talk: Talk, prompt: string, control: Control | undefined): AnswerArgs | undefined {
  const { scope, dialogue } = talk
  const { asking } = dialogue
  const request = scope.pending().find(({ id }) => id === asking?.id)
  const question = request && nextQuestion(talk, request)
  const decision = control === 'allow' || control === 'reject' ? control : undefined
  const pin = pinIn(prompt)
  if (pin && (decision || request?.kind === 'approval' || question?.intent?.kind === 'approval')) {
    return { pin, decision: question && question.intent?.kind !== 'approval' ? undefined : 'allow' }
  }
  const takesDecision = question ? question.intent?.approve : scope.pending()[0]
  if (decision && takesDecision) return { decision }
  if (!request || asking?.current !== dialogue.current) return undefined
  const agreed = agreement(prompt)
  // After another question a yes may be for that one's agent. Only a session that waits could not take it as a prompt.
  if (asking?.overtaken && (control || (request.sessionId !== dialogue.current && isBareReply(prompt))))
    return undefined
  if (!question) return !control && (agreed === 'yes' || agreed === 'no') ? { choice: prompt } : undefined
  const fits = isPlan(question)
    ? agreed === 'yes'
    : (exactOption(prompt, labelsOf(question)) ?? earlierQuestion(prompt))
  return fits ? { choice: prompt } : undefined
}

/** Some voice models send everything to `dsh_say`. Where the whole prompt is meant for the speaker, this does it. */
export async function runControlPhrase(talk: Talk, given: Given): Promise<Said | undefined> {
  if (!isSpeaker(talk.scope.caller)) return undefined
  const { prompt, id, workspaceId, confirm, pin } = given
  const control = controlPhrase(prompt)
  const ours = !id && !workspaceId && (await answerOurQuestion(talk, prompt))
  if (ours) return ours
  // An option comes before a control phrase, since it may be called "Stop all" or "Abort".
  const args = answerIn(talk, prompt, control)
  if (args) return runAction(talk, answer, { id, workspaceId, pin, ...args })
  if (!control || control === 'allow' || control === 'reject') return undefined
  return ACTIONS[control](talk, { id, workspaceId }, { confirm })
}
