import { validateHeaderName, validateHeaderValue } from 'node:http'
import { MASK } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { unquoted } from '../core/unquoted.ts'
import { allowed } from '../messages/config.ts'
import type { Shape } from './schema.ts'

const RESERVED_ROUTES = ['/api', '/assets', '/plugins', '/dsh-xiaozhi/admin']
const ROUTE = /^(\/(?!\.+(\/|$))[\w.~-]+)+$/
/** The connection sets these itself. */
const RESERVED_HEADER =
  /^(connection|upgrade|content-length|transfer-encoding|sec-websocket-(key|version|extensions))$/i

export function overlap(one: string, other: string): boolean {
  const [a, b] = [`${one}/`.toLowerCase(), `${other}/`.toLowerCase()]
  return a.startsWith(b) || b.startsWith(a)
}

interface Rule {
  readonly allowed: Text
  /** The settled form of a string, or undefined if it is not allowed. `name` is the key that holds it. */
  read(value: string, name: string): string | undefined
}

/** On a map, a rule judges each entry. */
export const RULES: Record<NonNullable<Shape['rule']>, Rule> = {
  route: {
    allowed: allowed.route(RESERVED_ROUTES),
    read(value, name) {
      const path = `/${value.trim().split('/').filter(Boolean).join('/')}`
      const mounted = name === 'apiPathPrefix' ? `${path}/v1` : path
      return ROUTE.test(path) && !RESERVED_ROUTES.some(route => overlap(route, mounted)) ? path : undefined
    },
  },
  token: {
    allowed: allowed.token,
    read: value => (/\p{Cc}/u.test(value.trim()) || value.includes(MASK) ? undefined : value.trim()),
  },
  pin: {
    allowed: allowed.pin,
    read: value =>
      value
        .normalize('NFKC')
        .trim()
        .match(/^(\d{4,8})?$/)?.[0],
  },
  template: { allowed: allowed.template, read: value => value },
  file: { allowed: allowed.string, read: value => unquoted(value).trim() },
  headers: {
    allowed: allowed.headers,
    read(value, name) {
      try {
        validateHeaderName(name)
        validateHeaderValue(name, value.trim())
      } catch {
        // Node says that it is not allowed by throwing.
        return undefined
      }
      return RESERVED_HEADER.test(name) ? undefined : value.trim()
    },
  },
  env: {
    allowed: allowed.env,
    read: (value, name) => (name === '' || name.includes('=') || `${name}${value}`.includes('\0') ? undefined : value),
  },
  transport: {
    allowed: allowed.oneOf(['stdio', 'sse', 'http']),
    read(value) {
      const type = value.toLowerCase().replace(/[-_\s]/g, '')
      if (/^(streamable|streamablehttp|http)$/.test(type)) return 'http'
      return type === 'stdio' || type === 'sse' ? type : undefined
    },
  },
}

/** What a key may hold, to follow "must be". */
export function allowedBy(shape: Shape): Text {
  if (shape.rule) return RULES[shape.rule].allowed
  if (shape.enum) return allowed.oneOf(shape.enum)
  if (shape.items) return allowed.list(allowedBy(shape.items))
  if (shape.type === 'boolean' || shape.type === 'string' || shape.type === 'object') return allowed[shape.type]
  return allowed.range(shape.minimum, shape.maximum)
}
