import type { Dirent } from 'node:fs'
import { lstat, readdir } from 'node:fs/promises'
import { relative, sep } from 'node:path'
import { ifPresent } from '../core/absent.ts'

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

/** The raw path of something in a folder. */
export function rawPathIn(folder: string, path: string): string {
  return encode(relative(folder, path).replaceAll(sep, '/'))
}

/** Whether the folders above a path exist and none is a link. */
export async function hasRealParents(folder: string, raw: string): Promise<boolean> {
  for (let parent = parentOf(raw); parent; parent = parentOf(parent)) {
    if (!(await ifPresent(lstat(onDisk(folder, parent))))?.isDirectory()) return false
  }
  return true
}

/** A folder's entries, with raw names. */
export async function readFolder(folder: string, raw: string): Promise<Dirent[]> {
  return (await ifPresent(readdir(onDisk(folder, raw), { encoding: 'latin1', withFileTypes: true }))) ?? []
}
