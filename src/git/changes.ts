import type { NoSnapshot } from '../messages/failures/git.ts'
import { compare, summarize } from './compare.ts'
import type { FileChange } from './diff.ts'
import { findLastChange } from './history.ts'
import type { Recorder } from './recorder.ts'

export interface TaskChanges {
  readonly files: readonly FileChange[]
  readonly state: 'running' | 'done' | 'undone'
  /** The latest task changed nothing, and these are the changes of the last one that did. */
  readonly earlier: boolean
  /** Another session worked in the folder at the same time, so some may be its. */
  readonly shared: boolean
}

/** What a session's latest task has changed, or why the snapshots cannot tell. */
export async function readChanges(recorder: Recorder, sessionId: string): Promise<TaskChanges | NoSnapshot> {
  await recorder.whenStored(sessionId)
  const history = await recorder.history(sessionId)
  const { store } = history
  const running = recorder.runningEntry(sessionId)
  if (running) {
    const { before, missing, rival } = running
    if (!before || missing) return missing ?? 'failed'
    const files = await store.exclusive(async () =>
      summarize(store, await compare(store, before, await recorder.capture(store, before))),
    )
    return { files, state: 'running', earlier: false, shared: rival !== undefined }
  }
  const { found, gap, passedUnchanged = false } = await findLastChange(history, false)
  if (gap && !passedUnchanged) return gap
  if (gap || !found) return { files: [], state: 'done', earlier: false, shared: false }
  const { state, rival } = found.entry
  const files = await summarize(store, found.difference)
  return { files, state: state === 'undone' ? state : 'done', earlier: passedUnchanged, shared: rival !== undefined }
}
