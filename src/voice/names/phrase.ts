import type { Pronounce, Reading } from './sounds.ts'
import type { Token } from './spelling.ts'

/** A character, a word or a run of digits. */
export interface Unit {
  text: string
  /** Set for a word: what is left without a plural or verb ending. */
  stem: string | undefined
  readings: Reading[]
  /** Hashes of the folded readings. */
  sounds: number[]
  /** Units that share no bit cannot be alike, which settles most comparisons at once. */
  mask: number
}

/** A number that covers `units[start]` up to `units[end]`. Its units stay, because 四 may be a misheard 时. */
export interface Numeral {
  digits: string
  start: number
  end: number
}

export interface Phrase {
  units: Unit[]
  /** By unit. */
  numerals: (Numeral | undefined)[]
  /** The units that follow a dropped particle. */
  gaps: number[]
  /** The units that a dot joins to the one before. */
  dots: number[]
}

/** People add and omit these freely, so names and titles are both compared without them. */
const PARTICLES = new Set('的 嗯 呃 一下 那个 这个 那個 這個 內個 内个 the an and um uh'.split(' '))

const characters = new Map<string, Unit>()

export function hash(text: string): number {
  let value = 0x811c9dc5
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193)
  return (value ^ (value >>> 15)) & 0x3fffffff
}

export function stemOf(word: string): string {
  return word.replace(/(?<=.{4})(?:ing|e[dr]|e|(?<=at)ions?)$|(?<=.{4}|x)es$|(?<=.{2}[^s])(?<!http)s$/, '')
}

function unitOf(text: string, pronounce: Pronounce): Unit {
  const known = characters.get(text)
  if (known) return known
  const isCharacter = /^(?:[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\d]|10)$/u.test(text)
  if (!isCharacter) {
    const stem = /^\d/.test(text) ? undefined : stemOf(text)
    return { text, stem, readings: [], sounds: [], mask: stem ? 1 << 30 : 0 }
  }
  const readings = pronounce('零一二三四五六七八九十'[Number(text)] ?? text)
  const sounds = [...new Set(readings.length > 0 ? readings.map(({ folded }) => hash(folded)) : [hash(text)])]
  const mask = sounds.reduce((bits, sound) => bits | (1 << (sound % 30)), 0)
  const unit = { text, stem: undefined, readings, sounds, mask }
  characters.set(text, unit)
  return unit
}

export function phraseOf(tokens: Token[], pronounce: Pronounce): Phrase {
  const phrase: Phrase = { units: [], numerals: [], gaps: [], dots: [] }
  let dropUntil = 0
  for (const [at, { text, digits, afterDot }] of tokens.entries()) {
    if (PARTICLES.has(text)) dropUntil = at + 1
    else if (text.length === 1 && tokens[at + 1]?.text.length === 1 && PARTICLES.has(text + tokens[at + 1]?.text)) {
      dropUntil = at + 2
    }
    const start = phrase.units.length
    if (at < dropUntil) {
      phrase.gaps.push(start)
      continue
    }
    if (afterDot) phrase.dots.push(start)
    const parts = digits ? (text.match(/[\d.]+|[a-z]+|[^ -]/g) ?? []) : [text]
    const numeral = digits ? { digits, start, end: start + parts.length } : undefined
    for (const part of parts) {
      phrase.units.push(unitOf(part, pronounce))
      phrase.numerals.push(numeral)
    }
  }
  return phrase
}
