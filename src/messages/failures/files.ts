import { text } from '../../core/text.ts'
import { failure } from './kinds.ts'

interface AtPath {
  readonly path: string
}

/** A session's files, and uploads into its folder. */
export const files = {
  pathNeeded: failure('BAD_REQUEST', () =>
    text('缺少参数 path，请说要读哪个文件。', 'The path is missing. Say which file to read.'),
  ),
  pathInvalid: failure('BAD_REQUEST', () =>
    text('path 里有不允许的字符。', 'The path holds a character that is not allowed.'),
  ),
  pathOutside: failure('BAD_REQUEST', () =>
    text('path 在会话的目录之外，不能访问。', "That path is outside the session's folder, so it cannot be opened."),
  ),
  pathInDshHome: failure('FORBIDDEN', () =>
    text(
      '那在 DSH 自己的目录里，里面有密钥，不能访问。',
      "That is in DSH's own folder, which holds keys, so it cannot be opened.",
    ),
  ),
  pathSecret: failure('FORBIDDEN', () =>
    text(
      '这里可能有密钥，不能通过语音读取。请在电脑上查看。',
      'That may hold secrets, so it cannot be read by voice. Look at it on the computer.',
    ),
  ),
  pathDenied: failure('FORBIDDEN', ({ path }: AtPath) =>
    text(`系统不允许 DSH 打开 ${path}。`, `The system does not let DSH open ${path}.`),
  ),
  pathNotFound: failure('NOT_FOUND', ({ path }: AtPath) =>
    text(`没有找到 path ${path}。`, `There is nothing at the path ${path}.`),
  ),
  pathNotFolder: failure('BAD_REQUEST', ({ path }: AtPath) =>
    text(`path ${path} 不是目录。`, `The path ${path} is not a folder.`),
  ),
  pathNotFile: failure('BAD_REQUEST', ({ path }: AtPath) =>
    text(`path ${path} 不是文件。`, `The path ${path} is not a file.`),
  ),
  sessionFolderMissing: failure('NOT_FOUND', () =>
    text('这个会话的目录不存在了，可能被移走或删掉了。', "This session's folder has been moved or deleted."),
  ),
  agentOutOfReach: failure('FORBIDDEN', () =>
    text(
      'Agent 换到了可用的工作区之外的目录，那里的文件不能访问。可以让它回到项目目录，或者说一个工作区的名字。',
      'The agent has moved to a folder outside the available workspaces, and files there cannot be opened. Ask it to go back to the project, or name a workspace.',
    ),
  ),
  appendToNonText: failure('BAD_REQUEST', ({ path }: AtPath) =>
    text(
      `${path} 不是 UTF-8 文本，加字会把它弄坏，没有改。`,
      `${path} is not UTF-8 text, and adding to it would damage it, so nothing was changed.`,
    ),
  ),
  appendToGuarded: failure('FORBIDDEN', ({ path }: AtPath) =>
    text(
      `${path} 里是密钥或工具的配置，不能从这里改。`,
      `${path} holds keys or a tool's settings, so it cannot be changed from here.`,
    ),
  ),
  fileNotFound: failure('NOT_FOUND', () =>
    text('没有找到这个文件，没有执行。', 'There is no such file, so nothing was done.'),
  ),
  fileOutside: failure('BAD_REQUEST', () =>
    text('那在项目的目录之外，不能访问。', "That is outside the project's folder, so it cannot be opened."),
  ),
  fileSearchIncomplete: failure('NOT_FOUND', () =>
    text(
      '项目太大，只找了一部分，没有找到这个文件。请说出它的完整路径。',
      'The project is too large to search whole, and the part that was searched has no such file. Say its whole path.',
    ),
  ),
  fileNameNeeded: failure('BAD_REQUEST', () =>
    text('还没有保存。写到哪个文件里？', 'Nothing is saved yet. Which file should it go in?'),
  ),
  contentNotBase64: failure('BAD_REQUEST', () =>
    text(
      'content 不是有效的 base64，没有保存。普通文字请带 encoding=utf8。',
      'content is not valid base64, so nothing was saved. For plain text, pass encoding=utf8.',
    ),
  ),
  uploadEmpty: failure('BAD_REQUEST', () =>
    text('上传的内容（content）是空的，没有保存。', 'The content is empty, so nothing was saved.'),
  ),
  uploadTooLarge: failure('PAYLOAD_TOO_LARGE', ({ maxBytes }: { maxBytes: number }) =>
    text(
      `上传超过了 maxUploadBytes（${maxBytes} 字节），没有保存。`,
      `The upload is over maxUploadBytes (${maxBytes} bytes), so nothing was saved.`,
    ),
  ),
  uploadTooMany: failure('PAYLOAD_TOO_LARGE', ({ maxFiles }: { maxFiles: number }) =>
    text(
      `一次最多上传 ${maxFiles} 个文件，没有保存。`,
      `An upload takes at most ${maxFiles} files, so nothing was saved.`,
    ),
  ),
  uploadBroken: failure('BAD_REQUEST', ({ cause }: { cause: string }) =>
    text(
      `上传的内容不完整或格式不对（${cause}），没有保存。`,
      `The upload is cut off or malformed (${cause}), so nothing was saved.`,
    ),
  ),
  uploadNamelessJson: failure('BAD_REQUEST', () =>
    text(
      '这个接口把 body 原样存成文件，不读 JSON 里的字段，没有保存。请用 ?filename= 给出文件名，或者发 multipart/form-data。',
      'This route saves the body as it is and reads no JSON fields, so nothing was saved. Name the file with ?filename=, or send multipart/form-data.',
    ),
  ),
}
