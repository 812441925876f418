// What the scripted model replies. Markers in the newest user prompt choose the reply. With no marker it is "echo: <prompt>".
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
//   [[bash COMMAND]]    run COMMAND in the session's sandbox. A closing ` # WORDS` is the call's description
//   [[approve COMMAND]] run COMMAND with a sandbox escalation, which needs an approval
//   [[todos]]           todo_write with three items
//   [[plan]]            exit_plan_mode (the session must be in plan mode)
//   [[tool NAME JSON]]  any other tool call
//   [[remark TEXT]]     say TEXT with the tool call that follows
//
// Work that outlives its turn, on DSH 0.2. A SCRIPT is words and markers, and markers nest:
//
//   [[subagent SCRIPT]] delegate: the child gets SCRIPT as its prompt, and its words are the child's label
//   [[job COMMAND]]     as `bash`, in the background
//   [[woken SCRIPT]]    what to do when a sub-agent or job of this prompt ends. By default, say "woken: <notice>"
//   [[goal OBJECTIVE [[round SCRIPT]] ...]]
//                       create a goal. Each round runs its SCRIPT, and the last one also completes the goal
//   [[blocked REASON]]  in the last round, block the goal instead. DSH allows that from the third round
//   [[limit N]]         in a goal, the most rounds that DSH lets it take
//   [[remind SECONDS SCRIPT]]  set a reminder, whose turn runs SCRIPT
//
// Tool markers run one per model step, in order; the reply is then "tool result: <last result>".
//
// Where markers must stay out of prompts, titles and read-backs, put the script in `llm.scripts` under the prompt's
// plain words, and the session's title in `llm.titles`. Such a script says nothing between calls but its remarks.

const TITLE_REQUEST = /concise title/i
// DSH adds its own user-role messages (runtime context, reminders) next to the human prompt.
const INJECTED =
  /^\s*(<[a-z_-]+[\s>]|Current runtime context|Time sampled while preparing|The user switched this session|Your parent agent id is|The working directory |It left no closing message)/i
/** The entry after one of these holds a child's words. */
const QUOTES_CHILD = /^(Its closing message:|Agent \S+ sent a message: )$/
const NOTICE = /^(?:Background subagent|background job|Agent(?= \S+ sent a message: $)) (\S+)/
const GOAL_ROUND = /^<goal_round>.*?\nRound: (\d+)/s
const REMINDER = /^\[SCHEDULE REMINDER\].*\nreminder_prompt_json: (.*)$/s

/** A script's outermost markers, and its words without them. */
function parse(source) {
  const markers = []
  let words = ''
  let depth = 0
  let opened
  let from = 0
  for (const token of source.matchAll(/\[\[([a-z]+)(?=\s|\]\])|\]{2,}/g)) {
    if (token[1] && depth++ === 0) opened = token
    if (token[1] || depth === 0) continue
    // In a run of brackets the last ones close markers, so an argument may end in a JSON array.
    depth -= Math.min(depth, token[0].length >> 1)
    if (depth > 0) continue
    const end = token.index + token[0].length
    const arg = source.slice(opened.index + opened[0].length, end - 2).trimStart()
    markers.push({ name: opened[1], arg: arg || undefined })
    words += source.slice(from, opened.index)
    from = end
  }
  return { source, markers, words: (words + source.slice(from)).trim() }
}

const markerOf = (script, name) => script?.markers.findLast(marker => marker.name === name)
const described = (command, fallback) => ({ command, description: command.match(/ # ([^#\n]+)$/)?.[1] ?? fallback })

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
  bash: (command = 'echo hello') => ['bash', described(command, 'Run a scripted command')],
  job: command => ['bash', { ...described(command, 'Run a scripted job'), run_in_background: true }],
  subagent: (prompt = 'Scripted sub-task') => [
    'subagent',
    { description: parse(prompt).words || 'Scripted sub-task', prompt },
  ],
  goal(arg = '') {
    const script = parse(arg)
    const limit = markerOf(script, 'limit')
    return ['create_goal', { objective: script.words || 'Scripted goal', max_goal_rounds: limit && Number(limit.arg) }]
  },
  endgoal(reason, lastResult) {
    const { id, revision } = JSON.parse(lastResult).goal
    const end = reason ? { action: 'blocked', blocked_reason: reason } : { action: 'complete' }
    return ['update_goal', { goal_id: id, revision, ...end }]
  },
  remind(arg) {
    const [, seconds, prompt] = arg.match(/^(\d+)\s+(.*)$/s)
    return [
      'schedule_create',
      { after_seconds: Number(seconds), title: parse(prompt).words || 'Scripted reminder', prompt },
    ]
  },
  approve: (command = 'echo approved') => [
    'bash',
    {
      ...described(command, 'Run a scripted command with wider access'),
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

function roundScript(goal, round) {
  const rounds = parse(goal?.arg ?? '').markers.filter(({ name }) => name === 'round')
  const script = parse(rounds[round - 1]?.arg ?? '')
  const ending = [
    { name: 'tool', arg: 'get_goal' },
    { name: 'endgoal', arg: markerOf(script, 'blocked')?.arg },
  ]
  const isLast = round >= rounds.length
  const plain = isLast ? 'goal ended' : `round ${round}`
  return { ...script, plain, markers: isLast ? [...script.markers, ...ending] : script.markers }
}

/** A prompt may come with words in front of it, such as a skill's name. */
function scriptOf(prompt, scripts) {
  const [, script] = [...scripts].find(([words]) => prompt === words || prompt.endsWith(` ${words}`)) ?? []
  return script ? { ...parse(script), source: prompt, isQuiet: true } : parse(prompt)
}

function callsIn({ markers }) {
  return markers.flatMap((marker, at) => {
    const remark = markers[at - 1]?.name === 'remark' ? markers[at - 1].arg : undefined
    return Object.hasOwn(TOOL_MARKERS, marker.name) ? { ...marker, remark } : []
  })
}

/** Replays the conversation, to find the script in force, its tool calls still to make, and its last result. */
function follow(messages, scripts) {
  /** Each tool result with the script that asked for it. */
  const results = []
  let state = { script: parse(''), calls: [] }
  let goal
  let inTurn = false
  const begin = (script, unfinished = []) => {
    goal = markerOf(script, 'goal') ?? goal
    state = { script, calls: [...unfinished, ...callsIn(script)] }
  }
  for (const [index, { role, text }] of messages.entries()) {
    if (role === 'tool') {
      results.push({ text, script: state.script })
      state = { ...state, calls: state.calls.slice(1), lastResult: text }
    }
    if (role !== 'user') inTurn = role === 'tool'
    if (role !== 'user' || QUOTES_CHILD.test(messages[index - 1]?.text)) continue
    const [, sender] = text.match(NOTICE) ?? []
    const [, round] = text.match(GOAL_ROUND) ?? []
    const [, reminder] = text.match(REMINDER) ?? []
    if (sender) {
      const woken = markerOf(results.find(result => result.text.includes(sender))?.script, 'woken')
      begin(
        woken ? parse(woken.arg) : { ...parse(''), source: text, plain: `woken: ${text}` },
        inTurn ? state.calls : [],
      )
    } else if (round) begin(roundScript(goal, Number(round)))
    else if (reminder) begin(scriptOf(JSON.parse(reminder), scripts))
    else if (!INJECTED.test(text) && !QUOTES_CHILD.test(text)) begin(scriptOf(text, scripts))
  }
  return state
}

/** Decides one response from the conversation; only `flaky` keeps state, in `attempts`. */
export function replyTo(messages, hasTools, { attempts, scripts, titles }) {
  if (!hasTools && messages.some(m => m.role === 'system' && TITLE_REQUEST.test(m.text))) {
    const [, title] = [...titles].find(([words]) => messages.some(({ text }) => text.includes(words))) ?? []
    return { kind: 'title', text: title ?? 'Scripted title' }
  }
  const { script, calls, lastResult } = follow(messages, scripts)
  const prompt = script.source
  const marker = name => script.markers.find(m => m.name === name)

  if (marker('http')) return { kind: 'error', prompt, status: Number(marker('http').arg ?? 500), hold: marker('hold') }
  if (marker('flaky')) {
    attempts.set(prompt, (attempts.get(prompt) ?? 0) + 1)
    if (attempts.get(prompt) <= Number(marker('flaky').arg ?? 1)) return { kind: 'error', prompt, status: 500 }
  }

  const [next] = calls
  if (next) {
    const text = next.remark ?? (script.isQuiet ? '' : '先调用工具。')
    return { kind: 'tool', prompt, text, call: TOOL_MARKERS[next.name](next.arg, lastResult) }
  }

  let text = script.plain ?? (lastResult === undefined ? `echo: ${script.words}` : `tool result: ${lastResult}`)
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
