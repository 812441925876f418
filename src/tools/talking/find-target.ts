// Which session a prompt goes to, or where it starts a new one.
import { isSpeaker } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import type { SessionRow } from '../../host/types.ts'
import { saying as words } from '../../messages/replies/say.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import { REPEAT_MS } from '../../voice/recent.ts'
import { isGoAhead, isRetry } from '../../voice/understand/index.ts'
import type { Target } from './conversing.ts'
import { nameOf } from './describing.ts'
import { askWhichSession, currentSession, findSessionIn, isImplicit, type Naming } from './find-session.ts'
import { findWorkspace, matchWorkspace } from './find-workspace.ts'
import { hasFailed, isRunning } from './pointing.ts'
import { Ask, type Talk } from './talk.ts'

interface Addressed extends Naming {
  readonly prompt: string
  readonly new?: boolean
  readonly mode?: 'normal' | 'steer'
}

/** A steer that names no session is for a running one, unless the current one ended just as the person spoke. */
async function sessionToSteer(talk: Talk, current: SessionRow): Promise<SessionRow> {
  const { scope } = talk
  const running = scope.running().filter(({ id }) => scope.worksIn(id))
  if (!running[0] || current.running || scope.openTasks(current.id)[0]) return current
  const justEnded = Date.now() - (scope.latestTask(current.id)?.settledAt ?? 0) < REPEAT_MS
  const candidates = justEnded ? [...running, current] : running
  if (candidates[1]) throw await askWhichSession(talk, words.steerWhich, candidates)
  return running[0]
}

/** Words that come right after one session's question was read are as likely its answer as a prompt for another. */
async function askIfAnswer(talk: Talk, { id, workspaceId, new: isNew }: Addressed): Promise<void> {
  const { scope, dialogue, fromLastReply } = talk
  const request = scope.pending().find(each => each.id === fromLastReply.requestRead)
  if (!request || request.sessionId === dialogue.current || isNew || workspaceId || !isImplicit(id)) return
  if (!isSpeaker(scope.caller)) return
  const name = nameOf(talk, await scope.session(request.sessionId))
  throw new Ask({
    text: talk.say(words.maybeAnswer(name)),
    hint: talk.say(words.stillWaitingHint),
    covers: [request.id],
  })
}

export async function findTarget(talk: Talk, args: Addressed): Promise<Target> {
  await askIfAnswer(talk, args)
  const { id, prompt } = args
  // An ordinal that follows a list of workspaces means one of them, whichever argument it came in.
  const idIsWorkspace =
    id !== undefined &&
    !args.workspaceId &&
    (ordinalOf(id)
      ? talk.dialogue.lastList === 'workspace'
      : args.new && (await matchWorkspace(talk, id)).kind === 'one')
  const workspaceSaid = idIsWorkspace ? id : args.workspaceId
  const workspace = workspaceSaid === undefined ? undefined : await findWorkspace(talk, workspaceSaid)
  const fresh = { startedIn: workspace?.id ?? '' }
  if (args.new && !idIsWorkspace && !isImplicit(id)) throw new Failure('newWithId')
  if (args.new || idIsWorkspace) return fresh

  const retried = isRetry(prompt) ? hasFailed(talk) : undefined
  const fits = args.mode === 'steer' ? isRunning : retried
  const current = currentSession(talk)
  const currentFits = current && (workspace?.id ?? current.workspaceId) === current.workspaceId
  // A steer or a go-ahead makes no sense as the first words of a new session.
  if (isImplicit(id) && !currentFits && args.mode !== 'steer' && !isGoAhead(prompt)) return fresh
  if (args.mode === 'steer' && isImplicit(id) && !workspace && current)
    return { row: await sessionToSteer(talk, current) }
  return { row: await findSessionIn(talk, id, workspace, fits) }
}
