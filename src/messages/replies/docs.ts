import type { Need } from '../../core/gate.ts'
import { type Text, text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    '用法说明。用户说“你能让 DSH 做什么”时用。',
    'What to say. Use when the user says "what can you make DSH do?"',
  ),
  phrases: {
    info: text('你能让 DSH 做什么', 'what can you make DSH do?'),
    openApi: text('接口文档在哪', 'where are the API docs?'),
  },
}

interface Lesson {
  /** A caller who could not follow it is not taught it. */
  readonly need: Need
  readonly words: Text
}

const lesson = (access: Need['access'], group: Need['group'], zh: string, en: string): Lesson => ({
  need: { access, group },
  words: text(zh, en),
})

/** What to say, a page at a time and the most useful first. */
export const LESSONS: readonly (readonly Lesson[])[] = [
  [
    lesson(
      'write',
      'conversation',
      '直接说要做的事，比如“在商城项目里修登录超时”。',
      'Just say the task, such as "fix the login in shop".',
    ),
    lesson(
      'read',
      'sessions',
      '可以问“它在干嘛”“它怎么说”“改了哪些文件”。',
      'Ask "what is it doing?", "what did it say?" or "which files changed?"',
    ),
    lesson('write', 'sessions', '也可以说“停一下”“做完了叫我”。', 'Or say "stop" or "tell me when it is done".'),
  ],
  [
    lesson(
      'write',
      'sessions',
      '验收说“念一下输出”。反悔说“刚才那句撤回”或“撤销刚才的改动”。',
      'To check, say "read the output". To go back, say "take that back" or "undo those changes".',
    ),
    lesson(
      'write',
      'sessions',
      '想稳一点，说“先出方案”“切到只读”或“想得深一点”。',
      'For more care, say "plan first", "switch to read-only" or "think harder".',
    ),
    lesson(
      'read',
      'sessions',
      '找会话说“昨天那个”“提到缓存的那个”“今天做完了什么”。',
      'Find a session with "yesterday\'s one", "the one that mentions caching" or "what got done today?"',
    ),
  ],
  [
    lesson(
      'read',
      'sessions',
      '还能问“还排着什么”“上下文还剩多少”。',
      'You can also ask "what is queued?" or "how much context is left?"',
    ),
    lesson(
      'write',
      'sessions',
      '管理会话说“压缩一下”“分叉一个”“删错了，恢复”“全都停下”。',
      'Manage sessions with "compact it", "fork it", "restore that" or "stop everything".',
    ),
    lesson(
      'read',
      'files',
      '看文件说“有哪些文件”“念一下 README”。',
      'For files, say "which files are there?" or "read the README".',
    ),
    lesson('write', 'files', '记事说“记一下”和“再加一条”。', 'Take notes with "note down" and "add another".'),
  ],
]

interface OpenApi {
  readonly title: string
  readonly version: string
  readonly openapi: string
  readonly pathCount: number
  readonly size: string
}

export const docs = {
  nothingAllowed: text('这台设备现在不能使用会话和文件。', 'This device may not use sessions or files now.'),
  capabilities: (total: number, groups: readonly { label: string; count: number }[]) =>
    text(
      `一共有 ${total} 项能力：${groups.map(({ label, count }) => `${label} ${count} 项`).join('、')}。`,
      `There are ${total} capabilities: ${groups.map(({ label, count }) => `${label} ${count}`).join(', ')}.`,
    ),
  restAt: (docsUrl: string, openApiUrl: string) =>
    text(
      `接口文档在 ${docsUrl} ，OpenAPI 文档在 ${openApiUrl}`,
      `The REST docs are at ${docsUrl} and the OpenAPI document at ${openApiUrl}`,
    ),
  restOff: text('REST 接口没有开启。', 'The REST API is off.'),
  openApi: ({ title, version, openapi, pathCount, size }: OpenApi) =>
    text(
      `${title} ${version}，OpenAPI ${openapi}，有 ${pathCount} 条路径，${size}。`,
      `${title} ${version}, OpenAPI ${openapi}, with ${counted(pathCount, 'path')} in ${size}.`,
    ),
  firstPaths: (count: number) => text(`前 ${count} 条是：`, `The first ${count}:`),
}
