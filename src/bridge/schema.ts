import { unescape as unescapeUri } from 'node:querystring'
import { isDeepStrictEqual } from 'node:util'
import { coerce } from '../core/coerce.ts'
import { encodeHeader } from '../core/mcp.ts'
import type { Arguments } from '../core/tool.ts'
import { isRecord, mapValues, own } from '../core/values.ts'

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
    const local = Object.fromEntries(kept.map(([key, value]) => [key, visit(value, open, depth + 1)]))
    const target = refers ? targetOf(root, reference) : undefined
    if (!isRecord(target)) return local
    // A schema that contains itself cannot be written out. Its type still tells the model what to send.
    if (open.includes(target) || budget-- <= 0) return { type: target.type ?? 'object', ...local }
    return { ...(visit(target, [...open, target], depth + 1) as Schema), ...local }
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

/** A schema and those of its union. Python's servers write each optional argument as a union with null. */
function choicesOf(schema: unknown): Schema[] {
  return isRecord(schema) ? [schema, ...listOf(schema.anyOf ?? schema.oneOf).filter(isRecord)] : []
}

function isBlank(field: unknown, value: unknown): boolean {
  if (typeof value !== 'string' || value.trim() !== '' || !isRecord(field)) return false
  const choices = choicesOf(field)
  if (choices.some(choice => listOf(choice.enum).includes(value))) return false
  // In free text a space may be meant, as a separator is.
  return value === '' || !choices.some(choice => [choice.type].flat().includes('string') && !choice.enum)
}

/** A model fills the optional arguments that it means to leave out with `""`, which many servers refuse. */
function withoutBlanks(schema: unknown, value: unknown): unknown {
  if (typeof value !== 'object') return value
  const choices = choicesOf(schema)
  if (Array.isArray(value)) return value.map(item => withoutBlanks(choices.find(({ items }) => items)?.items, item))
  const { properties, required } = choices.find(choice => choice.properties) ?? {}
  if (!isRecord(value) || !isRecord(properties)) return value
  return mapValues(value, (given, key) => {
    const field = own(properties, key)
    return isBlank(field, given) && !listOf(required).includes(key) ? undefined : withoutBlanks(field, given)
  })
}

/** Makes the function that reads a speaker's arguments by a schema from `speakerSchema`. */
export function argumentReader(schema: Schema): (given: Arguments) => Arguments {
  const plainTypes = new Map<string, unknown>()
  for (const [key, field] of Object.entries(schema.properties as Schema)) {
    if (!isRecord(field) || field.enum || field.anyOf || field.oneOf || field.type === 'object') continue
    plainTypes.set(key, field.type === 'integer' ? 'number' : field.type)
  }
  return given => {
    // Most calls need no repair, and this check costs a fraction of one.
    for (const key in given) {
      if (given[key] === '' || typeof given[key] !== plainTypes.get(key))
        return withoutBlanks(schema, coerce(schema, given)) as Arguments
    }
    return given
  }
}

const HEADER_KEY = 'x-mcp-header'

/** The `Mcp-Param-*` headers that a tool's schema wants beside these arguments. */
export function argumentHeaders(schema: unknown, value: unknown): [string, string][] {
  if (!isRecord(schema) || value === undefined || value === null) return []
  const { properties, [HEADER_KEY]: name } = schema
  if (typeof name === 'string') return [[`Mcp-Param-${name}`, encodeHeader(String(value))]]
  if (!isRecord(properties) || !isRecord(value)) return []
  return Object.entries(properties).flatMap(([key, field]) => argumentHeaders(field, own(value, key)))
}

/** The bridge sets those headers itself, so its own clients are not asked for them. */
export function withoutHeaderMarks(schema: Schema, depth = 0): Schema {
  const { [HEADER_KEY]: _, ...rest } = schema
  if (!isRecord(rest.properties) || depth > MAX_DEPTH) return rest
  const properties = mapValues(rest.properties, field =>
    isRecord(field) ? withoutHeaderMarks(field, depth + 1) : field,
  )
  return { ...rest, properties }
}
