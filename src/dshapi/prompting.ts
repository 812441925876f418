import { randomUUID } from 'node:crypto'
import type { Redactor } from '../config/index.ts'
import { brief } from '../core/brief.ts'
import { LATE, within } from '../core/deadline.ts'
import { Failure } from '../core/failure.ts'
import type { Outcome, Prompt, TurnUpdate } from '../host/types.ts'
import type { Context } from './capability.ts'
import { array, number, object, oneOf, type Static, string } from './schema.ts'
import { usage } from './shapes.ts'

const CAUSES: Record<string, string> = {
  MISSING_CREDENTIAL: 'DSH 还没有配置模型的 API 密钥，请在 DSH 的设置里填好',
  AUTH: '模型服务不接受这个 API 密钥，请在 DSH 的设置里检查',
  QUOTA: '模型账户的余额或额度不足',
  RATE_LIMIT: '模型服务正在限流，请稍后再试',
  SERVER: '模型服务出错，请稍后再试',
}

/** Why a turn gave no whole answer, as a clause; undefined if it gave one. */
export function troubleOf({ kind, error }: Pick<Outcome, 'kind' | 'error'>): string | undefined {
  switch (kind) {
    case 'completed':
    case 'max-tokens':
      return undefined
    case 'cancelled':
      return '被停止了，没有做完'
    case 'blocked':
      return '被 DSH 拦下了，没有做完'
    case 'dropped':
      return '没有执行排队的那句话，它被撤下了'
    case 'interrupted':
      return '因为 DSH 退出而中断了，没有做完'
    case 'error':
      return `失败了：${CAUSES[error?.code ?? ''] ?? `模型出错，${brief(error?.message ?? '', 200)}`}（${error?.code}）`
  }
}

export const turnResult = object(
  {
    requestId: string(),
    status: oneOf(['completed', 'max-tokens', 'cancelled', 'blocked', 'running'], 'running：等待结束时还没做完'),
    content: string(),
    toolCalls: array(object({ turn: number(), step: number(), callId: string(), name: string(), arguments: string() })),
  },
  { reasoning: string(), usage },
)

type Request = Omit<Prompt, 'requestId' | 'mode'> & { readonly steer?: boolean; readonly onAccepted?: () => void }

/** Passes updates on without secrets. The end of a delta waits for the next one if the two could make a secret. */
function redacting({ redact, safeEnd }: Redactor, onUpdate: (update: TurnUpdate) => void) {
  let held: (TurnUpdate & { readonly delta: string }) | undefined
  function flush(): void {
    if (held?.delta) onUpdate(held)
    held = undefined
  }
  function push(update: TurnUpdate): void {
    if (held?.type !== update.type) flush()
    if (!('delta' in update)) return void onUpdate(update)
    const text = redact((held?.delta ?? '') + update.delta)
    const end = safeEnd(text)
    held = { ...update, delta: text.slice(end) }
    if (end > 0) onUpdate({ ...update, delta: text.slice(0, end) })
  }
  return { push, flush }
}

/** Sends a prompt and waits up to `waitMs` for its turn. A turn that fails in that time throws. */
export async function runPrompt(
  { scope, signal, onTurn, redactor }: Context,
  { steer, onAccepted, onUpdate, ...prompt }: Request,
  waitMs: number,
): Promise<Static<typeof turnResult> & { seq: number }> {
  const requestId = randomUUID()
  const stream = onUpdate && redacting(redactor, onUpdate)
  const mode = steer ? 'steer' : 'queue'
  const turn = await scope.host.turns.start({ ...prompt, requestId, mode, onUpdate: stream?.push })
  onAccepted?.()
  onTurn?.(turn)
  const outcome = waitMs > 0 ? await within(turn.done, waitMs, signal) : LATE
  const { text: content, reasoning, toolCalls, usage } = outcome === LATE ? turn.soFar() : outcome
  const result = { requestId, content, reasoning, toolCalls, usage }
  if (outcome === LATE) return { ...result, status: 'running', seq: -1 }
  stream?.flush()
  const { kind, seq } = outcome
  if (kind === 'error' || kind === 'dropped' || kind === 'interrupted') {
    throw new Failure('unworded', { kind: 'TURN_FAILED', message: `任务${troubleOf(outcome)}。` })
  }
  return { ...result, status: kind, seq }
}
