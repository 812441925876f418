import type { SessionRow, Workspace } from '../host/types.ts'
import { array, filled, number, object, oneOf, type Static, string } from './schema.ts'

export const sessionId = filled('会话的完整 id')
export const bySession = object({ id: sessionId })

export const modelFields = {
  provider: string('模型提供方'),
  model: string('模型'),
  reasoningEffort: string('推理强度'),
}

export const selection = object({ provider: string(), model: string() }, { reasoningEffort: string() })

export const usage = object({
  inputTokens: number(),
  cacheReadTokens: number(),
  cacheWriteTokens: number(),
  outputTokens: number(),
})

export const workspaceFields = {
  id: string(),
  path: string(),
  title: string(),
  sessionIds: array(string()),
  createdAt: string(),
  updatedAt: string(),
}
export const workspace = object(workspaceFields)

export function workspaceOf({
  id,
  path,
  title,
  sessionIds,
  createdAt,
  updatedAt,
}: Workspace): Static<typeof workspace> {
  return { id, path, title, sessionIds, createdAt, updatedAt }
}

export const sessionFields = { id: string(), title: string(), updatedAt: number(), status: oneOf(['running', 'idle']) }
export const sessionExtras = { createdAt: number(), workspaceId: string() }
export const session = object(sessionFields, { ...sessionExtras, lastActivityAt: number() })

export const UNTITLED = 'Untitled Session'

export function sessionOf({
  id,
  title,
  createdAt,
  updatedAt,
  workspaceId,
  running,
}: SessionRow): Static<typeof session> {
  const status = running ? 'running' : 'idle'
  return { id, title: title ?? UNTITLED, createdAt, updatedAt, lastActivityAt: updatedAt, workspaceId, status }
}

/** A session's name in a sentence. */
export function nameOf({ title }: { readonly title?: string }): string {
  return `「${title && title !== UNTITLED ? title : '未命名会话'}」`
}
