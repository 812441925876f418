import {
  Log,
  openBridge
} from "./chunk-YDYTXQZ2.js";
import {
  planImport
} from "./chunk-5H2WYKOC.js";
import {
  fixedConfig,
  settle
} from "./chunk-EMUSI53Q.js";

// src/cli/standalone.ts
import { setTimeout as sleep } from "node:timers/promises";
function standaloneConfig(file, keys = {}) {
  const { patch, skipped, names } = planImport(file, settle({}).config);
  const isServed = ({ servers }) => file.only === void 0 || servers?.length !== 0;
  const endpoints = patch.endpoints?.filter(isServed) ?? [];
  return { config: fixedConfig({ ...patch, endpoints, ...keys }, { ...file.dotenv, ...file.env }), skipped, names };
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
