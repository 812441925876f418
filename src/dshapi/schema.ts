import type { Validator } from 'typebox/schema'
import { coerce } from '../core/coerce.ts'
import { Failure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'

/** A JSON Schema that remembers its type. TypeBox's own builder would add 150 ms to every start of DSH. */
export interface Schema<T = unknown> {
  readonly type?: string | readonly string[]
  /** `localize` picks one language before a schema is shown. */
  readonly description?: Text
  readonly [keyword: string]: unknown
  readonly '~type'?: T
}

export type Fields = Readonly<Record<string, Schema>>

export interface ObjectSchema<T = unknown> extends Schema<T> {
  readonly properties: Fields
  readonly required?: readonly string[]
}

export type Static<S> = S extends Schema<infer T> ? T : never
type Shape<R extends Fields, O extends Fields> = { readonly [K in keyof R]: Static<R[K]> } & {
  readonly [K in keyof O]?: Static<O[K]>
}

const typed =
  <T>(base: Schema) =>
  (description?: Text, more?: object) =>
    ({ ...base, ...(description && { description }), ...more }) as Schema<T>

export const string = typed<string>({ type: 'string' })
/** A string with something in it. */
export const filled = typed<string>({ type: 'string', pattern: '\\S' })
export const number = typed<number>({ type: 'number' })
export const boolean = typed<boolean>({ type: 'boolean' })
export const record = typed<Record<string, unknown>>({ type: 'object' })
export const anything = typed<unknown>({})

export function integer(description: Text, minimum: number, maximum?: number): Schema<number> {
  return typed<number>({ type: 'integer', minimum })(description, maximum === undefined ? {} : { maximum })
}

export function oneOf<const T extends string>(values: readonly T[], description?: Text): Schema<T> {
  return typed<T>({ type: 'string', enum: values })(description)
}

export function array<T>(items: Schema<T>, description?: Text): Schema<readonly T[]> {
  return typed<readonly T[]>({ type: 'array', items })(description)
}

export function nullable<T>(schema: Schema<T>): Schema<T | null> {
  return { ...schema, type: [String(schema.type), 'null'] }
}

export function object<R extends Fields, O extends Fields = Record<never, Schema>>(required: R, optional?: O) {
  const names = Object.keys(required)
  const schema = { type: 'object', properties: { ...required, ...optional }, ...(names[0] && { required: names }) }
  return schema as ObjectSchema<Shape<R, O>>
}

function firstMistake(validator: Validator, value: unknown): Failure {
  const [error] = validator.Errors(value)[1]
  const field = error?.instancePath.slice(1).replaceAll('/', '.') ?? ''
  switch (error?.keyword) {
    case 'required':
      return new Failure('argumentMissing', { field: `${field && `${field}.`}${error.params.requiredProperties[0]}` })
    case 'type':
      return new Failure('argumentType', { field, type: String(error.params.type) })
    case 'enum':
      return new Failure('argumentNotAmong', { field, allowed: error.params.allowedValues })
    case 'pattern':
      return new Failure('argumentPattern', { field })
    case 'minimum':
      return new Failure('argumentTooSmall', { field, limit: error.params.limit })
    case 'maximum':
      return new Failure('argumentTooLarge', { field, limit: error.params.limit })
    default:
      return new Failure('argumentWrong', { field, why: String(error?.message) })
  }
}

const validators = new WeakMap<Schema, Validator>()

/** The value as the schema's type, or a refusal that names the field. */
export async function parse<T>(schema: Schema<T>, given: unknown): Promise<T> {
  let validator = validators.get(schema)
  if (!validator) {
    // Loaded on the first call, since it costs DSH's start about 100 ms.
    const { Compile } = await import('typebox/schema')
    validator = Compile<object>(schema) as Validator
    validators.set(schema, validator)
  }
  if (validator.Check(given)) return given as T
  const value = coerce(schema, given)
  if (validator.Check(value)) return value as T
  throw firstMistake(validator, value)
}

/** A schema in one line, for documentation. */
export function outlineOf(schema: Schema): string {
  const { type, properties, required, items, anyOf, enum: values } = schema as Partial<ObjectSchema>
  if (Array.isArray(anyOf)) return anyOf.map(outlineOf).join(' | ')
  if (Array.isArray(values)) return values.join(' | ')
  if (items) return `[${outlineOf(items as Schema)}]`
  if (!properties) return [type ?? 'any'].flat().join(' | ')
  const fields = Object.entries(properties).map(
    ([name, field]) => `${name}${required?.includes(name) ? '' : '?'}: ${outlineOf(field)}`,
  )
  return `{${fields.join(', ')}}`
}
