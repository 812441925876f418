import type { Selection, SessionRow } from '../host/types.ts'
import { shortId } from '../voice/names/index.ts'
import { toSpeech } from '../voice/speech.ts'
import type { Speech, Talk } from './talk.ts'

const UNITS = [
  [86_400_000, '天'],
  [3_600_000, '小时'],
  [60_000, '分钟'],
] as const

export function span(ms: number): string {
  const [size, name] = UNITS.find(([size]) => ms >= size) ?? [1000, '秒']
  return `${Math.floor(ms / size)} ${name}`
}

export function ago(time: number): string {
  const ms = Date.now() - time
  return ms < 60_000 ? '刚刚' : `${span(ms)}前`
}

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10))
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['字节', 'KB', 'MB', 'GB'][power]}`
}

export function modelWords({ provider, model, reasoningEffort }: Selection): string {
  return `${model}（${provider}${reasoningEffort ? `，推理强度 ${reasoningEffort}` : ''}）`
}

/** An agent's Markdown, as this caller wants it. Secrets go first, since speech could break one into pieces. */
export async function spoken({ scope, redact }: Talk, markdown: string): Promise<string> {
  return scope.caller.voice ? toSpeech(redact(markdown)) : markdown
}

export function stateOf({ scope }: Talk, { id, running }: SessionRow): string {
  const [request] = scope.pending(id)
  if (request) return request.kind === 'approval' ? '等你批准' : '等你回答'
  return running ? '运行中' : '空闲'
}

export function sessionLine(talk: Talk, row: SessionRow): string {
  return `${row.title ?? '未命名会话'}（${shortId(row.id)}），${stateOf(talk, row)}，${ago(row.updatedAt)}`
}

export interface Listing<T> {
  /** Under which an ordinal finds this list. */
  readonly kind?: string
  readonly lead: string
  readonly total: number
  readonly rows: (talk: Talk, from: number, to: number) => readonly T[] | Promise<readonly T[]>
  readonly idOf?: (row: T) => string
  readonly lineOf: (row: T, talk: Talk) => string
  readonly pageSize?: number
}

/** A numbered list, `listLimit` rows at a time. `page=next` goes on with the next rows. */
export async function listed<T>(talk: Talk, listing: Listing<T>, before: readonly string[] = []): Promise<Speech> {
  const { kind, total, idOf, lineOf, pageSize = talk.scope.config.listLimit } = listing
  const from = before.length
  const rows = await listing.rows(talk, from, from + pageSize)
  const ids = [...before, ...rows.map(row => idOf?.(row) ?? '')]
  const lines = rows.map((row, at) => `${from + at + 1}. ${lineOf(row, talk)}`)
  return {
    text: [from ? '接下来是：' : listing.lead, ...lines].join('\n'),
    next: rows[0] && ids.length < total ? later => listed(later, listing, ids) : undefined,
    onSpoken: () => kind && talk.dialogue.heardList(kind, ids),
  }
}

/** The rows of a listing that is all at hand. */
export function among<T>(all: readonly T[]): Pick<Listing<T>, 'total' | 'rows'> {
  return { total: all.length, rows: (_talk, from, to) => all.slice(from, to) }
}
