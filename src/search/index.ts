import { join } from 'node:path'
import { messageOf } from '../core/failure.ts'
import { Serial } from '../core/serial.ts'
import { SEARCH } from '../messages/search.ts'
import type { Indexer } from './indexer.ts'
import type { Found, Search, SearchParts } from './types.ts'

export type { Found, Search } from './types.ts'

/** A new layout of the index takes a new name, so that two releases can share a home. */
const FILE = 'search-1.sqlite'

/** Nothing is loaded or read until the first search. The index is only a cache, so damage to it means a rebuild. */
export function openSearch(parts: SearchParts): Search {
  const { config, host, log } = parts
  const file = join(config.current.homeDir, FILE)
  const changed = new Set<string>()
  /** Opening, discarding and closing take turns. */
  const lifetime = new Serial()
  let current: Indexer | undefined
  let closed = false
  const undos = [
    host.tasks.onEvent(({ task }) => void changed.add(task.sessionId)),
    // New settings may make a secret of text that is already stored.
    config.onChange(() => current?.distrust()),
  ]

  async function open(): Promise<Indexer> {
    if (closed) throw new Error('the search was closed')
    if (current) return current
    const [{ Indexer }, { Store }] = await Promise.all([import('./indexer.ts'), import('./store.ts')])
    current = new Indexer(parts, await Store.open(file), changed)
    return current
  }

  /** `failed` is undefined if the index could not be opened. Several callers may meet the same fault. */
  async function discard(failed: Indexer | undefined, error: unknown): Promise<void> {
    if (closed || failed !== current) return
    log.add('warn', SEARCH.indexFailed(messageOf(error)))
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
      indexer
        .check()
        .catch(giveUp)
        .catch(error => log.add('warn', SEARCH.indexFailed(messageOf(error))))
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
    close() {
      closed = true
      for (const undo of undos) undo()
      return lifetime.run(async () => current?.close())
    },
  }
}
