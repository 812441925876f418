import { isUtf8 } from 'node:buffer'
import { readFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { systemCode } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import { text } from '../core/text.ts'
import type { Fields } from '../core/values.ts'
import { ConfigError } from './error.ts'

const BACKSLASH = text('反斜杠要写两个（\\\\）', 'a backslash must be doubled (\\\\)')
const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, Text>> = {
  InvalidSymbol: text(
    '有无法识别的内容；文字要用英文双引号，标点要用半角',
    'something here is not JSON; text needs straight double quotes, and punctuation must be ASCII',
  ),
  CommaExpected: text('这里或上一行末尾少了逗号', 'a comma is missing here or at the end of the line before'),
  ColonExpected: text('少了冒号', 'a colon is missing'),
  ValueExpected: text('少了值', 'a value is missing'),
  CloseBraceExpected: text('少了 }', 'a } is missing'),
  CloseBracketExpected: text('少了 ]', 'a ] is missing'),
  UnexpectedEndOfString: text('引号没有闭合', 'a quote is not closed'),
  UnexpectedEndOfComment: text('注释没有闭合', 'a comment is not closed'),
  EndOfFileExpected: text('对象结束后还有多余的内容', 'there is more text after the closing brace'),
  InvalidEscapeCharacter: BACKSLASH,
  InvalidUnicode: BACKSLASH,
}

function unreadable(file: string, source: string, offset: number, cause: Text): ConfigError {
  const line = source.slice(0, offset).split(/\r\n?|\n/).length
  const message = text(`${file} 第 ${line} 行有误：${cause.zh}。`, `${file}, line ${line}: ${cause.en}.`)
  return new ConfigError('UNREADABLE', file, message)
}

/** Its root is undefined for a text with nothing but comments. */
export function treeOf(source: string, errors: ParseError[] = []): Node | undefined {
  // Spaces for the byte-order mark and for those that web pages and input methods put between values. Offsets stay.
  const plain = source.replace(
    /"(?:[^"\\\r\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|([\ufeff\u00a0\u3000\u200b])/g,
    (all, space) => (space ? ' ' : all),
  )
  return parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true })
}

/** The copy gives objects the prototype that the parser leaves off. */
export function valueAt(node: Node): unknown {
  return structuredClone(getNodeValue(node))
}

/** A key that is given twice with different values. Letting the last win would silently undo an edit above it. */
function contradictionIn(node: Node): Node | undefined {
  const seen = new Map<unknown, Node>()
  for (const child of node.children ?? []) {
    const [key, value = child] = child.type === 'property' ? (child.children ?? []) : []
    const earlier = key && seen.get(key.value)
    if (earlier && !isDeepStrictEqual(valueAt(earlier), valueAt(value))) return key
    seen.set(key?.value, value)
    const inner = contradictionIn(value)
    if (inner) return inner
  }
  return undefined
}

/** An object from JSON with comments. Throws a `ConfigError` that names `file` and the line, and quotes no value. */
export function parseJsonc(source: string, file: string): Fields {
  const errors: ParseError[] = []
  const root = treeOf(source, errors)
  const [error] = errors
  if (error) {
    const cause = CAUSES[printParseErrorCode(error.error)] ?? text('不是有效的 JSON', 'this is not valid JSON')
    throw unreadable(file, source, error.offset, cause)
  }
  if (!root) return {}
  if (root.type !== 'object') {
    throw unreadable(file, source, root.offset, text('内容必须是一个 { } 对象', 'the file must hold one object in { }'))
  }
  const twice = contradictionIn(root)
  if (!twice) return valueAt(root) as Fields
  const cause = text(`${twice.value} 出现了两次，请只留一个`, `${twice.value} is given twice; keep one`)
  throw unreadable(file, source, twice.offset, cause)
}

/** The text of a file and the object in it; undefined if there is no such file. Throws a `ConfigError` otherwise. */
export async function readJsonc(file: string): Promise<{ source: string; value: Fields } | undefined> {
  try {
    const bytes = await readFile(file)
    const source = bytes.toString()
    if (isUtf8(bytes) && !source.includes('\0')) return { source, value: parseJsonc(source, file) }
    const cause = text('文件不是 UTF-8 编码，请另存为 UTF-8', 'the file is not UTF-8; save it as UTF-8')
    throw unreadable(file, source, Math.max(0, source.indexOf('\ufffd')), cause)
  } catch (error) {
    if (error instanceof ConfigError) throw error
    const code = systemCode(error)
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined
    throw new ConfigError(
      'UNREADABLE',
      file,
      text(`无法读取 ${file}（${code}）。`, `${file} cannot be read (${code}).`),
    )
  }
}
