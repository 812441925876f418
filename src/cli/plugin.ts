import { request } from 'node:http'
import { text } from 'node:stream/consumers'
import type { ServerStatus } from '../bridge/status.ts'
import { openSettings, type Settings, settle } from '../config/index.ts'
import { findRunning } from '../config/running.ts'
import type { Text } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import type { DeviceStatus } from '../transport/status.ts'
import type { Options } from './commands.ts'
import { Stop } from './terminal.ts'

const STATUS_WITHIN_MS = 15_000

/** The result of `dsh-xiaozhi/status`. */
export interface PluginStatus {
  readonly version: string
  readonly problems: readonly Text[]
  readonly devices: readonly DeviceStatus[]
  readonly servers: readonly ServerStatus[]
}

/** Sends one JSON-RPC message and gives the reply, which is empty for a notification. */
export type Exchange = (message: string, signal?: AbortSignal) => Promise<string>

/** Lends the plugin's settings, as the plugin itself would read them. */
export async function withSettings<T>({ home }: Options, work: (settings: Settings) => Promise<T>): Promise<T> {
  const { homeDir } = settle({ row: { homeDir: home }, env: process.env }).config
  const row = (await findRunning(homeDir))?.row
  const settings = await openSettings({ row: { ...(isRecord(row) && row), homeDir } })
  try {
    return await work(settings)
  } finally {
    await settings.close()
  }
}

function notRunning(homeDir: string): Stop {
  return new Stop(
    `没有找到运行中的插件（${homeDir}）。请启动 dsh web；如果 DSH 用的是别的目录，请设置 DSH_HOME 或加上 --home。`,
    `The plugin is not running (${homeDir}). Start dsh web. If DSH has another home, set DSH_HOME or add --home.`,
  )
}

function post(url: string, token: string, message: string, signal?: AbortSignal): Promise<[number, string]> {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json', accept: 'application/json' }
  return new Promise((resolve, reject) => {
    // An agent of its own never goes through a proxy, and unlike `fetch` it waits as long as a prompt may take.
    request(url, { method: 'POST', headers, signal, agent: false }, response => {
      text(response).then(body => resolve([response.statusCode ?? 0, body]), reject)
    })
      .on('error', reject)
      .end(message)
  })
}

/** Looks the plugin up for each message, so that a long session carries on when DSH restarts. */
export function pluginExchange(settings: Settings, query: string): Exchange {
  return async (message, signal) => {
    const { homeDir, serverToken } = settings.current
    const running = await findRunning(homeDir)
    if (!running) throw notRunning(homeDir)
    const token = running.token ?? serverToken
    const [status, body] = await post(`${running.url}?${query}`, token, message, signal).catch(error => {
      const why = `${running.url}, ${signal?.aborted ? 'timeout' : error.code}`
      throw new Stop(`DSH 没有回应（${why}）。请重启 dsh web。`, `DSH did not answer (${why}). Restart dsh web.`)
    })
    if (status === 202 || ((status === 200 || status === 400) && body.startsWith('{"jsonrpc"'))) return body
    if (status === 413) throw new Stop('请求超过了 4 MiB 的上限。', 'The request is over the 4 MiB limit.')
    throw new Stop(
      `插件拒绝了请求（HTTP ${status}）。请在 DSH 的 设置 → 小智接入 里查看 serverToken 和 serverPath。`,
      `The plugin refused the request (HTTP ${status}). Check serverToken and serverPath on its settings page in DSH.`,
    )
  }
}

export async function ask<T>(exchange: Exchange, method: string, params = {}, signal?: AbortSignal): Promise<T> {
  const { result, error } = JSON.parse(
    await exchange(JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }), signal),
  )
  if (error) throw new Error(error.message)
  return result
}

export function pluginStatus(settings: Settings): Promise<PluginStatus> {
  return ask(pluginExchange(settings, 'as=cli'), 'dsh-xiaozhi/status', {}, AbortSignal.timeout(STATUS_WITHIN_MS))
}
