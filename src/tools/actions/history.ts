import { nameOf } from '../../dshapi/shapes.ts'
import type { Message, Outcome, SessionRow } from '../../host/types.ts'
import type { Args } from '../arguments.ts'
import { outcomeWords } from '../outcome.ts'
import { currentSession, isImplicit, sessionOf } from '../refer.ts'
import type { AnyAction, Speech, Talk } from '../talk.ts'
import { brief, spoken } from '../words.ts'

const BRIEF_CHARS = 40

async function turnPage(talk: Talk, page: 'next' | 'again') {
  if (page === 'again') return talk.reader.again() ?? { text: '还没有说过什么，没有可以重复的。' }
  return (await talk.reader.next(talk)) ?? { text: '已经念完了，后面没有内容。' }
}

/** With no current session, "what did it say" means the one answer that is waiting. */
function meant(talk: Talk, said: string | undefined): string | undefined {
  if (!isImplicit(said) || currentSession(talk)) return said
  return talk.dialogue.tasks.findLast(({ sessionId, end }) => end && talk.scope.peek(sessionId))?.sessionId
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
  const line = async ({ role, content }: Message) =>
    `${role === 'user' ? '你' : '它'}说：${await spoken(talk, content)}`

  // Unless they were asked for, earlier messages only fill the room that the answer leaves.
  if (!ranged && !maxMessages && talk.scope.caller.voice) {
    const lines = await Promise.all(
      earlier.map(message => line({ ...message, content: message.content.slice(0, 400) })),
    )
    return {
      ...lead,
      asides: lines.map((text, at) => `${at ? '' : '之前的对话，由近到远：'}${brief(text, BRIEF_CHARS)}`),
    }
  }
  const lines = await Promise.all(earlier.map(line))
  const older = { maxMessages: count, beforeSeq: page.messages[0]?.seq }
  return {
    ...lead,
    text: [`${lead.text}${ranged ? '' : '\n'}之前的对话，由近到远：`, ...lines].join('\n'),
    asides: page.hasMore ? [`更早的消息在 beforeSeq=${older.beforeSeq}。`] : [],
    next: page.hasMore ? later => transcript(later, row, older) : undefined,
  }
}

export const history: AnyAction = async (talk, args) =>
  args.page ? turnPage(talk, args.page) : transcript(talk, await sessionOf(talk, meant(talk, args.id)), args)
