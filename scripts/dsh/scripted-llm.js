// A scripted model server on loopback, for a real DSH of either generation.
//
//   const llm = await startScriptedLlm()
//   spawn(dsh, ['web', ...], { env: { ...process.env, ...llm.env } })
//
// model-script.js lists the markers that choose a reply.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { protocolAt } from './model-protocols.js'
import { replyTo } from './model-script.js'

const CHUNK_CHARS = 8
const HELD_WITHIN_MS = 60_000

/** The reply's text in small pieces, at the pace that its markers ask for. */
async function* piecesOf(reply, hold, signal) {
  const pieces = reply.text.match(new RegExp(`.{1,${CHUNK_CHARS}}`, 'gsu')) ?? []
  for (const [index, piece] of pieces.entries()) {
    yield piece
    if (index === 0) await hold()
    if (reply.seconds) await sleep((reply.seconds * 1000) / pieces.length, undefined, { signal })
  }
}

function fail(res, status, message) {
  res.writeHead(status, { 'content-type': 'application/json' })
  res.end(JSON.stringify({ error: { message, type: 'scripted_error' } }))
}

/** `env` points DSH's chat and web-search clients here. `requests` holds `{kind, prompt, body}` per call. */
export async function startScriptedLlm() {
  const requests = []
  const attempts = new Map()
  const scripts = new Map()
  const titles = new Map()
  const gates = new Map()
  const gate = name => {
    if (!gates.has(name)) gates.set(name, { reached: Promise.withResolvers(), released: Promise.withResolvers() })
    return gates.get(name)
  }
  const holdAt = async marker => {
    if (!marker) return
    gate(marker.arg).reached.resolve()
    await gate(marker.arg).released.promise
  }

  const server = createServer(async (req, res) => {
    const protocol = req.method === 'POST' && protocolAt(req.url)
    if (!protocol) return fail(res, 404, 'not scripted')
    const hangUp = new AbortController()
    res.on('close', () => hangUp.abort())
    try {
      const body = await json(req)
      const reply = replyTo(protocol.read(body), body.tools?.length > 0, { attempts, scripts, titles })
      requests.push({ kind: reply.kind, prompt: reply.prompt, body })
      const hold = () => holdAt(reply.hold)
      if (!reply.text) await hold()
      if (reply.kind === 'error') return fail(res, reply.status, `scripted HTTP ${reply.status}`)
      res.writeHead(200, { 'content-type': 'text/event-stream' })
      for await (const event of protocol.write(body.model, reply, piecesOf(reply, hold, hangUp.signal)))
        res.write(event)
      res.end()
    } catch (error) {
      if (res.headersSent) res.destroy()
      else fail(res, 400, `bad script: ${error.message}`)
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  return {
    url,
    env: {
      DEEPSEEK_BASE_URL: url,
      DEEPSEEK_SEARCH_BASE_URL: url,
      DEEPSEEK_WEB_API_BASE_URL: url,
      DEEPSEEK_API_KEY: 'scripted-key',
    },
    requests,
    /** By a prompt's plain words: its script, and the title of a session that it opens. */
    scripts,
    titles,
    /** Resolves once a turn has reached `[[hold NAME]]`. */
    held: name =>
      Promise.race([
        gate(name).reached.promise,
        sleep(HELD_WITHIN_MS, undefined, { ref: false }).then(() => {
          throw new Error(`no turn reached [[hold ${name}]]`)
        }),
      ]),
    /** Lets that turn go on. A name stays released, so releasing early is safe and a new hold needs a new name. */
    release: name => gate(name).released.resolve(),
    close: () =>
      new Promise(resolve => {
        server.close(() => resolve())
        server.closeAllConnections()
      }),
  }
}
