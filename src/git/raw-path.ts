import { systemCode } from '../core/failure.ts'

// A raw path is relative, has forward slashes, and holds one character for each byte of the name. Names in GBK, as
// unpacked from a Windows archive, would not survive being read as UTF-8.

export const decode = (raw: string): string => Buffer.from(raw, 'latin1').toString()
export const encode = (path: string): string => Buffer.from(path).toString('latin1')

/** What `node:fs` takes for a raw path in a folder. */
export function onDisk(folder: string, raw: string): Buffer {
  return Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(raw, 'latin1')])
}

/** Empty for a path at the top. */
export function parentOf(raw: string): string {
  return raw.slice(0, Math.max(0, raw.lastIndexOf('/')))
}

/** Whether the path, or a folder above it, is one of `entries`. */
export function isUnder(entries: ReadonlySet<string>, raw: string): boolean {
  for (let path = raw; path; path = parentOf(path)) if (entries.has(path)) return true
  return false
}

/** Undefined if there is nothing at the path. Any other error stands. */
export async function ifPresent<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR'].includes(systemCode(error))) throw error
  }
}
