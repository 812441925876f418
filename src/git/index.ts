import type { LiveConfig } from '../config/index.ts'
import { within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import { Serial } from '../core/serial.ts'
import type { Text } from '../core/text.ts'
import type { Host } from '../host/types.ts'
import type { NoSnapshot } from '../messages/failures/git.ts'
import { causeOf } from '../messages/failures/index.ts'
import { noteToAgent, SNAPSHOT_LOG } from '../messages/snapshots.ts'
import { readChanges, type TaskChanges } from './changes.ts'
import { prune } from './prune.ts'
import { Recorder } from './recorder.ts'
import { type Direction, finishHalfway, type Reversal, reverse } from './reverse.ts'
import { isHalfway, Stores } from './store.ts'

export type { Direction, Reversal, TaskChanges }

const CLOSE_WAIT_MS = 1000
const PRUNE_EVERY_MS = 3_600_000
const PRUNE_AFTER_BYTES = 128 << 20

/** What spoken tasks changed, and the way back. */
export interface Snapshots {
  /** Await it just before a speaker's prompt is sent. It never rejects, and waits 200 ms at most. */
  beforePrompt(sessionId: string, requestId: string): Promise<void>
  /** What the session's latest task has changed, or why the snapshots cannot tell. */
  changes(sessionId: string): Promise<TaskChanges | NoSnapshot>
  /** Undoes or redoes, unless `confirm` throws, and leaves the agent a note. */
  reverse(
    sessionId: string,
    direction: Direction,
    confirm: (reversal: Reversal) => void,
  ): Promise<Reversal & { readonly agentTold: boolean }>
  close(): Promise<void>
}

interface Parts {
  readonly config: Pick<LiveConfig, 'current'>
  readonly host: Host
  readonly log: Log
}

export function openSnapshots({ config, host, log }: Parts): Snapshots {
  const closing = new AbortController()
  const stores = new Stores(config.current.homeDir, closing.signal)
  const upkeep = new Serial()
  const isOn = () => config.current.snapshots
  const warn = (sentence: (cause: Text) => Text) => (error: unknown) => {
    // Closing kills Git, and that is no fault.
    if (!closing.signal.aborted) log.add('warn', sentence(causeOf(error)))
  }
  const pruneSoon = () => {
    const onFault = warn(SNAPSHOT_LOG.notPruned)
    upkeep.run(() => prune(stores, onFault)).catch(onFault)
  }
  const recorder = new Recorder({
    host,
    stores,
    isOn,
    onFault: warn(SNAPSHOT_LOG.notTaken),
    onStored: ({ addedBytes }) => addedBytes > PRUNE_AFTER_BYTES && pruneSoon(),
  })

  async function tellAgent(sessionId: string, direction: Direction, { files }: Reversal): Promise<boolean> {
    try {
      await host.controls.note(sessionId, noteToAgent(direction, files))
      return true
    } catch (error) {
      warn(SNAPSHOT_LOG.agentNotTold)(error)
      return false
    }
  }

  async function recover(): Promise<void> {
    for (const store of await stores.onDisk()) {
      const { project } = store.site
      const work = store.exclusive(async () => {
        for (const entry of (await store.entries()).filter(isHalfway)) {
          const { direction, ...reversal } = await finishHalfway(store, entry)
          log.add('info', SNAPSHOT_LOG.finished(project))
          void host.ready.then(() => tellAgent(entry.sessionId, direction, reversal))
        }
      })
      await recorder.hold(project, work).catch(warn(cause => SNAPSHOT_LOG.notFinished(project, cause)))
    }
  }

  upkeep.run(recover).catch(warn(SNAPSHOT_LOG.notChecked))
  pruneSoon()
  const timer = setInterval(pruneSoon, PRUNE_EVERY_MS).unref()
  const detach = [
    host.tasks.beforeTool(sessionId => recorder.beforeTool(sessionId)),
    host.tasks.onEvent(({ type, task }) => {
      if (type === 'started' || type === 'settled') recorder[type](task)
    }),
  ]

  return {
    beforePrompt: (sessionId, requestId) => recorder.beforePrompt(sessionId, requestId),
    changes: async sessionId => (isOn() ? readChanges(recorder, sessionId) : 'off'),
    async reverse(sessionId, direction, confirm) {
      if (!isOn()) throw new Failure('undoNoSnapshot', { reason: 'off' })
      const reversal = await reverse(recorder, sessionId, direction, confirm)
      return { ...reversal, agentTold: await tellAgent(sessionId, direction, reversal) }
    },
    async close() {
      clearInterval(timer)
      for (const undo of detach) undo()
      // A task that has just settled keeps its undo if its last snapshot can finish.
      await within(recorder.idle, CLOSE_WAIT_MS)
      closing.abort()
      await Promise.all([recorder.idle, upkeep.idle])
    },
  }
}
