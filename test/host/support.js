import assert from 'node:assert/strict'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { startDsh } from '../support/dsh.js'
import { until } from '../support/wait.js'

export const KITCHEN = { from: { caller: 'kitchen', spoken: true } }
export const GARAGE = { from: { caller: 'garage', spoken: true } }

/** A command that ends once the file exists, or with its folder. */
export const waitFor = name => `until [ -e ${name} ] || [ ! -d "$PWD" ]; do sleep .2; done`

/** A command that never ends, and appends to the file for as long as it runs. */
export const beat = name => `while echo >> ${name}; do sleep .1; done`

/** Whether `beat` is still appending. A sandbox has process ids of its own, so they cannot tell. */
export async function isBeating(file) {
  const { size } = fs.statSync(file)
  await sleep(500)
  return fs.statSync(file).size > size
}

/** `call('sessions.list')` reaches the `Host` in a DSH with the probe, and a name with no dot the probe itself. */
export function callerOf(fetchAsOwner, dsh) {
  return async (method, ...args) => {
    const body = JSON.stringify({ method, args })
    const response = await fetchAsOwner('/probe', { method: 'POST', body, signal: AbortSignal.timeout(90_000) })
    if (!response.ok) throw new Error(`the probe gave HTTP ${response.status}\n${dsh.output()}`)
    const { value, error } = await response.json()
    if (error) throw Object.assign(new Error(error.message), error)
    return value
  }
}

/** A real DSH with the probe. */
export async function startProbe(options) {
  const dsh = await startDsh({ ...options, plugin: { entry: 'test/host/probe.js' } })
  const call = callerOf(dsh.fetch, dsh)

  async function taskWhen(id, isReady) {
    return until(async () => {
      const task = await call('tasks.get', id)
      assert.ok(isReady(task), JSON.stringify(task))
      return task
    }, `task ${id}`)
  }
  const settled = id => taskWhen(id, task => task.state === 'settled')

  const promptOf = (sessionId, text, more) => ({
    sessionId,
    text,
    requestId: randomUUID(),
    mode: 'queue',
    from: { caller: 'rest', spoken: false },
    ...more,
  })

  async function send(sessionId, text, more) {
    const prompt = promptOf(sessionId, text, more)
    await call('start', prompt)
    return prompt.requestId
  }

  return Object.assign(dsh, {
    call,
    promptOf,
    settled,
    /** A task's results, once there are that many. */
    results: async (id, count = 1) => (await taskWhen(id, task => task.results.length >= count)).results,
    /** Once a task has settled, each result as a line: what it came after, its kind and its words. */
    async story(id) {
      const line = async result => `${result.after} ${result.kind} ${(await call('tasks.outcome', result)).text}`
      return Promise.all((await settled(id)).results.map(line))
    },
    /** Resolves with the request id. */
    send,
    /** Resolves with the outcome. */
    say: async (...args) => call('done', await send(...args)),
    /** Resolves with the id. */
    session: async (session = { cwd: dsh.scratch }) => (await call('sessions.create', session)).id,
    folder: () => fs.mkdtempSync(path.join(dsh.scratch, 'folder-')),
    /** Whether the model was ever sent this text. */
    modelSaw: text => dsh.llm.requests.some(({ body }) => JSON.stringify(body.messages).includes(text)),
    /** What the session waits for, if anything. */
    pendingIn: async id => (await call('pending.list')).find(({ sessionId }) => sessionId === id),
  })
}

/** A GET whose `Host` header can be chosen, which `fetch` does not allow. */
export async function request(url, headers) {
  const [response] = await once(http.get(url, { headers, agent: false }), 'response')
  return { status: response.statusCode, body: await text(response) }
}

export const UPGRADE = { connection: 'upgrade', upgrade: 'websocket' }
