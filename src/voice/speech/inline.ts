import type { MarkedToken, Token } from 'marked'
import { SPEECH } from '../../messages/speech.ts'
import { announceImage, speakHtml } from './html.ts'
import { decodeEntities, type Shortener } from './words.ts'

/** Bold beside Chinese punctuation, as in **注意：**这里, is not bold to the parser. Powers and globs keep theirs. */
const STRAY_BOLD = /(?<![\w/)*])\*{2,3}(?![/*])|(?<![/*])\*{2,3}(?![\w/(*])/g

/** Whether the marks around a token belong to the words: x*y*z, 长*宽*高, __init__ and 3~5 到 7~9. */
function isLiteral({ type, raw }: Token, before: string, after: string): boolean {
  if (type === 'del') return !raw.startsWith('~~')
  if (raw.startsWith('_')) return /^__[a-z_]+__$/.test(raw)
  if (type === 'strong' && /\p{sc=Han}/u.test(raw)) return false
  if (/[\w/)\]]$/.test(before) && (type === 'em' || /^[\w/(]/.test(after))) return true
  if (/^\*+[./]/.test(raw) && /^[\w./]/.test(after)) return true
  return type === 'em' && raw.length <= 4 && /^\p{sc=Han}{2}$/u.test(before.slice(-1) + after.slice(0, 1))
}

/** Speaks the tokens of one run of text, `source`. */
export function speakInline(tokens: Token[], source: string, shortener: Shortener, footnotes: Set<string>): string {
  const { language } = shortener
  const inner = (children: Token[]) => speakInline(children, source, shortener, footnotes)
  const struck = (text: string) => SPEECH.struckStart[language] + text + SPEECH.struckEnd[language]
  const pairedBold = source.split('**').length % 2 === 1

  const speak = (token: MarkedToken, at: number): string => {
    switch (token.type) {
      case 'em':
      case 'strong':
      case 'del': {
        const text = inner(token.tokens)
        if (!isLiteral(token, tokens[at - 1]?.raw ?? '', tokens[at + 1]?.raw ?? '')) {
          return token.type === 'del' ? struck(text) : text
        }
        const mark = token.raw.slice(0, token.type === 'strong' ? 2 : 1)
        return mark + text + mark
      }
      case 'codespan':
        return shortener.fileNames.inCode(token.text)
      case 'link':
        // handlers[name](event) is code that only looks like a link.
        if (/\w$/.test(tokens[at - 1]?.raw ?? '') && !/[/.#]/.test(token.href)) return token.raw
        return inner(token.tokens) || token.href
      case 'image':
        return announceImage(language, token.text)
      case 'html':
        return speakHtml(token.raw, language, source)
      case 'br':
        return '\n'
      case 'escape':
        // In C:\app\.env the backslash is part of the path.
        return /\\[^\s\\]+$/.test(tokens[at - 1]?.raw ?? '') ? token.raw : token.text
      default:
        return decodeEntities(pairedBold ? token.raw.replace(STRAY_BOLD, '') : token.raw)
          .replace(/\[\^([^\]\s]+)\]/g, (mark, name) => (/^\d+$/.test(name) || footnotes.has(name) ? '' : mark))
          .replace(/~~([^~]+)~~/g, (_, text) => struck(text))
          .replace(/^\[!(?:note|tip|important|warning|caution)\]/i, SPEECH.alert[language])
    }
  }
  return (tokens as MarkedToken[]).map(speak).join('')
}
