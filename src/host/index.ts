import type { Context } from '@deepseek-ai/cordis'
import { within } from '../core/deadline.ts'
import type { HomeClaim } from '../core/home-lock.ts'
import type { Log } from '../core/log.ts'
import { hostLog } from '../messages/host.ts'
import { controllerAdapter } from './controller.ts'
import { openControls } from './controls.ts'
import { Credentials } from './credentials.ts'
import { openDetails } from './details.ts'
import type { Adapter } from './dsh.ts'
import { reasonOf } from './errors.ts'
import { outcomeOf } from './fold.ts'
import { Folds } from './folds.ts'
import { Indexer } from './indexer.ts'
import { Link } from './link.ts'
import { briefSpokenTurns } from './listening.ts'
import { ModelService } from './models.ts'
import { Mute } from './mute.ts'
import { OpenRequests } from './pending.ts'
import { planWhenAsked } from './plan-mode.ts'
import { type ApiProxy, proxyAdapter } from './proxy.ts'
import { RowCache } from './row-cache.ts'
import { Rows } from './rows.ts'
import { openSessions } from './sessions.ts'
import { openSettings } from './settings.ts'
import { TaskFile } from './task-file.ts'
import { TaskRecords } from './task-records.ts'
import { TaskTracker } from './task-tracker.ts'
import { openTasks, startTask } from './tasks.ts'
import { Titles } from './titles.ts'
import { PromptSender } from './turns.ts'
import type { Host } from './types.ts'
import { Work } from './work.ts'
import { WorkspaceMirror } from './workspaces.ts'

export { openWeb } from './web.ts'

const CLOSE_WAIT_MS = 2000

export interface HostOptions {
  readonly log: Log
  readonly homeDir: string
  /** While another DSH holds the folder, tasks are kept in memory only and no file is written. */
  readonly claim?: Pick<HomeClaim, 'held' | 'acquired'>
  /** Whether a speaker's turns get the note that someone is listening. Asked at each turn. */
  readonly spokenBriefs?: () => boolean
}

/** Returns at once. Whichever generation's service is there, now or later, gets its adapter. */
export function openHost(ctx: Context, options: HostOptions): Host & { close(): Promise<void> } {
  const { log, homeDir, claim, spokenBriefs = () => true } = options
  const link = new Link(ctx, log)
  const folds = new Folds(link)
  const rows = new Rows()
  const workspaces = new WorkspaceMirror(link, rows)
  const index = { link, folds, rows, workspaces, titles: new Titles(link, folds, rows) }
  const indexer = new Indexer(index, new RowCache(link, homeDir, () => claim?.held !== false))
  const models = new ModelService(link)
  const mute = new Mute(link)
  const sender = new PromptSender(link, folds, models, mute)
  const work = new Work(link, folds)
  const records = new TaskRecords()
  const file = new TaskFile(link, records, homeDir)
  const tracked = { link, folds, rows, work, records, file }
  const tracker = new TaskTracker({ ...tracked, isUnsent: requestId => sender.isUnsent(requestId) })
  const taskParts = { ...tracked, tracker, sender, mute }
  const pending = new OpenRequests(link, folds, work, tracker)
  const credentials = new Credentials(link)
  const ready = Promise.withResolvers<void>()
  briefSpokenTurns(taskParts, spokenBriefs)
  planWhenAsked(taskParts)

  async function catchUp(): Promise<void> {
    work.followLoaded()
    for (const agent of link.get('agents').list()) sender.dropParked(agent)
    await Promise.all([folds.followLoaded(), workspaces.sync()])
    const cutOff = records.open().map(({ sessionId }) => sessionId)
    await Promise.all([indexer.start(), tracker.recover()])
    // After a crash DSH's listing can have an old title, and these are about to be told of by name.
    await indexer.readLogs(cutOff)
  }

  function attach<Service>(name: string, adapt: (service: Service, detached: AbortSignal) => Adapter) {
    return ctx.inject([name], child => {
      child.effect(() => {
        const detached = new AbortController()
        const detach = link.attach(adapt(child.get(name), detached.signal))
        catchUp()
          .catch(error => link.problem('list', hostLog.notListed(reasonOf(error))))
          .finally(ready.resolve)
        return () => {
          detached.abort()
          detach()
        }
      })
    })
  }

  async function takeOverTasks(): Promise<void> {
    if (link.closed) return
    file.load()
    if (link.adapter) await tracker.recover()
    file.save()
  }

  if (claim?.held === false) claim.acquired.then(takeOverTasks).catch(error => link.warn(hostLog.lostEvent, error))
  else file.load()

  const fibers = [
    ctx.inject(['credentials'], () => void credentials.read()),
    attach('sessionController', controllerAdapter),
    attach('apiProxy', (api: ApiProxy, detached) => proxyAdapter(api, detached, { link, folds, pending })),
  ]
  // A plugin that fails to load is DSH's to report. What matters here is that loading is over.
  void Promise.allSettled([link.find('loader')?.await(), ...fibers]).then(async () => {
    await Promise.allSettled(fibers.map(fiber => fiber.await()))
    link.markStarted()
    if (!link.adapter) ready.resolve()
  })

  return {
    ready: ready.promise,
    get home() {
      return link.get('dshHomePath')()
    },
    cwd: process.cwd(),
    workspaces,
    sessions: openSessions({ ...index, ...taskParts, indexer, models }),
    turns: {
      start: prompt => startTask(taskParts, prompt),
      async latest(sessionId) {
        const { turns } = await folds.get(sessionId)
        const turn = turns.findLast(({ end }) => end || !folds.live(sessionId))
        return turn && outcomeOf(turn)
      },
    },
    tasks: openTasks(taskParts, pending),
    details: openDetails(taskParts),
    controls: openControls(taskParts, workspaces),
    pending,
    models,
    settings: openSettings(link),
    check: () => void link.check(),
    problems: () => link.problems(),
    onCredentials: listener => credentials.onChange(listener),

    async close() {
      link.close()
      workspaces.close()
      sender.close()
      ready.resolve()
      const stopping = [...fibers.map(fiber => fiber.dispose()), indexer.close(), file.idle, models.settled]
      await within(Promise.allSettled(stopping), CLOSE_WAIT_MS)
    },
  }
}
