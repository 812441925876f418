import { secretsInEnv } from './find.ts'
import { URL_MASK } from './mask.ts'
import type { Secret } from './secret.ts'
import { couldBeOrdinary, isRandom, standsAt } from './shapes.ts'

export interface Redactor {
  /** For logs and errors: the text without anything that is masked in the config, even a plain word. */
  redact(text: string): string
  /** For replies, files and an agent's words: only credentials that cannot be ordinary words are taken out. */
  redactContent(text: string): string
  /** The same for content that comes in pieces. It leaves the start of a secret, which `safeEnd` holds back. */
  redactPiece(text: string): string
  /** For such content: where the part begins that the next piece could complete to a secret. */
  safeEnd(text: string): number
}

/** Anything shorter would match all over ordinary text. */
const MIN_CHARS = 4
/** DSH cuts a prompt short to make a title, also in the middle of a key. This much of one's start is removed. */
const MIN_CUT_CHARS = 12
/** An address that is not saved yet, as in a connection test. */
const UNSAVED_TOKEN = /(wss?:\/\/[^\s?"']{1,200}\?(?:[^\s&"']{1,200}&){0,8}token=)[\w%.+/=~-]+/gi

const MAX_FOREIGN_CHARS = 2000
const URL_AFTER_HOST = /\b([a-z][a-z\d+.-]{1,15}:\/\/)(?:[^\s/"']*@)?([^\s/?#"']*)[^\s"']*/gi
const LABELLED =
  /((?:key|token|secret|password|authorization)(?: provided)?["']?\s*[:=]\s*["']?)(?:bearer\s+|basic\s+)?[^\s"',;]+/gi
const KEY_SHAPED = /(?<=")bearer [^"]+|\bbearer\s+[^\s"',;]+|\b(?:sk|pk|ak)-[\w*.-]{4,}|\b(?=[a-z]*\d)[a-z\d]{24,}\b/gi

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
 * The word at this place, if it begins as one of the keys does. Only a fixed length is compared: otherwise whoever
 * hears their own words repeated could find a key one character at a time.
 */
function cutShortAt(text: string, at: number, forms: readonly string[]): string | undefined {
  const start = text.slice(at, at + MIN_CUT_CHARS)
  if (start.length < MIN_CUT_CHARS || !forms.some(form => form.startsWith(start))) return undefined
  const [word = ''] = /^[\w.-]*[\w-]/.exec(text.slice(at)) ?? []
  return word.length >= MIN_CUT_CHARS && isRandom(word) ? word : undefined
}

/** The pattern holds only the first characters of each secret: one of 200 whole tokens would be slow to compile. */
function createSearch(secrets: readonly Secret[]) {
  const forms = new Set(secrets.flatMap(({ value }) => (value.length >= MIN_CHARS ? formsOf(value) : [])))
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

  function remove(text: string, isPiece = false): string {
    let safe = ''
    let done = 0
    starts.lastIndex = 0
    for (let match = starts.exec(text); match; match = starts.exec(text)) {
      const at = match.index
      const alike = byStart.get(match[0]) ?? []
      const found =
        alike.find(form => text.startsWith(form, at) && standsAt(text, at, form)) ??
        (!isPiece && cutShortAt(text, at, alike))
      // Secrets may overlap, so the search goes on inside one that was found.
      starts.lastIndex = at + 1
      if (!found) continue
      if (at >= done) safe += text.slice(done, at) + URL_MASK
      done = Math.max(done, at + found.length)
    }
    return safe + text.slice(done)
  }

  return { remove, safeEnd }
}

export function createRedactor(secrets: readonly Secret[]): Redactor {
  const wide = createSearch(secrets)
  const narrow = createSearch(secrets.filter(({ value, certain }) => certain && !couldBeOrdinary(value)))
  return {
    redact: text => wide.remove(text).replace(UNSAVED_TOKEN, `$1${URL_MASK}`),
    redactContent: text => narrow.remove(text),
    redactPiece: text => narrow.remove(text, true),
    safeEnd: narrow.safeEnd,
  }
}

/**
 * For an error that another service wrote, such as a model provider. It may quote a key or a URL that we never saw, so
 * whatever is labelled or shaped like a key goes, and a URL keeps only its host.
 */
export function redactForeignError(text: string): string {
  return createSearch(secretsInEnv(process.env))
    .remove(text)
    .slice(0, MAX_FOREIGN_CHARS)
    .replace(URL_AFTER_HOST, '$1$2')
    .replace(LABELLED, `$1${URL_MASK}`)
    .replace(KEY_SHAPED, URL_MASK)
}
