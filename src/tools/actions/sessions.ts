import { basename } from 'node:path'
import { brief } from '../../core/brief.ts'
import type { InputOf } from '../../dshapi/capabilities/index.ts'
import { hasChoice } from '../../dshapi/places.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { SessionRow } from '../../host/types.ts'
import { shortId } from '../../voice/names/index.ts'
import { type Args, clamp } from '../arguments.ts'
import { creating } from '../creating.ts'
import { currentSession, findSession, isImplicit, modelOf, sessionOf, workspaceListing, workspaceOf } from '../refer.ts'
import { type Action, Ask, type Speech, type Talk } from '../talk.ts'
import { ago, among, listed, modelWords, sessionLine, stateOf } from '../words.ts'

function sessionListing(talk: Talk, lead: string, rows: readonly SessionRow[], pageSize?: number): Promise<Speech> {
  const lineOf = (row: SessionRow, later: Talk) => sessionLine(later, later.scope.peek(row.id) ?? row)
  return listed(talk, { kind: 'session', lead, ...among(rows), idOf: ({ id }) => id, lineOf, pageSize })
}

export const list: Action = async (talk, { search, workspaceId, limit }) => {
  const { scope } = talk
  const workspace = workspaceId ? await workspaceOf(talk, workspaceId) : undefined
  let rows = workspace ? scope.sessionsIn(workspace.id) : scope.sessions()
  if (search) {
    const found = new Set(await talk.sessionNames.search(search))
    rows = rows.filter(({ id }) => found.has(id))
  }
  const where = workspace ? `「${workspace.title}」里` : ''
  const what = search ? `名字带“${brief(search, 30)}”的会话` : '会话'
  if (!rows[0])
    return { text: `${where}没有${what}。${search ? '可以换个说法。' : '直接说要做什么，就会开一个新任务。'}` }
  return sessionListing(
    talk,
    `${where}有 ${rows.length} 个${what}，最近的在前：`,
    rows,
    limit && clamp(Math.ceil(limit), 1, 50),
  )
}

function placeWords({ scope }: Talk, { workspaceId, cwd = '' }: Pick<SessionRow, 'workspaceId' | 'cwd'>): string {
  const workspace = scope.workspaces().find(({ id }) => id === workspaceId)
  return workspace ? `工作区「${workspace.title}」` : `目录「${basename(cwd)}」`
}

/** Where `title` and `search` have no other use, a model that fills them is naming the session. */
function named({ id, search, title }: Args): string | undefined {
  return id ?? search ?? title
}

export const get: Action = async (talk, args) => {
  const row = await sessionOf(talk, named(args))
  const { model, updatedAt } = await talk.invoke('sessions.get', { id: row.id })
  const facts = [
    stateOf(talk, row),
    `在${placeWords(talk, row)}`,
    `${ago(updatedAt)}有动静`,
    model && `模型是 ${modelWords(model)}`,
  ]
  return { text: `会话${nameOf(row)}（${shortId(row.id)}）：${facts.filter(Boolean).join('，')}。现在它是当前会话。` }
}

/** Creates a session and makes it current. With several workspaces and no default, it asks which. */
export async function startSession(talk: Talk, input: InputOf<'sessions.create'>) {
  if (!input.workspaceId && !input.cwd && (await hasChoice(talk.scope))) {
    const speech = await workspaceListing(talk, '还没有开始。在哪个工作区里做？', talk.scope.workspaces())
    throw new Ask({ ...speech, footer: '请问用户，再带 workspaceId 调用一次。' })
  }
  const created = await talk.invoke('sessions.create', input)
  // An untitled blank session is in no list, but the short id in this reply must find it.
  talk.sessionNames.set(created.sessionId, talk.scope.peek(created.sessionId)?.title ?? '')
  talk.dialogue.focus(created.sessionId)
  return { ...created, where: placeWords(talk, created) }
}

export const create = creating('session', async (talk, args) => {
  const workspaceId = args.workspaceId && (await workspaceOf(talk, args.workspaceId)).id
  const model = await modelOf(talk, args)
  const { cwd, title, agentPreset } = args
  const created = await startSession(talk, { workspaceId, cwd, title, agentPreset, ...model })
  const using = model.model ? `，模型是 ${model.model}` : ''
  return {
    text: `已在${created.where}新建会话${nameOf(created)}（${shortId(created.sessionId)}）${using}。可以说要它做什么了。`,
  }
})

export const update: Action = async (talk, args) => {
  const row = await sessionOf(talk, args.id ?? args.search, { changing: true })
  const input = { id: row.id, title: args.title, ...(await modelOf(talk, args)) }
  const { title, model } = await talk.invoke('sessions.update', input)
  const changes = [title && `改名为「${title}」`, model && `换成模型 ${modelWords(model.selected)}`]
  return { text: `已把会话${nameOf(row)}${changes.filter(Boolean).join('，并')}。` }
}

export const remove: Action = async (talk, args) => {
  const row = await findSession(talk, named(args))
  await talk.invoke('sessions.delete', { id: row.id })
  return { text: `已删除会话${nameOf(row)}。它的记录归档在 DSH 里。` }
}

/** A bare "stop" means the current session or, when that is idle, the only one where this caller has work running. */
async function toStop(talk: Talk, said: string | undefined): Promise<SessionRow> {
  if (!isImplicit(said) || currentSession(talk)?.running) return findSession(talk, said)
  const running = talk.scope.running()
  const own = running.filter(({ id }) => talk.dialogue.tasks.some(task => task.sessionId === id && !task.end))
  if (own[0] && !own[1] && !talk.dialogue.didRecently('stop')) return own[0]
  if (running[0]) throw new Ask(await sessionListing(talk, '没有停止任何事，当前会话没有在运行。要停哪一个？', running))
  const current = currentSession(talk)
  if (!current) throw new Ask({ text: '现在没有在运行的任务。' })
  return current
}

export const cancel: Action = async (talk, args) => {
  const row = await toStop(talk, named(args))
  talk.dialogue.focus(row.id)
  talk.tracker.expectStop(talk.dialogue.tasks.filter(({ sessionId, end }) => sessionId === row.id && !end))
  const { wasRunning, dropped } = await talk.invoke('sessions.cancel', { id: row.id })
  talk.dialogue.did('stop')
  const queued = dropped.map(text => `“${brief(text, 30)}”`).join('、')
  const also = queued && `排队的 ${dropped.length} 句话也撤下了，不会执行：${queued}。`
  return { text: `${wasRunning ? `已停止${nameOf(row)}` : `${nameOf(row)}没有在运行`}。${also}` }
}
