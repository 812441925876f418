import { CAPABILITIES, capabilityOf } from '../../src/dshapi/capabilities/index.ts'
import { outlineOf } from '../../src/dshapi/schema.ts'
import { FLAT } from '../../src/tools/flat.ts'
import { GROUPED } from '../../src/tools/grouped.ts'

const code = text => `\`${text.replaceAll('|', '\\|')}\``
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row => `| ${row.join(' | ')} |`).join('\n')
const marked = (names, required = []) => names.map(name => code(required.includes(name) ? `${name}*` : name)).join(', ')
const write = id => (capabilityOf(id).write ? ' **W**' : '')

function groupedRow({ name, steps, args, required }) {
  const does = Object.entries(steps).map(([action, { capabilities }]) => {
    const summary = capabilities.map(id => capabilityOf(id).summary.en).join('; ')
    return `${action && `${code(action)}: `}${summary}${write(capabilities[0])}`
  })
  return [code(name), does.join('<br>'), marked(args, required)]
}

function flatRow({ name, steps, args, required }) {
  const [id] = steps[''].capabilities
  return [code(name), capabilityOf(id).summary.en + write(id), marked(args, required)]
}

function routeRow({ id, method, path, input, output, rest }) {
  const other = { events: 'Event stream', download: 'The bytes', page: 'An HTML page', document: 'OpenAPI 3.0' }
  const fields = Object.keys(input.properties).filter(name => !path.includes(`:${name}`))
  return [code(id), code(`${method} ${path}`), marked(fields, input.required), other[rest] ?? code(outlineOf(output))]
}

export default () => `# Tools and capabilities

<!-- Written by \`npm run build\` from the definitions in src/dshapi and src/tools. -->

\`*\` marks a required argument and **W** a write. [What to say](talking.md) explains how the tools behave.

These arguments mean the same in every tool:

${table(
  ['Argument', 'Meaning'],
  [
    [
      '`id`, `sessionId`, `workspaceId`',
      'A spoken name, an ordinal, a short id or a full id. With no session `id`, the current session',
    ],
    ['`confirm`', 'The code from the first call of a two-step change'],
    ['`page`', '`next` reads on in whatever was last cut; `again` repeats'],
    ['`new`', 'Start a new session for this prompt'],
    ['`wait`', '`false` returns as soon as DSH has the prompt'],
    ['`mode`', '`steer` joins the running turn, where `normal` queues behind it'],
    ['`choice`, `custom`, `decision`', 'Options by ordinal or label; free text; `allow` or `reject`'],
    ['`encoding`', 'Of an upload: `base64`, the default, or `utf8`'],
  ],
)}

## Grouped tools (${GROUPED.length})

The default, \`toolMode: grouped\`. Where a tool has several actions, \`action\` is required.

${table(['Tool', 'Does', 'Arguments'], GROUPED.map(groupedRow))}

## Flat tools (${FLAT.length})

With \`toolMode: flat\` there is one tool per capability. Replies are the same as those of the grouped tools.

${table(['Tool', 'Does', 'Arguments'], FLAT.map(flatRow))}

## REST routes (${CAPABILITIES.length})

Paths are under \`<apiPathPrefix>/v1\`. [REST](rest.md) covers the key, the envelope, streams and uploads.

${table(['Capability', 'Route', 'Query or body', 'Reply'], CAPABILITIES.map(routeRow))}
`
