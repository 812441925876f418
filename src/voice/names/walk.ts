import { type Phrase, stemOf, type Unit } from './phrase.ts'

/** How far what was said is from the title's own spelling. */
export const LITERAL = 0
const HOMOPHONE = 1
export const ACCENTED = 2

/** Follows what was said along a title, one character, word or number at a time. */
export class Walk {
  saidAt = 0
  titleAt = 0
  distance = LITERAL
  /** How much agrees so far: 1 for a character, less as its sound differs, 2 for a word or a longer number. */
  evidence = 0
  /** Part of a word stood for all of it, as "java" might for "javascript". */
  doubtful = false
  readonly said: Phrase
  title: Phrase

  constructor(said: Phrase) {
    this.said = said
    this.title = said
  }

  restart(saidAt: number, titleAt: number): void {
    this.saidAt = saidAt
    this.titleAt = titleAt
    this.distance = LITERAL
    this.evidence = 0
    this.doubtful = false
  }

  /** Moves on if the next things agree. */
  step(): boolean {
    const said = this.said.units[this.saidAt]
    const written = this.title.units[this.titleAt]
    if (!said || !written) return false

    // Two numbers agree by value or not at all, however alike 四 and 十 sound.
    const spoken = this.said.numerals[this.saidAt]
    const number = spoken && this.title.numerals[this.titleAt]
    if (spoken && number) {
      if (spoken.digits !== number.digits || spoken.start !== this.saidAt || number.start !== this.titleAt) return false
      return this.#advance(
        spoken.end - spoken.start,
        number.end - number.start,
        LITERAL,
        Math.min(2, number.digits.length),
      )
    }
    if ((said.mask & written.mask) === 0) return false
    if (said.stem) return this.#stepWords(said.text, written.text) || this.#stepPartOfWord(said.text, written.text)
    return said === written ? this.#advance(1, 1, LITERAL, 1) : this.#stepSound(said, written)
  }

  #stepSound(said: Unit, written: Unit): boolean {
    let distance = ACCENTED
    let evidence = 0
    for (const heard of said.readings) {
      for (const meant of written.readings) {
        if (heard.folded !== meant.folded) continue
        const same = heard.syllable === meant.syllable
        if (same) distance = HOMOPHONE
        evidence = Math.max(evidence, 0.5 + (same ? 0.25 : 0) + (heard.tone === meant.tone ? 0.25 : 0))
      }
    }
    return evidence > 0 && this.#advance(1, 1, distance, evidence)
  }

  /** Words agree however they are spaced: "web socket" is "websocket". */
  #stepWords(said: string, written: string): boolean {
    if (said.charCodeAt(0) !== written.charCodeAt(0)) return false
    let saidWords = 1
    let titleWords = 1
    while (said !== written) {
      const saidIsShorter = said.length < written.length
      const next = saidIsShorter
        ? this.said.units[this.saidAt + saidWords]
        : this.title.units[this.titleAt + titleWords]
      const [short, long] = saidIsShorter ? [said, written] : [written, said]
      if (!next?.stem || !long.startsWith(short + next.text[0])) {
        const inflected = said[1] === written[1] && stemOf(said) === stemOf(written)
        return inflected && this.#advance(saidWords, titleWords, HOMOPHONE, 2)
      }
      if (saidIsShorter) [said, saidWords] = [said + next.text, saidWords + 1]
      else [written, titleWords] = [written + next.text, titleWords + 1]
    }
    return this.#advance(saidWords, titleWords, LITERAL, said.length > 1 ? 2 : 0.75)
  }

  #stepPartOfWord(said: string, written: string): boolean {
    if (said.length < 4 || said.length >= written.length) return false
    const begins = written.startsWith(said)
    if (!begins && !written.endsWith(said)) return false
    // A long beginning is a usual short form, as "postgres" is. An ending may be the opposite, as in "uninstall".
    this.doubtful ||= !begins || said.length < 6
    return this.#advance(1, 1, ACCENTED, 2)
  }

  #advance(saidUnits: number, titleUnits: number, distance: number, evidence: number): true {
    this.saidAt += saidUnits
    this.titleAt += titleUnits
    this.distance = Math.max(this.distance, distance)
    this.evidence += evidence
    return true
  }
}
