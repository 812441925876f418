import {
  localExchange
} from "./chunk-E55J3DE4.js";
import {
  Toolbox
} from "./chunk-RYWLKKSB.js";
import {
  standaloneConfig,
  withServers
} from "./chunk-CA7DCDK2.js";
import "./chunk-SZZSSYHS.js";
import {
  bridgeExchange,
  chooseBridgesOverPlugin
} from "./chunk-JD4XNUWC.js";
import {
  readConfigFile
} from "./chunk-NYMPVV46.js";
import "./chunk-FNEMIE4Y.js";
import "./chunk-PUF2LWCF.js";
import {
  ask,
  pluginExchange,
  withSettings
} from "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import {
  importWords,
  statusWords
} from "./chunk-PPGVCSQK.js";
import {
  local,
  print,
  printJson,
  printTable,
  warn
} from "./chunk-YK3YYBKF.js";
import "./chunk-AYR4LXM6.js";
import "./chunk-63HQ3APN.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  parseJsonc
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import "./chunk-EKZYH7LC.js";
import "./chunk-6OTCA6Q7.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/tools.ts
import { text } from "node:stream/consumers";
var SUMMARY_CHARS = 70;
async function listOffers(...exchanges) {
  const lists = exchanges.map(async (exchange) => {
    const { tools: tools2 } = await ask(exchange, "tools/list");
    return tools2.map((listing) => ({ listing, exchange }));
  });
  return (await Promise.all(lists)).flat();
}
async function withTools(options, wanted, work) {
  const voice = !options.raw;
  const query = `as=cli&voice=${Number(voice)}`;
  const bridges = await chooseBridgesOverPlugin(options);
  if (bridges.length > 0) return work(await listOffers(...bridges.map((bridge) => bridgeExchange(bridge, query))));
  if (options.config === void 0) {
    return withSettings(options, async (settings) => work(await listOffers(pluginExchange(settings, query))));
  }
  const { config, skipped } = standaloneConfig(readConfigFile(options.config), { replyWithinMs: 29e4 });
  for (const reason of skipped) warn(importWords.skipped(reason));
  const serve = async (bridge, log) => {
    for (const { name, lastError } of bridge.states()) if (lastError) warn(`${name}: ${local(lastError)}`);
    return work(await listOffers(localExchange({ config, log, toolbox: new Toolbox(config, log, [bridge]) }, voice)));
  };
  return withServers(config, serve, wanted);
}
function summaryOf({ description = "" }) {
  const chars = [...description.trim()];
  return chars.length > SUMMARY_CHARS ? `${chars.slice(0, SUMMARY_CHARS - 1).join("")}…` : chars.join("");
}
var tools = (_, options) => withTools(options, void 0, async (offers) => {
  const listed = offers.map(({ listing }) => listing);
  if (options.json) printJson(listed);
  else if (listed.length === 0) print(statusWords.noTools);
  else printTable(listed.map((tool) => [tool.name, summaryOf(tool)]));
  return 0;
});
function parseArguments(json) {
  try {
    return parseJsonc(json, "JSON");
  } catch {
    throw new Failure("commandJsonInvalid");
  }
}
var call = async ([name = "", json = "{}"], options) => {
  const args = parseArguments(json === "-" ? await text(process.stdin) : json);
  return withTools(options, name, async (offers) => {
    const offer = offers.find(({ listing }) => listing.name === name);
    if (!offer) throw new Failure("commandToolUnavailable", { name });
    const result = await ask(offer.exchange, "tools/call", { name, arguments: args });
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
