import { SPEECH } from '../../messages/speech.ts'
import type { Shortener } from './words.ts'

/** The longest blocks that are read unasked, in characters. Source code is harder to follow by ear than output. */
const SHORT_OUTPUT = 120
const SHORT_SOURCE = 50
const OUTPUT = /^(?:|text|txt|plain|plaintext|log|output|console)$/i
const BLANK_OR_RULE = /^[\s=_*─━-]*$/

/** The text loses its own control characters before it is parsed, so nothing else looks like this. */
const MARKER = '\x01'

interface Block {
  lines: string[]
  language: string
}

/** Keeps the code blocks of one answer away from the Markdown parser, which sees a placeholder for each. */
export class CodeBlocks {
  readonly #blocks: Block[] = []

  /** Returns the block's placeholder. */
  hold(lines: string[], language = ''): string {
    const count = this.#blocks.push({ lines: lines.filter(line => !BLANK_OR_RULE.test(line)), language })
    return `${MARKER}${count - 1}${MARKER}`
  }

  /** Whether any block is too long to be read unasked. */
  get hasLong(): boolean {
    return !this.#blocks.every(isShort)
  }

  /** Whether the line holds anything but placeholders. */
  static hasProse(line: string): boolean {
    return line.split(MARKER).some((part, at) => at % 2 === 0 && part.trim() !== '')
  }

  /** The line with its blocks put back: long ones are read as written if `whole`, and otherwise only announced. */
  *restore(line: string, shortener: Shortener, whole: boolean): Generator<string> {
    for (const [at, part] of line.split(MARKER).entries()) {
      const block = at % 2 === 1 ? this.#blocks[Number(part)] : undefined
      if (!block) yield part
      else if (whole) yield* block.lines
      else if (isShort(block)) yield* block.lines.map(code => shortener.shorten(code))
      else if (OUTPUT.test(block.language)) yield SPEECH.skippedOutput(block.lines.length)[shortener.language]
      else yield SPEECH.skippedCode(block.lines.length, block.language)[shortener.language]
    }
  }
}

function isShort({ lines, language }: Block): boolean {
  const limit = OUTPUT.test(language) ? SHORT_OUTPUT : SHORT_SOURCE
  return lines.length <= limit && lines.join('').replace(/\s+/g, ' ').length <= limit
}
