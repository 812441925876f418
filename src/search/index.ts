import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { ifPresent } from '../core/absent.ts'
import { messageOf } from '../core/failure.ts'
import { Serial } from '../core/serial.ts'
import { SEARCH } from '../messages/search.ts'
import type { Indexer } from './indexer.ts'
import type { Found, Search, SearchParts } from './types.ts'

export type { Found, Search } from './types.ts'

/** A new layout of the index takes a new name, so that two releases can share a home. */
const FILE = 'search-1.sqlite'

/** There is no index until the first search. It is only a cache, so damage to it means a rebuild. */
export function openSearch(parts: SearchParts): Search {
  const { config, host, log } = parts
  const file = join(config.current.homeDir, FILE)
  /** Opening, discarding and closing take turns. */
  const lifetime = new Serial()
  let current: Indexer | undefined
  const closing = new AbortController()
  const purges = new Serial()
  let purgeQueued = false
  // Either may make a secret of text that is already stored. DSH's credentials are also reported at each start.
  const undos = [config.onChange(purgeSoon), host.onCredentials(purgeSoon)]
  const warn = (error: unknown) => log.add('warn', SEARCH.indexFailed(messageOf(error)))

  function purgeSoon(): void {
    if (purgeQueued) return
    purgeQueued = true
    purges.run(purge).catch(warn)
  }

  /** Drops the sessions that hold a secret. The next search finds them missing, and reads them again. */
  async function purge(): Promise<void> {
    purgeQueued = false
    if (closing.signal.aborted || !(await ifPresent(stat(file)))) return
    const { Store } = await import('./store.ts')
    const store = await Store.open(file)
    try {
      await store.deleteHolding(text => config.redactContent(text) !== text, closing.signal)
    } finally {
      await store.close()
    }
  }

  async function open(): Promise<Indexer> {
    if (closing.signal.aborted) throw new Error('the search was closed')
    if (current) return current
    const [{ Indexer }, { Store }] = await Promise.all([import('./indexer.ts'), import('./store.ts')])
    current = new Indexer(parts, await Store.open(file))
    return current
  }

  /** `failed` is undefined if the index could not be opened. Several callers may meet the same fault. */
  async function discard(failed: Indexer | undefined, error: unknown): Promise<void> {
    if (closing.signal.aborted || failed !== current) return
    warn(error)
    current = undefined
    await failed?.close()
    await (await import('./store.ts')).Store.removeIfDamaged(file, error)
  }

  async function attempt(...query: Parameters<Search['find']>): Promise<Found> {
    let indexer: Indexer | undefined
    const giveUp = (error: unknown) => lifetime.run(() => discard(indexer, error))
    try {
      indexer = await lifetime.run(open)
      const found = await indexer.find(...query)
      indexer.check().catch(giveUp).catch(warn)
      return found
    } catch (error) {
      await giveUp(error)
      throw error
    }
  }

  return {
    async find(...query) {
      await host.ready
      // The first fault was logged, and its index closed. A second one is the caller's to hear.
      return attempt(...query).catch(() => attempt(...query))
    },
    async close() {
      closing.abort()
      for (const undo of undos) undo()
      await Promise.all([purges.idle, lifetime.run(async () => current?.close())])
    },
  }
}
