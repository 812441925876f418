import { needed } from '../arguments.ts'
import { creating } from '../creating.ts'
import { workspaceListing, workspaceOf } from '../refer.ts'
import type { Action } from '../talk.ts'
import { list as listSessions } from './sessions.ts'

export const list: Action = async talk => {
  const all = talk.scope.workspaces()
  if (!all[0]) return { text: '还没有工作区。可以在 DSH 的网页上添加，或者说出目录的完整路径来添加。' }
  return workspaceListing(talk, `有 ${all.length} 个工作区：`, all)
}

export const get: Action = async (talk, args) => {
  const { id, title, path } = await workspaceOf(talk, args.id)
  const rows = talk.scope.sessionsIn(id)
  const running = rows.filter(row => row.running).length
  return { text: `工作区「${title}」在 ${path}，有 ${rows.length} 个会话，${running} 个在运行。` }
}

export const sessions: Action = async (talk, args) =>
  listSessions(talk, { workspaceId: (await workspaceOf(talk, args.id)).id })

export const create = creating('workspace', async (talk, args) => {
  const input = { path: needed(args.path, 'path', '请说目录的完整路径。'), title: args.title }
  const { title, path, created } = await talk.invoke('workspaces.create', input)
  return { text: created ? `已把 ${path} 加为工作区「${title}」。` : `${path} 已经是工作区「${title}」了。` }
})

export const rename: Action = async (talk, args) => {
  const { id, title: old } = await workspaceOf(talk, args.id)
  const { title } = await talk.invoke('workspaces.update', { id, title: args.title })
  return { text: `已把工作区「${old}」改名为「${title}」。` }
}

export const remove: Action = async (talk, args) => {
  const { id, title } = await workspaceOf(talk, args.id)
  await talk.invoke('workspaces.delete', { id })
  return { text: `已移除工作区「${title}」，目录和会话都还在。` }
}
