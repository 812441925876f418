// Our plugin, with a route that measures from inside DSH. With BENCH_WITHOUT_PLUGIN it is the route alone.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import * as plugin from '../../src/index.ts'

export const { name, inject } = plugin

export async function apply(ctx, row) {
  const delay = monitorEventLoopDelay({ resolution: 1 })
  const turn = {}
  // The clock is the system's, so another process can compare its own readings with these.
  const mark = (_session, { type }) => {
    if (type === 'turn/start' || type === 'turn/end') turn[type] = Number(process.hrtime.bigint()) / 1e6
  }
  ctx.on('session/event', mark, { global: true, prepend: true })

  const measures = {
    async list() {
      const start = performance.now()
      await (ctx.get('sessionController')?.list({}, new AbortController().signal) ??
        ctx.get('apiProxy').sessions.list({ rpcId: crypto.randomUUID(), payload: {} }))
      return performance.now() - start
    },
    turn: () => turn,
    /** The longest that the event loop was held since the last reading. */
    stall() {
      const ms = delay.max / 1e6
      delay.reset()
      delay.enable()
      return ms
    },
  }
  const handler = async (req, res) => res.end(JSON.stringify(await measures[req.url.split('/').at(-1)]()))
  ctx.effect(() => ctx.get('webServer').register({ kind: 'prefix', path: '/bench', auth: 'anonymous', handler }))
  if (!process.env.BENCH_WITHOUT_PLUGIN) await plugin.apply(ctx, row)
}
