import { matchName } from '../names/index.ts'
import { ordinalOf, ordinalsOf } from '../numbers.ts'
import { agreement } from './agreement.ts'
import { AFTER, anyOf, BEFORE, isAsked, LONGEST_PHRASE, politely, recogniser, wordsIn } from './phrases.ts'

const RECOMMENDED_MARK = /\s*[(（](?:recommended|推荐)[)）]\s*$/i
const CHOOSE = anyOf({
  zh: '我?(?:选择?|要|用|按)',
  en: '(?:i |ill |id )?(?:choose|pick|take|use|want|like|go with|select)',
})
const AND = /\s*(?:[、,，;；和跟与]|还有|以及|\b(?:and|plus)\b)\s*/i
const NEGATION =
  /[不别没勿无]|除了|除外|[以之]外|去掉|排除|\b(?:no|not|don['’]?t|never|without|except|but|neither|nor|skip)\b/i
/** What makes a number a place in the list rather than a value. */
const PLACE_MARK = /第|最后|选项|方案|号|#|\b(?:option|number|first|second|third|last)\b|(?:\d(?:st|nd|rd)|th)\b/i

const shortcutIn = recogniser({
  skip: {
    zh: '跳过(?:这一?[题个])?|这一?题跳过|不选了?|全?都不[选要]了?|一个[都也]不[选要]',
    en: 'skip(?: it| this(?: one| question)?)?|none(?: of (?:them|these|the above))?|neither',
  },
  recommended: {
    zh: '我?[选用按要]?(?:你|它)?(?:推荐|默认|建议)的?(?:那个|选项|方案)?来?',
    en: `${CHOOSE}?(?:the |your )?(?:recommended|default|recommendation)(?: one| option)?`,
  },
})

const EVERY_ZH = '(?:其[他它余]的?|别的|剩下的)?(?:全部?|全?都)[要选]上?'
/** Ways to name what is left out of an otherwise full choice. */
const ALL_BUT = [
  `除了?(?<names>.+?)(?:[以之]?外)?[,，]? ?${EVERY_ZH}`,
  `(?:${EVERY_ZH}[,，]? ?)?(?:除了|就?是?不[要选]|去掉|排除)(?<names>.+?)(?:[以之]外)?(?:[,，]? ?${EVERY_ZH})?`,
  `(?<names>.+?)(?:不[要选]|除外|[以之]外的?)[,，]? ?${EVERY_ZH}`,
  '(?<names>.+?)(?:不[要选]|除外)',
  '(?:all|everything)(?: of them)?,? (?:but(?: not)?|except(?: for)?|apart from|other than) (?<names>.+)',
  '(?:not|no|without|except(?: for)?|leave out) (?<names>.+)',
].map(source => new RegExp(`^(?:${BEFORE}[,，]? ?){0,3}?${source}了?(?:[,，]? ?${AFTER}){0,2}[\\s.。!！]*$`, 'i'))

/** A label as it is spoken. */
export function labelOf(label: string): string {
  return label.replace(RECOMMENDED_MARK, '').replaceAll('`', '')
}

export function isRecommended(label: string): boolean {
  return RECOMMENDED_MARK.test(label)
}

/** The one label that was said word for word, perhaps after 选 or "I'll take". */
function labelSaid(said: string, labels: readonly string[]): string | undefined {
  const typed = labels.find(label => label === said.trim())
  if (typed !== undefined) return typed
  // "SQLite 呢？" asks about an option and does not pick it, unless the label itself is a question.
  const words = isAsked(said) && !labels.some(isAsked) ? '' : wordsIn(said)
  const spoken = (label: string) => wordsIn(labelOf(label))
  const framed = (label: string) => politely(`${CHOOSE}?${spoken(label).replace(/[^\p{L}\p{N} ]/gu, '\\$&')}`)
  const same = labels.filter(label => spoken(label) === words)
  const found = same[0] ? same : labels.filter(label => spoken(label) && framed(label).test(words))
  if (words && found.length === 1) return found[0]
  // 对 picks 是, and "no" picks 否.
  const agreed = agreement(said)
  const meaning = labels.filter(label => (label === '否' ? 'no' : agreement(labelOf(label))) === agreed)
  return (agreed === 'yes' || agreed === 'no') && meaning.length === 1 ? meaning[0] : undefined
}

function labelAt(place: number, labels: readonly string[]): string | undefined {
  return labels.at(place > 0 ? place - 1 : place)
}

/** The option that a whole prompt is: its label, or its place said clearly, as in 选第二个. Nothing is guessed. */
export function exactOption(said: string, labels: readonly string[]): string | undefined {
  const place = PLACE_MARK.test(said) && !isAsked(said) ? ordinalOf(said) : undefined
  return labelSaid(said, labels) ?? (place ? labelAt(place, labels) : undefined)
}

/** The labels that one name or some places mean. */
async function labelsNamed(said: string, labels: readonly string[]): Promise<string[] | undefined> {
  const exact = labelSaid(said, labels)
  if (exact !== undefined) return [exact]
  const items = labels.map((label, at) => ({ id: `option:${at}`, title: labelOf(label) }))
  const match = await matchName(said, items)
  const named = match.kind === 'one' ? labels[items.findIndex(({ id }) => id === match.id)] : undefined
  if (named && match.kind === 'one' && match.exact) return [named]

  const placed = ordinalsOf(said, labels.length)?.map(place => labelAt(place, labels))
  if (placed?.every(label => label !== undefined)) {
    // Among "2 workers" and "4 workers", a bare "two" may be the first or the second.
    return named && named !== placed[0] && !PLACE_MARK.test(said) ? undefined : placed
  }
  if (placed && PLACE_MARK.test(said)) return undefined
  return named && (!NEGATION.test(said) || NEGATION.test(named)) ? [named] : undefined
}

/** The labels that a list of names and places means, if every part of it is understood. */
async function labelsListed(said: string, labels: readonly string[]): Promise<string[] | undefined> {
  const whole = await labelsNamed(said, labels)
  if (whole) return whole
  const parts = said.replace(/全?都[要选][\s吧。.]*$|^(?:both |only |只[要选])/i, '').split(AND)
  const picks = await Promise.all(parts.filter(wordsIn).map(part => labelsNamed(part, labels)))
  return picks[0] && picks.every(pick => pick !== undefined) ? [...new Set(picks.flat())] : undefined
}

/** The labels that a spoken choice means: none for a skip, and undefined unless all of it is understood. */
export async function chooseOptions(
  said: string,
  labels: readonly string[],
  { multiSelect = false }: { multiSelect?: boolean } = {},
): Promise<string[] | undefined> {
  const exact = labelSaid(said, labels)
  if (exact !== undefined) return [exact]
  if (isAsked(said)) return undefined
  const shortcut = shortcutIn(said)
  if (shortcut === 'skip') return []

  const recommended = shortcut === 'recommended' ? labels.filter(isRecommended) : []
  if (!multiSelect) {
    const picks = recommended[0] ? recommended : await labelsNamed(said, labels)
    return picks?.length === 1 ? picks : undefined
  }
  if (recommended[0]) return recommended
  const picks = await labelsListed(said, labels)
  if (picks || said.length > LONGEST_PHRASE) return picks

  const names = ALL_BUT.map(pattern => pattern.exec(said.trim())?.groups?.names).find(Boolean)
  const unwanted = names && !NEGATION.test(names) ? await labelsListed(names, labels) : undefined
  return unwanted && labels.filter(label => !unwanted.includes(label))
}

const PAUSE = '[\\s,，.。!！:：]*'
const WAIT = anyOf({ zh: '等等|等一?下|不对|哎|啊|哦|那个?|请', en: 'wait|hold on|sorry|oh|no|actually|please' })
const EARLIER = anyOf({
  zh: '我?[想要]?(?:把|回到|返回|退回|修?改一?下?)?(?:上一?[道个]?问?题|前一[道个]?问?题|刚才那[道个]?问?题)(?:的答案)?',
  en: `(?:go back to |back to |change |redo |for |on )?(?:the |my )?(?:previous|last) (?:question|answer)
    go back(?=\\s*(?:$|[,.!]|please))`,
})
const CHANGE = anyOf({
  zh: '我?[想要]?(?:[改换][成为选]|修?改一?下|改改|重新?[选答来]一?下?|[选答说]错了|应该是|是什么|改$)',
  en: '(?:change it |make it )?to|make it|should be|again|please',
})
const NUMBERED = anyOf({
  zh: '我?[想要]?(?:(?:回到|返回|修?改一?下?)第.{1,2}?[道个]?问?题|把?第.{1,2}?[道个]?问?题(?:的答案)?(?=[,，]? ?(?:改|换|重新?选|[选答说]错|不要)))',
  en: '(?:go back to|back to|change|redo) (?:(?:the |my )?[a-z]+(?:st|nd|rd|th) (?:question|answer)|question \\w+)',
})
const GOING_BACK = new RegExp(
  `^(?:${WAIT}${PAUSE}){0,3}(?:${EARLIER}|(?<numbered>${NUMBERED}))(?:${PAUSE}${CHANGE}){0,2}${PAUSE}(?<rest>.*)$`,
  'is',
)

/**
 * Whether the words go back to the question before, or to the one at `place`. `rest` is its new answer, or empty if
 * none was given yet.
 */
export function earlierQuestion(said: string): { rest: string; place?: number } | undefined {
  const { rest, numbered } = GOING_BACK.exec(said.trim())?.groups ?? {}
  const number = numbered?.match(/第[^道个问题]+|\w+(?= (?:question|answer))|(?<=question )\w+/i)?.[0]
  if (rest === undefined || /^(?:不用改|不改|没问题|没错|is fine|was fine)/.test(rest)) return undefined
  const answer = /^[吧啊呀。.!！?？]*$/.test(rest) ? '' : rest.replace(/[。.]$/, '')
  return { rest: answer, place: number ? ordinalOf(number) : undefined }
}
