import { Failure } from '../../core/failure.ts'
import type { Answer, Approval, Pending, Question, QuestionBatch } from '../../host/types.ts'
import { type Context, capability } from '../capability.ts'
import { array, boolean, filled, number, object, oneOf, type Static, string } from '../schema.ts'
import type { Scope } from '../scope.ts'
import { bySession, nameOf, sessionId } from '../shapes.ts'

export type Decision = 'allow' | 'reject'

const given = object({ id: filled('问题的 id') }, { selected: array(string(), '选项的原文'), custom: string() })

const CLOSED = {
  browser: '这件事已经在网页上处理了，以网页上的为准，这次的回答没有生效。',
  plugin: '这件事已经有人回答过了，这次的回答没有生效。',
  cancelled: '任务已经停止，不再等这个回答了，这次的回答没有生效。',
}

/** What the loser of a race to answer is told. */
export function tooLate(scope: Scope, id: string): Failure {
  return new Failure('unworded', {
    kind: 'NO_PENDING_QUESTION',
    message: CLOSED[scope.host.pending.closedBy(id) ?? 'plugin'],
  })
}

export function wordsOf({ toolName, command }: Approval): string {
  return command ? `用 ${toolName} 执行：${command}` : `使用 ${toolName}`
}

/** The answer that a decision means for a question that asks for one. */
export function answerFor({ id, intent, options = [] }: Question, decision: Decision): Answer {
  if (!intent?.approve)
    throw new Failure('unworded', {
      kind: 'BAD_REQUEST',
      message: '这是一个问题，不是审批，不能用 decision 回答。请说选哪一项。',
    })
  const refusal = options.find(({ label }) => label !== intent.approve)
  return { id, selected: decision === 'allow' ? [intent.approve] : refusal ? [refusal.label] : [] }
}

/** Free text might agree too, so only silence or a choice known to be another one counts as not granting. */
export function grants({ intent }: Question, { selected, custom }: Answer): boolean {
  if (intent?.kind !== 'approval') return false
  return Boolean(custom) || selected.some(label => (intent.approve ?? label) === label)
}

function checked(question: Question, { selected = [], custom }: Partial<Answer> = {}): Answer {
  const labels = question.options?.map(({ label }) => label) ?? []
  const refuse = (problem: string) =>
    new Failure('unworded', { kind: 'BAD_REQUEST', message: `answers 里 ${question.id} 的${problem}，没有提交。` })
  const unknown = selected.find(label => !labels.includes(label))
  if (unknown !== undefined) throw refuse(` selected 没有 ${unknown} 这一项（可选：${labels.join('、') || '无'}）`)
  const answer = { id: question.id, selected: [...new Set(selected)], ...(custom?.trim() && { custom }) }
  if (!question.multiSelect && answer.selected.length + (answer.custom ? 1 : 0) > 1) {
    throw refuse('问题是单选，selected 和 custom 加起来只能有一个')
  }
  return answer
}

function requestOf(scope: Scope, id: string, batchId: string | undefined, decision: Decision | undefined): Pending {
  const open = scope.pending(id)
  if (!batchId) {
    const request = open.find(({ kind }) => kind === (decision ? 'approval' : 'question')) ?? open[0]
    if (!request)
      throw new Failure('unworded', { kind: 'NO_PENDING_QUESTION', message: '这个会话没有在等回答或批准。' })
    return request
  }
  const request = open.find(other => other.id === batchId)
  if (request) return request
  throw scope.host.pending.closedBy(batchId)
    ? tooLate(scope, batchId)
    : new Failure('unworded', { kind: 'NOT_FOUND', message: `没有找到 batchId ${batchId}。` })
}

function decide(approval: Approval, decision: Decision | undefined, name: string, { scope, confirm }: Context) {
  if (!decision)
    throw new Failure('unworded', {
      kind: 'BAD_REQUEST',
      message: '这是一个审批，缺少参数 decision（allow 或 reject）。',
    })
  if (decision === 'allow') {
    scope.demandApprove('没有批准，也可以在网页上批准。')
    confirm(`批准${name}${wordsOf(approval)}`, approval.id)
  }
  return scope.host.pending.decide(approval.id, decision === 'allow')
}

function answersOf(batch: QuestionBatch, answers: readonly Static<typeof given>[] | undefined, decision?: Decision) {
  if (decision) return batch.questions.map(question => answerFor(question, decision))
  if (!answers) throw new Failure('unworded', { kind: 'BAD_REQUEST', message: '缺少参数 answers，没有提交。' })
  const stray = answers.find(({ id }) => !batch.questions.some(question => question.id === id))
  if (stray)
    throw new Failure('unworded', {
      kind: 'BAD_REQUEST',
      message: `answers 里的 id ${stray.id} 不是这批问题里的，没有提交。`,
    })
  return batch.questions.map(question =>
    checked(
      question,
      answers.find(({ id }) => id === question.id),
    ),
  )
}

export const requests = [
  capability({
    id: 'sessions.questions',
    route: 'GET /sessions/:id/questions',
    summary: { zh: '查看在等回答的问题和等批准的操作', en: 'List the questions and approvals that are waiting' },
    input: bySession,
    output: object({
      sessionId: string(),
      bridge: string(),
      count: number(),
      batches: array(
        object({
          batchId: string(),
          at: number(),
          questions: array(
            object(
              { id: string(), question: string(), multiSelect: boolean() },
              {
                header: string(),
                detail: string(),
                options: array(object({ label: string() }, { description: string() })),
                intent: object({ kind: string() }, { approve: string() }),
              },
            ),
          ),
        }),
      ),
      approvals: array(
        object({ batchId: string(), at: number(), toolName: string() }, { command: string(), reason: string() }),
      ),
    }),
    async handler({ id }, { scope }) {
      await scope.session(id)
      const open = scope.pending(id)
      const batches = open
        .filter(request => request.kind === 'question')
        .map(({ id: batchId, at, questions }) => ({ batchId, at, questions }))
      const approvals = open
        .filter(request => request.kind === 'approval')
        .map(({ id: batchId, at, toolName, command, reason }) => ({ batchId, at, toolName, command, reason }))
      return { sessionId: id, bridge: 'v1', count: batches.length, batches, approvals }
    },
  }),
  capability({
    id: 'sessions.answers',
    route: 'POST /sessions/:id/answers',
    summary: { zh: '回答问题，批准或拒绝操作', en: 'Answer questions, or grant or reject an approval' },
    input: object(
      { id: sessionId },
      {
        answers: array(given, '每个问题的回答'),
        batchId: string('哪一批问题或哪个审批，默认最早的'),
        decision: oneOf(['allow', 'reject'], '批准或拒绝'),
      },
    ),
    output: object({ sessionId: string(), batchId: string(), answered: number() }),
    async handler({ id, batchId, decision, ...input }, context) {
      const { scope, confirm } = context
      const row = await scope.session(id)
      const request = requestOf(scope, id, batchId, decision)
      const done = (won: boolean, answered: number) => {
        if (!won) throw tooLate(scope, request.id)
        return { sessionId: id, batchId: request.id, answered }
      }
      if (request.kind === 'approval') return done(await decide(request, decision, nameOf(row), context), 1)

      const answers = answersOf(request, input.answers, decision)
      // Free text instructs the agent just as a prompt does.
      if (answers.some(({ custom }) => custom)) await scope.demandForSession(row)
      const granted = request.questions.filter((question, at) => answers[at] && grants(question, answers[at]))
      if (granted[0]) {
        scope.demandApprove('没有批准，也可以在网页上批准。')
        confirm(`批准${nameOf(row)}：${granted.map(({ question }) => question).join('；')}`, [request.id, answers])
      }
      return done(await scope.host.pending.answer(request.id, answers), answers.length)
    },
  }),
] as const
