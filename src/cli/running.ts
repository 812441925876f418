import { mkdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { writeWhole } from '../core/disk.ts'

export interface Running {
  /** The loopback MCP address at `serverPath`, without the token. */
  readonly url: string
  /** The row can set `serverToken`, so the files in `homeDir` may not hold it. */
  readonly token?: string
  /** The `config` of the plugin's row. Without it, an edit of the devices would hide those that the row lists. */
  readonly row?: unknown
}

const fileIn = (homeDir: string) => join(homeDir, 'running.json')

/** Tells the command where the plugin listens. Call it again when that changes. Returns the undo. */
export async function announce(homeDir: string, running: Running): Promise<() => Promise<void>> {
  const file = fileIn(homeDir)
  const text = JSON.stringify({ ...running, pid: process.pid, id: crypto.randomUUID() })
  await mkdir(homeDir, { recursive: true, mode: 0o700 })
  await writeWhole(file, text)
  return async () => {
    // A later announcement, from this process or another, is not ours to remove.
    if ((await readFile(file, 'utf8').catch(() => '')) === text) await rm(file, { force: true })
  }
}

/** Nothing for a file that a killed DSH left behind: its port may be another program's by now. */
export async function findRunning(homeDir: string): Promise<Running | undefined> {
  try {
    const { url, token, row, pid } = JSON.parse(await readFile(fileIn(homeDir), 'utf8'))
    process.kill(pid, 0)
    return typeof url === 'string' ? { url, token, row } : undefined
  } catch {
    return undefined
  }
}
