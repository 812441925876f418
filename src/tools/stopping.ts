import { oneOf } from '../dshapi/schema.ts'
import type { SessionRow, Stopped } from '../host/types.ts'
import { tool } from '../messages/replies/sessions.ts'
import { stopping as words } from '../messages/replies/stopping.ts'
import type { UnsentPrompt } from '../voice/call-order.ts'
import { CONFIRM, NAMED_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry } from './calling/definition.ts'
import { nameOf, series } from './talking/describing.ts'
import { labels } from './talking/doing.ts'
import { askWhichSession, currentSession, findSession, isImplicit, type Naming } from './talking/find-session.ts'
import { isRunning } from './talking/pointing.ts'
import { type Agreed, Ask, after, type Speech, type Talk } from './talking/talk.ts'

const olderJobsNamed = (sessionId: string) => `named the older jobs of ${sessionId}`

/** Keeps prompts that came just before the stop, and have not reached DSH, from being sent. Returns their words. */
function withdrawUnsent({ place }: Talk, which: (prompt: UnsentPrompt) => boolean): string[] {
  const unsent = place.earlierPrompts.filter(prompt => prompt.state === 'waiting' && which(prompt))
  for (const prompt of unsent) prompt.state = 'withdrawn'
  return unsent.map(({ text }) => text)
}

function droppedWords(talk: Talk, texts: readonly string[]): string {
  return talk.say(
    texts[0] !== undefined &&
      words.dropped(
        labels(
          talk,
          texts.map(label => ({ label })),
        ),
      ),
  )
}

function stoppedWords(talk: Talk, row: SessionRow, { turn, subagents, jobs, goal, unconfirmed }: Stopped): string {
  const name = nameOf(talk, row)
  if (unconfirmed[0])
    return talk.say(
      words.unconfirmed(
        name,
        labels(
          talk,
          unconfirmed.map(label => ({ label })),
        ),
      ),
      goal && words.goalPaused,
    )
  if (!turn && !subagents[0] && !jobs[0] && !goal) return ''
  const also = series(talk, [
    subagents[0] && talk.say(words.subagents(labels(talk, subagents))),
    jobs[0] && talk.say(words.jobs(labels(talk, jobs))),
  ])
  return talk.say(also ? words.stoppedWith(name, also) : words.stopped(name), goal && words.goalPaused)
}

/** A bare "stop" means the current session or, when nothing at all is at work there, this caller's only running task. */
async function sessionToStop(talk: Talk, naming: Naming): Promise<SessionRow | undefined> {
  const { scope, dialogue } = talk
  const current = currentSession(talk)
  if (!isImplicit(naming.id)) return findSession(talk, naming, isRunning)
  const justPrompted = talk.place.earlierPrompts.findLast(({ state }) => state === 'sent')?.sessionId
  const meant = scope.peek(justPrompted ?? '') ?? current
  const atWork =
    meant && (meant.running || justPrompted || scope.hasOpenTask(meant.id) || scope.activity(meant.id).olderJobs[0])
  if (naming.workspaceId) {
    const there = await findSession(talk, naming, isRunning)
    const running = scope.running().filter(({ workspaceId }) => workspaceId === there.workspaceId)
    if ((there.id === meant?.id && atWork) || !running[0]) return there
    if (!running[1]) return running[0]
    throw await askWhichSession(talk, words.which, running)
  }
  if (atWork) return meant
  const running = scope.running()
  const own = running.filter(({ id }) => scope.worksIn(id))
  if (own[0] && !own[1] && !dialogue.steps.get('stopped')) return own[0]
  if (running[0]) throw await askWhichSession(talk, words.which, running)
  return undefined
}

async function stopOne(talk: Talk, naming: Naming): Promise<Speech> {
  const { dialogue, place } = talk
  const isBare = isImplicit(naming.id) && !naming.workspaceId
  const onlyElsewhere =
    place.earlierPrompts[0] && place.earlierPrompts.every(({ elsewhere, state }) => elsewhere && state === 'waiting')
  const early = isBare ? withdrawUnsent(talk, () => true) : []
  // A stop right behind a prompt for some other session is about that prompt, not about the current session.
  const row = isBare && onlyElsewhere ? undefined : await sessionToStop(talk, naming)
  if (!row) return { text: droppedWords(talk, early) || talk.say(words.nothingRunning) }

  for (const prompt of place.earlierPrompts) prompt.stoppedSessions.add(row.id)
  const unsent = [
    ...early,
    ...withdrawUnsent(talk, ({ sessionId, elsewhere }) => (sessionId ?? (!elsewhere && dialogue.current)) === row.id),
  ]
  dialogue.focus(row.id)
  dialogue.steps.set('stopped', true)
  // Two stops that were sent together are one stop: the second counts only after the first reply has named the jobs.
  const olderJobs = !row.running && dialogue.steps.get(olderJobsNamed(row.id), talk.startedAt)
  const ended = await talk.invoke('sessions.cancel', { id: row.id, olderJobs })
  const dropped = droppedWords(talk, [...ended.dropped, ...unsent])
  const stopped = stoppedWords(talk, row, ended) || (!dropped && words.notRunning(nameOf(talk, row)))
  return {
    text: talk.say(stopped, dropped, ended.olderJobs[0] && words.olderJobsLeft(labels(talk, ended.olderJobs))),
    onSpoken: () => ended.olderJobs[0] && dialogue.steps.set(olderJobsNamed(row.id), true),
  }
}

async function withdraw(talk: Talk, naming: Naming): Promise<Speech> {
  const { scope, dialogue, place } = talk
  const last = place.earlierPrompts.at(-1)
  const [unsent] = withdrawUnsent(talk, prompt => prompt === last)
  if (unsent !== undefined) return { text: droppedWords(talk, [unsent]) }
  await place.turn
  const lastPrompted =
    isImplicit(naming.id) && !naming.workspaceId ? scope.peek(dialogue.prompts.values()[0]?.sessionId ?? '') : undefined
  const row = lastPrompted ?? (await findSession(talk, naming, isRunning))
  const { withdrawn } = await talk.invoke('sessions.withdraw', { id: row.id })
  if (withdrawn !== undefined) return { text: droppedWords(talk, [withdrawn]) }
  return {
    text: talk.say(row.running ? words.alreadyStarted(nameOf(talk, row)) : words.nothingQueued(nameOf(talk, row))),
  }
}

async function stopAll(talk: Talk, agreed: Agreed): Promise<Speech> {
  const unsent = withdrawUnsent(talk, () => true)
  const told = (stopped: readonly (Stopped & { sessionId: string })[], alsoDropped: string[] = []) =>
    talk.say(
      ...stopped.map(ended => {
        const row = talk.scope.peek(ended.sessionId)
        return row && stoppedWords(talk, row, ended)
      }),
      droppedWords(talk, [...stopped.flatMap(({ dropped }) => dropped), ...alsoDropped]),
      stopped.some(({ olderJobs }) => olderJobs[0]) &&
        words.olderJobsStay(
          labels(
            talk,
            stopped.flatMap(({ olderJobs }) => olderJobs),
          ),
        ),
    )
  talk.dialogue.steps.set('stopped', true)
  const own = await talk.invoke('sessions.cancelAll', {})
  const ownWords = told(own.stopped, unsent)
  if (!own.othersRunning[0]) return { text: ownWords || talk.say(words.nothingRunning) }
  try {
    return {
      text: talk.say(ownWords, told((await talk.invoke('sessions.cancelAll', { others: true }, { agreed })).stopped)),
    }
  } catch (error) {
    throw error instanceof Ask ? new Ask(after(talk, ownWords, error.speech)) : error
  }
}

export const cancel = action({
  capabilities: ['sessions.cancel', 'sessions.withdraw', 'sessions.cancelAll'],
  args: { ...NAMED_SESSION, what: oneOf(['task', 'queued', 'all'], tool.what), confirm: CONFIRM },
  jumpsQueue: () => true,
  async run(talk, { what, confirm, ...naming }) {
    if (what === 'queued') return withdraw(talk, naming)
    // "All" of one session or project is that one stop, and must not reach beyond it.
    return what === 'all' && isImplicit(naming.id) && !naming.workspaceId
      ? stopAll(talk, { confirm })
      : stopOne(talk, naming)
  },
})

export const flat = { 'sessions.cancel': { phrase: tool.cancelPhrase, does: cancel } } satisfies Record<
  string,
  FlatEntry
>
