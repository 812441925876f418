import { extname } from 'node:path'

/** Speech has no letter case and no punctuation. */
export function lettersOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

const NO_FIT = 4

/** How letters fit a path, lower being better: all of it, its last parts, then the same two with no extension. */
export function fitOf(letters: string, path: string): number {
  const fits = [path, path.slice(0, path.length - extname(path).length)].flatMap(form => {
    const parts = form.split('/').map(lettersOf)
    const from = parts.findIndex((_, at) => parts.slice(at).join('') === letters)
    return [from === 0 && !path.startsWith('../'), from >= 0]
  })
  return fits.includes(true) ? fits.indexOf(true) : NO_FIT
}

/** Whether the words are a file's whole name, with or without its folders and its extension. */
export function isNamed(path: string, words: string): boolean {
  const letters = lettersOf(words)
  return letters !== '' && fitOf(letters, path) < NO_FIT
}
