import {
  LOG_FILE_VARIABLE,
  olderLog
} from "./chunk-2Q7QIYO3.js";
import {
  idleReason,
  launchHere,
  prepareLaunch
} from "./chunk-SVBTFTKW.js";
import "./chunk-CA7DCDK2.js";
import "./chunk-SZZSSYHS.js";
import {
  askBridge,
  bridgeFile,
  bridgesFolder,
  chooseBridges,
  findBridges,
  readBridge
} from "./chunk-JD4XNUWC.js";
import {
  isSamePath
} from "./chunk-NYMPVV46.js";
import "./chunk-PUF2LWCF.js";
import "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import "./chunk-BCP3U7AC.js";
import {
  runWords
} from "./chunk-PPGVCSQK.js";
import {
  print,
  printLogEntry,
  warn
} from "./chunk-YK3YYBKF.js";
import "./chunk-AYR4LXM6.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  withLock
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-E4NMC7H5.js";
import {
  causeOf
} from "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure,
  isFailure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/background.ts
import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { open, readFile, rename } from "node:fs/promises";
import { join, parse } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
var POLL_MS = 100;
var STOP_WITHIN_MS = 6e4;
function argumentsOf({ name, options: { daemon, ...options } }) {
  const given = Object.entries(options).filter(([, value]) => value !== void 0);
  const flags = given.map(([key, value]) => value === true ? `--${key}` : `--${key}=${value}`);
  return ["run", ...flags, ...name === void 0 ? [] : ["--", name]];
}
async function spawnBridge(launch, file) {
  const id = hash("sha256", `${file} ${launch.name}`).slice(0, 8);
  const logFile = join(bridgesFolder(), `${parse(file).name}-${id}.log`);
  if (existsSync(logFile)) await rename(logFile, olderLog(logFile));
  const log = await open(logFile, "a", 384);
  const child = spawn(process.execPath, [process.argv[1], ...argumentsOf(launch)], {
    cwd: launch.cwd,
    env: { ...launch.env, [LOG_FILE_VARIABLE]: logFile },
    stdio: ["ignore", log.fd, log.fd],
    detached: true,
    windowsHide: true
  });
  await once(child, "spawn").finally(() => log.close());
  child.unref();
  const pid = child.pid;
  const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
  while (!hasEnded() && !await readBridge(bridgeFile(pid))) await sleep(POLL_MS);
  warn((await readFile(logFile, "utf8")).trimEnd());
  if (hasEnded()) throw new Failure("runDidNotStart");
  print(runWords.started(pid, logFile));
}
async function demandNotRunning({ launch, file }) {
  const overlaps = ({ name }) => !name || !launch.name || name === launch.name;
  const rival = (await findBridges()).find((bridge) => isSamePath(bridge.file, file.name) && overlaps(bridge));
  if (rival) throw new Failure("runAlreadyRunning", rival);
}
async function startInBackground(launch) {
  const prepared = prepareLaunch(launch);
  await withLock(bridgesFolder(), async () => {
    await demandNotRunning(prepared);
    await spawnBridge(prepared.launch, prepared.file.name);
  });
}
async function stopBridge(bridge) {
  await askBridge(bridge, "stop").catch((error) => {
    if (!isFailure(error, "runGone")) throw error;
  });
  for (const deadline = Date.now() + STOP_WITHIN_MS; await readBridge(bridgeFile(bridge.pid)); await sleep(POLL_MS)) {
    if (Date.now() > deadline) throw new Failure("runSilent", bridge);
  }
  print(runWords.stopped(bridge.file));
}
async function demandBridges(options, name) {
  const bridges = await chooseBridges(options, name);
  if (bridges.length === 0) throw new Failure("runNotRunning");
  return bridges;
}
var start = async (args, options) => {
  const launch = launchHere(args[0], options);
  if (options.daemon) {
    await startInBackground(launch);
    return 0;
  }
  const prepared = prepareLaunch(launch);
  if (prepared.dials) await demandNotRunning(prepared);
  return (await import("./run-F7SRLY57.js")).run(args, options);
};
var stop = async ([name], options) => {
  await Promise.all((await demandBridges(options, name)).map(stopBridge));
  return 0;
};
var restart = async ([name], options) => {
  const bridges = await chooseBridges(options, name);
  const inForeground = bridges.find(({ background }) => !background);
  if (inForeground) throw new Failure("runInForeground", inForeground);
  if (bridges.length === 0) await startInBackground(launchHere(name, options));
  for (const bridge of bridges) {
    const earlier = await askBridge(bridge, "launch");
    const launch = { ...earlier, options: { ...earlier.options, ...options, config: earlier.options.config } };
    const idle = idleReason(prepareLaunch(launch));
    if (idle) throw idle;
    await stopBridge(bridge);
    await startInBackground(launch);
  }
  return 0;
};
async function followLog(bridge) {
  warn(runWords.attached(bridge.file));
  try {
    for (let after = -1; ; await sleep(2 * POLL_MS)) {
      for (const entry of await askBridge(bridge, "log", { after })) {
        printLogEntry(entry, print);
        after = entry.seq;
      }
    }
  } catch (error) {
    if (!isFailure(error, "runGone")) throw error;
    warn(causeOf(error));
  }
}
var attach = async ([name], options) => {
  await Promise.all((await demandBridges(options, name)).map(followLog));
  return 0;
};
export {
  attach,
  restart,
  start,
  stop
};
