import { AFTER, anyOf, BEFORE, isAsked, isShort, LONGEST_PHRASE, wordsIn } from './phrases.ts'

const YES = anyOf({
  zh: `可以[的了]?|[都也]?行的?|(?<!你)好的?|成|ok的|是的?|对的?|没问题|没意见|没错|(?:同意|批准|通过|执行)了?(?:这个|你的)?(?:方案|计划)|同意|批准了?|(?<!你)确[认定]|通过|当然|很好|挺好的?|不错
    (?:开始|直接)(?:[做干写改]|执行|实施|动手)?了?|动手|开工|开干|执行|去?[做干](?=吧)|[这那][么样][做干办来改定]了?|(?<=就)这样
    [按照]照?(?:这个|这样|你说的|你的)?(?:方案|计划)?(?:[做干办来改]|执行)|(?:这个)?(?:方案|计划)(?:可以|没问题|不错)`,
  en: `yes|yeah|yep|yup|sure(?: thing)?|(?<=lets )go|ok|okay|alright|all right|fine|good|great|perfect|absolutely|of course|agreed|i agree|lgtm
    (?:i )?approved?(?: (?:the|this|that|your) plan)?|(?<!you )confirm(?:ed)?|go ahead|go for it|do (?:it|that)|proceed|get started|start|ship it
    (?:that |it |the plan )?(?:sounds|looks) (?:good|fine|great)(?: to me)?|thats (?:fine|good|right)|that works|no problem`,
})
const NO = anyOf({
  zh: '不(?:行|可以|好|对|是|要|用|同意|批准|允许)?了?|别|算了|拒绝|取消|(?:别|不要|不用?)(?:做|干|开始|执行)了?',
  en: 'no|nope|nah|no way|not (?:yet|now)|(?:dont|do not)(?: do (?:it|that)| start)?|reject(?:ed)?|deny|cancel|never mind|i disagree',
})
/** Words that bring a condition or an addition, with or without a pause before them. */
const CONDITION = /但|不过|只是|另外|顺便|只要|前提|除了|\b(?:but|except|though|although|as long as|only if|also)\b/
const REST_IS_FINE =
  /(?:其他|其它|别的|剩下)的?都?(?:可以|行|没问题|同意)|\b(?:otherwise|the rest) (?:is |looks )?(?:fine|good|ok)/
/** Words of agreement, which in a sentence that is not understood may be a yes all the same. */
const AGREEING =
  /同意|批准|没问题|开始|开工|动手|照[办做]|\b(?:approved?|agree|go ahead|proceed|looks good|sounds good)\b/
const AGAINST =
  /[不别甭勿停]|没(?!问题|错|意见)|拒绝|取消|算了|等等|等一?下|慢着|\b(?:no|not|dont|never|stop|wait|hold|reject|deny|cancel)\b/
const DOUBLE_NEGATIVE = /不是不[^是]/
/** A hum may be a yes, or only a sign of listening. */
const HUM = /^(?:[嗯哦噢]+|mm+|mhm|uh huh)$/

/** Whether the words are made of the answer and politeness, with the answer at least once. */
function only(answer: string): (words: string) => boolean {
  const pattern = new RegExp(
    `^(?:${BEFORE}|我){0,3}${answer}(?:(?:${AFTER}|${BEFORE}|我){0,2}${answer}){0,3}${AFTER}{0,3}$`,
  )
  return words => pattern.test(words)
}
const isYes = only(YES)
const isNo = only(NO)

/** Whether anything in the words may be a refusal, however they are put. */
export function soundsAgainst(said: string): boolean {
  return AGAINST.test(said.toLowerCase().replace(/['’]/g, ''))
}

function soundsLikeYes(words: string): boolean {
  return isShort(words) && AGREEING.test(words) && !soundsAgainst(words)
}

/** A plain yes or no; 'unclear' for a yes with a condition or an addition; undefined for anything else. */
export function agreement(said: string): 'yes' | 'no' | 'unclear' | undefined {
  const words = wordsIn(said)
  if (HUM.test(words)) return 'unclear'
  if (DOUBLE_NEGATIVE.test(words)) return undefined
  if (isYes(words)) return isAsked(said) ? 'unclear' : 'yes'
  if (isNo(words) && !isAsked(said)) return 'no'

  const [opening = ''] = said.slice(0, LONGEST_PHRASE).split(/[,.!;，。！；、]|(?<=\p{sc=Han}) /u)
  const [unconditional = ''] = wordsIn(opening).split(CONDITION)
  const beginsWithYes = isYes(unconditional.trim()) || /^(?:yes|yeah|sure|ok|okay|go ahead) /.test(unconditional)
  return beginsWithYes || REST_IS_FINE.test(words) || soundsLikeYes(words) ? 'unclear' : undefined
}
