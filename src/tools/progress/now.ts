import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import { number } from '../../dshapi/schema.ts'
import type { SessionRow } from '../../host/types.ts'
import { background, tool, now as words } from '../../messages/replies/progress.ts'
import { digest } from '../../messages/replies/status.ts'
import { clamp, NAMED_SESSION } from '../calling/arguments.ts'
import { action } from '../calling/definition.ts'
import { troubleWords } from '../talking/answers.ts'
import { ago, nameOf, span } from '../talking/describing.ts'
import { backgroundWords, callWords, hasWords, olderJobsWords, shortCommand, shortened } from '../talking/doing.ts'
import { selectSession } from '../talking/find-session.ts'
import { onLines } from '../talking/lists.ts'
import { inPlay } from '../talking/pointing.ts'
import type { Speech, Talk } from '../talking/talk.ts'

type Progress = OutputOf<'sessions.todos'>

/** For a session whose last task is older than the host's records. */
async function endingInLog(talk: Talk, { id, lastOutcome }: SessionRow) {
  if (lastOutcome === 'completed') return { kind: lastOutcome }
  const { answer, ended } = await talk.invoke('sessions.answer', { id })
  return ended && { kind: ended, error: answer?.error }
}

/** How a session that is not running came to rest. */
async function restingWords(talk: Talk, row: SessionRow, name: string): Promise<string> {
  const result = talk.scope.latestTask(row.id)?.results.findLast(({ kind }) => kind !== 'dropped')
  const last = result ?? (await endingInLog(talk, row))
  if (!last) return talk.say(words.notStarted(name))
  const trouble = troubleWords(talk, name, last)
  if (trouble) return trouble
  if (last.kind === 'max-tokens') return talk.say(words.cutShort(name))
  const isUnheard = talk.news().own.some(({ sessionId }) => sessionId === row.id)
  return talk.say(isUnheard ? digest.done(name) : words.finished(name, ago(talk, result?.at ?? row.updatedAt)))
}

async function stateWords(talk: Talk, row: SessionRow, progress: Progress, closely: boolean): Promise<string> {
  const { activity, calls, taskStartedAt } = progress
  const name = nameOf(talk, row)
  const [request] = talk.scope.pending(row.id)
  if (request) return talk.say(digest.waiting[request.kind](name))
  if (!activity.turn) return row.running ? talk.say(background.notFinished(name)) : restingWords(talk, row, name)
  const [call] = calls
  return talk.say(
    background.inTurn(name, callWords(talk, call), span(talk, Date.now() - (taskStartedAt ?? Date.now()))),
    call?.command && (closely || !hasWords(call)) && words.command(shortCommand(talk, call.command)),
  )
}

/** A list that the agent left behind is said only if it shows unfinished work, and no step of it is "under way". */
function todoWords(talk: Talk, row: SessionRow, { activity, currentTodos: todos }: Progress): string {
  const done = todos.filter(({ status }) => status === 'completed').length
  if (!todos[0] || (!row.running && done === todos.length)) return ''
  const isAtWork = activity.turn && !talk.scope.pending(row.id)[0]
  const step = isAtWork ? todos.find(({ status }) => status === 'in_progress') : undefined
  return talk.say(words.todos(done, todos.length, step && shortened(talk, step.content)))
}

/** What a session is doing, in words. Looking `closely` adds the exact command. */
async function nowIn(talk: Talk, id: string, closely = !talk.terse): Promise<Speech> {
  const progress = await talk.invoke('sessions.todos', { id })
  const { activity, currentTodos } = progress
  const row = await talk.scope.session(id)
  const summary = talk.say(
    await stateWords(talk, row, progress, closely),
    progress.hasOpenGoal && !row.running && words.goalWaits,
    todoWords(talk, row, progress),
    backgroundWords(talk, activity),
    olderJobsWords(talk, activity.olderJobs),
  )
  const eachTodo = talk.terse ? [] : currentTodos.map(({ content, status }) => talk.say(words.todo[status](content)))
  const results = talk.news().own.flatMap(({ sessionId, number }) => (sessionId === id ? number : []))
  return {
    text: onLines(talk, [summary, ...eachTodo]),
    covers: [...results, ...talk.scope.pending(id).map(request => request.id)],
  }
}

export const now = action({
  capabilities: ['sessions.todos'],
  args: NAMED_SESSION,
  run: async (talk, naming) => nowIn(talk, (await selectSession(talk, naming, { fits: inPlay(talk) })).id),
})

export const watch = action({
  capabilities: ['sessions.events'],
  args: { ...NAMED_SESSION, seconds: number(tool.seconds) },
  async run(talk, args) {
    const { id } = await selectSession(talk, args, { fits: inPlay(talk) })
    talk.place.leave()
    const seconds = Math.min(clamp(args.seconds ?? 5, 1, 30), talk.timeLeft() / 1000)
    const seen = await talk.invoke('sessions.events', { id, seconds }, { signal: talk.signal })
    const steps = Number(seen.byType['tool/result'] ?? 0)
    const speech = await nowIn(talk, id, true)
    return { ...speech, text: talk.say(speech.text, steps > 0 && words.watched(seen.windowSeconds, steps)) }
  },
})
