import {
  chooseBridgesOverPlugin,
  statusOfBridges
} from "./chunk-JD4XNUWC.js";
import "./chunk-NYMPVV46.js";
import {
  askStatus,
  pluginExchange,
  withSettings
} from "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import {
  STATES,
  statusWords
} from "./chunk-PPGVCSQK.js";
import {
  local,
  print,
  printJson,
  printTable
} from "./chunk-YK3YYBKF.js";
import "./chunk-AYR4LXM6.js";
import "./chunk-G4GK4JOV.js";
import "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import {
  causeOf
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/status.ts
async function readStatus(options) {
  const bridges = await chooseBridgesOverPlugin(options);
  if (bridges.length > 0) return [await statusOfBridges(bridges), bridges];
  if (options.config !== void 0) throw new Failure("runNotRunning");
  return [await withSettings(options, (settings) => askStatus(pluginExchange(settings))), []];
}
function printStatus({ problems, devices, servers }) {
  if (devices.length === 0) print(statusWords.noDevices);
  else {
    printTable([
      statusWords.deviceColumns,
      ...devices.map(({ id, name, state, calls, reconnects, lastError }) => [
        name || id,
        STATES[state],
        String(calls),
        String(reconnects),
        lastError ?? ""
      ])
    ]);
  }
  if (servers.length > 0) {
    print("");
    printTable([
      statusWords.serverColumns,
      ...servers.map(({ name, type, state, tools, restarts, lastError }) => [
        name,
        type,
        STATES[state],
        String(tools.filter((tool) => tool.enabled).length),
        String(tools.reduce((sum, tool) => sum + tool.uses, 0)),
        String(restarts),
        lastError ?? ""
      ])
    ]);
  }
  for (const problem of problems) print(`
! ${local(problem)}`);
  for (const { name, warnings } of servers) for (const warning of warnings) print(`
! ${name}: ${local(warning)}`);
}
var status = async (_, options) => {
  const [found, bridges] = await readStatus(options).catch((error) => {
    if (options.json) printJson({ running: false, error: local(causeOf(error)) });
    throw error;
  });
  if (options.json) {
    const processes = bridges.map(({ file, name, pid, background }) => ({ file, name, pid, background }));
    printJson({ running: true, ...bridges.length > 0 && { bridges: processes }, ...found });
    return 0;
  }
  if (bridges.length === 0) print(statusWords.pluginRuns(found.version));
  for (const { file, pid } of bridges) print(statusWords.bridgeRuns(file, pid));
  print("");
  printStatus(found);
  return 0;
};
export {
  status
};
