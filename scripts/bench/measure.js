import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { WebSocketServer } from 'ws'

export const median = values => values.toSorted((a, b) => a - b)[values.length >> 1]

export async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs every subject once a round, in rotating order. Gives each one's results by its name. */
export async function interleaved(rounds, subjects) {
  const entries = Object.entries(subjects)
  const results = Object.fromEntries(entries.map(([name]) => [name, []]))
  for (let round = 0; round < rounds; round++) {
    for (let step = 0; step < entries.length; step++) {
      const [name, run] = entries[(round + step) % entries.length]
      results[name].push(await run(round))
    }
  }
  return results
}

/** Calls a second, with `width` calls in flight. */
export async function throughput(call, width, ms) {
  const start = performance.now()
  let count = 0
  const lane = async () => {
    for (; performance.now() - start < ms; count++) await call()
  }
  await Promise.all(Array.from({ length: width }, lane))
  return (count * 1000) / (performance.now() - start)
}

/** The resident memory of a process and all that it started, in MiB. */
export function treeMiB(pid) {
  const rows = String(execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=']))
    .trim()
    .split('\n')
    .map(line => line.trim().split(/\s+/).map(Number))
  const sum = own => rows.reduce((kB, [id, parent, rss]) => kB + (id === own ? rss : parent === own ? sum(id) : 0), 0)
  return sum(pid) / 1024
}

const digits = value => Number(value.toPrecision(3)).toLocaleString('en')

/** A result row. `ratio` is how many times better ours is, and `goal` the least that it should be. */
export function compared(work, ours, theirs, unit, goal, { higherIsBetter = false } = {}) {
  const ratio = higherIsBetter ? ours / theirs : theirs / ours
  const beside = `${digits(theirs)} ${unit}`
  return {
    work,
    ours: `${digits(ours)} ${unit}`,
    beside,
    ratio: `${digits(ratio)}x`,
    goal: `${digits(goal)}x`,
    met: ratio >= goal,
  }
}

export function bounded(work, ours, unit, most) {
  return {
    work,
    ours: `${digits(ours)} ${unit}`,
    beside: '',
    ratio: '',
    goal: `under ${most} ${unit}`,
    met: ours < most,
  }
}

/** An access point that keeps no frames, so that it costs the machine as little as it can. */
export async function leanAccessPoint(token) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
  await once(server, 'listening')
  const waiting = new Map()
  let socket
  let id = 0
  const request = (method, params) =>
    new Promise(resolve => {
      waiting.set(++id, resolve)
      socket.send(JSON.stringify({ jsonrpc: '2.0', id, method, params }))
    })
  server.on('connection', opened => {
    socket = opened.on('error', () => {})
    socket.on('message', data => {
      const reply = JSON.parse(data)
      waiting.get(reply.id)?.(reply.result)
      waiting.delete(reply.id)
    })
  })
  return {
    url: `ws://127.0.0.1:${server.address().port}/mcp/?token=bench${token}Zq81xk40Lm27pw`,
    /** Resolves with the tools, once a provider that is connected or about to be has listed them. */
    async handshake() {
      if (!socket) await once(server, 'connection', { signal: AbortSignal.timeout(120_000) })
      await request('initialize', {
        protocolVersion: '2024-11-05',
        capabilities: {},
        clientInfo: { name: 'bench', version: '1' },
      })
      socket.send('{"jsonrpc":"2.0","method":"notifications/initialized"}')
      return (await request('tools/list', {})).tools
    },
    /** The reply's text. A reply that does not hold `expected` ends the run: a fast wrong answer is no result. */
    async say(name, args, expected) {
      const { text } = (await request('tools/call', { name, arguments: args })).content[0]
      if (!text.includes(expected)) throw new Error(`${name} ${JSON.stringify(args)} gave "${text}", not "${expected}"`)
      return text
    },
    drop() {
      socket?.terminate()
      socket = undefined
    },
    close() {
      this.drop()
      server.close()
    },
  }
}
