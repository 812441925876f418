import { type Text, text } from '../core/text.ts'

/** The close reason that Xiaozhi's broker gives when a second socket uses a token. Its close code is a plain 1000. */
export const BROKER_SAYS_REPLACED = '新连接替换'

/** The log's lines about devices and clients. */
export const linkLog = {
  connected: text('已连上接入点。', 'Connected to the access point.'),
  listed: (count: number) => text(`小智获取了 ${count} 个工具。`, `Xiaozhi listed ${count} tools.`),
  listTooLarge: (kb: number) =>
    text(
      `这台设备的工具列表有 ${kb} KB，可能拖慢小智的模型或被它拒绝。请关掉用不到的工具，或给这台设备限定 servers。`,
      `This device's list of tools takes ${kb} KB, which may slow Xiaozhi's model down or be refused. Switch unused tools off, or limit the device's servers.`,
    ),
  closedForTools: text(
    '工具有变化，重新连接以更新小智的列表。',
    'The tools changed; redialling so that Xiaozhi lists them again.',
  ),
  closedForSettings: text('设置变了，已断开原来的连接。', 'The settings changed, so the link was closed.'),
  closedOnRequest: text('按要求断开，正在重新连接。', 'The link was closed on request, and is redialled.'),
  closedForSilence: text(
    '重连之后小智一直没有发来请求，再重新连接一次。',
    'Xiaozhi has sent nothing since the link came back, so it is dialled once more.',
  ),
  toolsKeepChanging: (seconds: number) =>
    text(
      `工具变化太频繁，${seconds} 秒后再重新连接。在那之前小智用的是旧的列表。`,
      `The tools keep changing, so the next redial is in ${seconds} s. Until then Xiaozhi has the older list.`,
    ),
  clientCame: (remote: string) => text(`客户端 ${remote} 已连接。`, `A client connected from ${remote}.`),
  clientLeft: (remote: string) => text(`客户端 ${remote} 已断开。`, `The client at ${remote} disconnected.`),
  fault: (cause: Text) => text(`处理 MCP 连接时出错：${cause.zh}`, `Serving an MCP connection failed: ${cause.en}`),
}

/** The state of the accepting side. */
export const listening = {
  toolsChanged: text(
    '工具有变化。自建小智服务每次对话只获取一次工具，请结束当前对话后重新唤醒音箱；编辑器请重新连接。',
    'The tools have changed. A self-hosted Xiaozhi server lists them once per conversation, so start a new one. In an editor, reconnect.',
  ),
  off: text(
    '没有在接受连接。请启用小智接入，并检查 serverPort。',
    'No connections are being served. Enable the plugin and check serverPort.',
  ),
  on: (clients: number) =>
    text(`正在监听，已有 ${clients} 个客户端连入。`, `Listening. Clients connected: ${clients}.`),
  pathTaken: (path: string, cause: string) =>
    text(
      `路径 ${path} 已被 DSH 或其他插件占用（${cause}），客户端无法通过 DSH 的端口连入。请换一个 serverPath。`,
      `The path ${path} is taken by DSH or another plugin (${cause}), so clients cannot connect on DSH's port. Choose another serverPath.`,
    ),
  portTaken: (port: number) =>
    text(
      `端口 ${port} 已被其他程序占用，客户端无法从这个端口连入。请释放它或换一个端口。`,
      `Port ${port} is taken by another program, so clients cannot connect on it. Free it or choose another port.`,
    ),
  portUnusable: (port: number, code: string) =>
    text(
      `端口 ${port} 无法监听（${code}），客户端无法从这个端口连入。请换一个端口。`,
      `Port ${port} cannot be opened (${code}), so clients cannot connect on it. Choose another port.`,
    ),
}

/** The steps of a connection test. */
export const linkTest = {
  opened: text('已建立连接。', 'The socket opened.'),
  reused: text('连接本来就通，接入点回应了心跳。', 'The link was open already and answered a ping.'),
  greeted: text('小智已完成 MCP 握手。', 'Xiaozhi completed the MCP handshake.'),
  notGreeted: text(
    '连接正常，小智还没有发起握手。自建服务要等音箱开始对话才会握手，请唤醒音箱。',
    'The link is up, but Xiaozhi has not started a handshake. A self-hosted server does so when a conversation starts: wake the speaker.',
  ),
  listed: (count: number) => text(`小智已获取 ${count} 个工具。`, `Xiaozhi listed ${count} tools.`),
  notListed: text(
    '小智还没有获取工具列表。请唤醒音箱开始对话。',
    'Xiaozhi has not listed the tools yet. Wake the speaker.',
  ),
  unsaved: text(
    '小智请求了工具列表。保存这台设备后才会提供工具。',
    'Xiaozhi asked for the tools. It gets them once this device is saved.',
  ),
  busy: text(
    '上一个连接还在处理调用，或者设置刚刚变了，没有测试完。请稍后再试。',
    'The previous link is still answering calls, or the settings just changed, so the test did not finish. Try again shortly.',
  ),
  off: text(
    '这台设备没有在连接：它已暂停，或者小智接入已停用或处于 server 模式。请在接入配置里恢复。',
    'This device is not dialled: it is paused, or the plugin is off or in server mode. Change that in the settings.',
  ),
  none: text('没有可测试的设备。请先添加或恢复一台设备。', 'There is no device to test. Add or resume one first.'),
  summary: (good: number, all: number) =>
    text(`${all} 台设备中有 ${good} 台连接正常。`, `${good} of ${all} devices are reachable.`),
}

/** What an MCP client is told when its message was not carried out. */
export const rpc = {
  notJson: text('这条消息不是 JSON。', 'Parse error: the message is not JSON.'),
  notObject: text('请发送一个 JSON 对象，不支持批量请求。', 'Invalid request: send one JSON object, not a batch.'),
  badMethod: text('method 必须是字符串。', 'Invalid request: method must be a string.'),
  badId: text('id 必须是字符串或数字。', 'Invalid request: id must be a string or a number.'),
  noSuchMethod: text('没有这个方法（Method not found）。', 'Method not found.'),
  noToolName: text('name 必须是工具的名字。', 'Invalid params: name must be the name of a tool.'),
  metaMissing: (key: string) => text(`_meta 里缺少 ${key}。`, `Invalid params: _meta lacks ${key}.`),
  badVersion: (supported: readonly string[]) =>
    text(
      `不支持这个 MCP 协议版本。支持的版本：${supported.join('、')}。`,
      `Unsupported protocol version. These are supported: ${supported.join(', ')}.`,
    ),
  headerMismatch: (header: string) =>
    text(`请求头 ${header} 缺失，或与请求内容不一致。`, `The header ${header} is missing or does not match the body.`),
  busy: (limit: number) =>
    text(
      `这个连接上同时进行的调用已到上限 ${limit} 个，这一次没有执行。请稍后再试。`,
      `This connection has reached its limit of ${limit} calls at once, so this one did not run. Try again shortly.`,
    ),
  reconnecting: text(
    '设置刚刚更新，正在重新连接，这一次没有执行。请过几秒再说一次。',
    'The settings just changed and the link is being renewed, so this did not run. Say it again in a few seconds.',
  ),
  badArguments: text(
    '参数 arguments 必须是 JSON 对象，这一次没有执行。请按工具的参数说明再调用一次。',
    "The arguments must be a JSON object, so this did not run. Call again as the tool's schema describes.",
  ),
}
