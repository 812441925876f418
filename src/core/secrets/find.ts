import { secretsInUrl } from './find-in-url.ts'
import { isCredentialName, isSecretName } from './names.ts'
import { certain, couldBeSecret, doubtful, PATH, type Secret, secretsInLogin, unlessPlainName } from './secret.ts'
import { couldBeOrdinary, isPlainName, isVendorKey, looksSecret } from './shapes.ts'
import { URL_IN_TEXT } from './url.ts'

export type Env = Readonly<Record<string, string | undefined>>

const SCHEME_WORD = /^(Bearer|Basic|Token|ApiKey)\s+/i
const STANDARD_HEADER = /^(accept.*|content-type|user-agent|origin|referer|host|.*-version)$/i
/** A line of a PEM key, which is often quoted without the others. */
const KEY_LINE = /^[\w+/=]{32,}$/gm

/** `name=value`, `"name": "value"`, `Name: Bearer value` and `--name value`, anywhere in a text. */
const ASSIGNMENT =
  /(?<![\w-])(?:([\w-]+)["']?\s*[=:]\s*|(--[\w-]+)\s+)(?=((?:Bearer|Basic|Token|ApiKey)\s+)?(?:"((?:\\.|[^"])*)"|'([^']*)'|((?:(?![&,][\w-]+=|,(?:[\s"]|$))[^\s"';])+)))/gi
/** A text that is one `--name=value` or one header. Its value runs to the end, whatever it holds. */
const WHOLE_ASSIGNMENT = /^(--[\w.-]+(?==)|[\w-]+(?=: ))(?:=|: +)(.+)$/s
/** One setting of `Server=db;Password=two words`. */
const CONNECTION_SETTING = /(?<=^|;) *([\w ]+)=([^;"']+)(?=;|$)/g

/** `-p value` and the like, and MySQL's `-pvalue`. */
const SHORT_FLAG =
  /(?<!\S)(?:(-[a-zA-Z])[\s=]+|-p(?!(?:ort|ath|rofile|roject|roxy|retty|refix|rotocol|ass(?:word)?)(?:[=\s]|$)))(?=(?:"([^"]+)"|'([^']+)'|(\S+)))/g
/** These often take a password, a key or a token, and the others now and then, as `redis-cli -a` does. */
const OFTEN_SECRET_FLAG = /^-[pkt]$/
const SELDOM_SECRET_FLAG = /^-[Paws]$/
/** What else follows those flags: a port, a version, another flag, an npm package or a transport. */
const SHORT_FLAG_OTHER = /^(\d{1,5}([.:x]\d+)*|[-@].*|stdio|sse|(streamable-)?http)$/

/** Each gives a user and a password. */
const LOGINS = [
  // `user:password@host` with no scheme, as Go's database drivers take it. `npm:name@1` and `image:tag@sha256:` are none.
  /(?<![^\s="'])(?!npm:|jsr:|mailto:|jdbc:)([\w.@-]*):(\S{1,200})@(?!sha256:)[\w[(]/g,
  // Oracle's `user/password@host:port`.
  /(?<![^\s=:"'])(\w+)\/([^\s/]+)@(?!sha256:)[\w./-]+:\d/g,
  // curl's `-u user:password`. Docker's `-u 1000:1000` is none.
  /(?<!\S)(?:-u|--user)[\s=]+([\w.@-]+):(?!\d+(?:\s|$))(\S+)/g,
]

/** A value that its name, or a word such as Bearer before it, says is a secret. */
function secretsByName(name: string, given: string): Secret[] {
  const value = given.replace(SCHEME_WORD, '')
  if (!couldBeSecret(value)) return []
  if (value !== given || isCredentialName(name)) return [value, ...(value.match(KEY_LINE) ?? [])].map(certain)
  return isSecretName(name) ? [unlessPlainName(value)] : []
}

function secretsAfterShortFlag(flag: string, value: string): Secret[] {
  if (!couldBeSecret(value) || SHORT_FLAG_OTHER.test(value)) return []
  // With a slash it is more likely an image or a package.
  if (OFTEN_SECRET_FLAG.test(flag)) return [value.includes('/') ? doubtful(value) : unlessPlainName(value)]
  return SELDOM_SECRET_FLAG.test(flag) && !/[/\s]/.test(value) && !isPlainName(value) ? [certain(value)] : []
}

const withoutUrls = (text: string) => text.replace(URL_IN_TEXT, ' ').trim()

/** The values within a text that a name or a login marks as secret. */
function labelledSecrets(text: string): Secret[] {
  const rest = withoutUrls(text)
  const [, wholeName = '', wholeValue = ''] = rest.match(WHOLE_ASSIGNMENT) ?? []
  const settings = text.includes(';') ? [...text.matchAll(CONNECTION_SETTING)] : []
  return [
    ...secretsByName(wholeName, wholeValue),
    ...settings.flatMap(([, name = '', value = '']) => secretsByName(name.trim(), value.trim())),
    ...[...rest.matchAll(ASSIGNMENT)].flatMap(([, key, flag = '', scheme = '', double, single, bare]) =>
      secretsByName(key ?? flag, scheme + (double ?? single ?? bare)),
    ),
    ...LOGINS.flatMap(login =>
      [...rest.matchAll(login)].flatMap(([, user = '', password = '']) => secretsInLogin(user, password)),
    ),
  ]
}

/** The credentials in a command line, an argument or any other text. `name` is the flag or variable that holds it. */
export function secretsInText(text: string, name = ''): Secret[] {
  const rest = withoutUrls(text)
  // A path keeps even its random-looking folders: it is read out in replies.
  const words = rest.split(/[\s"',;{}[\]]+|=(?=[^=])/).filter(word => !PATH.test(word) && !/^-p[^-]/.test(word))
  return [
    ...(rest ? secretsByName(name, text.trim()) : []),
    ...labelledSecrets(/^(-u|--user)$/.test(name) ? `${name} ${text}` : text),
    ...secretsAfterShortFlag(name, rest),
    ...[...rest.matchAll(SHORT_FLAG)].flatMap(([, flag = '-p', double, single, bare = '']) =>
      secretsAfterShortFlag(flag, double ?? single ?? bare),
    ),
    ...words.flatMap(word => word.split(':').filter(looksSecret).map(certain)),
  ]
}

const secretsInUrlsOf = (text: string) => (text.match(URL_IN_TEXT) ?? []).flatMap(secretsInUrl)

/** Those of a text and of the URLs within it. */
export function secretsInTextAndUrls(text: string, name = ''): Secret[] {
  return [...secretsInText(text, name), ...secretsInUrlsOf(text)]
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

/** Those of a whole environment, most of which is no secret: a random-looking value may be an id or a commit. */
export function secretsInEnv(env: Env): Secret[] {
  return Object.entries(env).flatMap(([name, value = '']) => {
    if (name === 'PWD') return []
    if (isSecretName(name) || /KEY|TOKEN|SECRET|PASSWORD/i.test(name)) return secretsInTextAndUrls(value, name)
    const inUrls = /^(https?|all)_proxy$/i.test(name) ? secretsInUrl(value) : secretsInUrlsOf(value)
    // A shell function or a script says `token=none` too.
    const labelled = labelledSecrets(value).filter(secret => !couldBeOrdinary(secret.value))
    return [...inUrls, ...labelled, { value, certain: isVendorKey(value) }].filter(secret => secret.certain)
  })
}
