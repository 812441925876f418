import { array, object, oneOf, string } from '../dshapi/schema.ts'
import { tool, answering as words } from '../messages/replies/questions.ts'
import { controlPhrase } from '../voice/understand/index.ts'
import { alsoCalled, CONFIRM, PIN, tidied, WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { runAction } from './calling/running.ts'
import { history } from './history.ts'
import { answerOurQuestion } from './short-replies.ts'
import { decide } from './talking/approvals.ts'
import { answerBatch } from './talking/batches.ts'
import { decisionIn } from './talking/choices.ts'
import { nameOf, series } from './talking/describing.ts'
import { openRequests, readFirst, requestMeant } from './talking/requests.ts'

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

const list = action({
  capabilities: ['sessions.questions'],
  args: WHICH_SESSION,
  async run(talk, naming) {
    const asked = talk.dialogue.asking?.id
    const inBrowser = asked !== undefined && talk.scope.closedBy(asked) === 'browser'
    return readFirst(talk, await openRequests(talk, naming), inBrowser && words.settledInBrowser, words.nothingWaits)
  },
})

export const answer = action({
  capabilities: ['sessions.answers'],
  args: ANSWER_ARGS,
  async run(talk, args) {
    const said = (args.decision ?? args.batchId ?? args.id) ? '' : series(talk, [args.choice, args.custom])
    const control = args.choice ? undefined : controlPhrase(said)
    if (control === 'again' || control === 'read-on')
      return runAction(talk, history, { page: control === 'again' ? control : 'next' })
    const ours = await answerOurQuestion(talk, said)
    if (ours) return ours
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
