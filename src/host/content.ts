import { randomUUID } from 'node:crypto'
import type { Block, UserMessage } from './dsh.ts'
import type { Usage } from './types.ts'

/** DSH logs a prompt's request id, so this mark tells our prompts from the browser's even after a restart. */
const OWN_MARK = 'xiaozhi-'
const PLAN_MARK = `${OWN_MARK}plan-`

export function markOwn(requestId: string, plan = false): string {
  return (plan ? PLAN_MARK : OWN_MARK) + requestId
}

/** Whether it is a prompt of ours whose turn is to run in plan mode. */
export function asksForPlan({ source }: UserMessage): boolean {
  return source.kind === 'user' && source.rpcId?.startsWith(PLAN_MARK) === true
}

/** The request id of a prompt that this plugin sent. */
export function requestIdOf(message: UserMessage): string | undefined {
  const { kind, rpcId } = message.source
  if (kind !== 'user' || !rpcId?.startsWith(OWN_MARK)) return undefined
  return rpcId.slice((asksForPlan(message) ? PLAN_MARK : OWN_MARK).length)
}

export const NOTE_SOURCE = 'xiaozhi-note'
export const LISTENING_SOURCE = 'xiaozhi-listening'

/** Words of ours for the agent. With a source of its own, DSH never shows or searches it as a person's prompt. */
export function noteOf(words: string, source: UserMessage['source'] = { kind: NOTE_SOURCE }): UserMessage {
  const { kind } = source
  const content = [{ type: 'text', text: `<${kind}>\n${words}\n</${kind}>` }]
  return { id: randomUUID(), role: 'user', content, source }
}

/** Who a message to the agent is from. The id is the sender's, or for a prompt of ours its request id. */
export interface Input {
  readonly kind: 'prompt' | 'subagent' | 'job' | 'goal' | 'reminder' | 'other'
  readonly id?: string
  /** When it joined the queue. */
  readonly sentAt?: number
}

export const REMINDER_ID = /schedule-[\da-f-]{36}/

/** DSH names a job or a reminder only in the text. */
export function inputOf(message: UserMessage): Input {
  const { source, content } = message
  switch (source.kind) {
    case 'user':
      return { kind: 'prompt', id: requestIdOf(message) }
    case 'subagent-settled':
    case 'agent-message':
      return { kind: 'subagent', id: source.senderSessionId }
    case 'tool-jobs':
      return { kind: 'job', id: textOf(content).match(/^background job (\S+)/)?.[1] }
    case 'goal':
      return { kind: 'goal', id: source.goalId }
    case 'schedule':
      return { kind: 'reminder', id: textOf(content).match(REMINDER_ID)?.[0] }
    default:
      return { kind: 'other' }
  }
}

/** The proxy generation wraps a tool's result in a block. */
export function resultOf(message: Pick<Block, 'isError'> & { content: readonly Block[] }): {
  text: string
  isError: boolean
} {
  const { content = [], isError = false } = message.content.find(({ type }) => type === 'tool-result') ?? message
  return { text: textOf(content), isError }
}

export function textOf(content: readonly Block[], type = 'text'): string {
  let text = ''
  for (const block of content) if (block.type === type) text += block.text ?? ''
  return text
}

export const NO_USAGE: Usage = { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0 }

export function addUsage(total: Usage | undefined, more: Partial<Usage>): Usage {
  const sum = (key: keyof Usage) => (total?.[key] ?? 0) + (more[key] ?? 0)
  return {
    inputTokens: sum('inputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
    outputTokens: sum('outputTokens'),
  }
}
