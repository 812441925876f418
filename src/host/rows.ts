import { Listeners } from '../core/listeners.ts'
import type { Outcome, SessionRow } from './types.ts'

/** What DSH has told us about a session. */
export interface Facts extends Omit<SessionRow, 'running' | 'lastOutcome'> {
  readonly blank: boolean
  readonly subagent: boolean
  readonly archived: boolean
}

interface Ending {
  readonly kind: Outcome['kind']
  readonly at: number
}

interface Entry {
  readonly facts: Facts
  readonly row: SessionRow
  readonly listed: boolean
}

/** The index: every change is put in its place at once, so that a read never sorts or filters. */
export class Rows {
  readonly listed = new Listeners<[id: string, row: SessionRow | undefined]>()
  /** Some session's facts did. */
  readonly changed = new Listeners()
  /** These two come from tasks, and may be known before the facts are. */
  readonly #atWork = new Set<string>()
  readonly #endings = new Map<string, Ending>()
  readonly #entries = new Map<string, Entry>()
  /** Newest first, then by id. */
  readonly #order: SessionRow[] = []
  readonly #running = new Map<string, SessionRow>()
  #snapshot: readonly SessionRow[] | undefined

  get size(): number {
    return this.#entries.size
  }

  list(): readonly SessionRow[] {
    this.#snapshot ??= this.#order.slice()
    return this.#snapshot
  }

  running(): readonly SessionRow[] {
    return [...this.#running.values()].sort((a, b) => b.updatedAt - a.updatedAt)
  }

  get(id: string): SessionRow | undefined {
    const entry = this.#entries.get(id)
    return entry && !entry.facts.subagent && !entry.facts.archived ? entry.row : undefined
  }

  /** Of hidden sessions too. */
  facts(id: string): Facts | undefined {
    return this.#entries.get(id)?.facts
  }

  ids(): string[] {
    return [...this.#entries.keys()]
  }

  /** An archived session's too. */
  row(id: string): SessionRow | undefined {
    return this.#entries.get(id)?.row
  }

  put(facts: Facts): void {
    this.#build(facts)
    this.changed.emit()
  }

  setRunning(id: string, running: boolean): void {
    if (this.#atWork.has(id) === running) return
    if (running) this.#atWork.add(id)
    else this.#atWork.delete(id)
    this.#build(this.facts(id))
  }

  /** The later ending wins. A task's result knows more than the end of its turn, so it also wins a tie. */
  setLastOutcome(id: string, ending: Ending | undefined, isResult = false): void {
    const known = this.#endings.get(id) ?? { kind: undefined, at: -1 }
    if (!ending || ending.at < known.at || (ending.at === known.at && (!isResult || ending.kind === known.kind))) return
    this.#endings.set(id, ending)
    this.#build(this.facts(id))
  }

  /** Does nothing for an unknown session. */
  patch(id: string, changes: Partial<Facts>): void {
    const facts = this.facts(id)
    if (facts && Object.entries(changes).some(([key, value]) => facts[key as keyof Facts] !== value)) {
      this.put({ ...facts, ...changes })
    }
  }

  delete(id: string): void {
    this.#endings.delete(id)
    this.#replace(id, undefined)
    this.changed.emit()
  }

  #build(facts: Facts | undefined): void {
    if (!facts) return
    const { blank, subagent, archived, ...known } = facts
    const running = this.#atWork.has(facts.id)
    const ending = this.#endings.get(facts.id)
    const row = {
      ...known,
      running,
      ...(ending && !running && ending.at >= facts.updatedAt && { lastOutcome: ending.kind }),
    }
    this.#replace(facts.id, { facts, row, listed: !subagent && !archived && (!blank || Boolean(row.title)) })
  }

  #replace(id: string, entry: Entry | undefined): void {
    const old = this.#entries.get(id)
    const before = old?.listed ? old.row : undefined
    const after = entry?.listed ? entry.row : undefined
    if (entry) this.#entries.set(id, entry)
    else this.#entries.delete(id)
    if (!before && !after) return
    if (before) this.#order.splice(this.#placeOf(before), 1)
    if (after) this.#order.splice(this.#placeOf(after), 0, after)
    if (after?.running) this.#running.set(id, after)
    else this.#running.delete(id)
    this.#snapshot = undefined
    if (!before || !after || before.title !== after.title) this.listed.emit(id, after)
  }

  #placeOf({ id, updatedAt }: SessionRow): number {
    let low = 0
    let high = this.#order.length
    while (low < high) {
      const middle = (low + high) >>> 1
      const other = this.#order[middle] as SessionRow
      if (other.updatedAt > updatedAt || (other.updatedAt === updatedAt && other.id < id)) low = middle + 1
      else high = middle
    }
    return low
  }
}
