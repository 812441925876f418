import { isRecord, mapValues, own } from '../core/values.ts'
import type { Shape } from './schema.ts'
import { flagBefore, isOpaque, secretsInText, splitPair, splitUrl, URL_IN_TEXT } from './secrets.ts'

export const MASK = '••••••'
export const URL_MASK = '***'

export function joinUrl({ scheme, user, host, segments, pairs, fragment }: ReturnType<typeof splitUrl>): string {
  return `${scheme}${user}${host}${segments.join('/')}${pairs.length > 0 ? '?' : ''}${pairs.join('&')}${fragment}`
}

/** Any URL without its user info, query values, opaque path segments and fragment. */
export function maskUrl(url: string): string {
  const parts = splitUrl(url)
  // With no scheme, what stands in the place of the host may be a token pasted alone.
  const bare = !parts.scheme && parts.host.length >= 16 && !/^[a-z\d.-]+\.[a-z]+(:\d+)?$/.test(parts.host)
  return joinUrl({
    scheme: parts.scheme,
    user: parts.user && `${URL_MASK}@`,
    host: bare ? URL_MASK : parts.host,
    segments: parts.segments.map(segment => (isOpaque(segment) || /[=;]/.test(segment) ? URL_MASK : segment)),
    pairs: parts.pairs.map(splitPair).map(([label, value]) => label + (value && URL_MASK)),
    fragment: parts.fragment && `#${URL_MASK}`,
  })
}

export function maskArgs(args: readonly string[]): string[] {
  return args.map((arg, index) => {
    const flag = flagBefore(args, index)
    // These short flags often take a password or a key, and a mask on the page does no harm where they do not.
    if (/^-[pkt]$/.test(flag) && !/^\d{1,5}$|^[-@]/.test(arg)) return MASK
    return secretsInText(arg, flag)
      .sort((a, b) => b.length - a.length)
      .reduce((text, secret) => text.replaceAll(secret, MASK), arg.replace(URL_IN_TEXT, maskUrl))
  })
}

/** The shape of an object's property or a map's entry. */
export function shapeWithin(shape: Shape, name: string): Shape | undefined {
  return own(shape.properties, name) ?? shape.additionalProperties
}

/** A settled value with whatever its shape calls secret masked. An empty secret stays empty. */
export function mask(shape: Shape | undefined, value: unknown): unknown {
  if (shape?.secret === 'value') return value && MASK
  if (shape?.secret === 'url') return maskUrl(value as string)
  if (shape?.secret === 'path')
    return maskUrl(value as string).replace(/^([^/?#]*\/\/[^/?#]*)[/?#].+/s, `$1/${URL_MASK}`)
  if (shape?.secret === 'args') return maskArgs(value as string[])
  if (Array.isArray(value)) return value.map(item => mask(shape?.items, item))
  return shape && isRecord(value) ? mapValues(value, (inner, name) => mask(shapeWithin(shape, name), inner)) : value
}
