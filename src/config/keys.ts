import { text } from '../core/text.ts'
import {
  ACCESS,
  DEVICE,
  GROUP_LABELS,
  GROUPS,
  HEADERS,
  LANGUAGE,
  SECRET,
  SERVER,
  type Shape,
  STRING,
} from './schema.ts'

const flag = (value: boolean) => ({ type: 'boolean', default: value }) as const
const integer = (value: number, minimum: number, maximum: number) =>
  ({ type: 'integer', default: value, minimum, maximum }) as const
const TOKEN = { ...SECRET, rule: 'token', default: '' } as const

/** Every key, in the order of the form and of the manual. */
export const KEYS = {
  endpoints: {
    type: 'array',
    items: DEVICE,
    default: [],
    closed: [],
    section: 'devices',
    label: text('设备', 'Devices'),
    help: text('每台设备对应一个小智 MCP 接入点。', 'Each device is one Xiaozhi MCP access point.'),
  },
  endpointUrl: {
    ...STRING,
    secret: 'url',
    default: '',
    closed: '',
    section: 'devices',
    label: text('单个接入点地址', 'Single address'),
    help: text(
      '设备列表为空时，把这个地址当作唯一的设备。',
      'Counts as the only device while the device list is empty.',
    ),
  },
  endpointHeaders: {
    ...HEADERS,
    section: 'devices',
    label: text('全局请求头', 'Global headers'),
    help: text('连接每台设备时都会发送。', 'Sent when any device is dialled.'),
  },
  enabled: {
    ...flag(true),
    closed: false,
    section: 'basic',
    label: text('启用', 'Enabled'),
    help: text(
      '关闭后设备、MCP 和 REST 都不可用，设置页仍可使用。',
      'Off closes devices, MCP and REST. The settings page still works.',
    ),
  },
  language: {
    ...LANGUAGE,
    default: 'zh',
    section: 'basic',
    label: text('语言', 'Language'),
    help: text(
      '回复、工具说明、通知和 REST 错误用哪种语言。',
      'The language of replies, tool descriptions, notices and REST errors.',
    ),
  },
  approvalPin: {
    ...SECRET,
    default: '',
    closed: '',
    section: 'basic',
    label: text('批准口令', 'Approval PIN'),
    help: text(
      '4 到 8 位数字。音箱要说出它才能批准操作；不填则音箱不能批准。',
      '4 to 8 digits, which a person says to grant an approval. With none, no speaker can grant.',
    ),
  },
  mode: {
    type: 'string',
    enum: ['endpoint', 'server'],
    labels: {
      endpoint: text('连接接入点', 'Dial access points'),
      server: text('只接受连入', 'Only accept connections'),
    },
    default: 'endpoint',
    closed: 'server',
    section: 'basic',
    label: text('连接方式', 'Mode'),
    help: text(
      '是否主动连接设备。两种方式都接受带令牌的 MCP 连接。',
      'Whether devices are dialled. Both modes accept MCP connections that hold the token.',
    ),
  },
  toolMode: {
    type: 'string',
    enum: ['grouped', 'flat'],
    labels: { grouped: text('分组（16 个）', 'Grouped (16)'), flat: text('平铺（35 个）', 'Flat (35)') },
    default: 'grouped',
    section: 'basic',
    label: text('工具形式', 'Tool mode'),
    help: text(
      '分组适合语音；平铺是每项能力一个工具。',
      'Grouped suits speech. Flat gives one tool for each capability.',
    ),
  },
  allowWriteTools: {
    ...flag(true),
    closed: false,
    section: 'basic',
    label: text('允许写操作', 'Allow writes'),
    help: text('关闭后所有调用方都只能查看。', 'Off leaves every caller able only to read.'),
  },
  defaultCwd: {
    ...STRING,
    default: '',
    closed: '',
    section: 'basic',
    label: text('默认目录', 'Default directory'),
    help: text('没有指定工作区时，新会话在这里开始。', 'Where a new session starts when no workspace is named.'),
  },
  maxVoiceChars: {
    ...integer(700, 120, 4000),
    section: 'basic',
    label: text('每次回复的字数', 'Characters per reply'),
    help: text('更长的回复会分页，可以说“继续念”。', 'A longer reply is read in pages.'),
  },
  listLimit: {
    ...integer(10, 1, 50),
    section: 'basic',
    label: text('列表条数', 'Rows per list'),
    help: text('一次最多念出几条。', 'The most rows that are read out at once.'),
  },
  spokenBriefs: {
    ...flag(true),
    section: 'basic',
    label: text('告诉 Agent 有人在听', 'Tell the agent that someone listens'),
    help: text(
      '音箱发起的任务里，请 Agent 先用几句话说结果。',
      "In a speaker's task, asks the agent to open with the outcome in a few sentences.",
    ),
  },
  snapshots: {
    ...flag(true),
    closed: false,
    section: 'basic',
    label: text('保存快照以便撤销', 'Keep snapshots for undo'),
    help: text(
      '音箱发起任务前后，把项目文件存进私有的快照库。',
      "Copies a project's files to a private store before and after a speaker's task.",
    ),
  },
  disabledGroups: {
    type: 'array',
    items: { type: 'string', enum: GROUPS, labels: GROUP_LABELS },
    default: [],
    closed: GROUPS,
    section: 'groups',
    label: text('关闭的功能组', 'Disabled groups'),
    help: text('这些组的工具和 REST 接口都会被拒绝。', 'The tools and REST routes of these groups are refused.'),
  },
  mcpServers: {
    type: 'object',
    additionalProperties: SERVER,
    default: {},
    closed: {},
    section: 'servers',
    label: text('其他 MCP 服务', 'Other MCP servers'),
    help: text('它们的工具会和 DSH 的工具一起提供给设备。', "Their tools are offered beside DSH's own."),
  },
  modelscope: {
    type: 'object',
    properties: { apiKey: TOKEN },
    default: { apiKey: '' },
    section: 'servers',
    label: text('ModelScope 密钥', 'ModelScope key'),
    help: text(
      'apiKey 只发给 ModelScope 的服务。不填则用 MODELSCOPE_API_TOKEN。',
      'Its apiKey is sent to ModelScope hosts only. When empty, MODELSCOPE_API_TOKEN is used.',
    ),
  },
  notifyInPage: {
    type: 'string',
    enum: ['speak', 'silent', 'off'],
    labels: { speak: text('念出来', 'Speak'), silent: text('只弹通知', 'Silent'), off: text('关闭', 'Off') },
    default: 'speak',
    section: 'basic',
    label: text('在 DSH 网页里通知', "Notices in DSH's page"),
    help: text(
      '任务结束或等你时，打开着的 DSH 网页怎么告诉你。',
      'How an open DSH tab tells you that a task has ended or needs you.',
    ),
  },
  replyWithinMs: {
    ...integer(20_000, 1000, 290_000),
    section: 'advanced',
    label: text('最迟回复时间（毫秒）', 'Reply within (ms)'),
    help: text(
      '到时先回复，任务继续运行。小智 30 秒后会放弃等待。',
      'A call is answered by then and its task runs on. Xiaozhi gives up after 30 s.',
    ),
  },
  promptTimeoutMs: {
    ...integer(120_000, 5000, 3_600_000),
    section: 'advanced',
    label: text('等待回答的时间（毫秒）', 'Prompt timeout (ms)'),
    help: text('一条指令最多等 DSH 回答多久。', "The longest that a prompt waits for DSH's answer."),
  },
  serverAccess: {
    ...ACCESS,
    section: 'advanced',
    label: text('连入方的权限', 'Access of incoming callers'),
    help: text(
      '适用于 REST、连入的 MCP 客户端和命令行。',
      'Applies to REST, accepted MCP connections and the command line.',
    ),
  },
  serverToken: {
    ...TOKEN,
    closed: '',
    section: 'advanced',
    label: text('MCP 令牌', 'MCP token'),
    help: text(
      '连入的 MCP 客户端必须带上它。不填则自动生成。',
      'Accepted MCP connections must hold it. Generated when empty.',
    ),
  },
  serverPath: {
    ...STRING,
    rule: 'route',
    default: '/mcp/xiaozhi',
    section: 'advanced',
    label: text('MCP 路径', 'MCP path'),
    help: text('MCP 客户端连入的路径。', 'Where MCP clients connect.'),
  },
  serverPort: {
    ...integer(0, 0, 65_535),
    closed: 0,
    section: 'advanced',
    label: text('MCP 独立端口', 'MCP port'),
    help: text(
      '大于 0 时，在所有网卡的这个端口上只提供 MCP。',
      'Above 0, MCP and nothing else is also served on this port of every interface.',
    ),
  },
  exposeDshApi: {
    ...flag(true),
    closed: false,
    section: 'advanced',
    label: text('提供 REST 接口', 'Serve the REST API'),
    help: text('调用时必须带上 REST 密钥。', 'Callers must hold the REST key.'),
  },
  apiKey: {
    ...TOKEN,
    closed: '',
    section: 'advanced',
    label: text('REST 密钥', 'REST key'),
    help: text('REST 请求必须带上它。不填则自动生成。', 'REST requests must hold it. Generated when empty.'),
  },
  apiPathPrefix: {
    ...STRING,
    rule: 'route',
    default: '/dsh-xiaozhi/api',
    section: 'advanced',
    label: text('REST 路径前缀', 'REST path prefix'),
    help: text('接口位于这个前缀的 /v1 之下。', 'The API lies under /v1 of this prefix.'),
  },
  cors: {
    ...flag(false),
    closed: false,
    section: 'advanced',
    label: text('允许跨域', 'Allow cross-origin requests'),
    help: text('让其他网站的页面也能调用 REST 接口。', 'Lets pages of other sites call the REST API.'),
  },
  maxUploadBytes: {
    ...integer(100 * 2 ** 20, 2 ** 10, 4 * 2 ** 30),
    section: 'advanced',
    label: text('上传大小上限（字节）', 'Upload limit (bytes)'),
    help: text('一次上传最多多大。', 'The largest upload.'),
  },
  heartbeatMs: {
    ...integer(30_000, 5000, 600_000),
    section: 'advanced',
    label: text('心跳间隔（毫秒）', 'Heartbeat (ms)'),
    help: text('每隔多久检查一次连接。', 'How often a link is pinged.'),
  },
  reconnectMinMs: {
    ...integer(1000, 200, 60_000),
    section: 'advanced',
    label: text('最短重连间隔（毫秒）', 'Shortest redial wait (ms)'),
    help: text('连接失败后，等待时间从这里开始增加。', 'The wait after a failed dial grows from here.'),
  },
  reconnectMaxMs: {
    ...integer(30_000, 200, 300_000),
    section: 'advanced',
    label: text('最长重连间隔（毫秒）', 'Longest redial wait (ms)'),
    help: text('等待时间的上限，不会小于最短间隔。', 'Where that wait stops growing. Never below the shortest.'),
  },
  serverName: {
    ...STRING,
    default: 'DSH',
    section: 'advanced',
    label: text('服务名称', 'Server name'),
    help: text('握手时告诉小智的名字。', 'The name given in the MCP handshake.'),
  },
  sendInitializedNotification: {
    ...flag(true),
    section: 'advanced',
    label: text('发送 initialized 通知', 'Send the initialized notification'),
    help: text('握手后发送 notifications/initialized。', 'Sends notifications/initialized after the handshake.'),
  },
  logToolCalls: {
    ...flag(true),
    section: 'advanced',
    label: text('记录工具调用', 'Log tool calls'),
    help: text('关闭后只记录失败的调用。', 'Off logs only the calls that fail.'),
  },
  homeDir: {
    ...STRING,
    default: '',
    section: 'advanced',
    label: text('数据目录', 'Data directory'),
    help: text(
      'settings.json 所在的目录，只能在插件配置行里修改。',
      "Holds settings.json. Only the plugin's row can set it.",
    ),
  },
} as const satisfies Record<string, Shape>

export type Key = keyof typeof KEYS
