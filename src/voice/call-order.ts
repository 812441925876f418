/** Calls that a model sends together can still reach us this far apart. */
export const TOGETHER_MS = 200

/** What a call is about to do, as far as its arguments show before any name is looked up. */
export interface Intent {
  readonly prompt?: string
  /** It changes how a session works, such as its mode or model. */
  readonly changesSession?: boolean
  /** Set when it leaves the current session: how it names the other one. Empty for one that it will make. */
  readonly turnsTo?: { readonly id?: string; readonly workspaceId?: string }
}

/** A prompt whose call has arrived. Until it is on its way, a stop that arrives after it can keep it from DSH. */
export interface UnsentPrompt {
  readonly text: string
  /** Whether it names a session or asks for a new one, and so may not be for the current one. */
  readonly elsewhere: boolean
  /** Known once its name has been looked up. */
  sessionId?: string
  /** `used`: its words were an answer to a question, and were acted on. */
  state: 'waiting' | 'withdrawn' | 'sending' | 'accepted' | 'used'
  /** Sessions that were stopped while it was not yet known which one it is for. */
  readonly stoppedSessions: Set<string>
}

/** A call that has arrived and has not had its effect yet. */
export interface QueuedCall extends Pick<Intent, 'turnsTo' | 'changesSession'> {
  readonly prompt: UnsentPrompt | undefined
  failed?: boolean
  /** Set when it ended without reaching the session that it turned to. */
  missedSession?: boolean
}

export interface Place {
  /** Resolves when every earlier call has had its effect. Absent if they all have. */
  readonly turn: Promise<unknown> | undefined
  readonly call: QueuedCall
  /** The prompts of the calls that were still queued when this one arrived. */
  readonly earlierPrompts: readonly UnsentPrompt[]
  /** The last of those calls to leave the current session. It decides what "it" means for this one. */
  readonly earlierSwitch: QueuedCall | undefined
  /** Those of them that change a session. */
  readonly earlierChanges: readonly QueuedCall[]
  /** This call has had its effect, and later ones may go ahead while it waits for an answer. Harmless twice. */
  leave(): void
}

/** A voice model sends the calls of one sentence together, and means them in order. */
export class CallOrder {
  /** Each with what lets the calls go on that wait for it, once there are any. */
  readonly #queued = new Map<QueuedCall, PromiseWithResolvers<void> | undefined>()

  join({ prompt: text, turnsTo, changesSession }: Intent): Place {
    const earlier = [...this.#queued.keys()]
    const turn = earlier[0] && Promise.all(earlier.map(other => this.#whenLeft(other)))
    const prompt: UnsentPrompt | undefined =
      text === undefined
        ? undefined
        : { text, elsewhere: turnsTo !== undefined, state: 'waiting', stoppedSessions: new Set() }
    const call = { turnsTo, changesSession, prompt }
    this.#queued.set(call, undefined)
    return {
      turn,
      call,
      earlierPrompts: earlier.flatMap(other => other.prompt ?? []),
      earlierSwitch: earlier.findLast(other => other.turnsTo),
      earlierChanges: earlier.filter(other => other.changesSession),
      leave: () => {
        this.#queued.get(call)?.resolve()
        this.#queued.delete(call)
      },
    }
  }

  #whenLeft(call: QueuedCall): Promise<void> {
    const left = this.#queued.get(call) ?? Promise.withResolvers<void>()
    this.#queued.set(call, left)
    return left.promise
  }
}
