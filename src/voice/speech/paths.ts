import type { Language } from '../../core/text.ts'
import { SPEECH } from '../../messages/speech.ts'

const LINE_NUMBER = '(?::\\d+(?:[:-]\\d+)?)?'
/** A slash right after Chinese begins a path only if a Latin folder follows: 增/删/改 is a list. */
const START = '(?!(?<=\\p{sc=Han})/(?![\\w.-]+/))(?<![\\w./\\\\~@-])(?:[a-zA-Z]:|file://)?[\\w.~@-]*'
/** Chinese has no spaces, so 从 /a/文档移到/b 里 shows where a path ends only by such a last character. */
const CHINESE_NAME = '\\p{sc=Han}[\\p{sc=Han}\\w-]{0,40}(?: [\\p{sc=Han}\\d]{1,8})?(?<![到至和与为成在或及])'
/** In a sentence, a space belongs to a name only before a capital, as in "Program Files (x86)". */
const LATIN_NAME = '[\\w.@\\[\\]-]+(?:(?<!\\.\\w+) [A-Z\\(][\\w\\(\\)-]*){0,3}'
const NAME = `(?:${CHINESE_NAME}|${LATIN_NAME})`
const FILE_IN_SENTENCE = `${START}(?:[/\\\\]${NAME}){0,20}?[/\\\\](?:${CHINESE_NAME}|[\\w.@\\[\\]-]*(?:(?<=[/\\\\][A-Z][\\w -]*) [A-Z][\\w-]*){0,3})\\.[a-zA-Z]\\w{0,9}(?![\\w/\\\\-]|\\.\\w)`
const PLAIN_PATH = `${START}(?:[/\\\\][\\w.@\\[\\]-]+){2,}`
const PATH = new RegExp(`(?:${FILE_IN_SENTENCE}|${PLAIN_PATH})${LINE_NUMBER}`, 'gu')

/** Inline code that is one path, with a slash in its first word. */
const LONE_PATH = /^(?!.*:\/\/)[^\s/\\]*[/\\][^*?|<>"=]+$/
/** What shows that the words after a space are arguments, as in `./run.sh a/b.js` and `/usr/bin/env node a/b.js`. */
const COMMAND = /\.\w+ |\bbin\/\S+ | [-/~.&]| [a-z]:|^\.\/[^/]+ /i

/** With only a file's name, a command that removes something would be another command. */
const REMOVING = /\b(?:rm|rmdir|del|Remove-Item)(?: +-[\w-]+)* +$/

/** Relative paths up to these lengths are said whole. A folder's own name tells less than a file's. */
const SHORT_FILE = 16
const SHORT_FOLDER = 24
const ON_DISK = /^(?:~|[a-z]:|file:|\/(?:home|Users(?=\/)|root|tmp|var|opt|srv|mnt|Volumes)\/)/
const SOURCE_FILE = /\w\.(?:[jt]sx?|json|md|py)$/

/** Turns paths into file names. It lasts for one answer, to keep two files of one name apart. */
export class FileNames {
  readonly #pathsByName = new Map<string, string>()
  readonly #language: Language

  constructor(language: Language) {
    this.#language = language
  }

  inSentence(text: string): string {
    return text.replace(PATH, (path, at: number) =>
      REMOVING.test(text.slice(Math.max(0, at - 40), at)) ? path : this.#name(path),
    )
  }

  /** Backticks show where a path begins and ends, whatever it holds. */
  inCode(code: string): string {
    return LONE_PATH.test(code) && !COMMAND.test(code) && /[^!-~]/.test(code) ? this.#name(code) : code
  }

  /** Dates, "read/write/delete" and routes such as /api/v1/users are not files, and stay. */
  #name(located: string): string {
    const [, path = '', line, stop = ''] = /^(.*?)(?::(\d+(?:-\d+)?)(?::\d+)?)?(\.*)$/s.exec(located) ?? []
    const parts = path.split(/[/\\]/).filter(Boolean)
    const name = parts.at(-1) ?? ''
    const onDisk = ON_DISK.test(path.replace(/^[A-Z]:/, 'c:'))
    const isFile = /\.[a-z]\w{0,9}$/i.test(name) && !parts.slice(0, -1).some(part => SOURCE_FILE.test(part))
    const isDeep = /^[/.]/.test(path) && parts.length > 3 && !/^\/(?:api|v\d)\//.test(path)
    const isShort = /^(?!\/)[!-~]*$/.test(path) && path.length <= SHORT_FILE
    if (!onDisk && (isFile ? isShort : !isDeep || path.length <= SHORT_FOLDER)) return located

    const first = this.#pathsByName.get(name) ?? path
    this.#pathsByName.set(name, first)
    const isSame = first.endsWith(path) || path.endsWith(first)
    const spoken = isSame && (isFile || parts.length <= 3) ? name : parts.slice(-2).join('/')
    return (line ? SPEECH.fileLine(spoken, line)[this.#language] : spoken) + stop
  }
}
