// Which question or approval an answer is for, and how the answer goes out.
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { InputOf } from '../../dshapi/capabilities/index.ts'
import type { Pending } from '../../host/types.ts'
import { explain } from '../../messages/failures/index.ts'
import { answering as words } from '../../messages/replies/questions.ts'
import { isBareReply, pinIn } from '../../voice/understand/index.ts'
import { draftOf, isPlan, nextQuestion, readRequest } from './asking.ts'
import type { Given } from './choices.ts'
import { nameOf } from './describing.ts'
import { isImplicit, type Naming, selectSession } from './find-session.ts'
import { findWorkspace } from './find-workspace.ts'
import { isWaiting } from './pointing.ts'
import { type Agreed, Ask, after, type Speech, type Talk } from './talk.ts'

export interface AnswerArgs extends Naming, Given, Agreed {
  readonly batchId?: string
  readonly answers?: readonly {
    readonly id?: string
    readonly selected?: readonly string[]
    readonly custom?: string
  }[]
}

const justAnswered = ({ kind, sessionId }: Pending) => `answered ${kind} ${sessionId}`

/** What waits in the named session or else anywhere, with what the caller is likeliest to mean first. */
export async function openRequests(talk: Talk, naming: Naming): Promise<Pending[]> {
  const { scope, dialogue } = talk
  const named = isImplicit(naming.id) ? undefined : await selectSession(talk, naming, { fits: isWaiting(talk) })
  const workspace = !named && naming.workspaceId ? await findWorkspace(talk, naming.workspaceId) : undefined
  const open = scope
    .pending(named?.id)
    .filter(({ sessionId }) => !workspace || scope.peek(sessionId)?.workspaceId === workspace.id)
  // Having turned to another session, the caller means that one before what was last read out.
  const turned = dialogue.asking?.current !== dialogue.current
  const rank = ({ id, sessionId }: Pending) =>
    Number(id === dialogue.asking?.id) * (turned ? 1 : 4) + Number(sessionId === dialogue.current) * 2
  return open.sort((a, b) => rank(b) - rank(a))
}

/** Says `lead`, and reads the first of the requests or else says `otherwise`. */
export async function readFirst(
  talk: Talk,
  open: readonly Pending[],
  lead: Text | string | false,
  otherwise?: Text,
): Promise<Speech> {
  const forget = () => {
    talk.dialogue.asking = undefined
  }
  if (!open[0]) return { text: talk.say(lead, otherwise), onSpoken: lead ? forget : undefined }
  const speech = await readRequest(talk, open[0])
  return after(talk, talk.say(lead, open[1] && words.firstOf(open.length)), {
    ...speech,
    covers: open.map(({ id }) => id),
  })
}

/** After another question, a yes, a no or a number that names no session may be the answer to that one. */
async function askIfOvertaken(talk: Talk, request: Pending, args: AnswerArgs) {
  const { id, choice, custom, answers, pin, confirm } = args
  const isBare = [choice, custom].every(said => said === undefined || isBareReply(said))
  const isAimed = !isImplicit(id) || answers?.[0] || pin || confirm
  if (!talk.dialogue.asking?.overtaken || !talk.scope.caller.voice || !isBare || isAimed) return
  const speech = await readRequest(talk, request)
  const name = nameOf(talk, await talk.scope.session(request.sessionId))
  const text = isPlan(nextQuestion(talk, request)) ? talk.say(words.planMeant(name)) : speech.text
  throw new Ask(after(talk, words.notSent, { ...speech, text }))
}

/** The request that an answer is for. On any doubt the request is read out and nothing is sent. */
export async function requestMeant(talk: Talk, args: AnswerArgs): Promise<Pending> {
  const { scope, dialogue } = talk
  const { id, batchId } = args
  const open = await openRequests(talk, args)
  const heard = isImplicit(id) || dialogue.asking?.sessionId === dialogue.current ? dialogue.asking?.id : undefined
  const meant = batchId ?? heard
  if (meant) {
    const request = open.find(other => other.id === meant)
    if (request && request === open[0] && !batchId) await askIfOvertaken(talk, request, args)
    if (request && (batchId || request === open[0])) return request
    const by = scope.closedBy(meant)
    if (batchId && !by) throw new Failure('unknownBatch', { id: batchId })
    const why = by ? explain(new Failure('requestClosed', { by })).text : words.notSent
    throw new Ask(await readFirst(talk, open, why))
  }
  const approvals = open.filter(({ kind }) => kind === 'approval')
  const fitting = args.decision && approvals[0] ? approvals : open
  const [first, second] = fitting
  // Right after an answer, another one is likelier a repeat or a correction than meant for what opened since.
  if (first && !dialogue.steps.get(justAnswered(first))) {
    const known = dialogue.announced.has(first.id) || first.sessionId === dialogue.current
    if (!isImplicit(id) || (known && !second)) return first
  }
  throw new Ask(await readFirst(talk, fitting, words.notSent, words.nothingWaits))
}

interface Sending {
  readonly reply: Omit<InputOf<'sessions.answers'>, 'id' | 'batchId'>
  /** What the caller hears once DSH has taken it. */
  readonly told: string
  readonly isGrant?: boolean
}

/** Sends an answer, and reads out the next request that waits. */
export async function sendAnswer(
  talk: Talk,
  request: Pending,
  args: AnswerArgs,
  { reply, told, isGrant }: Sending,
): Promise<Speech> {
  const { dialogue } = talk
  const { id: batchId, sessionId } = request
  // The call that confirms, or a repeat of this one, must find the same request, whatever has opened since.
  dialogue.focus(sessionId)
  dialogue.asking = { id: batchId, sessionId, current: sessionId, answers: draftOf(talk, request) }
  const pin = args.pin ?? [args.confirm, args.custom, args.choice].map(said => said && pinIn(said)).find(Boolean)
  const agreed = { confirm: args.confirm, pin }
  await talk.invoke('sessions.answers', { id: sessionId, batchId, ...reply }, { agreed })
  dialogue.steps.set(justAnswered(request), true)
  // The PIN stays in the voice model's history, so a grant's reply must not point it to the next thing to grant.
  if (isGrant) return { ...(await readFirst(talk, [], told)), noClause: true }
  const others = (await openRequests(talk, {})).filter(({ id }) => id !== batchId)
  return readFirst(talk, others, told)
}
