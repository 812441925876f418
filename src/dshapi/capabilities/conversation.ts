import type { TurnUpdate } from '../../host/types.ts'
import { type Context, capability } from '../capability.ts'
import { runPrompt, turnResult } from '../prompting.ts'
import { array, boolean, filled, integer, object, oneOf, type Static } from '../schema.ts'
import { sessionId } from '../shapes.ts'

const DEFAULT_WAIT_MS = 180_000
const LONGEST_WAIT_MS = 86_400_000

const input = object(
  { id: sessionId, prompt: filled('要对 Agent 说的话') },
  {
    mode: oneOf(['normal', 'steer'], 'steer：插进正在跑的这一轮'),
    wait: boolean('false：DSH 一接受就返回'),
    timeoutMs: integer('最多等多少毫秒', 1, LONGEST_WAIT_MS),
    images: array(object({ mimeType: filled(), data: filled('base64') })),
  },
)

async function prompt(
  { id, prompt: text, mode, wait = true, timeoutMs, images }: Static<typeof input>,
  context: Context,
  defaultWaitMs: number,
  stream?: { onAccepted(): void; onUpdate(update: TurnUpdate): void },
) {
  await context.scope.demandForSession(await context.scope.session(id))
  const request = { sessionId: id, text, steer: mode === 'steer', images, ...stream }
  return runPrompt(context, request, wait ? (timeoutMs ?? defaultWaitMs) : 0)
}

export const conversation = [
  capability({
    id: 'conversation.prompt',
    route: 'POST /sessions/:id/prompt',
    summary: { zh: '给会话发话并等它回答', en: 'Send a prompt and wait for the answer' },
    input,
    output: turnResult,
    async handler(given, context) {
      const { seq: _, ...result } = await prompt(given, context, DEFAULT_WAIT_MS)
      return result
    },
  }),
  capability({
    id: 'conversation.promptStream',
    route: 'POST /sessions/:id/prompt-stream',
    summary: { zh: '给会话发话并逐字收到回答', en: 'Send a prompt and stream the answer' },
    input,
    rest: 'events',
    output: turnResult,
    async handler(given, context) {
      const { emit } = context
      let connected = false
      // A turn can begin before DSH has said that it accepts the prompt.
      const onAccepted = () => {
        if (!connected) emit?.('connected', { sessionId: given.id, timestamp: Date.now() })
        connected = true
      }
      const onUpdate = ({ type, ...data }: TurnUpdate) => {
        onAccepted()
        emit?.(type, data)
      }
      const { seq, ...result } = await prompt(given, context, LONGEST_WAIT_MS, emit && { onAccepted, onUpdate })
      if (result.status === 'running') emit?.('error', { message: '等待结束了，任务还在 DSH 里继续。' })
      else emit?.('turn_end', { reason: { kind: result.status === 'cancelled' ? 'aborted' : result.status }, seq })
      emit?.('done', '[DONE]')
      return result
    },
  }),
] as const
