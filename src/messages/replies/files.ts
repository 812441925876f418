import { type Text, text } from '../../core/text.ts'
import { counted } from './common.ts'

export const tool = {
  description: text(
    '会话或项目里的文件。用户说“商城项目里有哪些文件”用 list，“念一下 session 点 js”用 read，“存成文件”用 upload，“记一下…”“再加一条…”用 append。',
    'Files of a session or project. The user says "which files are in shop?": list. "Read session dot js": read. "Save as a file": upload. "Note down…" or "add another…": append.',
  ),
  phrases: {
    list: text('项目里有哪些文件', 'which files are there?'),
    read: text('念一下 README', 'read the README'),
    upload: text('把这段话存成文件', 'save this as a file'),
  },
  path: text('路径、文件名或序号，照用户的话填', "A path, name or number, in the user's words"),
  search: text('按名字在整个项目里找', 'A name to find in the whole project'),
  filename: text('写到哪个文件，如 notes.md', 'The file to write, such as notes.md'),
  content: text('要写的内容', 'What to write'),
  encoding: text('普通文字是 utf8', 'utf8 for plain text'),
}

const MEDIA: Readonly<Record<string, Text>> = {
  image: text('图片', 'picture'),
  audio: text('音频', 'audio'),
  video: text('视频', 'video'),
  font: text('字体', 'font'),
}

/** "PNG picture" or "ZIP file", for a listener. */
export function fileType(mimeType: string, extension: string): Text {
  const format = extension.slice(1).toUpperCase()
  const kind = MEDIA[mimeType.split('/')[0] ?? ''] ?? text('文件', 'file')
  return format ? text(`${format} ${kind.zh}`, `${format} ${kind.en}`) : text('二进制文件', 'binary file')
}

/** `owner` is the name of a session or a project. An empty `folder` or `size` is left unsaid. */
export const files = {
  inFolder: (name: string, folder: string) =>
    folder ? text(`${folder} 里的 ${name}`, `${name} in ${folder}`) : text(name, name),
  entryType: { dir: text('目录', 'a folder'), link: text('链接', 'a link') },
  holds: (owner: string, folder: string, count: number) =>
    text(
      `${owner}${folder ? `的 ${folder} ` : ''}里${count ? `有 ${count} 项` : '没有文件'}。`,
      `${folder ? `${folder} in ` : ''}${owner} has ${count ? counted(count, 'item') : 'no files'}.`,
    ),
  found: (owner: string, count: number) =>
    text(
      `${owner}里${count ? `找到 ${count} 个文件` : '没有找到这样的文件'}。`,
      `${owner} has ${count ? counted(count, 'such file') : 'no such file'}.`,
    ),
  partlySearched: text('文件太多，只找了一部分。', 'There are too many files to search them all.'),
  isFile: (name: string) => text(`${name} 是文件，不是目录。`, `${name} is a file and not a folder.`),
  latestOf: (count: number) =>
    text(`同名的有 ${count} 个，念最近改过的。`, `${count} files have that name. This one changed last.`),
  contentOf: (name: string, size: string) =>
    text(`文件 ${name}${size ? `（${size}）` : ' '}的内容：`, `The file ${name}${size && ` (${size})`} reads:`),
  empty: (name: string) => text(`文件 ${name} 是空的。`, `The file ${name} is empty.`),
  binary: (name: string, type: string, size: string) =>
    text(
      `文件 ${name}（${type}，${size}）不是文字，念不了。`,
      `${name} (${type}, ${size}) is not text, so it cannot be read out.`,
    ),
  otherEncoding: (name: string) =>
    text(
      `文件 ${name} 是别的编码，不是 UTF-8，念不了。可以让 Agent 把它转成 UTF-8。`,
      `The file ${name} is in another encoding than UTF-8, so it cannot be read out. The agent can convert it.`,
    ),
  restInOtherEncoding: (name: string) =>
    text(
      `${name} 后面的部分是别的编码，念不了。`,
      `The rest of ${name} is in another encoding, so it cannot be read out.`,
    ),
  saved: (name: string, owner: string, size: string) =>
    text(
      `已在${owner}里存成新文件 ${name}${size && `（${size}）`}。`,
      `Saved as the new file ${name}${size && ` (${size})`} in ${owner}.`,
    ),
  notInFolder: text(
    '新文件只能存在工作目录下，没有放进你说的文件夹。',
    'New files go in the working directory, so it is not in the folder that you named.',
  ),
  appended: (name: string, owner: string) =>
    text(`已加到${owner}的 ${name} 末尾。`, `Added to the end of ${name} in ${owner}.`),
}
