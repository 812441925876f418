import type { Dirent } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { basename, join, posix } from 'node:path'
import { Failure } from '../../core/failure.ts'
import { capability } from '../capability.ts'
import { locate, secretRefusal } from '../files/confine.ts'
import { holdsPrivateKey, readBytes } from '../files/read.ts'
import { saveUploads } from '../files/upload.ts'
import { array, boolean, filled, integer, number, object, oneOf, string } from '../schema.ts'
import { sessionId } from '../shapes.ts'

const SNIFFED_BYTES = 16_384
const STATS_AT_ONCE = 256

async function entryOf(entry: Dirent, folder: string) {
  // It may have gone since the listing.
  const stats = await lstat(join(entry.parentPath, entry.name)).catch(() => undefined)
  const type = entry.isDirectory() ? 'dir' : entry.isSymbolicLink() ? 'link' : 'file'
  const mtime = Math.round(stats?.mtimeMs ?? 0)
  return { name: entry.name, type, size: stats?.size ?? 0, mtime, path: posix.join(folder, entry.name) } as const
}

export const files = [
  capability({
    id: 'files.list',
    route: 'GET /sessions/:id/files',
    summary: { zh: '列出会话目录里的文件', en: "List the files in a session's directory" },
    input: object(
      { id: sessionId },
      { path: string('相对路径，默认根目录'), offset: integer('跳过几项', 0), limit: integer('最多几项', 1) },
    ),
    restOnly: ['offset', 'limit'],
    output: object({
      sessionId: string(),
      cwd: string(),
      path: string(),
      count: number('目录里一共有几项'),
      entries: array(
        object({
          name: string(),
          type: oneOf(['dir', 'file', 'link']),
          size: number(),
          mtime: number(),
          path: string(),
        }),
      ),
      hint: string(),
    }),
    async handler({ id, offset = 0, limit = Infinity, ...input }, { scope }) {
      const { cwd, real, path, stats } = await locate(scope, id, input.path ?? '.')
      if (!stats.isDirectory())
        throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `path ${path} 不是目录。` })
      const all = await readdir(real, { withFileTypes: true })
      const sorted = all.filter(entry => entry.isDirectory()).concat(all.filter(entry => !entry.isDirectory()))
      const wanted = sorted.slice(offset, offset + limit)
      const entries = []
      for (let at = 0; at < wanted.length; at += STATS_AT_ONCE) {
        entries.push(...(await Promise.all(wanted.slice(at, at + STATS_AT_ONCE).map(entry => entryOf(entry, path)))))
      }
      const hint = `下载：GET /sessions/${id}/files/download?path=<path>`
      return { sessionId: id, cwd, path, count: all.length, entries, hint }
    },
  }),
  capability({
    id: 'files.download',
    route: 'GET /sessions/:id/files/download',
    summary: { zh: '读取会话目录里的文件', en: "Read a file in a session's directory" },
    input: object(
      { id: sessionId },
      { path: string('文件的相对路径，必填'), name: string('path 的别名'), inline: boolean('在浏览器里直接显示') },
    ),
    restOnly: ['name', 'inline'],
    rest: 'download',
    output: object({ name: string(), real: string(), size: number(), binary: boolean(), inline: boolean() }),
    async handler({ id, inline = false, ...input }, { scope }) {
      const given = input.path || input.name
      if (!given) throw new Failure('unworded', { kind: 'BAD_REQUEST', message: '缺少参数 path，请说要读哪个文件。' })
      const { real, path, stats } = await locate(scope, id, given)
      if (!stats.isFile()) throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `path ${path} 不是文件。` })
      const head = await readBytes(real, 0, SNIFFED_BYTES)
      if (!scope.isRest && holdsPrivateKey(head.toString())) throw secretRefusal()
      return { name: basename(given), real, size: stats.size, binary: head.includes(0), inline }
    },
  }),
  capability({
    id: 'files.upload',
    route: 'POST /sessions/:id/files',
    summary: { zh: '把文件存进会话目录，不覆盖', en: "Save files into a session's directory, never overwriting" },
    input: object({ id: sessionId }, { filename: filled('文件名') }),
    rest: 'upload',
    output: object({
      sessionId: string(),
      cwd: string(),
      count: number(),
      totalBytes: number(),
      files: array(object({ name: string(), path: string(), size: number() }, { mimeType: string() })),
      hint: string(),
    }),
    async handler({ id }, { scope, uploads = [] }) {
      const { cwd } = await locate(scope, id, '.')
      await scope.demandForFolder(cwd)
      const saved = await saveUploads(cwd, uploads, scope.config.maxUploadBytes)
      return { sessionId: id, cwd, count: saved.files.length, ...saved, hint: '在提示里写出文件名，Agent 就能读到。' }
    },
  }),
] as const
