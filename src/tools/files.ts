import { extname, isAbsolute, posix } from 'node:path'
import { Failure, isFailure } from '../core/failure.ts'
import { holdsPrivateKey } from '../core/secrets/files.ts'
import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { readTextPart } from '../dshapi/files/read.ts'
import { oneOf, string } from '../dshapi/schema.ts'
import { fileType, tool, files as words } from '../messages/replies/files.ts'
import { writtenFileName } from '../voice/file-name.ts'
import { alsoCalled, WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { creating } from './talking/creating.ts'
import { series, size, spoken } from './talking/describing.ts'
import {
  fileWords,
  findFileToChange,
  findFileToRead,
  findFolder,
  listKind,
  type Owner,
  selectOwner,
} from './talking/find-file.ts'
import { listed, onLines } from './talking/lists.ts'
import { after, type Speech, type Talk } from './talking/talk.ts'

type Entry = OutputOf<'files.list'>['entries'][number]

const OTHER_NAMES = ['file', 'filepath', 'name']
const path = alsoCalled(string(tool.path), 'filename', 'folder', 'directory', ...OTHER_NAMES)
const WHAT_TO_WRITE = {
  ...WHICH_SESSION,
  filename: alsoCalled(string(tool.filename), ...OTHER_NAMES),
  path: string(tool.path),
  content: alsoCalled(string(tool.content), 'text'),
  encoding: oneOf(['base64', 'utf8'], tool.encoding),
}

/** The file that each caller last wrote to, which "add another line" means. Its path is absolute. */
const lastWritten = new WeakMap<Talk['dialogue'], { readonly owner: Owner; readonly path: string }>()

/** Tries the words as a path. If nothing is there, they are a spoken name or a number, which `otherwise` looks up. */
async function atPath(said: string, open: (path: string) => Promise<Speech>, otherwise: () => Promise<Speech>) {
  try {
    return await open(said).catch(error => (isFailure(error, 'pathNotFound') ? otherwise() : Promise.reject(error)))
  } catch (error) {
    // The capability's sentences name the `path` field, for programs.
    if (isFailure(error, 'pathNotFound')) throw new Failure('fileNotFound')
    throw isFailure(error, 'pathOutside') ? new Failure('fileOutside') : error
  }
}

async function listFolder(talk: Talk, owner: Owner, path: string | undefined, search?: string): Promise<Speech> {
  const pageAt = (caller: Talk, offset: number) =>
    caller.invoke('files.list', { id: owner.id, path, search, offset, limit: caller.scope.config.listLimit })
  const { count, entries, complete, path: found } = await pageAt(talk, 0)
  const folder = /^[./]*$/.test(found) ? '' : talk.terse ? posix.basename(found) : found
  const lead = search ? words.found(owner.name, count) : words.holds(owner.name, folder, count)
  return listed<Entry>(talk, {
    kind: listKind(owner),
    lead: talk.say(complete === false && words.partlySearched, lead),
    total: count,
    rows: async (later, from) => (from ? (await pageAt(later, from)).entries : entries),
    idOf: entry => entry.path,
    lineOf: ({ name, path, type, size: bytes }) =>
      series(talk, [
        search ? fileWords(talk, path) : name,
        type === 'file' ? !talk.terse && size(talk, bytes) : talk.say(words.entryType[type]),
      ]),
  })
}

/** A large file is read a part at a time, and the caller's right to it is checked for each. */
async function readFile(talk: Talk, owner: Owner, path: string, from = 0): Promise<Speech> {
  const file = await talk.invoke('files.download', { id: owner.id, path })
  const name = fileWords(talk, file.path)
  if (file.kind === 'binary') {
    const mimeType = file.mimeType ?? 'application/octet-stream'
    const inWords = talk.say(fileType(mimeType, extname(file.name)))
    // For a kind that is not in the table of MIME types, only the words say what it is.
    const type = series(talk, [(talk.terse || !file.mimeType) && inWords, !talk.terse && mimeType])
    return { text: talk.say(words.binary(name, type, size(talk, file.size))) }
  }
  const part = file.kind === 'text' ? await readTextPart(file.real, from) : undefined
  if (!part) return { text: talk.say((from ? words.restInOtherEncoding : words.otherEncoding)(name)) }
  if (holdsPrivateKey(part.text)) throw new Failure('pathSecret')
  // Xiaozhi deletes line breaks, which would make one word of a line's last and the next one's first.
  const lines = talk.terse ? part.text.replace(/(?<=\w)\r?\n(?=\w)/g, ' \n') : part.text
  const content = /\.(md|markdown)$/i.test(file.name) ? await spoken(talk, part.text, true) : lines
  const next = part.end < file.size ? (later: Talk) => readFile(later, owner, path, part.end) : undefined
  if (from) return { text: content, next }
  if (!part.text.trim() && !next) return { text: talk.say(words.empty(name)) }
  return {
    text: onLines(talk, [talk.say(words.contentOf(name, talk.terse ? '' : size(talk, file.size))), content]),
    next,
  }
}

const list = action({
  capabilities: ['files.list'],
  args: { ...WHICH_SESSION, path, search: string(tool.search) },
  async run(talk, args) {
    const owner = await selectOwner(talk, args)
    const search = args.search && (writtenFileName(args.search) || args.search)
    const said = args.path?.replace(/^[\\/]$/, '.')
    if (!said) return listFolder(talk, owner, undefined, search)
    const open = (path: string) =>
      listFolder(talk, owner, path, search).catch(error => {
        if (!isFailure(error, 'pathNotFolder')) throw error
        return { text: talk.say(words.isFile(fileWords(talk, error.values.path))) }
      })
    return atPath(said, open, async () => open(await findFolder(talk, owner, said)))
  },
})

const read = action({
  capabilities: ['files.download'],
  args: { ...WHICH_SESSION, path },
  required: ['path'],
  async run(talk, args) {
    const owner = await selectOwner(talk, args)
    const open = (path: string) =>
      readFile(talk, owner, path).catch(error => {
        if (!isFailure(error, 'pathNotFile')) throw error
        return listFolder(talk, owner, path)
      })
    return atPath(args.path, open, async () => {
      const { path, remark } = await findFileToRead(talk, owner, args.path)
      return after(talk, remark, await open(path))
    })
  },
})

function decoded(content: string, encoding: 'base64' | 'utf8'): Buffer {
  const bytes = Buffer.from(content, encoding)
  // Node's decoder skips what it does not understand, which would quietly save plain text as noise.
  const given = content
    .replace(/[\r\n=]/g, '')
    .replaceAll('+', '-')
    .replaceAll('/', '_')
  if (encoding === 'base64' && bytes.toString('base64url') !== given) throw new Failure('contentNotBase64')
  return bytes
}

/** `asked` is the path that the caller gave, of which only the name is used. */
async function saveNew(talk: Talk, owner: Owner, name: string, bytes: Buffer, asked = name): Promise<Speech> {
  const { files, totalBytes } = await talk.invoke(
    'files.upload',
    { id: owner.id },
    { uploads: [{ name, body: [bytes] }] },
  )
  const [saved = { name, path: name }] = files
  lastWritten.set(talk.dialogue, { owner, path: saved.path })
  const said = words.saved(saved.name, owner.name, talk.terse ? '' : size(talk, totalBytes))
  return { text: talk.say(said, /[^./\\][/\\]/.test(asked) && words.notInFolder) }
}

const upload = action({
  capabilities: ['files.upload'],
  args: WHAT_TO_WRITE,
  required: ['content'],
  run: creating('file', async (talk, args) => {
    const name = args.filename ?? args.path
    if (!name) throw new Failure('fileNameNeeded')
    // A voice model writes down what was said. Programs have always sent base64.
    const bytes = decoded(args.content, args.encoding ?? (talk.terse ? 'utf8' : 'base64'))
    const folder = args.path === name ? '' : (args.path ?? '')
    return saveNew(talk, await selectOwner(talk, args, true), name, bytes, posix.join(folder, name))
  }),
})

async function addTo(talk: Talk, owner: Owner, path: string, content: string): Promise<Speech> {
  const file = await talk.invoke('files.append', { id: owner.id, path, content })
  lastWritten.set(talk.dialogue, { owner, path: file.path })
  return { text: talk.say(words.appended(isAbsolute(path) ? file.name : fileWords(talk, path), owner.name)) }
}

const append = action({
  capabilities: ['files.append'],
  args: WHAT_TO_WRITE,
  required: ['content'],
  run: creating('lines', async (talk, args) => {
    const content = decoded(args.content, args.encoding ?? 'utf8').toString()
    const said = args.path ?? args.filename
    const owner = await selectOwner(talk, args, true)
    const add = (path: string) => addTo(talk, owner, path, content)
    if (!said) {
      const last = lastWritten.get(talk.dialogue)
      if (last?.owner.id !== owner.id) throw new Failure('fileNameNeeded')
      return atPath(last.path, add, () => Promise.reject(new Failure('fileNotFound')))
    }
    return atPath(said, add, async () => {
      const found = await findFileToChange(talk, owner, said)
      if (found) return add(found)
      // Only a plain file name starts a new file. Anything else was meant to find one.
      if (!/^[^\\/]+\.\w+$/.test(said)) throw new Failure('fileNotFound')
      return saveNew(talk, owner, said, Buffer.from(`${content}\n`))
    })
  }),
})

export const grouped = {
  dsh_session_files: {
    description: tool.description,
    by: 'action',
    actions: { list, read, upload, append },
    unlisted: ['search'],
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'files.list': { phrase: tool.phrases.list, does: list },
  'files.download': { phrase: tool.phrases.read, does: read },
  'files.upload': { phrase: tool.phrases.upload, by: 'action', byDefault: 'upload', actions: { upload, append } },
} satisfies Record<string, FlatEntry>
