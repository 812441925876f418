import {
  findMistake,
  nameOf
} from "./chunk-PE6TKNK5.js";
import {
  planImport
} from "./chunk-AYR4LXM6.js";
import {
  handlerOf
} from "./chunk-WXTZJSN7.js";
import {
  CAPABILITIES,
  localize,
  rowsOf
} from "./chunk-3VY6DNG6.js";
import "./chunk-63HQ3APN.js";
import {
  refusalOf
} from "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  CHANNEL_FIELDS,
  DEVICE_FIELDS,
  FIELDS,
  GROUPS,
  GROUP_LABELS,
  SERVER_FIELDS,
  parseAddress
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import {
  failureBody,
  readBody,
  successBody
} from "./chunk-EKZYH7LC.js";
import {
  createRedactor,
  isRecord,
  mapValues,
  maskUrl,
  own
} from "./chunk-6OTCA6Q7.js";
import "./chunk-XFUHQHHS.js";
import "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  explain
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-5BKEC765.js";
import "./chunk-WSFCRVEQ.js";

// src/admin/index.ts
import { Hono } from "hono";

// src/admin/body.ts
var MAX_BODY_BYTES = 2 ** 20;
async function readJsonBody(request) {
  const text = await readBody(request, MAX_BODY_BYTES);
  if (text === void 0) throw new Failure("adminBodyTooLarge");
  let body;
  try {
    body = JSON.parse(text.trim() || "{}");
  } catch {
    throw new Failure("adminBodyNotJson");
  }
  if (isRecord(body)) return body;
  throw new Failure("adminBodyNotObject");
}
var isString = (value) => typeof value === "string";
var KINDS = {
  string: isString,
  strings: (value) => Array.isArray(value) && value.every(isString),
  boolean: (value) => typeof value === "boolean",
  object: isRecord,
  objects: (value) => Array.isArray(value) && value.every(isRecord),
  generatedKey: (value) => value === "apiKey" || value === "serverToken"
};
function required(body, name, kind) {
  if (KINDS[kind](body[name])) return body[name];
  throw new Failure("adminFieldInvalid", { name, kind });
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
    throw new Failure("adminForeignOrigin");
  }
  if (headers["x-dsh-xiaozhi-admin"] !== "1") throw new Failure("adminHeaderMissing");
}

// src/admin/language.ts
import { accepts } from "hono/accepts";
function requestedLanguage(c) {
  return accepts(c, {
    header: "Accept-Language",
    supports: ["zh", "en"],
    default: "zh",
    match: (wishes, { supports, default: fallback }) => wishes.toSorted((a, b) => b.q - a.q).map(({ type }) => type.toLowerCase().replace(/-.*/, "")).find((language) => supports.includes(language)) ?? fallback
  });
}

// src/admin/parts.ts
var ADMIN_BASE = "/dsh-xiaozhi/admin";
function consoleCaller(language) {
  return { kind: "console", id: "", voice: true, language };
}
function deviceOf({ settings }, id) {
  const device = settings.current.endpoints.find((row) => row.id === id);
  if (device) return device;
  throw new Failure("adminNoSuchDevice");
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
  throw new Failure("adminAddressInvalid", parsed);
}

// src/admin/tools.ts
function usableCapabilities({ settings }, caller, tools) {
  const covered = new Set(tools.flatMap((tool) => tool.capabilities ?? []));
  return CAPABILITIES.filter(
    ({ id, group, write }) => covered.has(id) && !refusalOf(settings.current, caller, { group, access: write ? "write" : "read" })
  );
}
function toolsOf(parts, language, device) {
  const caller = device ? { kind: "device", id: deviceOf(parts, device).id, voice: true } : consoleCaller(language);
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
    coveredCapabilities: usableCapabilities(parts, caller, tools).length,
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
async function tryTool({ toolbox }, name, typed, call) {
  const started = performance.now();
  const { result, onSent } = await toolbox.call(name, typed, call);
  const trial = {
    text: result.content[0]?.text ?? "",
    isError: result.isError === true,
    durationMs: performance.now() - started
  };
  return { trial, onSent };
}
function switchTool({ settings, bridge }, name, tool, enabled) {
  const listed = bridge.states().find((server) => server.name === name)?.tools.find((other) => other.name === tool);
  const aliases = listed?.aliases ?? [tool];
  return settings.save(({ mcpServers }) => {
    const server = own(mcpServers, name);
    if (!server) throw new Failure("adminNoSuchServer");
    const { allow, deny } = server.tools;
    const adding = (names) => names.some((other) => aliases.includes(other)) ? names : [...names, tool];
    const tools = enabled ? { allow: allow.length ? adding(allow) : allow, deny: deny.filter((other) => !aliases.includes(other)) } : { allow, deny: adding(deny) };
    return { mcpServers: { ...mcpServers, [name]: { ...server, tools } } };
  });
}

// src/admin/status.ts
function statusOf(parts, language) {
  const { settings, transport, toolbox, bridge, host, notices, log } = parts;
  const config = settings.current;
  const caller = consoleCaller(language);
  const tools = toolbox.list(caller);
  const usable = usableCapabilities(parts, caller, tools);
  const problems = [settings, host, transport, notices, parts].flatMap((part) => part.problems());
  const apiBase = `${config.apiPathPrefix}/v1`;
  return {
    plugin: PRODUCT,
    settingsFile: settings.file,
    revision: settings.revision,
    config: settings.masked(),
    baseline: settings.baseline(),
    overrides: settings.overrides(),
    transport: { ...localize(transport.status(), language), logLines: log.entries().length },
    devices: localize(transport.devices(), language),
    servers: localize([...bridge.states()], language),
    channels: localize(notices.channels(), language),
    tools: { mode: config.toolMode, count: tools.length, names: tools.map((tool) => tool.listing.name) },
    groups: GROUPS.map((group) => ({
      group,
      label: GROUP_LABELS[group][language],
      enabled: !config.disabledGroups.includes(group),
      capabilityCount: CAPABILITIES.filter((capability) => capability.group === group).length,
      usableCount: usable.filter((capability) => capability.group === group).length,
      exposed: tools.some((tool) => tool.group === group)
    })),
    paths: {
      origin: parts.web.origin,
      adminBase: ADMIN_BASE,
      apiBase,
      docsUrl: `${apiBase}/docs`,
      openApiUrl: `${apiBase}/openapi.json`
    },
    warnings: [...new Set(problems.map((problem) => settings.redact(problem[language])))],
    uptimeSeconds: Math.round(process.uptime())
  };
}

// src/admin/import.ts
async function importConfig(parts, body, language) {
  const { settings } = parts;
  const typed = optional(body, "values", "object") ?? {};
  const source = {
    content: required(body, "text", "string"),
    values: mapValues(typed, (_, name) => required(typed, name, "string"))
  };
  const askFirst = optional(body, "askFirst", "boolean");
  let plan = planImport(source, settings.current);
  if (askFirst && plan.missing.length > 0) plan = { ...plan, added: [], skipped: [], notes: [] };
  else {
    await settings.save((latest) => {
      plan = planImport(source, settings.current, latest);
      return plan.patch;
    });
  }
  const shown = (lines) => lines.map((line) => settings.redactContent(line[language]));
  return {
    added: shown(plan.added),
    skipped: shown(plan.skipped),
    notes: shown(plan.notes),
    missing: plan.missing,
    status: statusOf(parts, language)
  };
}

// src/admin/notices.ts
function readReport(body) {
  const { idleMs, speaks, done } = body;
  return {
    tab: required(body, "tab", "string"),
    idleMs: Number(idleMs) || 0,
    desktop: required(body, "desktop", "boolean"),
    speaks: Array.isArray(speaks) ? speaks : [],
    done: isRecord(done) ? { id: Number(done.id), ok: typeof done.ok === "boolean" ? done.ok : void 0 } : void 0
  };
}
function noticeRoutes({ settings, notices }) {
  const channelIn = (body) => settings.unmaskChannel(required(body, "channel", "object"));
  return {
    "POST /notices/check"({ body, language }) {
      const channel = channelIn(body);
      return localize({ name: nameOf(channel), mistake: findMistake(channel) }, language);
    },
    "POST /notices/test": async ({ body, language }) => localize(await notices.test(channelIn(body)), language),
    "POST /notices/tab": ({ c, body }) => notices.poll(readReport(body), c.req.raw.signal)
  };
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
function splitArgument(arg) {
  const flag = arg.match(/^(--[a-z][\w-]*(=|$)|-[a-z])/i)?.[0] ?? "";
  return [flag, arg.slice(flag.length)];
}
function reportOf(parts, language) {
  const { plugin, warnings, transport, devices, servers, channels, tools, config } = statusOf(parts, language);
  const home = homedir();
  const values = Object.values(parts.settings.current.mcpServers).flatMap(({ args }) => args.map(splitArgument));
  const inArguments = createRedactor(values.map(([, value]) => ({ value, certain: false })));
  const withoutValues = (args) => args.map(splitArgument).map(([flag, value]) => flag + (value && "…"));
  const clean = (text) => {
    const safe = inArguments.redact(parts.settings.redact(text));
    return home.length > 1 ? safe.replaceAll(home, "~") : safe;
  };
  const facts = {
    warnings,
    transport,
    devices,
    servers: servers.map((server) => ({ ...server, tools: server.tools.length })),
    channels,
    tools,
    config: {
      ...config,
      mcpServers: mapValues(config.mcpServers, (server) => ({ ...server, args: withoutValues(server.args) }))
    }
  };
  return [
    `${plugin.name} ${plugin.version}, Node ${process.version}, ${process.platform} ${process.arch}`,
    JSON.stringify(facts, (_key, value) => typeof value === "string" ? clean(value) : value, 2),
    logsOf(parts, language).lines.map(clean).join("\n")
  ].join("\n\n");
}

// src/admin/routes.ts
var FORM = { keys: FIELDS, device: DEVICE_FIELDS, server: SERVER_FIELDS, channel: CHANNEL_FIELDS };
function routesOf(parts) {
  const { settings, transport, host } = parts;
  const idOf = (body) => {
    const id = optional(body, "id", "string");
    return id ? deviceOf(parts, id).id : void 0;
  };
  return {
    ...noticeRoutes(parts),
    "GET /status": ({ language }) => statusOf(parts, language),
    "GET /form": () => FORM,
    "GET /workspaces": () => host.workspaces.list().map(({ id, title, path }) => ({ id, title, path })),
    "GET /tools": ({ c, language }) => toolsOf(parts, language, c.req.query("device")),
    "GET /capabilities": ({ language }) => capabilitiesOf(parts, language),
    "GET /logs": ({ language }) => logsOf(parts, language),
    "GET /report": ({ language }) => ({ text: reportOf(parts, language) }),
    async "PATCH /config"({ c, body, language }) {
      await settings.save(body, { revision: c.req.query("revision") });
      return statusOf(parts, language);
    },
    async "POST /config/edits"({ body, language }) {
      const edits = required(body, "edits", "objects").map((edit) => ({
        path: required(edit, "path", "strings"),
        from: edit.from,
        to: edit.to ?? void 0,
        reset: optional(edit, "reset", "boolean")
      }));
      await settings.saveEdits(edits);
      return statusOf(parts, language);
    },
    async "POST /config/reset"({ c, language }) {
      const backup = await settings.reset({ revision: c.req.query("revision") });
      return { ...statusOf(parts, language), backup };
    },
    "POST /secrets/reveal": ({ body }) => ({ value: settings.current[required(body, "key", "generatedKey")] }),
    async "POST /secrets/regenerate"({ body, language }) {
      await settings.regenerate(required(body, "key", "generatedKey"));
      return statusOf(parts, language);
    },
    "POST /import": ({ body, language }) => importConfig(parts, body, language),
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
      const startedAt = Date.now();
      const report = await transport.test(!id && url ? targetOf(parts, url) : { id });
      return { ...localize(report, language), startedAt, endedAt: Date.now() };
    },
    async "POST /tools/call"({ c, body, language }) {
      const args = optional(body, "arguments", "object") ?? {};
      const { trial, onSent } = await tryTool(parts, required(body, "name", "string"), args, {
        caller: consoleCaller(language),
        signal: c.req.raw.signal
      });
      if (!c.req.raw.signal.aborted) onSent?.();
      return trial;
    }
  };
}

// src/admin/index.ts
function documentedCode(error) {
  if (isFailure(error, "adminForeignOrigin")) return "FORBIDDEN_ORIGIN";
  return isFailure(error, "adminHeaderMissing") ? "FORBIDDEN_CSRF" : void 0;
}
function adminHandler(parts) {
  function refuse(error, c) {
    const { status, kind, text } = explain(error);
    const code = documentedCode(error) ?? (status === 500 ? "ADMIN_ERROR" : kind);
    if (status === 500) parts.log.add("error", text);
    return c.json(failureBody({ code, message: parts.settings.redact(text[requestedLanguage(c)]) }), status);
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
      async (c) => c.json(
        successBody(await answer({ c, body: await readJsonBody(c.env.incoming), language: requestedLanguage(c) }))
      )
    );
  }
  app.notFound((c) => refuse(new Failure("adminNoSuchRoute"), c));
  app.onError(refuse);
  return handlerOf(app);
}
export {
  adminHandler
};
