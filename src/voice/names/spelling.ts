import { digitsOf, NUMERAL } from '../numbers.ts'

/** Text past this length takes part in exact matches only. */
export const LONGEST_NAME = 300

/** A Chinese character, a word, or a number however it is written. */
export interface Token {
  text: string
  /** A number's value. */
  digits?: string
  /** A dot joins it to the word before, as in a file's name. */
  afterDot?: boolean
}

/** Symbols that are spoken, and the ways they come back from speech recognition. */
const SPOKEN_SYMBOLS: [RegExp, string][] = [
  [/(?<![a-z])([cf])(?:#| ?(?:sharp|井[号號]?))/g, '$1sharp '],
  [/(?<![a-z])([cg])(?: ?(?:\+\+|加加|plus ?plus)|pp(?![a-z]))/g, '$1plusplus '],
  [/(?<=[a-z]) ?(?:[点點]|\bdot\b) ?(?=[a-z])/g, '.'],
  [/^(?:[点點]|dot\b) ?(?=[a-z])/g, ''],
  [/(?<=[a-z] ?)(?:[点點杠]|[横橫斜]杠|下[划劃][线線]|\b(?:dot|dash|underscore|slash)\b)(?= ?[a-z\d])/g, ' '],
  [/百分之|井[号號]|(?<=[a-z])['’](?=[a-z])|(?<=\d),(?=\d{3}(?!\d))/g, ''],
  [/(?<![a-z] ?)(?:dot|[点點]) ?(?=net\b)/g, ''],
  [/(?<=月 ?[\d一二三四五六七八九十]{1,3} ?)[号號]/g, '日'],
  [/(?<=[a-z]{4})is(?=e|ing|ation)/g, 'iz'],
  // Model names write 3.5 as 3-5.
  [/(?<=[a-z]-\d)-(?=\d(?!\d))/g, '.'],
]

const TOKEN = new RegExp(
  // The 一 that ends a word such as 统一 does not join a number after it.
  `((?<=[统統唯同逐单單之])一|${NUMERAL})|[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]|` +
    '[[\\p{L}\\p{M}]--[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{Variation_Selector}\\p{Me}]]+',
  'gv',
)

/** Without differences of case, width and accents. */
export function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]|\p{Cf}/gu, '')
    .normalize('NFC')
    .toLowerCase()
}

export function tokensOf(text: string): Token[] {
  let spelled = plain(text.slice(0, LONGEST_NAME)).slice(0, LONGEST_NAME).replace(/\s+/g, ' ')
  for (const [pattern, replacement] of SPOKEN_SYMBOLS) spelled = spelled.replace(pattern, replacement)
  const tokens: Token[] = []
  for (let found = TOKEN.exec(spelled); found; found = TOKEN.exec(spelled)) {
    const afterDot = spelled[found.index - 1] === '.' && /[a-z]/.test(spelled[found.index - 2] ?? '')
    tokens.push({ text: found[0], digits: found[1] && digitsOf(found[1]), afterDot })
  }
  return tokens
}

/** Equal for names that differ only in case, spacing, punctuation and the writing of numbers. */
export function normalised(tokens: Token[]): string {
  return tokens.map(({ text, digits }) => (digits ? `${digits} ` : text)).join('')
}
