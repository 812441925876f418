import { URL_MASK } from './mask.ts'
import { flagBefore, isOpaque, isSecretName, secretsInText, secretsInUrl } from './secrets.ts'
import type { Env } from './settle.ts'
import type { Config, Redactor } from './types.ts'

/** Anything shorter would match all over ordinary text. */
const MIN_CHARS = 4
/** Below this a secret is redacted only as a whole word. */
const WORD_CHARS = 8
const WORD = /[a-z\d]/i
const PLAIN_HEADER = /^(accept.*|content-type|user-agent|origin|referer|host|.*-version)$/i
/** An address that is not saved yet, as in a connection test. */
const UNSAVED_TOKEN = /(wss?:\/\/[^\s?"']{1,200}\?(?:[^\s&"']{1,200}&){0,8}token=)[\w%.+/=~-]+/gi

function secretsInHeaders(headers: Readonly<Record<string, string>>): string[] {
  return Object.entries(headers).flatMap(([name, value]) => {
    if (PLAIN_HEADER.test(name)) return []
    return isOpaque(value) ? [value] : secretsInText(value, name)
  })
}

export function secretsOf(config: Config, env: Env): string[] {
  return [
    config.apiKey,
    config.serverToken,
    config.modelscope.apiKey,
    ...config.notify.flatMap(({ url, secret, headers }) => [
      secret,
      ...secretsInUrl(url),
      ...secretsInHeaders(headers),
    ]),
    ...secretsInHeaders(config.endpointHeaders),
    ...config.endpoints.flatMap(({ url, headers }) => [...secretsInUrl(url), ...secretsInHeaders(headers)]),
    ...Object.values(config.mcpServers).flatMap(server => [
      ...secretsInUrl(server.url ?? ''),
      ...secretsInHeaders(server.headers),
      ...secretsInText(server.command ?? ''),
      ...server.args.flatMap((arg, index) => secretsInText(arg, flagBefore(server.args, index))),
      ...Object.entries(server.env).flatMap(([name, value]) => secretsInText(value, name)),
    ]),
    ...Object.entries(env).flatMap(([name, value = '']) => {
      if (/^(https?|all)_proxy$/i.test(name)) return secretsInUrl(value)
      return name !== 'PWD' && isSecretName(name) ? secretsInText(value, name) : []
    }),
  ]
}

/** The ways in which a secret shows up in a message. */
function formsOf(secret: string): string[] {
  if (/^[\w.-]+$/.test(secret)) return [secret]
  const whole = secret.toWellFormed()
  const json = JSON.stringify(secret).slice(1, -1)
  const encoded = [encodeURIComponent(whole), encodeURI(whole), new URLSearchParams({ '': whole }).toString().slice(1)]
  return [
    secret,
    json,
    json.replaceAll('/', '\\/'),
    json.replace(/[\u0080-\uffff]/g, char => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`),
    ...encoded,
    ...encoded.map(form => form.replace(/%[\dA-F]{2}/g, byte => byte.toLowerCase())),
  ]
}

/**
 * Takes the secrets out of texts. The pattern holds only their first characters: one of 200 whole
 * tokens would be slow to compile.
 */
export function redactorOf(secrets: Iterable<string>): Redactor {
  const forms = new Set([...secrets].filter(secret => secret.length >= MIN_CHARS).flatMap(formsOf))
  const longestFirst = [...forms].sort((a, b) => b.length - a.length)
  const byStart = Map.groupBy(longestFirst, form => form.slice(0, MIN_CHARS))
  const starts = new RegExp([...byStart.keys()].map(start => start.replace(/\W/g, '\\$&')).join('|') || '(?!)', 'g')

  function safeEnd(text: string): number {
    for (let at = Math.max(0, text.length - (longestFirst[0]?.length ?? 0)); at < text.length; at++) {
      const tail = text.slice(at)
      const alike = tail.length < MIN_CHARS ? byStart.keys() : (byStart.get(tail.slice(0, MIN_CHARS)) ?? [])
      for (const form of alike) if (form.startsWith(tail)) return at
    }
    return text.length
  }

  function redact(text: string): string {
    let safe = ''
    let done = 0
    starts.lastIndex = 0
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const at = match.index
      const alone = (form: string) => !WORD.test(text.charAt(at - 1)) && !WORD.test(text.charAt(at + form.length))
      const found = byStart
        .get(match[0])
        ?.find(form => text.startsWith(form, at) && (form.length >= WORD_CHARS || alone(form)))
      // Secrets may overlap, so the search goes on inside one that was found.
      starts.lastIndex = at + 1
      if (!found) continue
      if (at >= done) safe += text.slice(done, at) + URL_MASK
      done = Math.max(done, at + found.length)
    }
    return (safe + text.slice(done)).replace(UNSAVED_TOKEN, `$1${URL_MASK}`)
  }

  return { redact, safeEnd }
}
