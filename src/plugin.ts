import type { Context } from '@deepseek-ai/cordis'
import { openBridge } from './bridge/index.ts'
import { openSettings } from './config/index.ts'
import { keepAnnounced } from './config/running.ts'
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
