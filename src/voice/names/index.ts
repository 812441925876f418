import { inSlices } from '../../core/slices.ts'
import { type Fit, Fitter, rankOf } from './fit.ts'
import { type Phrase, phraseOf } from './phrase.ts'
import { Postings } from './postings.ts'
import { queryOf } from './query.ts'
import { loadPronounce, type Pronounce } from './sounds.ts'
import { LONGEST_NAME, normalised, plain, type Token, tokensOf } from './spelling.ts'
import { ACCENTED } from './walk.ts'

export type Match =
  /** `exact`: by id, or by the exact or normalised title. `whole`: by all of the title, if only by its sound. */
  | { kind: 'one'; id: string; exact: boolean; whole?: boolean }
  /** Ask which. `ids` holds at most three, best first. A total of 1 is a lone candidate too doubtful to act on. */
  | { kind: 'many'; ids: string[]; total: number }
  | { kind: 'none' }

type Allow = (id: string) => boolean

interface Entry {
  id: string
  title: string
  /** Grows with each `set`. */
  recency: number
  /** The title for substring search. */
  plain: string
  undo: (() => void)[]
}

interface Hit {
  entry: Entry
  fit: Fit
}

const OFFERED = 3
const EXACT_FIT: Fit = { shape: 0, distance: 0, kept: 0, doubtful: false }

export function shortId(id: string): string {
  return id.replace(/^session-/, '').slice(0, 8)
}

/** Finds which of many titles a person named aloud. It indexes when asked, so keeping it current costs next to nothing. */
export class NameIndex {
  readonly #entries = new Map<string, Entry>()
  /** By short id, title and normalised title, each under its own prefix. */
  readonly #spellings = new Map<string, Set<Entry>>()
  readonly #postings = new Postings<{ entry: Entry; phrase: Phrase }>()
  readonly #awaitingSpelling = new Set<Entry>()
  readonly #awaitingSounds = new Set<Entry>()
  #indexing: Promise<void> | undefined
  #clock = 0

  set(id: string, title: string): void {
    const known = this.#entries.get(id)
    if (known?.title === title) {
      known.recency = ++this.#clock
      return
    }
    this.delete(id)
    const entry = { id, title, recency: ++this.#clock, plain: '', undo: [] }
    this.#entries.set(id, entry)
    this.#awaitingSpelling.add(entry)
    this.#awaitingSounds.add(entry)
  }

  delete(id: string): void {
    const entry = this.#entries.get(id)
    if (!entry) return
    this.#entries.delete(id)
    this.#awaitingSpelling.delete(entry)
    this.#awaitingSounds.delete(entry)
    for (const undo of entry.undo) undo()
  }

  async match(said: string, allow: Allow = () => true): Promise<Match> {
    const name = said.trim()
    if (name === '') return { kind: 'none' }
    if (this.#entries.has(name) && allow(name)) return { kind: 'one', id: name, exact: true }

    await this.#indexAll(this.#awaitingSpelling, entry => this.#indexSpelling(entry))
    const tokens = name.length > LONGEST_NAME ? [] : tokensOf(name)
    const short = name.length > LONGEST_NAME ? '' : name.toLowerCase().replace(/^session-|[\s#]/g, '')
    for (const key of [`i${short}`, `t${name}`, `n${normalised(tokens)}`]) {
      const entries = [...(this.#spellings.get(key) ?? [])].filter(entry => allow(entry.id))
      if (entries.length > 0) return decide(entries.map(entry => ({ entry, fit: EXACT_FIT })))
    }
    return decide(unbeaten(await this.#hits(tokens, allow)))
  }

  /** Every title that contains the words, as written or by sound, best first. */
  async search(said: string, allow: Allow = () => true): Promise<string[]> {
    if (said.length > LONGEST_NAME || said.trim() === '') return []
    await this.#indexAll(this.#awaitingSpelling, entry => this.#indexSpelling(entry))
    const hits = (await this.#hits(tokensOf(said), allow)).sort(byMerit)

    const words = plain(said).trim().split(/\s+/)
    const written: Entry[] = []
    await inSlices([...this.#entries.values()], entry => {
      if (words.every(word => contains(entry.plain, word)) && allow(entry.id)) written.push(entry)
    })
    const near = hits.filter(hit => hit.fit.distance < ACCENTED).map(hit => hit.entry)
    const found = new Set([...near, ...written.sort((a, b) => b.recency - a.recency)])
    return (found.size > 0 ? [...found] : hits.map(hit => hit.entry)).map(entry => entry.id)
  }

  /** For after a miss: the few titles that share at least half of the words' character pairs. Never to be acted on. */
  async nearest(said: string, allow: Allow = () => true): Promise<string[]> {
    const words = plain(said.slice(0, LONGEST_NAME)).replace(/\s/g, '')
    const pairs = [...new Set(Array.from({ length: words.length - 1 }, (_, at) => words.slice(at, at + 2)))]
    const needed = Math.max(2, pairs.length / 2)
    const near: { entry: Entry; shared: number }[] = []
    await this.#indexAll(this.#awaitingSpelling, entry => this.#indexSpelling(entry))
    await inSlices([...this.#entries.values()], entry => {
      const title = entry.plain.replace(/\s/g, '')
      const shared = pairs.filter(pair => title.includes(pair)).length
      if (shared >= needed && allow(entry.id)) near.push({ entry, shared })
    })
    near.sort((a, b) => b.shared - a.shared || b.entry.recency - a.entry.recency)
    return near.slice(0, OFFERED).map(({ entry }) => entry.id)
  }

  async #hits(tokens: Token[], allow: Allow): Promise<Hit[]> {
    if (tokens.length === 0 || this.#entries.size === 0) return []
    const pronounce = await loadPronounce()
    await this.#indexAll(this.#awaitingSounds, entry => {
      entry.undo.push(this.#postings.add({ entry, phrase: phraseOf(tokensOf(entry.title), pronounce) }))
    })
    for (const wording of wordingsOf(tokens, pronounce)) {
      const hits = await this.#fitting(wording, allow)
      if (hits.length > 0) return hits
    }
    return []
  }

  async #fitting(phrase: Phrase, allow: Allow): Promise<Hit[]> {
    if (phrase.units.length === 0) return []
    const query = queryOf(phrase)
    const fitter = new Fitter(query)
    const hits: Hit[] = []
    await inSlices(this.#postings.candidates(query), ({ entry, phrase: title }) => {
      const fit = fitter.fit(title)
      if (fit && allow(entry.id)) hits.push({ entry, fit })
    })
    return hits
  }

  /** Callers share one indexing run, so that many at once hold the event loop no longer than one. */
  async #indexAll(pending: Set<Entry>, index: (entry: Entry) => void): Promise<void> {
    while (pending.size > 0) {
      this.#indexing ??= inSlices(pending, entry => {
        pending.delete(entry)
        index(entry)
      }).finally(() => {
        this.#indexing = undefined
      })
      await this.#indexing
    }
  }

  #indexSpelling(entry: Entry): void {
    const { id, title } = entry
    entry.plain = plain(title.slice(0, LONGEST_NAME))
    const keys = [`t${title.trim()}`]
    // The first letters of a model's or a file's name are no id.
    if (/^(?:session-.{8}|[\da-f]{8}-)/i.test(id)) keys.push(`i${shortId(id).toLowerCase()}`)
    const normal = title.length > LONGEST_NAME ? '' : normalised(tokensOf(title))
    if (normal) keys.push(`n${normal}`)

    for (const key of keys) this.#spellings.set(key, (this.#spellings.get(key) ?? new Set<Entry>()).add(entry))
    entry.undo.push(() => {
      for (const key of keys) {
        const entries = this.#spellings.get(key)
        entries?.delete(entry)
        if (entries?.size === 0) this.#spellings.delete(key)
      }
    })
  }
}

/** The same matcher for a short list, such as workspaces, models or options. A tie keeps the list's order. */
export function matchName(said: string, items: readonly { id: string; title: string }[]): Promise<Match> {
  const index = new NameIndex()
  for (const { id, title } of items.toReversed()) index.set(id, title)
  return index.match(said)
}

/** What was said, then other ways to take it. */
function* wordingsOf(tokens: Token[], pronounce: Pronounce): Generator<Phrase> {
  const phrase = phraseOf(tokens, pronounce)
  yield phrase

  // These may be a misheard 的, or stand for another word for "and".
  const isLink = (token: Token, at: number) => at > 0 && at < tokens.length - 1 && /^[得和与與跟及]$/.test(token.text)
  if (tokens.some(isLink))
    yield phraseOf(
      tokens.map((token, at) => (isLink(token, at) ? { text: '的' } : token)),
      pronounce,
    )

  // Folders are often named in pinyin: 小智 may mean "xiaozhi".
  const { start, end } = queryOf(phrase)
  const core = phrase.units.slice(start, end)
  const syllables = core.filter(unit => unit.readings.length > 0).length
  if (syllables < 2 || syllables > 4) return
  yield phraseOf(tokensOf(core.map(unit => unit.readings[0]?.syllable ?? ` ${unit.text} `).join('')), pronounce)
}

/** A substring test under which 12 is not in 128. */
function contains(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const end = at + word.length
    if (!/\d\d/.test(text.slice(Math.max(0, at - 1), at + 1)) && !/\d\d/.test(text.slice(end - 1, end + 1))) return true
  }
  return false
}

/**
 * The hits that no other hit beats outright. A whole title that only sounds right does not beat a fragment that is
 * spelled right: between 时间 and 事件总线, "事件" is a question.
 */
function unbeaten(hits: Hit[]): Hit[] {
  const kinds = new Map<number, Fit>()
  for (const { fit } of hits) kinds.set(rankOf(fit), fit)
  if (kinds.size === 1) return hits
  const fits = [...kinds.values()]
  const beats = (a: Fit, b: Fit) => a !== b && a.shape <= b.shape && a.distance <= b.distance && a.kept >= b.kept
  const ranks = fits.filter(fit => !fits.some(other => beats(other, fit))).map(rankOf)
  return hits.filter(hit => ranks.includes(rankOf(hit.fit)))
}

function byMerit(a: Hit, b: Hit): number {
  return rankOf(a.fit) - rankOf(b.fit) || b.entry.recency - a.entry.recency
}

function decide(hits: Hit[]): Match {
  const [only] = hits
  if (!only) return { kind: 'none' }
  if (hits.length === 1 && !only.fit.doubtful)
    return { kind: 'one', id: only.entry.id, exact: only.fit === EXACT_FIT, whole: only.fit.shape === EXACT_FIT.shape }
  // Thousands may tie, so keep the best few instead of sorting them all. Later hits tend to be the more recent.
  let best: Hit[] = []
  for (const hit of hits.toReversed()) {
    const worst = best[OFFERED - 1]
    if (!worst || byMerit(hit, worst) < 0) best = [...best, hit].sort(byMerit).slice(0, OFFERED)
  }
  return { kind: 'many', ids: best.map(hit => hit.entry.id), total: hits.length }
}
