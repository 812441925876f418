import { stripVTControlCharacters } from 'node:util'
import type { MarkedToken, Token, Tokens } from 'marked'
import { inSlices } from '../core/slices.ts'
import type { Language } from '../core/text.ts'
import { SPEECH } from '../messages/speech.ts'
import { Chunker, piecesOf } from './speech/chunks.ts'
import { CodeBlocks } from './speech/code.ts'
import { speakHtml } from './speech/html.ts'
import { speakInline } from './speech/inline.ts'
import { decodeEntities, Shortener } from './speech/words.ts'

export { type Lead, leadOf } from './speech/lead.ts'

export interface SpeechOptions {
  /** Of the words that we add. The answer's own words are never translated. */
  language?: Language
  /** Reads every code block as written, however long. */
  fullCode?: boolean
}

/** What the blocks of one answer are spoken with. */
interface Voice {
  language: Language
  code: CodeBlocks
  inline(markdown: string): string
  html(markup: string): string
}

/** Markdown as plain sentences to be read aloud, one block to a line. */
export async function toSpeech(markdown: string, { language = 'zh', fullCode }: SpeechOptions = {}): Promise<string> {
  const shortener = new Shortener(language)
  const { lines, code, hasProse } = await speakProse(markdown, shortener)
  const restored = function* () {
    for (const line of lines) yield* code.restore(line, shortener, fullCode || !hasProse)
  }
  const sentences: string[] = []
  await inSlices(restored(), raw => {
    const line = raw.replace(/\s+/g, ' ').trim()
    if (line !== '') sentences.push(withStop(line, language))
  })
  // Xiaozhi deletes newlines, which would leave "Done.Next" without this space.
  return sentences.join('\n').replace(/(?<=[!-~])\n/g, '\n ')
}

/** Whether `toSpeech` only announces some code, which `fullCode` would read. An answer that is all code is read. */
export async function skipsCode(markdown: string): Promise<boolean> {
  const { code, hasProse } = await speakProse(markdown, new Shortener('en'))
  return hasProse && code.hasLong
}

/** The spoken lines of an answer, with a placeholder for each code block. */
async function speakProse(markdown: string, shortener: Shortener) {
  const { Lexer, Tokenizer } = await import('marked')
  const tokenizer = new Tokenizer()
  // The parser's bare links run on into the Chinese that follows them.
  tokenizer.url = () => undefined
  const lexer = new Lexer({ gfm: true, tokenizer })

  const code = new CodeBlocks()
  const chunker = new Chunker(code)
  await inSlices(linesOf(markdown), line => chunker.add(stripVTControlCharacters(line).replace(/[^\P{Cc}\t]/gu, ' ')))
  // All blocks come first, because a link may be defined after its use.
  const blocks: Token[] = []
  await inSlices(chunker.finish(), chunk => blocks.push(...lexer.blockTokens(chunk, [])))

  const { language } = shortener
  const holdPre = (pre: string) => `\n${code.hold(decodeEntities(pre.replace(/<[^<>]*>/g, '')).split('\n'))}\n`
  const voice: Voice = {
    language,
    code,
    inline: text =>
      [...piecesOf(text.replace(/<sup>\[\^?\d+\]<\/sup>/g, ''))]
        .map(piece => shortener.shorten(speakInline(lexer.inlineTokens(piece), piece, shortener, chunker.footnotes)))
        .join(''),
    html: markup =>
      shortener.shorten(decodeEntities(speakHtml(markup.replace(/<pre\b.*?<\/pre>/gs, holdPre), language))),
  }
  const lines: string[] = []
  await inSlices(speakBlocks(blocks, voice), block => lines.push(...block.split('\n')))
  return { lines, code, hasProse: lines.some(CodeBlocks.hasProse) }
}

function* linesOf(markdown: string): Generator<string> {
  for (const [, line = ''] of markdown.matchAll(/\ufeff?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (line === '') yield line
    else yield* piecesOf(line)
  }
}

/** Xiaozhi deletes newlines, so a line with no stop would run into the next. */
function withStop(line: string, language: Language): string {
  if (/[。！？；：….!?;:][”’"'）)]?$/.test(line)) return line
  return line.replace(/[，、,]$/, '') + SPEECH.stop[language]
}

function* speakBlocks(tokens: Token[], voice: Voice): Generator<string> {
  const { language, code, inline, html } = voice
  for (const token of tokens as MarkedToken[]) {
    switch (token.type) {
      case 'heading':
      case 'paragraph':
      case 'text':
        yield inline(token.text)
        break
      case 'code':
        yield code.hold(token.text.split('\n'))
        break
      case 'blockquote':
        yield* speakBlocks(token.tokens, voice)
        break
      case 'list':
        for (const [at, item] of token.items.entries()) {
          const number = token.ordered ? SPEECH.listNumber(Number(token.start) + at)[language] : ''
          const state = item.task ? (item.checked ? SPEECH.done : SPEECH.notDone)[language] : ''
          const text = [...speakBlocks(item.tokens, voice)].join('\n').trimStart()
          yield number + state + (item.task ? text.replace(/^\[[ x]\] /i, '') : text)
        }
        break
      case 'table':
        yield* speakTable(token, voice)
        break
      case 'html':
        // Markdown often follows a tag with no blank line between.
        yield inline(html(token.raw).replace(/^[ \t]*(?:#{1,6}|[-*]) /gm, ''))
        break
      case 'def':
        // "[注意]: 不要删除" only looks like the definition of a link.
        if (!/^(?:[a-z]+:|[./#])/i.test(token.href)) yield html(token.raw)
    }
  }
}

/** Rows are split here because the parser cuts at a bar inside code, and drops the cells that a row has too many. */
function* speakTable({ raw }: Tokens.Table, { inline, language }: Voice): Generator<string> {
  const comma = SPEECH.comma[language]
  const cellsOf = (row: string) =>
    row
      .replace(/`[^`]*`/g, code => code.replace(/\\?\|/g, '\\|'))
      .replace(/^\s*\|/, '')
      .split(/(?<!\\)\|/)
      .map(cell => inline(cell.replaceAll('\\|', '|').trim()).trim().replaceAll('\n', comma))
  const [header = '', , ...rows] = raw.trim().split('\n')
  const names = cellsOf(header)
  if (rows.length === 0) yield names.filter(Boolean).join(comma)
  for (const row of rows) {
    const cells = cellsOf(row).map((text, at) => (text && names[at] ? SPEECH.cell(names[at], text)[language] : text))
    yield cells.filter(Boolean).join(comma)
  }
}
