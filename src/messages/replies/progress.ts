import { text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    '一个会话的情况。用户说“它在干嘛”“有哪些后台任务”用 now，“改了哪些文件”“哪个分支”用 changes，“测试过了吗”“跑的什么命令”“念一下输出”用 output，“还排着什么”“定时任务”用 queue，“上下文还剩多少”“花了多少”用 usage。',
    'About one session. When the user says "what is it doing?": now. Changed files or the branch: changes. "Did the tests pass?", or the command: output. Queued prompts or reminders: queue. Context left or cost: usage.',
  ),
  skillsDescription: text(
    '会话能用的技能。用户说“它有哪些技能”时用。',
    'The skills of a session. Use when the user says "what skills does it have?".',
  ),
  watchDescription: text(
    '观察会话几秒，说它在干什么。用户说“盯着它看十秒”时用。',
    'Watches a session for a while. Use when the user says "watch it for ten seconds".',
  ),
  phrases: {
    stats: text('上下文还剩多少”“用了多少 token', 'how much context is left?'),
    todos: text(
      '它在干嘛”“改了哪些文件”“念一下输出”“还排着什么',
      'what is it doing?", "what did it change?", "read the output" or "what is queued?',
    ),
    skills: text('它有哪些技能', 'what skills does it have?'),
    events: text('盯着它看十秒', 'watch it for ten seconds'),
  },
  search: text('关键词；填了才念技能的说明', 'A keyword; with one, descriptions are read too'),
  seconds: text('看几秒，1 到 30，默认 5', 'Seconds, 1 to 30; 5 by default'),
}

/** Each completes `background.inTurn`. */
export const doing = {
  thinking: text('在思考', 'thinking'),
  testing: text('在跑测试', 'running the tests'),
  installing: text('在装依赖', 'installing packages'),
  building: text('在构建', 'building'),
  checking: text('在检查代码', 'linting'),
  command: (description?: string) =>
    description ? text(`在做“${description}”`, `working on "${description}"`) : text('在运行命令', 'running a command'),
  editing: (file: string) => text(`在改 ${file}`, `editing ${file}`),
  reading: (file: string) => text(`在读 ${file}`, `reading ${file}`),
  searchingCode: text('在搜索代码', 'searching the code'),
  searchingWeb: text('在查网页', 'looking on the web'),
  waitingForWork: text('在等后台的结果', 'waiting for background work'),
  working: text('在干活', 'working'),
}

export const background = {
  inTurn: (name: string, doing: string, elapsed: string) =>
    text(`${name}${doing}，已经运行 ${elapsed}。`, `${name} is ${doing}, ${elapsed} in.`),
  notFinished: (name: string) => text(`${name}还在运行。`, `${name} is still running.`),
  subagents: (labels: string, count: number) =>
    text(`子任务${labels}还在做。`, `${count > 1 ? 'Sub-agents are' : 'A sub-agent is'} at work on ${labels}.`),
  jobs: (labels: string, count: number) =>
    text(`后台命令${labels}还在跑。`, count > 1 ? `The jobs ${labels} still run.` : `The job ${labels} still runs.`),
  olderJobs: (labels: string, count: number) =>
    text(
      `之前的后台命令${labels}还在跑。`,
      count > 1 ? `The earlier jobs ${labels} still run.` : `The earlier job ${labels} still runs.`,
    ),
  goal: ({ round, maxRounds }: { round: number; maxRounds?: number }) =>
    round > 0
      ? text(
          `目标还在做，第 ${round} 轮${maxRounds ? `，最多 ${maxRounds} 轮` : ''}。`,
          `Its goal is in round ${round}${maxRounds ? ` of at most ${maxRounds}` : ''}.`,
        )
      : text('目标还在做。', 'Its goal is under way.'),
}

export const now = {
  notStarted: (name: string) => text(`${name}还没有任务。`, `${name} has had no task yet.`),
  finished: (name: string, ago: string) => text(`${name}${ago}做完了。`, `${name} finished ${ago}.`),
  cutShort: (name: string) =>
    text(`${name}的回答到了长度上限，没有说完。`, `${name} hit the length limit before it finished.`),
  goalWaits: text(
    '目标还没做完，说“继续目标”接着做。',
    'Its goal is unfinished; say "continue the goal" to take it up.',
  ),
  command: (command: string) => text(`命令是 ${command}。`, `The command is ${command}.`),
  todos: (done: number, total: number, step?: string) =>
    text(
      `待办 ${total} 项完成 ${done} 项${step ? `，正在${step}` : ''}。`,
      `${done} of ${counted(total, 'to-do')} done${step ? `, now: ${step}` : ''}.`,
    ),
  todo: {
    completed: (content: string) => text(`已完成：${content}。`, `Done: ${content}.`),
    in_progress: (content: string) => text(`没做完：${content}。`, `Begun: ${content}.`),
    pending: (content: string) => text(`还没做：${content}。`, `Not begun: ${content}.`),
  },
  watched: (seconds: number, steps: number) =>
    text(
      `这 ${seconds} 秒做了 ${steps} 步。`,
      `It took ${counted(steps, 'step')} in those ${counted(seconds, 'second')}.`,
    ),
}

export const output = {
  noCommand: (name: string) => text(`${name}还没有运行过命令。`, `${name} has run no command.`),
  fromEarlierTask: text('这是更早的任务跑的：', 'This is from an earlier task:'),
  ofSubagent: (command: string) => text(`子任务的 ${command}`, `A sub-agent's ${command}`),
  running: (command: string) => text(`${command} 还在跑。`, `${command} is still running.`),
  succeeded: (command: string) => text(`${command} 成功了。`, `${command} succeeded.`),
  failed: (command: string) => text(`${command} 失败了。`, `${command} failed.`),
  stopped: (command: string) => text(`${command} 没跑完就被停了。`, `${command} was stopped before it ended.`),
  empty: text('没有输出。', 'It printed nothing.'),
  notKept: text('输出 DSH 没有留下。', 'DSH no longer has its output.'),
  whole: (words: string) => text(`输出：${words}`, `Its output: ${words}`),
  verdict: (words: string) => text(`结果：${words}`, `The result: ${words}`),
  failing: (names: string) => text(`没过的有：${names}。`, `Failing: ${names}.`),
  end: (words: string) => text(`输出的结尾：${words}`, `Its output ends: ${words}`),
  fromStart: (words: string, truncated: boolean) =>
    truncated
      ? text(`DSH 只留了一部分：${words}`, `DSH kept only this part: ${words}`)
      : text(`从头念：${words}`, `From the start: ${words}`),
}

interface Reminder {
  readonly title: string
  readonly dueIn: string
  readonly repeats: boolean
  readonly session?: string
}

export const queue = {
  nothing: text('没有排队的话，也没有定时任务。', 'Nothing is queued, and there are no reminders.'),
  nothingIn: (name: string) =>
    text(`${name}没有排队的话，也没有定时任务。`, `${name} has nothing queued, and no reminders.`),
  lead: (name: string) => text(`${name}后面排着：`, `Next in ${name}:`),
  prompt: (prompt: string, session?: string) =>
    session
      ? text(`${session}排着“${prompt}”`, `"${prompt}", queued in ${session}`)
      : text(`“${prompt}”`, `"${prompt}"`),
  reminder: ({ title, dueIn, repeats, session }: Reminder) =>
    text(
      `${session ? `${session}的` : ''}定时任务“${title}”，${dueIn}后${repeats ? '，会重复' : ''}`,
      `The reminder "${title}"${session ? ` of ${session}` : ''}, in ${dueIn}${repeats ? ', repeating' : ''}`,
    ),
}

/** Two significant digits are all that a listener takes in. */
const roughly = (count: number, locale: string) =>
  new Intl.NumberFormat(locale, { notation: 'compact', compactDisplay: 'long', maximumSignificantDigits: 2 }).format(
    count,
  )

export const usage = {
  contextLeft: (percent: number) => text(`上下文还剩 ${percent}%。`, `${percent}% of the context is left.`),
  contextNeedsNewerDsh: text('看上下文还剩多少需要 DSH 0.2。', 'To know how much context is left takes DSH 0.2.'),
  nothingSpent: (name: string) => text(`${name}还没有用 token。`, `${name} has used no tokens.`),
  spent: (name: string, tokens: number, time: string) =>
    text(
      `${name}用了约 ${roughly(tokens, 'zh')} 个 token、${time}。`,
      `${name} has used about ${roughly(tokens, 'en')} tokens and ${time}.`,
    ),
  balance: ({ amount, currency }: { amount: number; currency: string }) =>
    text(
      `余额 ${amount.toFixed(2)} ${currency === 'CNY' ? '元' : currency}。`,
      `The balance is ${amount.toFixed(2)} ${currency}.`,
    ),
  exact: ({ turns, steps, input, output }: Record<'turns' | 'steps' | 'input' | 'output', number>) =>
    text(
      `一共 ${turns} 轮、${steps} 步，输入 ${input}、输出 ${output} 个 token。`,
      `${counted(turns, 'turn')}, ${counted(steps, 'step')}, ${input} tokens in and ${output} out.`,
    ),
  noPrices: text('花了多少钱，要到模型服务的网站看。', "For what it cost, see the model service's site."),
  noPricesOrBalance: text(
    '花费和余额要到模型服务的网站看。',
    "For the cost and the balance, see the model service's site.",
  ),
}

export const skills = {
  none: (search?: string) =>
    search
      ? text(`没有带“${search}”的技能。`, `No skill mentions "${search}".`)
      : text('没有可用的技能。', 'There are no skills.'),
  count: (count: number) => text(`有 ${count} 个技能。`, `${counted(count, 'skill')}.`),
  line: (name: string, description: string) => text(`${name}：${description}`, `${name}: ${description}`),
}
