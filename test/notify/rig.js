// Notices on a host whose task events the test writes itself. dsh.test.js has the same on a real DSH.
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { Listeners } from '../../src/core/listeners.ts'
import { Log } from '../../src/core/log.ts'
import { openNotices } from '../../src/notify/index.ts'
import { liveConfig } from '../support/config.js'
import { until } from '../support/wait.js'
import { startStandIns } from './stand-ins.js'

for (const name of Object.keys(process.env)) if (/_proxy$/i.test(name)) delete process.env[name]

/** How long the plugin waits for notices that fall together. */
const GATHER_MS = 500

function scriptedHost() {
  const [tasks, results, pending] = [[], [], []]
  const events = new Listeners()
  const jobs = new Map()
  const host = {
    ready: Promise.resolve(),
    workspaces: { list: () => [{ id: 'w', title: 'shop' }] },
    sessions: { get: id => ({ id, title: id, workspaceId: 'w' }) },
    pending: { list: () => pending },
    tasks: {
      get: id => tasks.find(task => task.id === id),
      open: () => tasks.filter(({ state }) => state),
      result: number => results[number - 1],
      resultsAfter: number => results.slice(number),
      outcome: async ({ text }) => ({ text: typeof text === 'function' ? await text() : text }),
      activity: id => ({ jobs: jobs.get(id) ?? [], olderJobs: [] }),
      onEvent: listener => events.add(listener),
    },
  }

  /** A task in the session whose id and title are `sessionId`. */
  function start(sessionId, facts) {
    const usual = { startedAt: Date.now(), spoken: true, typed: false, prompts: [] }
    const task = { id: `task${tasks.length}`, sessionId, ...usual, ...facts }
    tasks.push(task)
    return {
      id: task.id,
      end(text = '好了。', { left, ...more } = {}) {
        const where = { number: results.length + 1, taskId: task.id, sessionId, at: Date.now() }
        const result = { ...where, kind: 'completed', text, left: { subagents: [], jobs: [], ...left }, ...more }
        results.push(result)
        jobs.set(sessionId, result.left.jobs)
        events.emit({ type: result.kind === 'completed' ? 'answered' : 'failed', task, result })
        return result.number
      },
      ask(what = { kind: 'question', questions: [{ question: '用哪个数据库？' }] }) {
        const request = { id: `request${Math.random()}`, sessionId, ...what }
        pending.push(request)
        events.emit({ type: 'needs-person', task, request })
        return { id: request.id, answer: () => pending.splice(pending.indexOf(request), 1) }
      },
    }
  }
  return { host, start }
}

/** `settingsFor(services)` gives the config. By default it has one webhook. */
export async function startRig(t, settingsFor = services => ({ notify: [services.channel('webhook')] }), options) {
  const services = await startStandIns()
  const homeDir = fs.mkdtempSync(path.join(os.tmpdir(), 'xz-notices-'))
  const config = liveConfig({ homeDir, ...settingsFor(services) })
  const log = new Log(text => config.redact(text))
  const { host, start } = scriptedHost()
  const realNow = Date.now
  let skipped = 0
  Date.now = () => realNow() + skipped

  const rig = {
    services,
    config,
    host,
    start,
    file: path.join(homeDir, 'notices.json'),
    notices: openNotices({ config, host, log, ...options }),
    logged: () => log.entries().map(entry => entry.text.en),
    /** Moves the clock on, once the events so far have been taken in, and has the plugin look at it. */
    async skip(ms) {
      await new Promise(resolve => setTimeout(resolve, 30))
      skipped += ms
      config.set({})
    },
    /** Skips the wait for more notices, and resolves with the condition's value. */
    async gathered(condition) {
      if (!condition()) await rig.skip(GATHER_MS)
      return until(condition)
    },
    async restart(whileStopped) {
      await rig.notices.close()
      await whileStopped?.()
      rig.notices = openNotices({ config, host, log, ...options })
    },
    /** Resolves with all that the services have shown, once there are this many and no notice waits. */
    async delivered(count = 1) {
      await rig.gathered(
        () => services.messages.length >= count && rig.notices.channels().every(({ waiting }) => !waiting),
      )
      return services.messages.map(({ shown }) => shown)
    },
    failing: () => rig.gathered(() => rig.notices.channels().find(({ failing }) => failing)),
  }
  t.after(async () => {
    await services.close()
    await rig.notices.close()
    Date.now = realNow
    fs.rmSync(homeDir, { recursive: true })
  })
  return rig
}
