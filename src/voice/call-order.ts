import { Serial } from '../core/serial.ts'

/** A prompt whose call has arrived, and which a stop that arrives after it can still keep from DSH. */
export interface UnsentPrompt {
  readonly text: string
  /** Whether it names a session or asks for a new one, and so may not be for the current one. */
  readonly elsewhere: boolean
  /** Known once its name has been looked up. */
  sessionId?: string
  state: 'waiting' | 'sent' | 'withdrawn'
  /** Sessions that were stopped while it was not yet known which one it is for. */
  readonly stoppedSessions: Set<string>
}

export interface Place {
  /** Resolves when every earlier call has had its effect. */
  readonly turn: Promise<unknown>
  /** The prompts of those earlier calls, as they stood when this one arrived. */
  readonly earlierPrompts: readonly UnsentPrompt[]
  readonly prompt: UnsentPrompt | undefined
  /** This call has had its effect, and later ones may go ahead while it waits for an answer. Harmless twice. */
  leave(): void
}

/** A voice model sends the calls of one sentence together, and means them in order. */
export class CallOrder {
  readonly #calls = new Serial()
  readonly #prompts = new Set<UnsentPrompt>()

  join(given?: Pick<UnsentPrompt, 'text' | 'elsewhere'>): Place {
    const turn = this.#calls.idle
    const earlierPrompts = [...this.#prompts]
    const prompt: UnsentPrompt | undefined = given && { ...given, state: 'waiting', stoppedSessions: new Set() }
    if (prompt) this.#prompts.add(prompt)
    const left = Promise.withResolvers<void>()
    void this.#calls.run(() => left.promise)
    const leave = () => {
      if (prompt) this.#prompts.delete(prompt)
      left.resolve()
    }
    return { turn, earlierPrompts, prompt, leave }
  }
}
