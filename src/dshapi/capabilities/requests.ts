import { identityOf } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import type { Answer, Approval, Pending, Question, QuestionBatch } from '../../host/types.ts'
import { confirmations, fields, summaries } from '../../messages/capabilities/sessions.ts'
import { risks } from '../../messages/rights.ts'
import { type Context, capability } from '../capability.ts'
import { array, boolean, filled, number, object, oneOf, type Static, string } from '../schema.ts'
import type { Scope } from '../scope.ts'
import { bySession, sessionId } from '../shapes.ts'

export type Decision = 'allow' | 'reject'

const given = object(
  { id: filled(fields.questionId) },
  { selected: array(string(), fields.selected), custom: string() },
)

/** The answer that a decision means for a question that asks for one. */
export function answerFor({ id, intent, options = [] }: Question, decision: Decision): Answer {
  if (!intent?.approve) throw new Failure('notAnApproval')
  if (decision === 'allow') return { id, selected: [intent.approve] }
  const refusal = options.find(({ label }) => label !== intent.approve)
  return { id, selected: refusal ? [refusal.label] : [] }
}

/** Free text might agree too, so only silence or a choice known to be another one counts as not granting. */
export function grants({ intent }: Question, { selected, custom }: Answer): boolean {
  if (intent?.kind !== 'approval') return false
  return Boolean(custom) || selected.some(label => (intent.approve ?? label) === label)
}

function checked(question: Question, { selected = [], custom }: Partial<Answer> = {}): Answer {
  const labels = question.options?.map(({ label }) => label) ?? []
  const { id } = question
  const label = selected.find(given => !labels.includes(given))
  if (label !== undefined) throw new Failure('unknownOption', { id, label, labels })
  const answer = { id, selected: [...new Set(selected)], ...(custom?.trim() && { custom }) }
  if (!question.multiSelect && answer.selected.length + (answer.custom ? 1 : 0) > 1) {
    throw new Failure('singleChoice', { id })
  }
  return answer
}

function findRequest(scope: Scope, id: string, batchId: string | undefined, decision: Decision | undefined): Pending {
  const open = scope.pending(id)
  if (!batchId) {
    const request = open.find(({ kind }) => kind === (decision ? 'approval' : 'question')) ?? open[0]
    if (!request) throw new Failure('nothingPending')
    return request
  }
  const request = open.find(other => other.id === batchId)
  if (request) return request
  const by = scope.closedBy(batchId)
  throw by ? new Failure('requestClosed', { by }) : new Failure('unknownBatch', { id: batchId })
}

function decide(approval: Approval, decision: Decision | undefined, { scope, host, confirm }: Context) {
  if (!decision) throw new Failure('decisionMissing')
  if (decision === 'allow') {
    scope.demandApprove(risks.granting)
    confirm(confirmations.grant(approval.command ?? approval.toolName), approval.id, 'always')
  }
  return host.pending.decide(approval.id, decision === 'allow')
}

function checkedAnswers(
  batch: QuestionBatch,
  answers: readonly Static<typeof given>[] | undefined,
  decision?: Decision,
) {
  if (decision) return batch.questions.map(question => answerFor(question, decision))
  if (!answers) throw new Failure('argumentMissing', { field: 'answers' })
  const stray = answers.find(({ id }) => !batch.questions.some(question => question.id === id))
  if (stray) throw new Failure('unknownQuestion', { id: stray.id })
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
    summary: summaries.questions,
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
    summary: summaries.answers,
    input: object(
      { id: sessionId },
      {
        answers: array(given, fields.answers),
        batchId: string(fields.batchId),
        decision: oneOf(['allow', 'reject'], fields.decision),
      },
    ),
    output: object({ sessionId: string(), batchId: string(), answered: number() }),
    async handler({ id, batchId, decision, ...input }, context) {
      const { scope, host, confirm } = context
      const row = await scope.session(id)
      const request = findRequest(scope, id, batchId, decision)
      const done = (won: boolean, answered: number) => {
        if (!won) throw new Failure('requestClosed', { by: scope.closedBy(request.id) ?? 'plugin' })
        host.tasks.claim(id, identityOf(scope.caller))
        return { sessionId: id, batchId: request.id, answered }
      }
      if (request.kind === 'approval') return done(await decide(request, decision, context), 1)

      const answers = checkedAnswers(request, input.answers, decision)
      // Free text instructs the agent just as a prompt does.
      if (answers.some(({ custom }) => custom)) await scope.demandForSession(row)
      const granted = request.questions.filter((question, at) => answers[at] && grants(question, answers[at]))
      if (granted[0]) {
        scope.demandApprove(risks.granting)
        confirm(confirmations.grant(granted.map(({ question }) => question).join('; ')), request.id, 'always')
      }
      return done(await host.pending.answer(request.id, answers), answers.length)
    },
  }),
] as const
