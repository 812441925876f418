import { brief } from '../core/brief.ts'
import { boolean } from '../dshapi/schema.ts'
import type { Pending, SessionRow, TaskResult } from '../host/types.ts'
import { rows } from '../messages/replies/common.ts'
import { background } from '../messages/replies/progress.ts'
import { tool, digest as words } from '../messages/replies/status.ts'
import { WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { LATE_FAILURES } from './calling/delivery.ts'
import { troubleWords } from './talking/answers.ts'
import { isPlan, nextQuestion, readRequest } from './talking/asking.ts'
import { nameOf, nameWithProject, sessionLine, span } from './talking/describing.ts'
import { backgroundWords, callWords } from './talking/doing.ts'
import { findSession, isImplicit, type Naming } from './talking/find-session.ts'
import { among, listed, onLines } from './talking/lists.ts'
import { wentWrong } from './talking/news.ts'
import { hasNews } from './talking/pointing.ts'
import type { Speech, Talk } from './talking/talk.ts'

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

async function gatherRows(talk: Talk, lone: Speech | undefined): Promise<Rows> {
  const { scope } = talk
  const { requests, own, others } = talk.news()
  const all = new Rows(talk)
  for (const request of requests) all.add(request.sessionId, name => lone?.text ?? waitingWords(talk, request, name))
  // Nothing can be done about a crash, so it is told once. Another failure stays until it is heard or dismissed.
  for (const result of own.filter(wentWrong)) {
    all.add(
      result.sessionId,
      name => troubleWords(talk, name, result),
      result.kind === 'interrupted' ? result.number : undefined,
    )
  }
  const answered = new Map(own.filter(result => !wentWrong(result)).map(result => [result.sessionId, result]))
  for (const result of answered.values()) {
    const sentence =
      result.after === 'reminder' ? words.reminderAnswered : isDone(talk, result) ? words.done : words.answered
    all.add(result.sessionId, name => talk.say(sentence(name)))
  }
  for (const result of (talk.fromLastReply.maybeLost?.results ?? []).flatMap(number => scope.result(number) ?? [])) {
    all.add(result.sessionId, name => troubleWords(talk, name, result) || talk.say(words.justAnswered(name)))
  }
  for (const { sessionId, startedAt, activity, calls } of await talk.invoke('sessions.tasks', {})) {
    if (requests.some(request => request.sessionId === sessionId)) continue
    const elapsed = span(talk, Date.now() - startedAt)
    const inTurn = (name: string) => talk.say(background.inTurn(name, callWords(talk, calls[0]), elapsed))
    all.add(sessionId, name =>
      talk.say(activity.turn ? inTurn(name) : background.notFinished(name), backgroundWords(talk, activity)),
    )
  }
  for (const result of others.filter(wentWrong))
    all.add(result.sessionId, name => troubleWords(talk, name, result), result.number)
  return all
}

async function digest(talk: Talk): Promise<Speech> {
  const { scope, dialogue } = talk
  const { workspacesCount, providers, problems } = await talk.invoke('system.status', {})
  const health = talk.say(...problems, !providers[0] && words.noModel)
  if (!scope.may({ access: 'read', group: 'sessions' }))
    return { text: health || talk.say(words.healthy(workspacesCount)) }

  const { requests, own, others } = talk.news()
  // A lone request is read whole, so that the very next sentence can answer it. A plan is too long for that.
  const [first, second] = requests
  const lone = first && !second && !isPlan(nextQuestion(talk, first)) ? await readRequest(talk, first) : undefined
  const { bySession } = await gatherRows(talk, lone)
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
  const counted = others.filter(({ sessionId }) => finished.some(({ id }) => id === sessionId))
  if (finished[0])
    tell(
      talk.say(words.finishedElsewhere(finished.length)),
      counted.map(({ number }) => number),
    )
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
      const [onlyNews, another] = new Set([...requests, ...own].map(({ sessionId }) => sessionId))
      if (!another) dialogue.forNextCall = { onlyNews }
      lone?.onSpoken?.()
    },
    onHeard() {
      dialogue.lateFailures.splice(0, lateFailures.length)
      lone?.onHeard?.()
    },
  }
}

/** With no name it means what the caller has been told of, and never news that has come since. */
async function dismiss(talk: Talk, naming: Naming): Promise<Speech> {
  const { scope, dialogue } = talk
  const named =
    isImplicit(naming.id) && !naming.workspaceId ? undefined : await findSession(talk, naming, hasNews(talk))
  const { own, others } = talk.news()
  const told = own.filter(({ number }) => dialogue.announced.has(number))
  const meant = named ? [...own, ...others].filter(({ sessionId }) => sessionId === named.id) : told[0] ? told : own
  const sessions = [...new Set(meant.map(({ sessionId }) => sessionId))].flatMap(id => scope.peek(id) ?? [])
  const numbers = meant.map(({ number }) => number)
  const [only, another] = sessions
  return {
    text: talk.say(
      !only
        ? words.nothingToDismiss
        : another
          ? words.dismissedAll(sessions.length)
          : words.dismissed(nameOf(talk, only)),
    ),
    covers: [LATE_FAILURES, ...numbers],
    onSpoken() {
      dialogue.markHeard(numbers)
      if (!named) dialogue.lateFailures.length = 0
    },
  }
}

export const status = action({
  capabilities: ['system.status', 'sessions.tasks'],
  args: { dismiss: boolean(tool.dismiss), ...WHICH_SESSION },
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
