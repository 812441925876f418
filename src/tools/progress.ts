import { tool } from '../messages/replies/progress.ts'
import type { FlatEntry, GroupedEntry } from './calling/definition.ts'
import { changes } from './changes.ts'
import { now, watch } from './progress/now.ts'
import { output } from './progress/output.ts'
import { queue } from './progress/queue.ts'
import { skills } from './progress/skills.ts'
import { usage } from './progress/usage.ts'

const topics = { now, changes, output, queue, usage }

export const grouped = {
  dsh_session_progress: { description: tool.description, by: 'about', byDefault: 'now', actions: topics },
  dsh_session_skills: { description: tool.skillsDescription, does: skills, unlisted: ['workspaceId'] },
  dsh_session_watch: { description: tool.watchDescription, does: watch, unlisted: ['workspaceId'] },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'sessions.stats': { phrase: tool.phrases.stats, does: usage },
  'sessions.todos': { phrase: tool.phrases.todos, by: 'about', byDefault: 'now', actions: topics },
  'sessions.skills': { phrase: tool.phrases.skills, does: skills },
  'sessions.events': { phrase: tool.phrases.events, does: watch },
} satisfies Record<string, FlatEntry>
