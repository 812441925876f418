import { cutPage } from '../paging.ts'

/** The parser takes more than linear time on some input, so it only ever sees this much. */
const CHUNK = 2000
const LINE = { maxChars: 1000, maxBytes: Number.POSITIVE_INFINITY }

const FENCE = /^([ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))\s*([\w#+-]{0,20})/
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){8,}/

export function announceCode(language = ''): string {
  return /^(?:|text|txt|plain|plaintext|log|output)$/i.test(language)
    ? '（这里有一段代码或输出，已略过）'
    : `（这里有一段 ${language} 代码，已略过）`
}

/** Pieces of bounded length that end at pauses. */
export function* piecesOf(text: string): Generator<string> {
  for (let from = 0; from < text.length; ) {
    const end = text.length - from > LINE.maxChars ? cutPage(text, from, LINE) : text.length
    yield text.slice(from, end)
    from = end
  }
}

/** Gathers lines into chunks of Markdown that each parse alone, with fenced code already announced. */
export class Chunker {
  readonly #chunks: string[] = []
  #chunk = ''
  #size = 0
  #previous = ''
  #fence: { marker: string; quoted: boolean } | undefined
  /** The first two lines of the table in progress, which its next chunk needs again. */
  #tableHead = ''
  /** The chunk began inside a list item, whose indentation would now read as code. */
  #orphaned = false

  add(line: string): void {
    if (this.#fence && (!this.#fence.quoted || line.trimStart().startsWith('>'))) {
      const bare = line.replace(/^[\s>]+/, '').trimEnd()
      if (bare.startsWith(this.#fence.marker) && /^(?:`+|~+)$/.test(bare)) this.#fence = undefined
      return
    }
    const [, prefix = '', marker, language] = FENCE.exec(line) ?? []
    this.#fence = marker ? { marker, quoted: prefix.includes('>') } : undefined
    if (marker) for (const part of ['', prefix + announceCode(language), '']) this.#append(part)
    else this.#append(line.replace(DEEP_NESTING, ''))
  }

  finish(): string[] {
    return [...this.#chunks, this.#chunk]
  }

  #append(line: string): void {
    const indented = /^\s/.test(line)
    const startsBlock = this.#previous.trim() === '' && line !== '' && !indented
    const isRule = TABLE_RULE.test(line)
    if (line.trim() === '') this.#tableHead = ''
    // The parser pads every row to the width of the header.
    this.#size += Math.max(line.length + 1, this.#tableHead.length / 8)
    if (this.#size > (startsBlock ? CHUNK / 2 : isRule ? CHUNK * 2 : CHUNK)) {
      this.#chunks.push(this.#chunk)
      this.#chunk = this.#tableHead
      this.#size = line.length
      this.#orphaned = true
    }
    if (line !== '' && !indented) this.#orphaned = false
    this.#chunk += `${this.#orphaned ? line.trimStart() : line}\n`
    if (isRule && this.#previous.includes('|')) this.#tableHead = `${this.#previous}\n${line}\n`
    this.#previous = line
  }
}
