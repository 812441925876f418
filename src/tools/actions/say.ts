import { hash } from 'node:crypto'
import { LATE, within } from '../../core/deadline.ts'
import { limiter, promptOf } from '../../dshapi/capabilities/chat.ts'
import type { Channel } from '../../dshapi/capability.ts'
import { nameOf } from '../../dshapi/shapes.ts'
import type { Outcome, SessionRow, Turn } from '../../host/types.ts'
import type { Task } from '../../voice/dialogue.ts'
import { ordinalOf } from '../../voice/numbers.ts'
import { type Args, clamp, needed } from '../arguments.ts'
import { after, asking } from '../asking.ts'
import { outcomeWords } from '../outcome.ts'
import { askIfIdle, currentSession, findSession, isImplicit, modelOf, workspaceOf } from '../refer.ts'
import { type Action, Ask, type Speech, type Talk } from '../talk.ts'
import { spoken } from '../words.ts'
import { startSession } from './sessions.ts'

const SUBMIT_ONLY_MS = 1500

/** Where a prompt goes: an existing session, or a new one in the named workspace (empty if none was named). */
type Target =
  { readonly row: SessionRow; readonly check?: () => void } | { readonly row?: never; readonly startedIn: string }

interface Route {
  readonly text: string
  target(): Promise<Target>
  send(target: Target, channel: Channel): Promise<{ sessionId: string; requestId: string; lead?: string }>
  /** A side conversation leaves the current session as it is, so that the next prompt does not land in it. */
  readonly aside?: boolean
  /** What to read of an answer. */
  shape?(outcome: Outcome): Outcome
}

/** A model that repeats a call may close the sentence differently. */
function sameWords(text: string): string {
  let end = text.length
  while (end > 1 && /[\s。.!！?？，,]/.test(text.charAt(end - 1))) end--
  return text.slice(0, end).trimStart()
}

async function submit(talk: Talk, route: Route, digest: string): Promise<{ task: Task; lead: string }> {
  const { scope, dialogue, tracker } = talk
  const target = await route.target()
  const focus = (id: string) => route.aside || dialogue.focus(id)
  const startedIn = target.row ? undefined : target.startedIn
  const first = dialogue.repeated(digest, { sessionId: target.row?.id, startedIn })
  if (first && scope.peek(first.sessionId)) {
    focus(first.sessionId)
    return { task: first, lead: '这句话刚才已经提交过，没有重复发送。' }
  }
  if (target.row) {
    const [request] = scope.pending(target.row.id)
    if (!request) target.check?.()
    focus(target.row.id)
    if (request) throw new Ask(after('这句话没有发送。', await asking(talk, request)))
  }
  let turn: Turn | undefined
  const onTurn = (accepted: Turn) => {
    turn = accepted
  }
  const { sessionId, requestId, lead = '' } = await route.send(target, { onTurn })
  const task = { sessionId, requestId, hash: digest, startedIn }
  focus(sessionId)
  dialogue.add(task)
  if (turn) tracker.follow(dialogue, task, turn)
  return { task, lead }
}

/** The task's outcome, or undefined if a question opens in its session or the time runs out first. */
async function outcomeOf(talk: Talk, { sessionId }: Task, turn: Turn, ms: number): Promise<Outcome | undefined> {
  if (talk.scope.pending(sessionId)[0]) return undefined
  const asked = Promise.withResolvers<undefined>()
  const undo = talk.scope.host.pending.onOpened(request => request.sessionId === sessionId && asked.resolve(undefined))
  // Loads the Markdown reader while the agent works, so that the answer need not wait for it.
  await spoken(talk, '.')
  const outcome = await within(Promise.race([turn.done, asked.promise]), ms, talk.signal).finally(undo)
  return outcome === LATE ? undefined : outcome
}

async function converse(talk: Talk, args: Args, route: Route): Promise<Speech> {
  const { scope, dialogue } = talk
  const wanted = args.timeoutMs ?? (args.timeoutSeconds && clamp(args.timeoutSeconds, 5, 1800) * 1000)
  const waitMs = Math.min(wanted ?? Infinity, scope.config.promptTimeoutMs)
  const digest = hash('sha256', sameWords(route.text)).slice(0, 32)
  const submitting = dialogue.inTurn(digest, () => submit(talk, route, digest))
  const submitted = await within(submitting, talk.timeLeft(Math.max(SUBMIT_ONLY_MS, args.wait === false ? 0 : waitMs)))
  if (submitted === LATE) {
    dialogue.watchLate(submitting)
    return { text: 'DSH 还没有确认收到这句话，仍在发送，不用再说一遍。稍后可以问“有什么进展”。' }
  }

  const { task, lead } = submitted
  const turn = await talk.tracker.turnOf(task)
  const waits = turn && (task.end || args.wait !== false)
  const outcome = waits ? await outcomeOf(talk, task, turn, talk.timeLeft(waitMs)) : undefined
  const name = nameOf(scope.peek(task.sessionId) ?? {})
  const alike = (other: Task) =>
    other === task ||
    (other.sessionId === task.sessionId && outcome && outcome.seq >= 0 && other.end?.seq === outcome.seq)
  const told = dialogue.tasks.filter(alike)
  const covers = told.map(({ requestId }) => requestId)
  const heard = { about: task.sessionId, covers, onHeard: () => dialogue.drop(other => told.includes(other)) }
  if (outcome) {
    const words = await outcomeWords(talk, route.shape?.(outcome) ?? outcome)
    return { ...heard, text: lead + name + words, failed: outcome.kind === 'error' }
  }
  if (!turn) return { ...heard, text: `${lead}${name}${task.end?.trouble ?? '里找不到它的回答'}。需要的话请再说一遍。` }
  const [request] = scope.pending(task.sessionId)
  if (request) return after(lead || '已提交。', await asking(talk, request))
  const state = turn.started || args.wait === false ? '还在运行' : '还在运行，这句话排在后面'
  return { text: `${lead}已提交给${name}，${state}。回答会留着，稍后可以问“有什么进展”。` }
}

function prompting(capability: 'conversation.prompt' | 'conversation.promptStream'): Action {
  return (talk, args) => {
    const text = needed(args.prompt?.trim() ? args.prompt : undefined, 'prompt', '要让它做什么？')
    return converse(talk, args, {
      text,
      async target() {
        // An ordinal that follows a list of workspaces means one of them, whichever argument it came in.
        const place = talk.dialogue.lastList === 'workspace' && args.id && ordinalOf(args.id) ? args.id : undefined
        const workspace = args.workspaceId ?? place
        const workspaceId = workspace && (await workspaceOf(talk, workspace)).id
        if (args.new || (place && !args.workspaceId)) return { startedIn: workspaceId ?? '' }
        if (!isImplicit(args.id)) return { row: await findSession(talk, args.id, workspaceId) }
        const row = currentSession(talk)
        if (!row || (workspaceId ?? row.workspaceId) !== row.workspaceId) return { startedIn: workspaceId ?? '' }
        return { row, check: () => askIfIdle(talk, args.id, row) }
      },
      async send(target, channel) {
        const { sessionId, where } = target.row
          ? { sessionId: target.row.id, where: undefined }
          : await startSession(talk, { workspaceId: target.startedIn || undefined })
        const input = { id: sessionId, prompt: text, mode: args.mode, images: args.images, wait: false }
        const { requestId } = await talk.invoke(capability, input, channel)
        return { sessionId, requestId, lead: where && `已在${where}开了新任务。` }
      },
    })
  }
}

export const say = prompting('conversation.prompt')
/** MCP cannot stream, so the stream is collected into the same reply. */
export const sayStreamed = prompting('conversation.promptStream')

export const chat: Action = (talk, args) => {
  const { scope, dialogue } = talk
  const text = args.messages
    ? promptOf(args.messages)
    : needed(args.prompt, scope.config.toolMode === 'flat' ? 'messages' : 'prompt', '想聊什么？')
  return converse(talk, args, {
    text,
    aside: !args.sessionId,
    async target() {
      const row = args.sessionId ? await findSession(talk, args.sessionId) : dialogue.chat && scope.peek(dialogue.chat)
      return row ? { row } : { startedIn: 'chat' }
    },
    async send({ row }, channel) {
      const chosen = await modelOf(talk, args)
      const model = chosen.model && `${chosen.provider}/${chosen.model}`
      const input = { messages: [{ role: 'user', content: text }], sessionId: row?.id, model, wait: false }
      const sent = await talk.invoke('conversation.chat', input, channel)
      if (!row) dialogue.chat = sent.sessionId
      return sent
    },
    shape(outcome) {
      const kept = limiter(args.max_tokens).take(outcome.text)
      return kept === outcome.text || outcome.kind !== 'completed'
        ? outcome
        : { ...outcome, kind: 'max-tokens', text: kept }
    },
  })
}
