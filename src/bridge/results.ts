import type { Language } from '../core/text.ts'
import { type CallResult, MAX_RESULT_BYTES } from '../core/tool.ts'
import { type Fields, isRecord, parseJson } from '../core/values.ts'
import { bridged } from '../messages/bridge.ts'

type Redact = (text: string) => string

/** Room for the fields around the text, and for a label in front of it. */
const TEXT_BYTES = MAX_RESULT_BYTES - 200
/** Far more than a frame holds, so a secret that this cuts in two is cut off later. */
const READ_CHARS = 8 * MAX_RESULT_BYTES
const MAX_DEPTH = 256
/** A picture inside a text: a data URL, or base64 that begins as a PNG, a JPEG, a GIF or a WebP does. */
const PICTURE =
  /(?:data:image\/[\w.+-]+;base64,|iVBORw0KGgo|\/9j\/|R0lGOD|UklGR.{6}XRUJQ)[A-Za-z0-9+/=]{100}[A-Za-z0-9+/=]*/g

/**
 * Base64 of any other kind, also with the `\/` of PHP's JSON. Both patterns end in `*`, because `{100,}` overflows the
 * stack on a few megabytes.
 */
const BINARY = /(?<![\w+/\\])[\w+/\\]{1000}[\w+/\\]*[\w+/]=*/g

const HALF_OF_BINARY = /[\w+/\\]{500}/y

/** Any such run covers one of these places. Trying only those is far cheaper than searching ordinary text. */
function mayHoldBinary(text: string): boolean {
  for (let at = 0; at + 500 <= text.length; at += 500) {
    HALF_OF_BINARY.lastIndex = at
    if (HALF_OF_BINARY.test(text)) return true
  }
  return false
}

function withoutBase64(text: string, language: Language): string {
  const rest = text.length > 100 ? text.replace(PICTURE, bridged.picture[language]) : text
  if (!mayHoldBinary(rest)) return rest
  // A long number or a gene's sequence lacks one of the three.
  const isBinary = (run: string) => /[a-z]/.test(run) && /[A-Z]/.test(run) && /\d/.test(run)
  return rest.replace(BINARY, run => (isBinary(run) ? bridged.file[language] : run))
}

/** What is said in place of a block of binary data. */
function announcementOf(block: Fields, language: Language): string | undefined {
  const { data, blob, mimeType } = isRecord(block.resource) ? block.resource : block
  const isBlock = block.type === 'image' || block.type === 'audio' || typeof mimeType === 'string'
  if (!isBlock || typeof (data ?? blob) !== 'string') return undefined
  const kind = `${block.type} ${mimeType}`
  return (kind.includes('image') ? bridged.picture : kind.includes('audio') ? bridged.sound : bridged.file)[language]
}

function wordsOf(block: unknown, language: Language): string {
  if (!isRecord(block)) return String(block ?? '')
  const { text, uri } = isRecord(block.resource) ? block.resource : block
  if (typeof text === 'string') return text
  if (block.type === 'resource_link') return [block.name, uri].filter(Boolean).join(' ')
  return announcementOf(block, language) ?? bridged.file[language]
}

/** `structuredContent` as JSON without its binary data, or nothing if the blocks already say all of it. */
function dataBeside(parts: readonly string[], structured: unknown, language: Language): string | undefined {
  const json = JSON.stringify(structured, (_, value) => (isRecord(value) && announcementOf(value, language)) || value)
  const said = new Set([...parts, ...parts.map(part => JSON.stringify(parseJson(part)))])
  const isSaid = (value: unknown): boolean => {
    if (said.has(JSON.stringify(value))) return true
    if (typeof value !== 'object' || value === null) return said.has(String(value))
    const inner = Object.values(value)
    // With several fields, only their names tell which value is which.
    return (Array.isArray(value) ? inner.length > 0 : inner.length === 1) && inner.every(isSaid)
  }
  return isSaid(JSON.parse(json)) ? undefined : json
}

/** All of a result as one text, in the server's own words. It is empty if the server said nothing. */
export function resultText({ content, structuredContent }: Fields, language: Language): string {
  const parts = (Array.isArray(content) ? content : [content])
    .map(block => wordsOf(block, language))
    .filter(words => words.trim())
  const data =
    structuredContent === undefined || structuredContent === null
      ? undefined
      : dataBeside(parts, structuredContent, language)
  return withoutBase64((data ? [...parts, data] : parts).join('\n'), language)
}

/** Xiaozhi obeys, or fails on, a text that is a JSON object with an `action`. */
function looksLikeAction(text: string): boolean {
  const value = text.trimStart().startsWith('{') ? parseJson(text) : undefined
  return isRecord(value) && 'action' in value
}

function fitsFrame(text: string): boolean {
  // JSON takes at most six bytes for a character.
  return text.length * 6 <= TEXT_BYTES || Buffer.byteLength(JSON.stringify(text)) <= TEXT_BYTES
}

function cutToFrame(text: string, note: string): string {
  const cutAt = (end: number) => `${text.slice(0, end).replace(/[\ud800-\udbff]$/, '')}\n${note}`
  let low = 0
  for (let high = Math.min(text.length, TEXT_BYTES); low < high; ) {
    const middle = Math.ceil((low + high) / 2)
    if (fitsFrame(cutAt(middle))) low = middle
    else high = middle - 1
  }
  return cutAt(low)
}

/** A text without its secrets, cut to fit a frame, that Xiaozhi will pass to its model. */
export function speakable(whole: string, language: Language, redact: Redact): string {
  const safe = redact(whole.slice(0, READ_CHARS)).toWellFormed()
  const text =
    whole.length <= READ_CHARS && fitsFrame(safe) ? safe : cutToFrame(safe, bridged.cutShort(whole.length)[language])
  return looksLikeAction(text) ? bridged.labelled(text)[language] : text
}

function redacted(value: unknown, redact: Redact, depth: number): unknown {
  if (typeof value === 'string') return redact(value)
  if (typeof value !== 'object' || value === null) return value
  if (depth > MAX_DEPTH) return null
  if (Array.isArray(value)) return value.map(item => redacted(item, redact, depth + 1))
  const { type, uri } = value as Fields
  const binary = type === 'image' || type === 'audio' ? 'data' : uri ? 'blob' : undefined
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, key === binary ? field : redacted(field, redact, depth + 1)]),
  )
}

/** All that the server sent, but for the config's secrets. */
export function wholeResult(result: Fields, redact: Redact): CallResult {
  return { content: [], ...(redacted(result, redact, 0) as object) }
}
