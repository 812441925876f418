import { LATE, within } from '../../core/deadline.ts'
import { Failure, isFailure } from '../../core/failure.ts'
import { holdsPrivateKey, isSecretPath } from '../../core/secrets/files.ts'
import type { Host } from '../../host/types.ts'
import { fields, summaries } from '../../messages/capabilities/sessions.ts'
import { capability } from '../capability.ts'
import { activeIn } from '../periods.ts'
import { array, boolean, filled, integer, number, object, oneOf, string } from '../schema.ts'
import { bySession } from '../shapes.ts'

/** The balance is asked of DeepSeek, and a listener should not wait for a slow network. */
const BALANCE_WAIT_MS = 2000
const DEFAULT_HITS = 20

/** Any word of the command counts, also within quotes or before a wildcard. */
function namesSecretFile(command: string): boolean {
  return command
    .replace(/["']/g, '')
    .split(/[\s<>|;&=()`,*?{}]+/)
    .some(word => isSecretPath(word) || isSecretPath(word.slice(word.indexOf(':') + 1)))
}

/** An older DSH has tokens and time all the same, so this is no reason to refuse the call. */
async function contextOf(host: Host, id: string) {
  try {
    return { context: await host.details.context(id) }
  } catch (error) {
    if (isFailure(error, 'needsNewerDsh')) return { contextNeedsNewerDsh: true }
    throw error
  }
}

export const details = [
  capability({
    id: 'sessions.output',
    partOf: 'sessions.todos',
    route: 'GET /sessions/:id/output',
    summary: summaries.output,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        run: object(
          {
            command: string(),
            startedAt: number(),
            background: boolean(),
            bySubagent: boolean(),
            state: oneOf(['running', 'succeeded', 'failed', 'stopped']),
            truncated: boolean(),
          },
          { description: string(), exitCode: number(), output: string() },
        ),
      },
    ),
    async handler({ id }, { scope, host }) {
      // Output can hold whatever the agent may read, which is far more than a reader is given.
      scope.demand({ access: 'write' })
      await scope.session(id)
      const run = await host.details.lastCommand(id)
      if (run && (namesSecretFile(run.command) || holdsPrivateKey(run.output ?? ''))) throw new Failure('outputSecret')
      return { sessionId: id, run }
    },
  }),
  capability({
    id: 'sessions.queue',
    partOf: 'sessions.todos',
    route: 'GET /sessions/:id/queue',
    summary: summaries.queue,
    input: bySession,
    output: object({ sessionId: string(), prompts: array(object({ text: string() })) }),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      return { sessionId: id, prompts: (await host.details.queue(id)).map(({ text }) => ({ text })) }
    },
  }),
  capability({
    id: 'sessions.reminders',
    partOf: 'sessions.todos',
    route: 'GET /reminders',
    summary: summaries.reminders,
    input: object({}),
    output: array(object({ id: string(), sessionId: string(), title: string(), dueAt: number(), repeats: boolean() })),
    handler: async (_input, { scope, host }) =>
      (await host.details.reminders()).filter(({ sessionId }) => scope.peek(sessionId)),
  }),
  capability({
    id: 'sessions.usage',
    partOf: 'sessions.stats',
    route: 'GET /sessions/:id/usage',
    summary: summaries.usage,
    input: bySession,
    output: object(
      { sessionId: string() },
      {
        context: object({ usedTokens: number(), windowTokens: number() }),
        contextNeedsNewerDsh: boolean(),
        balance: array(object({ currency: string(), amount: number() })),
      },
    ),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      const context = await contextOf(host, id)
      // The account pays for every workspace, so it is no business of a device that is limited to some.
      const balance = scope.confined ? undefined : await within(host.details.balance(), BALANCE_WAIT_MS)
      return { sessionId: id, ...context, balance: balance === LATE ? undefined : balance }
    },
  }),
  capability({
    id: 'sessions.search',
    partOf: 'sessions.list',
    route: 'GET /search',
    summary: summaries.search,
    input: object(
      { words: filled(fields.words) },
      { workspaceId: string(fields.onlyWorkspace), when: string(fields.when), limit: integer(fields.limit, 1, 200) },
    ),
    output: object({
      hits: array(object({ sessionId: string(), excerpt: string() })),
      total: number(),
      complete: boolean(fields.complete),
    }),
    async handler({ words, workspaceId, when, limit = DEFAULT_HITS }, context) {
      const { scope, plugin } = context
      if (workspaceId) scope.workspace(workspaceId, 'workspaceId')
      const then = when ? new Set((await activeIn(context, scope.sessions(), when)).map(({ id }) => id)) : undefined
      const allow = (id: string) => {
        const row = scope.peek(id)
        return row !== undefined && (workspaceId || row.workspaceId) === row.workspaceId && (then?.has(id) ?? true)
      }
      return plugin.search.find(words, allow, limit)
    },
  }),
] as const
