import { text } from '../../core/text.ts'

export const summaries = {
  prompt: text('给会话发话并等它回答', 'Send a prompt and wait for the answer'),
  commands: text(
    '列出会话的斜杠命令和能这样调用的技能',
    "List a session's slash commands, and the skills that run by a slash",
  ),
  resumeGoal: text('让暂停的目标接着做', 'Resume a paused goal'),
  promptStream: text('给会话发话并逐字收到回答', 'Send a prompt and stream the answer'),
}

export const fields = {
  prompt: text('要对 Agent 说的话', 'What to tell the agent'),
  mode: text('steer：插进正在跑的这一轮', 'steer: join the turn that is running'),
  wait: text('false：DSH 一接受就返回', 'false: return as soon as DSH has the prompt'),
  timeoutMs: text('最多等多少毫秒', 'The most milliseconds to wait'),
  plan: text('true：轮到这句话时进入计划模式', 'true: plan mode goes on when its turn begins'),
  images: text('图片：mimeType 和 base64 的 data', 'Images, each with mimeType and data in base64'),
  imageData: text('base64 编码', 'In base64'),
  warning: text('提示词以斜杠命令开头，而命令没有执行', 'The prompt began with a slash command, which did not run'),
  status: text('running：等待结束时还没做完', 'running: not finished when the wait ended'),
}

export const notACommand = (name: string) =>
  text(`/${name} 没有当命令执行，是当普通文字发的。`, `/${name} did not run as a command: it went as plain words.`)

export const waitEnded = text('等待结束了，任务还在 DSH 里继续。', 'The wait is over, and the task goes on in DSH.')
