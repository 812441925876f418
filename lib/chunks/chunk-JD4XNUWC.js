import {
  configIn,
  isSamePath,
  pathOfConfig
} from "./chunk-NYMPVV46.js";
import {
  ANSWER_WITHIN_MS,
  ask,
  exchangeOverHttp,
  homeDirOf
} from "./chunk-A3XN2II5.js";
import {
  findRunning,
  readAnnouncement
} from "./chunk-FQ4QP2SE.js";
import {
  statusWords
} from "./chunk-PPGVCSQK.js";
import {
  warn
} from "./chunk-YK3YYBKF.js";
import {
  Failure,
  isFailure,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/cli/bridges.ts
import { existsSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
var PING_WITHIN_MS = 2e3;
var bridgesFolder = () => join(homeDirOf({}), "bridges");
var bridgeFile = (pid) => join(bridgesFolder(), `${pid}.json`);
function bridgeExchange(bridge, query = "") {
  const silent = new Failure("runSilent", { pid: bridge.pid });
  return exchangeOverHttp(bridge, query, {
    unreachable: (error) => /^ECONN|^EPIPE/.test(systemCode(error)) ? new Failure("runGone") : silent,
    // Another program has the port by now.
    refused: () => new Failure("runGone")
  });
}
function askBridge(bridge, name, params = {}) {
  const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
  return ask(bridgeExchange(bridge), `dsh-xiaozhi/${name}`, params, signal);
}
async function readBridge(file) {
  const bridge = await readAnnouncement(file);
  try {
    if (bridge) await ask(bridgeExchange(bridge), "ping", {}, AbortSignal.timeout(PING_WITHIN_MS));
    return bridge;
  } catch (error) {
    return isFailure(error, "runSilent") ? bridge : void 0;
  }
}
async function findBridges() {
  const folder = bridgesFolder();
  const names = existsSync(folder) ? (await readdir(folder)).filter((name) => /^\d+\.json$/.test(name)) : [];
  const found = names.map(async (name) => {
    const bridge = await readBridge(join(folder, name));
    if (!bridge) await rm(join(folder, name), { force: true });
    return bridge ?? [];
  });
  return (await Promise.all(found)).flat();
}
function demandOneFile(bridges) {
  const files = [...new Set(bridges.map(({ file }) => file))];
  if (files.length > 1) throw new Failure("runSeveralFiles", { files });
  return bridges;
}
var isHere = ({ cwd, file }) => isSamePath(cwd, ".") || isSamePath(dirname(file), ".");
async function chooseBridges({ config }, name) {
  const all = (await findBridges()).filter((bridge) => name === void 0 || bridge.name === name);
  if (config !== void 0) return all.filter(({ file }) => isSamePath(file, pathOfConfig(config)));
  const here = all.filter(isHere);
  return demandOneFile(here.length > 0 || configIn(".") ? here : all);
}
async function chooseBridgesOverPlugin(options) {
  if (options.config !== void 0) return chooseBridges(options);
  if (options.plugin || options.home !== void 0) return [];
  if (!await findRunning(homeDirOf(options))) return chooseBridges(options);
  const here = demandOneFile((await findBridges()).filter(isHere));
  if (here[0]) warn(statusWords.bridgeChosen(here[0].file));
  return here;
}
async function statusOfBridges(bridges) {
  const each = await Promise.all(bridges.map((bridge) => askBridge(bridge, "status")));
  return {
    version: each[0]?.version ?? "",
    problems: each.flatMap(({ problems }) => problems),
    devices: each.flatMap(({ devices }) => devices),
    servers: each.flatMap(({ servers }) => servers)
  };
}

export {
  bridgesFolder,
  bridgeFile,
  bridgeExchange,
  askBridge,
  readBridge,
  findBridges,
  chooseBridges,
  chooseBridgesOverPlugin,
  statusOfBridges
};
