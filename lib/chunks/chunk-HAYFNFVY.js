import {
  Failure
} from "./chunk-6BIL7IQJ.js";

// src/core/gate.ts
var RANK = { read: 0, write: 1, approve: 2 };
function deviceOf(rules, caller) {
  return caller.kind === "device" ? rules.endpoints.find(({ id }) => id === caller.id) : void 0;
}
function languageOf(rules, caller) {
  return caller.language ?? deviceOf(rules, caller)?.language ?? rules.language;
}
function grantOf(rules, caller) {
  if (caller.kind !== "device") return { access: rules.serverAccess };
  const device = deviceOf(rules, caller);
  if (!device || device.disabled) return void 0;
  return { access: device.access, workspaces: device.workspaces, servers: device.servers ?? (device.workspaces && []) };
}
function refusalOf(rules, caller, { access, group, server }) {
  if (!rules.enabled) return new Failure("pluginOff");
  const grant = grantOf(rules, caller);
  if (!grant) return new Failure("devicePaused");
  if (group && rules.disabledGroups.includes(group)) return new Failure("groupOff", { group });
  if (server && grant.servers && !grant.servers.includes(server)) return new Failure("serverNotGranted", { server });
  if (access !== "read" && !rules.allowWriteTools) return new Failure("writesOff");
  if (RANK[grant.access] >= RANK[access]) return void 0;
  return new Failure("accessTooLow", { needed: access, isDevice: caller.kind === "device" });
}
function demand(rules, caller, need) {
  const refusal = refusalOf(rules, caller, need);
  if (refusal) throw refusal;
}

export {
  languageOf,
  grantOf,
  refusalOf,
  demand
};
