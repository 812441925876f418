import { Failure } from '../core/failure.ts'
import type { Mode, ShownModes } from '../dshapi/modes.ts'
import { oneOf, string } from '../dshapi/schema.ts'
import type { SessionRow } from '../host/types.ts'
import { nouns } from '../messages/replies/naming.ts'
import { modes, tool, sessions as words } from '../messages/replies/sessions.ts'
import { matchName, shortId } from '../voice/names/index.ts'
import { isLastDeleted } from '../voice/prompt-shapes.ts'
import {
  alsoCalled,
  CONFIRM,
  NAMED_SESSION,
  PIN,
  SESSION,
  SESSION_NAMES,
  WHICH_SESSION,
  WORKSPACE,
} from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { redo, undo } from './changes.ts'
import { list } from './session-list.ts'
import { cancel } from './stopping.ts'
import { creating } from './talking/creating.ts'
import { ago, modelWords, nameOf, projectOf, series, stateOf } from './talking/describing.ts'
import { findModel, WHICH_MODEL } from './talking/find-model.ts'
import { askWhichSession, currentSession, findSession, isImplicit, selectSession } from './talking/find-session.ts'
import { findWorkspace } from './talking/find-workspace.ts'
import { pick } from './talking/pick.ts'
import { isRunning } from './talking/pointing.ts'
import { OFFERED } from './talking/session-search.ts'
import { startSession } from './talking/starting.ts'
import type { Talk } from './talking/talk.ts'

const COMPACT_PATIENCE_MS = 3500
const TITLE = alsoCalled(string(tool.title), 'name', 'newtitle', 'newname')

const get = action({
  capabilities: ['sessions.get'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming)
    const { model, updatedAt } = await talk.invoke('sessions.get', { id: row.id })
    const { ended } = await talk.invoke('sessions.answer', { id: row.id })
    const facts = [
      projectOf(talk, row),
      stateOf(talk, row, ended),
      ago(talk, updatedAt),
      model && modelWords(talk, model),
    ]
    return { text: talk.say(words.selected(nameOf(talk, row), shortId(row.id), series(talk, facts))) }
  },
})

const create = action({
  capabilities: ['sessions.create'],
  args: {
    workspaceId: WORKSPACE,
    cwd: string(tool.cwd),
    title: alsoCalled({ ...TITLE }, 'name', 'sessionname', 'sessiontitle'),
    ...WHICH_MODEL,
    agentPreset: string(tool.agentPreset),
  },
  run: creating('session', async (talk, { cwd, title, agentPreset, ...args }) => {
    const workspaceId = args.workspaceId && (await findWorkspace(talk, args.workspaceId)).id
    const model = await findModel(talk, args)
    const row = await startSession(talk, { workspaceId, cwd, title, agentPreset, ...model })
    talk.dialogue.focus(row.id)
    const details = series(talk, [!talk.terse && shortId(row.id), model.model])
    return { text: talk.say(words.created(projectOf(talk, row), row.title, details)) }
  }),
})

function modeWords(talk: Talk, row: SessionRow, asked: Mode, now: ShownModes): string {
  const name = nameOf(talk, row)
  if (asked === 'normal') return talk.say(modes.lifted(name, now))
  if (asked === 'plan') return talk.say(modes.plan(name))
  return talk.say(modes.readOnly(name), now.unsandboxed && modes.notEnforced, row.running && modes.notForRunning)
}

export const update = action({
  capabilities: ['sessions.update'],
  args: {
    id: alsoCalled({ ...SESSION }, ...SESSION_NAMES, 'search'),
    workspaceId: WORKSPACE,
    title: TITLE,
    ...WHICH_MODEL,
    mode: oneOf(['plan', 'read-only', 'normal'], tool.mode),
    confirm: CONFIRM,
    pin: PIN,
  },
  async run(talk, args) {
    const row = await selectSession(talk, args, { changing: true })
    const { id } = row
    const name = nameOf(talk, row)
    const selection = await findModel(talk, args, async () => (await talk.invoke('sessions.get', { id })).model)
    const input = { id, title: args.title, mode: args.mode, ...selection }
    const { title, model, modes: now } = await talk.invoke('sessions.update', input, { agreed: args })
    const effortAlone = !args.model && model?.selected.reasoningEffort
    return {
      text: talk.say(
        title && words.renamed(name, title),
        effortAlone
          ? words.effortChosen(name, effortAlone)
          : model && words.modelChosen(name, modelWords(talk, model.selected)),
        now && args.mode && modeWords(talk, row, args.mode, now),
      ),
    }
  },
})

const remove = action({
  capabilities: ['sessions.delete'],
  args: { ...NAMED_SESSION, confirm: CONFIRM },
  async run(talk, args) {
    const row = await findSession(talk, args)
    await talk.invoke('sessions.delete', { id: row.id }, { agreed: args })
    return { text: talk.say(words.deleted(nameOf(talk, row))) }
  },
})

const restore = action({
  capabilities: ['sessions.restore', 'sessions.deleted'],
  args: NAMED_SESSION,
  run: creating('restore', async (talk, { id: said, workspaceId }) => {
    const workspace = workspaceId ? await findWorkspace(talk, workspaceId) : undefined
    const deleted = await talk.invoke('sessions.deleted', { workspaceId: workspace?.id })
    if (!deleted[0]) throw new Failure('nothingDeleted')
    const lineOf = (id: string) => deleted.find(other => other.id === id)?.title
    const id =
      said === undefined || isLastDeleted(said)
        ? deleted[0].id
        : await pick(talk, said, {
            kind: 'deleted',
            noun: nouns.deletedSession,
            match: name => matchName(name, deleted),
            nearest: async () => deleted.slice(0, OFFERED).map(({ id }) => id),
            lineOf,
          })
    await talk.invoke('sessions.restore', { id })
    return { text: talk.say(words.restored(nameOf(talk, await selectSession(talk, { id })))) }
  }),
})

export const compact = action({
  capabilities: ['sessions.compact'],
  args: NAMED_SESSION,
  patienceMs: COMPACT_PATIENCE_MS,
  async run(talk, naming) {
    const row = await selectSession(talk, naming, { changing: true })
    talk.place.leave()
    const { tokens } = await talk.invoke('sessions.compact', { id: row.id })
    return { text: talk.say((tokens ? words.compacted : words.tooShortToCompact)(nameOf(talk, row))) }
  },
})

const fork = action({
  capabilities: ['sessions.fork'],
  args: { ...WHICH_SESSION, title: TITLE },
  run: creating('fork', async (talk, args) => {
    const row = await selectSession(talk, args, { changing: true })
    // Under its parent's title it could never be named by voice.
    const title = args.title ?? (row.title && talk.say(words.forkTitle(row.title)))
    const { sessionId } = await talk.invoke('sessions.fork', { id: row.id, title })
    return { text: talk.say(words.forked(nameOf(talk, await selectSession(talk, { id: sessionId })))) }
  }),
})

const show = action({
  capabilities: ['sessions.show'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const row = await selectSession(talk, naming)
    const { shown } = await talk.invoke('sessions.show', { id: row.id })
    return { text: talk.say(shown ? words.shown(nameOf(talk, row)) : words.noTab) }
  },
})

export const notify = action({
  capabilities: ['sessions.notify'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    const running = talk.scope.running()
    const elsewhere = isImplicit(naming.id) && !naming.workspaceId && !currentSession(talk)?.running
    if (elsewhere && running[1]) throw await askWhichSession(talk, words.notifyWhich, running)
    const row = (elsewhere && running[0]) || (await findSession(talk, naming, isRunning))
    const followed = await talk.invoke('sessions.notify', { id: row.id })
    const name = nameOf(talk, row)
    if (!followed.running) return { text: talk.say(words.nothingToFollow(name)) }
    return { text: talk.say(followed.deliverable ? words.willNotify(name) : words.cannotNotify) }
  },
})

/** What the flat tool that updates a session also does. */
const changes = { update, compact, fork, restore, undo, redo, show, notify }

export const grouped = {
  dsh_sessions: {
    description: tool.description,
    by: 'action',
    actions: { list, get, create, delete: remove, cancel, ...changes },
    unlisted: ['limit', 'agentPreset'],
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'sessions.list': { phrase: tool.phrases.list, does: list },
  'sessions.get': { phrase: tool.phrases.get, does: get },
  'sessions.create': { phrase: tool.phrases.create, does: create },
  'sessions.update': { phrase: tool.phrases.update, by: 'action', byDefault: 'update', actions: changes },
  'sessions.delete': { phrase: tool.phrases.delete, does: remove },
} satisfies Record<string, FlatEntry>
