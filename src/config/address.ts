import { hash } from 'node:crypto'
import { unescape as decode } from 'node:querystring'
import type { Text } from '../core/text.ts'

const REASONS = {
  empty: {
    zh: '还没有填地址。请在小智控制台复制“MCP 接入点”的地址。',
    en: 'There is no address yet. Copy the MCP access point address from the Xiaozhi console.',
  },
  console: {
    zh: '这是网页链接，不是接入点地址。请在控制台里打开智能体的“MCP 接入点”，复制以 wss:// 或 ws:// 开头的地址。',
    en: "This is a web link, not an access point. Open the agent's MCP access point in the console and copy the address that starts with wss:// or ws://.",
  },
  health: {
    zh: '这是接入点服务给智控台用的健康检查地址。请改用以 ws:// 开头、带 /mcp/?token= 的那个地址。',
    en: "This is the broker's health URL, which is for the console. Use the ws:// address with /mcp/?token= in it.",
  },
  placeholder: {
    zh: '地址里的 token 是空的或只是示例。请从控制台复制完整的地址。',
    en: 'The token in this address is missing or only an example. Copy the whole address from the console.',
  },
  several: {
    zh: '这里有不止一个地址。每台设备只填一个。',
    en: 'There is more than one address here. Give each device one.',
  },
  malformed: {
    zh: '这不是有效的接入点地址。它应以 wss:// 或 ws:// 开头，中间没有空格。',
    en: 'This is not a valid address. It should start with wss:// or ws:// and hold no spaces.',
  },
} satisfies Record<string, Text>

export type AddressFault = keyof typeof REASONS | 'duplicate'
export type ParsedAddress = { ok: true; url: string } | { ok: false; reason: AddressFault; text: Text }

/** Servers refuse a longer request line. */
const MAX_CHARS = 16_384
const SCHEME = /wss?:\/\//gi
const INVISIBLE = /[\u200b-\u200d\u2060\ufeff]/g
const CLOSING_QUOTE = /["'`“”‘’「」]/
/** A further line of an address that a terminal or a chat window wrapped, and not the next line of a `.env` file. */
const CONTINUATION = /^(?![A-Z_]+=[^=])[\w%.+/=&?~-]+$/
const PLACEHOLDER =
  /^$|[<>{}…*•\p{Script=Han}]|\.{3}|^\$|^x{3,}$|^your[-_]?(\w+[-_])?(token|jwt)([-_]?here)?$|^(token[-_]here|placeholder|change[-_]?me)$/iu

/** The token as the far side reads it. `URLSearchParams` would turn a `+` into a space. */
function tokenOf(url: string): string | undefined {
  const token = url.match(/[?&]token=([^&#]*)/i)?.[1]
  return token && decode(token)
}

function endpointIdOf(token: string): unknown {
  try {
    return JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()).endpointId
  } catch {
    return undefined
  }
}

/** Equal for two addresses of one access point. It is a hash, so it gives no secret away. */
export function tokenIdentity(url: string): string {
  const token = tokenOf(url)
  if (!token) return hash('sha256', `url:${URL.parse(url)?.href ?? url}`)
  // The cloud console shows a new token for the same access point on each refresh.
  const endpointId = endpointIdOf(token)
  return hash('sha256', endpointId ? `endpoint:${endpointId}` : `token:${token}`)
}

/** From the scheme to the end of the address, with wrapped lines joined. */
function cut(text: string): string {
  const [first = '', ...rest] = (text.split(CLOSING_QUOTE)[0] ?? '').split(/[\r\n]+/).map(line => line.trim())
  const end = rest.findIndex(line => !CONTINUATION.test(line))
  return [first.replace(/\s#.*/, '').trimEnd(), ...rest.slice(0, end < 0 ? undefined : end)]
    .join('')
    .replace(/[,;，；。]$/, '')
}

export function duplicateOf({ id, name }: { id: string; name?: string }): Text {
  return {
    zh: `这个地址和设备“${name || id}”是同一个接入点，不用再添加。`,
    en: `This is the same access point as the device "${name || id}", so it need not be added again.`,
  }
}

/** Reads an address as people paste it. `others` are the devices that it must not repeat. */
export function parseAddress(
  pasted: string,
  others: readonly { id: string; name?: string; url: string }[] = [],
): ParsedAddress {
  const refuse = (reason: keyof typeof REASONS) => ({ ok: false as const, reason, text: REASONS[reason] })
  const text = pasted.replace(INVISIBLE, '').trim()
  if (!text) return refuse('empty')
  if (text.length > MAX_CHARS) return refuse('malformed')
  // A scheme after `?name=` or `&name=` is part of another address.
  const [start, second] = [...text.matchAll(SCHEME)]
    .map(({ index }) => index)
    .filter(index => !/[?&]\w+=$/.test(text.slice(Math.max(0, index - 40), index)))
  if (/\/health\/?\?key=/i.test(text.slice(start ?? 0).split(/\s/)[0] ?? '')) return refuse('health')
  if (start === undefined) {
    if (/\/health\b/i.test(text)) return refuse('health')
    if (/https?:\/\//i.test(text)) return refuse('console')
    return refuse(/<.*>/.test(text.slice(0, 200)) ? 'placeholder' : 'malformed')
  }
  if (second !== undefined) return refuse('several')

  const whole = cut(text.slice(start))
  const url = text[start - 1] === '<' ? whole.replace(/>$/, '') : whole
  const token = tokenOf(url)
  const parsed = URL.parse(url)
  if (token === undefined ? parsed?.hostname === 'api.xiaozhi.me' : PLACEHOLDER.test(token))
    return refuse('placeholder')
  if (!parsed || /[\s\p{Cc}]/u.test(url)) return refuse('malformed')
  const identity = others.length > 0 && tokenIdentity(url)
  const twin = others.find(other => tokenIdentity(other.url) === identity)
  return twin ? { ok: false, reason: 'duplicate', text: duplicateOf(twin) } : { ok: true, url }
}
