// SQLite takes a whole run of Chinese for one word. Here each character is made a word, and a Chinese word is
// searched as a phrase, which finds one of any length.

/** Parts two characters for SQLite, and is taken out again for an excerpt. */
const GAP = '\x1f'
/** A word to SQLite. It stands where punctuation does, so that 发布，隆重 does not hold 布隆. */
const BREAK = '\ue000'
/** Where SQLite shows that a match begins. */
export const MATCH_MARK = '\x02'

const UNSPACED = '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]'
const CHARACTER = new RegExp(UNSPACED, 'u')
const RUN = new RegExp(`${UNSPACED}+`, 'gu')
const PAUSE_BETWEEN = new RegExp(`(?<=${UNSPACED})(?=[，。！？；：、,.!?;:\\n][^\\p{L}\\p{N}]{0,8}${UNSPACED})`, 'gu')
const TERM = new RegExp(`${UNSPACED}+|[[\\p{L}\\p{N}\\p{M}]--${UNSPACED}]+`, 'gv')
/** Up to 2,000 characters that end at a pause, so that no word is cut. */
const PASSAGE = /[\s\S]{1,2000}(?:[\s。，]|$)|[\s\S]{1,2000}/gu

const LONGEST_QUERY = 200
/** From this length on, a word also finds longer ones: "postgres" finds "postgresql". */
const SHORTEST_PREFIX = 4
/** How much an excerpt holds before and after the start of a match. */
const AROUND = { chinese: [15, 35], latin: [40, 90] } as const

const spaced = (text: string) => text.replace(RUN, run => `${GAP}${[...run].join(GAP)}${GAP}`)

/** The text as it is stored. Text that is added at its end leaves all but the last passage as they were. */
export function* passagesOf(text: string): Generator<string> {
  for (const [passage] of text.matchAll(PASSAGE)) {
    yield spaced(passage.replace(/[^\P{Cc}\n]|\ue000/gu, ' ').replace(PAUSE_BETWEEN, BREAK))
  }
}

/** FTS5 queries that a session must all match. They hold only letters and digits of the words, and so no syntax. */
export function queriesOf(words: string): string[] {
  const terms = words.slice(0, LONGEST_QUERY).normalize('NFKC').match(TERM) ?? []
  const isLatin = (term = '') => /^[a-z]+$/i.test(term)
  const queries = terms.map((term, at) => {
    if (!isLatin(term)) return `"${spaced(term)}"`
    // Speech recognition writes WebSocket as two words.
    const [before, after] = [terms[at - 1], terms[at + 1]]
    const spellings = [term, isLatin(before) && before + term, isLatin(after) && term + after]
    return spellings.flatMap(word => (word ? `"${word}"${word.length < SHORTEST_PREFIX ? '' : '*'}` : [])).join(' OR ')
  })
  return [...new Set(queries)]
}

/** A stored passage as it was written, with its match marks. */
export function restored(passage: string): string {
  return passage.replaceAll(GAP, '').replaceAll(BREAK, '')
}

/** The words around the first match, within its sentence, on one line. */
export function excerptOf(marked: string): string {
  const at = marked.indexOf(MATCH_MARK)
  const text = marked.replaceAll(MATCH_MARK, '')
  const [before, after] = AROUND[CHARACTER.test(text.slice(Math.max(0, at - 20), at + 20)) ? 'chinese' : 'latin']
  const sentenceEnd = /[。！？\n]|[.!?]\s/
  const lead = text.slice(0, at).split(sentenceEnd).at(-1) ?? ''
  const [tail = ''] = text.slice(at).split(sentenceEnd)
  const start = lead.length > before ? `…${lead.slice(-before).replace(/^[\w\udc00-\udfff]+/, '')}` : lead
  const end = tail.length > after ? `${tail.slice(0, after).replace(/(?<=\W)\w+$|[\ud800-\udbff]$/, '')}…` : tail
  return (start + end)
    .replace(/`|\*\*|^\s*(?:[#>*-]+\s)+/g, '')
    .replace(/\s+/g, ' ')
    .trim()
}
