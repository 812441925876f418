import type { Todo } from './types.ts'

export interface RunningCall {
  /** DSH's name of the tool, such as `bash`, `read`, `edit`, `write`, `grep` or `web_search`. */
  readonly tool: string
  readonly startedAt: number
  /** The agent's own few words for the call. */
  readonly description?: string
  readonly command?: string
  readonly path?: string
  /** What it searches for or fetches. */
  readonly query?: string
}

export interface Doing {
  /** Absent while no turn is open. With a turn and no call, the model is thinking or writing. */
  readonly turnStartedAt?: number
  /** Oldest first. */
  readonly calls: readonly RunningCall[]
  /** Empty unless the latest task wrote them. */
  readonly todos: readonly Todo[]
  /** Its last goal is neither reached nor given up. It may be under way, paused or cut off. */
  readonly hasOpenGoal: boolean
}

export interface CommandRun {
  readonly command: string
  readonly description?: string
  readonly startedAt: number
  readonly background: boolean
  readonly bySubagent: boolean
  /** `stopped`: killed, or cut off with DSH. `failed`: an exit code other than 0, or it could not start. */
  readonly state: 'running' | 'succeeded' | 'failed' | 'stopped'
  readonly exitCode?: number
  /** Without DSH's status marks. Undefined when DSH no longer holds it, as after a stop, or a restart during a job. */
  readonly output?: string
  /** DSH kept only a part of the output, which includes its end. */
  readonly truncated: boolean
}

export interface QueuedPrompt {
  readonly text: string
  /** Absent for a prompt from the browser. */
  readonly caller?: string
}

export interface Reminder {
  readonly id: string
  readonly sessionId: string
  readonly title: string
  readonly dueAt: number
  readonly repeats: boolean
}

export interface ChangedFile {
  /** Absolute. */
  readonly path: string
  readonly added: number
  readonly deleted: number
  readonly binary: boolean
}

export interface Wallet {
  readonly currency: string
  /** Paid and granted together. */
  readonly amount: number
}

/** What a person may ask about a session. None of it loads the session. */
export interface Details {
  doing(sessionId: string): Promise<Doing>
  /** The shell command that was started last, by the session's agent or one of its latest sub-agents. */
  lastCommand(sessionId: string): Promise<CommandRun | undefined>
  /** In the order in which they will run. */
  queue(sessionId: string): Promise<readonly QueuedPrompt[]>
  /** Of every session, the next one first. Needs DSH 0.2. */
  reminders(): Promise<readonly Reminder[]>
  /** Undefined before the first answer, or if the model's window is unknown. Needs DSH 0.2. */
  context(sessionId: string): Promise<{ readonly usedTokens: number; readonly windowTokens: number } | undefined>
  /** Asks DeepSeek. Undefined unless DSH is signed in to an account: an API key has no balance here. */
  balance(): Promise<readonly Wallet[] | undefined>
  /**
   * DSH's own record of a task's turns, summed by file. It misses what sub-agents and jobs wrote between turns.
   * Undefined once DSH no longer holds it, as after a restart, and on DSH 0.1.0.
   */
  changes(taskId: string): { readonly files: readonly ChangedFile[]; readonly truncated: boolean } | undefined
}

export interface Permission {
  /** The name that `setPermission` takes. */
  readonly name: string
  readonly sandbox: 'read-only' | 'workspace-write' | 'danger-full-access' | (string & {})
}

export interface Modes {
  /** A change during a turn counts at once, though it applies from the turn's next step. */
  readonly plan: boolean
  readonly permission: Permission
  /** As DSH created the session, or the one that it was forked from. */
  readonly startedWith: Permission
  /** What of this the plugin set. `permissionBefore` is what it replaced, until someone else makes a change. */
  readonly setByPlugin: { readonly plan: boolean; readonly permissionBefore?: Permission }
}

/** Ways to steer a session, apart from prompts. All but `modes` load it. */
export interface Controls {
  /** The names of its slash commands, without the slash. A prompt never runs one. */
  commands(sessionId: string): Promise<readonly string[]>
  modes(sessionId: string): Promise<Modes>
  /** Rejects if the session's preset has no plan mode. */
  checkCanPlan(sessionId: string): Promise<void>
  setPlan(sessionId: string, on: boolean): Promise<void>
  /** Checks no rights. DSH's own names are those of `Permission.sandbox`. */
  setPermission(sessionId: string, name: string): Promise<void>
  /** Takes a model call. Resolves to about how many tokens were summed up, or 0 if there was too little. */
  compact(sessionId: string): Promise<number>
  /** Resolves to the id of a copy up to the last finished turn, which is in the index by then. */
  fork(sessionId: string): Promise<string>
  /** Lets a paused or blocked goal go on as the caller's task, which the agent cannot do. False if there is none. */
  resumeGoal(sessionId: string, from: { readonly caller: string; readonly spoken: boolean }): Promise<boolean>
  /** The agent reads it at its next step. It starts no turn, and stays out of the history. */
  note(sessionId: string, words: string): Promise<void>
}
