import type { Text } from '../core/text.ts'

/**
 * `connecting` lasts until the access point has accepted the token, which it may refuse on an open socket. `waiting` is
 * healthy with no request yet: a self-hosted broker stays so until a speaker wakes.
 */
export type LinkState = 'disabled' | 'connecting' | 'waiting' | 'connected' | 'disconnected'

/** Why a link is down. Branch on this, never on the message. */
export type CauseCode =
  | 'address'
  | 'duplicate'
  | 'held'
  | 'dns'
  | 'refused'
  | 'network'
  | 'timeout'
  | 'certificate'
  | 'tls'
  | 'proxy'
  | 'http'
  | 'protocol'
  | 'token'
  | 'replaced'
  | 'silent'
  | 'lost'
  | 'closed'

export interface LastCall {
  readonly tool: string
  /** Epoch ms, like every time here. */
  readonly at: number
}

export interface DeviceStatus {
  readonly mode: 'endpoint'
  readonly id: string
  readonly name?: string
  readonly state: LinkState
  /** True in the states `waiting` or `connected`. */
  readonly connected: boolean
  /** Masked. */
  readonly endpointUrl: string
  readonly connectedAt?: number
  /** How often the link came up again after its first time. */
  readonly reconnects: number
  /** Tool calls received, over all of this device's sockets. */
  readonly calls: number
  readonly lastCall?: LastCall
  /** How many tools Xiaozhi was last given on the open socket. Absent until it asks. */
  readonly toolsListed?: number
  /** What went wrong and what to do. Kept until a later link has proved healthy. */
  readonly lastError?: Text
  readonly lastErrorCode?: CauseCode
  readonly lastErrorAt?: number
  /** When the next dial is due, while `disconnected`. */
  readonly retryAt?: number
}

/** An accepted WebSocket or SSE connection. Streamable HTTP is stateless and has none. */
export interface ClientStatus {
  readonly transport: 'websocket' | 'sse'
  readonly remote: string
  /** The `?device=` name, or empty. */
  readonly device: string
  readonly since: number
  readonly initialized: boolean
  /** The tools have changed since this client listed them. */
  readonly staleTools: boolean
}

export interface TransportStatus {
  readonly mode: 'endpoint' | 'server'
  /** The best state of any device or, in server mode, of the accepted side. `disabled` when there is nothing to dial. */
  readonly state: LinkState
  readonly connected: boolean
  readonly lastError?: Text
  /** The first device's, masked. Endpoint mode only, like `connectedAt` and `deviceCount`. */
  readonly endpointUrl?: string
  readonly connectedAt?: number
  readonly deviceCount?: number
  readonly serverPath: string
  readonly serverPort: number
  /** `ws://` addresses without the token; the HTTP routes are at the same place. Both modes accept connections. */
  readonly listenUrls: readonly string[]
  readonly connectedClients: number
  readonly sessions: readonly ClientStatus[]
  /** Set when the tools changed under a client that lists them once: it says to start a new conversation. */
  readonly notice?: Text
}

export interface TestStep {
  readonly step: 'socket' | 'handshake' | 'tools'
  /** `pending` is no fault: the peer has not asked yet. Steps after a failed or pending one are left out. */
  readonly outcome: 'ok' | 'pending' | 'failed'
  readonly message: Text
}

export interface DeviceTest {
  /** Absent for an address that is not saved. */
  readonly id?: string
  readonly name?: string
  readonly ok: boolean
  /** The link was open already. */
  readonly reused: boolean
  readonly steps: readonly TestStep[]
}

export interface TestReport {
  readonly ok: boolean
  readonly message: Text
  readonly devices: readonly DeviceTest[]
  /** Server mode only. */
  readonly listenUrls?: readonly string[]
  readonly connectedClients?: number
}

export interface Transport {
  status(): TransportStatus
  /** One row per configured device, in the config's order. */
  devices(): DeviceStatus[]
  /** A taken port or path, and the like. */
  problems(): Text[]
  /** Resolves once `serverPort` is listening or `problems()` says why not. */
  ready(): Promise<void>
  /** Redials one device or all, once their calls in flight are answered. Throws `NOT_FOUND` for an unknown id. */
  reconnect(id?: string): void
  /** `id` comes first; with neither, every device is tested. Throws `NOT_FOUND` for an unknown id. */
  test(target?: { readonly id?: string; readonly url?: string }): Promise<TestReport>
  /** Ends the hold that the option `holdDialling` began, and dials the devices. */
  releaseDialling(): void
  close(): Promise<void>
}
