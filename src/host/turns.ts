import { Serial } from '../core/serial.ts'
import { hostLog } from '../messages/host.ts'
import { markOwn, requestIdOf, textOf } from './content.ts'
import type { Agent, LogEvent, PromptPart, UserMessage } from './dsh.ts'
import type { Fold } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { ModelService } from './models.ts'
import type { Mute } from './mute.ts'
import { TrackedTurn } from './tracked.ts'
import type { Prompt, Turn, Undo } from './types.ts'

/** DSH refuses a prompt whose zone is not of this form, such as the `+08:00` that a bare TZ offset gives. */
const NAMED_ZONE = /^(UTC|(?!Etc\/Unknown)[A-Za-z][\w+.-]*(\/[\w+.-]+)+)$/

let zone: { clientTimeZone?: string } | undefined
/** Without a zone, DSH tells the agent to ask about every time that a person mentions. */
function timeZone(): { clientTimeZone?: string } {
  if (zone) return zone
  const clientTimeZone = new Intl.DateTimeFormat().resolvedOptions().timeZone
  zone = NAMED_ZONE.test(clientTimeZone ?? '') ? { clientTimeZone } : {}
  return zone
}

const queueOf = (agent: Agent | undefined) => (agent ? [...agent.inbox.nextStep, ...agent.inbox.nextTurn] : [])

/** Our prompts: sends them in order, follows each to its turn, and takes back those that must not run. */
export class PromptSender {
  readonly #link: Link
  readonly #folds: Folds
  readonly #models: ModelService
  readonly #mute: Mute
  /** By session. */
  readonly #tracked = new Map<string, Set<TrackedTurn>>()
  /** By session, while prompts are on their way to DSH. */
  readonly #sending = new Map<string, Serial>()
  /** Those prompts, by request id. */
  readonly #unsent = new Map<string, { prompt: Prompt; turn: TrackedTurn; handedOver: boolean }>()
  /** Tokens are listened to only while a turn is tracked, so that other agents stream at no cost. */
  #stopListening: Undo | undefined

  constructor(link: Link, folds: Folds, models: ModelService, mute: Mute) {
    this.#link = link
    this.#folds = folds
    this.#models = models
    this.#mute = mute
    folds.changed.add((fold, event) => this.#advance(fold, event))
    folds.unloaded.add(fold => this.#interrupt(fold.header.id))
    // Not only when the agent goes idle: a prompt that comes while the turn winds down wakes it for the whole queue.
    folds.cancelled.add(agent => this.#drop(agent))
    link.on('agent/status', ({ agent, status }) => {
      if (status === 'idle') queueMicrotask(link.guard(() => this.dropParked(agent)))
    })
    // DSH restores the queue of a process that was killed. What we are sending now stays.
    link.on('agent/created', ({ agent }) => this.#drop(agent, requestId => !this.#unsent.has(requestId)))
  }

  async send(prompt: Prompt): Promise<Turn> {
    const { sessionId, requestId, text, mode, images = [], plan, onUpdate } = prompt
    const turn = new TrackedTurn(requestId, onUpdate && this.#link.guard(onUpdate))
    const pictures = images.map(({ mimeType, data }): PromptPart => ({ type: 'image', mediaType: mimeType, data }))
    const content: PromptPart[] = [{ type: 'text', text }, ...pictures]
    const unsent = { prompt, turn, handedOver: false }
    const sending = this.#sending.get(sessionId) ?? new Serial()
    this.#sending.set(sessionId, sending)
    this.#unsent.set(requestId, unsent)
    const sent = sending.run(async () => {
      await this.#models.settled
      if (!this.#unsent.has(requestId)) return
      unsent.handedOver = true
      this.#track(sessionId, turn)
      await this.#link.call('prompt', { sessionId, requestId: markOwn(requestId, plan), mode, content, ...timeZone() })
    })
    const { idle } = sending
    try {
      await sent
      return turn
    } catch (error) {
      this.#forget(sessionId, turn)
      throw error
    } finally {
      this.#unsent.delete(requestId)
      if (sending.idle === idle) this.#sending.delete(sessionId)
    }
  }

  isUnsent(requestId: string): boolean {
    return this.#unsent.has(requestId)
  }

  /** Our prompts that no turn has taken: those in DSH's queue, and then those on their way there. */
  waiting(sessionId: string): { requestId: string; text: string }[] {
    const queued = queueOf(this.#link.get('agents').get(sessionId)).flatMap(message => {
      const requestId = requestIdOf(message)
      return requestId ? { requestId, text: textOf(message.content) } : []
    })
    const arrived = this.#folds.live(sessionId)?.prompts
    const unsent = Array.from(this.#unsent.values(), ({ prompt }) => prompt)
    return [...queued, ...unsent.filter(prompt => prompt.sessionId === sessionId && !arrived?.has(prompt.requestId))]
  }

  /** Takes back a waiting prompt at once, even while DSH is still loading its session. */
  withdraw(sessionId: string, requestId: string): void {
    const agent = this.#link.get('agents').get(sessionId)
    if (agent && this.#drop(agent, id => id === requestId).length > 0) return
    const unsent = this.#unsent.get(requestId)
    this.#unsent.delete(requestId)
    unsent?.turn.abandon('dropped')
    if (unsent?.handedOver) this.#mute.add(requestId)
  }

  /** Left in an idle agent's queue, our prompts would run unasked ahead of the next one. */
  dropParked(agent: Agent): void {
    if (agent.status !== 'idle' || !queueOf(agent).some(requestIdOf)) return
    // A goal's next round wakes the agent by itself. DSH ends a round unrun to let a prompt go first.
    if (this.#link.find('goals')?.get(agent)?.activation !== 'armed') this.#drop(agent)
  }

  close(): void {
    for (const sessionId of this.#tracked.keys()) this.#interrupt(sessionId)
  }

  /** Takes our prompts out of the agent's queue. */
  #drop(agent: Agent, filter: (requestId: string) => boolean = () => true): UserMessage[] {
    const messages = queueOf(agent).filter(message => {
      const requestId = requestIdOf(message)
      return requestId !== undefined && filter(requestId)
    })
    for (const { id } of messages) {
      this.#link
        .call('updateQueue', { sessionId: agent.id, itemId: id, action: { kind: 'remove' } })
        .catch(error => this.#link.warn(hostLog.notWithdrawn, error))
    }
    return messages
  }

  #advance(fold: Fold, event: LogEvent | undefined): void {
    const { id: sessionId } = fold.header
    for (const turn of this.#tracked.get(sessionId) ?? []) {
      const place = fold.prompts.get(turn.id)
      if (turn.advance(place, event)) this.#forget(sessionId, turn)
      if (place !== 'dropped') continue
      // The browser turns a queued prompt into a steering one by removing it and adding it again in the same tick.
      queueMicrotask(() => {
        if (fold.prompts.get(turn.id) !== 'dropped') return
        turn.abandon('dropped')
        this.#forget(sessionId, turn)
      })
    }
  }

  #interrupt(sessionId: string): void {
    for (const turn of this.#tracked.get(sessionId) ?? []) turn.abandon('interrupted')
    this.#untrack(sessionId)
  }

  #track(sessionId: string, turn: TrackedTurn): void {
    this.#tracked.set(sessionId, (this.#tracked.get(sessionId) ?? new Set()).add(turn))
    if (this.#link.closed) return
    this.#stopListening ??= this.#link.on('agent/assistant-stream', ({ agent, frame: { chunk } }) => {
      if (chunk) for (const each of this.#tracked.get(agent.id) ?? []) each.stream(chunk, agent.session.seq - 1)
    })
  }

  #forget(sessionId: string, turn: TrackedTurn): void {
    const turns = this.#tracked.get(sessionId)
    if (turns?.delete(turn) && turns.size === 0) this.#untrack(sessionId)
  }

  #untrack(sessionId: string): void {
    this.#tracked.delete(sessionId)
    if (this.#tracked.size > 0) return
    this.#stopListening?.()
    this.#stopListening = undefined
  }
}
