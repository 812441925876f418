const LOCK = 'dsh-xiaozhi-notices'

/**
 * Runs `work` in one tab of this browser at a time, since a browser allows only six connections to a host. The turn
 * passes to a waiting tab when its holder closes. `work` must run until its signal aborts.
 */
export function shareTurn(work: (signal: AbortSignal) => Promise<void>) {
  let request: AbortController | undefined
  let holding = false

  function ask(steal: boolean): void {
    request?.abort()
    request = new AbortController()
    const { signal } = request
    holding = steal
    navigator.locks
      .request(LOCK, steal ? { steal } : { signal }, () => {
        holding = true
        return work(signal)
      })
      .catch(error => {
        if (error.name !== 'AbortError') throw error
        // Unless this tab withdrew the request itself, another has taken the turn.
        if (!signal.aborted) ask(false)
      })
  }

  ask(!document.hidden)
  return {
    /** Takes the turn from whichever tab has it. */
    take: () => void (holding || ask(true)),
    close: () => request?.abort(),
  }
}
