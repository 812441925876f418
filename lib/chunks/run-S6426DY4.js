import {
  readMessages,
  writeMessage
} from "./chunk-ZO4HY6P2.js";
import {
  Toolbox,
  openTransport
} from "./chunk-K3I3FIKS.js";
import {
  McpSession
} from "./chunk-TW3JQLQZ.js";
import {
  isLoopback
} from "./chunk-Y7M5PTP2.js";
import {
  standaloneConfig
} from "./chunk-53TOJ6NS.js";
import {
  findConfig,
  readConfigFile,
  readDotenv
} from "./chunk-ZUP64U6J.js";
import "./chunk-VIQMRDV3.js";
import {
  Log,
  openBridge
} from "./chunk-GPLIAWAV.js";
import "./chunk-OARLNOTB.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-GFOT6GIV.js";
import {
  Stop,
  UsageError,
  local,
  pick,
  warn
} from "./chunk-CUPJBVW2.js";
import "./chunk-HGIURP3T.js";
import "./chunk-RF42SO2H.js";
import {
  isRecord,
  parseAddress
} from "./chunk-INF4H6BO.js";
import "./chunk-UXU4E3X3.js";
import "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/run.ts
import { randomBytes } from "node:crypto";
import { isIP } from "node:net";

// src/cli/metrics.ts
import { once } from "node:events";
import { createServer } from "node:http";
function family(name, help, samples) {
  const metric = `dsh_xiaozhi_${name}`;
  const quoted = (value) => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
  const lines = samples.map(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${quoted(text)}`);
    return `${metric}{${pairs.join(",")}} ${Number(value)}
`;
  });
  return `# HELP ${metric} ${help}
# TYPE ${metric} ${name.endsWith("_total") ? "counter" : "gauge"}
${lines.join("")}`;
}
function prometheusText({ devices, servers }) {
  const ofDevices = (value) => devices.map((device) => [{ device: device.id, name: device.name ?? "" }, value(device)]);
  const ofServers = (value) => servers.map((server) => [{ server: server.name }, value(server)]);
  const uses = servers.flatMap(
    ({ name, tools }) => tools.map((tool) => [{ server: name, tool: tool.name }, tool.uses])
  );
  return [
    family(
      "device_connected",
      "Whether the socket is open.",
      ofDevices((device) => device.connected)
    ),
    family(
      "device_reconnects_total",
      "Times that the socket opened again.",
      ofDevices((device) => device.reconnects)
    ),
    family(
      "device_calls_total",
      "Tool calls received.",
      ofDevices((device) => device.calls)
    ),
    family(
      "server_up",
      "Whether the server is ready.",
      ofServers((server) => server.state === "ready")
    ),
    family(
      "server_restarts_total",
      "Times that the server came up again.",
      ofServers((server) => server.restarts)
    ),
    family("tool_calls_total", "Calls passed on to the server.", uses)
  ].join("");
}
function healthOf({ devices, servers }) {
  const ok = [...devices, ...servers].every(({ state }) => /^(connected|waiting|ready|disabled)$/.test(state));
  return {
    status: ok ? "ok" : "degraded",
    devices: devices.map(({ id, name, state }) => ({ id, name, state })),
    servers: servers.map(({ name, state }) => ({ name, state }))
  };
}
async function serveMetrics(port, snapshot) {
  const server = createServer((req, res) => {
    const path = req.url?.split("?")[0];
    const send = (status, type, body) => res.writeHead(status, { "content-type": `${type}; charset=utf-8` }).end(body);
    if (!isLoopback(URL.parse(`http://${req.headers.host}`)?.hostname)) send(403, "text/plain", "Use 127.0.0.1.\n");
    else if (path === "/metrics") send(200, "text/plain; version=0.0.4", prometheusText(snapshot()));
    else if (path === "/health") {
      const health = healthOf(snapshot());
      send(health.status === "ok" ? 200 : 503, "application/json", JSON.stringify(health));
    } else send(404, "text/plain", "Try /health or /metrics.\n");
  });
  await once(server.listen(port, "127.0.0.1"), "listening").catch(({ code }) => {
    throw new Stop(
      `无法监听端口 ${port}（${code}）。请换一个 --metrics-port。`,
      `Port ${port} cannot be opened (${code}). Choose another --metrics-port.`
    );
  });
  server.on("error", () => {
  });
  return () => server.close().closeAllConnections();
}

// src/cli/run-source.ts
import { existsSync } from "node:fs";
import { extname, parse, resolve } from "node:path";
var PYTHON = process.platform === "win32" ? "python" : "python3";
var INTERPRETERS = new Map([
  [".py", PYTHON],
  ...[".js", ".mjs", ".cjs"].map((kind) => [kind, process.execPath])
]);
function scriptAsFile(path, dotenv) {
  const command = INTERPRETERS.get(extname(path));
  if (!command || !existsSync(path)) return void 0;
  const mcpServers = { [parse(path).name]: { command, args: [resolve(path)] } };
  return { name: resolve(path), content: { mcpServers }, dotenv, env: process.env, baseDir: resolve() };
}
async function sourceOf(name, options) {
  if (name !== void 0 && options.all)
    throw new UsageError("服务名和 --all 只能选一个。", "Give either a name or --all.");
  const dotenv = await readDotenv(".");
  const script = name === void 0 || options.config ? void 0 : scriptAsFile(name, dotenv);
  const path = options.config ?? findConfig({ ...dotenv, ...process.env });
  const file = script ?? (path === void 0 ? void 0 : await readConfigFile(path, dotenv));
  if (!file) {
    throw new Stop(
      "没有找到 xiaozhi.config.json 或 mcp_config.json。请用 --config 指定，或者用 init 生成一个。",
      "No xiaozhi.config.json or mcp_config.json was found. Name one with --config, or make one with init."
    );
  }
  if (!isRecord(file.content.mcpServers)) return file;
  let servers = Object.entries(file.content.mcpServers);
  if (name !== void 0 && !script) {
    const names = servers.map(([key]) => key).join(", ");
    servers = servers.filter(([key]) => key === name);
    if (servers.length === 0) {
      throw new Stop(
        `${file.name} 里没有服务 ${name}。现有的服务：${names}。`,
        `${file.name} has no server ${name}. It has ${names}.`
      );
    }
  }
  if (options.endpoint !== void 0) {
    const address = parseAddress(options.endpoint);
    if (!address.ok) throw new Stop(address.text.zh, address.text.en);
    servers = servers.map(([key, server]) => [key, isRecord(server) ? { ...server, endpoint: address.url } : server]);
  }
  const replaced = options.endpoint !== void 0 && "mcpEndpoint" in file.content && { mcpEndpoint: "" };
  return { ...file, content: { ...file.content, ...replaced, mcpServers: Object.fromEntries(servers) } };
}

// src/cli/run.ts
var SHOWN = /* @__PURE__ */ new Map([
  ["debug", ["info", "warn", "error"]],
  ["info", ["info", "warn", "error"]],
  ["warn", ["warn", "error"]],
  ["warning", ["warn", "error"]],
  ["error", ["error"]]
]);
var SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
function portOf(options, option) {
  const given = options[option];
  if (given === void 0) return 0;
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= 65535) return Number(given);
  throw new UsageError(`--${option} 必须是 1 到 65535 的数字。`, `--${option} must be a number from 1 to 65535.`);
}
function hostOf({ host, port }) {
  if (host === void 0) return "127.0.0.1";
  if (port === void 0) throw new UsageError("--host 要和 --port 一起用。", "--host needs --port.");
  if (host === "localhost" || isIP(host)) return host;
  throw new UsageError(
    "--host 必须是这台电脑的 IP 地址，不带端口；0.0.0.0 表示所有地址。",
    "--host must be an IP address of this computer, with no port. 0.0.0.0 stands for all of them."
  );
}
function printEntry({ time, level, text, device, server, outcome, durationMs }) {
  const about = [device, server].filter((name) => name && !text.en.includes(` ${name}:`)).map((name) => `[${name}] `);
  const call = outcome ? ` (${outcome}, ${durationMs} ms)` : "";
  warn(`${new Date(time).toISOString()} ${level.padEnd(5)} ${about.join("")}${local(text)}${call}`);
}
function demandWork({ mcpServers, endpoints }, file, serving) {
  if (Object.values(mcpServers).every((server) => server.disabled)) {
    throw new Stop(
      `${file} 里没有可以运行的服务（停用的不会运行）。`,
      `${file} has no server to run. Disabled ones are not run.`
    );
  }
  if (serving || endpoints.some((device) => !device.disabled)) return;
  throw new Stop(
    "没有接入点地址。请在配置里填 mcpEndpoint，或设置 MCP_ENDPOINT，或加上 --endpoint；只给编辑器用则加 --stdio 或 --port。",
    "There is no access point address. Set mcpEndpoint in the file or MCP_ENDPOINT, or add --endpoint. For editors only, add --stdio or --port."
  );
}
async function serveStdio(config, toolbox, voice) {
  const session = new McpSession({
    config,
    toolbox,
    caller: { kind: "accepted", id: "stdio", voice },
    send: writeMessage
  });
  const undo = toolbox.onChange(() => {
    if (session.listed) writeMessage('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}');
  });
  await readMessages((line) => session.receive(line));
  undo();
  await session.idle();
}
function tellAddresses(transport, generated) {
  for (const url of transport.status().listenUrls) {
    const address = `${url.replace(/^ws/, "http")}?token=${generated ?? "$DSH_XIAOZHI_TOKEN"}&voice=0`;
    warn(pick(`编辑器请连接 ${address}`, `Editors connect to ${address}`));
  }
  if (!generated) return;
  warn(
    pick(
      "这个令牌每次启动都会变。设置 DSH_XIAOZHI_TOKEN 可以固定它。",
      "This token changes at each start. Set DSH_XIAOZHI_TOKEN to keep one."
    )
  );
}
var run = async ([name], options) => {
  const [serverPort, metricsPort] = [portOf(options, "port"), portOf(options, "metrics-port")];
  const level = options["log-level"]?.toLowerCase() ?? "info";
  const shown = SHOWN.get(level);
  if (!shown)
    throw new UsageError(
      "--log-level 必须是 debug、info、warning 或 error。",
      "--log-level must be debug, info, warning or error."
    );
  const listenHost = hostOf(options);
  const file = await sourceOf(name, options);
  Object.assign(process.env, { ...file.dotenv, ...process.env });
  const chosen = process.env.DSH_XIAOZHI_TOKEN?.trim();
  const serverToken = chosen || randomBytes(24).toString("hex");
  const { config, skipped } = standaloneConfig(file, { serverPort, serverToken, logToolCalls: level === "debug" });
  const log = new Log(config.redact, (entry) => shown.includes(entry.level) && printEntry(entry));
  log.add("info", { zh: `使用 ${file.name}`, en: `Using ${file.name}` });
  for (const { zh, en, mistake } of skipped)
    log.add(mistake ? "warn" : "info", { zh: `已跳过 ${zh}`, en: `Skipped ${en}` });
  for (const problem of config.problems()) log.add("warn", problem);
  const serving = Boolean(options.stdio || serverPort);
  demandWork(config.current, file.name, serving);
  for (const [server, { disabled }] of Object.entries(config.current.mcpServers)) {
    if (serving || disabled || config.current.endpoints.some(({ servers }) => servers?.includes(server) ?? true))
      continue;
    log.add(
      "warn",
      { zh: "没有接入点，所以没有设备能用它。", en: "It has no access point, so no device gets it." },
      { server }
    );
  }
  let bridge;
  let transport;
  const snapshot = () => ({ devices: transport?.devices() ?? [], servers: bridge?.states() ?? [] });
  const stopMetrics = metricsPort ? await serveMetrics(metricsPort, snapshot) : void 0;
  const { promise: stopped, resolve: stop } = Promise.withResolvers();
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    bridge = openBridge({ config, log });
    const toolbox = new Toolbox(config, log, [bridge]);
    transport = openTransport({ config, toolbox, log, listenHost });
    await transport.ready();
    if (transport.problems().length > 0) {
      throw new Stop(
        `无法在 ${listenHost} 监听端口 ${serverPort}。请换一个 --port${options.host ? " 或 --host" : ""}。`,
        `Port ${serverPort} cannot be opened on ${listenHost}. Choose another --port${options.host ? " or --host" : ""}.`
      );
    }
    if (serverPort) tellAddresses(transport, chosen ? void 0 : serverToken);
    if (options.stdio) void serveStdio(config, toolbox, Boolean(options.voice)).then(stop);
    await stopped;
    return 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    if (options.stdio) process.stdin.destroy();
    stopMetrics?.();
    await Promise.all([transport?.close(), bridge?.close()]);
  }
};
export {
  run
};
