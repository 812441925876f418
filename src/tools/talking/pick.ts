import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import { picking } from '../../messages/replies/naming.ts'
import type { Match } from '../../voice/names/index.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import { among, listed } from './lists.ts'
import { Ask, type Speech, type Talk } from './talk.ts'

export interface Pickable {
  /** Of the list that an ordinal means. */
  readonly kind: string
  readonly noun: Text
  match(said: string): Promise<Match>
  /** What to offer when nothing matches. It may throw something better. */
  nearest?(said: string): Promise<readonly string[]>
  /** Undefined for something that is gone or out of the caller's reach. `offered` are the ids read out with it. */
  lineOf(id: string, offered: readonly string[]): string | undefined
}

const MAX_ECHO_CHARS = 40

export async function offer(
  talk: Talk,
  lead: Text,
  ids: readonly string[],
  { kind, lineOf }: Pick<Pickable, 'kind' | 'lineOf'>,
): Promise<Speech> {
  const lines = { idOf: (id: string) => id, lineOf: (id: string) => lineOf(id, ids) ?? id }
  const list = await listed(talk, { kind, lead, ...among(ids), ...lines, pageSize: ids.length })
  return { ...list, awaits: { rowOf: kind } }
}

/** The id that a person means by a name or an ordinal. On any doubt it asks and picks nothing. */
export async function pick(talk: Talk, said: string, pickable: Pickable): Promise<string> {
  const { kind, noun, match, nearest, lineOf } = pickable
  const list = talk.dialogue.list(kind)
  const ordinal = ordinalOf(said)
  const listedId = ordinal ? list.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined
  if (listedId) {
    if (lineOf(listedId, [])) return listedId
    throw new Failure('listedOneGone', { noun })
  }
  const found = await match(said)
  const heard = brief(said, MAX_ECHO_CHARS)
  if (ordinal !== undefined && !(found.kind === 'one' && found.exact)) {
    throw new Failure('ordinalUnknown', { noun, said: heard, listed: list.length })
  }
  if (found.kind === 'one') return found.id
  const ids = found.kind === 'many' ? found.ids : ((await nearest?.(said)) ?? [])
  if (!ids[0]) throw new Failure('nameUnknown', { noun, said: heard })
  const lead = found.kind === 'none' ? picking.nearest(noun, heard) : picking.which(found.total)
  const byYes = found.kind === 'many' && found.total === 1
  throw new Ask({ ...(await offer(talk, lead, ids, pickable)), awaits: { rowOf: kind, byYes } })
}
