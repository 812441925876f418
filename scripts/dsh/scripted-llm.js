// A scripted model server on loopback, for a real DSH of either generation.
//
//   const llm = await startScriptedLlm()
//   spawn(dsh, ['web', ...], { env: { ...process.env, ...llm.env } })
//
// Markers in the newest user prompt choose the reply. With no marker it is "echo: <prompt>".
//
//   [[say TEXT]]        reply with TEXT
//   [[slow N]]          spread the final reply over N seconds (combines with any other marker)
//   [[hold NAME]]       stream the first piece of the final reply, then wait for `llm.release(NAME)` (combines);
//                       `await llm.held(NAME)` resolves once a turn waits there
//   [[think]]           stream reasoning before the reply (combines)
//   [[long N]]          a markdown answer of N sections (default 12)
//   [[empty]]           finish without any text, which DSH retries as a failure
//   [[truncate]]        finish with finish_reason "length"
//   [[http STATUS]]     fail every request with STATUS (after the release, if held)
//   [[flaky N]]         fail the first N requests for this prompt with 500, then answer
//   [[ask]]             ask_user_question: one single-choice question
//   [[ask multi]]       ask_user_question: one multi-select and one free-text question
//   [[bash COMMAND]]    run COMMAND in the session's sandbox
//   [[approve COMMAND]] run COMMAND with a sandbox escalation, which needs an approval
//   [[todos]]           todo_write with three items
//   [[plan]]            exit_plan_mode (the session must be in plan mode)
//   [[tool NAME JSON]]  any other tool call
//
// Tool markers run one per model step, in order; the reply is then "tool result: <last result>".
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import { protocolAt } from './model-protocols.js'

const MARKER = /\[\[([a-z]+)(?:\s+(.*?))?\]\](?!\])/gs
const TITLE_REQUEST = /concise title/i
// DSH adds its own user-role messages (runtime context, reminders) next to the human prompt.
const INJECTED =
  /^\s*(<[a-z_-]+[\s>]|Current runtime context|Time sampled while preparing|The user switched this session)/i
const CHUNK_CHARS = 8
const HELD_WITHIN_MS = 60_000

const TOOL_MARKERS = {
  ask: arg => [
    'ask_user_question',
    {
      questions:
        arg === 'multi'
          ? [
              {
                id: 'targets',
                question: '要构建哪些平台？',
                multi_select: true,
                options: [{ label: 'Linux' }, { label: 'macOS' }, { label: 'Windows' }],
              },
              { id: 'name', question: '发布名称是什么？' },
            ]
          : [
              {
                id: 'db',
                header: '数据库',
                question: '用哪个数据库？',
                options: [{ label: 'SQLite (Recommended)', description: '单文件' }, { label: 'PostgreSQL' }],
              },
            ],
    },
  ],
  bash: (command = 'echo hello') => ['bash', { command, description: 'Run a scripted command' }],
  approve: (command = 'echo approved') => [
    'bash',
    {
      command,
      description: 'Run a scripted command with wider access',
      sandbox_permissions: 'danger-full-access',
      justification: 'The scripted test needs wider access.',
    },
  ],
  todos: () => [
    'todo_write',
    {
      todos: [
        { content: '阅读需求', status: 'completed' },
        { content: '编写代码', status: 'in_progress' },
        { content: '运行测试', status: 'pending' },
      ],
    },
  ],
  plan: () => ['exit_plan_mode', { plan: '# 测试计划\n\n1. 修改代码\n2. 运行测试' }],
  tool: (arg = '') => {
    const [name] = arg.split(/\s/, 1)
    return [name, JSON.parse(arg.slice(name.length).trim() || '{}')]
  },
}

function longMarkdown(sections) {
  const section = n =>
    [
      `## 第 ${n} 节`,
      `这是**第 ${n} 段**说明，见[文档](https://example.invalid/${n})和 \`src/file${n}.ts\`。`,
      '- 第一项\n- 第二项',
      `\`\`\`ts\nexport const value${n} = ${n}\n\`\`\``,
      `| 名称 | 数值 |\n| --- | --- |\n| 行 | ${n} |`,
    ].join('\n\n')
  return ['# 报告', ...Array.from({ length: sections }, (_, i) => section(i + 1)), '结论：全部完成。'].join('\n\n')
}

/** Decide one response from the conversation; only `flaky` keeps state, in `attempts`. */
function script(messages, hasTools, attempts) {
  if (!hasTools && messages.some(m => m.role === 'system' && TITLE_REQUEST.test(m.text))) {
    return { kind: 'title', text: 'Scripted title' }
  }
  const at = messages.findLastIndex(m => m.role === 'user' && !INJECTED.test(m.text))
  const prompt = at < 0 ? '' : messages[at].text
  const markers = [...prompt.matchAll(MARKER)].map(([, name, arg]) => ({ name, arg }))
  const marker = name => markers.find(m => m.name === name)

  if (marker('http')) return { kind: 'error', prompt, status: Number(marker('http').arg ?? 500), hold: marker('hold') }
  if (marker('flaky')) {
    attempts.set(prompt, (attempts.get(prompt) ?? 0) + 1)
    if (attempts.get(prompt) <= Number(marker('flaky').arg ?? 1)) return { kind: 'error', prompt, status: 500 }
  }

  const results = messages.slice(at + 1).filter(m => m.role === 'tool')
  const next = markers.filter(m => Object.hasOwn(TOOL_MARKERS, m.name))[results.length]
  if (next) return { kind: 'tool', prompt, text: '先调用工具。', call: TOOL_MARKERS[next.name](next.arg) }

  let text = `echo: ${prompt.replace(MARKER, '').trim()}`
  if (results.length > 0) text = `tool result: ${results.at(-1).text}`
  if (marker('say')) text = marker('say').arg ?? ''
  if (marker('long')) text = longMarkdown(Number(marker('long').arg ?? 12))
  if (marker('empty')) text = ''
  return {
    kind: 'text',
    prompt,
    text,
    reasoning: marker('think') ? 'Scripted reasoning, not part of the answer.' : undefined,
    seconds: marker('slow') ? Number(marker('slow').arg ?? 1) : 0,
    truncated: Boolean(marker('truncate')),
    hold: marker('hold'),
  }
}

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
      const reply = script(protocol.read(body), body.tools?.length > 0, attempts)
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
