import { brief } from '../core/brief.ts'
import { Failure } from '../core/failure.ts'
import { nameOf } from '../dshapi/shapes.ts'
import type { Selection, SessionRow, Workspace } from '../host/types.ts'
import { type Match, matchName, shortId } from '../voice/names/index.ts'
import { ordinalOf } from '../voice/numbers.ts'
import type { Args } from './arguments.ts'
import { Ask, type Talk } from './talk.ts'
import { among, listed, sessionLine } from './words.ts'

const THE_CURRENT = /^(当前|现在|这个|那个|刚才|刚才那个|它|current|this)的?(会话|任务|\s*session)?$/i
const THE_NEWEST = /^(最近|最新|latest)的?(那个|一个)?(会话|任务|\s*session)?$/i

interface Kind {
  readonly kind: string
  readonly noun: string
  match(said: string): Promise<Match>
  /** What to offer when nothing matches. */
  nearest?(said: string): Promise<string[]>
  /** Undefined for something that is gone or out of the caller's reach. */
  lineOf(id: string): string | undefined
}

/** The id that a person means by a name or an ordinal. On any doubt it asks and picks nothing. */
export async function pick(talk: Talk, said: string, { kind, noun, match, nearest, lineOf }: Kind): Promise<string> {
  const list = talk.dialogue.list(kind)
  const ordinal = ordinalOf(said)
  const listedId = ordinal ? list.at(ordinal > 0 ? ordinal - 1 : ordinal) : undefined
  if (listedId) {
    if (lineOf(listedId)) return listedId
    throw new Failure('unworded', {
      kind: 'NOT_FOUND',
      message: `刚才念的那个${noun}已经不在了，没有执行。可以重新列一遍。`,
    })
  }
  const found = await match(said)
  if (ordinal !== undefined && !(found.kind === 'one' && found.exact)) {
    const why = list[0] ? `刚才只念了 ${list.length} 个${noun}` : `还没有念过${noun}列表`
    throw new Failure('unworded', {
      kind: 'NOT_FOUND',
      message: `${why}，不知道“${said}”是哪个，没有执行。可以先列一遍，或者说名字。`,
    })
  }
  if (found.kind === 'one') return found.id
  const heard = brief(said, 40)
  const ids = found.kind === 'many' ? found.ids : ((await nearest?.(said)) ?? [])
  const missing = `没有找到叫“${heard}”的${noun}，没有执行。`
  if (!ids[0]) throw new Failure('unworded', { kind: 'NOT_FOUND', message: `${missing}可以说“列出${noun}”。` })
  const lead =
    found.kind === 'none'
      ? `${missing}相近的有：`
      : found.total > 1
        ? `有 ${found.total} 个${noun}像“${heard}”，还没有执行。是哪一个？`
        : `不确定“${heard}”是哪个${noun}，还没有执行。是这个吗？`
  const lines = { idOf: (id: string) => id, lineOf: (id: string) => lineOf(id) ?? id, pageSize: ids.length }
  throw new Ask(await listed(talk, { kind, lead, ...among(ids), ...lines }))
}

export function currentSession({ scope, dialogue }: Talk): SessionRow | undefined {
  return dialogue.current ? scope.peek(dialogue.current) : undefined
}

/** Whether the words leave the choice to the current session. */
export function isImplicit(said: string | undefined): boolean {
  return said === undefined || THE_CURRENT.test(said.trim())
}

/** The session that the words mean, without making it current. */
export async function findSession(talk: Talk, said: string | undefined, workspaceId?: string): Promise<SessionRow> {
  const { scope, sessionNames } = talk
  if (said === undefined || isImplicit(said)) {
    const row = currentSession(talk)
    if (row) return row
    throw new Failure('unworded', {
      kind: 'NOT_FOUND',
      message: '还没有当前会话，没有执行。请说会话的名字，或者说“列出会话”。',
    })
  }
  const direct = scope.peek(said) ?? (THE_NEWEST.test(said) ? scope.sessions()[0] : undefined)
  if (direct) return direct
  const allow = (id: string) => {
    const row = scope.peek(id)
    return row !== undefined && (workspaceId ?? row.workspaceId) === row.workspaceId
  }
  const id = await pick(talk, said, {
    kind: 'session',
    noun: '会话',
    async match(words) {
      const found = await sessionNames.match(words, allow)
      if (found.kind !== 'none') return found
      await scope.host.sessions.refresh()
      return sessionNames.match(words, allow)
    },
    async nearest(words) {
      if (!scope.host.sessions.titlesPending()) return sessionNames.nearest(words, allow)
      throw new Failure('unworded', {
        kind: 'NOT_FOUND',
        message: 'DSH 还在读取较早会话的名字，暂时没有找到它，没有执行。请稍后再试。',
      })
    },
    lineOf(id) {
      const row = scope.peek(id)
      return row && sessionLine(talk, row)
    },
  })
  return scope.session(id)
}

/** After half an hour the person may not remember which session is current, so a change asks first. */
export function askIfIdle(talk: Talk, said: string | undefined, row: SessionRow): void {
  if (!isImplicit(said) || !talk.dialogue.idle) return
  throw new Ask({
    text: `还没有执行。上次说的是${nameOf(row)}，已经过了半小时以上。还是它吗？`,
    footer: `是就带 id=${shortId(row.id)} 再调用；不是就说名字或开新任务。`,
  })
}

/** The session that the words mean, which becomes current. */
export async function sessionOf(talk: Talk, said: string | undefined, { changing = false } = {}): Promise<SessionRow> {
  const row = await findSession(talk, said)
  if (changing) askIfIdle(talk, said, row)
  talk.dialogue.focus(row.id)
  return row
}

export function workspaceListing(talk: Talk, lead: string, all: readonly Workspace[]) {
  const lineOf = ({ id, title }: Workspace) => `${title}，${talk.scope.sessionsIn(id).length} 个会话`
  return listed(talk, { kind: 'workspace', lead, ...among(all), idOf: ({ id }) => id, lineOf })
}

export async function workspaceOf(talk: Talk, said: string | undefined): Promise<Workspace> {
  const all = talk.scope.workspaces()
  if (said === undefined) {
    if (!all[0]) throw new Failure('unworded', { kind: 'NOT_FOUND', message: '还没有工作区。' })
    throw new Ask(await workspaceListing(talk, '还没有执行。是哪个工作区？', all))
  }
  const current = THE_CURRENT.test(said.replace(/工作区|项目/, '')) ? currentSession(talk)?.workspaceId : undefined
  const direct = all.find(({ id, path }) => id === current || path === said)
  if (direct) return direct
  const id = await pick(talk, said, {
    kind: 'workspace',
    noun: '工作区',
    match: words => matchName(words, all),
    lineOf(id) {
      const workspace = all.find(other => other.id === id)
      return workspace && `${workspace.title}（${workspace.path}）`
    },
  })
  return talk.scope.workspace(id)
}

/** The model fields with spoken names turned into the catalogue's ids. */
export async function modelOf(talk: Talk, args: Args): Promise<Partial<Selection>> {
  const { provider: providerSaid, model: said, reasoningEffort } = args
  if (!said) return { provider: providerSaid, reasoningEffort }
  let providers = await talk.scope.host.models.catalogue()
  if (providerSaid) {
    const items = providers.map(({ id, displayName }) => ({ id, title: displayName }))
    const lineOf = (id: string) => items.find(item => item.id === id)?.title
    const id = await pick(talk, providerSaid, {
      kind: 'provider',
      noun: '提供方',
      match: s => matchName(s, items),
      lineOf,
    })
    providers = providers.filter(provider => provider.id === id)
  }
  const models = new Map(
    providers.flatMap(({ models }) => models).map(model => [`${model.provider}/${model.id}`, model]),
  )
  const by = (words: string, field: 'id' | 'name') =>
    matchName(
      words,
      [...models].map(([id, model]) => ({ id, title: model[field] })),
    )
  const key = await pick(talk, said, {
    kind: 'model',
    noun: '模型',
    async match(words) {
      const found = await by(words, 'id')
      return found.kind === 'none' ? by(words, 'name') : found
    },
    lineOf: id => (models.has(id) ? id : undefined),
  })
  const model = models.get(key)
  return { provider: model?.provider, model: model?.id, reasoningEffort }
}
