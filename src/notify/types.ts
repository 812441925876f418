import type { Text } from '../core/text.ts'

/** What the tools need of notices. */
export interface Notifier {
  /** Whether a channel that takes `finished`, or a tab that may notify, is there now. */
  canDeliver(): boolean
  /** Turns notices on for a task, whoever started it. Survives a restart. */
  follow(taskId: string): void
  /** A speaker's call waits on this session, so its notices wait until the returned function is called. */
  hold(sessionId: string): () => void
  /** These results (by number) and requests (by id) reached a speaker within a call, so they need no notice. */
  told(heard: { readonly results?: readonly number[]; readonly requests?: readonly string[] }): void
  /** Call at the start and at the end of each speaker's call: the page stays silent while a microphone may be open. */
  speakerCalled(): void
  /** Opens a session in a DSH tab. False when no tab did. */
  show(sessionId: string): Promise<boolean>
}

export interface Notices extends Notifier {
  problems(): readonly Text[]
  close(): Promise<void>
}
