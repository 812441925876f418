import { unescape as decode } from 'node:querystring'
import { isCredentialName, isSecretName } from './names.ts'
import { certain, couldBeSecret, doubtful, type Secret, secretsInLogin, unlessPlainName } from './secret.ts'
import { isOpaque } from './shapes.ts'
import { splitPair, splitUrl } from './url.ts'

function secretInParameter(parameter: string): Secret {
  const [label, value] = splitPair(parameter)
  const name = label.slice(0, -1)
  if (isCredentialName(name)) return certain(value)
  return isSecretName(name) || isOpaque(value) ? unlessPlainName(value) : doubtful(value)
}

/** Every part of a URL that `maskUrl` hides, as written and decoded. */
export function secretsInUrl(url: string): Secret[] {
  const { user, segments, pairs, fragment } = splitUrl(url)
  const [name = '', ...password] = user.slice(0, -1).split(':')
  const parameters = [...pairs, ...fragment.slice(1).split('&'), ...segments.filter(part => /[=;]/.test(part))]
  return [
    ...secretsInLogin(name, password.join(':')),
    ...(password.length === 0 ? [doubtful(name)] : []),
    ...[name, ...segments].filter(isOpaque).map(unlessPlainName),
    ...parameters.map(secretInParameter),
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
