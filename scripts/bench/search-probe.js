// A plugin that puts `openSearch` on a route behind DSH's login, and measures it from inside DSH.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { openSettings } from '../../src/config/index.ts'
import { Log } from '../../src/core/log.ts'
import { openHost } from '../../src/host/index.ts'
import { openSearch } from '../../src/search/index.ts'

export const name = 'dsh-xiaozhi'
export const inject = ['webServer']

export async function apply(ctx, row) {
  const config = await openSettings({ row, env: process.env })
  const log = new Log(config.redact)
  const host = openHost(ctx, { log, homeDir: config.current.homeDir })
  const search = openSearch({ config, host, log })
  const delay = monitorEventLoopDelay({ resolution: 1 })

  /** `stallMs` is the longest that the event loop was held since the request before. */
  async function handler(request, response) {
    await host.ready
    const words = new URL(request.url, 'http://localhost').searchParams.get('words')
    const start = performance.now()
    const found = words === null ? {} : await search.find(words, () => true, 10)
    const ms = performance.now() - start
    const stallMs = delay.max / 1e6
    delay.reset()
    delay.enable()
    const listed = host.sessions.list().length
    response.end(JSON.stringify({ ...found, ms, stallMs, listed, rss: process.memoryUsage.rss(), log: log.entries() }))
  }
  ctx.effect(() => ctx.get('webServer').register({ kind: 'prefix', path: '/search', handler }))
  ctx.effect(() => async () => {
    for (const part of [search, host, config]) await part.close()
  })
}
