import { randomBytes, randomInt } from 'node:crypto'
import { chown, mkdir, readdir, readlink, realpath, rename, rm, stat, writeFile } from 'node:fs/promises'
import { basename, dirname, join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { systemCode } from './failure.ts'

const LOCK = /^\.lock-(\d+)-(\d+)-/
/** No save takes this long, so an older lock is left over even if its process id is in use again. */
const STALE_LOCK_MS = 20_000
const RENAME_TRIES = process.platform === 'win32' ? 10 : 1

/** Where a write must land so that a link stays a link, even one whose target does not exist yet. */
async function targetOf(file: string): Promise<string> {
  try {
    return await realpath(file)
  } catch (error) {
    if (systemCode(error) !== 'ENOENT') throw error
    // It fails for anything but a link, and then the file is simply new.
    const link = await readlink(file).catch(() => undefined)
    return link === undefined ? file : targetOf(resolve(await realpath(dirname(file)), link))
  }
}

/**
 * Replaces a file whole or not at all, with mode 0600. Callers take turns. write-file-atomic will not do: it ignores
 * a short write, so on a full disk it puts half a file in place and reports success.
 */
export async function writeWhole(file: string, content: string | Uint8Array): Promise<void> {
  const target = await targetOf(file)
  const folder = dirname(target)
  const prefix = `.${basename(target)}.tmp-`
  // A killed writer leaves its copy behind, secrets included.
  for (const name of await readdir(folder)) if (name.startsWith(prefix)) await rm(join(folder, name), { force: true })
  const temporary = join(folder, prefix + randomBytes(6).toString('hex'))
  try {
    await writeFile(temporary, content, { mode: 0o600, flag: 'wx', flush: true })
    if (process.getuid?.() === 0) {
      // After `sudo`, DSH must still be able to read it. Some file systems have no owners to set.
      const { uid, gid } = await stat(target).catch(() => stat(folder))
      await chown(temporary, uid, gid).catch(() => {})
    }
    for (let tries = 1; ; tries++) {
      try {
        return await rename(temporary, target)
      } catch (error) {
        // Windows refuses while a virus scanner or an editor has the file open.
        if (tries === RENAME_TRIES) throw error
        await sleep(50)
      }
    }
  } catch (error) {
    await rm(temporary, { force: true })
    throw error
  }
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return systemCode(error) === 'EPERM'
  }
}

async function hasRival(folder: string, mine: string): Promise<boolean> {
  for (const name of await readdir(folder)) {
    const [, pid, since] = name.match(LOCK) ?? []
    if (!pid || name === mine) continue
    if (isAlive(Number(pid)) && Math.abs(Date.now() - Number(since)) < STALE_LOCK_MS) return true
    await rm(join(folder, name), { force: true })
  }
  return false
}

/**
 * Runs `work` while no other process does so for this folder. Each contender leaves a file of its own and goes ahead
 * only if it then sees no other, so clearing a dead process's lock can never take away a live one.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  await mkdir(folder, { recursive: true, mode: 0o700 })
  for (;;) {
    const mine = `.lock-${process.pid}-${Date.now()}-${randomBytes(4).toString('hex')}`
    await writeFile(join(folder, mine), '', { mode: 0o600 })
    try {
      if (!(await hasRival(folder, mine))) return await work()
    } finally {
      await rm(join(folder, mine), { force: true })
    }
    await sleep(randomInt(5, 50))
  }
}
