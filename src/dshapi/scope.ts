import type { Config } from '../config/index.ts'
import { resolved } from '../core/absent.ts'
import { type Caller, identityOf } from '../core/caller.ts'
import { contains } from '../core/contains.ts'
import { Failure, isFailure } from '../core/failure.ts'
import { demand, grantOf, languageOf, type Need, refusalOf } from '../core/gate.ts'
import type { Language, Text } from '../core/text.ts'
import type {
  Activity,
  Host,
  Outcome,
  Pending,
  SessionRow,
  SessionSetup,
  Task,
  TaskEvent,
  TaskResult,
  Undo,
  Workspace,
} from '../host/types.ts'
import { risks } from '../messages/rights.ts'
import { containsInAnyCase } from './paths.ts'

const NO_ACTIVITY: Activity = { turn: false, subagents: [], jobs: [], olderJobs: [] }

// Keyed by the device's own list of workspaces, so a save or a change of rows makes a new entry.
const confinedRows = new WeakMap<readonly string[], { all: readonly SessionRow[]; own: readonly SessionRow[] }>()

/** DSH as one caller may see it during one call. Anything outside the caller's workspaces does not exist here. */
export class Scope {
  readonly config: Config
  readonly caller: Caller
  readonly #host: Host
  readonly #allowed: readonly string[] | undefined

  constructor(host: Host, config: Config, caller: Caller) {
    this.#host = host
    this.config = config
    this.caller = caller
    const grant = grantOf(config, caller)
    this.#allowed = grant ? grant.workspaces : []
  }

  /** Whether the caller is limited to some workspaces. */
  get confined(): boolean {
    return this.#allowed !== undefined
  }

  /** REST is for programs that hold the key. Every other caller may be anyone in the room. */
  get isRest(): boolean {
    return this.caller.kind === 'rest'
  }

  get language(): Language {
    return languageOf(this.config, this.caller)
  }

  may(need: Need): boolean {
    return !refusalOf(this.config, this.caller, need)
  }

  demand(need: Need): void {
    demand(this.config, this.caller, need)
  }

  /** `because` is a whole sentence that says why plain write access is not enough. */
  demandApprove(because: Text): void {
    const refusal = refusalOf(this.config, this.caller, { access: 'approve' })
    if (isFailure(refusal, 'accessTooLow')) throw new Failure('needsApprove', { because, ...refusal.values })
    if (refusal) throw refusal
  }

  /** `what` completes "this device may not …". */
  demandUnconfined(what: Text): void {
    if (this.confined) throw new Failure('confinedDevice', { what })
  }

  workspaces(): readonly Workspace[] {
    const all = this.#host.workspaces.list()
    return this.#allowed ? all.filter(({ id }) => this.#allowed?.includes(id)) : all
  }

  workspace(id: string, field = 'id'): Workspace {
    const workspace = this.workspaces().find(other => other.id === id)
    if (!workspace) throw new Failure('unknownWorkspaceId', { field, id })
    return workspace
  }

  /** The innermost workspace around a folder, whether or not the caller may use it. */
  ownerOf(folder: string): Workspace | undefined {
    const around = this.#host.workspaces.list().filter(({ path }) => contains(path, folder))
    return around.sort((a, b) => b.path.length - a.path.length)[0]
  }

  reaches({ workspaceId, cwd }: Pick<SessionRow, 'workspaceId' | 'cwd'>): boolean {
    if (!this.#allowed) return true
    const owner = workspaceId ?? (cwd && this.ownerOf(cwd)?.id)
    return owner !== undefined && this.#allowed.includes(owner)
  }

  sessions(): readonly SessionRow[] {
    const all = this.#host.sessions.list()
    if (!this.#allowed) return all
    let cached = confinedRows.get(this.#allowed)
    if (cached?.all !== all) {
      cached = { all, own: all.filter(row => this.reaches(row)) }
      confinedRows.set(this.#allowed, cached)
    }
    return cached.own
  }

  sessionsIn(workspaceId: string): readonly SessionRow[] {
    return this.sessions().filter(row => row.workspaceId === workspaceId)
  }

  running(): readonly SessionRow[] {
    return this.#host.sessions.running().filter(row => this.reaches(row))
  }

  /** From memory. */
  peek(id: string): SessionRow | undefined {
    const row = this.#host.sessions.get(id)
    return row && this.reaches(row) ? row : undefined
  }

  async session(id: string, field = 'id'): Promise<SessionRow> {
    if (!this.#host.sessions.get(id)) await this.#host.sessions.refresh()
    const row = this.peek(id)
    if (!row) throw new Failure('unknownSessionId', { field, id })
    return row
  }

  pending(sessionId?: string): Pending[] {
    const all = this.#host.pending.list()
    return all.filter(request => (sessionId ?? request.sessionId) === request.sessionId && this.peek(request.sessionId))
  }

  /** How a recent question or approval closed. */
  closedBy(requestId: string) {
    return this.#host.pending.closedBy(requestId)
  }

  /** Whether some older sessions are still in the lists without their titles. */
  get titlesPending(): boolean {
    return this.#host.sessions.titlesPending() > 0
  }

  /** Looks for sessions that another process has added. */
  refresh(): Promise<void> {
    return this.#host.sessions.refresh()
  }

  activity(sessionId: string): Activity {
    return this.peek(sessionId) ? this.#host.tasks.activity(sessionId) : NO_ACTIVITY
  }

  task(id: string): Task | undefined {
    return this.#visible(this.#host.tasks.get(id))
  }

  latestTask(sessionId: string): Task | undefined {
    return this.#visible(this.#host.tasks.latest(sessionId))
  }

  taskOfPrompt(requestId: string): Task | undefined {
    return this.#visible(this.#host.tasks.ofPrompt(requestId))
  }

  owns(task: Task | undefined): boolean {
    return task?.owners.includes(identityOf(this.caller)) ?? false
  }

  /** Whether a task of the caller's is running in a session. */
  worksIn(sessionId: string): boolean {
    return this.openTasks(sessionId).some(task => task.state === 'running' && this.owns(task))
  }

  /** The tasks that run or are about to, in one session or in all. Oldest first. */
  openTasks(sessionId?: string): Task[] {
    return this.#host.tasks
      .open()
      .filter(task => (sessionId ?? task.sessionId) === task.sessionId && this.#visible(task))
  }

  result(number: number): TaskResult | undefined {
    return this.#visible(this.#host.tasks.result(number))
  }

  /** A result that this scope gave, with its words. */
  outcome(result: TaskResult): Promise<Outcome> {
    return this.#host.tasks.outcome(result)
  }

  onTaskEvent(listener: (event: TaskEvent) => void): Undo {
    return this.#host.tasks.onEvent(event => this.#visible(event.task) && listener(event))
  }

  #visible<T extends { readonly sessionId: string }>(item: T | undefined): T | undefined {
    return item && this.peek(item.sessionId) ? item : undefined
  }

  /** DSH's home and the plugin's, where credentials and the settings that guard them are kept. */
  homes(): Promise<string[]> {
    return Promise.all([resolved(this.#host.home), resolved(this.config.homeDir)])
  }

  /** Whoever writes in a folder that overlaps those homes can rewrite their own rights. */
  async demandForFolder(folder: string): Promise<void> {
    const [path, homes] = await Promise.all([resolved(folder), this.homes()])
    if (homes.some(home => containsInAnyCase(path, home) || containsInAnyCase(home, path))) {
      this.demandApprove(risks.overlapsHome)
    }
  }

  /** Only `approve` may drive an agent that can change DSH itself. */
  async demandForAgent(cwd: string | undefined, setup: SessionSetup): Promise<void> {
    if (setup.preset === 'cordis') this.demandApprove(risks.cordisPreset)
    if (setup.unsandboxed) this.demandApprove(risks.unsandboxed)
    await this.demandForFolder(cwd ?? this.#host.cwd)
  }

  async demandForSession({ id, cwd }: SessionRow): Promise<void> {
    if (!this.may({ access: 'approve' })) await this.demandForAgent(cwd, await this.#host.sessions.setup(id))
  }
}
