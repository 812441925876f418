import { redactForeignError } from '../core/secrets/index.ts'
import {
  addUsage,
  asksForPlan,
  type Input,
  inputOf,
  LISTENING_SOURCE,
  NO_USAGE,
  REMINDER_ID,
  requestIdOf,
  textOf,
} from './content.ts'
import type { EndReason, Header, InboxSplice, LogEvent, UserMessage } from './dsh.ts'
import type { GoalSnapshot } from './dsh-work.ts'
import { CallLog } from './fold-calls.ts'
import { ModeLog } from './fold-modes.ts'
import { type Piece, WorkLog } from './fold-work.ts'
import { Stats } from './stats.ts'
import type { Message, Outcome, Selection, Todo, ToolCall, Usage } from './types.ts'

/** DSH gives this failure the code `UNKNOWN`, so its words are all that tell it from a model's. */
const FOLDER_MISSING = /^working-directory: directory does not exist/

/** When each message that waits was queued. */
const sentAt = new WeakMap<UserMessage, number>()

export interface TurnState {
  /** DSH's own count. */
  readonly number: number
  /** Of its `turn/start`. */
  readonly seq: number
  readonly startedAt: number
  /** Unique in its session, even after a crash has cut the log short and its seqs are used again. */
  readonly key: string
  readonly said: { text: string; reasoning?: string; toolCalls: ToolCall[]; usage?: Usage }
  /** The messages that it took from the queue. */
  readonly inputs: Input[]
  /** The one that it was opened for. A prompt `steers` if it was sent to join a turn. */
  cause?: Input & { readonly steers: boolean }
  /** Whether it got as far as a step. */
  stepped: boolean
  briefed: boolean
  /** The ids of the reminders that it set. */
  readonly reminders: string[]
  /** Of the event under which DSH keeps the files that it changed. */
  changesSeq?: number
  end?: {
    readonly reason: EndReason
    readonly seq: number
    readonly time: number
    readonly unfinished: readonly Piece[]
    readonly goal?: GoalSnapshot
  }
}

/** Where one of our prompts is: waiting, taken out of the queue unrun, or in a turn. */
export type PromptPlace = 'queued' | 'dropped' | TurnState

/** A listed session has no parent. DSH cancels in a parent's name when it shuts down during a goal. */
function kindOf({ kind, reason }: EndReason): Outcome['kind'] {
  if (kind === 'completed' || kind === 'max-tokens' || kind === 'blocked' || kind === 'error') return kind
  return kind === 'aborted' && reason?.kind !== 'disposed' && reason?.kind !== 'parent' ? 'cancelled' : 'interrupted'
}

/** A turn with no end counts as interrupted. */
export function outcomeOf({ said, end, briefed }: TurnState): Outcome {
  const error = end?.reason.error
  const code = FOLDER_MISSING.test(error?.message ?? '') ? 'WORKSPACE_MISSING' : error?.code
  return {
    ...said,
    kind: end ? kindOf(end.reason) : 'interrupted',
    seq: end?.seq ?? -1,
    ...(briefed && { briefed }),
    ...(error && code && { error: { code, message: redactForeignError(error.message) } }),
  }
}

/** How the session's last turn ended, and when. A turn that is open in a loaded session has not ended yet. */
export function lastOutcomeOf(fold: Fold, isLive: boolean): { kind: Outcome['kind']; at: number } | undefined {
  const turn = fold.turns.findLast(
    ({ end, stepped, cause }) => (end || !isLive) && (stepped || cause?.kind === 'prompt'),
  )
  if (!turn) return undefined
  return turn.end
    ? { kind: kindOf(turn.end.reason), at: turn.end.time }
    : { kind: 'interrupted', at: fold.lastEventAt ?? 0 }
}

export function sameSelection(a: Selection, b: Selection): boolean {
  return a.provider === b.provider && a.model === b.model && a.reasoningEffort === b.reasoningEffort
}

/** Everything the plugin knows about one session, from its events in order: live ones or a log on disk. */
export class Fold {
  readonly header: Header
  readonly stats = new Stats()
  readonly messages: Message[] = []
  readonly turns: TurnState[] = []
  readonly calls = new CallLog()
  readonly work = new WorkLog()
  readonly modes = new ModeLog()
  /** Ours, by request id. */
  readonly prompts = new Map<string, PromptPlace>()
  eventCount = 0
  /** Roughly the characters that this fold keeps alive. */
  weight = 0
  title: string | undefined
  preset: string | undefined
  /** A sub-agent's own. */
  label: string | undefined
  /** Of the last turn that a prompt opened, not counting a steer. */
  promptedSeq = -1
  /** Where the agent works now. */
  directory: string | undefined
  updatedAt: number
  usage = NO_USAGE
  todos: readonly Todo[] = []
  todosSeq = -1
  todosUpdatedAt: number | null = null
  turnStartedAt: number | null = null
  turnEndedAt: number | null = null
  lastEventAt: number | null = null
  openTurn: TurnState | undefined
  #usedModel: Selection | undefined
  #chosenModel: Selection | undefined
  #inbox: Record<InboxSplice['target'], UserMessage[]> = { 'next-turn': [], 'next-step': [] }

  constructor(header: Header) {
    this.header = header
    this.preset = header.agentPreset
    this.directory = header.cwd
    this.updatedAt = header.createdAt
  }

  get model(): Selection | undefined {
    return this.#chosenModel ?? this.#usedModel
  }

  /** In the order in which they will be taken. */
  get queue(): UserMessage[] {
    return [...this.#inbox['next-step'], ...this.#inbox['next-turn']]
  }

  /** Ends a turn that is over but has no `turn/end`: the proxy generation often fails to log that after a cancel. */
  abortTurn(cause?: EndReason['reason']): void {
    this.#endTurn({ kind: 'aborted', reason: cause }, this.eventCount - 1, this.lastEventAt ?? 0)
  }

  apply(event: LogEvent): void {
    if (event.type === 'turn/start') this.abortTurn()
    this.eventCount = event.seq + 1
    this.lastEventAt = event.time
    if (event.seq === this.header.seedLength) this.#inbox = { 'next-turn': [], 'next-step': [] }
    if (typeof event.surfaceOp === 'object') return
    this.stats.apply(event)
    if (event.type === 'assistant/chunk') return
    this.modes.apply(event)
    this.work.apply(event, this.calls)
    const ended = this.calls.apply(event)
    const reminder = ended?.name === 'schedule_create' && ended.result?.text.match(REMINDER_ID)?.[0]
    if (reminder) this.openTurn?.reminders.push(reminder)
    switch (event.type) {
      case 'agent/inbox/spliced':
        this.#splice(event.data, event.time)
        break
      case 'turn/start':
        this.#startTurn(event.data.turn, event.seq, event.time)
        break
      case 'step/start':
        if (this.openTurn) this.openTurn.stepped = true
        break
      case 'workspace/changes': {
        // DSH records a turn that was cancelled or failed only after its end.
        const turn = this.turns.findLast(({ number }) => number === event.data.turn)
        if (turn) turn.changesSeq = event.seq
        break
      }
      case 'user/message':
        if (event.data.source.kind === LISTENING_SOURCE && this.openTurn) this.openTurn.briefed = true
        if (event.data.source.kind !== 'user') break
        this.updatedAt = Math.max(this.updatedAt, event.time)
        this.#place(event.data, this.openTurn)
        this.#say({ seq: event.seq, role: 'user', content: textOf(event.data.content), time: event.time })
        break
      case 'assistant/message': {
        const { message, usage } = event.data
        const content = textOf(message.content)
        const reasoning = textOf(message.content, 'reasoning') || undefined
        this.#say({ seq: event.seq, role: 'assistant', content, reasoning, time: event.time })
        if (usage) this.usage = addUsage(this.usage, usage)
        const said = this.openTurn?.said
        if (said) Object.assign(said, { text: content, reasoning }, usage && { usage: addUsage(said.usage, usage) })
        break
      }
      case 'tool/call':
        this.openTurn?.said.toolCalls.push(event.data)
        this.weight += event.data.arguments.length
        break
      case 'turn/end':
        this.#endTurn(event.data.reason, event.seq, event.time)
        break
      case 'todo/write':
        this.todos = event.data.todos
        this.todosSeq = event.seq
        this.todosUpdatedAt = event.time
        break
      case 'session/title':
        this.title = event.data.title
        break
      case 'agent-preset/selected':
        this.preset = event.data.agentPreset
        break
      case 'working-directory/change':
        this.directory = event.data.cwd
        break
      case 'subagent/descriptor':
        this.label = event.data.label
        break
      case 'model/selection':
        this.#chosenModel = event.data
        break
      case 'request/header': {
        const { provider, model, reasoningEffort } = event.data.header.config
        this.#usedModel = { provider, model, ...(reasoningEffort && { reasoningEffort }) }
        if (this.#chosenModel && sameSelection(this.#chosenModel, this.#usedModel)) this.#chosenModel = undefined
      }
    }
  }

  #startTurn(number: number, seq: number, startedAt: number): void {
    const said = { text: '', toolCalls: [] }
    const key = `${seq}@${startedAt}`
    this.openTurn = { number, seq, startedAt, key, said, inputs: [], reminders: [], stepped: false, briefed: false }
    this.turns.push(this.openTurn)
    this.turnStartedAt = startedAt
    this.turnEndedAt = null
  }

  #endTurn(reason: EndReason, seq: number, time: number): void {
    if (!this.openTurn) return
    this.openTurn.end = { reason, seq, time, unfinished: [...this.work.unfinished.values()], goal: this.work.goal }
    this.openTurn = undefined
    this.turnEndedAt = time
    this.calls.open.clear()
  }

  /** A turn owns a prompt from the moment it takes it, because it may end before it logs the `user/message`. */
  #splice({ target, start, removedCount = 0, inserted, outcome }: InboxSplice, time: number): void {
    const turn = outcome ? undefined : this.openTurn
    for (const message of this.#inbox[target].splice(start, removedCount, ...inserted)) {
      this.#place(message, turn)
      if (!turn) continue
      this.#take(turn, { ...inputOf(message), sentAt: sentAt.get(message) }, target === 'next-step')
      if (asksForPlan(message)) this.modes.askForPlan()
    }
    for (const message of inserted) {
      this.#place(message, 'queued')
      sentAt.set(message, time)
    }
  }

  /** A turn opens by taking all that waits for a step, and then one message that waits for a turn. A prompt outranks both. */
  #take(turn: TurnState, input: Input, steers: boolean): void {
    turn.inputs.push(input)
    if (turn.stepped || input.kind === 'other' || (turn.cause?.kind === 'prompt' && input.kind !== 'prompt')) return
    turn.cause = { ...input, steers }
    if (input.kind === 'prompt' && !steers) this.promptedSeq = turn.seq
  }

  #place(message: UserMessage, place: PromptPlace = 'dropped'): void {
    const requestId = requestIdOf(message)
    if (requestId) this.prompts.set(requestId, place)
  }

  #say(message: Message): void {
    if (!message.content.trim()) return
    this.messages.push(message)
    this.weight += message.content.length + (message.reasoning?.length ?? 0)
  }
}
