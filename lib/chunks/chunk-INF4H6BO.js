import {
  ConfigError,
  codeOf
} from "./chunk-NSOJVHJ6.js";

// src/config/values.ts
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
function own(record, name) {
  return record && Object.hasOwn(record, name) ? record[name] : void 0;
}
function mapValues(record, map) {
  return Object.fromEntries(
    Object.entries(record).flatMap(([name, value]) => {
      const mapped = map(value, name);
      return mapped === void 0 ? [] : [[name, mapped]];
    })
  );
}
function freeze(value) {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const inner of Object.values(value)) freeze(inner);
  return Object.freeze(value);
}

// src/config/address.ts
import { hash } from "node:crypto";
import { unescape as decode } from "node:querystring";
var REASONS = {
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
var MAX_CHARS = 16384;
var SCHEME = /wss?:\/\//gi;
var INVISIBLE = /[\u200b-\u200d\u2060\ufeff]/g;
var CLOSING_QUOTE = /["'`“”‘’「」]/;
var CONTINUATION = /^(?![A-Z_]+=[^=])[\w%.+/=&?~-]+$/;
var PLACEHOLDER = /^$|[<>{}…*•\p{Script=Han}]|\.{3}|^\$|^x{3,}$|^your[-_]?(\w+[-_])?(token|jwt)([-_]?here)?$|^(token[-_]here|placeholder|change[-_]?me)$/iu;
function tokenOf(url) {
  const token = url.match(/[?&]token=([^&#]*)/i)?.[1];
  return token && decode(token);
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
function duplicateOf({ id, name }) {
  return {
    zh: `这个地址和设备“${name || id}”是同一个接入点，不用再添加。`,
    en: `This is the same access point as the device "${name || id}", so it need not be added again.`
  };
}
function parseAddress(pasted, others = []) {
  const refuse = (reason) => ({ ok: false, reason, text: REASONS[reason] });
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
  if (token === void 0 ? parsed?.hostname === "api.xiaozhi.me" : PLACEHOLDER.test(token))
    return refuse("placeholder");
  if (!parsed || /[\s\p{Cc}]/u.test(url)) return refuse("malformed");
  const identity = others.length > 0 && tokenIdentity(url);
  const twin = others.find((other) => tokenIdentity(other.url) === identity);
  return twin ? { ok: false, reason: "duplicate", text: duplicateOf(twin) } : { ok: true, url };
}

// src/config/secrets.ts
import { unescape as decode2 } from "node:querystring";
var SECRET_NAME = /(token|secret|password|passwd|passphrase|credentials?|authorization|cookie|signature|(api|access|secret|private|app|auth|license)key|(^|[^a-z])(key|pass|pwd|auth|pat|sig|jwt|sk|ak|bearer))(_?\d+)?$/;
var HARMLESS = /^(true|false|none|null|yes|no|on|off|\$\{?\w+\}?)$/i;
var PATH = /^(~|\.{1,2}|[a-z]:)?[/\\][^+=]*$/i;
var UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;
var KNOWN_PREFIX = /^(sk|pk|rk|ghp|gho|ghs|github_pat|glpat|xox[a-z]|hf|tvly)[-_].{10}/;
var URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/[^\s"'<>]+/gi;
var ASSIGNMENT = /(?<![\w-])(?:([\w-]+)["']?\s*[=:]\s*|(--[\w-]+)\s+)(?=((?:(?:Bearer|Basic|Token)\s+)?)(?:"([^"]*)"|'([^']*)'|([^\s"';&,]+)))/gi;
var SCHEME_WORD = /^(Bearer|Basic|Token)\s+/i;
function isSecretName(name) {
  return SECRET_NAME.test(name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase());
}
function isRandom(value) {
  if (UUID.test(value) || KNOWN_PREFIX.test(value)) return true;
  return value.split(/[^a-z\d]+/i).some((piece) => {
    const runs = piece.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
    if (runs.some((run) => run.length >= 28 || run.length >= 16 && /\d|[^aeiouy]{6}/i.test(run)) || /^[\da-f]{12,}$/i.test(piece) && runs.length > 1)
      return true;
    return piece.length >= 10 && runs.length >= 4 && piece.length / runs.length < 3.5;
  });
}
function isOpaque(value) {
  if (!/^[\w.~+/=:%-]{8,}$/.test(value)) return false;
  if (isRandom(value) || /^([\da-f]+|\d+)$/i.test(value)) return true;
  return value.length >= 24 || value.length >= 12 && /[\dA-Z]/.test(value) && /[a-z]/i.test(value);
}
function splitUrl(url) {
  const [, scheme = "", user = "", host = "", path = "", query = "", fragment = ""] = url.match(/^([^/?#]*\/\/)?((?:[^/?#]*|[^/?#:@[]*:(?!\d+[/?#]|\/\/)[^@]*)@)?([^/?#]*)([^?#]*)(\?[^#]*)?(.*)$/s) ?? [];
  return { scheme, user, host, segments: path.split("/"), pairs: query ? query.slice(1).split("&") : [], fragment };
}
function splitPair(pair) {
  const at = pair.search(/=[^=]|(?<=^[\w.-]{1,15})=$/) + 1;
  return [pair.slice(0, at), pair.slice(at)];
}
function secretsInUrl(url) {
  const { user, segments, pairs, fragment } = splitUrl(url);
  const [name = "", ...password] = user.slice(0, -1).split(":");
  const values = [...pairs, ...fragment.slice(1).split("&")].map(splitPair);
  return [
    password.join(":"),
    ...[name, ...segments].filter(isOpaque),
    ...values.filter(([label, value]) => isSecretName(label.slice(0, -1)) || isOpaque(value)).map(([, value]) => value)
  ].flatMap((secret) => secret ? [secret, decode2(secret)] : []);
}
function isCredential(value) {
  return value !== "" && !HARMLESS.test(value) && !(PATH.test(value) && !value.split(/[/\\]/).some(isRandom));
}
function secretsInText(value, name = "") {
  const found = (value.match(URL_IN_TEXT) ?? []).flatMap(secretsInUrl);
  const rest = value.replace(URL_IN_TEXT, " ").trim();
  if ((isSecretName(name) || SCHEME_WORD.test(rest)) && isCredential(rest)) {
    found.push(value.trim().replace(SCHEME_WORD, ""));
  }
  for (const [, key, flag2, scheme, double, single, bare] of rest.matchAll(ASSIGNMENT)) {
    const assigned = (double ?? single ?? bare ?? "").replace(SCHEME_WORD, "");
    if ((scheme || isSecretName(key ?? flag2 ?? "")) && isCredential(assigned)) found.push(assigned);
  }
  const words = rest.split(/[\s"',;{}[\]]+|=(?=[^=])/).filter((word) => !PATH.test(word));
  return [...found, ...words.flatMap((word) => word.split(":")).filter(isRandom)];
}
function flagBefore(args, index) {
  const flag2 = args[index - 1] ?? "";
  return /^-[\w-]+$/.test(flag2) && !args[index]?.startsWith("--") ? flag2 : "";
}

// src/config/mask.ts
var MASK = "••••••";
var URL_MASK = "***";
function joinUrl({ scheme, user, host, segments, pairs, fragment }) {
  return `${scheme}${user}${host}${segments.join("/")}${pairs.length > 0 ? "?" : ""}${pairs.join("&")}${fragment}`;
}
function maskUrl(url) {
  const parts = splitUrl(url);
  const bare = !parts.scheme && parts.host.length >= 16 && !/^[a-z\d.-]+\.[a-z]+(:\d+)?$/.test(parts.host);
  return joinUrl({
    scheme: parts.scheme,
    user: parts.user && `${URL_MASK}@`,
    host: bare ? URL_MASK : parts.host,
    segments: parts.segments.map((segment) => isOpaque(segment) || /[=;]/.test(segment) ? URL_MASK : segment),
    pairs: parts.pairs.map(splitPair).map(([label, value]) => label + (value && URL_MASK)),
    fragment: parts.fragment && `#${URL_MASK}`
  });
}
function maskArgs(args) {
  return args.map((arg, index) => {
    const flag2 = flagBefore(args, index);
    if (/^-[pkt]$/.test(flag2) && !/^\d{1,5}$|^[-@]/.test(arg)) return MASK;
    return secretsInText(arg, flag2).sort((a, b) => b.length - a.length).reduce((text2, secret) => text2.replaceAll(secret, MASK), arg.replace(URL_IN_TEXT, maskUrl));
  });
}
function shapeWithin(shape, name) {
  return own(shape.properties, name) ?? shape.additionalProperties;
}
function mask(shape, value) {
  if (shape?.secret === "value") return value && MASK;
  if (shape?.secret === "url") return maskUrl(value);
  if (shape?.secret === "args") return maskArgs(value);
  if (Array.isArray(value)) return value.map((item) => mask(shape?.items, item));
  return shape && isRecord(value) ? mapValues(value, (inner, name) => mask(shapeWithin(shape, name), inner)) : value;
}

// src/config/settle.ts
import { homedir } from "node:os";
import { join, resolve } from "node:path";

// src/config/entries.ts
import { hash as hash2 } from "node:crypto";

// src/config/rules.ts
import { validateHeaderName, validateHeaderValue } from "node:http";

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
var text = (zh, en) => ({ zh, en });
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
var DEVICE = {
  type: "object",
  properties: {
    id: {
      ...STRING,
      label: text("编号", "Id"),
      help: text(
        "设备的固定编号，不填则由地址生成。",
        "The lasting name of the device. Made from the address when absent."
      )
    },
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
    command: { ...STRING, label: text("命令", "Command"), help: text("要启动的程序。", "The program to start.") },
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
    cwd: { ...STRING, label: text("工作目录", "Directory"), help: text("程序的工作目录。", "Where the program runs.") },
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

// src/config/rules.ts
var RESERVED_ROUTES = ["/api", "/assets", "/plugins", "/dsh-xiaozhi/admin"];
var ROUTE = /^(\/(?!\.+(\/|$))[\w.~-]+)+$/;
var RESERVED_HEADER = /^(connection|upgrade|content-length|transfer-encoding|sec-websocket-(key|version|extensions))$/i;
function overlap(one, other) {
  const [a, b] = [`${one}/`.toLowerCase(), `${other}/`.toLowerCase()];
  return a.startsWith(b) || b.startsWith(a);
}
var RULES = {
  route: {
    allowed: text(
      `由字母、数字和 . _ ~ - 组成的路径，不能是 /，也不能占用 ${RESERVED_ROUTES.join("、")}`,
      `a path of letters, digits and . _ ~ -, other than / and clear of ${RESERVED_ROUTES.join(", ")}`
    ),
    read(value, name) {
      const path = `/${value.trim().split("/").filter(Boolean).join("/")}`;
      const mounted = name === "apiPathPrefix" ? `${path}/v1` : path;
      return ROUTE.test(path) && !RESERVED_ROUTES.some((route) => overlap(route, mounted)) ? path : void 0;
    }
  },
  token: {
    allowed: text("一行文字，不能是掩码", "one line of text, and not a mask"),
    read: (value) => new RegExp("\\p{Cc}", "u").test(value.trim()) || value.includes(MASK) ? void 0 : value.trim()
  },
  headers: {
    allowed: text(
      "“名称: 值”形式的请求头：名称不含空格和冒号，也不是 Upgrade 这类由连接自己设置的；值是一行 ASCII 文字",
      'headers as "name": "value", where a name has no space or colon and is not one that the connection sets, such as Upgrade, and a value is one line of ASCII'
    ),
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
    allowed: text("“名称: 值”形式的变量，名称不含 =", 'variables as "name": "value", with no = in a name'),
    read: (value, name) => name === "" || name.includes("=") || `${name}${value}`.includes("\0") ? void 0 : value
  },
  transport: {
    allowed: text("stdio、sse、http 之一", "one of stdio, sse, http"),
    read(value) {
      const type = value.toLowerCase().replace(/[-_\s]/g, "");
      if (/^(streamable|streamablehttp|http)$/.test(type)) return "http";
      return type === "stdio" || type === "sse" ? type : void 0;
    }
  }
};
function allowedBy(shape) {
  if (shape.rule) return RULES[shape.rule].allowed;
  if (shape.enum) return text(`${shape.enum.join("、")} 之一`, `one of ${shape.enum.join(", ")}`);
  if (shape.type === "boolean") return text("true 或 false", "true or false");
  if (shape.type === "string") return text("带引号的文字", "text in quotes");
  if (shape.type === "object") return text("写在 { } 里的对象", "an object in { }");
  if (!shape.items) {
    return text(`${shape.minimum} 到 ${shape.maximum} 的数字`, `a number from ${shape.minimum} to ${shape.maximum}`);
  }
  const item = allowedBy(shape.items);
  return text(`写在 [ ] 里的列表，每项是${spaced(item.zh)}`, `a list in [ ], each item ${item.en}`);
}
function spaced(zh) {
  return /^\w/.test(zh) ? ` ${zh}` : zh;
}

// src/config/read.ts
function mustBe(path, allowed, found) {
  return { path, found, text: text(`${path} 必须是${spaced(allowed.zh)}。`, `${path} must be ${allowed.en}.`) };
}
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
function readGiven(shapes, raw, prefix, out) {
  const strangers = Object.keys(raw).filter((name) => !Object.hasOwn(shapes, name));
  return mapValues(shapes, (shape, key) => {
    const path = prefix + key;
    const given = own(raw, key);
    if (given === null || given === "" && (shape.rule === "route" || shape.rule === "transport")) return void 0;
    const before = out.length;
    const switchesOff = (name) => key === "disabled" && ON_SWITCH.test(name) && String(raw[name]) !== "true";
    const typo = given === void 0 && strangers.find((name) => resembles(name, key) || switchesOff(name));
    if (typo) {
      const message = text(
        `没有 ${prefix}${typo} 这一项，应写作 ${key}。`,
        `There is no key ${prefix}${typo}; write ${key}.`
      );
      out.push({ path, found: typo, text: message });
    }
    const value = given === void 0 ? void 0 : read(shape, given, path, out);
    const mistake = out[before];
    if (value !== void 0 || !mistake || shape.closed === void 0) return value;
    const closed = JSON.stringify(shape.closed);
    out[before] = { ...mistake, effect: text(`改正之前按 ${closed} 处理。`, `Until then it counts as ${closed}.`) };
    return shape.closed;
  });
}
function defaultsOf(shapes) {
  return mapValues(shapes, (shape) => shape.default);
}
function read(shape, raw, path, out) {
  const refuse = (found = raw, at = path) => void out.push(mustBe(at, allowedBy(shape), found));
  const { items, properties, additionalProperties: entry, rule } = shape;
  if (items) {
    if (!Array.isArray(raw)) return refuse();
    if (items.properties) return raw;
    const list = raw.map((item) => readItem(items, item));
    return list.includes(void 0) ? refuse() : list;
  }
  if (!properties && !entry) return readScalar(shape, raw, path) ?? refuse();
  if (!isRecord(raw)) return refuse();
  if (properties) return { ...defaultsOf(properties), ...readGiven(properties, raw, `${path}.`, out) };
  if (!entry || !rule) return raw;
  return mapValues(raw, (value, name) => {
    if (value === null) return void 0;
    const item = readItem(entry, value);
    const at = /^[\w.-]+$/.test(name) ? `${path}.${name}` : path;
    return (item === void 0 ? item : RULES[rule].read(item, name)) ?? refuse([name, value], at);
  });
}

// src/config/entries.ts
var NOT_DIALLED = text("改正之前不会连接这台设备。", "Until then this device is not dialled.");
var NOT_STARTED = text("改正之前不会启动这个服务。", "Until then this server is not started.");
function idOf(url) {
  return url ? `ep-${hash2("sha256", url).slice(0, 8)}` : "ep-new";
}
function deviceFields(raw) {
  return typeof raw === "string" ? { url: raw } : raw;
}
function readEntry(shape, raw, path, out) {
  return read(shape, raw, path, out) ?? defaultsOf(shape.properties ?? {});
}
function tooMany(path, count, limit) {
  return {
    path,
    found: count,
    text: text(
      `${path} 最多 ${limit} 项，现在有 ${count} 项。`,
      `${path} holds ${count} entries and the limit is ${limit}.`
    ),
    effect: text("超出的部分不会启用。", "Those past the limit are not used.")
  };
}
function readDevices(list, lone, halted, out) {
  if (list.length > MAX_DEVICES) out.push(tooMany("endpoints", list.length, MAX_DEVICES));
  const ids = /* @__PURE__ */ new Set();
  return list.map((raw, index) => {
    const given = readEntry(DEVICE, deviceFields(raw), `endpoints[${index}]`, out);
    const address = parseAddress(given.url);
    const url = address.ok ? address.url : given.url;
    const base = given.id || idOf(url);
    let id = base;
    for (let repeat = 2; ids.has(id); repeat++) id = `${base}-${repeat}`;
    ids.add(id);
    const device = { ...given, id, url };
    if (!address.ok || index >= MAX_DEVICES) halted.add(device);
    if (!address.ok && address.reason !== "empty") {
      const path = lone ? "endpointUrl" : `endpoints[${index}].url`;
      const place = device.name ? `${path} (${device.name})` : path;
      const message = text(`${place}：${address.text.zh}`, `${place}: ${address.text.en}`);
      out.push({ path, found: url, text: message, effect: NOT_DIALLED });
    }
    return device;
  });
}
function readServer(raw, path, out) {
  const before = out.length;
  const named = isRecord(raw) ? { ...raw, type: raw.type ?? raw.transportType } : raw;
  const given = readEntry(SERVER, named, path, out);
  const { command = "", url = "" } = given;
  const clean = out.length === before;
  if (command || !url) {
    if (!command && clean) {
      out.push(mustBe(path, text("带有 command 或 url 的对象", "an object with a command or a url"), raw));
    } else if ([command, given.cwd, given.args].join().includes("\0")) {
      out.push(mustBe(path, text("不含 NUL 字符的命令", "a command with no NUL character"), raw));
    }
    return { ...given, type: "stdio", command };
  }
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:$/.test(parsed.protocol)) {
    out.push(mustBe(`${path}.url`, text("http:// 或 https:// 开头的地址", "an http:// or https:// address"), url));
  }
  const implied = /\/sse\/?$/.test(parsed?.pathname ?? "") ? "sse" : "http";
  return { ...given, type: given.type && given.type !== "stdio" ? given.type : implied };
}
function readServers(servers, halted, out) {
  const names = Object.keys(servers);
  if (names.length > MAX_SERVERS) out.push(tooMany("mcpServers", names.length, MAX_SERVERS));
  return mapValues(servers, (raw, name) => {
    const mistakes = [];
    const server = readServer(raw, `mcpServers.${name}`, mistakes);
    if (!name.trim()) mistakes.push(mustBe("mcpServers", text("每个服务都有名字的对象", "servers with names"), name));
    if (mistakes.length > 0 || names.indexOf(name) >= MAX_SERVERS) halted.add(server);
    out.push(...mistakes.map((mistake) => ({ ...mistake, effect: NOT_STARTED })));
    return server;
  });
}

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
    default: "",
    section: "advanced",
    label: text("数据目录", "Data directory"),
    help: text(
      "settings.json 所在的目录，只能在插件配置行里修改。",
      "Holds settings.json. Only the plugin's row can set it."
    )
  }
};

// src/config/settle.ts
var IGNORED = text("改正之前不使用这个值。", "Until then this value is not used.");
var CLOSED = text("改正之前小智接入保持停用。", "Until then the plugin stays disabled.");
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
  const mistakes = [];
  const below = readGiven(KEYS, isRecord(row) ? row : {}, "", inRow);
  const above = readGiven(KEYS, { ...file, homeDir: null }, "", mistakes);
  if (!isRecord(row ?? {})) inRow.push(mustBe("config", text("一组“键: 值”", "a map of keys and values"), row));
  for (const mistake of inRow) {
    const [key = ""] = mistake.path.split(".");
    if (key === "endpointHeaders" || !Object.hasOwn(above, key)) mistakes.push(mistake);
  }
  const blind = inRow.find(({ path }) => path === "config" || path === "homeDir");
  const merged = { ...defaultsOf(KEYS), ...below, ...above };
  const listed = merged.endpoints.length > 0 || mistakes.some(({ path }) => path === "endpoints");
  const lone = !listed && merged.endpointUrl !== "";
  const raw = { endpoints: lone ? [{ url: merged.endpointUrl }] : merged.endpoints, mcpServers: merged.mcpServers };
  const clash = overlap(merged.serverPath, `${merged.apiPathPrefix}/v1`);
  if (clash) {
    const allowed = text("不与 apiPathPrefix 重叠的路径", "a path that does not overlap apiPathPrefix");
    const effect = text("改正之前两者都用默认值。", "Until then both have their defaults.");
    mistakes.push({ ...mustBe("serverPath", allowed, [merged.serverPath, merged.apiPathPrefix]), effect });
  }
  const halted = /* @__PURE__ */ new Set();
  const written = freeze({
    ...merged,
    ...clash && { serverPath: KEYS.serverPath.default, apiPathPrefix: KEYS.apiPathPrefix.default },
    endpoints: readDevices(raw.endpoints, lone, halted, mistakes),
    endpointUrl: "",
    endpointHeaders: mergeHeaders(below.endpointHeaders, above.endpointHeaders, file.endpointHeaders),
    mcpServers: readServers(raw.mcpServers, halted, mistakes),
    homeDir: homeDirOf(merged.homeDir, env)
  });
  const config = freeze({
    ...written,
    enabled: written.enabled && !blind,
    endpoints: written.endpoints.map((device) => halted.has(device) ? { ...device, disabled: true } : device),
    mcpServers: mapValues(written.mcpServers, (server) => halted.has(server) ? { ...server, disabled: true } : server),
    apiKey: written.apiKey || (generated?.apiKey ?? ""),
    serverToken: written.serverToken || (generated?.serverToken ?? ""),
    modelscope: { apiKey: written.modelscope.apiKey || (env.MODELSCOPE_API_TOKEN?.trim() ?? "") },
    reconnectMaxMs: Math.max(written.reconnectMaxMs, written.reconnectMinMs),
    defaultCwd: expandHome(written.defaultCwd)
  });
  const problems = mistakes.map((mistake) => {
    const effect = mistake === blind ? CLOSED : mistake.effect ?? IGNORED;
    const place = inRow.includes(mistake) ? text("插件配置行有误", "In the plugin's row") : text("配置有误", "In the settings");
    return text(`${place.zh}：${mistake.text.zh}${effect.zh}`, `${place.en}: ${mistake.text.en} ${effect.en}`);
  });
  return { config, written, raw, lone, mistakes, problems };
}

// src/config/jsonc.ts
import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { isDeepStrictEqual } from "node:util";
import { getNodeValue, parseTree, printParseErrorCode } from "jsonc-parser";
var BACKSLASH = text("反斜杠要写两个（\\\\）", "a backslash must be doubled (\\\\)");
var CAUSES = {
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
function unreadable(file, source, offset, cause) {
  const line = source.slice(0, offset).split(/\r\n?|\n/).length;
  const message = text(`${file} 第 ${line} 行有误：${cause.zh}。`, `${file}, line ${line}: ${cause.en}.`);
  return new ConfigError("UNREADABLE", file, message);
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
    const cause2 = CAUSES[printParseErrorCode(error.error)] ?? text("不是有效的 JSON", "this is not valid JSON");
    throw unreadable(file, source, error.offset, cause2);
  }
  if (!root) return {};
  if (root.type !== "object") {
    throw unreadable(file, source, root.offset, text("内容必须是一个 { } 对象", "the file must hold one object in { }"));
  }
  const twice = contradictionIn(root);
  if (!twice) return valueAt(root);
  const cause = text(`${twice.value} 出现了两次，请只留一个`, `${twice.value} is given twice; keep one`);
  throw unreadable(file, source, twice.offset, cause);
}
async function readJsonc(file) {
  try {
    const bytes = await readFile(file);
    const source = bytes.toString();
    if (isUtf8(bytes) && !source.includes("\0")) return { source, value: parseJsonc(source, file) };
    const cause = text("文件不是 UTF-8 编码，请另存为 UTF-8", "the file is not UTF-8; save it as UTF-8");
    throw unreadable(file, source, Math.max(0, source.indexOf("�")), cause);
  } catch (error) {
    if (error instanceof ConfigError) throw error;
    const code = codeOf(error);
    if (code === "ENOENT" || code === "ENOTDIR") return void 0;
    throw new ConfigError(
      "UNREADABLE",
      file,
      text(`无法读取 ${file}（${code}）。`, `${file} cannot be read (${code}).`)
    );
  }
}

// src/config/settings.ts
import { hash as hash3 } from "node:crypto";
import { readFile as readFile2 } from "node:fs/promises";
import { join as join3 } from "node:path";
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual as isDeepStrictEqual4 } from "node:util";

// src/config/disk.ts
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
    if (codeOf(error) !== "ENOENT") throw error;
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
    return codeOf(error) === "EPERM";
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

// src/config/patch.ts
import { isDeepStrictEqual as same } from "node:util";

// src/config/unmask.ts
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";
var NOT_STORED = text("没有与它对应的已存密钥", "no stored secret belongs to it");
var MOVED = text(
  "主机或命令变了，已存的密钥不会交给新的一方",
  "the host or the command has changed, and a stored secret is not handed to a new one"
);
function refusal(path, why) {
  const message = text(
    `${path} 里还是掩码，但${why.zh}。请重新填写完整的值。`,
    `${path} still holds a mask, but ${why.en}. Enter the whole value again.`
  );
  return new ConfigError("MASK", path, message);
}
function originOf(url) {
  const { scheme, host } = splitUrl(String(url ?? "").trim());
  return URL.parse(scheme + host)?.origin ?? scheme + host;
}
var hasMask = (value) => value.includes(MASK) || /\*\*\*|(%2A){3}/i.test(value);
function restoreUrl(sent, stored) {
  if (sent === maskUrl(stored)) return stored;
  const [parts, old] = [splitUrl(sent), splitUrl(stored)];
  const hidden = splitUrl(maskUrl(stored)).segments;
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
  const keyOf = (args, at) => `${args[at] === MASK ? flagBefore(args, at) : ""} ${args[at]}`;
  const [shown, given] = [maskArgs(stored), sent.map(String)];
  const originals = Map.groupBy(stored, (_, at) => keyOf(shown, at));
  const places = Map.groupBy([...given.keys()], (at) => keyOf(given, at));
  return sent.map((arg, at) => {
    const [olds, ats = []] = [originals.get(keyOf(given, at)), places.get(keyOf(given, at))];
    return olds?.length === ats.length ? olds[ats.indexOf(at)] : arg;
  });
}
function unmask(shape, sent, stored, path, why = NOT_STORED) {
  if (shape?.secret === "value" && typeof sent === "string" && sent.includes(MASK)) {
    if (sent.trim() === MASK && stored) return stored;
    throw refusal(path, why);
  }
  if (shape?.secret === "url" && typeof sent === "string" && hasMask(sent)) {
    const url = restoreUrl(sent.trim(), String(stored ?? ""));
    if (url === stored || !hasMask(url)) return url;
    throw refusal(path, why);
  }
  if (shape?.secret === "args" && Array.isArray(sent)) {
    const old = stored ?? [];
    const args = restoreArgs(sent, old);
    const masked = (arg) => arg.includes(MASK) || arg.includes("://") && hasMask(arg);
    if (!args.some((arg) => typeof arg === "string" && masked(arg) && !old.includes(arg))) return args;
    throw refusal(path, why);
  }
  if (!shape || !isRecord(sent)) return sent;
  const olds = isRecord(stored) ? stored : {};
  return mapValues(sent, (value, name) => {
    const twin = shape.rule === "headers" && Object.keys(olds).find((old2) => old2.toLowerCase() === name.toLowerCase());
    const old = own(olds, name) ?? own(olds, twin || name);
    return unmask(shapeWithin(shape, name), value, old, `${path}.${name}`, why);
  });
}
function unmaskDevices(list, stored) {
  const items = list.map(deviceFields);
  const ids = new Set(items.map((item) => isRecord(item) && item.id));
  const free = new Set(stored);
  return items.map((sent, index) => {
    if (!isRecord(sent)) return { wanted: sent };
    const matches = [...free].filter(
      ({ id, url }) => sent.id ? id === sent.id : !ids.has(id) && (url === sent.url || maskUrl(url) === sent.url)
    );
    const old = matches.length === 1 ? matches[0] : void 0;
    if (old) free.delete(old);
    const pasted = parseAddress(String(sent.url));
    const moved = old && originOf(pasted.ok ? pasted.url : sent.url) !== originOf(old.url);
    const usable = moved && old.url && sent.url !== maskUrl(old.url) ? void 0 : old;
    return { old, wanted: unmask(DEVICE, sent, usable, `endpoints[${index}]`, moved ? MOVED : NOT_STORED) };
  });
}
function namesNewHost(sent, stored) {
  const hostsIn = (args) => (args.join(" ").match(URL_IN_TEXT) ?? []).map(splitUrl).map(({ scheme, host }) => scheme + host);
  const known = hostsIn([...stored, ...maskArgs(stored)]);
  return Array.isArray(sent) && hostsIn(sent).some((host) => !known.includes(host));
}
function unmaskServers(servers, stored) {
  const removed = Object.entries(stored).filter(([name]) => !Object.hasOwn(servers, name));
  const peerOf = ({ command, url }) => command || originOf(url);
  return mapValues(servers, (sent, name) => {
    if (sent === null) return void 0;
    const renamed = removed.filter(([, server]) => isDeepStrictEqual2(mask(SERVER, server), sent));
    const old = own(stored, name) ?? (renamed.length === 1 ? renamed[0]?.[1] : void 0);
    const moved = old && isRecord(sent) && (peerOf(sent) !== peerOf({ ...old, url: maskUrl(old.url ?? "") }) || namesNewHost(sent.args, old.args));
    return {
      old,
      wanted: unmask(SERVER, sent, moved ? void 0 : old, `mcpServers.${name}`, moved ? MOVED : NOT_STORED)
    };
  });
}
function guardGlobalHeaders(before, after, sent) {
  const origins = new Set(before.endpoints.filter(({ url }) => url).map(({ url }) => originOf(url)));
  const shown = mask(KEYS.endpointHeaders, after.endpointHeaders);
  const kept = Object.keys(shown).filter((name) => {
    const given = isRecord(sent) ? own(sent, name) : void 0;
    return shown[name] && (given === void 0 || String(given).includes(MASK));
  });
  for (const { url, headers } of after.endpoints) {
    if (!url || origins.size === 0 || origins.has(originOf(url))) continue;
    const replaced = Object.keys(headers).map((name2) => name2.toLowerCase());
    const name = kept.find((header) => !replaced.includes(header.toLowerCase()));
    if (!name) continue;
    const message = text(
      `全局请求头 ${name} 已存的值会发给新的主机 ${originOf(url)}，所以没有保存。请在设置页添加这台设备，并在同一次保存里重新填写或删除这个请求头。`,
      `The stored value of the global header ${name} would go to the new host ${originOf(url)}, so nothing was saved. Add the device on the settings page, and in the same save enter the header again or delete it.`
    );
    throw new ConfigError("MASK", `endpointHeaders.${name}`, message);
  }
}

// src/config/patch.ts
var SHAPES = KEYS;
var SHOWN_ONLY = ["homeDir", "_secrets"];
function checked(shape, value, path) {
  const mistakes = [];
  const settled = read(shape, value, path, mistakes);
  if (mistakes[0]) throw new ConfigError("INVALID", mistakes[0].path, mistakes[0].text);
  return settled;
}
function merge(shape, raw, old, wanted, path) {
  if (!isRecord(wanted)) return checked(shape, wanted, path);
  const properties = shape.properties ?? {};
  const merged = { ...isRecord(raw) && raw, ...wanted };
  return mapValues(merged, (value, key) => {
    const property = own(properties, key);
    if (!property) return value;
    const [written, before] = [isRecord(raw) ? raw[key] : void 0, old ? old[key] : property.default];
    const given = wanted[key] ?? property.default;
    if (same(given, before)) return written;
    const settled = given === void 0 ? given : checked(property, given, `${path}.${key}`);
    return same(settled, property.default) && written !== void 0 ? void 0 : settled;
  });
}
function editDevices(list, now) {
  return unmaskDevices(list, now.written.endpoints).map(({ wanted, old }, index) => {
    const raw = old && now.raw.endpoints[now.written.endpoints.indexOf(old)];
    const device = merge(DEVICE, deviceFields(raw), old, wanted, `endpoints[${index}]`);
    if (old && same(wanted, old) && (device.id || !now.lone && old.id === idOf(old.url))) return raw;
    const address = parseAddress(String(device.url ?? ""));
    const url = address.ok ? address.url : device.url ?? "";
    const { id = old?.id ?? idOf(String(url)), ...rest } = device;
    return { id, ...rest, url };
  });
}
function editServers(servers, now) {
  const raws = new Map(Object.entries(now.written.mcpServers).map(([name, old]) => [old, now.raw.mcpServers[name]]));
  return mapValues(unmaskServers(servers, now.written.mcpServers), ({ wanted, old }, name) => {
    const raw = old && raws.get(old);
    if (old && same(wanted, old)) return raw;
    const server = merge(SERVER, raw, old, wanted, `mcpServers.${name}`);
    const { type } = readServer(wanted, name, []);
    return readServer(server, name, []).type === type ? server : { ...server, type };
  });
}
function headerChanges(wanted, below) {
  const names = Object.keys(wanted).map((name) => name.toLowerCase());
  return {
    ...mapValues(wanted, (value, name) => own(below, name) === value ? void 0 : value),
    ...mapValues(below, (_, name) => names.includes(name.toLowerCase()) ? void 0 : null)
  };
}
function edit(key, sent, file, now, below) {
  const shape = KEYS[key];
  const old = now.written[key];
  if (key === "endpoints" || key === "mcpServers") {
    const entries = checked(shape, sent, key);
    const mistake = now.mistakes.find(({ path, found }) => path === key && found === file[key]);
    if (mistake && same(entries, old)) return file[key];
    if (mistake) throw new ConfigError("INVALID", key, mistake.text);
    return Array.isArray(entries) ? editDevices(entries, now) : editServers(entries, now);
  }
  const wanted = unmask(shape, sent, old, key);
  if (shape.properties) return merge(shape, file[key], old, wanted, key);
  if (key !== "endpointHeaders")
    return wanted === "" && shape.rule === "route" ? void 0 : checked(shape, wanted, key);
  return same(wanted, old) ? file[key] : headerChanges(checked(shape, wanted, key), below.written[key]);
}
function withDeviceList({ endpointUrl, ...patch }, file, now) {
  const devices = now.written.endpoints;
  if (endpointUrl && !(Array.isArray(patch.endpoints) && patch.endpoints.length > 0)) {
    const url = checked(KEYS.endpointUrl, endpointUrl, "endpointUrl");
    if (devices.length < 2) return { ...patch, endpoints: [{ ...devices[0], headers: maskedHeaders(devices[0]), url }] };
    const message = text(
      "已经有多台设备，请修改 endpoints。",
      "There are several devices, so change endpoints instead."
    );
    throw new ConfigError("INVALID", "endpointUrl", message);
  }
  if (!now.lone || !file.endpointUrl || patch.endpoints !== void 0) return patch;
  return { ...patch, endpoints: endpointUrl === null ? null : devices };
}
function maskedHeaders(device) {
  return mask(DEVICE.properties.headers, device?.headers ?? {});
}
function differences(file, next, below, row) {
  const known = Object.keys({ ...DEVICE.properties, ...SERVER.properties });
  const isIdle = (key) => {
    if (!Object.hasOwn(KEYS, key) || key === "homeDir") return false;
    if (next.mistakes.some(({ path }) => path.split(/[.[]/)[0] === key)) return false;
    if (key === "apiPathPrefix" && file[key] && file[key] !== below.written[key]) return false;
    if (key === "endpoints" && file.endpointUrl) return false;
    if (key === "endpointUrl") {
      return !file[key] && (next.written.endpoints.length > 0 || !(isRecord(row) && row[key]));
    }
    if (key === "endpoints" || key === "mcpServers") {
      const plain = (entry) => Object.keys(entry ?? {}).every((name) => known.includes(name));
      if (!same(next.raw[key], below.raw[key]) && !Object.values(next.raw[key]).every(plain)) return false;
    } else if (key === "modelscope" && Object.keys(file[key] ?? {}).some((name) => name !== "apiKey")) return false;
    return same(next.written[key], below.written[key]);
  };
  const kept = mapValues(file, (value, key) => isIdle(key) ? void 0 : value);
  const needed = readGiven(KEYS, kept, "", []);
  return mapValues(file, (value, key) => Object.hasOwn(kept, key) || Object.hasOwn(needed, key) ? value : void 0);
}
function refuseNewMistakes(now, next, below) {
  const keyOf = ({ path, found }) => JSON.stringify([path.replace("endpointUrl", "endpoints.url").replace(/\[\d+\]/, ""), found]);
  const known = new Set([...now.mistakes, ...below.mistakes].map(keyOf));
  const mistake = next.mistakes.find((candidate) => !known.has(keyOf(candidate)));
  if (mistake) throw new ConfigError("INVALID", mistake.path, mistake.text);
  const urls = new Map(now.written.endpoints.map(({ id, url }) => [id, url]));
  const devices = next.written.endpoints;
  const twins = Map.groupBy(devices, ({ url }) => tokenIdentity(url));
  for (const [index, device] of [...devices.entries()].reverse()) {
    if (!device.url || urls.get(device.id) === device.url) continue;
    const twin = twins.get(tokenIdentity(device.url))?.find((other) => other !== device);
    if (twin) throw new ConfigError("INVALID", `endpoints[${index}].url`, duplicateOf(twin));
  }
}
function applyPatch(sent, file, layers) {
  if (!isRecord(sent)) {
    throw new ConfigError("INVALID", "", text("要保存的内容必须是一个对象。", "The changes must be an object."));
  }
  const below = settle(layers);
  const now = settle({ ...layers, file });
  const patch = withDeviceList(JSON.parse(JSON.stringify(sent)), file, now);
  const changed = { ...file };
  for (const [key, value] of Object.entries(patch)) {
    if (SHOWN_ONLY.includes(key)) continue;
    if (!own(SHAPES, key))
      throw new ConfigError("INVALID", key, text(`没有 ${key} 这一项。`, `There is no key ${key}.`));
    changed[key] = value === null ? void 0 : edit(key, value, file, now, below);
  }
  if (patch.endpoints === null) changed.endpointUrl = void 0;
  else if (same(changed.endpoints, []) && patch.endpoints) changed.endpointUrl = "";
  else if (patch.endpoints && !(Array.isArray(file.endpoints) && file.endpoints.length > 0))
    changed.endpointUrl = void 0;
  const whole = mapValues(changed, (value) => value);
  const next = settle({ ...layers, file: whole });
  refuseNewMistakes(now, next, below);
  if (patch.endpoints) guardGlobalHeaders(now.written, next.written, patch.endpointHeaders);
  return differences(whole, next, below, layers.row);
}

// src/config/redact.ts
var MIN_CHARS = 4;
var WORD_CHARS = 8;
var WORD = /[a-z\d]/i;
var PLAIN_HEADER = /^(accept.*|content-type|user-agent|origin|referer|host|.*-version)$/i;
var UNSAVED_TOKEN = /(wss?:\/\/[^\s?"']{1,200}\?(?:[^\s&"']{1,200}&){0,8}token=)[\w%.+/=~-]+/gi;
function secretsInHeaders(headers) {
  return Object.entries(headers).flatMap(([name, value]) => {
    if (PLAIN_HEADER.test(name)) return [];
    return isOpaque(value) ? [value] : secretsInText(value, name);
  });
}
function secretsOf(config, env) {
  return [
    config.apiKey,
    config.serverToken,
    config.modelscope.apiKey,
    ...secretsInHeaders(config.endpointHeaders),
    ...config.endpoints.flatMap(({ url, headers }) => [...secretsInUrl(url), ...secretsInHeaders(headers)]),
    ...Object.values(config.mcpServers).flatMap((server) => [
      ...secretsInUrl(server.url ?? ""),
      ...secretsInHeaders(server.headers),
      ...secretsInText(server.command ?? ""),
      ...server.args.flatMap((arg, index) => secretsInText(arg, flagBefore(server.args, index))),
      ...Object.entries(server.env).flatMap(([name, value]) => secretsInText(value, name))
    ]),
    ...Object.entries(env).flatMap(([name, value = ""]) => {
      if (/^(https?|all)_proxy$/i.test(name)) return secretsInUrl(value);
      return name !== "PWD" && isSecretName(name) ? secretsInText(value, name) : [];
    })
  ];
}
function formsOf(secret) {
  if (/^[\w.-]+$/.test(secret)) return [secret];
  const whole = secret.toWellFormed();
  const json = JSON.stringify(secret).slice(1, -1);
  const encoded = [encodeURIComponent(whole), encodeURI(whole), new URLSearchParams({ "": whole }).toString().slice(1)];
  return [
    secret,
    json,
    json.replaceAll("/", "\\/"),
    json.replace(/[\u0080-\uffff]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`),
    ...encoded,
    ...encoded.map((form) => form.replace(/%[\dA-F]{2}/g, (byte) => byte.toLowerCase()))
  ];
}
function redactorOf(secrets) {
  const forms = new Set([...secrets].filter((secret) => secret.length >= MIN_CHARS).flatMap(formsOf));
  const longestFirst = [...forms].sort((a, b) => b.length - a.length);
  const byStart = Map.groupBy(longestFirst, (form) => form.slice(0, MIN_CHARS));
  const starts = new RegExp([...byStart.keys()].map((start) => start.replace(/\W/g, "\\$&")).join("|") || "(?!)", "g");
  function safeEnd(text2) {
    for (let at = Math.max(0, text2.length - (longestFirst[0]?.length ?? 0)); at < text2.length; at++) {
      const tail = text2.slice(at);
      const alike = tail.length < MIN_CHARS ? byStart.keys() : byStart.get(tail.slice(0, MIN_CHARS)) ?? [];
      for (const form of alike) if (form.startsWith(tail)) return at;
    }
    return text2.length;
  }
  function redact(text2) {
    let safe = "";
    let done = 0;
    starts.lastIndex = 0;
    for (let match = starts.exec(text2); match; match = starts.exec(text2)) {
      const at = match.index;
      const alone = (form) => !WORD.test(text2.charAt(at - 1)) && !WORD.test(text2.charAt(at + form.length));
      const found = byStart.get(match[0])?.find((form) => text2.startsWith(form, at) && (form.length >= WORD_CHARS || alone(form)));
      starts.lastIndex = at + 1;
      if (!found) continue;
      if (at >= done) safe += text2.slice(done, at) + URL_MASK;
      done = Math.max(done, at + found.length);
    }
    return (safe + text2.slice(done)).replace(UNSAVED_TOKEN, `$1${URL_MASK}`);
  }
  return { redact, safeEnd };
}

// src/config/rewrite.ts
import { isDeepStrictEqual as isDeepStrictEqual3 } from "node:util";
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
  for (const same2 of [shares("id"), shares("url"), isDeepStrictEqual3]) {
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
    if (isDeepStrictEqual3(valueAt(node), value)) return source.slice(node.offset, endOf(node));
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
    (file) => stat2(file).then(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs], codeOf)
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
var MAX_SECRETS = 4e3;
var STALE = text(
  "设置在别处改过了，这次没有保存。请刷新后再改。",
  "The settings were changed elsewhere, so nothing was saved. Refresh, then make the change again."
);
var KEPT = text(
  "仍在使用上一次正确的配置。改正后会自动生效。",
  "The last good config still applies. A fix takes effect by itself."
);
var CLOSED2 = text(
  "改正之前小智接入保持停用。改正后会自动生效。",
  "The plugin stays disabled. A fix takes effect by itself."
);
var NOT_SAVED = text(
  "没有保存。请先改正这个文件，或者恢复默认。",
  "Nothing was saved. Fix the file first, or reset it."
);
var PASSING = text(
  "自动生成的 apiKey 和 serverToken 没能保存，重启后会变。",
  "The generated apiKey and serverToken are not stored and will change at the next start."
);
var joined = (first, second) => text(first.zh + second.zh, `${first.en} ${second.en}`);
function asConfigError(error, path) {
  if (error instanceof ConfigError) return error;
  const message = text(
    `无法写入 ${path}（${codeOf(error)}），原来的内容没有改动。请检查磁盘空间和权限。`,
    `${path} cannot be written (${codeOf(error)}) and is unchanged. Check the disk space and the permissions.`
  );
  return new ConfigError("UNWRITABLE", path, message);
}
var SettingsFile = class {
  file;
  current;
  revision = "";
  #layers;
  #below;
  #secretsFile;
  #listeners = /* @__PURE__ */ new Set();
  #settled;
  /** The last content that could be read. */
  #content;
  #unreadable;
  #generated = { apiKey: newSecret(), serverToken: newSecret() };
  #unstored;
  #secrets = [];
  #redactor = redactorOf([]);
  #stamp = "";
  #queue = Promise.resolve();
  #unwatch = () => {
  };
  constructor(row, env) {
    this.#layers = { row, env };
    this.#settled = this.#below = settle(this.#layers);
    this.current = this.#below.config;
    this.file = join3(this.current.homeDir, "settings.json");
    this.#secretsFile = join3(this.current.homeDir, "secrets.json");
  }
  async open() {
    const files = [this.file, this.#secretsFile];
    await this.#storeSecrets().catch((error) => {
      this.#unstored = asConfigError(error, this.#secretsFile);
    });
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
      (stamp) => this.#inTurn(() => follow(stamp))
    );
  }
  redact = (message) => this.#redactor.redact(message);
  safeEnd = (text2) => this.#redactor.safeEnd(text2);
  onChange(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
  problems() {
    const { apiKey, serverToken } = this.#settled.written;
    return [
      ...this.#unreadable ? [joined(this.#unreadable.text, this.#content ? KEPT : CLOSED2)] : [],
      ...this.#unstored && !(apiKey && serverToken) ? [joined(this.#unstored.text, PASSING)] : [],
      ...this.#settled.problems
    ];
  }
  overrides() {
    const { written, mistakes } = this.#settled;
    return mapValues(KEYS, (shape, name) => {
      const key = name;
      const beneath = this.#below.written[key];
      const mistaken = this.#content?.value[key] !== void 0 && mistakes.some(({ path }) => path === key);
      return mistaken || !isDeepStrictEqual4(written[key], beneath) ? mask(shape, beneath) : void 0;
    });
  }
  masked() {
    const { written } = this.#settled;
    const _secrets = {
      apiKeySet: written.apiKey !== "",
      serverTokenSet: written.serverToken !== "",
      endpointHeaderNames: Object.keys(written.endpointHeaders)
    };
    return { ...mask({ type: "object", properties: KEYS }, written), _secrets };
  }
  save(patch, options) {
    return this.#change(options, async () => {
      const { source, value } = this.#editable();
      const next = applyPatch(typeof patch === "function" ? patch(this.masked()) : patch, value, this.#layers);
      if (isDeepStrictEqual4(next, value)) return;
      await setImmediate();
      await this.#write(this.file, rewrite(source, next));
    });
  }
  reset(options) {
    return this.#change(options, async () => {
      if (!this.#unreadable && /^\s*(\{\s*\}\s*)?$/.test(this.#editable().source)) return void 0;
      const backup = `${this.file}.${(/* @__PURE__ */ new Date()).toISOString().replace(/[:.]/g, "-")}.bak`;
      await this.#write(backup, await readFile2(this.file).catch(() => this.#editable().source));
      await this.#write(this.file, "{}\n");
      return backup;
    });
  }
  regenerate(key) {
    return this.#change(void 0, async () => {
      const { source, value } = this.#editable();
      const generated = { ...this.#generated, [key]: newSecret() };
      await writeGenerated(this.#secretsFile, generated).catch((error) => {
        throw asConfigError(error, this.#secretsFile);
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
    this.#listeners.clear();
    await this.#queue;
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
  #inTurn(work) {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {
    });
    return result;
  }
  /** Runs `work` on the file as it is now, while nothing else can change it, and applies what it wrote. */
  #change(options, work) {
    return this.#inTurn(async () => {
      let locked = false;
      try {
        return await withLock(this.current.homeDir, async () => {
          locked = true;
          this.#stamp = "";
          await this.#load();
          if (options?.revision !== void 0 && options.revision !== this.revision) {
            throw new ConfigError("STALE", this.file, STALE);
          }
          const result = await work();
          await this.#load();
          return result;
        });
      } catch (error) {
        throw locked ? error : asConfigError(error, this.file);
      }
    });
  }
  #editable() {
    if (this.#unreadable) throw new ConfigError("UNREADABLE", this.file, joined(this.#unreadable.text, NOT_SAVED));
    return this.#content ?? { source: "", value: {} };
  }
  async #write(file, content) {
    await writeWhole(file, content).catch((error) => {
      throw asConfigError(error, file);
    });
  }
  async #load() {
    const stored = await readGenerated(this.#secretsFile).catch(() => ({}));
    const content = await readJsonc(this.file).catch((error) => error);
    const before = [this.revision, this.#unreadable?.text, this.#generated];
    this.#generated = { ...this.#generated, ...stored };
    this.#unreadable = content instanceof ConfigError ? content : void 0;
    if (!(content instanceof ConfigError)) this.#content = content ?? { source: "", value: {} };
    this.revision = hash3("sha256", this.#content?.source ?? "\0").slice(0, 16);
    if (!isDeepStrictEqual4(before, [this.revision, this.#unreadable?.text, this.#generated])) this.#apply();
  }
  #apply() {
    this.#settled = settle({ ...this.#layers, file: this.#content?.value, generated: this.#generated });
    const config = this.#content ? this.#settled.config : freeze({ ...this.#settled.config, enabled: false });
    const live = [...secretsOf(config, this.#layers.env), ...Object.values(this.#generated)];
    const unused = secretsOf(this.#below.config, {});
    this.#secrets = [.../* @__PURE__ */ new Set([...live, ...unused, ...this.#secrets.slice(0, MAX_SECRETS)])];
    this.#redactor = redactorOf(this.#secrets);
    if (isDeepStrictEqual4(config, this.current)) return;
    this.current = config;
    for (const listener of [...this.#listeners]) {
      try {
        listener();
      } catch (error) {
        console.error(`dsh-xiaozhi: ${this.redact(error instanceof Error ? String(error.stack) : String(error))}`);
      }
    }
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

// src/config/fixed.ts
function fixedConfig(keys, env = {}) {
  const { config, problems } = settle({ row: { homeDir: keys.homeDir }, file: keys, env });
  return {
    current: config,
    onChange: () => () => {
    },
    ...redactorOf(secretsOf(config, env)),
    problems: () => problems
  };
}

export {
  isRecord,
  tokenIdentity,
  parseAddress,
  writeWhole,
  GROUP_LABELS,
  GROUPS,
  MAX_DEVICES,
  MAX_SERVERS,
  FIELDS,
  DEVICE_FIELDS,
  SERVER_FIELDS,
  URL_IN_TEXT,
  MASK,
  URL_MASK,
  maskUrl,
  ON_SWITCH,
  settle,
  fixedConfig,
  parseJsonc,
  readJsonc,
  openSettings
};
