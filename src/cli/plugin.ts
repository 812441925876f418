import { openSettings, type Settings, settle } from '../config/index.ts'
import { findRunning } from '../config/running.ts'
import { Failure, systemCode } from '../core/failure.ts'
import { isRecord } from '../core/values.ts'
import { type Exchange, exchangeOverHttp } from './exchange.ts'
import type { Options } from './options.ts'

/** The plugin's folder: `--home`, or where the environment puts it. */
export const homeDirOf = ({ home }: Options) => settle({ row: { homeDir: home }, env: process.env }).config.homeDir

/** Lends the plugin's settings, as the plugin itself would read them. */
export async function withSettings<T>(options: Options, work: (settings: Settings) => Promise<T>): Promise<T> {
  const homeDir = homeDirOf(options)
  const row = (await findRunning(homeDir))?.row
  const settings = await openSettings({ row: { ...(isRecord(row) && row), homeDir } })
  try {
    return await work(settings)
  } finally {
    await settings.close()
  }
}

/** Looks the plugin up for each message, so that a long session carries on when DSH restarts. */
export function pluginExchange({ current: { homeDir } }: Settings, query = 'as=cli'): Exchange {
  return async (message, sending) => {
    const running = await findRunning(homeDir)
    if (!running) throw new Failure('pluginNotRunning', { homeDir })
    const { url } = running
    return exchangeOverHttp(running, query, {
      unreachable: error =>
        new Failure('pluginSilent', { url, cause: sending?.signal?.aborted ? 'timeout' : systemCode(error) }),
      refused: status => new Failure('pluginRefusedCommand', { status }),
    })(message, sending)
  }
}
