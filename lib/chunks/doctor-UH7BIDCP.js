import {
  readLaunch
} from "./chunk-SVBTFTKW.js";
import {
  PATIENCE_MS,
  standaloneConfig,
  withServers
} from "./chunk-CA7DCDK2.js";
import "./chunk-SZZSSYHS.js";
import {
  askBridge,
  chooseBridgesOverPlugin
} from "./chunk-JD4XNUWC.js";
import {
  readConfigFile
} from "./chunk-NYMPVV46.js";
import "./chunk-PUF2LWCF.js";
import {
  askStatus,
  pluginExchange,
  withSettings
} from "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import "./chunk-BCP3U7AC.js";
import {
  STATES
} from "./chunk-PPGVCSQK.js";
import {
  local,
  print,
  printJson,
  printTable
} from "./chunk-YK3YYBKF.js";
import {
  channelProblems,
  nameOf
} from "./chunk-PE6TKNK5.js";
import "./chunk-AYR4LXM6.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-E4NMC7H5.js";
import {
  PRODUCT,
  causeOf,
  text,
  verbatim
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/doctor.ts
import { setTimeout as sleep } from "node:timers/promises";

// src/messages/doctor.ts
var OUTCOMES = { ok: text("正常", "ok"), note: text("提示", "note"), fix: text("待修", "FIX") };
var subjects = {
  config: text("配置", "config"),
  dsh: verbatim("DSH"),
  bridge: text("桥接", "bridge"),
  devices: text("设备", "devices"),
  device: (name) => text(`设备 ${name}`, `device ${name}`),
  server: (name) => text(`服务 ${name}`, `server ${name}`),
  notices: text("通知", "notices")
};
var findings = {
  pluginOff: text("小智接入已停用。请把 enabled 设为 true。", "The plugin is disabled. Set enabled to true."),
  running: (version) => text(`${version} 版正在运行。`, `Version ${version} is running.`),
  otherVersion: (running, own) => text(
    `运行的是 ${running}，这个命令是 ${own}。升级后请重启它。`,
    `It runs ${running} and this command is ${own}. Restart it after an update.`
  ),
  noDevices: text("还没有设备。请运行 endpoint add 地址。", "There are none yet. Run endpoint add with an address."),
  notDialled: text("地址格式正确；没有尝试连接。", "The address is well formed; it was not dialled."),
  waiting: text(
    "已连上，小智还没来取工具。请唤醒音箱。",
    "Linked; Xiaozhi has not asked for tools yet. Wake the speaker."
  ),
  noPin: text(
    "权限是 approve，但没有设置批准口令（approvalPin），所以它不能批准任何操作。请在设置页填一个，或把权限改为 write。",
    "It has approve access but no approvalPin is set, so it cannot grant anything. Set one on the settings page, or lower its access to write."
  ),
  stillStarting: text(
    "还没有完成 MCP 握手。如果它是第一次下载，请稍后再试；否则请确认它是 MCP 服务。",
    "It has not finished the MCP handshake. If this is its first download, try later. Otherwise check that it is an MCP server."
  ),
  ready: (count) => text(`已就绪，启用的工具：${count}。`, `Ready; tools enabled: ${count}.`),
  readyAgain: (count, cause) => text(
    `已就绪，启用的工具：${count}。刚刚重启过：${cause.zh}`,
    `Ready; tools enabled: ${count}. Just restarted: ${cause.en}`
  ),
  unknownServers: (names) => text(
    `它的 servers 里的 ${names} 不存在，请检查拼写。`,
    `Its list of servers names ${names}, which does not exist. Check the spelling.`
  ),
  unknownTools: (names) => text(
    `它的 tools 里的 ${names} 不存在，请检查拼写。`,
    `Its tool filter names ${names}, which does not exist. Check the spelling.`
  ),
  channelFine: (name) => text(`${name.zh}：设置正确；没有发送任何消息。`, `${name.en}: the settings are sound; nothing was sent.`)
};
var verdict = (toFix) => toFix > 0 ? text(`有 ${toFix} 项要修。`, `To fix: ${toFix}.`) : text("没有要修的。", "Nothing to fix.");

// src/cli/doctor.ts
function check(outcome, subject, message) {
  return { outcome, subject: local(subject), message: local(message) };
}
var deviceSubject = ({ id, name }) => subjects.device(name || id);
function deviceCheck(device) {
  const { state, lastError } = device;
  const subject = deviceSubject(device);
  if (state === "connected") return check("ok", subject, STATES[state]);
  if (state === "waiting") return check("ok", subject, findings.waiting);
  if (lastError) return check("fix", subject, lastError);
  return check(state === "disabled" ? "note" : "fix", subject, STATES[state]);
}
function serverCheck({ name, state, tools, lastError }) {
  const subject = subjects.server(name);
  if (state === "disabled") return check("note", subject, STATES[state]);
  if (state !== "ready") return check("fix", subject, lastError ?? findings.stillStarting);
  const count = `${tools.filter((tool) => tool.enabled).length}/${tools.length}`;
  return lastError ? check("note", subject, findings.readyAgain(count, lastError)) : check("ok", subject, findings.ready(count));
}
function serverChecks(server) {
  return [serverCheck(server), ...server.warnings.map((warning) => check("note", subjects.server(server.name), warning))];
}
function uselessSettings({ endpoints, mcpServers, approvalPin }, servers) {
  const checks = [];
  for (const device of endpoints) {
    const unknown = device.servers?.filter((name) => !Object.hasOwn(mcpServers, name)).join(", ");
    if (unknown) checks.push(check("fix", deviceSubject(device), findings.unknownServers(unknown)));
    if (device.access === "approve" && !device.disabled && !approvalPin) {
      checks.push(check("fix", deviceSubject(device), findings.noPin));
    }
  }
  for (const { name, tools } of servers.filter(({ state }) => state === "ready")) {
    const known = tools.flatMap(({ aliases }) => aliases);
    const { allow = [], deny = [] } = mcpServers[name]?.tools ?? {};
    const unknown = [...allow, ...deny].filter((tool) => !known.includes(tool)).join(", ");
    if (unknown) checks.push(check("fix", subjects.server(name), findings.unknownTools(unknown)));
  }
  return checks;
}
function channelChecks(config) {
  const problems = channelProblems(config);
  if (problems.length > 0) return problems.map((problem) => check("fix", subjects.notices, problem));
  const inUse = config.notify.filter(({ on }) => on.length > 0);
  return inUse.map((channel) => check("ok", subjects.notices, findings.channelFine(nameOf(channel))));
}
async function checksAtRest(config) {
  const servers = await withServers(config, async (bridge) => bridge.states());
  return [
    ...config.current.endpoints.map(
      (device) => check("note", deviceSubject(device), device.disabled ? STATES.disabled : findings.notDialled)
    ),
    ...servers.flatMap(serverChecks),
    ...uselessSettings(config.current, servers)
  ];
}
async function steadyStatus(readStatus) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(200)) {
    const status = await readStatus();
    const busy = [...status.devices, ...status.servers].some(
      ({ state, lastError }) => (state === "connecting" || state === "starting") && !lastError
    );
    if (!busy || Date.now() > deadline) return status;
  }
}
function checksOfProcess(subject, status, config, told) {
  const { version, devices, servers } = status;
  const problems = status.problems.filter((problem) => !told.some(({ en }) => en === problem.en));
  const faults = problems.map((problem) => check("fix", subject, problem));
  if (version !== PRODUCT.version) faults.push(check("note", subject, findings.otherVersion(version, PRODUCT.version)));
  return [
    ...faults.length > 0 ? faults : [check("ok", subject, findings.running(version))],
    ...devices.map(deviceCheck),
    ...servers.flatMap(serverChecks),
    ...uselessSettings(config, servers)
  ];
}
function configChecks(file, { enabled }, problems) {
  if (problems.length > 0) return problems.map((problem) => check("fix", subjects.config, problem));
  return [enabled ? check("ok", subjects.config, file) : check("fix", subjects.config, findings.pluginOff)];
}
async function pluginChecks(settings) {
  const { file, current } = settings;
  const told = [...settings.problems(), ...channelProblems(current)];
  const ofProcess = await steadyStatus(() => askStatus(pluginExchange(settings))).then(
    (status) => checksOfProcess(subjects.dsh, status, current, told),
    async (error) => [check("fix", subjects.dsh, causeOf(error)), ...await checksAtRest(settings)]
  );
  const noDevices = current.mode === "endpoint" && current.endpoints.length === 0;
  return [
    ...configChecks(file, current, settings.problems()),
    ...ofProcess,
    ...noDevices ? [check("note", subjects.devices, findings.noDevices)] : [],
    ...channelChecks(current)
  ];
}
async function fileChecks(file, bridge) {
  const { config, skipped } = standaloneConfig(file);
  const status = bridge && await steadyStatus(() => askBridge(bridge, "status"));
  return [
    ...configChecks(file.name, config.current, config.problems()),
    ...skipped.map((reason) => check(reason.mistake ? "fix" : "note", subjects.config, reason)),
    ...status ? checksOfProcess(subjects.bridge, status, config.current, config.problems()) : await checksAtRest(config)
  ];
}
async function runChecks(options) {
  const bridges = await chooseBridgesOverPlugin(options);
  if (bridges.length > 0) {
    const each = bridges.map(async (bridge) => fileChecks(readLaunch(await askBridge(bridge, "launch")).file, bridge));
    return (await Promise.all(each)).flat();
  }
  return options.config === void 0 ? withSettings(options, pluginChecks) : fileChecks(readConfigFile(options.config));
}
var doctor = async (_, options) => {
  const checks = await runChecks(options);
  const toFix = checks.filter(({ outcome }) => outcome === "fix").length;
  if (options.json) printJson({ ok: toFix === 0, checks });
  else {
    printTable(checks.map(({ outcome, subject, message }) => [OUTCOMES[outcome], subject, message]));
    print(`
${local(verdict(toFix))}`);
  }
  return toFix > 0 ? 1 : 0;
};
export {
  doctor
};
