import type { Stats } from 'node:fs'
import { realpath, stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, resolve } from 'node:path'
import { contains } from '../core/contains.ts'
import { Failure, systemCode } from '../core/failure.ts'
import { unquoted } from '../core/unquoted.ts'

/** The system's ways of saying that a path leads to nothing. */
const ABSENT = ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG']

export function isAbsent(error: unknown): boolean {
  return ABSENT.includes(systemCode(error))
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM'].includes(systemCode(error))
}

/** Undefined if nothing is there. */
export async function statIfPresent(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path)
  } catch (error) {
    if (isAbsent(error)) return undefined
    throw error
  }
}

export { contains }

export async function isFolder(path: string): Promise<boolean> {
  return (await statIfPresent(path))?.isDirectory() ?? false
}

/** For refusing: a file system may ignore letter case, and a needless refusal costs little. */
export function containsInAnyCase(folder: string, path: string): boolean {
  return contains(folder.toLowerCase(), path.toLowerCase())
}

/** The path with its links resolved, as far as it exists and may be entered. */
export async function resolved(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch (error) {
    if (!isAbsent(error) && !isDenied(error)) throw error
    const parent = dirname(path)
    return parent === path ? path : join(await resolved(parent), basename(path))
  }
}

/** A folder as a person gives it, with `~` for their home. */
export async function folderOf(given: string, field: string): Promise<string> {
  const path = unquoted(given)
    .trim()
    .replace(/^~(?=$|[\\/])/, () => homedir())
  if (!isAbsolute(path) || path.includes('\0')) throw new Failure('folderNotAbsolute', { field })
  return resolved(resolve(path))
}
