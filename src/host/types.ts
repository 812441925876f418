import type { Text } from '../core/text.ts'
import type { Controls, Details } from './detail-types.ts'
import type { Tasks } from './task-types.ts'

export type * from './detail-types.ts'
export type * from './task-types.ts'

/**
 * DSH as the rest of the plugin sees it, the same on every generation. Methods take checked input and known ids.
 * They throw a `Failure` with one of the codes in `messages/failures/host.ts`.
 */
export interface Host {
  /**
   * Resolves once the index is filled and the tasks of an earlier run are accounted for, or DSH has failed to start.
   * It waits a few seconds at most for titles that must be read from logs: see `Sessions.titlesPending`. Never rejects.
   */
  readonly ready: Promise<void>
  /** DSH's own home and working directory. */
  readonly home: string
  readonly cwd: string
  readonly workspaces: Workspaces
  readonly sessions: Sessions
  readonly turns: Turns
  readonly tasks: Tasks
  readonly details: Details
  readonly controls: Controls
  readonly pending: PendingRequests
  readonly models: Models
  readonly settings: HostSettings
  /** What is wrong with DSH now, such as a missing service, as whole sentences. From memory. */
  problems(): Text[]
  /** Throws the cause if DSH cannot serve sessions, when reads from memory would only look empty. */
  check(): void
  /** All that DSH's credentials file holds, by reference or record key: once it is read, and after each change. */
  onCredentials(listener: (stored: Readonly<Record<string, unknown>>) => void): Undo
}

export type Undo = () => void

export interface Workspace {
  readonly id: string
  readonly path: string
  readonly title: string
  /** Without archived sessions. */
  readonly sessionIds: readonly string[]
  readonly createdAt: string
  readonly updatedAt: string
}

export interface Workspaces {
  /** From memory, at a cost that does not grow with the number of sessions until `sessionIds` is read. */
  list(): readonly Workspace[]
  create(path: string): Promise<{ workspace: Workspace; created: boolean }>
  rename(id: string, title: string): Promise<Workspace>
  delete(id: string): Promise<void>
}

export interface SessionRow {
  readonly id: string
  readonly title?: string
  readonly cwd?: string
  readonly workspaceId?: string
  /** DSH's listing omits it, so it is known only once the session has been loaded. */
  readonly createdAt?: number
  readonly updatedAt: number
  /** A turn, a sub-agent, a goal or a job of the latest task is at work. */
  readonly running: boolean
  /** How its last task ended, where that is known from memory and it is not running. `blocked` covers a blocked goal. */
  readonly lastOutcome?: Outcome['kind']
}

export interface Selection {
  readonly provider: string
  readonly model: string
  readonly reasoningEffort?: string
}

export interface Usage {
  readonly inputTokens: number
  readonly cacheReadTokens: number
  readonly cacheWriteTokens: number
  readonly outputTokens: number
}

export interface Todo {
  readonly content: string
  readonly status: 'pending' | 'in_progress' | 'completed'
}

export interface SessionProgress {
  readonly stats: {
    readonly turns: number
    readonly steps: number
    readonly llmMs: number
    readonly toolMs: number
    readonly ttftMs: number
    readonly ttftSteps: number
    readonly decodeMs: number
    readonly decodeTokens: number
  }
  readonly usage: Usage
  /** The list as last written, even if a later turn wrote none. */
  readonly todos: readonly Todo[]
  readonly todosUpdatedAt: number | null
  readonly turnStartedAt: number | null
  readonly turnEndedAt: number | null
  readonly lastEventAt: number | null
  readonly eventCount: number
  /** The tool that the open turn is running. */
  readonly activeTool?: string
}

/** What a session's agent runs with. */
export interface SessionSetup {
  readonly preset?: string
  /** Its mode lets it act outside DSH's sandbox, or its preset has a plugin that is not known to keep to it. */
  readonly unsandboxed: boolean
}

export interface Message {
  readonly seq: number
  readonly role: 'user' | 'assistant'
  readonly content: string
  readonly reasoning?: string
  readonly time: number
}

export interface HistoryPage {
  /** The latest that match, oldest first. Only what a person or the agent said: never empty, never injected context. */
  readonly messages: readonly Message[]
  readonly hasMore: boolean
  readonly totalMessages: number
  readonly totalEvents: number
}

export interface Skill {
  readonly name: string
  readonly description: string
  readonly whenToUse?: string
  readonly modelInvocable: boolean
  readonly userInvocable: boolean
  /** Where DSH found it. Skills that a plugin or a configured folder supplies count as `bundled`. */
  readonly root: 'user-dsh' | 'user-agents' | 'project' | 'bundled'
}

export interface SessionEvent {
  readonly seq: number
  readonly type: string
  readonly time: number
  readonly data: unknown
}

export interface NewSession {
  readonly workspaceId?: string
  readonly cwd?: string
  readonly agentPreset?: string
  readonly sessionId?: string
}

export interface Sessions {
  /** Newest first, from memory, and the same array until a row changes. No archived, sub-agent or untitled blank ones. */
  list(): readonly SessionRow[]
  /** The running ones among `list`, without a walk over it. */
  running(): readonly SessionRow[]
  /** From memory. Unlike `list`, it finds blank sessions too. */
  get(id: string): SessionRow | undefined
  /** How many sessions still wait for their title to be read from their log. */
  titlesPending(): number
  /** Catches up with sessions that another process added or removed. Quick when there are none. */
  refresh(): Promise<void>
  /** A row entered `list`, left it, or got another title. */
  onListed(listener: (id: string, row: SessionRow | undefined) => void): Undo
  /** The row is in the index when this resolves. `CONFLICT` if `sessionId` is taken, even by an archived session. */
  create(session: NewSession): Promise<SessionRow>
  /** Resolves to the title as DSH stored it, which may be shorter. */
  rename(id: string, title: string): Promise<string>
  /** Leaves the default model alone. */
  selectModel(id: string, selection: Selection): Promise<Selection>
  /** Stops all of its work first, in the caller's name. DSH deletes its reminders. */
  archive(id: string, caller?: string): Promise<void>
  /** From memory. The one archived last comes first. */
  archived(): readonly SessionRow[]
  /** Needs DSH 0.2. */
  restore(id: string): Promise<void>
  /** As `SessionRow.lastOutcome`, reading the log if need be. The row has it from then on. */
  lastOutcome(id: string): Promise<SessionRow['lastOutcome']>
  progress(id: string): Promise<SessionProgress>
  model(id: string): Promise<Selection>
  setup(id: string): Promise<SessionSetup>
  /** What a session created now would get, on the default preset or the given one. */
  defaults(preset?: string): Promise<SessionSetup>
  history(id: string, range: { maxMessages: number; beforeSeq?: number; throughSeq?: number }): Promise<HistoryPage>
  /** All that a person or the agent said, oldest first. A session that is not loaded is read past the cache. */
  messages(id: string): Promise<readonly Message[]>
  /** The agent's working directory: the session's `cwd`, until the agent moves. */
  directory(id: string): Promise<string | undefined>
  skills(id: string): Promise<readonly Skill[]>
  watch(id: string, listener: (event: SessionEvent) => void): Undo
}

export interface ToolCall {
  readonly turn: number
  readonly step: number
  readonly callId: string
  readonly name: string
  readonly arguments: string
}

export interface Outcome {
  /**
   * `dropped`: the prompt left the queue, or was parked behind a cancelled or failed turn, and never ran.
   * `interrupted`: DSH or the plugin stopped first.
   */
  readonly kind: 'completed' | 'max-tokens' | 'cancelled' | 'blocked' | 'error' | 'dropped' | 'interrupted'
  /** The turn's last assistant message, as Markdown. May be empty. */
  readonly text: string
  readonly reasoning?: string
  readonly toolCalls: readonly ToolCall[]
  readonly usage?: Usage
  /** The turn had our note that someone is listening, so its answer should open with the outcome. */
  readonly briefed?: boolean
  /**
   * DSH's code, such as `MISSING_CREDENTIAL`, `AUTH` or `SERVER`, or one of ours: `WORKSPACE_MISSING` when the session's
   * folder is gone, and `LOG_UNREADABLE`. The message holds no credential.
   */
  readonly error?: { readonly code: string; readonly message: string }
  /** Of the turn's last event; -1 if the prompt never ran or its turn was cut off. */
  readonly seq: number
}

export type TurnUpdate = { readonly seq: number } & (
  | { readonly type: 'delta' | 'reasoning'; readonly delta: string }
  | { readonly type: 'tool_call'; readonly id: string; readonly name: string; readonly arguments: string }
  | { readonly type: 'tool_result'; readonly id: string; readonly result: string; readonly isError: boolean }
  | { readonly type: 'usage'; readonly usage: Usage }
)

export interface Prompt {
  readonly sessionId: string
  /** Fresh, chosen by the caller so that it can be recorded before DSH has the prompt. */
  readonly requestId: string
  readonly text: string
  readonly mode: 'queue' | 'steer'
  /** Plan mode goes on when a turn takes it. */
  readonly plan?: boolean
  /** The identity of the caller, and whether it is a speaker. */
  readonly from?: { readonly caller: string; readonly spoken: boolean }
  readonly images?: readonly { readonly mimeType: string; readonly data: string }[]
  /** Only this prompt's own turn, token by token. */
  readonly onUpdate?: (update: TurnUpdate) => void
}

export interface Turn {
  /** Never rejects. */
  readonly done: Promise<Outcome>
  /** False while the prompt waits behind another turn. */
  readonly started: boolean
  /** What the turn has said and called so far. */
  soFar(): Pick<Outcome, 'text' | 'reasoning' | 'toolCalls' | 'usage'>
}

export interface Turns {
  /** Resolves once DSH has accepted the prompt and, if it has `from`, its task is on disk. */
  start(prompt: Prompt): Promise<Turn>
  /** The session's last turn that ended. */
  latest(sessionId: string): Promise<Outcome | undefined>
}

export interface Question {
  readonly id: string
  readonly question: string
  readonly header?: string
  readonly detail?: string
  readonly options?: readonly { readonly label: string; readonly description?: string }[]
  readonly multiSelect: boolean
  /** `approval` or `plan-review` when the question is really a decision; `approve` is the label that agrees. */
  readonly intent?: { readonly kind: string; readonly approve?: string }
}

interface PendingBase {
  /** `batch-<uuid>` or `approval-<uuid>`. */
  readonly id: string
  /** A sub-agent's request is filed under the listed session that it works for. */
  readonly sessionId: string
  readonly at: number
}

export interface QuestionBatch extends PendingBase {
  readonly kind: 'question'
  readonly questions: readonly Question[]
}

export interface Approval extends PendingBase {
  readonly kind: 'approval'
  readonly toolName: string
  /** The shell command, or for another tool its arguments. */
  readonly command?: string
  /** The agent's own few words for the call. */
  readonly description?: string
  readonly reason?: string
}

export type Pending = QuestionBatch | Approval

export interface Answer {
  readonly id: string
  readonly selected: readonly string[]
  readonly custom?: string
}

/** Questions and approvals stay open in the browser too, and the first answer wins. */
export interface PendingRequests {
  /** Oldest first, from memory. */
  list(): readonly Pending[]
  /** One answer per question, in their order. False if the batch was already closed. */
  answer(id: string, answers: readonly Answer[]): Promise<boolean>
  /** False if the approval was already closed. */
  decide(id: string, allow: boolean): Promise<boolean>
  /** How one of the last hundred requests closed: through this plugin, in the browser, or with its turn. */
  closedBy(id: string): 'plugin' | 'browser' | 'cancelled' | undefined
  onOpened(listener: (pending: Pending) => void): Undo
}

export interface Model {
  readonly id: string
  readonly provider: string
  readonly name: string
  readonly description?: string
  /** DSH's own description of the efforts, for a model that reasons. */
  readonly reasoning?: { readonly efforts: readonly { readonly id: string; readonly name?: string }[] }
}

export interface Provider {
  readonly id: string
  readonly displayName: string
  readonly models: readonly Model[]
}

export interface Preset {
  readonly id: string
  readonly name: string
  readonly description: string
  readonly isDefault: boolean
}

export interface Models {
  /** Ids of the configured providers, from memory. */
  providerIds(): readonly string[]
  /** The configured providers with their models. */
  catalogue(): Promise<readonly Provider[]>
  default(): Selection
  setDefault(selection: Selection): Promise<void>
  presets(): Promise<readonly Preset[]>
}

/** DSH's own description. Declared secrets are hidden, but headers and credentials in URLs are not. */
export interface Namespace {
  readonly ns: string
  readonly schema: unknown
  readonly value: unknown
  readonly revision: number | string
  readonly [field: string]: unknown
}

export interface HostSettings {
  describe(): Promise<{ writable: boolean; hasDocument: boolean; namespaces: readonly Namespace[] }>
  /** Resolves to the namespace after the merge. */
  update(ns: string, patch: Record<string, unknown>): Promise<Namespace>
}
