import assert from 'node:assert/strict'
import { test } from 'node:test'
import { CAPABILITIES, ROUTES } from '../../src/dshapi/capabilities/index.ts'
import { actionsOf, chooseAction, describe } from '../../src/tools/calling/definition.ts'
import { FLAT, GROUPED } from '../../src/tools/catalogue.ts'

const listed = (tools, language) => tools.map(tool => describe(tool, language))
const flat = listed(FLAT, 'zh')
const reachedBy = tools =>
  new Set(tools.flatMap(tool => Object.values(actionsOf(tool))).flatMap(each => each.capabilities))

/** Second addresses, for programs, of what tools reach under its first one. */
const REST_ALONE = /^models\.openAiList$|InWorkspace$/

for (const language of ['zh', 'en']) {
  test(`the grouped list fits one frame of 12,000 bytes in ${language}`, t => {
    const tools = listed(GROUPED, language).map(({ listing }) => listing)
    const bytes = Buffer.byteLength(
      JSON.stringify({ jsonrpc: '2.0', id: `${crypto.randomUUID()}_n_2`, result: { tools } }),
    )
    t.diagnostic(`${bytes} bytes`)
    assert.ok(bytes < 12_000, `${bytes} bytes`)
  })
}

test('16 grouped tools and 35 flat ones each reach every capability and further route', () => {
  assert.deepEqual([GROUPED.length, FLAT.length], [16, 35])
  const wanted = ROUTES.map(({ id }) => id).filter(id => !REST_ALONE.test(id))
  for (const tools of [GROUPED, FLAT]) {
    const reached = reachedBy(tools)
    assert.deepEqual(
      wanted.filter(id => !reached.has(id)),
      [],
    )
  }
})

test("every input field that is not for REST alone is an argument of its capability's flat tool", () => {
  const missing = CAPABILITIES.flatMap(({ id, input, restOnly = [] }, at) => {
    const { properties } = flat[at].listing.inputSchema
    const fields = Object.keys(input.properties).filter(field => !restOnly.includes(field))
    return fields.filter(field => !(field in properties)).map(field => `${id} ${field}`)
  })
  assert.deepEqual(missing, [])
})

test('the English lists hold no Chinese', () => {
  for (const { listing } of listed([...GROUPED, ...FLAT], 'en'))
    assert.doesNotMatch(JSON.stringify(listing), /\p{sc=Han}/u)
})

test('there are 14 writes, in the documented groups', () => {
  assert.equal(flat.filter(({ writes }) => writes === 'all').length, 14)
  const counts = Object.entries(Object.groupBy(flat, ({ group }) => group)).map(([group, tools]) => [
    group,
    tools.length,
  ])
  assert.deepEqual(Object.fromEntries(counts), {
    system: 1,
    workspaces: 6,
    sessions: 13,
    files: 3,
    conversation: 3,
    models: 5,
    settings: 2,
    docs: 2,
  })
})

test("every tool keeps its name and schema through Xiaozhi's cleaning, and has a sample phrase", () => {
  for (const { name, description, inputSchema } of listed([...GROUPED, ...FLAT], 'zh').map(({ listing }) => listing)) {
    assert.match(name, /^[a-z_]{1,64}$/)
    assert.match(description, /用户说“.+”/)
    assert.deepEqual(Object.keys(inputSchema), ['type', 'properties', 'required'])
    for (const [field, schema] of Object.entries(inputSchema.properties)) assert.ok(schema?.type, `${name}.${field}`)
    for (const field of inputSchema.required) assert.ok(field in inputSchema.properties, `${name}.${field}`)
  }
})

test('a plain synonym chooses an action only where the tool has none of that name', () => {
  const tool = name => GROUPED.find(other => other.name === name)
  const chosen = (name, action) => chooseAction(tool(name), { action }).action.capabilities[0]
  assert.equal(chosen('dsh_sessions', 'Stop'), 'sessions.cancel')
  assert.equal(chosen('dsh_sessions', 'rename'), 'sessions.update')
  assert.equal(chosen('dsh_workspaces', 'update'), 'workspaces.update')
  assert.throws(() => chosen('dsh_workspaces', 'stop'), { code: 'argumentNotAmong' })
})
