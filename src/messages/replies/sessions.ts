import { text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    'DSH 的会话（任务）。用户说“停”用 cancel，“有哪些会话”“昨天做了什么”“提到某某的那个”用 list，“切到登录那个”用 get，“改名”“换模型”“切到只读”“想得深一点”用 update，“压缩一下”compact，“分叉”fork，“删错了”restore，“撤销刚才的改动”undo，“重做”redo，“在屏幕上打开”show，“做完了叫我”notify。让它做事用 dsh_say。',
    'DSH\'s sessions (tasks). When the user says "stop": cancel. "What did I do yesterday", "the one that mentions…": list. "Switch to the login one": get. Rename, model, "read-only", "think harder": update. "Undelete": restore. "Undo its changes": undo, then redo. "Open it on screen": show. "Tell me when it is done": notify. To give it work, use dsh_say.',
  ),
  phrases: {
    list: text('有哪些会话”“昨天做了什么', 'list the sessions" or "what did I do yesterday?'),
    get: text('看看登录超时那个', 'switch to the login one'),
    create: text('建一个空会话', 'make an empty session'),
    update: text(
      '改名”“切到只读”“压缩一下”“分叉”“恢复”“撤销改动”“在屏幕上打开”“做完了叫我',
      'rename it", "read-only", "compact", "fork", "restore", "undo", "open it on screen" or "tell me when it is done',
    ),
    delete: text('删了那个会话', 'delete that session'),
  },
  cancelPhrase: text('停”“刚才那句撤回”“全都停下', 'stop", "take that back" or "stop everything'),
  what: text(
    'cancel：queued 撤回刚才那句，all 全都停下',
    'For cancel: queued takes back the last prompt, all stops everything',
  ),
  search: text('名字或内容里的词', 'Words in the title or the content'),
  when: text('今天、昨天、前天、这周、上周或日期', 'today, yesterday, this week, last week or a date'),
  limit: text('最多几个', 'The most rows'),
  title: text('新名字', 'A new title'),
  cwd: text('工作区里已有的目录，一般不填', 'A folder within a workspace; usually omitted'),
  agentPreset: text('Agent 预设', 'The agent preset'),
  mode: text('plan 先出方案，read-only 只读，normal 恢复', 'plan first, read-only, or back to normal'),
}

export const listing = {
  count: (count: number, among: string, orMore = false) =>
    text(
      `${among && `${among}：`}${orMore ? '至少' : ''}有 ${count} 个会话。`,
      `${among && `${among}: `}${orMore ? 'at least ' : ''}${counted(count, 'session')}.`,
    ),
  none: text('还没有会话。直接说要做什么，就会开一个。', 'There are no sessions yet. Say what to do, and one starts.'),
  noneIn: (among: string) => text(`${among}：没有会话。`, `${among}: no sessions.`),
  partial: text('还没搜完所有会话。', 'Not every session has been searched yet.'),
  gone: text('已经删除了', 'Deleted since'),
}

export const sessions = {
  selected: (name: string, shortId: string, facts: string) =>
    text(`当前会话是${name}（${shortId}）：${facts}。`, `Now on ${name} (${shortId}): ${facts}.`),
  created: (project: string, title: string | undefined, details: string) =>
    text(
      `已在${project}新建会话${title ? `「${title}」` : ''}${details && `（${details}）`}。`,
      `Made the session${title ? ` "${title}"` : ''}${details && ` (${details})`} in ${project}.`,
    ),
  renamed: (name: string, title: string) => text(`已把${name}改名为「${title}」。`, `Renamed ${name} to "${title}".`),
  modelChosen: (name: string, model: string) => text(`${name}现在用 ${model}。`, `${name} now uses ${model}.`),
  effortChosen: (name: string, effort: string) =>
    text(`${name}的推理强度现在是 ${effort}。`, `${name} now uses ${effort} reasoning effort.`),
  deleted: (name: string) => text(`已删除${name}。`, `Deleted ${name}.`),
  restored: (name: string) => text(`已恢复${name}。`, `Restored ${name}.`),
  compacted: (name: string) => text(`已压缩${name}的上下文。`, `Compacted the context of ${name}.`),
  tooShortToCompact: (name: string) => text(`${name}还很短，没有可压缩的。`, `${name} is too short to compact.`),
  forkTitle: (title: string) => text(`${title} 分叉`, `${title} fork`),
  forked: (name: string) =>
    text(`已分叉出${name}，接下来的话都发给它。`, `Forked into ${name}, which is now the current session.`),
  shown: (name: string) => text(`已在屏幕上打开${name}。`, `Opened ${name} on the screen.`),
  noTab: text(
    '没有打开：没有开着的 DSH 网页，或者它没回应。',
    'Nothing was opened: no DSH tab is open, or it did not answer.',
  ),
  notifyWhich: text('哪个做完了叫你？', 'Which one should I tell you about?'),
  willNotify: (name: string) =>
    text(`好，${name}做完或要问你时会通知你。`, `You will get a notice when ${name} ends or needs you.`),
  nothingToFollow: (name: string) => text(`${name}现在没有在运行。`, `${name} is not running now.`),
  cannotNotify: text(
    '现在没法通知你。可以在 DSH 的 设置 → 小智接入 里加一个通知渠道，或者稍后问进展。',
    "There is no way to reach you now. Add a notice channel in DSH's Settings → Xiaozhi, or ask for the status later.",
  ),
}

const stillSet = (name: string, zh: string, en: string) =>
  text(
    `${name}还是${zh}：这不是语音设的，要到网页上改。`,
    `${name} stays in ${en}: voice did not set that, so change it in the browser.`,
  )

export const modes = {
  plan: (name: string) => text(`${name}进入计划模式，会先出方案。`, `${name} is in plan mode, and will plan first.`),
  readOnly: (name: string) => text(`${name}现在只读。`, `${name} is read-only now.`),
  notEnforced: text(
    '不过它的预设里有不受沙箱限制的工具，仍然可能改文件。',
    'But its preset has tools that the sandbox does not hold, so it may still change files.',
  ),
  notForRunning: text('已经在跑的命令和子任务不受影响。', 'Commands and sub-agents that already run are not affected.'),
  lifted(name: string, { plan, sandbox }: { plan: boolean; sandbox: string }) {
    const isReadOnly = sandbox === 'read-only'
    if (plan && isReadOnly) return stillSet(name, '计划模式和只读', 'plan mode and read-only')
    if (plan) return stillSet(name, '计划模式', 'plan mode')
    if (isReadOnly) return stillSet(name, '只读', 'read-only')
    if (sandbox !== 'workspace-write') return text(`${name}现在没有沙箱。`, `${name} now has no sandbox.`)
    return text(`${name}现在是正常模式。`, `${name} is in its normal mode.`)
  },
}
