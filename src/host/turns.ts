import { Listeners } from '../core/listeners.ts'
import { Serial } from '../core/serial.ts'
import { markOwn, ownIdOf, textOf } from './content.ts'
import type { Agent, LogEvent, PromptPart, UserMessage } from './dsh.ts'
import { type Fold, outcomeOf } from './fold.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { ModelDesk } from './models.ts'
import { TrackedTurn } from './tracked.ts'
import type { Outcome, Prompt, Turn, Turns, Undo } from './types.ts'

function isForeignPrompt(event: LogEvent): boolean {
  if (event.type !== 'agent/inbox/spliced' || event.data.removedCount) return false
  return event.data.inserted.some(message => message.source.kind === 'user' && !ownIdOf(message))
}

export class TurnTracker implements Turns {
  readonly senders = new Map<string, { requestId: string; caller: string; spoken: boolean }>()
  readonly #link: Link
  readonly #folds: Folds
  readonly #models: ModelDesk
  /** By session. */
  readonly #tracked = new Map<string, Set<TrackedTurn>>()
  /** By session, while prompts are on their way to DSH. */
  readonly #sending = new Map<string, Serial>()
  readonly #foreign = new Listeners<[sessionId: string]>()
  /** Tokens are listened to only while a turn is tracked, so that other agents stream at no cost. */
  #stopListening: Undo | undefined

  constructor(link: Link, folds: Folds, models: ModelDesk) {
    this.#link = link
    this.#folds = folds
    this.#models = models
    folds.changed.add((fold, event) => this.#advance(fold, event))
    folds.unloaded.add(id => this.#interrupt(id))
    // A prompt sent while a turn was being cancelled wakes the agent again in the same tick, and is not parked.
    link.on('agent/status', ({ agent, status }) => {
      if (status === 'idle') queueMicrotask(link.guard(() => this.dropParked(agent)))
    })
    // DSH restores the queue of a process that was killed. What we track is on its way in now, and stays.
    link.on('agent/created', ({ agent }) => {
      const tracked = [...(this.#tracked.get(agent.id) ?? [])]
      this.#drop(agent, message => !tracked.some(turn => turn.id === ownIdOf(message)))
    })
  }

  async start({ sessionId, requestId, text, mode, images = [], onUpdate, from }: Prompt): Promise<Turn> {
    if (from) this.senders.set(markOwn(requestId), { requestId, ...from })
    const turn = new TrackedTurn(markOwn(requestId), onUpdate && this.#link.guard(onUpdate))
    const pictures = images.map(({ mimeType, data }): PromptPart => ({ type: 'image', mediaType: mimeType, data }))
    const content: PromptPart[] = [{ type: 'text', text }, ...pictures]
    const sending = this.#sending.get(sessionId) ?? new Serial()
    this.#sending.set(sessionId, sending)
    const sent = sending.run(async () => {
      await this.#models.settled
      this.#track(sessionId, turn)
      await this.#link.call('prompt', { sessionId, requestId: turn.id, mode, content })
    })
    const { idle } = sending
    try {
      await sent
      return turn
    } catch (error) {
      this.#forget(sessionId, turn)
      throw error
    } finally {
      if (sending.idle === idle) this.#sending.delete(sessionId)
    }
  }

  async cancel(sessionId: string): Promise<{ wasRunning: boolean; dropped: readonly string[] }> {
    // "Stop" also covers a prompt that is still waiting for its session to load.
    await this.#sending.get(sessionId)?.idle
    const agent = this.#link.get('agents').get(sessionId)
    if (!agent) return { wasRunning: false, dropped: [] }
    const wasRunning = agent.status === 'running'
    const dropped = this.#drop(agent)
    await this.#link.call('cancel', { sessionId })
    return { wasRunning, dropped }
  }

  async find(sessionId: string, requestId: string): Promise<Turn | undefined> {
    await this.#sending.get(sessionId)?.idle
    const fold = await this.#folds.get(sessionId)
    const turn = new TrackedTurn(markOwn(requestId))
    const fate = fold.fates.get(turn.id)
    if (!fate) return undefined
    if (turn.advance(fate)) return turn
    // Nothing runs in a session that is not loaded, and its queue loses our prompts when it is.
    if (fate !== 'dropped' && this.#folds.live(sessionId)) this.#track(sessionId, turn)
    else turn.abandon(turn.started ? 'interrupted' : 'dropped')
    return turn
  }

  async latest(sessionId: string): Promise<Outcome | undefined> {
    const { openTurn, lastTurn } = await this.#folds.get(sessionId)
    const turn = this.#folds.live(sessionId) ? lastTurn : (openTurn ?? lastTurn)
    return turn && outcomeOf(turn)
  }

  /** Resolves once no prompt of ours is running in the session, which may be at once. */
  ended(sessionId: string): Promise<unknown> {
    const running = [...(this.#tracked.get(sessionId) ?? [])].filter(turn => turn.started)
    return Promise.all(running.map(turn => turn.done))
  }

  onForeignPrompt(listener: (sessionId: string) => void): Undo {
    return this.#foreign.add(this.#link.guard(listener))
  }

  /** Left in an idle agent's queue, our prompts would run unasked ahead of the next one. */
  dropParked(agent: Agent): void {
    if (agent.status === 'idle') this.#drop(agent)
  }

  close(): void {
    for (const sessionId of this.#tracked.keys()) this.#interrupt(sessionId)
  }

  /** Takes our prompts out of the agent's queue, and returns their texts. */
  #drop({ id: sessionId, inbox }: Agent, filter: (message: UserMessage) => boolean = () => true): string[] {
    const messages = [...inbox.nextStep, ...inbox.nextTurn].filter(message => ownIdOf(message) && filter(message))
    for (const { id } of messages) {
      this.#link.call('updateQueue', { sessionId, itemId: id, action: { kind: 'remove' } }).catch(error => {
        const zh = '有一条排队的指令没能撤回，它会在下一条指令之前运行'
        this.#link.warn({ zh, en: 'A queued prompt could not be withdrawn and will run before the next one' }, error)
      })
    }
    return messages.map(({ content }) => textOf(content))
  }

  #advance(fold: Fold, event: LogEvent | undefined): void {
    const { id: sessionId, origin } = fold.header
    if (event && origin !== 'subagent' && isForeignPrompt(event)) this.#foreign.emit(sessionId)
    for (const turn of this.#tracked.get(sessionId) ?? []) {
      const fate = fold.fates.get(turn.id)
      if (turn.advance(fate, event)) this.#forget(sessionId, turn)
      if (fate !== 'dropped') continue
      // The browser turns a queued prompt into a steering one by removing it and adding it again in the same tick.
      queueMicrotask(() => {
        if (fold.fates.get(turn.id) !== 'dropped') return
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
