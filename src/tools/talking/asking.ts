import { brief } from '../../core/brief.ts'
import { isSpeaker } from '../../core/caller.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import { isRecord, parseJson } from '../../core/values.ts'
import type { Answer, Approval, Pending, Question } from '../../host/types.ts'
import { asking as words } from '../../messages/replies/questions.ts'
import { ESCALATION } from '../../voice/escalation.ts'
import { holdsPin, isRecommended, labelOf, pinIn } from '../../voice/understand/index.ts'
import { nameOf, series, spoken } from './describing.ts'
import { onLines, withStop } from './lists.ts'
import type { Speech, Talk } from './talk.ts'

const FILE_TOOLS = ['write', 'edit', 'str_replace_editor']
/** Arguments that the reason has said already. */
const ABOUT_RIGHTS = ['sandbox_permissions', 'justification', 'description']
const MAX_VALUE_CHARS = 200

/** A step of the dialogue. For a while after it, a string of digits is taken for the PIN. */
export const ASKED_FOR_PIN = 'asked for the PIN'

/** Keeps a speaker's PIN from the agent. The words are never compared with it, or a refusal would give it away. */
export function refusePin({ scope, dialogue }: Talk, words: string): void {
  if (!isSpeaker(scope.caller)) return
  if (scope.pending().some(({ kind }) => kind === 'approval') && holdsPin(words)) throw new Failure('promptHoldsPin')
  if (!dialogue.steps.get(ASKED_FOR_PIN) || !(holdsPin(words) || pinIn(words))) return
  // The request may have closed just before the PIN came. But a number is as often a port, so it is held back once.
  dialogue.steps.delete(ASKED_FOR_PIN)
  throw new Failure('promptSoundsLikePin')
}

export function isPlan(question: Question | undefined): boolean {
  return question?.intent?.kind === 'plan-review'
}

/** The answers that this caller has given so far to a batch. */
export function draftOf({ dialogue }: Talk, request: Pending): readonly Answer[] {
  return dialogue.asking?.id === request.id ? dialogue.asking.answers : []
}

/** The question of a batch that this caller is to answer next. */
export function nextQuestion(talk: Talk, request: Pending): Question | undefined {
  return request.kind === 'question' ? request.questions[draftOf(talk, request).length] : undefined
}

/** A tool's arguments as words, without the marks of JSON. */
function argumentWords(talk: Talk, args: Record<string, unknown>): string {
  const plain = (value: unknown) =>
    typeof value === 'string' ? value : JSON.stringify(value).replace(/["{}[\]]/g, ' ')
  const named = Object.entries(args).filter(([key]) => !ABOUT_RIGHTS.includes(key))
  return series(
    talk,
    named.map(([key, value]) => `${key} ${brief(talk.redact(plain(value)), MAX_VALUE_CHARS)}`),
  )
}

type Wish = Pick<Approval, 'toolName' | 'command' | 'reason'>

function wishWords(talk: Talk, name: string, { toolName, command = '', reason = '' }: Wish): Text {
  const outside = ESCALATION.exec(reason)?.[1] === 'danger-full-access'
  if (toolName === 'bash' || toolName === 'pwsh') {
    // The server deletes line breaks, which would join two commands into one that the agent never wrote.
    return words.toRun(name, talk.scope.caller.voice ? command.trim().replace(/\s*\n\s*/g, ' ;\n ') : command, outside)
  }
  const parsed = parseJson(command)
  const args = isRecord(parsed) ? parsed : {}
  const path = FILE_TOOLS.includes(toolName) && (args.file_path ?? args.path)
  return typeof path === 'string'
    ? words.toWrite(name, path, outside)
    : words.toUse(name, toolName, argumentWords(talk, args))
}

function approvalWords(talk: Talk, name: string, wish: Wish): string {
  const why = wish.reason?.replace(ESCALATION, '')
  return talk.say(wishWords(talk, name, wish), why && withStop(talk, talk.say(words.reason(why))))
}

async function questionWords(talk: Talk, { question, detail, options = [], multiSelect }: Question): Promise<string> {
  const choices = options.map(({ label, description }, at) => {
    const parts = [
      labelOf(label),
      isRecommended(label) && talk.say(words.recommended),
      description?.replaceAll('`', ''),
    ]
    return `${at + 1}. ${withStop(talk, series(talk, parts))}`
  })
  const asked = await spoken(talk, detail ? `${question}\n\n${detail}` : question, true)
  return onLines(talk, [talk.say(asked, multiSelect && choices[0] && words.severalAllowed), ...choices])
}

function howToGrant({ scope }: Talk) {
  if (!scope.may({ access: 'approve' })) return words.rejectOnly
  if (!scope.caller.voice) return words.grantOrReject
  return scope.config.approvalPin ? words.pinOrReject : words.noPin
}

/**
 * Reads out an approval, or the next question of a batch. From then on an answer with no id is meant for it.
 * @param justGiven The batch's answers, when this call has changed them.
 */
export async function readRequest(talk: Talk, request: Pending, justGiven?: readonly Answer[]): Promise<Speech> {
  const answers = justGiven ?? draftOf(talk, request)
  const { scope, dialogue } = talk
  const { id, sessionId } = request
  const name = nameOf(talk, await scope.session(sessionId))
  const { batches, approvals } = await talk.invoke('sessions.questions', { id: sessionId })
  const approval = approvals.find(({ batchId }) => batchId === id)
  const { questions = [] } = batches.find(({ batchId }) => batchId === id) ?? {}
  const question = questions[answers.length]
  const common = {
    about: sessionId,
    covers: [id],
    hint: talk.say(words.hint(scope.config.toolMode === 'flat' ? 'dsh_sessions_answers' : 'dsh_questions')),
    onSpoken() {
      dialogue.asking = { id, sessionId, current: dialogue.current, answers }
      if (approval || question?.intent?.kind === 'approval') dialogue.steps.set(ASKED_FOR_PIN, true)
      else dialogue.steps.delete(ASKED_FOR_PIN)
    },
    onHeard() {
      dialogue.pin.heard(id)
      dialogue.leaveForNextCall({ requestRead: id })
    },
  }
  if (approval) return { ...common, text: talk.say(approvalWords(talk, name, approval), howToGrant(talk)) }
  if (!question) return { text: talk.say(words.justClosed(name)) }
  if (isPlan(question))
    return {
      ...common,
      text: talk.say(words.plan(name, await spoken(talk, question.detail ?? '', true)), words.planQuestion),
    }
  const asked = await questionWords(talk, question)
  const text = answers[0]
    ? words.next(answers.length + 1, asked, justGiven ? '' : name)
    : words.first(name, questions.length, asked)
  return { ...common, text: talk.say(text) }
}
