import {
  writeWhole
} from "./chunk-INF4H6BO.js";

// src/cli/running.ts
import { mkdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
var fileIn = (homeDir) => join(homeDir, "running.json");
async function announce(homeDir, running) {
  const file = fileIn(homeDir);
  const text = JSON.stringify({ ...running, pid: process.pid, id: crypto.randomUUID() });
  await mkdir(homeDir, { recursive: true, mode: 448 });
  await writeWhole(file, text);
  return async () => {
    if (await readFile(file, "utf8").catch(() => "") === text) await rm(file, { force: true });
  };
}
async function findRunning(homeDir) {
  try {
    const { url, token, row, pid } = JSON.parse(await readFile(fileIn(homeDir), "utf8"));
    process.kill(pid, 0);
    return typeof url === "string" ? { url, token, row } : void 0;
  } catch {
    return void 0;
  }
}

export {
  announce,
  findRunning
};
