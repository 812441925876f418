import { messageOf } from '../core/failure.ts'
import type { Text } from '../core/text.ts'

/** A failure of a bridged server, worded for its owner. */
export class Fault extends Error {
  readonly text: Text

  constructor(zh: string, en: string) {
    super(zh)
    this.text = { zh, en }
  }
}

/** The server turned a request away unread because it no longer knows the session, so sending it again is safe. */
export class SessionExpired extends Fault {
  constructor(status: number) {
    super(`服务不再认得这次连接（HTTP ${status}）。`, `It no longer knows this session (HTTP ${status}).`)
  }
}

export function textOf(error: unknown): Text {
  return error instanceof Fault ? error.text : { zh: messageOf(error), en: messageOf(error) }
}
