// The host alone, with a route that times its slow paths from inside DSH.
import { Log } from '../../src/core/log.ts'
import { openHost } from '../../src/host/index.ts'

export const name = 'dsh-xiaozhi'
export const inject = ['webServer']

async function timed(work) {
  const start = performance.now()
  await work()
  return performance.now() - start
}

export function apply(ctx) {
  const host = openHost(ctx, { log: new Log(text => text), homeDir: ctx.get('dshHomePath')(name) })
  ctx.effect(() => () => host.close())
  // Timed from when DSH's session service appears, before which DSH cannot list either.
  const firstList = Promise.withResolvers()
  for (const service of ['sessionController', 'apiProxy']) {
    ctx.inject([service], () => {
      void timed(() => host.ready).then(ms => firstList.resolve({ ms, count: host.sessions.list().length }))
    })
  }
  const measures = {
    firstList: () => firstList.promise,
    refresh: () => timed(() => host.sessions.refresh()),
    list: () =>
      timed(
        () =>
          ctx.get('sessionController')?.list({}, new AbortController().signal) ??
          ctx.get('apiProxy').sessions.list({ rpcId: crypto.randomUUID(), payload: {} }),
      ),
  }
  const handler = async (req, res) => res.end(JSON.stringify(await measures[req.url.split('/').at(-1)]()))
  ctx.effect(() => ctx.get('webServer').register({ kind: 'prefix', path: '/bench', auth: 'anonymous', handler }))
}
