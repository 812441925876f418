import { isAbsolute, relative, sep } from 'node:path'

/** Whether a path is the folder or lies in it, going by the names alone. */
export function contains(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}
