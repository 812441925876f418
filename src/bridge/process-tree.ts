import { type ChildProcess, execFile, spawn, spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { promisify } from 'node:util'
import { within } from '../core/deadline.ts'
import { Serial } from '../core/serial.ts'

const WINDOWS = process.platform === 'win32'
const POLITE_MS = 300
const TERM_MS = 1500
const TASKKILL_MS = 5000
// MCP is UTF-8, where Python on Windows would read and write its pipes in the system's code page, such as GBK.
const PYTHON_UTF8 = { PYTHONUTF8: '1', PYTHONIOENCODING: 'utf-8' }

// What programs need to find their files, their locale and the network. DSH's keys and tokens are not among them.
const INHERITED = new RegExp(
  `^(${[
    'PATH|HOME|USER|LOGNAME|SHELL|TERM|TZ|TMPDIR|LANG|LANGUAGE|LC_\\w+|XDG_\\w+|DISPLAY|WAYLAND_DISPLAY',
    'PATHEXT|COMSPEC|WINDIR|SYSTEM(ROOT|DRIVE)|(LOCAL)?APPDATA|HOME(DRIVE|PATH)|USER(NAME|PROFILE)|TE?MP',
    'PROGRAM(DATA|FILES|FILES\\(X86\\))|PROCESSOR_ARCHITECTURE',
    '(HTTPS?|ALL|NO)_PROXY|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|NPM_CONFIG_REGISTRY|(PIP|UV)_INDEX_URL',
    'UV_DEFAULT_INDEX|VIRTUAL_ENV|CONDA_PREFIX|PYTHONPATH|JAVA_HOME',
  ].join('|')})$`,
  'i',
)

// A shell that waits for its input to end, then kills the server's process group. Its input ends when this process does,
// even by SIGKILL, so no signal handler has to be put into DSH.
const WATCHDOG = 'read -r line; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"'

export interface Launch {
  readonly command: string
  readonly args: readonly string[]
  readonly env: Readonly<Record<string, string>>
  readonly cwd?: string
}

export interface ProcessTree {
  readonly child: ChildProcess
  /** Resolves once the child and all that it started are gone. */
  stop(): Promise<void>
}

function environment(own: Launch['env']): NodeJS.ProcessEnv {
  const spelled = (name: string) => (WINDOWS ? name.toUpperCase() : name)
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name))
  return Object.fromEntries(
    [...inherited, ...Object.entries({ ...PYTHON_UTF8, ...own })].map(([name, value]) => [spelled(name), value]),
  )
}

function ended(child: ChildProcess): Promise<unknown> {
  return new Promise(resolve => child.once('exit', resolve).on('error', resolve))
}

function posixTree(pid: number): () => Promise<void> {
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'dsh-xiaozhi-watchdog', String(pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    env: environment({}),
    detached: true,
  })
  const dismissed = ended(watchdog)
  const signal = (name: NodeJS.Signals | 0) => {
    try {
      return process.kill(-pid, name)
    } catch {
      // ESRCH or EPERM: no process that we may signal is left in the group.
      return false
    }
  }
  return async () => {
    signal('SIGTERM')
    for (const deadline = Date.now() + TERM_MS; signal(0) && Date.now() < deadline; ) await setTimeout(20)
    signal('SIGKILL')
    watchdog.kill('SIGKILL')
    await dismissed
  }
}

const onWindows = new Set<ChildProcess>()

/** By its full path, because `PATH` may lack System32. */
function taskkill(child: ChildProcess): [string, string[]] {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe')
  return [program, ['/pid', String(child.pid), '/t', '/f']]
}

function killAllAtExit(): void {
  for (const child of onWindows) {
    spawnSync(...taskkill(child), { windowsHide: true, timeout: TASKKILL_MS })
    child.kill('SIGKILL')
  }
}

/** Returns the function that ends the child's tree. */
export function windowsTree(child: ChildProcess): () => Promise<void> {
  if (onWindows.add(child).size === 1) process.on('exit', killAllAtExit)
  // Windows soon gives the id of an ended process to another.
  child.once('exit', () => {
    onWindows.delete(child)
    if (onWindows.size === 0) process.off('exit', killAllAtExit)
  })
  return async () => {
    if (!onWindows.has(child)) return
    try {
      await promisify(execFile)(...taskkill(child), { windowsHide: true, timeout: TASKKILL_MS })
    } catch {
      // taskkill is missing, blocked or stuck. A server behind a `.cmd` file at least sees its input end.
      child.stdin?.destroy()
      child.kill('SIGKILL')
    }
  }
}

const starts = new Serial()

/** Starts a program as the root of a tree that cannot outlive this process. Rejects if it cannot be started. */
export async function startTree({ command, args, env, cwd }: Launch): Promise<ProcessTree> {
  // On Windows, npx and its like are .cmd files, which Node alone does not start.
  const { spawn: start } = await import('cross-spawn')
  // Starting a process blocks, so each gets its own turn of the event loop.
  await starts.run(() => setImmediate())
  const child = start(command, args, { cwd, env: environment(env), detached: !WINDOWS, windowsHide: true })
  const exited = ended(child)
  if (child.pid === undefined) throw await exited
  const kill = WINDOWS ? windowsTree(child) : posixTree(child.pid)
  return {
    child,
    async stop() {
      // taskkill finds a tree only through its living root, so there the root is not asked to leave first.
      if (!WINDOWS) {
        child.stdin?.end()
        await within(exited, POLITE_MS)
      }
      await kill()
      await within(exited, TERM_MS)
      for (const stream of child.stdio) stream?.destroy()
    },
  }
}
