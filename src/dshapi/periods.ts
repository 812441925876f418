import { Failure } from '../core/failure.ts'
import type { SessionRow } from '../host/types.ts'
import type { Context } from './capability.ts'

// Each costs the read of a log.
const MAX_LATER_SESSIONS = 200

/** The sessions that were prompted within a period such as "yesterday", in the order given, which is newest first. */
export async function activeIn(
  { host, plugin }: Context,
  rows: readonly SessionRow[],
  when: string,
): Promise<SessionRow[]> {
  const period = plugin.periodOf(when)
  if (!period) throw new Failure('unknownPeriod', { when })
  const within = (time: number) => time >= period.from && time < period.to
  // A row has only its last time, so one that was used again afterwards has to be looked into.
  const later = rows.filter(({ updatedAt, createdAt = 0 }) => updatedAt >= period.to && createdAt < period.to)
  const alsoThen = new Set<string>()
  for (const { id } of later.slice(-MAX_LATER_SESSIONS)) {
    const messages = await host.sessions.messages(id)
    if (messages.some(({ time }) => within(time))) alsoThen.add(id)
  }
  return rows.filter(({ id, updatedAt }) => within(updatedAt) || alsoThen.has(id))
}
