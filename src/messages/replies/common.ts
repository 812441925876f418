import { type Text, text } from '../../core/text.ts'

/** "1 session", "2 sessions". */
export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`

export const argumentHelp = {
  session: text(
    '会话的名字或序号，照用户的话填；不填是当前会话',
    "The session, in the user's own words; omit for the current one",
  ),
  workspace: text('项目的名字或序号', "The project's name or number"),
  confirm: text('上次回复给的确认码，用户同意后才填', 'The code from the last reply, only after the user agrees'),
  pin: text('用户刚说的口令，不要自己填', 'The PIN that the user just said; never supply it yourself'),
  provider: text('模型提供方，可不填', 'The provider; optional'),
  model: text('模型的名字或序号', "The model's name or number"),
  reasoningEffort: text('推理强度，如“最高”“深一点”', 'Reasoning effort, such as "max" or "deeper"'),
}

export const flatDescription = (summary: Text, phrase: Text) =>
  text(`${summary.zh}。用户说“${phrase.zh}”时用。`, `${summary.en}. Use when the user says "${phrase.en}".`)

const UNITS = { day: '天', hour: '小时', minute: '分钟', second: '秒' }

export const measures = {
  span: (count: number, unit: keyof typeof UNITS) => text(`${count} ${UNITS[unit]}`, counted(count, unit)),
  ago: (span: string) => text(`${span}前`, `${span} ago`),
  justNow: text('刚刚', 'just now'),
  bytes: (count: number) => text(`${count} 字节`, counted(count, 'byte')),
}

/** Names, and the parts of a list's row. */
export const rows = {
  comma: text('，', ', '),
  sentence: (line: string) => text(`${line}。`, `${line}.`),
  quoted: (title: string) => text(`「${title}」`, `"${title}"`),
  inProject: (name: string, project: string) => text(`${name}（${project}）`, `${name} (${project})`),
  newSessionIn: (project: string) => text(`${project}的新会话`, `The new session in ${project}`),
  emptySession: text('新会话', 'A new session'),
  it: text('它', 'It'),
  thenIt: text('后来它', 'Then it'),
  some: (named: readonly string[], more: number) =>
    text(
      named.join('') + (more ? `等 ${named.length + more} 个` : ''),
      named.join(', ') + (more ? ` and ${more} more` : ''),
    ),
  model: (model: string, details: string) =>
    details ? text(`${model}（${details}）`, `${model} (${details})`) : text(model, model),
  effort: (effort: string) => text(`推理强度 ${effort}`, `${effort} effort`),
  running: text('在运行', 'running'),
  waitingFor: {
    question: text('等你回答', 'waiting for your answer'),
    approval: text('等你批准', 'waiting for your approval'),
  },
  goalBlocked: text('目标卡住了', 'its goal is blocked'),
  outcome: {
    completed: text('做完了', 'done'),
    'max-tokens': text('回答没说完', 'its answer was cut short'),
    cancelled: text('被停止了', 'stopped'),
    dropped: text('没有执行', 'never ran'),
    blocked: text('卡住了', 'blocked'),
    interrupted: text('中断了', 'cut off'),
    error: text('失败了', 'failed'),
  },
}

export const paging = {
  readingOn: text('接着念：', 'Reading on: '),
  offer: text('要接着听吗？', ' Shall I read on?'),
  /** After the agent's own question, a second one would leave a "yes" unclear. */
  offerAfterQuestion: text('其余的可以说“继续念”。', ' Say "read on" for the rest.'),
  declined: text('好，不念了。', 'All right.'),
  restLeftOut: text('后面的略。', ' The rest is left out.'),
  hint: (tool: string) => text(`继续念用 ${tool} page=next。`, `${tool} page=next.`),
  hintLine: (hints: string) => text(`（不要念出：${hints}）`, `(Do not read aloud: ${hints})`),
}

export const confirming = {
  code: {
    early: text(
      '确认来得太快，没有执行，要等用户亲口同意。',
      'That came too soon to be the user agreeing, so nothing was done.',
    ),
    wrong: text('确认码不对、用过或过期了，没有执行。', 'That code is wrong, used or expired, so nothing was done.'),
  },
  declined: text('好，没有执行。', 'All right, that was not done.'),
  unclear: text('没听明白，这句话没有发送。', 'I did not follow, and those words were not sent.'),
  codeHint: (code: string) =>
    text(
      `还没执行。用户同意后，同样的参数加 confirm=${code} 再调用。`,
      `not done yet. After a yes, repeat with confirm=${code}.`,
    ),
  pin: {
    unread: text('同意就说出口令。', 'Say the PIN to agree.'),
    missing: text('还没有执行，请说出口令。', 'Nothing is done yet. Please say the PIN.'),
    early: text(
      '口令来得太快，没有执行。请再说一遍口令。',
      'The PIN came too soon, so nothing was done. Please say it again.',
    ),
  },
  pinWrong: (left: number) =>
    text(
      `口令不对，没有执行。还能试 ${left} 次。`,
      `That PIN is wrong, so nothing was done. ${left === 1 ? 'One try is' : `${left} tries are`} left.`,
    ),
  pinHint: text('等用户说出口令，同样的参数加 pin 再调用。', 'once the user says it, repeat with pin.'),
}

export const waiting = {
  progress: text('DSH 还在做。', 'DSH is still working.'),
  stillWorking: text('DSH 还在做这件事，没做成的话会告诉你。', 'DSH is still on that. You will hear if it fails.'),
  prompt: {
    sending: text('这句话还在发送，不用再说一遍。', 'That prompt is still being sent. There is no need to repeat it.'),
    accepted: text('这句话已提交，不用再说一遍。', 'That prompt was sent. There is no need to repeat it.'),
  },
  neededAnswer: text(
    '它需要先问你一句，没来得及，所以没有执行。',
    'It had to ask you first and ran out of time, so nothing was done.',
  ),
  alreadyDone: text('刚才已经做过了，没有重复做。', 'That was just done, and was not done twice.'),
}
