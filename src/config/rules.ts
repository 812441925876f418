import { validateHeaderName, validateHeaderValue } from 'node:http'
import { MASK } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { text } from '../core/text.ts'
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
    allowed: text(
      `由字母、数字和 . _ ~ - 组成的路径，不能是 /，也不能占用 ${RESERVED_ROUTES.join('、')}`,
      `a path of letters, digits and . _ ~ -, other than / and clear of ${RESERVED_ROUTES.join(', ')}`,
    ),
    read(value, name) {
      const path = `/${value.trim().split('/').filter(Boolean).join('/')}`
      const mounted = name === 'apiPathPrefix' ? `${path}/v1` : path
      return ROUTE.test(path) && !RESERVED_ROUTES.some(route => overlap(route, mounted)) ? path : undefined
    },
  },
  token: {
    allowed: text('一行文字，不能是掩码', 'one line of text, and not a mask'),
    read: value => (/\p{Cc}/u.test(value.trim()) || value.includes(MASK) ? undefined : value.trim()),
  },
  pin: {
    allowed: text('4 到 8 位数字；以 0 开头时要加引号', '4 to 8 digits, in quotes if the first is 0'),
    read: value =>
      value
        .normalize('NFKC')
        .trim()
        .match(/^(\d{4,8})?$/)?.[0],
  },
  template: { allowed: text('一段文字或一个 JSON 对象', 'text or a JSON object'), read: value => value },
  headers: {
    allowed: text(
      '“名称: 值”形式的请求头：名称不含空格和冒号，也不是 Upgrade 这类由连接自己设置的；值是一行 ASCII 文字',
      'headers as "name": "value", where a name has no space or colon and is not one that the connection sets, such as Upgrade, and a value is one line of ASCII',
    ),
    read(value, name) {
      try {
        validateHeaderName(name)
        validateHeaderValue(name, value.trim())
      } catch {
        return undefined
      }
      return RESERVED_HEADER.test(name) ? undefined : value.trim()
    },
  },
  env: {
    allowed: text('“名称: 值”形式的变量，名称不含 =', 'variables as "name": "value", with no = in a name'),
    read: (value, name) => (name === '' || name.includes('=') || `${name}${value}`.includes('\0') ? undefined : value),
  },
  transport: {
    allowed: text('stdio、sse、http 之一', 'one of stdio, sse, http'),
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
  if (shape.enum) return text(`${shape.enum.join('、')} 之一`, `one of ${shape.enum.join(', ')}`)
  if (shape.type === 'boolean') return text('true 或 false', 'true or false')
  if (shape.type === 'string') return text('带引号的文字', 'text in quotes')
  if (shape.type === 'object') return text('写在 { } 里的对象', 'an object in { }')
  if (!shape.items) {
    return text(`${shape.minimum} 到 ${shape.maximum} 的数字`, `a number from ${shape.minimum} to ${shape.maximum}`)
  }
  const item = allowedBy(shape.items)
  return text(`写在 [ ] 里的列表，每项是${spaced(item.zh)}`, `a list in [ ], each item ${item.en}`)
}

/** Chinese text takes a space before a Latin word. */
export function spaced(zh: string): string {
  return /^\w/.test(zh) ? ` ${zh}` : zh
}
