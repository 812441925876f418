import { isRecord, parseJson } from './values.ts'

const TRUE = /^(true|yes|1|是)$/i
const FALSE = /^(false|no|0|否)$/i

/** Every plain schema that a value may meet: `anyOf`, `oneOf` and lists of types are spread out. */
function choicesOf(schema: unknown): Record<string, unknown>[] {
  if (!isRecord(schema)) return []
  const union = schema.anyOf ?? schema.oneOf
  if (Array.isArray(union)) return union.flatMap(choicesOf)
  return Array.isArray(schema.type) ? schema.type.map(type => ({ ...schema, type })) : [schema]
}

function fits(type: unknown, value: unknown): boolean {
  if (type === undefined) return true
  if (value === null) return type === 'null'
  if (Array.isArray(value)) return type === 'array'
  return type === typeof value || (type === 'integer' && typeof value === 'number')
}

function convert(type: unknown, value: unknown): unknown {
  if (type === 'string') return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value
  if (type === 'boolean') return TRUE.test(String(value)) ? true : FALSE.test(String(value)) ? false : value
  const given = typeof value === 'string' ? (parseJson(value) ?? value) : value
  return type === 'array' && !Array.isArray(given) ? [isRecord(given) ? given : value] : given
}

function coerceFields(schema: Record<string, unknown>, fields: Record<string, unknown>): Record<string, unknown> {
  const { properties } = schema
  if (!isRecord(properties)) return fields
  const entries: [string, unknown][] = []
  for (const [key, value] of Object.entries(fields)) {
    const field = Object.hasOwn(properties, key) ? properties[key] : undefined
    // A model fills the arguments that it means to leave out with null or "".
    const blank = (value === null || value === '') && field && !choicesOf(field).some(({ type }) => fits(type, value))
    if (!blank && value !== undefined) entries.push([key, coerce(field, value)])
  }
  return Object.fromEntries(entries)
}

/**
 * Reads a value as a model or a query string types it (`"3"`, `"false"`, `null`, JSON in a string) by its JSON Schema.
 * What cannot be read comes back as it is, for the validator to name.
 */
export function coerce(schema: unknown, value: unknown): unknown {
  const choices = choicesOf(schema)
  const own = choices.find(({ type }) => fits(type, value))
  const choice = own ?? choices.find(({ type }) => value !== null && fits(type, convert(type, value)))
  if (!choice) return value
  const typed = own ? value : convert(choice.type, value)
  if (Array.isArray(typed)) return typed.map(item => coerce(choice.items, item))
  if (isRecord(typed)) return coerceFields(choice, typed)
  if (typeof typed !== 'string' || !Array.isArray(choice.enum) || choice.enum.includes(typed)) return typed
  const loose = (option: unknown) =>
    String(option)
      .toLowerCase()
      .replace(/(?<=[a-z])[_-](?=[a-z])|\s/g, '')
  return choice.enum.find(option => loose(option) === loose(typed)) ?? typed
}
