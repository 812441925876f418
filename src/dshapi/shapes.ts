import type { SessionRow, Workspace } from '../host/types.ts'
import { fields } from '../messages/capabilities/sessions.ts'
import { array, boolean, filled, number, object, oneOf, type Static, string } from './schema.ts'

export const sessionId = filled(fields.sessionId)
export const bySession = object({ id: sessionId })

export const modelFields = {
  provider: string(fields.provider),
  model: string(fields.model),
  reasoningEffort: string(fields.reasoningEffort),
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

export function showWorkspace({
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

export function showSession({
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

export const runningCall = object(
  { tool: string(), startedAt: number() },
  { description: string(), command: string(), path: string(), query: string() },
)

export const job = object({ id: string(), label: string(), startedAt: number() })

export const backgroundFields = {
  subagents: array(object({ id: string(), label: string() })),
  jobs: array(job),
  goal: object({ objective: string(), round: number() }, { maxRounds: number() }),
}

export const activity = object(
  { turn: boolean(), subagents: backgroundFields.subagents, jobs: backgroundFields.jobs, olderJobs: array(job) },
  { goal: backgroundFields.goal },
)
