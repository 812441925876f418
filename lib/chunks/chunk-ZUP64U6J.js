import {
  Stop
} from "./chunk-CUPJBVW2.js";
import {
  isRecord,
  readJsonc
} from "./chunk-INF4H6BO.js";

// src/cli/config-file.ts
import { isUtf8 } from "node:buffer";
import { existsSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, resolve } from "node:path";

// src/cli/dotenv.ts
var ENTRY = /^[ \t]*(?:export[ \t]+)?([^\s=#]+)[ \t]*=(?:[ \t]*"((?:\\[\s\S]|[^"\\])*)"|[ \t]*'((?:\\[\s\S]|[^'\\])*)'|(.*))/gm;
var ESCAPED = { n: "\n", r: "\r", t: "	" };
function parseDotenv(text) {
  const entries = [...text.replace(/\r\n?/g, "\n").matchAll(ENTRY)];
  return Object.fromEntries(
    entries.map(([, name, double, single, bare = ""]) => [
      name,
      double?.replace(/\\([\\'"nrt])/g, (_, char) => ESCAPED[char] ?? char) ?? single?.replace(/\\([\\'])/g, "$1") ?? bare.replace(/\s#.*/, "").trim()
    ])
  );
}

// src/cli/config-file.ts
var XIAOZHI_NAMES = ["xiaozhi.config.json", "xiaozhi.config.jsonc", "xiaozhi.config.json5"];
var NAMES = [...XIAOZHI_NAMES, "mcp_config.json"];
var isFile = (path) => existsSync(path) && statSync(path).isFile();
var firstIn = (folder, names) => names.map((name) => join(folder, name)).find(isFile);
async function readDotenv(folder) {
  const file = resolve(folder, ".env");
  if (!isFile(file)) return {};
  const bytes = await readFile(file);
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Stop(`${file} 不是 UTF-8 编码，请另存为 UTF-8。`, `${file} is not UTF-8. Save it as UTF-8.`);
  }
  return parseDotenv(new TextDecoder().decode(bytes));
}
function findConfig(env) {
  if (env.MCP_CONFIG) return env.MCP_CONFIG;
  const chosen = env.XIAOZHI_CONFIG_DIR ? firstIn(env.XIAOZHI_CONFIG_DIR, NAMES) : void 0;
  return chosen ?? firstIn(".", NAMES) ?? firstIn(join(homedir(), ".xiaozhi-client"), XIAOZHI_NAMES);
}
function baseDirOf({ mcpServers }, folder) {
  const words = Object.values(isRecord(mcpServers) ? mcpServers : {}).flatMap((server) => isRecord(server) ? [server.command, server.args].flat() : []).filter((word) => typeof word === "string").filter((word) => !isAbsolute(word));
  const holdsScripts = (base) => words.some((word) => isFile(join(base, word)));
  return !holdsScripts(folder) && holdsScripts(".") ? resolve() : folder;
}
async function readConfigFile(path, below = {}) {
  const name = resolve(firstIn(path, NAMES) ?? path);
  const file = await readJsonc(name);
  if (!file) throw new Stop(`没有 ${name} 这个文件。`, `There is no file ${name}.`);
  const dotenv = { ...below, ...await readDotenv(dirname(name)) };
  return { name, content: file.value, dotenv, env: process.env, baseDir: baseDirOf(file.value, dirname(name)) };
}

export {
  readDotenv,
  findConfig,
  readConfigFile
};
