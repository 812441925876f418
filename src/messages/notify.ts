import { type Text, text } from '../core/text.ts'

export const UNTITLED = text('未命名会话', 'Untitled session')

/** Each takes the task's name. An answer is not called "done", since only its words can say whether the work is. */
const HEADLINES = {
  completed: ({ zh, en }) => text(`${zh}有结果了`, `${en} has a result`),
  jobRuns: ({ zh, en }) => text(`${zh}有回答了，后台命令还在运行`, `${en} has answered, and its job is still running`),
  error: ({ zh, en }) => text(`${zh}失败了`, `${en} failed`),
  'max-tokens': ({ zh, en }) => text(`${zh}的回答太长，被截断了`, `${en} was cut off at the output limit`),
  blocked: ({ zh, en }) => text(`${zh}被拦下了，没有做完`, `${en} was blocked before it finished`),
  cancelled: ({ zh, en }) => text(`${zh}被停止了`, `${en} was stopped`),
  dropped: ({ zh, en }) => text(`${zh}里排队的指令没有执行`, `${en} had a queued prompt that never ran`),
  interrupted: ({ zh, en }) => text(`${zh}因为 DSH 退出而中断了`, `${en} was interrupted when DSH stopped`),
  goalBlocked: ({ zh, en }) => text(`${zh}的目标卡住了`, `${en} is stuck on its goal`),
  goalPaused: ({ zh, en }) => text(`${zh}的目标没有完成就暂停了`, `${en} paused before it reached its goal`),
  question: ({ zh, en }) => text(`${zh}有问题要问你`, `${en} has a question for you`),
  plan: ({ zh, en }) => text(`${zh}有个计划等你确认`, `${en} has a plan for you to review`),
  approval: ({ zh, en }) => text(`${zh}在等你批准`, `${en} is waiting for your approval`),
} satisfies Record<string, (name: Text) => Text>

export type Headline = keyof typeof HEADLINES

export function headline(kind: Headline, title: string, project = ''): Text {
  const name = project
    ? text(`${project} 的「${title}」`, `“${title}” in ${project}`)
    : text(`「${title}」`, `“${title}”`)
  return HEADLINES[kind](name)
}

export const several = (count: number) => text(`有 ${count} 条通知`, `${count} notices`)

/** What a tab says aloud: titles and outcomes, and how many `more` it leaves unsaid. */
export function spoken(notices: readonly { headline: Headline; title: string }[], more: number): Text {
  const lines = notices.map(notice => headline(notice.headline, notice.title))
  if (more > 0) lines.push(text(`另外还有 ${more} 条通知`, `And ${more} more`))
  return text(lines.map(({ zh }) => `${zh}。`).join(''), lines.map(({ en }) => `${en}.`).join(' '))
}

export const gists = {
  approval: (command: string, reason?: string) =>
    reason
      ? text(`要执行：${command}（理由：${reason}）`, `It wants to run: ${command} (its reason: ${reason})`)
      : text(`要执行：${command}`, `It wants to run: ${command}`),
  question: (first: string, count: number) =>
    count > 1 ? text(`共 ${count} 个问题，第一个是：${first}`, `The first of ${count}: ${first}`) : text(first, first),
  error: (code: string, cause: Text) => text(`原因（${code}）：${cause.zh}`, `The cause (${code}): ${cause.en}`),
}

export const TEST_MESSAGE = {
  heading: text('这是一条测试通知', 'This is a test notice'),
  detail: text('任务有结果或需要你时，DSH 会在这里告诉你。', 'DSH will tell you here when a task ends or needs you.'),
}

export const channelName = (service: Text, host: string) => text(`${service.zh}（${host}）`, `${service.en} (${host})`)

/** What is wrong with a channel's settings. */
export const mistakes = {
  notHttp: text('地址要以 http:// 或 https:// 开头。', 'The address must start with http:// or https://.'),
  noTopic: text(
    '地址末尾要有主题名，例如 https://ntfy.sh/my-topic。',
    'The address must end in a topic, as in https://ntfy.sh/my-topic.',
  ),
  noDeviceKey: text(
    '地址里要有设备的 key。请从 Bark 应用里复制完整的地址。',
    "The address must hold the device's key. Copy the whole address from the Bark app.",
  ),
  noSendKey: text(
    '地址要以 SendKey 和 .send 结尾，例如 https://sctapi.ftqq.com/SendKey.send。',
    'The address must end in the SendKey and .send, as in https://sctapi.ftqq.com/SendKey.send.',
  ),
  noQuery: (name: string) =>
    text(
      `地址里少了 ${name}。请从机器人的设置里复制完整的地址。`,
      `The address lacks ${name}. Copy the whole address from the robot's settings.`,
    ),
  secretNotAscii: text(
    '密钥里只能有英文字母、数字和符号。',
    'The secret may hold only ASCII letters, digits and marks.',
  ),
  bodyUnused: text('只有 webhook 能用 body 模板。', 'Only a webhook can have a body template.'),
  unknownPlaceholder: (found: string, names: readonly string[]) =>
    text(
      `body 模板里的 ${found} 不存在。可以用：${names.join('、')}。`,
      `The body template has no value for ${found}. It can use: ${names.join(', ')}.`,
    ),
  unknownMediaType: (types: readonly string[]) =>
    text(
      `使用 body 模板时，Content-Type 只能是：${types.join('、')}。`,
      `With a body template, Content-Type must be one of: ${types.join(', ')}.`,
    ),
  notJson: text(
    'body 模板不是有效的 JSON。占位符要写在引号里，例如 {"message": "{{text}}"}。',
    'The body template is not valid JSON. Put each placeholder inside quotes, as in {"message": "{{text}}"}.',
  ),
}

/** Why one message was not accepted. */
export const failures = {
  noAnswer: (seconds: number) =>
    text(`服务 ${seconds} 秒内没有回应。`, `The service did not answer within ${seconds} s.`),
  unreachable: (code: string) =>
    text(
      `连不上服务（${code}）。请检查地址、网络和代理。`,
      `The service could not be reached (${code}). Check the address, the network and the proxy.`,
    ),
  redirected: (status: number) =>
    text(
      `服务要求跳转（HTTP ${status}），通知不会跟随跳转。请填写最终的地址。`,
      `The service redirected the request (HTTP ${status}), which is never followed. Use the final address.`,
    ),
  refused: (answer: string) => text(`服务没有接受：${answer}`, `The service did not accept it: ${answer}`),
  tooFast: (seconds: number) =>
    text(
      `再发就会超过服务的频率限制。请 ${seconds} 秒后再试。`,
      `Another message now would pass the service's rate limit. Try again in ${seconds} s.`,
    ),
  noTab: text('网页没能发出通知。', 'The tab could not give the notice.'),
}

/** For the log and the status page. */
export const problems = {
  mistake: (index: number, name: Text, mistake: Text) =>
    text(
      `通知渠道 notify[${index}] ${name.zh}收不到通知。${mistake.zh}`,
      `The channel notify[${index}], ${name.en}, gets no notices. ${mistake.en}`,
    ),
  failing: (name: Text, error: Text) =>
    text(
      `发往${name.zh}的通知没有送达，会重试一小时。${error.zh}`,
      `A notice to ${name.en} was not delivered and is retried for an hour. ${error.en}`,
    ),
  gaveUp: (name: Text, count: number) =>
    text(
      `发往${name.zh}的 ${count} 条通知一小时内都没有送达，不再重试。回答仍在 DSH 里，可以问音箱有什么进展。`,
      `Gave up after an hour on notices to ${name.en}: ${count} in all. The answers are still in DSH, and a speaker can tell them.`,
    ),
  noGist: (cause: Text) =>
    text(
      `读不到回答（${cause.zh}），这条通知只有标题。`,
      `An answer could not be read (${cause.en}), so its notice has only the title.`,
    ),
  unreadable: (cause: string, aside: string) =>
    text(
      `读不了待发的通知（${cause}），最近一小时的通知可能会再发一次。原文件在 ${aside}。`,
      `The waiting notices are unreadable (${cause}), so those of the last hour may come again. The file is now ${aside}.`,
    ),
  notSaved: (cause: string, file: string) =>
    text(
      `没能保存待发的通知（${cause}），重启后通知可能丢失或重复。请检查磁盘空间和 ${file} 的权限。`,
      `The waiting notices could not be saved (${cause}), so a restart may lose or repeat one. Check the disk space and the rights on ${file}.`,
    ),
  unexpected: (cause: Text) => text(`处理通知时出错了：${cause.zh}`, `Handling a notice failed: ${cause.en}`),
}
