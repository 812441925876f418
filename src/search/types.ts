import type { LiveConfig } from '../config/index.ts'
import type { Log } from '../core/log.ts'
import type { Host } from '../host/types.ts'

export interface SearchParts {
  readonly config: LiveConfig
  readonly host: Host
  readonly log: Log
}

export interface Found {
  /** The newest sessions first. An excerpt is plain text from around a match, and may be empty. */
  readonly hits: { sessionId: string; excerpt: string }[]
  /** Of the allowed sessions that match. */
  readonly total: number
  /** False if an allowed session has not been read yet, or cannot be read. */
  readonly complete: boolean
}

/** Finds listed sessions by what a person or the agent said in them. */
export interface Search {
  /** The sessions that hold all of the words. Nothing in the result depends on a session that `allow` refuses. */
  find(words: string, allow: (sessionId: string) => boolean, limit: number): Promise<Found>
  close(): Promise<void>
}
