import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import type { DatabaseSync } from 'node:sqlite'

const RETRY_MS = 1000
const SQLITE_BUSY = 5

/** One plugin at a time dials the devices and writes the state files of a home folder. */
export interface HomeClaim {
  /** False while another DSH has the folder. Once true, it stays so. */
  readonly held: boolean
  /** Resolves when `held` becomes true, which may be never. */
  readonly acquired: Promise<void>
  /** Why the folder could not be locked at all, as on a read-only disk. `held` is true then. */
  readonly fault?: unknown
  close(): void
}

/**
 * SQLite is Node's only way to a lock of the operating system. The system lets go of it when its process ends in any
 * way, so there is no stale lock to judge by a process id. The file stays empty.
 */
export async function claimHome(homeDir: string): Promise<HomeClaim> {
  const { promise: acquired, resolve } = Promise.withResolvers<void>()
  let database: DatabaseSync | undefined
  let retry: NodeJS.Timeout | undefined
  const claim = {
    held: false,
    acquired,
    fault: undefined as unknown,
    close() {
      clearTimeout(retry)
      database?.close()
      database = undefined
    },
  }

  function lock(): void {
    try {
      database?.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')
    } catch (error) {
      if ((error as { errcode?: number }).errcode === SQLITE_BUSY) {
        retry = setTimeout(lock, RETRY_MS).unref()
        return
      }
      claim.fault = error
    }
    claim.held = true
    resolve()
  }

  try {
    await mkdir(homeDir, { recursive: true, mode: 0o700 })
    const sqlite = await import('node:sqlite')
    database = new sqlite.DatabaseSync(join(homeDir, 'home.lock'))
  } catch (error) {
    claim.fault = error
  }
  lock()
  return claim
}
