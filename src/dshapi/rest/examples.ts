import type { CapabilityId, InputOf } from '../capabilities/index.ts'
import { type Description, pathFieldsOf } from '../capability.ts'
import { needsKey, takesJson } from '../openapi.ts'
import type { Schema } from '../schema.ts'

type Inputs = { readonly [Id in CapabilityId]?: Partial<InputOf<Id>> }

const prompt = { prompt: 'Run the tests' }
const file = { path: 'README.md' }
const lines = { ...file, content: 'Release on Friday' }

/** What a route's example sends beyond its ids. A route that is not here sends its required fields. */
const INPUTS: Inputs = {
  'workspaces.create': { path: '/home/me/shop', title: 'Shop' },
  'workspaces.update': { title: 'Web shop' },
  'sessions.list': { search: 'login', limit: 10 },
  'sessions.search': { words: 'timeout' },
  'sessions.create': { workspaceId: 'WORKSPACE_ID', title: 'Fix login' },
  'sessions.update': { title: 'Fix the login timeout' },
  'sessions.history': { maxMessages: 10 },
  'sessions.events': { seconds: 1 },
  'sessions.answers': { answers: [{ id: 'db', selected: ['PostgreSQL'] }] },
  'files.list': { search: 'readme' },
  'files.download': file,
  'files.downloadInWorkspace': file,
  'files.append': lines,
  'files.appendInWorkspace': lines,
  'conversation.prompt': prompt,
  'conversation.promptStream': prompt,
  'conversation.chat': { messages: [{ role: 'user', content: 'Hello' }] },
  'models.setDefault': { provider: 'PROVIDER', model: 'MODEL' },
  'settings.patch': { namespace: 'ui-theme', patch: { preference: 'dark' } },
}

/** A required field says what to send with `example` in its schema, unless its choices or its range already do. */
function sampleOf(name: string, schema: Schema | undefined, { path }: Description): unknown {
  if (name === 'id') return path.startsWith('/workspaces') ? 'WORKSPACE_ID' : 'SESSION_ID'
  return schema?.example ?? (schema?.enum as unknown[] | undefined)?.[0] ?? schema?.minimum
}

/** A `curl` command for `sh`, which expects `$API` and `$KEY`. */
export function exampleOf(route: Description<unknown, unknown, CapabilityId>): string {
  const { id, method, input, bodyField, rest } = route
  const required = (input.required ?? []).map(name => [name, sampleOf(name, input.properties[name], route)])
  const values: Record<string, unknown> = { ...Object.fromEntries(required), ...INPUTS[id] }
  const others = Object.entries(values).filter(([name]) => !pathFieldsOf(route).includes(name))
  const path = route.path.replace(/:(\w+)/g, (_, name) => String(values[name]))
  const query = takesJson(route) ? '' : String(new URLSearchParams(others as [string, string][]))
  const body = JSON.stringify(bodyField ? values[bodyField] : Object.fromEntries(others))
  return [
    'curl',
    rest === 'events' && '-N',
    method !== 'GET' && `-X ${method}`,
    needsKey(route) && '-H "X-API-Key: $KEY"',
    `"$API${path}${query && `?${query}`}"`,
    rest === 'upload' && '-F file=@report.pdf',
    takesJson(route) && body !== '{}' && `-d '${body.replaceAll("'", "'\\''")}'`,
  ]
    .filter(Boolean)
    .join(' ')
}
