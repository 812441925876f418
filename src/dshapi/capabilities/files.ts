import type { Dirent } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { basename, join, posix } from 'node:path'
import { Failure } from '../../core/failure.ts'
import { languageOf } from '../../core/gate.ts'
import { downloadHint, field, summary, uploadHint } from '../../messages/capabilities/files.ts'
import { capability } from '../capability.ts'
import { locate } from '../files/confine.ts'
import { holdsPrivateKey, readBytes } from '../files/read.ts'
import { saveUploads } from '../files/upload.ts'
import { isAbsent, isDenied } from '../paths.ts'
import { array, boolean, filled, integer, number, object, oneOf, string } from '../schema.ts'
import { sessionId } from '../shapes.ts'

const SNIFFED_BYTES = 16_384
const STATS_AT_ONCE = 256

async function entryOf(entry: Dirent, folder: string) {
  const stats = await lstat(join(entry.parentPath, entry.name)).catch(error => {
    // An entry that has gone since the listing, or that the system guards, is listed with no size.
    if (!isAbsent(error) && !isDenied(error)) throw error
  })
  const type = entry.isDirectory() ? 'dir' : entry.isSymbolicLink() ? 'link' : 'file'
  const mtime = Math.round(stats?.mtimeMs ?? 0)
  return { name: entry.name, type, size: stats?.size ?? 0, mtime, path: posix.join(folder, entry.name) } as const
}

export const files = [
  capability({
    id: 'files.list',
    route: 'GET /sessions/:id/files',
    summary: summary.list,
    input: object(
      { id: sessionId },
      { path: string(field.folder), offset: integer(field.offset, 0), limit: integer(field.limit, 1) },
    ),
    restOnly: ['offset', 'limit'],
    output: object({
      sessionId: string(),
      cwd: string(),
      path: string(),
      count: number(field.count),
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
    async handler({ id, offset = 0, limit = Infinity, ...input }, context) {
      const { scope } = context
      const { cwd, real, path, stats } = await locate(context, id, input.path ?? '.')
      if (!stats.isDirectory()) throw new Failure('pathNotFolder', { path })
      const all = await readdir(real, { withFileTypes: true })
      const sorted = all.filter(entry => entry.isDirectory()).concat(all.filter(entry => !entry.isDirectory()))
      const wanted = sorted.slice(offset, offset + limit)
      const entries = []
      for (let at = 0; at < wanted.length; at += STATS_AT_ONCE) {
        entries.push(...(await Promise.all(wanted.slice(at, at + STATS_AT_ONCE).map(entry => entryOf(entry, path)))))
      }
      const hint = downloadHint(`/sessions/${id}/files`)[languageOf(scope.config, scope.caller)]
      return { sessionId: id, cwd, path, count: all.length, entries, hint }
    },
  }),
  capability({
    id: 'files.download',
    route: 'GET /sessions/:id/files/download',
    summary: summary.download,
    input: object(
      { id: sessionId },
      { path: string(field.file), name: string(field.name), inline: boolean(field.inline) },
    ),
    restOnly: ['name', 'inline'],
    rest: 'download',
    output: object({ name: string(), real: string(), size: number(), binary: boolean(), inline: boolean() }),
    async handler({ id, inline = false, ...input }, context) {
      const { scope } = context
      const given = input.path || input.name
      if (!given) throw new Failure('pathNeeded')
      const { real, path, stats } = await locate(context, id, given)
      if (!stats.isFile()) throw new Failure('pathNotFile', { path })
      const head = await readBytes(real, 0, SNIFFED_BYTES)
      if (!scope.isRest && holdsPrivateKey(head.toString())) throw new Failure('pathSecret')
      return { name: basename(given), real, size: stats.size, binary: head.includes(0), inline }
    },
  }),
  capability({
    id: 'files.upload',
    route: 'POST /sessions/:id/files',
    summary: summary.upload,
    input: object({ id: sessionId }, { filename: filled(field.filename) }),
    rest: 'upload',
    output: object({
      sessionId: string(),
      cwd: string(),
      count: number(),
      totalBytes: number(),
      files: array(object({ name: string(), path: string(), size: number() }, { mimeType: string() })),
      hint: string(),
    }),
    async handler({ id }, context) {
      const { scope, uploads = [] } = context
      const { cwd } = await locate(context, id, '.')
      await scope.demandForFolder(cwd)
      const saved = await saveUploads(cwd, uploads, scope.config.maxUploadBytes)
      return {
        sessionId: id,
        cwd,
        count: saved.files.length,
        ...saved,
        hint: uploadHint[languageOf(scope.config, scope.caller)],
      }
    },
  }),
] as const
