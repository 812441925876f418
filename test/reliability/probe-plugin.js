// Our plugin, plus a loopback port that tells what DSH's process holds. The port stays open while the plugin is unloaded.
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import v8 from 'node:v8'
import vm from 'node:vm'
import { apply as applyPlugin } from '../../src/index.ts'

export { inject, name } from '../../src/index.ts'

const PLUGIN_FOLDER = path.basename(path.dirname(import.meta.dirname))
const timers = new Set()
const state = { starts: 0, loads: 0, unloads: 0 }
let root
let entry
let peak
let sampler

/** Node lists no timer that is unref'ed, and DSH's own come and go, so ours are told apart by who set them. */
function watchTimers(name) {
  const original = globalThis[name]
  const watched = (...args) => {
    const timer = original(...args)
    if (new Error().stack.split('\n', 3)[2]?.includes(PLUGIN_FOLDER)) timers.add(timer)
    if (timers.size > 5000) liveTimers()
    return timer
  }
  globalThis[name] = Object.defineProperties(watched, Object.getOwnPropertyDescriptors(original))
}

function liveTimers() {
  for (const timer of timers) if (timer._destroyed) timers.delete(timer)
  return timers.size
}

const sum = numbers => numbers.reduce((total, number) => total + number, 0)

function holdings() {
  const handles = process._getActiveHandles()
  for (const handle of handles) if (handle instanceof http.Server && handle !== server) handle.closeIdleConnections()
  const resources = process.getActiveResourcesInfo()
  const count = kind => resources.filter(each => each === kind).length
  const tables = Object.values(root.get('webServer')).filter(value => value instanceof Map)
  return {
    timers: liveTimers(),
    sockets: count('TCPSocketWrap'),
    ports: count('TCPServerWrap'),
    pipes: count('PipeWrap'),
    children: count('ProcessWrap'),
    watchers: count('FSEventWrap') + count('StatWatcher'),
    routes: sum(tables.map(table => table.size)),
    processListeners: sum(process.eventNames().map(event => process.listenerCount(event))),
    cordisListeners: sum(Reflect.ownKeys(root.events._hooks).map(event => root.events._hooks[event].length)),
  }
}

const QUESTIONS = {
  state: () => ({ ...state, heapLimit: v8.getHeapStatistics().heap_size_limit }),
  holdings,
  load: () => entry.update({ disabled: false }).then(() => true),
  unload: () => entry.update({ disabled: true }).then(() => true),
  async memory() {
    liveTimers()
    for (let pass = 0; pass < 2; pass++) await vm.runInNewContext('gc')({ type: 'major', execution: 'async' })
    const code = sum(
      v8.getHeapSpaceStatistics().map(space => (/^(code|trusted)_/.test(space.space_name) ? space.space_used_size : 0)),
    )
    return { ...process.memoryUsage(), code }
  },
  watchPeak() {
    peak = process.memoryUsage()
    sampler ??= setInterval(() => {
      for (const [kind, bytes] of Object.entries(process.memoryUsage())) peak[kind] = Math.max(peak[kind], bytes)
    }, 5)
    return peak
  },
  peak() {
    sampler = clearInterval(sampler)
    return peak
  },
  /** As another plugin would. The socket path is claimed after the HTTP one, which must then be given back. */
  takePath() {
    root
      .get('webServer')
      .registerUpgrade({ path: '/taken', auth: 'anonymous', handler: (_, socket) => socket.destroy() })
    return '/taken'
  },
}

const server = http.createServer(async (req, res) => {
  res.setHeader('connection', 'close').end(JSON.stringify(await QUESTIONS[req.url.slice(1)]()))
})
server.listen(0, '127.0.0.1', () => {
  fs.writeFileSync(path.join(process.env.DSH_HOME, 'probe-port'), String(server.address().port))
})
v8.setFlagsFromString('--expose-gc')
watchTimers('setTimeout')
watchTimers('setInterval')

export async function apply(ctx, row) {
  state.starts++
  root = ctx.root
  entry = ctx.fiber.entry
  const effect = setUp =>
    ctx.effect(() => {
      const undo = setUp()
      return async () => {
        await undo()
        state.unloads++
      }
    })
  let first = true
  // The plugin's first effect is its whole disposal.
  const watched = new Proxy(ctx, {
    get(target, key) {
      if (key !== 'effect' || !first) return target[key]
      first = false
      return effect
    },
  })
  await applyPlugin(watched, row)
  state.loads++
}
