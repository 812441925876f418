// A batch of questions is read and answered one question at a time, and goes to DSH after the last.
import { brief } from '../../core/brief.ts'
import { grants } from '../../dshapi/capabilities/requests.ts'
import type { Answer, Question, QuestionBatch } from '../../host/types.ts'
import { answering as words } from '../../messages/replies/questions.ts'
import { risks } from '../../messages/rights.ts'
import { takesAway } from '../../voice/prompt-shapes.ts'
import { earlierQuestion, exactOption, labelOf } from '../../voice/understand/index.ts'
import { draftOf, isPlan, nextQuestion, readRequest } from './asking.ts'
import { answerOf, labelsOf } from './choices.ts'
import { series } from './describing.ts'
import { type AnswerArgs, sendAnswer } from './requests.ts'
import { Ask, after, type Speech, type Talk } from './talk.ts'

type Back = NonNullable<ReturnType<typeof earlierQuestion>>

function echoOf(talk: Talk, { selected, custom }: Answer): string {
  return series(talk, [...selected.map(labelOf), custom && brief(custom, 60)]) || talk.say(words.skipped)
}

/** A whole batch at once. Ids and the marks on labels are never spoken, so they may be left out. */
function listedAnswers({ questions }: QuestionBatch, { answers = [], choice, custom }: AnswerArgs) {
  const empty = answers.every(answer => !answer.selected?.length && !answer.custom)
  if (!answers[0] || (empty && (choice || custom))) return undefined
  return answers.map((answer, at): Answer => {
    const question = answer.id ? questions.find(({ id }) => id === answer.id) : questions[at]
    const selected = answer.selected?.map(said => (question && exactOption(said, labelsOf(question))) ?? said) ?? []
    return { ...answer, id: answer.id || (question?.id ?? ''), selected }
  })
}

function sendBatch(talk: Talk, batch: QuestionBatch, args: AnswerArgs, answers: readonly Answer[], name: string) {
  const isGrant = batch.questions.some(question =>
    answers.some(each => each.id === question.id && grants(question, each)),
  )
  const echoes = answers.map(each => echoOf(talk, each))
  const told = talk.say(isGrant ? words.granted(name) : words.answered(name, echoes))
  return sendAnswer(talk, batch, args, { reply: { answers }, told, isGrant })
}

async function answerPlan(talk: Talk, batch: QuestionBatch, plan: Question, args: AnswerArgs, name: string) {
  // An answer in `answers` is read like any other, so that a yes in its `custom` is a yes there too.
  const [listed] = listedAnswers(batch, args) ?? []
  const given = await answerOf(talk, plan, listed ? { choice: listed.selected[0], custom: listed.custom } : args)
  if (!given)
    throw new Ask({ text: talk.say(words.planUnclear), hint: talk.say(words.planUnclearHint), covers: [batch.id] })
  const isApproved = given.selected[0] === plan.intent?.approve
  const told = isApproved ? words.planApproved(name) : words.planSentBack(given.custom && brief(given.custom, 40))
  return sendAnswer(talk, batch, args, { reply: { answers: [given] }, told: talk.say(told) })
}

/** Reopens an earlier question, with its new answer if one was given in the same breath. */
async function goBack(talk: Talk, batch: QuestionBatch, { rest, place = -1 }: Back): Promise<Speech> {
  const draft = draftOf(talk, batch)
  const at = place > 0 ? place - 1 : draft.length - 1
  const [kept, previous] = [draft.slice(0, at), draft[at]]
  const question = batch.questions[kept.length]
  if (!previous || !question) return after(talk, words.noEarlierQuestion, await readRequest(talk, batch))
  const given = rest ? await answerOf(talk, question, { choice: rest }) : undefined
  if (!given) return readRequest(talk, batch, kept)
  const selected = takesAway(rest) ? given.selected.filter(label => previous.selected.includes(label)) : given.selected
  const changed = { ...given, selected }
  return after(
    talk,
    words.changedTo(echoOf(talk, changed), at < draft.length - 1 ? at + 1 : undefined),
    await readRequest(talk, batch, draft.with(at, changed)),
  )
}

export async function answerBatch(talk: Talk, batch: QuestionBatch, args: AnswerArgs, name: string): Promise<Speech> {
  const { scope, dialogue } = talk
  const question = nextQuestion(talk, batch)
  if (question && isPlan(question)) return answerPlan(talk, batch, question, args, name)
  const whole = listedAnswers(batch, args)
  if (whole) return sendBatch(talk, batch, args, whole, name)
  const back = earlierQuestion(args.choice ?? args.custom ?? '')
  if (back) return goBack(talk, batch, back)

  // The choice for the question before, come again, is no text for this one.
  const chosen = `chose ${batch.id} ${args.choice}`
  const isRepeat = !question?.options?.length && !args.custom && dialogue.steps.get(chosen)
  const given = question && !isRepeat && (await answerOf(talk, question, args))
  if (!given) {
    const unmatched = args.choice && !isRepeat ? words.unmatched(brief(args.choice, 30)) : words.notSent
    throw new Ask({ ...after(talk, unmatched, await readRequest(talk, batch)), hint: talk.say(words.customHint) })
  }
  if (grants(question, given)) scope.demandApprove(risks.granting)
  const answers = [...draftOf(talk, batch), given]
  if (answers.length === batch.questions.length) return sendBatch(talk, batch, args, answers, name)
  if (given.selected[0]) dialogue.steps.set(chosen, true)
  return after(talk, words.noted(echoOf(talk, given)), await readRequest(talk, batch, answers))
}
