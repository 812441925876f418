import { CAPABILITIES, type MainCapabilityId } from '../dshapi/capabilities/index.ts'
import { flatDescription } from '../messages/replies/common.ts'
import type { FlatEntry, ToolDefinition } from './calling/definition.ts'
import * as chat from './chat.ts'
import * as docs from './docs.ts'
import * as files from './files.ts'
import * as history from './history.ts'
import * as models from './models.ts'
import * as progress from './progress.ts'
import * as questions from './questions.ts'
import * as say from './say.ts'
import * as sessions from './sessions.ts'
import * as settings from './settings.ts'
import * as status from './status.ts'
import * as stopping from './stopping.ts'
import * as workspaces from './workspaces.ts'

export const GROUPED: readonly ToolDefinition[] = [
  status,
  workspaces,
  sessions,
  progress,
  history,
  say,
  questions,
  files,
  chat,
  models,
  settings,
  docs,
]
  .flatMap(({ grouped }) => Object.entries(grouped))
  .map(([name, entry]) => ({ name, ...entry }))

/** A capability that no area gives a flat entry is a compile error here. */
const FLAT_ENTRIES: Record<MainCapabilityId, FlatEntry> = {
  ...status.flat,
  ...workspaces.flat,
  ...sessions.flat,
  ...stopping.flat,
  ...progress.flat,
  ...history.flat,
  ...say.flat,
  ...questions.flat,
  ...files.flat,
  ...chat.flat,
  ...models.flat,
  ...settings.flat,
  ...docs.flat,
}

export const FLAT: readonly ToolDefinition[] = CAPABILITIES.map(({ id, summary }) => {
  const entry = FLAT_ENTRIES[id as MainCapabilityId]
  return {
    ...entry,
    name: `dsh_${id.toLowerCase().replace('.', '_')}`,
    description: flatDescription(summary, entry.phrase),
  }
})
