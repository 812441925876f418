import type { Text } from './text.ts'

export type Level = 'info' | 'warn' | 'error'
export type CallOutcome = 'ok' | 'refused' | 'failed'

export interface LogDetail {
  /** A device's id, or the kind of caller. */
  readonly device?: string
  readonly server?: string
  readonly tool?: string
  readonly durationMs?: number
  readonly outcome?: CallOutcome
}

export interface LogEntry extends LogDetail {
  readonly seq: number
  readonly time: number
  readonly level: Level
  readonly text: Text
}

const MAX_ENTRIES = 300
const MAX_CHARS = 500

/** The last entries, in memory, with secrets removed as they come in. */
export class Log {
  readonly #ring: LogEntry[] = []
  readonly #redact: (text: string) => string
  readonly #echo: ((entry: LogEntry) => void) | undefined
  #seq = 0

  constructor(redact: (text: string) => string, echo?: (entry: LogEntry) => void) {
    this.#redact = redact
    this.#echo = echo
  }

  /** A plain string is for text that has no language of ours, such as a server's stderr. */
  add(level: Level, message: Text | string, detail?: LogDetail): void {
    const zh = this.#clean(typeof message === 'string' ? message : message.zh)
    const en = typeof message === 'string' ? zh : this.#clean(message.en)
    const entry = { seq: this.#seq, time: Date.now(), level, text: { zh, en }, ...detail }
    this.#ring[this.#seq++ % MAX_ENTRIES] = entry
    this.#echo?.(entry)
  }

  /** Oldest first. */
  entries(): LogEntry[] {
    return this.#ring.toSorted((a, b) => a.seq - b.seq)
  }

  #clean(text: string): string {
    // Redact first: a cut could leave half a secret that no longer matches.
    const safe = this.#redact(text)
    // Joining characters makes a copy, where a slice would keep the whole long string alive.
    return safe.length > MAX_CHARS ? [...safe.slice(0, MAX_CHARS).toWellFormed(), '…'].join('') : safe
  }
}
