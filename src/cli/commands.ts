import type { Text } from '../core/text.ts'

export const OPTIONS = {
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
  json: { type: 'boolean' },
  home: { type: 'string' },
  config: { type: 'string', short: 'c' },
  raw: { type: 'boolean' },
  voice: { type: 'boolean' },
  name: { type: 'string' },
  url: { type: 'string' },
  access: { type: 'string' },
  servers: { type: 'string' },
  workspaces: { type: 'string' },
  pause: { type: 'boolean' },
  resume: { type: 'boolean' },
  'dry-run': { type: 'boolean' },
  all: { type: 'boolean' },
  endpoint: { type: 'string' },
  stdio: { type: 'boolean' },
  port: { type: 'string' },
  host: { type: 'string' },
  'metrics-port': { type: 'string' },
  'log-level': { type: 'string' },
} as const

export type Option = keyof typeof OPTIONS
export type Options = { readonly [K in Option]?: (typeof OPTIONS)[K]['type'] extends 'string' ? string : boolean }

/** Resolves with the exit code. */
export type Action = (args: readonly string[], options: Options) => Promise<number>

export interface Command {
  /** Its lines in the help: what to type, and what that does. */
  readonly usage: readonly (readonly [string, Text])[]
  readonly options: readonly Option[]
  readonly args: readonly [least: number, most: number]
  readonly load: () => Promise<Action>
}

const line = (usage: string, zh: string, en: string) => [usage, { zh, en }] as const

export const COMMANDS: Readonly<Record<string, Command>> = {
  status: {
    usage: [line('status', '插件、各设备和各 MCP 服务的状态', 'The state of the plugin, each device and each server')],
    options: ['json', 'home'],
    args: [0, 0],
    load: async () => (await import('./status.ts')).status,
  },
  doctor: {
    usage: [
      line(
        'doctor',
        '检查配置、DSH、设备和服务，并说明怎么修',
        'Check config, DSH, devices and servers; say what to fix',
      ),
    ],
    options: ['json', 'home', 'config'],
    args: [0, 0],
    load: async () => (await import('./doctor.ts')).doctor,
  },
  tools: {
    usage: [line('tools', '列出工具', 'List the tools')],
    options: ['json', 'raw', 'home', 'config'],
    args: [0, 0],
    load: async () => (await import('./tools.ts')).tools,
  },
  call: {
    usage: [
      line(
        'call NAME [JSON]',
        '调用工具；JSON 写 - 则从标准输入读取',
        'Call a tool; with - for JSON, read it from standard input',
      ),
    ],
    options: ['json', 'raw', 'home', 'config'],
    args: [1, 2],
    load: async () => (await import('./tools.ts')).call,
  },
  endpoint: {
    usage: [
      line('endpoint list', '列出设备', 'List the devices'),
      line(
        'endpoint add URL',
        '添加设备；URL 写 - 则从标准输入读取',
        'Add a device; with - for URL, read it from standard input',
      ),
      line('endpoint remove DEVICE', '按编号、名称或地址移除设备', 'Remove a device by id, name or address'),
      line('endpoint set DEVICE OPTION...', '修改一台设备', 'Change one device'),
      line('endpoint set URL...', '只保留这些地址的设备', 'Make these addresses the only devices'),
    ],
    options: ['name', 'url', 'access', 'servers', 'workspaces', 'pause', 'resume', 'json', 'home'],
    args: [1, Number.POSITIVE_INFINITY],
    load: async () => (await import('./endpoint.ts')).endpoint,
  },
  import: {
    usage: [
      line(
        'import FILE',
        '导入 xiaozhi.config.json 或 mcp_config.json',
        'Import an xiaozhi.config.json or mcp_config.json',
      ),
    ],
    options: ['dry-run', 'json', 'home'],
    args: [1, 1],
    load: async () => (await import('./import.ts')).importFile,
  },
  stdio: {
    usage: [
      line(
        'stdio',
        '把运行中的插件作为 MCP 服务提供给编辑器',
        'Serve the running plugin to an editor as an MCP server',
      ),
    ],
    options: ['voice', 'home'],
    args: [0, 0],
    load: async () => (await import('./stdio.ts')).stdio,
  },
  init: {
    usage: [line('init [DIR]', '生成入门配置和一个示例服务', 'Write a starter config and an example server')],
    options: ['endpoint'],
    args: [0, 1],
    load: async () => (await import('./init.ts')).init,
  },
  run: {
    usage: [
      line('run [NAME]', '不用 DSH，直接按配置文件桥接 MCP 服务', 'Bridge the servers of a config file, with no DSH'),
    ],
    options: ['all', 'config', 'endpoint', 'stdio', 'voice', 'port', 'host', 'metrics-port', 'log-level'],
    args: [0, 1],
    load: async () => (await import('./run.ts')).run,
  },
}

export const OPTION_HELP: Readonly<Record<Option, readonly [string, Text]>> = {
  help: line(
    '-h, --help',
    '显示帮助；写在命令后面则显示它的选项',
    "Show this help, or after a command that command's options",
  ),
  version: line('-v, --version', '显示版本', 'Show the version'),
  json: line('--json', '输出 JSON', 'Print JSON'),
  home: line('--home DIR', 'settings.json 所在的目录', 'The folder that holds settings.json'),
  config: line(
    '-c, --config FILE',
    '使用这个 xiaozhi.config.json 或 mcp_config.json',
    'Use this xiaozhi.config.json or mcp_config.json',
  ),
  raw: line('--raw', '按编辑器看到的样子，不为音箱处理', 'As an editor gets it, not shaped for a speaker'),
  voice: line('--voice', '标准输出上的结果按音箱的方式处理', 'Shape results on standard output for a speaker'),
  name: line('--name NAME', '设备名称', "The device's name"),
  url: line('--url URL', '新的接入点地址', 'Its new address'),
  access: line('--access LEVEL', 'read、write 或 approve', 'read, write or approve'),
  servers: line('--servers A,B', '它能用的 MCP 服务，或 all、none', 'The servers that it gets, or all, or none'),
  workspaces: line(
    '--workspaces A,B',
    '它能用的工作区编号，或 all、none',
    'Ids of the workspaces that it reaches, or all, or none',
  ),
  pause: line('--pause', '暂停这台设备', 'Pause the device'),
  resume: line('--resume', '恢复这台设备', 'Resume the device'),
  'dry-run': line('--dry-run', '只报告，不保存', 'Report, and save nothing'),
  all: line('--all', '运行所有未停用的服务（默认）', 'Run every server that is not disabled (the default)'),
  endpoint: line('--endpoint URL', '使用这个接入点', 'Use this access point'),
  stdio: line('--stdio', '同时在标准输入输出上提供这些工具', 'Also serve the tools on standard input and output'),
  port: line(
    '--port PORT',
    '同时在这个端口提供这些工具；令牌取自 DSH_XIAOZHI_TOKEN，否则自动生成',
    'Also serve them on a port; the token is DSH_XIAOZHI_TOKEN, or else generated',
  ),
  host: line('--host ADDRESS', '--port 监听的地址，默认 127.0.0.1', 'Where --port listens; 127.0.0.1 by default'),
  'metrics-port': line(
    '--metrics-port PORT',
    '在 127.0.0.1 提供 /health 和 /metrics',
    'Serve /health and /metrics on 127.0.0.1',
  ),
  'log-level': line(
    '--log-level LEVEL',
    'debug（含每次调用）、info、warning 或 error',
    'debug (with every call), info, warning or error',
  ),
}
