import { isAbsolute, resolve } from 'node:path'
import { ON_SWITCH, SERVER_FIELDS, type ServerConfig, settle } from '../config/index.ts'
import { coerce } from '../core/coerce.ts'
import { isRecord } from '../core/values.ts'
import type { Fields, ImportSource, Report } from './import-types.ts'

export interface FoundServer {
  readonly name: string
  readonly server: ServerConfig
  /** Its own access point, as the file gives it. */
  readonly endpoint: unknown
}

const KNOWN = new Set<string>([
  ...SERVER_FIELDS.map(({ key }) => key),
  'transportType',
  'endpoint',
  'name',
  'description',
])
/** Variables that were meant for the bridge. A server has no business with an access point's token. */
const BRIDGE_VARIABLE = /^(MCP_ENDPOINT|MCP_CONFIG$|XIAOZHI_CONFIG_DIR$|DSH_XIAOZHI_)/i

const isServer = (value: unknown) => isRecord(value) && ('command' in value || 'url' in value)
const isOff = (flag: unknown) => flag !== undefined && flag !== null && coerce({ type: 'boolean' }, flag) !== true
const isRelative = (word: string) => !isAbsolute(word) && /^\.\.?[/\\]|^[^-@~:][^:]*\.(py|[cm]?js|ts)$/.test(word)

/** Under `mcpServers`, under VS Code's `servers`, or with no wrapper at all. */
export function serversIn(fields: Fields, report: Report): Fields {
  const values = Object.values(fields)
  const servers = fields.mcpServers ?? fields.servers ?? (values.length > 0 && values.every(isServer) && fields)
  if (isRecord(servers)) return servers
  if (servers || !fields.mcpEndpoint) {
    report.reject(
      '没有找到服务。它们应该写成 { "mcpServers": { "名字": { "command": … } } }。',
      'No servers were found. They are written as { "mcpServers": { "name": { "command": … } } }.',
    )
  }
  return {}
}

/** The tools that xiaozhi-client's `mcpServerConfig` switches off. */
function switchedOff({ mcpServerConfig }: Fields, name: string): string[] {
  const entry = isRecord(mcpServerConfig) ? mcpServerConfig[name] : undefined
  const tools = Object.entries(isRecord(entry) && isRecord(entry.tools) ? entry.tools : {})
  return tools.filter(([, tool]) => isRecord(tool) && isOff(tool.enable ?? tool.enabled)).map(([tool]) => tool)
}

/** Each usable server, with what its old bridge gave it implicitly written out. */
export function readServers(found: Fields, fields: Fields, source: ImportSource, report: Report): FoundServer[] {
  // The Python bridges hand their whole .env to each server. xiaozhi-client hands over none of it.
  const dotenv = 'mcpEndpoint' in fields ? [] : Object.entries(source.dotenv ?? {})
  const shared = Object.fromEntries(dotenv.filter(([name]) => /^\w+$/.test(name) && !BRIDGE_VARIABLE.test(name)))

  return Object.entries(found).flatMap(([name, raw]) => {
    const ours = isRecord(raw) ? Object.fromEntries(Object.entries(raw).filter(([key]) => !ON_SWITCH.test(key))) : raw
    const { written, mistakes } = settle({ file: { mcpServers: { [name]: ours } } })
    const [read] = Object.values(written.mcpServers)
    if (mistakes[0] || !read || !isRecord(raw)) {
      const { zh = '', en = '' } = mistakes[0]?.text ?? {}
      report.reject(`服务 ${name}：${zh}`, `Server ${name}: ${en}`)
      return []
    }
    const deny = [...new Set([...read.tools.deny, ...switchedOff(fields, name)])]
    const disabled = read.disabled || isOff(raw.enabled) || isOff(raw.isActive)
    let server: ServerConfig = { ...read, disabled, tools: { ...read.tools, deny } }
    const unused = Object.keys(raw).filter(key => !KNOWN.has(key) && !ON_SWITCH.test(key))
    if (server.type === 'stdio') {
      // The other programs apply these to addresses only. Here a few seconds would cut a first npx download short.
      const { timeout, sse_read_timeout, ...rest } = server
      unused.push(...(timeout ? ['timeout'] : []), ...(sse_read_timeout ? ['sse_read_timeout'] : []))
      const cwd = source.baseDir && resolve(source.baseDir, rest.cwd ?? '')
      server = { ...rest, env: { ...shared, ...rest.env }, ...(cwd && { cwd }) }
      if (!server.cwd && [server.command, ...server.args].some(isRelative)) {
        report.skip(
          `服务 ${name} 的目录：它用了相对路径，而粘贴的配置不带目录。请给它填上工作目录（cwd）。`,
          `The folder of server ${name}: it uses a relative path, and pasted text has no folder. Set its working directory (cwd).`,
        )
      }
    }
    if (unused.length > 0) {
      const keys = unused.join(', ')
      report.skip(`服务 ${name} 的 ${keys}：这里用不到。`, `${keys} of server ${name}: not used here.`)
    }
    return [{ name, server, endpoint: raw.endpoint }]
  })
}
