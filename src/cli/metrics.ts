import type { RequestListener } from 'node:http'
import type { ServerStatus } from '../bridge/status.ts'
import { Failure } from '../core/failure.ts'
import { isLoopback } from '../core/http.ts'
import type { DeviceStatus } from '../transport/status.ts'
import { listenOnLoopback } from './loopback.ts'

export interface Snapshot {
  readonly devices: readonly DeviceStatus[]
  readonly servers: readonly ServerStatus[]
}

type Sample = readonly [labels: Record<string, string>, value: number | boolean]

function family(name: string, help: string, samples: readonly Sample[]): string {
  const metric = `dsh_xiaozhi_${name}`
  const quoted = (value: string) => `"${value.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`
  const lines = samples.map(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${quoted(text)}`)
    return `${metric}{${pairs.join(',')}} ${Number(value)}\n`
  })
  return `# HELP ${metric} ${help}\n# TYPE ${metric} ${name.endsWith('_total') ? 'counter' : 'gauge'}\n${lines.join('')}`
}

function prometheusText({ devices, servers }: Snapshot): string {
  const ofDevices = (value: (device: DeviceStatus) => Sample[1]) =>
    devices.map((device): Sample => [{ device: device.id, name: device.name ?? '' }, value(device)])
  const ofServers = (value: (server: ServerStatus) => Sample[1]) =>
    servers.map((server): Sample => [{ server: server.name }, value(server)])
  const uses = servers.flatMap(({ name, tools }) =>
    tools.map((tool): Sample => [{ server: name, tool: tool.name }, tool.uses]),
  )
  return [
    family(
      'device_connected',
      'Whether the socket is open.',
      ofDevices(device => device.connected),
    ),
    family(
      'device_reconnects_total',
      'Times that the socket opened again.',
      ofDevices(device => device.reconnects),
    ),
    family(
      'device_calls_total',
      'Tool calls received.',
      ofDevices(device => device.calls),
    ),
    family(
      'server_up',
      'Whether the server is ready.',
      ofServers(server => server.state === 'ready'),
    ),
    family(
      'server_restarts_total',
      'Times that the server came up again.',
      ofServers(server => server.restarts),
    ),
    family('tool_calls_total', 'Calls passed on to the server.', uses),
  ].join('')
}

function healthOf({ devices, servers }: Snapshot) {
  const ok = [...devices, ...servers].every(({ state }) => /^(connected|waiting|ready|disabled)$/.test(state))
  return {
    status: ok ? 'ok' : 'degraded',
    devices: devices.map(({ id, name, state }) => ({ id, name, state })),
    servers: servers.map(({ name, state }) => ({ name, state })),
  }
}

/** `/health` and `/metrics` on loopback. Returns the undo. */
export async function serveMetrics(port: number, snapshot: () => Snapshot): Promise<() => void> {
  const answer: RequestListener = (req, res) => {
    const path = req.url?.split('?')[0]
    const send = (status: number, type: string, body: string) =>
      res.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body)
    if (!isLoopback(URL.parse(`http://${req.headers.host}`)?.hostname)) send(403, 'text/plain', 'Use 127.0.0.1.\n')
    else if (path === '/metrics') send(200, 'text/plain; version=0.0.4', prometheusText(snapshot()))
    else if (path === '/health') {
      const health = healthOf(snapshot())
      send(health.status === 'ok' ? 200 : 503, 'application/json', JSON.stringify(health))
    } else send(404, 'text/plain', 'Try /health or /metrics.\n')
  }
  const { close } = await listenOnLoopback(port, answer).catch(() => {
    throw new Failure('runPortTaken', { host: '127.0.0.1', port, flag: '--metrics-port' })
  })
  return close
}
