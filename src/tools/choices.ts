import { answerFor, type Decision } from '../dshapi/capabilities/requests.ts'
import type { Answer, Question } from '../host/types.ts'
import { matchName } from '../voice/names/index.ts'
import { ordinalsOf } from '../voice/numbers.ts'

interface Given {
  readonly choice?: string
  readonly custom?: string
  readonly decision?: Decision
}

export const RECOMMENDED = /\s*[(（](recommended|推荐)[)）]\s*$/i
const SKIP = /^(跳过|不选|都不选|skip)$/i
const THE_RECOMMENDED = /^[选用按]?(推荐|默认)的?(那个|选项)?$/
const AND = /\s*(?:[、,，;；和跟与]|还有|\band\b)\s*/
const ALLOW = /^(批准|同意|允许|allow|approve)$/i
const REJECT = /^(拒绝|不批准|不同意|不允许|reject|deny)$/i

/** A label as it is spoken. */
export function labelOf(label: string): string {
  return label.replace(RECOMMENDED, '')
}

export function decisionIn(words: unknown): Decision | undefined {
  return ALLOW.test(String(words)) ? 'allow' : REJECT.test(String(words)) ? 'reject' : undefined
}

export function exactLabel({ options = [] }: Question, said: string): string | undefined {
  return options.find(({ label }) => label === said || labelOf(label).toLowerCase() === said.toLowerCase())?.label
}

/** The labels that a spoken choice means, or undefined unless all of it is understood. */
async function chosen(question: Question, said: string): Promise<string[] | undefined> {
  const { options = [], multiSelect } = question
  const labels = options.map(({ label }) => label)
  const exact = exactLabel(question, said)
  if (exact !== undefined) return [exact]
  if (SKIP.test(said)) return []
  const recommended = labels.filter(label => RECOMMENDED.test(label))
  if (THE_RECOMMENDED.test(said) && recommended[0]) return recommended
  const items = labels.map((label, at) => ({ id: `#${at}`, title: labelOf(label) }))
  const one = async (words: string) => {
    const places = ordinalsOf(words, labels.length)
    if (places) return places.map(place => labels.at(place > 0 ? place - 1 : place))
    const found = await matchName(words, items)
    return [found.kind === 'one' ? labels[Number(found.id.slice(1))] : undefined]
  }
  let picks = await one(said)
  if (multiSelect && picks.includes(undefined)) {
    picks = (await Promise.all(said.split(AND).filter(Boolean).map(one))).flat()
  }
  return picks[0] && picks.every(pick => pick !== undefined) && (multiSelect || !picks[1]) ? picks : undefined
}

/** What the arguments answer to one question, if they do. */
export async function answerOf(question: Question, args: Given): Promise<Answer | undefined> {
  const { id } = question
  const choice = args.choice?.trim()
  const decision = args.decision ?? decisionIn(choice)
  if (decision && question.intent?.approve && !args.custom) return answerFor(question, decision)
  if (!question.options?.length) {
    const custom = args.custom ?? choice
    return custom ? { id, selected: [], ...(!SKIP.test(custom) && { custom }) } : undefined
  }
  const selected = choice ? await chosen(question, choice) : undefined
  if (!args.custom) return selected && { id, selected }
  if (question.multiSelect && selected) return { id, selected, custom: args.custom }
  // DSH takes a single choice or free text but not both, and neither may be lost.
  const parts = new Set([...(selected?.map(labelOf) ?? (choice ? [choice] : [])), args.custom])
  return { id, selected: [], custom: [...parts].join('，') }
}
