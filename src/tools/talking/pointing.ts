import type { SessionRow } from '../../host/types.ts'
import type { Pointer } from '../../voice/understand/index.ts'
import { endedBadly } from './describing.ts'
import { wentWrong } from './news.ts'
import type { Talk } from './talk.ts'

/** Which sessions a request makes sense for, such as the running ones for a stop. */
export type Fits = (row: SessionRow) => boolean

/** One test, or several of which each counts only if no session passes those before it. */
export type Preference = Fits | readonly Fits[]

export const isRunning: Fits = ({ running }) => running

export function hasNews(talk: Talk): Fits {
  // Only a tie needs it, and most names have none.
  let ids: Set<string> | undefined
  return ({ id }) => {
    ids ??= new Set(talk.news().own.map(({ sessionId }) => sessionId))
    return ids.has(id)
  }
}

/** What a question about progress is likeliest to be about. */
export function inPlay(talk: Talk): Preference {
  return [isRunning, hasNews(talk)]
}

export function hasFailed(talk: Talk): Fits {
  const ids = new Set(talk.news().own.flatMap(result => (wentWrong(result) ? result.sessionId : [])))
  return ({ id, running, lastOutcome }) => !running && (ids.has(id) || endedBadly(lastOutcome))
}

export function isWaiting({ scope }: Talk): Fits {
  const ids = new Set(scope.pending().map(({ sessionId }) => sessionId))
  return ({ id }) => ids.has(id)
}

/** The rows that pass the first of the tests that any passes. */
export function firstFilled(rows: readonly SessionRow[], tests: readonly Fits[]): readonly SessionRow[] {
  for (const test of tests) {
    const passing = rows.filter(test)
    if (passing[0]) return passing
  }
  return []
}

/**
 * The sessions among `rows`, which are newest first, that words such as "the failed one" may mean. With no pointer
 * the words named only a project, and mean what is going on in it.
 */
export function pointedAt(
  talk: Talk,
  pointer: Pointer | undefined,
  rows: readonly SessionRow[],
  fits: readonly Fits[] = [],
) {
  const { dialogue } = talk
  const isCurrent: Fits = ({ id }) => id === dialogue.current
  const isPrevious: Fits = ({ id }) => id === dialogue.lasting.previous
  const withNewsIfAny = (among: readonly SessionRow[]) => firstFilled(among, [hasNews(talk), () => true])
  switch (pointer) {
    case 'current':
      return rows.filter(isCurrent)
    case 'previous':
      return rows.filter(isPrevious)
    case 'newest':
      return rows.slice(0, 1)
    case 'running':
      return rows.filter(isRunning)
    case 'waiting':
      return rows.filter(isWaiting(talk))
    case 'failed':
      return withNewsIfAny(rows.filter(hasFailed(talk)))
    case 'finished':
      return withNewsIfAny(rows.filter(({ lastOutcome }) => lastOutcome === 'completed'))
    case 'other': {
      const heard = dialogue.list('session')
      const heardWithCurrent: Fits = ({ id }) =>
        heard.length === 2 && heard.includes(dialogue.current ?? '') && heard.includes(id)
      const others = rows.filter(row => !isCurrent(row))
      return firstFilled(others, [...fits, heardWithCurrent, isRunning, hasNews(talk), isPrevious])
    }
    default:
      return firstFilled(rows, [...fits, isRunning, hasNews(talk), isCurrent, () => true])
  }
}
