// An MCP server on stdio that misbehaves on request. Its arguments are the habits to have.
import { spawn } from 'node:child_process'
import fs from 'node:fs'
import { createInterface } from 'node:readline'

const has = habit => process.argv.includes(habit)
const { TOY_NAME, TOY_GATE, TOY_STARTS, TOY_SECRET, TOY_MORE } = process.env
const send = message => process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
const text = value => ({ content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }] })
const held = []
const cancelled = []
let runs = 0

const TOOLS = {
  who: () => text(TOY_NAME ?? 'toy'),
  pid: () => text(process.pid),
  count: () => text(++runs),
  typed: args => text(args),
  env: () => text(process.env),
  result: ({ result }) => result,
  big: ({ unit, times, isError }) => ({ ...text(unit.repeat(times)), isError }),
  hold: () => new Promise(resolve => held.push(resolve)).then(() => text(`held run ${++runs}`)),
  held: () => text({ held: held.length, cancelled: cancelled.length }),
  release: () => text(held.splice(0).map(resolve => resolve()).length),
  fail: () => Promise.reject(new Error(`the key ${TOY_SECRET} was refused`)),
  leak() {
    console.error(`using ${TOY_SECRET}`)
    return text(`it is ${TOY_SECRET}`)
  },
  crash() {
    fs.writeSync(2, 'Error: out of cheese\n')
    process.exit(3)
  },
  grow() {
    TOOLS.grown = () => text('grown')
    send({ method: 'notifications/tools/list_changed' })
    return text('ok')
  },
  offspring() {
    const stubborn = "process.on('SIGTERM', () => {}); console.log(); setInterval(() => {}, 1000)"
    const child = spawn(process.execPath, ['-e', stubborn])
    return new Promise(resolve => child.stdout.once('data', () => resolve(text([process.pid, child.pid]))))
  },
}

for (const name of TOY_MORE?.split(',') ?? []) TOOLS[name] = () => text(name)

const TYPED = {
  type: 'object',
  $defs: { Point: { type: 'object', properties: { x: { type: 'number' } } } },
  properties: { n: { type: 'integer' }, on: { type: 'boolean' }, s: { type: 'string' }, at: { $ref: '#/$defs/Point' } },
}
const listingOf = name => ({
  name,
  description: `The ${name} tool`,
  inputSchema: name === 'typed' ? TYPED : { type: 'object' },
  ...(name === 'who' && { annotations: { readOnlyHint: true } }),
})

const METHODS = {
  async initialize({ protocolVersion }) {
    while (TOY_GATE && !fs.existsSync(TOY_GATE)) await new Promise(resolve => setTimeout(resolve, 20))
    return { protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'toy', version: '0' } }
  },
  'tools/list'({ cursor }) {
    const tools = Object.keys(TOOLS).map(listingOf)
    return cursor ? { tools: tools.slice(4) } : { tools: tools.slice(0, 4), nextCursor: 'more' }
  },
  'tools/call': ({ name, arguments: args }) => TOOLS[name](args),
}

if (TOY_STARTS) fs.appendFileSync(TOY_STARTS, `${Date.now()}\n`)
if (has('stillborn')) TOOLS.crash()
if (has('stubborn')) {
  process.on('SIGTERM', () => {})
  setInterval(() => {}, 1000)
}
createInterface({ input: process.stdin }).on('line', async line => {
  const { id, method, params } = JSON.parse(line)
  if (method === 'notifications/cancelled') cancelled.push(params.requestId)
  if (id === undefined || has('mute')) return
  if (params.arguments?.raw) return console.log(params.arguments.raw.replace('ID', id))
  const answer = await Promise.resolve(METHODS[method](params)).then(
    result => ({ result }),
    ({ message }) => ({ error: { code: -32000, message } }),
  )
  if (has('junk')) {
    process.stdout.write(Buffer.from([0xff, 0xfe, 10]))
    process.stdout.write(`Starting up\r\n\nnull\n[]\n{"id":${id},"result":"a log line"}\n{"broken\nno line break... `)
  }
  send({ id, ...answer })
})
