import { answerFor, type Decision } from '../../dshapi/capabilities/requests.ts'
import type { Answer, Question } from '../../host/types.ts'
import { agreement, chooseOptions, controlPhrase, isGoAhead, labelOf } from '../../voice/understand/index.ts'
import { isPlan } from './asking.ts'
import { series } from './describing.ts'
import type { Talk } from './talk.ts'

export interface Given {
  readonly choice?: string
  readonly custom?: string
  readonly decision?: Decision
}

export function decisionIn(words: string | undefined): Decision | undefined {
  if (words === undefined) return undefined
  const control = /^allow$/i.test(words) ? 'allow' : controlPhrase(words)
  if (control === 'allow' || control === 'reject') return control
  const agreed = agreement(words)
  if (agreed === 'yes') return 'allow'
  return agreed === 'no' ? 'reject' : undefined
}

export function labelsOf({ options = [] }: Question): string[] {
  return options.map(({ label }) => label)
}

/** DSH takes any free text for "keep planning", so a yes in words has to become its approving option. */
async function planAnswer(question: Question, { choice, custom, decision }: Given): Promise<Answer | undefined> {
  const said = [choice, custom].filter(words => words !== undefined)
  const [picked] = (choice && !decisionIn(choice) && (await chooseOptions(choice, labelsOf(question)))) || []
  const decided = new Set([
    decision,
    ...said.map(decisionIn),
    picked && (picked === question.intent?.approve ? 'allow' : 'reject'),
  ])
  const feedback = said.filter(words => !decisionIn(words) && !(picked && words === choice))
  if (decided.has('allow')) return decided.has('reject') || feedback[0] ? undefined : answerFor(question, 'allow')
  // "Go on" may mean the work or the planning.
  const isUnclear = (words: string) => agreement(words) === 'unclear' || isGoAhead(words) || controlPhrase(words)
  if (!decided.has('reject') && feedback.some(isUnclear)) return undefined
  if (feedback[0]) return { id: question.id, selected: [], custom: feedback.join(' ') }
  return decided.has('reject') ? answerFor(question, 'reject') : undefined
}

/** What the arguments answer to one question; undefined if that is not clear. */
export async function answerOf(talk: Talk, question: Question, given: Given): Promise<Answer | undefined> {
  if (isPlan(question)) return planAnswer(question, given)
  const { id, multiSelect } = question
  const { choice, custom } = given
  const decision = given.decision ?? decisionIn(choice)
  if (decision && question.intent?.approve && !custom) return answerFor(question, decision)
  const labels = labelsOf(question)
  if (!labels[0]) {
    const words = custom ?? choice
    if (!words) return undefined
    const isSkip = (await chooseOptions(words, []))?.length === 0
    return { id, selected: [], ...(!isSkip && { custom: words }) }
  }
  const selected = choice ? await chooseOptions(choice, labels, { multiSelect }) : undefined
  if (!custom) return selected && { id, selected }
  if (multiSelect && selected) return { id, selected, custom }
  // DSH takes a single choice or free text but not both, and neither may be lost.
  const parts = new Set([...(selected?.[0] ? selected.map(labelOf) : [choice]), custom])
  return { id, selected: [], custom: series(talk, [...parts]) }
}
