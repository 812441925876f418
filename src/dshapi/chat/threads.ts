import { hash } from 'node:crypto'
import type { Chat } from './messages.ts'

const MAX_THREADS = 1000

function keyOf(instructions: string, lines: Chat['earlier']): string {
  return hash('sha256', JSON.stringify([instructions, lines.map(({ role, text }) => [role, text.trim()])]))
}

/** Which session holds which conversation, for clients that send their whole history and know of no session. */
export class Threads {
  readonly #sessions = new Map<string, string>()

  /** Each session is given out once: it then moves on, and a second try from the same point needs a fresh one. */
  take({ instructions, earlier }: Chat): string | undefined {
    const key = keyOf(instructions, earlier)
    const sessionId = this.#sessions.get(key)
    this.#sessions.delete(key)
    return sessionId
  }

  /** `answer` is the text that the client got, and so will send back. */
  keep({ instructions, earlier, text }: Chat, answer: string, sessionId: string): void {
    const lines = [...earlier, { role: 'user', text }, { role: 'assistant', text: answer }]
    this.#sessions.set(keyOf(instructions, lines), sessionId)
    const [oldest = ''] = this.#sessions.keys()
    if (this.#sessions.size > MAX_THREADS) this.#sessions.delete(oldest)
  }
}
