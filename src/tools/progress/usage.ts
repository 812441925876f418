import type { OutputOf } from '../../dshapi/capabilities/index.ts'
import { usage as words } from '../../messages/replies/progress.ts'
import { NAMED_SESSION } from '../calling/arguments.ts'
import { action } from '../calling/definition.ts'
import { nameOf, span } from '../talking/describing.ts'
import { currentSession, isImplicit, selectSession } from '../talking/find-session.ts'
import type { Talk } from '../talking/talk.ts'

function contextWords(talk: Talk, { context, contextNeedsNewerDsh }: OutputOf<'sessions.usage'>): string {
  if (!context) return talk.say(contextNeedsNewerDsh && words.contextNeedsNewerDsh)
  return talk.say(words.contextLeft(Math.max(0, Math.floor(100 - (100 * context.usedTokens) / context.windowTokens))))
}

export const usage = action({
  capabilities: ['sessions.stats', 'sessions.usage'],
  args: NAMED_SESSION,
  async run(talk, naming) {
    // "What is my balance?" may be the day's first sentence. The reply names the session that it took.
    const isOpen = isImplicit(naming.id) && !naming.workspaceId && !currentSession(talk)
    const row = (isOpen && talk.scope.sessions()[0]) || (await selectSession(talk, naming))
    const [stats, left] = await Promise.all([
      talk.invoke('sessions.stats', { id: row.id }),
      talk.invoke('sessions.usage', { id: row.id }),
    ])
    const { turns, steps, llmMs, toolMs, billedInputTokens: input } = stats
    const output = stats.usage.outputTokens
    const { balance = [] } = left
    const name = nameOf(talk, row)
    return {
      text: talk.say(
        contextWords(talk, left),
        input + output > 0 ? words.spent(name, input + output, span(talk, llmMs + toolMs)) : words.nothingSpent(name),
        ...balance.map(words.balance),
        balance[0] ? words.noPrices : words.noPricesOrBalance,
        !talk.terse && words.exact({ turns, steps, input, output }),
      ),
    }
  },
})
