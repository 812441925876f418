import { addUsage, NO_USAGE, ownIdOf, textOf } from './content.ts'
import type { EndReason, Header, InboxSplice, LogEvent, UserMessage } from './dsh.ts'
import { withoutCredentials } from './errors.ts'
import { Stats } from './stats.ts'
import type { Message, Outcome, Selection, Todo, ToolCall, Usage } from './types.ts'

export interface TurnState {
  readonly said: { text: string; reasoning?: string; toolCalls: ToolCall[]; usage?: Usage }
  end?: { readonly reason: EndReason; readonly seq: number }
}

/** Where one of our prompts is: waiting, taken out of the queue unrun, or in a turn. */
export type Fate = 'queued' | 'dropped' | TurnState

function kindOf({ kind, reason }: EndReason): Outcome['kind'] {
  if (kind === 'completed' || kind === 'max-tokens' || kind === 'blocked' || kind === 'error') return kind
  return kind === 'aborted' && reason?.kind !== 'disposed' ? 'cancelled' : 'interrupted'
}

/** A turn with no end counts as interrupted. */
export function outcomeOf({ said, end }: TurnState): Outcome {
  const error = end?.reason.error
  return {
    ...said,
    kind: end ? kindOf(end.reason) : 'interrupted',
    seq: end?.seq ?? -1,
    ...(error && { error: { code: error.code, message: withoutCredentials(error.message) } }),
  }
}

export function sameSelection(a: Selection, b: Selection): boolean {
  return a.provider === b.provider && a.model === b.model && a.reasoningEffort === b.reasoningEffort
}

/** Everything the plugin knows about one session, from its events in order: live ones or a log on disk. */
export class Fold {
  readonly header: Header
  readonly stats = new Stats()
  readonly messages: Message[] = []
  /** By marked request id. */
  readonly fates = new Map<string, Fate>()
  /** Of the open turn's calls, those made from code included, by call id. */
  readonly callArguments = new Map<string, string>()
  eventCount = 0
  /** Roughly the characters that this fold keeps alive. */
  weight = 0
  title: string | undefined
  preset: string | undefined
  sandbox: string | undefined
  /** Where the agent works now. */
  directory: string | undefined
  updatedAt: number
  usage = NO_USAGE
  todos: readonly Todo[] = []
  todosUpdatedAt: number | null = null
  turnStartedAt: number | null = null
  turnEndedAt: number | null = null
  lastEventAt: number | null = null
  openTurn: TurnState | undefined
  lastTurn: TurnState | undefined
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

  /** Ends a turn that is over but has no `turn/end`: the proxy generation often fails to log that after a cancel. */
  abortTurn(cause?: EndReason['reason']): void {
    this.#endTurn({ kind: 'aborted', reason: cause }, this.eventCount - 1, this.lastEventAt)
  }

  apply(event: LogEvent): void {
    if (event.type === 'turn/start') this.abortTurn()
    this.eventCount = event.seq + 1
    this.lastEventAt = event.time
    if (event.seq === this.header.seedLength) this.#inbox = { 'next-turn': [], 'next-step': [] }
    if (typeof event.surfaceOp === 'object') return
    this.stats.apply(event)
    switch (event.type) {
      case 'assistant/chunk':
        break
      case 'agent/inbox/spliced':
        this.#splice(event.data)
        break
      case 'turn/start':
        this.openTurn = { said: { text: '', toolCalls: [] } }
        this.turnStartedAt = event.time
        this.turnEndedAt = null
        break
      case 'user/message':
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
        this.callArguments.set(event.data.callId, event.data.arguments)
        this.weight += event.data.arguments.length
        break
      case 'tool/code-dispatch-start':
      case 'tool/ptc-dispatch-start':
        this.callArguments.set(event.data.subCallId, JSON.stringify(event.data.arguments))
        break
      case 'turn/end':
        this.#endTurn(event.data.reason, event.seq, event.time)
        break
      case 'todo/write':
        this.todos = event.data.todos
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
      case 'sandbox/mode':
        this.sandbox = event.data.mode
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

  #endTurn(reason: EndReason, seq: number, time: number | null): void {
    if (!this.openTurn) return
    this.openTurn.end = { reason, seq }
    this.lastTurn = this.openTurn
    this.openTurn = undefined
    this.turnEndedAt = time
    this.callArguments.clear()
  }

  /** A turn owns a prompt from the moment it takes it, because it may end before it logs the `user/message`. */
  #splice({ target, start, removedCount = 0, inserted, outcome }: InboxSplice): void {
    for (const message of this.#inbox[target].splice(start, removedCount, ...inserted)) {
      this.#place(message, outcome ? undefined : this.openTurn)
    }
    for (const message of inserted) this.#place(message, 'queued')
  }

  #place(message: UserMessage, fate: Fate = 'dropped'): void {
    const id = ownIdOf(message)
    if (id) this.fates.set(id, fate)
  }

  #say(message: Message): void {
    if (!message.content.trim()) return
    this.messages.push(message)
    this.weight += message.content.length + (message.reasoning?.length ?? 0)
  }
}
