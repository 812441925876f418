import {
  Log,
  openBridge
} from "./chunk-SZZSSYHS.js";
import {
  planImport
} from "./chunk-AYR4LXM6.js";
import {
  fixedConfig,
  settle
} from "./chunk-F42VHOIU.js";

// src/cli/standalone.ts
import { setTimeout as sleep } from "node:timers/promises";
function standaloneConfig(file, keys = {}) {
  const { patch, skipped, names, dotenv } = planImport({ ...file, standalone: true }, settle({}).config);
  const variables = { ...dotenv, ...file.env };
  const isServed = ({ servers }) => file.only === void 0 || servers?.length !== 0;
  const endpoints = patch.endpoints?.filter(isServed) ?? [];
  const serverToken = variables.DSH_XIAOZHI_TOKEN?.trim() || keys.serverToken;
  return { config: fixedConfig({ ...patch, endpoints, ...keys, serverToken }, variables), skipped, names, variables };
}
var PATIENCE_MS = 2e4;
async function withServers(config, work, tool) {
  const log = new Log(config.redact);
  const bridge = openBridge({ config, log });
  const deadline = Date.now() + PATIENCE_MS;
  const starting = () => bridge.states().some(({ state, lastError }) => state === "starting" && !lastError);
  const found = () => bridge.tools({ kind: "cli", id: "", voice: true }).some(({ listing }) => listing.name === tool);
  try {
    while (starting() && !found() && Date.now() < deadline) await sleep(20);
    return await work(bridge, log);
  } finally {
    await bridge.close();
  }
}

export {
  standaloneConfig,
  PATIENCE_MS,
  withServers
};
