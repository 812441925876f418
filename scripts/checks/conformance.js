// Runs the scenarios of the MCP conformance suite that apply to a stateless server with only tools.
//   node scripts/checks/conformance.js DIR     where `npm i --prefix DIR @modelcontextprotocol/conformance` was run
import { execFile } from 'node:child_process'
import { resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { errorResult } from '../../src/core/tool.ts'
import { openTransport } from '../../src/transport/index.ts'
import { freePort, services, tool } from '../../test/transport/rig.js'

const folder = process.argv[2]
if (!folder) throw new Error('usage: node scripts/checks/conformance.js DIR')
const suite = resolve(folder, 'node_modules/@modelcontextprotocol/conformance/dist/index.js')

const SCENARIOS = [
  'server-initialize',
  'ping',
  'tools-list',
  'tools-call-simple-text',
  'tools-call-image',
  'tools-call-audio',
  'tools-call-embedded-resource',
  'tools-call-mixed-content',
  'tools-call-error',
  'tools-call-with-progress',
  'json-schema-2020-12',
  'resources-list',
  'prompts-list',
  'dns-rebinding-protection',
]

// The suite calls tools by these names and checks that their results and schemas arrive whole.
const text = { type: 'text', text: 'Some text.' }
const image = { type: 'image', mimeType: 'image/png', data: btoa('picture') }
const audio = { type: 'audio', mimeType: 'audio/wav', data: btoa('sound') }
const resource = { type: 'resource', resource: { uri: 'test://resource', mimeType: 'text/plain', text: 'A resource.' } }
const giving = (name, ...content) => tool(name, async () => ({ result: { content } }))
const withSchema = giving('json_schema_2020_12_tool', text)
withSchema.listing.inputSchema = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { type: 'object', properties: { city: { type: 'string' } } } },
  properties: { address: { $ref: '#/$defs/address' } },
  additionalProperties: false,
}

const parts = services({ mode: 'server', serverPort: await freePort() })
parts.changeTools(() => [
  giving('test_simple_text', text),
  giving('test_image_content', image),
  giving('test_audio_content', audio),
  giving('test_embedded_resource', resource),
  giving('test_multiple_content_types', text, image, resource),
  tool('test_error_handling', async () => ({ result: errorResult('It failed.') })),
  tool('test_tool_with_progress', async (_, { onProgress }) => {
    for (const progress of [0, 50, 100]) {
      onProgress?.('', { progress, total: 100 })
      await sleep(50)
    }
    return { result: { content: [text] } }
  }),
  withSchema,
])
const transport = openTransport({ ...parts, listenHost: '127.0.0.1' })
await transport.ready()
const url = `${transport.status().listenUrls[0].replace('ws', 'http')}?voice=0&token=${parts.config.current.serverToken}`

for (const scenario of SCENARIOS) {
  const args = [suite, 'server', '--url', url, '--scenario', scenario]
  const { stdout, code } = await promisify(execFile)(process.execPath, args, { cwd: folder }).catch(error => error)
  console.log(scenario.padEnd(32), code ? `FAILED\n${stdout}` : stdout.match(/Passed: .*/)?.[0])
  if (code) process.exitCode = 1
}
await transport.close()
