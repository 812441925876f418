import { randomUUID } from 'node:crypto'
import { languageOf } from '../../core/gate.ts'
import type { Host, Selection, TurnUpdate, Usage } from '../../host/types.ts'
import { field, summary } from '../../messages/capabilities/chat.ts'
import { type Context, capability } from '../capability.ts'
import { type Chat, chatMessages, instructionBlock, promptFor, readChat } from '../chat/messages.ts'
import { Threads } from '../chat/threads.ts'
import { runPrompt } from '../prompting.ts'
import { array, boolean, integer, number, object, oneOf, string } from '../schema.ts'
import { namedModel } from '../selection.ts'
import { createSession } from './sessions.ts'

const threadsByHost = new WeakMap<Host, Threads>()

function threadsOf(host: Host): Threads {
  const threads = threadsByHost.get(host) ?? new Threads()
  threadsByHost.set(host, threads)
  return threads
}

function differs(wanted: Selection | undefined, current: Selection): wanted is Selection {
  return wanted !== undefined && (wanted.provider !== current.provider || wanted.model !== current.model)
}

/** Finds or creates the chat's session and gives it the model. `untold` is what that session does not know yet. */
async function openSession(context: Context, chat: Chat, given: string | undefined, model: Selection | undefined) {
  const { scope, host } = context
  const sessionId = given || scope.peek(threadsOf(host).take(chat) ?? '')?.id
  if (!sessionId) {
    const created = await createSession(context, differs(model, host.models.default()) ? model : {})
    return { sessionId: created.sessionId, untold: chat }
  }
  await scope.demandForSession(await scope.session(sessionId, 'sessionId'))
  if (differs(model, await host.sessions.model(sessionId))) await host.sessions.selectModel(sessionId, model)
  const said = chat.instructions ? await host.sessions.messages(sessionId) : []
  const told = said.some(
    ({ role, content }) => role === 'user' && content.includes(instructionBlock(chat.instructions)),
  )
  return { sessionId, untold: { text: chat.text, earlier: [], instructions: told ? '' : chat.instructions } }
}

/** The reply names the model that ran, in the client's own words if those chose it. */
async function modelName({ host }: Context, sessionId: string, given: string | undefined, chosen: boolean) {
  if (!given || chosen) return given || 'dsh-model'
  const { provider, model } = await host.sessions.model(sessionId)
  return `${provider}/${model}`
}

/** DSH takes no limit per prompt, so the text is cut here, at about 0.3 tokens a letter and 0.6 a Chinese character. */
export function limiter(maxTokens = 0) {
  // Chat apps send 0 or -1 for no limit.
  let left = maxTokens > 0 ? maxTokens : Infinity
  return {
    take(text: string): string {
      if (left === Infinity) return text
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
      model: string(field.model),
      sessionId: string(field.sessionId),
      stream: boolean(),
      max_tokens: integer(field.maxTokens, -1),
      max_completion_tokens: integer(field.maxCompletionTokens, -1),
      wait: boolean(field.wait),
    },
  ),
  restOnly: ['stream', 'max_completion_tokens'],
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
    const { scope, host, redactor } = context
    const chat = readChat(input.messages)
    const chosen = await namedModel(host, input.model)
    const { sessionId, untold } = await openSession(context, chat, input.sessionId, chosen)
    const model = await modelName(context, sessionId, input.model, chosen !== undefined)
    const created = Math.floor(Date.now() / 1000)
    const head = { id: `chatcmpl-${randomUUID()}`, created, model, sessionId }
    const limit = limiter(input.max_completion_tokens ?? input.max_tokens)
    const emit = input.stream ? context.emit : undefined
    const chunk = (delta: object, finish_reason: string | null = null, more?: object) =>
      emit?.('', { ...head, object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }], ...more })

    let lead = ''
    let streamed = ''
    const onUpdate = (update: TurnUpdate) => {
      if (update.type === 'reasoning') chunk({ reasoning_content: update.delta })
      // What the agent says before and after a tool call are separate paragraphs.
      if (update.type === 'tool_call' && streamed) lead = '\n\n'
      const piece = update.type === 'delta' && limit.take(update.delta)
      if (!piece) return
      chunk({ content: lead + piece })
      streamed += lead + piece
      lead = ''
    }
    const onAccepted = () => chunk({ role: 'assistant', content: '' })
    const waitMs = input.wait === false ? 0 : scope.config.promptTimeoutMs
    const prompt = { sessionId, text: promptFor(untold, languageOf(scope.config, scope.caller)), images: chat.images }
    const result = await runPrompt(context, { ...prompt, onAccepted, onUpdate: emit && onUpdate }, waitMs)

    // Secrets go first: the limit could cut one in two, and half of it would not be recognised.
    const content = emit ? streamed : limit.take(redactor.redactContent(result.content))
    if (!input.sessionId && result.status !== 'running') threadsOf(host).keep(chat, content, sessionId)
    const message = { role: 'assistant', content } as const
    const finish_reason = result.status === 'completed' && !limit.spent() ? 'stop' : 'length'
    const usage = usageOf(result.usage)
    chunk({}, finish_reason, { usage })
    emit?.('', '[DONE]')
    const choice = { index: 0, message: { ...message, reasoning_content: result.reasoning }, finish_reason } as const
    return { ...head, object: 'chat.completion' as const, requestId: result.requestId, choices: [choice], usage }
  },
})
