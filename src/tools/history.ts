import { boolean, number, oneOf } from '../dshapi/schema.ts'
import type { SessionRow } from '../host/types.ts'
import { tool, history as words } from '../messages/replies/history.ts'
import { WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { type Answer, loadAnswer, readAnswers } from './talking/answers.ts'
import { readRequest } from './talking/asking.ts'
import { nameOf, spoken } from './talking/describing.ts'
import { currentSession, isImplicit, type Naming, selectSession } from './talking/find-session.ts'
import { onLines } from './talking/lists.ts'
import { hasNews } from './talking/pointing.ts'
import { after, type Said, type Speech, type Talk } from './talking/talk.ts'

/** Turning messages into speech takes time, so a long transcript is prepared this many at a time. */
const MESSAGES_AT_ONCE = 50

interface Range {
  readonly maxMessages?: number
  readonly beforeSeq?: number
  readonly throughSeq?: number
}

/** With no name it is the current session, unless a chat's answer waits or there is no current one. */
async function meant(talk: Talk, naming: Naming): Promise<SessionRow> {
  const { scope, dialogue } = talk
  if (!isImplicit(naming.id) || naming.workspaceId) return selectSession(talk, naming, { fits: hasNews(talk) })
  const { chat } = dialogue.lasting
  const chatRow = chat && dialogue.prompts.values()[0]?.sessionId === chat ? scope.peek(chat) : undefined
  const { own } = talk.news()
  if (chatRow && own.some(({ sessionId }) => sessionId === chat)) return chatRow
  return selectSession(talk, {
    id: talk.fromLastReply.onlyNews ?? (currentSession(talk) ? undefined : own.at(-1)?.sessionId),
  })
}

/** The session's last turn that ended, or the stop or crash that came after it. */
async function latestAnswer(talk: Talk, { id }: SessionRow): Promise<Answer | undefined> {
  const { answer: outcome } = await talk.invoke('sessions.answer', { id })
  const result = talk.scope.latestTask(id)?.results.findLast(({ kind }) => kind !== 'dropped')
  if (!result || (outcome && result.seq >= 0 && result.seq < outcome.seq)) return outcome && { outcome }
  return {
    result,
    outcome: { ...outcome, kind: result.kind, error: result.error, seq: result.seq, text: outcome?.text ?? '' },
  }
}

/** What an open turn has said so far. The answer before it is one page away. */
async function soFar(talk: Talk, row: SessionRow, full: boolean): Promise<Speech> {
  const [request] = talk.scope.pending(row.id)
  if (request) return readRequest(talk, request)
  const [last] = (await talk.invoke('sessions.history', { id: row.id, maxMessages: 1 })).messages
  const earlier = await latestAnswer(talk, row)
  const isNew = last?.role === 'assistant' && last.seq > (earlier?.outcome.seq ?? -1)
  const name = nameOf(talk, row)
  return {
    text: talk.say(
      isNew ? words.soFar(name, await spoken(talk, last.content, full)) : words.nothingSoFar(name),
      earlier && words.thereIsEarlier,
    ),
    about: row.id,
    next: earlier && (async later => after(later, words.turnBefore, await readAnswers(later, row, [earlier], full))),
  }
}

/** The answers that this caller has not heard, oldest first, or else the latest one. */
async function answers(talk: Talk, row: SessionRow, full = false): Promise<Speech> {
  const { own, others } = talk.news()
  const inSession = ({ sessionId }: { sessionId: string }) => sessionId === row.id
  const unheard = await Promise.all(own.filter(inSession).map(result => loadAnswer(talk, result)))
  const { turn } = talk.scope.activity(row.id)
  if (turn && !unheard[0]) return soFar(talk, row, full)

  const latest = unheard.some(({ unreadable }) => unreadable) ? undefined : await latestAnswer(talk, row)
  const isAmongUnheard = unheard.some(
    ({ result }) => result === latest?.result || (result?.seq ?? -1) >= (latest?.outcome.seq ?? 0),
  )
  const all = latest && !isAmongUnheard && !turn ? [...unheard, latest] : unheard
  if (!all[0]) return { text: talk.say(words.noAnswer(nameOf(talk, row))), about: row.id }
  const speech = await readAnswers(talk, row, all, full)
  const reads = [...others.filter(inSession).map(({ number }) => ({ result: number, at: 0 })), ...(speech.reads ?? [])]
  return after(talk, turn && words.atWorkAgain, { ...speech, reads })
}

/** Earlier messages, newest first. `skip` is an answer that has just been read. */
async function transcript(talk: Talk, row: SessionRow, range: Range, skip?: string): Promise<Speech> {
  const wanted = Math.ceil(range.maxMessages ?? Math.max(4, talk.scope.config.listLimit))
  const maxMessages = Math.min(wanted, talk.scope.caller.voice ? MESSAGES_AT_ONCE : 10 * MESSAGES_AT_ONCE)
  const { messages, hasMore } = await talk.invoke('sessions.history', { ...range, id: row.id, maxMessages })
  const lines = []
  for (const [at, { role, content }] of messages.toReversed().entries()) {
    if (at > 0 || content !== skip) lines.push(talk.say(words.said[role](await spoken(talk, content))))
  }
  const older = { maxMessages: wanted, beforeSeq: messages[0]?.seq }
  return {
    text: lines[0] ? onLines(talk, [talk.say(words.earlier), ...lines]) : '',
    about: row.id,
    hint: hasMore && !talk.terse ? `beforeSeq=${older.beforeSeq}` : undefined,
    next: hasMore ? later => transcript(later, row, older) : undefined,
  }
}

async function read(talk: Talk, row: SessionRow, range: Range, full?: boolean): Promise<Speech> {
  if (range.beforeSeq !== undefined || range.throughSeq !== undefined) {
    const earlier = await transcript(talk, row, range)
    return earlier.text ? earlier : { text: talk.say(words.nothingEarlier(nameOf(talk, row))) }
  }
  // A reader of Markdown has always been given the last few messages too.
  if (talk.scope.caller.voice && (range.maxMessages ?? 1) <= 1) return answers(talk, row, full)
  const latest = await answers(talk, row, true)
  const earlier = await transcript(talk, row, range, (await latestAnswer(talk, row))?.outcome.text)
  return { ...latest, ...earlier, text: onLines(talk, [latest.text, earlier.text]) }
}

/** What a later answer cut short is offered, and not read unasked. */
function nothingToReadOn(talk: Talk): Speech {
  const earlier = talk.reader.takeAside()
  return earlier
    ? { text: talk.say(words.earlierUnfinished), next: earlier }
    : { text: talk.say(words.nothingToReadOn) }
}

async function readOn(talk: Talk, naming: Naming): Promise<Said> {
  const { scope, reader, dialogue } = talk
  const { about }: Partial<Speech> = reader.unfinished ?? {}
  const named = about && naming.id && (await talk.sessionNames.match(naming.id, id => scope.peek(id) !== undefined))
  // Only a name that is clearly another session's stands in the way of reading on. A garbled one does not.
  if (named && named.kind === 'one' && named.id !== about)
    return answers(talk, await selectSession(talk, { id: named.id }))
  const bookmark = await reader.next(talk)
  if (bookmark) return bookmark
  // A restart loses the place in an answer, and not the answer.
  const { halfHeard } = dialogue.lasting
  const result = (halfHeard === undefined ? undefined : scope.result(halfHeard)) ?? talk.news().own[0]
  if (!result) return nothingToReadOn(talk)
  const row = await scope.session(result.sessionId)
  return after(talk, words.fromTheTop, await readAnswers(talk, row, [await loadAnswer(talk, result)]))
}

export const history = action({
  capabilities: ['sessions.history', 'sessions.answer'],
  args: {
    ...WHICH_SESSION,
    page: oneOf(['next', 'again'], tool.page),
    full: boolean(tool.full),
    maxMessages: number(tool.maxMessages),
    beforeSeq: number(tool.beforeSeq),
    throughSeq: number(tool.throughSeq),
  },
  async run(talk, { page, full, id, workspaceId, ...range }) {
    if (page === 'next') return readOn(talk, { id })
    if (page === 'again') return talk.reader.again() ?? { text: talk.say(words.nothingToRepeat) }
    return read(talk, await meant(talk, { id, workspaceId }), range, full)
  },
})

export const grouped = {
  dsh_session_history: { description: tool.description, does: history, unlisted: ['throughSeq', 'workspaceId'] },
} satisfies Record<string, GroupedEntry>

export const flat = { 'sessions.history': { phrase: tool.phrase, does: history } } satisfies Record<string, FlatEntry>
