import {
  parseConfig
} from "./chunk-AYR4LXM6.js";
import {
  unquoted
} from "./chunk-3M2IRLHW.js";
import {
  isRecord
} from "./chunk-6OTCA6Q7.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/cli/config-file.ts
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";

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
var EDITOR_FOLDERS = [".vscode", ".cursor", ".gemini", ".claude"];
var ownSurroundings = () => ({ cwd: process.cwd(), env: { ...process.env } });
var isFile = (path) => existsSync(path) && statSync(path).isFile();
var realPath = (path) => existsSync(path) ? realpathSync.native(path) : resolve(path);
var isSamePath = (a, b) => realPath(a) === realPath(b);
var configIn = (folder, names = NAMES) => names.map((name) => resolve(folder, name)).find(isFile);
var pathOfConfig = (path) => configIn(path) ?? resolve(path);
function readText(file, tidy = (bytes) => bytes) {
  if (!isFile(file)) return void 0;
  const bytes = tidy(readFileSync(file));
  if (!isUtf8(bytes) || bytes.includes(0)) throw new Failure("bridgeFileNotUtf8", { file });
  return new TextDecoder().decode(bytes);
}
var withoutForeignComments = (bytes) => isUtf8(bytes) ? bytes : Buffer.from(bytes.toString("latin1").replace(/^[ \t]*#.*/gm, ""), "latin1");
function readEnvFile(file) {
  const text = readText(file, withoutForeignComments);
  return text === void 0 ? void 0 : parseDotenv(text);
}
var readDotenv = (folder) => readEnvFile(resolve(folder, ".env")) ?? {};
function findConfig({ cwd, env }) {
  const pathIn = (variable) => resolve(cwd, unquoted(variable));
  if (env.MCP_CONFIG) return pathIn(env.MCP_CONFIG);
  const chosen = env.XIAOZHI_CONFIG_DIR ? configIn(pathIn(env.XIAOZHI_CONFIG_DIR)) : void 0;
  return chosen ?? configIn(cwd) ?? configIn(join(homedir(), ".xiaozhi-client"), XIAOZHI_NAMES);
}
function baseDirOf({ mcpServers }, folder, cwd) {
  const words = Object.values(isRecord(mcpServers) ? mcpServers : {}).flatMap((server) => isRecord(server) ? [server.command, server.args].flat() : []).filter((word) => typeof word === "string").filter((word) => !isAbsolute(word));
  const holdsScripts = (base) => words.some((word) => isFile(join(base, word)));
  return !holdsScripts(folder) && holdsScripts(cwd) ? cwd : folder;
}
function refusedInClaude(file) {
  if (basename(file) !== ".mcp.json") return [];
  return ["settings.json", "settings.local.json"].flatMap((name) => {
    const settings = join(dirname(file), ".claude", name);
    return parseConfig(readText(settings) || "{}", settings).disabledMcpjsonServers ?? [];
  });
}
function readConfigFile(path, { cwd, env } = ownSurroundings(), below = {}) {
  const name = pathOfConfig(resolve(cwd, path));
  const text = readText(name);
  if (text === void 0) throw new Failure("bridgeFileMissing", { file: name });
  const content = parseConfig(text, name);
  const folder = dirname(name);
  const project = EDITOR_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
  const dotenv = { ...below, ...readDotenv(project), ...readDotenv(folder) };
  const baseDir = project === folder ? baseDirOf(content, folder, cwd) : project;
  return { name, content, dotenv, env, baseDir, readEnvFile, switchedOff: refusedInClaude(name) };
}

export {
  ownSurroundings,
  isSamePath,
  configIn,
  pathOfConfig,
  readText,
  readDotenv,
  findConfig,
  readConfigFile
};
