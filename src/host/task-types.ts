import type { Outcome, Pending, Undo } from './types.ts'

export interface Job {
  readonly id: string
  /** The agent's description of it, or else its command. */
  readonly label: string
  readonly startedAt: number
}

export interface Subagent {
  readonly id: string
  /** What it was asked to do, in the agent's short words. */
  readonly label: string
}

export interface Goal {
  /** Empty in a result from before a restart: it is often the prompt's own words, which we do not store. */
  readonly objective: string
  readonly round: number
  readonly maxRounds?: number
}

/** Work that goes on after a turn has ended. */
export interface Background {
  /** Those at work now, at any depth. */
  readonly subagents: readonly Subagent[]
  readonly jobs: readonly Job[]
  /** Present only while DSH will start another round of it by itself. */
  readonly goal?: Goal
}

/** What is at work in a session now. It is running if any of it is, apart from `olderJobs`. */
export interface Activity extends Background {
  readonly turn: boolean
  /** Jobs that a task before the latest one left running, such as a dev server. */
  readonly olderJobs: readonly Job[]
}

/** All the work that a prompt starts: its turn, and the turns that its sub-agents, jobs, goal and reminders cause. */
export interface Task {
  /** Unique, and the same after a restart. */
  readonly id: string
  readonly sessionId: string
  readonly startedAt: number
  /** The callers that prompted, steered or answered it, the first one first. Empty for a task from the keyboard. */
  readonly owners: readonly string[]
  /** Whether a speaker started it. */
  readonly spoken: boolean
  /** The plugin's prompts that started it, steered it or were moved into it. */
  readonly prompts: readonly { readonly spoken: boolean }[]
  /** Whether a person started it at the keyboard. That stays so when it gains owners. */
  readonly typed: boolean
  /** When it was typed. It may have waited in the queue from then until `startedAt`. */
  readonly sentAt?: number
  /** `queued` until a turn takes its prompt. A reminder or an older job can make a settled task run again. */
  readonly state: 'queued' | 'running' | 'settled'
  readonly settledAt?: number
  /** Oldest first. */
  readonly results: readonly TaskResult[]
}

/** One answer or failure of a task. A round in the middle of a goal is not one, unless it fails. */
export interface TaskResult {
  /** Grows by one with each result in any session, and is never used twice. */
  readonly number: number
  readonly taskId: string
  readonly sessionId: string
  readonly at: number
  /** What started the turn. */
  readonly after: 'prompt' | 'subagent' | 'job' | 'goal' | 'reminder'
  readonly kind: Outcome['kind']
  readonly error?: Outcome['error']
  /** As `Outcome.seq`. */
  readonly seq: number
  /** Set when the task's goal ended with this result. The reason is not kept over a restart. */
  readonly goalEnd?: {
    readonly phase: 'complete' | 'blocked' | 'paused'
    readonly reason?: string
    /** In place of a reason, when DSH blocked it for having used this many rounds. */
    readonly roundLimit?: number
  }
  /** The task's jobs that still ran, and the sub-agents and goal of its whole session. */
  readonly left: Background
  /** The caller whose stop or withdrawal caused it. */
  readonly stoppedBy?: string
}

/** What a stop really ended. */
export interface Stopped extends Background {
  readonly turn: boolean
  /** The texts of the caller's prompts that will not run now. */
  readonly dropped: readonly string[]
  /** Still running. */
  readonly olderJobs: readonly Job[]
  /** The labels of whatever was told to end and had not when the wait for it ran out. */
  readonly unconfirmed: readonly string[]
}

export type TaskEvent = { readonly task: Task } & (
  | { readonly type: 'started' | 'settled' }
  | { readonly type: 'needs-person'; readonly request: Pending }
  | { readonly type: 'answered' | 'failed'; readonly result: TaskResult }
)

/** Every session's tasks, whoever started them. Callers are named by their identity. Reads are from memory. */
export interface Tasks {
  activity(sessionId: string): Activity
  /** A queued task whose prompt was moved into another's turn becomes that task, and its id finds that one. */
  get(id: string): Task | undefined
  /** The task that runs in a session, or else its last one. */
  latest(sessionId: string): Task | undefined
  /** The task of one of our prompts. A steer belongs to the task that it joined. */
  ofPrompt(requestId: string): Task | undefined
  /** Those that are queued or running, oldest first. */
  open(): readonly Task[]
  result(number: number): TaskResult | undefined
  /** Oldest first, at a cost that grows only with how many there are. */
  resultsAfter(number: number): readonly TaskResult[]
  /** A result with the words of its turn. Rejects if the session's log cannot be read. */
  outcome(result: TaskResult): Promise<Outcome>
  /** Makes the caller an owner of the session's latest task. */
  claim(sessionId: string, caller: string): void
  /**
   * Finds the task of a prompt from before tasks were recorded, in the session's log, and gives it to the caller.
   * One that DSH never got is `interrupted`.
   */
  adopt(sessionId: string, requestId: string, caller: string): Promise<Task | undefined>
  /** Ends the turn, sub-agents and jobs, pauses the goal and withdraws the caller's prompts. Reminders stay. */
  stop(sessionId: string, caller: string, options?: { readonly olderJobs?: boolean }): Promise<Stopped>
  /** Takes the caller's last waiting prompt out of the queue, and resolves to its text. */
  withdraw(sessionId: string, caller: string): Promise<string | undefined>
  /** A result is on disk, or on its way there, when its event fires. Those found at start, after a crash, fire too. */
  onEvent(listener: (event: TaskEvent) => void): Undo
  /** Each tool call of a session, or of a sub-agent working for it, waits for the listener. */
  beforeTool(listener: (sessionId: string) => Promise<void> | undefined): Undo
}
