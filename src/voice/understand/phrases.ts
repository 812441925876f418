/** No phrase is this long, and the bound keeps every pattern cheap. */
export const LONGEST_PHRASE = 120

/** The ways to say one thing: patterns separated by bars, which may run over several lines. */
export interface Phrases {
  readonly zh: string
  readonly en: string
}

/** The source of a pattern for any one of the phrases. An English one ends where a word ends. */
export function anyOf({ zh, en }: Phrases): string {
  const joined = (lines: string) => lines.trim().replace(/\s*\n\s*/g, '|')
  return `(?:${joined(zh)}|(?:${joined(en)})(?![a-z]) ?)`
}

/** Politeness and hesitation, which may stand before or after any phrase. */
export const BEFORE = anyOf({
  zh: '[嗯呃啊哦噢哎喂]|那么?|好[的了吧]?|请|麻烦|帮我|给我|你|小智|先|就|现在|赶紧|马上|快',
  en: 'please|ok|okay|alright|hm+|um|uh|oh|well|hey|so|just|now|(?:can|could|would) you|lets|xiaozhi',
})
export const AFTER = anyOf({
  zh: '[吧啊呀啦呢哈哦嘛呗]|一下|好吗|好不好|谢谢你?',
  en: 'please|thanks|thank you(?: very much)?|(?:right )?now|for me|then',
})

/** Lower case, with no punctuation, and with spaces only between Latin words and numbers. Empty if it is too long. */
export function wordsIn(said: string): string {
  if (said.length > LONGEST_PHRASE) return ''
  return said
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’]/g, '')
    .replace(/[\s,.!?;:。、…~"“”‘「」()—-]+/g, ' ')
    .replace(/(?<=\p{sc=Han}) | (?=\p{sc=Han})/gu, '')
    .trim()
}

/** Whether what `wordsIn` gave is short enough to be a reply, and not a sentence of its own. */
export function isShort(words: string): boolean {
  return words.length <= (/\p{sc=Han}/u.test(words) ? 12 : 40)
}

/** Matches `wordsIn(said)` when it is the source and nothing else but politeness. */
export function politely(source: string): RegExp {
  return new RegExp(`^${BEFORE}{0,4}?(?:${source}) ?${AFTER}{0,4}$`)
}

/** Makes the function that tells which row of a table was said. People repeat themselves, as in 停停停. */
export function recogniser<Meaning extends string>(table: Record<Meaning, Phrases>) {
  const rows = (Object.keys(table) as Meaning[]).map(meaning => ({
    meaning,
    pattern: politely(`(?:${anyOf(table[meaning])}${AFTER}?){1,3}`),
  }))
  return (said: string): Meaning | undefined => {
    const words = wordsIn(said)
    return rows.find(({ pattern }) => pattern.test(words))?.meaning
  }
}

/** Whether the words were asked rather than stated. "批准？" grants nothing. */
export function isAsked(said: string): boolean {
  return /[?？吗呢]|好不好|怎么样|如何|\b(?:(?:can|could|would) you|(?:what|how) about)\b/i.test(said)
}
