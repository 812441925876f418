import { html, raw } from 'hono/html'
import { GROUP_LABELS, GROUPS } from '../../config/index.ts'
import { localize } from '../../core/localize.ts'
import { PRODUCT } from '../../core/product.ts'
import type { Language } from '../../core/text.ts'
import { manual } from '../../messages/rest.ts'
import { ROUTES } from '../capabilities/index.ts'
import type { Description } from '../capability.ts'
import { outlineOf } from '../schema.ts'

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.6 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
details { border-top: 1px solid #8884; padding: .5rem 0 }
summary { cursor: pointer }
summary b { display: inline-block; width: 4.5em }
pre { white-space: pre-wrap; background: #8882; padding: .6rem; border-radius: 6px }
td { padding: .1rem 1rem .1rem 0; vertical-align: top }`

function sectionOf({ method, path, summary, input, output, rest }: Description, language: Language) {
  const rows = Object.entries(input.properties).map(
    ([name, field]) => html`<tr>
      <td><code>${name}${input.required?.includes(name) ? '*' : ''}</code></td>
      <td><code>${outlineOf(field)}</code></td>
      <td>${localize(field, language).description}</td>
    </tr>`,
  )
  const other = { events: 'text/event-stream', download: manual.bytes[language], page: 'text/html' }
  const reply = rest === 'events' || rest === 'download' || rest === 'page' ? other[rest] : outlineOf(output)
  return html`<details>
    <summary><b>${method}</b><code>${path}</code> ${summary[language]}</summary>
    <table>${rows}</table>
    <pre>${reply}</pre>
  </details>`
}

/** One page with no script and nothing to fetch, so it works offline. */
export function docsPage(base: string, language: Language) {
  const groups = GROUPS.map(
    group => html`<h2>${GROUP_LABELS[group][language]}</h2>
      ${ROUTES.filter(capability => capability.group === group).map(capability => sectionOf(capability, language))}`,
  )
  return html`<!doctype html>
    <html lang="${language}">
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width" />
      <title>${PRODUCT.name} REST API</title>
      <style>${raw(STYLE)}</style>
      <h1>${PRODUCT.name} REST API</h1>
      <p>${manual.key[language]}</p>
      <pre>curl -H "Authorization: Bearer $API_KEY" ${base}/system/status</pre>
      <p><code>{ok: true, data, timestamp}</code> · <code>{ok: false, error, code, timestamp}</code> ·
        <a href="openapi.json">openapi.json</a></p>
      ${groups}
    </html>`
}
