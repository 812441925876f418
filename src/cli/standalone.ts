import { setTimeout as sleep } from 'node:timers/promises'
import { planImport } from '../bridge/import.ts'
import { type Bridge, openBridge } from '../bridge/index.ts'
import { type Device, fixedConfig, type LiveConfig, settle } from '../config/index.ts'
import { Log } from '../core/log.ts'
import type { ConfigFile } from './config-file.ts'

/** A config file as the whole config, with `keys` on top and DSH_XIAOZHI_TOKEN over those. */
export function standaloneConfig(file: ConfigFile, keys: Record<string, unknown> = {}) {
  const { patch, skipped, names, dotenv } = planImport({ ...file, standalone: true }, settle({}).config)
  const variables = { ...dotenv, ...file.env }
  // An access point that `run NAME` has no tools for may be another bridge's.
  const isServed = ({ servers }: Partial<Device>) => file.only === undefined || servers?.length !== 0
  const endpoints = (patch.endpoints as Partial<Device>[] | undefined)?.filter(isServed) ?? []
  const serverToken = variables.DSH_XIAOZHI_TOKEN?.trim() || keys.serverToken
  return { config: fixedConfig({ ...patch, endpoints, ...keys, serverToken }, variables), skipped, names, variables }
}

/** Longer than a dial may take to fail, and than an installed server takes to start. */
export const PATIENCE_MS = 20_000

/** Starts the servers and lends them once each is up or has failed, or `tool` is there. No device is dialled. */
export async function withServers<T>(
  config: LiveConfig,
  work: (bridge: Bridge, log: Log) => Promise<T>,
  tool?: string,
): Promise<T> {
  const log = new Log(config.redact)
  const bridge = openBridge({ config, log })
  const deadline = Date.now() + PATIENCE_MS
  const starting = () => bridge.states().some(({ state, lastError }) => state === 'starting' && !lastError)
  const found = () => bridge.tools({ kind: 'cli', id: '', voice: true }).some(({ listing }) => listing.name === tool)
  try {
    while (starting() && !found() && Date.now() < deadline) await sleep(20)
    return await work(bridge, log)
  } finally {
    await bridge.close()
  }
}
