import { isSpeaker } from '../core/caller.ts'
import { paging } from '../messages/replies/common.ts'
import { REPEAT_MS } from '../voice/recent.ts'
import { isBareNo, isBareYes } from '../voice/understand/index.ts'
import { runAction } from './calling/running.ts'
import { history } from './history.ts'
import type { Said, Talk } from './talking/talk.ts'

/**
 * Acts on words that answer the question with which our last reply ended. Taken for a prompt, or for an answer to
 * the agent, a stray "yes" or "the first one" could start work.
 */
export async function answerOurQuestion(talk: Talk, said: string): Promise<Said | undefined> {
  const { question, offeredAt } = talk.fromLastReply
  const isRecent = (at = -Infinity) => isSpeaker(talk.scope.caller) && talk.startedAt - at <= REPEAT_MS
  if (isRecent(offeredAt) && isBareYes(said)) return runAction(talk, history, { page: 'next' })
  if (isRecent(offeredAt) && !question && isBareNo(said)) return { text: talk.say(paging.declined) }
  return said && isRecent(question?.at) ? question?.answer(talk, said) : undefined
}
