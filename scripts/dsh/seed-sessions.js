// Writes finished, titled sessions straight into a DSH home, in the host's own format. DSH must be stopped.
import { randomUUID } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'

function write(file, content) {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, content)
}

/**
 * What differs between the hosts. DSH lists titles from its projection cache and not from the logs, so each session
 * also gets a `checkpoint` there.
 */
const FORMATS = {
  current: {
    log: 'session.v4.jsonl.zstd',
    header: { version: 4, isSeeded: false },
    model: 'deepseek-flash',
    answer(add, data, texts, time0) {
      const stream = [{ type: 'text-chunks', time0, index: 0, dt: texts.slice(1).map(() => 0), texts }]
      add('assistant/message', { ...data, stream }, { surfaceOp: 'append' })
    },
    saveCheckpoints(storages, checkpoints) {
      for (const [id, { identity, rows }] of checkpoints) {
        const record = { identity: { ...identity, formatVersion: 4, isSeeded: false, inheritedEventCount: 0 }, rows }
        write(path.join(storages, 'session_projcache/sessions', `${id}.json`), JSON.stringify({ version: 7, record }))
      }
    },
  },
  legacy: {
    log: 'session.jsonl.zstd',
    header: { version: 0 },
    model: 'deepseek-v4-flash',
    answer(add, data, texts) {
      const { turn, step } = data
      const sourceEventSeqs = texts.map(text =>
        add('assistant/chunk', { turn, step, chunk: { type: 'text-delta', index: 0, text } }),
      )
      add('assistant/message', data, { sourceEventSeqs, surfaceOp: 'append' })
    },
    saveCheckpoints(storages, checkpoints) {
      const file = path.join(storages, 'session_projcache.json')
      const store = fs.existsSync(file)
        ? JSON.parse(fs.readFileSync(file, 'utf8'))
        : { unit: { name: 'session_projcache', version: 3 }, global: null, tables: { sessions: {} } }
      Object.assign(store.tables.sessions, Object.fromEntries(checkpoints))
      write(file, JSON.stringify(store))
    },
  },
}

/** The folder in which DSH expects the sessions of `cwd`. */
function projectFolder(cwd) {
  const escaped = unit => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`
  const name = cwd.replace(/[/\\:]+/g, '-').replace(/[^\w.-]/g, escaped)
  return `--${name.replace(/^-+/, '').slice(0, 251)}--`
}

function zstdFrame(records) {
  const lines = records.map(record => `${JSON.stringify(record)}\n`).join('')
  return zstdCompressSync(lines, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
}

/** The events of each turn, with contiguous `seq` numbers. */
function turnsOf(format, { title, turns, chunksPerTurn, createdAt, prompt, answer }) {
  let seq = 0
  return Array.from({ length: turns }, (_, index) => {
    const turn = index + 1
    const events = []
    const add = (type, data, extra) => {
      events.push({ type, seq, time: createdAt + seq, data, ...extra })
      return seq++
    }
    const said = (role, text, source) => ({ role, id: randomUUID(), content: [{ type: 'text', text }], source })
    const step = { turn, step: 1 }
    add('turn/start', { turn })
    add('step/start', step)
    const asked = add('user/message', said('user', prompt ?? `问题 ${turn}：${title}`, { kind: 'user' }), {
      surfaceOp: 'append',
    })
    if (turn === 1) add('session/title', { title, messageSeqs: [asked], source: { kind: 'fallback' } })
    const texts = answer ? [answer] : Array.from({ length: chunksPerTurn }, (_, piece) => `回答${turn}.${piece} `)
    const message = said('assistant', texts.join(''), {
      kind: 'model',
      provider: 'deepseek-official',
      model: format.model,
    })
    const usage = { inputTokens: 100, outputTokens: chunksPerTurn }
    format.answer(add, { ...step, message, usage }, texts, createdAt + seq)
    add('step/end', step)
    add('turn/end', { turn, reason: { kind: 'completed' } })
    return events
  })
}

/**
 * Returns the new ids, oldest first. With `listed: false` the titles are in the logs alone, as after a lost cache.
 * `details` may give a session its own `createdAt`, `prompt` and `answer`.
 *
 *     startDsh({ host, prepare: ({ home, scratch }) => seedSessions({ host, home, cwd: scratch, count: 10_000 }) })
 */
export function seedSessions({
  host,
  home,
  cwd,
  count = 1000,
  turns = 3,
  chunksPerTurn = 20,
  title = index => `会话 ${index + 1}`,
  listed = true,
  details = () => ({}),
}) {
  const format = FORMATS[host]
  const project = path.join(home, 'sessions', projectFolder(cwd))
  const newest = Date.now() - 3_600_000
  const checkpoints = Array.from({ length: count }, (_, index) => {
    const id = `session-${randomUUID()}`
    const { createdAt = newest - (count - index) * 60_000, ...words } = details(index)
    const header = {
      type: 'session',
      ...format.header,
      id,
      createdAt,
      cwd,
      delegationDepth: 0,
      agentPreset: 'standard',
    }
    const name = title(index)
    const events = turnsOf(format, { title: name, turns, chunksPerTurn, createdAt, ...words })
    write(path.join(project, id, format.log), Buffer.concat([[header], ...events].map(zstdFrame)))

    const row = val => ({ ver: 1, seq: events.at(-1).at(-1).seq, val })
    const lastPromptAt = events.at(-1).find(event => event.type === 'user/message').time
    const rows = { title: row(name), sessionListMetadata: row({ blank: false, lastPromptAt }) }
    return [id, { identity: { createdAt, cwd }, rows }]
  })
  if (listed) format.saveCheckpoints(path.join(home, 'storages'), checkpoints)
  return checkpoints.map(([id]) => id)
}
