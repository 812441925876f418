import { text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    '编程助手 DSH 的进展：等你回答的、失败的、做完没听的、在运行的。用户说“有什么进展”“做完了吗”时用。',
    'News from the coding agent DSH: what waits, failed, finished or runs. Use when the user says "any progress?" or "is it done?".',
  ),
  phrase: text('有什么进展', 'any progress?'),
  dismiss: text('true：用户说“别再提了”', 'true for "stop mentioning it"'),
  dismissWhich: text('别再提哪个会话，可不填', 'Which session to dismiss; optional'),
}

export const digest = {
  nothing: text('没有在等你的事，也没有在运行的任务。', 'Nothing waits for you, and nothing is running.'),
  waiting: {
    question: (name: string) => text(`${name}在等你回答。`, `${name} is waiting for your answer.`),
    approval: (name: string) => text(`${name}在等你批准。`, `${name} is waiting for your approval.`),
  },
  planReady: (name: string) => text(`${name}的方案出来了，等你听。`, `${name} has a plan for you to hear.`),
  done: (name: string) =>
    text(`${name}做完了，回答还没听。`, `${name} is done, with an answer that you have not heard.`),
  answered: (name: string) => text(`${name}有回答还没听。`, `${name} has an answer that you have not heard.`),
  reminderAnswered: (name: string) =>
    text(`${name}的定时任务跑过了，回答还没听。`, `${name} ran a reminder, with an answer that you have not heard.`),
  justAnswered: (name: string) =>
    text(`${name}刚才回答了，没听到可以再念。`, `${name} just answered. Ask for it if you missed it.`),
  failedLate: (why: string) =>
    text(`之前有一个操作没有成功：${why}`, `Something that you asked for earlier failed: ${why}`),
  finishedElsewhere: (count: number) =>
    text(`别处开的任务做完了 ${count} 个。`, `${counted(count, 'task')} started elsewhere finished.`),
  theseFinished: text('做完的是：', 'These finished:'),
  noModel: text('DSH 还没有可用的模型。', 'DSH has no model to use yet.'),
  healthy: (workspaces: number) =>
    text(`DSH 运行正常，有 ${workspaces} 个工作区。`, `DSH is running, with ${counted(workspaces, 'workspace')}.`),
  counts: (workspaces: number, sessions: number) =>
    text(
      `DSH 有 ${workspaces} 个工作区、${sessions} 个会话。`,
      `DSH has ${counted(workspaces, 'workspace')} and ${counted(sessions, 'session')}.`,
    ),
  dismissed: (name: string) => text(`好，不再提${name}。`, `All right, I will not mention ${name} again.`),
  dismissedAll: (count: number) =>
    text(
      `好，这 ${count} 个不再提，回答还在各自的会话里。`,
      `All right, I will not mention those ${count} again. Their answers stay in their sessions.`,
    ),
  dismissedFailure: text('好，不再提了。', 'All right, I will not mention it again.'),
  nothingToDismiss: text('没有要提醒的回答或失败。', 'There is no answer or failure to dismiss.'),
}

/** The last sentence of a reply about something else. */
export const clause = {
  question: (name: string) => text(`另外，${name}在等你回答。`, ` Also, ${name} is waiting for your answer.`),
  approval: (name: string) => text(`另外，${name}在等你批准。`, ` Also, ${name} is waiting for your approval.`),
  failed: (name: string) => text(`另外，${name}没有做成。`, ` Also, ${name} did not succeed.`),
  answered: (name: string) => text(`另外，${name}有回答还没听。`, ` Also, ${name} has an unheard answer.`),
  answeredToo: text('它还有一个回答没听。', ' It has another answer that you have not heard.'),
  several: (count: number) => text(`另外有 ${count} 个任务有新消息。`, ` Also, ${count} tasks have news.`),
  lateFailure: text('另外，之前有操作没有成功，可以问进展。', ' Also, something earlier failed. Ask for the status.'),
}
