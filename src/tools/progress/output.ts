import { output as words } from '../../messages/replies/progress.ts'
import { gistOf } from '../../voice/output.ts'
import { NAMED_SESSION } from '../calling/arguments.ts'
import { action } from '../calling/definition.ts'
import { nameOf, series, spoken } from '../talking/describing.ts'
import { shortCommand, shortened } from '../talking/doing.ts'
import { selectSession } from '../talking/find-session.ts'
import { onLines, withStop } from '../talking/lists.ts'
import { inPlay } from '../talking/pointing.ts'
import { after, type Speech, type Talk } from '../talking/talk.ts'

const LINE_CHARS = 160

/** The gist now, and all of it from the next page on. */
function readOutput(talk: Talk, whole: string, truncated: boolean): Speech {
  if (!talk.scope.caller.voice) return { text: talk.say(truncated ? words.fromStart(whole, true) : words.whole(whole)) }
  const { failing, lines, part } = gistOf(whole)
  const short = (line: string) => shortened(talk, line, LINE_CHARS)
  const sentences = lines.map(short).flatMap(line => (line ? withStop(talk, line) : []))
  async function readAll(later: Talk): Promise<Speech> {
    // Output is not Markdown. Indented, it is read as it stands.
    const asWritten = await spoken(later, whole.replace(/^/gm, '    '), true)
    return { text: later.say(words.fromStart(asWritten, truncated)) }
  }
  return {
    text: talk.say(
      words[part](onLines(talk, sentences)),
      failing[0] && words.failing(series(talk, failing.map(short))),
    ),
    next: part === 'whole' ? undefined : readAll,
  }
}

export const output = action({
  capabilities: ['sessions.output'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming, { fits: inPlay(talk) })
    const { run } = await talk.invoke('sessions.output', { id: row.id })
    if (!run) return { text: talk.say(words.noCommand(nameOf(talk, row))) }
    const command = shortCommand(talk, run.command)
    const task = talk.scope.latestTask(row.id)
    const isOlder = run.state !== 'running' && task?.state !== 'queued' && run.startedAt < (task?.startedAt ?? 0)
    const verdict = talk.say(
      isOlder && words.fromEarlierTask,
      words[run.state](run.bySubagent ? talk.say(words.ofSubagent(command)) : command),
    )
    if (run.output === undefined) return { text: talk.say(verdict, words.notKept) }
    if (!run.output.trim()) return { text: talk.say(verdict, words.empty) }
    return after(talk, verdict, readOutput(talk, talk.redact(run.output), run.truncated))
  },
})
