import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { delimiter, isAbsolute, sep } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { contains } from '../core/contains.ts'
import { Failure, systemCode } from '../core/failure.ts'
import { Serial } from '../core/serial.ts'

const TIMEOUT_MS = 60_000
const MAX_OUTPUT_BYTES = 32 << 20
const INHERITED = /^(HOME|XDG_CONFIG_HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|SYSTEMROOT|DEVELOPER_DIR|LD_LIBRARY_PATH)$/i

/** Starting a process holds the event loop for milliseconds, so each start gets a turn of the loop to itself. */
const spawns = new Serial()

export interface GitOptions {
  readonly input?: string
  readonly env?: Readonly<Record<string, string>>
  /** An exit code that is an answer and not a fault. */
  readonly tolerate?: number
}

/**
 * Runs a Git command and resolves to what it printed. Input and output are raw: one character for each byte, since a
 * file's name need not be UTF-8. See `raw-path.ts`.
 */
export type Git = (args: readonly string[], options?: GitOptions) => Promise<string>

export interface Place {
  /** The folder that an agent can write. */
  readonly project: string
  /** Where the command acts, if not in `project`. */
  readonly at?: string
  readonly signal?: AbortSignal
}

/** PATH without the folders in which an agent could put a `git` of its own. */
function trustedPath(project: string): string {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .filter(folder => isAbsolute(folder) && !contains(project, folder) && !folder.split(sep).includes('node_modules'))
    .join(delimiter)
}

function collect(stream: NodeJS.ReadableStream, onOverflow: () => void): Buffer[] {
  const chunks: Buffer[] = []
  let size = 0
  stream.on('data', (chunk: Buffer) => {
    size += chunk.length
    if (size > MAX_OUTPUT_BYTES) onOverflow()
    else chunks.push(chunk)
  })
  return chunks
}

/** Git with none of DSH's environment, which holds keys and may hold `GIT_DIR` and its like. */
export function gitAt({ project, at = project, signal }: Place, variables?: GitOptions['env']): Git {
  const environment = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    PATH: trustedPath(project),
    LC_ALL: 'C',
    GIT_OPTIONAL_LOCKS: '0',
    ...variables,
  }
  return async (args, { input = '', env, tolerate } = {}) => {
    await spawns.run(() => setImmediate())
    // Windows looks for a program in the working directory first, so the process must not start in the project.
    const child = spawn('git', ['-C', at, ...args], {
      cwd: process.env.SYSTEMROOT ?? sep,
      env: { ...environment, ...env },
      windowsHide: true,
      signal,
    })
    const [stdout, stderr] = [child.stdout, child.stderr].map(stream => collect(stream, () => child.kill()))
    // A Git that exits without reading breaks the pipe, and its exit code tells why.
    child.stdin.on('error', () => {}).end(input, 'latin1')
    // Not spawn's own `timeout`, whose timer outlives a Git that could not be started.
    const timer = setTimeout(() => child.kill(), TIMEOUT_MS)
    const [code] = await once(child, 'close')
      .catch(error => {
        throw systemCode(error) === 'ENOENT' ? new Failure('gitMissing') : error
      })
      .finally(() => clearTimeout(timer))
    if (child.killed) throw new Failure('projectTooLarge')
    if (code === 0 || code === tolerate) return Buffer.concat(stdout ?? []).toString('latin1')
    const complaint = Buffer.concat(stderr ?? []).toString()
    throw new Failure('gitFailed', { detail: complaint.match(/^(?:fatal|error): (.*)/m)?.[1] ?? `exit ${code}` })
  }
}

/** Git on a repository folder that we wrote. It reads no config but that folder's, so nothing else can name a program. */
export function privateGit(place: Place, gitDir: string, variables?: GitOptions['env']): Git {
  return gitAt(place, {
    GIT_DIR: gitDir,
    GIT_WORK_TREE: place.at ?? place.project,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_ATTR_NOSYSTEM: '1',
    HOME: gitDir,
    XDG_CONFIG_HOME: gitDir,
    ...variables,
  })
}

/** The fields of output that was asked for with `-z`. */
export function fields(output: string): string[] {
  return output.split('\0').slice(0, -1)
}

/** Input for a command that was given `-z`. */
export function terminated(items: readonly string[]): string {
  return items.length > 0 ? `${items.join('\0')}\0` : ''
}
