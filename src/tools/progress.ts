import { brief } from '../core/brief.ts'
import { isFailure } from '../core/failure.ts'
import { number, string } from '../dshapi/schema.ts'
import type { SessionRow } from '../host/types.ts'
import {
  background,
  now as nowWords,
  output as outputWords,
  queue as queueWords,
  skills as skillWords,
  tool,
  usage as usageWords,
} from '../messages/replies/progress.ts'
import { digest } from '../messages/replies/status.ts'
import { clamp, NAMED_SESSION, WHICH_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { changes } from './changes.ts'
import { troubleWords } from './talking/answers.ts'
import { ago, nameOf, span, spoken } from './talking/describing.ts'
import { backgroundWords, callWords, olderJobsWords, shortened } from './talking/doing.ts'
import { currentSession, isImplicit, selectSession } from './talking/find-session.ts'
import { among, listed, onLines } from './talking/lists.ts'
import { isRunning } from './talking/pointing.ts'
import type { Speech, Talk } from './talking/talk.ts'

const VERDICT_CHARS = 200
const COMMAND_CHARS = 60

/** How a session that is not running came to rest. */
async function restingWords(talk: Talk, row: SessionRow, name: string): Promise<string> {
  const result = talk.scope.latestTask(row.id)?.results.findLast(({ kind }) => kind !== 'dropped')
  const { answer, ended } = await talk.invoke('sessions.answer', { id: row.id })
  const last = result ?? (ended && { kind: ended, error: answer?.error })
  if (!last) return talk.say(nowWords.notStarted(name))
  const isUnheard = talk.news().own.some(({ sessionId }) => sessionId === row.id)
  const when = ago(talk, result?.at ?? row.updatedAt)
  return (
    troubleWords(talk, name, last) ||
    talk.say(
      last.kind === 'max-tokens'
        ? nowWords.cutShort(name)
        : isUnheard
          ? digest.done(name)
          : nowWords.finished(name, when),
    )
  )
}

/** What a session is doing, in words. */
async function nowIn(talk: Talk, { id }: SessionRow): Promise<Speech> {
  const { activity, calls, currentTodos: todos, taskStartedAt } = await talk.invoke('sessions.todos', { id })
  const row = await talk.scope.session(id)
  const name = nameOf(talk, row)
  const [request] = talk.scope.pending(id)
  const [call] = calls
  const elapsed = span(talk, Date.now() - (taskStartedAt ?? Date.now()))
  const state = request
    ? digest.waiting[request.kind](name)
    : activity.turn
      ? background.inTurn(name, callWords(talk, call), elapsed)
      : row.running
        ? background.notFinished(name)
        : await restingWords(talk, row, name)
  const done = todos.filter(({ status }) => status === 'completed').length
  const step = activity.turn && !request ? todos.find(({ status }) => status === 'in_progress') : undefined
  const todoWords =
    todos[0] &&
    (row.running || done < todos.length) &&
    nowWords.todos(done, todos.length, step && shortened(talk, step.content))
  const command = !request && call?.command && nowWords.command(shortened(talk, call.command, COMMAND_CHARS))
  const allTodos = !talk.terse && todos.map(({ content, status }) => talk.say(nowWords.todo[status](content)))
  const text = talk.say(
    state,
    command,
    todoWords,
    backgroundWords(talk, activity),
    olderJobsWords(talk, activity.olderJobs),
  )
  const aboutThis = [...talk.news().own, ...talk.scope.pending(id)].filter(({ sessionId }) => sessionId === id)
  return {
    text: onLines(talk, [text, ...(allTodos || [])]),
    covers: aboutThis.map(item => ('number' in item ? item.number : item.id)),
  }
}

const now = action({
  capabilities: ['sessions.todos'],
  args: NAMED_SESSION,
  run: async (talk, naming) => nowIn(talk, await selectSession(talk, naming, { fits: isRunning })),
})

/** Whole lines from the end, where a test run has its verdict. */
function endOf(output: string): string {
  const end = output.trimEnd().slice(-VERDICT_CHARS).toWellFormed()
  const wasCut = output.trimEnd().length > VERDICT_CHARS
  return wasCut ? end.slice(end.indexOf('\n') + 1) : end
}

/** Output is not Markdown. Indented, it is read as it stands. */
function spokenOutput(talk: Talk, output: string): Promise<string> | string {
  return talk.scope.caller.voice ? spoken(talk, output.replace(/^/gm, '    '), true) : output
}

const output = action({
  capabilities: ['sessions.output'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming)
    const { run } = await talk.invoke('sessions.output', { id: row.id })
    if (!run) return { text: talk.say(outputWords.noCommand(nameOf(talk, row))) }
    const verdict = outputWords[run.state](shortened(talk, run.command, COMMAND_CHARS))
    const whole = run.output === undefined ? undefined : talk.redact(run.output)
    if (!whole?.trim())
      return { text: talk.say(verdict, whole === undefined ? outputWords.notKept : outputWords.empty) }
    const end = talk.scope.caller.voice ? endOf(whole) : whole
    const isAll = end.length >= whole.trimEnd().length
    const readAll = async (later: Talk) => ({
      text: later.say(outputWords.fromStart(await spokenOutput(later, whole), run.truncated)),
    })
    return {
      text: talk.say(verdict, (isAll ? outputWords.all : outputWords.end)(await spokenOutput(talk, end))),
      next: isAll ? undefined : readAll,
    }
  },
})

async function remindersOf(talk: Talk) {
  try {
    return await talk.invoke('sessions.reminders', {})
  } catch (error) {
    // A DSH that cannot list reminders cannot set any either.
    if (isFailure(error, 'needsNewerDsh')) return []
    throw error
  }
}

const queue = action({
  capabilities: ['sessions.queue', 'sessions.reminders'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const isNamed = !isImplicit(naming.id) || naming.workspaceId !== undefined
    const row = isNamed ? await selectSession(talk, naming, { fits: isRunning }) : currentSession(talk)
    const prompts = row ? (await talk.invoke('sessions.queue', { id: row.id })).prompts : []
    const reminders = (await remindersOf(talk)).filter(({ sessionId }) => !isNamed || sessionId === row?.id)
    const lines = [
      ...prompts.map(({ text }) => queueWords.prompt(shortened(talk, text, COMMAND_CHARS))),
      ...reminders.map(({ sessionId, title, dueAt, repeats }) => {
        const elsewhere = sessionId === row?.id ? undefined : talk.scope.peek(sessionId)
        return queueWords.reminder({
          title: shortened(talk, title),
          dueIn: span(talk, dueAt - Date.now()),
          repeats,
          session: elsewhere && nameOf(talk, elsewhere),
        })
      }),
    ]
    if (!lines[0]) return { text: talk.say(queueWords.nothing) }
    return listed(talk, {
      lead: row && prompts[0] ? queueWords.lead(nameOf(talk, row)) : '',
      ...among(lines),
      lineOf: (line, later) => later.say(line),
    })
  },
})

const usage = action({
  capabilities: ['sessions.stats', 'sessions.usage'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming)
    const [stats, { context, balance = [] }] = await Promise.all([
      talk.invoke('sessions.stats', { id: row.id }),
      talk.invoke('sessions.usage', { id: row.id }),
    ])
    const {
      turns,
      steps,
      llmMs,
      toolMs,
      billedInputTokens: input,
      usage: { outputTokens },
    } = stats
    const percentLeft = context && Math.max(0, Math.floor(100 - (100 * context.usedTokens) / context.windowTokens))
    return {
      text: talk.say(
        percentLeft !== undefined && usageWords.contextLeft(percentLeft),
        usageWords.spent(nameOf(talk, row), input + outputTokens, span(talk, llmMs + toolMs)),
        ...balance.map(usageWords.balance),
        balance[0] ? usageWords.noPrices : usageWords.noPricesOrBalance,
        !talk.terse && usageWords.exact({ turns, steps, input, output: outputTokens }),
      ),
    }
  },
})

const skills = action({
  capabilities: ['sessions.skills'],
  args: { ...WHICH_SESSION, search: string(tool.search) },
  async run(talk, args) {
    const row = await selectSession(talk, args)
    const { skills } = await talk.invoke('sessions.skills', { id: row.id, search: args.search })
    if (!skills[0]) return { text: talk.say(skillWords.none(args.search && brief(args.search, 30))) }
    return listed(talk, {
      kind: 'skill',
      lead: skillWords.count(skills.length),
      ...among(skills),
      idOf: ({ name }) => name,
      // A listener who wants to know what one is for asks for it by name.
      lineOf: ({ name, description }, later) =>
        later.terse && !args.search ? name : later.say(skillWords.line(name, brief(description, 80))),
    })
  },
})

const watch = action({
  capabilities: ['sessions.events'],
  args: { ...NAMED_SESSION, seconds: number(tool.seconds) },
  async run(talk, args) {
    const row = await selectSession(talk, args, { fits: isRunning })
    talk.place.leave()
    const seconds = Math.min(clamp(args.seconds ?? 5, 1, 30), talk.timeLeft() / 1000)
    const seen = await talk.invoke('sessions.events', { id: row.id, seconds }, { signal: talk.signal })
    const steps = Number(seen.byType['tool/result'] ?? 0)
    const speech = await nowIn(talk, row)
    return { ...speech, text: talk.say(speech.text, steps > 0 && nowWords.watched(seen.windowSeconds, steps)) }
  },
})

const topics = { now, changes, output, queue, usage }

export const grouped = {
  dsh_session_progress: { description: tool.description, by: 'about', byDefault: 'now', actions: topics },
  dsh_session_skills: { description: tool.skillsDescription, does: skills, unlisted: ['workspaceId'] },
  dsh_session_watch: { description: tool.watchDescription, does: watch, unlisted: ['workspaceId'] },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'sessions.stats': { phrase: tool.phrases.stats, does: usage },
  'sessions.todos': { phrase: tool.phrases.todos, by: 'about', byDefault: 'now', actions: topics },
  'sessions.skills': { phrase: tool.phrases.skills, does: skills },
  'sessions.events': { phrase: tool.phrases.events, does: watch },
} satisfies Record<string, FlatEntry>
