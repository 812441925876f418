import { useEffect, useReducer } from 'react'

/** A value that outlives the components that show it. */
export class Store<T> {
  #value: T
  readonly #listeners = new Set<() => void>()

  constructor(value: T) {
    this.#value = value
  }

  get(): T {
    return this.#value
  }

  update(change: (value: T) => T): void {
    this.#value = change(this.#value)
    for (const listener of this.#listeners) listener()
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }
}

/**
 * Renders through ordinary state, so that a save's new status and its emptied draft show together. With
 * `useSyncExternalStore` the draft would go first, and a device that was just added would vanish for one render.
 */
export function useStore<T>(store: Store<T>): T {
  const [, render] = useReducer((count: number) => count + 1, 0)
  useEffect(() => store.subscribe(render), [store])
  return store.get()
}
