import { hash } from 'node:crypto'
import { unescape as decode } from 'node:querystring'
import { isOpaque, splitUrl } from '../core/secrets/index.ts'
import type { Text } from '../core/text.ts'
import { addressFaults, duplicateAddress } from '../messages/config.ts'

export type AddressFault = keyof typeof addressFaults | 'duplicate'
export type ParsedAddress = { ok: true; url: string } | { ok: false; reason: AddressFault; text: Text }

/** Servers refuse a longer request line. */
const MAX_CHARS = 16_384
const CLOUD_HOST = 'api.xiaozhi.me'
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
  if (token !== undefined) return decode(token)
  // The cloud also takes the token as the last part of the path.
  const { host, segments } = splitUrl(url)
  const last = segments.findLast(Boolean) ?? ''
  return (host.toLowerCase() === CLOUD_HOST || last.startsWith('eyJ')) && isOpaque(last) ? decode(last) : undefined
}

function endpointIdOf(token: string): unknown {
  try {
    return JSON.parse(Buffer.from(token.split('.')[1] ?? '', 'base64url').toString()).endpointId
  } catch {
    // Only the cloud's tokens are JWTs.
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

/** Reads an address as people paste it. `others` are the devices that it must not repeat. */
export function parseAddress(
  pasted: string,
  others: readonly { id: string; name?: string; url: string }[] = [],
): ParsedAddress {
  const refuse = (reason: keyof typeof addressFaults) => ({ ok: false as const, reason, text: addressFaults[reason] })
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
  if (token === undefined ? parsed?.hostname === CLOUD_HOST : PLACEHOLDER.test(token)) return refuse('placeholder')
  if (!parsed || /[\s\p{Cc}]/u.test(url)) return refuse('malformed')
  const identity = others.length > 0 && tokenIdentity(url)
  const twin = others.find(other => tokenIdentity(other.url) === identity)
  return twin ? { ok: false, reason: 'duplicate', text: duplicateAddress(twin.name || twin.id) } : { ok: true, url }
}
