import { stripVTControlCharacters } from 'node:util'
import type { MarkedToken, Token, Tokens } from 'marked'
import { inSlices } from '../core/slices.ts'
import { announceCode, Chunker, piecesOf } from './speech/chunks.ts'
import { speakHtml } from './speech/html.ts'
import { speakInline } from './speech/inline.ts'
import { decodeEntities, Shortener } from './speech/words.ts'

type Inline = (markdown: string) => string

/** Markdown as plain sentences to be read aloud, one block to a line. */
export async function toSpeech(markdown: string): Promise<string> {
  const { Lexer, Tokenizer } = await import('marked')
  const tokenizer = new Tokenizer()
  // The parser's bare links run on into the Chinese that follows them.
  tokenizer.url = () => undefined
  const lexer = new Lexer({ gfm: true, tokenizer })

  const chunker = new Chunker()
  await inSlices(linesOf(markdown), line => chunker.add(stripVTControlCharacters(line)))
  // All blocks come first, because a link may be defined after its use.
  const blocks: Token[] = []
  await inSlices(chunker.finish(), chunk => blocks.push(...lexer.blockTokens(chunk, [])))

  const shortener = new Shortener()
  const inline: Inline = text =>
    [...piecesOf(text)]
      .map(piece => shortener.shorten(speakInline(lexer.inlineTokens(piece), piece, shortener)))
      .join('')
  const html: Inline = text => shortener.shorten(decodeEntities(speakHtml(text)))

  const lines: string[] = []
  await inSlices(speakBlocks(blocks, inline, html), block => {
    for (const raw of block.split('\n')) {
      const line = raw.replace(/[\s\p{Cc}]+/gu, ' ').trim()
      if (line === '') continue
      const previous = lines.pop()
      if (previous) lines.push(withPause(previous))
      lines.push(line)
    }
  })
  return lines.join('\n')
}

function* linesOf(markdown: string): Generator<string> {
  for (const [, line = ''] of markdown.matchAll(/\ufeff?([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    if (line === '') yield line
    else yield* piecesOf(line)
  }
}

/** A line that ends in no punctuation would run into the next when spoken. */
function withPause(line: string): string {
  if (/[。！？；：，、….!?;:,][”’"'）)]?$/.test(line) || !/\p{sc=Han}/u.test(line)) return line
  return `${line}。`
}

function* speakBlocks(tokens: Token[], inline: Inline, html: Inline): Generator<string> {
  for (const token of tokens as MarkedToken[]) {
    switch (token.type) {
      case 'heading':
      case 'paragraph':
      case 'text':
        yield inline(token.text)
        break
      case 'code':
        yield announceCode()
        break
      case 'blockquote':
        yield* speakBlocks(token.tokens, inline, html)
        break
      case 'list':
        for (const [at, item] of token.items.entries()) {
          const number = token.ordered ? `${Number(token.start) + at}、` : ''
          const state = item.task ? (item.checked ? '已完成：' : '未完成：') : ''
          const text = [...speakBlocks(item.tokens, inline, html)].join('\n').trimStart()
          yield number + state + (item.task ? text.replace(/^\[[ x]\] /i, '') : text)
        }
        break
      case 'table':
        yield* speakTable(token, inline)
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
function* speakTable({ raw }: Tokens.Table, inline: Inline): Generator<string> {
  const cellsOf = (row: string) =>
    row
      .replace(/`[^`]*`/g, code => code.replace(/\\?\|/g, '\\|'))
      .replace(/^\s*\|/, '')
      .split(/(?<!\\)\|/)
      .map(cell => inline(cell.replaceAll('\\|', '|').trim()).trim().replaceAll('\n', '，'))
  const [header = '', , ...rows] = raw.trim().split('\n')
  const names = cellsOf(header)
  if (rows.length === 0) yield names.filter(Boolean).join('，')
  for (const row of rows) {
    const cells = cellsOf(row).map((text, at) => (text && names[at] ? `${names[at]}：${text}` : text))
    yield cells.filter(Boolean).join('，')
  }
}
