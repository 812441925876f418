import { CAPABILITIES, capabilityOf, ROUTES } from '../../src/dshapi/capabilities/index.ts'
import { outlineOf } from '../../src/dshapi/schema.ts'
import { actionsOf } from '../../src/tools/calling/definition.ts'
import { FLAT, GROUPED } from '../../src/tools/catalogue.ts'

const code = text => `\`${text.replaceAll('|', '\\|')}\``
const table = (head, rows) => [head, head.map(() => '---'), ...rows].map(row => `| ${row.join(' | ')} |`).join('\n')
const marked = (names, required = []) => names.map(name => code(required.includes(name) ? `${name}*` : name)).join(', ')

/** A row for each action of a tool. The first names the tool. */
function toolRows(tool) {
  return Object.entries(actionsOf(tool)).map(([name, { capabilities, args, required }], index) => {
    const { summary, write } = capabilityOf(capabilities[0])
    return [
      index === 0 ? code(tool.name) : '',
      name && code(`${tool.by}=${name}`) + (name === tool.byDefault ? ' (default)' : ''),
      summary.en + (write ? ' **W**' : ''),
      marked(Object.keys(args), required),
    ]
  })
}

const toolTable = tools => table(['Tool', 'Action', 'Does', 'Arguments'], tools.flatMap(toolRows))

const ARGUMENTS = {
  'id sessionId workspaceId':
    'A spoken name, an ordinal, a short id or a full id. With no session `id`, the current session',
  confirm: 'The code from the first call of a two-step change',
  pin: 'The `approvalPin`, as the person said it',
  'page full':
    '`next` reads on in whatever was last cut, and `again` repeats. `full` also reads the code that was skipped',
  new: 'Start a new session for this prompt',
  wait: '`false` returns as soon as DSH has the prompt',
  plan: 'The agent plans first, and acts after a yes',
  skill: 'The name of a skill to run',
  mode: 'Of a prompt: `steer` joins the running turn, where `normal` queues behind it. Of a session: `plan`, `read-only` or `normal`',
  what: 'What to stop: the `task`, the last `queued` prompt, or `all`',
  when: 'A day or a week, such as "yesterday", "last week" or a date',
  dismiss: 'Stop mentioning that news in the status',
  alias: "The person's own name for a workspace",
  'choice custom decision': 'Options by ordinal or label; free text; `allow` or `reject`',
  encoding:
    "Of an upload: `base64` or `utf8`. The default is `utf8` for a speaker's grouped tool, and `base64` otherwise",
}

function routeRow({ id, method, path, input, output, rest }) {
  const other = { events: 'Event stream', download: 'The bytes', page: 'An HTML page', document: 'OpenAPI 3.0' }
  const fields = Object.keys(input.properties).filter(name => !path.includes(`:${name}`))
  return [code(id), code(`${method} ${path}`), marked(fields, input.required), other[rest] ?? code(outlineOf(output))]
}

export default () => `# Tools and capabilities

<!-- Written by \`npm run build\` from the definitions in src/dshapi and src/tools. -->

\`*\` marks a required argument and **W** a write. [What to say](talking.md) explains how the tools behave.

These arguments need a word:

${table(
  ['Argument', 'Meaning'],
  Object.entries(ARGUMENTS).map(([names, meaning]) => [marked(names.split(' ')), meaning]),
)}

## Grouped tools (${GROUPED.length})

The default, \`toolMode: grouped\`. A tool with several actions must be told which, unless one is the default.

${toolTable(GROUPED)}

## Flat tools (${FLAT.length})

With \`toolMode: flat\` there is one tool per capability. Replies are the same as those of the grouped tools.

${toolTable(FLAT)}

## REST routes (${ROUTES.length})

Each of the ${CAPABILITIES.length} capabilities has a route, and some have further ones. Paths are under \`<apiPathPrefix>/v1\`. [REST](rest.md) covers the key, the envelope, streams and uploads.

${table(['Id', 'Route', 'Query or body', 'Reply'], ROUTES.map(routeRow))}
`
