import JSON5 from 'json5'
import { parseJsonc } from '../../config/index.ts'
import { Failure } from '../../core/failure.ts'
import { type Fields, isRecord } from '../../core/values.ts'

const STRING_OR_COMMENT = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\/\/.*|\/\*[\s\S]*?\*\//g
/** JSON5 drops the backslash of an escape that it does not know, which would silently spoil a Windows path. */
const LONE_BACKSLASH = /(?<!\\)(?:\\\\)*\\[^"'\\/bfnrtu\r\n]/
/** `C:\tools\node.exe` and `.\build\tool.js` are valid JSON, with a tab or a line break in them. Prose such as `Q:\nwhy` is no path. */
const ESCAPE_IN_PATH = /^.(?:(?:[C-Hc-h]:|\.\.?)(\\[bfnrt][\w.-]+)+|[\w-]+(\\[bfnrt][\w-]+)+\.[a-z]{2,4}).$/

function refuseStrings(spoilt: RegExp, text: string, file: string): void {
  for (const { 0: token, index } of text.matchAll(STRING_OR_COMMENT)) {
    if (token[0] === '/' || !spoilt.test(token)) continue
    throw new Failure('importLoneBackslash', { file, line: text.slice(0, index).split('\n').length })
  }
}

/** Whether it has single quotes or a key without quotes. Plain JSON goes to the parser with the better messages. */
export function isJson5(text: string): boolean {
  return /'|[\p{L}\w$]\s*:/u.test(text.replace(STRING_OR_COMMENT, token => (token[0] === "'" ? "'" : '""')))
}

function parseJson5(text: string, file: string): Fields {
  refuseStrings(LONE_BACKSLASH, text, file)
  let line = 1
  try {
    const value: unknown = JSON5.parse(text)
    if (isRecord(value)) return value
  } catch (error) {
    line = (error as { lineNumber: number }).lineNumber
  }
  throw new Failure('importNotJson5', { file, line })
}

/** The object in a JSON, JSONC or JSON5 text. What it throws names the line, and quotes no value. */
export function parseConfig(source: string, file = 'JSON'): Fields {
  // A snippet is often copied with its Markdown fence, or without its outer braces. No line moves.
  const bare = source.replace(/^[ \t]*```\w*[ \t]*$/gm, '')
  const text = /^(\s|\/\/.*\r?\n)*(["']|\w+\s*:)/.test(bare) ? `{${bare}\n}` : bare
  refuseStrings(ESCAPE_IN_PATH, text, file)
  return file.endsWith('.json5') || isJson5(text) ? parseJson5(text, file) : parseJsonc(text, file)
}
