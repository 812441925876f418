import { existsSync } from 'node:fs'
import { extname, parse, resolve } from 'node:path'
import { parseAddress } from '../config/index.ts'
import { isRecord } from '../core/values.ts'
import type { Options } from './commands.ts'
import { type ConfigFile, findConfig, readConfigFile, readDotenv } from './config-file.ts'
import { Stop, UsageError } from './terminal.ts'

const PYTHON = process.platform === 'win32' ? 'python' : 'python3'
const INTERPRETERS = new Map([
  ['.py', PYTHON],
  ...['.js', '.mjs', '.cjs'].map(kind => [kind, process.execPath] as const),
])

/** mcp_pipe also takes the path of a script in place of a config. */
function scriptAsFile(path: string, dotenv: Record<string, string>): ConfigFile | undefined {
  const command = INTERPRETERS.get(extname(path))
  if (!command || !existsSync(path)) return undefined
  const mcpServers = { [parse(path).name]: { command, args: [resolve(path)] } }
  return { name: resolve(path), content: { mcpServers }, dotenv, env: process.env, baseDir: resolve() }
}

/** What `run` was asked to run: the config file, cut down to one server and one access point if those were named. */
export async function sourceOf(name: string | undefined, options: Options): Promise<ConfigFile> {
  if (name !== undefined && options.all)
    throw new UsageError('服务名和 --all 只能选一个。', 'Give either a name or --all.')
  const dotenv = await readDotenv('.')
  const script = name === undefined || options.config ? undefined : scriptAsFile(name, dotenv)
  const path = options.config ?? findConfig({ ...dotenv, ...process.env })
  const file = script ?? (path === undefined ? undefined : await readConfigFile(path, dotenv))
  if (!file) {
    throw new Stop(
      '没有找到 xiaozhi.config.json 或 mcp_config.json。请用 --config 指定，或者用 init 生成一个。',
      'No xiaozhi.config.json or mcp_config.json was found. Name one with --config, or make one with init.',
    )
  }
  if (!isRecord(file.content.mcpServers)) return file

  let servers = Object.entries(file.content.mcpServers)
  if (name !== undefined && !script) {
    const names = servers.map(([key]) => key).join(', ')
    servers = servers.filter(([key]) => key === name)
    if (servers.length === 0) {
      throw new Stop(
        `${file.name} 里没有服务 ${name}。现有的服务：${names}。`,
        `${file.name} has no server ${name}. It has ${names}.`,
      )
    }
  }
  if (options.endpoint !== undefined) {
    const address = parseAddress(options.endpoint)
    if (!address.ok) throw new Stop(address.text.zh, address.text.en)
    servers = servers.map(([key, server]) => [key, isRecord(server) ? { ...server, endpoint: address.url } : server])
  }
  const replaced = options.endpoint !== undefined && 'mcpEndpoint' in file.content && { mcpEndpoint: '' }
  return { ...file, content: { ...file.content, ...replaced, mcpServers: Object.fromEntries(servers) } }
}
