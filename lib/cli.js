#!/usr/bin/env node
import {
  print,
  printTable,
  warn
} from "./chunks/chunk-YK3YYBKF.js";
import {
  findMissingLibrary
} from "./chunks/chunk-L264QPIA.js";
import {
  commandWithoutLibraries
} from "./chunks/chunk-VP32QW3V.js";
import {
  unquoted
} from "./chunks/chunk-3M2IRLHW.js";
import {
  PRODUCT,
  causeOf,
  misuse,
  text
} from "./chunks/chunk-D2JJKB4D.js";
import {
  Failure,
  systemCode
} from "./chunks/chunk-6BIL7IQJ.js";
import "./chunks/chunk-WSFCRVEQ.js";

// src/cli/main.ts
import { parseArgs } from "node:util";

// src/messages/cli-help.ts
var line = (usage, zh, en) => [usage, text(zh, en)];
var USAGE = text(`用法：${PRODUCT.name} 命令 [选项]`, `Usage: ${PRODUCT.name} COMMAND [OPTION]...`);
var SEE_HELP = text(`详见 ${PRODUCT.name} --help`, `See ${PRODUCT.name} --help`);
var COMMAND_HELP = {
  status: [line("status", "各设备和各 MCP 服务的状态", "The state of each device and each server")],
  doctor: [
    line("doctor", "检查配置、DSH、设备、服务和通知，并说明怎么修", "Check the whole set-up, and say what to fix")
  ],
  tools: [line("tools", "列出工具", "List the tools")],
  call: [
    line(
      "call NAME [JSON]",
      "调用工具；JSON 写 - 则从标准输入读取",
      "Call a tool; with - for JSON, read it from standard input"
    )
  ],
  endpoint: [
    line("endpoint list", "列出设备", "List the devices"),
    line(
      "endpoint add URL",
      "添加设备；URL 写 - 则从标准输入读取",
      "Add a device; with - for URL, read it from standard input"
    ),
    line("endpoint remove DEVICE", "按编号、名称或地址移除设备", "Remove a device by id, name or address"),
    line("endpoint set DEVICE OPTION...", "修改一台设备", "Change one device"),
    line("endpoint set URL...", "只保留这些地址的设备", "Make these addresses the only devices")
  ],
  import: [
    line("import FILE", "把别的程序的 MCP 配置导入 DSH 插件", "Add another program's MCP config to the DSH plugin")
  ],
  stdio: [
    line("stdio", "把运行中的插件作为 MCP 服务提供给编辑器", "Serve the running plugin to an editor as an MCP server")
  ],
  init: [line("init [DIR]", "生成入门配置和一个示例服务", "Write a starter config and an example server")],
  run: [
    line("run [NAME]", "不用 DSH，直接按配置文件桥接 MCP 服务", "Bridge the servers of a config file, with no DSH")
  ],
  start: [line("start [-d] [NAME]", "同 run；加 -d 则在后台运行", "The same as run; with -d, in the background")],
  stop: [line("stop [NAME]", "停止桥接", "Stop the bridge")],
  restart: [line("restart [NAME]", "按原来的选项重启后台的桥接", "Restart the background bridge with its options")],
  attach: [
    line("attach [NAME]", "跟踪桥接的日志；Ctrl-C 只退出跟踪", "Follow the bridge's log; Ctrl-C leaves it running")
  ]
};
var OPTION_HELP = {
  help: line(
    "-h, --help",
    "显示帮助；写在命令后面则显示它的选项",
    "Show this help, or after a command that command's options"
  ),
  version: line("-v, --version", "显示版本", "Show the version"),
  json: line("--json", "输出 JSON", "Print JSON"),
  plugin: line(
    "--plugin",
    "针对 DSH 插件，即使这里有桥接在运行",
    "Work on the DSH plugin, even beside a running bridge"
  ),
  home: line("--home DIR", "插件的 settings.json 所在的目录", "The folder that holds the plugin's settings.json"),
  config: line(
    "-c, --config FILE",
    "使用这个 xiaozhi.config.json 或 mcp_config.json",
    "Use this xiaozhi.config.json or mcp_config.json"
  ),
  raw: line("--raw", "按编辑器看到的样子，不为音箱处理", "As an editor gets it, not shaped for a speaker"),
  voice: line("--voice", "标准输出上的结果按音箱的方式处理", "Shape results on standard output for a speaker"),
  name: line("--name NAME", "设备名称", "The device's name"),
  url: line("--url URL", "新的接入点地址", "Its new address"),
  access: line("--access LEVEL", "read、write 或 approve", "read, write or approve"),
  servers: line("--servers A,B", "它能用的 MCP 服务，或 all、none", "The servers that it gets, or all, or none"),
  workspaces: line(
    "--workspaces A,B",
    "它能用的工作区编号，或 all、none",
    "Ids of the workspaces that it reaches, or all, or none"
  ),
  pause: line("--pause", "暂停这台设备", "Pause the device"),
  resume: line("--resume", "恢复这台设备", "Resume the device"),
  "dry-run": line("--dry-run", "只报告，不保存", "Report, and save nothing"),
  daemon: line("-d, --daemon", "在后台运行", "Run in the background"),
  all: line("--all", "运行所有未停用的服务（默认）", "Run every server that is not disabled (the default)"),
  endpoint: line("--endpoint URL", "使用这个接入点", "Use this access point"),
  stdio: line(
    "--stdio",
    "在标准输入输出上把工具提供给编辑器，不连接配置里的接入点",
    "Serve an editor on standard input and output, and dial none of the file's access points"
  ),
  dial: line("--dial", "和 --stdio 一起用：仍然连接接入点", "With --stdio, dial the access points all the same"),
  port: line(
    "--port PORT",
    "同时在这个端口提供这些工具；令牌取自 DSH_XIAOZHI_TOKEN，否则自动生成",
    "Also serve the tools on a port; the token is DSH_XIAOZHI_TOKEN, or else generated"
  ),
  host: line("--host ADDRESS", "--port 监听的地址，默认 127.0.0.1", "Where --port listens; 127.0.0.1 by default"),
  language: line(
    "--language zh|en",
    "桥接自己对音箱说的话用哪种语言，默认 zh",
    "The language of the bridge's own words to a speaker; zh by default"
  ),
  "metrics-port": line(
    "--metrics-port PORT",
    "在 127.0.0.1 提供 /health 和 /metrics",
    "Serve /health and /metrics on 127.0.0.1"
  ),
  "log-level": line(
    "--log-level LEVEL",
    "debug（含每次调用）、info、warning 或 error",
    "debug (with every call), info, warning or error"
  )
};

// src/cli/commands.ts
var TARGET = ["config", "plugin", "home"];
var BRIDGE = ["config", "all", "endpoint", "port", "host", "language", "metrics-port", "log-level"];
var FOREGROUND = ["stdio", "dial", "voice"];
var COMMANDS = {
  status: { options: ["json", ...TARGET], args: [0, 0], load: async () => (await import("./chunks/status-6NXCKHRH.js")).status },
  doctor: { options: ["json", ...TARGET], args: [0, 0], load: async () => (await import("./chunks/doctor-UH7BIDCP.js")).doctor },
  tools: { options: ["json", "raw", ...TARGET], args: [0, 0], load: async () => (await import("./chunks/tools-MERJHS7H.js")).tools },
  call: { options: ["json", "raw", ...TARGET], args: [1, 2], load: async () => (await import("./chunks/tools-MERJHS7H.js")).call },
  endpoint: {
    options: ["name", "url", "access", "servers", "workspaces", "pause", "resume", "json", ...TARGET],
    args: [1, Number.POSITIVE_INFINITY],
    load: async () => (await import("./chunks/endpoint-XOECKJU5.js")).endpoint
  },
  import: {
    options: ["dry-run", "json", "home"],
    args: [1, 1],
    load: async () => (await import("./chunks/import-QJH5RYKB.js")).importFile
  },
  stdio: { options: ["voice", "home"], args: [0, 0], load: async () => (await import("./chunks/stdio-4ITKTHFA.js")).stdio },
  init: { options: ["endpoint"], args: [0, 1], load: async () => (await import("./chunks/init-CV7UM7AQ.js")).init },
  run: { options: [...BRIDGE, ...FOREGROUND], args: [0, 1], load: async () => (await import("./chunks/run-F7SRLY57.js")).run },
  start: {
    options: ["daemon", ...BRIDGE, ...FOREGROUND],
    args: [0, 1],
    load: async () => (await import("./chunks/background-MRRC26WF.js")).start
  },
  stop: { options: ["config"], args: [0, 1], load: async () => (await import("./chunks/background-MRRC26WF.js")).stop },
  restart: {
    options: ["daemon", ...BRIDGE],
    args: [0, 1],
    load: async () => (await import("./chunks/background-MRRC26WF.js")).restart
  },
  attach: { options: ["config"], args: [0, 1], load: async () => (await import("./chunks/background-MRRC26WF.js")).attach }
};

// src/cli/options.ts
var OPTIONS = {
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
  json: { type: "boolean" },
  plugin: { type: "boolean" },
  home: { type: "string" },
  config: { type: "string", short: "c" },
  raw: { type: "boolean" },
  voice: { type: "boolean" },
  name: { type: "string" },
  url: { type: "string" },
  access: { type: "string" },
  servers: { type: "string" },
  workspaces: { type: "string" },
  pause: { type: "boolean" },
  resume: { type: "boolean" },
  "dry-run": { type: "boolean" },
  daemon: { type: "boolean", short: "d" },
  all: { type: "boolean" },
  endpoint: { type: "string" },
  stdio: { type: "boolean" },
  dial: { type: "boolean" },
  port: { type: "string" },
  host: { type: "string" },
  language: { type: "string" },
  "metrics-port": { type: "string" },
  "log-level": { type: "string" }
};
var CLASHES = [
  ["pause", "resume"],
  ["daemon", "stdio"],
  ["config", "plugin"]
];
function checkOptions(options, allowed) {
  for (const [name, value] of Object.entries(options)) {
    const flag = name.length === 1 ? `-${name}` : `--${name}`;
    const option = allowed.find((known) => known === name);
    if (!option) throw new Failure("optionUnknown", { flag });
    if (OPTIONS[option].type === "boolean") {
      if (value !== true) throw new Failure("optionTakesNoValue", { flag });
    } else if (value === true || String(value).startsWith("--")) {
      throw new Failure("optionNeedsValue", { flag });
    }
  }
  const clash = CLASHES.find((pair) => pair.every((option) => option in options));
  if (clash) throw new Failure("optionsClash", { first: `--${clash[0]}`, second: `--${clash[1]}` });
}

// src/cli/main.ts
var isCommand = (name) => Object.hasOwn(COMMANDS, name);
function printHelp(name) {
  const usages = name ? COMMAND_HELP[name] : Object.values(COMMAND_HELP).flat();
  const options = name ? COMMANDS[name].options : ["help", "version"];
  const rows = (lines) => lines.map((line2) => ["", ...line2]);
  print(USAGE);
  print("");
  printTable([...rows(usages), [], ...rows(options.map((option) => OPTION_HELP[option]))]);
}
async function main() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true, strict: false });
  for (const key of ["config", "home"]) if (typeof values[key] === "string") values[key] = unquoted(values[key]);
  const options = values;
  const asksHelp = positionals[0] === "help";
  const [name, ...args] = positionals.slice(asksHelp ? 1 : 0).map(unquoted);
  if (options.version || name === "version") {
    print(PRODUCT.version);
    return 0;
  }
  if (name !== void 0 && !isCommand(name)) {
    throw new Failure("commandUnknown", { names: Object.keys(COMMANDS).join(", ") });
  }
  if (options.help || asksHelp) {
    printHelp(name);
    return 0;
  }
  checkOptions(options, name ? COMMANDS[name].options : []);
  if (!name) {
    printHelp();
    return 2;
  }
  const [least, most] = COMMANDS[name].args;
  if (args.length < least || args.length > most) {
    throw new Failure("commandArguments", { usages: COMMAND_HELP[name].map(([usage]) => usage) });
  }
  return (await COMMANDS[name].load())(args, options);
}
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
});
try {
  process.exitCode = await main();
} catch (error) {
  const missing = systemCode(error) === "ERR_MODULE_NOT_FOUND" ? findMissingLibrary() : void 0;
  const misused = error instanceof Failure && error.code in misuse;
  warn(missing ? commandWithoutLibraries(missing.folder, missing.library) : causeOf(error));
  if (misused) warn(SEE_HELP);
  process.exitCode = misused ? 2 : 1;
}
