import { hash, type Phrase, type Unit } from './phrase.ts'
import type { Query } from './query.ts'

/** Keys share this many rows, which bounds memory; a collision only costs one more title to check. */
const ROWS = 2048
const GRAM = 3

const rowOf = (key: number) => key % ROWS
const numberKey = (digits: string) => hash(`#${digits}`)

function pairKeys(first: Unit, second: Unit): number[] {
  const keys: number[] = []
  for (const a of first.sounds) for (const b of second.sounds) keys.push((Math.imul(a, 0x9e3779b1) ^ b) >>> 8)
  return keys
}

/** A title's sounds, pairs of sounds, numbers and short runs of letters, the last across spaces. */
function keysOf({ units, numerals }: Phrase): number[] {
  const keys: number[] = []
  let letters = ''
  for (const [at, unit] of units.entries()) {
    const next = units[at + 1]
    const numeral = numerals[at]
    keys.push(...unit.sounds)
    if (next) keys.push(...pairKeys(unit, next))
    if (numeral) keys.push(numberKey(numeral.digits))
    if (!unit.stem) continue
    letters += unit.text
    if (next?.stem) continue
    for (let from = 0; from < letters.length; from++) {
      for (let size = 1; size <= GRAM; size++) keys.push(hash(letters.slice(from, from + size)))
    }
    letters = ''
  }
  return keys
}

function gramsOf({ stem = '' }: Unit): number[] {
  const keys: number[] = []
  for (let from = 0; from < stem.length && (from === 0 || from + GRAM <= stem.length); from++) {
    keys.push(hash(stem.slice(from, from + GRAM)))
  }
  return keys
}

/** A title that fits the query has at least one key of every clause. */
function clausesOf({ units, numerals, start, end }: Query): number[][] {
  const clauses: number[][] = []
  const isCharacter = (at: number) => !numerals[at] && !units[at]?.stem
  for (let at = start; at < end; at++) {
    const unit = units[at] as Unit
    const numeral = numerals[at]
    if (numeral) clauses.push([numberKey(numeral.digits), ...unit.sounds, ...gramsOf(unit).slice(0, 1)])
    else if (unit.stem) clauses.push(...gramsOf(unit).map(key => [key]))
    else {
      // A character never matches alone, so one of its neighbours is beside it in the title too.
      const before = at > start ? units[at - 1] : undefined
      const after = at + 1 < end ? units[at + 1] : undefined
      const paired = (before || after) && (!before || isCharacter(at - 1)) && (!after || isCharacter(at + 1))
      if (paired) clauses.push([...(before ? pairKeys(before, unit) : []), ...(after ? pairKeys(unit, after) : [])])
      clauses.push(unit.sounds)
    }
  }
  return clauses
}

/** An inverted index with one bit for each key and title, so that 32 titles are ruled out at a time. */
export class Postings<T extends { phrase: Phrase }> {
  /** Row after row, each `#width` words long. */
  #bits = new Int32Array(ROWS)
  #width = 1
  readonly #items: (T | undefined)[] = []
  readonly #free: number[] = []

  /** Returns the undo. */
  add(item: T): () => void {
    const slot = this.#free.pop() ?? this.#items.length
    if (slot >= this.#width * 32) this.#widen()
    this.#items[slot] = item
    const cell = (row: number) => row * this.#width + (slot >> 5)
    const bit = 1 << (slot & 31)
    for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = (this.#bits[at] as number) | bit
    return () => {
      for (const at of keysOf(item.phrase).map(rowOf).map(cell)) this.#bits[at] = (this.#bits[at] as number) & ~bit
      this.#items[slot] = undefined
      this.#free.push(slot)
    }
  }

  /** Every item that may fit, and a few that do not. */
  candidates(query: Query): T[] {
    const table = this.#bits
    const clauses = clausesOf(query).map(keys => keys.map(key => rowOf(key) * this.#width))
    const found: T[] = []
    for (let word = 0; word * 32 < this.#items.length; word++) {
      let bits = -1
      for (const rows of clauses) {
        let any = 0
        for (const row of rows) any |= table[row + word] as number
        bits &= any
        if (bits === 0) break
      }
      for (; bits !== 0; bits &= bits - 1) {
        const item = this.#items[word * 32 + 31 - Math.clz32(bits & -bits)]
        if (item) found.push(item)
      }
    }
    return found
  }

  #widen(): void {
    const width = this.#width
    const wider = new Int32Array(ROWS * width * 2)
    for (let row = 0; row < ROWS; row++) wider.set(this.#bits.subarray(row * width, (row + 1) * width), row * width * 2)
    this.#bits = wider
    this.#width = width * 2
  }
}
