import { brief, startOf } from '../../core/brief.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { Message, Outcome, SessionRow } from '../../host/types.ts'
import type { Args } from '../arguments.ts'
import { after } from '../asking.ts'
import { outcomeWords } from '../outcome.ts'
import { currentSession, findSession, isImplicit, sessionOf } from '../refer.ts'
import type { AnyAction, Speech, Talk } from '../talk.ts'
import { spoken } from '../words.ts'

const BRIEF_CHARS = 40
// Reading plain words as Markdown would double the time of the whole call.
const MARKED_UP = /[`*_#|~<>[\\/&-]|\p{Extended_Pictographic}/u

function lastUnheard({ scope, dialogue }: Talk) {
  return dialogue.tasks.findLast(({ sessionId, end }) => end && scope.peek(sessionId))
}

/** With no name, it is the current session, unless the last thing asked was a chat or there is no current one. */
async function meant(talk: Talk, said: string | undefined): Promise<SessionRow> {
  const { scope, dialogue } = talk
  if (!isImplicit(said)) return sessionOf(talk, said)
  const chat = dialogue.chat && dialogue.tasks.at(-1)?.sessionId === dialogue.chat && scope.peek(dialogue.chat)
  if (chat) return chat
  return sessionOf(talk, currentSession(talk) ? undefined : lastUnheard(talk)?.sessionId)
}

/** The latest answer, then any earlier ones that this caller has not heard. Hearing it all clears them. */
async function answers(talk: Talk, row: SessionRow): Promise<Speech & { readonly told: readonly Outcome[] }> {
  const { scope, dialogue, tracker } = talk
  const tasks = dialogue.tasks.filter(({ sessionId, end }) => sessionId === row.id && end).reverse()
  const latest = await scope.host.turns.latest(row.id)
  const told = latest ? [latest] : []
  const name = nameOf(row)
  const parts = [row.running ? `${name}还在运行。${latest ? '上一轮它' : '还没有回答。'}` : name]
  if (latest) parts.push(await outcomeWords(talk, latest))
  else if (!row.running) parts.push('还没有回答。')
  for (const task of tasks) {
    const outcome = await (await tracker.turnOf(task))?.done
    if (outcome && outcome.seq >= 0 && told.some(({ seq }) => seq === outcome.seq)) continue
    if (outcome) told.push(outcome)
    parts.push(
      `\n还有一条你没听过的，它${outcome ? await outcomeWords(talk, outcome) : `${task.end?.trouble ?? '的回答找不到了'}。`}`,
    )
  }
  return {
    text: parts.join(''),
    about: row.id,
    told,
    covers: tasks.map(({ requestId }) => requestId),
    onHeard: () => dialogue.drop(task => tasks.includes(task)),
  }
}

async function transcript(talk: Talk, row: SessionRow, { maxMessages, beforeSeq, throughSeq }: Args): Promise<Speech> {
  const ranged = beforeSeq !== undefined || throughSeq !== undefined
  const count = Math.ceil(maxMessages ?? Math.max(4, talk.scope.config.listLimit))
  const page = await talk.invoke('sessions.history', { id: row.id, maxMessages: count, beforeSeq, throughSeq })
  const lead = ranged ? { text: nameOf(row), told: [] } : await answers(talk, row)
  const last = page.messages.findLast(({ role }) => role === 'assistant')
  const earlier = page.messages.filter(message => message !== last || last.content !== lead.told[0]?.text).reverse()
  if (!earlier[0]) return ranged ? { text: `${lead.text}在那之前没有消息。` } : lead
  const line = ({ role }: Message, words: string) => `${role === 'user' ? '你' : '它'}说：${words}`

  // Unless they were asked for, earlier messages only fill the room that the answer leaves.
  if (!ranged && !maxMessages && talk.scope.caller.voice) {
    const asides = earlier.map(async (message, at) => {
      const start = startOf(message.content, 4 * BRIEF_CHARS)
      const words = brief(MARKED_UP.test(start) ? await spoken(talk, start) : start, BRIEF_CHARS)
      return (at ? '' : '之前的对话，由近到远：') + line(message, words)
    })
    return { ...lead, asides: await Promise.all(asides) }
  }
  const lines = await Promise.all(earlier.map(async message => line(message, await spoken(talk, message.content))))
  const older = { maxMessages: count, beforeSeq: page.messages[0]?.seq }
  return {
    ...lead,
    text: [`${lead.text}${ranged ? '' : '\n'}之前的对话，由近到远：`, ...lines].join('\n'),
    asides: page.hasMore ? [`更早的消息在 beforeSeq=${older.beforeSeq}。`] : [],
    next: page.hasMore ? later => transcript(later, row, older) : undefined,
  }
}

async function readOn(talk: Talk, said: string | undefined) {
  const { scope, reader } = talk
  const about = reader.unfinished?.about
  // A garbled name must not stand in the way of reading on.
  const named = about && !isImplicit(said) ? await findSession(talk, said).catch(() => undefined) : undefined
  if (named && named.id !== about) return transcript(talk, await sessionOf(talk, named.id), {})
  const bookmark = await reader.next(talk)
  if (bookmark) return bookmark
  // A restart loses the place in an answer, and not the answer.
  const unheard = lastUnheard(talk)
  if (!unheard) return { text: '没有念到一半的内容，都已经念完了。' }
  return after(
    '没有念到一半的内容。这是还没听完的回答，从头念：',
    await answers(talk, await scope.session(unheard.sessionId)),
  )
}

export const history: AnyAction = async (talk, args) => {
  if (args.page === 'next') return readOn(talk, args.id)
  if (args.page === 'again') return talk.reader.again() ?? { text: '还没有说过什么，没有可以重复的。' }
  return transcript(talk, await meant(talk, args.id), args)
}
