import { Failure } from '../../core/failure.ts'
import { answerFor, type Decision, grants, tooLate, wordsOf } from '../../dshapi/capabilities/requests.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { Answer, Pending, Question } from '../../host/types.ts'
import { matchName } from '../../voice/names/index.ts'
import { ordinalsOf } from '../../voice/numbers.ts'
import type { Args } from '../arguments.ts'
import { after, asking, draftOf, labelOf, RECOMMENDED } from '../asking.ts'
import { isImplicit, sessionOf } from '../refer.ts'
import { type Action, Ask, type Speech, type Talk } from '../talk.ts'
import { brief } from '../words.ts'

const SKIP = /^(跳过|不选|都不选|skip)$/i
const THE_RECOMMENDED = /^[选用按]?(推荐|默认)的?(那个|选项)?$/
const ALLOW = /^(批准|同意|允许|allow|approve)$/i
const REJECT = /^(拒绝|不批准|不同意|不允许|reject|deny)$/i

/** What waits in the named session or else anywhere, with what the caller is likeliest to mean first. */
async function waiting(talk: Talk, said: string | undefined): Promise<Pending[]> {
  const { scope, dialogue } = talk
  const open = scope.pending(isImplicit(said) ? undefined : (await sessionOf(talk, said)).id)
  const rank = ({ id, sessionId }: Pending) => (id === dialogue.asking?.id ? 0 : sessionId === dialogue.current ? 1 : 2)
  return open.sort((a, b) => rank(a) - rank(b))
}

async function firstOf(talk: Talk, open: readonly Pending[], lead: string, otherwise: string): Promise<Speech> {
  if (!open[0]) return { text: lead + otherwise }
  return after(open[1] ? `${lead}有 ${open.length} 件事在等你，先说一件。` : lead, await asking(talk, open[0]))
}

export const questions: Action = async (talk, { id }) => {
  const open = await waiting(talk, id)
  const asked = talk.dialogue.asking?.id
  const inBrowser = asked && talk.scope.host.pending.closedBy(asked) === 'browser'
  const speech = await firstOf(
    talk,
    open,
    inBrowser ? '刚才那件事已经在网页上处理了。' : '',
    '现在没有在等回答或批准的事。',
  )
  return open[0] || !inBrowser ? speech : { ...speech, onSpoken: () => forget(talk) }
}

function forget({ dialogue }: Talk): void {
  dialogue.asking = undefined
}

/** The request that an answer is for. It is never one that the caller cannot have had in mind. */
async function answered(talk: Talk, { id, batchId, decision }: Args): Promise<Pending> {
  const { scope, dialogue } = talk
  const open = await waiting(talk, id)
  const meant = batchId ?? dialogue.asking?.id
  const request = open.find(other => other.id === meant)
  if (request) return request
  const elsewhere = !batchId && scope.pending().some(other => other.id === meant)
  if (meant && !elsewhere) {
    if (!scope.host.pending.closedBy(meant) && batchId) throw new Failure('NOT_FOUND', `没有找到 batchId ${batchId}。`)
    const speech = await firstOf(talk, open, tooLate(scope, meant).message, '')
    throw new Ask({ onSpoken: () => forget(talk), ...speech })
  }
  const fitting =
    decision && open.some(({ kind }) => kind === 'approval') ? open.filter(({ kind }) => kind === 'approval') : open
  const [first, second] = fitting
  const known = first && (dialogue.announced.has(first.id) || first.sessionId === dialogue.current)
  if (first && (!isImplicit(id) || (known && !second))) return first
  throw new Ask(await firstOf(talk, fitting, '没有提交回答。', '现在没有在等回答或批准的事。'))
}

/** The labels that a spoken choice means, or undefined unless all of it is understood. */
async function chosen({ options = [], multiSelect }: Question, said: string): Promise<string[] | undefined> {
  const labels = options.map(({ label }) => label)
  const exact = labels.find(label => label === said || labelOf(label).toLowerCase() === said.toLowerCase())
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
    picks = (
      await Promise.all(
        said
          .split(/\s*(?:[、,，;；和跟与]|还有|\band\b)\s*/)
          .filter(Boolean)
          .map(one),
      )
    ).flat()
  }
  return picks[0] && picks.every(pick => pick !== undefined) && (multiSelect || !picks[1]) ? picks : undefined
}

function decisionOf({ decision, choice = '' }: Args): Decision | undefined {
  return decision ?? (ALLOW.test(choice) ? 'allow' : REJECT.test(choice) ? 'reject' : undefined)
}

async function answerOf(question: Question, args: Args): Promise<Answer | undefined> {
  const { id } = question
  const choice = args.choice?.trim()
  const decision = decisionOf(args)
  if (decision && question.intent?.approve) return answerFor(question, decision)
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

function echoOf({ selected, custom }: Answer): string {
  return [...selected.map(labelOf), ...(custom ? [brief(custom, 60)] : [])].join('、') || '跳过'
}

export const answer: Action = async (talk, args) => {
  const request = await answered(talk, args)
  const draft = draftOf(talk, request)
  const name = nameOf(talk.scope.peek(request.sessionId) ?? {})
  const unclear = async (why: string) => new Ask(after(`${why}，没有提交。`, await asking(talk, request)))
  const send = async (input: Record<string, unknown>, told: string) => {
    // The call that confirms must find the same request, whatever has opened since.
    talk.dialogue.asking = { id: request.id, answers: draft }
    await talk.invoke('sessions.answers', { id: request.sessionId, batchId: request.id, ...input })
    talk.dialogue.focus(request.sessionId)
    const rest = (await waiting(talk, undefined)).filter(({ id }) => id !== request.id)
    // Until the caller has heard this, a repeat of the answer finds the closed request and not the next one.
    return { onSpoken: () => forget(talk), ...(await firstOf(talk, rest, told, '它继续做了，稍后可以问进展。')) }
  }

  if (request.kind === 'approval') {
    const decision = decisionOf(args)
    if (!decision) throw await unclear('没听出是批准还是拒绝')
    return send({ decision }, `已${decision === 'allow' ? '批准' : '拒绝'}${name}${brief(wordsOf(request), 80)}。`)
  }
  if (args.answers?.length) return send({ answers: args.answers }, `已回答${name}的问题。`)
  const question = request.questions[draft.length]
  const given = question && (await answerOf(question, args))
  if (!given)
    throw await unclear(args.choice ? `没对上“${brief(args.choice, 30)}”是哪一项（自己的答案填 custom）` : '没听到回答')
  if (grants(question, given)) talk.scope.demandApprove('没有批准，也可以在网页上批准。')
  const answers = [...draft, given]
  if (answers.length < request.questions.length)
    return after(`记下了：${echoOf(given)}。`, await asking(talk, request, answers))
  return send({ answers }, `已回答${name}：${answers.map(echoOf).join('；')}。`)
}
