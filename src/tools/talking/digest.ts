// The answer to "any progress?": what waits, failed, finished or runs, across all sessions.
import { brief } from '../../core/brief.ts'
import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import type { Pending, SessionRow, TaskResult } from '../../host/types.ts'
import { rows } from '../../messages/replies/common.ts'
import { background } from '../../messages/replies/progress.ts'
import { digest as words } from '../../messages/replies/status.ts'
import { troubleWords } from './answers.ts'
import { isPlan, nextQuestion, readRequest } from './asking.ts'
import { nameWithProject, sessionLine, span } from './describing.ts'
import { backgroundWords, callWords } from './doing.ts'
import { among, listed, onLines } from './lists.ts'
import { LATE_FAILURES, type News, wentWrong } from './news.ts'
import type { Speech, Talk } from './talk.ts'

/** After more than this, a request that is read whole would come too late, and maybe not on the first page. */
const MAX_CHARS_BEFORE_REQUEST = 200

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

function maybeLost({ scope, fromLastReply }: Talk): TaskResult[] {
  return (fromLastReply.maybeLost?.results ?? []).flatMap(number => scope.result(number) ?? [])
}

/** In the order of what matters most: requests, failures, answers, work under way, and others' failures. */
function gatherRows(talk: Talk, { requests, own, others }: News, running: readonly Running[]): Rows {
  const all = new Rows(talk)
  for (const request of requests) all.add(request.sessionId, name => waitingWords(talk, request, name))
  for (const result of own.filter(wentWrong)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result), isToldOnce(result) ? result.number : undefined)
  }
  const answered = new Map(own.filter(result => !wentWrong(result)).map(result => [result.sessionId, result]))
  for (const result of answered.values()) all.add(result.sessionId, name => unheardWords(talk, result, name))
  for (const result of maybeLost(talk)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result) || talk.say(words.justAnswered(name)))
  }
  for (const task of running) all.add(task.sessionId, name => runningWords(talk, task, name))
  for (const result of others.filter(wentWrong)) {
    all.add(result.sessionId, name => troubleWords(talk, name, result), result.number)
  }
  return all
}

/** The digest's lines after `health`, with the sessions in the order of their numbers. */
function compose(talk: Talk, health: string, news: News, running: readonly Running[]) {
  const { bySession } = gatherRows(talk, news, running)
  let text = health
  const reads: { result: number; at: number }[] = []
  const tell = (line: string, results: readonly number[] = []) => {
    reads.push(...results.map(result => ({ result, at: text.length })))
    text = onLines(talk, [text, line])
  }
  for (const [at, { sentences, toldOnce }] of [...bySession.values()].entries()) {
    tell((bySession.size > 1 ? `${at + 1}. ` : '') + talk.say(...sentences), toldOnce)
  }
  for (const why of talk.dialogue.lateFailures) tell(talk.say(words.failedLate(brief(talk.say(why), 120))))
  const finished = othersFinished(talk, news.others)
  const counted = news.others.filter(({ sessionId }) => finished.some(({ id }) => id === sessionId))
  const numbers = counted.map(({ number }) => number)
  if (finished[0]) tell(talk.say(words.finishedElsewhere(finished.length)), numbers)
  return { text, reads, sessions: [...bySession.keys()], finished }
}

/** A lone request is read whole and last, so that the very next sentence can answer it. A plan is too long for that. */
async function composeWithRequest(talk: Talk, health: string, news: News, running: readonly Running[]) {
  const [request, another] = news.requests
  if (request && !another && !isPlan(nextQuestion(talk, request))) {
    const rest = compose(talk, health, { ...news, requests: [] }, running)
    if (rest.text.length <= MAX_CHARS_BEFORE_REQUEST) return { ...rest, lone: await readRequest(talk, request) }
  }
  return { ...compose(talk, health, news, running), lone: undefined }
}

export async function digest(talk: Talk): Promise<Speech> {
  const { scope, dialogue } = talk
  const { workspacesCount, providers, problems } = await talk.invoke('system.status', {})
  const health = talk.say(...problems, !providers[0] && words.noModel)
  if (!scope.may({ access: 'read', group: 'sessions' }))
    return { text: health || talk.say(words.healthy(workspacesCount)) }

  // In this order, a task that ends meanwhile is among the news and not missing from both.
  const tasks = await talk.invoke('sessions.tasks', {})
  const news = talk.news()
  const { requests, own } = news
  const running = tasks.filter(({ sessionId }) => scope.peek(sessionId)?.running && !scope.pending(sessionId)[0])
  const lateFailures = dialogue.lateFailures.length
  const { text, reads, sessions, finished, lone } = await composeWithRequest(talk, health, news, running)
  const nothing = text === health && !lone && talk.say(words.nothing)
  const counts = !talk.terse && talk.say(words.counts(workspacesCount, scope.sessions().length))
  const listing = { kind: 'session', lead: words.theseFinished, ...among(finished), idOf: ({ id }: SessionRow) => id }
  const listFinished = (later: Talk) => listed(later, { ...listing, lineOf: row => sessionLine(later, row) })
  return {
    text: onLines(talk, [text, nothing, counts, lone?.text]),
    reads,
    hint: lone?.hint,
    covers: [LATE_FAILURES, ...requests.map(({ id }) => id), ...own.map(({ number }) => number)],
    next: finished[0] && listFinished,
    onSpoken() {
      const told = [...sessions, ...(lone ? requests.map(({ sessionId }) => sessionId) : [])]
      if (told[0]) dialogue.heardList('session', [...new Set(told)])
      const withNews = [...requests, ...own, ...maybeLost(talk)].map(({ sessionId }) => sessionId)
      const [onlyNews, another] = new Set(told[0] ? withNews : finished.map(({ id }) => id))
      if (!another) dialogue.leaveForNextCall({ onlyNews })
    },
    onHeard() {
      dialogue.lateFailures.splice(0, lateFailures)
      lone?.onSpoken?.()
      lone?.onHeard?.()
    },
  }
}
