import { unescape as decode } from 'node:querystring'

const SECRET_NAME =
  /(token|secret|password|passwd|passphrase|credentials?|authorization|cookie|signature|(api|access|secret|private|app|auth|license)key|(^|[^a-z])(key|pass|pwd|auth|pat|sig|jwt|sk|ak|bearer))(_?\d+)?$/
const HARMLESS = /^(true|false|none|null|yes|no|on|off|\$\{?\w+\}?)$/i
const PATH = /^(~|\.{1,2}|[a-z]:)?[/\\][^+=]*$/i
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i
const KNOWN_PREFIX = /^(sk|pk|rk|ghp|gho|ghs|github_pat|glpat|xox[a-z]|hf|tvly)[-_].{10}/

export const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/[^\s"'<>]+/gi
/** `name=value`, `"name": "value"`, `Name: Bearer value` and `--name value`, anywhere in a text. */
const ASSIGNMENT =
  /(?<![\w-])(?:([\w-]+)["']?\s*[=:]\s*|(--[\w-]+)\s+)(?=((?:(?:Bearer|Basic|Token)\s+)?)(?:"([^"]*)"|'([^']*)'|([^\s"';&,]+)))/gi
const SCHEME_WORD = /^(Bearer|Basic|Token)\s+/i

export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase())
}

/** Whether a machine made it: too long for a word, or changing between digits and cases too often for one. */
function isRandom(value: string): boolean {
  if (UUID.test(value) || KNOWN_PREFIX.test(value)) return true
  return value.split(/[^a-z\d]+/i).some(piece => {
    const runs = piece.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? []
    if (
      runs.some(run => run.length >= 28 || (run.length >= 16 && /\d|[^aeiouy]{6}/i.test(run))) ||
      (/^[\da-f]{12,}$/i.test(piece) && runs.length > 1)
    )
      return true
    return piece.length >= 10 && runs.length >= 4 && piece.length / runs.length < 3.5
  })
}

/** A wider net, for a URL or a header, where a long value is seldom anything but a key. */
export function isOpaque(value: string): boolean {
  if (!/^[\w.~+/=:%-]{8,}$/.test(value)) return false
  if (isRandom(value) || /^([\da-f]+|\d+)$/i.test(value)) return true
  return value.length >= 24 || (value.length >= 12 && /[\dA-Z]/.test(value) && /[a-z]/i.test(value))
}

/** The text of a URL in parts that join up to it again. It need not be valid. */
export function splitUrl(url: string) {
  // A password may hold a bare `/`, `?` or `#`; a number after the colon is a port.
  const [, scheme = '', user = '', host = '', path = '', query = '', fragment = ''] =
    url.match(/^([^/?#]*\/\/)?((?:[^/?#]*|[^/?#:@[]*:(?!\d+[/?#]|\/\/)[^@]*)@)?([^/?#]*)([^?#]*)(\?[^#]*)?(.*)$/s) ?? []
  return { scheme, user, host, segments: path.split('/'), pairs: query ? query.slice(1).split('&') : [], fragment }
}

/** A pair with no `=` is all value. */
export function splitPair(pair: string): [label: string, value: string] {
  const at = pair.search(/=[^=]|(?<=^[\w.-]{1,15})=$/) + 1
  return [pair.slice(0, at), pair.slice(at)]
}

export function secretsInUrl(url: string): string[] {
  const { user, segments, pairs, fragment } = splitUrl(url)
  const [name = '', ...password] = user.slice(0, -1).split(':')
  const values = [...pairs, ...fragment.slice(1).split('&')].map(splitPair)
  return [
    password.join(':'),
    ...[name, ...segments].filter(isOpaque),
    ...values.filter(([label, value]) => isSecretName(label.slice(0, -1)) || isOpaque(value)).map(([, value]) => value),
  ].flatMap(secret => (secret ? [secret, decode(secret)] : []))
}

function isCredential(value: string): boolean {
  return value !== '' && !HARMLESS.test(value) && !(PATH.test(value) && !value.split(/[/\\]/).some(isRandom))
}

/** The credentials in an argument or the value of a variable or header. `name` is its flag or its name. */
export function secretsInText(value: string, name = ''): string[] {
  const found = (value.match(URL_IN_TEXT) ?? []).flatMap(secretsInUrl)
  const rest = value.replace(URL_IN_TEXT, ' ').trim()
  if ((isSecretName(name) || SCHEME_WORD.test(rest)) && isCredential(rest)) {
    found.push(value.trim().replace(SCHEME_WORD, ''))
  }
  for (const [, key, flag, scheme, double, single, bare] of rest.matchAll(ASSIGNMENT)) {
    const assigned = (double ?? single ?? bare ?? '').replace(SCHEME_WORD, '')
    if ((scheme || isSecretName(key ?? flag ?? '')) && isCredential(assigned)) found.push(assigned)
  }
  // A path keeps even its random-looking folders: it is read out in replies.
  const words = rest.split(/[\s"',;{}[\]]+|=(?=[^=])/).filter(word => !PATH.test(word))
  return [...found, ...words.flatMap(word => word.split(':')).filter(isRandom)]
}

/** The flag that an argument is the value of. */
export function flagBefore(args: readonly string[], index: number): string {
  const flag = args[index - 1] ?? ''
  return /^-[\w-]+$/.test(flag) && !args[index]?.startsWith('--') ? flag : ''
}
