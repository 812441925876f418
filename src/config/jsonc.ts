import { isUtf8 } from 'node:buffer'
import { readFile } from 'node:fs/promises'
import { isDeepStrictEqual } from 'node:util'
import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser'
import { Failure, systemCode } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import type { Fields } from '../core/values.ts'
import { jsonFaults, syntaxFaults } from '../messages/config.ts'
import { fileFailure } from './file-faults.ts'

function unreadable(file: string, source: string, offset: number, cause: Text): Failure {
  return new Failure('jsonInvalid', { file, line: source.slice(0, offset).split(/\r\n?|\n/).length, cause })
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

/** An object from JSON with comments. Throws a `Failure` that names `file` and the line, and quotes no value. */
export function parseJsonc(source: string, file: string): Fields {
  const errors: ParseError[] = []
  const root = treeOf(source, errors)
  const [error] = errors
  if (error) {
    const cause = syntaxFaults[printParseErrorCode(error.error)] ?? jsonFaults.other
    throw unreadable(file, source, error.offset, cause)
  }
  if (!root) return {}
  if (root.type !== 'object') {
    throw unreadable(file, source, root.offset, jsonFaults.notAnObject)
  }
  const twice = contradictionIn(root)
  if (!twice) return valueAt(root) as Fields
  throw unreadable(file, source, twice.offset, jsonFaults.keyTwice(twice.value))
}

/** The text of a file and the object in it; undefined if there is no such file. Throws a `Failure` otherwise. */
export async function readJsonc(file: string): Promise<{ source: string; value: Fields } | undefined> {
  try {
    const bytes = await readFile(file)
    const source = bytes.toString()
    if (isUtf8(bytes) && !source.includes('\0')) return { source, value: parseJsonc(source, file) }
    throw unreadable(file, source, Math.max(0, source.indexOf('\ufffd')), jsonFaults.notUtf8)
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(systemCode(error))) return undefined
    throw fileFailure(error, file, 'read')
  }
}
