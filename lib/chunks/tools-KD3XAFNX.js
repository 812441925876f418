import {
  Toolbox
} from "./chunk-K3I3FIKS.js";
import {
  McpSession
} from "./chunk-TW3JQLQZ.js";
import "./chunk-Y7M5PTP2.js";
import {
  standaloneConfig,
  withServers
} from "./chunk-53TOJ6NS.js";
import {
  readConfigFile
} from "./chunk-ZUP64U6J.js";
import "./chunk-VIQMRDV3.js";
import "./chunk-GPLIAWAV.js";
import "./chunk-OARLNOTB.js";
import "./chunk-E4NMC7H5.js";
import {
  ask,
  pluginExchange,
  withSettings
} from "./chunk-GFOT6GIV.js";
import {
  Stop,
  UsageError,
  local,
  pick,
  print,
  printJson,
  printTable,
  warn
} from "./chunk-CUPJBVW2.js";
import "./chunk-HGIURP3T.js";
import "./chunk-RF42SO2H.js";
import {
  parseJsonc
} from "./chunk-INF4H6BO.js";
import "./chunk-UXU4E3X3.js";
import "./chunk-YMOXWNC5.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/tools.ts
import { text } from "node:stream/consumers";
var SUMMARY_CHARS = 70;
async function withTools(options, tool, work) {
  const voice = !options.raw;
  if (options.config === void 0) {
    return withSettings(options, (settings) => work(pluginExchange(settings, `as=cli&voice=${Number(voice)}`)));
  }
  const { config, skipped } = standaloneConfig(await readConfigFile(options.config), { replyWithinMs: 29e4 });
  for (const reason of skipped) warn(pick(`已跳过 ${reason.zh}`, `Skipped ${reason.en}`));
  const serve = (bridge, log) => {
    for (const { name, lastError } of bridge.states()) if (lastError) warn(`${name}: ${local(lastError)}`);
    const shared = {
      config,
      toolbox: new Toolbox(config, log, [bridge]),
      caller: { kind: "cli", id: "", voice }
    };
    return work((message) => new Promise((send) => new McpSession({ ...shared, send }).receive(message)));
  };
  return withServers(config, serve, tool);
}
var list = async (exchange) => (await ask(exchange, "tools/list")).tools;
function summaryOf({ description = "" }) {
  const chars = [...description.trim()];
  return chars.length > SUMMARY_CHARS ? `${chars.slice(0, SUMMARY_CHARS - 1).join("")}…` : chars.join("");
}
var tools = (_, options) => withTools(options, void 0, async (exchange) => {
  const listed = await list(exchange);
  if (options.json) printJson(listed);
  else if (listed.length === 0) print(pick("没有可用的工具。", "No tools are available."));
  else printTable(listed.map((tool) => [tool.name, summaryOf(tool)]));
  return 0;
});
function argumentsOf(json) {
  try {
    return parseJsonc(json, "JSON");
  } catch {
    throw new UsageError(
      `参数必须是一个 JSON 对象，例如 '{"text": "你好"}'。如果 shell 吃掉了引号，请写 - 并从标准输入传入。`,
      `The arguments must be one JSON object, such as '{"text": "hello"}'. If the shell eats the quotes, write - and pipe it in.`
    );
  }
}
var call = async ([name, json = "{}"], options) => {
  const args = argumentsOf(json === "-" ? await text(process.stdin) : json);
  return withTools(options, name, async (exchange) => {
    if (!(await list(exchange)).some((tool) => tool.name === name)) {
      throw new Stop(
        `没有可用的工具 ${name}：它不存在、已关闭，或者权限不够。用 tools 命令查看可用的工具。`,
        `The tool ${name} is not available: it does not exist, is switched off or is not permitted. The tools command lists those that are.`
      );
    }
    const result = await ask(exchange, "tools/call", { name, arguments: args });
    const show = result.isError ? warn : print;
    if (options.json) printJson(result);
    else for (const block of result.content) show(block.text ?? `[${block.type}]`);
    return result.isError ? 1 : 0;
  });
};
export {
  call,
  tools
};
