import type { Context } from '@deepseek-ai/cordis'
import { openBridge } from './bridge/index.ts'
import { announce } from './cli/running.ts'
import { type LiveConfig, openSettings } from './config/index.ts'
import { messageOf } from './core/failure.ts'
import { lazyHandler } from './core/http.ts'
import { localize } from './core/localize.ts'
import { Log } from './core/log.ts'
import { PRODUCT } from './core/product.ts'
import { LocalInvoker } from './dshapi/invoker.ts'
import { mountRest } from './dshapi/rest/mount.ts'
import { openHost, openWeb } from './host/index.ts'
import { Toolbox } from './toolbox/index.ts'
import { VoiceTools } from './tools/index.ts'
import { openTransport } from './transport/index.ts'

/** Keeps the file through which the command finds this plugin in step with the config. */
function keepAnnounced(config: LiveConfig, origin: string, row: unknown, log: Log): () => Promise<void> {
  let withdraw = Promise.resolve(async () => {})
  let announced = ''
  const sync = () => {
    const { homeDir, serverPath, serverToken: token } = config.current
    const url = origin + serverPath
    if (announced === url + token) return
    announced = url + token
    withdraw = withdraw.then(earlier =>
      announce(homeDir, { url, token, row }).catch(error => {
        log.add('warn', {
          zh: `dsh-xiaozhi 命令会找不到这个插件（${messageOf(error)}）。请检查 ${homeDir} 是否可写。`,
          en: `The dsh-xiaozhi command will not find this plugin (${messageOf(error)}). Check that ${homeDir} is writable.`,
        })
        return earlier
      }),
    )
  }
  sync()
  const unfollow = config.onChange(sync)
  return async () => {
    unfollow()
    await (await withdraw)()
  }
}

/** Wires the parts together. `later` takes each undo; they run in reverse order. */
export async function start(ctx: Context, row: unknown, later: (undo: () => unknown) => void): Promise<void> {
  const owned = <T extends { close(): unknown }>(part: T): T => {
    later(() => part.close())
    return part
  }
  const config = owned(await openSettings({ row, env: process.env }))
  const log = new Log(text => config.redact(text))
  const web = openWeb(ctx)
  const host = owned(openHost(ctx, { log, homeDir: config.current.homeDir }))
  const invoker = new LocalInvoker(host, config, { web, links: () => localize(transport.status(), 'zh') })
  const bridge = owned(openBridge({ config, log }))
  const toolbox = new Toolbox(config, log, [owned(new VoiceTools({ config, host, invoker, log })), bridge])
  const rest = owned(mountRest(web, { config, invoker, log }))
  const status = () => ({
    version: PRODUCT.version,
    problems: [...config.problems(), ...transport.problems(), ...rest.problems()],
    devices: transport.devices(),
    servers: bridge.states(),
  })
  const transport: ReturnType<typeof openTransport> = owned(
    openTransport({ config, toolbox, log, web, methods: { 'dsh-xiaozhi/status': status } }),
  )
  const parts = { settings: config, transport, toolbox, bridge, host, log, problems: rest.problems }
  const admin = lazyHandler(async () => (await import('./admin/index.ts')).adminHandler(parts))
  later(web.ownerRoute('/dsh-xiaozhi/admin', admin))
  later(keepAnnounced(config, web.origin, row, log))
}
