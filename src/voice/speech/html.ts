import type { Language } from '../../core/text.ts'
import { SPEECH } from '../../messages/speech.ts'

const BLOCKS = /^(?:p|div|br|hr|h[1-6]|[uod]l|li|d[dt]|table|thead|tbody|tr|details|summary|blockquote|section|center)$/
const INLINES = /^(?:a|b|i|u|em|strong|span|code|kbd|mark|small|sub|ins|font|abbr|picture|source)$/
const TAG = /<(\/?)([a-z][a-z\d]*)(?:\s[^<>]*)?\/?>/g

export function announceImage(language: Language, description = ''): string {
  return (description ? SPEECH.describedImage(description) : SPEECH.image)[language]
}

/** Speaks HTML. `context` is the text around it. What is not HTML, such as the end of List<String>, stays. */
export function speakHtml(html: string, language: Language, context?: string): string {
  return html
    .replace(/<!--.*?-->|<(script|style)\b.*?<\/\1>/gs, '')
    .replace(TAG, (tag, closing: string, name: string) => {
      if (name === 'img') return announceImage(language, /\balt=["']([^"']*)/.exec(tag)?.[1])
      // Inside a sentence, a tag that is never closed is being talked about.
      if (context && !/^[bh]r$/.test(name) && !context.includes(`</${name}>`)) return tag
      if (/^(?:del|s|strike)$/.test(name)) return (closing ? SPEECH.struckEnd : SPEECH.struckStart)[language]
      if (/^t[dh]$/.test(name)) return closing ? SPEECH.comma[language] : ''
      if (name === 'sup') return closing ? '' : '^'
      if (BLOCKS.test(name)) return '\n'
      return INLINES.test(name) ? '' : tag
    })
}
