import type { Text } from '../core/text.ts'

/** `failed` is not final: the server is started again at `retryAt`. */
export type ServerState = 'disabled' | 'starting' | 'ready' | 'failed'

export interface ToolStatus {
  /** The server's own name for it, which `tools.allow` and `tools.deny` list. */
  readonly name: string
  /** What a device calls it: `server__tool`, in ASCII. */
  readonly exposedName: string
  /** Every spelling that means this tool in those lists: the two above, and its name from before pinyin was used. */
  readonly aliases: readonly string[]
  readonly description: string
  readonly readOnly: boolean
  /** False when `tools.allow` or `tools.deny` leaves it out. */
  readonly enabled: boolean
  /** Calls since the plugin started. */
  readonly uses: number
  /** Epoch ms, like every time here. */
  readonly lastUsedAt?: number
}

export interface ServerStatus {
  readonly name: string
  readonly type: 'stdio' | 'sse' | 'http'
  readonly state: ServerState
  /** What went wrong and what to do. Kept until a later run has proved healthy. */
  readonly lastError?: Text
  readonly lastErrorAt?: number
  /** When the next start is due, while `failed`. */
  readonly retryAt?: number
  /** How often it came up again after its first time. */
  readonly restarts: number
  /** Tools that are left out, and a list that is too large for a speaker. */
  readonly warnings: readonly Text[]
  /** As last listed: a server that is down keeps its tools, so that devices need not redial. */
  readonly tools: readonly ToolStatus[]
}
