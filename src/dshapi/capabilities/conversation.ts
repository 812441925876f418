import type { TurnUpdate } from '../../host/types.ts'
import { fields, notACommand, summaries, waitEnded } from '../../messages/capabilities/conversation.ts'
import { type Context, capability } from '../capability.ts'
import { runPrompt, senderOf, turnResult } from '../prompting.ts'
import { array, boolean, filled, integer, object, oneOf, type Static, string } from '../schema.ts'
import { bySession, sessionId } from '../shapes.ts'
import { slashCommandIn } from '../slash.ts'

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

async function slashSkills({ host }: Context, id: string): Promise<string[]> {
  return (await host.sessions.skills(id)).flatMap(({ name, userInvocable }) => (userInvocable ? name : []))
}

/** A prompt runs a skill by its slash but never a command, and the model may answer as though it had. */
async function slashWarning(context: Context, id: string, text: string): Promise<string | undefined> {
  const name = slashCommandIn(text)?.name
  if (!name || (await slashSkills(context, id)).includes(name)) return undefined
  return notACommand(name)[context.scope.language]
}

async function prompt(
  { id, prompt: text, mode, wait = true, timeoutMs, images, plan }: Static<typeof input>,
  context: Context,
  defaultWaitMs: number,
  stream?: (warning?: string) => { onAccepted(): void; onUpdate(update: TurnUpdate): void },
) {
  await context.scope.demandForSession(await context.scope.session(id))
  const warning = await slashWarning(context, id, text)
  if (plan) await context.host.controls.checkCanPlan(id)
  const request = { sessionId: id, text, steer: mode === 'steer', images, plan, ...stream?.(warning) }
  return { ...(await runPrompt(context, request, wait ? (timeoutMs ?? defaultWaitMs) : 0)), warning }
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
      function stream(warning?: string) {
        let connected = false
        // A turn can begin before DSH has said that it accepts the prompt.
        const onAccepted = () => {
          if (!connected) emit?.('connected', { sessionId: given.id, timestamp: Date.now(), warning })
          connected = true
        }
        const onUpdate = ({ type, ...data }: TurnUpdate) => {
          onAccepted()
          emit?.(type, data)
        }
        return { onAccepted, onUpdate }
      }
      const { seq, ...result } = await prompt(given, context, LONGEST_WAIT_MS, emit && stream)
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
    async handler({ id }, context) {
      await context.scope.session(id)
      const [commands, skills] = await Promise.all([context.host.controls.commands(id), slashSkills(context, id)])
      return { commands, skills }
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
