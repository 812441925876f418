import { addUsage, resultOf } from './content.ts'
import type { Chunk, LogEvent } from './dsh.ts'
import { outcomeOf, type PromptPlace, type TurnState } from './fold.ts'
import type { Outcome, Turn, TurnUpdate } from './types.ts'

const NOTHING_SAID = { text: '', toolCalls: [] }

/** One prompt, followed from the queue to the end of the turn that takes it. */
export class TrackedTurn implements Turn {
  /** The request id. */
  readonly id: string
  readonly done: Promise<Outcome>
  readonly #resolve: (outcome: Outcome) => void
  readonly #onUpdate: ((update: TurnUpdate) => void) | undefined
  #turn: TurnState | undefined
  /** What the model has streamed of a message that is not logged yet. */
  #draft = { delta: '', reasoning: '' }

  constructor(id: string, onUpdate?: (update: TurnUpdate) => void) {
    const { promise, resolve } = Promise.withResolvers<Outcome>()
    this.id = id
    this.done = promise
    this.#resolve = resolve
    this.#onUpdate = onUpdate
  }

  get started(): boolean {
    return this.#turn !== undefined
  }

  soFar(): ReturnType<Turn['soFar']> {
    const said: ReturnType<Turn['soFar']> = this.#turn?.said ?? NOTHING_SAID
    const { delta, reasoning } = this.#draft
    return { ...said, text: delta || said.text, reasoning: reasoning || said.reasoning, toolCalls: [...said.toolCalls] }
  }

  /** Takes in where the prompt is now, and the event that just came. True once its turn has ended. */
  advance(place: PromptPlace | undefined, event?: LogEvent): boolean {
    if (typeof place !== 'object') return false
    this.#turn = place
    if (event && typeof event.surfaceOp !== 'object') this.#report(event)
    if (place.end) this.#resolve(outcomeOf(place))
    return place.end !== undefined
  }

  stream({ type, text }: Chunk, seq: number): void {
    if (!this.#turn || !text || (type !== 'text-delta' && type !== 'reasoning-delta')) return
    const part = type === 'text-delta' ? 'delta' : 'reasoning'
    this.#draft[part] += text
    this.#onUpdate?.({ type: part, delta: text, seq })
  }

  /** Ends the wait for a turn that will not end, or never begin. */
  abandon(kind: 'dropped' | 'interrupted'): void {
    this.#resolve({ ...this.soFar(), kind, seq: -1 })
  }

  #report(event: LogEvent): void {
    const { seq } = event
    switch (event.type) {
      case 'assistant/chunk':
        this.stream(event.data.chunk, seq)
        break
      case 'llm/retry':
        this.#draft = { delta: '', reasoning: '' }
        break
      case 'assistant/message':
        this.#draft = { delta: '', reasoning: '' }
        if (event.data.usage) this.#onUpdate?.({ type: 'usage', usage: addUsage(undefined, event.data.usage), seq })
        break
      case 'tool/call': {
        const { callId, name, arguments: args } = event.data
        this.#onUpdate?.({ type: 'tool_call', id: callId, name, arguments: args, seq })
        break
      }
      case 'tool/result': {
        const { message } = event.data
        const { text: result, isError } = resultOf(message)
        this.#onUpdate?.({ type: 'tool_result', id: message.source.callId, result, isError, seq })
      }
    }
  }
}
