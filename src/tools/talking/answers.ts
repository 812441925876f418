import type { Outcome, SessionRow, TaskResult } from '../../host/types.ts'
import { explain } from '../../messages/failures/index.ts'
import { troubleSentence } from '../../messages/outcomes.ts'
import { rows } from '../../messages/replies/common.ts'
import { answer as words } from '../../messages/replies/history.ts'
import { leadOf, skipsCode } from '../../voice/speech.ts'
import { nameOf, spoken } from './describing.ts'
import { backgroundWords, shortened } from './doing.ts'
import { onLines } from './lists.ts'
import type { Speech, Talk } from './talk.ts'

const READ_WHOLE_CHARS = 300

/** How a turn ended, with the task's record of it if there is one. */
export interface Answer {
  readonly outcome: Pick<Outcome, 'kind' | 'text' | 'error' | 'briefed' | 'seq'>
  readonly result?: TaskResult
  /** Why its words could not be read. */
  readonly unreadable?: unknown
}

export async function loadAnswer({ scope }: Talk, result: TaskResult): Promise<Answer> {
  try {
    return { outcome: await scope.outcome(result), result }
  } catch (unreadable) {
    return { outcome: { ...result, text: '' }, result, unreadable }
  }
}

/** Why a result is no whole answer; empty if it is one. */
export function troubleWords(
  talk: Talk,
  name: string,
  { kind, error, goalEnd }: Pick<TaskResult, 'kind' | 'error' | 'goalEnd'>,
): string {
  if (kind !== 'completed' && kind !== 'max-tokens') return talk.say(troubleSentence(name, { kind, error }))
  if (goalEnd?.phase !== 'blocked') return ''
  if (goalEnd.roundLimit) return talk.say(words.goalOutOfRounds(name, goalEnd.roundLimit))
  return talk.say(words.goalBlocked(name, goalEnd.reason && shortened(talk, goalEnd.reason, 80)))
}

/** The agent was asked to open with the point only where `briefed` says so. Any other answer is read from its start. */
async function leadAndRest(talk: Talk, { text, briefed }: Answer['outcome'], full: boolean) {
  const speech = await spoken(talk, text, full)
  if (full || !briefed || !talk.scope.caller.voice || Math.min(text.length, speech.length) <= READ_WHOLE_CHARS) {
    return { lead: speech, rest: '' }
  }
  const { opening, closingQuestion, restFrom } = leadOf(speech)
  return { lead: talk.say(opening, closingQuestion), rest: speech.slice(restFrom).trim() }
}

async function answerWords(talk: Talk, name: string, { outcome, result, unreadable }: Answer, full: boolean) {
  const { lead, rest } = await leadAndRest(talk, outcome, full)
  const trouble = troubleWords(talk, name, { ...outcome, goalEnd: result?.goalEnd })
  if (unreadable) return { rest, text: talk.say(trouble || words.unreadable(name, explain(unreadable).text)) }
  const verdict =
    trouble ||
    (outcome.kind === 'max-tokens' && words.cutShort(name)) ||
    (result?.goalEnd?.phase === 'complete' && words.goalComplete(name))
  if (verdict) return { rest, text: talk.say(verdict, lead && words.lastWords(lead)) }
  return { rest, text: talk.say(lead ? words.says(name, lead) : words.silent(name)) }
}

/** A session's answers in the order given, and what is still at work in it. What their leads leave out is the next page. */
export async function readAnswers(
  talk: Talk,
  row: SessionRow,
  answers: readonly Answer[],
  full = false,
): Promise<Speech> {
  const parts = await Promise.all(
    answers.map((answer, at) => answerWords(talk, at ? talk.say(rows.thenIt) : nameOf(talk, row), answer, full)),
  )
  const still = backgroundWords(talk, talk.scope.activity(row.id))
  // After a long answer it would come pages too late to keep "done" from being believed.
  const stillFirst = parts.reduce((chars, { text }) => chars + text.length, 0) > READ_WHOLE_CHARS
  let text = stillFirst ? still : ''
  const reads: { result: number; at: number }[] = []
  for (const [at, part] of parts.entries()) {
    const result = answers[at]?.result?.number
    if (result !== undefined) reads.push({ result, at: text.length })
    text = onLines(talk, [text, part.text])
  }
  const rest = onLines(
    talk,
    parts.map(part => part.rest),
  )
  const coded =
    !full && talk.scope.caller.voice ? answers.filter(({ outcome }) => /```|~~~|^ {4}/m.test(outcome.text)) : []
  const skipped = (await Promise.all(coded.map(({ outcome }) => skipsCode(outcome.text)))).includes(true)
  const hint = skipped ? talk.say(words.codeHint) : undefined
  const speech = { text: onLines(talk, [text, !stillFirst && still]), about: row.id, reads }
  if (!rest) return { ...speech, hint }
  const readOn = { text: talk.say(words.rest(rest)), about: row.id, hint }
  return { ...speech, onHeard: () => talk.dialogue.leaveOffAt(reads.at(-1)?.result), next: async () => readOn }
}
