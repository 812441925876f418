// Our plugin, plus a route on which a test asks DSH itself what is at work, or slows a command or skips time.
import { json } from 'node:stream/consumers'
import { Log } from '../../src/core/log.ts'
import { openWeb } from '../../src/host/index.ts'
import { apply as applyPlugin } from '../../src/index.ts'

export { inject, name } from '../../src/index.ts'

export async function apply(ctx, row) {
  const stalls = new Map()
  const methods = {
    async activity(sessionId) {
      const agent = ctx.get('agents').get(sessionId)
      const kinds = await ctx.waterfall('workspace/session-activity', { sessionId }, () => Promise.resolve([]))
      const count = kind => kinds.find(each => each.kind === kind)?.items.length ?? 0
      const goal = agent && ctx.get('goals').get(agent)
      return {
        turn: kinds.some(({ kind }) => kind === 'turn'),
        subagents: count('subagent'),
        jobs: count('job'),
        jobsInWords: JSON.stringify(kinds.find(({ kind }) => kind === 'job')?.items ?? []),
        reminders: count('schedule'),
        goal: goal?.phase === 'active' && goal.activation === 'armed',
        goalPhase: goal?.phase,
      }
    },
    /** Holds each such command of DSH's whose request has these words, until `resume`. */
    stall(command, words) {
      const controller = ctx.get('sessionController')
      const original = controller[command]
      const stall = { reached: Promise.withResolvers(), resumed: Promise.withResolvers() }
      stalls.set(words, stall)
      controller[command] = async function (request, ...rest) {
        if (JSON.stringify(request).includes(words)) {
          stall.reached.resolve()
          await stall.resumed.promise
        }
        return original.call(this, request, ...rest)
      }
    },
    stalled: words => stalls.get(words).reached.promise,
    resume: words => stalls.get(words).resumed.resolve(),
    fail: (words, message) => stalls.get(words).resumed.reject(new Error(message)),
    /** Moves both of the process's clocks forward, for good. */
    skip(ms) {
      for (const clock of [Date, performance]) {
        const now = clock.now.bind(clock)
        clock.now = () => now() + ms
      }
    },
    /** DSH writes a session's log a little after its events. */
    flush: id => ctx.get('sessions').flush(ctx.get('sessions').get(id)),
  }

  async function serve(req, res) {
    const { method, args } = await json(req)
    res.end(JSON.stringify({ value: await methods[method](...args) }))
  }

  const web = openWeb(
    ctx,
    new Log(
      text => text,
      ({ text }) => console.error(text.en),
    ),
  )
  ctx.effect(() => web.ownerRoute('/witness', serve))
  await applyPlugin(ctx, row)
}
