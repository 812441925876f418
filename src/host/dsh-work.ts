/** DSH's services beyond one turn. A profile may lack any of them, and DSH 0.1.0 lacks several. */
import type { Agent, LiveSession } from './dsh.ts'

export interface GoalSnapshot {
  readonly id: string
  readonly revision: number
  readonly objective: string
  readonly phase: 'active' | 'paused' | 'blocked' | 'complete'
  readonly maxGoalRounds: number
  readonly blockedReason?: { readonly code: string; readonly message: string }
}

export interface GoalView extends GoalSnapshot {
  readonly roundsStarted: number
  /** An active goal gets further rounds only while it is armed. A restart, a failure and a cancel all disarm it. */
  readonly activation: 'armed' | 'disarmed'
}

export interface JobView {
  readonly id: string
  readonly status: 'running' | 'stopping' | 'completed' | 'killed' | 'failed'
}

interface RawWallet {
  readonly currency: string
  readonly balance: string
}

export interface PlanMode {
  get(agent: Agent): { active: boolean; pending?: boolean }
  set(agent: Agent, active: boolean): unknown
}

/** Those that a preset mounts for its own agents. */
export interface PresetServices {
  compaction: { compactNow(agent: Agent, signal: AbortSignal): Promise<{ shadowedTokenCount: number } | null> }
  planMode: PlanMode
}

export interface WorkServices extends PresetServices {
  commands: {
    list(agent: Agent): readonly { name: string }[]
    execute(
      agent: Agent,
      line: string,
      attachments: [],
      signal: AbortSignal,
    ): Promise<{ result: { kind: 'success' | 'error'; text?: string } } | undefined>
  }
  credentials: {
    /** Not part of DSH's interface, which has no way to list the references that are stored. */
    readonly values?: ReadonlyMap<string, string>
    listRecords?(): Promise<readonly { key: string }[]>
    readRecord(key: string): Promise<unknown>
  }
  deepseekAccount: {
    getBalance(client: {
      version: string
      locale: string
      timezoneOffsetSeconds: number
    }): Promise<{ status: 'ready'; value: RawWallet[]; bonusWallets: RawWallet[] } | { status: 'failed' } | null>
  }
  goals: {
    get(agent: Agent): GoalView | undefined
    pause(agent: Agent, goal: Pick<GoalSnapshot, 'id' | 'revision'>): unknown
    resume(agent: Agent, goal: Pick<GoalSnapshot, 'id' | 'revision'>): unknown
  }
  jobs: {
    list(owner: string): readonly JobView[]
    kill(id: string, owner: string, reason: string): unknown
    readAt(id: string, from: number, owner: string): { chunks: readonly { text: string }[]; lossy: boolean }
  }
  schedule: {
    catalog(): Promise<
      readonly { id: string; sessionId: string; title: string; kind: string; scheduledAt: string; status: string }[]
    >
  }
  sessionController: {
    /** Loads the session if need be. */
    resolveAgent(id: string): Promise<{ agent: Agent } | { error: unknown }>
    projections(
      request: { sessionId: string },
      signal: AbortSignal,
    ): Promise<{
      values: { contextPressure?: { contextWindow?: number; projectedTokens?: number } }
    } | null>
  }
  subagents: { drainChildren(parent: Agent, ids: readonly string[]): Promise<void> }
  workspaceChanges: {
    summary(
      sessionId: LiveSession['id'],
      seq: number,
    ):
      | {
          cwd: string
          total: number
          files: readonly { path: string; added: number; deleted: number; binary?: true }[]
        }
      | undefined
  }
}
