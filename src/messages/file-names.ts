import { type Text, text } from '../core/text.ts'

/** Each path by its file's name, with its folder only where two names are the same. */
export function shortNames(paths: readonly string[]): string[] {
  const tail = (path: string, parts: number) => path.split('/').slice(-parts).join('/')
  const counts = Map.groupBy(paths, path => tail(path, 1))
  return paths.map(path => tail(path, counts.get(tail(path, 1))?.length === 1 ? 1 : 2))
}

export const fileCount = (count: number): Text => text(`${count} 个文件`, count === 1 ? '1 file' : `${count} files`)

/** The first few files by name, and how many there are if that is not all. */
export function nameFiles(paths: readonly string[], most = 3): Text {
  const names = shortNames(paths).slice(0, most)
  const rest = paths.length - names.length
  return text(
    names.join('、') + (rest > 0 ? ` 等 ${paths.length} 个文件` : ''),
    new Intl.ListFormat('en-GB').format(rest > 0 ? [...names, `${rest} more`] : names),
  )
}
