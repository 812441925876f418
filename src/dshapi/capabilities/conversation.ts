import type { TurnUpdate } from '../../host/types.ts'
import { fields, summaries, waitEnded } from '../../messages/capabilities/conversation.ts'
import { type Context, capability } from '../capability.ts'
import { runPrompt, senderOf, turnResult } from '../prompting.ts'
import { array, boolean, filled, integer, object, oneOf, type Static, string } from '../schema.ts'
import { bySession, sessionId } from '../shapes.ts'

const DEFAULT_WAIT_MS = 180_000
const LONGEST_WAIT_MS = 86_400_000

export const imagesField = array(object({ mimeType: filled(), data: filled(fields.imageData) }), fields.images)

const input = object(
  { id: sessionId, prompt: filled(fields.prompt) },
  {
    mode: oneOf(['normal', 'steer'], fields.mode),
    wait: boolean(fields.wait),
    timeoutMs: integer(fields.timeoutMs, 1, LONGEST_WAIT_MS),
    images: imagesField,
    plan: boolean(fields.plan),
  },
)

async function prompt(
  { id, prompt: text, mode, wait = true, timeoutMs, images, plan }: Static<typeof input>,
  context: Context,
  defaultWaitMs: number,
  stream?: { onAccepted(): void; onUpdate(update: TurnUpdate): void },
) {
  await context.scope.demandForSession(await context.scope.session(id))
  if (plan) await context.host.controls.setPlan(id, true)
  const request = { sessionId: id, text, steer: mode === 'steer', images, ...stream }
  return runPrompt(context, request, wait ? (timeoutMs ?? defaultWaitMs) : 0)
}

export const conversation = [
  capability({
    id: 'conversation.prompt',
    route: 'POST /sessions/:id/prompt',
    summary: summaries.prompt,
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
    summary: summaries.promptStream,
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
      if (result.status === 'running') emit?.('error', { message: waitEnded[context.scope.language] })
      else emit?.('turn_end', { reason: { kind: result.status === 'cancelled' ? 'aborted' : result.status }, seq })
      emit?.('done', '[DONE]')
      return result
    },
  }),
  capability({
    id: 'conversation.commands',
    partOf: 'conversation.prompt',
    route: 'GET /sessions/:id/commands',
    summary: summaries.commands,
    input: bySession,
    output: object({ commands: array(string()), skills: array(string()) }),
    async handler({ id }, { scope, host }) {
      await scope.session(id)
      const [commands, skills] = await Promise.all([host.controls.commands(id), host.sessions.skills(id)])
      return { commands, skills: skills.flatMap(({ name, userInvocable }) => (userInvocable ? name : [])) }
    },
  }),
  capability({
    id: 'conversation.resumeGoal',
    partOf: 'conversation.prompt',
    route: 'POST /sessions/:id/resume-goal',
    summary: summaries.resumeGoal,
    input: bySession,
    output: object({ sessionId: string(), resumed: boolean() }),
    async handler({ id }, { scope, host }) {
      await scope.demandForSession(await scope.session(id))
      return { sessionId: id, resumed: await host.controls.resumeGoal(id, senderOf(scope)) }
    },
  }),
] as const
