import { text } from '../../core/text.ts'

export const summary = {
  list: text('列出会话目录里的文件', "List the files in a session's directory"),
  download: text('读取会话目录里的文件', "Read a file in a session's directory"),
  upload: text('把文件存进会话目录，不覆盖', "Save files into a session's directory, never overwriting"),
  append: text('在会话目录里的文本文件末尾加几行', "Add lines to the end of a text file in a session's directory"),
}

export const workspaceSummary = {
  list: text('列出工作区里的文件', 'List the files in a workspace'),
  download: text('读取工作区里的文件', 'Read a file in a workspace'),
  upload: text('把文件存进工作区，不覆盖', 'Save files into a workspace, never overwriting'),
  append: text('在工作区里的文本文件末尾加几行', 'Add lines to the end of a text file in a workspace'),
}

export const field = {
  folder: text('相对路径，默认是 Agent 当前的目录', "A relative path; by default the agent's directory"),
  search: text('按名字在整个项目里找文件', 'Find files by name in the whole project'),
  complete: text('false：项目太大，search 没有找遍', 'false: the project is too large for search to cover'),
  workspace: text('工作区的完整 id', "The workspace's full id"),
  textFile: text('已有的文本文件的相对路径', 'The relative path of an existing text file'),
  lines: text('要加的文字，另起一行', 'The text to add, on a line of its own'),
  offset: text('跳过几项', 'How many entries to skip'),
  limit: text('最多几项', 'At most this many entries'),
  count: text('目录里一共有几项', 'All the entries of the folder'),
  file: text('文件的相对路径，必填', "The file's relative path; required"),
  name: text('path 的别名', 'Another name for path'),
  inline: text('在浏览器里直接显示', 'Show it in the browser'),
  filename: text('文件名', "The file's name"),
}

export const downloadHint = (route: string) =>
  text(`下载：GET ${route}/download?path=<path>`, `To download: GET ${route}/download?path=<path>`)

export const uploadHint = text(
  '在提示里写出文件名，Agent 就能读到。',
  'Name the file in a prompt, and the agent can read it.',
)
