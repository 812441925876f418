import {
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
  maskUrl,
  parseAddress,
  tokenIdentity
} from "./chunk-INF4H6BO.js";
import "./chunk-NSOJVHJ6.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/endpoint.ts
import { text } from "node:stream/consumers";
var WORKSPACE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
var labelOf = ({ id, name, url }) => `${name || id} (${maskUrl(url)})`;
async function addressOf(given, others = []) {
  const address = parseAddress(given === "-" ? await text(process.stdin) : given, others);
  if (!address.ok) throw new Stop(address.text.zh, address.text.en);
  return address.url;
}
function find({ current }, given) {
  const address = parseAddress(given);
  const identity = address.ok && tokenIdentity(address.url);
  const byId = current.endpoints.find(({ id }) => id === given);
  const named = current.endpoints.filter(({ name, url }) => name && name === given || tokenIdentity(url) === identity);
  const [device, second] = byId ? [byId] : named;
  if (second) {
    const ids = named.map(({ id }) => id).join(", ");
    throw new Stop(`有不止一台这样的设备，请用编号：${ids}。`, `More than one device matches. Use an id: ${ids}.`);
  }
  if (!device) throw new Stop("没有这台设备。用 endpoint list 查看。", "There is no such device. See endpoint list.");
  return device;
}
function namesIn(list2) {
  if (list2 === "all") return void 0;
  const names = list2 === "none" ? [] : list2.split(/[,，]/);
  return names.map((name) => name.trim()).filter(Boolean);
}
function changesOf({ name, access, servers, workspaces, pause, resume }, { current }) {
  if (pause && resume) throw new UsageError("--pause 和 --resume 只能选一个。", "Give either --pause or --resume.");
  const unknown = namesIn(servers ?? "")?.find((server) => !Object.hasOwn(current.mcpServers, server));
  if (unknown) throw new Stop(`没有名为 ${unknown} 的 MCP 服务。`, `There is no MCP server named ${unknown}.`);
  const title = namesIn(workspaces ?? "")?.find((id) => !WORKSPACE_ID.test(id));
  if (title) {
    throw new Stop(
      `${title} 不是完整的工作区编号。要按名称选择工作区，请用设置页。`,
      `${title} is not a whole workspace id. To pick workspaces by title, use the settings page.`
    );
  }
  return {
    ...name !== void 0 && { name },
    ...access !== void 0 && { access },
    ...servers !== void 0 && { servers: namesIn(servers) },
    ...workspaces !== void 0 && { workspaces: namesIn(workspaces) },
    ...(pause || resume) && { disabled: Boolean(pause) }
  };
}
function list(settings, json) {
  const { endpoints } = settings.masked();
  const shown = (names) => names ? names.join(",") || "none" : "all";
  if (json) printJson(endpoints);
  else if (endpoints.length === 0) print(pick("还没有设备。", "No devices yet."));
  else {
    printTable([
      pick("编号 名称 权限 服务 工作区 地址", "ID NAME ACCESS SERVERS WORKSPACES ADDRESS").split(" "),
      ...endpoints.map(({ id, name, access, disabled, servers, workspaces, url }) => [
        id,
        name,
        disabled ? pick(`${access}（已暂停）`, `${access} (paused)`) : access,
        shown(servers ?? (workspaces && [])),
        shown(workspaces),
        url
      ])
    ]);
  }
}
async function edited(verb, args, options, settings) {
  const [first = ""] = args;
  const real = settings.current.endpoints;
  const { endpoints } = settings.masked();
  const changes = changesOf(options, settings);
  const changing = Object.keys(changes).length > 0 || options.url !== void 0;
  const changed = (device) => {
    const next = { ...device, ...changes };
    const spelledOut = options.servers === "all" && next.workspaces;
    return spelledOut ? { ...next, servers: Object.keys(settings.current.mcpServers) } : next;
  };
  if (verb === "add" && args.length === 1 && options.url === void 0) {
    return [...endpoints, changed({ url: await addressOf(first, real) })];
  }
  if (verb === "remove" && args.length > 0 && !changing) {
    const gone = args.map((given) => find(settings, given).id);
    return endpoints.filter(({ id }) => !gone.includes(id));
  }
  if (verb === "set" && args.length === 1 && changing) {
    const { id } = find(settings, first);
    const url = options.url === void 0 ? {} : { url: await addressOf(options.url) };
    return endpoints.map((device) => device.id === id ? changed({ ...device, ...url }) : device);
  }
  if (verb === "set" && args.length > 0 && !changing && args.every((given) => given === "-" || given.includes("://"))) {
    const urls = await Promise.all(args.map((given) => addressOf(given)));
    const indexOf = (url) => real.findIndex((device) => tokenIdentity(device.url) === tokenIdentity(url));
    return urls.map((url) => ({ ...endpoints[indexOf(url)], url }));
  }
  throw new UsageError(
    "用法：endpoint list、add URL、remove 设备、set 设备 选项… 或 set URL…",
    "Usage: endpoint list, add URL, remove DEVICE, set DEVICE OPTION... or set URL..."
  );
}
var endpoint = ([verb = "", ...args], options) => withSettings(options, async (settings) => {
  if (verb === "list" && args.length === 0) {
    list(settings, options.json);
    for (const problem of settings.problems()) warn(local(problem));
    return settings.problems().length > 0 ? 1 : 0;
  }
  const { revision, current } = settings;
  await settings.save({});
  await settings.save({ endpoints: await edited(verb, args, options, settings) }, { revision });
  const after = settings.current.endpoints;
  const missingFrom = (others) => (device) => !others.some(({ id }) => id === device.id);
  const lines = [
    ...current.endpoints.filter(missingFrom(after)).map((device) => `${pick("已移除", "Removed")} ${labelOf(device)}`),
    ...after.filter(missingFrom(current.endpoints)).map((device) => `${pick("已添加", "Added")} ${labelOf(device)}`)
  ];
  if (options.json) list(settings, true);
  else print(lines.join("\n") || pick("已保存。", "Saved."));
  return 0;
});
export {
  endpoint
};
