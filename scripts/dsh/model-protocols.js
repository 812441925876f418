// The two protocols that DSH speaks to a model. `read` flattens a request to `{role, text}` entries, and `write`
// yields the server-sent events of a reply, with the answer's text in `pieces`.
import { randomUUID } from 'node:crypto'

const textOf = content => (Array.isArray(content) ? content.map(part => part.text ?? '').join('') : (content ?? ''))

/** OpenAI's chat completions: the legacy host. */
const chatCompletions = {
  read: body => body.messages.map(({ role, content }) => ({ role, text: textOf(content) })),

  async *write(model, reply, pieces) {
    const id = `chatcmpl-${randomUUID()}`
    const event = (delta, finish = null, usage) => {
      const choices = [{ index: 0, delta, finish_reason: finish }]
      return `data: ${JSON.stringify({ id, object: 'chat.completion.chunk', model, choices, usage })}\n\n`
    }
    yield event({ role: 'assistant' })
    if (reply.reasoning) yield event({ reasoning_content: reply.reasoning })
    let count = 0
    for await (const content of pieces) {
      count++
      yield event({ content })
    }
    if (reply.call) {
      const [name, input] = reply.call
      const call = { name, arguments: JSON.stringify(input) }
      yield event({ tool_calls: [{ index: 0, id: `call_${randomUUID()}`, type: 'function', function: call }] })
    }
    const finish = reply.call ? 'tool_calls' : reply.truncated ? 'length' : 'stop'
    yield event({}, finish, { prompt_tokens: 100, completion_tokens: count, total_tokens: 100 + count })
    yield 'data: [DONE]\n\n'
  },
}

/** Anthropic's messages: the current host. It merges neighbouring messages, so each block is an entry. */
const messages = {
  read: body => [
    { role: 'system', text: textOf(body.system) },
    ...body.messages.flatMap(({ role, content }) =>
      content.flatMap(block => {
        if (block.type === 'tool_result') return { role: 'tool', text: textOf(block.content) }
        return block.type === 'text' ? { role, text: block.text } : []
      }),
    ),
  ],

  async *write(model, reply, pieces) {
    const event = (type, data) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`
    let index = 0
    let count = 0
    async function* block(start, type, key, parts) {
      yield event('content_block_start', { index, content_block: start })
      for await (const part of parts) {
        count++
        yield event('content_block_delta', { index, delta: { type, [key]: part } })
      }
      yield event('content_block_stop', { index: index++ })
    }
    const usage = { input_tokens: 100, output_tokens: 0 }
    yield event('message_start', { message: { id: `msg_${randomUUID()}`, role: 'assistant', model, usage } })
    if (reply.reasoning)
      yield* block({ type: 'thinking', thinking: '' }, 'thinking_delta', 'thinking', [reply.reasoning])
    if (reply.text) yield* block({ type: 'text', text: '' }, 'text_delta', 'text', pieces)
    if (reply.call) {
      const [name, input] = reply.call
      const start = { type: 'tool_use', id: `call_${randomUUID()}`, name, input: {} }
      yield* block(start, 'input_json_delta', 'partial_json', [JSON.stringify(input)])
    }
    const finish = reply.call ? 'tool_use' : reply.truncated ? 'max_tokens' : 'end_turn'
    yield event('message_delta', { delta: { stop_reason: finish }, usage: { output_tokens: count } })
    yield event('message_stop')
  },
}

export function protocolAt(path) {
  if (path.endsWith('/chat/completions')) return chatCompletions
  if (path.endsWith('/messages')) return messages
}
