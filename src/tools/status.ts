import { brief } from '../core/brief.ts'
import type { Text } from '../core/text.ts'
import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { boolean } from '../dshapi/schema.ts'
import type { Pending, SessionRow, TaskResult } from '../host/types.ts'
import { rows } from '../messages/replies/common.ts'
import { background } from '../messages/replies/progress.ts'
import { tool, digest as words } from '../messages/replies/status.ts'
import { NAMED_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { LATE_FAILURES } from './calling/delivery.ts'
import { troubleWords } from './talking/answers.ts'
import { isPlan, nextQuestion, readRequest } from './talking/asking.ts'
import { nameOf, nameWithProject, sessionLine, span } from './talking/describing.ts'
import { backgroundWords, callWords } from './talking/doing.ts'
import { findSession, isImplicit, type Naming } from './talking/find-session.ts'
import { among, listed, onLines } from './talking/lists.ts'
import { type News, wentWrong } from './talking/news.ts'
import { hasNews } from './talking/pointing.ts'
import type { Speech, Talk } from './talking/talk.ts'

type Running = OutputOf<'sessions.tasks'>[number]

/** The digest's rows, one for each session, in the order in which they were first mentioned. */
class Rows {
  readonly bySession = new Map<string, { sentences: Set<string>; toldOnce: number[] }>()
  readonly #talk: Talk

  constructor(talk: Talk) {
    this.#talk = talk
  }

  /** A row's first sentence gets the session's name, and later ones "it". `toldOnce` is a result that this uses up. */
  add(sessionId: string, sentenceAbout: (subject: string) => string, toldOnce?: number): void {
    const talk = this.#talk
    const session = talk.scope.peek(sessionId)
    if (!session) return
    const row = this.bySession.get(sessionId) ?? { sentences: new Set(), toldOnce: [] }
    const named = sentenceAbout(nameWithProject(talk, session))
    if (!row.sentences.has(named)) row.sentences.add(row.sentences.size ? sentenceAbout(talk.say(rows.it)) : named)
    if (toldOnce !== undefined) row.toldOnce.push(toldOnce)
    this.bySession.set(sessionId, row)
  }
}

function waitingWords(talk: Talk, request: Pending, name: string): string {
  return talk.say(isPlan(nextQuestion(talk, request)) ? words.planReady(name) : words.waiting[request.kind](name))
}

/** "Done" is a claim, so it is made only of a task's last answer, with nothing left at work. */
function isDone({ scope }: Talk, { sessionId, taskId, number, left, kind }: TaskResult): boolean {
  const task = scope.task(taskId)
  const nothingLeft = !left.subagents[0] && !left.jobs[0] && !left.goal
  return (
    kind === 'completed' && nothingLeft && task?.results.at(-1)?.number === number && !scope.peek(sessionId)?.running
  )
}

function othersFinished(talk: Talk, results: readonly TaskResult[]): SessionRow[] {
  const ids = new Set(results.flatMap(result => (!wentWrong(result) && isDone(talk, result) ? result.sessionId : [])))
  return [...ids].flatMap(id => talk.scope.peek(id) ?? []).reverse()
}

/** Nothing can be done about these, so they are told once. Another failure stays until it is heard or dismissed. */
function isToldOnce({ kind, error }: TaskResult): boolean {
  return kind === 'interrupted' || error?.code === 'LOG_UNREADABLE'
}

function unheardWords(talk: Talk, result: TaskResult, name: string): string {
  if (result.after === 'reminder') return talk.say(words.reminderAnswered(name))
  return talk.say(isDone(talk, result) ? words.done(name) : words.answered(name))
}

function runningWords(talk: Talk, { startedAt, activity, calls }: Running, name: string): string {
  const state = activity.turn
    ? background.inTurn(name, callWords(talk, calls[0]), span(talk, Date.now() - startedAt))
    : background.notFinished(name)
  return talk.say(state, backgroundWords(talk, activity))
}

/** In the order of what matters most: requests, failures, answers, work under way, and others' failures. */
function gatherRows(talk: Talk, { requests, own, others }: News, running: readonly Running[], lone?: Speech): Rows {
  const all = new Rows(talk)
  for (const request of requests) all.add(request.sessionId, name => lone?.text ?? waitingWords(talk, request, name))
  for (const result of own.filter(wentWrong)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result), isToldOnce(result) ? result.number : undefined)
  }
  const answered = new Map(own.filter(result => !wentWrong(result)).map(result => [result.sessionId, result]))
  for (const result of answered.values()) all.add(result.sessionId, name => unheardWords(talk, result, name))
  for (const result of maybeLost(talk)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result) || talk.say(words.justAnswered(name)))
  }
  for (const task of running) {
    const isWaiting = requests.some(({ sessionId }) => sessionId === task.sessionId)
    const hasEndedSince = !talk.scope.peek(task.sessionId)?.running
    if (!isWaiting && !hasEndedSince) all.add(task.sessionId, name => runningWords(talk, task, name))
  }
  for (const result of others.filter(wentWrong)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result), result.number)
  }
  return all
}

function maybeLost({ scope, fromLastReply }: Talk): TaskResult[] {
  return (fromLastReply.maybeLost?.results ?? []).flatMap(number => scope.result(number) ?? [])
}

async function digest(talk: Talk): Promise<Speech> {
  const { scope, dialogue } = talk
  const { workspacesCount, providers, problems } = await talk.invoke('system.status', {})
  const health = talk.say(...problems, !providers[0] && words.noModel)
  if (!scope.may({ access: 'read', group: 'sessions' }))
    return { text: health || talk.say(words.healthy(workspacesCount)) }

  // In this order, a task that ends meanwhile is among the news and not missing from both.
  const running = await talk.invoke('sessions.tasks', {})
  const news = talk.news()
  const { requests, own, others } = news
  // A lone request is read whole, so that the very next sentence can answer it. A plan is too long for that.
  const [first, second] = requests
  const lone = first && !second && !isPlan(nextQuestion(talk, first)) ? await readRequest(talk, first) : undefined
  const { bySession } = gatherRows(talk, news, running, lone)
  let text = health
  const reads: { result: number; at: number }[] = []
  const tell = (line: string, results: readonly number[] = []) => {
    reads.push(...results.map(result => ({ result, at: text.length })))
    text = onLines(talk, [text, line])
  }
  for (const [at, { sentences, toldOnce }] of [...bySession.values()].entries()) {
    tell((bySession.size > 1 ? `${at + 1}. ` : '') + talk.say(...sentences), toldOnce)
  }
  const lateFailures = dialogue.lateFailures.map(why => talk.say(words.failedLate(brief(talk.say(why), 120))))
  for (const line of lateFailures) tell(line)
  const finished = othersFinished(talk, others)
  const counted = others.flatMap(({ sessionId, number }) => (finished.some(({ id }) => id === sessionId) ? number : []))
  if (finished[0]) tell(talk.say(words.finishedElsewhere(finished.length)), counted)
  if (text === health) tell(talk.say(words.nothing))
  if (!talk.terse) tell(talk.say(words.counts(workspacesCount, scope.sessions().length)))

  const listing = { kind: 'session', lead: words.theseFinished, ...among(finished), idOf: ({ id }: SessionRow) => id }
  return {
    text,
    reads,
    hint: lone?.hint,
    covers: [LATE_FAILURES, ...requests.map(({ id }) => id), ...own.map(({ number }) => number)],
    next: finished[0] && (later => listed(later, { ...listing, lineOf: row => sessionLine(later, row) })),
    onSpoken() {
      if (bySession.size) dialogue.heardList('session', [...bySession.keys()])
      const [onlyNews, another] = new Set([...requests, ...own, ...maybeLost(talk)].map(({ sessionId }) => sessionId))
      if (!another) dialogue.forNextCall = { onlyNews }
      lone?.onSpoken?.()
    },
    onHeard() {
      dialogue.lateFailures.splice(0, lateFailures.length)
      lone?.onHeard?.()
    },
  }
}

function dismissedWords(talk: Talk, results: readonly TaskResult[], hadLateFailures: boolean): Text {
  const sessions = [...new Set(results.map(({ sessionId }) => sessionId))].flatMap(id => talk.scope.peek(id) ?? [])
  if (sessions[1]) return words.dismissedAll(sessions.length)
  if (sessions[0]) return words.dismissed(nameOf(talk, sessions[0]))
  return hadLateFailures ? words.dismissedFailure : words.nothingToDismiss
}

/** With no name it means what the caller has been told of, so that news which has come since is not lost with it. */
async function dismiss(talk: Talk, naming: Naming): Promise<Speech> {
  const { dialogue } = talk
  const named =
    isImplicit(naming.id) && !naming.workspaceId ? undefined : await findSession(talk, naming, hasNews(talk))
  const { own, others } = talk.news()
  const told = own.filter(({ number }) => dialogue.announced.has(number))
  // After a restart nothing counts as told, though the person may well have heard it before.
  const unnamed = told[0] ? told : own
  const meant = named ? [...own, ...others].filter(({ sessionId }) => sessionId === named.id) : unnamed
  const numbers = meant.map(({ number }) => number)
  const lateFailures = named ? 0 : dialogue.lateFailures.length
  return {
    text: talk.say(dismissedWords(talk, meant, lateFailures > 0)),
    covers: [LATE_FAILURES, ...numbers],
    onSpoken() {
      dialogue.markHeard(numbers)
      dialogue.lateFailures.splice(0, lateFailures)
    },
  }
}

export const status = action({
  capabilities: ['system.status', 'sessions.tasks'],
  args: { dismiss: boolean(tool.dismiss), ...NAMED_SESSION },
  run: (talk, args) => (args.dismiss ? dismiss(talk, args) : digest(talk)),
})

export const grouped = {
  dsh_status: {
    description: tool.description,
    does: status,
    unlisted: ['workspaceId'],
    listedAs: { id: { type: 'string', description: tool.dismissWhich } },
  },
} satisfies Record<string, GroupedEntry>

export const flat = { 'system.status': { phrase: tool.phrase, does: status } } satisfies Record<string, FlatEntry>
