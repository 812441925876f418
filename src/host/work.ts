import { Listeners } from '../core/listeners.ts'
import type { Agent } from './dsh.ts'
import type { Fold } from './fold.ts'
import type { Piece } from './fold-work.ts'
import type { Folds } from './folds.ts'
import type { Link } from './link.ts'
import type { Background, Job } from './types.ts'

/** Work that a log shows from before this time ended with an earlier DSH. */
export const DSH_STARTED_AT = performance.timeOrigin

export function jobsAmong(pieces: readonly Piece[]): Job[] {
  return pieces.flatMap(piece =>
    piece.kind === 'job' ? { id: piece.id, label: piece.label, startedAt: piece.startedAt } : [],
  )
}

export function asBackground(pieces: readonly Piece[]): Background {
  const goal = pieces.find(piece => piece.kind === 'goal')
  return {
    subagents: pieces.flatMap(piece => (piece.kind === 'subagent' ? { id: piece.id, label: piece.label } : [])),
    jobs: jobsAmong(pieces),
    ...(goal && { goal: { objective: goal.objective, round: goal.round, maxRounds: goal.maxRounds } }),
  }
}

/** A job that was running before the session's last prompt began its turn. */
export function isOlderJob(piece: Piece, fold: Fold): boolean {
  return piece.kind === 'job' && piece.seq < fold.promptedSeq
}

/** It is in a turn, or will begin one as soon as a compaction is over. */
export function isBusy(agent: Agent | undefined): agent is Agent {
  return agent?.status === 'running' || agent?.phase?.wakeRequested === true
}

/** The sub-agents, jobs and goals that are really at work now. */
export class Work {
  /** Something changed that a session's own log does not show. */
  readonly changed = new Listeners<[sessionId: string]>()
  readonly #link: Link
  readonly #folds: Folds
  /**
   * By id. DSH announces a child's end only after it has woken the parent. Its agent goes idle well before that, so
   * the agent's status alone would leave a gap in which nothing seems to run.
   */
  readonly #children = new Map<string, { parent: string; root: string; startedAt: number }>()

  constructor(link: Link, folds: Folds) {
    this.#link = link
    this.#folds = folds
    link.on('subagent/start', ({ id }) => this.#follow(link.find('agents')?.get(id)))
    link.on('subagent/end', ({ id }) => {
      const root = this.rootOf(id)
      this.#children.delete(id)
      this.changed.emit(root)
    })
    link.on('agent/status', ({ agent }) => this.changed.emit(this.rootOf(agent.id)))
    link.on('goal/activation-changed', ({ sessionId }) => this.changed.emit(sessionId))
  }

  /** Takes up the children that DSH started before the plugin. It lists a parent before its children. */
  followLoaded(): void {
    for (const agent of this.#link.get('agents').list()) this.#follow(agent)
  }

  /** The listed session that a sub-agent works for. Any other session is its own root. */
  rootOf(sessionId: string): string {
    return this.#children.get(sessionId)?.root ?? sessionId
  }

  /** Older jobs included. */
  in(fold: Fold): Piece[] {
    const agent = this.#link.find('agents')?.get(fold.header.id)
    if (!agent) return []
    const logged = [...fold.work.unfinished.values()].flatMap(piece => this.#confirm(piece, fold, agent) ?? [])
    return [...this.#childrenOf(agent.id), ...logged]
  }

  #follow(agent: Agent | undefined): void {
    const { origin, parentSession: parent } = agent?.session.header ?? {}
    if (!agent || origin !== 'subagent' || !parent) return
    const root = this.rootOf(parent)
    this.#children.set(agent.id, { parent, root, startedAt: Date.now() })
    this.changed.emit(root)
  }

  #childrenOf(sessionId: string): Piece[] {
    return [...this.#children].flatMap(([id, { parent, root, startedAt }]) => {
      if (root !== sessionId) return []
      // A child that was interrupted with messages still queued stays loaded, and nothing will wake it.
      const agent = this.#link.find('agents')?.get(id)
      if (agent?.status === 'idle' && agent.inbox.nextTurn.length + agent.inbox.nextStep.length > 0) return []
      const label = this.#folds.live(parent)?.work.childLabels.get(id) ?? this.#folds.live(id)?.label ?? ''
      return { kind: 'subagent', id, label, startedAt, nested: parent !== root }
    })
  }

  #confirm(piece: Piece, fold: Fold, agent: Agent): Piece | undefined {
    // A child in another process has no agent here to ask.
    if (piece.kind === 'subagent') return piece.external && piece.startedAt >= DSH_STARTED_AT ? piece : undefined
    if (piece.kind === 'goal') {
      const goal = this.#link.find('goals')?.get(agent)
      return goal?.activation === 'armed' ? { ...piece, round: goal.roundsStarted } : undefined
    }
    // While its call is open, a job is a command in the foreground.
    if (fold.calls.open.has(piece.callId ?? '')) return undefined
    const jobs = this.#link.find('jobs')?.list(agent.id)
    const status = jobs?.find(job => job.id === piece.id)?.status
    return status === 'running' || status === 'stopping' ? { ...piece, stopping: status === 'stopping' } : undefined
  }
}
