import { html, raw } from 'hono/html'
import { GROUP_LABELS, GROUPS } from '../../config/index.ts'
import { type Localized, localize } from '../../core/localize.ts'
import { PRODUCT } from '../../core/product.ts'
import type { Language } from '../../core/text.ts'
import { manual } from '../../messages/rest.ts'
import { ROUTES } from '../capabilities/index.ts'
import { type Description, pathFieldsOf } from '../capability.ts'
import { takesJson } from '../openapi.ts'
import { outlineOf } from '../schema.ts'
import { exampleOf } from './examples.ts'

type Words = Localized<typeof manual>

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
details { border-top: 1px solid #8884; padding: .5rem 0 }
summary { cursor: pointer }
summary b { display: inline-block; width: 4.5em }
h3 { font-size: 1em; margin: .8rem 0 .2rem }
pre { white-space: pre-wrap; background: #8882; padding: .6rem; border-radius: 6px; margin: .2rem 0 }
dl, p { margin: .2rem 0 }
dd { margin: 0 0 .3rem 1.5rem }
dt code + code { opacity: .7 }`

function fieldsOf(title: string, names: string[], { input }: Description, language: Language) {
  if (!names[0]) return ''
  const rows = Object.entries(input.properties).flatMap(([name, field]) =>
    names.includes(name)
      ? html`<dt><code>${name}${input.required?.includes(name) ? '*' : ''}</code> <code>${outlineOf(field)}</code></dt>
          <dd>${localize(field, language).description}</dd>`
      : [],
  )
  return html`<h3>${title}</h3><dl>${rows}</dl>`
}

function requestOf(route: Description, words: Words, language: Language) {
  const inPath = pathFieldsOf(route)
  const others = Object.keys(route.input.properties).filter(name => !inPath.includes(name))
  const wholeBody = (what: string) => html`<h3>${words.body}</h3><p>${what}</p>`
  return [
    fieldsOf(words.inPath, inPath, route, language),
    route.bodyField
      ? wholeBody(words.patchBody)
      : fieldsOf(takesJson(route) ? words.inJson : words.inQuery, others, route, language),
    route.rest === 'upload' ? wholeBody(words.uploadBody) : '',
  ]
}

function replyOf({ rest, output }: Description, words: Words): string {
  switch (rest) {
    case 'events':
      return 'text/event-stream'
    case 'download':
      return words.bytes
    case 'page':
      return 'text/html'
    case 'chat':
    case 'document':
      return outlineOf(output)
    default:
      return `{ok: true, data: ${outlineOf(output)}, timestamp}`
  }
}

/** One page with no script and nothing to fetch, so it works offline. */
export function docsPage(base: string, language: Language) {
  const words = localize(manual, language)
  const sectionOf = (route: (typeof ROUTES)[number]) => html`<details id="${route.id}">
    <summary><b>${route.method}</b><code>${route.path}</code> ${route.summary[language]}</summary>
    ${requestOf(route, words, language)}
    <h3>${words.example}</h3>
    <pre class="example">${exampleOf(route)}</pre>
    <h3>${words.reply}</h3>
    <pre>${replyOf(route, words)}</pre>
  </details>`
  const groups = GROUPS.map(
    group => html`<h2>${GROUP_LABELS[group][language]}</h2>
      ${ROUTES.filter(route => route.group === group).map(sectionOf)}`,
  )
  return html`<!doctype html>
    <html lang="${language}">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <title>${PRODUCT.name} REST API</title>
      <style>${raw(STYLE)}</style>
      <h1>${PRODUCT.name} REST API</h1>
      <p>${words.variables}</p>
      <pre>API=${base}
KEY=…</pre>
      <p>${words.placeholders}</p>
      <p>${words.failureReply} <code>{ok: false, error, code, timestamp}</code></p>
      <p>${words.openAiBase} <code>${base}/openai</code></p>
      <p><a href="openapi.json">openapi.json</a></p>
      ${groups}
    </html>`
}
