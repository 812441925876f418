import { brief } from '../core/brief.ts'
import { Failure, isFailure } from '../core/failure.ts'
import type { Text } from '../core/text.ts'
import type { InputOf } from '../dshapi/capabilities/index.ts'
import { type Decision, grants } from '../dshapi/capabilities/requests.ts'
import { array, object, oneOf, string } from '../dshapi/schema.ts'
import type { Answer, Pending, QuestionBatch } from '../host/types.ts'
import { explain } from '../messages/failures/index.ts'
import { tool, answering as words } from '../messages/replies/questions.ts'
import { risks } from '../messages/rights.ts'
import { takesAway } from '../voice/prompt-shapes.ts'
import { earlierQuestion, exactOption, labelOf, pinIn } from '../voice/understand/index.ts'
import { alsoCalled, CONFIRM, PIN, tidied, WHICH_SESSION } from './calling/arguments.ts'
import { type Args, action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { draftOf, isPlan, readRequest } from './talking/asking.ts'
import { answerOf, decisionIn, labelsOf } from './talking/choices.ts'
import { nameOf, series } from './talking/describing.ts'
import { isImplicit, type Naming, selectSession } from './talking/find-session.ts'
import { findWorkspace } from './talking/find-workspace.ts'
import { isWaiting } from './talking/pointing.ts'
import { Ask, after, type Speech, type Talk } from './talking/talk.ts'

const ANSWER_ARGS = {
  choice: tidied(alsoCalled(string(tool.choice), 'option', 'selected', 'selection'), value =>
    Array.isArray(value) ? value.join(', ') : value,
  ),
  custom: alsoCalled(string(tool.custom), 'reason', 'feedback', 'text'),
  decision: tidied(oneOf(['allow', 'reject'], tool.decision), value => decisionIn(String(value))),
  pin: PIN,
  confirm: CONFIRM,
  ...WHICH_SESSION,
  batchId: string(tool.batchId),
  answers: array(object({}, { id: string(), selected: array(string()), custom: string() }), tool.answers),
}
type AnswerArgs = Args<typeof ANSWER_ARGS>

/** What waits in the named session or else anywhere, with what the caller is likeliest to mean first. */
async function waiting(talk: Talk, naming: Naming): Promise<Pending[]> {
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

async function readFirst(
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

/** The request that an answer is for. On any doubt the request is read out and nothing is sent. */
async function requestMeant(talk: Talk, args: AnswerArgs): Promise<Pending> {
  const { scope, dialogue } = talk
  const { id, batchId } = args
  const open = await waiting(talk, args)
  const heard = isImplicit(id) || dialogue.asking?.sessionId === dialogue.current ? dialogue.asking?.id : undefined
  const meant = batchId ?? heard
  if (meant) {
    const request = open.find(other => other.id === meant)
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
  if (first && !dialogue.steps.get(`answered ${first.kind} ${first.sessionId}`)) {
    const known = dialogue.announced.has(first.id) || first.sessionId === dialogue.current
    if (!isImplicit(id) || (known && !second)) return first
  }
  throw new Ask(await readFirst(talk, fitting, words.notSent, words.nothingWaits))
}

type Reply = Omit<InputOf<'sessions.answers'>, 'id' | 'batchId'>

/** `isGrant`: the PIN stays in the voice model's history, so this reply must not hand it the next request to grant. */
async function send(
  talk: Talk,
  request: Pending,
  args: AnswerArgs,
  reply: Reply,
  told: string,
  isGrant = false,
): Promise<Speech> {
  const { dialogue } = talk
  const { id: batchId, sessionId, kind } = request
  // The call that confirms, or a repeat of this one, must find the same request, whatever has opened since.
  dialogue.focus(sessionId)
  dialogue.asking = { id: batchId, sessionId, current: sessionId, answers: draftOf(talk, request) }
  const pin = args.pin ?? [args.confirm, args.custom, args.choice].map(said => said && pinIn(said)).find(Boolean)
  await talk.invoke(
    'sessions.answers',
    { id: sessionId, batchId, ...reply },
    { agreed: { confirm: args.confirm, pin } },
  )
  dialogue.steps.set(`answered ${kind} ${sessionId}`, true)
  dialogue.steps.delete('asked for the PIN')
  return readFirst(talk, isGrant ? [] : (await waiting(talk, {})).filter(({ id }) => id !== batchId), told)
}

/** A decision carries no words in DSH, so the reason goes in just before it, as a steer. */
async function passReason(talk: Talk, { sessionId }: Pending, reason: string): Promise<Text> {
  const echo = brief(reason, 40)
  try {
    await talk.invoke('conversation.prompt', { id: sessionId, prompt: reason, mode: 'steer', wait: false })
    return words.reasonPassed(echo)
  } catch (error) {
    // Whoever may not instruct this session may still say no to it.
    if (isFailure(error, 'needsApprove', 'groupOff')) return words.notPassed(echo)
    throw error
  }
}

async function decide(talk: Talk, request: Pending, args: AnswerArgs, name: string): Promise<Speech> {
  const { choice, custom } = args
  const decision: Decision | undefined =
    args.decision ?? decisionIn(choice) ?? decisionIn(custom) ?? (args.pin ? 'allow' : undefined)
  if (!decision) throw new Ask(after(talk, words.decisionUnclear, await readRequest(talk, request)))
  const reason = custom && !decisionIn(custom) && !pinIn(custom) ? custom : undefined
  // What comes with a grant is not read back, since it may hold the PIN.
  if (decision === 'allow')
    return send(talk, request, args, { decision }, talk.say(words.granted(name), reason && words.extraNotPassed), true)
  return send(
    talk,
    request,
    args,
    { decision },
    talk.say(words.rejected(name), reason && (await passReason(talk, request, reason))),
  )
}

function echoOf(talk: Talk, { selected = [], custom }: Partial<Answer>): string {
  return series(talk, [...selected.map(labelOf), custom && brief(custom, 60)]) || talk.say(words.skipped)
}

/** A whole batch at once. Ids and the marks on labels are never spoken, so they may be left out. */
function listedAnswers({ questions }: QuestionBatch, { answers = [], choice, custom }: AnswerArgs) {
  const empty = answers.every(answer => !answer.selected?.length && !answer.custom)
  if (!answers[0] || (empty && (choice || custom))) return undefined
  return answers.map((answer, at) => {
    const question = answer.id ? questions.find(({ id }) => id === answer.id) : questions[at]
    const selected = answer.selected?.map(said => (question && exactOption(said, labelsOf(question))) ?? said)
    return { ...answer, id: answer.id || (question?.id ?? ''), selected }
  })
}

/** Reopens the question before, with its new answer if one was given in the same breath. */
async function goBack(talk: Talk, request: QuestionBatch, rest: string): Promise<Speech> {
  const draft = draftOf(talk, request)
  const [kept, previous] = [draft.slice(0, -1), draft.at(-1)]
  const question = request.questions[kept.length]
  if (!previous || !question) return after(talk, words.noEarlierQuestion, await readRequest(talk, request))
  const given = rest ? await answerOf(talk, question, { choice: rest }) : undefined
  if (!given) return readRequest(talk, request, kept)
  const selected = takesAway(rest) ? given.selected.filter(label => previous.selected.includes(label)) : given.selected
  const changed = { ...given, selected }
  return after(talk, words.changedTo(echoOf(talk, changed)), await readRequest(talk, request, [...kept, changed]))
}

async function answerBatch(talk: Talk, request: QuestionBatch, args: AnswerArgs, name: string): Promise<Speech> {
  const { scope, dialogue } = talk
  const draft = draftOf(talk, request)
  const question = request.questions[draft.length]
  const whole = listedAnswers(request, args)
  const sendAll = (answers: NonNullable<Reply['answers']>) => {
    const [first] = answers
    const isGrant = request.questions.some((each, at) => grants(each, { id: each.id, selected: [], ...answers[at] }))
    const approved = first?.selected?.[0] === question?.intent?.approve
    const told = isPlan(question)
      ? approved
        ? words.planApproved(name)
        : words.planSentBack(first?.custom && brief(first.custom, 40))
      : isGrant
        ? words.granted(name)
        : words.answered(
            name,
            answers.map(each => echoOf(talk, each)),
          )
    return send(talk, request, args, { answers }, talk.say(told), isGrant)
  }
  // A plan's answer in `answers` is read like any other, so that a yes in `custom` is a yes there too.
  const said = whole && isPlan(question) ? { choice: whole[0]?.selected?.[0], custom: whole[0]?.custom } : args
  if (whole && said === args) return sendAll(whole)
  const back = earlierQuestion(args.choice ?? args.custom ?? '')
  if (back && !isPlan(question)) return goBack(talk, request, back.rest)

  // The choice for the question before, come again, is no text for this one.
  const chosen = `chose ${request.id} ${args.choice}`
  const isRepeat = !question?.options?.length && !args.custom && dialogue.steps.get(chosen)
  const given = question && !isRepeat && (await answerOf(talk, question, said))
  if (!given && isPlan(question))
    throw new Ask({ text: talk.say(words.planUnclear), hint: talk.say(words.planUnclearHint) })
  if (!given) {
    const unmatched = args.choice && !isRepeat ? words.unmatched(brief(args.choice, 30)) : words.notSent
    throw new Ask({ ...after(talk, unmatched, await readRequest(talk, request)), hint: talk.say(words.customHint) })
  }
  if (grants(question, given)) scope.demandApprove(risks.granting)
  const answers = [...draft, given]
  if (answers.length === request.questions.length) return sendAll(answers)
  if (given.selected[0]) dialogue.steps.set(chosen, true)
  return after(talk, words.noted(echoOf(talk, given)), await readRequest(talk, request, answers))
}

const list = action({
  capabilities: ['sessions.questions'],
  args: WHICH_SESSION,
  async run(talk, naming) {
    const asked = talk.dialogue.asking?.id
    const inBrowser = asked !== undefined && talk.scope.closedBy(asked) === 'browser'
    return readFirst(talk, await waiting(talk, naming), inBrowser && words.settledInBrowser, words.nothingWaits)
  },
})

export const answer = action({
  capabilities: ['sessions.answers'],
  args: ANSWER_ARGS,
  async run(talk, args) {
    const request = await requestMeant(talk, args)
    const name = nameOf(talk, await talk.scope.session(request.sessionId))
    return request.kind === 'approval' ? decide(talk, request, args, name) : answerBatch(talk, request, args, name)
  },
})

export const grouped = {
  dsh_questions: {
    description: tool.description,
    by: 'action',
    actions: { list, answer },
    unlisted: ['workspaceId'],
    listedAs: { answers: string(tool.answers) },
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'sessions.questions': { phrase: tool.listPhrase, does: list },
  'sessions.answers': { phrase: tool.answerPhrase, does: answer },
} satisfies Record<string, FlatEntry>
