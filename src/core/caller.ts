import type { Language } from './text.ts'

/** Who is asking. It carries no rights: the gate looks those up at the moment of each call. */
export interface Caller {
  readonly kind: 'device' | 'accepted' | 'rest' | 'console' | 'cli'
  /** A device's id, the `?device=` name of an accepted connection, or empty. */
  readonly id: string
  /** False for REST and `?voice=0`: Markdown stays whole and waits are not cut to `replyWithinMs`. */
  readonly voice: boolean
  /** Set by the settings page, which has a language of its own. Other callers get the configured one. */
  readonly language?: Language
}

/** The lasting name under which a caller's state is kept. */
export function identityOf(caller: Caller): string {
  return `${caller.kind}:${caller.id}`
}

/** Whether a person is talking and listening, as opposed to a program, the settings page or the command line. */
export function isSpeaker({ kind, voice }: Caller): boolean {
  return voice && (kind === 'device' || kind === 'accepted')
}
