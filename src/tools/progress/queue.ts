import { isFailure } from '../../core/failure.ts'
import { queue as words } from '../../messages/replies/progress.ts'
import { NAMED_SESSION } from '../calling/arguments.ts'
import { action } from '../calling/definition.ts'
import { nameOf, span } from '../talking/describing.ts'
import { shortCommand, shortened } from '../talking/doing.ts'
import { currentSession, isImplicit, selectSession } from '../talking/find-session.ts'
import { among, listed } from '../talking/lists.ts'
import { isRunning } from '../talking/pointing.ts'
import type { Talk } from '../talking/talk.ts'

async function allReminders(talk: Talk) {
  try {
    return await talk.invoke('sessions.reminders', {})
  } catch (error) {
    // A DSH that cannot list reminders cannot set any either.
    if (isFailure(error, 'needsNewerDsh')) return []
    throw error
  }
}

async function queuedIn(talk: Talk, id: string) {
  const { prompts } = await talk.invoke('sessions.queue', { id })
  return prompts.map(({ text }) => ({ sessionId: id, text }))
}

/** With no name it covers every session, the current one first, since "nothing is queued" has to be true. */
export const queue = action({
  capabilities: ['sessions.queue', 'sessions.reminders'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const isNamed = !isImplicit(naming.id) || naming.workspaceId !== undefined
    const row = isNamed ? await selectSession(talk, naming, { fits: isRunning }) : currentSession(talk)
    const ids = new Set([row ?? [], isNamed ? [] : talk.scope.running()].flat().map(({ id }) => id))
    const prompts = (await Promise.all([...ids].map(id => queuedIn(talk, id)))).flat()
    const reminders = (await allReminders(talk)).filter(({ sessionId }) => !isNamed || sessionId === row?.id)
    const nameUnlessCurrent = (sessionId: string) => {
      const other = sessionId === row?.id ? undefined : talk.scope.peek(sessionId)
      return other && nameOf(talk, other)
    }
    const lines = [
      ...prompts.map(({ sessionId, text }) => words.prompt(shortCommand(talk, text), nameUnlessCurrent(sessionId))),
      ...reminders.map(({ sessionId, title, dueAt, repeats }) =>
        words.reminder({
          title: shortened(talk, title),
          dueIn: span(talk, dueAt - Date.now()),
          repeats,
          session: nameUnlessCurrent(sessionId),
        }),
      ),
    ]
    if (!lines[0]) return { text: talk.say(isNamed && row ? words.nothingIn(nameOf(talk, row)) : words.nothing) }
    return listed(talk, {
      lead: row && prompts[0]?.sessionId === row.id ? words.lead(nameOf(talk, row)) : '',
      ...among(lines),
      lineOf: (line, later) => later.say(line),
    })
  },
})
