import { stat } from 'node:fs/promises'
import { systemCode } from '../core/failure.ts'

const POLL_MS = 400
/** An editor empties or removes a file just before it writes it, and that moment must not count as the defaults. */
const QUIET_MS = 200

/** Differs after any of the files was written, replaced, created or deleted. */
export async function stampOf(files: readonly string[]): Promise<string> {
  const stamps = files.map(file =>
    stat(file).then(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs], systemCode),
  )
  return (await Promise.all(stamps)).join()
}

/**
 * Calls `changed` once the files have a stamp other than `known()` and have kept it for a moment. It polls, because
 * `fs.watch` misses a folder made later, the target of a link, and most network and container mounts.
 */
export function watch(files: readonly string[], known: () => string, changed: (stamp: string) => Promise<void>) {
  let stopped = false
  let previous = known()
  const poll = async () => {
    const stamp = await stampOf(files)
    const moving = stamp !== previous
    previous = stamp
    if (!stopped && !moving && stamp !== known()) await changed(stamp)
    if (!stopped) timer = setTimeout(poll, moving ? QUIET_MS : POLL_MS).unref()
  }
  let timer = setTimeout(poll, POLL_MS).unref()
  return () => {
    stopped = true
    clearTimeout(timer)
  }
}
