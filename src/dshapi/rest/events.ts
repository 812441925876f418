import type { Context } from 'hono'
import { streamSSE } from 'hono/streaming'
import type { NodeEnv } from '../../core/hono.ts'
import type { Channel } from '../capability.ts'

// What a client that has stopped reading may cost before it is cut off.
const MAX_BACKLOG_CHARS = 8 * 1024 * 1024
const KEEP_ALIVE_MS = 15_000

type Emit = NonNullable<Channel['emit']>

/**
 * Runs work that may emit events. The reply turns into an event stream at the first one, so an earlier failure
 * still gets its HTTP status. Work that emits nothing is answered by `plain`.
 */
export async function streamed<T>(
  c: Context<NodeEnv>,
  work: (emit: Emit) => Promise<T>,
  reply: { stringify(data: unknown): string; failed(error: unknown, emit: Emit): void; plain(output: T): Response },
): Promise<Response> {
  const opened = Promise.withResolvers<Response>()
  const stream = Promise.withResolvers<Parameters<Parameters<typeof streamSSE>[1]>[0]>()
  const finished = Promise.withResolvers<void>()
  let written: Promise<unknown> | undefined
  let backlog = 0

  const open = () =>
    streamSSE(c, async sse => {
      stream.resolve(sse)
      const keepAlive = setInterval(() => backlog || void sse.write(': keep-alive\n\n'), KEEP_ALIVE_MS)
      await finished.promise
      clearInterval(keepAlive)
      await written
    })
  const emit: Emit = (event, value) => {
    if (!written) opened.resolve(open())
    const data = typeof value === 'string' ? value : reply.stringify(value)
    if (backlog > MAX_BACKLOG_CHARS) return void c.env.outgoing.destroy()
    backlog += data.length
    written = (written ?? stream.promise).then(async () => {
      await (await stream.promise).writeSSE({ event, data })
      backlog -= data.length
    })
  }

  work(emit)
    .then(output => written || opened.resolve(reply.plain(output)))
    .catch(error => (written ? reply.failed(error, emit) : opened.reject(error)))
    .finally(finished.resolve)
  return opened.promise
}
