import { randomUUID } from 'node:crypto'
import { Failure } from '../../core/failure.ts'
import type { Selection, TurnUpdate, Usage } from '../../host/types.ts'
import { field, summary } from '../../messages/capabilities/chat.ts'
import { type Context, capability } from '../capability.ts'
import { runPrompt } from '../prompting.ts'
import { array, boolean, integer, number, object, oneOf, type Schema, type Static, string } from '../schema.ts'
import { checkedSelection } from '../selection.ts'
import { createSession } from './sessions.ts'

const part = object({ type: string() }, { text: string() })
const content: Schema<string | readonly Static<typeof part>[]> = { anyOf: [string(), array(part)] }
export const chatMessages = array(object({ role: string() }, { content }), field.messages)

export function promptOf(messages: Static<typeof chatMessages>): string {
  const last = messages.findLast(({ role }) => role === 'user')?.content ?? ''
  if (typeof last !== 'string' && last.some(({ type }) => type !== 'text')) {
    throw new Failure('chatNotText')
  }
  const text = typeof last === 'string' ? last : last.map(({ text }) => text ?? '').join('\n')
  if (!text.trim()) throw new Failure('chatNoPrompt')
  return text
}

/** OpenAI clients must send some model name, so one with no provider is taken as no choice. */
function selectionOf(model = ''): Selection | undefined {
  const slash = model.indexOf('/')
  return slash < 0 ? undefined : { provider: model.slice(0, slash), model: model.slice(slash + 1) }
}

async function sessionFor(
  context: Context,
  sessionId: string | undefined,
  model: Selection | undefined,
): Promise<string> {
  const { scope, host } = context
  if (!sessionId) return (await createSession(scope, { ...model })).sessionId
  await scope.demandForSession(await scope.session(sessionId, 'sessionId'))
  if (model) await host.sessions.selectModel(sessionId, await checkedSelection(host, model))
  return sessionId
}

/** DSH takes no limit per prompt, so the text is cut here, at about 0.3 tokens a letter and 0.6 a Chinese character. */
export function limiter(maxTokens = Infinity) {
  let left = maxTokens
  return {
    take(text: string): string {
      if (maxTokens === Infinity) return text
      let end = 0
      for (const character of text) {
        left -= character < '\x80' ? 0.3 : 0.6
        if (left < 0) break
        end += character.length
      }
      return text.slice(0, end)
    },
    spent: () => left < 0,
  }
}

function usageOf(usage: Usage | undefined) {
  const hit = usage?.cacheReadTokens ?? 0
  const miss = usage ? usage.inputTokens + usage.cacheWriteTokens : 0
  const completion = usage?.outputTokens ?? 0
  return {
    prompt_tokens: hit + miss,
    completion_tokens: completion,
    total_tokens: hit + miss + completion,
    prompt_cache_hit_tokens: hit,
    prompt_cache_miss_tokens: miss,
  }
}

export const chat = capability({
  id: 'conversation.chat',
  route: 'POST /chat/completions',
  summary,
  input: object(
    { messages: chatMessages },
    {
      model: string('provider/model'),
      sessionId: string(field.sessionId),
      stream: boolean(),
      max_tokens: integer(field.maxTokens, 1),
      wait: boolean(field.wait),
    },
  ),
  restOnly: ['stream'],
  rest: 'chat',
  output: object({
    id: string(),
    object: oneOf(['chat.completion']),
    created: number(),
    model: string(),
    sessionId: string(),
    requestId: string(),
    choices: array(
      object({
        index: number(),
        message: object({ role: oneOf(['assistant']), content: string() }, { reasoning_content: string() }),
        finish_reason: oneOf(['stop', 'length'], field.finishReason),
      }),
    ),
    usage: object({ prompt_tokens: number(), completion_tokens: number(), total_tokens: number() }),
  }),
  async handler(input, context) {
    const text = promptOf(input.messages)
    const sessionId = await sessionFor(context, input.sessionId, selectionOf(input.model))
    const created = Math.floor(Date.now() / 1000)
    const head = { id: `chatcmpl-${randomUUID()}`, created, model: input.model || 'dsh-model', sessionId }
    const limit = limiter(input.max_tokens)
    const emit = input.stream ? context.emit : undefined
    const chunk = (delta: object, finish_reason: string | null = null, more?: object) =>
      emit?.('', { ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }], ...more })

    let lead = ''
    let said = false
    const onUpdate = (update: TurnUpdate) => {
      if (update.type === 'reasoning') chunk({ reasoning_content: update.delta })
      // What the agent says before and after a tool call are separate paragraphs.
      if (update.type === 'tool_call' && said) lead = '\n\n'
      const piece = update.type === 'delta' && limit.take(update.delta)
      if (!piece) return
      chunk({ content: lead + piece })
      lead = ''
      said = true
    }
    const onAccepted = () => chunk({ role: 'assistant', content: '' })
    const waitMs = input.wait === false ? 0 : context.scope.config.promptTimeoutMs
    const result = await runPrompt(context, { sessionId, text, onAccepted, onUpdate: emit && onUpdate }, waitMs)

    const message = { role: 'assistant', content: emit ? '' : limit.take(result.content) } as const
    const finish_reason = result.status === 'completed' && !limit.spent() ? 'stop' : 'length'
    const usage = usageOf(result.usage)
    chunk({}, finish_reason, { usage })
    emit?.('', '[DONE]')
    const choice = { index: 0, message: { ...message, reasoning_content: result.reasoning }, finish_reason } as const
    return { ...head, object: 'chat.completion' as const, requestId: result.requestId, choices: [choice], usage }
  },
})
