// The calls that a voice model makes, as [tool, arguments].
import { codeIn } from '../support/world.js'

export const status = args => ['dsh_status', args]
export const say = (prompt, args) => ['dsh_say', { prompt, ...args }]
export const start = (workspaceId, prompt, args) => say(prompt, { new: true, workspaceId, ...args })
export const history = args => ['dsh_session_history', args]
export const progress = args => ['dsh_session_progress', args]
export const sessions = (action, args) => ['dsh_sessions', { action, ...args }]
export const workspaces = (action, args) => ['dsh_workspaces', { action, ...args }]
export const files = (action, args) => ['dsh_session_files', { action, ...args }]
export const questions = () => ['dsh_questions', { action: 'list' }]
export const answer = args => ['dsh_questions', { action: 'answer', ...args }]
export const readOn = history({ page: 'next' })

/** The last call again with its code, after the silence that a confirmation needs. */
export async function confirm(day) {
  const { call, reply } = day.last
  await day.pause()
  return [call[0], { ...call[1], confirm: codeIn(reply) }]
}
