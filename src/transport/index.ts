import { Serial } from '../core/serial.ts'
import { causeOf } from '../messages/failures/index.ts'
import { linkLog, listening } from '../messages/transport.ts'
import { type AcceptOptions, Acceptor } from './accept/acceptor.ts'
import { testEndpoints } from './connection-test.ts'
import type { Services } from './dialler.ts'
import { Endpoints } from './endpoints.ts'
import type { LinkState, TestReport, Transport, TransportStatus } from './status.ts'

export { McpSession, type Methods, type SessionOptions } from './session.ts'
export type * from './status.ts'

export interface TransportOptions extends Services, AcceptOptions {
  /** Dials no device until `releaseDialling`, because another process has them. Connections are still accepted. */
  readonly holdDialling?: boolean
}

const BEST_FIRST: readonly LinkState[] = ['connected', 'waiting', 'connecting', 'disconnected']

/** Offers the toolbox to the access points that it dials and the clients that it accepts, following the config. */
export function openTransport(options: TransportOptions): Transport {
  const { config, toolbox, log } = options
  const endpoints = new Endpoints({ config, toolbox, log })
  endpoints.held = options.holdDialling ?? false
  const acceptor = new Acceptor(options, options)
  const comparisons = new Serial()
  let comparisonDue = false

  function followConfig(): void {
    endpoints.followConfig()
    acceptor.followConfig()
  }

  /** Compares the lists only once starting servers are up, so one that restarts with the same tools redials nobody. */
  function followTools(): void {
    if (comparisonDue) return
    comparisonDue = true
    comparisons
      .run(async () => {
        comparisonDue = false
        await toolbox.settled()
        await endpoints.followTools()
        await acceptor.clients.followTools()
      })
      .catch(error => log.add('error', linkLog.fault(causeOf(error))))
  }

  function devices() {
    return endpoints.select().map(dialler => dialler.status())
  }

  function status(): TransportStatus {
    const { mode, enabled, serverPath, serverPort } = config.current
    const sessions = acceptor.clients.statuses()
    const listenUrls = acceptor.urls()
    const stale = acceptor.clients.staleTools || endpoints.select().some(({ staleTools }) => staleTools)
    const shared = {
      mode,
      serverPath,
      serverPort,
      listenUrls,
      connectedClients: sessions.length,
      sessions,
      notice: stale ? listening.toolsChanged : undefined,
    }
    if (mode === 'server') {
      const serving = sessions.length > 0 ? 'connected' : listenUrls.length > 0 ? 'waiting' : 'disconnected'
      return {
        ...shared,
        state: enabled ? serving : 'disabled',
        connected: sessions.length > 0,
        lastError: acceptor.problems()[0],
      }
    }
    const rows = devices()
    const live = rows.find(({ connected }) => connected)
    return {
      ...shared,
      state: BEST_FIRST.find(state => rows.some(row => row.state === state)) ?? 'disabled',
      connected: live !== undefined,
      connectedAt: live?.connectedAt,
      lastError: rows.find(row => !row.connected && row.lastError)?.lastError,
      endpointUrl: rows[0]?.endpointUrl,
      deviceCount: rows.length,
    }
  }

  async function testListeners(): Promise<TestReport> {
    acceptor.followConfig()
    await acceptor.ready
    const { state, lastError, listenUrls, connectedClients } = status()
    const fault = lastError ?? (state === 'connected' || state === 'waiting' ? undefined : listening.off)
    return { ok: !fault, message: fault ?? listening.on(connectedClients), devices: [], listenUrls, connectedClients }
  }

  followConfig()
  const undos = [config.onChange(followConfig), toolbox.onChange(followTools)]

  return {
    status,
    devices,
    problems: () => acceptor.problems(),
    ready: () => acceptor.ready,
    reconnect(id) {
      for (const dialler of endpoints.select(id)) dialler.reconnect()
    },
    test(target = {}) {
      return config.current.mode === 'server' && !target.id && !target.url
        ? testListeners()
        : testEndpoints(endpoints, target)
    },
    releaseDialling() {
      endpoints.held = false
      endpoints.followConfig()
    },
    async close() {
      for (const undo of undos) undo()
      await Promise.all([endpoints.close(), acceptor.close()])
    },
  }
}
