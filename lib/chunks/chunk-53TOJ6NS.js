import {
  planImport
} from "./chunk-VIQMRDV3.js";
import {
  Log,
  openBridge
} from "./chunk-GPLIAWAV.js";
import {
  fixedConfig,
  settle
} from "./chunk-INF4H6BO.js";

// src/cli/standalone.ts
import { setTimeout as sleep } from "node:timers/promises";
function standaloneConfig(file, keys = {}) {
  const { patch, skipped } = planImport(file, settle({}).config);
  return { config: fixedConfig({ ...patch, ...keys }, { ...file.dotenv, ...process.env }), skipped };
}
var PATIENCE_MS = 2e4;
async function withServers(config, work, tool) {
  const log = new Log(config.redact);
  const bridge = openBridge({ config, log });
  const deadline = Date.now() + PATIENCE_MS;
  const starting = () => bridge.states().some(({ state, lastError }) => state === "starting" && !lastError);
  const found = () => bridge.tools(true).some(({ listing }) => listing.name === tool);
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
