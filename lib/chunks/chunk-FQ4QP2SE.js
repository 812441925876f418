import {
  writeWhole
} from "./chunk-F42VHOIU.js";
import {
  text
} from "./chunk-D2JJKB4D.js";
import {
  Serial
} from "./chunk-2LKGFHOE.js";
import {
  messageOf,
  systemCode
} from "./chunk-6BIL7IQJ.js";

// src/bridge/lines.ts
var EDGE_CHARS = 200;
function readLines(stream, { maxChars, onLine, onOverflow }) {
  let held = "";
  let head;
  const hold = (piece) => {
    held += piece;
    if (head === void 0 && held.length > maxChars) head = held.slice(0, EDGE_CHARS);
    if (head !== void 0) held = held.slice(-EDGE_CHARS);
  };
  const finish = () => {
    if (head !== void 0) onOverflow(head, held);
    else if (held.trim()) onLine(held);
    held = "";
    head = void 0;
  };
  stream.setEncoding("utf8").on("end", finish);
  stream.on("data", (chunk) => {
    let start = 0;
    for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", start)) {
      hold(chunk.slice(start, end));
      finish();
      start = end + 1;
    }
    hold(chunk.slice(start));
  });
}

// src/messages/running.ts
var notAnnounced = (path, cause) => text(
  `dsh-xiaozhi 命令会找不到这个进程（${cause}）。请检查 ${path} 是否可写。`,
  `The dsh-xiaozhi command will not find this process (${cause}). Check that ${path} is writable.`
);

// src/config/running.ts
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
var pluginFile = (homeDir) => join(homeDir, "running.json");
async function readIfPresent(file) {
  try {
    return await readFile(file, "utf8");
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return "";
    throw error;
  }
}
async function announce(file, announcement) {
  const text2 = JSON.stringify({ ...announcement, pid: process.pid, id: crypto.randomUUID() });
  await mkdir(dirname(file), { recursive: true, mode: 448 });
  await writeWhole(file, text2);
  return async () => {
    if (await readIfPresent(file) === text2) await rm(file, { force: true });
  };
}
async function readAnnouncement(file) {
  const text2 = await readIfPresent(file);
  try {
    const announcement = JSON.parse(text2);
    process.kill(announcement.pid, 0);
    return typeof announcement.url === "string" ? announcement : void 0;
  } catch {
    return void 0;
  }
}
var findRunning = (homeDir) => readAnnouncement(pluginFile(homeDir));
function keepAnnounced(config, origin, row, log) {
  const writes = new Serial();
  let withdraw = async () => {
  };
  let announced = "";
  const sync = () => {
    const { homeDir, serverPath, serverToken: token } = config.current;
    const url = origin + serverPath;
    if (announced === url + token) return;
    announced = url + token;
    writes.run(async () => {
      withdraw = await announce(pluginFile(homeDir), { url, token, row });
    }).catch((error) => log.add("warn", notAnnounced(homeDir, messageOf(error))));
  };
  sync();
  const unfollow = config.onChange(sync);
  return () => {
    unfollow();
    return writes.run(() => withdraw());
  };
}

export {
  readLines,
  notAnnounced,
  announce,
  readAnnouncement,
  findRunning,
  keepAnnounced
};
