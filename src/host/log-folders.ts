/** DSH's session logs as folders on disk: a project's folder holds one for each session, named by its id. */
import { readdirSync, statSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { systemCode } from '../core/failure.ts'
import type { Link } from './link.ts'

const LOG_FILE = /\.jsonl(\.zstd)?$/

const idOf = (name: string) =>
  name.includes('~')
    ? name.replace(/~([\dA-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    : name

/** A folder that was removed meanwhile, or a stray file in its place. */
const isGone = (error: unknown) => ['ENOENT', 'ENOTDIR'].includes(systemCode(error))
const asEmpty = (error: unknown): string[] | Promise<never> => (isGone(error) ? [] : Promise.reject(error))

/** Each stored session's folder by its id, without opening a log. Undefined if DSH stores its logs in another way. */
export async function scanLogFolders(link: Link): Promise<Map<string, string> | undefined> {
  const { root } = link.get('sessionPersistence')
  if (typeof root !== 'string') return undefined
  const folders = new Map<string, string>()
  const scan = async (project: string) => {
    for (const name of await readdir(project).catch(asEmpty)) folders.set(idOf(name), `${project}/${name}`)
  }
  await Promise.all((await readdir(root).catch(asEmpty)).map(name => scan(join(root, name))))
  return folders
}

/** When a session's log was last written, if it has one. It blocks: thousands of small calls are far quicker so. */
export function logWrittenAt(folder: string): number | undefined {
  try {
    // DSH leaves the older file behind when it migrates a log to a newer format.
    const logs = readdirSync(folder).filter(name => LOG_FILE.test(name))
    return logs.length > 0 ? Math.max(...logs.map(name => statSync(`${folder}/${name}`).mtimeMs)) : undefined
  } catch (error) {
    if (isGone(error)) return undefined
    throw error
  }
}
