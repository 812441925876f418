import { hash } from 'node:crypto'
import { LATE, within } from '../../core/deadline.ts'
import { Failure } from '../../core/failure.ts'
import type { Text } from '../../core/text.ts'
import type { Channel } from '../../dshapi/capability.ts'
import type { Outcome, SessionRow, TaskResult, Turn } from '../../host/types.ts'
import { taskFailed } from '../../messages/outcomes.ts'
import { submitted as words } from '../../messages/replies/say.ts'
import type { SentPrompt } from '../../voice/dialogue.ts'
import { withoutClosingMarks } from '../../voice/prompt-shapes.ts'
import { REPEAT_MS } from '../../voice/recent.ts'
import { isGoAhead } from '../../voice/understand/index.ts'
import { loadAnswer, readAnswers } from './answers.ts'
import { readRequest, refusePin } from './asking.ts'
import { nameOf, projectOf, spoken } from './describing.ts'
import { shortened } from './doing.ts'
import { wentWrong } from './news.ts'
import { after, type Speech, type Talk } from './talk.ts'

/** For this long, the same prompt may come from a person who never heard its late answer. */
const LOST_ANSWER_MS = 30_000
const TOOL_CHECK_MS = 200
const READ_BACK_CHARS = { zh: 40, en: 120 }

/** Where a prompt goes: an existing session, or a new one in the named workspace (empty if none was named). */
export type Target = { readonly row: SessionRow } | { readonly row?: never; readonly startedIn: string }

export interface Conversation {
  readonly text: string
  readonly target: Target
  readonly steer?: boolean
  readonly plan?: boolean
  /** What goes with the words, such as images. A repeat has the same. */
  readonly attached?: unknown
  /** Runs unless the prompt is a repeat. It passes the channel on to the capability that prompts. */
  send(channel: Pick<Channel, 'beforeSend' | 'onTurn'>): Promise<{ sessionId: string; requestId: string }>
  /** How long after the call began to stop waiting, and how long once the task has shown that it is a long one. */
  readonly waitMs: number
  readonly longTaskWaitMs: number
  /** What to read of an answer. */
  shape?<T extends Pick<Outcome, 'kind' | 'text'>>(outcome: T): T
}

function resultOf({ scope }: Talk, { requestId, sentAfter }: SentPrompt): TaskResult | undefined {
  return scope.taskOfPrompt(requestId)?.results.find(({ number }) => number > sentAfter)
}

/** Whether the same words again are a repeat of this prompt, and not a wish to run it once more. */
function stillCounts(talk: Talk, sent: SentPrompt): boolean {
  const { scope, dialogue } = talk
  const task = scope.taskOfPrompt(sent.requestId)
  const result = resultOf(talk, sent)
  if (!result) return task !== undefined && task.state !== 'settled'
  // Any other prompt since, from here or from the browser, may have changed what the answer would be.
  if (dialogue.prompts.values()[0] !== sent || scope.latestTask(sent.sessionId)?.id !== task?.id) return false
  const { maybeLost } = talk.fromLastReply
  if (maybeLost?.results.includes(result.number)) return performance.now() - maybeLost.at <= LOST_ANSWER_MS
  const isUnheard = talk.news().own.some(({ number }) => number === result.number)
  // A caller who has been told of a failure means to try again.
  const triesAgain = wentWrong(result) && (dialogue.announced.has(result.number) || result.kind !== 'error')
  return isUnheard && !triesAgain && Date.now() - result.at <= REPEAT_MS
}

function repeated(talk: Talk, { text, target }: Conversation, digest: string): SentPrompt | undefined {
  if (isGoAhead(text)) return undefined
  const sameTarget = (sent: SentPrompt) =>
    target.row ? sent.sessionId === target.row.id : sent.startedIn === target.startedIn
  return talk.dialogue.prompts
    .values()
    .find(sent => sent.hash === digest && sameTarget(sent) && stillCounts(talk, sent))
}

/** False once a stop has come for this call's prompt. */
export function isStillWanted({ place }: Talk): boolean {
  const { prompt } = place.call
  return !prompt || (prompt.state !== 'withdrawn' && !prompt.stoppedSessions.has(prompt.sessionId ?? ''))
}

export function checkStillWanted(talk: Talk): void {
  if (!isStillWanted(talk)) throw new Failure('promptWithdrawn')
}

async function submit(talk: Talk, conversation: Conversation, digest: string): Promise<SentPrompt> {
  const { scope, dialogue } = talk
  const { prompt } = talk.place.call
  const { target, steer, plan } = conversation
  let turn: Turn | undefined
  let wasBusy = false
  let sentAfter = 0
  const { sessionId, requestId } = await conversation.send({
    beforeSend(sessionId) {
      if (prompt) prompt.sessionId = sessionId
      checkStillWanted(talk)
      if (prompt) prompt.state = 'sending'
      talk.notices.hold(sessionId)
      talk.news()
      sentAfter = dialogue.lasting.seen
      // The turn of a prompt that came just before this one may not have opened yet.
      wasBusy = scope.activity(sessionId).turn || scope.openTasks(sessionId).some(({ state }) => state === 'queued')
    },
    onTurn(accepted) {
      turn = accepted
    },
  })
  if (prompt) prompt.state = 'accepted'
  const whenBusy = steer ? 'joined' : 'queued'
  const how = wasBusy ? whenBusy : 'started'
  const usedTool = () => (turn?.soFar().toolCalls.length ?? 0) > 0
  const startedIn = target.row ? undefined : target.startedIn
  const sent = { sessionId, requestId, hash: digest, startedIn, sentAfter, how, plan, usedTool } as const
  dialogue.prompts.set(sessionId, sent)
  return sent
}

/** Resolves when the prompt has a result, its session asks something, or the time is up. */
async function waitForNews(talk: Talk, sent: SentPrompt, { waitMs, longTaskWaitMs }: Conversation): Promise<void> {
  const hasNews = () => Boolean(resultOf(talk, sent) ?? talk.scope.pending(sent.sessionId)[0])
  if (hasNews() || waitMs === 0) return
  const came = Promise.withResolvers<void>()
  const undo = talk.scope.onTaskEvent(({ task }) => task.sessionId === sent.sessionId && hasNews() && came.resolve())
  const stillWaits = async (ms: number) =>
    (await within(came.promise, ms, talk.signal)) === LATE && !talk.signal.aborted
  try {
    // Loads the Markdown reader while the agent works, so that the answer need not wait for it.
    await spoken(talk, '.')
    let waits = await stillWaits(talk.timeLeft(Math.min(waitMs, longTaskWaitMs)))
    while (waits && sent.how === 'started' && !sent.usedTool() && talk.timeLeft(waitMs) > 0) {
      waits = await stillWaits(Math.min(TOOL_CHECK_MS, talk.timeLeft(waitMs)))
    }
  } finally {
    undo()
  }
}

function isQueued({ scope }: Talk, { how, sessionId, requestId }: SentPrompt): boolean {
  const task = scope.taskOfPrompt(requestId)
  if (task?.state !== 'queued') return false
  // A prompt that the browser had left waiting since a stop goes first, once ours has woken the agent.
  const overtaken = scope.openTasks(sessionId).some(other => other.typed && other.startedAt >= task.startedAt)
  return how === 'queued' || overtaken
}

/** The prompt is read back, so that a mishearing is caught while it can still be withdrawn. */
function submitted(talk: Talk, row: SessionRow, sent: SentPrompt, text: string): Text {
  const readBack = talk.say(words.readBack(shortened(talk, text, READ_BACK_CHARS[talk.scope.language])))
  if (sent.startedIn !== undefined) return words.startedNew(readBack, projectOf(talk, row))
  if (sent.how === 'joined') return words.joined(readBack, nameOf(talk, row))
  return (isQueued(talk, sent) ? words.queued : words.started)(readBack, nameOf(talk, row))
}

/** Sends a prompt, or joins its earlier copy, and says what came of it in the time that a listener will wait. */
export async function converse(talk: Talk, conversation: Conversation): Promise<Speech> {
  const { scope } = talk
  refusePin(talk, conversation.text)
  const digest = hash('sha256', JSON.stringify([withoutClosingMarks(conversation.text), conversation.attached]))
  const first = repeated(talk, conversation, digest)
  const sent = first ?? (await submit(talk, conversation, digest))
  const hadEnded = first && resultOf(talk, first)
  if (first) talk.notices.hold(sent.sessionId)
  if (first && sent.sessionId !== talk.dialogue.lasting.chat) talk.dialogue.focus(sent.sessionId)
  talk.place.leave()
  await waitForNews(talk, sent, conversation)

  const row = await scope.session(sent.sessionId)
  const isNew = sent.startedIn !== undefined && sent.sessionId !== talk.dialogue.lasting.chat
  const asRepeat = hadEnded ? words.nothingRan : words.joinedFirst
  const lead = first ? asRepeat : isNew && words.newTaskIn(projectOf(talk, row))
  const result = resultOf(talk, sent)
  if (result) {
    const answer = await loadAnswer(talk, result)
    const speech = await readAnswers(talk, row, [
      { ...answer, outcome: conversation.shape?.(answer.outcome) ?? answer.outcome },
    ])
    const noticeFollows = (result.left.subagents[0] ?? result.left.goal) && talk.notices.canDeliver()
    return after(talk, lead, {
      ...speech,
      text: talk.say(speech.text, noticeFollows && words.noticeFollows),
      failure: result.kind === 'error' ? taskFailed({ ...result, kind: 'error' }, row.title) : undefined,
    })
  }
  const [request] = scope.pending(row.id)
  if (request && scope.may({ access: 'read', group: 'sessions' }))
    return after(talk, lead, await readRequest(talk, request))
  const state = first
    ? words.notSentTwice(nameOf(talk, row), isQueued(talk, sent))
    : submitted(talk, row, sent, conversation.text)
  const { plan, steer } = conversation
  const isOtherwise = first && ((plan && !first.plan) || (steer && isQueued(talk, first)))
  const manner = isOtherwise ? words.notChanged : plan && words.planFirst
  return {
    text: talk.say(state, manner, talk.notices.canDeliver() && words.noticeFollows),
    hint: talk.say(words.doNotRepeat),
  }
}
