// A plugin that hands `openHost` and `openWeb` to a test, over a route behind DSH's login.
import { json } from 'node:stream/consumers'
import { Log } from '../../src/core/log.ts'
import { openHost, openWeb } from '../../src/host/index.ts'

export const name = 'dsh-xiaozhi'
export const inject = ['webServer']

export function apply(ctx) {
  const log = new Log(text => text)
  const turns = new Map()
  let host
  let heard
  const subagentsMayRun = Promise.withResolvers()
  const holdSubagent = async ({ agent }, next) => {
    if (agent.session.header.origin === 'subagent') await subagentsMayRun.promise
    return next()
  }
  ctx.on('agent/pre-step', holdSubagent, { global: true })

  function open() {
    host = openHost(ctx, { log, homeDir: ctx.get('dshHomePath')(name) })
    heard = { listed: [], foreign: [], opened: [], events: [] }
    host.sessions.onListed((id, row) => heard.listed.push({ id, title: row?.title, gone: !row }))
    host.turns.onForeignPrompt(id => heard.foreign.push(id))
    host.pending.onOpened(pending => heard.opened.push(pending.id))
  }

  /** The fiber that provides one of DSH's services. */
  function providerOf(service) {
    const { store } = ctx.reflect
    return Reflect.ownKeys(store)
      .map(key => store[key])
      .find(impl => impl.name === service).fiber
  }

  const probe = {
    async start(prompt) {
      const updates = []
      const turn = await host.turns.start({ ...prompt, onUpdate: update => updates.push(update) })
      turns.set(prompt.requestId, { turn, updates })
    },
    startAndCancel: prompt => Promise.all([probe.start(prompt), host.turns.cancel(prompt.sessionId)]),
    cancelAndStart: prompt => host.turns.cancel(prompt.sessionId).then(() => probe.start(prompt)),
    async find(sessionId, requestId) {
      const turn = await host.turns.find(sessionId, requestId)
      turns.set(requestId, { turn })
      return turn !== undefined
    },
    done: requestId => turns.get(requestId).turn.done,
    state(requestId) {
      const { turn, updates } = turns.get(requestId)
      return { started: turn.started, soFar: turn.soFar(), updates }
    },
    watch: id => void host.sessions.watch(id, event => heard.events.push({ id, ...event })),
    heard: () => heard,
    releaseSubagents: () => subagentsMayRun.resolve(),
    sameList: () => Object.is(host.sessions.list(), host.sessions.list()),
    folders: () => ({ home: host.home, cwd: host.cwd }),
    log: () => log.entries().map(entry => entry.text.en),
    isLoaded: id => ctx.get('sessions').get(id) !== undefined,
    queued: id => ctx.get('agents').get(id).inbox.nextTurn,
    flush: id => ctx.get('sessions').flush(ctx.get('sessions').get(id)),
    async reopen() {
      await host.close()
      open()
    },
    /** Resolves with the code of a call made while the service was away. */
    async restartService(service, through = service) {
      let code
      const waiting = ctx.inject([service], child => {
        child.effect(() => async () => {
          await new Promise(setImmediate)
          code ??= await host.sessions.create({}).catch(error => error.code)
        })
      })
      await waiting
      await providerOf(through).restart()
      await waiting.dispose()
      return code
    },
  }

  async function serve(req, res) {
    const { method, args } = await json(req)
    const [area, member] = method.split('.')
    await host.ready
    try {
      res.end(JSON.stringify({ value: await (member ? host[area][member](...args) : probe[area](...args)) }))
    } catch ({ code, message, stack }) {
      res.end(JSON.stringify({ error: { code, message: code ? message : stack } }))
    }
  }

  open()
  ctx.effect(() => () => host.close())
  const web = openWeb(ctx)
  ctx.effect(() => web.ownerRoute('/probe', serve))
  ctx.effect(() => web.route('/open', (_, res) => res.end(`${web.host}:${web.port}`)))
  ctx.effect(() => web.route('/broken', () => Promise.reject(new Error('a secret'))))
  ctx.effect(() => web.upgrade('/socket', (_, socket) => socket.end('HTTP/1.1 418 Reached\r\n\r\n')))
}
