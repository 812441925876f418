import { text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    'DSH 的工作区（项目）。用户说“有哪些项目”“商城项目里有哪些会话”时用。“商城指的是 shop”用 get 加 alias。',
    'DSH\'s workspaces (projects). Use when the user says "which projects are there?" or "the sessions in shop". "By store I mean shop" is get with alias.',
  ),
  phrases: {
    list: text('有哪些项目', 'which projects are there?'),
    get: text('商城项目在哪个目录', 'where is the shop project?'),
    create: text('把这个目录加成工作区', 'add this folder as a workspace'),
    rename: text('把商城项目改名叫网店', 'rename the shop project'),
    delete: text('移除商城这个工作区', 'remove the shop workspace'),
    sessions: text('商城项目里有哪些会话', 'the sessions in shop'),
  },
  title: text('名字', 'A title'),
  path: text('已有目录的完整路径', 'The full path of an existing folder'),
  alias: text('用户对它的叫法', "The user's own name for it"),
}

interface About {
  readonly title: string
  readonly folder: string
  readonly sessions: number
  readonly running: number
  readonly waiting: number
}

export const workspaces = {
  count: (count: number) => text(`有 ${count} 个项目。`, `${counted(count, 'project')}.`),
  line: (title: string, sessions: number) =>
    text(`${title}，${sessions} 个会话`, `${title}, ${counted(sessions, 'session')}`),
  about: ({ title, folder, sessions, running, waiting }: About) =>
    text(
      `「${title}」在 ${folder}，有 ${sessions} 个会话${running ? `，${running} 个在运行` : ''}${waiting ? `，${waiting} 个在等你` : ''}。`,
      `"${title}" is in ${folder}, with ${counted(sessions, 'session')}${running ? `, ${running} running` : ''}${waiting ? `, ${waiting} waiting for you` : ''}.`,
    ),
  added: (title: string) => text(`已加为工作区「${title}」。`, `Added as the workspace "${title}".`),
  alreadyThere: (title: string) =>
    text(`这个目录已经是工作区「${title}」了。`, `That folder is already the workspace "${title}".`),
  renamed: (old: string, title: string) =>
    text(`已把「${old}」改名为「${title}」。`, `Renamed "${old}" to "${title}".`),
  removed: (title: string) =>
    text(
      `已移除工作区「${title}」，目录和会话都还在。`,
      `Removed the workspace "${title}". Its folder and sessions are still there.`,
    ),
}
