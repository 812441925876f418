import { type Text, text } from '../core/text.ts'

const list = (items: readonly string[]) => text(items.join('、'), items.join(', '))

const COZE = (key: string) => text(`${key}：不支持扣子（Coze）工作流。`, `${key}: Coze workflows are not supported.`)
const VOICE = (key: string) => text(`${key}：这里没有内置语音服务。`, `${key}: there is no built-in voice server.`)

/** Why a key of xiaozhi-client's file is left out. */
export const KEYS_LEFT_OUT: Readonly<Record<string, (key: string) => Text>> = {
  customMCP: COZE,
  platforms: COZE,
  asr: VOICE,
  tts: VOICE,
  llm: VOICE,
  webUI: key => text(`${key}：设置页在 DSH 里。`, `${key}: the settings page is part of DSH's.`),
  toolCallLog: key => text(`${key}：调用记录在设置页的日志里。`, `${key}: calls are in the log on the settings page.`),
}

/** The lines of an import's report. */
export const importing = {
  noServers: text(
    '没有找到服务。它们应该写成 { "mcpServers": { "名字": { "command": … } } }。',
    'No servers were found. They are written as { "mcpServers": { "name": { "command": … } } }.',
  ),
  unknownKeys: (keys: readonly string[]) =>
    text(`${list(keys).zh}：这里没有对应的设置。`, `${list(keys).en}: there is no such setting here.`),
  mistakeAt: (where: string, mistake: Text) => text(`${where}：${mistake.zh}`, `${where}: ${mistake.en}`),

  serverAdded: (name: string, type: string, disabled: boolean) =>
    disabled
      ? text(`服务 ${name}（${type}，已停用）`, `Server ${name} (${type}, disabled)`)
      : text(`服务 ${name}（${type}）`, `Server ${name} (${type})`),
  variablesAdded: (name: string, variables: readonly string[]) =>
    text(`服务 ${name} 的环境变量：${list(variables).zh}`, `Variables for the server ${name}: ${list(variables).en}`),
  serverPresent: (name: string) => text(`服务 ${name}：已经有了。`, `Server ${name}: it is already there.`),
  serverNameTaken: (name: string) =>
    text(
      `服务 ${name}：已有另一个同名的服务，保留现有的。改名后可以再导入。`,
      `Server ${name}: a different server has that name, and is kept. Rename one and import again.`,
    ),
  serverIsThisPlugin: (name: string) =>
    text(
      `服务 ${name}：它就是本插件，不能桥接自己。`,
      `Server ${name}: it is this plugin, which cannot bridge itself.`,
    ),
  serverIsBuiltIn: (name: string) =>
    text(
      `服务 ${name}：它是 Cherry Studio 内置的，只能在那里运行。`,
      `Server ${name}: it is built into Cherry Studio, and runs only there.`,
    ),
  tooManyServers: (name: string, limit: number) =>
    text(`服务 ${name}：最多 ${limit} 个服务。`, `Server ${name}: the limit is ${limit} servers.`),
  serverKeysUnused: (name: string, keys: readonly string[]) =>
    text(`服务 ${name} 的 ${list(keys).zh}：这里用不到。`, `${list(keys).en} of server ${name}: not used here.`),
  serverNeedsFolder: (name: string) =>
    text(
      `服务 ${name} 的目录：它用了相对路径，而粘贴的配置不带目录。请给它填上工作目录（cwd）。`,
      `The folder of server ${name}: it uses a relative path, and pasted text has no folder. Set its working directory (cwd).`,
    ),
  envFileUnread: (name: string, file: string) =>
    text(
      `服务 ${name} 的 envFile：没有读到 ${file}。请把里面的变量写到这个服务的 env 里。`,
      `The envFile of server ${name}: ${file} was not read. Put its variables in the server's env.`,
    ),
  dotenvPassedOn: (variables: readonly string[], servers: readonly string[]) =>
    text(
      `和 Python 桥接程序一样，.env 里的 ${list(variables).zh} 会交给服务 ${list(servers).zh}。`,
      `As with the Python bridge, these variables of .env go to ${list(servers).en}: ${list(variables).en}.`,
    ),

  unfilledInFile: (where: string, placeholders: readonly string[], variables: readonly string[]) =>
    text(
      `${where}：${list(placeholders).zh} 没有值。请在 .env 或环境变量里设置 ${list(variables).zh}，然后再试一次。`,
      `${where}: there is no value for ${list(placeholders).en}. Set ${list(variables).en} in .env or the environment, and try again.`,
    ),
  unfilledInPaste: (where: string, placeholders: readonly string[]) =>
    text(
      `${where}：${list(placeholders).zh} 没有值。请填上后再导入。`,
      `${where}: there is no value for ${list(placeholders).en}. Fill that in and import again.`,
    ),

  deviceAdded: (label: string, servers?: readonly string[]) =>
    servers
      ? text(`设备 ${label}（服务：${list(servers).zh}）`, `Device ${label} (servers: ${list(servers).en})`)
      : text(`设备 ${label}`, `Device ${label}`),
  deviceGains: (label: string, servers: readonly string[]) =>
    text(`设备 ${label} 的服务：${list(servers).zh}`, `Servers for the device ${label}: ${list(servers).en}`),
  devicePresent: (label: string) => text(`设备 ${label}：已经有了。`, `Device ${label}: it is already there.`),
  tooManyDevices: (label: string, limit: number) =>
    text(`设备 ${label}：最多 ${limit} 台设备。`, `Device ${label}: the limit is ${limit} devices.`),
  reachesOthersToo: (servers: readonly string[], devices: readonly string[]) =>
    text(
      `${list(servers).zh} 只给一台设备的限制：现有的设备 ${list(devices).zh} 没有限定服务，也会得到它们。给这些设备设置 servers 即可。`,
      `The limit of ${list(servers).en} to one device: ${list(devices).en} had no list of servers, and so get them too. Set their servers to stop that.`,
    ),
  deviceMisses: (label: string, servers: readonly string[]) =>
    text(
      `设备 ${label} 限定了工作区或服务，所以用不到 ${list(servers).zh}。需要的话，请加到这台设备的 servers 里。`,
      `The device ${label} is limited to some workspaces or servers, so it does not get ${list(servers).en}. To change that, add to its servers.`,
    ),
  deviceOnlyReads: (label: string, servers: readonly string[]) =>
    text(
      `设备 ${label} 是只读的，只能用 ${list(servers).zh} 里标为只读的工具。`,
      `The device ${label} may only read, so from ${list(servers).en} it gets only the tools that are marked read-only.`,
    ),

  keyKept: (key: string) =>
    text(`${key}：已经设置过，保留现有的值。`, `${key}: you have set it already, and that value is kept.`),
  connectionKeyUnused: (key: string) =>
    text(
      `connection.${key}：不需要，断线后总会自动重连。`,
      `connection.${key}: not needed; a lost link is always redialled.`,
    ),
  connectionKeyNotNumber: (key: string) =>
    text(`connection.${key}：必须是毫秒数。`, `connection.${key}: it must be a number of milliseconds.`),
  modelscopeKey: text('ModelScope 密钥', 'The ModelScope key'),
}
