import { setTimeout as sleep } from 'node:timers/promises'
import type { LiveConfig } from '../../config/index.ts'
import { identityOf, isSpeaker } from '../../core/caller.ts'
import { LATE, within } from '../../core/deadline.ts'
import { Failure } from '../../core/failure.ts'
import { grantOf } from '../../core/gate.ts'
import type { Log } from '../../core/log.ts'
import type { Language, Text } from '../../core/text.ts'
import type { Arguments, Call, Reply } from '../../core/tool.ts'
import { type LocalInvoker, needOf } from '../../dshapi/invoker.ts'
import type { Scope } from '../../dshapi/scope.ts'
import type { Tasks, Undo } from '../../host/types.ts'
import { explain } from '../../messages/failures/index.ts'
import { waiting } from '../../messages/replies/common.ts'
import type { Notifier } from '../../notify/types.ts'
import { type Place, TOGETHER_MS } from '../../voice/call-order.ts'
import type { Dialogue } from '../../voice/dialogue.ts'
import type { NameIndex } from '../../voice/names/index.ts'
import { withoutClosingMarks } from '../../voice/prompt-shapes.ts'
import { gatherNews } from '../talking/news.ts'
import { Ask, after, type Said, type Sentence, type Talk } from '../talking/talk.ts'
import { readArguments } from './arguments.ts'
import { confirming } from './confirming.ts'
import { type Action, chooseAction, type ToolDefinition } from './definition.ts'
import { deliver } from './delivery.ts'
import { type CallIntent, intentOf } from './intent.ts'
import { runAction } from './running.ts'

// Waits end this much before the deadline, and anything else is given up a little later, so the reply is still in time.
const WAIT_MARGIN_MS = 250
const REPLY_MARGIN_MS = 100
/** The capabilities on the way of a prompt, which keep track of its state themselves. */
const SEND_PROMPT = /^(conversation\.|sessions\.create$)/
const PROGRESS_MS = 2000
/** A reply that has not been written by then never will be. */
const SENDING_MS = 1000

export interface Services {
  readonly config: LiveConfig
  readonly invoker: LocalInvoker
  readonly tasks: Tasks
  readonly notices: Notifier
  readonly sessionNames: NameIndex
  readonly log: Log
}

function joined(sentences: readonly Sentence[], language: Language): string {
  let all = ''
  for (const sentence of sentences) {
    if (!sentence) continue
    if (all && language === 'en') all += ' '
    all += typeof sentence === 'string' ? sentence : sentence[language]
  }
  return all
}

/** A connection keeps its caller, so this is worked out again only after a save. */
const knownRights = new WeakMap<Scope['caller'], { config: Scope['config']; rights: string }>()

function rightsOf({ config, caller }: Scope): string {
  const known = knownRights.get(caller)
  if (known?.config === config) return known.rights
  const rights = JSON.stringify([grantOf(config, caller), config.disabledGroups, config.allowWriteTools])
  knownRights.set(caller, { config, rights })
  return rights
}

/** One call of one tool, from its arrival to its reply. */
export class ToolCall {
  readonly #services: Services
  readonly #call: Call
  readonly #quietMs: number
  readonly #startedAt = performance.now()
  readonly #allowedMs: number
  readonly #notes: { readonly sentence: Text; readonly onSpoken?: () => void }[] = []
  readonly #heldNotices: Undo[] = []
  /** A call that runs out of time before its first write is given up, so that "nothing was done" stays true. */
  #state: 'reading' | 'writing' | 'given up' = 'reading'

  constructor(services: Services, call: Call, quietMs: number) {
    const { replyWithinMs, promptTimeoutMs } = services.config.current
    this.#services = services
    this.#call = call
    this.#quietMs = quietMs
    this.#allowedMs = call.caller.voice ? replyWithinMs : promptTimeoutMs
  }

  timeLeft(capMs = this.#allowedMs, marginMs = WAIT_MARGIN_MS): number {
    return Math.max(0, this.#startedAt + Math.min(capMs, this.#allowedMs - marginMs) - performance.now())
  }

  async answer(tool: ToolDefinition, given: Arguments, dialogue: Dialogue<Talk>): Promise<Reply> {
    const { config, invoker } = this.#services
    const { caller, onProgress } = this.#call
    const { action, rest } = chooseAction(tool, given)
    const intent = intentOf(action, rest, caller)
    // Before the first await, while calls are still in the order in which they came.
    const place = dialogue.order.join(intent)
    const scope = await invoker.scope(caller).catch(error => {
      place.leave()
      throw error
    })
    const talk = this.#talk(tool.name, scope, dialogue, place)
    const progress = onProgress && setInterval(() => onProgress(talk.say(waiting.progress)), PROGRESS_MS)
    try {
      const work = this.#runInTurn(talk, action, rest, intent).finally(place.leave)
      return this.#reply(talk, await this.#inTime(talk, work, action.patienceMs))
    } catch (error) {
      // Otherwise "say that again" would repeat the reply before, which may claim a success.
      talk.reader.keepForAgain({ text: config.redact(talk.say(explain(error).text)) })
      throw error
    } finally {
      clearInterval(progress)
      if (this.#heldNotices[0]) setTimeout(() => this.#releaseNotices(), SENDING_MS).unref()
    }
  }

  #reply(talk: Talk, said: Said): Reply {
    const notes = talk.say(...this.#notes.map(({ sentence }) => sentence))
    const reply = deliver(talk, 'speech' in said ? said : after(talk, notes, said), this.#services.notices)
    const onSent = () => {
      reply.onSent()
      for (const { onSpoken } of this.#notes) onSpoken?.()
      this.#releaseNotices()
    }
    return { ...reply, onSent }
  }

  #releaseNotices(): void {
    for (const release of this.#heldNotices.splice(0)) release()
  }

  async #runInTurn(talk: Talk, action: Action, given: Arguments, intent: CallIntent): Promise<Said> {
    const { scope, place, dialogue } = talk
    const need = needOf(action.capabilities[0])
    const isWrite = need.access !== 'read'
    if (place.turn && !intent.jumpsQueue) await place.turn
    const currentBefore = dialogue.current
    try {
      scope.demand(need)
      const args = await readArguments(action, intent.args, isWrite ? given : undefined)
      if (this.#state === 'given up') throw new Failure('outOfTime')
      // "Start a new session and run the tests" must not run them in the old one when the first half fails.
      if (isWrite && intent.usesCurrent && place.earlierSwitch?.missedSession) throw new Failure('earlierCallFailed')
      // Nor may "switch to read-only and look at it" look with the right to write.
      if (intent.prompt && place.earlierChanges.some(({ failed }) => failed)) throw new Failure('earlierChangeFailed')
      return await runAction(talk, action, args)
    } catch (error) {
      place.call.missedSession = dialogue.current === currentBefore
      place.call.failed = true
      // It keeps its place until a prompt that was sent with it has arrived.
      if (intent.changesSession) await sleep(this.timeLeft(TOGETHER_MS))
      throw error
    }
  }

  async #inTime(talk: Talk, work: Promise<Said>, patienceMs = Infinity): Promise<Said> {
    const capMs = talk.scope.caller.voice ? patienceMs : Infinity
    const said = await within(work, this.timeLeft(capMs, REPLY_MARGIN_MS)).catch(error => {
      if (error instanceof Ask) return error.speech
      throw error
    })
    if (said !== LATE) return said
    if (this.#state !== 'writing') {
      this.#state = 'given up'
      throw new Failure('outOfTime')
    }
    work.catch(error => {
      const why = error instanceof Ask ? waiting.neededAnswer : explain(error).text
      this.#services.log.add('error', why, { device: talk.scope.caller.id || talk.scope.caller.kind, tool: talk.tool })
      talk.dialogue.failedLate(why)
    })
    const state = talk.place.call.prompt?.state
    return {
      text: talk.say(state === 'sending' || state === 'accepted' ? waiting.prompt[state] : waiting.stillWorking),
    }
  }

  #talk(tool: string, scope: Scope, dialogue: Dialogue<Talk>, place: Place): Talk {
    const { config, invoker, tasks, notices, sessionNames } = this.#services
    const { caller, signal } = this.#call
    const { language } = scope
    const fromLastReply = dialogue.forNextCall
    dialogue.forNextCall = {}
    const talk: Talk = {
      tool,
      request: place.call.prompt ? `${tool} ${withoutClosingMarks(place.call.prompt.text)}` : tool,
      scope,
      dialogue,
      place,
      sessionNames,
      signal,
      fromLastReply,
      reader: dialogue.readerFor(rightsOf(scope)),
      startedAt: this.#startedAt,
      terse: caller.voice && scope.config.toolMode === 'grouped',
      notices: {
        canDeliver: () => isSpeaker(caller) && notices.canDeliver(),
        hold: sessionId => void this.#heldNotices.push(notices.hold(sessionId)),
      },
      say: (...sentences) => joined(sentences, language),
      note: (sentence, onSpoken) => void this.#notes.push({ sentence, onSpoken }),
      redact: text => config.redactContent(text),
      news: () => gatherNews(tasks, scope, dialogue, identityOf(caller)),
      timeLeft: capMs => this.timeLeft(capMs),
      invoke: async (id, input, { agreed, ...channel } = {}) => {
        if (needOf(id).access !== 'read') {
          if (this.#state === 'given up') throw new Failure('outOfTime')
          // A prompt's words may turn out to be an answer or a yes. Once they take effect, no stop can withdraw them.
          if (place.call.prompt?.state === 'withdrawn' && id !== 'sessions.cancel') throw new Failure('promptWithdrawn')
          if (place.call.prompt?.state === 'waiting' && !SEND_PROMPT.test(id)) place.call.prompt.state = 'used'
          this.#state = 'writing'
        }
        const confirm = agreed && confirming(talk, { capability: id, agreed, quietMs: this.#quietMs })
        return invoker.invoke(id, input, caller, { ...channel, confirm })
      },
    }
    return talk
  }
}
