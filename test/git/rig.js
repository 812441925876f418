import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { Listeners } from '../../src/core/listeners.ts'
import { Log } from '../../src/core/log.ts'
import { openSnapshots } from '../../src/git/index.ts'
import { Stores } from '../../src/git/store.ts'

/**
 * The snapshots with real Git and real files, and the test in the place of DSH's agent. The same paths run on a real
 * DSH in `dsh.test.js`.
 * @param folders Each session's folder, by its id.
 */
export function openRig(homeDir, folders) {
  const events = new Listeners()
  const tasks = []
  const notes = []
  let beforeTool
  const host = {
    ready: Promise.resolve(),
    home: join(homeDir, 'dsh'),
    sessions: { get: id => ({ id, cwd: folders[id] }) },
    controls: { note: async (sessionId, words) => void notes.push({ sessionId, words }) },
    tasks: {
      open: () => tasks.filter(({ state }) => state !== 'settled'),
      latest: sessionId => tasks.findLast(task => task.sessionId === sessionId),
      ofPrompt: requestId => tasks.find(({ id }) => id === requestId),
      onEvent: listener => events.add(listener),
      beforeTool(listener) {
        beforeTool = listener
        return () => {}
      },
    },
  }
  const config = { current: { homeDir, snapshots: true } }
  const log = new Log(text => text)
  const snapshots = openSnapshots({ config, host, log })

  /** Starts a task, and resolves when its first tool may run. Resolves to the function that settles it. */
  async function start({ sessionId = 'main', spoken = true, queued = false, tools = true } = {}) {
    const task = { id: randomUUID(), sessionId, spoken, state: 'running' }
    if (spoken && !queued) await snapshots.beforePrompt(sessionId, task.id)
    tasks.push(task)
    events.emit({ type: 'started', task })
    if (tools) await beforeTool(sessionId)
    return () => {
      task.state = 'settled'
      events.emit({ type: 'settled', task })
    }
  }

  return {
    snapshots,
    config,
    notes,
    start,
    warnings: () => log.entries().flatMap(({ level, text }) => (level === 'info' ? [] : [text.en])),
    /** A whole task, up to the moment when its last snapshot is stored. */
    async run(work, options = {}) {
      const settle = await start(options)
      await work()
      settle()
      if (options.tools !== false) await beforeTool(options.sessionId ?? 'main')
    },
    undo: (confirm = () => {}) => snapshots.reverse('main', 'undo', confirm),
    redo: (confirm = () => {}) => snapshots.reverse('main', 'redo', confirm),
  }
}

/** Keeps snapshots from being taken, as a second DSH would. Resolves to the function that lets them go on. */
export async function occupyStore(homeDir, project) {
  const store = new Stores(homeDir, new AbortController().signal).of(project.root)
  const [locked, release] = [Promise.withResolvers(), Promise.withResolvers()]
  const busy = store.exclusive(() => {
    locked.resolve()
    return release.promise
  })
  await locked.promise
  return () => {
    release.resolve()
    return busy
  }
}
