import { isAbsolute } from 'node:path'
import { Failure, isFailure } from '../core/failure.ts'
import { unquoted } from '../core/unquoted.ts'
import { string } from '../dshapi/schema.ts'
import { listing } from '../messages/replies/sessions.ts'
import { tool, workspaces as words } from '../messages/replies/workspaces.ts'
import { alsoCalled, CONFIRM, PIN, WORKSPACE, WORKSPACE_NAMES } from './calling/arguments.ts'
import { action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { listSessions } from './session-list.ts'
import { creating } from './talking/creating.ts'
import { findWorkspace, learnAlias } from './talking/find-workspace.ts'
import { among, listed } from './talking/lists.ts'
import { isWaiting } from './talking/pointing.ts'

const id = alsoCalled({ ...WORKSPACE }, ...WORKSPACE_NAMES)
const title = alsoCalled(string(tool.title), 'name', 'newtitle', 'newname')

const list = action({
  capabilities: ['workspaces.list'],
  args: {},
  async run(talk) {
    const all = await talk.invoke('workspaces.list', {})
    if (!all[0]) throw new Failure('noWorkspaces')
    return listed(talk, {
      kind: 'workspace',
      lead: words.count(all.length),
      ...among(all),
      idOf: workspace => workspace.id,
      lineOf: (workspace, later) =>
        later.terse
          ? workspace.title
          : later.say(words.line(workspace.title, later.scope.sessionsIn(workspace.id).length)),
    })
  },
})

const get = action({
  capabilities: ['workspaces.get'],
  args: { id, alias: string(tool.alias) },
  async run(talk, args) {
    const workspace = await talk.invoke('workspaces.get', { id: (await findWorkspace(talk, args.id)).id })
    if (args.alias) {
      await learnAlias(talk, args.alias, workspace)
      return { text: '' }
    }
    const rows = talk.scope.sessionsIn(workspace.id)
    const waits = isWaiting(talk)
    const running = rows.filter(row => row.running && !waits(row)).length
    const folder = talk.terse ? workspace.path.split(/[\\/]/).filter(Boolean).slice(-2).join('/') : workspace.path
    const counts = { sessions: rows.length, running, waiting: rows.filter(waits).length }
    return { text: talk.say(words.about({ title: workspace.title, folder, ...counts })) }
  },
})

const sessions = action({
  capabilities: ['workspaces.sessions'],
  args: { id },
  async run(talk, args) {
    const workspace = await findWorkspace(talk, args.id)
    const { sessions } = await talk.invoke('workspaces.sessions', { id: workspace.id })
    if (!sessions[0]) return { text: talk.say(listing.noneIn(workspace.title)) }
    return listSessions(talk, sessions, { lead: listing.count(sessions.length, workspace.title), workspace })
  },
})

const create = action({
  capabilities: ['workspaces.create'],
  args: { path: alsoCalled(string(tool.path), 'cwd', 'folder', 'directory'), title, confirm: CONFIRM, pin: PIN },
  run: creating('workspace', async (talk, args) => {
    const { path = '' } = args
    if (!isAbsolute(unquoted(path)) && !path.startsWith('~')) throw new Failure('workspaceNeedsFolder')
    const added = await talk.invoke('workspaces.create', { path, title: args.title }, { agreed: args }).catch(error => {
      throw talk.terse && isFailure(error, 'folderMissing') ? new Failure('workspaceNeedsFolder') : error
    })
    return { text: talk.say((added.created ? words.added : words.alreadyThere)(added.title)) }
  }),
})

const rename = action({
  capabilities: ['workspaces.update'],
  args: { id, title },
  required: ['title'],
  async run(talk, args) {
    const old = await findWorkspace(talk, args.id)
    const renamed = await talk.invoke('workspaces.update', { id: old.id, title: args.title })
    return { text: talk.say(words.renamed(old.title, renamed.title)) }
  },
})

const remove = action({
  capabilities: ['workspaces.delete'],
  args: { id: alsoCalled({ ...WORKSPACE }, ...WORKSPACE_NAMES, 'title', 'name'), confirm: CONFIRM },
  async run(talk, args) {
    const workspace = await findWorkspace(talk, args.id)
    await talk.invoke('workspaces.delete', { id: workspace.id }, { agreed: args })
    return { text: talk.say(words.removed(workspace.title)) }
  },
})

export const grouped = {
  dsh_workspaces: {
    description: tool.description,
    by: 'action',
    actions: { list, get, sessions, create, rename, delete: remove },
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'workspaces.list': { phrase: tool.phrases.list, does: list },
  'workspaces.get': { phrase: tool.phrases.get, does: get },
  'workspaces.create': { phrase: tool.phrases.create, does: create },
  'workspaces.update': { phrase: tool.phrases.rename, does: rename },
  'workspaces.delete': { phrase: tool.phrases.delete, does: remove },
  'workspaces.sessions': { phrase: tool.phrases.sessions, does: sessions },
} satisfies Record<string, FlatEntry>
