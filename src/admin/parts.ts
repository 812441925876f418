import type { ServerStatus } from '../bridge/status.ts'
import type { Device, Settings } from '../config/index.ts'
import type { Caller } from '../core/caller.ts'
import { Failure } from '../core/failure.ts'
import type { Web } from '../core/http.ts'
import type { Log } from '../core/log.ts'
import type { Language, Text } from '../core/text.ts'
import type { Host } from '../host/types.ts'
import type { Notices } from '../notify/types.ts'
import type { Toolbox } from '../toolbox/index.ts'
import type { Transport } from '../transport/status.ts'

/** What the admin API reports on and steers. */
export interface Parts {
  readonly settings: Settings
  readonly transport: Transport
  readonly toolbox: Toolbox
  readonly bridge: { states(): readonly ServerStatus[] }
  readonly host: Pick<Host, 'workspaces' | 'problems'>
  readonly web: Pick<Web, 'origin'>
  readonly notices: Notices
  readonly log: Log
  /** Warnings beside those of the settings, the host, the transport and the notices. */
  problems(): Text[]
}

export const ADMIN_BASE = '/dsh-xiaozhi/admin'

/** The page, which hears replies in its own language. */
export function consoleCaller(language: Language): Caller {
  return { kind: 'console', id: '', voice: true, language }
}

export function deviceOf({ settings }: Parts, id: string): Device {
  const device = settings.current.endpoints.find(row => row.id === id)
  if (device) return device
  throw new Failure('adminNoSuchDevice')
}
