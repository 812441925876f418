import { setTimeout as sleep } from 'node:timers/promises'
import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { oneOf } from '../dshapi/schema.ts'
import type { SessionRow, Stopped } from '../host/types.ts'
import { tool } from '../messages/replies/sessions.ts'
import { stopping as words } from '../messages/replies/stopping.ts'
import { TOGETHER_MS, type UnsentPrompt } from '../voice/call-order.ts'
import { CONFIRM, NAMED_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry } from './calling/definition.ts'
import { nameOf, series } from './talking/describing.ts'
import { labels } from './talking/doing.ts'
import { askWhichSession, currentSession, findSession, isImplicit, type Naming } from './talking/find-session.ts'
import { findWorkspace } from './talking/find-workspace.ts'
import { isRunning } from './talking/pointing.ts'
import { type Agreed, Ask, after, type Speech, type Talk } from './talking/talk.ts'

const STOPPED = 'stopped'
const olderJobsNamed = (sessionId: string) => `named the older jobs of ${sessionId}`

/** Keeps prompts that came just before the stop, and have not reached DSH, from being sent. Returns their words. */
function withdrawUnsent({ place }: Talk, which: (prompt: UnsentPrompt) => boolean): string[] {
  const unsent = place.earlierPrompts.filter(prompt => prompt.state === 'waiting' && which(prompt))
  for (const prompt of unsent) prompt.state = 'withdrawn'
  return unsent.map(({ text }) => text)
}

function quoted(talk: Talk, texts: readonly string[]): string {
  const items = texts.map(label => ({ label }))
  return labels(talk, items)
}

function droppedWords(talk: Talk, texts: readonly string[]): string {
  return talk.say(texts[0] !== undefined && words.dropped(quoted(talk, texts)))
}

function stoppedWords(talk: Talk, row: SessionRow, { turn, subagents, jobs, goal, unconfirmed }: Stopped): string {
  const name = nameOf(talk, row)
  if (unconfirmed[0]) return talk.say(words.unconfirmed(name, quoted(talk, unconfirmed)), goal && words.goalPaused)
  if (!turn && !subagents[0] && !jobs[0] && !goal) return ''
  const also = series(talk, [
    subagents[0] && talk.say(words.subagents(labels(talk, subagents))),
    jobs[0] && talk.say(words.jobs(labels(talk, jobs))),
  ])
  return talk.say(also ? words.stoppedWith(name, also) : words.stopped(name), goal && words.goalPaused)
}

function isBare({ id, workspaceId }: Naming): boolean {
  return isImplicit(id) && !workspaceId
}

/** The session that the caller is on, if anything at all is at work there. */
function busyCurrent(talk: Talk): SessionRow | undefined {
  const { scope, place } = talk
  const onItsWay = place.earlierPrompts.findLast(({ state }) => state === 'sending' || state === 'accepted')
  const justPrompted = scope.peek(onItsWay?.sessionId ?? '')
  if (justPrompted) return justPrompted
  const row = currentSession(talk)
  return row && (row.running || scope.openTasks(row.id)[0] || scope.activity(row.id).olderJobs[0]) ? row : undefined
}

/** With no name it is the busy current session, or else the only running task of the caller or of the given project. */
async function sessionToStop(talk: Talk, naming: Naming): Promise<SessionRow | undefined> {
  const { scope, dialogue } = talk
  if (!isImplicit(naming.id)) return findSession(talk, naming, isRunning)
  const workspace = naming.workspaceId ? await findWorkspace(talk, naming.workspaceId) : undefined
  const isThere = ({ workspaceId }: SessionRow) => !workspace || workspaceId === workspace.id
  const current = busyCurrent(talk)
  if (current && isThere(current)) return current
  const running = scope.running().filter(isThere)
  // A stop that comes twice must not go on to end a second task.
  const mayMoveOn = !dialogue.steps.get(STOPPED)
  const [only, another] = workspace ? running : running.filter(({ id }) => scope.worksIn(id))
  const isOtherProject = workspace && currentSession(talk)?.workspaceId !== workspace.id
  if (only && !another && (mayMoveOn || isOtherProject)) return only
  if (running[0]) throw await askWhichSession(talk, words.which, running)
  return undefined
}

/** A stop does not wait for a "switch to the other one" that came with it, so it takes that call's name for itself. */
function namingOf({ place }: Talk, given: Naming): Naming {
  const { turnsTo, prompt } = place.earlierSwitch ?? {}
  return isBare(given) && turnsTo && !prompt ? turnsTo : given
}

async function stopOne(talk: Talk, naming: Naming): Promise<Speech> {
  const { dialogue, place } = talk
  const onlyElsewhere =
    place.earlierPrompts[0] && place.earlierPrompts.every(({ elsewhere, state }) => elsewhere && state === 'waiting')
  const early = isBare(naming) ? withdrawUnsent(talk, () => true) : []
  // A stop right behind a prompt for some other session is about that prompt, not about the current session.
  const row = isBare(naming) && onlyElsewhere ? undefined : await sessionToStop(talk, naming)
  const nothing = naming.workspaceId ? words.nothingRunningThere : words.nothingRunning
  if (!row) return { text: droppedWords(talk, early) || talk.say(nothing) }

  for (const prompt of place.earlierPrompts) prompt.stoppedSessions.add(row.id)
  const unsent = [
    ...early,
    ...withdrawUnsent(talk, ({ sessionId, elsewhere }) => (sessionId ?? (!elsewhere && dialogue.current)) === row.id),
  ]
  if (row.id !== dialogue.lasting.chat) dialogue.focus(row.id)
  dialogue.steps.set(STOPPED, true)
  // Two stops that were sent together are one stop: the second counts only after the first reply has named the jobs.
  const olderJobs = !row.running && dialogue.steps.get(olderJobsNamed(row.id), talk.startedAt)
  const ended = await talk.invoke('sessions.cancel', { id: row.id, olderJobs })
  // With nothing to end, this reply would otherwise be out before its twin has arrived.
  if (ended.olderJobs[0]) await sleep(talk.timeLeft(TOGETHER_MS))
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
  const [unsent] = withdrawUnsent(talk, prompt => prompt === last && isBare(naming))
  if (unsent !== undefined) return { text: droppedWords(talk, [unsent]) }
  await place.turn
  const lastPrompted = isBare(naming) ? scope.peek(dialogue.prompts.values()[0]?.sessionId ?? '') : undefined
  const row = lastPrompted ?? (await findSession(talk, naming, isRunning))
  const { withdrawn } = await talk.invoke('sessions.withdraw', { id: row.id })
  if (withdrawn !== undefined) return { text: droppedWords(talk, [withdrawn]) }
  return { text: talk.say((scope.worksIn(row.id) ? words.alreadyStarted : words.nothingQueued)(nameOf(talk, row))) }
}

function allStoppedWords(
  talk: Talk,
  stopped: OutputOf<'sessions.cancelAll'>['stopped'],
  unsent: string[] = [],
): string {
  const olderJobs = stopped.flatMap(ended => ended.olderJobs)
  return talk.say(
    ...stopped.map(ended => {
      const row = talk.scope.peek(ended.sessionId)
      return row && stoppedWords(talk, row, ended)
    }),
    droppedWords(talk, [...stopped.flatMap(({ dropped }) => dropped), ...unsent]),
    olderJobs[0] && words.olderJobsStay(labels(talk, olderJobs)),
  )
}

/** The caller's own tasks stop at once. Others' stop only after a confirmation. */
async function stopAll(talk: Talk, agreed: Agreed, workspaceId?: string): Promise<Speech> {
  const isThere = ({ sessionId = talk.dialogue.current ?? '' }: UnsentPrompt) =>
    !workspaceId || talk.scope.peek(sessionId)?.workspaceId === workspaceId
  const unsent = withdrawUnsent(talk, isThere)
  talk.dialogue.steps.set(STOPPED, true)
  const own = await talk.invoke('sessions.cancelAll', { workspaceId })
  const ownWords = allStoppedWords(talk, own.stopped, unsent)
  try {
    const others =
      own.othersRunning[0] && (await talk.invoke('sessions.cancelAll', { workspaceId, others: true }, { agreed }))
    const told = talk.say(ownWords, others && allStoppedWords(talk, others.stopped))
    return { text: told || talk.say(workspaceId ? words.nothingRunningThere : words.nothingRunning) }
  } catch (error) {
    if (!(error instanceof Ask)) throw error
    const { awaits } = error.speech
    throw new Ask({ ...after(talk, ownWords, error.speech), awaits: awaits && { ...awaits, orControls: ['stop-all'] } })
  }
}

export const cancel = action({
  capabilities: ['sessions.cancel', 'sessions.withdraw', 'sessions.cancelAll'],
  args: { ...NAMED_SESSION, what: oneOf(['task', 'queued', 'all'], tool.what), confirm: CONFIRM },
  jumpsQueue: () => true,
  async run(talk, { what, confirm, ...given }) {
    // "All" of one session or project must not reach beyond it.
    if (what === 'all' && isImplicit(given.id)) {
      const workspace = given.workspaceId ? await findWorkspace(talk, given.workspaceId) : undefined
      return stopAll(talk, { confirm }, workspace?.id)
    }
    return (what === 'queued' ? withdraw : stopOne)(talk, namingOf(talk, given))
  },
})

export const flat = { 'sessions.cancel': { phrase: tool.cancelPhrase, does: cancel } } satisfies Record<
  string,
  FlatEntry
>
