import {
  coerce
} from "./chunk-G4GK4JOV.js";
import {
  MAX_DEVICES,
  MAX_SERVERS,
  SERVER_FIELDS,
  parseAddress,
  parseJsonc,
  settle,
  tokenIdentity
} from "./chunk-F42VHOIU.js";
import {
  isRecord,
  mapValues,
  maskUrl,
  own
} from "./chunk-6OTCA6Q7.js";
import {
  PRODUCT,
  text,
  verbatim
} from "./chunk-D2JJKB4D.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/bridge/import.ts
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";

// src/messages/import.ts
var list = (items) => text(items.join("、"), items.join(", "));
var COZE = (key) => text(`${key}：不支持扣子（Coze）工作流。`, `${key}: Coze workflows are not supported.`);
var VOICE = (key) => text(`${key}：这里没有内置语音服务。`, `${key}: there is no built-in voice server.`);
var KEYS_LEFT_OUT = {
  customMCP: COZE,
  platforms: COZE,
  asr: VOICE,
  tts: VOICE,
  llm: VOICE,
  webUI: (key) => text(`${key}：设置页在 DSH 里。`, `${key}: the settings page is part of DSH's.`),
  toolCallLog: (key) => text(`${key}：调用记录在设置页的日志里。`, `${key}: calls are in the log on the settings page.`)
};
var importing = {
  noServers: text(
    '没有找到服务。它们应该写成 { "mcpServers": { "名字": { "command": … } } }。',
    'No servers were found. They are written as { "mcpServers": { "name": { "command": … } } }.'
  ),
  unknownKeys: (keys) => text(`${list(keys).zh}：这里没有对应的设置。`, `${list(keys).en}: there is no such setting here.`),
  mistakeAt: (where, mistake) => text(`${where}：${mistake.zh}`, `${where}: ${mistake.en}`),
  serverAdded: (name, type, disabled) => disabled ? text(`服务 ${name}（${type}，已停用）`, `Server ${name} (${type}, disabled)`) : text(`服务 ${name}（${type}）`, `Server ${name} (${type})`),
  variablesAdded: (name, variables) => text(`服务 ${name} 的环境变量：${list(variables).zh}`, `Variables for the server ${name}: ${list(variables).en}`),
  serverPresent: (name) => text(`服务 ${name}：已经有了。`, `Server ${name}: it is already there.`),
  serverNameTaken: (name) => text(
    `服务 ${name}：已有另一个同名的服务，保留现有的。改名后可以再导入。`,
    `Server ${name}: a different server has that name, and is kept. Rename one and import again.`
  ),
  serverIsThisPlugin: (name) => text(
    `服务 ${name}：它就是本插件，不能桥接自己。`,
    `Server ${name}: it is this plugin, which cannot bridge itself.`
  ),
  serverIsBuiltIn: (name) => text(
    `服务 ${name}：它是 Cherry Studio 内置的，只能在那里运行。`,
    `Server ${name}: it is built into Cherry Studio, and runs only there.`
  ),
  tooManyServers: (name, limit) => text(`服务 ${name}：最多 ${limit} 个服务。`, `Server ${name}: the limit is ${limit} servers.`),
  serverKeysUnused: (name, keys) => text(`服务 ${name} 的 ${list(keys).zh}：这里用不到。`, `${list(keys).en} of server ${name}: not used here.`),
  serverNeedsFolder: (name) => text(
    `服务 ${name} 的目录：它用了相对路径，而粘贴的配置不带目录。请给它填上工作目录（cwd）。`,
    `The folder of server ${name}: it uses a relative path, and pasted text has no folder. Set its working directory (cwd).`
  ),
  envFileUnread: (name, file) => text(
    `服务 ${name} 的 envFile：没有读到 ${file}。请把里面的变量写到这个服务的 env 里。`,
    `The envFile of server ${name}: ${file} was not read. Put its variables in the server's env.`
  ),
  dotenvPassedOn: (variables, servers) => text(
    `和 Python 桥接程序一样，.env 里的 ${list(variables).zh} 会交给服务 ${list(servers).zh}。`,
    `As with the Python bridge, these variables of .env go to ${list(servers).en}: ${list(variables).en}.`
  ),
  unfilledInFile: (where, placeholders, variables) => text(
    `${where}：${list(placeholders).zh} 没有值。请在 .env 或环境变量里设置 ${list(variables).zh}，然后再试一次。`,
    `${where}: there is no value for ${list(placeholders).en}. Set ${list(variables).en} in .env or the environment, and try again.`
  ),
  unfilledInPaste: (where, placeholders) => text(
    `${where}：${list(placeholders).zh} 没有值。请填上后再导入。`,
    `${where}: there is no value for ${list(placeholders).en}. Fill that in and import again.`
  ),
  deviceAdded: (label, servers) => servers ? text(`设备 ${label}（服务：${list(servers).zh}）`, `Device ${label} (servers: ${list(servers).en})`) : text(`设备 ${label}`, `Device ${label}`),
  deviceGains: (label, servers) => text(`设备 ${label} 的服务：${list(servers).zh}`, `Servers for the device ${label}: ${list(servers).en}`),
  devicePresent: (label) => text(`设备 ${label}：已经有了。`, `Device ${label}: it is already there.`),
  tooManyDevices: (label, limit) => text(`设备 ${label}：最多 ${limit} 台设备。`, `Device ${label}: the limit is ${limit} devices.`),
  reachesOthersToo: (servers, devices) => text(
    `${list(servers).zh} 只给一台设备的限制：现有的设备 ${list(devices).zh} 没有限定服务，也会得到它们。给这些设备设置 servers 即可。`,
    `The limit of ${list(servers).en} to one device: ${list(devices).en} had no list of servers, and so get them too. Set their servers to stop that.`
  ),
  deviceMisses: (label, servers) => text(
    `设备 ${label} 限定了工作区或服务，所以用不到 ${list(servers).zh}。需要的话，请加到这台设备的 servers 里。`,
    `The device ${label} is limited to some workspaces or servers, so it does not get ${list(servers).en}. To change that, add to its servers.`
  ),
  deviceOnlyReads: (label, servers) => text(
    `设备 ${label} 是只读的，只能用 ${list(servers).zh} 里标为只读的工具。`,
    `The device ${label} may only read, so from ${list(servers).en} it gets only the tools that are marked read-only.`
  ),
  keyKept: (key) => text(`${key}：已经设置过，保留现有的值。`, `${key}: you have set it already, and that value is kept.`),
  connectionKeyUnused: (key) => text(
    `connection.${key}：不需要，断线后总会自动重连。`,
    `connection.${key}: not needed; a lost link is always redialled.`
  ),
  connectionKeyNotNumber: (key) => text(`connection.${key}：必须是毫秒数。`, `connection.${key}: it must be a number of milliseconds.`),
  modelscopeKey: text("ModelScope 密钥", "The ModelScope key")
};

// src/bridge/import/devices.ts
var isGiven = (value) => value !== void 0 && value !== null && String(value).trim() !== "";
function readPoints(servers, { file, source, placeholders, report }) {
  const points = /* @__PURE__ */ new Map();
  const join = (where, url, members, shared) => {
    if (url === void 0) return false;
    const address = parseAddress(url);
    if (!address.ok) {
      report.reject(importing.mistakeAt(where, address.text));
      return false;
    }
    const identity = tokenIdentity(address.url);
    const point = points.get(identity) ?? { url: address.url, servers: [], shared };
    point.servers.push(...members.filter((member) => !point.servers.includes(member)));
    point.shared ||= shared;
    points.set(identity, point);
    return true;
  };
  if (source.endpoint) {
    join("--endpoint", source.endpoint, servers, true);
    return points;
  }
  const variable = (name) => source.env?.[name] ?? placeholders.dotenv[name] ?? placeholders.fill(name, source.dotenv?.[name]);
  const rest = servers.filter((server) => {
    const key = `mcpServers.${server.name}.endpoint`;
    const name = `MCP_ENDPOINT_${server.name.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "_")}`;
    if (isGiven(server.endpoint)) join(key, placeholders.fill(key, String(server.endpoint)), [server], false);
    else if (isGiven(source.env?.[name] ?? source.dotenv?.[name])) join(name, variable(name), [server], false);
    else return true;
    return false;
  });
  const inFile = [file.mcpEndpoint].flat().filter(isGiven).filter((url) => join("mcpEndpoint", placeholders.fill("mcpEndpoint", String(url)), rest, true));
  const needed = inFile.length === 0 && (rest.length > 0 || servers.length === 0);
  const fallback = needed ? variable("MCP_ENDPOINT") : void 0;
  if (isGiven(fallback)) join("MCP_ENDPOINT", fallback, rest, true);
  return points;
}
function reportReach(devices, fresh, ownPoint, { report }) {
  const forAll = fresh.filter((name) => !ownPoint.includes(name));
  const unlimited = [];
  for (const { id, name, servers, workspaces, access } of devices) {
    const allowed = servers ?? (workspaces && []);
    const missed = forAll.filter((server) => allowed && !allowed.includes(server));
    const got = fresh.filter((server) => !allowed || allowed.includes(server));
    if (missed.length > 0) report.note(importing.deviceMisses(name || id, missed));
    if (got.length > 0 && access === "read") report.note(importing.deviceOnlyReads(name || id, got));
    if (!allowed) unlimited.push(name || id);
  }
  const meantForOne = fresh.filter((name) => ownPoint.includes(name));
  if (meantForOne.length > 0 && unlimited.length > 0) report.skip(importing.reachesOthersToo(meantForOne, unlimited));
}
function planDevices({ servers, fresh, current, written }, reading) {
  const { report } = reading;
  const existing = [...written.endpoints];
  const added = [];
  const identities = current.endpoints.map(({ url }) => tokenIdentity(url));
  const points = readPoints(servers, reading);
  for (const [identity, point] of points) {
    const names = point.servers.map(({ name }) => name);
    const index = identities.indexOf(identity);
    const old = existing[index];
    const label = old?.name || old?.id || maskUrl(point.url);
    const gained = names.filter((name) => fresh.includes(name) && old?.servers && !old.servers.includes(name));
    if (old && gained.length > 0) {
      existing[index] = { ...old, servers: [...old.servers ?? [], ...gained] };
      report.add(importing.deviceGains(label, gained));
    } else if (old) report.skip(importing.devicePresent(label));
    else if (existing.length + added.length >= MAX_DEVICES) report.skip(importing.tooManyDevices(label, MAX_DEVICES));
    else {
      const only = point.shared && names.length === servers.length ? void 0 : names;
      const disabled = !point.shared && point.servers.every(({ server }) => server.disabled);
      added.push({
        url: point.url,
        disabled,
        ...only && { servers: only },
        ...!point.shared && { name: names.join(", ") }
      });
      report.add(importing.deviceAdded(label, only));
    }
  }
  const ownPoint = [...points.values()].flatMap((point) => point.shared ? [] : point.servers.map(({ name }) => name));
  reportReach(existing, fresh, ownPoint, reading);
  const changed = added.length > 0 || existing.some((device, index) => device !== written.endpoints[index]);
  return changed ? [...existing, ...added] : void 0;
}

// src/bridge/import/layouts.ts
import { win32 } from "node:path";
import { isDeepStrictEqual } from "node:util";

// src/bridge/import/dialects.ts
import { basename, resolve } from "node:path";
var ADDRESS_KEYS = ["httpUrl", "url", "serverUrl", "baseUrl"];
var TYPE_KEYS = ["type", "transport", "transportType"];
var ON_KEYS = ["enabled", "enable", "isActive"];
var DENY_KEYS = ["disabledTools", "excludeTools"];
var LABEL_KEYS = [
  ...["name", "description", "des", "link", "gallery", "version", "provider", "providerUrl", "logoUrl", "tags"],
  ...["installSource", "installedAt", "isTrusted", "trustedAt"]
];
var TRANSLATED = [
  ...ADDRESS_KEYS,
  ...TYPE_KEYS,
  ...ON_KEYS,
  ...DENY_KEYS,
  ...LABEL_KEYS,
  "includeTools",
  "registryUrl",
  "API_ACCESS_TOKEN"
];
var PROGRAM_KEYS = ["command", "args", "cwd"];
var GEMINI_VARIABLE = /\$([A-Za-z_]\w*)/g;
var PLAIN_VARIABLE = /(?<=^|^(?:Bearer|Basic|[Tt]oken) |^\S+=)\$([A-Z][A-Z\d_]{2,})(?=$|&)/g;
var WINDOWS_VARIABLE = /^%([A-Za-z_]\w+)%$/;
var fieldsIn = (value) => isRecord(value) ? value : {};
var itemsIn = (...lists) => lists.flatMap((list2) => list2 ?? []);
var isServer = (value) => isRecord(value) && ["command", ...ADDRESS_KEYS].some((key) => typeof value[key] === "string");
var isOff = (flag) => flag !== void 0 && flag !== null && coerce({ type: "boolean" }, flag) !== true;
var isUnder = ({ name = "" }, folder) => name.split(/[/\\]/).some((part) => folder.test(part));
function isPythonBridgeFile(source) {
  const { name, env, dotenv } = source;
  if (!name) return false;
  const chosen = env?.MCP_CONFIG ?? dotenv?.MCP_CONFIG;
  if (chosen && resolve(chosen) === resolve(name)) return true;
  return basename(name) === "mcp_config.json" && !isUnder(source, /^\.(codeium|windsurf|gemini)$/);
}
function isSwitchedOff(name, raw, file, { switchedOff }) {
  const { excluded, allowed = file.allowMCPServers } = fieldsIn(file.mcp);
  return ON_KEYS.some((key) => isOff(raw[key])) || itemsIn(excluded, file.excludeMCPServers, file.disabledMcpServers, switchedOff).includes(name) || Array.isArray(allowed) && !allowed.includes(name) || // To Gemini an empty list means no tools, where our empty `allow` means all.
  Array.isArray(raw.includeTools) && raw.includeTools.length === 0;
}
function toolsOf(name, raw, { mcpServerConfig }) {
  if (raw.tools !== void 0 && !isRecord(raw.tools)) return raw.tools;
  const switches = Object.entries(fieldsIn(fieldsIn(own(fieldsIn(mcpServerConfig), name)).tools));
  const off = switches.filter(([, tool]) => ON_KEYS.some((key) => isOff(fieldsIn(tool)[key]))).map(([tool]) => tool);
  const { allow = raw.includeTools, deny = [], ...rest } = fieldsIn(raw.tools);
  const denied = Array.isArray(deny) ? [...new Set(itemsIn(deny, off, ...DENY_KEYS.map((key) => raw[key])))] : deny;
  return { ...rest, allow, deny: denied };
}
function envOf({ env, command, registryUrl }) {
  if (!registryUrl) return env;
  const variable = /\buvx?(\.exe)?$/.test(String(command)) ? "UV_DEFAULT_INDEX" : "NPM_CONFIG_REGISTRY";
  return { [variable]: registryUrl, ...fieldsIn(env) };
}
function withBraces(value, variable) {
  if (Array.isArray(value)) return value.map((item) => withBraces(item, variable));
  if (isRecord(value)) return mapValues(value, (item) => withBraces(item, variable));
  const braced = (_, name) => `\${${name}}`;
  return typeof value === "string" ? value.replace(variable, braced).replace(WINDOWS_VARIABLE, braced) : value;
}
function translateServer(name, raw, file, source) {
  const first = (keys) => keys.map((key) => raw[key]).find(Boolean);
  const [url, type] = [first(ADDRESS_KEYS), first(TYPE_KEYS)];
  const isRemote = url && (!raw.command || type && type !== "stdio");
  const assumed = raw.httpUrl ? "http" : source.name?.endsWith("mcp_server_settings.json") ? "sse" : void 0;
  const isDropped = (key) => TRANSLATED.includes(key) || isRemote && PROGRAM_KEYS.includes(key);
  const server = {
    ...mapValues(raw, (value, key) => isDropped(key) ? void 0 : value),
    ...isRemote ? { url, type: type ?? assumed } : { type, env: envOf(raw) },
    tools: toolsOf(name, raw, file),
    ...isSwitchedOff(name, raw, file, source) && { disabled: true },
    ...Boolean(raw.API_ACCESS_TOKEN) && {
      headers: { ...fieldsIn(raw.headers), Authorization: `Bearer ${raw.API_ACCESS_TOKEN}` }
    }
  };
  return withBraces(server, isUnder(source, /^\.gemini$/) ? GEMINI_VARIABLE : PLAIN_VARIABLE);
}

// src/bridge/import/layouts.ts
var VS_CODE_SECTIONS = [
  (file) => file,
  (file) => file.mcp,
  (file) => ({ servers: file["mcp.servers"], inputs: file["mcp.inputs"] }),
  (file) => fieldsIn(file.settings).mcp,
  (file) => fieldsIn(fieldsIn(file.customizations).vscode).mcp
];
var SERVER_LIST_KEYS = [
  "mcpServers",
  "servers",
  "mcp",
  "mcp.servers",
  "mcp.inputs",
  "settings",
  "customizations",
  "projects",
  "inputs",
  "mcpServerConfig",
  "excludeMCPServers",
  "allowMCPServers",
  "disabledMcpServers"
];
var sectionsOf = (file) => VS_CODE_SECTIONS.map((section) => fieldsIn(section(file)));
function inputsIn(file) {
  return itemsIn(...sectionsOf(file).map(({ inputs }) => inputs)).filter(isRecord);
}
function withOwnNames(servers) {
  const named = /* @__PURE__ */ new Map();
  for (const [key, server] of Object.entries(servers)) {
    const { name, isActive } = fieldsIn(server);
    const free = typeof name === "string" && name.trim() && !named.has(name) && !Object.hasOwn(servers, name);
    named.set(free && isActive !== void 0 ? name : key, server);
  }
  return Object.fromEntries(named);
}
function withProjectServers(global, projects) {
  const servers = new Map(Object.entries(global));
  for (const [folder, project] of Object.entries(projects)) {
    const { mcpServers, disabledMcpServers } = fieldsIn(project);
    for (const [name, raw] of Object.entries(fieldsIn(mcpServers))) {
      const server = {
        ...fieldsIn(raw).command !== void 0 && { cwd: folder },
        ...fieldsIn(raw),
        ...itemsIn(disabledMcpServers).includes(name) && { disabled: true }
      };
      const choices = [name, `${name}-${win32.basename(folder)}`];
      const free = choices.find((choice) => !servers.has(choice) || isDeepStrictEqual(servers.get(choice), server));
      servers.set(free ?? `${name}-${folder}`, server);
    }
  }
  return Object.fromEntries(servers);
}
function hasNoWrapper({ mcpEndpoint: _, ...rest }) {
  return Object.keys(rest).length > 0 && Object.values(rest).every(isServer);
}
function serversIn(file) {
  if (hasNoWrapper(file)) return withOwnNames(mapValues(file, (value) => isServer(value) ? value : void 0));
  const lists = [...sectionsOf(file).map(({ servers: servers2 }) => servers2), file.mcpServers];
  const servers = Object.fromEntries(lists.flatMap((list2) => Object.entries(fieldsIn(list2))));
  return withProjectServers(withOwnNames(servers), fieldsIn(file.projects));
}

// src/bridge/import/parse.ts
import JSON5 from "json5";
var STRING_OR_COMMENT = /"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\[\s\S])*'|\/\/.*|\/\*[\s\S]*?\*\//g;
var LONE_BACKSLASH = /(?<!\\)(?:\\\\)*\\[^"'\\/bfnrtu\r\n]/;
var ESCAPE_IN_PATH = /^.(?:(?:[C-Hc-h]:|\.\.?)(\\[bfnrt][\w.-]+)+|[\w-]+(\\[bfnrt][\w-]+)+\.[a-z]{2,4}).$/;
function refuseStrings(spoilt, text2, file) {
  for (const { 0: token, index } of text2.matchAll(STRING_OR_COMMENT)) {
    if (token[0] === "/" || !spoilt.test(token)) continue;
    throw new Failure("importLoneBackslash", { file, line: text2.slice(0, index).split("\n").length });
  }
}
function isJson5(text2) {
  return /'|[\p{L}\w$]\s*:/u.test(text2.replace(STRING_OR_COMMENT, (token) => token[0] === "'" ? "'" : '""'));
}
function parseJson5(text2, file) {
  refuseStrings(LONE_BACKSLASH, text2, file);
  let line = 1;
  try {
    const value = JSON5.parse(text2);
    if (isRecord(value)) return value;
  } catch (error) {
    line = error.lineNumber;
  }
  throw new Failure("importNotJson5", { file, line });
}
function parseConfig(source, file = "JSON") {
  const bare = source.replace(/^[ \t]*```\w*[ \t]*$/gm, "");
  const text2 = /^(\s|\/\/.*\r?\n)*(["']|\w+\s*:)/.test(bare) ? `{${bare}
}` : bare;
  refuseStrings(ESCAPE_IN_PATH, text2, file);
  return file.endsWith(".json5") || isJson5(text2) ? parseJson5(text2, file) : parseJsonc(text2, file);
}

// src/bridge/import/placeholders.ts
import { homedir } from "node:os";
import { basename as basename2, sep } from "node:path";
import { expand } from "dotenv-expand";
var LITERAL = /\$(?!\{(?!\d*[}:]))|\\/g;
var WITHOUT_FALLBACK = /\$\{(?!\w+:[-+][^{}]*(?:\}|\$\{))((?:[^{}]|\{[^{}]*\})+)\}/g;
var hide = (text2) => text2.replaceAll("$", "").replaceAll("\\", "");
var reveal = (text2) => text2.replaceAll("", "$").replaceAll("", "\\");
var markMissing = (index) => `${index}`;
function variableFor(inner) {
  const name = inner.replace(/^env:/, "");
  return /^\w+$/.test(name) ? name : name.toUpperCase().replace(/[^\p{L}\p{N}]+/gu, "_");
}
function variablesIn(text2) {
  return text2.match(/(?<=\$\{(?:env:)?)(?!env:)\w+/g) ?? [];
}
function editorVariables(baseDir) {
  if (!baseDir) return { pathSeparator: sep };
  const folder = { workspaceFolder: baseDir, workspaceRoot: baseDir, cwd: baseDir, CLAUDE_PROJECT_DIR: baseDir };
  return { ...folder, workspaceFolderBasename: basename2(baseDir), userHome: homedir(), pathSeparator: sep };
}
var Placeholders = class {
  /** The `.env`, filled. An entry that cannot be is left out. */
  dotenv = {};
  missing = /* @__PURE__ */ new Map();
  /** Every variable that has a value, in the form that dotenv-expand is given. */
  #hidden;
  /** For an entry of the `.env` that cannot be filled, the placeholders in it that have no value. */
  #causes = /* @__PURE__ */ new Map();
  #descriptions = /* @__PURE__ */ new Map();
  #isFile;
  #report;
  constructor(source, inputs, report) {
    this.#isFile = source.name !== void 0;
    this.#report = report;
    const defaults = {};
    for (const input of inputs) {
      const name = variableFor(`input:${input.id}`);
      if (typeof input.default === "string") defaults[name] = input.default;
      if (typeof input.description === "string") this.#descriptions.set(name, input.description);
    }
    const given = mapValues({ ...source.env, ...source.values }, (value) => value);
    this.#hidden = mapValues({ ...defaults, ...editorVariables(source.baseDir), ...given }, hide);
    const unread = new Map(Object.entries(source.dotenv ?? {}));
    const read = (name) => {
      const raw = unread.get(name);
      if (raw === void 0) return;
      unread.delete(name);
      for (const used of variablesIn(raw)) read(used);
      const lacking = [];
      const value = this.#expand(raw, this.#hidden, lacking);
      if (lacking.length > 0) this.#causes.set(name, lacking);
      else {
        this.dotenv[name] = value;
        if (!Object.hasOwn(given, name)) this.#hidden[name] = hide(value);
      }
    };
    for (const name of unread.keys()) read(name);
  }
  /**
   * `value` with every string and key in it filled, from `first` before all other variables. If one cannot be, it is
   * reported under `where` and nothing comes back.
   */
  fill(where, value, first = {}) {
    const lacking = [];
    const variables = { ...this.#hidden, ...mapValues(first, hide) };
    const visit = (part) => {
      if (typeof part === "string") return this.#expand(part, variables, lacking);
      if (Array.isArray(part)) return part.map(visit);
      return isRecord(part) ? Object.fromEntries(Object.entries(part).map((entry) => entry.map(visit))) : part;
    };
    const filled = visit(value);
    if (lacking.length === 0) return filled;
    for (const missing of lacking) this.missing.set(missing.name, missing);
    const placeholders = [...new Set(lacking.map(({ placeholder }) => placeholder))];
    const names = [...new Set(lacking.map(({ name }) => name))];
    this.#report.reject(
      this.#isFile ? importing.unfilledInFile(where, placeholders, names) : importing.unfilledInPaste(where, placeholders)
    );
    return void 0;
  }
  #expand(text2, variables, lacking) {
    if (!text2.includes("${")) return text2;
    const unknown = [];
    const template = text2.replace(LITERAL, hide).replace(/\$\{env:/g, "${").replace(WITHOUT_FALLBACK, (placeholder, inner) => {
      const name = inner === "/" ? "pathSeparator" : variableFor(inner);
      const spelled = process.platform === "win32" && !Object.hasOwn(variables, name) ? name.toUpperCase() : name;
      if (own(variables, spelled) !== void 0) return `\${${spelled}}`;
      const missing = { name, placeholder: reveal(placeholder), description: this.#descriptions.get(name) };
      return markMissing(unknown.push(this.#causes.get(name) ?? [missing]));
    });
    const result = expand({ parsed: { "": template }, processEnv: { ...variables } }).parsed?.[""] ?? "";
    lacking.push(...unknown.filter((_, index) => result.includes(markMissing(index + 1))).flat());
    return reveal(result);
  }
};

// src/bridge/import/servers.ts
import { homedir as homedir2 } from "node:os";
import { isAbsolute, resolve as resolve2 } from "node:path";
var KNOWN = new Set(SERVER_FIELDS.map(({ key }) => key));
var BRIDGE_VARIABLE = /^(MCP_ENDPOINT|MCP_CONFIG$|XIAOZHI_CONFIG_DIR$|DSH_XIAOZHI_)/i;
var MAX_TIMEOUT_S = 999;
var isRelative = (word) => !isAbsolute(word) && /^\.\.?[/\\]|^[^-@~:][^:]*\.(py|[cm]?js|ts)$/.test(word);
var fromHome = (path) => path.replace(/^~(?=$|[/\\])/, () => homedir2());
function sharedVariables(servers, { file, source, placeholders }) {
  if (!isPythonBridgeFile(source)) return {};
  const addresses = [file.mcpEndpoint, ...Object.values(servers).map((server) => fieldsIn(server).endpoint)];
  const inAddresses = variablesIn(addresses.join());
  const isShared = (name) => /^\w+$/.test(name) && !BRIDGE_VARIABLE.test(name) && !inAddresses.includes(name);
  return mapValues(
    source.dotenv ?? {},
    (_, name) => isShared(name) ? placeholders.fill(`.env ${name}`, `\${${name}}`) : void 0
  );
}
function envFileVariables(name, envFile, { source, placeholders, report }) {
  const path = typeof envFile === "string" ? placeholders.fill(`mcpServers.${name}.envFile`, envFile) : void 0;
  if (!path) return {};
  const variables = source.readEnvFile?.(resolve2(source.baseDir ?? "", path));
  if (!variables) report.reject(importing.envFileUnread(name, path));
  return mapValues(variables ?? {}, (value, key) => placeholders.fill(`${path} ${key}`, value));
}
function fillServer(name, given, placeholders) {
  const where = `mcpServers.${name}`;
  const { env, ...rest } = given;
  const filledEnv = {};
  for (const [key, value] of Object.entries(fieldsIn(env))) {
    Object.assign(filledEnv, placeholders.fill(`${where}.env.${key}`, { [key]: value }));
  }
  const own2 = mapValues(filledEnv, (value) => value === null ? void 0 : String(value));
  const filled = placeholders.fill(where, rest, own2);
  return filled && { ...filled, env: isRecord(env) ? filledEnv : env };
}
function unusedKeys(given) {
  return Object.keys(given).filter((key) => {
    if (key !== "timeout" && key !== "sse_read_timeout") return !KNOWN.has(key);
    return Boolean(given.command) || key === "timeout" && Number(given.timeout) > MAX_TIMEOUT_S;
  });
}
function readServer(name, raw, shared, reading) {
  const { file, source, placeholders, report } = reading;
  const { endpoint, envFile, ...given } = isRecord(raw) ? translateServer(name, raw, file, source) : {};
  if (given.type === "inMemory") {
    report.skip(importing.serverIsBuiltIn(name));
    return void 0;
  }
  const unused = unusedKeys(given);
  const usable = mapValues(given, (value, key) => unused.includes(key) ? void 0 : value);
  const filled = fillServer(name, usable, placeholders);
  if (!filled) return void 0;
  const { written, mistakes } = settle({ file: { mcpServers: { [name]: filled } } });
  let [server] = Object.values(written.mcpServers);
  if (mistakes[0]) report.reject(mistakes[0].text);
  if (mistakes[0] || !server) return void 0;
  if (source.only) server = { ...server, disabled: false };
  if (server.type === "stdio") {
    const cwd = source.baseDir ? resolve2(source.baseDir, fromHome(server.cwd ?? "")) : fromHome(server.cwd ?? "");
    const env = { ...shared, ...envFileVariables(name, envFile, reading), ...server.env };
    server = { ...server, command: fromHome(server.command), env, ...cwd && { cwd } };
    if (!server.cwd && [server.command, ...server.args].some(isRelative)) report.skip(importing.serverNeedsFolder(name));
  }
  if (unused.length > 0) report.skip(importing.serverKeysUnused(name, unused));
  return { name, server, endpoint };
}

// src/bridge/import.ts
var READ = /^(\$.*|\/\/.*|_.*|des|link|mcpEndpoint|modelscope|connection)$/;
var TIMES = /* @__PURE__ */ new Map([
  ["heartbeatInterval", "heartbeatMs"],
  ["reconnectInterval", "reconnectMinMs"]
]);
function planKeys({ file, placeholders, report }, current) {
  const patch = {};
  const defaults = settle({}).config;
  for (const [key, value] of Object.entries(isRecord(file.connection) ? file.connection : {})) {
    const ours = TIMES.get(key);
    const wanted = ours && settle({ file: { [ours]: placeholders.fill(`connection.${key}`, value) } });
    if (!ours || !wanted) report.skip(importing.connectionKeyUnused(key));
    else if (wanted.mistakes.length > 0) report.reject(importing.connectionKeyNotNumber(key));
    else if (wanted.config[ours] !== current[ours]) {
      if (current[ours] !== defaults[ours]) report.skip(importing.keyKept(ours));
      else patch[ours] = wanted.config[ours];
    }
  }
  for (const [key, value] of Object.entries(patch)) report.add(verbatim(`${key} = ${value}`));
  const inFile = isRecord(file.modelscope) && placeholders.fill("modelscope.apiKey", file.modelscope.apiKey);
  const keys = [inFile, placeholders.dotenv.MODELSCOPE_API_TOKEN];
  const apiKey = keys.map((key) => typeof key === "string" ? key.trim() : "").find((key) => /^[\w.+/=-]+$/.test(key));
  if (apiKey && !current.modelscope.apiKey) {
    patch.modelscope = { apiKey };
    report.add(importing.modelscopeKey);
  } else if (apiKey && apiKey !== current.modelscope.apiKey) report.skip(importing.keyKept("modelscope.apiKey"));
  return patch;
}
function isThisPlugin(server, { serverToken }) {
  if (server.type !== "stdio") return serverToken !== "" && JSON.stringify(server).includes(serverToken);
  const words = [server.command, ...server.args];
  return words.some((word, index) => word.includes(PRODUCT.name) && words[index + 1] === "stdio");
}
function planServers(found, current, written, report) {
  const entries = /* @__PURE__ */ new Map();
  const fresh = [];
  const kept = found.filter(({ name, server }) => {
    const old = own(current.mcpServers, name);
    const same = isDeepStrictEqual2([old?.command, old?.args, old?.url], [server.command, server.args, server.url]);
    if (old && same) {
      const absent = Object.entries(server.env).filter(([key]) => !Object.hasOwn(old.env, key));
      const entry = written.mcpServers[name];
      if (absent.length === 0) report.skip(importing.serverPresent(name));
      else {
        entries.set(name, { ...entry, env: { ...entry?.env, ...Object.fromEntries(absent) } });
        report.add(
          importing.variablesAdded(
            name,
            absent.map(([key]) => key)
          )
        );
      }
    } else if (old) report.skip(importing.serverNameTaken(name));
    else if (Object.keys(current.mcpServers).length + fresh.length >= MAX_SERVERS) {
      report.skip(importing.tooManyServers(name, MAX_SERVERS));
    } else {
      entries.set(name, server);
      fresh.push(name);
      report.add(importing.serverAdded(name, server.type, server.disabled));
    }
    return same || entries.has(name);
  });
  return { kept, fresh, entries };
}
function reportOtherKeys({ file, report }) {
  const keys = Object.keys(file).filter((key) => !READ.test(key) && !SERVER_LIST_KEYS.includes(key));
  const unknown = [];
  for (const key of keys) {
    const why = own(KEYS_LEFT_OUT, key);
    if (why) report.skip(why(key));
    else unknown.push(key);
  }
  if (unknown.length > 0) report.skip(importing.unknownKeys(unknown));
}
function planImport(source, current, written = current) {
  const added = [];
  const notes = [];
  const skipped = [];
  const report = {
    add: (line) => added.push(line),
    note: (line) => notes.push(line),
    skip: (line) => skipped.push(line),
    reject: (line) => skipped.push({ ...line, mistake: true })
  };
  const file = typeof source.content === "string" ? parseConfig(source.content, source.name) : source.content;
  const placeholders = new Placeholders(source, inputsIn(file), report);
  const reading = { file, source, placeholders, report };
  const all = serversIn(file);
  const isMisshapen = Boolean(file.mcpServers) && !isRecord(file.mcpServers);
  if (isMisshapen || Object.keys(all).length === 0 && !file.mcpEndpoint) report.reject(importing.noServers);
  const shared = sharedVariables(all, reading);
  const found = Object.entries(all).filter(([name]) => source.only === void 0 || name === source.only).flatMap(([name, raw]) => readServer(name, raw, shared, reading) ?? []).filter(({ name, server }) => {
    if (source.standalone || !isThisPlugin(server, current)) return true;
    report.skip(importing.serverIsThisPlugin(name));
    return false;
  });
  const { kept, fresh, entries } = planServers(found, current, written, report);
  const programs = kept.filter(({ name, server }) => entries.has(name) && server.type === "stdio").map(({ name }) => name);
  if (programs.length > 0 && Object.keys(shared).length > 0)
    report.note(importing.dotenvPassedOn(Object.keys(shared), programs));
  const endpoints = planDevices({ servers: kept, fresh, current, written }, reading);
  const patch = {
    ...entries.size > 0 && { mcpServers: { ...written.mcpServers, ...Object.fromEntries(entries) } },
    ...endpoints && { endpoints },
    ...planKeys(reading, current)
  };
  if (!hasNoWrapper(file)) reportOtherKeys(reading);
  const { missing, dotenv } = placeholders;
  return { patch, added, skipped, notes, missing: [...missing.values()], names: Object.keys(all), dotenv };
}

export {
  isJson5,
  parseConfig,
  planImport
};
