import { isRecord, mapValues } from '../values.ts'
import { flagBefore, secretsInText } from './find.ts'
import { isSecretName } from './names.ts'
import { isOpaque, standsAt } from './shapes.ts'
import { joinUrl, splitPair, splitUrl, URL_IN_TEXT } from './url.ts'

/** Stands for a whole value in a form. */
export const MASK = '••••••'
/** Stands for a part of a URL, and for a secret that was taken out of a text. */
export const URL_MASK = '***'

const SECRET_CONTAINER = /headers?$|^env$|^args$|secret|password/i

export function hasMask(text: string): boolean {
  return text.includes(MASK) || /\*\*\*|(%2A){3}/i.test(text)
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

/** An address that is itself the key, with nothing left but its scheme and host. */
export function maskWebhook(url: string): string {
  const { scheme, user, host } = splitUrl(maskUrl(url))
  if (!scheme) return url && URL_MASK
  return `${scheme}${user}${host}${/^[^/]*\/\/[^/?#]*\/?$/.test(url) ? '' : `/${URL_MASK}`}`
}

/** A command line or another text with its credentials masked. `name` is the flag that it is the value of. */
export function maskText(text: string, name = ''): string {
  return secretsInText(text, name)
    .map(({ value }) => value)
    .sort((a, b) => b.length - a.length)
    .reduce(
      (masked, secret) => masked.replaceAll(secret, (_, at) => (standsAt(masked, at, secret) ? MASK : secret)),
      text,
    )
    .replace(URL_IN_TEXT, maskUrl)
}

export function maskArgs(args: readonly string[]): string[] {
  return args.map((arg, index) => maskText(arg, flagBefore(args, index)))
}

/** For settings whose schema we do not know: masks URLs, and each string under a name that suggests a secret. */
export function maskByName(value: unknown, isSecret = false): unknown {
  if (typeof value === 'string') return isSecret && value ? MASK : value.replace(URL_IN_TEXT, maskUrl)
  if (Array.isArray(value)) return value.map(item => maskByName(item, isSecret))
  if (!isRecord(value)) return value
  return mapValues(value, (item, name) =>
    maskByName(item, isSecret || isSecretName(name) || SECRET_CONTAINER.test(name)),
  )
}
