export const LATE = Symbol('late')

/** The work's result, or `LATE` once `ms` have passed or the signal aborts. The work itself goes on. */
export function within<T>(work: Promise<T>, ms: number, signal?: AbortSignal): Promise<T | typeof LATE> {
  const { promise, resolve, reject } = Promise.withResolvers<T | typeof LATE>()
  const giveUp = () => resolve(LATE)
  const timer = setTimeout(giveUp, signal?.aborted ? 0 : Math.max(0, ms))
  signal?.addEventListener('abort', giveUp)
  work.then(resolve, reject)
  return promise.finally(() => {
    clearTimeout(timer)
    signal?.removeEventListener('abort', giveUp)
  })
}
