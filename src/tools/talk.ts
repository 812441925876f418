import type { CapabilityId, InputOf, OutputOf } from '../dshapi/capabilities/index.ts'
import type { Channel } from '../dshapi/capability.ts'
import type { Scope } from '../dshapi/scope.ts'
import type { Dialogue } from '../voice/dialogue.ts'
import type { NameIndex } from '../voice/names/index.ts'
import type { Speech as AnySpeech, Bookmark, Reader } from '../voice/reader.ts'
import type { Args } from './arguments.ts'
import type { Tracker } from './tracker.ts'

/** One tool call: who is talking, what they may see, and what they have said and heard before. */
export interface Talk {
  readonly scope: Scope
  readonly dialogue: Dialogue<Talk>
  readonly reader: Reader<Talk>
  readonly sessionNames: NameIndex
  readonly tracker: Tracker<Talk>
  readonly signal: AbortSignal
  readonly redact: (text: string) => string
  /** How long a wait may still last if the reply is to be in time, and within `capMs` of the call. */
  timeLeft(capMs?: number): number
  invoke<Id extends CapabilityId>(
    id: Id,
    input: InputOf<Id> | Record<string, unknown>,
    channel?: Channel,
  ): Promise<OutputOf<Id>>
}

export interface Speech extends AnySpeech<Talk> {
  /** Ids of tasks and requests that this tells of, so that no closing clause repeats them. */
  readonly covers?: readonly string[]
}

export type Action<Result = Speech> = (talk: Talk, args: Args) => Promise<Result>

/** An action may also turn to a page of something said before. */
export type AnyAction = Action<Speech | Bookmark<Talk>>

/** Ends an action early with a question back. Nothing has been changed. */
export class Ask extends Error {
  readonly speech: Speech

  constructor(speech: Speech) {
    super(speech.text)
    this.speech = speech
  }
}
