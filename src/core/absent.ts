import { realpath } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { systemCode } from './failure.ts'

/** The system's ways of saying that a path leads to nothing. */
export function isAbsent(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG'].includes(systemCode(error))
}

export function isDenied(error: unknown): boolean {
  return ['EACCES', 'EPERM'].includes(systemCode(error))
}

/** Undefined if there is nothing at the path. Any other error stands. */
export async function ifPresent<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading
  } catch (error) {
    if (!isAbsent(error)) throw error
  }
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
