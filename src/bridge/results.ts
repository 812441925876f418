import { type CallResult, errorResult, MAX_RESULT_BYTES, textResult } from '../core/tool.ts'
import { isRecord } from '../core/values.ts'

type Redact = (text: string) => string

/** Room for the fields around the text, and for a note in front of it. */
const TEXT_BYTES = MAX_RESULT_BYTES - 200
/** Far more than a frame holds, so a secret that this cuts in two is cut off later. */
const READ_CHARS = 8 * MAX_RESULT_BYTES
const MAX_DEPTH = 256
const UNSPOKEN: Record<string, string> = { image: '一张图片', audio: '一段音频' }

function wordsOf(block: unknown): string {
  if (!isRecord(block)) return String(block ?? '')
  const { text, uri } = isRecord(block.resource) ? block.resource : block
  if (typeof text === 'string') return text
  if (block.type === 'resource_link') return [block.name, uri].filter(Boolean).join(' ')
  return `（${UNSPOKEN[String(block.type)] ?? '一个文件'}，无法朗读）`
}

/** Xiaozhi obeys, or chokes on, a text that is a JSON object with an `action`. */
function looksLikeAction(text: string): boolean {
  if (!text.trimStart().startsWith('{')) return false
  try {
    return 'action' in JSON.parse(text)
  } catch {
    return false
  }
}

function fit(text: string, bytes: number, wholeLength: number): string {
  const fits = (part: string) => part.length * 6 <= bytes || Buffer.byteLength(JSON.stringify(part)) <= bytes
  if (wholeLength <= READ_CHARS && fits(text)) return text
  const cutAt = (end: number) =>
    `${text.slice(0, end).replace(/[\ud800-\udbff]$/, '')}\n……（结果共 ${wholeLength} 字，太长，后面的已省略。）`
  let low = 0
  for (let high = Math.min(text.length, bytes); low < high; ) {
    const middle = Math.ceil((low + high) / 2)
    if (fits(cutAt(middle))) low = middle
    else high = middle - 1
  }
  return cutAt(low)
}

/** One non-empty text block that fits a frame, in the server's own words. */
export function speakerResult(result: Record<string, unknown>, redact: Redact): CallResult {
  const blocks = Array.isArray(result.content) ? result.content : [result.content]
  const parts = blocks.map(wordsOf).filter(words => words.trim())
  const hasText = parts.length > 0 && blocks.some(block => block?.type === 'text')
  if (!hasText && result.structuredContent) parts.push(JSON.stringify(result.structuredContent))
  const failed = Boolean(result.isError)
  const whole = parts.join('\n') || (failed ? '工具出错了，但没有说明原因。' : '工具已执行，没有返回内容。')
  const safe = redact(whole.slice(0, READ_CHARS)).toWellFormed()
  // A failure carries its text twice.
  const text = fit(safe, failed ? TEXT_BYTES / 2 : TEXT_BYTES, whole.length)
  const spoken = looksLikeAction(text) ? `结果：${text}` : text
  return failed ? errorResult(spoken) : textResult(spoken)
}

function redacted(value: unknown, redact: Redact, depth: number): unknown {
  if (typeof value === 'string') return redact(value)
  if (typeof value !== 'object' || value === null) return value
  if (depth > MAX_DEPTH) return null
  if (Array.isArray(value)) return value.map(item => redacted(item, redact, depth + 1))
  const { type, uri } = value as Record<string, unknown>
  const binary = type === 'image' || type === 'audio' ? 'data' : uri ? 'blob' : undefined
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [key, key === binary ? field : redacted(field, redact, depth + 1)]),
  )
}

/** All that the server sent, but for the config's secrets. */
export function wholeResult(result: Record<string, unknown>, redact: Redact): CallResult {
  return { content: [], ...(redacted(result, redact, 0) as object) }
}
