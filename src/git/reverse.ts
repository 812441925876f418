import { Failure, isFailure } from '../core/failure.ts'
import { compare } from './compare.ts'
import { type Found, findChanges, findLastChange, type History } from './history.ts'
import { type Plan, plan } from './plan.ts'
import type { Recorder } from './recorder.ts'
import { restore } from './restore.ts'
import { type Entry, isHalfway, type Store } from './store.ts'

export type Direction = 'undo' | 'redo'

export interface Reversal extends Plan {
  /** Names the work that is undone or redone. */
  readonly id: string
  /** More than one if they ran at the same time. */
  readonly tasks: number
  /** Why this is not the session's latest task. */
  readonly earlier?: 'laterUndone' | 'laterUnchanged'
}

type Choice = Found & Pick<Reversal, 'earlier'>

const WAYS = {
  undo: { to: 'before', during: 'undoing', finished: 'undone' },
  redo: { to: 'after', during: 'redoing', finished: undefined },
} as const

async function demandQuiet(recorder: Recorder, sessionId: string): Promise<void> {
  if (recorder.isRunning(sessionId)) throw new Failure('undoStillRunning')
  if (await recorder.findRival(sessionId)) throw new Failure('undoRivalRunning')
}

/** Whether the project is as a task left it, so that the later tasks without snapshots cannot have changed it. */
async function isUntouchedSince(recorder: Recorder, store: Store, { difference }: Found): Promise<boolean> {
  const { after } = difference.snapshots
  try {
    return (await compare(store, after, await recorder.capture(store, after))).changes.length === 0
  } catch (error) {
    if (isFailure(error, 'projectTooLarge')) return false
    throw error
  }
}

async function chooseUndo(recorder: Recorder, history: History): Promise<Choice> {
  const { found, gap, passedUndone, passedUnchanged } = await findLastChange(history, 'undo')
  if (found && (!gap || (await isUntouchedSince(recorder, history.store, found)))) {
    if (found.entry.rival) throw new Failure('undoRivalWorked')
    if (passedUndone) return { ...found, earlier: 'laterUndone' }
    return { ...found, earlier: passedUnchanged || gap ? 'laterUnchanged' : undefined }
  }
  if (passedUndone) throw new Failure('undoneAlready')
  throw gap ? new Failure('undoNoSnapshot', { reason: gap }) : new Failure('nothingToUndo')
}

async function chooseRedo({ store, entries }: History): Promise<Choice> {
  const [last] = entries.filter(({ state }) => state).sort((one, other) => other.usedAt - one.usedAt)
  const found = last && (await findChanges(store, last))
  if (!found) throw new Failure('nothingToRedo')
  return found
}

async function carryOut(store: Store, choice: Choice, direction: Direction, confirm: (reversal: Reversal) => void) {
  const { entry, difference, earlier } = choice
  const { to, during, finished } = WAYS[direction]
  const resuming = isHalfway(entry)
  const reversal = {
    ...(await plan(store, difference, to, resuming)),
    id: entry.id,
    tasks: entry.taskIds.length,
    earlier,
  }
  confirm(reversal)
  await store.saveEntry({ ...entry, state: during, usedAt: Date.now() })
  try {
    await restore(store, difference, to, resuming)
  } catch (error) {
    if (!isFailure(error, 'undoHalfway')) await store.saveEntry(entry)
    throw error
  }
  await store.saveEntry({ ...entry, state: finished, usedAt: Date.now() })
  return reversal
}

/** Undoes or redoes, unless `confirm` throws. Every refusal that can be foreseen comes before `confirm` is called. */
export async function reverse(
  recorder: Recorder,
  sessionId: string,
  direction: Direction,
  confirm: (reversal: Reversal) => void,
): Promise<Reversal> {
  await demandQuiet(recorder, sessionId)
  await recorder.whenStored(sessionId)
  const store = await recorder.storeOf(sessionId)
  const work = store.exclusive(async () => {
    // A task may have started during the wait.
    await demandQuiet(recorder, sessionId)
    const history = await recorder.history(sessionId)
    const choice = await (direction === 'undo' ? chooseUndo(recorder, history) : chooseRedo(history))
    return carryOut(store, choice, direction, confirm)
  })
  return recorder.hold(store.site.project, work)
}

/** Finishes the undo or redo that a crash cut off. The person confirmed it then. */
export async function finishHalfway(store: Store, entry: Entry): Promise<Reversal & { direction: Direction }> {
  const direction = entry.state === 'undoing' ? 'undo' : 'redo'
  const found = await findChanges(store, entry)
  if (!found) throw new Failure('undoNoSnapshot', { reason: 'notKept' })
  return { ...(await carryOut(store, found, direction, () => {})), direction }
}
