import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { text } from 'node:stream/consumers'
import { startDsh } from '../support/dsh.js'

/** A real DSH with the probe. `call('sessions.list')` reaches the `Host`, and a name with no dot the probe itself. */
export async function startProbe(options) {
  const dsh = await startDsh({ ...options, plugin: { entry: 'test/host/probe.js' } })

  async function call(method, ...args) {
    const response = await dsh.fetch('/probe', {
      method: 'POST',
      body: JSON.stringify({ method, args }),
      signal: AbortSignal.timeout(90_000),
    })
    if (!response.ok) throw new Error(`the probe gave HTTP ${response.status}\n${dsh.output()}`)
    const { value, error } = await response.json()
    if (error) throw Object.assign(new Error(error.message), { code: error.code })
    return value
  }

  const promptOf = (sessionId, text, more) => ({ sessionId, text, requestId: randomUUID(), mode: 'queue', ...more })

  async function send(sessionId, text, more) {
    const prompt = promptOf(sessionId, text, more)
    await call('start', prompt)
    return prompt.requestId
  }

  return Object.assign(dsh, {
    call,
    promptOf,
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
