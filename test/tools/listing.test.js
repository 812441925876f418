import assert from 'node:assert/strict'
import { test } from 'node:test'
import { CAPABILITIES } from '../../src/dshapi/capabilities/index.ts'
import { describe } from '../../src/tools/definition.ts'
import { FLAT } from '../../src/tools/flat.ts'
import { GROUPED } from '../../src/tools/grouped.ts'

const grouped = GROUPED.map(describe)
const flat = FLAT.map(describe)

test('the grouped list fits one frame of 12,000 bytes and covers every capability', () => {
  const frame = {
    jsonrpc: '2.0',
    id: `${crypto.randomUUID()}_n_2`,
    result: { tools: grouped.map(({ listing }) => listing) },
  }
  assert.ok(Buffer.byteLength(JSON.stringify(frame)) < 12_000)
  assert.deepEqual([grouped.length, flat.length], [16, 35])
  assert.deepEqual(grouped.flatMap(({ capabilities }) => capabilities).sort(), CAPABILITIES.map(({ id }) => id).sort())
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
  for (const { name, description, inputSchema } of [...grouped, ...flat].map(({ listing }) => listing)) {
    assert.match(name, /^[a-z_]{1,64}$/)
    assert.match(description, /用户说“.+”/)
    assert.deepEqual(Object.keys(inputSchema), ['type', 'properties', 'required'])
    for (const [field, schema] of Object.entries(inputSchema.properties)) assert.ok(schema?.type, `${name}.${field}`)
    for (const field of inputSchema.required) assert.ok(field in inputSchema.properties, `${name}.${field}`)
  }
})
