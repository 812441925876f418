import { resolve } from 'node:path'
import { Failure } from '../core/failure.ts'
import { PRODUCT } from '../core/product.ts'
import { hostLog } from '../messages/host.ts'
import { requestIdOf, textOf } from './content.ts'
import { rethrow } from './errors.ts'
import type { Fold } from './fold.ts'
import { argumentOf, type Call } from './fold-calls.ts'
import { lastCommandOf } from './last-command.ts'
import type { TaskParts } from './task-tracker.ts'
import type { ChangedFile, Details, RunningCall } from './types.ts'

/** Each costs a read of its log. */
const CHILDREN_READ = 8
const ONE_OFF_REMINDERS = new Set(['at', 'after'])

function describe(call: Call): RunningCall {
  const first = (...names: string[]) => names.map(name => argumentOf(call, name)).find(Boolean)
  return {
    tool: call.name,
    startedAt: call.startedAt,
    description: first('description'),
    command: first('command'),
    path: first('file_path', 'path'),
    query: first('query', 'pattern', 'url'),
  }
}

export function openDetails({ link, folds, records }: TaskParts): Details {
  /** Of a session and the sub-agents below it, the one that began a command last. */
  async function lastToRun(fold: Fold): Promise<Fold> {
    const startedAt = (each: Fold) => each.calls.lastCommand?.startedAt ?? 0
    let last = fold
    for (const id of fold.work.childSessions.slice(-CHILDREN_READ)) {
      const child = await folds.get(id).then(lastToRun, error => link.warn(hostLog.childUnread, error))
      if (child && startedAt(child) > startedAt(last)) last = child
    }
    return last
  }

  return {
    async doing(sessionId) {
      const fold = await folds.get(sessionId)
      const turn = folds.live(sessionId)?.openTurn
      const calls = turn ? Array.from(fold.calls.open.values(), describe) : []
      const todos = fold.todosSeq > fold.promptedSeq ? fold.todos : []
      const phase = fold.work.goal?.phase
      return { turnStartedAt: turn?.startedAt, calls, todos, hasOpenGoal: phase === 'active' || phase === 'paused' }
    },

    lastCommand: async sessionId => lastCommandOf(link, await lastToRun(await folds.get(sessionId))),

    async queue(sessionId) {
      const prompts = (await folds.get(sessionId)).queue.filter(({ source }) => source.kind === 'user')
      // Ours leave the queue of a session when it is loaded.
      const willRun = prompts.filter(message => folds.live(sessionId) || !requestIdOf(message))
      return willRun.map(message => ({
        text: textOf(message.content),
        caller: records.prompt(requestIdOf(message) ?? '')?.caller,
      }))
    },

    async reminders() {
      const active = (await link.need('schedule').catalog().catch(rethrow)).filter(({ status }) => status === 'active')
      return active.map(({ id, sessionId, title, kind, scheduledAt }) => ({
        id,
        sessionId,
        title,
        dueAt: Date.parse(scheduledAt),
        repeats: !ONE_OFF_REMINDERS.has(kind),
      }))
    },

    async context(sessionId) {
      const projections = await link.need('sessionController').projections({ sessionId }, link.signal).catch(rethrow)
      const { contextWindow: windowTokens, projectedTokens: usedTokens } = projections?.values.contextPressure ?? {}
      return windowTokens && usedTokens !== undefined ? { usedTokens, windowTokens } : undefined
    },

    async balance() {
      const timezoneOffsetSeconds = -60 * new Date().getTimezoneOffset()
      const client = { version: PRODUCT.version, locale: 'en', timezoneOffsetSeconds }
      const balance = await link.find('deepseekAccount')?.getBalance(client).catch(rethrow)
      if (!balance) return undefined
      if (balance.status !== 'ready') throw new Failure('balanceUnavailable')
      const byCurrency = Map.groupBy([...balance.value, ...balance.bonusWallets], wallet => wallet.currency)
      return Array.from(byCurrency, ([currency, wallets]) => ({
        currency,
        amount: wallets.reduce((sum, wallet) => sum + Number(wallet.balance), 0),
      }))
    },

    changes(taskId) {
      const task = records.get(taskId)
      const service = link.find('workspaceChanges')
      const fold = task && folds.live(task.sessionId)
      if (!task || !service || !fold) return undefined
      const files = new Map<string, ChangedFile>()
      let truncated = false
      for (const { key, changesSeq } of fold.turns) {
        if (changesSeq === undefined || !task.turns.includes(key)) continue
        const summary = service.summary(task.sessionId, changesSeq)
        if (!summary) return undefined
        truncated ||= summary.total > summary.files.length
        for (const file of summary.files) {
          const path = resolve(summary.cwd, file.path)
          const { added = 0, deleted = 0 } = files.get(path) ?? {}
          files.set(path, {
            path,
            added: added + file.added,
            deleted: deleted + file.deleted,
            binary: file.binary === true,
          })
        }
      }
      return { files: [...files.values()], truncated }
    },
  }
}
