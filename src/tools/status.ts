import type { Text } from '../core/text.ts'
import { boolean } from '../dshapi/schema.ts'
import type { TaskResult } from '../host/types.ts'
import { tool, digest as words } from '../messages/replies/status.ts'
import { NAMED_SESSION } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { nameOf } from './talking/describing.ts'
import { digest } from './talking/digest.ts'
import { findSession, isImplicit, type Naming } from './talking/find-session.ts'
import { LATE_FAILURES } from './talking/news.ts'
import { hasNews } from './talking/pointing.ts'
import type { Speech, Talk } from './talking/talk.ts'

function dismissedWords(talk: Talk, results: readonly TaskResult[], hadLateFailures: boolean): Text {
  const sessions = [...new Set(results.map(({ sessionId }) => sessionId))].flatMap(id => talk.scope.peek(id) ?? [])
  if (sessions[1]) return words.dismissedAll(sessions.length)
  if (sessions[0]) return words.dismissed(nameOf(talk, sessions[0]))
  return hadLateFailures ? words.dismissedFailure : words.nothingToDismiss
}

/** With no name it means what the caller has been told of, so that news which has come since is not lost with it. */
async function dismiss(talk: Talk, naming: Naming): Promise<Speech> {
  const { dialogue } = talk
  const named =
    isImplicit(naming.id) && !naming.workspaceId ? undefined : await findSession(talk, naming, hasNews(talk))
  const { own, others } = talk.news()
  const told = own.filter(({ number }) => dialogue.announced.has(number))
  // After a restart nothing counts as told, though the person may well have heard it before.
  const unnamed = told[0] ? told : own
  const meant = named ? [...own, ...others].filter(({ sessionId }) => sessionId === named.id) : unnamed
  const numbers = meant.map(({ number }) => number)
  const lateFailures = named ? 0 : dialogue.lateFailures.length
  return {
    text: talk.say(dismissedWords(talk, meant, lateFailures > 0)),
    covers: [LATE_FAILURES, ...numbers],
    onSpoken() {
      dialogue.markHeard(numbers)
      dialogue.lateFailures.splice(0, lateFailures)
    },
  }
}

export const status = action({
  capabilities: ['system.status', 'sessions.tasks'],
  args: { dismiss: boolean(tool.dismiss), ...NAMED_SESSION },
  run: (talk, args) => (args.dismiss ? dismiss(talk, args) : digest(talk)),
})

export const grouped = {
  dsh_status: {
    description: tool.description,
    does: status,
    unlisted: ['workspaceId'],
    listedAs: { id: { type: 'string', description: tool.dismissWhich } },
  },
} satisfies Record<string, GroupedEntry>

export const flat = { 'system.status': { phrase: tool.phrase, does: status } } satisfies Record<string, FlatEntry>
