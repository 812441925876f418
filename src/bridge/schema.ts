import { unescape as unescapeUri } from 'node:querystring'
import { isDeepStrictEqual } from 'node:util'
import { isRecord } from '../core/values.ts'

type Schema = Record<string, unknown>

/** References that refer to each other can double a schema at each level, so only this many are followed. */
const MAX_REFERENCES = 200
const MAX_DEPTH = 64

function targetOf(root: Schema, reference: string): unknown {
  if (reference !== '#' && !reference.startsWith('#/')) return undefined
  let node: unknown = root
  for (const step of reference.split('/').slice(1)) {
    const key = unescapeUri(step).replaceAll('~1', '/').replaceAll('~0', '~')
    node = typeof node === 'object' && node !== null ? (node as Schema)[key] : undefined
  }
  return node
}

function inline(root: Schema): Schema {
  let budget = MAX_REFERENCES
  const visit = (node: unknown, open: readonly unknown[], depth: number): unknown => {
    if (typeof node !== 'object' || node === null) return node
    if (depth > MAX_DEPTH) return Array.isArray(node) ? [] : {}
    if (Array.isArray(node)) return node.map(item => visit(item, open, depth + 1))
    const reference = (node as Schema).$ref
    const refers = typeof reference === 'string'
    const dropped = (key: string) => (refers && key === '$ref') || (node === root && /^(\$defs|definitions)$/.test(key))
    const kept = Object.entries(node).filter(([key]) => !dropped(key))
    const own = Object.fromEntries(kept.map(([key, value]) => [key, visit(value, open, depth + 1)]))
    const target = refers ? targetOf(root, reference) : undefined
    if (!isRecord(target)) return own
    // A schema that contains itself cannot be written out. Its type still tells the model what to send.
    if (open.includes(target) || budget-- <= 0) return { type: target.type ?? 'object', ...own }
    return { ...(visit(target, [...open, target], depth + 1) as Schema), ...own }
  }
  return visit(root, [root], 0) as Schema
}

const listOf = (value: unknown) => (Array.isArray(value) ? value : [])

/** Xiaozhi keeps only `type`, `properties` and `required` of a schema's top level, so all is moved into those. */
export function speakerSchema(original: object): Schema {
  const schema = inline(original as Schema)
  const always = [schema, ...listOf(schema.allOf).filter(isRecord)]
  const choices = [...listOf(schema.anyOf), ...listOf(schema.oneOf)].filter(isRecord)
  const variants = new Map<string, unknown[]>()
  for (const { properties } of [...always, ...choices]) {
    for (const [key, field] of Object.entries(isRecord(properties) ? properties : {})) {
      const known = variants.get(key) ?? []
      if (!known.some(other => isDeepStrictEqual(other, field))) variants.set(key, [...known, field])
    }
  }
  const properties = [...variants].map(([key, fields]) => [key, fields.length === 1 ? fields[0] : { anyOf: fields }])
  const inEveryChoice = listOf(choices[0]?.required).filter(key =>
    choices.every(choice => listOf(choice.required).includes(key)),
  )
  const required = [...new Set([...always.flatMap(part => listOf(part.required)), ...inEveryChoice])]
  return { type: 'object', properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) }
}
