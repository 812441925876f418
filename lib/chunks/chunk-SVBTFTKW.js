import {
  standaloneConfig
} from "./chunk-CA7DCDK2.js";
import {
  findConfig,
  ownSurroundings,
  readConfigFile,
  readDotenv
} from "./chunk-NYMPVV46.js";
import {
  demandAddress
} from "./chunk-BCP3U7AC.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/cli/launch.ts
import { existsSync } from "node:fs";
import { isIP } from "node:net";
import { extname, parse, resolve } from "node:path";
var INTERPRETERS = new Map([
  [".py", process.platform === "win32" ? "python" : "python3"],
  ...[".js", ".mjs", ".cjs"].map((kind) => [kind, process.execPath])
]);
var launchHere = (name, options) => ({
  ...ownSurroundings(),
  name,
  options
});
function portOf(options, option) {
  const given = options[option];
  if (given === void 0) return 0;
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= 65535) return Number(given);
  throw new Failure("optionNotPort", { flag: `--${option}` });
}
function hostOf({ host, port }) {
  if (host === void 0) return "127.0.0.1";
  if (port === void 0) throw new Failure("optionHostNeedsPort");
  if (host === "localhost" || isIP(host)) return host;
  throw new Failure("optionHostNotIp");
}
function oneOf(given, flag, allowed) {
  const chosen = given === void 0 ? allowed[0] : allowed.find((value) => value === given.toLowerCase());
  if (!chosen) throw new Failure("optionNotListed", { flag, allowed });
  return chosen;
}
function checkedOptions({ name, options }) {
  if (name !== void 0 && options.all) throw new Failure("optionsClash", { first: "NAME", second: "--all" });
  return {
    serverPort: portOf(options, "port"),
    metricsPort: portOf(options, "metrics-port"),
    listenHost: hostOf(options),
    language: oneOf(options.language, "--language", ["zh", "en"]),
    logLevel: oneOf(options["log-level"], "--log-level", ["info", "debug", "warning", "warn", "error"]),
    // An access point takes one provider, so an editor that dialled would take the speaker's tools away.
    dials: !options.stdio || Boolean(options.dial || options.endpoint)
  };
}
function scriptAsFile({ name = "", options, cwd, env }, dotenv) {
  const script = resolve(cwd, name);
  const command = INTERPRETERS.get(extname(name));
  if (options.config !== void 0 || !command || !existsSync(script)) return void 0;
  const mcpServers = { [parse(script).name]: { command, args: [script] } };
  return {
    name: script,
    content: { mcpServers },
    dotenv,
    env: { ...env, MCP_CONFIG: script },
    baseDir: cwd,
    isScript: true
  };
}
function readLaunch(launch) {
  const { name, options, cwd, env } = launch;
  const endpoint = options.endpoint === void 0 ? void 0 : demandAddress(options.endpoint);
  const dotenv = readDotenv(cwd);
  const script = scriptAsFile(launch, dotenv);
  if (script) return { launch, file: { ...script, endpoint } };
  const path = options.config ?? findConfig({ cwd, env: { ...dotenv, ...env } });
  if (path === void 0) throw new Failure("bridgeFileNotFound");
  const file = { ...readConfigFile(path, launch, dotenv), only: name, endpoint };
  return { launch: { ...launch, options: { ...options, config: file.name } }, file };
}
function prepareLaunch(given, generatedToken = "") {
  const checked = checkedOptions(given);
  const { serverPort, language, logLevel, dials } = checked;
  const { launch, file } = readLaunch(given);
  const { config, skipped, names, variables } = standaloneConfig(file, {
    serverPort,
    serverToken: generatedToken,
    language,
    logToolCalls: logLevel === "debug",
    ...!dials && { endpoints: [] }
  });
  if (file.only !== void 0 && !names.includes(file.only)) {
    throw new Failure("runServerUnknown", { file: file.name, name: file.only, names: names.join(", ") });
  }
  return { ...checked, launch, file, config, skipped, variables };
}
function idleReason({ config: { current }, file, launch, serverPort }) {
  if (Object.values(current.mcpServers).every(({ disabled }) => disabled)) {
    return new Failure("runNoServer", { file: file.name });
  }
  const served = launch.options.stdio || serverPort > 0 || current.endpoints.some(({ disabled }) => !disabled);
  return served ? void 0 : new Failure("runNoAddress");
}

export {
  launchHere,
  readLaunch,
  prepareLaunch,
  idleReason
};
