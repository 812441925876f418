import { text } from '../../core/text.ts'

export const summaries = {
  list: text('列出工作区', 'List the workspaces'),
  get: text('查看一个工作区', 'Read one workspace'),
  create: text('把已有的目录加为工作区', 'Add an existing directory as a workspace'),
  update: text('给工作区改名', 'Rename a workspace'),
  delete: text('移除工作区，目录和会话保留', 'Remove a workspace; its directory and sessions stay'),
  sessions: text('列出工作区里的会话', 'List the sessions of a workspace'),
}

export const fields = {
  id: text('工作区的完整 id', "The workspace's full id"),
  path: text('目录的绝对路径', "The directory's absolute path"),
  title: text('工作区的名字', "The workspace's title"),
  created: text('目录原来已是工作区时为 false', 'false if the directory was a workspace already'),
}

export const addingOne = text('新建工作区', 'add a workspace')

export const confirmations = {
  // The whole path is read, since it is exactly what the agent is let into.
  add: (path: string) => text(`确定要把目录 ${path} 加为工作区吗？`, `Add the folder ${path} as a workspace?`),
  remove: (title: string) =>
    text(
      `确定要移除工作区「${title}」吗？目录和会话会保留。`,
      `Remove the workspace "${title}"? Its folder and sessions stay.`,
    ),
}
