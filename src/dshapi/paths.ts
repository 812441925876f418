import { realpath } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path'
import { Failure } from '../core/failure.ts'

export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

/** For refusing: a file system may ignore letter case, and a needless refusal costs little. */
export function containsInAnyCase(folder: string, path: string): boolean {
  return contains(folder.toLowerCase(), path.toLowerCase())
}

/** The path with its links resolved, as far as it exists. */
export async function resolved(path: string): Promise<string> {
  try {
    return await realpath(path)
  } catch {
    const parent = dirname(path)
    return parent === path ? path : join(await resolved(parent), basename(path))
  }
}

/** A folder as a person gives it, with `~` for their home. */
export async function folderOf(given: string, field: string): Promise<string> {
  const path = given.trim().replace(/^~(?=$|[\\/])/, () => homedir())
  if (!isAbsolute(path) || path.includes('\0')) {
    throw new Failure('unworded', { kind: 'BAD_REQUEST', message: `${field} 要是完整的绝对路径，没有执行。` })
  }
  return resolved(resolve(path))
}
