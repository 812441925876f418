/** One way to pronounce a character. */
export interface Reading {
  syllable: string
  tone: string
  /** The syllable without the distinctions that regional accents lose. */
  folded: string
}

export type Pronounce = (char: string) => Reading[]

const ACCENTS: [RegExp, string][] = [
  [/^([zcs])h/, '$1'],
  [/^[nr](?=[aeiouv])/, 'l'],
  [/([aei])ng$/, '$1n'],
  [/v/, 'u'],
  [/^hu$/, 'fu'],
  [/^hui$/, 'fei'],
  [/^h(?:un|ong)$/, 'fen'],
  [/^hu(?=[ao])/, 'f'],
]

function readingOf(pinyin: string): Reading {
  const syllable = pinyin.replace(/\d/, '').replace('ü', 'v')
  const folded = ACCENTS.reduce((sound, [pattern, merged]) => sound.replace(pattern, merged), syllable)
  return { syllable, tone: pinyin.replace(/\D+/, ''), folded }
}

let loading: Promise<Pronounce> | undefined

/** Loads the dictionary, which knows traditional characters too. */
export function loadPronounce(): Promise<Pronounce> {
  loading ??= import('pinyin-pro').then(
    ({ polyphonic }) =>
      char =>
        polyphonic(char, { type: 'array', toneType: 'num', nonZh: 'removed' }).flat().map(readingOf),
  )
  return loading
}
