import type { Group } from '../core/gate.ts'
import { type Text, text } from '../core/text.ts'

export const GROUP_LABELS = {
  system: { zh: '系统', en: 'System' },
  workspaces: { zh: '工作区', en: 'Workspaces' },
  sessions: { zh: '会话', en: 'Sessions' },
  conversation: { zh: '对话', en: 'Conversation' },
  files: { zh: '文件', en: 'Files' },
  models: { zh: '模型', en: 'Models' },
  settings: { zh: '设置', en: 'Settings' },
  docs: { zh: '文档', en: 'Docs' },
} as const satisfies Record<Group, Text>

export const GROUPS = Object.keys(GROUP_LABELS) as readonly Group[]

export const MAX_DEVICES = 200
export const MAX_SERVERS = 64
export const MAX_CHANNELS = 32

/** The JSON Schema keywords that the keys use, and our own. */
export interface Shape {
  readonly type: 'boolean' | 'integer' | 'number' | 'string' | 'array' | 'object'
  readonly default?: unknown
  readonly enum?: readonly string[]
  readonly minimum?: number
  readonly maximum?: number
  readonly items?: Shape
  readonly properties?: Readonly<Record<string, Shape>>
  readonly additionalProperties?: Shape
  /** The name of each value of `enum`. */
  readonly labels?: Readonly<Record<string, Text>>
  /** What a mistake settles to, where falling back on the layer below could grant more than was meant. */
  readonly closed?: unknown
  /** A check beyond the type; see rules.ts. */
  readonly rule?: 'route' | 'file' | 'token' | 'pin' | 'template' | 'headers' | 'env' | 'transport'
  /** Which part is masked: see mask.ts. Nothing more is needed for it to be redacted as well. */
  readonly secret?: 'value' | 'pin' | 'url' | 'webhook' | 'args' | 'text'
  readonly label?: Text
  readonly help?: Text
  readonly section?: Section
}

/** `devices`, `groups` and `servers` have editors of their own; `advanced` is folded away. */
export type Section = 'devices' | 'basic' | 'notices' | 'groups' | 'servers' | 'advanced'

export const STRING = { type: 'string' } as const
const STRINGS = { type: 'array', items: STRING } as const
export const SECRET = { type: 'string', secret: 'value' } as const
export const HEADERS = { type: 'object', additionalProperties: SECRET, rule: 'headers', default: {} } as const
export const ACCESS = {
  type: 'string',
  enum: ['read', 'write', 'approve'],
  labels: { read: text('只读', 'Read'), write: text('可写', 'Write'), approve: text('可批准', 'Approve') },
  default: 'write',
  closed: 'read',
} as const

export const LANGUAGE = {
  type: 'string',
  enum: ['zh', 'en'],
  labels: { zh: text('中文', 'Chinese'), en: text('英文', 'English') },
} as const

const ID = {
  ...STRING,
  label: text('编号', 'Id'),
  help: text('固定的编号，不填则由地址生成。', 'Its lasting name. Made from the address when absent.'),
} as const

export const DEVICE = {
  type: 'object',
  properties: {
    id: ID,
    name: {
      ...STRING,
      default: '',
      label: text('名称', 'Name'),
      help: text('显示在设置页和日志里。', 'Shown on the page and in the log.'),
    },
    url: {
      ...STRING,
      default: '',
      secret: 'url',
      label: text('接入点地址', 'Access point address'),
      help: text('以 wss:// 或 ws:// 开头，带 token。', 'Starts with wss:// or ws:// and carries the token.'),
    },
    headers: {
      ...HEADERS,
      label: text('请求头', 'Headers'),
      help: text(
        '只发给这台设备，覆盖同名的全局请求头。',
        'Sent for this device, over global headers of the same name.',
      ),
    },
    access: {
      ...ACCESS,
      label: text('权限', 'Access'),
      help: text(
        '可写能下达任务；可批准还能批准需要授权的操作。',
        'Write can give tasks. Approve can also grant what DSH asks permission for.',
      ),
    },
    language: {
      ...LANGUAGE,
      label: text('语言', 'Language'),
      help: text(
        '这台设备的回复用哪种语言。不填则跟随全局设置。',
        "The language of this device's replies. Absent means the general one.",
      ),
    },
    disabled: {
      type: 'boolean',
      default: false,
      closed: true,
      label: text('暂停', 'Paused'),
      help: text('暂停后不连接这台设备。', 'A paused device is not dialled.'),
    },
    workspaces: {
      ...STRINGS,
      closed: [],
      label: text('工作区', 'Workspaces'),
      help: text(
        '这台设备能用的工作区编号。不填是全部，空列表是一个都不给。',
        'Ids of the workspaces that it may reach. Absent means all, an empty list none.',
      ),
    },
    servers: {
      ...STRINGS,
      closed: [],
      label: text('MCP 服务', 'MCP servers'),
      help: text(
        '这台设备能用的 MCP 服务。不填是全部（限定了工作区时则不给），空列表是一个都不给。',
        'Names of the MCP servers that it gets. Absent means all, or none if it lists workspaces; an empty list none.',
      ),
    },
  },
} as const satisfies Shape

export const SERVER = {
  type: 'object',
  properties: {
    type: {
      type: 'string',
      enum: ['stdio', 'sse', 'http'],
      rule: 'transport',
      label: text('连接方式', 'Transport'),
      help: text(
        '有 command 就是 stdio。不填时，以 /sse 结尾的地址是 sse，其余是 http。',
        'A command means stdio. When absent, an address that ends in /sse means sse and any other http.',
      ),
    },
    command: {
      ...STRING,
      rule: 'file',
      secret: 'text',
      label: text('命令', 'Command'),
      help: text('要启动的程序。', 'The program to start.'),
    },
    args: {
      ...STRINGS,
      default: [],
      secret: 'args',
      label: text('参数', 'Arguments'),
      help: text('原样传给程序，不经过 shell。', 'Passed as they are, with no shell.'),
    },
    env: {
      type: 'object',
      additionalProperties: SECRET,
      rule: 'env',
      default: {},
      label: text('环境变量', 'Environment'),
      help: text('额外交给程序的环境变量。', 'Variables added for the program.'),
    },
    cwd: {
      ...STRING,
      rule: 'file',
      label: text('工作目录', 'Directory'),
      help: text('程序的工作目录。', 'Where the program runs.'),
    },
    url: {
      ...STRING,
      secret: 'url',
      label: text('地址', 'Address'),
      help: text('远程服务的 http:// 或 https:// 地址。', 'The http:// or https:// address of a remote server.'),
    },
    headers: {
      ...HEADERS,
      label: text('请求头', 'Headers'),
      help: text('随每个请求发送。', 'Sent with each request.'),
    },
    disabled: {
      type: 'boolean',
      default: false,
      closed: true,
      label: text('停用', 'Disabled'),
      help: text('停用的服务不会启动。', 'A disabled server is not started.'),
    },
    timeout: {
      type: 'number',
      minimum: 0.1,
      maximum: 86_400,
      label: text('连接超时（秒）', 'Timeout (s)'),
      help: text('等待连接的秒数。', 'Seconds to wait for a connection.'),
    },
    sse_read_timeout: {
      type: 'number',
      minimum: 0.1,
      maximum: 86_400,
      label: text('读取超时（秒）', 'Read timeout (s)'),
      help: text('等待服务响应的秒数。', 'Seconds to wait for the server to send something.'),
    },
    tools: {
      type: 'object',
      properties: { allow: { ...STRINGS, default: [] }, deny: { ...STRINGS, default: [] } },
      default: { allow: [], deny: [] },
      label: text('工具筛选', 'Tool filter'),
      help: text(
        'allow 和 deny 是工具名列表。allow 为空表示全部，deny 优先。',
        'allow and deny list exact tool names. An empty allow permits all, and deny wins.',
      ),
    },
  },
} as const satisfies Shape

export const CHANNEL = {
  type: 'object',
  properties: {
    id: ID,
    type: {
      type: 'string',
      enum: ['ntfy', 'bark', 'feishu', 'dingtalk', 'wecom', 'serverchan', 'webhook'],
      labels: {
        ntfy: text('ntfy', 'ntfy'),
        bark: text('Bark', 'Bark'),
        feishu: text('飞书', 'Feishu'),
        dingtalk: text('钉钉', 'DingTalk'),
        wecom: text('企业微信', 'WeCom'),
        serverchan: text('Server酱', 'ServerChan'),
        webhook: text('Webhook', 'Webhook'),
      },
      label: text('服务', 'Service'),
      help: text('不填则根据地址判断。', 'Told from the address when absent.'),
    },
    url: {
      ...STRING,
      default: '',
      secret: 'webhook',
      label: text('地址', 'Address'),
      help: text('通知发到这个 http:// 或 https:// 地址。', 'The http:// or https:// address that notices go to.'),
    },
    secret: {
      ...SECRET,
      rule: 'token',
      default: '',
      label: text('密钥', 'Secret'),
      help: text('服务要求的签名密钥或访问令牌。', 'The signing secret or access token, if the service asks for one.'),
    },
    headers: {
      ...HEADERS,
      label: text('请求头', 'Headers'),
      help: text('随每条通知发送。', 'Sent with each notice.'),
    },
    on: {
      type: 'array',
      items: {
        type: 'string',
        enum: ['finished', 'failed', 'question', 'approval'],
        labels: {
          finished: text('完成', 'Finished'),
          failed: text('失败', 'Failed'),
          question: text('提问', 'Question'),
          approval: text('等待批准', 'Approval'),
        },
      },
      default: ['finished', 'failed', 'question', 'approval'],
      label: text('何时通知', 'Events'),
      help: text('发生哪些事时发通知。', 'The events that send a notice.'),
    },
    browser: {
      type: 'boolean',
      default: false,
      label: text('也通知网页里发起的任务', 'Also tasks from the keyboard'),
      help: text(
        '在 DSH 网页里发起、运行超过一分钟的任务。',
        "Those started in DSH's page that ran for over a minute.",
      ),
    },
    gist: {
      type: 'boolean',
      default: true,
      label: text('带上要点', 'Include the gist'),
      help: text('关闭后只发标题。', 'Off sends titles only.'),
    },
    body: {
      ...STRING,
      rule: 'template',
      secret: 'text',
      label: text('请求体模板', 'Body template'),
      help: text('webhook 用它代替默认的 JSON。', 'What a webhook posts in place of the default JSON.'),
    },
  },
} as const satisfies Shape
