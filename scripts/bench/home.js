// A real DSH whose home is full of sessions, with the probe around our plugin and one device connected.
import { startDsh } from '../../test/support/dsh.js'
import { until } from '../../test/support/wait.js'
import { seedSessions } from '../dsh/seed-sessions.js'
import { leanAccessPoint } from './measure.js'
import { sampleSessions } from './names.js'

export const API_KEY = 'bench-Tn53vb90Rd16hs'

/** `count` sessions of three turns, and `long` more of 500. */
export async function startHome(host, { count, long = 0, settings, env }) {
  const device = await leanAccessPoint(count)
  const samples = sampleSessions(count)
  const seeded = {}
  const dsh = await startDsh({
    host,
    env,
    plugin: { entry: 'scripts/bench/probe.js' },
    settings: { apiKey: API_KEY, endpoints: [{ url: device.url, access: 'approve' }], ...settings },
    prepare({ home, scratch: cwd }) {
      seeded.ids = seedSessions({ host, home, cwd, count, title: at => samples[at].title })
      seeded.longIds = seedSessions({ host, home, cwd, count: long, turns: 500, title: at => `很长的会话 ${at}` })
    },
  })
  if (!env?.BENCH_WITHOUT_PLUGIN) {
    await device.handshake()
    const list = settings?.toolMode === 'flat' ? ['dsh_sessions_list', {}] : ['dsh_sessions', { action: 'list' }]
    await until(() => device.say(...list, `${count + long} 个会话`), 'the index', { timeoutMs: 180_000 })
  }
  return {
    ...seeded,
    dsh,
    device,
    samples,
    probe: async measure => (await dsh.fetch(`/bench/${measure}`)).json(),
    async stop() {
      device.close()
      await dsh.stop()
    },
  }
}
