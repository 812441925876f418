import { localize } from '../core/localize.ts'
import { PRODUCT } from '../core/product.ts'
import type { Language } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import { manual } from '../messages/rest.ts'
import { type Description, pathFieldsOf } from './capability.ts'
import { array, boolean, number, object, type Schema, string } from './schema.ts'

const JSON_TYPE = 'application/json'
const BYTES = string(undefined, { format: 'binary' })
const FAILURE = object({ ok: boolean(), error: string(), code: string(), timestamp: number() })

/** OpenAPI 3.0 has `nullable` where JSON Schema has a list of types. */
function dialect(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(dialect)
  if (!isRecord(value)) return value
  const fields = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, dialect(item)]))
  return Array.isArray(fields.type) ? { ...fields, type: fields.type[0], nullable: true } : fields
}

function contentOf(schemas: Record<string, Schema>) {
  return Object.fromEntries(Object.entries(schemas).map(([type, schema]) => [type, { schema: dialect(schema) }]))
}

/** The fields that are not in the path go in the query, or for these in a JSON body. */
export function takesJson({ method, rest }: Description): boolean {
  return method !== 'GET' && method !== 'DELETE' && rest !== 'upload'
}

/** The documentation holds no secret and must open in a browser, which cannot send the key. */
export function needsKey({ group }: Description): boolean {
  return group !== 'docs'
}

function requestBodyOf(capability: Description, names: string[]) {
  const { input, bodyField, rest } = capability
  if (rest === 'upload') {
    const form = object({ file: array(BYTES) })
    return { required: true, content: contentOf({ 'multipart/form-data': form, 'application/octet-stream': BYTES }) }
  }
  if (!takesJson(capability) || !names[0]) return undefined
  const required = input.required?.filter(name => names.includes(name)) ?? []
  const properties = Object.fromEntries(names.map(name => [name, input.properties[name]]))
  const fields = { type: 'object', properties, ...(required[0] && { required }) }
  const schema = (bodyField && input.properties[bodyField]) || fields
  return { required: required.length > 0, content: contentOf({ [JSON_TYPE]: schema }) }
}

function repliesOf({ rest, output }: Description): Record<string, Schema> {
  switch (rest) {
    case 'events':
      return { 'text/event-stream': string() }
    case 'download':
      return { '*/*': BYTES }
    case 'page':
      return { 'text/html': string() }
    case 'document':
      return { [JSON_TYPE]: output }
    case 'chat':
      return { [JSON_TYPE]: output, 'text/event-stream': string() }
    default:
      return { [JSON_TYPE]: object({ ok: boolean(), data: output, timestamp: number() }) }
  }
}

function operationOf(capability: Description) {
  const { id, group, summary, input } = capability
  const inPath = pathFieldsOf(capability)
  const others = Object.keys(input.properties).filter(name => !inPath.includes(name))
  const parameters = [...inPath, ...(takesJson(capability) ? [] : others)].map(name => ({
    name,
    in: inPath.includes(name) ? 'path' : 'query',
    required: input.required?.includes(name) ?? false,
    schema: dialect(input.properties[name]),
  }))
  const success = { description: manual.success, content: contentOf(repliesOf(capability)) }
  return {
    operationId: id,
    tags: [group],
    summary,
    parameters,
    requestBody: requestBodyOf(capability, others),
    responses: {
      200: success,
      ...(capability.created && { 201: success }),
      default: { $ref: '#/components/responses/Failure' },
    },
    ...(!needsKey(capability) && { security: [] }),
  }
}

export function openApiDocument(capabilities: readonly Description[], base: string, language: Language) {
  const paths: Record<string, object> = {}
  for (const capability of capabilities) {
    const path = capability.path.replace(/:(\w+)/g, '{$1}')
    paths[path] = { ...paths[path], [capability.method.toLowerCase()]: operationOf(capability) }
  }
  const document = {
    openapi: '3.0.0',
    info: { title: `${PRODUCT.name} REST API`, version: PRODUCT.version },
    servers: [{ url: base }],
    security: [{ bearer: [] }, { apiKey: [] }],
    paths,
    components: {
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
      },
      responses: { Failure: { description: manual.failure, content: contentOf({ [JSON_TYPE]: FAILURE }) } },
    },
  }
  return localize(document, language)
}
