/** The parts of DSH that the plugin touches, typed by us: DSH's own packages differ between generations. */
import type { GoalSnapshot, PresetServices, WorkServices } from './dsh-work.ts'
import type { Model, Namespace, NewSession, Question, Selection, Todo, Usage } from './types.ts'

export interface Block {
  readonly type: string
  readonly text?: string
  /** On the `tool-result` block in which the proxy generation wraps a result. */
  readonly content?: readonly Block[]
  readonly isError?: boolean
}

export interface UserMessage {
  readonly id: string
  readonly content: readonly Block[]
  readonly role: 'user'
  readonly source: {
    readonly kind: string
    readonly rpcId?: string
    readonly senderSessionId?: string
    readonly goalId?: string
    /** On a note of ours. */
    readonly sets?: { readonly plan?: boolean; readonly permission?: string }
  }
}

export interface Chunk {
  readonly type: string
  readonly text?: string
  readonly argumentsDelta?: string
  readonly name?: string
}

/** One chunk, or a run of deltas that starts at `time0`. */
export interface StreamRecord {
  readonly chunk?: Chunk
  readonly time?: number
  readonly time0?: number
}

export interface EndReason {
  readonly kind: string
  readonly reason?: { readonly kind: string }
  readonly error?: { readonly code: string; readonly message: string }
}

export interface InboxSplice {
  readonly target: 'next-turn' | 'next-step'
  readonly start: number
  readonly removedCount?: number
  readonly inserted: readonly UserMessage[]
  /** Absent when the open turn took the removed messages. */
  readonly outcome?: 'canceled'
}

interface CallFromCode {
  readonly subCallId: string
  readonly name: string
  readonly arguments: unknown
}

interface ResultFromCode {
  readonly subCallId: string
  readonly content?: readonly Block[]
  readonly isError: boolean
}

export interface EventData {
  'agent/inbox/spliced': InboxSplice
  'agent-preset/selected': { agentPreset: string }
  'assistant/attempt': { stream: readonly StreamRecord[] }
  'assistant/chunk': { chunk: Chunk }
  'assistant/message': {
    message: { content: readonly Block[] }
    usage?: Partial<Usage>
    stream?: readonly StreamRecord[]
  }
  'goal/change': { goal?: GoalSnapshot; roundsStarted?: number }
  'job/registered': { jobId: string; label: string; toolCall?: { callId?: string } }
  'job/settled': { jobId: string; status: string; detail?: string }
  'llm/retry': unknown
  'model/selection': Selection
  'permission/preset': { preset: string }
  'plan/mode': { active: boolean }
  'request/header': { header: { config: Selection } }
  'sandbox/mode': { mode: string }
  'session/title': { title: string }
  'step/end': { turn: number }
  'step/start': unknown
  'subagent/catalog': { childId: string; label?: string; mode: string }
  'subagent/descriptor': { label?: string }
  'todo/write': { todos: readonly Todo[] }
  'tool/call': { turn: number; step: number; callId: string; name: string; arguments: string }
  'tool/code-dispatch-start': CallFromCode
  'tool/code-dispatch': ResultFromCode
  'tool/ptc-dispatch-start': CallFromCode
  'tool/ptc-dispatch': ResultFromCode
  'tool/result': { message: { content: readonly Block[]; isError?: boolean; source: { callId: string } } }
  'turn/end': { reason: EndReason }
  'turn/start': { turn: number }
  'user/message': UserMessage
  'working-directory/change': { cwd: string }
  'workspace/changes': { turn: number }
}

/** Logs hold other types too, so a switch over this needs no default case to be right. */
export type LogEvent = {
  [Type in keyof EventData]: {
    readonly type: Type
    readonly seq: number
    readonly time: number
    readonly data: EventData[Type]
    /** An object when compaction rewrites earlier messages. */
    readonly surfaceOp?: 'append' | object
  }
}[keyof EventData]

export interface Header {
  readonly id: string
  readonly createdAt: number
  readonly cwd?: string
  readonly origin?: string
  readonly parentSession?: string
  readonly agentPreset?: string
  /** On the proxy generation, where a fork's own events begin. */
  readonly seedLength?: number
}

export type LiveSession = { readonly id: string; readonly header: Header; readonly seq: number } & (
  | { readonly events: readonly LogEvent[] }
  | { snapshotEvents(): readonly LogEvent[] }
)

export interface Agent {
  readonly id: string
  readonly session: LiveSession
  readonly status: 'idle' | 'running'
  readonly inbox: {
    readonly nextTurn: readonly UserMessage[]
    readonly nextStep: readonly UserMessage[]
    remove(messageId: string): unknown
  }
  /** Not part of DSH's interface. Nothing else shows that a message is waiting for a compaction to end. */
  readonly phase?: { readonly wakeRequested?: boolean }
  /** Queues a message for the next step, without waking the agent. */
  inject(message: UserMessage): void
  cancel(cause: { kind: 'user' }, options: { keepInbox: true }): void
}

export interface WorkspaceEntity {
  readonly id: string
  readonly path: string
  readonly title: string
  readonly sessionIds: readonly string[]
  readonly createdAt: string
  readonly updatedAt: string
  setTitle(title: string): Promise<void>
}

export interface SkillSummary {
  readonly name: string
  readonly description: string
  readonly whenToUse?: string
  readonly invocation: { readonly modelInvocable: boolean; readonly userInvocable: boolean }
  readonly source: string
}

export interface SkillRegistry {
  list(query: { cwd?: string; scope?: unknown }): Promise<readonly SkillSummary[]>
}

export interface StoredLog {
  readonly meta: Header
  readonly events: readonly LogEvent[]
}

export interface LogHandle {
  readonly header: Header
  read(): Promise<Pick<StoredLog, 'events'>>
  close(): Promise<void>
}

/** Those listed here are on both generations. */
export interface Services extends WorkServices {
  agentDefaultModel: { currentSelection(): Selection; saveSelection(selection: Selection): Promise<void> }
  agentPresets: {
    readonly defaultId: string
    list(): Promise<readonly { id: string; name?: string; description?: string; broken?: unknown }[]>
    serviceFor<Name extends 'skills' | keyof PresetServices>(agent: Agent, name: Name): Services[Name] | undefined
  } & (
    | { read(id: string): Promise<string>; standingKeyFor(id?: string): Promise<unknown> }
    | {
        readDocument(id: string): Promise<{ content: string }>
        acquireScope(id?: string): Promise<{ key: unknown } & AsyncDisposable>
      }
  )
  agents: { get(id: string): Agent | undefined; list(): readonly Agent[] }
  dshHomePath: () => string
  llm: {
    listProviders(): readonly { id: string; name: string }[]
    listModels(provider: string): Promise<readonly Omit<Model, 'provider'>[]>
    resolveModelInfo(provider: string, model: string): Promise<Pick<Model, 'reasoning'>>
  }
  /** `await` resolves when every plugin has started, failed, or is waiting for a service that nothing provides. */
  loader: { await(): Promise<void> }
  permissionPresets: {
    readonly defaultPreset: string
    readonly names: readonly string[]
    resolve(name: string): { sandbox: string }
  }
  /** `root` is the folder of the logs, where they are files. */
  sessionPersistence: { readonly root?: unknown } & (
    | { inspect(id: string): Promise<StoredLog> }
    | { open(id: string, access: 'read'): Promise<LogHandle> }
  )
  sessions: { get(id: string): LiveSession | undefined; list(): readonly LiveSession[] }
  settings: {
    readonly writable: boolean
    readonly documentPath?: string
    describe(options: { redactSecrets: true }): readonly Namespace[]
    update(ns: string, patch: object): Promise<void>
  }
  /** `sandboxMode` is absent on an executor that does not confine. */
  shell: { readonly sandboxMode?: string }
  skills: SkillRegistry
  workspaceRegistry: {
    readonly archivedSessionIds: readonly string[]
    list(): readonly WorkspaceEntity[]
    get(id: string): WorkspaceEntity | undefined
    resolveByPath(path: string): Promise<WorkspaceEntity | undefined>
    create(path: string): Promise<WorkspaceEntity>
    delete(id: string): Promise<boolean>
    archiveSession(id: string, options: { stopActivity: true }): Promise<void>
    unarchiveSession?(id: string): Promise<void>
  }
}

export type AskedQuestion = Omit<Question, 'multiSelect'> & { readonly multiSelect?: boolean }

export interface Interaction {
  readonly agent?: Agent
  signal?: AbortSignal
}

export interface ApprovalRequest extends Interaction {
  readonly toolName: string
  readonly callId?: string
  readonly reason?: string
}

export interface QuestionRequest extends Interaction {
  readonly questions: readonly AskedQuestion[]
}

/** Each notice's arguments. */
export interface Notices {
  'agent/assistant-stream': [{ agent: Agent; frame: { chunk?: Chunk } }]
  'agent/created': [{ agent: Agent }]
  'agent/inbox/inserted': [{ agent: Agent; message: UserMessage }]
  'internal/service': [name: string]
  'agent/status': [{ agent: Agent; status: Agent['status'] }]
  'credentials/record-updated': []
  'credentials/reference-updated': []
  'credentials/updated': []
  'domain/changed': [{ domain: string }]
  'goal/activation-changed': [{ sessionId: string }]
  'session/created': [LiveSession]
  'session/disposed': [LiveSession]
  'session/event': [LiveSession, LogEvent]
  'subagent/end': [{ id: string }]
  'subagent/start': [{ id: string }]
}

/** Each as [request, answer]. */
export interface Waterfalls {
  /** An answer without messages rejects the step. */
  'agent/pre-step': [Required<Interaction>, { readonly messages?: readonly UserMessage[] }]
  'approval/request': [ApprovalRequest, unknown]
  'tools/pre-execute': [{ readonly agent?: Agent }, unknown]
  'user-questions/request': [QuestionRequest, unknown]
}

export interface ListItem {
  readonly sessionId: string
  readonly updatedAt: number
  readonly blank: boolean
  readonly cwd?: string
  readonly origin?: string
  readonly projections?: { readonly values: { readonly title?: string | null } }
}

export type PromptPart = { type: 'text'; text: string } | { type: 'image'; mediaType: string; data: string }

/** The session commands, as [payload, value]. The generations agree on these and differ in how they are called. */
export interface Commands {
  list: [Record<string, never>, { items: readonly ListItem[] }]
  create: [NewSession, { sessionId: string }]
  rename: [{ sessionId: string; title: string }, { title: string }]
  selectModel: [{ sessionId: string } & Selection, { selected: Selection }]
  prompt: [
    { sessionId: string; requestId: string; mode: string; content: readonly PromptPart[]; clientTimeZone?: string },
    unknown,
  ]
  updateQueue: [{ sessionId: string; itemId: string; action: { kind: 'remove' } }, unknown]
  fork: [{ sessionId: string }, { sessionId: string }]
}

export interface Adapter {
  /** On a loaded session, `updateQueue` has taken effect when this returns. Errors carry DSH's `code`. */
  call<Name extends keyof Commands>(name: Name, payload: Commands[Name][0]): Promise<Commands[Name][1]>
  /** A loaded session's model, where a choice does not reach the log until a turn uses it. */
  unloggedModel?(sessionId: string): Promise<Selection>
}
