import { Failure } from '../core/failure.ts'
import { limiter } from '../dshapi/capabilities/chat.ts'
import { chatMessages, readChat } from '../dshapi/chat/messages.ts'
import { boolean, number, string } from '../dshapi/schema.ts'
import { slashCommandIn } from '../dshapi/slash.ts'
import { notACommand } from '../messages/capabilities/conversation.ts'
import { chatTool, saying } from '../messages/replies/say.ts'
import { alsoCalled, SESSION_NAMES } from './calling/arguments.ts'
import { type Args, action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { PROMPT } from './say.ts'
import { readRequest } from './talking/asking.ts'
import { converse } from './talking/conversing.ts'
import { findModel, WHICH_MODEL } from './talking/find-model.ts'
import { selectSession } from './talking/find-session.ts'
import { Ask, after, type Talk } from './talking/talk.ts'

const ARGS = {
  prompt: PROMPT,
  messages: chatMessages,
  sessionId: alsoCalled(string(chatTool.sessionId), ...SESSION_NAMES),
  model: WHICH_MODEL.model,
  max_tokens: number(chatTool.maxTokens),
  wait: boolean(chatTool.wait),
}

/** With no session named it is a side conversation: it leaves the current session alone, so the next prompt does not land in it. */
async function run(talk: Talk, args: Args<typeof ARGS>) {
  const { scope, dialogue } = talk
  const text = args.messages ? readChat(args.messages).text : args.prompt
  if (!text) throw new Failure('argumentMissing', { field: scope.config.toolMode === 'flat' ? 'messages' : 'prompt' })
  const row = args.sessionId
    ? await selectSession(talk, { id: args.sessionId })
    : scope.peek(dialogue.lasting.chat ?? '')
  const waitMs = args.wait === false ? 0 : scope.config.promptTimeoutMs
  return converse(talk, {
    text,
    target: row ? { row } : { startedIn: 'chat' },
    waitMs,
    longTaskWaitMs: waitMs,
    async send(channel) {
      const [request] = row ? scope.pending(row.id) : []
      if (request) throw new Ask(after(talk, saying.notSent, await readRequest(talk, request)))
      const chosen = await findModel(talk, { model: args.model })
      const model = chosen.model && `${chosen.provider}/${chosen.model}`
      const input = {
        messages: args.messages ?? [{ role: 'user', content: text }],
        sessionId: row?.id,
        model,
        wait: false,
      }
      const sent = await talk.invoke('conversation.chat', input, channel)
      const command = slashCommandIn(text)
      if (command) talk.note(notACommand(command.name))
      if (!row) dialogue.remember({ chat: sent.sessionId })
      return sent
    },
    shape(outcome) {
      const whole = talk.redact(outcome.text)
      const kept = limiter(args.max_tokens).take(whole)
      return kept === whole || outcome.kind !== 'completed' ? outcome : { ...outcome, kind: 'max-tokens', text: kept }
    },
  })
}

const chat = action({ capabilities: ['conversation.chat'], args: ARGS, run })

export const grouped = {
  dsh_chat: {
    description: chatTool.description,
    does: { ...chat, required: ['prompt'] },
    unlisted: ['messages', 'max_tokens', 'wait'],
  },
} satisfies Record<string, GroupedEntry>

export const flat = { 'conversation.chat': { phrase: chatTool.phrase, does: chat } } satisfies Record<string, FlatEntry>
