import type { Missing } from '../bridge/import/types.ts'
import type { ServerStatus } from '../bridge/status.ts'
import type { Config, Field, Key, MaskedConfig } from '../config/index.ts'
import type { Group } from '../core/gate.ts'
import type { Localized } from '../core/localize.ts'
import type { LogEntry } from '../core/log.ts'
import type { Tool } from '../core/tool.ts'
import type { ChannelView } from '../notify/types.ts'
import type { DeviceStatus, TestReport, TransportStatus } from '../transport/status.ts'

export type Envelope<T> = { ok: true; data: T } | { ok: false; error: string; code: string }

export type DeviceView = Localized<DeviceStatus>
export type ServerView = Localized<ServerStatus>
/** The times are by the plugin's clock, like those of a link. */
export type TestView = Localized<TestReport> & { startedAt: number; endedAt: number }
export type EntryView = Localized<LogEntry>

export interface Status {
  plugin: { name: string; version: string }
  settingsFile: string
  /** A write that names it in `?revision=` is refused once the file has changed. */
  revision: string
  config: MaskedConfig
  /** `config` with a fingerprint for each secret. An edit's `from` is taken from here. */
  baseline: Config
  /** The keys that the file overrides, each with the masked value beneath it. */
  overrides: Partial<Record<Key, unknown>>
  transport: Localized<TransportStatus> & { logLines: number }
  devices: DeviceView[]
  servers: ServerView[]
  channels: ChannelView[]
  tools: { mode: string; count: number; names: string[] }
  groups: {
    group: Group
    label: string
    enabled: boolean
    capabilityCount: number
    usableCount: number
    exposed: boolean
  }[]
  /** `origin` is where programs on DSH's machine reach it. */
  paths: { origin: string; adminBase: string; apiBase: string; docsUrl: string; openApiUrl: string }
  warnings: string[]
  uptimeSeconds: number
}

/** The form's fields: the config's keys, and the properties of a device, a server and a notice channel. */
export interface Form {
  keys: readonly Field<Key>[]
  device: readonly Field[]
  server: readonly Field[]
  channel: readonly Field[]
}

export interface ToolView {
  name: string
  description: string
  inputSchema: object
  /** True if any of its actions writes. */
  write: boolean
  writes: Tool['writes']
  groups: Group[]
  capabilities: readonly string[]
  server?: string
}

export interface ToolList {
  mode: string
  count: number
  tools: ToolView[]
  coveredCapabilities: number
  totalCapabilities: number
  /** Of the `tools/list` frame. */
  bytes: number
}

export interface ToolTrial {
  text: string
  isError: boolean
  durationMs: number
}

export interface CapabilityList {
  groups: {
    group: Group
    label: string
    disabled: boolean
    capabilities: { id: string; method: string; path: string; write: boolean; summary: string }[]
  }[]
  total: number
}

export interface Logs {
  lines: string[]
  entries: EntryView[]
}

export interface WorkspaceView {
  id: string
  title: string
  path: string
}

/** `url` is the cleaned address, masked. */
export type AddressCheck = { ok: true; url: string } | { ok: false; code: string; message: string }

export interface ImportResult {
  /** What was added, and what was left out and why. */
  added: string[]
  skipped: string[]
  notes: string[]
  /** Placeholders with no value. With `askFirst`, nothing is saved while there are any. */
  missing: readonly Missing[]
  status: Status
}
