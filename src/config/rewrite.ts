import { isDeepStrictEqual } from 'node:util'
import type { Node } from 'jsonc-parser'
import { type Fields, isRecord, own } from '../core/values.ts'
import { treeOf, valueAt } from './jsonc.ts'

/** A child of an object or array, with the comments on the lines above it and at the end of its own. */
interface Slot {
  readonly node: Node
  readonly above: string
  readonly beside: string
}

const COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?\*\/`
const COMMA = new RegExp(`(${COMMENT})|,`, 'g')
const REST_OF_LINE = new RegExp(`^(?:${COMMENT}|[^\\S\\r\\n])*`)

const endOf = (node: Node) => node.offset + node.length

/** The text between two children, without its comma: the end of the first one's line, and the lines after it. */
function splitGap(gap: string): [beside: string, above: string] {
  const bare = gap.replace(COMMA, '$1')
  const beside = bare.match(REST_OF_LINE)?.[0] ?? ''
  return [beside.trimEnd(), bare.slice(beside.length)]
}

/** For each new item, the old one that it stands for: an equal one, else the device with its id or address. */
function pairItems(slots: readonly Slot[], items: readonly unknown[]): (Slot | undefined)[] {
  const free = new Map(slots.map(slot => [slot, valueAt(slot.node)]))
  const shares = (key: string) => (a: unknown, b: unknown) => isRecord(a) && isRecord(b) && a[key] && a[key] === b[key]
  const paired: (Slot | undefined)[] = items.map(() => undefined)
  const take = (index: number, slot: Slot | undefined) => {
    if (slot && !paired[index] && free.delete(slot)) paired[index] = slot
  }
  for (const same of [shares('id'), shares('url'), isDeepStrictEqual]) {
    for (const [index, item] of items.entries()) {
      if (!paired[index]) take(index, [...free].find(([, old]) => same(old, item))?.[0])
    }
  }
  if (slots.length === items.length) for (const [index, slot] of slots.entries()) take(index, slot)
  return paired
}

/**
 * The text of a JSONC file changed to hold `next`. What did not change stays byte for byte, and comments stay with
 * their values; jsonc-parser's own `modify` drops the comments next to a key that it removes.
 */
export function rewrite(source: string, next: Fields): string {
  const eol = source.includes('\r\n') ? '\r\n' : '\n'
  const step = source.match(/^[ \t]+(?=")/m)?.[0] ?? '  '
  const fresh = (value: unknown, indent: string) => JSON.stringify(value, null, step).replaceAll('\n', eol + indent)

  function render(node: Node, value: unknown, indent: string): string {
    if (isDeepStrictEqual(valueAt(node), value)) return source.slice(node.offset, endOf(node))
    const isList = node.type === 'array' && Array.isArray(value)
    if (!isList && !(node.type === 'object' && isRecord(value))) return fresh(value, indent)

    const children = node.children ?? []
    const starts = [node.offset + 1, ...children.map(endOf)]
    const gaps = starts.map((start, at) => splitGap(source.slice(start, children[at]?.offset ?? endOf(node) - 1)))
    const slots = children.map((child, at) => ({
      node: child,
      above: gaps[at]?.[1] ?? '',
      beside: gaps[at + 1]?.[0] ?? '',
    }))
    const inner = indent + step
    const lines: { above: string; body?: string; beside: string }[] = []
    const add = (slot: Slot | undefined, body: string) =>
      lines.push({ above: slot?.above || eol + inner, body, beside: slot?.beside ?? '' })

    if (isList) {
      for (const [at, slot] of pairItems(slots, value).entries()) {
        add(slot, slot ? render(slot.node, value[at], inner) : fresh(value[at], inner))
      }
    } else {
      const pending = new Map(Object.entries(value as Fields))
      for (const slot of slots) {
        const [key, old] = slot.node.children as [Node, Node]
        const kept = own(value as Fields, key.value)
        pending.delete(key.value)
        if (kept !== undefined) add(slot, source.slice(key.offset, old.offset) + render(old, kept, inner))
        else lines.push({ above: slot.above.trimEnd(), beside: slot.beside && eol + inner + slot.beside.trimStart() })
      }
      for (const [key, added] of pending) add(undefined, `${JSON.stringify(key)}: ${fresh(added, inner)}`)
    }

    const last = lines.findLastIndex(({ body }) => body !== undefined)
    const body = lines.map(
      (line, at) => `${line.above}${line.body ?? ''}${line.body && at < last ? ',' : ''}${line.beside}`,
    )
    const content = `${gaps[0]?.[0]}${body.join('')}${gaps.at(-1)?.[1].trimEnd()}`
    return `${source[node.offset]}${content}${content && eol + indent}${source[endOf(node) - 1]}`
  }

  const root = treeOf(source)
  if (!root) return `${source.trim() && source.trimEnd() + eol}${fresh(next, '')}${eol}`
  return source.slice(0, root.offset) + render(root, next, '') + (source.slice(endOf(root)) || eol)
}
