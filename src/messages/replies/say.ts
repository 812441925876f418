import { text } from '../../core/text.ts'

export const tool = {
  description: text(
    '让编程助手 DSH 做事：写代码、跑测试、查问题。用户说“跑一遍测试”“让它补个测试”“用某某技能”时用。“在商城项目里开个新任务”填 new 和 workspaceId。调用前先对用户说一句“好的”之类的短话。',
    'Gives the coding agent DSH work: code, tests, questions about a project. Use when the user says "run the tests" or "use the … skill". For "a new task in shop", set new and workspaceId. Say a few words to the user before you call.',
  ),
  phrase: text('跑一遍测试，失败的修掉”“在商城项目里开个新任务', 'run the tests" or "start a new task in shop'),
  streamPhrase: text('让它补个测试', 'have it add a test'),
  prompt: text('用户的原话', "The user's own words"),
  new: text('true：开一个新任务', 'true: start a new task'),
  title: text('新任务的名字，只和 new 一起用', 'A name for the new task; only with new'),
  wait: text('false：提交就返回', 'false: return once it is submitted'),
  mode: text('steer：给正在做的事插一句话', 'steer: add a word to the work under way'),
  plan: text('true：先出方案，同意了再动手', 'true: plan first, and act after a yes'),
  skill: text('要用的技能的名字', 'The name of a skill to run'),
  timeoutSeconds: text('用户要求多等时填秒数', 'Seconds, if the user asks to wait longer'),
  timeoutMs: text('最多等多少毫秒', 'The most milliseconds to wait'),
}

export const chatTool = {
  description: text(
    '问 DSH 一个和手头任务无关的问题，它记得上文。用户说“问问 DSH，什么是闭包”时用。',
    'Asks DSH something apart from the work at hand; it remembers the chat. Use when the user says "ask DSH what a closure is".',
  ),
  phrase: text('问问 DSH，什么是闭包', 'ask DSH what a closure is'),
  sessionId: text('会话的名字，一般不填', 'A session; usually omitted'),
  maxTokens: text('回答最多约多少 token', 'About how many tokens the answer may have'),
  wait: tool.wait,
}

export const submitted = {
  started: (prompt: string, name: string) =>
    text(`已提交${prompt}，${name}开始做了。`, `Sent ${prompt}. ${name} has started.`),
  joined: (prompt: string, name: string) =>
    text(`已提交${prompt}，插进了${name}正在做的这一轮。`, `Sent ${prompt}. It joins the turn under way in ${name}.`),
  queued: (prompt: string, name: string) =>
    text(`已提交${prompt}，在${name}排队。`, `Sent ${prompt}. It is queued in ${name}.`),
  startedNew: (prompt: string, project: string) =>
    text(`已提交${prompt}，在${project}开了新任务。`, `Sent ${prompt}. A new task has started in ${project}.`),
  readBack: (prompt: string) => text(`“${prompt}”`, `"${prompt}"`),
  newTaskIn: (project: string) => text(`在${project}开了新任务。`, `A new task started in ${project}.`),
  noticeFollows: text('做完会通知你。', 'You will get a notice.'),
  doNotRepeat: text('不要再调用。', 'do not call again.'),
  notSentTwice: (name: string, isQueued: boolean) =>
    isQueued
      ? text(`这句话还在${name}排队，没有重复发送。`, `That is still queued in ${name}, and was not sent twice.`)
      : text(`${name}还在做这句话，没有重复发送。`, `${name} is still on that, so it was not sent twice.`),
  planFirst: text('它会先出方案。', 'It will plan first.'),
  notChanged: text(
    '它还是照第一次说的做；要改，先撤回或者停下。',
    'It goes as it was first said. To change that, take it back or stop it first.',
  ),
  joinedFirst: text('没有重复发送。', 'That was not sent twice.'),
  nothingRan: text(
    '这是刚才的回答，没有重复发送；要重做就再说一遍。',
    'Nothing ran: this is the answer from before. Say it once more to run it.',
  ),
}

export const saying = {
  notSent: text('这句话没有发送。', 'That was not sent.'),
  stillWaiting: {
    question: (name: string) =>
      text(
        `这句话没有发送，${name}还在等你回答。也可以把它当作回答。`,
        `That was not sent: ${name} still waits for your answer. It can go as the answer.`,
      ),
    approval: (name: string) =>
      text(
        `这句话没有发送，${name}还在等你批准或拒绝。`,
        `That was not sent: ${name} still waits for you to grant or reject.`,
      ),
  },
  stillWaitingHint: text(
    '回答、反问或拒绝的理由，填回答工具的 custom。',
    'an answer, a question back or a reason goes in custom of the answering tool.',
  ),
  maybeAnswer: (name: string) =>
    text(
      `这句话没有发送。是回答${name}吗？不是的话再说一遍。`,
      `That was not sent. Is it your answer to ${name}? If not, say it again.`,
    ),
  steerWhich: text('这句话没有发送。是对哪一个说？', 'That was not sent. Which one is it for?'),
  usingSkill: (name: string) => text(`用的是 ${name} 技能。`, `Using the ${name} skill.`),
  goalResumed: (name: string) => text(`${name}接着做它的目标了。`, `${name} has taken up its goal again.`),
}
