import type { InputOf } from '../../dshapi/capabilities/index.ts'
import { hasChoice } from '../../dshapi/places.ts'
import type { SessionRow } from '../../host/types.ts'
import { picking } from '../../messages/replies/naming.ts'
import { askForWorkspace } from './find-workspace.ts'
import { Ask, type Talk } from './talk.ts'

/** Creates a session. With several workspaces and no default, it asks which. */
export async function startSession(talk: Talk, input: InputOf<'sessions.create'>): Promise<SessionRow> {
  if (!input.workspaceId && !input.cwd && (await hasChoice(talk.scope))) {
    throw new Ask({ ...(await askForWorkspace(talk, picking.startWhere)), hint: talk.say(picking.startWhereHint) })
  }
  const row = await talk.scope.session((await talk.invoke('sessions.create', input)).sessionId)
  // An untitled blank session is in no list, but its short id must find it.
  talk.sessionNames.set(row.id, row.title ?? '')
  return row
}
