/** The start of a text. It never ends inside a word, because half a secret could no longer be found and removed. */
export function startOf(text: string, chars: number): string {
  if (text.length <= chars) return text
  let end = chars
  const inWord = (at: number) => text.charCodeAt(at) > 32 && text.charCodeAt(at) < 127
  while (end > 0 && inWord(end) && inWord(end - 1)) end--
  return `${text.slice(0, end).replace(/[\s\ud800-\udbff]$/, '')}…`
}

/** The same, on one line. */
export function brief(text: string, chars: number): string {
  return startOf(
    startOf(text, chars * 4)
      .replace(/\s+/g, ' ')
      .trim(),
    chars,
  )
}
