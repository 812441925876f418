import { mkdir, readFile, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { writeWhole } from '../core/disk.ts'
import { messageOf, systemCode } from '../core/failure.ts'
import type { Log } from '../core/log.ts'
import { Serial } from '../core/serial.ts'
import { notAnnounced } from '../messages/running.ts'
import type { LiveConfig } from './types.ts'

/** How the command reaches a process of ours. */
export interface Announcement {
  /** A loopback MCP address, without the token. */
  readonly url: string
  readonly token: string
}

export interface RunningPlugin extends Announcement {
  /** The `config` of the plugin's entry in DSH's profile. An edit of the devices must keep those that it lists. */
  readonly row?: unknown
}

export const pluginFile = (homeDir: string) => join(homeDir, 'running.json')

async function readIfPresent(file: string): Promise<string> {
  try {
    return await readFile(file, 'utf8')
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'ENOTDIR') return ''
    throw error
  }
}

/** Writes the file through which the command finds this process. Returns the undo. */
export async function announce<T extends Announcement>(file: string, announcement: T): Promise<() => Promise<void>> {
  const text = JSON.stringify({ ...announcement, pid: process.pid, id: crypto.randomUUID() })
  await mkdir(dirname(file), { recursive: true, mode: 0o700 })
  await writeWhole(file, text)
  return async () => {
    // A later announcement, from this process or another, is not ours to remove.
    if ((await readIfPresent(file)) === text) await rm(file, { force: true })
  }
}

/** Nothing for a file that a killed process left behind: its port may be another program's by now. */
export async function readAnnouncement<T extends Announcement>(
  file: string,
): Promise<(T & { readonly pid: number }) | undefined> {
  const text = await readIfPresent(file)
  try {
    const announcement = JSON.parse(text)
    process.kill(announcement.pid, 0)
    return typeof announcement.url === 'string' ? announcement : undefined
  } catch {
    // The file is missing or damaged, or its process is gone.
    return undefined
  }
}

export const findRunning = (homeDir: string) => readAnnouncement<RunningPlugin>(pluginFile(homeDir))

/** Keeps the plugin's announcement in step with the config. Returns the undo. */
export function keepAnnounced(config: LiveConfig, origin: string, row: unknown, log: Log): () => Promise<void> {
  const writes = new Serial()
  let withdraw = async () => {}
  let announced = ''
  const sync = () => {
    const { homeDir, serverPath, serverToken: token } = config.current
    const url = origin + serverPath
    if (announced === url + token) return
    announced = url + token
    writes
      .run(async () => {
        withdraw = await announce(pluginFile(homeDir), { url, token, row })
      })
      .catch(error => log.add('warn', notAnnounced(homeDir, messageOf(error))))
  }
  sync()
  const unfollow = config.onChange(sync)
  return () => {
    unfollow()
    return writes.run(() => withdraw())
  }
}
