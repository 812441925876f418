import { unescape as decode } from 'node:querystring'
import { isOpaque, isRandom, isSecretName, looksSecret } from './shapes.ts'
import { splitPair, splitUrl, URL_IN_TEXT } from './url.ts'

export interface Secret {
  readonly value: string
  /** Whether its name, place or looks say that it is a credential. If not, it is hidden only as a precaution. */
  readonly certain: boolean
}

export type Env = Readonly<Record<string, string | undefined>>

const SWITCH_OR_VARIABLE = /^(true|false|none|null|yes|no|on|off|\$\{?\w+\}?|\{\{?\s*\w+\s*\}\}?)$/i
const PATH = /^(~|\.{1,2}|[a-z]:)?[/\\][^+=]*$/i
const SCHEME_WORD = /^(Bearer|Basic|Token)\s+/i
const STANDARD_HEADER = /^(accept.*|content-type|user-agent|origin|referer|host|.*-version)$/i
/** `name=value`, `"name": "value"`, `Name: Bearer value` and `--name value`, anywhere in a text. */
const ASSIGNMENT =
  /(?<![\w-])(?:([\w-]+)["']?\s*[=:]\s*|(--[\w-]+)\s+)(?=((?:(?:Bearer|Basic|Token)\s+)?)(?:"([^"]*)"|'([^']*)'|([^\s"';&,]+)))/gi
/** `-p value`, `-k value`, `-t value` and MySQL's `-pvalue`. These often take a password, a key or a token. */
const SHORT_FLAG =
  /(?<!\S)-(?:[pkt]\s+|p(?!(?:ort|ath|rofile|roject|roxy|retty|refix|rotocol|ass(?:word)?)(?:[=\s]|$)))(?:"([^"]+)"|'([^']+)'|(\S+))/g
/** What else follows those flags: a port, a version, another flag, an npm package or a transport. */
const SHORT_FLAG_OTHER = /^(\d{1,5}([.:]\d+)*|[-@].*|stdio|sse|(streamable-)?http)$/
/** `user:password@host` with no scheme, as Go's database drivers take it, and curl's `-u user:password`. */
const LOGIN =
  /(?<![^\s="'])([\w.-]+):(\S+)@(?!sha256:)[\w[(]|(?<!\S)(?:-u|--user)[\s=]+([\w.@-]+):(?!\d+(?:\s|$))(\S+)/g

export const certain = (value: string): Secret => ({ value, certain: true })
const doubtful = (value: string): Secret => ({ value, certain: false })

/** False for what is plainly something else: a switch, the name of a variable, or a path. */
function couldBeSecret(value: string): boolean {
  return value !== '' && !SWITCH_OR_VARIABLE.test(value) && !(PATH.test(value) && !value.split(/[/\\]/).some(isRandom))
}

/** With the user's name before it, even a password that is too short to search for is found. */
function secretsInLogin(user: string, password: string): Secret[] {
  return password ? [certain(password), doubtful(`${user}:${password}`)] : []
}

/** Every part of a URL that `maskUrl` hides, as written and decoded. */
export function secretsInUrl(url: string): Secret[] {
  const { user, segments, pairs, fragment } = splitUrl(url)
  const [name = '', ...password] = user.slice(0, -1).split(':')
  const parameters = [...pairs, ...fragment.slice(1).split('&'), ...segments.filter(part => /[=;]/.test(part))]
  return [
    ...secretsInLogin(name, password.join(':')),
    ...(password.length === 0 ? [doubtful(name)] : []),
    ...[name, ...segments].filter(isOpaque).map(certain),
    ...parameters
      .map(splitPair)
      .map(([label, value]) => ({ value, certain: isSecretName(label.slice(0, -1)) || isOpaque(value) })),
  ]
    .filter(secret => secret.value && (secret.certain || couldBeSecret(secret.value)))
    .flatMap(secret => [secret, { ...secret, value: decode(secret.value) }])
}

/** For an address that is itself the key, as a webhook's is: whoever knows its path can post to it. */
export function secretsInWebhook(url: string): Secret[] {
  const { scheme, user, host, segments, pairs } = splitUrl(url)
  const topic = pairs.length === 0 ? segments.findLast(Boolean) : undefined
  return [
    ...secretsInUrl(url),
    doubtful(url.slice((scheme + user + host).length)),
    ...(topic ? [certain(topic), certain(decode(topic))] : []),
  ]
}

/** The credentials in a command line, an argument or any other text. `name` is the flag or variable that holds it. */
export function secretsInText(text: string, name = ''): Secret[] {
  const found: Secret[] = []
  const rest = text.replace(URL_IN_TEXT, ' ').trim()
  if ((isSecretName(name) || SCHEME_WORD.test(rest)) && couldBeSecret(rest)) {
    found.push(certain(text.trim().replace(SCHEME_WORD, '')))
  }
  for (const [, key, flag, scheme, double, single, bare] of rest.matchAll(ASSIGNMENT)) {
    const assigned = (double ?? single ?? bare ?? '').replace(SCHEME_WORD, '')
    if ((scheme || isSecretName(key ?? flag ?? '')) && couldBeSecret(assigned)) found.push(certain(assigned))
  }
  const afterShortFlag = [...rest.matchAll(SHORT_FLAG)].map(
    ([, double, single, bare]) => double ?? single ?? bare ?? '',
  )
  for (const value of /^-[pkt]$/.test(name) ? [rest] : afterShortFlag) {
    // With a slash it is more likely an image or a package.
    if (couldBeSecret(value) && !SHORT_FLAG_OTHER.test(value)) found.push({ value, certain: !value.includes('/') })
  }
  for (const [, user, password, curlUser = '', curlPassword = ''] of `${name} ${rest}`.matchAll(LOGIN)) {
    found.push(...secretsInLogin(user ?? curlUser, password ?? curlPassword))
  }
  // A path keeps even its random-looking folders: it is read out in replies.
  const words = rest.split(/[\s"',;{}[\]]+|=(?=[^=])/).filter(word => !PATH.test(word) && !/^-p[^-]/.test(word))
  return [...found, ...words.flatMap(word => word.split(':').filter(looksSecret).map(certain))]
}

/** Those of a text and of the URLs within it. */
export function secretsInTextAndUrls(text: string, name = ''): Secret[] {
  return [...secretsInText(text, name), ...(text.match(URL_IN_TEXT) ?? []).flatMap(secretsInUrl)]
}

/** The flag that an argument is the value of. */
export function flagBefore(args: readonly string[], index: number): string {
  const flag = args[index - 1] ?? ''
  return /^-[\w-]+$/.test(flag) && !args[index]?.startsWith('--') ? flag : ''
}

export function secretsInArgs(args: readonly string[]): Secret[] {
  return args.flatMap((arg, index) => secretsInTextAndUrls(arg, flagBefore(args, index)))
}

/** Those of a header or a variable, whose value is masked whole whatever it holds. */
export function secretsInPair(name: string, value: string): Secret[] {
  const isSetting = STANDARD_HEADER.test(name) || /^\d{1,5}$/.test(value) || !couldBeSecret(value)
  return [...secretsInTextAndUrls(value, name), ...(isSetting ? [] : [doubtful(value)])]
}

/** Those of a whole environment, most of which is no secret. */
export function secretsInEnv(env: Env): Secret[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    if (name === 'PWD') return []
    const hasLogin = /:\/\/\S*:\S*@/.test(value) || /^(https?|all)_proxy$/i.test(name)
    if (hasLogin) return (value.match(URL_IN_TEXT) ?? [value]).flatMap(secretsInUrl).filter(secret => secret.certain)
    return isSecretName(name) || /KEY|TOKEN|SECRET|PASSWORD/i.test(name) ? secretsInTextAndUrls(value, name) : []
  })
}
