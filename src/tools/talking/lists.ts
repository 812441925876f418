import type { Text } from '../../core/text.ts'
import { rows as words } from '../../messages/replies/common.ts'
import type { Speech, Talk } from './talk.ts'

export interface Listing<T> {
  /** Under which an ordinal finds this list. */
  readonly kind?: string
  readonly lead: Text | string
  readonly total: number
  readonly rows: (talk: Talk, from: number, to: number) => readonly T[] | Promise<readonly T[]>
  readonly idOf?: (row: T) => string
  /** Without its number and its full stop. */
  readonly lineOf: (row: T, talk: Talk) => string | Promise<string>
  readonly pageSize?: number
}

/** Xiaozhi deletes line breaks, so each row ends with a stop of its own. */
export function withStop(talk: Talk, line: string): string {
  return /[。！？.!?]$/.test(line) ? line : talk.say(words.sentence(line))
}

/** Lines of one reply. English needs a space as well, where the line break will be deleted. */
export function onLines(talk: Talk, lines: readonly (string | false | undefined)[]): string {
  return lines.filter(Boolean).join(talk.scope.language === 'en' ? ' \n' : '\n')
}

/** A numbered list, `listLimit` rows at a time. `page=next` goes on with the next rows. */
export async function listed<T>(talk: Talk, listing: Listing<T>, before: readonly string[] = []): Promise<Speech> {
  const { kind, total, idOf, lineOf, pageSize = talk.scope.config.listLimit } = listing
  const from = before.length
  const rows = await listing.rows(talk, from, from + pageSize)
  const ids = [...before, ...rows.map(row => idOf?.(row) ?? '')]
  const numberOf = (at: number) => (kind || total > 1 ? `${from + at + 1}. ` : '')
  const lines = await Promise.all(rows.map(async (row, at) => numberOf(at) + withStop(talk, await lineOf(row, talk))))
  return {
    text: onLines(talk, [!from && talk.say(listing.lead), ...lines]),
    next: rows[0] && ids.length < total ? later => listed(later, listing, ids) : undefined,
    isList: kind !== undefined,
    onSpoken: () => kind && talk.dialogue.heardList(kind, ids),
  }
}

/** The rows of a listing that is all at hand. */
export function among<T>(all: readonly T[]): Pick<Listing<T>, 'total' | 'rows'> {
  return { total: all.length, rows: (_talk, from, to) => all.slice(from, to) }
}
