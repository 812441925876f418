import { errorResult, MAX_RESULT_BYTES, type Reply, textResult } from '../core/tool.ts'
import type { Bookmark, Limits } from '../voice/reader.ts'
import { clauseOf, MISHAPS, newsOf } from './news.ts'
import type { Speech, Talk } from './talk.ts'

const WRAPPER_BYTES = Buffer.byteLength(JSON.stringify(errorResult('')))

function limitsOf({ scope }: Talk, failed: boolean): Limits {
  const { toolMode, maxVoiceChars } = scope.config
  const tool = toolMode === 'flat' ? 'dsh_sessions_history' : 'dsh_session_history'
  const readable = scope.may({ access: 'read', group: 'sessions' })
  const moreNote = readable ? `\n（未完，继续念用 ${tool} page=next）` : '\n（后面的略）'
  if (!scope.caller.voice) return { maxChars: Infinity, maxBytes: Infinity, moreNote }
  // A failure carries its text twice.
  return {
    maxChars: maxVoiceChars,
    maxBytes: Math.floor((MAX_RESULT_BYTES - WRAPPER_BYTES) / (failed ? 2 : 1)),
    moreNote,
  }
}

/** Secrets go before the text is cut, since half of one would no longer be recognised. */
function withoutSecrets({ redact }: Talk, speech: Speech): Speech {
  const { next } = speech
  return {
    ...speech,
    text: redact(speech.text),
    asides: speech.asides?.map(redact),
    next: next && (async later => withoutSecrets(later, await next(later))),
  }
}

/** One page as a tool result. The dialogue moves on only if the page reaches the caller. */
export function deliver(talk: Talk, said: Speech | Bookmark<Talk>): Reply {
  const { dialogue } = talk
  const bookmark = 'speech' in said ? said : { speech: withoutSecrets(talk, said), from: 0 }
  const { failed = false, covers = [] }: Speech = bookmark.speech
  const news = newsOf(talk)
  const fresh = news.filter(({ id }) => !dialogue.announced.has(id) && !covers.includes(id))
  const untold = dialogue.mishaps[0] && !covers.includes(MISHAPS)
  const clause = clauseOf(fresh) || (untold ? '另外，之前有操作没有成功，可以问进展。' : '')
  const page = talk.reader.page(bookmark, limitsOf(talk, failed), talk.redact(clause))
  return {
    result: failed ? errorResult(page.text) : textResult(page.text),
    onSent() {
      page.onSent()
      const told = news.filter(item => page.withClause || !fresh.includes(item))
      dialogue.announced = new Set(told.map(({ id }) => id))
    },
  }
}
