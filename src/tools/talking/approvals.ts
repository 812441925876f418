import { brief } from '../../core/brief.ts'
import { isFailure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { Approval } from '../../host/types.ts'
import { answering as words } from '../../messages/replies/questions.ts'
import { holdsPin, pinIn, soundsAgainst } from '../../voice/understand/index.ts'
import { ASKED_FOR_PIN, readRequest } from './asking.ts'
import { decisionIn } from './choices.ts'
import { series } from './describing.ts'
import { type AnswerArgs, sendAnswer } from './requests.ts'
import { Ask, after, type Speech, type Talk } from './talk.ts'

/** A decision carries no words in DSH, so the reason goes in just before it, as a steer. */
async function passReason(talk: Talk, { sessionId }: Approval, reason: string): Promise<Text> {
  const echo = brief(reason, 40)
  try {
    await talk.invoke('conversation.prompt', { id: sessionId, prompt: reason, mode: 'steer', wait: false })
    return words.reasonPassed(echo)
  } catch (error) {
    // Whoever may not instruct this session may still say no to it.
    if (isFailure(error, 'needsApprove', 'groupOff')) return words.notPassed(echo)
    throw error
  }
}

/** Grants or rejects, if the arguments say one of the two and not both. */
export async function decide(talk: Talk, request: Approval, args: AnswerArgs, name: string): Promise<Speech> {
  const said = [args.choice, args.custom].filter(each => each !== undefined)
  const decisions = new Set([args.decision, ...said.map(decisionIn)].filter(each => each !== undefined))
  const reason = series(talk, [...new Set(said.filter(each => !decisionIn(each) && !pinIn(each)))])
  // A model can add the PIN from its history to any words, so the PIN means yes only by itself.
  const isBarePin = !reason && (args.pin !== undefined || said.some(pinIn))
  const [decision = isBarePin ? 'allow' : undefined, contrary] = decisions
  if (!decision || contrary || (decision === 'allow' && soundsAgainst(reason)))
    throw new Ask(after(talk, words.decisionUnclear, await readRequest(talk, request)))

  if (decision === 'allow') {
    // What comes with a grant is not read back, since it may hold the PIN.
    const told = talk.say(words.granted(name), reason && words.extraNotPassed)
    return sendAnswer(talk, request, args, { reply: { decision }, told, isGrant: true })
  }
  talk.dialogue.steps.delete(ASKED_FOR_PIN)
  const passed = reason && (holdsPin(reason) ? words.extraNotPassed : await passReason(talk, request, reason))
  const told = talk.say(words.rejected(name), passed)
  return sendAnswer(talk, request, args, { reply: { decision }, told })
}
