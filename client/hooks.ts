import { useCallback, useEffect, useRef, useState } from 'react'

const RETRY_MS = 3000

export interface Resource<T> {
  /** The last good reply, which stays while a later request fails. */
  data?: T
  error?: Error
  reload(): Promise<void>
  /** Takes a newer value from elsewhere, and discards replies that are still on their way. */
  replace(data: T): void
}

/** Loads whenever `load` changes, and again after each reply's `pauseOf`, while the window is visible. */
export function useResource<T>(load: () => Promise<T>, pauseOf?: (data: T) => number): Resource<T> {
  const [state, setState] = useState<{ data?: T; error?: Error }>({})
  const latest = useRef(0)

  const reload = useCallback(async () => {
    const mine = ++latest.current
    try {
      const data = await load()
      if (mine === latest.current) setState({ data })
    } catch (error) {
      if (mine === latest.current) setState(({ data }) => ({ data, error: error as Error }))
    }
  }, [load])

  const replace = useCallback((data: T) => {
    latest.current++
    setState({ data })
  }, [])

  useEffect(() => {
    void reload()
    return () => void latest.current++
  }, [reload])

  // A failure is retried even where nothing is polled, so that every tab recovers by itself.
  const delay = state.error ? RETRY_MS : state.data && pauseOf?.(state.data)
  useEffect(() => {
    if (!delay) return
    const refresh = () => document.hidden || void reload()
    const timer = setTimeout(refresh, delay)
    document.addEventListener('visibilitychange', refresh)
    return () => {
      clearTimeout(timer)
      document.removeEventListener('visibilitychange', refresh)
    }
    // Each reply starts the next pause, even one of the same length.
  }, [state, delay, reload])

  return { ...state, reload, replace }
}

export interface Action<Args extends unknown[], T> {
  busy: boolean
  result?: T
  error?: Error
  run(...args: Args): void
  clear(): void
}

/** Work that a person starts, with its last outcome. */
export function useAction<Args extends unknown[], T>(work: (...args: Args) => Promise<T>): Action<Args, T> {
  const [state, setState] = useState<{ busy: boolean; result?: T; error?: Error }>({ busy: false })
  return {
    ...state,
    run(...args) {
      setState({ busy: true })
      work(...args).then(
        result => setState({ busy: false, result }),
        error => setState({ busy: false, error }),
      )
    },
    clear: () => setState({ busy: false }),
  }
}
