import {
  handlerOf
} from "./chunk-WXTZJSN7.js";
import {
  localize
} from "./chunk-5KVPYP4P.js";
import {
  CAPABILITIES,
  rowsOf
} from "./chunk-ZEJI7LJG.js";
import {
  failureBody,
  readBody,
  successBody
} from "./chunk-Y7M5PTP2.js";
import {
  planImport
} from "./chunk-VIQMRDV3.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-RF42SO2H.js";
import {
  DEVICE_FIELDS,
  FIELDS,
  GROUPS,
  GROUP_LABELS,
  SERVER_FIELDS,
  isRecord,
  maskUrl,
  parseAddress
} from "./chunk-INF4H6BO.js";
import {
  Failure,
  messageOf
} from "./chunk-UXU4E3X3.js";
import {
  PRODUCT
} from "./chunk-YMOXWNC5.js";
import {
  ConfigError
} from "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/admin/index.ts
import { Hono } from "hono";

// src/admin/error.ts
var AdminError = class extends Error {
  status;
  code;
  text;
  constructor(status, code, text) {
    super(text.en);
    this.status = status;
    this.code = code;
    this.text = text;
  }
};
function badRequest(zh, en) {
  return new AdminError(400, "BAD_REQUEST", { zh, en });
}
function notFound(zh, en) {
  return new AdminError(404, "NOT_FOUND", { zh, en });
}
var CONFIG_REPLIES = {
  INVALID: [400, "BAD_REQUEST"],
  MASK: [400, "BAD_REQUEST"],
  STALE: [409, "CONFLICT"],
  UNREADABLE: [409, "CONFLICT"],
  UNWRITABLE: [500, "ADMIN_ERROR"]
};
function asAdminError(error) {
  if (error instanceof AdminError) return error;
  if (error instanceof ConfigError) return new AdminError(...CONFIG_REPLIES[error.code], error.text);
  const message = messageOf(error);
  if (error instanceof Failure) return new AdminError(error.status, error.code, { zh: message, en: message });
  return new AdminError(500, "ADMIN_ERROR", { zh: `操作失败：${message}`, en: `The request failed: ${message}` });
}

// src/admin/body.ts
var MAX_BODY_BYTES = 2 ** 20;
var TOO_LARGE = new AdminError(413, "PAYLOAD_TOO_LARGE", {
  zh: "请求体超过 1 MiB 的上限，没有执行。",
  en: "The body is over the limit of 1 MiB. Nothing was done."
});
async function bodyOf(request) {
  const text = await readBody(request, MAX_BODY_BYTES);
  if (text === void 0) throw TOO_LARGE;
  let body;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch {
    throw badRequest("请求体不是有效的 JSON，没有执行。", "The body is not valid JSON. Nothing was done.");
  }
  if (isRecord(body)) return body;
  throw badRequest("请求体要是一个 JSON 对象，没有执行。", "The body must be a JSON object. Nothing was done.");
}
var KINDS = {
  string: { zh: "字符串", en: "a string", fits: (value) => typeof value === "string" },
  boolean: { zh: " true 或 false", en: "true or false", fits: (value) => typeof value === "boolean" },
  object: { zh: "对象", en: "an object", fits: isRecord },
  objects: {
    zh: "对象列表",
    en: "a list of objects",
    fits: (value) => Array.isArray(value) && value.every(isRecord)
  }
};
function required(body, name, kind) {
  const { zh, en, fits } = KINDS[kind];
  if (fits(body[name])) return body[name];
  throw badRequest(`${name} 要是${zh}，没有执行。`, `${name} must be ${en}. Nothing was done.`);
}
function optional(body, name, kind) {
  return body[name] === void 0 || body[name] === null ? void 0 : required(body, name, kind);
}

// src/admin/guard.ts
function isOwnOrigin(origin, host) {
  const url = URL.parse(origin);
  return url !== null && /^https?:$/.test(url.protocol) && url.host === URL.parse(`${url.protocol}//${host}`)?.host;
}
function guard(headers) {
  const { origin, host, "sec-fetch-site": site } = headers;
  const foreignSite = site !== void 0 && site !== "same-origin" && site !== "none";
  if (foreignSite || origin !== void 0 && !isOwnOrigin(origin, host)) {
    throw new AdminError(403, "FORBIDDEN_ORIGIN", {
      zh: "请求来自别的网站，已拒绝。请从 DSH 自己的设置页操作。",
      en: "The request came from another site and was refused. Use DSH's own settings page."
    });
  }
  if (headers["x-dsh-xiaozhi-admin"] !== "1") {
    throw new AdminError(403, "FORBIDDEN_CSRF", {
      zh: "请求缺少 x-dsh-xiaozhi-admin: 1，已拒绝。",
      en: "The request lacks the header x-dsh-xiaozhi-admin: 1 and was refused."
    });
  }
}

// src/admin/language.ts
import { accepts } from "hono/accepts";
function languageOf(c) {
  return accepts(c, {
    header: "Accept-Language",
    supports: ["zh", "en"],
    default: "zh",
    match: (wishes, { supports, default: fallback }) => wishes.toSorted((a, b) => b.q - a.q).map(({ type }) => type.toLowerCase().replace(/-.*/, "")).find((language) => supports.includes(language)) ?? fallback
  });
}

// src/admin/parts.ts
var ADMIN_BASE = "/dsh-xiaozhi/admin";
var CONSOLE = { kind: "console", id: "", voice: true };
function deviceOf({ settings }, id) {
  const device = settings.current.endpoints.find((row) => row.id === id);
  if (device) return device;
  throw notFound("没有这个编号（id）的设备。请刷新后再试。", "No device has this id. Refresh and try again.");
}

// src/admin/address.ts
function checkAddress({ settings }, body, language) {
  const saved = settings.current.endpoints;
  const others = optional(body, "others", "objects")?.map((row) => {
    const id = required(row, "id", "string");
    const url = required(row, "url", "string");
    const stored = saved.find((device) => device.id === id && maskUrl(device.url) === url);
    const parsed2 = parseAddress(stored?.url ?? url);
    return { id, name: optional(row, "name", "string"), url: parsed2.ok ? parsed2.url : url };
  });
  const parsed = parseAddress(required(body, "url", "string"), others ?? saved);
  return parsed.ok ? { ok: true, url: maskUrl(parsed.url) } : { ok: false, code: parsed.reason, message: parsed.text[language] };
}
function targetOf({ settings }, pasted) {
  const [device, twin] = settings.current.endpoints.filter(({ url }) => maskUrl(url) === pasted);
  if (device && !twin) return { id: device.id };
  const parsed = parseAddress(pasted);
  if (parsed.ok) return { url: parsed.url };
  throw badRequest(parsed.text.zh, parsed.text.en);
}

// src/admin/status.ts
function statusOf(parts, language) {
  const { settings, transport, toolbox, bridge, log } = parts;
  const config = settings.current;
  const tools = toolbox.list(CONSOLE);
  const problems = [...settings.problems(), ...transport.problems(), ...parts.problems()];
  const apiBase = `${config.apiPathPrefix}/v1`;
  return {
    plugin: PRODUCT,
    settingsFile: settings.file,
    revision: settings.revision,
    config: settings.masked(),
    overrides: settings.overrides(),
    transport: { ...localize(transport.status(), language), logLines: log.entries().length },
    devices: localize(transport.devices(), language),
    servers: localize([...bridge.states()], language),
    tools: { mode: config.toolMode, count: tools.length, names: tools.map((tool) => tool.listing.name) },
    groups: GROUPS.map((group) => ({
      group,
      label: GROUP_LABELS[group][language],
      enabled: !config.disabledGroups.includes(group),
      capabilityCount: CAPABILITIES.filter((capability) => capability.group === group).length,
      exposed: tools.some((tool) => tool.group === group)
    })),
    paths: { adminBase: ADMIN_BASE, apiBase, docsUrl: `${apiBase}/docs`, openApiUrl: `${apiBase}/openapi.json` },
    warnings: [...new Set(problems.map((problem) => settings.redact(problem[language])))],
    uptimeSeconds: Math.round(process.uptime())
  };
}

// src/admin/import.ts
async function importConfig(parts, content, language) {
  const { settings } = parts;
  let plan = { patch: {}, added: [], skipped: [] };
  await settings.save((latest) => {
    try {
      plan = planImport({ content }, settings.current, latest);
    } catch (error) {
      throw error instanceof ConfigError ? badRequest(error.text.zh, error.text.en) : error;
    }
    return plan.patch;
  });
  const [added = [], skipped = []] = [plan.added, plan.skipped].map(
    (notes) => notes.map((note) => settings.redact(note[language]))
  );
  return { added, skipped, status: statusOf(parts, language) };
}

// src/admin/report.ts
import { homedir } from "node:os";
function lineOf({ time, level, device, server, tool, outcome, durationMs, text }) {
  const call = outcome && `${outcome} ${durationMs} ms`;
  const words = [level, device ?? server, tool, call, text === tool ? "" : text];
  return `[${new Date(time).toISOString()}] ${words.filter(Boolean).join(" ")}`;
}
function logsOf({ log }, language) {
  const entries = localize(log.entries(), language);
  return { lines: entries.map(lineOf), entries };
}
function reportOf(parts, language) {
  const { plugin, warnings, transport, devices, servers, tools, config } = statusOf(parts, language);
  const home = homedir();
  const clean = (text) => parts.settings.redact(home.length > 1 ? text.replaceAll(home, "~") : text);
  const facts = {
    warnings,
    transport,
    devices,
    servers: servers.map((server) => ({ ...server, tools: server.tools.length })),
    tools,
    config
  };
  return [
    `${plugin.name} ${plugin.version}, Node ${process.version}, ${process.platform} ${process.arch}`,
    JSON.stringify(facts, (_key, value) => typeof value === "string" ? clean(value) : value, 2),
    logsOf(parts, language).lines.map(clean).join("\n")
  ].join("\n\n");
}

// src/admin/tools.ts
function toolsOf(parts, device) {
  const caller = device ? { kind: "device", id: deviceOf(parts, device).id, voice: true } : CONSOLE;
  const tools = parts.toolbox.list(caller);
  const frame = { jsonrpc: "2.0", id: 2, result: { tools: tools.map((tool) => tool.listing) } };
  return {
    mode: parts.settings.current.toolMode,
    count: tools.length,
    tools: tools.map(({ listing, writes, group, capabilities = [], server }) => ({
      name: listing.name,
      description: listing.description ?? "",
      inputSchema: listing.inputSchema,
      write: writes !== "none",
      writes,
      groups: group ? [group] : [],
      capabilities,
      server
    })),
    coveredCapabilities: new Set(tools.flatMap((tool) => tool.capabilities ?? [])).size,
    totalCapabilities: CAPABILITIES.length,
    bytes: Buffer.byteLength(JSON.stringify(frame))
  };
}
function capabilitiesOf({ settings }, language) {
  return {
    groups: GROUPS.map((group) => ({
      group,
      label: GROUP_LABELS[group][language],
      disabled: settings.current.disabledGroups.includes(group),
      capabilities: rowsOf(CAPABILITIES, group, language)
    })),
    total: CAPABILITIES.length
  };
}
async function tryTool({ toolbox }, name, typed, signal) {
  const started = performance.now();
  const { result, onSent } = await toolbox.call(name, typed, { caller: CONSOLE, signal });
  const trial = {
    text: result.content[0]?.text ?? "",
    isError: result.isError === true,
    durationMs: performance.now() - started
  };
  return { trial, onSent };
}
function switchTool({ settings }, name, tool, enabled) {
  return settings.save(({ mcpServers }) => {
    const server = Object.hasOwn(mcpServers, name) ? mcpServers[name] : void 0;
    if (!server) throw notFound("没有这个 MCP 服务。请刷新后再试。", "There is no such server. Refresh and try again.");
    const { allow, deny } = server.tools;
    const tools = enabled ? { allow: allow.length ? [.../* @__PURE__ */ new Set([...allow, tool])] : allow, deny: deny.filter((other) => other !== tool) } : { allow, deny: [.../* @__PURE__ */ new Set([...deny, tool])] };
    return { mcpServers: { ...mcpServers, [name]: { ...server, tools } } };
  });
}

// src/admin/routes.ts
var FORM = { keys: FIELDS, device: DEVICE_FIELDS, server: SERVER_FIELDS };
function secretKeyOf({ key }) {
  if (key === "apiKey" || key === "serverToken") return key;
  throw badRequest("key 要是 apiKey 或 serverToken。", "key must be apiKey or serverToken.");
}
function routesOf(parts) {
  const { settings, transport, host } = parts;
  const idOf = (body) => {
    const id = optional(body, "id", "string");
    return id ? deviceOf(parts, id).id : void 0;
  };
  return {
    "GET /status": ({ language }) => statusOf(parts, language),
    "GET /form": () => FORM,
    "GET /workspaces": () => host.workspaces.list().map(({ id, title, path }) => ({ id, title, path })),
    "GET /tools": ({ c }) => toolsOf(parts, c.req.query("device")),
    "GET /capabilities": ({ language }) => capabilitiesOf(parts, language),
    "GET /logs": ({ language }) => logsOf(parts, language),
    "GET /report": ({ language }) => ({ text: reportOf(parts, language) }),
    async "PATCH /config"({ c, body, language }) {
      await settings.save(body, { revision: c.req.query("revision") });
      return statusOf(parts, language);
    },
    async "POST /config/reset"({ c, language }) {
      const backup = await settings.reset({ revision: c.req.query("revision") });
      return { ...statusOf(parts, language), backup };
    },
    "POST /secrets/reveal": ({ body }) => ({ value: settings.current[secretKeyOf(body)] }),
    async "POST /secrets/regenerate"({ body, language }) {
      await settings.regenerate(secretKeyOf(body));
      return statusOf(parts, language);
    },
    "POST /import": ({ body, language }) => importConfig(parts, required(body, "text", "string"), language),
    async "POST /servers/tool"({ body, language }) {
      const server = required(body, "server", "string");
      await switchTool(parts, server, required(body, "tool", "string"), required(body, "enabled", "boolean"));
      return statusOf(parts, language);
    },
    "POST /address/check": ({ body, language }) => checkAddress(parts, body, language),
    "POST /reconnect"({ body, language }) {
      transport.reconnect(idOf(body));
      return statusOf(parts, language);
    },
    async "POST /test"({ body, language }) {
      const id = idOf(body);
      const url = optional(body, "url", "string");
      return localize(await transport.test(!id && url ? targetOf(parts, url) : { id }), language);
    },
    async "POST /tools/call"({ c, body }) {
      const args = optional(body, "arguments", "object") ?? {};
      const { trial, onSent } = await tryTool(parts, required(body, "name", "string"), args, c.req.raw.signal);
      if (!c.req.raw.signal.aborted) onSent?.();
      return trial;
    }
  };
}

// src/admin/index.ts
function adminHandler(parts) {
  function refuse(error, c) {
    const { status, code, text } = asAdminError(error);
    if (status === 500) parts.log.add("error", text);
    return c.json(failureBody({ code, message: parts.settings.redact(text[languageOf(c)]) }), status);
  }
  const app = new Hono();
  app.use((c, next) => {
    c.header("cache-control", "no-store");
    c.header("x-content-type-options", "nosniff");
    guard(c.env.incoming.headers);
    return next();
  });
  for (const [route, answer] of Object.entries(routesOf(parts))) {
    const [method = "", path] = route.split(" ");
    app.on(
      method,
      ADMIN_BASE + path,
      async (c) => c.json(successBody(await answer({ c, body: await bodyOf(c.env.incoming), language: languageOf(c) })))
    );
  }
  app.notFound((c) => refuse(notFound("管理接口没有这个路径或方法。", "The admin API has no such path or method."), c));
  app.onError(refuse);
  return handlerOf(app);
}
export {
  adminHandler
};
