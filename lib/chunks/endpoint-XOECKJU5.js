import {
  launchHere,
  readLaunch
} from "./chunk-SVBTFTKW.js";
import {
  standaloneConfig
} from "./chunk-CA7DCDK2.js";
import "./chunk-SZZSSYHS.js";
import {
  askBridge,
  chooseBridgesOverPlugin
} from "./chunk-JD4XNUWC.js";
import {
  configIn,
  readText
} from "./chunk-NYMPVV46.js";
import "./chunk-PUF2LWCF.js";
import {
  withSettings
} from "./chunk-A3XN2II5.js";
import "./chunk-FQ4QP2SE.js";
import {
  demandAddress
} from "./chunk-BCP3U7AC.js";
import {
  endpointWords,
  statusWords
} from "./chunk-PPGVCSQK.js";
import {
  print,
  printJson,
  printTable,
  warn
} from "./chunk-YK3YYBKF.js";
import {
  isJson5,
  parseConfig
} from "./chunk-AYR4LXM6.js";
import "./chunk-HAYFNFVY.js";
import "./chunk-G4GK4JOV.js";
import {
  parseAddress,
  rewrite,
  tokenIdentity,
  writeWhole
} from "./chunk-F42VHOIU.js";
import "./chunk-3M2IRLHW.js";
import {
  maskUrl
} from "./chunk-6OTCA6Q7.js";
import "./chunk-E4NMC7H5.js";
import "./chunk-D2JJKB4D.js";
import "./chunk-2LKGFHOE.js";
import {
  Failure
} from "./chunk-6BIL7IQJ.js";
import "./chunk-WSFCRVEQ.js";

// src/cli/endpoint.ts
import { text } from "node:stream/consumers";

// src/cli/endpoint-file.ts
import { isDeepStrictEqual } from "node:util";
var FROM_VARIABLE = "${MCP_ENDPOINT}";
function identitiesWith(file, mcpEndpoint) {
  const { config } = standaloneConfig({ ...file, content: { ...file.content, mcpEndpoint } });
  return new Set(config.current.endpoints.map(({ url }) => tokenIdentity(url)));
}
function entriesFor(file, urls, known) {
  const removed = known.filter((url) => !urls.includes(url));
  const kept = [file.content.mcpEndpoint ?? []].flat().flatMap((entry) => {
    if (String(entry).includes("${")) return [entry];
    const address = parseAddress(String(entry));
    if (!address.ok) return address.reason === "empty" || address.reason === "placeholder" ? [] : [entry];
    const isTwin = (url) => tokenIdentity(url) === tokenIdentity(address.url);
    return removed.some(isTwin) ? [] : [entry];
  });
  return [...kept, ...urls.filter((url) => !known.includes(url))];
}
async function textWith({ name, content }, mcpEndpoint) {
  const text2 = readText(name) ?? "";
  if (!isJson5(text2)) return rewrite(text2, { ...content, mcpEndpoint });
  const { JsonObjectNode, JsonParser } = await import("@croct/json5-parser");
  const tree = JsonParser.parse(text2, JsonObjectNode);
  tree.set("mcpEndpoint", tree.has("mcpEndpoint") ? tree.get("mcpEndpoint").update(mcpEndpoint) : mcpEndpoint);
  return tree.toString();
}
async function saveAddresses(file, urls) {
  const known = standaloneConfig(file).config.current.endpoints.map(({ url }) => url);
  const entries = entriesFor(file, urls, known);
  const wanted = new Set(urls.map(tokenIdentity));
  const mcpEndpoint = [entries, [FROM_VARIABLE, ...entries]].find(
    (candidate) => isDeepStrictEqual(identitiesWith(file, candidate), wanted)
  );
  if (!mcpEndpoint || file.isScript) throw new Failure("endpointSetElsewhere", { file: file.name });
  const text2 = await textWith(file, mcpEndpoint);
  if (!isDeepStrictEqual(parseConfig(text2, file.name), { ...file.content, mcpEndpoint })) {
    throw new Failure("endpointFileNotEditable", { file: file.name });
  }
  await writeWhole(file.name, text2);
}

// src/cli/endpoint.ts
var WORKSPACE_ID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;
var PROPERTIES = ["name", "access", "servers", "workspaces", "pause", "resume"];
async function readAddress(given, others) {
  return demandAddress(given === "-" ? await text(process.stdin) : given, others);
}
function findDevice({ endpoints }, given) {
  const address = parseAddress(given);
  const identity = address.ok && tokenIdentity(address.url);
  const byId = endpoints.find(({ id }) => id === given);
  const named = endpoints.filter(({ name, url }) => name && name === given || tokenIdentity(url) === identity);
  const [device, second] = byId ? [byId] : named;
  if (second) throw new Failure("endpointAmbiguous", { ids: named.map(({ id }) => id).join(", ") });
  if (!device) throw new Failure("endpointUnknown");
  return device;
}
function namesIn(list) {
  if (list === "all") return void 0;
  const names = list === "none" ? [] : list.split(/[,\uff0c]/);
  return names.map((name) => name.trim()).filter(Boolean);
}
function changesOf({ name, access, servers, workspaces, pause, resume }, config, from) {
  const unknown = namesIn(servers ?? "")?.find((server) => !Object.hasOwn(config.mcpServers, server));
  if (unknown) throw new Failure("endpointServerUnknown", { name: unknown });
  const title = namesIn(workspaces ?? "")?.find((id) => !WORKSPACE_ID.test(id));
  if (title) throw new Failure("endpointWorkspaceNotId", { given: title });
  const limited = workspaces === void 0 ? from?.workspaces : namesIn(workspaces);
  return {
    ...name !== void 0 && { name },
    ...access !== void 0 && { access },
    ...servers !== void 0 && { servers: namesIn(servers) ?? (limited && Object.keys(config.mcpServers)) },
    ...workspaces !== void 0 && { workspaces: namesIn(workspaces) },
    ...(pause || resume) && { disabled: Boolean(pause) }
  };
}
async function planRows([verb, ...args], options, config) {
  const [first = ""] = args;
  const { endpoints } = config;
  const rows = endpoints.map((from) => ({ from, changes: {} }));
  const changing = options.url !== void 0 || PROPERTIES.some((option) => option in options);
  if (verb === "add" && args.length === 1 && options.url === void 0) {
    return [...rows, { changes: { url: await readAddress(first, endpoints), ...changesOf(options, config) } }];
  }
  if (verb === "remove" && args.length > 0 && !changing) {
    const gone = args.map((given) => findDevice(config, given));
    return rows.filter(({ from }) => !gone.includes(from));
  }
  if (verb === "set" && args.length === 1 && changing) {
    const from = findDevice(config, first);
    const url = options.url === void 0 ? {} : { url: await readAddress(options.url) };
    return rows.map(
      (row) => row.from === from ? { from, changes: { ...url, ...changesOf(options, config, from) } } : row
    );
  }
  if (verb === "set" && args.length > 0 && !changing && args.every((given) => given === "-" || given.includes("://"))) {
    const urls = await Promise.all(args.map((given) => readAddress(given)));
    const deviceAt = (url) => endpoints.find((device) => tokenIdentity(device.url) === tokenIdentity(url));
    return urls.map((url) => ({ from: deviceAt(url), changes: { url } }));
  }
  throw new Failure("endpointUsage");
}
function printList(endpoints, json) {
  const shown = (names) => names ? names.join(",") || "none" : "all";
  if (json) printJson(endpoints);
  else if (endpoints.length === 0) print(statusWords.noDevices);
  else {
    printTable([
      endpointWords.columns,
      ...endpoints.map(({ id, name, access, disabled, servers, workspaces, url }) => [
        id,
        name,
        disabled ? endpointWords.paused(access) : access,
        shown(servers ?? (workspaces && [])),
        shown(workspaces),
        url
      ])
    ]);
  }
}
function printChange(before, after, file) {
  const labelsOnlyIn = (these, others) => these.filter((device) => !others.some(({ id }) => id === device.id)).map(({ id, name, url }) => `${name || id} (${maskUrl(url)})`);
  for (const label of labelsOnlyIn(before, after)) print(endpointWords.removed(label));
  for (const label of labelsOnlyIn(after, before)) print(endpointWords.added(label));
  print(endpointWords.saved(file));
}
var isListing = (args) => args.length === 1 && args[0] === "list";
async function inSettings(args, options, settings) {
  const nearby = options.plugin || options.home !== void 0 ? void 0 : configIn(".");
  if (nearby) warn(endpointWords.notThisFile(nearby));
  if (isListing(args)) {
    printList(settings.masked().endpoints, options.json);
    for (const problem of settings.problems()) warn(problem);
    return settings.problems().length > 0 ? 1 : 0;
  }
  const { revision, current } = settings;
  const written = settings.masked().endpoints;
  await settings.save({});
  const rows = await planRows(args, options, current);
  const endpoints = rows.map(({ from, changes }) => ({ ...written.find(({ id }) => id === from?.id), ...changes }));
  await settings.save({ endpoints }, { revision });
  if (options.json) printList(settings.masked().endpoints, true);
  else printChange(current.endpoints, settings.current.endpoints, settings.file);
  return 0;
}
async function inBridgeFile(args, options, bridges) {
  const [bridge, second] = bridges;
  const launch = bridge ? await askBridge(bridge, "launch") : launchHere(void 0, { config: options.config });
  const read = () => {
    const { file: file2 } = readLaunch(second ? { ...launch, name: void 0 } : launch);
    const { current: current2 } = standaloneConfig(file2).config;
    return { file: file2, current: current2, masked: current2.endpoints.map((device) => ({ ...device, url: maskUrl(device.url) })) };
  };
  const { file, current, masked } = read();
  if (isListing(args)) {
    printList(masked, options.json);
    return 0;
  }
  const option = PROPERTIES.find((option2) => option2 in options);
  if (option) throw new Failure("endpointOptionNotInFile", { file: file.name, flag: `--${option}` });
  if (second) throw new Failure("endpointFileShared", { file: file.name });
  const rows = await planRows(args, options, current);
  await saveAddresses(
    file,
    rows.flatMap(({ from, changes }) => changes.url ?? from?.url ?? [])
  );
  if (bridge) await askBridge(bridge, "reload");
  const after = read();
  if (options.json) printList(after.masked, true);
  else printChange(current.endpoints, after.current.endpoints, file.name);
  return 0;
}
var endpoint = async (args, options) => {
  const bridges = await chooseBridgesOverPlugin(options);
  if (bridges.length > 0 || options.config !== void 0) return inBridgeFile(args, options, bridges);
  return withSettings(options, (settings) => inSettings(args, options, settings));
};
export {
  endpoint
};
