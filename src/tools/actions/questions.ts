import { brief } from '../../core/brief.ts'
import { Failure } from '../../core/failure.ts'
import { grants, tooLate, wordsOf } from '../../dshapi/capabilities/requests.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { Answer, Pending, QuestionBatch } from '../../host/types.ts'
import type { Args } from '../arguments.ts'
import { after, asking, draftOf } from '../asking.ts'
import { answerOf, decisionIn, exactLabel, labelOf } from '../choices.ts'
import { isImplicit, sessionOf } from '../refer.ts'
import { type Action, Ask, type Speech, type Talk } from '../talk.ts'

const NOTHING = '现在没有在等回答或批准的事。'

/** What waits in the named session or else anywhere, with what the caller is likeliest to mean first. */
async function waiting(talk: Talk, said: string | undefined): Promise<Pending[]> {
  const { scope, dialogue } = talk
  const open = scope.pending(isImplicit(said) ? undefined : (await sessionOf(talk, said)).id)
  // Having turned to another session, the caller means that one before what was last read out.
  const turned = dialogue.asking?.current !== dialogue.current
  const rank = ({ id, sessionId }: Pending) =>
    Number(id === dialogue.asking?.id) * (turned ? 1 : 4) + Number(sessionId === dialogue.current) * 2
  return open.sort((a, b) => rank(b) - rank(a))
}

async function firstOf(talk: Talk, open: readonly Pending[], lead: string, otherwise: string): Promise<Speech> {
  const forget = () => {
    talk.dialogue.asking = undefined
  }
  if (!open[0]) return { text: lead + otherwise, onSpoken: lead ? forget : undefined }
  return after(open[1] ? `${lead}有 ${open.length} 件事在等你，先说一件。` : lead, await asking(talk, open[0]))
}

export const questions: Action = async (talk, { id }) => {
  const asked = talk.dialogue.asking?.id
  const inBrowser = asked && talk.scope.host.pending.closedBy(asked) === 'browser'
  return firstOf(talk, await waiting(talk, id), inBrowser ? '刚才那件事已经在网页上处理了。' : '', NOTHING)
}

/** The request that an answer is for. On any doubt the request is read out and nothing is sent. */
async function answered(talk: Talk, { id, batchId, decision }: Args): Promise<Pending> {
  const { scope, dialogue } = talk
  const open = await waiting(talk, id)
  const heard = isImplicit(id) || dialogue.asking?.sessionId === dialogue.current ? dialogue.asking?.id : undefined
  const meant = batchId ?? heard
  if (meant) {
    const request = open.find(other => other.id === meant)
    if (request && (batchId || request === open[0])) return request
    if (batchId && !scope.host.pending.closedBy(batchId)) {
      throw new Failure('unworded', { kind: 'NOT_FOUND', message: `没有找到 batchId ${batchId}。` })
    }
    throw new Ask(await firstOf(talk, open, request ? '没有提交回答。' : tooLate(scope, meant).message, ''))
  }
  const approvals = open.filter(({ kind }) => kind === 'approval')
  const fitting = decision && approvals[0] ? approvals : open
  const [first, second] = fitting
  // Right after an answer, another one is likelier a repeat or a correction than meant for what opened since.
  if (first && !dialogue.didRecently(`answer ${first.kind} ${first.sessionId}`)) {
    const known = dialogue.announced.has(first.id) || first.sessionId === dialogue.current
    if (!isImplicit(id) || (known && !second)) return first
  }
  throw new Ask(await firstOf(talk, fitting, '没有提交回答。', NOTHING))
}

function echoOf({ selected = [], custom }: Partial<Answer>): string {
  return [...selected.map(labelOf), ...(custom ? [brief(custom, 60)] : [])].join('、') || '跳过'
}

/** A whole batch at once. Ids and the marks on labels are never spoken, so they may be left out. */
function listedAnswers({ questions }: QuestionBatch, { answers = [], choice, custom }: Args) {
  const empty = answers.every(answer => !answer.selected?.length && !answer.custom)
  if (!answers[0] || (empty && (choice || custom))) return undefined
  return answers.map((answer, at) => {
    const question = answer.id ? questions.find(({ id }) => id === answer.id) : questions[at]
    const selected = answer.selected?.map(said => (question && exactLabel(question, said)) ?? said)
    return { ...answer, id: answer.id || question?.id, selected }
  })
}

export const answer: Action = async (talk, args) => {
  const { scope, dialogue } = talk
  const request = await answered(talk, args)
  const { id: batchId, sessionId, kind } = request
  const draft = draftOf(talk, request)
  const name = nameOf(scope.peek(sessionId) ?? {})
  const unclear = async (why: string) => new Ask(after(`${why}，没有提交。`, await asking(talk, request)))
  const send = async (input: Record<string, unknown>, told: string) => {
    // The call that confirms, or a repeat of this one, must find the same request, whatever has opened since.
    dialogue.focus(sessionId)
    dialogue.asking = { id: batchId, sessionId, current: sessionId, answers: draft }
    await talk.invoke('sessions.answers', { id: sessionId, batchId, ...input })
    dialogue.did(`answer ${kind} ${sessionId}`)
    const rest = (await waiting(talk, undefined)).filter(({ id }) => id !== batchId)
    return firstOf(talk, rest, told, '它继续做了，稍后可以问进展。')
  }

  if (request.kind === 'approval') {
    const decision = args.decision ?? decisionIn(args.choice)
    if (!decision) throw await unclear('没听出是批准还是拒绝')
    const unsent = args.custom ? `“${brief(args.custom, 30)}”这句话没有发给它，要另外再说。` : ''
    const verb = decision === 'allow' ? '批准' : '拒绝'
    return send({ decision }, `已${verb}${name}${brief(wordsOf(request), 80)}。${unsent}`)
  }
  const sent = (answers: readonly Partial<Answer>[]) =>
    send({ answers }, `已回答${name}：${answers.map(echoOf).join('；')}。`)
  const whole = listedAnswers(request, args)
  if (whole) return sent(whole)

  const question = request.questions[draft.length]
  // The choice for the question before, come again, is no text for this one.
  const repeat = !question?.options?.length && !args.custom && dialogue.didRecently(`choose ${batchId} ${args.choice}`)
  const given = question && !repeat && (await answerOf(question, args))
  if (!given) {
    const unmatched = args.choice && !repeat && `没对上“${brief(args.choice, 30)}”是哪一项（自己的答案填 custom）`
    throw await unclear(unmatched || '没听到这个问题的回答')
  }
  if (grants(question, given)) scope.demandApprove('没有批准，也可以在网页上批准。')
  const answers = [...draft, given]
  if (answers.length === request.questions.length) return sent(answers)
  if (given.selected[0]) dialogue.did(`choose ${batchId} ${args.choice}`)
  return after(`记下了：${echoOf(given)}。`, await asking(talk, request, answers))
}
