// Finding the bridges that are running, and telling which of them a command is about.
import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { type Announcement, findRunning, readAnnouncement } from '../config/running.ts'
import { Failure, isFailure, systemCode } from '../core/failure.ts'
import type { LogEntry } from '../core/log.ts'
import { statusWords } from '../messages/cli.ts'
import { configIn, isSamePath, pathOfConfig } from './config-file.ts'
import { ANSWER_WITHIN_MS, ask, type Exchange, exchangeOverHttp, type Status } from './exchange.ts'
import type { Launch } from './launch.ts'
import type { Options } from './options.ts'
import { homeDirOf } from './plugin.ts'
import { warn } from './terminal.ts'

export interface BridgeAnnouncement extends Announcement {
  /** Its config file, or its script. */
  readonly file: string
  /** The one server that it was asked to run. */
  readonly name?: string
  readonly cwd: string
  readonly background: boolean
}

export type RunningBridge = BridgeAnnouncement & { readonly pid: number }

/** What a bridge answers beside MCP, as `dsh-xiaozhi/<name>`, with each result. */
export interface Control {
  status: Status
  launch: Launch
  log: LogEntry[]
  /** Reads its file again. */
  reload: unknown
  stop: unknown
}

/** A bridge that is this slow to answer a ping is busy or stuck, but it is there. */
const PING_WITHIN_MS = 2000

export const bridgesFolder = () => join(homeDirOf({}), 'bridges')
export const bridgeFile = (pid: number) => join(bridgesFolder(), `${pid}.json`)

export function bridgeExchange(bridge: RunningBridge, query = ''): Exchange {
  const silent = new Failure('runSilent', { pid: bridge.pid })
  return exchangeOverHttp(bridge, query, {
    unreachable: error => (/^ECONN|^EPIPE/.test(systemCode(error)) ? new Failure('runGone') : silent),
    // Another program has the port by now.
    refused: () => new Failure('runGone'),
  })
}

export function askBridge<Name extends keyof Control>(bridge: RunningBridge, name: Name, params = {}) {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS)
  return ask<Control[Name]>(bridgeExchange(bridge), `dsh-xiaozhi/${name}`, params, signal)
}

/** After a reboot a left-over file may name a process id that is in use again, so the bridge itself is asked. */
export async function readBridge(file: string): Promise<RunningBridge | undefined> {
  const bridge = await readAnnouncement<BridgeAnnouncement>(file)
  try {
    if (bridge) await ask(bridgeExchange(bridge), 'ping', {}, AbortSignal.timeout(PING_WITHIN_MS))
    return bridge
  } catch (error) {
    // Whatever else went wrong, it was not a bridge that answered.
    return isFailure(error, 'runSilent') ? bridge : undefined
  }
}

export async function findBridges(): Promise<RunningBridge[]> {
  const folder = bridgesFolder()
  const names = existsSync(folder) ? (await readdir(folder)).filter(name => /^\d+\.json$/.test(name)) : []
  const found = names.map(async name => {
    const bridge = await readBridge(join(folder, name))
    if (!bridge) await rm(join(folder, name), { force: true })
    return bridge ?? []
  })
  return (await Promise.all(found)).flat()
}

function demandOneFile(bridges: RunningBridge[]): RunningBridge[] {
  const files = [...new Set(bridges.map(({ file }) => file))]
  if (files.length > 1) throw new Failure('runSeveralFiles', { files })
  return bridges
}

const isHere = ({ cwd, file }: RunningBridge) => isSamePath(cwd, '.') || isSamePath(dirname(file), '.')

/**
 * The bridges of `--config`, else those of this folder, else those elsewhere. They all run one file: there are several
 * when `run NAME` was used for each server. `name` keeps only that one.
 */
export async function chooseBridges({ config }: Options, name?: string): Promise<RunningBridge[]> {
  const all = (await findBridges()).filter(bridge => name === undefined || bridge.name === name)
  if (config !== undefined) return all.filter(({ file }) => isSamePath(file, pathOfConfig(config)))
  const here = all.filter(isHere)
  // Someone who stands beside a config file does not mean the bridge of another.
  return demandOneFile(here.length > 0 || configIn('.') ? here : all)
}

/** For commands that serve the plugin too. A running plugin gives way only to a bridge of this folder or of `--config`. */
export async function chooseBridgesOverPlugin(options: Options): Promise<RunningBridge[]> {
  if (options.config !== undefined) return chooseBridges(options)
  if (options.plugin || options.home !== undefined) return []
  if (!(await findRunning(homeDirOf(options)))) return chooseBridges(options)
  const here = demandOneFile((await findBridges()).filter(isHere))
  if (here[0]) warn(statusWords.bridgeChosen(here[0].file))
  return here
}

/** The status of bridges that share a file, as one. */
export async function statusOfBridges(bridges: readonly RunningBridge[]): Promise<Status> {
  const each = await Promise.all(bridges.map(bridge => askBridge(bridge, 'status')))
  return {
    version: each[0]?.version ?? '',
    problems: each.flatMap(({ problems }) => problems),
    devices: each.flatMap(({ devices }) => devices),
    servers: each.flatMap(({ servers }) => servers),
  }
}
