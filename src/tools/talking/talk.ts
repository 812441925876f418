import type { Text } from '../../core/text.ts'
import type { CapabilityId, InputOf, OutputOf } from '../../dshapi/capabilities/index.ts'
import type { Channel } from '../../dshapi/capability.ts'
import type { Scope } from '../../dshapi/scope.ts'
import type { Place } from '../../voice/call-order.ts'
import type { Dialogue, ForNextCall } from '../../voice/dialogue.ts'
import type { NameIndex } from '../../voice/names/index.ts'
import type { Speech as AnySpeech, Bookmark, Reader } from '../../voice/reader.ts'
import type { Control } from '../../voice/understand/index.ts'
import type { News } from './news.ts'

/** A string is in the caller's language already. A falsy value stands for no sentence. */
export type Sentence = Text | string | false | 0 | undefined

/** What a call carries to show that the person has agreed. */
export interface Agreed {
  readonly confirm?: string
  readonly pin?: string
}

/** One tool call: who is talking, what they may see, and what they have said and heard before. */
export interface Talk {
  readonly tool: string
  /** The same for two calls that ask for the same thing, wherever they ask for it to be done. */
  readonly request: string
  readonly scope: Scope
  readonly dialogue: Dialogue<Talk>
  readonly reader: Reader<Talk>
  readonly sessionNames: NameIndex
  /** This call's place among those that its caller sent together. */
  readonly place: Place
  /** What the reply before this call left for it. */
  readonly fromLastReply: ForNextCall<Talk>
  /** A time of `performance.now()`. */
  readonly startedAt: number
  readonly signal: AbortSignal
  /** True for grouped tools and a listener, whose replies hold no id, address or absolute path. */
  readonly terse: boolean
  readonly notices: { canDeliver(): boolean; hold(sessionId: string): void }
  /** Sentences in the caller's language, one after another. */
  say(...sentences: readonly Sentence[]): string
  /** Adds a sentence in front of whatever this call replies. */
  note(sentence: Text, onSpoken?: () => void): void
  /** An agent's or a file's words without secrets. */
  redact(text: string): string
  news(): News
  /** How long a wait may still last if the reply is to be in time, and within `capMs` of the call. */
  timeLeft(capMs?: number): number
  /** A capability that asks for a confirmation needs the call's `agreed` arguments. */
  invoke<Id extends CapabilityId>(
    id: Id,
    input: InputOf<Id>,
    channel?: Omit<Channel, 'confirm'> & { readonly agreed?: Agreed },
  ): Promise<OutputOf<Id>>
}

/** What a question back waits for. */
export type Awaited =
  /** A yes, which stands for this code. Those control phrases say yes to it too. */
  | { readonly confirm: string; readonly orControls?: readonly Control[] }
  | { readonly pin: true }
  /** A row of the list of that kind. With `byYes` it asked whether its only row is meant. */
  | { readonly rowOf: string; readonly byYes?: boolean }

export interface Speech extends AnySpeech<Talk> {
  readonly awaits?: Awaited
  /** Its rows have numbers that a person may answer with. */
  readonly isList?: boolean
  /** Makes it an error result, and is what the log gets. */
  readonly failure?: Text
  /** The session whose answer, question or plan this reads. */
  readonly about?: string
  /** The results that this reads, and where each begins in `text`. One that has been begun is news no longer. */
  readonly reads?: readonly { readonly result: number; readonly at: number }[]
  /** Other results, by number, and requests, by id, that this tells of, so that no closing clause repeats them. */
  readonly covers?: readonly (number | string)[]
  /** Leaves the closing clause about other news to a later reply. */
  readonly noClause?: boolean
}

/** An action may also turn to a page of something said before. */
export type Said = Speech | Bookmark<Talk>

/** Ends an action early with a question back. Nothing has been changed. */
export class Ask extends Error {
  readonly speech: Speech

  constructor(speech: Speech) {
    super(speech.text)
    this.speech = speech
  }
}

/** The same speech after some words of introduction. */
export function after(talk: Talk, lead: Text | string | false | undefined, speech: Speech): Speech {
  const text = talk.say(lead, speech.text)
  const shift = text.length - speech.text.length
  return { ...speech, text, reads: speech.reads?.map(({ result, at }) => ({ result, at: at + shift })) }
}
