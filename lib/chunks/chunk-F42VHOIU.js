import {
  unquoted
} from "./chunk-3M2IRLHW.js";
import {
  MASK,
  URL_IN_TEXT,
  certain,
  createRedactor,
  flagBefore,
  freeze,
  isOpaque,
  isRecord,
  joinUrl,
  mapValues,
  maskArgs,
  maskText,
  maskUrl,
  maskWebhook,
  own,
  secretsInArgs,
  secretsInEnv,
  secretsInPair,
  secretsInTextAndUrls,
  secretsInUrl,
  secretsInWebhook,
  secrets_exports,
  splitPair,
  splitUrl
} from "./chunk-6OTCA6Q7.js";
import {
  causeOf,
  text,
  verbatim
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/core/listeners.ts
var Listeners = class {
  #listeners = /* @__PURE__ */ new Set();
  add(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  emit(...args) {
    for (const listener of this.#listeners) listener(...args);
  }
};

// src/config/address.ts
import { hash } from "node:crypto";
import { unescape as decode } from "node:querystring";

// src/messages/config.ts
var spaced = (zh) => /^\w/.test(zh) ? ` ${zh}` : zh;
var places = {
  endpoints: (name) => text(`设备“${name}”`, `Device "${name}"`),
  mcpServers: (name) => text(`服务“${name}”`, `Server "${name}"`),
  notify: (name) => text(`通知渠道“${name}”`, `Notice channel "${name}"`),
  /** The key is there for someone who edits the file. */
  setting: (label, key) => text(`${label.zh}（${key}）`, `${label.en} (${key})`),
  within: (outer, inner) => text(`${outer.zh} → ${inner.zh}`, `${outer.en} → ${inner.en}`)
};
var allowed = {
  boolean: text("true 或 false", "true or false"),
  string: text("带引号的文字", "text in quotes"),
  object: text("写在 { } 里的对象", "an object in { }"),
  oneOf: (values) => text(`${values.join("、")} 之一`, `one of ${values.join(", ")}`),
  range: (min, max) => text(`${min} 到 ${max} 的数字`, `a number from ${min} to ${max}`),
  list: (item) => text(`写在 [ ] 里的列表，每项是${spaced(item.zh)}`, `a list in [ ], each item ${item.en}`),
  route: (reserved) => text(
    `由字母、数字和 . _ ~ - 组成的路径，不能是 /，也不能占用 ${reserved.join("、")}`,
    `a path of letters, digits and . _ ~ -, other than / and clear of ${reserved.join(", ")}`
  ),
  apartFromApi: text("不与 apiPathPrefix 重叠的路径", "a path that does not overlap apiPathPrefix"),
  token: text("一行文字，不能是掩码", "one line of text, and not a mask"),
  pin: text("4 到 8 位数字（在文件里以 0 开头时要加引号）", "4 to 8 digits (in a file, in quotes if the first is 0)"),
  template: text("一段文字或一个 JSON 对象", "text or a JSON object"),
  headers: text(
    "“名称: 值”形式的请求头：名称不含空格和冒号，也不是 Upgrade 这类由连接自己设置的；值是一行 ASCII 文字",
    'headers as "name": "value", where a name has no space or colon and is not one that the connection sets, such as Upgrade, and a value is one line of ASCII'
  ),
  env: text("“名称: 值”形式的变量，名称不含 =", 'variables as "name": "value", with no = in a name'),
  command: text("不含 NUL 字符的命令", "a command with no NUL character"),
  httpAddress: text("http:// 或 https:// 开头的地址", "an http:// or https:// address"),
  namedServers: text("每个服务都有名字的对象", "servers with names"),
  keysAndValues: text("一组“键: 值”", "a map of keys and values")
};
var mistakes = {
  mustBe: (place, what) => text(`${place.zh}${/\w$/.test(place.zh) ? " " : ""}必须是${spaced(what.zh)}。`, `${place.en} must be ${what.en}.`),
  at: (place, fault) => text(`${place.zh}：${fault.zh}`, `${place.en}: ${fault.en}`),
  misspelt: (given, key) => text(`没有 ${given} 这一项，应写作 ${key}。`, `There is no key ${given}; write ${key}.`),
  unknownKey: (key) => text(`没有 ${key} 这一项。`, `There is no key ${key}.`),
  tooMany: (place, count, limit) => text(
    `${place.zh}最多 ${limit} 项，现在有 ${count} 项。`,
    `${place.en} holds ${count} entries and the limit is ${limit}.`
  ),
  noCommandOrUrl: (place) => text(`${place.zh}需要命令（command）或地址（url）。`, `${place.en} needs a command or a url.`),
  severalDevices: text("已经有多台设备，请修改 endpoints。", "There are several devices, so change endpoints instead."),
  notAnObject: text("要保存的内容必须是一个对象。", "The changes must be an object."),
  relativeFolder: text("请填完整的路径，例如 ~/projects。", "Give the whole path, such as ~/projects."),
  noSuchFolder: (folder) => text(`运行 DSH 的电脑上没有 ${folder} 这个文件夹。`, `The computer that runs DSH has no folder ${folder}.`)
};
var effects = {
  ignored: text("改正之前不使用这个值。", "Until then this value is not used."),
  countsAs: (value) => text(`改正之前按 ${value} 处理。`, `Until then it counts as ${value}.`),
  pluginOff: text("改正之前小智接入保持停用。", "Until then the plugin stays disabled."),
  defaultPaths: text("改正之前两者都用默认值。", "Until then both have their defaults."),
  pastLimit: text("超出的部分不会启用。", "Those past the limit are not used."),
  notDialled: text("改正之前不会连接这台设备。", "Until then this device is not dialled."),
  notStarted: text("改正之前不会启动这个服务。", "Until then this server is not started."),
  noNotices: text("改正之前不会向这个渠道发通知。", "Until then this channel gets no notices.")
};
var problems = {
  inRow: (mistake, effect) => text(
    `cordis.patch.yml 里的插件配置有误：${mistake.zh}${effect.zh}`,
    `In the plugin's entry in cordis.patch.yml: ${mistake.en} ${effect.en}`
  ),
  inFile: (mistake, effect) => text(`配置有误：${mistake.zh}${effect.zh}`, `In the settings: ${mistake.en} ${effect.en}`),
  lastGoodKept: (cause) => text(
    `${cause.zh}仍在使用上一次正确的配置。改正后会自动生效。`,
    `${cause.en} The last good config still applies. A fix takes effect by itself.`
  ),
  staysOff: (cause) => text(
    `${cause.zh}改正之前小智接入保持停用。改正后会自动生效。`,
    `${cause.en} The plugin stays disabled. A fix takes effect by itself.`
  ),
  secretsNotStored: (cause) => text(
    `${cause.zh}自动生成的 apiKey 和 serverToken 没能保存，重启后会变。`,
    `${cause.en} The generated apiKey and serverToken are not stored and will change at the next start.`
  ),
  pathWithoutMcp: text(
    "MCP 路径（serverPath）里没有 /mcp/，自建的小智服务会拒绝这个地址。请改成 /mcp/xiaozhi 这样的路径。",
    "The MCP path (serverPath) has no /mcp/ in it, so a self-hosted Xiaozhi server will refuse the address. Use a path such as /mcp/xiaozhi."
  )
};
var duplicateAddress = (device) => text(
  `这个地址和设备“${device}”是同一个接入点，不用再添加。`,
  `This is the same access point as the device "${device}", so it need not be added again.`
);
var addressFaults = {
  empty: {
    zh: "还没有填地址。请在小智控制台复制“MCP 接入点”的地址。",
    en: "There is no address yet. Copy the MCP access point address from the Xiaozhi console."
  },
  console: {
    zh: "这是网页链接，不是接入点地址。请在控制台里打开智能体的“MCP 接入点”，复制以 wss:// 或 ws:// 开头的地址。",
    en: "This is a web link, not an access point. Open the agent's MCP access point in the console and copy the address that starts with wss:// or ws://."
  },
  health: {
    zh: "这是接入点服务给智控台用的健康检查地址。请改用以 ws:// 开头、带 /mcp/?token= 的那个地址。",
    en: "This is the broker's health URL, which is for the console. Use the ws:// address with /mcp/?token= in it."
  },
  placeholder: {
    zh: "地址里的 token 是空的或只是示例。请从控制台复制完整的地址。",
    en: "The token in this address is missing or only an example. Copy the whole address from the console."
  },
  several: {
    zh: "这里有不止一个地址。每台设备只填一个。",
    en: "There is more than one address here. Give each device one."
  },
  malformed: {
    zh: "这不是有效的接入点地址。它应以 wss:// 或 ws:// 开头，中间没有空格。",
    en: "This is not a valid address. It should start with wss:// or ws:// and hold no spaces."
  }
};
var BACKSLASH = text("反斜杠要写两个（\\\\）", "a backslash must be doubled (\\\\)");
var syntaxFaults = {
  InvalidSymbol: text(
    "有无法识别的内容；文字要用英文双引号，标点要用半角",
    "something here is not JSON; text needs straight double quotes, and punctuation must be ASCII"
  ),
  CommaExpected: text("这里或上一行末尾少了逗号", "a comma is missing here or at the end of the line before"),
  ColonExpected: text("少了冒号", "a colon is missing"),
  ValueExpected: text("少了值", "a value is missing"),
  CloseBraceExpected: text("少了 }", "a } is missing"),
  CloseBracketExpected: text("少了 ]", "a ] is missing"),
  UnexpectedEndOfString: text("引号没有闭合", "a quote is not closed"),
  UnexpectedEndOfComment: text("注释没有闭合", "a comment is not closed"),
  EndOfFileExpected: text("对象结束后还有多余的内容", "there is more text after the closing brace"),
  InvalidEscapeCharacter: BACKSLASH,
  InvalidUnicode: BACKSLASH
};
var jsonFaults = {
  other: text("不是有效的 JSON", "this is not valid JSON"),
  notAnObject: text("内容必须是一个 { } 对象", "the file must hold one object in { }"),
  keyTwice: (key) => text(`${key} 出现了两次，请只留一个`, `${key} is given twice; keep one`),
  notUtf8: text("文件不是 UTF-8 编码，请另存为 UTF-8", "the file is not UTF-8; save it as UTF-8")
};

// src/config/address.ts
var MAX_CHARS = 16384;
var CLOUD_HOST = "api.xiaozhi.me";
var SCHEME = /wss?:\/\//gi;
var INVISIBLE = /[\u200b-\u200d\u2060\ufeff]/g;
var CLOSING_QUOTE = /["'`“”‘’「」]/;
var CONTINUATION = /^(?![A-Z_]+=[^=])[\w%.+/=&?~-]+$/;
var PLACEHOLDER = /^$|[<>{}…*•\p{Script=Han}]|\.{3}|^\$|^x{3,}$|^your[-_]?(\w+[-_])?(token|jwt)([-_]?here)?$|^(token[-_]here|placeholder|change[-_]?me)$/iu;
function tokenOf(url) {
  const token = url.match(/[?&]token=([^&#]*)/i)?.[1];
  if (token !== void 0) return decode(token);
  const { host, segments } = splitUrl(url);
  const last = segments.findLast(Boolean) ?? "";
  return (host.toLowerCase() === CLOUD_HOST || last.startsWith("eyJ")) && isOpaque(last) ? decode(last) : void 0;
}
function endpointIdOf(token) {
  try {
    return JSON.parse(Buffer.from(token.split(".")[1] ?? "", "base64url").toString()).endpointId;
  } catch {
    return void 0;
  }
}
function tokenIdentity(url) {
  const token = tokenOf(url);
  if (!token) return hash("sha256", `url:${URL.parse(url)?.href ?? url}`);
  const endpointId = endpointIdOf(token);
  return hash("sha256", endpointId ? `endpoint:${endpointId}` : `token:${token}`);
}
function cut(text2) {
  const [first = "", ...rest] = (text2.split(CLOSING_QUOTE)[0] ?? "").split(/[\r\n]+/).map((line) => line.trim());
  const end = rest.findIndex((line) => !CONTINUATION.test(line));
  return [first.replace(/\s#.*/, "").trimEnd(), ...rest.slice(0, end < 0 ? void 0 : end)].join("").replace(/[,;，；。]$/, "");
}
function parseAddress(pasted, others = []) {
  const refuse = (reason) => ({ ok: false, reason, text: addressFaults[reason] });
  const text2 = pasted.replace(INVISIBLE, "").trim();
  if (!text2) return refuse("empty");
  if (text2.length > MAX_CHARS) return refuse("malformed");
  const [start, second] = [...text2.matchAll(SCHEME)].map(({ index }) => index).filter((index) => !/[?&]\w+=$/.test(text2.slice(Math.max(0, index - 40), index)));
  if (/\/health\/?\?key=/i.test(text2.slice(start ?? 0).split(/\s/)[0] ?? "")) return refuse("health");
  if (start === void 0) {
    if (/\/health\b/i.test(text2)) return refuse("health");
    if (/https?:\/\//i.test(text2)) return refuse("console");
    return refuse(/<.*>/.test(text2.slice(0, 200)) ? "placeholder" : "malformed");
  }
  if (second !== void 0) return refuse("several");
  const whole = cut(text2.slice(start));
  const url = text2[start - 1] === "<" ? whole.replace(/>$/, "") : whole;
  const token = tokenOf(url);
  const parsed = URL.parse(url);
  if (token === void 0 ? parsed?.hostname === CLOUD_HOST : PLACEHOLDER.test(token)) return refuse("placeholder");
  if (!parsed || /[\s\p{Cc}]/u.test(url)) return refuse("malformed");
  const identity = others.length > 0 && tokenIdentity(url);
  const twin = others.find((other) => tokenIdentity(other.url) === identity);
  return twin ? { ok: false, reason: "duplicate", text: duplicateAddress(twin.name || twin.id) } : { ok: true, url };
}

// src/config/settle.ts
import { homedir } from "node:os";
import { join, resolve } from "node:path";

// src/config/entries.ts
import { hash as hash2 } from "node:crypto";

// src/config/schema.ts
var GROUP_LABELS = {
  system: { zh: "系统", en: "System" },
  workspaces: { zh: "工作区", en: "Workspaces" },
  sessions: { zh: "会话", en: "Sessions" },
  conversation: { zh: "对话", en: "Conversation" },
  files: { zh: "文件", en: "Files" },
  models: { zh: "模型", en: "Models" },
  settings: { zh: "设置", en: "Settings" },
  docs: { zh: "文档", en: "Docs" }
};
var GROUPS = Object.keys(GROUP_LABELS);
var MAX_DEVICES = 200;
var MAX_SERVERS = 64;
var MAX_CHANNELS = 32;
var STRING = { type: "string" };
var STRINGS = { type: "array", items: STRING };
var SECRET = { type: "string", secret: "value" };
var HEADERS = { type: "object", additionalProperties: SECRET, rule: "headers", default: {} };
var ACCESS = {
  type: "string",
  enum: ["read", "write", "approve"],
  labels: { read: text("只读", "Read"), write: text("可写", "Write"), approve: text("可批准", "Approve") },
  default: "write",
  closed: "read"
};
var LANGUAGE = {
  type: "string",
  enum: ["zh", "en"],
  labels: { zh: text("中文", "Chinese"), en: text("英文", "English") }
};
var ID = {
  ...STRING,
  label: text("编号", "Id"),
  help: text("固定的编号，不填则由地址生成。", "Its lasting name. Made from the address when absent.")
};
var DEVICE = {
  type: "object",
  properties: {
    id: ID,
    name: {
      ...STRING,
      default: "",
      label: text("名称", "Name"),
      help: text("显示在设置页和日志里。", "Shown on the page and in the log.")
    },
    url: {
      ...STRING,
      default: "",
      secret: "url",
      label: text("接入点地址", "Access point address"),
      help: text("以 wss:// 或 ws:// 开头，带 token。", "Starts with wss:// or ws:// and carries the token.")
    },
    headers: {
      ...HEADERS,
      label: text("请求头", "Headers"),
      help: text(
        "只发给这台设备，覆盖同名的全局请求头。",
        "Sent for this device, over global headers of the same name."
      )
    },
    access: {
      ...ACCESS,
      label: text("权限", "Access"),
      help: text(
        "可写能下达任务；可批准还能批准需要授权的操作。",
        "Write can give tasks. Approve can also grant what DSH asks permission for."
      )
    },
    language: {
      ...LANGUAGE,
      label: text("语言", "Language"),
      help: text(
        "这台设备的回复用哪种语言。不填则跟随全局设置。",
        "The language of this device's replies. Absent means the general one."
      )
    },
    disabled: {
      type: "boolean",
      default: false,
      closed: true,
      label: text("暂停", "Paused"),
      help: text("暂停后不连接这台设备。", "A paused device is not dialled.")
    },
    workspaces: {
      ...STRINGS,
      closed: [],
      label: text("工作区", "Workspaces"),
      help: text(
        "这台设备能用的工作区编号。不填是全部，空列表是一个都不给。",
        "Ids of the workspaces that it may reach. Absent means all, an empty list none."
      )
    },
    servers: {
      ...STRINGS,
      closed: [],
      label: text("MCP 服务", "MCP servers"),
      help: text(
        "这台设备能用的 MCP 服务。不填是全部（限定了工作区时则不给），空列表是一个都不给。",
        "Names of the MCP servers that it gets. Absent means all, or none if it lists workspaces; an empty list none."
      )
    }
  }
};
var SERVER = {
  type: "object",
  properties: {
    type: {
      type: "string",
      enum: ["stdio", "sse", "http"],
      rule: "transport",
      label: text("连接方式", "Transport"),
      help: text(
        "有 command 就是 stdio。不填时，以 /sse 结尾的地址是 sse，其余是 http。",
        "A command means stdio. When absent, an address that ends in /sse means sse and any other http."
      )
    },
    command: {
      ...STRING,
      rule: "file",
      secret: "text",
      label: text("命令", "Command"),
      help: text("要启动的程序。", "The program to start.")
    },
    args: {
      ...STRINGS,
      default: [],
      secret: "args",
      label: text("参数", "Arguments"),
      help: text("原样传给程序，不经过 shell。", "Passed as they are, with no shell.")
    },
    env: {
      type: "object",
      additionalProperties: SECRET,
      rule: "env",
      default: {},
      label: text("环境变量", "Environment"),
      help: text("额外交给程序的环境变量。", "Variables added for the program.")
    },
    cwd: {
      ...STRING,
      rule: "file",
      label: text("工作目录", "Directory"),
      help: text("程序的工作目录。", "Where the program runs.")
    },
    url: {
      ...STRING,
      secret: "url",
      label: text("地址", "Address"),
      help: text("远程服务的 http:// 或 https:// 地址。", "The http:// or https:// address of a remote server.")
    },
    headers: {
      ...HEADERS,
      label: text("请求头", "Headers"),
      help: text("随每个请求发送。", "Sent with each request.")
    },
    disabled: {
      type: "boolean",
      default: false,
      closed: true,
      label: text("停用", "Disabled"),
      help: text("停用的服务不会启动。", "A disabled server is not started.")
    },
    timeout: {
      type: "number",
      minimum: 0.1,
      maximum: 86400,
      label: text("连接超时（秒）", "Timeout (s)"),
      help: text("等待连接的秒数。", "Seconds to wait for a connection.")
    },
    sse_read_timeout: {
      type: "number",
      minimum: 0.1,
      maximum: 86400,
      label: text("读取超时（秒）", "Read timeout (s)"),
      help: text("等待服务响应的秒数。", "Seconds to wait for the server to send something.")
    },
    tools: {
      type: "object",
      properties: { allow: { ...STRINGS, default: [] }, deny: { ...STRINGS, default: [] } },
      default: { allow: [], deny: [] },
      label: text("工具筛选", "Tool filter"),
      help: text(
        "allow 和 deny 是工具名列表。allow 为空表示全部，deny 优先。",
        "allow and deny list exact tool names. An empty allow permits all, and deny wins."
      )
    }
  }
};
var CHANNEL = {
  type: "object",
  properties: {
    id: ID,
    type: {
      type: "string",
      enum: ["ntfy", "bark", "feishu", "dingtalk", "wecom", "serverchan", "webhook"],
      labels: {
        ntfy: text("ntfy", "ntfy"),
        bark: text("Bark", "Bark"),
        feishu: text("飞书", "Feishu"),
        dingtalk: text("钉钉", "DingTalk"),
        wecom: text("企业微信", "WeCom"),
        serverchan: text("Server酱", "ServerChan"),
        webhook: text("Webhook", "Webhook")
      },
      label: text("服务", "Service"),
      help: text("不填则根据地址判断。", "Told from the address when absent.")
    },
    url: {
      ...STRING,
      default: "",
      secret: "webhook",
      label: text("地址", "Address"),
      help: text("通知发到这个 http:// 或 https:// 地址。", "The http:// or https:// address that notices go to.")
    },
    secret: {
      ...SECRET,
      rule: "token",
      default: "",
      label: text("密钥", "Secret"),
      help: text("服务要求的签名密钥或访问令牌。", "The signing secret or access token, if the service asks for one.")
    },
    headers: {
      ...HEADERS,
      label: text("请求头", "Headers"),
      help: text("随每条通知发送。", "Sent with each notice.")
    },
    on: {
      type: "array",
      items: {
        type: "string",
        enum: ["finished", "failed", "question", "approval"],
        labels: {
          finished: text("完成", "Finished"),
          failed: text("失败", "Failed"),
          question: text("提问", "Question"),
          approval: text("等待批准", "Approval")
        }
      },
      default: ["finished", "failed", "question", "approval"],
      label: text("何时通知", "Events"),
      help: text("发生哪些事时发通知。", "The events that send a notice.")
    },
    browser: {
      type: "boolean",
      default: false,
      label: text("也通知网页里发起的任务", "Also tasks from the keyboard"),
      help: text(
        "在 DSH 网页里发起、运行超过一分钟的任务。",
        "Those started in DSH's page that ran for over a minute."
      )
    },
    gist: {
      type: "boolean",
      default: true,
      label: text("带上要点", "Include the gist"),
      help: text("关闭后只发标题。", "Off sends titles only.")
    },
    body: {
      ...STRING,
      rule: "template",
      secret: "text",
      label: text("请求体模板", "Body template"),
      help: text("webhook 用它代替默认的 JSON。", "What a webhook posts in place of the default JSON.")
    }
  }
};

// src/config/keys.ts
var flag = (value) => ({ type: "boolean", default: value });
var integer = (value, minimum, maximum) => ({ type: "integer", default: value, minimum, maximum });
var TOKEN = { ...SECRET, rule: "token", default: "" };
var KEYS = {
  endpoints: {
    type: "array",
    items: DEVICE,
    default: [],
    closed: [],
    section: "devices",
    label: text("设备", "Devices"),
    help: text("每台设备对应一个小智 MCP 接入点。", "Each device is one Xiaozhi MCP access point.")
  },
  endpointUrl: {
    ...STRING,
    secret: "url",
    default: "",
    closed: "",
    section: "devices",
    label: text("单个接入点地址", "Single address"),
    help: text(
      "设备列表为空时，把这个地址当作唯一的设备。",
      "Counts as the only device while the device list is empty."
    )
  },
  endpointHeaders: {
    ...HEADERS,
    section: "devices",
    label: text("全局请求头", "Global headers"),
    help: text("连接每台设备时都会发送。", "Sent when any device is dialled.")
  },
  enabled: {
    ...flag(true),
    closed: false,
    section: "basic",
    label: text("启用", "Enabled"),
    help: text(
      "关闭后设备、MCP 和 REST 都不可用，设置页仍可使用。",
      "Off closes devices, MCP and REST. The settings page still works."
    )
  },
  language: {
    ...LANGUAGE,
    default: "zh",
    section: "basic",
    label: text("语言", "Language"),
    help: text(
      "回复、工具说明、通知和 REST 错误用哪种语言。",
      "The language of replies, tool descriptions, notices and REST errors."
    )
  },
  approvalPin: {
    ...STRING,
    secret: "pin",
    rule: "pin",
    default: "",
    closed: "",
    section: "basic",
    label: text("批准口令", "Approval PIN"),
    help: text(
      "填 4 到 8 位数字，所有设备共用。对权限为“可批准”的音箱说出它，才能批准操作；不填则音箱不能批准。",
      "Enter 4 to 8 digits, shared by all devices. A person says them to a speaker with Approve access to grant a request. With no PIN, no speaker can grant."
    )
  },
  mode: {
    type: "string",
    enum: ["endpoint", "server"],
    labels: {
      endpoint: text("连接接入点", "Dial access points"),
      server: text("只接受连入", "Only accept connections")
    },
    default: "endpoint",
    closed: "server",
    section: "basic",
    label: text("连接方式", "Mode"),
    help: text(
      "是否主动连接设备。两种方式都接受带令牌的 MCP 连接。",
      "Whether devices are dialled. Both modes accept MCP connections that hold the token."
    )
  },
  toolMode: {
    type: "string",
    enum: ["grouped", "flat"],
    labels: { grouped: text("分组（16 个）", "Grouped (16)"), flat: text("平铺（35 个）", "Flat (35)") },
    default: "grouped",
    section: "basic",
    label: text("工具形式", "Tool mode"),
    help: text(
      "分组适合语音；平铺是每项能力一个工具。",
      "Grouped suits speech. Flat gives one tool for each capability."
    )
  },
  allowWriteTools: {
    ...flag(true),
    closed: false,
    section: "basic",
    label: text("允许写操作", "Allow writes"),
    help: text("关闭后所有调用方都只能查看。", "Off leaves every caller able only to read.")
  },
  defaultCwd: {
    ...STRING,
    rule: "file",
    default: "",
    closed: "",
    section: "basic",
    label: text("默认目录", "Default directory"),
    help: text("没有指定工作区时，新会话在这里开始。", "Where a new session starts when no workspace is named.")
  },
  maxVoiceChars: {
    ...integer(700, 120, 4e3),
    section: "basic",
    label: text("每次回复的字数", "Characters per reply"),
    help: text("更长的回复会分页，可以说“继续念”。", "A longer reply is read in pages.")
  },
  listLimit: {
    ...integer(10, 1, 50),
    section: "basic",
    label: text("列表条数", "Rows per list"),
    help: text("一次最多念出几条。", "The most rows that are read out at once.")
  },
  spokenBriefs: {
    ...flag(true),
    section: "basic",
    label: text("告诉 Agent 有人在听", "Tell the agent that someone listens"),
    help: text(
      "音箱发起的任务里，请 Agent 先用几句话说结果。",
      "In a speaker's task, asks the agent to open with the outcome in a few sentences."
    )
  },
  snapshots: {
    ...flag(true),
    closed: false,
    section: "basic",
    label: text("保存快照以便撤销", "Keep snapshots for undo"),
    help: text(
      "音箱发起任务前后，把项目文件存进私有的快照库。",
      "Copies a project's files to a private store before and after a speaker's task."
    )
  },
  disabledGroups: {
    type: "array",
    items: { type: "string", enum: GROUPS, labels: GROUP_LABELS },
    default: [],
    closed: GROUPS,
    section: "groups",
    label: text("关闭的功能组", "Disabled groups"),
    help: text("这些组的工具和 REST 接口都会被拒绝。", "The tools and REST routes of these groups are refused.")
  },
  mcpServers: {
    type: "object",
    additionalProperties: SERVER,
    default: {},
    closed: {},
    section: "servers",
    label: text("其他 MCP 服务", "Other MCP servers"),
    help: text("它们的工具会和 DSH 的工具一起提供给设备。", "Their tools are offered beside DSH's own.")
  },
  modelscope: {
    type: "object",
    properties: { apiKey: TOKEN },
    default: { apiKey: "" },
    section: "servers",
    label: text("ModelScope 密钥", "ModelScope key"),
    help: text(
      "apiKey 只发给 ModelScope 的服务。不填则用 MODELSCOPE_API_TOKEN。",
      "Its apiKey is sent to ModelScope hosts only. When empty, MODELSCOPE_API_TOKEN is used."
    )
  },
  notify: {
    type: "array",
    items: CHANNEL,
    default: [],
    closed: [],
    section: "notices",
    label: text("通知渠道", "Notice channels"),
    help: text("任务结束或等你时，通知发到哪里。", "Where a notice goes when a task has ended or needs you.")
  },
  notifyInPage: {
    type: "string",
    enum: ["speak", "silent", "off"],
    labels: { speak: text("念出来", "Speak"), silent: text("只弹通知", "Silent"), off: text("关闭", "Off") },
    default: "speak",
    section: "notices",
    label: text("在 DSH 网页里通知", "Notices in DSH's page"),
    help: text(
      "任务结束或等你时，打开着的 DSH 网页怎么告诉你。",
      "How an open DSH tab tells you that a task has ended or needs you."
    )
  },
  replyWithinMs: {
    ...integer(2e4, 1e3, 29e4),
    section: "advanced",
    label: text("最迟回复时间（毫秒）", "Reply within (ms)"),
    help: text(
      "到时先回复，任务继续运行。小智 30 秒后会放弃等待。",
      "A call is answered by then and its task runs on. Xiaozhi gives up after 30 s."
    )
  },
  promptTimeoutMs: {
    ...integer(12e4, 5e3, 36e5),
    section: "advanced",
    label: text("等待回答的时间（毫秒）", "Prompt timeout (ms)"),
    help: text("一条指令最多等 DSH 回答多久。", "The longest that a prompt waits for DSH's answer.")
  },
  serverAccess: {
    ...ACCESS,
    section: "advanced",
    label: text("连入方的权限", "Access of incoming callers"),
    help: text(
      "适用于 REST、连入的 MCP 客户端和命令行。",
      "Applies to REST, accepted MCP connections and the command line."
    )
  },
  serverToken: {
    ...TOKEN,
    closed: "",
    section: "advanced",
    label: text("MCP 令牌", "MCP token"),
    help: text(
      "连入的 MCP 客户端必须带上它。不填则自动生成。",
      "Accepted MCP connections must hold it. Generated when empty."
    )
  },
  serverPath: {
    ...STRING,
    rule: "route",
    default: "/mcp/xiaozhi",
    section: "advanced",
    label: text("MCP 路径", "MCP path"),
    help: text("MCP 客户端连入的路径。", "Where MCP clients connect.")
  },
  serverPort: {
    ...integer(0, 0, 65535),
    closed: 0,
    section: "advanced",
    label: text("MCP 独立端口", "MCP port"),
    help: text(
      "大于 0 时，在所有网卡的这个端口上只提供 MCP。",
      "Above 0, MCP and nothing else is also served on this port of every interface."
    )
  },
  exposeDshApi: {
    ...flag(true),
    closed: false,
    section: "advanced",
    label: text("提供 REST 接口", "Serve the REST API"),
    help: text("调用时必须带上 REST 密钥。", "Callers must hold the REST key.")
  },
  apiKey: {
    ...TOKEN,
    closed: "",
    section: "advanced",
    label: text("REST 密钥", "REST key"),
    help: text("REST 请求必须带上它。不填则自动生成。", "REST requests must hold it. Generated when empty.")
  },
  apiPathPrefix: {
    ...STRING,
    rule: "route",
    default: "/dsh-xiaozhi/api",
    section: "advanced",
    label: text("REST 路径前缀", "REST path prefix"),
    help: text("接口位于这个前缀的 /v1 之下。", "The API lies under /v1 of this prefix.")
  },
  cors: {
    ...flag(false),
    closed: false,
    section: "advanced",
    label: text("允许跨域", "Allow cross-origin requests"),
    help: text("让其他网站的页面也能调用 REST 接口。", "Lets pages of other sites call the REST API.")
  },
  maxUploadBytes: {
    ...integer(100 * 2 ** 20, 2 ** 10, 4 * 2 ** 30),
    section: "advanced",
    label: text("上传大小上限（字节）", "Upload limit (bytes)"),
    help: text("一次上传最多多大。", "The largest upload.")
  },
  heartbeatMs: {
    ...integer(3e4, 5e3, 6e5),
    section: "advanced",
    label: text("心跳间隔（毫秒）", "Heartbeat (ms)"),
    help: text("每隔多久检查一次连接。", "How often a link is pinged.")
  },
  reconnectMinMs: {
    ...integer(1e3, 200, 6e4),
    section: "advanced",
    label: text("最短重连间隔（毫秒）", "Shortest redial wait (ms)"),
    help: text("连接失败后，等待时间从这里开始增加。", "The wait after a failed dial grows from here.")
  },
  reconnectMaxMs: {
    ...integer(3e4, 200, 3e5),
    section: "advanced",
    label: text("最长重连间隔（毫秒）", "Longest redial wait (ms)"),
    help: text("等待时间的上限，不会小于最短间隔。", "Where that wait stops growing. Never below the shortest.")
  },
  serverName: {
    ...STRING,
    default: "DSH",
    section: "advanced",
    label: text("服务名称", "Server name"),
    help: text("握手时告诉小智的名字。", "The name given in the MCP handshake.")
  },
  sendInitializedNotification: {
    ...flag(true),
    section: "advanced",
    label: text("发送 initialized 通知", "Send the initialized notification"),
    help: text("握手后发送 notifications/initialized。", "Sends notifications/initialized after the handshake.")
  },
  logToolCalls: {
    ...flag(true),
    section: "advanced",
    label: text("记录工具调用", "Log tool calls"),
    help: text("关闭后只记录失败的调用。", "Off logs only the calls that fail.")
  },
  homeDir: {
    ...STRING,
    rule: "file",
    default: "",
    section: "advanced",
    label: text("数据目录", "Data directory"),
    help: text(
      "settings.json 所在的目录，只能在 DSH 的 cordis.patch.yml 里修改。",
      "Holds settings.json. It can be set only in DSH's cordis.patch.yml."
    )
  }
};

// src/config/place.ts
function invalidAt({ path, name }, fault) {
  return new Failure("settingInvalid", { path, text: mistakes.at(name, fault) });
}
function placeWithin(outer, key, shape) {
  const name = shape?.label ? places.setting(shape.label, key) : verbatim(key);
  return outer ? { path: `${outer.path}.${key}`, name: places.within(outer.name, name) } : { path: key, name };
}
function keyPlace(key) {
  return placeWithin(void 0, key, own(KEYS, key));
}
function listPlace(key, index, entry) {
  const { name, id, url } = isRecord(entry) ? entry : { url: entry, name: "", id: "" };
  const names = key === "notify" ? [URL.parse(String(url))?.host] : [name, id];
  const known = names.find((candidate) => typeof candidate === "string" && candidate.trim());
  return { path: `${key}[${index}]`, name: places[key](String(known ?? `#${index + 1}`)) };
}
function serverPlace(name) {
  return { path: `mcpServers.${name}`, name: places.mcpServers(name) };
}

// src/config/rules.ts
import { validateHeaderName, validateHeaderValue } from "node:http";
var RESERVED_ROUTES = ["/api", "/assets", "/plugins", "/dsh-xiaozhi/admin"];
var ROUTE = /^(\/(?!\.+(\/|$))[\w.~-]+)+$/;
var RESERVED_HEADER = /^(connection|upgrade|content-length|transfer-encoding|sec-websocket-(key|version|extensions))$/i;
function overlap(one, other) {
  const [a, b] = [`${one}/`.toLowerCase(), `${other}/`.toLowerCase()];
  return a.startsWith(b) || b.startsWith(a);
}
var RULES = {
  route: {
    allowed: allowed.route(RESERVED_ROUTES),
    read(value, name) {
      const path = `/${value.trim().split("/").filter(Boolean).join("/")}`;
      const mounted = name === "apiPathPrefix" ? `${path}/v1` : path;
      return ROUTE.test(path) && !RESERVED_ROUTES.some((route) => overlap(route, mounted)) ? path : void 0;
    }
  },
  token: {
    allowed: allowed.token,
    read: (value) => new RegExp("\\p{Cc}", "u").test(value.trim()) || value.includes(MASK) ? void 0 : value.trim()
  },
  pin: {
    allowed: allowed.pin,
    read: (value) => value.normalize("NFKC").trim().match(/^(\d{4,8})?$/)?.[0]
  },
  template: { allowed: allowed.template, read: (value) => value },
  file: { allowed: allowed.string, read: (value) => unquoted(value).trim() },
  headers: {
    allowed: allowed.headers,
    read(value, name) {
      try {
        validateHeaderName(name);
        validateHeaderValue(name, value.trim());
      } catch {
        return void 0;
      }
      return RESERVED_HEADER.test(name) ? void 0 : value.trim();
    }
  },
  env: {
    allowed: allowed.env,
    read: (value, name) => name === "" || name.includes("=") || `${name}${value}`.includes("\0") ? void 0 : value
  },
  transport: {
    allowed: allowed.oneOf(["stdio", "sse", "http"]),
    read(value) {
      const type = value.toLowerCase().replace(/[-_\s]/g, "");
      if (/^(streamable|streamablehttp|http)$/.test(type)) return "http";
      return type === "stdio" || type === "sse" ? type : void 0;
    }
  }
};
function allowedBy(shape) {
  if (shape.rule) return RULES[shape.rule].allowed;
  if (shape.enum) return allowed.oneOf(shape.enum);
  if (shape.items) return allowed.list(allowedBy(shape.items));
  if (shape.type === "boolean" || shape.type === "string" || shape.type === "object") return allowed[shape.type];
  return allowed.range(shape.minimum, shape.maximum);
}

// src/config/read.ts
function mustBe({ path, name }, allowed2, found) {
  return { path, found, text: mistakes.mustBe(name, allowed2) };
}
var QUOTED_WINDOWS_PATH = /^"([a-z]:\\|\\\\)[^"]*"$/i;
var NUMBER = /^\s*-?\d+(\.\d+)?\s*$/;
function readScalar(shape, raw, name) {
  if (shape.type === "boolean") {
    const word = typeof raw === "string" ? raw.trim().toLowerCase() : raw;
    return word === true || word === "true" ? true : word === false || word === "false" ? false : void 0;
  }
  if (shape.type === "integer" || shape.type === "number") {
    const number = typeof raw === "string" && NUMBER.test(raw) ? Number(raw) : raw;
    if (typeof number !== "number" || Number.isNaN(number)) return void 0;
    const clamped = Math.min(Math.max(number, shape.minimum ?? number), shape.maximum ?? number);
    return shape.type === "integer" ? Math.round(clamped) : clamped;
  }
  if (shape.rule === "pin" && typeof raw === "number") return RULES.pin.read(String(raw), name);
  if (shape.rule === "template" && typeof raw === "object") return JSON.stringify(raw);
  if (shape.type !== "string" || typeof raw !== "string") return void 0;
  if (shape.rule) return RULES[shape.rule].read(raw, name);
  return shape.enum ? shape.enum.find((option) => option === raw.trim().toLowerCase()) : raw.trim();
}
function readItem(shape, raw) {
  if (shape.enum) return readScalar(shape, raw, "");
  return ["string", "number", "boolean"].includes(typeof raw) ? String(raw) : void 0;
}
function resembles(given, key) {
  const [a = "", b = ""] = [given, key].map((name) => name.toLowerCase().replace(/[-_\s]/g, ""));
  if (a === b) return true;
  if (b.length < 6) return false;
  let at = 0;
  while (a[at] === b[at]) at++;
  const same2 = (i, j) => a.slice(at + i) === b.slice(at + j);
  return same2(1, 0) || same2(0, 1) || same2(1, 1) || a[at] === b[at + 1] && a[at + 1] === b[at] && same2(2, 2);
}
var ON_SWITCH = /^(enabled|isActive)$/;
function readGiven(shapes, raw, outer, out) {
  const strangers = Object.keys(raw).filter((name) => !Object.hasOwn(shapes, name));
  return mapValues(shapes, (shape, key) => {
    const place = placeWithin(outer, key, shape);
    const given = own(raw, key);
    if (given === null || given === "" && (shape.rule === "route" || shape.rule === "transport")) return void 0;
    const before = out.length;
    const switchesOff = (name) => key === "disabled" && ON_SWITCH.test(name) && String(raw[name]) !== "true";
    const typo = given === void 0 && strangers.find((name) => resembles(name, key) || switchesOff(name));
    if (typo) {
      const text2 = mistakes.misspelt(typo, key);
      out.push({ path: place.path, found: typo, text: outer ? mistakes.at(outer.name, text2) : text2 });
    }
    const value = given === void 0 ? void 0 : read(shape, given, place, out);
    const mistake = out[before];
    if (value !== void 0 || !mistake || shape.closed === void 0) return value;
    out[before] = { ...mistake, effect: effects.countsAs(JSON.stringify(shape.closed)) };
    return shape.closed;
  });
}
function defaultsOf(shapes) {
  return mapValues(shapes, (shape) => shape.default);
}
function read(shape, raw, place, out) {
  const refuse = (found = raw, at = place) => void out.push(mustBe(at, allowedBy(shape), found));
  const { items, properties, additionalProperties: entry, rule } = shape;
  if (items) {
    if (!Array.isArray(raw)) return refuse();
    if (items.properties) return raw;
    const list = raw.map((item) => readItem(items, item));
    if (list.includes(void 0)) return refuse();
    return shape.secret === "args" ? list.map((arg) => arg?.replace(QUOTED_WINDOWS_PATH, unquoted)) : list;
  }
  if (!properties && !entry) return readScalar(shape, raw, place.path) ?? refuse();
  if (!isRecord(raw)) return refuse();
  if (properties) return { ...defaultsOf(properties), ...readGiven(properties, raw, place, out) };
  if (!entry || !rule) return raw;
  return mapValues(raw, (value, name) => {
    if (value === null) return void 0;
    const item = readItem(entry, value);
    const at = /^[\w.-]+$/.test(name) ? placeWithin(place, name) : place;
    return (item === void 0 ? item : RULES[rule].read(item, name)) ?? refuse([name, value], at);
  });
}
function readOrRefuse(shape, raw, place) {
  const found = [];
  const value = read(shape, raw, place, found);
  if (found[0]) throw new Failure("settingInvalid", found[0]);
  return value;
}

// src/config/entries.ts
function idFor(key, url) {
  return `${key === "notify" ? "ch" : "ep"}-${url ? hash2("sha256", url).slice(0, 8) : "new"}`;
}
function entryFields(raw) {
  return typeof raw === "string" ? { url: raw } : raw;
}
function claimId(wanted, taken) {
  let id = wanted;
  for (let repeat = 2; taken.has(id); repeat++) id = `${wanted}-${repeat}`;
  taken.add(id);
  return id;
}
function readEntry(shape, raw, place, out) {
  return read(shape, raw, place, out) ?? defaultsOf(shape.properties ?? {});
}
function checkCount(key, count, limit, out) {
  if (count <= limit) return;
  out.push({
    path: key,
    found: count,
    text: mistakes.tooMany(keyPlace(key).name, count, limit),
    effect: effects.pastLimit
  });
}
function checkHttpAddress(url, place, out) {
  if (/^https?:$/.test(URL.parse(url)?.protocol ?? "")) return;
  out.push(mustBe(placeWithin(place, "url", SERVER.properties.url), allowed.httpAddress, url));
}
var withEffect = (found, effect) => found.map((mistake) => ({ ...mistake, effect }));
function readDevices(list, lone, halted, out) {
  checkCount("endpoints", list.length, MAX_DEVICES, out);
  const ids = /* @__PURE__ */ new Set();
  return list.map((raw, index) => {
    const place = listPlace("endpoints", index, raw);
    const given = readEntry(DEVICE, entryFields(raw), place, out);
    const address = parseAddress(given.url);
    const url = address.ok ? address.url : given.url;
    const device = { ...given, id: claimId(given.id || idFor("endpoints", url), ids), url };
    if (!address.ok || index >= MAX_DEVICES) halted.add(device);
    if (!address.ok && address.reason !== "empty") {
      const { path, name } = lone ? keyPlace("endpointUrl") : placeWithin(place, "url", DEVICE.properties.url);
      out.push({ path, found: url, text: mistakes.at(name, address.text), effect: effects.notDialled });
    }
    return device;
  });
}
function readServer(raw, place, out) {
  const before = out.length;
  const named = isRecord(raw) ? { ...raw, type: raw.type ?? raw.transportType } : raw;
  const given = readEntry(SERVER, named, place, out);
  const { command = "", url = "" } = given;
  if (command || !url) {
    if (!command && out.length === before) {
      out.push({ path: place.path, found: raw, text: mistakes.noCommandOrUrl(place.name) });
    } else if ([command, given.cwd, given.args].join().includes("\0")) {
      out.push(mustBe(place, allowed.command, raw));
    }
    return { ...given, type: "stdio", command };
  }
  checkHttpAddress(url, place, out);
  const implied = /\/sse\/?$/.test(URL.parse(url)?.pathname ?? "") ? "sse" : "http";
  return { ...given, type: given.type && given.type !== "stdio" ? given.type : implied };
}
function readServers(servers, halted, out) {
  const names = Object.keys(servers);
  checkCount("mcpServers", names.length, MAX_SERVERS, out);
  return mapValues(servers, (raw, name) => {
    const found = [];
    const server = readServer(raw, serverPlace(name), found);
    if (!name.trim()) found.push(mustBe(keyPlace("mcpServers"), allowed.namedServers, name));
    if (found.length > 0 || names.indexOf(name) >= MAX_SERVERS) halted.add(server);
    out.push(...withEffect(found, effects.notStarted));
    return server;
  });
}
function readChannels(list, halted, out) {
  checkCount("notify", list.length, MAX_CHANNELS, out);
  const ids = /* @__PURE__ */ new Set();
  return list.map((raw, index) => {
    const found = [];
    const place = listPlace("notify", index, raw);
    const given = readEntry(CHANNEL, entryFields(raw), place, found);
    checkHttpAddress(given.url, place, found);
    const channel = { ...given, id: claimId(given.id || idFor("notify", given.url), ids) };
    if (found.length > 0 || index >= MAX_CHANNELS) halted.add(channel);
    out.push(...withEffect(found, effects.noNotices));
    return channel;
  });
}

// src/config/settle.ts
function expandHome(path) {
  return /^~($|[/\\])/.test(path) ? join(homedir(), path.slice(1)) : path;
}
function homeDirOf(given, env) {
  const dshHome = env.DSH_HOME?.trim() || "~/.dsh";
  return resolve(expandHome(given || env.DSH_XIAOZHI_HOME?.trim() || join(dshHome, "dsh-xiaozhi")));
}
function mergeHeaders(below, above, raw) {
  const named = new Set(Object.keys(isRecord(raw) ? raw : {}).map((name) => name.toLowerCase()));
  const kept = mapValues(
    isRecord(below) ? below : {},
    (value, name) => named.has(name.toLowerCase()) ? void 0 : value
  );
  return { ...kept, ...isRecord(above) ? above : {} };
}
function settle({ row, file = {}, env = {}, generated }) {
  const inRow = [];
  const mistakes2 = [];
  const below = readGiven(KEYS, isRecord(row) ? row : {}, void 0, inRow);
  const above = readGiven(KEYS, { ...file, homeDir: null }, void 0, mistakes2);
  if (!isRecord(row ?? {})) inRow.push(mustBe(keyPlace("config"), allowed.keysAndValues, row));
  for (const mistake of inRow) {
    const [key = ""] = mistake.path.split(".");
    if (key === "endpointHeaders" || !Object.hasOwn(above, key)) mistakes2.push(mistake);
  }
  const limitsUnknown = inRow.find(({ path }) => path === "config" || path === "homeDir");
  const merged = { ...defaultsOf(KEYS), ...below, ...above };
  const listed = merged.endpoints.length > 0 || mistakes2.some(({ path }) => path === "endpoints");
  const lone = !listed && merged.endpointUrl !== "";
  const raw = {
    endpoints: lone ? [{ url: merged.endpointUrl }] : merged.endpoints,
    notify: merged.notify,
    mcpServers: merged.mcpServers
  };
  const clash = overlap(merged.serverPath, `${merged.apiPathPrefix}/v1`);
  if (clash) {
    const mistake = mustBe(keyPlace("serverPath"), allowed.apartFromApi, [merged.serverPath, merged.apiPathPrefix]);
    mistakes2.push({ ...mistake, effect: effects.defaultPaths });
  }
  const halted = /* @__PURE__ */ new Set();
  const written = freeze({
    ...merged,
    ...clash && { serverPath: KEYS.serverPath.default, apiPathPrefix: KEYS.apiPathPrefix.default },
    endpoints: readDevices(raw.endpoints, lone, halted, mistakes2),
    endpointUrl: "",
    endpointHeaders: mergeHeaders(below.endpointHeaders, above.endpointHeaders, file.endpointHeaders),
    mcpServers: readServers(raw.mcpServers, halted, mistakes2),
    notify: readChannels(raw.notify, halted, mistakes2),
    homeDir: homeDirOf(merged.homeDir, env)
  });
  const config = freeze({
    ...written,
    enabled: written.enabled && !limitsUnknown,
    endpoints: written.endpoints.map((device) => halted.has(device) ? { ...device, disabled: true } : device),
    mcpServers: mapValues(written.mcpServers, (server) => halted.has(server) ? { ...server, disabled: true } : server),
    notify: written.notify.map((channel) => halted.has(channel) ? { ...channel, on: [] } : channel),
    apiKey: written.apiKey || (generated?.apiKey ?? ""),
    serverToken: written.serverToken || (generated?.serverToken ?? ""),
    modelscope: { apiKey: written.modelscope.apiKey || (env.MODELSCOPE_API_TOKEN?.trim() ?? "") },
    reconnectMaxMs: Math.max(written.reconnectMaxMs, written.reconnectMinMs),
    defaultCwd: expandHome(written.defaultCwd)
  });
  const warnings = mistakes2.map((mistake) => {
    const effect = mistake === limitsUnknown ? effects.pluginOff : mistake.effect ?? effects.ignored;
    return problems[inRow.includes(mistake) ? "inRow" : "inFile"](mistake.text, effect);
  });
  if (!config.serverPath.includes("/mcp/")) warnings.push(problems.pathWithoutMcp);
  return { config, written, raw, lone, mistakes: mistakes2, problems: warnings };
}

// src/config/jsonc.ts
import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { getNodeValue, parseTree, printParseErrorCode } from "jsonc-parser";

// src/config/file-faults.ts
function fileFailure(error, file, action) {
  if (error instanceof Failure) return error;
  const code = systemCode(error);
  const isRename = error.syscall === "rename";
  if (code === "EBUSY" || code === "EPERM" && isRename) return new Failure("configFileLocked", { file, code });
  return new Failure(action === "read" ? "configFileUnreadable" : "configFileUnwritable", { file, code });
}

// src/config/jsonc.ts
function unreadable(file, source, offset, cause) {
  return new Failure("jsonInvalid", { file, line: source.slice(0, offset).split(/\r\n?|\n/).length, cause });
}
function treeOf(source, errors = []) {
  const plain = source.replace(
    /"(?:[^"\\\r\n]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\/|([\ufeff\u00a0\u3000\u200b])/g,
    (all, space) => space ? " " : all
  );
  return parseTree(plain, errors, { allowTrailingComma: true, allowEmptyContent: true });
}
function valueAt(node) {
  return structuredClone(getNodeValue(node));
}
function contradictionIn(node) {
  const seen = /* @__PURE__ */ new Map();
  for (const child of node.children ?? []) {
    const [key, value = child] = child.type === "property" ? child.children ?? [] : [];
    const earlier = key && seen.get(key.value);
    if (earlier && !isDeepStrictEqual(valueAt(earlier), valueAt(value))) return key;
    seen.set(key?.value, value);
    const inner = contradictionIn(value);
    if (inner) return inner;
  }
  return void 0;
}
function parseJsonc(source, file) {
  const errors = [];
  const root = treeOf(source, errors);
  const [error] = errors;
  if (error) {
    const cause = syntaxFaults[printParseErrorCode(error.error)] ?? jsonFaults.other;
    throw unreadable(file, source, error.offset, cause);
  }
  if (!root) return {};
  if (root.type !== "object") {
    throw unreadable(file, source, root.offset, jsonFaults.notAnObject);
  }
  const twice = contradictionIn(root);
  if (!twice) return valueAt(root);
  throw unreadable(file, source, twice.offset, jsonFaults.keyTwice(twice.value));
}
async function readJsonc(file) {
  try {
    const bytes = await readFile(file);
    const source = bytes.toString();
    if (isUtf8(bytes) && !source.includes("\0")) return { source, value: parseJsonc(source, file) };
    throw unreadable(file, source, Math.max(0, source.indexOf("�")), jsonFaults.notUtf8);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCode(error))) return void 0;
    throw fileFailure(error, file, "read");
  }
}

// src/core/disk.ts
import { randomBytes, randomInt } from "node:crypto";
import { chown, mkdir, readdir, readlink, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join as join2, resolve as resolve2 } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
var LOCK = /^\.lock-(\d+)-(\d+)-/;
var STALE_LOCK_MS = 2e4;
var RENAME_TRIES = process.platform === "win32" ? 10 : 1;
async function targetOf(file) {
  try {
    return await realpath(file);
  } catch (error) {
    if (systemCode(error) !== "ENOENT") throw error;
    const link = await readlink(file).catch(() => void 0);
    return link === void 0 ? file : targetOf(resolve2(await realpath(dirname(file)), link));
  }
}
async function writeWhole(file, content) {
  const target = await targetOf(file);
  const folder = dirname(target);
  const prefix = `.${basename(target)}.tmp-`;
  for (const name of await readdir(folder)) if (name.startsWith(prefix)) await rm(join2(folder, name), { force: true });
  const temporary = join2(folder, prefix + randomBytes(6).toString("hex"));
  try {
    await writeFile(temporary, content, { mode: 384, flag: "wx", flush: true });
    if (process.getuid?.() === 0) {
      const { uid, gid } = await stat(target).catch(() => stat(folder));
      await chown(temporary, uid, gid).catch(() => {
      });
    }
    for (let tries = 1; ; tries++) {
      try {
        return await rename(temporary, target);
      } catch (error) {
        if (tries === RENAME_TRIES) throw error;
        await sleep(50);
      }
    }
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}
async function hasRival(folder, mine) {
  for (const name of await readdir(folder)) {
    const [, pid, since] = name.match(LOCK) ?? [];
    if (!pid || name === mine) continue;
    if (isAlive(Number(pid)) && Math.abs(Date.now() - Number(since)) < STALE_LOCK_MS) return true;
    await rm(join2(folder, name), { force: true });
  }
  return false;
}
async function withLock(folder, work) {
  await mkdir(folder, { recursive: true, mode: 448 });
  for (; ; ) {
    const mine = `.lock-${process.pid}-${Date.now()}-${randomBytes(4).toString("hex")}`;
    await writeFile(join2(folder, mine), "", { mode: 384 });
    try {
      if (!await hasRival(folder, mine)) return await work();
    } finally {
      await rm(join2(folder, mine), { force: true });
    }
    await sleep(randomInt(5, 50));
  }
}

// src/config/settings.ts
import { createHmac, hash as hash3 } from "node:crypto";
import { readFile as readFile2, stat as stat3 } from "node:fs/promises";
import { isAbsolute, join as join3 } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual as isDeepStrictEqual3 } from "node:util";

// src/config/edits.ts
var ENTRY_KEYS = ["endpoints", "notify", "mcpServers"];
function isEntryKey(key) {
  return ENTRY_KEYS.some((other) => other === key);
}
function same(a, b) {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (isRecord(a) && isRecord(b)) return Object.keys({ ...a, ...b }).every((key) => same(own(a, key), own(b, key)));
  return a === b;
}
function childrenOf(value) {
  if (Array.isArray(value))
    return new Map(value.map((item) => isRecord(item) ? [String(item.id), item] : [item, true]));
  return isRecord(value) ? new Map(Object.entries(value)) : void 0;
}
function valueAt2(value, path) {
  return path.reduce((outer, step) => childrenOf(outer)?.get(step), value);
}
function withValue(value, [step, ...rest], to) {
  if (step === void 0) return to;
  const children = childrenOf(value);
  if (!children) return value;
  const child = withValue(children.get(step), rest, to);
  if (child === void 0 || child === false && Array.isArray(value)) children.delete(step);
  else children.set(step, child);
  if (!Array.isArray(value)) return Object.fromEntries(children);
  return [...children].map(([name, item]) => item === true ? name : item);
}
function applyEdits(config, edits) {
  return edits.reduce((edited, { path, to }) => withValue(edited, path, to), config);
}
var isEmptyAllow = (path, value) => path[2] === "tools" && path[3] === "allow" && same(value, []);
function unusedFields(server) {
  return valueAt2(server, ["type"]) === "stdio" ? ["url", "headers"] : ["command", "args", "env", "cwd"];
}
function removedEntries(before, after) {
  return ENTRY_KEYS.flatMap((key) => {
    const [old, next] = [before, after].map((config) => childrenOf(valueAt2(config, [key])));
    return [...old?.keys() ?? []].filter((id) => !next?.has(id)).map((id) => [key, id]);
  });
}
function findConflicts(baseline, edits) {
  const edited = applyEdits(baseline, edits);
  const paths = edits.flatMap(({ path, from, to }) => {
    const outers = path.slice(1).map((_, at) => path.slice(0, at + 1));
    const gone = outers.find((outer) => !childrenOf(valueAt2(baseline, outer)));
    if (gone) return [gone];
    const [key, , field = ""] = path;
    const entry = path.slice(0, 2);
    if (key === "mcpServers" && to !== void 0 && unusedFields(valueAt2(edited, entry)).includes(field)) return [entry];
    const now = valueAt2(baseline, path);
    if (same(now, to)) return [];
    if (!same(now, from)) return [path];
    return outers.filter((outer) => isEmptyAllow(outer, valueAt2(edited, outer)));
  });
  return paths.filter((path, at) => paths.findIndex((other) => same(other, path)) === at);
}

// src/config/mask.ts
var maskWhole = (value) => value && MASK;
var KINDS = {
  value: {
    mask: maskWhole,
    find: (value, name) => name === void 0 ? [certain(value)] : secretsInPair(name, value)
  },
  // Never redacted: whoever saw a gap where a number had been would know the PIN.
  pin: { mask: maskWhole, find: () => [] },
  url: { mask: maskUrl, find: secretsInUrl },
  webhook: { mask: maskWebhook, find: secretsInWebhook },
  args: { mask: maskArgs, find: secretsInArgs },
  text: { mask: maskText, find: secretsInTextAndUrls }
};
var CONFIG = { type: "object", properties: KEYS };
function shapeWithin(shape, name) {
  return own(shape?.properties, name) ?? shape?.additionalProperties;
}
function replaceSecrets(shape, value, replace) {
  if (shape?.secret) return replace(value, shape.secret);
  if (Array.isArray(value)) return value.map((item) => replaceSecrets(shape?.items, item, replace));
  if (!shape || !isRecord(value)) return value;
  return mapValues(value, (inner, name) => replaceSecrets(shapeWithin(shape, name), inner, replace));
}
function mask(shape, value) {
  return replaceSecrets(shape, value, (secret, kind) => KINDS[kind].mask(secret));
}
function findSecrets(shape, value, name) {
  if (shape?.secret) return KINDS[shape.secret].find(value, name);
  if (Array.isArray(value)) return value.flatMap((item) => findSecrets(shape?.items, item));
  if (!shape || !isRecord(value)) return [];
  return Object.entries(value).flatMap(
    ([key, inner]) => findSecrets(shapeWithin(shape, key), inner, shape.properties ? void 0 : key)
  );
}

// src/config/unmask.ts
var { MASK: MASK2, URL_MASK, hasMask, maskArgs: maskArgs2, maskUrl: maskUrl2, splitUrl: splitUrl2 } = secrets_exports;
function originOf(url) {
  const { scheme, host } = splitUrl2(String(url ?? "").trim());
  return URL.parse(scheme + host)?.origin ?? scheme + host;
}
function restoreUrl(sent, stored) {
  const [parts, old] = [splitUrl2(sent), splitUrl2(stored)];
  const hidden = splitUrl2(maskUrl2(stored)).segments;
  const segments = old.segments.filter((_, at) => hidden[at] === URL_MASK);
  const pairs = Map.groupBy(old.pairs, (pair) => splitPair(pair)[0] + URL_MASK);
  return joinUrl({
    ...parts,
    user: parts.user === `${URL_MASK}@` && old.user || parts.user,
    segments: parts.segments.map((segment) => segment === URL_MASK && segments.shift() || segment),
    pairs: parts.pairs.map((pair) => pairs.get(pair)?.shift() ?? pair),
    fragment: parts.fragment === `#${URL_MASK}` && old.fragment || parts.fragment
  });
}
function restoreArgs(sent, stored) {
  const keyOf = (args, at) => `${args[at] === MASK2 ? flagBefore(args, at) : ""} ${args[at]}`;
  const [shown, given] = [maskArgs2(stored), sent.map(String)];
  const originals = Map.groupBy(stored, (_, at) => keyOf(shown, at));
  const places2 = Map.groupBy([...given.keys()], (at) => keyOf(given, at));
  const landmarks = (args) => args.filter((arg, at) => args.indexOf(arg) === at && args.lastIndexOf(arg) === at);
  const [before, after] = [landmarks(shown), landmarks(given)];
  const isReordered = !same(
    before.filter((arg) => after.includes(arg)),
    after.filter((arg) => before.includes(arg))
  );
  return sent.map((arg, at) => {
    const [olds, ats = []] = [originals.get(keyOf(given, at)), places2.get(keyOf(given, at))];
    const isClear = olds?.length === ats.length && !(isReordered && new Set(olds).size > 1);
    return isClear ? olds[ats.indexOf(at)] : arg;
  });
}
function isMasked(shape, value) {
  if (typeof value !== "string") return false;
  const isAddress = shape.secret === "url" || shape.secret === "webhook" || value.includes("://");
  return isAddress ? hasMask(value) : value.includes(MASK2);
}
function unmask(shape, sent, stored, place, refusal = "maskWithoutSecret") {
  if (shape?.secret) {
    if (stored && same(typeof sent === "string" ? sent.trim() : sent, mask(shape, stored))) return stored;
    const olds2 = [stored ?? []].flat();
    let value = sent;
    if (shape.secret === "url" && isMasked(shape, sent)) value = restoreUrl(String(sent).trim(), olds2[0] ?? "");
    if (shape.secret === "args" && Array.isArray(sent)) value = restoreArgs(sent, olds2);
    if ([value].flat().some((part) => isMasked(shape, part) && !olds2.includes(part))) {
      throw new Failure(refusal, place);
    }
    return value;
  }
  if (!shape || !isRecord(sent)) return sent;
  const olds = isRecord(stored) ? stored : {};
  return mapValues(sent, (value, name) => {
    const twin = shape.rule === "headers" && Object.keys(olds).find((old) => old.toLowerCase() === name.toLowerCase());
    const inner = shapeWithin(shape, name);
    return unmask(inner, value, own(olds, name) ?? own(olds, twin || name), placeWithin(place, name, inner), refusal);
  });
}
function receiverOf({ command, url }) {
  const pasted = parseAddress(String(url));
  return command || originOf(pasted.ok ? pasted.url : url);
}
function hostsInArgs({ args }) {
  return ([args].flat().join(" ").match(URL_IN_TEXT) ?? []).map(originOf);
}
function unmaskEntry(shape, sent, old, place) {
  if (!isRecord(sent) || !(old?.url || old?.command)) return unmask(shape, sent, old, place);
  const known = [old, mask(shape, old)];
  const stays = known.map(receiverOf).includes(receiverOf(sent)) && hostsInArgs(sent).every((host) => known.flatMap(hostsInArgs).includes(host));
  return stays ? unmask(shape, sent, old, place) : unmask(shape, sent, void 0, place, "maskForNewHost");
}
function guardGlobalHeaders(before, after, sent) {
  const origins = new Set(before.endpoints.filter(({ url }) => url).map(({ url }) => originOf(url)));
  const kept = Object.keys(after.endpointHeaders).filter((name) => {
    const given = isRecord(sent) ? own(sent, name) : void 0;
    return after.endpointHeaders[name] && (given === void 0 || String(given).includes(MASK2));
  });
  for (const { url, headers } of after.endpoints) {
    if (!url || origins.size === 0 || origins.has(originOf(url))) continue;
    const replaced = Object.keys(headers).map((name) => name.toLowerCase());
    const header = kept.find((name) => !replaced.includes(name.toLowerCase()));
    if (header) throw new Failure("globalHeaderForNewHost", { header, origin: originOf(url) });
  }
}

// src/config/apply-edits.ts
function locate([key = "", ...steps], configs) {
  let shape = own(KEYS, key);
  let place = keyPlace(key);
  for (const [depth, step] of steps.entries()) {
    shape = shape?.items ?? shapeWithin(shape, step);
    if (depth === 0 && key === "mcpServers") place = serverPlace(step);
    else if (depth === 0 && (key === "endpoints" || key === "notify")) {
      const entries = configs.flatMap((config) => config[key]);
      const index = entries.findIndex((entry) => entry?.id === step);
      place = listPlace(key, Math.max(index, 0), entries[index] ?? { id: step });
    } else place = placeWithin(place, step, shape);
  }
  return { place, shape };
}
function withOneKind(server, saved) {
  const unused = unusedFields(server);
  const kept = isRecord(saved) && same(unused, unusedFields(saved)) ? saved : {};
  return mapValues(server, (value, name) => unused.includes(name) ? kept[name] : value);
}
function patchFor(edits, { masked, baseline, removed }) {
  const conflicts = findConflicts(baseline, edits);
  if (conflicts.length > 0) {
    throw new Failure("editsConflict", { places: conflicts.map((path) => locate(path, [masked]).place) });
  }
  let edited = applyEdits(masked, edits);
  for (const { path } of edits) {
    const [key, , property] = path;
    const entryPath = path.slice(0, 2);
    let entry = valueAt2(edited, entryPath);
    if (!isRecord(entry) || path.length < 2 || !isEntryKey(key)) continue;
    const { place, shape } = locate(entryPath, [edited]);
    const isNew = property === void 0;
    if (key === "endpoints" && isNew && !String(entry.url ?? "").trim()) {
      throw invalidAt(placeWithin(place, "url", DEVICE.properties.url), addressFaults.empty);
    }
    if (key === "mcpServers" && entry.type) entry = withOneKind(entry, valueAt2(masked, entryPath));
    if (isNew && shape && !valueAt2(masked, entryPath)) entry = unmaskEntry(shape, entry, removed(entryPath), place);
    edited = withValue(edited, entryPath, entry);
  }
  const isReset = (key) => edits.some(({ path, reset }) => reset && same(path, [key]));
  const keys = edits.map(({ path: [key = ""] }) => key);
  return Object.fromEntries(keys.map((key) => [key, isReset(key) ? null : valueAt2(edited, [key]) ?? null]));
}

// src/config/generated.ts
import { randomBytes as randomBytes2 } from "node:crypto";
function newSecret() {
  return randomBytes2(24).toString("hex");
}
async function readGenerated(file) {
  const { apiKey, serverToken } = (await readJsonc(file))?.value ?? {};
  return {
    ...typeof apiKey === "string" && apiKey && { apiKey },
    ...typeof serverToken === "string" && serverToken && { serverToken }
  };
}
function writeGenerated(file, secrets) {
  return writeWhole(file, `${JSON.stringify(secrets, null, 2)}
`);
}

// src/config/known-secrets.ts
var MAX_REPLACED = 4e3;
var KnownSecrets = class {
  #inConfig = [];
  #elsewhere = /* @__PURE__ */ new Set();
  #redactor = createRedactor([]);
  redact = (text2) => this.#redactor.redact(text2);
  redactContent = (text2) => this.#redactor.redactContent(text2);
  redactPiece = (text2) => this.#redactor.redactPiece(text2);
  safeEnd = (text2) => this.#redactor.safeEnd(text2);
  addSecrets = (values) => {
    for (const value of values) this.#elsewhere.add(value);
    this.#rebuild();
  };
  setConfigSecrets(secrets) {
    const all = [...secrets, ...this.#inConfig.slice(0, MAX_REPLACED)];
    this.#inConfig = [...new Map(all.map((secret) => [`${secret.certain} ${secret.value}`, secret])).values()];
    this.#rebuild();
  }
  #rebuild() {
    this.#redactor = createRedactor([...this.#inConfig, ...[...this.#elsewhere].map(certain)]);
  }
};

// src/config/patch-entries.ts
function patchObject(shape, raw, old, wanted, place) {
  if (!isRecord(wanted)) return readOrRefuse(shape, wanted, place);
  return mapValues({ ...isRecord(raw) && raw, ...wanted }, (value, key) => {
    const property = own(shape.properties, key);
    if (!property) return value;
    const [written, before] = [isRecord(raw) ? raw[key] : void 0, old ? old[key] : property.default];
    const given = wanted[key] ?? property.default;
    if (same(given, before)) return written;
    const inner = placeWithin(place, key, property);
    const settled = given === void 0 ? given : readOrRefuse(property, given, inner);
    if (typeof settled === "number" && settled !== Number(given)) {
      throw new Failure("settingInvalid", mustBe(inner, allowedBy(property), given));
    }
    return same(settled, property.default) && written !== void 0 ? void 0 : settled;
  });
}
function patchList(key, list, now) {
  const shape = KEYS[key].items;
  const stored = now.written[key];
  const ids = new Set(list.map((item) => isRecord(item) && item.id));
  const free = new Set(stored);
  return list.map(entryFields).map((sent, index) => {
    const { id: sentId, url: sentUrl } = isRecord(sent) ? sent : {};
    const matches = [...free].filter(
      ({ id: id2, url: url2 }) => sentId ? id2 === sentId : !ids.has(id2) && [url2, mask(shape.properties.url, url2)].includes(sentUrl)
    );
    const old = matches.length === 1 ? matches[0] : void 0;
    if (old) free.delete(old);
    const place = listPlace(key, index, sent);
    const raw = old && now.raw[key][stored.indexOf(old)];
    const wanted = unmaskEntry(shape, sent, old, place);
    const entry = patchObject(shape, entryFields(raw), old, wanted, place);
    const keepsId = entry.id || old?.id === idFor(key, old?.url ?? "") && !(now.lone && key === "endpoints");
    if (old && same(wanted, old) && keepsId) return raw;
    const address = key === "endpoints" ? parseAddress(String(entry.url ?? "")) : void 0;
    if (address?.ok === false && address.reason === "empty" && old?.url) {
      throw invalidAt(placeWithin(place, "url", shape.properties.url), addressFaults.empty);
    }
    const url = address?.ok ? address.url : String(entry.url ?? "");
    const { id = old?.id ?? idFor(key, url), ...rest } = entry;
    return { id, ...rest, url };
  });
}
function patchServers(servers, now) {
  const stored = now.written.mcpServers;
  const removed = Object.keys(stored).filter((name) => !Object.hasOwn(servers, name));
  return mapValues(servers, (sent, name) => {
    if (sent === null) return void 0;
    const renamed = removed.filter((other) => same(mask(SERVER, stored[other]), sent));
    const oldName = Object.hasOwn(stored, name) || renamed.length !== 1 ? name : String(renamed[0]);
    const [old, raw] = [own(stored, oldName), own(now.raw.mcpServers, oldName)];
    const place = serverPlace(name);
    const wanted = unmaskEntry(SERVER, sent, old, place);
    if (old && same(wanted, old)) return raw;
    const server = patchObject(SERVER, raw, old, wanted, place);
    const { type } = readServer(wanted, place, []);
    return readServer(server, place, []).type === type ? server : { ...server, type };
  });
}

// src/config/patch.ts
var SHOWN_ONLY = ["homeDir", "_secrets"];
function headerChanges(wanted, below) {
  const names = Object.keys(wanted).map((name) => name.toLowerCase());
  return {
    ...mapValues(wanted, (value, name) => own(below, name) === value ? void 0 : value),
    ...mapValues(below, (_, name) => names.includes(name.toLowerCase()) ? void 0 : null)
  };
}
function patchKey(key, sent, file, now, below) {
  const shape = KEYS[key];
  const place = keyPlace(key);
  const old = now.written[key];
  if (isEntryKey(key)) {
    const entries = readOrRefuse(shape, sent, place);
    const mistake = now.mistakes.find(({ path, found }) => path === key && found === file[key]);
    if (mistake && same(entries, old)) return file[key];
    if (mistake) throw new Failure("settingInvalid", mistake);
    return key === "mcpServers" ? patchServers(entries, now) : patchList(key, entries, now);
  }
  const wanted = unmask(shape, sent, old, place);
  if (shape.properties) return patchObject(shape, file[key], old, wanted, place);
  if (wanted === "" && shape.rule === "route") return void 0;
  if (key !== "endpointHeaders") return readOrRefuse(shape, wanted, place);
  return same(wanted, old) ? file[key] : headerChanges(readOrRefuse(shape, wanted, place), below.written[key]);
}
function withDeviceList({ endpointUrl, ...patch }, file, now) {
  const devices = now.written.endpoints;
  if (endpointUrl && !(Array.isArray(patch.endpoints) && patch.endpoints.length > 0)) {
    const url = readOrRefuse(KEYS.endpointUrl, endpointUrl, keyPlace("endpointUrl"));
    if (devices.length > 1) throw new Failure("settingInvalid", { path: "endpointUrl", text: mistakes.severalDevices });
    return { ...patch, endpoints: [{ ...mask(DEVICE, devices[0]), url }] };
  }
  if (!now.lone || !file.endpointUrl || patch.endpoints !== void 0) return patch;
  return { ...patch, endpoints: endpointUrl === null ? null : devices };
}
function withoutRedundantKeys(file, next, below, row) {
  const known = Object.keys({ ...DEVICE.properties, ...SERVER.properties, ...CHANNEL.properties });
  const isRedundant = (key) => {
    if (!Object.hasOwn(KEYS, key) || key === "homeDir") return false;
    if (next.mistakes.some(({ path }) => path.split(/[.[]/)[0] === key)) return false;
    if (key === "apiPathPrefix" && file[key] && file[key] !== below.written[key]) return false;
    if (key === "endpoints" && file.endpointUrl) return false;
    if (key === "endpointUrl") {
      return !file[key] && (next.written.endpoints.length > 0 || !(isRecord(row) && row[key]));
    }
    if (isEntryKey(key)) {
      const plain = (entry) => Object.keys(entry ?? {}).every((name) => known.includes(name));
      if (!same(next.raw[key], below.raw[key]) && !Object.values(next.raw[key]).every(plain)) return false;
    } else if (key === "modelscope" && Object.keys(file[key] ?? {}).some((name) => name !== "apiKey")) return false;
    return same(next.written[key], below.written[key]);
  };
  const kept = mapValues(file, (value, key) => isRedundant(key) ? void 0 : value);
  const needed = readGiven(KEYS, kept, void 0, []);
  return mapValues(file, (value, key) => Object.hasOwn(kept, key) || Object.hasOwn(needed, key) ? value : void 0);
}
function refuseNewMistakes(now, next, below) {
  const keyOf = ({ path, found }) => JSON.stringify([path.replace("endpointUrl", "endpoints.url").replace(/\[\d+\]/, ""), found]);
  const known = new Set([...now.mistakes, ...below.mistakes].map(keyOf));
  const mistake = next.mistakes.find((candidate) => !known.has(keyOf(candidate)));
  if (mistake) throw new Failure("settingInvalid", mistake);
}
function refuseNewDuplicates(now, next) {
  const urls = new Map(now.written.endpoints.map(({ id, url }) => [id, url]));
  const devices = next.written.endpoints;
  const twins = Map.groupBy(devices, ({ url }) => tokenIdentity(url));
  for (const [index, device] of [...devices.entries()].reverse()) {
    if (!device.url || urls.get(device.id) === device.url) continue;
    const twin = twins.get(tokenIdentity(device.url))?.find((other) => other !== device);
    if (!twin) continue;
    const { path, name } = listPlace("endpoints", index, device);
    throw invalidAt({ path: `${path}.url`, name }, duplicateAddress(twin.name || twin.id));
  }
}
function applyPatch(sent, file, layers) {
  if (!isRecord(sent)) throw new Failure("settingInvalid", { path: "", text: mistakes.notAnObject });
  const below = settle(layers);
  const now = settle({ ...layers, file });
  const patch = withDeviceList(JSON.parse(JSON.stringify(sent)), file, now);
  const changed = { ...file };
  for (const [key, value] of Object.entries(patch)) {
    if (SHOWN_ONLY.includes(key)) continue;
    if (!Object.hasOwn(KEYS, key)) throw new Failure("settingInvalid", { path: key, text: mistakes.unknownKey(key) });
    changed[key] = value === null ? void 0 : patchKey(key, value, file, now, below);
  }
  if (patch.endpoints === null) changed.endpointUrl = void 0;
  else if (same(changed.endpoints, []) && patch.endpoints) changed.endpointUrl = "";
  else if (patch.endpoints && !(Array.isArray(file.endpoints) && file.endpoints.length > 0))
    changed.endpointUrl = void 0;
  const whole = mapValues(changed, (value) => value);
  const next = settle({ ...layers, file: whole });
  refuseNewMistakes(now, next, below);
  refuseNewDuplicates(now, next);
  if (patch.endpoints) guardGlobalHeaders(now.written, next.written, patch.endpointHeaders);
  return withoutRedundantKeys(whole, next, below, layers.row);
}

// src/config/rewrite.ts
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";
var COMMENT = String.raw`\/\/.*|\/\*[\s\S]*?\*\/`;
var COMMA = new RegExp(`(${COMMENT})|,`, "g");
var REST_OF_LINE = new RegExp(`^(?:${COMMENT}|[^\\S\\r\\n])*`);
var endOf = (node) => node.offset + node.length;
function splitGap(gap) {
  const bare = gap.replace(COMMA, "$1");
  const beside = bare.match(REST_OF_LINE)?.[0] ?? "";
  return [beside.trimEnd(), bare.slice(beside.length)];
}
function pairItems(slots, items) {
  const free = new Map(slots.map((slot) => [slot, valueAt(slot.node)]));
  const shares = (key) => (a, b) => isRecord(a) && isRecord(b) && a[key] && a[key] === b[key];
  const paired = items.map(() => void 0);
  const take = (index, slot) => {
    if (slot && !paired[index] && free.delete(slot)) paired[index] = slot;
  };
  for (const same2 of [shares("id"), shares("url"), isDeepStrictEqual2]) {
    for (const [index, item] of items.entries()) {
      if (!paired[index]) take(index, [...free].find(([, old]) => same2(old, item))?.[0]);
    }
  }
  if (slots.length === items.length) for (const [index, slot] of slots.entries()) take(index, slot);
  return paired;
}
function rewrite(source, next) {
  const eol = source.includes("\r\n") ? "\r\n" : "\n";
  const step = source.match(/^[ \t]+(?=")/m)?.[0] ?? "  ";
  const fresh = (value, indent) => JSON.stringify(value, null, step).replaceAll("\n", eol + indent);
  function render(node, value, indent) {
    if (isDeepStrictEqual2(valueAt(node), value)) return source.slice(node.offset, endOf(node));
    const isList = node.type === "array" && Array.isArray(value);
    if (!isList && !(node.type === "object" && isRecord(value))) return fresh(value, indent);
    const children = node.children ?? [];
    const starts = [node.offset + 1, ...children.map(endOf)];
    const gaps = starts.map((start, at) => splitGap(source.slice(start, children[at]?.offset ?? endOf(node) - 1)));
    const slots = children.map((child, at) => ({
      node: child,
      above: gaps[at]?.[1] ?? "",
      beside: gaps[at + 1]?.[0] ?? ""
    }));
    const inner = indent + step;
    const lines = [];
    const add = (slot, body2) => lines.push({ above: slot?.above || eol + inner, body: body2, beside: slot?.beside ?? "" });
    if (isList) {
      for (const [at, slot] of pairItems(slots, value).entries()) {
        add(slot, slot ? render(slot.node, value[at], inner) : fresh(value[at], inner));
      }
    } else {
      const pending = new Map(Object.entries(value));
      for (const slot of slots) {
        const [key, old] = slot.node.children;
        const kept = own(value, key.value);
        pending.delete(key.value);
        if (kept !== void 0) add(slot, source.slice(key.offset, old.offset) + render(old, kept, inner));
        else lines.push({ above: slot.above.trimEnd(), beside: slot.beside && eol + inner + slot.beside.trimStart() });
      }
      for (const [key, added] of pending) add(void 0, `${JSON.stringify(key)}: ${fresh(added, inner)}`);
    }
    const last = lines.findLastIndex(({ body: body2 }) => body2 !== void 0);
    const body = lines.map(
      (line, at) => `${line.above}${line.body ?? ""}${line.body && at < last ? "," : ""}${line.beside}`
    );
    const content = `${gaps[0]?.[0]}${body.join("")}${gaps.at(-1)?.[1].trimEnd()}`;
    return `${source[node.offset]}${content}${content && eol + indent}${source[endOf(node) - 1]}`;
  }
  const root = treeOf(source);
  if (!root) return `${source.trim() && source.trimEnd() + eol}${fresh(next, "")}${eol}`;
  return source.slice(0, root.offset) + render(root, next, "") + (source.slice(endOf(root)) || eol);
}

// src/config/watch.ts
import { stat as stat2 } from "node:fs/promises";
var POLL_MS = 400;
var QUIET_MS = 200;
async function stampOf(files) {
  const stamps = files.map(
    (file) => stat2(file).then(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs], systemCode)
  );
  return (await Promise.all(stamps)).join();
}
function watch(files, known, changed) {
  let stopped = false;
  let previous = known();
  const poll = async () => {
    const stamp = await stampOf(files);
    const moving = stamp !== previous;
    previous = stamp;
    if (!stopped && !moving && stamp !== known()) await changed(stamp);
    if (!stopped) timer = setTimeout(poll, moving ? QUIET_MS : POLL_MS).unref();
  };
  let timer = setTimeout(poll, POLL_MS).unref();
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

// src/config/settings.ts
var MAX_REMOVED = 200;
async function checkDefaultFolder(folder) {
  const found = await stat3(folder).catch(() => void 0);
  if (isAbsolute(folder) && found?.isDirectory()) return;
  throw invalidAt(keyPlace("defaultCwd"), isAbsolute(folder) ? mistakes.noSuchFolder(folder) : mistakes.relativeFolder);
}
var SettingsFile = class extends KnownSecrets {
  file;
  current;
  revision = "";
  #layers;
  #below;
  #secretsFile;
  #listeners = new Listeners();
  #queue = new Serial();
  /** Entries that were removed, by their path, for a person who had one open and chooses to keep it. */
  #removed = /* @__PURE__ */ new Map();
  #settled;
  /** The last content that could be read. */
  #content;
  #unreadable;
  #generated = { apiKey: newSecret(), serverToken: newSecret() };
  #unstored;
  #fingerprintKey = "";
  #stamp = "";
  #closed = false;
  #unwatch = () => {
  };
  constructor(row, env) {
    super();
    this.#layers = { row, env };
    this.#settled = this.#below = settle(this.#layers);
    this.current = this.#below.config;
    this.file = join3(this.current.homeDir, "settings.json");
    this.#secretsFile = join3(this.current.homeDir, "secrets.json");
  }
  async open() {
    const files = [this.file, this.#secretsFile];
    await this.#storeSecrets().catch((error) => {
      this.#unstored = fileFailure(error, this.#secretsFile, "write");
    });
    this.#fingerprintKey = this.#generated.serverToken;
    this.#stamp = await stampOf(files);
    await this.#load();
    const follow = async (stamp) => {
      if (await stampOf(files) !== stamp) return;
      this.#stamp = stamp;
      await this.#load();
    };
    this.#unwatch = watch(
      files,
      () => this.#stamp,
      (stamp) => this.#queue.run(() => follow(stamp))
    );
  }
  onChange(listener) {
    return this.#listeners.add(() => {
      try {
        listener();
      } catch (error) {
        console.error(`dsh-xiaozhi: ${this.redact(error instanceof Error ? String(error.stack) : String(error))}`);
      }
    });
  }
  problems() {
    const { apiKey, serverToken } = this.#settled.written;
    const whileUnreadable = this.#content ? problems.lastGoodKept : problems.staysOff;
    return [
      ...this.#unreadable ? [whileUnreadable(causeOf(this.#unreadable))] : [],
      ...this.#unstored && !(apiKey && serverToken) ? [problems.secretsNotStored(causeOf(this.#unstored))] : [],
      ...this.#settled.problems
    ];
  }
  overrides() {
    const { written, mistakes: mistakes2 } = this.#settled;
    return mapValues(KEYS, (shape, name) => {
      const key = name;
      const beneath = this.#below.written[key];
      const mistaken = this.#content?.value[key] !== void 0 && mistakes2.some(({ path }) => path === key);
      return mistaken || !isDeepStrictEqual3(written[key], beneath) ? mask(shape, beneath) : void 0;
    });
  }
  masked() {
    const { written } = this.#settled;
    const _secrets = {
      apiKeySet: written.apiKey !== "",
      serverTokenSet: written.serverToken !== "",
      endpointHeaderNames: Object.keys(written.endpointHeaders)
    };
    return { ...mask(CONFIG, written), _secrets };
  }
  baseline() {
    const fingerprint = (value) => `#${createHmac("sha256", this.#fingerprintKey).update(JSON.stringify(value)).digest("base64url").slice(0, 12)}`;
    return replaceSecrets(CONFIG, this.#settled.written, (value) => value && fingerprint(value));
  }
  unmaskChannel(draft) {
    const { config, mistakes: mistakes2 } = settle({ file: { notify: patchList("notify", [draft], this.#settled) } });
    if (mistakes2[0]) throw new Failure("settingInvalid", mistakes2[0]);
    return config.notify[0];
  }
  save(patch, options) {
    return this.#change(options, async () => {
      const { source, value } = this.#editable();
      const next = applyPatch(typeof patch === "function" ? patch(this.masked()) : patch, value, this.#layers);
      if (isDeepStrictEqual3(next, value)) return;
      const { defaultCwd } = settle({ file: { defaultCwd: next.defaultCwd } }).config;
      if (defaultCwd && defaultCwd !== this.current.defaultCwd) await checkDefaultFolder(defaultCwd);
      await setImmediate();
      await this.#write(this.file, rewrite(source, next));
    });
  }
  saveEdits(edits) {
    return this.save(
      (masked) => patchFor(edits, { masked, baseline: this.baseline(), removed: (path) => this.#removed.get(path.join("/")) })
    );
  }
  reset(options) {
    return this.#change(options, async () => {
      if (!this.#unreadable && /^\s*(\{\s*\}\s*)?$/.test(this.#editable().source)) return void 0;
      const backup = `${this.file}.${(/* @__PURE__ */ new Date()).toISOString().replace(/[:.]/g, "-")}.bak`;
      const content = await readFile2(this.file).catch((error) => {
        throw fileFailure(error, this.file, "read");
      });
      await this.#write(backup, content);
      await this.#write(this.file, "{}\n");
      return backup;
    });
  }
  regenerate(key) {
    return this.#change(void 0, async () => {
      const { source, value } = this.#editable();
      const generated = { ...this.#generated, [key]: newSecret() };
      await writeGenerated(this.#secretsFile, generated).catch((error) => {
        throw fileFailure(error, this.#secretsFile, "write");
      });
      this.#unstored = void 0;
      if (this.#settled.written[key]) {
        await this.#write(this.file, rewrite(source, applyPatch({ [key]: "" }, value, this.#layers)));
      }
      return generated[key];
    });
  }
  async close() {
    this.#unwatch();
    this.#closed = true;
    await this.#queue.idle;
  }
  async #storeSecrets() {
    const isComplete = async () => {
      const stored = await readGenerated(this.#secretsFile);
      this.#generated = { ...this.#generated, ...stored };
      return stored.apiKey && stored.serverToken;
    };
    if (await isComplete()) return;
    await withLock(this.current.homeDir, async () => {
      if (!await isComplete()) await writeGenerated(this.#secretsFile, this.#generated);
    });
  }
  /** Runs `work` on the file as it is now, while nothing else can change it, and applies what it wrote. */
  #change(options, work) {
    return this.#queue.run(async () => {
      let locked = false;
      try {
        return await withLock(this.current.homeDir, async () => {
          locked = true;
          this.#stamp = "";
          await this.#load();
          if (options?.revision !== void 0 && options.revision !== this.revision) throw new Failure("settingsStale");
          const result = await work();
          await this.#load();
          return result;
        });
      } catch (error) {
        throw locked ? error : fileFailure(error, this.file, "write");
      }
    });
  }
  #editable() {
    if (isFailure(this.#unreadable, "configFileLocked")) throw this.#unreadable;
    if (this.#unreadable) throw new Failure("settingsUnreadable", { cause: causeOf(this.#unreadable) });
    return this.#content ?? { source: "", value: {} };
  }
  async #write(file, content) {
    await writeWhole(file, content).catch((error) => {
      throw fileFailure(error, file, "write");
    });
  }
  async #load() {
    const stored = await readGenerated(this.#secretsFile).catch(() => ({}));
    const content = await readJsonc(this.file).catch((error) => error);
    const before = [this.revision, this.#unreadable?.values, this.#generated];
    this.#generated = { ...this.#generated, ...stored };
    this.#unreadable = content instanceof Failure ? content : void 0;
    if (isFailure(this.#unreadable, "configFileLocked")) this.#stamp = "";
    if (!(content instanceof Failure)) this.#content = content ?? { source: "", value: {} };
    this.revision = hash3("sha256", this.#content?.source ?? "\0").slice(0, 16);
    if (!isDeepStrictEqual3(before, [this.revision, this.#unreadable?.values, this.#generated])) this.#apply();
  }
  #rememberRemoved(before, after) {
    for (const path of removedEntries(before, after)) this.#removed.set(path.join("/"), valueAt2(before, path));
    for (const oldest of [...this.#removed.keys()].slice(0, -MAX_REMOVED)) this.#removed.delete(oldest);
  }
  #apply() {
    const before = this.#settled.written;
    this.#settled = settle({ ...this.#layers, file: this.#content?.value, generated: this.#generated });
    this.#rememberRemoved(before, this.#settled.written);
    const config = this.#content ? this.#settled.config : freeze({ ...this.#settled.config, enabled: false });
    this.setConfigSecrets([
      ...[config, this.#below.config].flatMap((layer) => findSecrets(CONFIG, layer)),
      // Beside a list of devices it is not used, and so is in no settled config.
      ...secretsInUrl(String(this.#content?.value.endpointUrl ?? "")),
      ...secretsInEnv(this.#layers.env),
      ...Object.values(this.#generated).map(certain)
    ]);
    if (isDeepStrictEqual3(config, this.current)) return;
    this.current = config;
    if (!this.#closed) this.#listeners.emit();
  }
};
async function openSettings({ row, env = process.env } = {}) {
  const settings = new SettingsFile(row, env);
  await settings.open();
  return settings;
}

// src/config/fields.ts
function fieldsOf(shapes) {
  return Object.keys(shapes).map((key) => ({ ...shapes[key], key, readOnly: key === "homeDir" }));
}
var FIELDS = fieldsOf(KEYS);
var DEVICE_FIELDS = fieldsOf(DEVICE.properties);
var SERVER_FIELDS = fieldsOf(SERVER.properties);
var CHANNEL_FIELDS = fieldsOf(CHANNEL.properties);

// src/config/fixed.ts
function fixedConfig(keys, env = {}) {
  const { config, problems: problems2 } = settle({ row: { homeDir: keys.homeDir }, file: keys, env });
  return {
    current: config,
    onChange: () => () => {
    },
    ...createRedactor([...findSecrets(CONFIG, config), ...secretsInEnv(env)]),
    problems: () => problems2
  };
}

export {
  Listeners,
  tokenIdentity,
  parseAddress,
  GROUP_LABELS,
  GROUPS,
  MAX_DEVICES,
  MAX_SERVERS,
  CHANNEL,
  FIELDS,
  DEVICE_FIELDS,
  SERVER_FIELDS,
  CHANNEL_FIELDS,
  settle,
  fixedConfig,
  parseJsonc,
  writeWhole,
  withLock,
  rewrite,
  openSettings
};
