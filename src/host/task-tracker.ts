/**
 * Keeps the task records in step with DSH. One pass, `#update`, compares a session's fold and its live work with the
 * records. It serves live events, a reload of the plugin and the log that a crash left behind alike.
 */
import { Listeners } from '../core/listeners.ts'
import { inputOf } from './content.ts'
import type { LogEvent } from './dsh.ts'
import { Fold, lastOutcomeOf, type TurnState } from './fold.ts'
import type { Piece } from './fold-work.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { Mute } from './mute.ts'
import type { Rows } from './rows.ts'
import type { TaskFile } from './task-file.ts'
import { remember, type TaskRecord, type TaskRecords } from './task-records.ts'
import { type NewResult, resultOfEnd, resultOfTurn, unreadableResult, WITHOUT_TURN } from './task-results.ts'
import type { PromptSender } from './turns.ts'
import type { TaskEvent } from './types.ts'
import { DSH_STARTED_AT, isBusy, isOlderJob, type Work } from './work.ts'

const TASK_EVENTS = new Set<LogEvent['type']>([
  'agent/inbox/spliced',
  'goal/change',
  'job/registered',
  'job/settled',
  'step/start',
  'step/end',
  'subagent/catalog',
  'turn/end',
])

export interface TrackerParts {
  readonly link: Link
  readonly folds: Folds
  readonly rows: Rows
  readonly work: Work
  readonly records: TaskRecords
  readonly file: TaskFile
  /** Whether a prompt is still on its way to DSH. */
  readonly isUnsent: (requestId: string) => boolean
}

/** All that acts on tasks. */
export interface TaskParts extends Omit<TrackerParts, 'isUnsent'> {
  readonly tracker: TaskTracker
  readonly sender: PromptSender
  readonly mute: Mute
}

export class TaskTracker {
  readonly events = new Listeners<[TaskEvent]>()
  /** A loaded session was compared with the records. */
  readonly updated = new Listeners<[sessionId: string]>()
  readonly #parts: TrackerParts
  readonly #records: TaskRecords
  readonly #openedAt = Date.now()
  /** By session, the seq from which turns have yet to be accounted for. */
  readonly #cursors = new Map<string, number>()
  /** The task whose result a turn will be, and after it those whose work reported during the turn. */
  readonly #tasksOfTurn = new WeakMap<TurnState, [TaskRecord, ...TaskRecord[]]>()
  readonly #due = new Set<string>()

  constructor(parts: TrackerParts) {
    this.#parts = parts
    this.#records = parts.records
    const { folds, work } = parts
    folds.changed.add((fold, event) => {
      if (!event || TASK_EVENTS.has(event.type)) this.#updateSoon(fold.header.id)
    })
    folds.unloaded.add(fold => this.#update(fold, false))
    work.changed.add(sessionId => this.#updateSoon(sessionId))
  }

  /** Does nothing for a session that is not loaded. */
  update(sessionId: string): void {
    const fold = this.#parts.folds.current(sessionId)
    if (fold) this.#update(fold, true)
  }

  /** Finds out what became of the tasks that the file shows as open. */
  async recover(): Promise<void> {
    for (const { sessionId } of this.#records.all) this.#showLastResult(sessionId)
    for (const sessionId of new Set(this.#records.open().map(task => task.sessionId))) {
      const open = this.#open(sessionId).filter(task => !this.#parts.isUnsent(task.id))
      const fold = await this.#parts.folds.get(sessionId).catch(unreadableResult)
      if (fold instanceof Fold) this.#update(fold, this.#parts.folds.live(sessionId) === fold)
      else if (!this.#parts.link.closed) for (const task of open) this.#settle(task, fold)
    }
  }

  /** Records the task of a speaker's prompt from before tasks were recorded. */
  async adopt(sessionId: string, requestId: string, caller: string): Promise<void> {
    const { folds, link } = this.#parts
    const fold = await folds.get(sessionId).catch(unreadableResult)
    this.update(sessionId)
    if (link.closed || this.#records.ofPrompt(requestId)) return
    const place = fold instanceof Fold ? fold.prompts.get(requestId) : undefined
    const turn = typeof place === 'object' ? place : undefined
    const task = this.#records.create(sessionId, turn?.startedAt ?? Date.now(), {
      requestId,
      caller,
      spoken: true,
      waiting: true,
    })
    if (!(fold instanceof Fold)) return this.#settle(task, fold)
    if (!place) return this.#settle(task, { ...WITHOUT_TURN, kind: 'interrupted', at: Date.now() })
    const isLive = folds.live(sessionId) === fold
    if (turn && (turn.end || !isLive)) this.#finish(fold, turn, this.#assign(fold, turn), false)
    this.#update(fold, isLive)
  }

  /** The task whose turn is open. */
  inTurn(sessionId: string): TaskRecord | undefined {
    const turn = this.#parts.folds.live(sessionId)?.openTurn
    return turn && this.#tasksOfTurn.get(turn)?.[0]
  }

  /** The task that a steer would join. */
  running(sessionId: string): TaskRecord | undefined {
    const task = this.inTurn(sessionId) ?? this.#open(sessionId).findLast(({ state }) => state === 'running')
    return task?.stop ? undefined : task
  }

  ownerOf(sessionId: string, pieceId: string | undefined): TaskRecord | undefined {
    return this.#records.in(sessionId).findLast(task => task.spawned.includes(pieceId ?? ''))
  }

  /** Makes a task the one that a sub-agent, job, goal or reminder reports to. */
  give(task: TaskRecord, pieceId: string): void {
    const before = this.ownerOf(task.sessionId, pieceId)
    if (before === task) return
    if (before) before.spawned = before.spawned.filter(id => id !== pieceId)
    remember(task.spawned, pieceId)
    this.#parts.file.save()
  }

  /** Ends the wait for a prompt that will not run. A steer gets a task of its own for that, to hold the result. */
  drop(requestId: string, stoppedBy?: string): void {
    const [joined, prompt] = [this.#records.ofPrompt(requestId), this.#records.prompt(requestId)]
    if (!joined || !prompt?.waiting) return
    prompt.waiting = false
    const task = joined.id === requestId ? joined : this.#records.create(joined.sessionId, Date.now(), prompt)
    this.#settle(task, { ...WITHOUT_TURN, kind: 'dropped', at: Date.now(), stoppedBy })
  }

  #open(sessionId: string): TaskRecord[] {
    return this.#records.in(sessionId).filter(task => task.state !== 'settled')
  }

  /** DSH ends a job and wakes its agent in one tick, so a look in between would find nothing at work. */
  #updateSoon(sessionId: string): void {
    if (this.#due.has(sessionId)) return
    this.#due.add(sessionId)
    queueMicrotask(this.#parts.link.guard(() => this.#due.delete(sessionId) && this.update(sessionId)))
  }

  #update(fold: Fold, isLive: boolean): void {
    const { link, rows, work } = this.#parts
    const { id: sessionId, origin } = fold.header
    if (origin === 'subagent' || link.closed) return
    const inTurn = this.#readTurns(fold, isLive)
    const pieces = isLive ? work.in(fold) : []
    const current = pieces.filter(piece => !isOlderJob(piece, fold))
    const agent = isLive ? link.find('agents')?.get(sessionId) : undefined
    const waking = isBusy(agent) ? [...agent.inbox.nextStep, ...agent.inbox.nextTurn].map(inputOf) : []
    const atWork = new Set([...inTurn, ...current.flatMap(piece => this.#claim(sessionId, piece, inTurn[0]))])
    this.#dropLostPrompts(fold, isLive)

    for (const task of this.#open(sessionId)) {
      const isExpecting =
        task.prompts.some(prompt => prompt.waiting) || waking.some(input => task.awaits.includes(input.id ?? ''))
      if (atWork.has(task) || isExpecting) continue
      // A job that a later prompt left behind still runs, and has its own turn when it ends.
      const lost = task.awaits.filter(id => !pieces.some(piece => piece.id === id))
      this.#settle(task, resultOfEnd(task, fold, lost, rows.facts(sessionId)?.archived === true))
    }
    for (const task of atWork) this.#start(task)
    rows.setRunning(sessionId, isBusy(agent) || atWork.size > 0)
    rows.setLastOutcome(sessionId, lastOutcomeOf(fold, isLive))
    this.updated.emit(sessionId)
  }

  /** Accounts for the turns that have ended, and returns the tasks of the open one. */
  #readTurns(fold: Fold, isLive: boolean): TaskRecord[] {
    const { id: sessionId } = fold.header
    const cursor = this.#cursors.get(sessionId) ?? this.#firstUnaccounted(fold, isLive)
    this.#cursors.set(sessionId, cursor)
    for (const turn of fold.turns.slice(fold.turns.findLastIndex(({ seq }) => seq < cursor) + 1)) {
      if (isLive && !turn.end) return turn.inputs.length > 0 || turn.stepped ? this.#assign(fold, turn) : []
      this.#cursors.set(sessionId, turn.seq + 1)
      this.#finish(fold, turn, this.#assign(fold, turn), isLive && (turn.end?.time ?? 0) >= this.#openedAt)
    }
    return []
  }

  #firstUnaccounted(fold: Fold, isLive: boolean): number {
    const { savedAt } = this.#parts.file
    const open = this.#open(fold.header.id).filter(task => task.startedAt <= savedAt)
    // A fork starts with the turns of its source.
    const since = Math.max(savedAt, fold.header.createdAt, open.length > 0 ? 0 : DSH_STARTED_AT)
    const isAwaited = (turn: TurnState) => open.some(task => task.awaits.includes(turn.key))
    const first = fold.turns.find(turn => turn.startedAt >= since || isAwaited(turn) || (isLive && !turn.end))
    return first?.seq ?? fold.eventCount
  }

  /** Called again as the turn goes on, since steers and reports can join it. */
  #assign(fold: Fold, turn: TurnState): [TaskRecord, ...TaskRecord[]] {
    const { id: sessionId } = fold.header
    const tasks = this.#tasksOfTurn.get(turn) ?? [this.#causeOf(sessionId, turn)]
    this.#tasksOfTurn.set(turn, tasks)
    const [task] = tasks
    for (const { kind, id } of turn.inputs) {
      if (id === undefined) continue
      if (kind === 'prompt') this.#takePrompt(task, id)
      const reporter = this.ownerOf(sessionId, id)
      if (reporter && reporter.state !== 'settled' && !tasks.includes(reporter)) tasks.push(reporter)
    }
    for (const id of turn.reminders) this.give(task, id)
    for (const each of tasks.filter(({ turns }) => !turns.includes(turn.key))) {
      if (each.stop) this.#settle(each, resultOfEnd(each, fold, [], false))
      remember(each.turns, turn.key)
      each.awaits.push(turn.key)
      this.#parts.file.save()
    }
    return tasks
  }

  #causeOf(sessionId: string, { key, cause, startedAt }: TurnState): TaskRecord {
    const known = this.#records.in(sessionId).find(task => task.turns.includes(key))
    const create = (typed: boolean) => this.#records.create(sessionId, startedAt, { typed, sentAt: cause?.sentAt })
    if (known) return known
    if (cause?.kind !== 'prompt') return this.ownerOf(sessionId, cause?.id) ?? this.running(sessionId) ?? create(false)
    if (cause.id === undefined) return (cause.steers && this.running(sessionId)) || create(true)
    const prompt = { requestId: cause.id, spoken: false, waiting: true }
    return this.#records.ofPrompt(cause.id) ?? this.#records.create(sessionId, startedAt, prompt)
  }

  #takePrompt(task: TaskRecord, requestId: string): void {
    const prompt = this.#records.prompt(requestId) ?? { requestId, spoken: false, waiting: true }
    if (!prompt.waiting) return
    prompt.waiting = false
    this.#records.attach(task, prompt)
    this.#parts.file.save()
  }

  /** The task that a piece of live work keeps running. A finished child or goal belongs to whoever takes it up again. */
  #claim(sessionId: string, piece: Piece, inTurn: TaskRecord | undefined): TaskRecord[] {
    if (piece.kind === 'subagent' && piece.nested) return []
    const owner = this.ownerOf(sessionId, piece.id)
    const isTakenUp = owner?.state === 'settled' && piece.kind !== 'job'
    const task =
      (isTakenUp && inTurn) || owner || inTurn || this.#records.create(sessionId, Date.now(), { typed: true })
    this.give(task, piece.id)
    if (task.state !== 'running' && task !== inTurn) remember(task.awaits, piece.id)
    return [task]
  }

  /** What a turn that ended earlier left at work is read from the log, as it may have ended since. */
  #finish(fold: Fold, turn: TurnState, tasks: [TaskRecord, ...TaskRecord[]], isFresh: boolean): void {
    const { id: sessionId } = fold.header
    const [first] = tasks
    const pieces = isFresh ? this.#parts.work.in(fold) : (turn.end?.unfinished ?? [])
    for (const { id, startedAt } of pieces) {
      if (startedAt >= turn.startedAt && !this.ownerOf(sessionId, id)) this.give(first, id)
    }
    for (const task of tasks) {
      this.#start(task)
      const relevant = pieces.filter(({ id, kind }) => task.spawned.includes(id) || (isFresh && kind !== 'job'))
      const { result, awaits } = resultOfTurn(
        task,
        turn,
        relevant.filter(piece => !isFresh || !isOlderJob(piece, fold)),
      )
      task.awaits = awaits
      // A report that came during another task's turn is news only to owners who will not get that task's result.
      const isNews = task === first || task.owners.some(owner => !first.owners.includes(owner))
      if (result && isNews && !task.stop) this.#report(task, result)
    }
    this.#parts.file.save()
  }

  #dropLostPrompts(fold: Fold, isLive: boolean): void {
    for (const { requestId, waiting } of this.#open(fold.header.id).flatMap(task => task.prompts)) {
      const place = fold.prompts.get(requestId)
      if (waiting && !this.#parts.isUnsent(requestId) && !(isLive && place === 'queued')) this.drop(requestId)
    }
  }

  #start(task: TaskRecord): void {
    if (task.state === 'running') return
    this.#records.setState(task, 'running')
    this.#parts.file.save()
    this.events.emit({ type: 'started', task })
  }

  #report(task: TaskRecord, fields: NewResult): void {
    const result = this.#records.addResult(task, fields)
    this.#parts.file.save()
    this.#showLastResult(task.sessionId)
    const isAnswer =
      (result.kind === 'completed' || result.kind === 'max-tokens') && result.goalEnd?.phase !== 'blocked'
    this.events.emit({ type: isAnswer ? 'answered' : 'failed', task, result })
  }

  #settle(task: TaskRecord, result: NewResult | undefined): void {
    task.awaits = []
    task.stop = undefined
    for (const prompt of task.prompts) prompt.waiting = false
    this.#records.setState(task, 'settled')
    this.#parts.file.save()
    if (result) this.#report(task, result)
    this.events.emit({ type: 'settled', task })
  }

  #showLastResult(sessionId: string): void {
    for (const task of this.#records.in(sessionId)) {
      const { kind = 'dropped', at = 0, goalEnd } = task.results.at(-1) ?? {}
      if (kind === 'dropped') continue
      this.#parts.rows.setLastOutcome(sessionId, { kind: goalEnd?.phase === 'blocked' ? 'blocked' : kind, at }, true)
    }
  }
}
