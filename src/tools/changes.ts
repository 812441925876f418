import type { OutputOf } from '../dshapi/capabilities/index.ts'
import { shortNames } from '../messages/file-names.ts'
import { reversed, changes as words } from '../messages/replies/changes.ts'
import { CONFIRM, WHICH_SESSION } from './calling/arguments.ts'
import { action } from './calling/definition.ts'
import { selectSession } from './talking/find-session.ts'
import { among, listed } from './talking/lists.ts'
import type { Speech, Talk } from './talking/talk.ts'

type Changes = OutputOf<'sessions.changes'>
type Files = Changes['task']['files']

/** A listener hears this many files before the branch. The others are a page away. */
const FILES_AT_FIRST = 3

function total(files: Files) {
  const sum = (key: 'added' | 'removed') => files.reduce((lines, file) => lines + (file[key] ?? 0), 0)
  // One file's lines are said with its name.
  return files.length > 1 ? { added: sum('added'), removed: sum('removed') } : {}
}

/** A sentence for each file, the largest change first. */
function describe(talk: Talk, files: Files): string[] {
  const size = ({ added = 0, removed = 0 }: Files[number]) => added + removed
  const sorted = files.toSorted((one, other) => size(other) - size(one))
  const paths = sorted.map(({ path }) => path)
  const names = talk.terse ? shortNames(paths) : paths
  return sorted.map((file, at) => {
    const oldName = talk.terse ? file.from?.split('/').at(-1) : file.from
    return talk.say(words.file(names[at] ?? file.path, file, oldName))
  })
}

function taskSentences({ source, files, state, earlier, shared, notKept }: Changes['task'], first: readonly string[]) {
  if (source === 'none') return [words.unknown]
  const caveat = source === 'dsh' && words.fromDsh
  if (!files[0]) return [caveat ? words.noneRecorded : state === 'running' ? words.nothingYet : words.nothing]
  const when = state === 'running' ? state : earlier ? 'earlier' : 'done'
  const lead = words.changed(when, files.length, total(files))
  const undone = state === 'undone' && (notKept ? words.undoneExcept(notKept) : words.undone)
  return [earlier && words.nothing, lead, ...first, undone, shared && words.shared, caveat]
}

function gitSentences({ state, error, branch, uncommitted }: Changes['git'], sameAsTask: boolean) {
  if (state !== 'read') return [error ?? words.noRepository]
  const left = sameAsTask ? words.onlyThese : words.uncommitted(uncommitted.length, total(uncommitted))
  return [branch ? words.branch(branch) : words.detached, uncommitted[0] ? left : words.clean]
}

/** The pages of a list, and then whatever follows it. */
function pages(lead: Parameters<typeof listed>[1]['lead'], lines: readonly string[], following?: Speech['next']) {
  const chained =
    (page: NonNullable<Speech['next']>): Speech['next'] =>
    async later => {
      const speech = await page(later)
      return { ...speech, next: speech.next ? chained(speech.next) : following }
    }
  return lines[0] ? chained(later => listed(later, { lead, ...among(lines), lineOf: line => line })) : following
}

function tell(talk: Talk, { task, git }: Changes): Speech {
  const atFirst = talk.scope.caller.voice ? FILES_AT_FIRST : talk.scope.config.listLimit
  const ofTask = describe(talk, task.files)
  const changed = new Set(task.files.map(({ path }) => path))
  const sameAsTask = git.uncommitted.length === changed.size && git.uncommitted.every(({ path }) => changed.has(path))
  const uncommitted = sameAsTask ? [] : describe(talk, git.uncommitted)
  const firstUncommitted = uncommitted.splice(0, ofTask[0] ? 0 : atFirst)
  return {
    text: talk.say(
      ...taskSentences(task, ofTask.slice(0, atFirst)),
      ...gitSentences(git, sameAsTask),
      ...firstUncommitted,
    ),
    next: pages(words.moreOfTask, ofTask.slice(atFirst), pages(words.uncommittedList, uncommitted)),
  }
}

export const changes = action({
  capabilities: ['sessions.changes'],
  args: WHICH_SESSION,
  async run(talk, naming) {
    const { id } = await selectSession(talk, naming)
    return tell(talk, await talk.invoke('sessions.changes', { id }))
  },
})

const reversing = (direction: 'undo' | 'redo') =>
  action({
    capabilities: [`sessions.${direction}`],
    args: { ...WHICH_SESSION, confirm: CONFIRM },
    async run(talk, { confirm, ...naming }) {
      // The confirmation names the session, so there is no need to ask whether it is still the one meant.
      const { id } = await selectSession(talk, naming)
      const { files, agentTold } = await talk.invoke(`sessions.${direction}`, { id }, { agreed: { confirm } })
      return { text: talk.say(reversed[direction](files.length), !agentTold && reversed.agentNotTold) }
    },
  })

export const undo = reversing('undo')
export const redo = reversing('redo')
