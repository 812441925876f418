import { randomUUID } from 'node:crypto'
import { open, rename, rm } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { Failure, systemCode } from '../../core/failure.ts'
import { unquoted } from '../../core/unquoted.ts'
import type { Channel } from '../capability.ts'

const MAX_NAME_CHARS = 180
// File systems allow 255 bytes, and a clash adds a number.
const MAX_NAME_BYTES = 240
const MAX_FILES = 1000

function safeName(given: string): { stem: string; extension: string } {
  const name = (unquoted(given).split(/[\\/]/).at(-1) ?? '')
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, '')
    .replace(/[<>:"|?*]/g, '_')
    .replace(/^\s+|[\s.]+$/g, '')
    .replace(/^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i, '_')
  const extension = extname(name).length <= 16 ? extname(name) : ''
  const stem = [...name.slice(0, name.length - extension.length)].slice(0, MAX_NAME_CHARS - extension.length)
  while (Buffer.byteLength(stem.join('') + extension) > MAX_NAME_BYTES) stem.pop()
  return { stem: stem.join('') || `upload-${Date.now()}`, extension }
}

/** Claims a free name by creating it, so that neither a file nor a link is ever written through. */
async function claim(folder: string, given: string): Promise<string> {
  const { stem, extension } = safeName(given)
  for (let clash = 0; ; clash++) {
    const name = `${stem}${clash ? `-${clash}` : ''}${extension}`
    try {
      await (await open(join(folder, name), 'wx')).close()
      return name
    } catch (error) {
      if (systemCode(error) !== 'EEXIST') throw error
    }
  }
}

/** Streams every non-empty upload into the folder. If one fails, none stays. */
export async function saveUploads(folder: string, uploads: NonNullable<Channel['uploads']>, maxBytes: number) {
  const made: string[] = []
  const staged = []
  let totalBytes = 0
  try {
    for await (const { name, mimeType, body } of uploads) {
      const part = join(folder, `.upload-${randomUUID()}.part`)
      if (made.push(part) > MAX_FILES) throw new Failure('uploadTooMany', { maxFiles: MAX_FILES })
      const before = totalBytes
      const file = await open(part, 'wx')
      try {
        for await (const chunk of body) {
          totalBytes += chunk.length
          if (totalBytes > maxBytes) throw new Failure('uploadTooLarge', { maxBytes })
          await file.appendFile(chunk)
        }
      } finally {
        await file.close()
      }
      if (totalBytes > before) staged.push({ part, given: name, mimeType, size: totalBytes - before })
      else await rm(part)
    }
    if (!staged[0]) throw new Failure('uploadEmpty')
    const files = []
    for (const { part, given, mimeType, size } of staged) {
      const name = await claim(folder, given)
      const path = join(folder, name)
      made.push(path)
      await rename(part, path)
      files.push({ name, path, size, mimeType })
    }
    return { files, totalBytes }
  } catch (error) {
    await Promise.all(made.map(path => rm(path, { force: true })))
    throw error
  }
}
