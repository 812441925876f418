import type { Phrase } from './phrase.ts'
import type { Query } from './query.ts'
import { LITERAL, Walk } from './walk.ts'

/** How much of a title was said: all of it, one unbroken part, or several parts. */
const WHOLE = 0
const FRAGMENT = 1
const SCATTERED = 2

export interface Fit {
  shape: number
  distance: number
  /** Units that looked like fillers and turned out to be part of the title. */
  kept: number
  /** Worth offering, but not worth acting on unasked. */
  doubtful: boolean
}

/** The evidence of two characters that are at least near in sound. Less is chance. */
const PLAUSIBLE = 1.5
/** The evidence of two characters, one of which may differ in tone or accent. */
const DISTINCTIVE = 1.75
/** Bounds the search for scattered pieces; nobody abridges a title to more than this. */
const LONGEST_SCATTERED = 24
/** Pieces tried in one title. Only text such as 哈哈哈哈… comes near it. */
const MOST_TRIES = 500

const NEGATION =
  /(?:[不勿未非没沒无無]|(?<![识識级級类類区區分性特个個告差派辨鉴鑒判])[别別]|不[要用再]|[无無不]需|禁止| (?:no|not|dont|never|without))$/
const DIRECTION = /^(?:[到至转轉成为為换換从從]|to|from|into)$/

/** Orders fits, best first. */
export function rankOf({ shape, distance, kept }: Fit): number {
  return shape * 3 + distance - kept * 9
}

/** Finds how well one query fits each title. */
export class Fitter {
  readonly #query: Query
  readonly #walk: Walk
  /** Where the query may begin and end if fillers are kept, widest first. */
  readonly #starts: number[]
  readonly #ends: number[]
  #tries = 0

  constructor(query: Query) {
    this.#query = query
    this.#walk = new Walk(query)
    this.#starts = [...query.edges.filter(edge => edge < query.start).sort((a, b) => a - b), query.start]
    this.#ends = [query.end, ...query.edges.filter(edge => edge > query.end)]
  }

  fit(title: Phrase): Fit | undefined {
    this.#walk.title = title
    let best: Fit | undefined
    for (const start of this.#starts) {
      for (let at = 0; at < title.units.length; at++) {
        const fit = this.#unbroken(start, at)
        if (fit && (!best || rankOf(fit) < rankOf(best))) best = fit
      }
    }
    if (this.#query.vague) return best?.shape === WHOLE ? best : undefined
    return best ?? this.#scattered()
  }

  #unbroken(start: number, at: number): Fit | undefined {
    const query = this.#query
    const walk = this.#walk
    const { title } = walk
    let fit: Fit | undefined
    // The 会话 of 登录的会话 is a filler even beside the title 登录会话过期.
    let detached = false
    walk.restart(start, at)
    while (walk.step()) {
      const { saidAt, titleAt, distance, evidence } = walk
      const whole = at === 0 && titleAt === title.units.length
      if (saidAt >= query.end && this.#ends.includes(saidAt) && (whole || !detached)) {
        const size = saidAt - start
        const kept = size - (query.end - query.start)
        if (whole) {
          fit = { shape: WHOLE, distance, kept, doubtful: walk.doubtful || evidence < Math.min(PLAUSIBLE, size * 0.75) }
        } else if (evidence >= PLAUSIBLE || (distance === LITERAL && !query.numerals[start])) {
          const needed = DISTINCTIVE + (query.endMayBeCut && saidAt === query.end ? 1 : 0)
          const startMayBeCut = query.startMayBeCut && start === query.start
          const doubtful = walk.doubtful || startMayBeCut || evidence < needed || negated(title, at)
          fit = { shape: FRAGMENT, distance, kept, doubtful }
        }
      }
      if (saidAt <= query.start || saidAt >= query.end) {
        detached ||= query.gaps.includes(saidAt) && !title.gaps.includes(titleAt)
      }
    }
    return fit
  }

  /** Words of the title with others left out (订单分页), or its two halves swapped (测试环境那个银行卡绑定). */
  #scattered(): Fit | undefined {
    const { start, end, units, gaps, startMayBeCut } = this.#query
    if (end - start < 2 || end - start > LONGEST_SCATTERED) return undefined
    this.#tries = 0
    const fit = { shape: SCATTERED, distance: LITERAL, kept: 0, doubtful: false }
    if (this.#place(start, end, 0, fit, []) >= 0) return { ...fit, doubtful: fit.doubtful || startMayBeCut }

    // 迁移到 MySQL is not MySQL 迁移到 Redis.
    const directed = units.slice(start, end).some(unit => DIRECTION.test(unit.text))
    for (let middle = start + 1; middle < end; middle++) {
      const swapped = { ...fit, doubtful: startMayBeCut || (directed && !gaps.includes(middle)) }
      const after = this.#place(middle, end, 0, swapped, [])
      if (after >= 0 && this.#place(start, middle, after, swapped, []) >= 0) return swapped
    }
    return undefined
  }

  /**
   * Finds units `from` to `to` in order, from `titleFrom` on, in pieces that each mean something.
   * Returns where they end, or -1. `failedFrom` remembers, by unit, the offset from which there is no way.
   */
  #place(from: number, to: number, titleFrom: number, fit: Fit, failedFrom: number[]): number {
    if (from === to) return titleFrom
    const walk = this.#walk
    const limit = failedFrom[from] ?? walk.title.units.length
    for (let at = titleFrom; at < limit && this.#tries < MOST_TRIES; at++) {
      walk.restart(from, at)
      while (walk.step() && walk.saidAt <= to) {
        const { saidAt, titleAt, distance, evidence, doubtful } = walk
        if (evidence < PLAUSIBLE && !(distance === LITERAL && this.#query.numerals[from])) continue
        this.#tries++
        const end = this.#place(saidAt, to, titleAt, fit, failedFrom)
        if (end >= 0) {
          fit.distance = Math.max(fit.distance, distance)
          fit.doubtful ||= doubtful || (at > titleFrom && negated(walk.title, at))
          return end
        }
        Object.assign(walk, { saidAt, titleAt, distance, evidence, doubtful })
      }
    }
    failedFrom[from] = Math.min(limit, titleFrom)
    return -1
  }
}

/** Whoever says 删除 may well not mean 不删除. */
function negated({ units }: Phrase, at: number): boolean {
  const last = units[at - 1]
  if (!last) return false
  return NEGATION.test(last.stem ? ` ${last.text}` : (units[at - 2]?.text ?? '') + last.text)
}
