import { randomBytes } from 'node:crypto'
import { type Bridge, openBridge } from '../bridge/index.ts'
import type { LiveConfig } from '../config/index.ts'
import { announce } from '../config/running.ts'
import { Failure, messageOf } from '../core/failure.ts'
import { Listeners } from '../core/listeners.ts'
import { type Level, Log } from '../core/log.ts'
import { PRODUCT } from '../core/product.ts'
import { importWords, runWords } from '../messages/cli.ts'
import { notAnnounced } from '../messages/running.ts'
import { Toolbox } from '../toolbox/index.ts'
import { McpSession, openTransport, type Transport } from '../transport/index.ts'
import { type BridgeAnnouncement, bridgeFile } from './bridges.ts'
import { serveControl } from './control.ts'
import { idleReason, launchHere, type Prepared, prepareLaunch } from './launch.ts'
import { LOG_FILE_VARIABLE, trimLog } from './log-file.ts'
import { serveMetrics } from './metrics.ts'
import type { Action } from './options.ts'
import { readMessages, writeMessage } from './stdio.ts'
import { printLogEntry, warn } from './terminal.ts'

const SHOWN: Record<Prepared['logLevel'], readonly Level[]> = {
  debug: ['info', 'warn', 'error'],
  info: ['info', 'warn', 'error'],
  warn: ['warn', 'error'],
  warning: ['warn', 'error'],
  error: ['error'],
}
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP']

/** A config that its users keep holding while `replace` puts another in its place. */
function replaceable(first: Prepared['config']) {
  const listeners = new Listeners()
  const onChange = (listener: () => void) => listeners.add(listener)
  const config = { ...first, onChange }
  function replace(next: Prepared['config']): void {
    Object.assign(config, next, { onChange })
    listeners.emit()
  }
  return { config, replace }
}

function logFindings({ file, config, skipped, launch, serverPort, dials }: Prepared, log: Log): void {
  log.add('info', runWords.using(file.name))
  for (const reason of skipped) log.add(reason.mistake ? 'warn' : 'info', importWords.skipped(reason))
  for (const problem of config.problems()) log.add('warn', problem)
  if (!dials) log.add('info', runWords.notDialling)
  if (launch.options.stdio || serverPort) return
  const { mcpServers, endpoints } = config.current
  for (const [server, { disabled }] of Object.entries(mcpServers)) {
    const reached = endpoints.some(({ servers }) => servers?.includes(server) ?? true)
    if (!disabled && !reached && endpoints.length > 0) log.add('warn', runWords.noDeviceGetsIt, { server })
  }
}

/** Resolves once the editor has gone and its calls are answered. */
async function serveStdio(config: LiveConfig, toolbox: Toolbox, log: Log, voice: boolean): Promise<void> {
  const session = new McpSession({
    config,
    toolbox,
    log,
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
function printAddresses(transport: Transport, generatedToken: string | undefined): void {
  const query = `?token=${generatedToken ?? '$DSH_XIAOZHI_TOKEN'}&voice=0`
  for (const url of transport.status().listenUrls.map(url => url.replace(/^ws/, 'http'))) {
    warn(runWords.httpAddress(url + query))
    warn(runWords.sseAddress(`${url}/sse${query}`))
  }
  if (generatedToken) warn(runWords.tokenChanges)
}

export const run: Action = async ([name], options) => {
  const { [LOG_FILE_VARIABLE]: logFile } = process.env
  delete process.env[LOG_FILE_VARIABLE]
  // Before the `.env` is applied: the other commands do not read it, and must look in the same folder.
  const announcementFile = bridgeFile(process.pid)
  const generatedToken = randomBytes(24).toString('hex')
  const prepared = prepareLaunch(launchHere(name, options), generatedToken)
  const { launch, file, serverPort, metricsPort, listenHost } = prepared
  // The bridge itself reads some of them, such as HTTPS_PROXY.
  Object.assign(process.env, prepared.variables)
  const { config, replace } = replaceable(prepared.config)
  const log = new Log(
    text => config.redact(text),
    entry => {
      if (logFile) trimLog(logFile)
      if (SHOWN[prepared.logLevel].includes(entry.level)) printLogEntry(entry)
    },
  )
  logFindings(prepared, log)
  const idle = idleReason(prepared)
  if (idle) throw idle

  let bridge: Bridge | undefined
  let transport: Transport | undefined
  let withdraw: (() => Promise<void>) | undefined
  const snapshot = () => ({ devices: transport?.devices() ?? [], servers: bridge?.states() ?? [] })
  const stopMetrics = metricsPort ? await serveMetrics(metricsPort, snapshot) : undefined
  const { promise: stopped, resolve: stop } = Promise.withResolvers<unknown>()

  /** Lets `status`, `endpoint`, `stop` and the rest reach this bridge. Returns the undo. */
  async function openToCommands(toolbox: Toolbox): Promise<() => Promise<void>> {
    const { close, ...address } = await serveControl(
      { config, toolbox, log },
      {
        status: () => ({ version: PRODUCT.version, problems: config.problems(), ...snapshot() }),
        launch: () => launch,
        log: ({ after }) => log.entries().filter(({ seq }) => seq > Number(after)),
        reload: () => replace(prepareLaunch(launch, generatedToken).config),
        stop,
      },
    )
    const about: BridgeAnnouncement = { ...address, file: file.name, name, cwd: launch.cwd, background: !!logFile }
    const unannounce = await announce(announcementFile, about).catch(error => {
      log.add('warn', notAnnounced(announcementFile, messageOf(error)))
      // In the background, nothing could stop a bridge that cannot be found.
      if (logFile) stop(undefined)
    })
    return async () => {
      close()
      await unannounce?.()
    }
  }

  for (const signal of SIGNALS) process.on(signal, stop)
  try {
    bridge = openBridge({ config, log })
    const toolbox = new Toolbox(config, log, [bridge])
    transport = openTransport({ config, toolbox, log, listenHost })
    await transport.ready()
    if (transport.problems().length > 0) {
      throw new Failure('runPortTaken', {
        host: listenHost,
        port: serverPort,
        flag: options.host ? '--port / --host' : '--port',
      })
    }
    if (serverPort)
      printAddresses(transport, config.current.serverToken === generatedToken ? generatedToken : undefined)
    if (options.stdio) void serveStdio(config, toolbox, log, Boolean(options.voice)).then(stop)
    // One that only serves an editor belongs to that editor.
    if (prepared.dials) withdraw = await openToCommands(toolbox)
    await stopped
    return 0
  } finally {
    // A second signal now ends the process at once.
    for (const signal of SIGNALS) process.off(signal, stop)
    if (options.stdio) process.stdin.destroy()
    stopMetrics?.()
    await Promise.all([transport?.close(), bridge?.close()])
    // Last, because `stop` and `restart` take this to mean that the ports and the access points are free.
    await withdraw?.()
  }
}
