import {
  Failure,
  messageOf,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// package.json
var package_default = { name: "dsh-xiaozhi", version: "2.0.0" };

// src/core/product.ts
var PRODUCT = { name: package_default.name, version: package_default.version };

// src/core/text.ts
var text = (zh, en) => ({ zh, en });
var verbatim = (words) => ({ zh: words, en: words });

// src/messages/failures/kinds.ts
var STATUS = {
  BAD_REQUEST: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  NO_PENDING_QUESTION: 409,
  CONFLICT: 409,
  PAYLOAD_TOO_LARGE: 413,
  INTERNAL_ERROR: 500,
  TURN_FAILED: 502,
  SERVICE_UNAVAILABLE: 503
};
function failure(kind, sentence) {
  return { kind, sentence };
}

// src/messages/failures/cli.ts
var wrong = (sentence) => failure("BAD_REQUEST", sentence);
var missing = (sentence) => failure("NOT_FOUND", sentence);
var unavailable = (sentence) => failure("SERVICE_UNAVAILABLE", sentence);
var misuse = {
  commandUnknown: wrong(
    ({ names }) => text(`没有这个命令。可用的命令：${names}。`, `There is no such command. The commands are ${names}.`)
  ),
  commandArguments: wrong(({ usages }) => {
    const lines = usages.map((usage) => `
  ${PRODUCT.name} ${usage}`).join("");
    return text(`参数不对。用法：${lines}`, `Those arguments do not fit. Usage:${lines}`);
  }),
  optionUnknown: wrong(
    ({ flag }) => text(`这里没有 ${flag} 这个选项。`, `There is no option ${flag} here.`)
  ),
  optionTakesNoValue: wrong(({ flag }) => text(`${flag} 不带值。`, `${flag} takes no value.`)),
  optionNeedsValue: wrong(({ flag }) => text(`${flag} 后面要有一个值。`, `${flag} needs a value.`)),
  optionNotListed: wrong(
    ({ flag, allowed }) => text(`${flag} 必须是 ${allowed.join("、")} 之一。`, `${flag} must be one of ${allowed.join(", ")}.`)
  ),
  optionsClash: wrong(
    ({ first, second }) => text(`${first} 和 ${second} 只能选一个。`, `Give either ${first} or ${second}.`)
  ),
  optionNotPort: wrong(
    ({ flag }) => text(`${flag} 必须是 1 到 65535 的数字。`, `${flag} must be a number from 1 to 65535.`)
  ),
  optionHostNeedsPort: wrong(() => text("--host 要和 --port 一起用。", "--host needs --port.")),
  optionHostNotIp: wrong(
    () => text(
      "--host 必须是这台电脑的 IP 地址，不带端口；0.0.0.0 表示所有地址。",
      "--host must be an IP address of this computer, with no port. 0.0.0.0 stands for all of them."
    )
  ),
  commandJsonInvalid: wrong(
    () => text(
      `参数必须是一个 JSON 对象，例如 '{"text": "你好"}'。如果 shell 吃掉了引号，请写 - 并从标准输入传入。`,
      `The arguments must be one JSON object, such as '{"text": "hello"}'. If the shell eats the quotes, write - and pipe it in.`
    )
  ),
  endpointUsage: wrong(
    () => text(
      "用法：endpoint list、add URL、remove 设备、set 设备 选项… 或 set URL…",
      "Usage: endpoint list, add URL, remove DEVICE, set DEVICE OPTION... or set URL..."
    )
  )
};
var ofThePlugin = {
  pluginNotRunning: unavailable(
    ({ homeDir }) => text(
      `没有找到运行中的插件（${homeDir}）。请启动 dsh web 或 DSH 桌面版；如果 DSH 用的是别的目录，请设置 DSH_HOME 或加上 --home。不用 DSH 的话，用 start -d 启动桥接。`,
      `The plugin is not running (${homeDir}). Start dsh web or DSH Desktop. If DSH has another home, set DSH_HOME or add --home. For a bridge with no DSH, run start -d.`
    )
  ),
  pluginSilent: unavailable(
    ({ url, cause }) => text(`DSH 没有回应（${url}，${cause}）。请重启 DSH。`, `DSH did not answer (${url}, ${cause}). Restart DSH.`)
  ),
  pluginRefusedCommand: unavailable(
    ({ status }) => text(
      `插件拒绝了请求（HTTP ${status}）。请在 DSH 的 设置 → 小智接入 里查看 serverToken 和 serverPath。`,
      `The plugin refused the request (HTTP ${status}). Check serverToken and serverPath on its settings page in DSH.`
    )
  ),
  commandRequestTooLarge: failure(
    "PAYLOAD_TOO_LARGE",
    () => text("请求超过了 4 MiB 的上限。", "The request is over the 4 MiB limit.")
  ),
  commandToolUnavailable: missing(
    ({ name }) => text(
      `没有可用的工具 ${name}：它不存在、已关闭，或者权限不够。用 tools 命令查看可用的工具。`,
      `The tool ${name} is not available: it does not exist, is switched off or is not permitted. The tools command lists those that are.`
    )
  )
};
var ofEndpoints = {
  /** `reason` is the whole sentence that the address's reader gave. */
  endpointAddressRefused: wrong(({ reason }) => reason),
  endpointUnknown: missing(
    () => text("没有这台设备。用 endpoint list 查看。", "There is no such device. See endpoint list.")
  ),
  endpointAmbiguous: wrong(
    ({ ids }) => text(`有不止一台这样的设备，请用编号：${ids}。`, `More than one device matches. Use an id: ${ids}.`)
  ),
  endpointServerUnknown: missing(
    ({ name }) => text(`没有名为 ${name} 的 MCP 服务。`, `There is no MCP server named ${name}.`)
  ),
  endpointWorkspaceNotId: wrong(
    ({ given }) => text(
      `${given} 不是完整的工作区编号。要按名称选择工作区，请用设置页。`,
      `${given} is not a whole workspace id. To pick workspaces by title, use the settings page.`
    )
  ),
  endpointOptionNotInFile: wrong(
    ({ file, flag }) => text(
      `${file} 只保存设备的地址，不能用 ${flag}，没有改动。要修改 DSH 插件的设备，请加上 --plugin。`,
      `${file} holds only a device's address, so ${flag} does not apply and nothing was changed. For the devices of the DSH plugin, add --plugin.`
    )
  ),
  endpointSetElsewhere: wrong(
    ({ file }) => text(
      `没有改动：地址不是来自 ${file} 的 mcpEndpoint，而是来自 --endpoint、变量（如 .env 里的 MCP_ENDPOINT）或某个服务的 endpoint。请在那里修改，再重启桥接。`,
      `Nothing was changed: the address comes from --endpoint, a variable (such as MCP_ENDPOINT in .env) or a server's endpoint, and not from mcpEndpoint in ${file}. Change it there and restart the bridge.`
    )
  ),
  endpointFileNotEditable: wrong(
    ({ file }) => text(
      `改写 ${file} 会动到其他内容，所以没有改动。请自己修改其中的 mcpEndpoint，再重启桥接。`,
      `Rewriting ${file} would disturb the rest of it, so nothing was changed. Edit its mcpEndpoint yourself and restart the bridge.`
    )
  ),
  endpointFileShared: wrong(
    ({ file }) => text(
      `有不止一个桥接在使用 ${file}，而一个接入点只能连一个，所以没有改动。请在文件里给服务写上各自的 endpoint。`,
      `More than one bridge runs ${file} and an access point takes only one, so nothing was changed. Give each server its own endpoint in the file.`
    )
  )
};
var ofFiles = {
  bridgeFileMissing: missing(({ file }) => text(`没有 ${file} 这个文件。`, `There is no file ${file}.`)),
  bridgeFileNotUtf8: wrong(
    ({ file }) => text(`${file} 不是 UTF-8 编码，请另存为 UTF-8。`, `${file} is not UTF-8. Save it as UTF-8.`)
  ),
  bridgeFileNotFound: missing(
    () => text(
      "没有找到 xiaozhi.config.json 或 mcp_config.json。请用 --config 指定，或者用 init 生成一个。",
      "No xiaozhi.config.json or mcp_config.json was found. Name one with --config, or make one with init."
    )
  ),
  initWouldOverwrite: failure(
    "CONFLICT",
    ({ file }) => text(`${file} 已经存在，没有写入。请换一个目录。`, `${file} exists, so nothing was written. Name another folder.`)
  )
};
var ofTheBridge = {
  runServerUnknown: missing(
    ({ file, name, names }) => text(`${file} 里没有服务 ${name}。现有的服务：${names}。`, `${file} has no server ${name}. It has ${names}.`)
  ),
  runNoServer: wrong(
    ({ file }) => text(
      `${file} 里没有可以运行的服务。停用的服务只有写出它的名字才会运行。`,
      `${file} has no server to run. A disabled one runs only when you name it.`
    )
  ),
  runNoAddress: wrong(
    () => text(
      "没有接入点地址。请在配置里填 mcpEndpoint，或设置 MCP_ENDPOINT，或加上 --endpoint；只给编辑器用则加 --stdio 或 --port。",
      "There is no access point address. Set mcpEndpoint in the file or MCP_ENDPOINT, or add --endpoint. For editors only, add --stdio or --port."
    )
  ),
  runPortTaken: unavailable(
    ({ host: host2, port, flag }) => text(
      `无法在 ${host2} 监听端口 ${port}。请换一个 ${flag}。`,
      `Port ${port} cannot be opened on ${host2}. Choose another ${flag}.`
    )
  ),
  runNotRunning: unavailable(
    () => text(
      "没有找到运行中的桥接。用 start -d 启动；如果它用的是别处的文件，请加上 --config。",
      "No such bridge is running. Start one with start -d. If it runs a file elsewhere, add --config."
    )
  ),
  runSeveralFiles: wrong(({ files: files2 }) => {
    const lines = files2.map((file) => `
  ${file}`).join("");
    return text(
      `有不止一个桥接在运行，请用 --config 选一个：${lines}`,
      `More than one bridge is running. Choose one with --config:${lines}`
    );
  }),
  runAlreadyRunning: failure(
    "CONFLICT",
    ({ file, pid }) => text(
      `${file} 已经在运行（进程 ${pid}）。要重新开始请用 restart。`,
      `${file} is already running (process ${pid}). Use restart to start it afresh.`
    )
  ),
  runInForeground: failure(
    "CONFLICT",
    ({ pid }) => text(
      `这个桥接（进程 ${pid}）在终端里或由服务管理器运行，请在那里重启它；或者先 stop，再 start -d。`,
      `This bridge (process ${pid}) runs in a terminal or under a service manager. Restart it there, or use stop and then start -d.`
    )
  ),
  runDidNotStart: unavailable(() => text("桥接没有启动。", "The bridge did not start.")),
  runSilent: unavailable(
    ({ pid }) => text(
      `桥接没有回应。如果一直这样，请结束进程 ${pid} 再重新启动。`,
      `The bridge did not answer. If that lasts, end process ${pid} and start it again.`
    )
  ),
  runGone: unavailable(() => text("桥接已经停止。", "The bridge has stopped."))
};
var cli = { ...misuse, ...ofThePlugin, ...ofEndpoints, ...ofFiles, ...ofTheBridge };

// src/messages/failures/access.ts
var SETUP_PAGE = text("DSH 的 设置 → 小智接入 → 接入配置", "DSH's Settings → Xiaozhi → Setup");
var { zh: pageZh, en: pageEn } = SETUP_PAGE;
function howToRaise({ needed, isDevice }) {
  const level = needed === "approve" ? text("可批准（approve）", "approve") : text("可写（write）", "write");
  const setting = isDevice ? text("这台设备的权限", "this device's access") : text(" serverAccess ", "serverAccess");
  return text(`请在 ${pageZh} 里把${setting.zh}改为${level.zh}。`, `In ${pageEn}, set ${setting.en} to ${level.en}.`);
}
var access = {
  pluginOff: failure(
    "FORBIDDEN",
    () => text(
      `小智接入已停用，没有执行。可以在 ${pageZh} 里启用。`,
      `The plugin is off, so nothing was done. Turn it on in ${pageEn}.`
    )
  ),
  devicePaused: failure(
    "FORBIDDEN",
    () => text(
      `这台设备已暂停或移除，没有执行。可以在 ${pageZh} 里恢复。`,
      `This device is paused or removed, so nothing was done. Bring it back in ${pageEn}.`
    )
  ),
  groupOff: failure(
    "FORBIDDEN",
    ({ group }) => text(
      `${group} 这组功能已关闭，没有执行。可以在 ${pageZh} 里打开。`,
      `The ${group} group is off, so nothing was done. Turn it on in ${pageEn}.`
    )
  ),
  serverNotGranted: failure(
    "FORBIDDEN",
    ({ server }) => text(
      `这台设备不能使用 ${server} 的工具，没有执行。可以在 ${pageZh} 里调整。`,
      `This device may not use the tools of ${server}, so nothing was done. Change that in ${pageEn}.`
    )
  ),
  writesOff: failure(
    "FORBIDDEN",
    () => text(
      `写操作已关闭，没有执行。可以在 ${pageZh} 里打开 allowWriteTools。`,
      `Writes are off, so nothing was done. Turn on allowWriteTools in ${pageEn}.`
    )
  ),
  accessTooLow: failure("FORBIDDEN", (missing2) => {
    const mend = howToRaise(missing2);
    return text(`权限不够，没有执行。${mend.zh}`, `That needs more access, so nothing was done. ${mend.en}`);
  }),
  noSuchTool: failure(
    "INTERNAL_ERROR",
    ({ name }) => text(`没有名为 ${name} 的工具。`, `There is no tool called ${name}.`)
  )
};

// src/messages/failures/admin.ts
var FIELD_KINDS = {
  string: text("字符串", "a string"),
  strings: text("字符串列表", "a list of strings"),
  boolean: text(" true 或 false", "true or false"),
  object: text("对象", "an object"),
  objects: text("对象列表", "a list of objects"),
  generatedKey: text(" apiKey 或 serverToken", "apiKey or serverToken")
};
var admin = {
  adminForeignOrigin: failure(
    "FORBIDDEN",
    () => text(
      "请求来自别的网站，已拒绝。请从 DSH 自己的设置页操作。",
      "The request came from another site and was refused. Use DSH's own settings page."
    )
  ),
  adminHeaderMissing: failure(
    "FORBIDDEN",
    () => text(
      "请求缺少 x-dsh-xiaozhi-admin: 1，已拒绝。",
      "The request lacks the header x-dsh-xiaozhi-admin: 1 and was refused."
    )
  ),
  adminBodyTooLarge: failure(
    "PAYLOAD_TOO_LARGE",
    () => text("请求体超过 1 MiB 的上限，没有执行。", "The body is over the limit of 1 MiB. Nothing was done.")
  ),
  adminBodyNotJson: failure(
    "BAD_REQUEST",
    () => text("请求体不是有效的 JSON，没有执行。", "The body is not valid JSON. Nothing was done.")
  ),
  adminBodyNotObject: failure(
    "BAD_REQUEST",
    () => text("请求体要是一个 JSON 对象，没有执行。", "The body must be a JSON object. Nothing was done.")
  ),
  adminFieldInvalid: failure(
    "BAD_REQUEST",
    ({ name, kind }) => text(
      `${name} 要是${FIELD_KINDS[kind].zh}，没有执行。`,
      `${name} must be ${FIELD_KINDS[kind].en}. Nothing was done.`
    )
  ),
  adminAddressInvalid: failure("BAD_REQUEST", (address) => address.text),
  adminNoSuchRoute: failure(
    "NOT_FOUND",
    () => text("管理接口没有这个路径或方法。", "The admin API has no such path or method.")
  ),
  adminNoSuchDevice: failure(
    "NOT_FOUND",
    () => text("没有这个编号（id）的设备。请刷新后再试。", "No device has this id. Refresh and try again.")
  ),
  adminNoSuchServer: failure(
    "NOT_FOUND",
    () => text("没有这个 MCP 服务。请刷新后再试。", "There is no such server. Refresh and try again.")
  )
};

// src/messages/failures/bridge.ts
var DOWN = "SERVICE_UNAVAILABLE";
var servers = {
  serverNoFolder: failure(
    DOWN,
    ({ cwd }) => text(`工作目录 ${cwd} 不存在，请修改 cwd。`, `The directory ${cwd} does not exist. Correct its cwd.`)
  ),
  serverNoCommand: failure(
    DOWN,
    ({ command }) => text(
      `找不到命令 ${command}。请安装它或写出完整路径；参数要放在 args 里。`,
      `The command ${command} was not found. Install it or give its full path, and put its arguments in args.`
    )
  ),
  serverNotStarted: failure(
    DOWN,
    ({ command, cause }) => text(`无法启动 ${command}：${cause}`, `${command} could not be started: ${cause}`)
  ),
  serverExited: failure(
    DOWN,
    ({ how, output }) => output ? text(`进程已退出（${how}）。最后的输出：${output}`, `Its process ended (${how}). Last output: ${output}`) : text(`进程已退出（${how}）。`, `Its process ended (${how}).`)
  ),
  serverUnreachable: failure(
    DOWN,
    ({ cause }) => text(
      `连不上服务（${cause}）。请确认它在运行，并检查 url。`,
      `It cannot be reached (${cause}). Check that it is running, and its url.`
    )
  ),
  serverStatus: failure(DOWN, ({ status }) => {
    if (status === 401 || status === 403) {
      return text(
        `服务拒绝了凭据（HTTP ${status}）。请检查 headers 里的令牌。`,
        `It refused the credentials (HTTP ${status}). Check the token in its headers.`
      );
    }
    if (status === 400 || status === 404 || status === 405) {
      return text(
        `服务返回了 HTTP ${status}。请检查 url，以及 type 应该是 sse 还是 http。`,
        `It answered HTTP ${status}. Check its url, and whether its type is sse or http.`
      );
    }
    return text(`服务返回了 HTTP ${status}。`, `It answered HTTP ${status}.`);
  }),
  /** It turned a request away unread, so sending that again is safe. */
  serverSessionExpired: failure(
    DOWN,
    ({ status }) => text(`服务不再认得这次连接（HTTP ${status}）。`, `It no longer knows this session (HTTP ${status}).`)
  ),
  serverCutOff: failure(DOWN, () => text("连接中断了。", "The connection was cut.")),
  serverSlowToStart: failure(
    DOWN,
    ({ seconds }) => text(
      `${seconds} 秒内没有完成 MCP 握手。请确认它是 MCP 服务，或者调大 timeout。`,
      `It did not finish the MCP handshake in ${seconds} s. Check that it is an MCP server, or raise its timeout.`
    )
  ),
  serverSilent: failure(
    DOWN,
    ({ seconds }) => text(`${seconds} 秒内没有回应。`, `It gave no answer within ${seconds} s.`)
  ),
  /** It answered with a JSON-RPC error. */
  serverError: failure(DOWN, ({ message }) => verbatim(message)),
  serverTooNew: failure(
    DOWN,
    () => text(
      "它用的 MCP 版本这个插件还不支持。请更新插件。",
      "It speaks only revisions of MCP that this plugin does not. Update the plugin."
    )
  ),
  serverWantsInput: failure(
    DOWN,
    () => text(
      "这个工具中途需要更多输入，而这里无法提供，所以没有完成。",
      "The tool asked for further input, which cannot be given here, so it did not finish."
    )
  ),
  serverResultTooLarge: failure(
    DOWN,
    ({ mib }) => text(`结果超过了 ${mib} MiB 的上限。`, `Its result is over the ${mib} MiB limit.`)
  ),
  serverResultUnreadable: failure(
    DOWN,
    ({ cause }) => text(`工具已执行，但它的结果无法读取（${cause}）。`, `The tool ran, but its result cannot be read (${cause}).`)
  ),
  serverStopped: failure(DOWN, () => text("服务已停止。", "It was stopped.")),
  serverNotRunning: failure(
    DOWN,
    ({ cause }) => text(
      `服务没有在运行，没有执行。${cause?.zh ?? ""}`,
      `It is not running, so nothing was done. ${cause?.en ?? ""}`.trim()
    )
  ),
  serverCallAbandoned: failure(
    "CONFLICT",
    () => text("调用方取消了这次调用，或者已经断开。", "The caller cancelled the call, or has gone.")
  )
};
var bridge = {
  ...servers,
  importNotJson5: failure(
    "BAD_REQUEST",
    ({ file, line }) => text(
      `${file} 第 ${line} 行有误：不是有效的 JSON 或 JSON5。请检查引号、逗号和括号。`,
      `${file}, line ${line}: this is not valid JSON or JSON5. Check the quotes, commas and brackets.`
    )
  ),
  importLoneBackslash: failure(
    "BAD_REQUEST",
    ({ file, line }) => text(
      `${file} 第 ${line} 行有误：反斜杠要写两个（\\\\）。`,
      `${file}, line ${line}: a backslash must be doubled (\\\\).`
    )
  )
};

// src/messages/failures/calls.ts
var TYPES = {
  string: text("文字", "text"),
  number: text("数字", "a number"),
  integer: text("整数", "a whole number"),
  boolean: text(" true 或 false", "true or false"),
  array: text("数组", "an array"),
  object: text(" JSON 对象", "a JSON object")
};
var badInput = (zh, en) => failure("BAD_REQUEST", (values) => text(`${zh(values)}，没有执行。`, `${en(values)}, so nothing was done.`));
var input = {
  argumentMissing: badInput(
    ({ field }) => `缺少参数 ${field}`,
    ({ field }) => `The argument ${field} is missing`
  ),
  argumentType: badInput(
    ({ field, type }) => `参数 ${field} 应该是${TYPES[type]?.zh ?? type}`,
    ({ field, type }) => `The argument ${field} must be ${TYPES[type]?.en ?? type}`
  ),
  argumentNotAmong: badInput(
    ({ field, allowed }) => `参数 ${field} 只能是 ${allowed.join("、")}`,
    ({ field, allowed }) => `The argument ${field} must be one of ${allowed.join(", ")}`
  ),
  argumentPattern: badInput(
    ({ field }) => `参数 ${field} 不能为空，也不能有不允许的字符`,
    ({ field }) => `The argument ${field} is empty or has a character that is not allowed`
  ),
  argumentTooSmall: badInput(
    ({ field, limit }) => `参数 ${field} 不能小于 ${limit}`,
    ({ field, limit }) => `The argument ${field} must be at least ${limit}`
  ),
  argumentTooLarge: badInput(
    ({ field, limit }) => `参数 ${field} 不能大于 ${limit}`,
    ({ field, limit }) => `The argument ${field} must be at most ${limit}`
  ),
  argumentWrong: badInput(
    ({ field, why }) => `参数 ${field} 不对（${why}）`,
    ({ field, why }) => `The argument ${field} is wrong (${why})`
  )
};
var rights = {
  needsApprove: failure("FORBIDDEN", ({ because: because2, isDevice }) => {
    const mend = howToRaise({ needed: "approve", isDevice });
    return text(`${because2.zh}没有执行。${mend.zh}`, `${because2.en} Nothing was done. ${mend.en}`);
  }),
  confinedDevice: failure(
    "FORBIDDEN",
    ({ what }) => text(
      `这台设备只能使用指定的工作区，不能${what.zh}，没有执行。`,
      `This device is limited to some workspaces and may not ${what.en}, so nothing was done.`
    )
  ),
  unconfirmed: failure(
    "FORBIDDEN",
    () => text("这件事需要确认，没有执行。", "That needs a confirmation, so nothing was done.")
  ),
  noPinSet: failure(
    "FORBIDDEN",
    () => text(
      `没有批准：音箱要凭口令批准，口令还没有设。请在 ${SETUP_PAGE.zh} 里设置批准口令，或者到网页上批准。`,
      `Not granted: a speaker needs the approval PIN, and none is set. Set one in ${SETUP_PAGE.en}, or grant it in the browser.`
    )
  ),
  pinLocked: failure(
    "FORBIDDEN",
    ({ minutes }) => text(
      `口令错了三次，没有执行。这台设备 ${minutes} 分钟内不能批准，可以到网页上操作。`,
      `The PIN was wrong three times, so nothing was done. This device cannot grant for ${minutes} min; the browser can.`
    )
  )
};
var calls = {
  ...input,
  ...rights,
  dshStarting: failure(
    "SERVICE_UNAVAILABLE",
    () => text("DSH 还在启动，没有执行。请稍后再试。", "DSH is still starting, so nothing was done. Try again in a moment.")
  ),
  unknownWorkspaceId: failure(
    "NOT_FOUND",
    ({ field, id }) => text(`没有找到工作区（${field}: ${id}）。`, `There is no such workspace (${field}: ${id}).`)
  ),
  unknownSessionId: failure(
    "NOT_FOUND",
    ({ field, id }) => text(`没有找到会话（${field}: ${id}）。`, `There is no such session (${field}: ${id}).`)
  )
};

// src/messages/failures/config.ts
var config = {
  settingInvalid: failure("BAD_REQUEST", (mistake) => mistake.text),
  maskWithoutSecret: failure(
    "BAD_REQUEST",
    ({ name }) => text(
      `${name.zh}：这里还是掩码，但没有与它对应的已存密钥。请重新填写完整的值。`,
      `${name.en} still holds a mask, but no stored secret belongs to it. Enter the whole value again.`
    )
  ),
  maskForNewHost: failure(
    "BAD_REQUEST",
    ({ name }) => text(
      `${name.zh}：这里还是掩码，但主机或命令变了，已存的密钥不会交给新的一方。请重新填写完整的值。`,
      `${name.en} still holds a mask, but the host or the command has changed, and a stored secret is not handed to a new one. Enter the whole value again.`
    )
  ),
  globalHeaderForNewHost: failure(
    "BAD_REQUEST",
    ({ header, origin }) => text(
      `全局请求头 ${header} 已存的值会发给新的主机 ${origin}，所以没有保存。请在设置页添加这台设备，并在同一次保存里重新填写或删除这个请求头。`,
      `The stored value of the global header ${header} would go to the new host ${origin}, so nothing was saved. Add the device on the settings page, and in the same save enter the header again or delete it.`
    )
  ),
  settingsStale: failure(
    "CONFLICT",
    () => text(
      "设置在别处改过了，这次没有保存。请刷新后再改。",
      "The settings were changed elsewhere, so nothing was saved. Refresh, then make the change again."
    )
  ),
  editsConflict: failure(
    "CONFLICT",
    ({ places: places2 }) => text(
      `没有保存，因为这些设置也在别处改过：${places2.map(({ name }) => name.zh).join("；")}。`,
      `Nothing was saved, because these were also changed elsewhere: ${places2.map(({ name }) => name.en).join("; ")}.`
    )
  ),
  jsonInvalid: failure(
    "BAD_REQUEST",
    ({ file, line, cause }) => text(`${file} 第 ${line} 行有误：${cause.zh}。`, `${file}, line ${line}: ${cause.en}.`)
  ),
  settingsUnreadable: failure(
    "CONFLICT",
    ({ cause }) => text(
      `${cause.zh}没有保存。请先改正这个文件，或者恢复默认。`,
      `${cause.en} Nothing was saved. Fix the file first, or reset it.`
    )
  ),
  configFileUnreadable: failure(
    "CONFLICT",
    ({ file, code }) => text(`无法读取 ${file}（${code}）。`, `${file} cannot be read (${code}).`)
  ),
  configFileLocked: failure(
    "CONFLICT",
    ({ file, code }) => text(
      `${file} 被别的程序锁定了（${code}），内容没有改动。请关闭正在使用它的编辑器、同步或杀毒软件，并确认它不是只读文件。`,
      `${file} is locked by another program (${code}) and is unchanged. Close the editor, sync client or virus scanner that has it open, and check that it is not read-only.`
    )
  ),
  configFileUnwritable: failure(
    "INTERNAL_ERROR",
    ({ file, code }) => text(
      `无法写入 ${file}（${code}），原来的内容没有改动。请检查磁盘空间和权限。`,
      `${file} cannot be written (${code}) and is unchanged. Check the disk space and the permissions.`
    )
  )
};

// src/messages/failures/files.ts
var files = {
  pathNeeded: failure(
    "BAD_REQUEST",
    () => text("缺少参数 path，请说要读哪个文件。", "The path is missing. Say which file to read.")
  ),
  pathInvalid: failure(
    "BAD_REQUEST",
    () => text("path 里有不允许的字符。", "The path holds a character that is not allowed.")
  ),
  pathOutside: failure(
    "BAD_REQUEST",
    () => text("path 在会话的目录之外，不能访问。", "That path is outside the session's folder, so it cannot be opened.")
  ),
  pathInDshHome: failure(
    "FORBIDDEN",
    () => text(
      "那在 DSH 自己的目录里，里面有密钥，不能访问。",
      "That is in DSH's own folder, which holds keys, so it cannot be opened."
    )
  ),
  pathSecret: failure(
    "FORBIDDEN",
    () => text(
      "这里可能有密钥，不能通过语音读取。请在电脑上查看。",
      "That may hold secrets, so it cannot be read by voice. Look at it on the computer."
    )
  ),
  pathDenied: failure(
    "FORBIDDEN",
    ({ path }) => text(`系统不允许 DSH 打开 ${path}。`, `The system does not let DSH open ${path}.`)
  ),
  pathNotFound: failure(
    "NOT_FOUND",
    ({ path }) => text(`没有找到 path ${path}。`, `There is nothing at the path ${path}.`)
  ),
  pathNotFolder: failure(
    "BAD_REQUEST",
    ({ path }) => text(`path ${path} 不是目录。`, `The path ${path} is not a folder.`)
  ),
  pathNotFile: failure(
    "BAD_REQUEST",
    ({ path }) => text(`path ${path} 不是文件。`, `The path ${path} is not a file.`)
  ),
  sessionFolderMissing: failure(
    "NOT_FOUND",
    () => text("这个会话的目录不存在了，可能被移走或删掉了。", "This session's folder has been moved or deleted.")
  ),
  agentOutOfReach: failure(
    "FORBIDDEN",
    () => text(
      "Agent 换到了可用的工作区之外的目录，那里的文件不能访问。可以让它回到项目目录，或者说一个工作区的名字。",
      "The agent has moved to a folder outside the available workspaces, and files there cannot be opened. Ask it to go back to the project, or name a workspace."
    )
  ),
  appendToNonText: failure(
    "BAD_REQUEST",
    ({ path }) => text(
      `${path} 不是 UTF-8 文本，加字会把它弄坏，没有改。`,
      `${path} is not UTF-8 text, and adding to it would damage it, so nothing was changed.`
    )
  ),
  appendToGuarded: failure(
    "FORBIDDEN",
    ({ path }) => text(
      `${path} 里是密钥或工具的配置，不能从这里改。`,
      `${path} holds keys or a tool's settings, so it cannot be changed from here.`
    )
  ),
  fileNotFound: failure(
    "NOT_FOUND",
    () => text("没有找到这个文件，没有执行。", "There is no such file, so nothing was done.")
  ),
  fileOutside: failure(
    "BAD_REQUEST",
    () => text("那在项目的目录之外，不能访问。", "That is outside the project's folder, so it cannot be opened.")
  ),
  fileSearchIncomplete: failure(
    "NOT_FOUND",
    () => text(
      "项目太大，只找了一部分，没有找到这个文件。请说出它的完整路径。",
      "The project is too large to search whole, and the part that was searched has no such file. Say its whole path."
    )
  ),
  fileNameNeeded: failure(
    "BAD_REQUEST",
    () => text("还没有保存。写到哪个文件里？", "Nothing is saved yet. Which file should it go in?")
  ),
  contentNotBase64: failure(
    "BAD_REQUEST",
    () => text(
      "content 不是有效的 base64，没有保存。普通文字请带 encoding=utf8。",
      "content is not valid base64, so nothing was saved. For plain text, pass encoding=utf8."
    )
  ),
  uploadEmpty: failure(
    "BAD_REQUEST",
    () => text("上传的内容（content）是空的，没有保存。", "The content is empty, so nothing was saved.")
  ),
  uploadTooLarge: failure(
    "PAYLOAD_TOO_LARGE",
    ({ maxBytes }) => text(
      `上传超过了 maxUploadBytes（${maxBytes} 字节），没有保存。`,
      `The upload is over maxUploadBytes (${maxBytes} bytes), so nothing was saved.`
    )
  ),
  uploadTooMany: failure(
    "PAYLOAD_TOO_LARGE",
    ({ maxFiles }) => text(
      `一次最多上传 ${maxFiles} 个文件，没有保存。`,
      `An upload takes at most ${maxFiles} files, so nothing was saved.`
    )
  ),
  uploadBroken: failure(
    "BAD_REQUEST",
    ({ cause }) => text(
      `上传的内容不完整或格式不对（${cause}），没有保存。`,
      `The upload is cut off or malformed (${cause}), so nothing was saved.`
    )
  ),
  uploadNamelessJson: failure(
    "BAD_REQUEST",
    () => text(
      "这个接口把 body 原样存成文件，不读 JSON 里的字段，没有保存。请用 ?filename= 给出文件名，或者发 multipart/form-data。",
      "This route saves the body as it is and reads no JSON fields, so nothing was saved. Name the file with ?filename=, or send multipart/form-data."
    )
  )
};

// src/messages/file-names.ts
function shortNames(paths) {
  const tail = (path, parts) => path.split("/").slice(-parts).join("/");
  const counts = Map.groupBy(paths, (path) => tail(path, 1));
  return paths.map((path) => tail(path, counts.get(tail(path, 1))?.length === 1 ? 1 : 2));
}
var fileCount = (count) => text(`${count} 个文件`, count === 1 ? "1 file" : `${count} files`);
function nameFiles(paths, most = 3) {
  const names = shortNames(paths).slice(0, most);
  const rest2 = paths.length - names.length;
  return text(
    names.join("、") + (rest2 > 0 ? ` 等 ${paths.length} 个文件` : ""),
    new Intl.ListFormat("en-GB").format(rest2 > 0 ? [...names, `${rest2} more`] : names)
  );
}

// src/messages/failures/git.ts
var NO_SNAPSHOT = {
  off: text(
    `快照已关闭，不能撤销或重做。可以在 ${SETUP_PAGE.zh} 里打开 snapshots。`,
    `Snapshots are off, so there is no undo or redo. Turn on snapshots in ${SETUP_PAGE.en}.`
  ),
  notSpoken: text(
    "撤销不了：最近有任务不是从音箱发起的，没有快照。可以让它自己改回去。",
    "I cannot undo that: a recent task was not started from a speaker, so it has no snapshot. You can ask the agent to change it back."
  ),
  noGit: text(
    "撤销不了：这台电脑上没有找到 Git，所以没有快照。装好 Git 以后的任务才能撤销。",
    "I cannot undo that: Git was not found on this computer, so there is no snapshot. Install Git to undo later tasks."
  ),
  tooLarge: text(
    "撤销不了：这个项目太大，没有保存快照。可以让它自己改回去。",
    "I cannot undo that: the project is too large for a snapshot. You can ask the agent to change it back."
  ),
  homeFolder: text(
    "撤销不了：这个会话的目录包含整个用户主目录，不保存快照。在项目目录里开的会话才能撤销。",
    "I cannot undo that: this session's folder takes in your whole home folder, which gets no snapshots. Use a session in a project's folder."
  ),
  dshFolder: text(
    "撤销不了：这个会话的目录是 DSH 或插件自己存数据的地方，不保存快照。可以让它自己改回去。",
    "I cannot undo that: this session's folder is where DSH or the plugin keeps its own data, which gets no snapshots. You can ask the agent to change it back."
  ),
  slow: text(
    "撤销不了：快照没来得及存完，它就动手了。可以让它自己改回去。",
    "I cannot undo that: the work began before the snapshot was finished. You can ask the agent to change it back."
  ),
  failed: text(
    "撤销不了：快照没有保存成功，原因在设置页的日志里。可以让它自己改回去。",
    "I cannot undo that: the snapshot failed, and the settings page's log says why. You can ask the agent to change it back."
  ),
  interrupted: text(
    "撤销不了：任务结束前 DSH 或插件退出过，快照不完整。可以让它自己改回去。",
    "I cannot undo that: DSH or the plugin stopped before the task ended, so its snapshot is incomplete. You can ask the agent to change it back."
  ),
  notKept: text(
    "撤销不了：没有这个会话最近任务的快照。只有从音箱发起的任务才有快照，最多保留七天。",
    "I cannot undo that: there is no snapshot of a recent task in this session. Only tasks from a speaker have one, for up to seven days."
  )
};
var NO_SNAPSHOT_REASONS = Object.keys(NO_SNAPSHOT);
var git = {
  gitMissing: failure("CONFLICT", () => text("这台电脑上没有找到 Git。", "Git was not found on this computer.")),
  gitFailed: failure(
    "CONFLICT",
    ({ detail }) => text(`Git 出错了：${detail}。`, `Git failed: ${detail}.`)
  ),
  projectTooLarge: failure("CONFLICT", () => text("这个项目太大了。", "This project is too large.")),
  undoNoSnapshot: failure("CONFLICT", ({ reason }) => NO_SNAPSHOT[reason]),
  nothingToUndo: failure(
    "CONFLICT",
    () => text(
      "没有可以撤销的：最近从音箱发起的任务没有改动会话目录里的文件，被忽略的和特别大的文件不算。",
      "There is nothing to undo: the recent tasks from a speaker changed no file in the session's folder, ignored and very large files aside."
    )
  ),
  undoneAlready: failure(
    "CONFLICT",
    () => text(
      "已经撤销过了，更早的改动撤销不了，所以没有再动文件。想把改动找回来，请说“重做”。",
      'That is undone already, and nothing earlier can be, so no file was touched. To bring the changes back, say "redo".'
    )
  ),
  nothingToRedo: failure(
    "CONFLICT",
    () => text("这个会话没有撤销过的改动，不用重做。", "This session has no undone changes to redo.")
  ),
  undoStillRunning: failure(
    "CONFLICT",
    () => text(
      "任务还在进行，没有动文件。请等它结束，或者先让它停下。",
      "The task is still running, so no file was touched. Wait for it to end, or stop it first."
    )
  ),
  undoRivalRunning: failure(
    "CONFLICT",
    () => text(
      "另一个会话正在这个目录里干活，没有动文件。请等它结束，或者先让它停下。",
      "Another session is working in this folder, so no file was touched. Wait for it to end, or stop it first."
    )
  ),
  undoRivalWorked: failure(
    "CONFLICT",
    () => text(
      "撤销不了：任务期间另一个会话也在这个目录里干活，分不清改动是谁的。可以让它自己改回去。",
      "I cannot undo that: another session worked in this folder during the task, and their changes cannot be told apart. You can ask the agent to change it back."
    )
  ),
  undoHeadMoved: failure(
    "CONFLICT",
    () => text(
      "任务开始以后有过提交或切换过分支，HEAD 已经变了，所以没有动文件。可以让它用 Git 回退。",
      "HEAD has moved since the task began, by a commit or a change of branch, so no file was touched. You can ask the agent to revert with Git."
    )
  ),
  undoFilesChanged: failure("CONFLICT", ({ paths }) => {
    const names = nameFiles(paths);
    return text(
      `${names.zh} 后来又被改过。为了不丢掉这些修改，一个文件都没有动。`,
      `${names.en} changed afterwards. To keep that work, no file was touched.`
    );
  }),
  undoOnlyCopy: failure("CONFLICT", ({ paths }) => {
    const names = nameFiles(paths);
    return text(
      `任务把别处的文件挪成了 ${names.zh}，撤销会盖掉唯一的一份，所以一个文件都没有动。可以让它自己改回去。`,
      `The task moved a file from elsewhere onto ${names.en}. An undo would overwrite the only copy, so no file was touched. Ask the agent to revert it.`
    );
  }),
  undoHalfway: failure(
    "INTERNAL_ERROR",
    ({ code }) => text(
      `改到一半出错了（${code}），有的文件改了，有的还没有。两个版本都还留着，请再说一次撤销或重做。`,
      `It failed halfway (${code}), so only some files are restored. Both versions are kept. Ask for undo or redo again.`
    )
  )
};

// src/messages/host.ts
var hostLog = {
  childUnread: (reason) => text(`读不了一个子任务的记录：${reason.zh}`, `A sub-agent's log could not be read: ${reason.en}`),
  lostEvent: (reason) => text(
    `有一条 DSH 事件没能处理，会话状态可能暂时不准：${reason.zh}`,
    `An event from DSH could not be handled, so a session may look out of date: ${reason.en}`
  ),
  notListed: (reason) => text(
    `DSH 的会话列表没能读出，较早的会话暂时找不到：${reason.zh}`,
    `DSH could not list its sessions, so older ones cannot be found for now: ${reason.en}`
  ),
  servicesMissing: (names) => text(
    `DSH 没有提供 ${names} 服务，插件无法操作会话。请查看 DSH 的日志，并检查它的 web 配置是否停用了这些服务。`,
    `DSH does not provide ${names}, so the plugin cannot work with sessions. Read DSH's log, and check whether its web profile switches that off.`
  ),
  sandboxUnknown: (reason) => text(
    `DSH 没能读出会话的预设，无法确认沙箱是否生效，所以指令会被拒绝：${reason.zh}`,
    `DSH could not read a session's preset, so the sandbox cannot be confirmed and prompts are refused: ${reason.en}`
  ),
  credentialsUnread: (reason) => text(
    `DSH 保存的密钥没能读出，回答里引用到它们时不会被遮盖：${reason.zh}`,
    `The keys stored in DSH could not be read, so an answer that quotes one will not be masked: ${reason.en}`
  ),
  tasksNotSaved: (file, reason) => text(
    `任务记录没能写入 ${file}，重启后会漏报结果。请检查磁盘空间和权限：${reason.zh}`,
    `Tasks could not be saved to ${file}, so results may go untold after a restart. Check the disk's space and permissions: ${reason.en}`
  ),
  tasksSetAside: (file, reason) => text(
    `任务记录读不出来，已改名为 ${file}。之前的结果不会再播报，但仍在会话历史里：${reason.zh}`,
    `The record of tasks was unreadable and is now ${file}. Earlier results will not be told, but stay in their sessions' history: ${reason.en}`
  ),
  notStopped: (reason) => text(
    `有一项后台工作没能停下，请在 DSH 的网页里查看：${reason.zh}`,
    `Some background work could not be stopped, so check it on DSH's page: ${reason.en}`
  ),
  notWithdrawn: (reason) => text(
    `有一条排队的指令没能撤回，它会在下一条指令之前运行：${reason.zh}`,
    `A queued prompt could not be withdrawn and will run before the next one: ${reason.en}`
  ),
  noQuestions: (reason) => text(
    `暂时收不到 DSH 的提问，请在网页里回答：${reason.zh}`,
    `Questions from DSH are not reaching the plugin, so answer them in the browser: ${reason.en}`
  ),
  modelsNotListed: (provider, reason) => text(`${provider} 的模型没能列出：${reason.zh}`, `The models of ${provider} could not be listed: ${reason.en}`),
  workspacesStale: (reason) => text(`工作区列表没能更新：${reason.zh}`, `The list of workspaces could not be updated: ${reason.en}`),
  titleUnread: (id, reason) => text(`会话 ${id} 暂时没有标题：${reason.zh}`, `Session ${id} is listed without a title: ${reason.en}`),
  indexNotSaved: (reason) => text(
    `会话列表的缓存没能存下，下次启动会慢一些：${reason.zh}`,
    `The list of sessions was not cached, so the next start will be slower: ${reason.en}`
  ),
  routeFailed: (path, reason) => text(`处理 ${path} 的请求时出错了：${reason.zh}`, `A request to ${path} failed: ${reason.en}`)
};
var routeRefusals = {
  untrustedHost: text(
    "DSH 不信任这个主机名。请用本机地址访问，或在启动 DSH 时加上 --trusted-host。",
    "DSH does not trust this host name. Use a loopback address, or start DSH with --trusted-host."
  ),
  notLoggedIn: text(
    "还没有登录 DSH。请用 DSH 启动时打印的链接打开页面。",
    "You are not logged in to DSH. Open the link that it printed when it started."
  ),
  notOwner: text(
    "只有 DSH 的主人能用这个接口。请在运行 DSH 的电脑上打开它的页面。",
    "Only DSH's owner may use this. Open its page on the computer that runs it."
  ),
  fault: text("插件处理这个请求时出错了，原因见日志。", "The plugin failed on this request. Its log has the cause.")
};

// src/messages/failures/host.ts
var because = (kind, zh, en) => failure(kind, ({ reason }) => text(`${zh}：${reason.zh}`, `${en}: ${reason.en}`));
var plain = (kind, zh, en) => failure(kind, () => text(zh, en));
var host = {
  dshStarting: plain(
    "SERVICE_UNAVAILABLE",
    "DSH 正在启动或重新加载，请稍后再试。",
    "DSH is starting or reloading. Try again in a moment."
  ),
  dshServiceMissing: failure("INTERNAL_ERROR", ({ names }) => hostLog.servicesMissing(names)),
  needsNewerDsh: plain("BAD_REQUEST", "这个功能需要 DSH 0.2 或更新的版本。", "That needs DSH 0.2 or later."),
  dshFeatureOff: failure(
    "BAD_REQUEST",
    ({ name }) => text(`这个功能需要 DSH 的 ${name} 服务，它没有启用。`, `That needs DSH's ${name} service, which is switched off.`)
  ),
  dshFault: because("INTERNAL_ERROR", "DSH 出错了", "DSH failed"),
  sandboxUnknown: because(
    "INTERNAL_ERROR",
    "DSH 没能读出预设，无法确认沙箱是否生效，没有执行",
    "DSH could not read the preset to confirm the sandbox, so nothing was done"
  ),
  sessionLogUnreadable: because("INTERNAL_ERROR", "读不了这个会话的记录", "The session's log cannot be read"),
  dshHasNoPreset: because("BAD_REQUEST", "这个预设不存在或不能用", "That preset does not exist or cannot be used"),
  dshHasNoPermission: because("BAD_REQUEST", "DSH 没有配置这种权限", "DSH has no permission of that name"),
  dshHasNoWorkspace: because("NOT_FOUND", "没有这个工作区", "There is no such workspace"),
  dshHasNoSession: because("NOT_FOUND", "没有这个会话", "There is no such session"),
  dshHasNoSettings: because("NOT_FOUND", "DSH 没有这组设置", "DSH has no such settings"),
  sessionHeldElsewhere: because(
    "CONFLICT",
    "这个会话正被另一个 DSH 进程使用",
    "Another DSH process is using this session"
  ),
  dshRefusedNow: because("CONFLICT", "DSH 现在不能对这个会话这样做", "DSH cannot do that to this session now"),
  dshRefusedImage: because("BAD_REQUEST", "DSH 没有接受图片", "DSH did not accept the image"),
  dshRefusedModel: because("BAD_REQUEST", "这个模型不能用", "That model cannot be used"),
  dshRefusedTitle: because("BAD_REQUEST", "DSH 没有接受这个标题", "DSH did not accept that title"),
  dshRefusedSetting: because("BAD_REQUEST", "DSH 没有接受这项设置", "DSH did not accept that setting"),
  dshRefusedRequest: because("BAD_REQUEST", "DSH 没有接受这个请求", "DSH did not accept the request"),
  dshRefusedFolder: because(
    "BAD_REQUEST",
    "这个路径不能作为工作区，它必须是一个已有的目录",
    "A workspace must be a folder that exists"
  ),
  dshRefusedAnswer: plain(
    "BAD_REQUEST",
    "DSH 没有接受这个回答：选项要和原文一致，单选题只能选一项或只写自己的答案。",
    "DSH did not accept that answer. Options must match word for word, and a single choice takes one option or your own words."
  ),
  sessionIdTaken: failure(
    "CONFLICT",
    ({ id }) => text(`会话 ID ${id} 已被占用。`, `The session id ${id} is taken.`)
  ),
  sessionGoneAtOnce: plain("NOT_FOUND", "会话刚建好就被删除了。", "The session was deleted as soon as it was made."),
  workspaceTitleTaken: failure(
    "CONFLICT",
    ({ title }) => text(
      `已经有一个叫“${title}”的工作区，请换个名字。`,
      `A workspace is already called "${title}". Choose another name.`
    )
  ),
  nothingToFork: plain(
    "CONFLICT",
    "这个会话还没有完成过一轮对话，不能分叉。",
    "This session has no finished turn to fork from yet."
  ),
  presetHasNoPlanMode: plain("BAD_REQUEST", "这个会话的预设没有方案模式。", "This session's preset has no plan mode."),
  presetCannotCompact: plain("BAD_REQUEST", "这个会话的预设不支持压缩。", "This session's preset cannot compact."),
  busyCannotCompact: plain(
    "CONFLICT",
    "这个会话正在运行或压缩，等它停下再压缩。",
    "This session is running or compacting. Compact it once it has stopped."
  ),
  compactionFailed: because("TURN_FAILED", "压缩没有完成", "Compacting did not finish"),
  balanceUnavailable: plain(
    "TURN_FAILED",
    "DeepSeek 没有返回余额，请稍后再试。",
    "DeepSeek did not give the balance. Try again later."
  )
};

// src/messages/failures/notify.ts
var notify = {};

// src/messages/failures/rest.ts
function offer(options) {
  return options[0] ? text(`可选：${options.join("、")}。`, `Choose from: ${options.join(", ")}.`) : text("它没有可选的值。", "It has no values to choose from.");
}
var requests = {
  apiKeyWrong: failure(
    "UNAUTHORIZED",
    () => text(
      "缺少 apiKey 或不正确。它在 DSH 的 设置 → 小智接入 里。",
      "The apiKey is missing or wrong. It is in DSH's Settings → Xiaozhi."
    )
  ),
  routeNotFound: failure(
    "NOT_FOUND",
    ({ method, path }) => text(`没有 ${method} ${path} 这个接口。`, `There is no route ${method} ${path}.`)
  ),
  restBodyTooLarge: failure(
    "PAYLOAD_TOO_LARGE",
    ({ maxMib }) => text(`JSON 请求体超过了 ${maxMib} MiB 的上限。`, `The JSON body is over the limit of ${maxMib} MiB.`)
  ),
  restBodyNotJson: failure(
    "BAD_REQUEST",
    () => text("请求的 body 不是有效的 JSON。", "The request's body is not valid JSON.")
  ),
  restBodyNotObject: failure(
    "BAD_REQUEST",
    () => text("请求的 body 应该是 JSON 对象。", "The request's body must be a JSON object.")
  )
};
var places = {
  folderNotAbsolute: failure(
    "BAD_REQUEST",
    ({ field }) => text(`${field} 要是完整的绝对路径，没有执行。`, `${field} must be a whole absolute path, so nothing was done.`)
  ),
  folderMissing: failure(
    "BAD_REQUEST",
    ({ field, path }) => text(
      `${field} 指的目录不存在：${path}，没有执行。`,
      `${field} names a folder that does not exist, so nothing was done: ${path}`
    )
  ),
  workspaceFolderMissing: failure(
    "BAD_REQUEST",
    ({ title }) => text(
      `工作区「${title}」的目录不存在，可能被移走或删掉了，没有执行。请把它放回原处，或者在 DSH 里重新添加。`,
      `The folder of the workspace "${title}" has been moved or deleted, so nothing was done. Put it back, or add it again in DSH.`
    )
  ),
  grantedWorkspacesGone: failure(
    "FORBIDDEN",
    () => text(
      "这台设备只能使用指定的工作区，而它们都不存在了，没有执行。",
      "This device is limited to certain workspaces and none of them exists any more, so nothing was done."
    )
  ),
  cwdAgainstWorkspace: failure(
    "BAD_REQUEST",
    ({ title }) => text(
      `cwd 和 workspaceId 不一致，没有执行：工作区「${title}」的会话都在它的根目录。请只给其中一个。`,
      `cwd and workspaceId disagree, so nothing was done: the sessions of "${title}" work in its root. Give only one of the two.`
    )
  ),
  cwdNotGranted: failure(
    "FORBIDDEN",
    () => text(
      "cwd 不在可用的工作区或 defaultCwd 里，没有执行。请说一个工作区的名字。",
      "That cwd is in no available workspace and not in defaultCwd, so nothing was done. Name a workspace."
    )
  )
};
var models = {
  modelFieldNeeded: failure("BAD_REQUEST", ({ field, options }) => {
    const { zh, en } = offer(options);
    return text(`缺少参数 ${field}，没有执行。${zh}`, `${field} is missing, so nothing was done. ${en}`);
  }),
  modelFieldUnknown: failure("BAD_REQUEST", ({ field, options, given }) => {
    const { zh, en } = offer(options);
    return text(
      `${field} 里没有 ${given}，没有执行。${zh}`,
      `There is no ${field} ${given}, so nothing was done. ${en}`
    );
  })
};
var chat = {
  chatPartUnsupported: failure(
    "BAD_REQUEST",
    () => text(
      "messages 里只支持文字，和写成 base64 data URL 的图片，没有执行。",
      "messages takes only text, and pictures as base64 data URLs, so nothing was done."
    )
  ),
  chatNoPrompt: failure(
    "BAD_REQUEST",
    () => text(
      "messages 里没有带文字的 user 消息，没有执行。",
      "messages has no user message with text, so nothing was done."
    )
  )
};
var settings = {
  namespaceNotFound: failure(
    "NOT_FOUND",
    ({ namespace }) => text(`没有 namespace ${namespace}，没有修改。`, `There is no namespace ${namespace}, so nothing was changed.`)
  ),
  dshPatchEmpty: failure(
    "BAD_REQUEST",
    () => text("patch 是空的，没有修改。", "The patch is empty, so nothing was changed.")
  ),
  dshSettingGuarded: failure(
    "FORBIDDEN",
    ({ namespace, key }) => text(
      `${namespace} 的 ${key} 不在允许修改的名单里。没有修改，请在 DSH 的网页上改。`,
      `${key} of ${namespace} is not among the settings that may be changed from here. Change it on DSH's page.`
    )
  ),
  dshPatchMasked: failure(
    "BAD_REQUEST",
    () => text(
      "patch 里有被遮住的值，写回去会毁掉原来的密钥，没有修改。",
      "The patch holds a masked value, which would destroy the stored secret, so nothing was changed."
    )
  )
};
var rest = { ...requests, ...places, ...models, ...chat, ...settings };

// src/core/brief.ts
function startOf(text2, chars) {
  if (text2.length <= chars) return text2;
  let end = chars;
  const inWord = (at) => text2.charCodeAt(at) > 32 && text2.charCodeAt(at) < 127;
  while (end > 0 && inWord(end) && inWord(end - 1)) end--;
  return `${text2.slice(0, end).replace(/[\s\ud800-\udbff]$/, "")}…`;
}
function brief(text2, chars) {
  return startOf(
    startOf(text2, chars * 4).replace(/\s+/g, " ").trim(),
    chars
  );
}

// src/messages/outcomes.ts
var MAX_CAUSE_CHARS = 120;
var CAUSES = {
  MISSING_CREDENTIAL: text(
    "DSH 还没有配置模型的 API 密钥，请在 DSH 的设置里填好",
    "DSH has no API key for the model. Add one in DSH's settings"
  ),
  AUTH: text(
    "模型服务不接受这个 API 密钥，请在 DSH 的设置里检查",
    "the model service refused the API key. Check it in DSH's settings"
  ),
  QUOTA: text("模型账户的余额或额度不足", "the model's account is out of credit"),
  RATE_LIMIT: text("模型服务正在限流，请稍后再试", "the model service is limiting requests. Try again later"),
  WORKSPACE_MISSING: text("它的目录不在了，可能被移动或删除了", "its folder has been moved or deleted"),
  LOG_UNREADABLE: text("它的记录读不了，不知道结果", "its log cannot be read, so the outcome is unknown"),
  SERVER: text("模型服务出错，请稍后再试", "the model service had an error. Try again later")
};
function causeOfTurn(error) {
  const quoted = brief(error?.message ?? "", MAX_CAUSE_CHARS);
  return CAUSES[error?.code ?? ""] ?? text(`出错了，${quoted}`, `there was an error: ${quoted}`);
}
function troubleSentence(name, { kind, error }) {
  switch (kind) {
    case "cancelled":
      return text(`${name}被停止了，没有做完。`, `${name} was stopped before it finished.`);
    case "blocked":
      return text(`${name}被 DSH 拦下了，没有做完。`, `${name} was blocked by DSH before it finished.`);
    case "dropped":
      return text(`${name}没有执行排队的那句话，它被撤下了。`, `${name} never ran the queued prompt: it was withdrawn.`);
    case "interrupted":
      return text(`${name}因为 DSH 退出而中断了，没有做完。`, `${name} was cut off because DSH stopped.`);
    case "error": {
      const cause = causeOfTurn(error);
      return text(`${name}失败了：${cause.zh}。`, `${name} failed: ${cause.en}.`);
    }
  }
}
function taskFailed(trouble, title) {
  const code = trouble.error ? ` (${trouble.error.code})` : "";
  const zh = troubleSentence(title ? `任务「${title}」` : "任务", trouble).zh;
  const en = troubleSentence(title ? `The task "${title}"` : "The task", trouble).en;
  return text(zh + code, en + code);
}

// src/messages/failures/sessions.ts
var CLOSED = {
  browser: text(
    "这件事已经在网页上处理了，这次的回答没有生效。",
    "That was already settled in the browser, so this answer had no effect."
  ),
  plugin: text(
    "这件事已经有人回答过了，这次的回答没有生效。",
    "Someone has already answered that, so this answer had no effect."
  ),
  cancelled: text("任务已经停止，这次的回答没有生效。", "The task has stopped, so this answer had no effect.")
};
var requests2 = {
  requestClosed: failure("NO_PENDING_QUESTION", ({ by }) => CLOSED[by]),
  nothingPending: failure(
    "NO_PENDING_QUESTION",
    () => text("这个会话没有在等回答或批准。", "That session is not waiting for an answer or an approval.")
  ),
  unknownBatch: failure(
    "NOT_FOUND",
    ({ id }) => text(`没有找到 batchId ${id}。`, `There is no batchId ${id}.`)
  ),
  notAnApproval: failure(
    "BAD_REQUEST",
    () => text(
      "这是一个问题，不是审批，不能用 decision 回答。请说选哪一项。",
      "That is a question and not an approval, so decision does not answer it. Choose an option."
    )
  ),
  decisionMissing: failure(
    "BAD_REQUEST",
    () => text(
      "这是一个审批，缺少参数 decision（allow 或 reject）。",
      "That is an approval, and the argument decision (allow or reject) is missing."
    )
  ),
  unknownQuestion: failure(
    "BAD_REQUEST",
    ({ id }) => text(
      `answers 里的 id ${id} 不是这批问题里的，没有提交。`,
      `The id ${id} in answers is not of this batch, so nothing was sent.`
    )
  ),
  unknownOption: failure(
    "BAD_REQUEST",
    ({ id, label, labels }) => text(
      `answers 里 ${id} 的 selected 没有 ${label} 这一项（可选：${labels.join("、") || "无"}），没有提交。`,
      `In answers, ${id} has no option ${label} (its options: ${labels.join(", ") || "none"}), so nothing was sent.`
    )
  ),
  singleChoice: failure(
    "BAD_REQUEST",
    ({ id }) => text(
      `answers 里 ${id} 的问题是单选，selected 和 custom 加起来只能有一个，没有提交。`,
      `In answers, ${id} takes one choice in all, from selected or custom, so nothing was sent.`
    )
  )
};
var sessions = {
  ...requests2,
  turnFailed: failure("TURN_FAILED", (trouble) => taskFailed(trouble)),
  outputSecret: failure(
    "FORBIDDEN",
    () => text(
      "最后那条命令涉及可能存着密钥的文件，输出不能念，请到网页上看。",
      "The last command touches a file that may hold secrets, so its output is not given. See it in the browser."
    )
  ),
  unknownPreset: failure(
    "BAD_REQUEST",
    ({ id, ids }) => text(
      `agentPreset 里没有 ${id}，没有执行。可选：${ids.join("、")}。`,
      `There is no agentPreset ${id}, so nothing was done. Choose from ${ids.join(", ")}.`
    )
  ),
  nothingToUpdate: failure(
    "BAD_REQUEST",
    () => text(
      "没有说要改什么。请给出 title、model、reasoningEffort 或 mode。",
      "Nothing to change was given. Give title, model, reasoningEffort or mode."
    )
  ),
  unknownPeriod: failure(
    "BAD_REQUEST",
    ({ when }) => text(
      `不知道 when 的“${when}”是什么时候。可以说今天、昨天、前天、这周、上周或一个日期。`,
      `"${when}" is not a time that when takes. Say today, yesterday, this week, last week or a date.`
    )
  ),
  workspaceTitleTaken: failure(
    "CONFLICT",
    ({ title }) => text(
      `title「${title}」已经有工作区在用，没有执行。`,
      `Another workspace has the title "${title}", so nothing was done.`
    )
  ),
  promptWithdrawn: failure(
    "CONFLICT",
    () => text("这句话还没发出就撤下了，没有执行。", "That prompt was withdrawn before it was sent, and did not run.")
  )
};

// src/messages/replies/common.ts
var counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
var argumentHelp = {
  session: text(
    "会话的名字或序号，照用户的话填；不填是当前会话",
    "The session, in the user's own words; omit for the current one"
  ),
  workspace: text("项目的名字或序号", "The project's name or number"),
  confirm: text("上次回复给的确认码，用户同意后才填", "The code from the last reply, only after the user agrees"),
  pin: text("用户刚说的口令，不要自己填", "The PIN that the user just said; never supply it yourself"),
  provider: text("模型提供方，可不填", "The provider; optional"),
  model: text("模型的名字或序号", "The model's name or number"),
  reasoningEffort: text("推理强度，如“最高”“深一点”", 'Reasoning effort, such as "max" or "deeper"')
};
var flatDescription = (summary, phrase) => text(`${summary.zh}。用户说“${phrase.zh}”时用。`, `${summary.en}. Use when the user says "${phrase.en}".`);
var UNITS = { day: "天", hour: "小时", minute: "分钟", second: "秒" };
var measures = {
  span: (count, unit) => text(`${count} ${UNITS[unit]}`, counted(count, unit)),
  ago: (span) => text(`${span}前`, `${span} ago`),
  justNow: text("刚刚", "just now"),
  bytes: (count) => text(`${count} 字节`, counted(count, "byte"))
};
var rows = {
  comma: text("，", ", "),
  sentence: (line) => text(`${line}。`, `${line}.`),
  quoted: (title) => text(`「${title}」`, `"${title}"`),
  inProject: (name, project) => text(`${name}（${project}）`, `${name} (${project})`),
  newSessionIn: (project) => text(`${project}的新会话`, `The new session in ${project}`),
  emptySession: text("新会话", "A new session"),
  it: text("它", "It"),
  thenIt: text("后来它", "Then it"),
  some: (named, more) => text(
    named.join("") + (more ? `等 ${named.length + more} 个` : ""),
    named.join(", ") + (more ? ` and ${more} more` : "")
  ),
  model: (model, details) => details ? text(`${model}（${details}）`, `${model} (${details})`) : text(model, model),
  effort: (effort) => text(`推理强度 ${effort}`, `${effort} effort`),
  running: text("在运行", "running"),
  waitingFor: {
    question: text("等你回答", "waiting for your answer"),
    approval: text("等你批准", "waiting for your approval")
  },
  goalBlocked: text("目标卡住了", "its goal is blocked"),
  outcome: {
    completed: text("做完了", "done"),
    "max-tokens": text("回答没说完", "its answer was cut short"),
    cancelled: text("被停止了", "stopped"),
    dropped: text("没有执行", "never ran"),
    blocked: text("卡住了", "blocked"),
    interrupted: text("中断了", "cut off"),
    error: text("失败了", "failed")
  }
};
var paging = {
  readingOn: text("接着念：", "Reading on: "),
  offer: text("要接着听吗？", " Shall I read on?"),
  /** After the agent's own question, a second one would leave a "yes" unclear. */
  offerAfterQuestion: text("其余的可以说“继续念”。", ' Say "read on" for the rest.'),
  declined: text("好，不念了。", "All right."),
  restLeftOut: text("后面的略。", " The rest is left out."),
  hint: (tool) => text(`继续念用 ${tool} page=next。`, `${tool} page=next.`),
  hintLine: (hints) => text(`（不要念出：${hints}）`, `(Do not read aloud: ${hints})`)
};
var confirming = {
  code: {
    early: text(
      "确认来得太快，没有执行，要等用户亲口同意。",
      "That came too soon to be the user agreeing, so nothing was done."
    ),
    wrong: text("确认码不对、用过或过期了，没有执行。", "That code is wrong, used or expired, so nothing was done.")
  },
  declined: text("好，没有执行。", "All right, that was not done."),
  unclear: text("没听明白，这句话没有发送。", "I did not follow, and those words were not sent."),
  codeHint: (code) => text(
    `还没执行。用户同意后，同样的参数加 confirm=${code} 再调用。`,
    `not done yet. After a yes, repeat with confirm=${code}.`
  ),
  pin: {
    unread: text("同意就说出口令。", "Say the PIN to agree."),
    missing: text("还没有执行，请说出口令。", "Nothing is done yet. Please say the PIN."),
    early: text(
      "口令来得太快，没有执行。请再说一遍口令。",
      "The PIN came too soon, so nothing was done. Please say it again."
    )
  },
  pinWrong: (left) => text(
    `口令不对，没有执行。还能试 ${left} 次。`,
    `That PIN is wrong, so nothing was done. ${left === 1 ? "One try is" : `${left} tries are`} left.`
  ),
  pinHint: text("等用户说出口令，同样的参数加 pin 再调用。", "once the user says it, repeat with pin.")
};
var waiting = {
  progress: text("DSH 还在做。", "DSH is still working."),
  stillWorking: text("DSH 还在做这件事，没做成的话会告诉你。", "DSH is still on that. You will hear if it fails."),
  prompt: {
    sending: text("这句话还在发送，不用再说一遍。", "That prompt is still being sent. There is no need to repeat it."),
    accepted: text("这句话已提交，不用再说一遍。", "That prompt was sent. There is no need to repeat it.")
  },
  neededAnswer: text(
    "它需要先问你一句，没来得及，所以没有执行。",
    "It had to ask you first and ran out of time, so nothing was done."
  ),
  alreadyDone: text("刚才已经做过了，没有重复做。", "That was just done, and was not done twice.")
};

// src/messages/failures/talking.ts
var naming = {
  nameUnknown: failure(
    "NOT_FOUND",
    ({ noun, said }) => text(`没有找到叫“${said}”的${noun.zh}，没有执行。`, `No ${noun.en} is called "${said}", so nothing was done.`)
  ),
  listedOneGone: failure(
    "NOT_FOUND",
    ({ noun }) => text(
      `刚才念的那个${noun.zh}已经不在了，没有执行。`,
      `That ${noun.en} has gone since it was read out, so nothing was done.`
    )
  ),
  ordinalUnknown: failure(
    "NOT_FOUND",
    ({ noun, said, listed }) => listed ? text(
      `刚才只念了 ${listed} 个${noun.zh}，不知道“${said}”是哪个，没有执行。`,
      `Only ${counted(listed, noun.en)} had been read out, so "${said}" is none of them. Nothing was done.`
    ) : text(
      `还没有念过${noun.zh}列表，不知道“${said}”是哪个，没有执行。请说名字。`,
      `No ${noun.en} list has been read out, so nothing was done. Say the name in place of "${said}".`
    )
  ),
  pointerUnmatched: failure(
    "NOT_FOUND",
    ({ said }) => text(`没有“${said}”这样的会话，没有执行。`, `No session fits "${said}", so nothing was done.`)
  ),
  noCurrentSession: failure(
    "NOT_FOUND",
    () => text(
      "还没有当前会话，没有执行。请说是哪个会话。",
      "There is no current session, so nothing was done. Say which one."
    )
  ),
  titlesPending: failure(
    "NOT_FOUND",
    () => text(
      "DSH 还在读较早会话的名字，暂时没有找到它，没有执行。请稍后再试。",
      "DSH is still reading the names of older sessions and has not found it, so nothing was done. Try again shortly."
    )
  ),
  sessionElsewhere: failure(
    "NOT_FOUND",
    ({ name, actual, asked }) => text(
      `${name}在${actual}，不在${asked}，没有执行。`,
      `${name} is in ${actual} and not in ${asked}, so nothing was done.`
    )
  ),
  workspaceEmpty: failure(
    "NOT_FOUND",
    ({ title }) => text(`「${title}」里还没有会话。`, `"${title}" has no sessions yet.`)
  ),
  noWorkspaces: failure(
    "NOT_FOUND",
    () => text("还没有工作区，可以在 DSH 的网页上添加。", "There are no workspaces yet. Add one in DSH's page.")
  ),
  nothingDeleted: failure(
    "NOT_FOUND",
    () => text("没有删除过的会话可以恢复。", "There is no deleted session to restore.")
  )
};
var talking = {
  ...naming,
  argumentUnknown: failure(
    "BAD_REQUEST",
    ({ field, known }) => text(
      `没有执行：这个操作没有参数 ${field}。能用的是 ${known.join("、")}。`,
      `Nothing was done: this action has no argument ${field}. It takes ${known.join(", ")}.`
    )
  ),
  argumentsDisagree: failure(
    "BAD_REQUEST",
    ({ first, second, field }) => text(
      `没有执行：${first} 和 ${second} 不一致。请只填 ${field}。`,
      `Nothing was done: ${first} and ${second} disagree. Give only ${field}.`
    )
  ),
  titleWithoutNew: failure(
    "BAD_REQUEST",
    () => text(
      "没有执行：已有的会话填 id；要用 title 开新任务，再加 new。",
      "Nothing was done: name an existing session in id, or add new to start a task with that title."
    )
  ),
  newWithId: failure(
    "BAD_REQUEST",
    () => text(
      "没有执行：new 和 id 不能一起用。新任务的名字填 title，项目填 workspaceId。",
      "Nothing was done: new does not go with id. A new task's name goes in title, and its project in workspaceId."
    )
  ),
  slashCommand: failure(
    "BAD_REQUEST",
    ({ name }) => text(
      `没有发送：/${name} 是 DSH 网页里的命令，这样说不会执行。请用平常的话说要做什么，或者到网页上用。`,
      `Nothing was sent: /${name} is a command of DSH's page and does not run this way. Say what you want in plain words, or use the browser.`
    )
  ),
  workspaceNeedsFolder: failure(
    "BAD_REQUEST",
    () => text(
      "没有添加：工作区要是已有的目录，得说出完整路径。新目录请先建好，或者在 DSH 的网页上添加。",
      "Nothing was added: a workspace needs the full path of an existing folder. Make the folder first, or add it in DSH's page."
    )
  ),
  earlierCallFailed: failure(
    "CONFLICT",
    () => text(
      "前一步没有定下是哪个会话，所以这一步没有执行。",
      "The step before did not settle which session is meant, so this one was not done."
    )
  ),
  earlierChangeFailed: failure(
    "CONFLICT",
    () => text(
      "前一步的设置没有改成，所以这句话没有发送。",
      "The change before it was not made, so this prompt was not sent."
    )
  ),
  promptHoldsPin: failure(
    "BAD_REQUEST",
    () => text(
      "这句话带着口令，没有发送。要批准，只说“批准”和口令。",
      'That holds a PIN, so it was not sent. To grant, say only "approve" and the PIN.'
    )
  ),
  promptSoundsLikePin: failure(
    "BAD_REQUEST",
    () => text(
      "这听起来像口令，没有发送。不是口令的话，再说一遍。",
      "That sounds like the PIN, so it was not sent. If it is not, say it again."
    )
  ),
  outOfTime: failure(
    "CONFLICT",
    () => text(
      "DSH 正忙，没来得及，没有执行。请再说一遍。",
      "DSH was too busy to get to that, so nothing was done. Please say it again."
    )
  ),
  toolsStarting: failure(
    "CONFLICT",
    () => text(
      "DSH 还在启动，没有执行。请稍后再说一遍。",
      "DSH is still starting, so nothing was done. Say it again shortly."
    )
  )
};

// src/messages/failures/transport.ts
var DOWN2 = "SERVICE_UNAVAILABLE";
var links = {
  dialAddress: failure(
    DOWN2,
    () => text(
      "地址或请求头无法使用。地址要以 ws:// 或 wss:// 开头，请求头里不能有换行或中文。",
      "The address or a header cannot be used. The address starts with ws:// or wss://, and headers hold plain ASCII on one line."
    )
  ),
  dialRefused: failure(
    DOWN2,
    () => text(
      "对方拒绝连接，这个端口上没有服务。请确认接入点服务已启动，主机和端口没有写错。",
      "The connection was refused: nothing listens on that port. Check that the access point is running, and its host and port."
    )
  ),
  dialUnknownHost: failure(
    DOWN2,
    () => text(
      "找不到地址里的主机名。请检查拼写、网络和 DNS。",
      "The host name was not found. Check its spelling, the network and DNS."
    )
  ),
  dialTls: failure(
    DOWN2,
    () => text(
      "TLS 握手失败。如果这个服务没有启用 TLS，请把 wss:// 改成 ws://。",
      "The TLS handshake failed. If the server does not use TLS, change wss:// to ws://."
    )
  ),
  dialNetwork: failure(
    DOWN2,
    ({ code }) => text(
      `连不上接入点（${code}）。请检查网络和防火墙，以及地址该用 ws:// 还是 wss://。`,
      `The access point could not be reached (${code}). Check the network, the firewall, and whether it needs ws:// or wss://.`
    )
  ),
  dialStatus: failure(DOWN2, ({ status }) => {
    if (status >= 500 || status === 429) {
      return text(
        `接入点暂时不可用（HTTP ${status}），会自动重试。自建服务请查看它和反向代理的日志。`,
        `The access point is unavailable (HTTP ${status}) and will be retried. If you host it, read its log and its reverse proxy's.`
      );
    }
    if (status >= 400) {
      return text(
        `接入点拒绝了请求（HTTP ${status}），多半是路径或令牌不对。请从小智控制台重新复制完整的 MCP 接入点地址。`,
        `The access point refused the request (HTTP ${status}), most likely for a wrong path or token. Copy the whole MCP access point address from the Xiaozhi console again.`
      );
    }
    return text(
      `这个地址返回的是网页或跳转（HTTP ${status}），不是 WebSocket。请检查路径和 ws://、wss://，反向代理需要转发 Upgrade 请求。`,
      `The address gave a page or a redirect (HTTP ${status}), not a WebSocket. Check the path and ws:// or wss://. A reverse proxy must forward Upgrade requests.`
    );
  }),
  dialTimeout: failure(
    DOWN2,
    ({ seconds }) => text(
      `接入点 ${seconds} 秒内没有应答。请检查主机、端口、防火墙和代理。`,
      `The access point did not answer within ${seconds} s. Check the host, the port, the firewall and the proxy.`
    )
  ),
  dialHandshake: failure(
    DOWN2,
    () => text(
      "对方的应答不是有效的 WebSocket 握手。请检查端口和路径。",
      "The answer was not a valid WebSocket handshake. Check the port and the path."
    )
  ),
  dialCertificate: failure(
    DOWN2,
    ({ code }) => text(
      `接入点的 TLS 证书不受信任（${code}）。请检查证书的域名和有效期；自签证书请用环境变量 NODE_EXTRA_CA_CERTS 指定后重启。`,
      `The access point's TLS certificate is not trusted (${code}). Check its name and dates. For a self-signed one, set NODE_EXTRA_CA_CERTS and restart.`
    )
  ),
  dialProxyKind: failure(
    DOWN2,
    () => text(
      "HTTPS_PROXY 不是 http:// 或 https:// 代理。请改用 HTTP 代理，或把接入点的主机加入 NO_PROXY。",
      "HTTPS_PROXY is not an http:// or https:// proxy. Use an HTTP proxy, or add the access point's host to NO_PROXY."
    )
  ),
  dialProxy: failure(
    DOWN2,
    ({ detail }) => text(
      `没能通过 HTTPS_PROXY 指定的代理（${detail}）。请检查代理，或把接入点的主机加入 NO_PROXY。`,
      `The proxy in HTTPS_PROXY did not let the connection through (${detail}). Check it, or add the access point's host to NO_PROXY.`
    )
  ),
  linkDuplicate: failure(
    "CONFLICT",
    ({ first }) => text(
      `这个地址和“${first}”是同一个接入点，所以没有再连一次。请删除其中一台。`,
      `This is the same access point as "${first}", so it is not dialled twice. Remove one of the two.`
    )
  ),
  linkHeld: failure(
    "CONFLICT",
    () => text(
      "同一个主目录下的另一个 DSH 正在连接这台设备，所以这里不连。那个 DSH 退出后，这里会接手。",
      "Another DSH on the same home has this device, so it is not dialled here. This one takes over when the other stops."
    )
  ),
  linkSilent: failure(
    DOWN2,
    () => text(
      "接入点不再回应心跳，已断开并重连。如果经常这样，请检查网络。",
      "The access point stopped answering pings, so the link was dropped and is redialled. If this recurs, check the network."
    )
  ),
  linkLost: failure(
    DOWN2,
    () => text(
      "连接意外中断，会自动重连。如果经常这样，请检查网络，以及代理或路由器的空闲超时。",
      "The link was cut and will be redialled. If this recurs, check the network, and the idle time-out of any proxy or router."
    )
  ),
  linkBadFrame: failure(
    DOWN2,
    ({ reason }) => text(
      `接入点发来了无法接受的数据（${reason}），已断开并重连。请检查接入点服务和中间的代理。`,
      `The access point sent data that cannot be accepted (${reason}), so the link is redialled. Check the server and any proxy in between.`
    )
  ),
  linkReplaced: failure(
    "CONFLICT",
    () => text(
      "另一个程序用同一个令牌连上了接入点，这边被替换下线。请停掉那个程序，或把它的工具加到 mcpServers 里。",
      "Another program took over this token and replaced this link. Stop that program, or add its tools under mcpServers."
    )
  ),
  linkTokenRefused: failure(
    DOWN2,
    () => text(
      "接入点不接受这个令牌（关闭码 1008）。请从小智控制台重新复制完整的 MCP 接入点地址。",
      "The access point does not accept the token (close code 1008). Copy the whole MCP access point address from the Xiaozhi console again."
    )
  ),
  linkClosed: failure(
    DOWN2,
    ({ detail }) => text(
      `接入点关闭了连接（关闭码 ${detail}），会自动重连。如果经常这样，请查看接入点服务的状态和日志。`,
      `The access point closed the link (code ${detail}), and it will be redialled. If this recurs, check the access point and its log.`
    )
  ),
  linkNoSuchDevice: failure(
    "NOT_FOUND",
    () => text(
      "没有这台设备，它可能已被删除。请刷新后再试。",
      "There is no such device; it may have been removed. Refresh and try again."
    )
  ),
  linkOnlyTested: failure(
    "FORBIDDEN",
    () => text(
      "这只是一次连接测试，还没有可用的工具。请先保存这台设备。",
      "This is only a connection test, so there are no tools yet. Save the device first."
    )
  )
};
var requests3 = {
  mcpNoRoute: failure("NOT_FOUND", () => text("这个路径上没有 MCP 服务。", "There is no MCP service at this path.")),
  mcpWrongMethod: failure(
    "BAD_REQUEST",
    ({ path }) => text(
      `Streamable HTTP 请用 POST ${path}，SSE 请用 GET ${path}/sse。`,
      `Use POST ${path} for Streamable HTTP, or GET ${path}/sse for SSE.`
    )
  ),
  mcpNotUpgrade: failure(
    "BAD_REQUEST",
    () => text("这不是 WebSocket 升级请求。", "This is not a WebSocket upgrade request.")
  ),
  mcpSocketVersion: failure(
    "BAD_REQUEST",
    () => text("只支持 WebSocket 第 13 版。", "Only WebSocket version 13 is supported.")
  ),
  mcpForeignOrigin: failure(
    "FORBIDDEN",
    () => text("不接受来自其他网站的请求（Origin）。", "Requests from the pages of other sites are refused (Origin).")
  ),
  mcpForeignHost: failure(
    "FORBIDDEN",
    () => text(
      "这个端口只接受用 localhost 或 127.0.0.1 访问（Host）。",
      "This port answers only as localhost or 127.0.0.1 (Host)."
    )
  ),
  mcpBadToken: failure(
    "UNAUTHORIZED",
    () => text(
      "缺少 serverToken 或它不正确。请用 ?token=、x-dsh-xiaozhi-token 或 Authorization: Bearer 提供。",
      "The serverToken is missing or wrong. Send it as ?token=, x-dsh-xiaozhi-token or Authorization: Bearer."
    )
  ),
  mcpBadDeviceName: failure(
    "BAD_REQUEST",
    ({ limit }) => text(
      `device 最多 ${limit} 个字符，且不能含控制字符。`,
      `device takes up to ${limit} characters, and no control characters.`
    )
  ),
  mcpTooManyClients: failure(
    DOWN2,
    ({ limit }) => text(
      `连接数已到上限 ${limit} 个。请关闭一些连接后再试。`,
      `The limit of ${limit} connections is reached. Close some and try again.`
    )
  ),
  mcpTooLarge: failure(
    "PAYLOAD_TOO_LARGE",
    ({ mib }) => text(`请求超过了 ${mib} MiB 的上限。`, `The request is over the ${mib} MiB limit.`)
  ),
  mcpNoStream: failure(
    "NOT_FOUND",
    () => text(
      "没有这个 SSE 会话，它可能已经断开。请重新连接。",
      "There is no such SSE session; it may have ended. Connect again."
    )
  ),
  mcpStreamUnread: failure(
    "CONFLICT",
    ({ mib }) => text(
      `事件流里还有超过 ${mib} MiB 的回复没有被读取。请先读取再发送。`,
      `Over ${mib} MiB of replies are unread on the event stream. Read them before you send more.`
    )
  ),
  mcpListenerEnded: failure(
    DOWN2,
    () => text(
      "令牌或监听设置变了，或者服务正在停止，这次请求没有完成。请重新连接。",
      "The token or the listener changed, or the service is stopping, so this request did not finish. Connect again."
    )
  )
};
var transport = {
  ...links,
  ...requests3,
  /** The `reason` of a call's signal when its client cancelled it. A lost connection gives another reason. */
  callCancelled: failure("CONFLICT", () => text("调用方取消了这次调用。", "The caller cancelled this call."))
};

// src/messages/failures/index.ts
var FAILURES = {
  ...access,
  ...admin,
  ...bridge,
  ...calls,
  ...cli,
  ...config,
  ...files,
  ...git,
  ...host,
  ...notify,
  ...rest,
  ...sessions,
  ...talking,
  ...transport
};
var DISK_FULL = ["ENOSPC", "EDQUOT", "EFBIG"];
function unexpected(error) {
  const code = systemCode(error);
  if (DISK_FULL.includes(code)) {
    return text(`磁盘空间不足（${code}），没有保存。`, `The disk is full (${code}), so nothing was saved.`);
  }
  return text(`操作失败：${messageOf(error)}`, `That failed: ${messageOf(error)}`);
}
function explain(error) {
  if (!(error instanceof Failure)) return { kind: "INTERNAL_ERROR", status: 500, text: unexpected(error) };
  const { kind, sentence } = FAILURES[error.code];
  return { kind, status: STATUS[kind], text: sentence(error.values) };
}
function causeOf(error) {
  return error instanceof Failure ? explain(error).text : verbatim(messageOf(error));
}

export {
  text,
  verbatim,
  hostLog,
  routeRefusals,
  PRODUCT,
  misuse,
  shortNames,
  fileCount,
  nameFiles,
  NO_SNAPSHOT_REASONS,
  startOf,
  brief,
  causeOfTurn,
  troubleSentence,
  taskFailed,
  counted,
  argumentHelp,
  flatDescription,
  measures,
  rows,
  paging,
  confirming,
  waiting,
  explain,
  causeOf
};
