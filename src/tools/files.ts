import { posix } from 'node:path'
import { Failure } from '../core/failure.ts'
import { text } from '../core/text.ts'
import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { secretRefusal } from '../dshapi/files/confine.ts'
import { holdsPrivateKey, readBytes } from '../dshapi/files/read.ts'
import { oneOf, string } from '../dshapi/schema.ts'
import { explain } from '../messages/failures/index.ts'
import { nouns } from '../messages/replies/naming.ts'
import { matchName } from '../voice/names/index.ts'
import { WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { creating } from './talking/creating.ts'
import { nameOf, size, spoken } from './talking/describing.ts'
import { selectSession } from './talking/find-session.ts'
import { listed } from './talking/lists.ts'
import { pick } from './talking/pick.ts'
import type { Speech, Talk } from './talking/talk.ts'

const path = string(text('相对路径、文件名或序号', 'A relative path, a file name or a number'))

const PART_BYTES = 128 * 1024
const MATCHED_NAMES = 2000

type Entry = OutputOf<'files.list'>['entries'][number]

/** Tries the path as given. If nothing is there, it is a spoken name or an ordinal. */
async function atPath<T>(talk: Talk, id: string, said: string, open: (path: string) => Promise<T>): Promise<T> {
  try {
    return await open(said)
  } catch (error) {
    if (!(error instanceof Failure) || explain(error).kind !== 'NOT_FOUND') throw error
  }
  const path = await pick(talk, said, {
    kind: `file:${id}`,
    noun: nouns.file,
    async match(words) {
      const { entries } = await talk.invoke('files.list', { id, path: posix.dirname(words), limit: MATCHED_NAMES })
      return matchName(
        posix.basename(words),
        entries.map(({ path, name }) => ({ id: path, title: name })),
      )
    },
    lineOf: path => path,
  })
  return open(path)
}

const list = action({
  capabilities: ['files.list'],
  args: { ...WHICH_SESSION, path },
  async run(talk, args) {
    const row = await selectSession(talk, args)
    const { id } = row
    const rowsOf = (caller: Talk, path: string, offset: number) =>
      caller.invoke('files.list', { id, path, offset, limit: caller.scope.config.listLimit })
    const { path, count, entries } = await atPath(talk, id, args.path?.replace(/^[\\/]$/, '.') ?? '.', path =>
      rowsOf(talk, path, 0),
    )
    const folder = `${nameOf(talk, row)}的${path === '.' ? '目录' : ` ${path} `}里`
    if (!count) return { text: `${folder}没有文件。` }
    return listed<Entry>(talk, {
      kind: `file:${id}`,
      lead: `${folder}有 ${count} 项：`,
      total: count,
      rows: async (later, from) => (from ? (await rowsOf(later, path, from)).entries : entries),
      idOf: entry => entry.path,
      lineOf: ({ name, type, size: bytes }) =>
        `${name}，${type === 'dir' ? '目录' : type === 'link' ? '链接' : size(talk, bytes)}`,
    })
  },
})

/** A large file is read a part at a time, each ending at a line break or at least between characters. */
async function part(talk: Talk, id: string, path: string, from: number): Promise<Speech> {
  const file = await talk.invoke('files.download', { id, path })
  const about = `文件 ${file.name}（${size(talk, file.size)}）`
  if (file.binary) return { text: `${about}不是文字，念不了。` }
  const bytes = await readBytes(file.real, from, PART_BYTES)
  const more = from + bytes.length < file.size && bytes.length > 0
  const end = more
    ? bytes.lastIndexOf('\n') + 1 || bytes.findLastIndex(byte => byte >> 6 !== 2) || bytes.length
    : bytes.length
  const content = new TextDecoder().decode(bytes.subarray(0, end))
  if (holdsPrivateKey(content)) throw secretRefusal()
  const words = /\.(md|markdown)$/i.test(file.name) ? await spoken(talk, content) : content
  return {
    text: from ? `接着念：${words}` : words.trim() ? `${about}的内容：\n${words}` : `${about}是空的。`,
    next: more && end > 0 ? later => part(later, id, path, from + end) : undefined,
  }
}

const read = action({
  capabilities: ['files.download'],
  args: { ...WHICH_SESSION, path },
  required: ['path'],
  async run(talk, args) {
    const { id } = await selectSession(talk, args)
    return atPath(talk, id, args.path, path => part(talk, id, path, 0))
  },
})

const upload = action({
  capabilities: ['files.upload'],
  args: {
    ...WHICH_SESSION,
    filename: string(text('保存的文件名', 'The file name')),
    path,
    content: string(text('文件内容', 'The content')),
    encoding: oneOf(['base64', 'utf8']),
  },
  required: ['content'],
  run: creating('file', async (talk, args) => {
    const name = args.filename ?? args.path
    if (!name) throw new Failure('argumentMissing', { field: 'filename' })
    const content = args.content
    const { encoding = 'base64' } = args
    const bytes = Buffer.from(content, encoding)
    // Node's decoder skips what it does not understand, which would quietly save plain text as noise.
    const canonical = (text: string) =>
      text
        .replace(/[\r\n=]/g, '')
        .replaceAll('-', '+')
        .replaceAll('_', '/')
    if (encoding === 'base64' && canonical(bytes.toString('base64')) !== canonical(content)) {
      throw new Failure('unworded', {
        kind: 'BAD_REQUEST',
        message: 'content 不是有效的 base64，没有保存。普通文字请带 encoding=utf8。',
      })
    }
    const row = await selectSession(talk, args, { changing: true })
    const { files, totalBytes } = await talk.invoke(
      'files.upload',
      { id: row.id },
      { uploads: [{ name, body: [bytes] }] },
    )
    return { text: `已把 ${files[0]?.name}（${size(talk, totalBytes)}）存进${nameOf(talk, row)}的目录。` }
  }),
})

export const grouped = {
  dsh_session_files: {
    description: text(
      '会话目录里的文件。用户说“有哪些文件”用 list，“念一下 README”用 read，“把这段话存成文件”用 upload。',
      'The files of a session.',
    ),
    by: 'action',
    actions: { list, read, upload },
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'files.list': { phrase: text('项目里有哪些文件', 'which files are there?'), does: list },
  'files.download': { phrase: text('念一下 README', 'read the README'), does: read },
  'files.upload': { phrase: text('把这段话存成文件', 'save this as a file'), does: upload },
} satisfies Record<string, FlatEntry>
