import type { Chunk, LogEvent, StreamRecord } from './dsh.ts'

function isToken({ text, argumentsDelta, name, type }: Chunk): boolean {
  return type.endsWith('-delta') && Boolean(text || argumentsDelta || name)
}

function firstTokenTime(stream: readonly StreamRecord[] = []): number | undefined {
  const first = stream.find(record => !record.chunk || isToken(record.chunk))
  return first?.time0 ?? first?.time
}

/** The counts and times that DSH shows for a session, from its events. */
export class Stats {
  readonly totals = { turns: 0, steps: 0, llmMs: 0, toolMs: 0, ttftMs: 0, ttftSteps: 0, decodeMs: 0, decodeTokens: 0 }
  readonly #calls = new Map<string, { name: string; time: number }>()
  #step: { start: number; firstToken?: number } | undefined
  #countedTurn: number | undefined

  get activeTool(): string | undefined {
    return this.#calls.values().next().value?.name
  }

  apply(event: LogEvent): void {
    const { totals } = this
    const step = this.#step
    switch (event.type) {
      case 'assistant/chunk':
        if (step && step.firstToken === undefined && isToken(event.data.chunk)) step.firstToken = event.time
        break
      case 'step/start':
        this.#step = { start: event.time }
        break
      case 'assistant/attempt':
        if (step) step.firstToken ??= firstTokenTime(event.data.stream)
        break
      case 'assistant/message': {
        if (!step) break
        this.#step = undefined
        totals.llmMs += Math.max(0, event.time - step.start)
        const firstToken = step.firstToken ?? firstTokenTime(event.data.stream)
        if (firstToken === undefined) break
        totals.ttftMs += Math.max(0, firstToken - step.start)
        totals.ttftSteps++
        const tokens = event.data.usage?.outputTokens
        if (tokens === undefined) break
        totals.decodeMs += Math.max(0, event.time - firstToken)
        totals.decodeTokens += tokens
        break
      }
      case 'tool/call':
        this.#calls.set(event.data.callId, { name: event.data.name, time: event.time })
        break
      case 'tool/result': {
        const { callId } = event.data.message.source
        totals.toolMs += Math.max(0, event.time - (this.#calls.get(callId)?.time ?? event.time))
        this.#calls.delete(callId)
        break
      }
      case 'step/end':
        this.#step = undefined
        totals.steps++
        if (this.#countedTurn !== event.data.turn) totals.turns++
        this.#countedTurn = event.data.turn
        this.#calls.clear()
    }
  }
}
