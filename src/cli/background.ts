import { spawn } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { open, readFile, rename } from 'node:fs/promises'
import { join, parse } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { withLock } from '../core/disk.ts'
import { Failure, isFailure } from '../core/failure.ts'
import { runWords } from '../messages/cli.ts'
import { causeOf } from '../messages/failures/index.ts'
import {
  askBridge,
  bridgeFile,
  bridgesFolder,
  chooseBridges,
  findBridges,
  type RunningBridge,
  readBridge,
} from './bridges.ts'
import { isSamePath } from './config-file.ts'
import { idleReason, type Launch, launchHere, type Prepared, prepareLaunch } from './launch.ts'
import { LOG_FILE_VARIABLE, olderLog } from './log-file.ts'
import type { Action, Options } from './options.ts'
import { print, printLogEntry, warn } from './terminal.ts'

const POLL_MS = 100
const STOP_WITHIN_MS = 60_000

function argumentsOf({ name, options: { daemon, ...options } }: Launch): string[] {
  const given = Object.entries(options).filter(([, value]) => value !== undefined)
  const flags = given.map(([key, value]) => (value === true ? `--${key}` : `--${key}=${value}`))
  return ['run', ...flags, ...(name === undefined ? [] : ['--', name])]
}

/** Runs `run` in a process that outlives this one, and waits until it serves or has given up. */
async function spawnBridge(launch: Launch, file: string): Promise<void> {
  const id = hash('sha256', `${file} ${launch.name}`).slice(0, 8)
  const logFile = join(bridgesFolder(), `${parse(file).name}-${id}.log`)
  if (existsSync(logFile)) await rename(logFile, olderLog(logFile))
  const log = await open(logFile, 'a', 0o600)
  const child = spawn(process.execPath, [process.argv[1] as string, ...argumentsOf(launch)], {
    cwd: launch.cwd,
    env: { ...launch.env, [LOG_FILE_VARIABLE]: logFile },
    stdio: ['ignore', log.fd, log.fd],
    detached: true,
    windowsHide: true,
  })
  await once(child, 'spawn').finally(() => log.close())
  child.unref()
  const pid = child.pid as number
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null
  while (!hasEnded() && !(await readBridge(bridgeFile(pid)))) await sleep(POLL_MS)
  warn((await readFile(logFile, 'utf8')).trimEnd())
  if (hasEnded()) throw new Failure('runDidNotStart')
  print(runWords.started(pid, logFile))
}

/** Two bridges of one file would take its access points from each other in turn. */
async function demandNotRunning({ launch, file }: Prepared): Promise<void> {
  const overlaps = ({ name }: RunningBridge) => !name || !launch.name || name === launch.name
  const rival = (await findBridges()).find(bridge => isSamePath(bridge.file, file.name) && overlaps(bridge))
  if (rival) throw new Failure('runAlreadyRunning', rival)
}

async function startInBackground(launch: Launch): Promise<void> {
  const prepared = prepareLaunch(launch)
  await withLock(bridgesFolder(), async () => {
    await demandNotRunning(prepared)
    await spawnBridge(prepared.launch, prepared.file.name)
  })
}

/** It is asked and not signalled: Windows has no signal that would let it stop its servers first. */
async function stopBridge(bridge: RunningBridge): Promise<void> {
  await askBridge(bridge, 'stop').catch(error => {
    // It may be gone before its answer is out.
    if (!isFailure(error, 'runGone')) throw error
  })
  for (const deadline = Date.now() + STOP_WITHIN_MS; await readBridge(bridgeFile(bridge.pid)); await sleep(POLL_MS)) {
    if (Date.now() > deadline) throw new Failure('runSilent', bridge)
  }
  print(runWords.stopped(bridge.file))
}

async function demandBridges(options: Options, name?: string): Promise<RunningBridge[]> {
  const bridges = await chooseBridges(options, name)
  if (bridges.length === 0) throw new Failure('runNotRunning')
  return bridges
}

export const start: Action = async (args, options) => {
  const launch = launchHere(args[0], options)
  if (options.daemon) {
    await startInBackground(launch)
    return 0
  }
  const prepared = prepareLaunch(launch)
  if (prepared.dials) await demandNotRunning(prepared)
  return (await import('./run.ts')).run(args, options)
}

export const stop: Action = async ([name], options) => {
  await Promise.all((await demandBridges(options, name)).map(stopBridge))
  return 0
}

export const restart: Action = async ([name], options) => {
  const bridges = await chooseBridges(options, name)
  const inForeground = bridges.find(({ background }) => !background)
  if (inForeground) throw new Failure('runInForeground', inForeground)
  if (bridges.length === 0) await startInBackground(launchHere(name, options))
  for (const bridge of bridges) {
    const earlier = await askBridge(bridge, 'launch')
    // This shell's variables are left out: its PATH may lack the servers' programs, and its MCP_ENDPOINT be another's.
    const launch = { ...earlier, options: { ...earlier.options, ...options, config: earlier.options.config } }
    // A file that was broken meanwhile must not cost the bridge that still works.
    const idle = idleReason(prepareLaunch(launch))
    if (idle) throw idle
    await stopBridge(bridge)
    await startInBackground(launch)
  }
  return 0
}

async function followLog(bridge: RunningBridge): Promise<void> {
  warn(runWords.attached(bridge.file))
  try {
    for (let after = -1; ; await sleep(2 * POLL_MS)) {
      for (const entry of await askBridge(bridge, 'log', { after })) {
        printLogEntry(entry, print)
        after = entry.seq
      }
    }
  } catch (error) {
    if (!isFailure(error, 'runGone')) throw error
    warn(causeOf(error))
  }
}

export const attach: Action = async ([name], options) => {
  await Promise.all((await demandBridges(options, name)).map(followLog))
  return 0
}
