import { cutPage } from '../paging.ts'
import type { CodeBlocks } from './code.ts'

/** The parser takes more than linear time on some input, so it only ever sees this much. */
const CHUNK = 2000
const LINE = { maxChars: 1000, maxBytes: Number.POSITIVE_INFINITY }

const FENCE = /^([ \t>]{0,40}(?:(?:[-*+]|\d{1,9}[.)]) +)?)(`{3,}(?=[^`]*$)|~{3,}(?=[^~]*$))\s*([\w#+-]{0,20})/
const TABLE_RULE = /^(?=.*\|)(?=.*-)[\s|:-]+$/
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-*+] |\d{1,9}[.)] )){8,}/
const FOOTNOTE = /^ {0,3}\[\^([^\]\s]+)\]:\s*/

interface Fence {
  marker: string
  /** The list marker or quote marks before it. */
  prefix: string
  language: string
  lines: string[]
}

/** Pieces of bounded length that end at pauses. */
export function* piecesOf(text: string): Generator<string> {
  for (let from = 0; from < text.length; ) {
    const end = text.length - from > LINE.maxChars ? cutPage(text, from, LINE) : text.length
    yield text.slice(from, end)
    from = end
  }
}

/** Gathers lines into chunks of Markdown that each parse alone, with fenced code and footnote labels taken out. */
export class Chunker {
  /** The names of the footnotes that were defined. */
  readonly footnotes = new Set<string>()
  readonly #code: CodeBlocks
  readonly #chunks: string[] = []
  #chunk = ''
  #size = 0
  #previous = ''
  #fence: Fence | undefined
  /** The first two lines of the table in progress, which its next chunk needs again. */
  #tableHead = ''
  /** The chunk began inside a list item, whose indentation would now read as code. */
  #orphaned = false

  constructor(code: CodeBlocks) {
    this.#code = code
  }

  add(line: string): void {
    const fence = this.#fence
    const quoted = fence?.prefix.includes('>')
    if (fence && (!quoted || line.trimStart().startsWith('>'))) {
      const bare = (quoted ? line.replace(/^[\s>]+/, '') : line).trim()
      if (bare.startsWith(fence.marker) && /^(?:`+|~+)$/.test(bare)) this.#closeFence()
      else fence.lines.push(bare)
      return
    }
    this.#closeFence()
    const [, prefix = '', marker, language = ''] = FENCE.exec(line) ?? []
    const footnote = FOOTNOTE.exec(line)?.[1]
    if (footnote) this.footnotes.add(footnote)
    if (marker) this.#fence = { marker, prefix, language, lines: [] }
    else this.#append(line.replace(DEEP_NESTING, '').replace(FOOTNOTE, ''))
  }

  finish(): string[] {
    this.#closeFence()
    return [...this.#chunks, this.#chunk]
  }

  #closeFence(): void {
    if (!this.#fence) return
    const { prefix, lines, language } = this.#fence
    this.#fence = undefined
    for (const part of ['', prefix + this.#code.hold(lines, language), '']) this.#append(part)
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
