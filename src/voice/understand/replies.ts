// Short replies, whose meaning depends on which question was asked last.
import { ordinalOf } from '../numbers.ts'
import { agreement } from './agreement.ts'
import { isAsked, isShort, recogniser, wordsIn } from './phrases.ts'

/** Words that say what a yes or a no is to. */
const ABOUT_WORK =
  /开[始工干]|动手|执行|[做干改办写]|同意|批准|允许|拒绝|方案|计划|\b(?:start|approve|agree|reject|deny|ship|plan|lgtm)/i
const REPLY_MARKS = /^.{0,3}吧$|^不是|[那这]个$|^(?:not )?th(?:e|at) .*one$/
const YES_WITH_VERB =
  /^(?:确[认定](?:删[除掉]?|撤销|重做|添加|修?改|停[止掉]?)|(?:confirm|yes) (?:delete|remove|undo|redo|add|change)(?: it)?)$/
const bareYesIn = recogniser({
  yes: { zh: '要的?|嗯|(?:接着|继续)?听|[念读]', en: 'please(?: do)?' },
})

/** A yes that does not say to what, and so answers the last question that was asked. */
export function isBareYes(said: string): boolean {
  return (bareYesIn(said) !== undefined || agreement(said) === 'yes') && !isAsked(said) && !ABOUT_WORK.test(said)
}

export function isBareNo(said: string): boolean {
  return (agreement(said) === 'no' || /^不[念听读]了$/.test(wordsIn(said))) && !ABOUT_WORK.test(said)
}

/** Yes to a confirmation, also with its verb, as in 确认删除. */
export function confirms(said: string): boolean {
  return agreement(said) === 'yes' || (YES_WITH_VERB.test(wordsIn(said)) && !isAsked(said))
}

/** No to a confirmation or to a choice, as in 先不删了 or 都不是. */
export function declines(said: string): boolean {
  const withVerb = /^(?:先?[不别]\p{sc=Han}{1,2}了|都不[是对要]|none(?: of them)?|neither)$/u.test(wordsIn(said))
  return agreement(said) === 'no' || withVerb
}

/** Whether words that are no clear answer to a question were meant as one all the same, and are no prompt. */
export function soundsLikeReply(said: string): boolean {
  const words = wordsIn(said)
  return isShort(words) && (agreement(said) !== undefined || ordinalOf(said) !== undefined || REPLY_MARKS.test(words))
}

/** A yes, a no or a place in a list: words that could answer any question. */
export function isBareReply(said: string): boolean {
  const agreed = agreement(said)
  return agreed === 'yes' || agreed === 'no' || isBareYes(said) || ordinalOf(said) !== undefined
}
