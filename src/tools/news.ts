import { nameOf } from '../dshapi/shapes.ts'
import type { Pending, SessionRow } from '../host/types.ts'
import type { Talk } from './talk.ts'

/** What a speech `covers` when it tells of the writes that failed late. */
export const MISHAPS = 'mishaps'

/** Something that waits for this caller. */
export interface News {
  readonly id: string
  readonly row: SessionRow
  /** What follows the session's name in a closing clause. */
  readonly gist: string
  readonly request?: Pending
  readonly trouble?: string
}

/** Most urgent first: questions and approvals, failures, unheard answers. */
export function newsOf({ scope, dialogue }: Talk): News[] {
  if (!scope.may({ access: 'read', group: 'sessions' })) return []
  const news: News[] = []
  const add = (sessionId: string, item: Omit<News, 'row'>) => {
    const row = scope.peek(sessionId)
    if (row) news.push({ ...item, row })
  }
  for (const request of scope.pending()) {
    add(request.sessionId, { id: request.id, request, gist: request.kind === 'approval' ? '在等你批准' : '在等你回答' })
  }
  for (const { sessionId, requestId: id, end } of dialogue.tasks) {
    if (end?.trouble) add(sessionId, { id, trouble: end.trouble, gist: '没有做成' })
  }
  for (const { sessionId, requestId: id, end } of dialogue.tasks) {
    if (end && !end.trouble) add(sessionId, { id, gist: '做完了' })
  }
  return news
}

export function clauseOf(fresh: readonly News[]): string {
  if (!fresh[0]) return ''
  return fresh[1] ? `另外有 ${fresh.length} 件新的事，可以问进展。` : `另外，${nameOf(fresh[0].row)}${fresh[0].gist}。`
}
