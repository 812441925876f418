// A plugin that hands `openHost` and `openWeb` to a test, over a route behind DSH's login.
import { json } from 'node:stream/consumers'
import { claimHome } from '../../src/core/home-lock.ts'
import { Log } from '../../src/core/log.ts'
import { openHost, openWeb } from '../../src/host/index.ts'
import { explain } from '../../src/messages/failures/index.ts'

export const name = 'dsh-xiaozhi'
export const inject = ['webServer']

export async function apply(ctx) {
  const homeDir = ctx.get('dshHomePath')(name)
  const claim = await claimHome(homeDir)
  ctx.effect(() => () => claim.close())
  const options = { spokenBriefs: true }
  const log = new Log(text => text)
  const turns = new Map()
  const stubborn = Promise.withResolvers()
  let host
  let heard

  function open() {
    host = openHost(ctx, { log, homeDir, claim, spokenBriefs: () => options.spokenBriefs })
    heard = { listed: [], opened: [], events: [], tasks: [], tools: [] }
    host.sessions.onListed((id, row) => heard.listed.push({ id, title: row?.title, gone: !row }))
    host.tasks.onEvent(({ type, task }) => heard.tasks.push({ type, id: task.id, sessionId: task.sessionId }))
    host.tasks.beforeTool(id => void heard.tools.push(id))
    host.onCredentials(stored => Object.assign(heard, { credentials: stored }))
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
    /** `after` is how many microtasks the prompt gets ahead. */
    async startAndStop(prompt, after = 0) {
      const starting = probe.start(prompt)
      for (let tick = 0; tick < after; tick++) await undefined
      return (await Promise.all([host.tasks.stop(prompt.sessionId, prompt.from.caller), starting]))[0]
    },
    stopAndStart: prompt => Promise.all([host.tasks.stop(prompt.sessionId, prompt.from.caller), probe.start(prompt)]),
    done: requestId => turns.get(requestId).turn.done,
    state(requestId) {
      const { turn, updates } = turns.get(requestId)
      return { started: turn.started, soFar: turn.soFar(), updates }
    },
    watch: id => void host.sessions.watch(id, event => heard.events.push({ id, ...event })),
    heard: () => heard,
    set: changes => void Object.assign(options, changes),
    holdsHome: () => claim.held,
    problems: () => host.problems().map(({ en }) => en),
    check: () => host.check(),
    credentials: () => heard.credentials,
    storeCredential: (name, value) => ctx.get('credentials').set(name, value),
    /** What DSH itself says is at work, and in the same tick what we say. */
    async compare(sessionId) {
      const agent = ctx.get('agents').get(sessionId)
      const theirs = ctx.waterfall('workspace/session-activity', { sessionId }, () => Promise.resolve([]))
      const goal = agent && ctx.get('goals').get(agent)
      const ours = { ...host.tasks.activity(sessionId), running: host.sessions.get(sessionId).running }
      const idsOf = async kind => ((await theirs).find(each => each.kind === kind)?.items ?? []).map(({ id }) => id)
      const [subagents, jobs, reminders] = await Promise.all(['subagent', 'job', 'schedule'].map(idsOf))
      return {
        ours,
        dsh: { turn: (await theirs).some(({ kind }) => kind === 'turn'), subagents, jobs, reminders, goal },
      }
    },
    /** The browser cancels and prompts again, too quickly for the agent to go idle in between. */
    async cancelAndType(sessionId, text) {
      const controller = ctx.get('sessionController')
      controller.cancel({ sessionId })
      const request = { sessionId, requestId: crypto.randomUUID(), mode: 'queue', content: [{ type: 'text', text }] }
      await controller.prompt(request, new AbortController().signal)
    },
    /** Makes a method of one of DSH's services reject, or with no message work again. */
    breakService(service, method, message) {
      if (message) ctx.get(service)[method] = () => Promise.reject(new Error(message))
      else delete ctx.get(service)[method]
    },
    command: (id, line) =>
      ctx.get('commands').execute(ctx.get('agents').get(id), line, [], new AbortController().signal),
    /** A job in DSH's own registry that ignores being told to end. A shell command dies too quickly for that. */
    startStubbornJob: (owner, label) =>
      ctx.get('jobs').start({ kind: 'test', label, owner, run: () => ({ cancel() {}, done: stubborn.promise }) }),
    endStubbornJob: () => stubborn.resolve({ status: 'killed' }),
    /** Stands in for DeepSeek's reply, which needs an account. */
    setBalance: balance => void Object.assign(ctx.get('deepseekAccount'), { getBalance: async () => balance }),
    close: () => host.close(),
    open,
    async openAndGet(id) {
      open()
      await host.ready
      return host.sessions.get(id)
    },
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
          code ??= await host.sessions.create({}).catch(error => explain(error).kind)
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
    } catch (error) {
      const { kind, text } = explain(error)
      res.end(
        JSON.stringify({ error: { code: kind, failure: error.code, message: error.code ? text.en : error.stack } }),
      )
    }
  }

  open()
  ctx.effect(() => () => host.close())
  const web = openWeb(ctx, log)
  ctx.effect(() => web.ownerRoute('/probe', serve))
  ctx.effect(() => web.route('/open', (_, res) => res.end(`${web.host}:${web.port}`)))
  ctx.effect(() => web.route('/broken', () => Promise.reject(new Error('a cause for the log alone'))))
  ctx.effect(() => web.upgrade('/socket', (_, socket) => socket.end('HTTP/1.1 418 Reached\r\n\r\n')))
}
