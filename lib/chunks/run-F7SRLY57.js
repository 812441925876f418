import {
  LOG_FILE_VARIABLE,
  trimLog
} from "./chunk-2Q7QIYO3.js";
import {
  listenOnLoopback,
  serveControl
} from "./chunk-E55J3DE4.js";
import {
  McpSession,
  Toolbox,
  openTransport
} from "./chunk-RYWLKKSB.js";
import {
  idleReason,
  launchHere,
  prepareLaunch
} from "./chunk-SVBTFTKW.js";
import "./chunk-CA7DCDK2.js";
import {
  Log,
  openBridge
} from "./chunk-SZZSSYHS.js";
import {
  bridgeFile
} from "./chunk-JD4XNUWC.js";
import "./chunk-NYMPVV46.js";
import {
  readMessages,
  writeMessage
} from "./chunk-WWRKKD6A.js";
import "./chunk-FNEMIE4Y.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-A3XN2II5.js";
import {
  announce,
  notAnnounced
} from "./chunk-FQ4QP2SE.js";
import "./chunk-BCP3U7AC.js";
import {
  importWords,
  runWords
} from "./chunk-PPGVCSQK.js";
import {
  printLogEntry,
  warn
} from "./chunk-YK3YYBKF.js";
import "./chunk-AYR4LXM6.js";
import "./chunk-63HQ3APN.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  Listeners
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import {
  isLoopback
} from "./chunk-EKZYH7LC.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-E4NMC7H5.js";
import {
  PRODUCT
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure,
  messageOf
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/run.ts
import { randomBytes } from "node:crypto";

// src/cli/metrics.ts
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
  const answer = (req, res) => {
    const path = req.url?.split("?")[0];
    const send = (status, type, body) => res.writeHead(status, { "content-type": `${type}; charset=utf-8` }).end(body);
    if (!isLoopback(URL.parse(`http://${req.headers.host}`)?.hostname)) send(403, "text/plain", "Use 127.0.0.1.\n");
    else if (path === "/metrics") send(200, "text/plain; version=0.0.4", prometheusText(snapshot()));
    else if (path === "/health") {
      const health = healthOf(snapshot());
      send(health.status === "ok" ? 200 : 503, "application/json", JSON.stringify(health));
    } else send(404, "text/plain", "Try /health or /metrics.\n");
  };
  const { close } = await listenOnLoopback(port, answer).catch(() => {
    throw new Failure("runPortTaken", { host: "127.0.0.1", port, flag: "--metrics-port" });
  });
  return close;
}

// src/cli/run.ts
var SHOWN = {
  debug: ["info", "warn", "error"],
  info: ["info", "warn", "error"],
  warn: ["warn", "error"],
  warning: ["warn", "error"],
  error: ["error"]
};
var SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
function replaceable(first) {
  const listeners = new Listeners();
  const onChange = (listener) => listeners.add(listener);
  const config = { ...first, onChange };
  function replace(next) {
    Object.assign(config, next, { onChange });
    listeners.emit();
  }
  return { config, replace };
}
function logFindings({ file, config, skipped, launch, serverPort, dials }, log) {
  log.add("info", runWords.using(file.name));
  for (const reason of skipped) log.add(reason.mistake ? "warn" : "info", importWords.skipped(reason));
  for (const problem of config.problems()) log.add("warn", problem);
  if (!dials) log.add("info", runWords.notDialling);
  if (launch.options.stdio || serverPort) return;
  const { mcpServers, endpoints } = config.current;
  for (const [server, { disabled }] of Object.entries(mcpServers)) {
    const reached = endpoints.some(({ servers }) => servers?.includes(server) ?? true);
    if (!disabled && !reached && endpoints.length > 0) log.add("warn", runWords.noDeviceGetsIt, { server });
  }
}
async function serveStdio(config, toolbox, log, voice) {
  const session = new McpSession({
    config,
    toolbox,
    log,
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
function printAddresses(transport, generatedToken) {
  const query = `?token=${generatedToken ?? "$DSH_XIAOZHI_TOKEN"}&voice=0`;
  for (const url of transport.status().listenUrls.map((url2) => url2.replace(/^ws/, "http"))) {
    warn(runWords.httpAddress(url + query));
    warn(runWords.sseAddress(`${url}/sse${query}`));
  }
  if (generatedToken) warn(runWords.tokenChanges);
}
var run = async ([name], options) => {
  const { [LOG_FILE_VARIABLE]: logFile } = process.env;
  delete process.env[LOG_FILE_VARIABLE];
  const announcementFile = bridgeFile(process.pid);
  const generatedToken = randomBytes(24).toString("hex");
  const prepared = prepareLaunch(launchHere(name, options), generatedToken);
  const { launch, file, serverPort, metricsPort, listenHost } = prepared;
  Object.assign(process.env, prepared.variables);
  const { config, replace } = replaceable(prepared.config);
  const log = new Log(
    (text) => config.redact(text),
    (entry) => {
      if (logFile) trimLog(logFile);
      if (SHOWN[prepared.logLevel].includes(entry.level)) printLogEntry(entry);
    }
  );
  logFindings(prepared, log);
  const idle = idleReason(prepared);
  if (idle) throw idle;
  let bridge;
  let transport;
  let withdraw;
  const snapshot = () => ({ devices: transport?.devices() ?? [], servers: bridge?.states() ?? [] });
  const stopMetrics = metricsPort ? await serveMetrics(metricsPort, snapshot) : void 0;
  const { promise: stopped, resolve: stop } = Promise.withResolvers();
  async function openToCommands(toolbox) {
    const { close, ...address } = await serveControl(
      { config, toolbox, log },
      {
        status: () => ({ version: PRODUCT.version, problems: config.problems(), ...snapshot() }),
        launch: () => launch,
        log: ({ after }) => log.entries().filter(({ seq }) => seq > Number(after)),
        reload: () => replace(prepareLaunch(launch, generatedToken).config),
        stop
      }
    );
    const about = { ...address, file: file.name, name, cwd: launch.cwd, background: !!logFile };
    const unannounce = await announce(announcementFile, about).catch((error) => {
      log.add("warn", notAnnounced(announcementFile, messageOf(error)));
      if (logFile) stop(void 0);
    });
    return async () => {
      close();
      await unannounce?.();
    };
  }
  for (const signal of SIGNALS) process.on(signal, stop);
  try {
    bridge = openBridge({ config, log });
    const toolbox = new Toolbox(config, log, [bridge]);
    transport = openTransport({ config, toolbox, log, listenHost });
    await transport.ready();
    if (transport.problems().length > 0) {
      throw new Failure("runPortTaken", {
        host: listenHost,
        port: serverPort,
        flag: options.host ? "--port / --host" : "--port"
      });
    }
    if (serverPort)
      printAddresses(transport, config.current.serverToken === generatedToken ? generatedToken : void 0);
    if (options.stdio) void serveStdio(config, toolbox, log, Boolean(options.voice)).then(stop);
    if (prepared.dials) withdraw = await openToCommands(toolbox);
    await stopped;
    return 0;
  } finally {
    for (const signal of SIGNALS) process.off(signal, stop);
    if (options.stdio) process.stdin.destroy();
    stopMetrics?.();
    await Promise.all([transport?.close(), bridge?.close()]);
    await withdraw?.();
  }
};
export {
  run
};
