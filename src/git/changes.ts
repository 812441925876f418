import type { NoSnapshot } from '../messages/failures/git.ts'
import { compare, type Difference, summarize } from './compare.ts'
import type { FileChange } from './diff.ts'
import { findLastChange } from './history.ts'
import type { Recorder } from './recorder.ts'

export interface TaskChanges {
  /** Those that the snapshots hold come first. */
  readonly files: readonly FileChange[]
  /** How many of the files they do not hold, which an undo leaves as they are. */
  readonly notKept: number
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
  const list = async (difference: Difference) => ({
    files: [...(await summarize(store, difference)), ...difference.notKept],
    notKept: difference.notKept.length,
  })
  const running = recorder.runningEntry(sessionId)
  if (running) {
    const { before, missing, rival } = running
    if (!before || missing) return missing ?? 'failed'
    const soFar = await store.exclusive(async () =>
      list(await compare(store, before, await recorder.capture(store, before))),
    )
    return { ...soFar, state: 'running', earlier: false, shared: rival !== undefined }
  }
  const { found, gap, passedUnchanged = false } = await findLastChange(history, 'tell')
  if (gap && !passedUnchanged) return gap
  if (gap || !found) return { files: [], notKept: 0, state: 'done', earlier: false, shared: false }
  const { state, rival } = found.entry
  const changed = await list(found.difference)
  return {
    ...changed,
    state: state === 'undone' ? state : 'done',
    earlier: passedUnchanged,
    shared: rival !== undefined,
  }
}
