import { existsSync } from 'node:fs'
import { mkdir, writeFile } from 'node:fs/promises'
import { resolve } from 'node:path'
import { Failure } from '../core/failure.ts'
import { exampleWords, initWords } from '../messages/cli.ts'
import { demandAddress } from './address.ts'
import type { Action } from './options.ts'
import { local, print } from './terminal.ts'

const SERVER_FILE = 'example-server.mjs'
const SERVER = `// ${local(exampleWords.addTools)}
// ${local(exampleWords.printToStderr)}
import { createInterface } from 'node:readline'

const TOOLS = {
  now: {
    description: '${local(exampleWords.now)}',
    inputSchema: { type: 'object', properties: {} },
    annotations: { readOnlyHint: true },
    run: () => new Date().toLocaleString(),
  },
  add: {
    description: '${local(exampleWords.add)}',
    inputSchema: { type: 'object', properties: { a: { type: 'number' }, b: { type: 'number' } }, required: ['a', 'b'] },
    annotations: { readOnlyHint: true },
    run({ a, b }) {
      if (typeof a !== 'number' || typeof b !== 'number') throw new Error('${local(exampleWords.notNumbers)}')
      return a + b
    },
  },
}

const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'example', version: '1.0.0' },
  }),
  ping: () => ({}),
  'tools/list': () => ({ tools: Object.entries(TOOLS).map(([name, { run, ...tool }]) => ({ name, ...tool })) }),
  async 'tools/call'({ name, arguments: args = {} }) {
    try {
      return { content: [{ type: 'text', text: String(await TOOLS[name].run(args)) }] }
    } catch (error) {
      return { content: [{ type: 'text', text: error.message }], isError: true }
    }
  },
}

createInterface({ input: process.stdin }).on('line', async line => {
  const { id, method, params = {} } = JSON.parse(line)
  if (id === undefined) return
  const answer = METHODS[method]
    ? { result: await METHODS[method](params) }
    : { error: { code: -32601, message: 'Method not found' } }
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }))
})
`

export const init: Action = async ([folder = '.'], { endpoint }) => {
  const mcpEndpoint = endpoint === undefined ? '' : demandAddress(endpoint)
  const [config, server] = [resolve(folder, 'xiaozhi.config.json'), resolve(folder, SERVER_FILE)]
  // A starter beside an mcp_config.json would be found first, and hide it.
  const taken = [config, server, resolve(folder, 'mcp_config.json')].find(file => existsSync(file))
  if (taken) throw new Failure('initWouldOverwrite', { file: taken })
  const starter = { mcpEndpoint, mcpServers: { example: { command: 'node', args: [`./${SERVER_FILE}`] } } }
  await mkdir(folder, { recursive: true })
  await writeFile(server, SERVER, { flag: 'wx' })
  await writeFile(config, `${JSON.stringify(starter, null, 2)}\n`, { flag: 'wx', mode: 0o600 })

  print(initWords.wrote(config, SERVER_FILE))
  if (!mcpEndpoint) print(initWords.fillAddress)
  print(initWords.howToRun(config))
  print(initWords.howToImport(config))
  return 0
}
