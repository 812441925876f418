import type { Block, UserMessage } from './dsh.ts'
import type { Usage } from './types.ts'

/** DSH logs a prompt's request id, so this mark tells our prompts from the browser's even after a restart. */
const OWN_MARK = 'xiaozhi-'

export function markOwn(requestId: string): string {
  return OWN_MARK + requestId
}

/** The marked request id of a prompt that this plugin sent. */
export function ownIdOf({ source }: UserMessage): string | undefined {
  return source.kind === 'user' && source.rpcId?.startsWith(OWN_MARK) ? source.rpcId : undefined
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
