import { text } from '../../core/text.ts'

export const summaries = {
  list: text('列出或搜索会话，最近的在前', 'List or search the sessions, newest first'),
  get: text('查看一个会话', 'Read one session'),
  create: text('新建会话', 'Create a session'),
  update: text('给会话改名、换模型或换模式', 'Rename a session, or change its model or mode'),
  delete: text('删除（归档）会话', 'Delete a session by archiving it'),
  show: text('在 DSH 的网页里打开会话', "Open a session in DSH's page"),
  notify: text('任务结束时发通知', "Send a notice when a session's task ends"),
  tasks: text('列出正在运行的任务', 'List the tasks that are running'),
  cancel: text('停止会话正在做的事', 'Stop what a session is doing'),
  withdraw: text('撤回最后一句排队的话', "Withdraw the caller's last queued prompt"),
  cancelAll: text('停止自己的全部任务', "Stop all of the caller's tasks"),
  compact: text('压缩会话的上下文', "Compact a session's context"),
  fork: text('从会话分叉出一个新会话', 'Fork a session'),
  deleted: text('列出删除过的会话，最近删的在前', 'List the deleted sessions, last deleted first'),
  restore: text('恢复删除的会话', 'Restore a deleted session'),
  search: text('在提问和回答里搜索', 'Search prompts and answers'),
  output: text('读最后一条命令和它的输出，要可写权限', 'Read the last command and its output; needs write access'),
  queue: text('列出排队的话', 'List the queued prompts'),
  reminders: text('列出定时任务', 'List the reminders'),
  usage: text('查看剩余的上下文和账户余额', 'The context that is left, and the balance'),
  history: text('读会话的回答和对话记录', 'Read the answers and messages of a session'),
  answer: text('读会话最新的回答', 'Read the latest answer of a session'),
  stats: text('查看会话的轮数、耗时和用量', 'Turns, time and token use of a session'),
  todos: text('查看会话在做什么和待办清单', 'What a session is doing, and its to-do list'),
  skills: text('列出会话能用的技能', 'List the skills that a session can use'),
  events: text('实时观察会话的动静', 'Watch the events of a session as they happen'),
  questions: text('查看在等回答的问题和等批准的操作', 'List the questions and approvals that are waiting'),
  answers: text('回答问题，批准或拒绝操作', 'Answer questions, or grant or reject an approval'),
}

export const fields = {
  sessionId: text('会话的完整 id', "The session's full id"),
  provider: text('模型提供方', 'The model provider'),
  model: text('模型', 'The model'),
  reasoningEffort: text('推理强度', 'The reasoning effort'),
  workspace: text('所在的工作区', 'The workspace to work in'),
  cwd: text('工作目录的绝对路径', 'The absolute path of the working directory'),
  title: text('会话的名字', "The session's title"),
  agentPreset: text('Agent 预设', 'The agent preset'),
  ownId: text('自己指定的会话 id', 'An id of your own for the session'),
  search: text('名字或 id 里的字', 'Words in the title or the id'),
  onlyWorkspace: text('只看这个工作区', 'Only this workspace'),
  when: text(
    '只看那时有动静的：今天、昨天、前天、这周、上周或日期',
    'Only those active then: today, yesterday, this week, last week or a date',
  ),
  limit: text('最多几个', 'The most to give'),
  mode: text('plan 或 read-only；normal 只解除本插件设的', 'plan or read-only; normal lifts only what this plugin set'),
  words: text('每个词都要出现', 'Every word must occur'),
  complete: text('还有会话没搜到时为 false', 'false while some sessions have not been searched'),
  compacted: text('大约压缩了多少 token；太短时为 0', 'About how many tokens were summed up; 0 if too few'),
  olderJobs: text('true：更早的任务留下的后台命令也结束', 'true: also end the jobs that earlier tasks left running'),
  others: text('true：别人的任务也停', "true: stop others' tasks too"),
  dropped: text('调用方排了队、现在不会再执行的话', "The caller's queued prompts, which will not run now"),
  maxMessages: text('最多几条消息', 'The most messages to give'),
  beforeSeq: text('只要这个序号之前的', 'Only those before this number'),
  throughSeq: text('只要到这个序号为止的', 'Only those up to this number'),
  skillSearch: text('名字或说明里的字', 'Words in the name or the description'),
  skillRoot: text('只看这个来源', 'Only this source'),
  seconds: text('观察几秒', 'How many seconds to watch'),
  questionId: text('问题的 id', "The question's id"),
  selected: text('选项的原文', 'The labels of the chosen options'),
  answers: text('每个问题的回答', 'The answer to each question'),
  batchId: text('哪一批问题或哪个审批，默认最早的', 'Which batch or approval; the oldest by default'),
  decision: text('批准或拒绝', 'Grant or reject'),
}

export const watching = text('已开始观察这个会话', 'Watching this session')

export const confirmations = {
  delete({ title, running }: { title?: string; running: boolean }, reminders: readonly string[]) {
    const [zh, en] = title ? [`「${title}」`, `"${title}"`] : ['这个空会话', 'this empty session']
    const lost = reminders[0]
      ? text(
          `定时任务“${reminders.join('”“')}”会一起删掉，找不回来。`,
          `Its reminders go for good: "${reminders.join('", "')}". `,
        )
      : text('', '')
    return running
      ? text(
          `${lost.zh}${zh}还在运行，确定要停止并删除吗？`,
          `${lost.en}Stop and delete ${en}, which is still running?`,
        )
      : text(`${lost.zh}确定要删除${zh}吗？`, `${lost.en}Delete ${en}?`)
  },
  stopOthers: (titles: readonly string[]) =>
    text(
      `别处开的任务还有 ${titles.length} 个在跑：${titles.join('、')}。也停掉吗？`,
      `Still running, started elsewhere: ${titles.join(', ')}. Stop that too?`,
    ),
  leaveSandbox: (title = '') =>
    text(`确定要让「${title}」回到没有沙箱的状态吗？`, `Take "${title}" out of its sandbox again?`),
  grant: (what: string) => text(`确定要批准吗：${what}？`, `Grant this: ${what}?`),
}
