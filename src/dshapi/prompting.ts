import { randomUUID } from 'node:crypto'
import { identityOf, isSpeaker } from '../core/caller.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { Prompt } from '../host/types.ts'
import { fields } from '../messages/capabilities/conversation.ts'
import type { Context } from './capability.ts'
import { array, number, object, oneOf, type Static, string } from './schema.ts'
import type { Scope } from './scope.ts'
import { usage } from './shapes.ts'
import { redactUpdates } from './streams.ts'

export const turnResult = object(
  {
    requestId: string(),
    status: oneOf(['completed', 'max-tokens', 'cancelled', 'blocked', 'running'], fields.status),
    content: string(),
    toolCalls: array(object({ turn: number(), step: number(), callId: string(), name: string(), arguments: string() })),
  },
  { reasoning: string(), usage, warning: string(fields.warning) },
)

type Request = Omit<Prompt, 'requestId' | 'mode'> & { readonly steer?: boolean; readonly onAccepted?: () => void }

export function senderOf({ caller }: Scope) {
  return { caller: identityOf(caller), spoken: isSpeaker(caller) }
}

/** Sends a prompt and waits up to `waitMs` for its turn. A turn that fails in that time throws. */
export async function runPrompt(
  { scope, host, plugin, signal, beforeSend, onTurn, redactor }: Context,
  { steer, onAccepted, onUpdate, ...prompt }: Request,
  waitMs: number,
): Promise<Static<typeof turnResult> & { seq: number }> {
  const requestId = randomUUID()
  const stream = onUpdate && redactUpdates(redactor, onUpdate)
  const mode = steer ? 'steer' : 'queue'
  const from = senderOf(scope)
  if (from.spoken) await plugin.snapshots.beforePrompt(prompt.sessionId, requestId)
  beforeSend?.(prompt.sessionId)
  const turn = await host.turns.start({ ...prompt, requestId, mode, from, onUpdate: stream?.push })
  onAccepted?.()
  onTurn?.(turn)
  const outcome = waitMs > 0 ? await within(turn.done, waitMs, signal) : LATE
  const { text: content, reasoning, toolCalls, usage } = outcome === LATE ? turn.soFar() : outcome
  const result = { requestId, content, reasoning, toolCalls, usage }
  if (outcome === LATE) {
    // Text that is still being written can end in the first half of a secret.
    const whole = (text: string) => text.slice(0, redactor.safeEnd(text))
    const soFar = {
      content: whole(redactor.redactPiece(content)),
      reasoning: reasoning && whole(redactor.redactPiece(reasoning)),
    }
    return { ...result, ...soFar, status: 'running', seq: -1 }
  }
  stream?.flush()
  const { kind, seq, error } = outcome
  if (kind === 'error' || kind === 'dropped' || kind === 'interrupted') {
    throw new Failure('turnFailed', { kind, error })
  }
  return { ...result, status: kind, seq }
}
