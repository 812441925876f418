import type { Context } from '@deepseek-ai/cordis'
import { openBridge } from './bridge/index.ts'
import { openSettings } from './config/index.ts'
import { keepAnnounced } from './config/running.ts'
import { messageOf } from './core/failure.ts'
import { claimHome } from './core/home-lock.ts'
import { lazyHandler } from './core/http.ts'
import { localize } from './core/localize.ts'
import { Log } from './core/log.ts'
import { PRODUCT } from './core/product.ts'
import { secretsInCredentials } from './core/secrets/stored.ts'
import { LocalInvoker } from './dshapi/invoker.ts'
import { mountRest } from './dshapi/rest/mount.ts'
import { openSnapshots } from './git/index.ts'
import { openHost, openWeb } from './host/index.ts'
import { logs, secondDsh } from './messages/plugin.ts'
import { openNotices } from './notify/index.ts'
import { openSearch } from './search/index.ts'
import { Toolbox } from './toolbox/index.ts'
import { VoiceTools } from './tools/index.ts'
import { openTransport } from './transport/index.ts'
import { periodOf } from './voice/understand/index.ts'

/** Wires the parts together. `later` takes each undo; they run in reverse order. */
export async function start(ctx: Context, row: unknown, later: (undo: () => unknown) => void): Promise<void> {
  const owned = <T extends { close(): unknown }>(part: T): T => {
    later(() => part.close())
    return part
  }
  const config = owned(await openSettings({ row, env: process.env }))
  const log = new Log(text => config.redact(text))
  const web = openWeb(ctx, log)
  const { homeDir } = config.current
  const claim = owned(await claimHome(homeDir))
  if (claim.fault) log.add('warn', logs.homeUnlocked(messageOf(claim.fault)))
  if (!claim.held) log.add('warn', secondDsh)
  const host = owned(openHost(ctx, { log, homeDir, claim, spokenBriefs: () => config.current.spokenBriefs }))
  later(host.onCredentials(stored => config.addSecrets(secretsInCredentials(stored))))
  const snapshots = owned(openSnapshots({ config, host, log }))
  const search = owned(openSearch({ config, host, log }))
  const notices = owned(openNotices({ config, host, log, home: claim }))
  const links = () => localize(transport.status(), config.current.language)
  const invoker = new LocalInvoker(host, config, { web, links, notices, search, snapshots, periodOf })
  const bridge = owned(openBridge({ config, log }))
  const voiceTools = owned(new VoiceTools({ config, host, invoker, notices, claim, log }))
  const toolbox = new Toolbox(config, log, [voiceTools, bridge], notices.speakerCalled)
  const rest = owned(mountRest(web, { config, invoker, log }))
  const problems = () => [...(claim.held ? [] : [secondDsh]), ...rest.problems()]
  const status = () => ({
    version: PRODUCT.version,
    problems: [...config.problems(), ...host.problems(), ...transport.problems(), ...notices.problems(), ...problems()],
    devices: transport.devices(),
    servers: bridge.states(),
  })
  const transport: ReturnType<typeof openTransport> = owned(
    openTransport({ config, toolbox, log, web, holdDialling: !claim.held, methods: { 'dsh-xiaozhi/status': status } }),
  )
  if (!claim.held) void claim.acquired.then(() => transport.releaseDialling())
  const parts = { settings: config, transport, toolbox, bridge, host, web, notices, log, problems }
  const admin = lazyHandler(async () => (await import('./admin/index.ts')).adminHandler(parts))
  later(web.ownerRoute('/dsh-xiaozhi/admin', admin))
  // The command finds the plugin through a file in the home, which is the first DSH's to write.
  const announce = () => later(keepAnnounced(config, web.origin, row, log))
  if (claim.held) announce()
  else void claim.acquired.then(announce)
}
