import { type Caller, isSpeaker } from '../core/caller.ts'
import { Failure } from '../core/failure.ts'
import type { Arguments } from '../core/tool.ts'
import { imagesField } from '../dshapi/capabilities/conversation.ts'
import { boolean, filled, number, oneOf, string } from '../dshapi/schema.ts'
import { slashCommandIn } from '../dshapi/slash.ts'
import type { SessionRow } from '../host/types.ts'
import { notACommand } from '../messages/capabilities/conversation.ts'
import { nouns } from '../messages/replies/naming.ts'
import { tool, saying as words } from '../messages/replies/say.ts'
import { matchName } from '../voice/names/index.ts'
import { skillNamedIn } from '../voice/prompt-shapes.ts'
import { type Control, controlPhrase, isGoAhead, resumesGoal } from '../voice/understand/index.ts'
import { alsoCalled, CONFIRM, clamp, PIN, WHICH_SESSION } from './calling/arguments.ts'
import { type Args, action, type FlatEntry, type GroupedEntry } from './calling/definition.ts'
import { runAction } from './calling/running.ts'
import { runControlPhrase } from './control-phrases.ts'
import { compact, update } from './sessions.ts'
import { readRequest } from './talking/asking.ts'
import { checkStillWanted, converse, isStillWanted } from './talking/conversing.ts'
import { endedBadly, nameOf } from './talking/describing.ts'
import { askIfIdle } from './talking/find-session.ts'
import { findTarget } from './talking/find-target.ts'
import { pick } from './talking/pick.ts'
import { startSession } from './talking/starting.ts'
import { Ask, after, type Said, type Speech, type Talk } from './talking/talk.ts'

/** A listener hears nothing while a call runs, and some Xiaozhi servers give up on it at 10 s. */
const WAIT_MS = 8000
const LONG_TASK_WAIT_MS = 3000
const STOPS: readonly (Control | undefined)[] = ['stop', 'stop-all', 'withdraw']

export const PROMPT = alsoCalled(filled(tool.prompt), 'text', 'message', 'query', 'content', 'instruction')

const ARGS = {
  prompt: PROMPT,
  ...WHICH_SESSION,
  new: alsoCalled(boolean(tool.new), 'newsession', 'newtask', 'isnew'),
  title: string(tool.title),
  wait: boolean(tool.wait),
  mode: oneOf(['normal', 'steer'], tool.mode),
  plan: boolean(tool.plan),
  skill: alsoCalled(string(tool.skill), 'skillname'),
  timeoutSeconds: number(tool.timeoutSeconds),
  timeoutMs: number(tool.timeoutMs),
  images: imagesField,
  // A control phrase may be asked to come again with one of these.
  confirm: CONFIRM,
  pin: PIN,
}
type SayArgs = Args<typeof ARGS, 'prompt'>

/** DSH runs a skill for a prompt that starts with its exact name after a slash. */
async function withSkill(talk: Talk, sessionId: string, { prompt, skill }: SayArgs): Promise<string> {
  const said = skill ?? skillNamedIn(prompt)
  if (!said || slashCommandIn(prompt)) return prompt
  const { skills } = await talk.invoke('sessions.skills', { id: sessionId })
  const items = skills.flatMap(({ name, userInvocable }) => (userInvocable ? { id: name, title: name } : []))
  const match = (words: string) => matchName(words, items)
  const lineOf = (id: string) => items.find(item => item.id === id)?.title
  // Words that only sound like a skill's name may mean something else to the agent, so they go on as they are.
  if (!skill && (await match(said)).kind === 'none') return prompt
  const name = await pick(talk, said, { kind: 'skill', noun: nouns.skill, match, lineOf })
  talk.note(words.usingSkill(name))
  return `/${name} ${prompt}`
}

/** A prompt never runs a command, and the model would answer as though it had. */
async function checkSlash(talk: Talk, sessionId: string, prompt: string): Promise<void> {
  const name = slashCommandIn(prompt)?.name
  if (!name) return
  const { commands, skills } = await talk.invoke('conversation.commands', { id: sessionId })
  if (commands.includes(name)) throw new Failure('slashCommand', { name })
  if (!skills.includes(name)) talk.note(notACommand(name))
}

/** The commands that have a spoken twin are done that way. */
function slashInstead(talk: Talk, args: SayArgs, say: (args: SayArgs) => Promise<Said>): Promise<Said> | undefined {
  const { name, rest = '' } = slashCommandIn(args.prompt) ?? {}
  const naming = { id: args.id, workspaceId: args.workspaceId }
  if (name === 'plan' && rest && rest !== 'off') return say({ ...args, prompt: rest, plan: true })
  if (args.new) return undefined
  if (name === 'plan' && !rest) return runAction(talk, update, { ...naming, mode: 'plan' })
  if (name === 'permission' && rest === 'read-only') return runAction(talk, update, { ...naming, mode: 'read-only' })
  return name === 'compact' && !rest ? runAction(talk, compact, naming) : undefined
}

async function checkReady(talk: Talk, row: SessionRow, said: string | undefined): Promise<void> {
  const [request] = talk.scope.pending(row.id)
  if (!request) askIfIdle(talk, said, row)
  const wasRead = request && talk.dialogue.asking?.id === request.id
  talk.dialogue.focus(row.id)
  if (wasRead)
    throw new Ask({
      text: talk.say(words.stillWaiting[request.kind](nameOf(talk, row))),
      hint: talk.say(words.stillWaitingHint),
    })
  if (request) throw new Ask(after(talk, words.notSent, await readRequest(talk, request)))
}

function waitsOf({ scope }: Talk, { wait, timeoutMs, timeoutSeconds }: SayArgs) {
  const asked = timeoutMs ?? (timeoutSeconds && clamp(timeoutSeconds, 5, 1800) * 1000)
  const usual = scope.caller.voice ? WAIT_MS : Infinity
  const waitMs = wait === false ? 0 : Math.min(asked ?? usual, scope.config.promptTimeoutMs)
  return { waitMs, longTaskWaitMs: scope.caller.voice && waitMs <= WAIT_MS ? LONG_TASK_WAIT_MS : waitMs }
}

/** The control phrase that a call is, if it is one. */
function controlOf({ prompt, new: isNew }: Arguments, caller: Caller): Control | undefined {
  return isSpeaker(caller) && !isNew && typeof prompt === 'string' ? controlPhrase(prompt) : undefined
}

/** The agent cannot take up a goal that was paused or cut off. A bare go-ahead does, if nothing has come in between. */
async function resumeGoal(talk: Talk, row: SessionRow, { prompt, id }: SayArgs): Promise<Speech | undefined> {
  const { goalEnd, after: cause, kind } = talk.scope.latestTask(row.id)?.results.at(-1) ?? {}
  const wasLast = goalEnd ? goalEnd.phase === 'paused' : cause === 'goal' && endedBadly(kind)
  if (!resumesGoal(prompt) && !(wasLast && isGoAhead(prompt))) return undefined
  await checkReady(talk, row, id)
  const { resumed } = await talk.invoke('conversation.resumeGoal', { id: row.id })
  // A stop that came meanwhile found no goal at work yet, and has said that these words will not run.
  if (resumed && !isStillWanted(talk)) await talk.invoke('sessions.cancel', { id: row.id })
  checkStillWanted(talk)
  return resumed ? { text: talk.say(words.goalResumed(nameOf(talk, row))) } : undefined
}

function prompting(capability: 'conversation.prompt' | 'conversation.promptStream') {
  async function say(talk: Talk, args: SayArgs): Promise<Said> {
    const { prompt, id, title, plan, mode, images } = args
    if (title && !args.new) throw new Failure('titleWithoutNew')
    const instead =
      (!args.new && (await runControlPhrase(talk, args))) || slashInstead(talk, args, again => say(talk, again))
    if (instead) return instead

    const target = await findTarget(talk, args)
    if (talk.place.call.prompt) talk.place.call.prompt.sessionId = target.row?.id
    checkStillWanted(talk)
    const resumed = target.row && !plan && (await resumeGoal(talk, target.row, args))
    if (resumed) return resumed
    return converse(talk, {
      text: prompt,
      target,
      steer: mode === 'steer',
      plan,
      attached: [images, args.skill, title],
      ...waitsOf(talk, args),
      async send(channel) {
        if (target.row) await checkReady(talk, target.row, id)
        const { id: sessionId } =
          target.row ?? (await startSession(talk, { workspaceId: target.startedIn || undefined, title }))
        await checkSlash(talk, sessionId, prompt)
        const input = { id: sessionId, prompt: await withSkill(talk, sessionId, args), mode, images, plan, wait: false }
        // Only now, so that a prompt which is refused leaves the caller where they were.
        talk.dialogue.focus(sessionId)
        const { requestId } = await talk.invoke(capability, input, channel)
        return { sessionId, requestId }
      },
    })
  }
  return action({
    capabilities: [capability, 'conversation.promptStream', 'conversation.commands', 'conversation.resumeGoal'],
    args: ARGS,
    required: ['prompt'],
    jumpsQueue: (args, caller) => STOPS.includes(controlOf(args, caller)),
    promptIn: (args, caller) => (controlOf(args, caller) ? undefined : String(args.prompt ?? '')),
    run: say,
  })
}

const say = prompting('conversation.prompt')

export const grouped = {
  dsh_say: {
    description: tool.description,
    does: say,
    unlisted: ['title', 'skill', 'timeoutMs', 'images', 'confirm', 'pin'],
  },
} satisfies Record<string, GroupedEntry>

export const flat = {
  'conversation.prompt': { phrase: tool.phrase, does: say },
  // MCP cannot stream, so the stream is collected into the same reply.
  'conversation.promptStream': { phrase: tool.streamPhrase, does: prompting('conversation.promptStream') },
} satisfies Record<string, FlatEntry>
