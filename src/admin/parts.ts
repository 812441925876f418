import type { ServerStatus } from '../bridge/status.ts'
import type { Device, Settings } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import type { Log } from '../core/log.ts'
import type { Text } from '../core/text.ts'
import type { Host } from '../host/types.ts'
import type { Toolbox } from '../toolbox/index.ts'
import type { Transport } from '../transport/status.ts'
import { notFound } from './error.ts'

/** What the admin API reports on and steers. */
export interface Parts {
  readonly settings: Settings
  readonly transport: Transport
  readonly toolbox: Toolbox
  readonly bridge: { states(): readonly ServerStatus[] }
  readonly host: Pick<Host, 'workspaces'>
  readonly log: Log
  /** Warnings beside those of the settings and the transport. */
  problems(): Text[]
}

export const ADMIN_BASE = '/dsh-xiaozhi/admin'
export const CONSOLE: Caller = { kind: 'console', id: '', voice: true }

export function deviceOf({ settings }: Parts, id: string): Device {
  const device = settings.current.endpoints.find(row => row.id === id)
  if (device) return device
  throw notFound('没有这个编号（id）的设备。请刷新后再试。', 'No device has this id. Refresh and try again.')
}
