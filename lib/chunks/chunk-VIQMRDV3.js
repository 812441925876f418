import {
  coerce
} from "./chunk-RF42SO2H.js";
import {
  MAX_DEVICES,
  MAX_SERVERS,
  ON_SWITCH,
  SERVER_FIELDS,
  isRecord,
  maskUrl,
  parseAddress,
  parseJsonc,
  settle,
  tokenIdentity
} from "./chunk-INF4H6BO.js";

// src/bridge/import.ts
import { isDeepStrictEqual } from "node:util";

// src/bridge/import-devices.ts
var isGiven = (value) => value !== void 0 && value !== null && String(value).trim() !== "";
function pointsOf({ listed, servers, env }, report) {
  const points = /* @__PURE__ */ new Map();
  const join = (where, given, members, shared) => {
    const address = parseAddress(String(given));
    if (!address.ok) {
      report.reject(`${where}：${address.text.zh}`, `${where}: ${address.text.en}`);
      return false;
    }
    const identity = tokenIdentity(address.url);
    const point = points.get(identity) ?? { url: address.url, servers: [], shared };
    point.servers.push(...members.filter((member) => !point.servers.includes(member)));
    point.shared ||= shared;
    points.set(identity, point);
    return true;
  };
  const rest = servers.filter((server) => {
    const variable = `MCP_ENDPOINT_${server.name.toUpperCase().replace(/[^\p{L}\p{N}]/gu, "_")}`;
    if (isGiven(server.endpoint)) join(`mcpServers.${server.name}.endpoint`, server.endpoint, [server], false);
    else if (isGiven(env[variable])) join(variable, env[variable], [server], false);
    else return true;
    return false;
  });
  const inFile = [listed].flat().filter(isGiven).filter((url) => join("mcpEndpoint", url, rest, true));
  const needed = inFile.length === 0 && (rest.length > 0 || servers.length === 0);
  if (needed && isGiven(env.MCP_ENDPOINT)) join("MCP_ENDPOINT", env.MCP_ENDPOINT, rest, true);
  return points;
}
function planDevices(source, report) {
  const { servers, isNew, current, written } = source;
  const devices = [...written.endpoints];
  const identities = current.endpoints.map(({ url }) => tokenIdentity(url));
  const points = pointsOf(source, report);
  let changed = false;
  for (const [identity, point] of points) {
    const names = point.servers.map(({ name }) => name);
    const index = identities.indexOf(identity);
    const old = written.endpoints[index];
    const label = old?.name || old?.id || maskUrl(point.url);
    const gained = names.filter((name) => isNew(name) && old?.servers && !old.servers.includes(name));
    if (old && gained.length > 0) {
      devices[index] = { ...old, servers: [...old.servers ?? [], ...gained] };
      report.add(`设备 ${label} 的服务：${gained.join("、")}`, `Servers for the device ${label}: ${gained.join(", ")}`);
      changed = true;
    } else if (old) report.skip(`设备 ${label}：已经有了。`, `Device ${label}: it is already there.`);
    else if (devices.length >= MAX_DEVICES) {
      report.skip(
        `设备 ${label}：最多 ${MAX_DEVICES} 台设备。`,
        `Device ${label}: the limit is ${MAX_DEVICES} devices.`
      );
    } else {
      const all = point.shared && names.length === servers.length;
      const disabled = !point.shared && point.servers.every(({ server }) => server.disabled);
      devices.push({
        url: point.url,
        disabled,
        ...!all && { servers: names },
        ...!point.shared && { name: names.join(", ") }
      });
      const only = all ? { zh: "", en: "" } : { zh: `（服务：${names.join("、")}）`, en: ` (servers: ${names.join(", ")})` };
      report.add(`设备 ${label}${only.zh}`, `Device ${label}${only.en}`);
      changed = true;
    }
  }
  const own = [...points.values()].flatMap((point) => point.shared ? [] : point.servers.map(({ name }) => name));
  const open = written.endpoints.filter(({ servers: servers2, workspaces }) => !servers2 && !workspaces);
  if (own.some(isNew) && open.length > 0) {
    const [names, labels] = [own.filter(isNew).join(", "), open.map(({ name, id }) => name || id).join(", ")];
    report.skip(
      `${names} 只给一台设备的限制：现有的设备 ${labels} 没有限定服务，也会得到它们。给这些设备设置 servers 即可。`,
      `The limit of ${names} to one device: ${labels} had no list of servers, and so get them too. Set their servers to stop that.`
    );
  }
  return changed ? devices : void 0;
}

// src/bridge/import-servers.ts
import { isAbsolute, resolve } from "node:path";
var KNOWN = /* @__PURE__ */ new Set([
  ...SERVER_FIELDS.map(({ key }) => key),
  "transportType",
  "endpoint",
  "name",
  "description"
]);
var BRIDGE_VARIABLE = /^(MCP_ENDPOINT|MCP_CONFIG$|XIAOZHI_CONFIG_DIR$|DSH_XIAOZHI_)/i;
var isServer = (value) => isRecord(value) && ("command" in value || "url" in value);
var isOff = (flag) => flag !== void 0 && flag !== null && coerce({ type: "boolean" }, flag) !== true;
var isRelative = (word) => !isAbsolute(word) && /^\.\.?[/\\]|^[^-@~:][^:]*\.(py|[cm]?js|ts)$/.test(word);
function serversIn(fields, report) {
  const values = Object.values(fields);
  const servers = fields.mcpServers ?? fields.servers ?? (values.length > 0 && values.every(isServer) && fields);
  if (isRecord(servers)) return servers;
  if (servers || !fields.mcpEndpoint) {
    report.reject(
      '没有找到服务。它们应该写成 { "mcpServers": { "名字": { "command": … } } }。',
      'No servers were found. They are written as { "mcpServers": { "name": { "command": … } } }.'
    );
  }
  return {};
}
function switchedOff({ mcpServerConfig }, name) {
  const entry = isRecord(mcpServerConfig) ? mcpServerConfig[name] : void 0;
  const tools = Object.entries(isRecord(entry) && isRecord(entry.tools) ? entry.tools : {});
  return tools.filter(([, tool]) => isRecord(tool) && isOff(tool.enable ?? tool.enabled)).map(([tool]) => tool);
}
function readServers(found, fields, source, report) {
  const dotenv = "mcpEndpoint" in fields ? [] : Object.entries(source.dotenv ?? {});
  const shared = Object.fromEntries(dotenv.filter(([name]) => /^\w+$/.test(name) && !BRIDGE_VARIABLE.test(name)));
  return Object.entries(found).flatMap(([name, raw]) => {
    const ours = isRecord(raw) ? Object.fromEntries(Object.entries(raw).filter(([key]) => !ON_SWITCH.test(key))) : raw;
    const { written, mistakes } = settle({ file: { mcpServers: { [name]: ours } } });
    const [read] = Object.values(written.mcpServers);
    if (mistakes[0] || !read || !isRecord(raw)) {
      const { zh = "", en = "" } = mistakes[0]?.text ?? {};
      report.reject(`服务 ${name}：${zh}`, `Server ${name}: ${en}`);
      return [];
    }
    const deny = [.../* @__PURE__ */ new Set([...read.tools.deny, ...switchedOff(fields, name)])];
    const disabled = read.disabled || isOff(raw.enabled) || isOff(raw.isActive);
    let server = { ...read, disabled, tools: { ...read.tools, deny } };
    const unused = Object.keys(raw).filter((key) => !KNOWN.has(key) && !ON_SWITCH.test(key));
    if (server.type === "stdio") {
      const { timeout, sse_read_timeout, ...rest } = server;
      unused.push(...timeout ? ["timeout"] : [], ...sse_read_timeout ? ["sse_read_timeout"] : []);
      const cwd = source.baseDir && resolve(source.baseDir, rest.cwd ?? "");
      server = { ...rest, env: { ...shared, ...rest.env }, ...cwd && { cwd } };
      if (!server.cwd && [server.command, ...server.args].some(isRelative)) {
        report.skip(
          `服务 ${name} 的目录：它用了相对路径，而粘贴的配置不带目录。请给它填上工作目录（cwd）。`,
          `The folder of server ${name}: it uses a relative path, and pasted text has no folder. Set its working directory (cwd).`
        );
      }
    }
    if (unused.length > 0) {
      const keys = unused.join(", ");
      report.skip(`服务 ${name} 的 ${keys}：这里用不到。`, `${keys} of server ${name}: not used here.`);
    }
    return [{ name, server, endpoint: raw.endpoint }];
  });
}

// src/bridge/import.ts
var READ = /^(\$.*|\/\/.*|_.*|mcpServers|servers|mcpEndpoint|mcpServerConfig|modelscope|connection)$/;
var COZE = { zh: "不支持扣子（Coze）工作流", en: "Coze workflows are not supported" };
var VOICE = { zh: "这里没有内置语音服务", en: "there is no built-in voice server" };
var WHY_NOT = /* @__PURE__ */ new Map([
  ["customMCP", COZE],
  ["platforms", COZE],
  ["asr", VOICE],
  ["tts", VOICE],
  ["llm", VOICE],
  ["webUI", { zh: "设置页在 DSH 里", en: "the settings page is part of DSH's" }],
  ["toolCallLog", { zh: "调用记录在设置页的日志里", en: "calls are in the log on the settings page" }]
]);
var TIMES = /* @__PURE__ */ new Map([
  ["heartbeatInterval", "heartbeatMs"],
  ["reconnectInterval", "reconnectMinMs"]
]);
function fieldsOf({ content, name = "JSON" }) {
  if (typeof content !== "string") return content;
  const text = content.replace(/^[ \t]*```\w*[ \t]*$/gm, "");
  return parseJsonc(text.trimStart().startsWith('"') ? `{${text}
}` : text, name);
}
function planKeys(fields, dotenv, current, report) {
  const patch = {};
  const defaults = settle({}).config;
  const taken = (key) => report.skip(`${key}：已经设置过，保留现有的值。`, `${key}: you have set it already, and that value is kept.`);
  for (const [key, value] of Object.entries(isRecord(fields.connection) ? fields.connection : {})) {
    const ours = TIMES.get(key);
    const wanted = ours && settle({ file: { [ours]: value } });
    if (!ours || !wanted) {
      report.skip(
        `connection.${key}：不需要，断线后总会自动重连。`,
        `connection.${key}: not needed; a lost link is always redialled.`
      );
    } else if (wanted.problems.length > 0) {
      report.reject(`connection.${key}：必须是毫秒数。`, `connection.${key}: it must be a number of milliseconds.`);
    } else if (wanted.config[ours] !== current[ours]) {
      if (current[ours] !== defaults[ours]) taken(ours);
      else patch[ours] = wanted.config[ours];
    }
  }
  for (const [key, value] of Object.entries(patch)) report.add(`${key} = ${value}`, `${key} = ${value}`);
  const keys = [isRecord(fields.modelscope) && fields.modelscope.apiKey, dotenv.MODELSCOPE_API_TOKEN];
  const apiKey = keys.map((key) => typeof key === "string" ? key.trim() : "").find((key) => /^[\w.+/=-]+$/.test(key));
  if (apiKey && !current.modelscope.apiKey) {
    patch.modelscope = { apiKey };
    report.add("ModelScope 密钥", "The ModelScope key");
  } else if (apiKey && apiKey !== current.modelscope.apiKey) taken("modelscope.apiKey");
  return patch;
}
function planImport(source, current, written = current) {
  const added = [];
  const skipped = [];
  const report = {
    add: (zh, en) => added.push({ zh, en }),
    skip: (zh, en) => skipped.push({ zh, en }),
    reject: (zh, en) => skipped.push({ zh, en, mistake: true })
  };
  const fields = fieldsOf(source);
  const { dotenv = {}, env = {} } = source;
  const patch = {};
  const found = serversIn(fields, report);
  const fresh = [];
  const servers = readServers(found, fields, source, report).filter(({ name, server }) => {
    const old = Object.hasOwn(current.mcpServers, name) ? current.mcpServers[name] : void 0;
    const same = isDeepStrictEqual([old?.command, old?.args, old?.url], [server.command, server.args, server.url]);
    if (same) report.skip(`服务 ${name}：已经有了。`, `Server ${name}: it is already there.`);
    else if (old) {
      report.skip(
        `服务 ${name}：已有另一个同名的服务，保留现有的。改名后可以再导入。`,
        `Server ${name}: a different server has that name, and is kept. Rename one and import again.`
      );
    } else if (Object.keys(current.mcpServers).length + fresh.length >= MAX_SERVERS) {
      report.skip(`服务 ${name}：最多 ${MAX_SERVERS} 个服务。`, `Server ${name}: the limit is ${MAX_SERVERS} servers.`);
    } else {
      const kind = server.disabled ? { zh: "，已停用", en: ", disabled" } : { zh: "", en: "" };
      report.add(`服务 ${name}（${server.type}${kind.zh}）`, `Server ${name} (${server.type}${kind.en})`);
      return fresh.push([name, server]);
    }
    return same;
  });
  if (fresh.length > 0) patch.mcpServers = { ...written.mcpServers, ...Object.fromEntries(fresh) };
  const isNew = (name) => fresh.some(([other]) => other === name);
  const listed = fields.mcpEndpoint;
  const endpoints = planDevices({ listed, servers, isNew, env: { ...dotenv, ...env }, current, written }, report);
  if (endpoints) patch.endpoints = endpoints;
  Object.assign(patch, planKeys(fields, dotenv, current, report));
  for (const key of Object.keys(fields).filter((key2) => !READ.test(key2) && found !== fields)) {
    const { zh, en } = WHY_NOT.get(key) ?? { zh: "这里没有对应的设置", en: "there is no such setting here" };
    report.skip(`${key}：${zh}。`, `${key}: ${en}.`);
  }
  return { patch, added, skipped };
}

export {
  planImport
};
