import { startOf } from '../../core/brief.ts'
import { within } from '../../core/deadline.ts'
import type { Redactor } from '../../core/secrets/index.ts'
import type { SessionEvent } from '../../host/types.ts'
import { fields, summaries, watching } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { array, number, object, record, string } from '../schema.ts'
import { sessionId } from '../shapes.ts'
import { redactEvents } from '../streams.ts'

const KEPT_EVENTS = 50
const SUMMARY_CHARS = 120
// The longest delay that a timer takes: a stream with no `seconds` lasts until its client leaves.
const ENDLESS_MS = 2 ** 31 - 1

function summaryOf({ type, data }: SessionEvent, { redactContent }: Redactor): string {
  const name = type === 'tool/call' && (data as { name?: string }).name
  return name || startOf(redactContent(JSON.stringify(data) ?? ''), SUMMARY_CHARS)
}

export const watchEvents = capability({
  id: 'sessions.events',
  route: 'GET /sessions/:id/events',
  summary: summaries.events,
  input: object({ id: sessionId }, { seconds: number(fields.seconds, { minimum: 0, maximum: 86_400 }) }),
  rest: 'events',
  output: object({
    sessionId: string(),
    windowSeconds: number(),
    totalEvents: number(),
    byType: record(),
    events: array(object({ seq: number(), type: string(), time: number(), summary: string() })),
  }),
  async handler({ id, seconds }, { scope, host, signal, emit, redactor }) {
    await scope.session(id)
    const started = Date.now()
    const byType: Record<string, number> = {}
    const kept: SessionEvent[] = []
    let totalEvents = 0
    emit?.('connected', { sessionId: id, message: watching[scope.language], timestamp: started })
    const stop = host.sessions.watch(
      id,
      redactEvents(redactor, event => {
        const { seq, type, data, time } = event
        emit?.('event', { seq, type, data, time })
        totalEvents++
        byType[type] = (byType[type] ?? 0) + 1
        if (type !== 'assistant/chunk' && kept.push(event) > KEPT_EVENTS) kept.shift()
      }),
    )
    await within(new Promise(() => {}), seconds === undefined ? ENDLESS_MS : seconds * 1000, signal)
    stop()
    const events = kept.map(event => ({
      seq: event.seq,
      type: event.type,
      time: event.time,
      summary: summaryOf(event, redactor),
    }))
    return { sessionId: id, windowSeconds: Math.round((Date.now() - started) / 1000), totalEvents, byType, events }
  },
})
