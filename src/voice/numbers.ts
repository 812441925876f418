const HAN_DIGITS: Record<string, number> = {
  ...Object.fromEntries([...'零一二三四五六七八九'].map((char, value) => [char, value])),
  ...{ 〇: 0, 幺: 1, 两: 2, 兩: 2 },
}
const HAN_SCALES: Record<string, number> = { 十: 10, 百: 100, 千: 1e3, 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 }
const ONES = `zero one two three four five six seven eight nine ten
  eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen`.split(/\s+/)
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ')
const PLACES = `first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
  thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth`.split(/\s+/)
const PLACE = new RegExp(
  `\\b(?:(?:(${TENS.join('|')})[ -])?(${PLACES.join('|')})|(${TENS.join('|').replace(/y\b/g, '')})ieth)\\b`,
  'g',
)

const DIGIT = `[${Object.keys(HAN_DIGITS).join('')}]`
const SCALE = `[${Object.keys(HAN_SCALES).join('')}]`
const INTEGER = `(?:(?:\\d+ ?${SCALE}|${DIGIT}|十)(?:${DIGIT}|${SCALE})*|\\d+)`
const WORD = `(?:${[...ONES, ...TENS].join('|')})(?![a-z])`
const ENGLISH = `(?<![a-z])${WORD}(?:[ \\-](?:(?:point |oh |(?<=d )and )?${WORD}|hundred|thousand))*`

/** The source of a pattern for one number in lower-case text: "128", "幺二八", "10 万", "一点三点零", "seventy three". */
export const NUMERAL = `(?:${INTEGER}(?:[.点點]${INTEGER})*|${ENGLISH})`

/** A match of `NUMERAL` in digits, the same however it was spoken or written. */
export function digitsOf(numeral: string): string {
  return numeral
    .split(/[.点點]| point /)
    .map(wholeDigits)
    .join('.')
    .replace(/^0+(?=\d)/, '')
}

/** A number with no point in digits, with any zeros that lead it. */
export function wholeDigits(numeral: string): string {
  return /[a-z]/.test(numeral) ? englishDigits(numeral) : hanDigits(numeral)
}

/** Lower-case text with its English ordinals in digits: "twenty first" becomes "21th", always with that ending. */
export function withOrdinalDigits(text: string): string {
  const tens = (word?: string) => (word ? 20 + 10 * TENS.indexOf(word) : 0)
  return text.replace(PLACE, (_, ten?: string, place = '', roundTen?: string) =>
    roundTen ? `${tens(`${roundTen}y`)}th` : `${tens(ten) + PLACES.indexOf(place) + 1}th`,
  )
}

function hanDigits(text: string): string {
  if (/^\d+$/.test(text)) return text
  const parts = text.match(/\d+|\S/g) ?? []
  if (!parts.some(part => part in HAN_SCALES)) return parts.map(part => HAN_DIGITS[part] ?? part).join('')

  let total = 0
  let digit = 0
  // What a last digit with no scale stands for: 七百三 is 730, but 七百零三 is 703.
  let implied = 1
  for (const part of parts) {
    const scale = HAN_SCALES[part]
    if (scale === undefined) {
      // 三四十 is no single number, so it agrees only with itself.
      if (digit) return text
      digit = HAN_DIGITS[part] ?? Number(part)
      if (!digit) implied = 1
      continue
    }
    const scaled = scale < 1e4 ? 0 : total % scale
    total += (scaled + digit || 1) * scale - scaled
    digit = 0
    implied = scale / 10
  }
  return String(total + digit * implied)
}

function englishDigits(text: string): string {
  // Words that cannot add up are read side by side, as in "twenty twenty four" and "five oh two".
  let before = ''
  let value: number | undefined
  let room = 0
  for (const word of text.split(/[ -](?:and )?/)) {
    if (word === 'hundred' || word === 'thousand') {
      room = word === 'hundred' ? 100 : 1000
      value = (value ?? 0) + ((value ?? 0) % 1000) * (room - 1)
      continue
    }
    const next = TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, ONES.indexOf(word))
    if (next > 0 && next < room) value = (value ?? 0) + next
    else [before, value] = [before + (value ?? ''), next]
    room = next >= 20 ? 10 : 0
  }
  return before + value
}

const LONGEST_CHOICE = 200
const OPENING =
  /^(?:[\s嗯呃啊哦那就我请請是要用]|好的?|[选選](?![项項])[择擇]?|打[开開]|看看?|[个個](?=第)|(?:i(?:['’](?:ll|d))?|let['’]?s|ok(?:ay)?|um|just|please|choose|pick|select|take|want|like|use|open|go with)\b,?)+/
const CLOSING = /(?:[\s吧啊呀啦了呢的]|就?[行好]|就?可以|[谢謝]{2}|please|thanks)+$/
const NOUN = '(?:[那这這][个個]|的?(?:[会會对對][话話]|任[务務]|[选選][项項]|方案|[项項]目|工作[区區]|模型))'
const NOUN_EN = ' (?:one|option|choice|session|task|project|workspace|model)'
const ORDINAL = new RegExp(
  `^(?<mark>倒[数數]第|第|[选選][项項]|方案|[编編序][号號]|#|no\\.?|number|option)? ?(?<numeral>${NUMERAL}) ?` +
    `(?<measure>[个個条條项項种種]|(?<label>[号號]|st|nd|rd|th))?(?: ?${NOUN}|${NOUN_EN})*(?<fromEnd>[ -](?:to|from)[ -](?:last|end)| last)?(?:${NOUN_EN})?$`,
)
const LAST = new RegExp(`^(?:最[后後末]面?的?那?[一1]?[个個条條项項种種]?${NOUN}*|(?:last|final)(?:${NOUN_EN})?)$`)
const ALL =
  /^(?:全部|所有|全|都|全都|(?:全部|所有)的?都)(?:[选選要]上?)?$|^(?:all(?: of (?:them|the above))?|everything)$/
const ALL_COUNTED = new RegExp(
  `^(?:[这這]?|all )(${NUMERAL})(?: ?[个個项項]?全?都[选選要]?|(?<=^all .+)(?: of them)?)$`,
)
const END_RUN = new RegExp(`^(?:(前面?|[头頭]|first)|最?[后後]面?|last) ?(${NUMERAL}) ?[个個条條项項种種]?$`)
const SEPARATOR = /(?:[,、;/&+和跟与與及]|[还還]有|以及|再?加上?|\band\b)+|(?<=[个個项項号號条條])(?=第)/

/** What was said, without the courtesy around the choice. */
function choiceIn(said: string): string {
  if (said.length > LONGEST_CHOICE) return ''
  return said
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^[\s"'“‘「(]+|[\s"'”’」).。!?,]+$/g, '')
    .replace(/(?<=^(?:嗯|呃|好的?)),|,(?=[谢謝]| ?please| ?thanks)|\bthe\b/g, '')
    .replace(OPENING, '')
    .replace(CLOSING, '')
    .replace(/\s+/g, ' ')
}

/**
 * The 1-based place that was said, negative from the end (最后一个 is -1, 倒数第二个 is -2).
 * A bare number of three digits or more, such as "504", is taken for a name.
 */
export function ordinalOf(said: string): number | undefined {
  const text = withOrdinalDigits(choiceIn(said))
  if (LAST.test(text)) return -1
  const { mark, numeral, measure, label, fromEnd } = ORDINAL.exec(text)?.groups ?? {}
  if (!numeral) return undefined
  // 三个 is a count.
  if (measure && !mark && !label) return undefined
  const digits = digitsOf(numeral)
  if (!(mark ? /^[1-9]\d{0,4}$/ : /^[1-9]\d?$/).test(digits)) return undefined
  return mark?.startsWith('倒') || fromEnd ? -Number(digits) : Number(digits)
}

/**
 * The places that were said, in order and each once. With `count`, the number of options, places from the end become
 * positive, and 全部 and 一三 can be read. A place past `count` is returned, for the caller to refuse by name.
 */
export function ordinalsOf(said: string, count?: number): number[] | undefined {
  const text = choiceIn(said)
  const all = ALL_COUNTED.exec(text)?.[1] ?? (/^both(?: of them)?$/.test(text) ? '2' : undefined)
  if (ALL.test(text) || (all && Number(digitsOf(all)) === count)) return count ? span(1, count) : undefined

  const places: number[] = []
  for (const part of text.replace(/都[选選要]$/, '').split(SEPARATOR)) {
    if (part.trim() === '') continue
    const found = placesIn(choiceIn(part), count)
    if (!found) return undefined
    places.push(...found.map(place => (place < 0 && count && -place <= count ? count + 1 + place : place)))
  }
  return places.length > 0 ? [...new Set(places)] : undefined
}

function placesIn(text: string, count?: number): number[] | undefined {
  const [, front, length] = END_RUN.exec(text) ?? []
  const size = length && ordinalOf(length)
  // "The last one" and "the first one" come out right as runs of one.
  if (size) return front ? span(1, size) : span(-size, -1)

  const single = /[a-z]/.test(text) ? ordinalOf(text) : undefined
  if (single) return [single]

  const ends = text.replace(/^[从從]/, '').split(/[到至~]|(?<=\d ?)-|\bto\b/)
  if (ends.length === 2) {
    const [first, last] = ends.map(ordinalOf).map(place => (place === -1 ? count : place))
    return first && last && first > 0 && first < last ? span(first, last) : undefined
  }

  const run = /^第?([1-9一二三四五六七八九]{2,9})[个個项項号號]?$/.exec(text)?.[1]
  if (run) {
    const each = [...run].map(digit => Number(digitsOf(digit)))
    const rising = each.every((place, at) => place > (each[at - 1] ?? 0))
    if (count && rising && Number(each.join('')) > count && Math.max(...each) <= count) return each
    if (/\D/.test(run)) return undefined
  }

  const spaced = text.split(/ |(?<=.)(?=第)/).map(ordinalOf)
  if (spaced.every(place => place !== undefined) && !/[a-z]/.test(text)) return spaced
  const place = ordinalOf(text)
  return place === undefined ? undefined : [place]
}

function span(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, at) => first + at)
}
