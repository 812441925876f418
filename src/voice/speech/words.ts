import type { Language, Text } from '../../core/text.ts'
import { MARKS, SPEECH } from '../../messages/speech.ts'
import { FileNames } from './paths.ts'

const URL_PATTERN =
  /\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,200}@)?([\w.:[\]-]*[\w\]])(?:[/?#][\w\-.~:/?#@!$&*+,;=%]*(?<![.,;:!?]))?/gi
const UUID = /\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi
const HASH = /\b(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{9,}\b/gi
const ENCODED = /(?<![\w+/])(?=[a-z+/]*\d)(?=[\d+/]*[a-z])[a-z\d+/]{80,}=*/gi

const EMOJI =
  /(?![©®™↔])\p{Extended_Pictographic}|[\p{Emoji_Modifier}\p{Regional_Indicator}✓✗✘]|\u200d|\ufe0f|\u20e3|[\u{e0020}-\u{e007f}]/gu
/** What a mark means when it is all that a cell or a value holds. */
const LONE_MARKS: [RegExp, Text][] = [
  [/[✅✔✓☑👍]/u, MARKS.yes],
  [/[❌❎✖✗✘🚫👎]/u, MARKS.no],
  [/[⚠❗]/u, MARKS.warning],
  [/[⏳⌛🚧🔄]/u, MARKS.inProgress],
  [/❓/u, MARKS.unsure],
  [/🔴/u, MARKS.red],
  [/🟡/u, MARKS.yellow],
  [/🟢/u, MARKS.green],
]

const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', ensp: ' ', emsp: ' ', middot: '·', bull: '·' },
    ...{ ndash: '–', mdash: '—', hellip: '…', lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', laquo: '«', raquo: '»' },
    ...{ times: '×', divide: '÷', plusmn: '±', minus: '-', le: '≤', ge: '≥', ne: '≠', asymp: '≈', deg: '°' },
    ...{ larr: '←', rarr: '→', copy: '©', reg: '®', trade: '™', yen: '¥', euro: '€', pound: '£', check: '✓' },
  }),
)

export function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d{1,7}|x[\da-f]{1,6})|([a-z]+));/gi, (entity, number?: string, name = '') => {
    if (!number) return ENTITIES.get(name) ?? entity
    const code = Number(`0${number}`)
    return code > 0x10ffff ? entity : code < 0x20 ? ' ' : String.fromCodePoint(code).toWellFormed()
  })
}

/** Shortens what nobody can listen to, in one answer. */
export class Shortener {
  readonly language: Language
  readonly fileNames: FileNames

  constructor(language: Language) {
    this.language = language
    this.fileNames = new FileNames(language)
  }

  shorten(text: string): string {
    const linked = withoutEmoji(text, this.language).replace(URL_PATTERN, (url, host: string) =>
      /\/\/.*[/?#]./.test(url) ? SPEECH.link(host)[this.language] : host,
    )
    return this.fileNames
      .inSentence(linked)
      .replace(UUID, '$1')
      .replace(HASH, '$1')
      .replace(ENCODED, SPEECH.longString[this.language])
  }
}

function withoutEmoji(text: string, language: Language): string {
  return (
    text
      .replace(/(?<=^\s?|[:：]\s?)(?:\p{So}\ufe0f?)+(?=\s?(?:$|[，。；,;]))/gu, marks => {
        const stars = marks.match(/[⭐★]/g)?.length
        const meaning = stars ? MARKS.stars(stars) : LONE_MARKS.find(([mark]) => mark.test(marks))?.[1]
        return meaning?.[language] ?? marks
      })
      // Beside a cross, a tick is no decoration: without it the cross would seem to belong to the words before.
      .replace(/[✅✔✓]/gu, tick => (/[❌❎✖✗✘]/u.test(text) ? MARKS.checkInSentence[language] : tick))
      .replace(/(?<=\S ?)⚠\ufe0f?$/gmu, MARKS.warningInSentence[language])
      .replace(/[❌❎✖✗✘]/gu, MARKS.crossInSentence[language])
      .replace(/(?<=\S )[✅✔✓]\ufe0f?$/gmu, MARKS.checkInSentence[language])
      .replace(/[⏳⌛🚧]/gu, MARKS.inProgressInSentence[language])
      .replace(/➡/gu, '→')
      .replace(EMOJI, '')
  )
}
