import type { Context } from '@deepseek-ai/cordis'
import { within } from '../core/deadline.ts'
import type { Log } from '../core/log.ts'
import { controllerAdapter } from './controller.ts'
import type { Adapter } from './dsh.ts'
import { Folds } from './folds.ts'
import { Indexer } from './indexer.ts'
import { Link } from './link.ts'
import { ModelDesk } from './models.ts'
import { PendingDesk } from './pending.ts'
import { type ApiProxy, proxyAdapter } from './proxy.ts'
import { Rows } from './rows.ts'
import { openSessions } from './sessions.ts'
import { openSettings } from './settings.ts'
import { openTasks } from './tasks.ts'
import { Titles } from './titles.ts'
import { TurnTracker } from './turns.ts'
import type { Host } from './types.ts'
import { WorkspaceMirror } from './workspaces.ts'

export { openWeb } from './web.ts'

const CLOSE_WAIT_MS = 2000
const NOT_LISTED = {
  zh: 'DSH 的会话列表没能读出，较早的会话暂时找不到',
  en: 'DSH could not list its sessions, so older ones cannot be found for now',
}

/** Returns at once. Whichever generation's service is there, now or later, gets its adapter. */
export function openHost(
  ctx: Context,
  { log, homeDir }: { log: Log; homeDir: string },
): Host & { close(): Promise<void> } {
  const link = new Link(ctx, log)
  const folds = new Folds(link)
  const rows = new Rows()
  const workspaces = new WorkspaceMirror(link, rows)
  const titles = new Titles(link, folds, rows, homeDir)
  const index = { link, folds, rows, titles, workspaces }
  const indexer = new Indexer(index)
  const models = new ModelDesk(link)
  const turns = new TurnTracker(link, folds, models)
  const pending = new PendingDesk(link, folds, turns)
  const problems = new Set<typeof NOT_LISTED>()
  const ready = Promise.withResolvers<void>()

  async function catchUp(): Promise<void> {
    for (const agent of link.get('agents').list()) turns.dropParked(agent)
    await Promise.all([folds.followLoaded(), workspaces.sync()])
    await indexer.refresh()
  }

  function attach<Service>(name: string, adapt: (service: Service, detached: AbortSignal) => Adapter) {
    return ctx.inject([name], child => {
      child.effect(() => {
        const detached = new AbortController()
        const adapter = adapt(child.get(name), detached.signal)
        link.adapter = adapter
        catchUp()
          .catch(error => {
            problems.add(NOT_LISTED)
            link.warn(NOT_LISTED, error)
          })
          .finally(ready.resolve)
        return () => {
          detached.abort()
          if (link.adapter === adapter) link.adapter = undefined
        }
      })
    })
  }

  const fibers = [
    attach('sessionController', controllerAdapter),
    attach('apiProxy', (api: ApiProxy, detached) => proxyAdapter(api, detached, { link, folds, pending })),
  ]

  return {
    ready: ready.promise,
    get home() {
      return link.get('dshHomePath')()
    },
    cwd: process.cwd(),
    workspaces,
    sessions: openSessions({ ...index, indexer, models, turns }),
    turns,
    tasks: openTasks(link, folds, turns, pending),
    problems: () => [...problems],
    pending,
    models,
    settings: openSettings(link),

    async close() {
      link.close()
      workspaces.close()
      turns.close()
      ready.resolve()
      const stopping = [...fibers.map(fiber => fiber.dispose()), titles.fill(), models.settled]
      await within(Promise.allSettled(stopping), CLOSE_WAIT_MS)
    },
  }
}
