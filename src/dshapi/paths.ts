import { stat } from 'node:fs/promises'
import { homedir } from 'node:os'
import { isAbsolute, resolve } from 'node:path'
import { ifPresent, resolved } from '../core/absent.ts'
import { contains } from '../core/contains.ts'
import { Failure } from '../core/failure.ts'
import { unquoted } from '../core/unquoted.ts'

export async function isFolder(path: string): Promise<boolean> {
  return (await ifPresent(stat(path)))?.isDirectory() ?? false
}

/** For refusing: a file system may ignore letter case, and a needless refusal costs little. */
export function containsInAnyCase(folder: string, path: string): boolean {
  return contains(folder.toLowerCase(), path.toLowerCase())
}

/** A folder as a person gives it, with `~` for their home. */
export async function folderOf(given: string, field: string): Promise<string> {
  const path = unquoted(given)
    .trim()
    .replace(/^~(?=$|[\\/])/, () => homedir())
  if (!isAbsolute(path) || path.includes('\0')) throw new Failure('folderNotAbsolute', { field })
  return resolved(resolve(path))
}
