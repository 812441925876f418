import { randomBytes } from 'node:crypto'
import { isIP } from 'node:net'
import { type Bridge, openBridge } from '../bridge/index.ts'
import type { Config, LiveConfig } from '../config/index.ts'
import { type Level, Log, type LogEntry } from '../core/log.ts'
import { Toolbox } from '../toolbox/index.ts'
import { McpSession, openTransport, type Transport } from '../transport/index.ts'
import type { Action, Options } from './commands.ts'
import { serveMetrics } from './metrics.ts'
import { sourceOf } from './run-source.ts'
import { standaloneConfig } from './standalone.ts'
import { readMessages, writeMessage } from './stdio.ts'
import { local, pick, Stop, UsageError, warn } from './terminal.ts'

const SHOWN = new Map<string, readonly Level[]>([
  ['debug', ['info', 'warn', 'error']],
  ['info', ['info', 'warn', 'error']],
  ['warn', ['warn', 'error']],
  ['warning', ['warn', 'error']],
  ['error', ['error']],
])
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

function portOf(options: Options, option: 'port' | 'metrics-port'): number {
  const given = options[option]
  if (given === undefined) return 0
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= 65_535) return Number(given)
  throw new UsageError(`--${option} 必须是 1 到 65535 的数字。`, `--${option} must be a number from 1 to 65535.`)
}

function hostOf({ host, port }: Options): string {
  if (host === undefined) return '127.0.0.1'
  if (port === undefined) throw new UsageError('--host 要和 --port 一起用。', '--host needs --port.')
  if (host === 'localhost' || isIP(host)) return host
  throw new UsageError(
    '--host 必须是这台电脑的 IP 地址，不带端口；0.0.0.0 表示所有地址。',
    '--host must be an IP address of this computer, with no port. 0.0.0.0 stands for all of them.',
  )
}

function printEntry({ time, level, text, device, server, outcome, durationMs }: LogEntry): void {
  const about = [device, server].filter(name => name && !text.en.includes(` ${name}:`)).map(name => `[${name}] `)
  const call = outcome ? ` (${outcome}, ${durationMs} ms)` : ''
  warn(`${new Date(time).toISOString()} ${level.padEnd(5)} ${about.join('')}${local(text)}${call}`)
}

function demandWork({ mcpServers, endpoints }: Config, file: string, serving: boolean): void {
  if (Object.values(mcpServers).every(server => server.disabled)) {
    throw new Stop(
      `${file} 里没有可以运行的服务（停用的不会运行）。`,
      `${file} has no server to run. Disabled ones are not run.`,
    )
  }
  if (serving || endpoints.some(device => !device.disabled)) return
  throw new Stop(
    '没有接入点地址。请在配置里填 mcpEndpoint，或设置 MCP_ENDPOINT，或加上 --endpoint；只给编辑器用则加 --stdio 或 --port。',
    'There is no access point address. Set mcpEndpoint in the file or MCP_ENDPOINT, or add --endpoint. For editors only, add --stdio or --port.',
  )
}

/** Resolves once the editor has gone and its calls are answered. */
async function serveStdio(config: LiveConfig, toolbox: Toolbox, voice: boolean): Promise<void> {
  const session = new McpSession({
    config,
    toolbox,
    caller: { kind: 'accepted', id: 'stdio', voice },
    send: writeMessage,
  })
  const undo = toolbox.onChange(() => {
    if (session.listed) writeMessage('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}')
  })
  await readMessages(line => session.receive(line))
  undo()
  await session.idle()
}

/** Not through the log, which would take the token out. One that the owner chose is not shown. */
function tellAddresses(transport: Transport, generated: string | undefined): void {
  for (const url of transport.status().listenUrls) {
    const address = `${url.replace(/^ws/, 'http')}?token=${generated ?? '$DSH_XIAOZHI_TOKEN'}&voice=0`
    warn(pick(`编辑器请连接 ${address}`, `Editors connect to ${address}`))
  }
  if (!generated) return
  warn(
    pick(
      '这个令牌每次启动都会变。设置 DSH_XIAOZHI_TOKEN 可以固定它。',
      'This token changes at each start. Set DSH_XIAOZHI_TOKEN to keep one.',
    ),
  )
}

export const run: Action = async ([name], options) => {
  const [serverPort, metricsPort] = [portOf(options, 'port'), portOf(options, 'metrics-port')]
  const level = options['log-level']?.toLowerCase() ?? 'info'
  const shown = SHOWN.get(level)
  if (!shown)
    throw new UsageError(
      '--log-level 必须是 debug、info、warning 或 error。',
      '--log-level must be debug, info, warning or error.',
    )
  const listenHost = hostOf(options)

  const file = await sourceOf(name, options)
  // The bridge itself reads some of them, such as HTTPS_PROXY.
  Object.assign(process.env, { ...file.dotenv, ...process.env })
  const chosen = process.env.DSH_XIAOZHI_TOKEN?.trim()
  const serverToken = chosen || randomBytes(24).toString('hex')
  const { config, skipped } = standaloneConfig(file, { serverPort, serverToken, logToolCalls: level === 'debug' })
  const log = new Log(config.redact, entry => shown.includes(entry.level) && printEntry(entry))
  log.add('info', { zh: `使用 ${file.name}`, en: `Using ${file.name}` })
  for (const { zh, en, mistake } of skipped)
    log.add(mistake ? 'warn' : 'info', { zh: `已跳过 ${zh}`, en: `Skipped ${en}` })
  for (const problem of config.problems()) log.add('warn', problem)
  const serving = Boolean(options.stdio || serverPort)
  demandWork(config.current, file.name, serving)
  for (const [server, { disabled }] of Object.entries(config.current.mcpServers)) {
    if (serving || disabled || config.current.endpoints.some(({ servers }) => servers?.includes(server) ?? true))
      continue
    log.add(
      'warn',
      { zh: '没有接入点，所以没有设备能用它。', en: 'It has no access point, so no device gets it.' },
      { server },
    )
  }

  let bridge: Bridge | undefined
  let transport: Transport | undefined
  const snapshot = () => ({ devices: transport?.devices() ?? [], servers: bridge?.states() ?? [] })
  const stopMetrics = metricsPort ? await serveMetrics(metricsPort, snapshot) : undefined
  const { promise: stopped, resolve: stop } = Promise.withResolvers<unknown>()
  for (const signal of SIGNALS) process.on(signal, stop)
  try {
    bridge = openBridge({ config, log })
    const toolbox = new Toolbox(config, log, [bridge])
    transport = openTransport({ config, toolbox, log, listenHost })
    await transport.ready()
    if (transport.problems().length > 0) {
      throw new Stop(
        `无法在 ${listenHost} 监听端口 ${serverPort}。请换一个 --port${options.host ? ' 或 --host' : ''}。`,
        `Port ${serverPort} cannot be opened on ${listenHost}. Choose another --port${options.host ? ' or --host' : ''}.`,
      )
    }
    if (serverPort) tellAddresses(transport, chosen ? undefined : serverToken)
    if (options.stdio) void serveStdio(config, toolbox, Boolean(options.voice)).then(stop)
    await stopped
    return 0
  } finally {
    // A second signal now ends the process at once.
    for (const signal of SIGNALS) process.off(signal, stop)
    if (options.stdio) process.stdin.destroy()
    stopMetrics?.()
    await Promise.all([transport?.close(), bridge?.close()])
  }
}
