import { text } from '../../core/text.ts'

export const tool = {
  description: text(
    'DSH 在等的问题、方案和审批。用户说“它问我什么”“念一下方案”用 list；“选第二个”“除了 Windows 都要”“上一题改一下”“可以，开始吧”“批准”“拒绝”用 answer。',
    'Questions, plans and approvals that DSH waits on. When the user says "what is it asking?" or "read the plan": list. "The second one", "all but Windows", "go back", "yes, go ahead", "approve", "reject": answer.',
  ),
  listPhrase: text('它问我什么', 'what is it asking?'),
  answerPhrase: text('选第二个”“批准”“拒绝', 'the second one", "approve" or "reject'),
  choice: text('用户选什么，照原话填', "What the user chose, in the user's words"),
  custom: text(
    '用户自己的回答、反问，或拒绝的理由',
    "The user's own answer, a question back, or a reason for rejecting",
  ),
  decision: text('批准或拒绝', 'Grant or reject'),
  batchId: text('一般不填', 'Usually omitted'),
  answers: text(
    '一次答完：[{id, selected, custom}]，一般不填',
    'All at once, as [{id, selected, custom}]; usually omitted',
  ),
}

export const asking = {
  first: (name: string, count: number, question: string) =>
    count > 1
      ? text(`${name}有 ${count} 个问题。第 1 个：${question}`, `${name} has ${count} questions. First: ${question}`)
      : text(`${name}问：${question}`, `${name} asks: ${question}`),
  /** With no name, it follows the answer to the one before. */
  next: (place: number, question: string, name: string) =>
    name
      ? text(`${name}的第 ${place} 个问题：${question}`, `Question ${place} of ${name}: ${question}`)
      : text(`第 ${place} 个：${question}`, `Question ${place}: ${question}`),
  severalAllowed: text('可以多选。', 'You may choose several.'),
  recommended: text('推荐', 'recommended'),
  plan: (name: string, plan: string) => text(`${name}的方案：${plan}`, `The plan of ${name}: ${plan}`),
  planQuestion: text('可以开始吗？', 'Shall it go ahead?'),
  toRun: (name: string, command: string, outside: boolean) =>
    text(
      `${name}在等你批准，要${outside ? '在沙箱外' : ''}运行：${command}。`,
      `${name} asks to run this${outside ? ' outside the sandbox' : ''}: ${command} .`,
    ),
  toWrite: (name: string, path: string, outside: boolean) =>
    text(
      `${name}在等你批准，要${outside ? '在沙箱外' : ''}写文件 ${path}。`,
      `${name} asks to write the file ${path}${outside ? ', outside the sandbox' : ''}.`,
    ),
  toUse: (name: string, tool: string, values: string) =>
    text(
      `${name}在等你批准，要用 ${tool} 工具${values && `：${values}`}。`,
      `${name} asks to use the tool ${tool}${values && `, with ${values}`}.`,
    ),
  reason: (why: string) => text(`理由：${why}`, `Its reason: ${why}`),
  grantOrReject: text('批准还是拒绝？', 'Grant or reject?'),
  pinOrReject: text('批准就说口令，或者说拒绝。', 'Say the PIN to grant it, or reject it.'),
  rejectOnly: text('这里只能拒绝，批准要到网页上。', 'Here you can only reject it. Grant it in the browser.'),
  noPin: text(
    '这里只能拒绝；要用语音批准，先在 设置 → 小智接入 里设批准口令。',
    'Here you can only reject it. To grant by voice, set an approval PIN in Settings → Xiaozhi.',
  ),
  justClosed: (name: string) => text(`${name}问的事刚刚处理了。`, `What ${name} asked has just been settled.`),
  hint: (tool: string) => text(`用户答了再用 ${tool}。`, `once the user answers, use ${tool}.`),
}

export const answering = {
  nothingWaits: text('现在没有在等回答或批准的事。', 'Nothing is waiting for an answer or an approval.'),
  firstOf: (count: number) => text(`有 ${count} 件事在等你，先说一件。`, `${count} things wait for you. Here is one.`),
  settledInBrowser: text('刚才那件事已经在网页上处理了。', 'That one was settled in the browser.'),
  notSent: text('没有提交回答。', 'No answer was sent.'),
  decisionUnclear: text(
    '没听出是批准还是拒绝，没有提交。',
    'I could not tell a grant from a rejection, so nothing was sent.',
  ),
  unmatched: (said: string) =>
    text(`没对上“${said}”是哪一项，没有提交。`, `"${said}" matches no option, so nothing was sent.`),
  customHint: text('不在选项里的回答填 custom。', 'an answer that is no option goes in custom.'),
  granted: (name: string) => text(`已批准，${name}继续做了。`, `Granted. ${name} goes on.`),
  rejected: (name: string) => text(`已拒绝${name}。`, `Rejected for ${name}.`),
  reasonPassed: (reason: string) => text(`也告诉它了：“${reason}”。`, `It was also told: "${reason}".`),
  notPassed: (reason: string) =>
    text(
      `“${reason}”没有发给它，这台设备不能对它发话。`,
      `"${reason}" was not passed on, since this device may not instruct it.`,
    ),
  extraNotPassed: text('附带的话没有发给它，要另外再说。', 'What you added was not passed on. Say it separately.'),
  answered: (name: string, answers: readonly string[]) =>
    text(`已回答${name}：${answers.join('；')}。`, `Answered ${name}: ${answers.join('; ')}.`),
  noted: (answer: string) => text(`记下了：${answer}。`, `Noted: ${answer}.`),
  changedTo: (answer: string, place?: number) =>
    place
      ? text(`第 ${place} 题改成：${answer}。`, `Changed question ${place} to: ${answer}.`)
      : text(`上一题改成：${answer}。`, `Changed that one to: ${answer}.`),
  noEarlierQuestion: text(
    '前面没有还能改的题。已经提交的回答，要直接告诉它改。',
    'No earlier question is still open. To change an answer that was sent, tell the agent.',
  ),
  skipped: text('跳过', 'skipped'),
  planApproved: (name: string) =>
    text(`已同意方案，${name}开始做了。`, `The plan is approved, and ${name} has started.`),
  planSentBack: (feedback?: string) =>
    feedback
      ? text(`没有同意方案，让它照这个改：“${feedback}”。`, `The plan is not approved. It was told: "${feedback}".`)
      : text('没有同意方案，让它再改。', 'The plan is not approved, and it will revise it.'),
  planMeant: (name: string) => text(`${name}的方案可以开始吗？`, `Shall ${name} go ahead with its plan?`),
  planUnclear: text(
    '还没有提交。是照这个方案开始，还是先改方案？',
    'Nothing is sent yet. Should it start on this plan, or change the plan first?',
  ),
  planUnclearHint: text(
    '开始只填 decision=allow；要改填 decision=reject 和 custom。',
    'to start, only decision=allow; to change, decision=reject with custom.',
  ),
}
