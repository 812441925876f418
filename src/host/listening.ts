import { LISTENING_SOURCE, noteOf } from './content.ts'
import type { TurnState } from './fold.ts'
import type { TaskParts } from './task-tracker.ts'

const LISTENING_NOTE = [
  'For this turn only: the user is listening through a voice speaker and has no screen.',
  'Their words came through speech recognition, so ask before a destructive step that may have been misheard.',
  "Open your final answer with one to three plain sentences, in the user's language, that hold the outcome and any question. Detail may follow.",
  'When the user must choose, ask a question with options, using your question tool if you have one.',
].join('\n')

/** Adds the note as a message of its own, once in a turn. The system prompt and its cache stay as they are. */
export function briefSpokenTurns({ link, folds, records, tracker }: TaskParts, isEnabled: () => boolean): void {
  /** A turn with prompts goes by who gave them, and one without by who started its task. */
  function isSpoken(sessionId: string, turn: TurnState): boolean {
    const prompts = turn.inputs.filter(({ kind }) => kind === 'prompt')
    if (prompts.length === 0) return tracker.inTurn(sessionId)?.spoken === true
    return prompts.some(({ id = '' }) => records.prompt(id)?.spoken)
  }

  link.intercept('agent/pre-step', async ({ agent }, next) => {
    const decision = await next()
    const turn = folds.live(agent.id)?.openTurn
    // A step with no messages may be DSH checking whether the turn is over, and a note would prolong it.
    if (!turn || turn.briefed || !decision.messages?.length || !isEnabled() || !isSpoken(agent.id, turn))
      return decision
    return { ...decision, messages: [...decision.messages, noteOf(LISTENING_NOTE, { kind: LISTENING_SOURCE })] }
  })
}
