const URL_PATTERN =
  /\b(?:https?|wss?|ftp):\/\/(?:[^\s/@]{1,200}@)?([\w.:[\]-]*[\w\]])(?:[/?#][\w\-.~:/?#@!$&*+,;=%]*(?<![.,;:!?]))?/gi
const PATH = /(?<![\w./\\~@-])(?:[a-z]:|file:\/\/)?[\w.~@-]*(?:[/\\][\w.@[\]-]+){2,}(?::\d+(?:[:-]\d+)?)?/gi
const UUID = /\b([\da-f]{8})(?:-[\da-f]{4}){3}-[\da-f]{12}\b/gi
const HASH = /\b(?=\d*[a-f])(?=[a-f]*\d)([\da-f]{7})[\da-f]{9,}\b/gi
const ENCODED = /(?<![\w+/])(?=[a-z+/]*\d)(?=[\d+/]*[a-z])[a-z\d+/]{80,}=*/gi
/** Paths up to these lengths are said whole. A folder's own name tells less than a file's. */
const SHORT_FILE = 16
const SHORT_FOLDER = 24

const EMOJI =
  /(?![©®™↔])\p{Extended_Pictographic}|[\p{Emoji_Modifier}\p{Regional_Indicator}✓✗✘]|\u200d|\ufe0f|\u20e3|[\u{e0020}-\u{e007f}]/gu
/** What a mark means when it is all that a cell or a value holds. */
const MARKS: [RegExp, string][] = [
  [/[✅✔✓☑👍]/u, '是'],
  [/[❌❎✖✗✘🚫👎]/u, '否'],
  [/[⚠❗]/u, '注意'],
  [/[⏳⌛🚧🔄]/u, '进行中'],
  [/❓/u, '不确定'],
  [/🔴/u, '红'],
  [/🟡/u, '黄'],
  [/🟢/u, '绿'],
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
    return code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : entity
  })
}

/** Shortens what nobody can listen to. It lasts for one answer, to keep two files of one name apart. */
export class Shortener {
  readonly #pathsByName = new Map<string, string>()

  shorten(text: string): string {
    return withoutEmoji(text)
      .replace(URL_PATTERN, (url, host: string) => (/\/\/.*[/?#]./.test(url) ? `${host} 的链接` : host))
      .replace(PATH, path => this.fileName(path))
      .replace(UUID, '$1')
      .replace(HASH, '$1')
      .replace(ENCODED, '（一长串字符）')
  }

  /** Dates, "read/write/delete" and routes such as /api/v1/users are not files, and stay. */
  fileName(located: string): string {
    const [, path = '', line, stop = ''] = /^(.*?)(?::(\d+(?:-\d+)?)(?::\d+)?)?(\.*)$/s.exec(located) ?? []
    const parts = path.split(/[/\\]/).filter(Boolean)
    const name = parts.at(-1) ?? ''
    const isFile =
      /\.[a-z]\w{0,9}$/i.test(name) && !parts.slice(0, -1).some(part => /\w\.(?:[jt]sx?|json|md|py)$/.test(part))
    const isFolder = /^(?:[/~.]|[a-z]:)/i.test(path) && parts.length > 3 && !/^\/(?:api|v\d)\//.test(path)
    if (path.length <= (isFile ? SHORT_FILE : SHORT_FOLDER) || !(isFile || isFolder)) return located

    const first = this.#pathsByName.get(name) ?? path
    this.#pathsByName.set(name, first)
    const spoken = isFile && (first.endsWith(path) || path.endsWith(first)) ? name : parts.slice(-2).join('/')
    return spoken + (line ? ` 第 ${line} 行` : '') + stop
  }
}

function withoutEmoji(text: string): string {
  return text
    .replace(/(?<=^\s?|[:：]\s?)(?:\p{So}\ufe0f?)+(?=\s?(?:$|[，。；,;]))/gu, marks => {
      const stars = marks.match(/[⭐★]/g)?.length
      return stars ? `${stars} 星` : (MARKS.find(([mark]) => mark.test(marks))?.[1] ?? marks)
    })
    .replace(/[❌❎✗✘]/gu, '（打叉）')
    .replace(/(?<=\S )[✅✔✓]\ufe0f?$/gmu, '（打勾）')
    .replace(/[⏳⌛🚧]/gu, '（进行中）')
    .replace(/➡/gu, '→')
    .replace(EMOJI, '')
}
