import { PRODUCT } from '../../core/product.ts'
import { type Text, text } from '../../core/text.ts'
import { failure } from './kinds.ts'

const wrong = <Values = undefined>(sentence: (values: Values) => Text) => failure('BAD_REQUEST', sentence)
const missing = <Values = undefined>(sentence: (values: Values) => Text) => failure('NOT_FOUND', sentence)
const unavailable = <Values = undefined>(sentence: (values: Values) => Text) => failure('SERVICE_UNAVAILABLE', sentence)

interface AboutFlag {
  readonly flag: string
}

interface AboutFile {
  readonly file: string
}

interface AboutProcess {
  readonly pid: number
}

/** The command was typed wrongly. These end it with exit code 2. */
export const misuse = {
  commandUnknown: wrong(({ names }: { names: string }) =>
    text(`没有这个命令。可用的命令：${names}。`, `There is no such command. The commands are ${names}.`),
  ),
  commandArguments: wrong(({ usages }: { usages: readonly string[] }) => {
    const lines = usages.map(usage => `\n  ${PRODUCT.name} ${usage}`).join('')
    return text(`参数不对。用法：${lines}`, `Those arguments do not fit. Usage:${lines}`)
  }),
  optionUnknown: wrong(({ flag }: AboutFlag) =>
    text(`这里没有 ${flag} 这个选项。`, `There is no option ${flag} here.`),
  ),
  optionTakesNoValue: wrong(({ flag }: AboutFlag) => text(`${flag} 不带值。`, `${flag} takes no value.`)),
  optionNeedsValue: wrong(({ flag }: AboutFlag) => text(`${flag} 后面要有一个值。`, `${flag} needs a value.`)),
  optionNotListed: wrong(({ flag, allowed }: AboutFlag & { allowed: readonly string[] }) =>
    text(`${flag} 必须是 ${allowed.join('、')} 之一。`, `${flag} must be one of ${allowed.join(', ')}.`),
  ),
  optionsClash: wrong(({ first, second }: { first: string; second: string }) =>
    text(`${first} 和 ${second} 只能选一个。`, `Give either ${first} or ${second}.`),
  ),
  optionNotPort: wrong(({ flag }: AboutFlag) =>
    text(`${flag} 必须是 1 到 65535 的数字。`, `${flag} must be a number from 1 to 65535.`),
  ),
  optionHostNeedsPort: wrong(() => text('--host 要和 --port 一起用。', '--host needs --port.')),
  optionHostNotIp: wrong(() =>
    text(
      '--host 必须是这台电脑的 IP 地址，不带端口；0.0.0.0 表示所有地址。',
      '--host must be an IP address of this computer, with no port. 0.0.0.0 stands for all of them.',
    ),
  ),
  commandJsonInvalid: wrong(() =>
    text(
      `参数必须是一个 JSON 对象，例如 '{"text": "你好"}'。如果 shell 吃掉了引号，请写 - 并从标准输入传入。`,
      `The arguments must be one JSON object, such as '{"text": "hello"}'. If the shell eats the quotes, write - and pipe it in.`,
    ),
  ),
  endpointUsage: wrong(() =>
    text(
      '用法：endpoint list、add URL、remove 设备、set 设备 选项… 或 set URL…',
      'Usage: endpoint list, add URL, remove DEVICE, set DEVICE OPTION... or set URL...',
    ),
  ),
}

const ofThePlugin = {
  pluginNotRunning: unavailable(({ homeDir }: { homeDir: string }) =>
    text(
      `没有找到运行中的插件（${homeDir}）。请启动 dsh web 或 DSH 桌面版；如果 DSH 用的是别的目录，请设置 DSH_HOME 或加上 --home。不用 DSH 的话，用 start -d 启动桥接。`,
      `The plugin is not running (${homeDir}). Start dsh web or DSH Desktop. If DSH has another home, set DSH_HOME or add --home. For a bridge with no DSH, run start -d.`,
    ),
  ),
  pluginSilent: unavailable(({ url, cause }: { url: string; cause: string }) =>
    text(`DSH 没有回应（${url}，${cause}）。请重启 DSH。`, `DSH did not answer (${url}, ${cause}). Restart DSH.`),
  ),
  pluginRefusedCommand: unavailable(({ status }: { status: number }) =>
    text(
      `插件拒绝了请求（HTTP ${status}）。请在 DSH 的 设置 → 小智接入 里查看 serverToken 和 serverPath。`,
      `The plugin refused the request (HTTP ${status}). Check serverToken and serverPath on its settings page in DSH.`,
    ),
  ),
  commandRequestTooLarge: failure('PAYLOAD_TOO_LARGE', () =>
    text('请求超过了 4 MiB 的上限。', 'The request is over the 4 MiB limit.'),
  ),
  commandToolUnavailable: missing(({ name }: { name: string }) =>
    text(
      `没有可用的工具 ${name}：它不存在、已关闭，或者权限不够。用 tools 命令查看可用的工具。`,
      `The tool ${name} is not available: it does not exist, is switched off or is not permitted. The tools command lists those that are.`,
    ),
  ),
}

const ofEndpoints = {
  /** `reason` is the whole sentence that the address's reader gave. */
  endpointAddressRefused: wrong(({ reason }: { reason: Text }) => reason),
  endpointUnknown: missing(() =>
    text('没有这台设备。用 endpoint list 查看。', 'There is no such device. See endpoint list.'),
  ),
  endpointAmbiguous: wrong(({ ids }: { ids: string }) =>
    text(`有不止一台这样的设备，请用编号：${ids}。`, `More than one device matches. Use an id: ${ids}.`),
  ),
  endpointServerUnknown: missing(({ name }: { name: string }) =>
    text(`没有名为 ${name} 的 MCP 服务。`, `There is no MCP server named ${name}.`),
  ),
  endpointWorkspaceNotId: wrong(({ given }: { given: string }) =>
    text(
      `${given} 不是完整的工作区编号。要按名称选择工作区，请用设置页。`,
      `${given} is not a whole workspace id. To pick workspaces by title, use the settings page.`,
    ),
  ),
  endpointOptionNotInFile: wrong(({ file, flag }: AboutFile & AboutFlag) =>
    text(
      `${file} 只保存设备的地址，不能用 ${flag}，没有改动。要修改 DSH 插件的设备，请加上 --plugin。`,
      `${file} holds only a device's address, so ${flag} does not apply and nothing was changed. For the devices of the DSH plugin, add --plugin.`,
    ),
  ),
  endpointSetElsewhere: wrong(({ file }: AboutFile) =>
    text(
      `没有改动：地址不是来自 ${file} 的 mcpEndpoint，而是来自 --endpoint、变量（如 .env 里的 MCP_ENDPOINT）或某个服务的 endpoint。请在那里修改，再重启桥接。`,
      `Nothing was changed: the address comes from --endpoint, a variable (such as MCP_ENDPOINT in .env) or a server's endpoint, and not from mcpEndpoint in ${file}. Change it there and restart the bridge.`,
    ),
  ),
  endpointFileNotEditable: wrong(({ file }: AboutFile) =>
    text(
      `改写 ${file} 会动到其他内容，所以没有改动。请自己修改其中的 mcpEndpoint，再重启桥接。`,
      `Rewriting ${file} would disturb the rest of it, so nothing was changed. Edit its mcpEndpoint yourself and restart the bridge.`,
    ),
  ),
  endpointFileShared: wrong(({ file }: AboutFile) =>
    text(
      `有不止一个桥接在使用 ${file}，而一个接入点只能连一个，所以没有改动。请在文件里给服务写上各自的 endpoint。`,
      `More than one bridge runs ${file} and an access point takes only one, so nothing was changed. Give each server its own endpoint in the file.`,
    ),
  ),
}

const ofFiles = {
  bridgeFileMissing: missing(({ file }: AboutFile) => text(`没有 ${file} 这个文件。`, `There is no file ${file}.`)),
  bridgeFileNotUtf8: wrong(({ file }: AboutFile) =>
    text(`${file} 不是 UTF-8 编码，请另存为 UTF-8。`, `${file} is not UTF-8. Save it as UTF-8.`),
  ),
  bridgeFileNotFound: missing(() =>
    text(
      '没有找到 xiaozhi.config.json 或 mcp_config.json。请用 --config 指定，或者用 init 生成一个。',
      'No xiaozhi.config.json or mcp_config.json was found. Name one with --config, or make one with init.',
    ),
  ),
  initWouldOverwrite: failure('CONFLICT', ({ file }: AboutFile) =>
    text(`${file} 已经存在，没有写入。请换一个目录。`, `${file} exists, so nothing was written. Name another folder.`),
  ),
}

const ofTheBridge = {
  runServerUnknown: missing(({ file, name, names }: AboutFile & { name: string; names: string }) =>
    text(`${file} 里没有服务 ${name}。现有的服务：${names}。`, `${file} has no server ${name}. It has ${names}.`),
  ),
  runNoServer: wrong(({ file }: AboutFile) =>
    text(
      `${file} 里没有可以运行的服务。停用的服务只有写出它的名字才会运行。`,
      `${file} has no server to run. A disabled one runs only when you name it.`,
    ),
  ),
  runNoAddress: wrong(() =>
    text(
      '没有接入点地址。请在配置里填 mcpEndpoint，或设置 MCP_ENDPOINT，或加上 --endpoint；只给编辑器用则加 --stdio 或 --port。',
      'There is no access point address. Set mcpEndpoint in the file or MCP_ENDPOINT, or add --endpoint. For editors only, add --stdio or --port.',
    ),
  ),
  runPortTaken: unavailable(({ host, port, flag }: AboutFlag & { host: string; port: number }) =>
    text(
      `无法在 ${host} 监听端口 ${port}。请换一个 ${flag}。`,
      `Port ${port} cannot be opened on ${host}. Choose another ${flag}.`,
    ),
  ),
  runNotRunning: unavailable(() =>
    text(
      '没有找到运行中的桥接。用 start -d 启动；如果它用的是别处的文件，请加上 --config。',
      'No such bridge is running. Start one with start -d. If it runs a file elsewhere, add --config.',
    ),
  ),
  runSeveralFiles: wrong(({ files }: { files: readonly string[] }) => {
    const lines = files.map(file => `\n  ${file}`).join('')
    return text(
      `有不止一个桥接在运行，请用 --config 选一个：${lines}`,
      `More than one bridge is running. Choose one with --config:${lines}`,
    )
  }),
  runAlreadyRunning: failure('CONFLICT', ({ file, pid }: AboutFile & AboutProcess) =>
    text(
      `${file} 已经在运行（进程 ${pid}）。要重新开始请用 restart。`,
      `${file} is already running (process ${pid}). Use restart to start it afresh.`,
    ),
  ),
  runInForeground: failure('CONFLICT', ({ pid }: AboutProcess) =>
    text(
      `这个桥接（进程 ${pid}）在终端里或由服务管理器运行，请在那里重启它；或者先 stop，再 start -d。`,
      `This bridge (process ${pid}) runs in a terminal or under a service manager. Restart it there, or use stop and then start -d.`,
    ),
  ),
  runDidNotStart: unavailable(() => text('桥接没有启动。', 'The bridge did not start.')),
  runSilent: unavailable(({ pid }: AboutProcess) =>
    text(
      `桥接没有回应。如果一直这样，请结束进程 ${pid} 再重新启动。`,
      `The bridge did not answer. If that lasts, end process ${pid} and start it again.`,
    ),
  ),
  runGone: unavailable(() => text('桥接已经停止。', 'The bridge has stopped.')),
}

export const cli = { ...misuse, ...ofThePlugin, ...ofEndpoints, ...ofFiles, ...ofTheBridge }
