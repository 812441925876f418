import { isDeepStrictEqual } from 'node:util'
import { type Config, type Env, MAX_SERVERS, parseJsonc, settle } from '../config/index.ts'
import type { Text } from '../core/text.ts'
import { isRecord } from '../core/values.ts'
import { planDevices } from './import-devices.ts'
import { readServers, serversIn } from './import-servers.ts'
import type { Fields, ImportPlan, ImportSource, Report, Skipped } from './import-types.ts'

export type { ImportPlan, ImportSource }

const READ = /^(\$.*|\/\/.*|_.*|mcpServers|servers|mcpEndpoint|mcpServerConfig|modelscope|connection)$/
const COZE: Text = { zh: '不支持扣子（Coze）工作流', en: 'Coze workflows are not supported' }
const VOICE: Text = { zh: '这里没有内置语音服务', en: 'there is no built-in voice server' }
const WHY_NOT = new Map<string, Text>([
  ['customMCP', COZE],
  ['platforms', COZE],
  ['asr', VOICE],
  ['tts', VOICE],
  ['llm', VOICE],
  ['webUI', { zh: '设置页在 DSH 里', en: "the settings page is part of DSH's" }],
  ['toolCallLog', { zh: '调用记录在设置页的日志里', en: 'calls are in the log on the settings page' }],
])
const TIMES = new Map<string, 'heartbeatMs' | 'reconnectMinMs'>([
  ['heartbeatInterval', 'heartbeatMs'],
  ['reconnectInterval', 'reconnectMinMs'],
])

function fieldsOf({ content, name = 'JSON' }: ImportSource): Fields {
  if (typeof content !== 'string') return content
  // A snippet is often copied with its Markdown fence, or without its outer braces. No line moves.
  const text = content.replace(/^[ \t]*```\w*[ \t]*$/gm, '')
  return parseJsonc(text.trimStart().startsWith('"') ? `{${text}\n}` : text, name)
}

function planKeys(fields: Fields, dotenv: Env, current: Config, report: Report): Fields {
  const patch: Fields = {}
  const defaults = settle({}).config
  const taken = (key: string) =>
    report.skip(`${key}：已经设置过，保留现有的值。`, `${key}: you have set it already, and that value is kept.`)

  for (const [key, value] of Object.entries(isRecord(fields.connection) ? fields.connection : {})) {
    const ours = TIMES.get(key)
    const wanted = ours && settle({ file: { [ours]: value } })
    if (!ours || !wanted) {
      report.skip(
        `connection.${key}：不需要，断线后总会自动重连。`,
        `connection.${key}: not needed; a lost link is always redialled.`,
      )
    } else if (wanted.problems.length > 0) {
      report.reject(`connection.${key}：必须是毫秒数。`, `connection.${key}: it must be a number of milliseconds.`)
    } else if (wanted.config[ours] !== current[ours]) {
      if (current[ours] !== defaults[ours]) taken(ours)
      else patch[ours] = wanted.config[ours]
    }
  }
  for (const [key, value] of Object.entries(patch)) report.add(`${key} = ${value}`, `${key} = ${value}`)

  const keys = [isRecord(fields.modelscope) && fields.modelscope.apiKey, dotenv.MODELSCOPE_API_TOKEN]
  // The templates hold words in angle brackets or in Chinese here.
  const apiKey = keys.map(key => (typeof key === 'string' ? key.trim() : '')).find(key => /^[\w.+/=-]+$/.test(key))
  if (apiKey && !current.modelscope.apiKey) {
    patch.modelscope = { apiKey }
    report.add('ModelScope 密钥', 'The ModelScope key')
  } else if (apiKey && apiKey !== current.modelscope.apiKey) taken('modelscope.apiKey')
  return patch
}

/**
 * What an xiaozhi.config.json, an mcp_config.json or an `mcpServers` snippet would add to `current`. It replaces
 * nothing, so a second import is empty. Throws a `ConfigError` that names the line of a broken text.
 *
 * For saved settings pass `settings.masked()` as `written`: the patch repeats its entries as the owner wrote them.
 */
export function planImport(source: ImportSource, current: Config, written: Config = current): ImportPlan {
  const added: Text[] = []
  const skipped: Skipped[] = []
  const report: Report = {
    add: (zh, en) => added.push({ zh, en }),
    skip: (zh, en) => skipped.push({ zh, en }),
    reject: (zh, en) => skipped.push({ zh, en, mistake: true }),
  }
  const fields = fieldsOf(source)
  const { dotenv = {}, env = {} } = source
  const patch: Fields = {}

  const found = serversIn(fields, report)
  const fresh: [string, unknown][] = []
  const servers = readServers(found, fields, source, report).filter(({ name, server }) => {
    const old = Object.hasOwn(current.mcpServers, name) ? current.mcpServers[name] : undefined
    const same = isDeepStrictEqual([old?.command, old?.args, old?.url], [server.command, server.args, server.url])
    if (same) report.skip(`服务 ${name}：已经有了。`, `Server ${name}: it is already there.`)
    else if (old) {
      report.skip(
        `服务 ${name}：已有另一个同名的服务，保留现有的。改名后可以再导入。`,
        `Server ${name}: a different server has that name, and is kept. Rename one and import again.`,
      )
    } else if (Object.keys(current.mcpServers).length + fresh.length >= MAX_SERVERS) {
      report.skip(`服务 ${name}：最多 ${MAX_SERVERS} 个服务。`, `Server ${name}: the limit is ${MAX_SERVERS} servers.`)
    } else {
      const kind = server.disabled ? { zh: '，已停用', en: ', disabled' } : { zh: '', en: '' }
      report.add(`服务 ${name}（${server.type}${kind.zh}）`, `Server ${name} (${server.type}${kind.en})`)
      return fresh.push([name, server])
    }
    return same
  })
  if (fresh.length > 0) patch.mcpServers = { ...written.mcpServers, ...Object.fromEntries(fresh) }

  const isNew = (name: string) => fresh.some(([other]) => other === name)
  const listed = fields.mcpEndpoint
  const endpoints = planDevices({ listed, servers, isNew, env: { ...dotenv, ...env }, current, written }, report)
  if (endpoints) patch.endpoints = endpoints
  Object.assign(patch, planKeys(fields, dotenv, current, report))

  for (const key of Object.keys(fields).filter(key => !READ.test(key) && found !== fields)) {
    const { zh, en } = WHY_NOT.get(key) ?? { zh: '这里没有对应的设置', en: 'there is no such setting here' }
    report.skip(`${key}：${zh}。`, `${key}: ${en}.`)
  }
  return { patch, added, skipped }
}
