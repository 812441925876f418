/** A quote or an angle bracket ends one, unless it stands in the password. */
export const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/(?:[\w.-]*:(?!\d+\b)[^\s/]*@)?[^\s"'<>]+/gi

/** A password may hold a bare `/`, `?` or `#`; a number after the colon is a port. */
const USER = /^([^/?#]*|[^/?#:@[]*:(?!\d+[/?#]|\/\/)[^@]*)@/
/** A database's address has no `@` in its path, so the password runs to the last one before the query. */
const DATABASE_USER = /^[^/?#:@[]*:(?!\d+[/?;,])(?:(?![?;]\w+=).)*@/s
const WEB_SCHEME = /^(|.*(http|ws)s?:\/\/)$/i

/** The text of a URL in parts that join up to it again. It need not be valid. */
export function splitUrl(url: string) {
  const [scheme = ''] = url.match(/^[^/?#]*\/\//) ?? []
  const rest = url.slice(scheme.length)
  const [user = ''] = (!WEB_SCHEME.test(scheme) && rest.match(DATABASE_USER)) || rest.match(USER) || []
  const [, host = '', path = '', query = '', fragment = ''] =
    rest.slice(user.length).match(/^([^/?#]*)([^?#]*)(\?[^#]*)?(.*)$/s) ?? []
  return { scheme, user, host, segments: path.split('/'), pairs: query ? query.slice(1).split('&') : [], fragment }
}

export function joinUrl({ scheme, user, host, segments, pairs, fragment }: ReturnType<typeof splitUrl>): string {
  return `${scheme}${user}${host}${segments.join('/')}${pairs.length > 0 ? '?' : ''}${pairs.join('&')}${fragment}`
}

/** One `name=value` of a query. The label keeps its `=`, and a pair with none is all value. */
export function splitPair(pair: string): [label: string, value: string] {
  const at = pair.search(/=[^=]|(?<=^[\w.-]{1,15})=$/) + 1
  return [pair.slice(0, at), pair.slice(at)]
}
