/** A path from Windows' "Copy as path", whose backslashes are no escapes. The save takes its quotes off. */
const QUOTED_WINDOWS_PATH = /^"([a-z]:\\[^\\]|\\\\[^\\])/i

/** A blank line is no item. A line in double quotes is a JSON string, which can be empty or hold line breaks. */
function readLine(typed: string): string[] {
  const line = typed.trim()
  if (!line) return []
  if (!/^".*"$/s.test(line) || QUOTED_WINDOWS_PATH.test(line)) return [line]
  try {
    return [JSON.parse(line)]
  } catch {
    // Not JSON, so the quotes are part of the item.
    return [line]
  }
}

export function fromLines(text: string): string[] {
  return text.split('\n').flatMap(readLine)
}

function quote(item: string): string {
  const json = JSON.stringify(item)
  if (!QUOTED_WINDOWS_PATH.test(json)) return json
  // With its first character escaped, it no longer reads as a pasted path.
  return `"\\u00${item.charCodeAt(0).toString(16)}${JSON.stringify(item.slice(1)).slice(1)}`
}

/** An item that a plain line would change is quoted. */
export function toLines(items: readonly string[]): string {
  return items.map(item => (!/[\r\n]/.test(item) && readLine(item)[0] === item ? item : quote(item))).join('\n')
}
