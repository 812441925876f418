import { isSpeaker } from '../../core/caller.ts'
import { errorResult, MAX_RESULT_BYTES, type Reply, textResult } from '../../core/tool.ts'
import { paging } from '../../messages/replies/common.ts'
import { clause } from '../../messages/replies/status.ts'
import type { Notifier } from '../../notify/types.ts'
import type { Bookmark, PageFrame } from '../../voice/reader.ts'
import { nameOf } from '../talking/describing.ts'
import { LATE_FAILURES, type News, wentWrong } from '../talking/news.ts'
import type { Said, Speech, Talk } from '../talking/talk.ts'

const WRAPPER_BYTES = Buffer.byteLength(JSON.stringify(errorResult('')))
/** Xiaozhi tells us nothing when a person interrupts or hangs up, and after this long they may have. */
const SURELY_HEARD_MS = 2000

function frameOf(talk: Talk, { text, failure, hint }: Speech): PageFrame {
  const { scope } = talk
  const { toolMode, maxVoiceChars } = scope.config
  const tool = toolMode === 'flat' ? 'dsh_sessions_history' : 'dsh_session_history'
  const asks = /[?？]$/.test(text) || hint !== undefined
  const offerAtEnd = talk.say(asks && paging.offerAfterQuestion)
  const more = scope.may({ access: 'read', group: 'sessions' })
    ? { offer: talk.say(paging.offer), offerAtEnd, hint: talk.say(paging.hint(tool)) }
    : { offer: talk.say(paging.restLeftOut) }
  const words = {
    more,
    readingOn: talk.say(paging.readingOn),
    hintLine: (hints: string) => talk.say(paging.hintLine(hints)),
  }
  if (!scope.caller.voice) return { ...words, maxChars: Infinity, maxBytes: Infinity }
  // A failure carries its text twice.
  const maxBytes = Math.floor((MAX_RESULT_BYTES - WRAPPER_BYTES) / (failure ? 2 : 1))
  return { ...words, maxChars: maxVoiceChars, maxBytes }
}

/** Secrets go before the text is cut, since half of one would no longer be recognised. */
function withoutSecrets(talk: Talk, speech: Speech): Speech {
  const { next } = speech
  return {
    ...speech,
    text: talk.redact(speech.text),
    next: next && (async later => withoutSecrets(later, await next(later))),
  }
}

/** One sentence about what has happened since the caller was last told, and is not in this reply. */
function closingClause(talk: Talk, { requests, own }: Omit<News, 'others'>, { covers, about }: Speech): string {
  const sessions = new Set([...requests, ...own].map(({ sessionId }) => sessionId))
  const [sessionId] = sessions
  const row = sessionId && talk.scope.peek(sessionId)
  if (!row) return talk.dialogue.lateFailures[0] && !covers?.includes(LATE_FAILURES) ? talk.say(clause.lateFailure) : ''
  if (sessions.size > 1) return talk.say(clause.several(sessions.size))
  const name = nameOf(talk, row)
  if (requests[0]) return talk.say(clause[requests[0].kind](name))
  if (own.some(wentWrong)) return talk.say(clause.failed(name))
  return talk.say(sessionId === about ? clause.answeredToo : clause.answered(name))
}

/** One page as a tool result. The dialogue moves on only if the page reaches the caller. */
export function deliver(
  talk: Talk,
  said: Said,
  notices: Pick<Notifier, 'told'>,
): Required<Pick<Reply, 'onSent'>> & Reply {
  const { dialogue } = talk
  const bookmark: Bookmark<Talk> = 'speech' in said ? said : { speech: withoutSecrets(talk, said), from: 0 }
  const { failure, about, noClause, isList, covers = [], reads = [] }: Speech = bookmark.speech
  const { requests, own } = talk.news()
  const isFresh = (id: number | string) =>
    !dialogue.announced.has(id) && !covers.includes(id) && !reads.some(({ result }) => result === id)
  const fresh = { requests: requests.filter(({ id }) => isFresh(id)), own: own.filter(({ number }) => isFresh(number)) }
  const page = talk.reader.page(
    bookmark,
    frameOf(talk, bookmark.speech),
    noClause ? '' : talk.redact(closingClause(talk, fresh, bookmark.speech)),
  )
  const isLast = page.to === bookmark.speech.text.length
  return {
    result: failure ? errorResult(page.text) : textResult(page.text),
    problem: failure && { outcome: 'failed', text: failure },
    onSent() {
      const waiting = [...requests.map(({ id }) => id), ...own.map(({ number }) => number)]
      dialogue.announced = new Set(waiting.filter(id => page.withClause || !isFresh(id)))
      const results = reads.filter(({ at }) => at < page.to || isLast).map(({ result }) => result)
      if (about && isLast) {
        // Having heard this to its end, the caller may not mean something older by "read on".
        if (!bookmark.follows) talk.reader.setPlaceAside()
        dialogue.leaveOffAt(undefined)
      } else if (about && results[0] !== undefined) dialogue.leaveOffAt(results.at(-1))
      const { asking } = dialogue
      if (asking && !covers.includes(asking.id) && (isList || /[?？]/.test(page.text)))
        dialogue.asking = { ...asking, overtaken: true }
      page.onSent()
      if (page.asksToReadOn) dialogue.leaveForNextCall({ offeredAt: performance.now() })
      // A program that polls has not told the person, who still needs the notice.
      if (isSpeaker(talk.scope.caller)) notices.told({ results, requests: covers.filter(id => typeof id === 'string') })
      if (results[0] === undefined) return
      dialogue.markHeard(results)
      const now = performance.now()
      if (now - talk.startedAt <= SURELY_HEARD_MS) return
      const alsoLate = dialogue.forNextCall.maybeLost?.results ?? []
      dialogue.leaveForNextCall({ maybeLost: { results: [...alsoLate, ...results], at: now } })
    },
  }
}
