const MAX_ENTRIES = 50
/** How long after the first a call still counts as its repeat. */
export const REPEAT_MS = 120_000

/** What a caller did lately, so that a call that comes twice does not do it twice. */
export class Recent<Value = true> {
  readonly #entries = new Map<string, { readonly at: number; readonly value: Value }>()

  set(key: string, value: Value): void {
    this.#entries.delete(key)
    this.#entries.set(key, { at: performance.now(), value })
    const [oldest = key] = this.#entries.keys()
    if (this.#entries.size > MAX_ENTRIES) this.#entries.delete(oldest)
  }

  /** With `before`, a time of `performance.now()`, only what was set before then. */
  get(key: string, before = Infinity): Value | undefined {
    const entry = this.#entries.get(key)
    return entry && entry.at < before && performance.now() - entry.at <= REPEAT_MS ? entry.value : undefined
  }

  delete(key: string): void {
    this.#entries.delete(key)
  }

  /** Newest first, however old. */
  values(): Value[] {
    return Array.from(this.#entries.values(), ({ value }) => value).reverse()
  }
}
